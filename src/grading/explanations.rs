//! What further experiments find of a judged class. They run after its marks are settled, so they
//! are a value of their own, which is joined to a grading for display.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::{Grading, JudgedClass, Prepared, Recall, record};
use crate::diagnose::{self, Lab};
use crate::model::{Doubt, Finding, FindingKind, Question, SubmissionResult, Verdict};

/// By the problem's position and the program's content.
#[derive(Clone, Debug, Default)]
pub struct Explanations(HashMap<(usize, String), Vec<Finding>>);

fn key(result: &SubmissionResult) -> (usize, String) {
    (
        result.problem,
        record::key(&result.language, &result.files, &result.data),
    )
}

impl Prepared<'_> {
    /// With [`Recall::Only`] it runs nothing, and gives what is on record.
    pub fn explain(&self, class: &JudgedClass) -> Result<Explanations> {
        let record = self.record();
        let lab = Lab::new(&self.judge, &self.suites).in_term(&self.plan.term_problems);
        let (mut explanations, mut seen) = (Explanations::default(), HashSet::new());
        for (position, (problem, suite)) in class.problems.iter().zip(&self.suites).enumerate() {
            let all = class.distinct.iter().map(|it| &**it);
            let results =
                Vec::from_iter(all.filter(|it| it.problem == position && seen.insert(key(it))));
            for (result, found) in results
                .iter()
                .zip(record.explain(&results, problem, suite, &lab)?)
            {
                explanations.0.extend(
                    found
                        .filter(|it| !it.is_empty())
                        .map(|it| (key(result), it)),
                );
            }
        }
        if self.recall != Recall::Only {
            self.judge.cache().trim();
        }
        Ok(explanations)
    }
}

impl Grading {
    /// The findings of its works change, and no mark does.
    pub fn explained(mut self, explanations: &Explanations) -> Self {
        if explanations.0.is_empty() {
            return self;
        }
        for work in self.students.iter_mut().flat_map(|row| &mut row.works) {
            if let Some(findings) = explanations.0.get(&key(&work.result)) {
                diagnose::join(Arc::make_mut(&mut work.result), findings);
            }
        }
        let mut review = std::mem::take(&mut self.review);
        review.retain(|question| !self.is_answered_by_endless_loop(question));
        Self { review, ..self }
    }

    /// No time limit would be long enough for a loop that never ends.
    fn is_answered_by_endless_loop(&self, question: &Question) -> bool {
        let (Doubt::AssumedTime, Some(student), Some(problem)) =
            (&question.doubt, &question.student, question.problem)
        else {
            return false;
        };
        let Some(&row) = self.positions.get(student) else {
            return false;
        };
        let result = &self.students[row].works[problem].result;
        let count = |verdict| {
            result
                .tests
                .iter()
                .filter(|it| it.verdict == verdict)
                .count()
        };
        // The loop was seen on one test. A program that works on some may be merely slow on others.
        let speaks_for_all = count(Verdict::TimeLimit) == 1 || count(Verdict::Accepted) == 0;
        speaks_for_all
            && result
                .findings
                .iter()
                .any(|it| it.kind == FindingKind::EndlessLoop)
    }
}
