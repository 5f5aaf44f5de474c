//! Puts the term's scores in a lesson's grid. The site alone knows nothing of what the teacher decided.

use crate::class::candidate::Candidate;
use crate::contest::{Lesson, ScoreFrom};
use crate::grading::Grading;

/// `grading` must have every hand-in. A cell that waits for the judge keeps the site's score.
pub fn take_scores(lesson: &mut Lesson, grading: &Grading) {
    for (judged, marked) in grading.judged.students.iter().zip(&grading.students) {
        let account = judged.person.account.as_ref().map(|it| it.number);
        let mut rows = lesson.students.iter_mut();
        let Some(row) = rows.find(|it| Some(it.account) == account) else {
            continue;
        };
        for (cell, problem) in row.cells.iter_mut().zip(&lesson.problems) {
            let mut problems = grading.problems().iter();
            let Some(at) = problems.position(|it| it.name == problem.name) else {
                continue;
            };
            let work = &marked.works[at];
            if let Some(score) = work.score.or(work.marking.so_far)
                && !cell.is_waiting
            {
                cell.best = Some(score);
                cell.is_late = work.marking.late.is_some();
                cell.best_from = Some(match judged.works[at].attempt {
                    None | Some(Candidate::DOWNLOADED) => ScoreFrom::Elsewhere,
                    Some(number) => ScoreFrom::Try(number),
                });
            }
        }
    }
}
