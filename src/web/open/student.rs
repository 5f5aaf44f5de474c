//! One student's work on one problem: the source, the failing case and the mark, side by side.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::assignment::{self, Heading};
use super::decisions::{DecisionList, Queue, work_id};
use super::manual::ManualPanel;
use super::{Context, address};
use crate::grading::Grading;
use crate::grading::adjustments::Column;
use crate::grading::term::Assignment;
use crate::report::html::{Listing, Translator, Work};
use crate::report::named::NamedResult;
use crate::workspace::Stage;

#[derive(Template)]
#[template(path = "open_student.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    named: NamedResult<'a>,
    ways: Ways<'a>,
    queue: Queue,
    sources: Vec<Listing>,
    work: Work<'a>,
    marking: Marking<'a>,
}

/// Where she can go from here.
struct Ways<'a> {
    /// Among the students, from 1.
    place: usize,
    students: usize,
    previous: Option<String>,
    next: Option<String>,
    /// Each problem's name, with the address of this student's work on it.
    problems: Vec<(&'a str, String)>,
}

/// The mark, and the forms that change it.
#[derive(Template)]
#[template(path = "open_marking.html")]
struct Marking<'a> {
    t: Translator,
    action: String,
    named: NamedResult<'a>,
    /// As the forms name her.
    student: String,
    work_id: String,
    max_score: f64,
    has_scale: bool,
    points: String,
    penalty: String,
    comment: String,
    decisions: DecisionList,
    manual: Option<ManualPanel<'a>>,
}

pub fn show(
    context: &Context,
    assignment: &Assignment,
    problem: &str,
    student: &str,
) -> Result<Response> {
    if let Some(progress) = assignment::progress(context, assignment)? {
        return Ok(progress);
    }
    let (t, stage) = (context.t, context.workspace.stage(assignment));
    let Some((grading, named)) = find(&stage, problem, student) else {
        return Ok(context.pass_on(&address::assignment(&assignment.name)));
    };
    let (languages, problem) = (
        &grading.judged.setup.languages,
        &grading.problems()[named.result.problem],
    );
    let (work, sources) = Work::new(t, languages, problem, named.work, false).without_sources();
    let view = View {
        t,
        heading: Heading::new(context, Some(assignment), &stage),
        named,
        ways: Ways::new(assignment, grading, &named),
        queue: Queue::after_grading(t, assignment, &stage, Some(named.result)),
        sources,
        work,
        marking: Marking::new(t, assignment, &stage, grading, named),
    };
    context.page(named.name, &view)
}

pub fn find<'a>(
    stage: &'a Stage,
    problem: &str,
    student: &str,
) -> Option<(&'a Grading, NamedResult<'a>)> {
    let grading = stage.grading.as_deref()?;
    let student = match grading.students.iter().find(|it| it.label == student) {
        Some(row) => row.student.clone(),
        None => stage.subject(student, problem).ok()?.student?,
    };
    Some((
        grading,
        grading.named(&student, stage.problem_named(problem)?)?,
    ))
}

impl<'a> Ways<'a> {
    fn new(assignment: &Assignment, grading: &'a Grading, named: &NamedResult) -> Self {
        let address = |work: &NamedResult| address::work(&assignment.name, work);
        let neighbour = |position: usize| {
            let student = &grading.students.get(position)?.student;
            Some(address(&grading.named(student, named.result.problem)?))
        };
        let position = grading.position(&named.row.student).unwrap_or(0);
        let own = grading.named_of(named.row);
        Self {
            place: position + 1,
            students: grading.students.len(),
            previous: position.checked_sub(1).and_then(neighbour),
            next: neighbour(position + 1),
            problems: own.iter().map(|it| (it.problem, address(it))).collect(),
        }
    }
}

impl<'a> Marking<'a> {
    fn new(
        t: Translator,
        assignment: &Assignment,
        stage: &Stage,
        grading: &Grading,
        named: NamedResult<'a>,
    ) -> Self {
        let (student, problem) = (&named.row.student, named.result.problem);
        let typed = |column| {
            let decisions = stage.in_field(student, problem, column);
            decisions
                .last()
                .map(|it| it.value.clone())
                .unwrap_or_default()
        };
        Self {
            t,
            action: address::assignment(&assignment.name) + "/adjust",
            named,
            student: stage.label(student),
            work_id: work_id(&named),
            max_score: grading.problems()[problem].max_score,
            has_scale: grading.scale.is_some(),
            points: t.number(typed(Column::Points)),
            penalty: t.number(typed(Column::Penalty)),
            comment: typed(Column::Comment),
            manual: ManualPanel::new(t, assignment, stage, grading, named),
            decisions: DecisionList::of_work(t, assignment, stage, student, problem),
        }
    }
}
