//! From judged scores to final ones: slips, lateness, and then the teacher's own word.

use anyhow::Result;

use super::Grading;
use super::adjustments::{Adjustment, Adjustments, Pardon};
use super::policy::Policy;
use super::review::{Doubt, Question};
use crate::class::roster::Directory;
use crate::model::{Change, Comment, Forgiven, SubmissionResult, Text, text};

impl Grading {
    /// It starts from the judged scores each time, and runs no program.
    pub fn mark(&mut self, adjustments: &Adjustments, policy: &Policy) -> Result<()> {
        let resolved =
            adjustments.resolved(&Directory::new(self.students.iter().map(|it| &it.student)))?;
        let mut own: Vec<Vec<&Adjustment>> = vec![Vec::new(); self.results.len()];
        for (student, row) in resolved
            .iter()
            .filter_map(|&(student, row)| Some((student?, row)))
        {
            let results = self.students[student].results.iter().flatten();
            results
                .filter(|&&at| row.covers(self.results[at].problem))
                .for_each(|&at| own[at].push(row));
        }
        let mut questions = self.doubts.clone();
        for (result, rows) in self.results.iter_mut().zip(&own) {
            questions.extend(mark(result, rows, policy));
        }
        self.scale = policy.scale.clone();
        self.add_up();
        questions.extend(
            self.roster
                .iter()
                .flat_map(|roster| roster.typed_grades(self)),
        );

        let rows_of: std::collections::HashMap<_, _> =
            self.students.iter().map(|it| (&it.student, it)).collect();
        let is_settled = |question: &Question| {
            let is_about = |at: &usize| {
                question
                    .problem
                    .is_none_or(|it| it == self.results[*at].problem)
            };
            let closes = |row: &Adjustment| {
                row.reviewed
                    .iter()
                    .any(|kind| kind == question.doubt.kind())
            };
            let Some(student) = question.student.as_ref().and_then(|it| rows_of.get(it)) else {
                let general = resolved.iter().filter(|(student, _)| student.is_none());
                return { general }.any(|(_, row)| {
                    closes(row) && question.problem.is_none_or(|it| row.covers(it))
                });
            };
            student
                .results
                .iter()
                .flatten()
                .copied()
                .filter(is_about)
                .any(|at| match question.doubt {
                    _ if own[at].iter().any(|row| closes(row)) => true,
                    Doubt::Owner(_) | Doubt::TypedGrade => false,
                    _ => own[at].iter().any(|row| row.points.is_some()),
                })
        };
        questions.retain(|question| !is_settled(question));
        let applied = self.results.iter().zip(&own).flat_map(|(result, rows)| {
            rows.iter()
                .map(|row| (*row, &*result, &*self.problems[result.problem].name))
        });
        questions.extend(adjustments.changed(applied));
        self.review = questions;
        Ok(())
    }
}

fn mark(result: &mut SubmissionResult, rows: &[&Adjustment], policy: &Policy) -> Vec<Question> {
    result.score = result.judged_score();
    result.marking.changes.clear();
    let is_pardoned = |pardon| rows.iter().any(|row| row.forgive.contains(&pardon));
    let is_first = result.problem == 0;
    let commented = rows.iter().filter(|row| row.problem.is_some() || is_first);
    let comment = |row: &&Adjustment| {
        Some(Comment {
            line: row.line,
            text: row.comment.clone()?,
        })
    };
    result.marking.comments = commented.filter_map(comment).collect();
    result.marking.is_excused = is_pardoned(Pardon::Missing);
    result.marking.is_decided = rows
        .iter()
        .any(|row| row.changes_a_mark() || row.file.is_some());

    let mut questions = Vec::new();
    if let Some(points) = rows.iter().find_map(|row| row.points) {
        set_points(result, points);
    } else {
        if let Some(Forgiven {
            slip: Text { en, ro },
            score,
        }) = result.marking.if_forgiven.clone()
        {
            let shown = (score * 100.0).round() / 100.0;
            match policy.forgive_slips.filter(|cost| !cost.is_free()) {
                Some(cost) if !is_pardoned(Pardon::Slip) => {
                    let after = cost.taken_from(score).max(result.score.unwrap_or(0.0));
                    change(
                        result,
                        after,
                        text!(
                            "{shown} if {en}, less {cost}",
                            "{shown} dacă {ro}, minus {cost}"
                        ),
                    );
                }
                _ if is_pardoned(Pardon::Slip) || policy.forgive_slips.is_some() => {
                    change(
                        result,
                        score,
                        text!("a slip was forgiven: {en}", "s-a iertat o scăpare: {ro}"),
                    );
                }
                _ => questions.push(Question::about(
                    result,
                    Doubt::Slip,
                    text!(
                        "It would score {shown} if {en}.",
                        "Ar lua {shown} p dacă {ro}."
                    ),
                )),
            }
        }
        if let (Some(late), Some(rule), Some(score)) =
            (result.marking.late, policy.late_penalty, result.score)
            && !is_pardoned(Pardon::Late)
        {
            let (Text { en, ro }, cost) = (late.text(), rule.for_being(late));
            change(
                result,
                cost.taken_from(score),
                text!("{en}, less {cost}", "{ro}, minus {cost}"),
            );
            if rule.is_daily && late.days.is_none() && score > 0.0 {
                questions.push(Question::about(result, Doubt::Late, text!(
                    "The platform says that it was late, but not by how much. One day was counted.",
                    "Platforma spune că a întârziat, dar nu și cât. S-a socotit o zi."
                )));
            }
        }
    }
    for cost in rows.iter().filter_map(|row| row.penalty) {
        take_penalty(result, cost);
    }
    questions
}

impl Adjustment {
    /// Its points, penalty and comment, on top of whatever the result has had.
    pub fn apply(&self, result: &mut SubmissionResult) {
        self.points.inspect(|&points| set_points(result, points));
        self.penalty.inspect(|&cost| take_penalty(result, cost));
        result.marking.comments.extend(
            self.comment
                .clone()
                .map(|text| Comment { line: None, text }),
        );
    }
}

fn set_points(result: &mut SubmissionResult, points: f64) {
    change(
        result,
        points,
        text!("points set by the teacher", "punctaj stabilit de profesor"),
    );
}

fn take_penalty(result: &mut SubmissionResult, cost: super::policy::Penalty) {
    if let Some(score) = result.score {
        change(
            result,
            cost.taken_from(score),
            text!("a penalty of {cost}", "o penalizare de {cost}"),
        );
    }
}

fn change(result: &mut SubmissionResult, after: f64, reason: Text) {
    let before = result.score.replace(after);
    result.marking.changes.push(Change {
        reason,
        before,
        after,
    });
}
