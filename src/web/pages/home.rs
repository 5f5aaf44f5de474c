//! The first page: the announcements, and the problems with the student's own results.

use askama::Template;
use axum::response::Response;

use super::scoreboard::Badge;
use super::{Life, page};
use crate::contest::{Announcement, OrRefusal};
use crate::model::ProblemSummary;
use crate::report::html::Translator;
use crate::report::units;
use crate::web::context::RequestContext;
use crate::web::times;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    t: Translator,
    announcements: Vec<Announcement>,
    problems: Vec<(&'a ProblemSummary, Option<Badge>)>,
    is_course: bool,
    solved: usize,
    /// The first problem of a course that she has not solved.
    next: Option<&'a ProblemSummary>,
    /// To meet before she has sent anything.
    first_game: Option<&'a ProblemSummary>,
}

pub async fn show(context: RequestContext) -> OrRefusal<Response> {
    let (contest, account, t) = (context.contest(), context.member()?, context.t);
    let cells = contest.own_cells(account)?;
    let is_course = contest.rules.practice && contest.problems().len() > 1 && !account.is_teacher;
    let next = cells
        .iter()
        .position(|it| it.solved_at.is_none())
        .filter(|_| is_course);
    let is_new =
        cells.iter().all(|it| it.points.is_none()) && contest.access(account)?.sees_solutions;
    let flagship = contest.problems().iter().find(|it| {
        it.suite
            .problem
            .game()
            .is_some_and(|game| game.name() == crate::reference::FLAGSHIP)
    });
    let solved = cells.iter().filter(|it| it.solved_at.is_some()).count();
    let mut cells = cells.into_iter();
    let problems = contest.problems_for(account)?.iter().map(|problem| {
        let badge = |cell| Badge::own(t, contest.rules.scoring, &problem.summary, cell);
        (&problem.summary, cells.next().and_then(badge))
    });
    let home = Home {
        t,
        announcements: contest.announcements()?,
        problems: problems.collect(),
        is_course,
        solved,
        next: next.map(|at| &contest.problems()[at].summary),
        first_game: flagship.filter(|_| is_new).map(|it| &it.summary),
    };
    page(&context, t.say("Problems", "Probleme"), Life::Live, &home)
}
