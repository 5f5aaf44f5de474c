//! An assignment while the class works on it: a grid that fills, and each student's latest try.

use anyhow::{Context as _, Result};
use askama::Template;
use axum::response::Response;

use super::assignment::Heading;
use super::hand_in::Allowances;
use super::{Context, NotFound, address};
use crate::classroom::{Overview, class_of, take_scores};
use crate::contest::{LessonCell, ScoreFrom, WholeSubmission};
use crate::grading::MarkedWork;
use crate::grading::term::Assignment;
use crate::model::{Text, Verdict, text};
use crate::report::html::{Listing, Translator, Work};
use crate::web::times;

#[derive(Template)]
#[template(path = "open_lesson.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    notices: Vec<Text>,
    classes: Vec<&'a str>,
    class: Option<&'a str>,
    projector: String,
    problems: Vec<&'a str>,
    overview: Overview<'a>,
    allowances: Allowances,
}

#[derive(Template)]
#[template(path = "open_no_lesson.html")]
struct NoLesson<'a> {
    t: Translator,
    heading: Heading<'a>,
    is_site_open: bool,
    notices: Vec<Text>,
}

/// The page is asked for every second or so, and its heading is not worth reading the hand-ins for.
fn heading<'a>(context: &Context, assignment: &'a Assignment) -> Heading<'a> {
    let workspace = &context.workspace;
    let stage = workspace
        .last_stage(assignment)
        .unwrap_or_else(|| workspace.stage(assignment));
    Heading::new(context, Some(assignment), &stage)
}

pub fn show(context: &Context, assignment: &Assignment, class: Option<&str>) -> Result<Response> {
    let (t, name, site) = (context.t, &assignment.name, context.site.class.get());
    let heading = heading(context, assignment);
    let notices = site
        .as_ref()
        .map(|it| it.classroom.notices())
        .unwrap_or_default();
    let lesson = site
        .as_ref()
        .map(|it| it.classroom.contest.lesson(&assignment.hand_in.folder));
    let Some(Ok(mut lesson)) = lesson else {
        let view = NoLesson {
            t,
            heading,
            is_site_open: site.is_some(),
            notices,
        };
        return context.page(name, &view);
    };
    let stage = context.workspace.last_stage(assignment);
    if let Some(grading) = stage.filter(|it| !it.is_behind).and_then(|it| it.grading) {
        take_scores(&mut lesson, &grading);
    }
    let classes = Overview::classes(&lesson);
    let class = class.filter(|it| classes.contains(it));
    // The class goes into the address, so that the page stays on it whoever hands in next.
    if class.is_none()
        && classes.len() > 1
        && let Some(likeliest) = Overview::likeliest_class(&lesson)
    {
        return Ok(context.pass_on(&address::lesson_of(name, likeliest)));
    }
    let view = View {
        t,
        heading,
        notices,
        classes,
        class,
        projector: address::projector(name, class),
        problems: lesson.problems.iter().map(|it| &*it.name).collect(),
        overview: Overview::new(&lesson, class),
        allowances: Allowances::new(context, assignment, None),
    };
    context.page(name, &view)
}

impl View<'_> {
    /// As a class of the style sheet.
    fn state(&self, cell: &LessonCell) -> &'static str {
        match cell.best {
            _ if cell.is_waiting => "waiting",
            _ if cell.is_solved => "full",
            Some(score) if score > 0.0 => "some",
            Some(_) => "none",
            None => "open",
        }
    }

    fn link(&self, cell: &LessonCell) -> String {
        let id = cell.last_submission.unwrap_or_default();
        format!("{}/tries/{id}", self.heading.base)
    }

    fn tries(&self, cell: &LessonCell) -> Text {
        let count = cell.tries;
        let sent = match cell.tries_left {
            Some(left) => text!(
                "{count} of {all} sent",
                "trimise: {count} din {all}",
                all = count + left
            ),
            None => text!("{count} sent", "trimise: {count}"),
        };
        let from = match cell.best_from {
            Some(ScoreFrom::Try(number)) => text!("from try {number}", "din încercarea {number}"),
            Some(ScoreFrom::Elsewhere) => text!("from another file", "din alt fișier"),
            None => return sent,
        };
        from.then(" · ", sent)
    }

    /// Their names, under words that say how far they have got.
    fn not_begun(&self) -> [(&'static str, String); 2] {
        let names = |has_logged_in| {
            let students = self
                .overview
                .not_begun
                .iter()
                .filter(|it| it.has_logged_in == has_logged_in);
            Vec::from_iter(students.map(|it| &*it.label)).join(", ")
        };
        [
            (
                self.t.say("Have logged in:", "Au intrat în cont:"),
                names(true),
            ),
            (
                self.t.say("Have not logged in:", "Nu au intrat în cont:"),
                names(false),
            ),
        ]
    }
}

#[derive(Template)]
#[template(path = "open_try.html")]
struct TryView<'a> {
    t: Translator,
    heading: Heading<'a>,
    student: &'a str,
    problem: &'a str,
    sent: String,
    back: String,
    /// Both are `None` while it waits.
    verdict: Option<Verdict>,
    work: Option<Work<'a>>,
    sources: Vec<Listing>,
    allowances: Allowances,
}

pub fn show_try(context: &Context, assignment: &Assignment, id: &str) -> Result<Response> {
    let (t, name) = (context.t, &assignment.name);
    let Some(site) = context.site.class.get() else {
        return Ok(context.pass_on(&address::lesson(name)));
    };
    let contest = &site.classroom.contest;
    let whole = contest.whole_submission(id.parse().ok().context(NotFound)?)?;
    let WholeSubmission {
        sent,
        problem,
        source,
        result,
    } = whole.context(NotFound)?;
    let lesson = contest.lesson(&assignment.hand_in.folder)?;
    let student = lesson.students.iter().find(|it| it.account == sent.account);
    let student = student.context(NotFound)?;

    let languages = contest.all_languages();
    let judged = result.map(|it| MarkedWork::as_judged(it.into()));
    let (work, sources) = match &judged {
        Some(judged) => {
            let (work, sources) =
                Work::new(t, languages, &problem, judged, false).without_sources();
            (Some(work), sources)
        }
        None => {
            let language = languages.get_or_unknown(&sent.language);
            (
                None,
                vec![Listing::source(t, &sent.file_name, language, &source)],
            )
        }
    };
    let view = TryView {
        t,
        heading: heading(context, assignment),
        student: &student.label,
        problem: &problem.name,
        sent: times::second(sent.at),
        back: address::lesson_of(name, class_of(student)),
        verdict: judged.as_ref().map(|it| it.result.verdict),
        work,
        sources,
        allowances: Allowances::new(context, assignment, Some(&student.label)),
    };
    context.page(&student.label, &view)
}
