//! What breaking a problem's rules costs, and what is left for the teacher to decide.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::work::is_pardoned;
use crate::grading::MarkedWork;
use crate::grading::adjustments::{Adjustment, Pardon};
use crate::model::{Breach, ChangeKind, Doubt, Penalty, Question, SubmissionResult, Text, text};
use crate::problem::score;

impl MarkedWork {
    /// With the judge's score less its rules' penalties, and nobody's word on it.
    pub fn under_rules(result: Arc<SubmissionResult>, free_points: f64) -> Self {
        let mut marked = Self::as_judged(result);
        charge(&mut marked, free_points, &[]);
        marked
    }
}

/// A program that does not even compile keeps its free points, so no rule takes them.
pub fn charge(marked: &mut MarkedWork, free_points: f64, rows: &[&Adjustment]) {
    let result = marked.result.clone();
    for (breach, penalty) in charges(&result) {
        let Some(score) = marked.score.filter(|&it| it > free_points) else {
            return;
        };
        if is_pardoned(rows, Pardon::Rule) {
            let reason = text!(
                "a broken rule was forgiven",
                "s-a iertat încălcarea unei reguli"
            );
            marked.change(ChangeKind::Pardon, score, reason);
            return;
        }
        let after = score::round(free_points + penalty.taken_from(score - free_points));
        marked.change(ChangeKind::Rule, after, reason(breach, penalty));
    }
}

/// One for each rule that is surely broken. Points come off before shares, as a teacher's own do.
fn charges(result: &SubmissionResult) -> Vec<(&Breach, Penalty)> {
    let mut by_rule = BTreeMap::new();
    for breach in &result.breaches {
        if let Some(penalty) = breach.cost().filter(|it| !it.is_free()) {
            by_rule.entry(breach.rule).or_insert((breach, penalty));
        }
    }
    let mut charges = Vec::from_iter(by_rule.into_values());
    charges.sort_by_key(|(_, penalty)| matches!(penalty, Penalty::Percent(_)));
    charges
}

fn reason(breach: &Breach, penalty: Penalty) -> Text {
    let Text { en, ro } = &breach.demand;
    let (en, ro) = (en.trim_end_matches('.'), ro.trim_end_matches('.'));
    match &breach.finding.place {
        Some(place) => text!(
            "line {line} breaks the rule “{en}”, less {penalty}",
            "linia {line} încalcă regula „{ro}”, minus {penalty:#}",
            line = place.line
        ),
        None => text!(
            "it breaks the rule “{en}”, less {penalty}",
            "încalcă regula „{ro}”, minus {penalty:#}"
        ),
    }
}

/// About the rules that may be broken and have cost nothing. A penalty of the teacher's own answers it.
pub fn question(work: &MarkedWork, free_points: f64, rows: &[&Adjustment]) -> Option<Question> {
    let is_answered = is_pardoned(rows, Pardon::Rule) || rows.iter().any(|it| it.penalty.is_some());
    if is_answered || work.score.or(work.marking.so_far)? <= free_points {
        return None;
    }
    let result = &work.result;
    let mut open = Breach::unsettled(&result.breaches);
    open.dedup_by_key(|it| &it.demand);
    let stated = open.first()?.penalty;
    let facts = (open.iter()).map(|it| it.finding.with_line(result.files.len() > 1));
    let outcome = text!(
        "Nothing was taken off for it.",
        "Nu s-a scăzut nimic pentru asta."
    );
    let fact = Text::join(facts.chain([outcome]), " ")?;
    Some(Question::about(result, Doubt::Rule(stated), fact))
}
