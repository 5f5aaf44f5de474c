//! Carries out the forms that decide something. Each is told by a field that only it has.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use axum::response::Response;

use super::wording::{removal, summary};
use super::work_id;
use crate::base::{InField, encoding};
use crate::grading::adjustments::{Column, Decision};
use crate::grading::term::Assignment;
use crate::model::{Doubt, ProblemFault, Text, text};
use crate::report::named::NamedResult;
use crate::web::open::{Context, comparison};
use crate::workspace::{AssignedProblem, Scope, Sheet, Stage, Stale, Subject};

type Action = fn(&Request) -> Result<()>;

/// A form that has none of these fields edits the points, the penalty and the comment.
const ACTIONS: [(&str, Action); 12] = [
    ("remove", remove),
    ("confirm", confirm),
    ("move", move_to_another),
    ("leave", leave),
    ("forgive", forgive),
    ("mend", mend),
    ("compare", compare),
    ("owner", give),
    ("file", choose_file),
    ("batch", replace_file),
    ("works", comment_on_several),
    ("line", comment_on_line),
];

struct Request<'a> {
    context: &'a Context,
    assignment: &'a Assignment,
    stage: Stage,
}

pub fn adjust(context: &Context, assignment: &Assignment) -> Result<Response> {
    let request = Request {
        context,
        assignment,
        stage: context.workspace.stage(assignment),
    };
    match ACTIONS
        .iter()
        .find(|(field, _)| context.form.get(field).is_some())
    {
        Some((_, action)) => action(&request)?,
        None => edit_fields(&request)?,
    }
    if request.stage.grading.is_some() {
        request.grade_what_is_new()?;
    }
    Ok(context.back())
}

fn remove(request: &Request) -> Result<()> {
    let decision = request.decision("remove")?;
    request.edit(removal(&decision), |sheet| {
        sheet.remove(&sheet.find(&decision.id())?)
    })
}

fn confirm(request: &Request) -> Result<()> {
    let decision = request.decision("confirm")?;
    let about =
        text!("keeping a decision", "păstrarea unei hotărâri").then(": ", summary(&decision));
    request.edit(about, |sheet| sheet.confirm(&sheet.find(&decision.id())?))
}

fn move_to_another(request: &Request) -> Result<()> {
    let decision = request.decision("move")?;
    let everyone = &request.stage.planned()?.everyone;
    let owner = everyone.label(everyone.find_typed(request.text("to")).in_field("to")?);
    let about = text!(
        "giving {owner} a decision",
        "mutarea unei hotărâri la {owner}"
    )
    .then(": ", summary(&decision));
    request.edit(about, |sheet| {
        sheet.move_to(&sheet.find(&decision.id())?, owner)
    })
}

fn leave(request: &Request) -> Result<()> {
    let kind = request.text("leave");
    if kind != Doubt::ZERO {
        return request.add(request.subject()?.decision(Column::Reviewed, kind));
    }
    // A row for each, so that a program which she has not seen is still asked about.
    let decisions = request.for_each_work(Column::Reviewed, kind)?;
    let count = decisions.len();
    let about = text!(
        "leaving the zeros as they are ({count})",
        "lăsarea zerourilor așa cum sunt ({count})"
    );
    request.edit(about, |sheet| sheet.add(decisions))
}

fn forgive(request: &Request) -> Result<()> {
    request.add(
        request
            .subject()?
            .decision(Column::Forgive, request.text("forgive")),
    )
}

fn mend(request: &Request) -> Result<()> {
    let fault = ProblemFault::of_kind(request.text("mend")).ok_or_else(Stale::default)?;
    let at = request.problem_in("problem");
    let about = Text::verbatim(at.problem).then(": ", fault.action());
    let scope = Scope::Assignment(at.assignment);
    let workspace = &request.context.workspace;
    workspace.change(scope, about, |draft| draft.mend(at, fault))
}

fn compare(request: &Request) -> Result<()> {
    comparison::save(request.context, request.problem_in("compare"))
}

fn give(request: &Request) -> Result<()> {
    let (sent_as, owner) = (request.subject()?, request.text("owner"));
    let about = text!(
        "giving the work of {name} to {owner}",
        "atribuirea lucrării {name} elevului {owner}",
        name = sent_as.label
    );
    request.edit(about, |sheet| sheet.give(&sent_as, owner))
}

fn choose_file(request: &Request) -> Result<()> {
    let path = request.text("file");
    // Or the one beside the adjustments that has such a name.
    let in_download = path.strip_prefix("./").unwrap_or(path);
    let mut sources = request.stage.planned()?.class.sources.iter();
    let is_offered =
        sources.any(|it| it == path || (path != in_download && it.ends_with(in_download)));
    ensure!(is_offered, Stale::default());
    request.add(
        request
            .subject()?
            .decision(Column::File, request.stage.short_path(path)),
    )
}

fn replace_file(request: &Request) -> Result<()> {
    let (subject, name) = (request.subject()?, &request.assignment.name);
    let about = text!(
        "{label}, another file is graded",
        "{label}, contează alt fișier",
        label = subject.label
    );
    request
        .context
        .workspace
        .change(Scope::Assignment(name), about, |draft| {
            draft.replace_file(name, &subject, request.text("batch"))
        })
}

