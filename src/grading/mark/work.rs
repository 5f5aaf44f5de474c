//! From one judged score to the final one: slips, broken rules, lateness, and then the teacher's own word.

use super::manual;
use crate::class::Lateness;
use crate::grading::adjustments::{Adjustment, Pardon};
use crate::grading::policy::{Penalty, Policy};
use crate::grading::{JudgedWork, MarkedWork, shown};
use crate::model::{Change, ChangeKind, Comment, Forgiven, ProblemSummary, Text, text};

pub fn mark(
    work: &JudgedWork,
    problem: &ProblemSummary,
    rows: &[&Adjustment],
    policy: &Policy,
) -> MarkedWork {
    let max_score = problem.judged_max_score();
    let mut marked = MarkedWork::as_judged(work.result.clone());
    marked.marking.late = lateness(work, policy).late();
    marked.marking.comments = comments(work, rows);
    marked.marking.is_excused = is_pardoned(rows, Pardon::Missing);
    marked.marking.is_decided = rows
        .iter()
        .any(|row| row.overrules_the_judge() || row.file.is_some());

    if let Some(points) = work.award.points {
        marked.change(
            ChangeKind::Points,
            points.clamp(0.0, max_score),
            work.award.reason.clone(),
        );
    }
    if !has_points(work, rows) {
        forgive_slip(&mut marked, rows, policy);
        super::rules::charge(&mut marked, problem.free_points, rows);
    }
    let points = rows.iter().find_map(|row| row.points);
    if let Some(points) = points.filter(|it| Some(*it) != work.award.points) {
        let step = Step::Points(points);
        marked.change(step.kind(), points, step.reason());
    }
    manual::add(&mut marked, &problem.manual_groups, rows);
    if !has_points(work, rows) {
        charge_lateness(&mut marked, rows, policy);
    }
    for step in penalties(rows) {
        if let Some(after) = step.applied_to(marked.score) {
            marked.change(step.kind(), after, step.reason());
        }
    }
    if policy.only_solved && marked.score.is_some_and(|it| it > 0.0 && it < max_score) {
        let reason = text!(
            "only a solved problem counts",
            "contează doar o problemă rezolvată"
        );
        marked.change(ChangeKind::Penalty, 0.0, reason);
    }
    manual::hold_open(&mut marked);
    marked.mark = policy
        .scale
        .as_ref()
        .zip(marked.score)
        .map(|(scale, score)| scale.mark(score, problem.max_score));
    marked
}

/// What the teacher's points and penalties make of a score. A contest's live scoreboard needs no more.
pub fn decided_score(score: Option<f64>, rows: &[&Adjustment]) -> Option<f64> {
    teachers_steps(rows)
        .iter()
        .fold(score, |score, step| step.applied_to(score))
}

/// Points that somebody set take the place of the rules for slips and lateness.
pub fn has_points(work: &JudgedWork, rows: &[&Adjustment]) -> bool {
    work.award.points.is_some() || rows.iter().any(|row| row.points.is_some())
}

pub fn is_pardoned(rows: &[&Adjustment], pardon: Pardon) -> bool {
    rows.iter().any(|row| row.forgive.contains(&pardon))
}

pub fn lateness(work: &JudgedWork, policy: &Policy) -> Lateness {
    if work.result.files.is_empty() {
        return Lateness::OnTime;
    }
    work.arrival.lateness(policy.deadline.map(|it| it.0))
}

/// A comment on no problem in particular goes with the first.
fn comments(work: &JudgedWork, rows: &[&Adjustment]) -> Vec<Comment> {
    let awarded = work
        .award
        .comment
        .clone()
        .map(|text| Comment { line: None, text });
    let own = rows
        .iter()
        .filter(|row| row.problem.is_some() || work.result.problem == 0);
    let typed = own.filter_map(|row| {
        Some(Comment {
            line: row.line,
            text: row.comment.clone()?,
        })
    });
    awarded.into_iter().chain(typed).collect()
}

fn forgive_slip(marked: &mut MarkedWork, rows: &[&Adjustment], policy: &Policy) {
    let Some(forgiven) = marked.result.if_forgiven.clone() else {
        return;
    };
    let Forgiven {
        slip: Text { en, ro },
        score,
    } = &forgiven;
    let cost = if is_pardoned(rows, Pardon::Slip) {
        Some(Penalty::Points(0.0))
    } else {
        policy.forgive_slips
    };
    match cost {
        None => marked.marking.slip = Some(forgiven),
        Some(cost) if cost.is_free() => {
            let reason = text!("a slip was forgiven: {en}", "s-a iertat o scăpare: {ro}");
            marked.change(ChangeKind::Slip, *score, reason);
        }
        Some(cost) => {
            let (after, whole) = (
                cost.taken_from(*score).max(marked.score.unwrap_or(0.0)),
                shown(*score),
            );
            let reason = text!(
                "{whole} if {en}, less {cost}",
                "{whole:#} dacă {ro}, minus {cost:#}"
            );
            marked.change(ChangeKind::Slip, after, reason);
        }
    }
}

fn charge_lateness(marked: &mut MarkedWork, rows: &[&Adjustment], policy: &Policy) {
    if let (Some(late), Some(rule), Some(score)) =
        (marked.marking.late, policy.late_penalty, marked.score)
        && !is_pardoned(rows, Pardon::Late)
    {
        let (Text { en, ro }, cost) = (late.text(), rule.for_being(late));
        let reason = text!("{en}, less {cost}", "{ro}, minus {cost:#}");
        marked.change(ChangeKind::Lateness, cost.taken_from(score), reason);
    }
}

enum Step {
    Points(f64),
    Penalty(Penalty),
}

fn teachers_steps(rows: &[&Adjustment]) -> Vec<Step> {
    let points = rows.iter().find_map(|row| row.points).map(Step::Points);
    points.into_iter().chain(penalties(rows)).collect()
}

/// The order of the rows must change no mark. Points are taken off before shares, which costs her least.
fn penalties(rows: &[&Adjustment]) -> Vec<Step> {
    let mut penalties = Vec::from_iter(rows.iter().filter_map(|row| row.penalty));
    penalties.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    penalties.into_iter().map(Step::Penalty).collect()
}

impl Step {
    fn applied_to(&self, score: Option<f64>) -> Option<f64> {
        match self {
            Self::Points(points) => Some(*points),
            Self::Penalty(cost) => score.map(|it| cost.taken_from(it)),
        }
    }

    fn kind(&self) -> ChangeKind {
        match self {
            Self::Points(_) => ChangeKind::Points,
            Self::Penalty(_) => ChangeKind::Penalty,
        }
    }

    fn reason(&self) -> Text {
        match self {
            Self::Points(_) => text!("points set by the teacher", "punctaj stabilit de profesor"),
            Self::Penalty(cost) => text!("a penalty of {cost}", "o penalizare de {cost:#}"),
        }
    }
}

impl MarkedWork {
    pub(super) fn change(&mut self, kind: ChangeKind, after: f64, reason: Text) {
        let before = self.score.replace(after);
        self.marking.changes.push(Change {
            kind,
            reason,
            before,
            after,
        });
    }
}
