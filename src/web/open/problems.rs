//! The teacher's own problems: a form for one, and what came of trying it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use askama::Template;
use axum::response::Response;

use super::comparison::{Choices, ComparisonForm};
use super::description::DescriptionField;
use super::{Context, NotFound, address};
use crate::language::Language;
use crate::model::text;
use crate::problem::Problem;
use crate::report::html::Translator;
use crate::report::units;
use crate::web::replies::go_to;
use crate::workspace::{
    DESCRIPTION, GivenEdits, InputList, ManualEdits, OwnProblem, ProblemEdits, ProblemField,
    RuleField, Scope, Trial,
};

/// A ticked box of this name, followed by a file's, takes that file out of the tests.
const REMOVE: &str = "remove:";

#[derive(Template)]
#[template(path = "open_problem.html")]
struct View<'a> {
    t: Translator,
    all: Vec<String>,
    /// `None` for a new one.
    name: Option<&'a str>,
    action: String,
    trial: Option<TrialView<'a>>,
    /// `None` if the form cannot hold it.
    form: Option<ProblemForm<'a>>,
    /// The assignments that have it.
    uses: Vec<String>,
    /// Each with its assignment's name.
    comparisons: Vec<(String, ComparisonForm)>,
}

#[derive(Template)]
#[template(path = "open_trial.html")]
struct TrialView<'a> {
    t: Translator,
    name: &'a str,
    /// `None` while it is under way.
    trial: Option<Arc<Trial>>,
    /// The form shows the faults, beside the solution.
    has_form: bool,
    /// It has no description yet, and the form takes one.
    can_describe: bool,
    /// The address that sets up the assignment which could take this problem.
    assignment: String,
}

#[derive(Template)]
#[template(path = "open_problem_form.html")]
struct ProblemForm<'a> {
    t: Translator,
    action: String,
    own: OwnProblem,
    comparison: Option<Choices>,
    description: DescriptionField,
    languages: &'a [Language],
    trial: Option<Arc<Trial>>,
}

pub fn show(context: &Context, name: Option<&str>) -> Result<Response> {
    let (t, workspace) = (context.t, &context.workspace);
    let (own, trial) = match name {
        Some(name) => {
            check_exists(context, name)?;
            (workspace.own_problem(name)?, workspace.trial(name)?)
        }
        None => (Some(OwnProblem::blank()?), None),
    };
    let action = name.map_or(address::PROBLEMS.into(), address::problem);
    let uses = name.map(|it| context.book.uses_of(it)).unwrap_or_default();
    let has_manifest = own.as_ref().is_some_and(|it| !it.is_dropped);
    let comparisons = comparisons(context, &uses, has_manifest);
    let view = View {
        comparisons,
        t,
        all: workspace.problem_names(),
        name,
        action: action.clone(),
        trial: name.map(|name| TrialView {
            t,
            name,
            trial: trial.clone(),
            has_form: has_manifest,
            can_describe: own
                .as_ref()
                .is_some_and(|it| !it.has_calls && it.description().is_empty()),
            assignment: assignment_in_need(context),
        }),
        form: own.map(|own| ProblemForm {
            t,
            action,
            comparison: own.comparison().map(|rules| Choices::new(t, &rules)),
            description: DescriptionField {
                t,
                problem: name.unwrap_or_default().into(),
                description: own.description(),
            },
            own,
            languages: workspace.options.languages.all(),
            trial: trial.filter(|_| has_manifest),
        }),
        uses: uses.into_iter().map(|(assignment, _)| assignment).collect(),
    };
    context.page(
        name.unwrap_or(t.say("A new problem", "O problemă nouă")),
        &view,
    )
}

/// A problem that has a form is compared as that says, so then only the assignments that differ are given.
fn comparisons(
    context: &Context,
    uses: &[(String, String)],
    has_form: bool,
) -> Vec<(String, ComparisonForm)> {
    let mut forms = Vec::new();
    for (name, listed) in uses {
        let Some(assignment) = context.book.saved.named(name) else {
            continue;
        };
        let folder = assignment.request.home.join(listed);
        let problems = assignment.request.problem_set().open().unwrap_or_default();
        let is_this = |it: &&Problem| problems.len() == 1 || it.folder.as_ref() == Some(&folder);
        let differs = |it: &&Problem| it.tidies_inputs || !it.comparison_rules.is_empty();
        if let Some(problem) = problems
            .iter()
            .find(is_this)
            .filter(|it| !has_form || differs(it))
        {
            forms.push((name.clone(), ComparisonForm::new(context.t, name, problem)));
        }
    }
    forms
}

