//! One student's work on one problem: the source, the failing case and the mark, side by side.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::assignment::Heading;
use super::decisions::{self, Changes, Queue};
use super::{Context, address};
use crate::grading::{Grading, MarkedWork, StudentRow};
use crate::model::SubmissionResult;
use crate::report::html::{Listing, Points, Translator, Work};
use crate::report::named::NamedResult;
use crate::web::replies::go_to;
use crate::workspace::Sheet;

#[derive(Template)]
#[template(path = "open_student.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    grading: &'a Grading,
    row: &'a StudentRow,
    place: usize,
    marked: &'a MarkedWork,
    result: &'a SubmissionResult,
    position: usize,
    max_score: Points,
    /// The results of the students before and after her.
    previous: Option<usize>,
    next: Option<usize>,
    work: Work<'a>,
    sources: Vec<Listing>,
    typed: [String; 3],
    queue: Queue,
    changes: Changes,
}

pub fn show(context: &Context, at: usize, position: usize) -> Result<Response> {
    let (t, (assignment, stage)) = (context.t, context.assignment(at)?);
    let found = stage
        .grading
        .as_deref()
        .and_then(|it| Some((it, it.numbered(position)?)));
    let Some((
        grading,
        NamedResult {
            row,
            work: marked,
            result,
            ..
        },
    )) = found
    else {
        return Ok(go_to(&address(at, "")));
    };
    let (problem, place) = (
        &grading.problems()[result.problem],
        grading.position(&row.student).unwrap_or(0),
    );
    let neighbour = |place: usize| {
        Some(
            grading
                .named(&grading.students.get(place)?.student, result.problem)?
                .number,
        )
    };
    let (work, sources) =
        Work::new(t, &grading.judged.setup.languages, problem, marked, false).without_sources();
    let view = View {
        t,
        heading: Heading::new(context, at, &stage),
        grading,
        row,
        place,
        marked,
        result,
        position,
        max_score: t.points(Some(problem.max_score)),
        previous: place.checked_sub(1).and_then(neighbour),
        next: neighbour(place + 1),
        work,
        sources,
        typed: decisions::typed(
            &Sheet::load(assignment, stage.clone())?,
            &row.label,
            result.problem,
        ),
        queue: Queue::after_grading(t, at, &stage, grading, Some(result)),
        changes: Changes::new(context, at, &stage, Some((&row.label, result.problem))),
    };
    context.page(&row.label, &view)
}