fn comment_on_several(request: &Request) -> Result<()> {
    let decisions = request.for_each_work(Column::Comment, request.comment()?)?;
    let count = decisions.len();
    let about = text!(
        "one comment for several students ({count})",
        "un comentariu pentru mai mulți elevi ({count})"
    );
    request.edit(about, |sheet| sheet.add(decisions))
}

fn comment_on_line(request: &Request) -> Result<()> {
    let subject = request.subject()?;
    let work = request.work(&subject)?;
    let shown = request.text("work");
    ensure!(
        shown.is_empty() || shown == work_id(&work),
        Stale(text!(
            "the program was replaced meanwhile. Check the line, and add the comment again",
            "programul a fost înlocuit între timp. Verificați linia și adăugați comentariul din nou"
        ))
    );
    let line = line_of(&work, request.text("line")).in_field("line")?;
    request.add(Decision {
        line: line.to_string(),
        ..subject.decision(Column::Comment, request.comment()?)
    })
}

fn line_of(work: &NamedResult, typed: &str) -> Result<usize, Text> {
    let source = work
        .result
        .files
        .first()
        .map(|it| encoding::decode(&it.bytes));
    let last = source.unwrap_or_default().trim_end().lines().count();
    let line = typed.parse().ok().filter(|it| (1..=last).contains(it));
    line.ok_or_else(|| {
        text!(
            "click a line of the program, or write a number from 1 to {last}",
            "apăsați pe o linie a programului sau scrieți un număr de la 1 la {last}"
        )
    })
}

/// Each field is a decision of its own, so one that is refused does not hold up the others.
fn edit_fields(request: &Request) -> Result<()> {
    let (subject, mut outcome) = (request.subject()?, Ok(()));
    for column in [Column::Points, Column::Penalty, Column::Comment] {
        let Some(edit) = request.context.edit(column.heading()) else {
            continue;
        };
        let about = match edit.typed.trim() {
            "" => removal(&subject.decision(column, edit.was.as_deref().unwrap_or("…"))),
            typed => summary(&subject.decision(column, typed)),
        };
        let saved = request.edit(about, |sheet| sheet.edit_field(&subject, column, &edit));
        outcome = outcome.and(saved.in_field(column.heading()));
    }
    Ok(outcome?)
}

impl Request<'_> {
    fn text(&self, field: &str) -> &str {
        self.context.form.text(field).trim()
    }

    fn comment(&self) -> Result<&str> {
        let comment = Some(self.text("comment")).filter(|it| !it.is_empty());
        let comment = comment.ok_or_else(|| text!("write the comment", "scrieți comentariul"));
        Ok(comment.in_field("comment")?)
    }

    fn problem_in(&self, field: &str) -> AssignedProblem<'_> {
        AssignedProblem {
            assignment: &self.assignment.name,
            problem: self.text(field),
        }
    }

    fn subject(&self) -> Result<Subject, Stale> {
        self.stage
            .subject(self.text("student"), self.text("problem"))
    }

    fn work(&self, subject: &Subject) -> Result<NamedResult<'_>, Stale> {
        let work = || {
            self.stage
                .grading
                .as_ref()?
                .named(subject.student.as_ref()?, subject.problem?)
        };
        work().ok_or_else(Stale::default)
    }

    /// The one whose id is in this field.
    fn decision(&self, field: &str) -> Result<Decision> {
        Ok(Sheet::load(self.assignment, self.stage.clone())?.find(self.text(field))?)
    }

    /// One for each of the programs that the page showed, and that is still as it was then.
    fn for_each_work(&self, column: Column, value: &str) -> Result<Vec<Decision>> {
        let shown: HashSet<&str> = self.text("works").split(' ').collect();
        let grading = self.stage.grading.as_ref().ok_or_else(Stale::default)?;
        let mut decisions = Vec::new();
        for work in grading
            .students
            .iter()
            .flat_map(|row| grading.named_of(row))
        {
            if shown.contains(&*work_id(&work)) {
                let subject = self
                    .stage
                    .subject(&self.stage.label(&work.row.student), work.problem)?;
                decisions.push(subject.decision(column, value));
            }
        }
        ensure!(!decisions.is_empty(), Stale::default());
        Ok(decisions)
    }

    fn add(&self, decision: Decision) -> Result<()> {
        self.edit(summary(&decision), |sheet| sheet.add([decision]))
    }

    fn edit(&self, about: Text, edit: impl FnOnce(&mut Sheet) -> Result<()>) -> Result<()> {
        let name = &self.assignment.name;
        self.context
            .workspace
            .change(Scope::Assignment(name), about, |draft| {
                draft.adjust(name, edit)
            })
    }

    /// A file that has never been run has to be. If that cannot start now, the assignment offers it.
    fn grade_what_is_new(&self) -> Result<()> {
        let workspace = &self.context.workspace;
        let book = workspace.book()?.saved;
        if let Some(now) = book.named(&self.assignment.name)
            && workspace.stage(now).is_ready(now)
            && workspace.progress().is_none()
            && workspace.may_grade()
        {
            workspace.grade(vec![now.clone()], false)?;
        }
        Ok(())
    }
}
