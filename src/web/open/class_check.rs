//! The part of an assignment's results in which the class checks the tests.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::{Context, address, setup};
use crate::authoring::stress::adding;
use crate::authoring::stress::class::{Catch, Caught};
use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::{Student, Text, Verdict, text};
use crate::problem::Problem;
use crate::report::html::{Listing, Translator};
use crate::report::named::NamedResult;
use crate::web::replies::go_to;
use crate::workspace::{CheckState, ProblemCheck, Stage};

pub fn start(context: &Context, assignment: &Assignment) -> Result<Response> {
    context.workspace.start_class_check(assignment)?;
    Ok(go_to(&address::assignment(&assignment.name)))
}

pub fn add(context: &Context, assignment: &Assignment) -> Result<Response> {
    let ids = Vec::from_iter(context.form.text("inputs").split_whitespace());
    context.workspace.add_inputs(assignment, &ids)?;
    Ok(go_to(&address::assignment(&assignment.name)))
}

#[derive(Template)]
#[template(path = "open_class_check.html")]
pub struct ClassCheckView<'a> {
    t: Translator,
    base: String,
    links: String,
    has_accepted: bool,
    can_start: bool,
    /// A description of the input would let it start.
    could_start: bool,
    /// Where the tests are weak, as far as that shows without the class.
    doubts: Vec<DoubtView>,
    /// Her own problems to which a description could add tests.
    undescribed: Vec<String>,
    state: CheckState,
    problems: Vec<ProblemView<'a>>,
}

struct DoubtView {
    /// Only where the assignment has several problems.
    title: Option<Text>,
    message: Text,
}

struct ProblemView<'a> {
    /// Only where the assignment has several.
    title: Option<Text>,
    summary: Text,
    notes: Vec<Text>,
    inputs: Vec<InputView<'a>>,
}

struct InputView<'a> {
    headline: Text,
    panes: [Listing; 2],
    failures: Vec<FailureView<'a>>,
    dispute: Option<Text>,
    is_added: bool,
    /// `None` if it cannot be added.
    id: Option<String>,
}

struct FailureView<'a> {
    work: NamedResult<'a>,
    verdict: Verdict,
    message: Text,
}

impl<'a> ClassCheckView<'a> {
    pub fn new(
        context: &Context,
        assignment: &Assignment,
        stage: &Stage,
        grading: &'a Grading,
    ) -> Result<Self> {
        let record = context.workspace.class_check(stage);
        let mut problems = Vec::new();
        for checked in record.found.iter() {
            let problem = &stage.problems[checked.position];
            let mut view = ProblemView::new(context.t, grading, problem, checked)?;
            if view.ids().is_some() {
                view.notes.extend(shared_with(context, assignment, problem));
            }
            problems.push(view);
        }
        Ok(Self {
            t: context.t,
            base: address::assignment(&assignment.name),
            links: address::results(&assignment.name),
            has_accepted: grading
                .judged
                .results()
                .any(|it| it.verdict == Verdict::Accepted),
            can_start: !stage.checkable().is_empty(),
            could_start: stage.problems.iter().any(Problem::has_typed_inputs),
            doubts: doubts(context, stage),
            undescribed: setup::undescribed(context, Some(&assignment.name), stage),
            state: record.state,
            problems,
        })
    }
}

impl<'a> ProblemView<'a> {
    fn new(
        t: Translator,
        grading: &'a Grading,
        problem: &Problem,
        ProblemCheck {
            position,
            check,
            obstacle,
            ..
        }: &ProblemCheck,
    ) -> Result<Self> {
        let named = |student: &Student| grading.named(student, *position);
        let failure = |caught: &Caught| {
            Some(FailureView {
                work: named(&caught.student)?,
                verdict: caught.verdict,
                message: caught.failure.message.clone(),
            })
        };
        let input = |catch: &Catch| {
            let [input, answer] = catch.excerpts()?;
            let is_added = adding::counts(problem, &catch.input);
            let can_be_added = !is_added && !catch.is_disputed() && obstacle.is_none();
            let answer_caption = match catch.is_disputed() {
                true => t.say("Your solution's answer", "Răspunsul soluției dumneavoastră"),
                false => t.say("Right answer", "Răspunsul corect"),
            };
            anyhow::Ok(InputView {
                headline: catch.headline(),
                panes: [
                    Listing::data(t, t.say("Input", "Intrare"), &input, 0),
                    Listing::data(t, answer_caption, &answer, 0),
                ],
                failures: catch.caught.iter().filter_map(failure).collect(),
                dispute: catch.dispute(),
                is_added,
                id: can_be_added.then(|| catch.id(&problem.name)),
            })
        };
        let unchecked = check
            .programs
            .iter()
            .filter_map(|program| program.why_not_checked(named(&program.student)?.name));
        Ok(Self {
            title: (grading.problems().len() > 1).then(|| problem.title.clone()),
            summary: check.summary(),
            inputs: check.catches.iter().map(input).collect::<Result<_>>()?,
            notes: unchecked
                .chain(obstacle.clone().map(Text::capitalised))
                .collect(),
        })
    }

    /// Of the inputs that can be added, if any can.
    fn ids(&self) -> Option<Vec<&str>> {
        let ids = Vec::from_iter(self.inputs.iter().filter_map(|it| it.id.as_deref()));
        (!ids.is_empty()).then_some(ids)
    }
}

fn doubts(context: &Context, stage: &Stage) -> Vec<DoubtView> {
    let mut views = Vec::new();
    for (position, problem) in stage.problems.iter().enumerate() {
        for message in context.workspace.doubts(stage, position) {
            let title = (stage.problems.len() > 1).then(|| problem.title.clone());
            views.push(DoubtView { title, message });
        }
    }
    views
}

/// A new test counts wherever its problem is used.
fn shared_with(context: &Context, assignment: &Assignment, problem: &Problem) -> Option<Text> {
    let uses_it = |other: &&Assignment| {
        let problems = context.workspace.stage(other).problems;
        other.name != assignment.name && problems.iter().any(|it| it.folder == problem.folder)
    };
    let others = context.book.saved.assignments.iter().filter(uses_it);
    let names = Vec::from_iter(others.map(|it| &*it.name)).join(", ");
    (!names.is_empty()).then(|| {
        text!(
            "A new test also counts in {names}, which will have to be graded again.",
            "Un test nou contează și la {names}, unde va fi nevoie de o nouă evaluare."
        )
    })
}
