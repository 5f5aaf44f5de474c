//! An assignment while it is graded, and its results afterwards.

use anyhow::{Context as _, Result, ensure};
use askama::Template;
use axum::response::Response;

use super::decisions::Queue;
use super::{Context, NotFound, address};
use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::{Labels, Text, Verdict, text};
use crate::report::html::{Grid, Listing, Points, Totals, Translator, side_by_side};
use crate::report::named::NamedResult;
use crate::web::replies::go_to;
use crate::workspace::{Progress, Stage};

/// The rest are in the report.
const COPIES_LISTED: usize = 50;

/// The name, and the steps from setting up to handing out.
#[derive(Template)]
#[template(path = "open_heading.html")]
pub struct Heading<'a> {
    pub name: &'a str,
    pub base: String,
    /// Each with its address, unless it cannot be reached yet, and whether this page belongs to it.
    steps: [(&'static str, Option<String>, bool); 3],
    waiting: usize,
}

impl<'a> Heading<'a> {
    pub fn new(context: &'a Context, at: usize, stage: &Stage) -> Self {
        let (t, is_graded) = (context.t, stage.grading.is_some());
        let current = [("/setup", 0), ("/out", 2)]
            .iter()
            .find(|it| context.path.ends_with(it.0))
            .map_or(1, |it| it.1);
        let current = if context.path == "/" { 0 } else { current };
        let steps = [
            (t.say("Set up", "Pregătire"), "/setup", 0),
            (t.say("Review", "Verificare"), "", 1),
            (t.say("Hand out", "Predare"), "/out", 2),
        ];
        Self {
            name: context
                .book
                .saved
                .assignments
                .get(at)
                .map_or(t.say("New assignment", "Temă nouă"), |it| &it.name),
            base: address(at, ""),
            steps: steps.map(|(label, rest, step)| {
                (
                    label,
                    (step == 0 || is_graded).then(|| address(at, rest)),
                    step == current,
                )
            }),
            waiting: stage.grading.as_ref().map_or(0, |it| it.review.len()),
        }
    }
}

pub fn is_ready(assignment: &Assignment, stage: &Stage) -> bool {
    assignment.is_due() && stage.refusal.is_none() && stage.grading.is_none()
}

pub fn grade(context: &Context, at: usize) -> Result<Response> {
    let (assignment, _) = context.assignment(at)?;
    ensure!(
        assignment.is_due(),
        text!(
            "add the students' work and a problem first",
            "adăugați întâi lucrările elevilor și o problemă"
        )
    );
    context.workspace.grade(
        vec![assignment.clone()],
        context.form.get("again").is_some(),
    )?;
    Ok(go_to(&address(at, "")))
}

#[derive(Template)]
#[template(path = "open_progress.html")]
struct Running<'a> {
    t: Translator,
    heading: Heading<'a>,
    progress: &'a Progress,
    /// Each student who sent a program, with a cell for each problem once it is judged.
    rows: Vec<(String, Vec<Option<Judged<'a>>>)>,
}

/// With a symbol for each test.
type Judged<'a> = (Verdict, Points, &'a str);

#[derive(Template)]
#[template(path = "open_results.html")]
struct Results<'a> {
    t: Translator,
    heading: Heading<'a>,
    grading: &'a Grading,
    trouble: Option<&'a Text>,
    unjudged: Option<&'a Text>,
    queue: Queue,
    totals: Option<Totals<'a>>,
    grids: Vec<Grid<'a>>,
    /// Each mistake, with those who made it.
    mistakes: Vec<(&'a Text, Vec<NamedResult<'a>>)>,
    copies: Vec<(String, f64)>,
}

pub fn show(context: &Context, at: usize) -> Result<Response> {
    let (t, progress) = (context.t, context.workspace.progress());
    let (assignment, stage) = context.assignment(at)?;
    let heading = Heading::new(context, at, &stage);
    if let Some(progress) = progress
        .as_ref()
        .filter(|it| it.assignment == assignment.name)
    {
        let senders = stage.plan.iter().flat_map(|it| &it.class.senders);
        let senders = senders.filter(|it| it.work.iter().any(|sent| !sent.candidates().is_empty()));
        let labels = Labels::among(senders.clone().map(|it| it.student()));
        let rows = senders.map(|sender| {
            let cell = |problem| {
                progress
                    .results
                    .get(&(sender.student().clone(), problem))
                    .map(|it| (it.0, t.points(it.1), &*it.2))
            };
            (
                labels.of(sender.student()),
                (0..sender.work.len()).map(cell).collect(),
            )
        });
        return context.page(
            &assignment.name,
            &Running {
                t,
                heading,
                progress,
                rows: rows.collect(),
            },
        );
    }
    let Some(grading) = stage.grading.as_deref() else {
        return Ok(go_to(&address(at, "/setup")));
    };
    let links = address(at, "/results/");
    let is_alone = grading.problems().len() == 1;
    let grid = |(at, problem)| {
        Grid::new(
            t,
            problem,
            &grading.named_on(at),
            is_alone && grading.scale.is_some(),
        )
        .linked_to(&links)
    };
    let view = Results {
        t,
        heading,
        grading,
        trouble: stage.trouble.as_ref(),
        unjudged: grading
            .works()
            .find(|it| it.is_open())
            .map(|it| &it.result.message),
        queue: Queue::after_grading(t, at, &stage, grading, None),
        totals: (!is_alone).then(|| Totals::listed(t, grading).linked_to(&links)),
        grids: grading.problems().iter().enumerate().map(grid).collect(),
        mistakes: grading
            .judged
            .mistakes
            .iter()
            .map(|it| (&it.summary, grading.named_in(it)))
            .collect(),
        copies: grading
            .judged
            .copies
            .groups
            .iter()
            .take(COPIES_LISTED)
            .map(|group| {
                let names = Vec::from_iter(
                    grading
                        .named_copies(&group.members)
                        .iter()
                        .map(|it| it.name),
                );
                let problem =
                    &grading.problems()[grading.judged.distinct[group.closest.a].problem].name;
                (
                    format!("{problem}: {}", names.join(", ")),
                    group.closest.percent(),
                )
            })
            .collect(),
    };
    context.page(&assignment.name, &view)
}

#[derive(Template)]
#[template(path = "open_copies.html")]
struct Compared<'a> {
    t: Translator,
    heading: Heading<'a>,
    entries: Vec<NamedResult<'a>>,
    percent: f64,
    evidence: String,
    sources: Vec<Listing>,
}

pub fn copies(context: &Context, at: usize, group: usize) -> Result<Response> {
    let (t, (assignment, stage)) = (context.t, context.assignment(at)?);
    let grading = stage.grading.as_deref().context(NotFound)?;
    let group = grading.judged.copies.groups.get(group).context(NotFound)?;
    let pair = &group.closest;
    let (entries, sources) = (
        grading.named_copies(&[pair.a, pair.b]),
        side_by_side(t, grading, pair),
    );
    context.page(
        &assignment.name,
        &Compared {
            t,
            heading: Heading::new(context, at, &stage),
            entries,
            percent: pair.percent(),
            evidence: group.words(t.0),
            sources,
        },
    )
}
