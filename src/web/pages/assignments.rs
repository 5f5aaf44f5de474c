//! The first page of a term's site: a student's assignments, her best tries and her marks.

use askama::Template;
use axum::response::Response;

use super::assignment_words as words;
use super::scoreboard::Badge;
use super::{Life, page};
use crate::contest::{OrRefusal, OwnAssignment, OwnMark, OwnProblem, ReleasedMark, ReleasedWork};
use crate::grading::term::Standing;
use crate::model::{Comment, Marking};
use crate::report::html::Translator;
use crate::web::context::RequestContext;

#[derive(Template)]
#[template(path = "assignments.html")]
struct View<'a> {
    t: Translator,
    title: &'a str,
    /// The one that is due first comes first.
    current: Vec<Card<'a>>,
    /// The latest comes first.
    earlier: Vec<Card<'a>>,
}

#[derive(Template)]
#[template(path = "assignment_card.html")]
struct Card<'a> {
    t: Translator,
    assignment: &'a OwnAssignment,
    mark: Option<&'a ReleasedMark>,
    rows: Vec<Row<'a>>,
}

/// One problem. The site may have it, the released mark may, or both.
struct Row<'a> {
    title: &'a str,
    problem: Option<&'a OwnProblem>,
    work: Option<&'a ReleasedWork>,
    badge: Option<Badge>,
    /// The submission that the badge's score is from.
    counted: Option<i64>,
}

/// What a problem's page says above the editor.
#[derive(Template)]
#[template(path = "assignment_terms.html")]
pub struct Terms<'a> {
    t: Translator,
    assignment: &'a OwnAssignment,
    problem: &'a OwnProblem,
    badge: Option<Badge>,
    is_released: bool,
}

pub async fn show(context: RequestContext) -> OrRefusal<Response> {
    let (all, t) = (
        context.contest().own_assignments(context.member()?)?,
        context.t,
    );
    let cards = all.iter().map(|it| Card::new(t, it));
    let (mut current, mut earlier): (Vec<_>, Vec<_>) = cards.partition(Card::is_current);
    current.sort_by_key(|it| (it.assignment.due.is_none(), it.assignment.due));
    earlier.reverse();
    let view = View {
        t,
        title: t.say("Your assignments", "Temele tale"),
        current,
        earlier,
    };
    page(&context, view.title, Life::Live, &view)
}

impl<'a> Card<'a> {
    fn new(t: Translator, assignment: &'a OwnAssignment) -> Self {
        let mark = match &assignment.mark {
            OwnMark::Released(mark) => Some(mark),
            OwnMark::NotReleased | OwnMark::BeingWorkedOut => None,
        };
        let mut works = Vec::from_iter(mark.iter().flat_map(|it| &it.works));
        let mut rows = Vec::new();
        for problem in &assignment.problems {
            let work = works.extract_if(.., |it| it.problem == problem.name).next();
            rows.push(Row::on_site(t, problem, work));
        }
        rows.extend(works.into_iter().map(|work| Row {
            title: &work.problem,
            problem: None,
            work: Some(work),
            badge: final_points(t, work),
            counted: None,
        }));
        Self {
            t,
            assignment,
            mark,
            rows,
        }
    }

    fn is_current(&self) -> bool {
        let it = self.assignment;
        let has_date_or_no_mark = it.due.is_some() || matches!(it.mark, OwnMark::NotReleased);
        let is_ahead = !it.is_overdue && has_date_or_no_mark;
        it.takes_work
            && !it.is_before_she_joined
            && (is_ahead || self.rows.iter().any(Row::can_be_bettered))
    }

    /// What stands in place of a mark, or beside it. Empty if there is nothing to say.
    fn about_mark(&self) -> &'static str {
        let (t, standing) = (self.t, self.mark.map(|it| it.standing));
        match (&self.assignment.mark, standing) {
            (OwnMark::NotReleased, _) | (_, Some(Standing::Graded)) => "",
            (_, None | Some(Standing::Open)) => {
                t.say("Your mark is being worked out.", "Nota ta este în lucru.")
            }
            (_, Some(Standing::Missing)) => t.say(
                "Your teacher has no work from you for it.",
                "Profesorul nu are nicio lucrare de la tine la această temă.",
            ),
            (_, Some(Standing::NotDue)) => {
                t.say("You have no mark for it.", "Nu ai notă la această temă.")
            }
        }
    }
}

impl<'a> Row<'a> {
    fn is_released(&self) -> bool {
        self.work.is_some_and(|it| it.score.is_some())
    }

    fn can_be_bettered(&self) -> bool {
        let has_all = self.work.is_some_and(|it| it.score >= Some(it.max_score));
        !has_all
            && self
                .problem
                .is_some_and(|it| it.obstacle.is_none() && !it.is_solved)
    }

    fn on_site(t: Translator, problem: &'a OwnProblem, work: Option<&'a ReleasedWork>) -> Self {
        let marked = work.and_then(|it| final_points(t, it));
        let counted = match work.filter(|_| marked.is_some()) {
            Some(work) => work.attempt.and_then(|it| problem.tries.get(&it).copied()),
            None => problem.best.map(|it| it.submission),
        };
        Self {
            title: problem.title.get(t.0),
            problem: Some(problem),
            work,
            badge: marked.or_else(|| so_far(t, problem)),
            counted,
        }
    }
}

impl<'a> Terms<'a> {
    pub fn new(t: Translator, assignment: &'a OwnAssignment, position: usize) -> Option<Self> {
        let problem = assignment
            .problems
            .iter()
            .find(|it| it.position == position)?;
        let released = assignment
            .released(problem)
            .and_then(|it| final_points(t, it));
        Some(Self {
            t,
            assignment,
            problem,
            is_released: released.is_some(),
            badge: released.or_else(|| so_far(t, problem)),
        })
    }
}

fn only_comments(mark: &ReleasedMark) -> Marking {
    let comment = |text: &String| Comment {
        line: None,
        text: text.clone(),
    };
    Marking {
        comments: mark.comments.iter().map(comment).collect(),
        ..Marking::default()
    }
}

fn points(t: Translator, score: f64, most: f64) -> Badge {
    Badge {
        class: match score {
            _ if score >= most => "full",
            _ if score > 0.0 => "some",
            _ => "none",
        },
        text: format!("{} / {}", t.points(Some(score)), t.points(Some(most))),
        note: String::new(),
    }
}

fn final_points(t: Translator, work: &ReleasedWork) -> Option<Badge> {
    Some(points(t, work.score?, work.max_score))
}

/// Her best try. `None` if she has sent nothing.
fn so_far(t: Translator, problem: &OwnProblem) -> Option<Badge> {
    let (class, text) = match problem.best {
        Some(best) => return Some(points(t, best.score, problem.max_score)),
        None if problem.tries.is_empty() => return None,
        None if problem.is_waiting => ("waiting", t.say("Being judged", "Se evaluează")),
        None => ("open", t.say("Handed in", "Predată")),
    };
    Some(Badge {
        class,
        text: text.into(),
        note: String::new(),
    })
}
