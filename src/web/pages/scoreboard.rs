//! The scoreboard. The teacher sees the public one too, so that it is safe on a projector, and
//! has to ask for the one that no freeze covers.

use askama::Template;
use axum::response::Response;

use super::{Life, page};
use crate::contest::{Board, Cell, ContestProblem, OrRefusal, Scoring, Sight};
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
}

pub async fn public(context: RequestContext) -> OrRefusal<Response> {
    show(&context, Sight::Public)
}

pub async fn live(context: RequestContext) -> OrRefusal<Response> {
    show(&context, Sight::Live)
}

fn show(context: &RequestContext, sight: Sight) -> OrRefusal<Response> {
    let (contest, account) = (context.contest(), context.member()?);
    let view = View {
        t: context.t,
        title: context.t.say("Scoreboard", "Clasament"),
        scoring: contest.rules.scoring,
        // The teacher's may be on a projector before the start.
        problems: match sight {
            Sight::Public => contest.public_problems()?,
            Sight::Live => contest.problems(),
        },
        board: &*contest.board(sight)?,
        viewer: account.id,
        is_teacher: account.is_teacher,
        is_live: sight == Sight::Live,
        is_sealed: contest.is_sealed(&contest.state()?),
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
        let (rejected, pending) = (cell.rejected, cell.pending);
        let (class, text) = match (scoring, cell.solved_at, cell.points) {
            (_, _, None) if pending == 0 => return None,
            (_, _, None) => ("open", String::new()),
            (Scoring::Ioi, Some(_), Some(points)) => ("full", units::points(points)),
            (Scoring::Ioi, None, Some(0.0)) => ("none", "0".into()),
            (Scoring::Ioi, None, Some(points)) => ("some", units::points(points)),
            (Scoring::Icpc, Some(_), _) if rejected == 0 => ("full", "+".into()),
            (Scoring::Icpc, Some(_), _) => ("full", format!("+{rejected}")),
            (Scoring::Icpc, None, _) if rejected == 0 => ("none", "0".into()),
            (Scoring::Icpc, None, _) => ("none", format!("−{rejected}")),
        };
        let minute =
            (cell.solved_at.filter(|_| scoring == Scoring::Icpc)).map(|at| format!("{at}′"));
        let open = (pending > 0).then(|| format!("?{pending}"));
        Some(Self {
            class: if pending > 0 { "open" } else { class },
            text,
            note: minute.into_iter().chain(open).collect::<Vec<_>>().join(" "),
        })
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
                    t.points(Some(problem.max_score))
                )
            }
            (Scoring::Icpc, _, Some(_)) => t.say("Solved", "Rezolvată").into(),
            (Scoring::Icpc, _, None) => t.say("Not solved yet", "Încă nerezolvată").into(),
        };
        Self::new(scoring, &cell).map(|badge| Self { text, ..badge })
    }
}