fn check_exists(context: &Context, name: &str) -> Result<()> {
    ensure!(
        context
            .workspace
            .problem_names()
            .iter()
            .any(|it| it == name),
        NotFound
    );
    Ok(())
}

/// The last that has no problem yet, or else a new one.
fn assignment_in_need(context: &Context) -> String {
    let mut assignments = context.book.saved.assignments.iter();
    let found = assignments.rfind(|it| it.request.problems.is_empty());
    found.map_or(address::NEW_ASSIGNMENT.into(), |it| {
        address::setup(&it.name)
    })
}

pub fn create(context: &Context) -> Result<Response> {
    let about = text!(
        "the new problem “{title}”",
        "problema nouă „{title}”",
        title = context.form.text("title")
    );
    let name = context.workspace.change(Scope::Nothing, about, |draft| {
        draft.create_problem(&edits(context))
    })?;
    context.workspace.try_again(&name)?;
    Ok(go_to(&address::problem(&name)))
}

pub fn change(context: &Context, name: &str) -> Result<Response> {
    check_exists(context, name)?;
    if context.form.text("action") == "delete" {
        return delete(context, name);
    }
    let about = text!(
        "the changes to the problem {name}",
        "modificările la problema {name}"
    );
    let own = context.workspace.own_problem(name)?;
    if own.is_some_and(|it| it.is_dropped) {
        let name = context.workspace.change(Scope::Nothing, about, |draft| {
            draft.adopt_problem(name, &edits(context))
        })?;
        context.workspace.try_again(&name)?;
        return Ok(go_to(&address::problem(&name)));
    }
    let refused = context.workspace.change(Scope::Nothing, about, |draft| {
        draft.edit_problem(name, &edits(context))
    })?;
    context.workspace.try_again(name)?;
    match refused {
        Some(error) => Err(error.into()),
        None => Ok(go_to(&address::problem(name))),
    }
}

fn delete(context: &Context, name: &str) -> Result<Response> {
    let about = text!("deleting the problem {name}", "ștergerea problemei {name}");
    let kept = context
        .workspace
        .change(Scope::Nothing, about, |draft| draft.delete_problem(name))?;
    let note = text!(
        "The problem {name} is deleted. Its files were moved to {kept}.",
        "Problema {name} este ștearsă. Fișierele ei au fost mutate în {kept}."
    );
    Ok(context.go_and_tell(address::PROBLEMS, &[note]))
}

fn edits(context: &Context) -> ProblemEdits {
    let mut edits = ProblemEdits {
        batch: context.form.text("batch").into(),
        description: context.edit(DESCRIPTION),
        manual: ManualEdits::read(
            |field| {
                context
                    .form
                    .get(field)
                    .map(|_| context.form.text(field).into())
            },
            |field| context.edit(field),
        ),
        given: given_edits(context),
        ..ProblemEdits::default()
    };
    for field in ProblemField::ALL {
        edits
            .fields
            .extend(context.edit(field.name()).map(|edit| (field, edit)));
    }
    let is_sent =
        |row: &[RuleField; 3]| row.iter().any(|it| context.form.get(&it.name()).is_some());
    let rules = (0..).map(RuleField::of_rule).take_while(is_sent).flatten();
    for field in rules.chain([RuleField::Warnings, RuleField::Dialect]) {
        let edit = context.edit(&field.name());
        edits.rules.extend(edit.map(|edit| (field, edit)));
    }
    for list in InputList::ALL {
        for field in list
            .fields()
            .take_while(|it| context.form.get(it).is_some())
        {
            edits
                .inputs
                .extend(context.edit(&field).map(|edit| (list, field, edit)));
        }
    }
    let fields = context.form.in_order().into_keys();
    edits.removed_files = fields
        .filter_map(|it| it.strip_prefix(REMOVE))
        .map(String::from)
        .collect();
    edits
}

fn given_edits(context: &Context) -> GivenEdits {
    let fields = context.form.in_order().into_keys();
    let removed = fields.filter_map(|it| it.strip_prefix(GivenEdits::REMOVE));
    GivenEdits {
        removed: removed.map(String::from).collect(),
        batch: context.form.text(GivenEdits::BATCH).into(),
    }
}
