//! The points of a problem's manual groups. One that the teacher has not marked has no score, and
//! leaves the student's whole score open.

use std::sync::Arc;

use crate::grading::adjustments::Adjustment;
use crate::grading::{Grading, MarkedWork, shown};
use crate::model::{
    ChangeKind, Doubt, ManualGroup, ManualScore, ProblemSummary, Question, SubmissionResult, Text,
    Verdict, text,
};
use crate::problem::score::round;

/// Adds the points that have been given so far.
pub fn add(marked: &mut MarkedWork, groups: &[ManualGroup], rows: &[&Adjustment]) {
    let each = groups.iter().enumerate();
    let scores = Vec::from_iter(each.map(|(position, group)| score(position, group, rows)));
    let given = scores.iter().filter_map(|it| it.score).reduce(|a, b| a + b);
    if marked.score.is_none() && marked.result.verdict == Verdict::NotSubmitted && given.is_none() {
        return;
    }
    // Points for style must not turn work that was not judged into a zero on its tests.
    if let Some(given) = given.filter(|_| !marked.is_unjudged()) {
        let stories = scores.iter().filter(|it| it.score.is_some());
        let reason = Text::join(stories.map(ManualScore::with_name), "; ");
        let after = round(marked.score.unwrap_or(0.0) + given);
        marked.change(ChangeKind::Manual, after, reason.unwrap_or_default());
    }
    marked.marking.manual = scores;
}

/// The last step, since the rules and penalties apply to what she has so far.
pub fn hold_open(marked: &mut MarkedWork) {
    if marked.is_unmarked() {
        marked.marking.so_far = marked.score.take();
    }
}

fn score(position: usize, group: &ManualGroup, rows: &[&Adjustment]) -> ManualScore {
    let own = rows.iter().filter_map(|row| row.in_group.as_ref());
    let own = own.filter(|it| it.group == position);
    let start = own.clone().find_map(|it| it.points);
    let deductions = Vec::from_iter(own.filter_map(|it| it.deduction.clone()));
    let deducted: f64 = deductions.iter().map(|it| it.points).sum();
    let is_marked = start.is_some() || !deductions.is_empty();
    let left = start.unwrap_or(group.points) - deducted;
    ManualScore {
        group: group.clone(),
        start,
        deductions,
        score: is_marked.then_some(round(left.max(0.0))),
    }
}

/// One for each problem. Nothing but marking closes it.
pub fn questions(grading: &Grading) -> Vec<Question> {
    let mut questions = Vec::new();
    for (position, problem) in grading.problems().iter().enumerate() {
        let works = grading.students.iter().map(|row| &row.works[position]);
        let count = works.filter(|it| it.is_unmarked()).count();
        let titles = problem.manual_groups.iter().map(|it| it.title.clone());
        let Some(Text { en, ro }) = Text::join(titles, ", ").filter(|_| count > 0) else {
            continue;
        };
        let fact = text!(
            "Students who wait for your points by hand ({en}): {count}. They have no mark until then.",
            "Elevi care așteaptă punctele date manual ({ro}): {count}. Până atunci nu au notă."
        );
        questions.push(Question {
            problem: Some(position),
            ..Question::about_class(Doubt::UnmarkedGroup, fact)
        });
    }
    questions
}

impl ManualScore {
    /// Such as "18/20 (no comments in the code, −2)".
    pub fn story(&self) -> Text {
        let most = shown(self.group.points);
        let Some(score) = self.score.map(shown) else {
            return text!(
                "up to {most} p, which the teacher has yet to give by hand",
                "cel mult {most:#} p, pe care profesorul urmează să le dea manual"
            );
        };
        let mut steps = Vec::new();
        let is_lower_start =
            |start: &f64| *start < self.group.points && !self.deductions.is_empty();
        if let Some(start) = self.start.filter(is_lower_start).map(shown) {
            steps.push(text!("from {start}", "din {start:#}"));
        }
        for deduction in &self.deductions {
            let cost = shown(deduction.points);
            steps.push(match &*deduction.words {
                "" => text!("−{cost}", "−{cost:#}"),
                words => text!("{words}, −{cost}", "{words}, −{cost:#}"),
            });
        }
        let out_of = text!("{score}/{most}", "{score:#}/{most:#}");
        match Text::join(steps, "; ") {
            Some(Text { en, ro }) => out_of.then(" ", text!("({en})", "({ro})")),
            None => out_of,
        }
    }

    fn with_name(&self) -> Text {
        self.group.title.clone().then(" ", self.story())
    }
}

impl MarkedWork {
    /// As [`Self::under_rules`], for a site on which nothing is marked by hand.
    pub fn before_marking(result: Arc<SubmissionResult>, problem: &ProblemSummary) -> Self {
        let mut marked = Self::under_rules(result, problem.free_points);
        add(&mut marked, &problem.manual_groups, &[]);
        hold_open(&mut marked);
        marked
    }
}
