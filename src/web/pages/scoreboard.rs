//! The scoreboard. The teacher sees the public one too, so that it is safe on a projector, and
//! has to ask for the one that no freeze covers.

use askama::Template;
use axum::response::Response;

use super::{Life, page};
use crate::contest::{Access, Board, Cell, ContestProblem, Opening, OrRefusal, Scoring};
use crate::grading::Tries;
use crate::model::ProblemSummary;
use crate::report::html::Translator;
use crate::report::units;
use crate::web::context::RequestContext;
use crate::web::times;

#[derive(Template)]
#[template(path = "scoreboard.html")]
struct View<'a> {
    t: Translator,
    title: &'a str,
    scoring: Scoring,
    problems: &'a [ContestProblem],
    board: &'a Board,
    viewer: i64,
    is_teacher: bool,
    is_live: bool,
    is_sealed: bool,
    /// What it hides is open to those who have finished.
    waits_for_extra_time: bool,
}

pub async fn public(context: RequestContext) -> OrRefusal<Response> {
    let access = context.contest().access_as_student(context.member()?)?;
    show(&context, access, false)
}

pub async fn live(context: RequestContext) -> OrRefusal<Response> {
    show(
        &context,
        context.contest().access(context.teacher()?)?,
        true,
    )
}

fn show(context: &RequestContext, access: Access, is_live: bool) -> OrRefusal<Response> {
    let (contest, account) = (context.contest(), context.member()?);
    let state = contest.state()?;
    let view = View {
        t: context.t,
        title: context.t.say("Scoreboard", "Clasament"),
        scoring: contest.rules.scoring,
        problems: contest.problems_with(access),
        board: &*contest.board(access)?,
        viewer: account.id,
        is_teacher: account.is_teacher,
        is_live,
        is_sealed: !access.sees_scores,
        waits_for_extra_time: match access.sees_scores {
            true => state.true_standings == Opening::AtOwnEnd,
            false => state.results == Opening::AtOwnEnd,
        },
    };
    page(context, view.title, Life::Live, &view)
}

/// How one student stands on one problem.
pub struct Badge {
    pub class: &'static str,
    pub text: String,
    /// In small print.
    pub note: String,
}

impl Badge {
    /// `None` if nothing was sent.
    fn new(scoring: Scoring, cell: &Cell) -> Option<Self> {
        let class = match (scoring, cell.solved_at, cell.points) {
            _ if cell.pending > 0 => "open",
            (_, _, None) => return None,
            (_, Some(_), _) => "full",
            (Scoring::Icpc, ..) | (_, _, Some(0.0)) => "none",
            (Scoring::Ioi, ..) => "some",
        };
        let tries = cell.as_tries();
        let (text, note) = match scoring {
            Scoring::Icpc => (tries.sign(), tries.note()),
            Scoring::Ioi => {
                let untimed = Tries {
                    solved_at: None,
                    ..tries
                };
                (
                    cell.points.map(units::points).unwrap_or_default(),
                    untimed.note(),
                )
            }
        };
        Some(Self { class, text, note })
    }

    /// In words, for the student's own list of problems.
    pub fn own(
        t: Translator,
        scoring: Scoring,
        problem: &ProblemSummary,
        cell: Cell,
    ) -> Option<Self> {
        let text = match (scoring, cell.points, cell.solved_at) {
            (_, None, _) => t.say("No result yet", "Încă fără rezultat").into(),
            (Scoring::Ioi, points, _) => {
                format!(
                    "{} / {}",
                    t.points(points),
                    t.points(Some(problem.judged_max_score()))
                )
            }
            (Scoring::Icpc, _, Some(_)) => t.say("Solved", "Rezolvată").into(),
            (Scoring::Icpc, _, None) => t.say("Not solved yet", "Încă nerezolvată").into(),
        };
        Self::new(scoring, &cell).map(|badge| Self { text, ..badge })
    }
}
