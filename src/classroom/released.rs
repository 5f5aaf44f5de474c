//! The marks that students may see, as the term's table has them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::class::candidate::Candidate;
use crate::contest::{ReleasedMark, ReleasedWork};
use crate::grading::Grading;
use crate::grading::term::{Gradebook, Standing, Term, TermRow};
use crate::model::Student;

/// By each released assignment's folder of hand-ins. `gradings` has one for each assignment.
pub fn marks(
    mut book: Gradebook,
    gradings: Vec<Option<Arc<Grading>>>,
) -> Result<HashMap<PathBuf, HashMap<Student, ReleasedMark>>> {
    // A mistake among marks that are not released must not hold up those that are.
    for assignment in &mut book.assignments {
        assignment.is_by_hand &= assignment.hand_in.is_released;
    }
    let term = Term::new(book, gradings)?;
    let mut released = HashMap::new();
    for (at, assignment) in term.book.assignments.iter().enumerate() {
        if assignment.hand_in.is_released {
            let marks = term
                .students
                .iter()
                .map(|row| (row.student.clone(), mark(&term, at, row)));
            released.insert(assignment.hand_in.folder.clone(), marks.collect());
        }
    }
    Ok(released)
}

fn mark(term: &Term, at: usize, row: &TermRow) -> ReleasedMark {
    let entry = &row.entries[at];
    ReleasedMark {
        mark: entry.mark.filter(|_| entry.standing != Standing::Open),
        top: term.scale.high(),
        standing: entry.standing,
        works: judged_works(term, at, row),
        comments: comments_by_hand(term, at, row),
    }
}

fn judged_works(term: &Term, at: usize, row: &TermRow) -> Vec<ReleasedWork> {
    let Some((grading, own)) = term.row_in(at, row) else {
        return Vec::new();
    };
    let judged = grading
        .judged
        .students
        .iter()
        .find(|it| *it.student() == own.student);
    let each = grading.problems().iter().zip(&own.works).enumerate();
    each.map(|(position, (problem, work))| ReleasedWork {
        problem: problem.name.clone(),
        score: work.score.filter(|_| !work.is_open()),
        max_score: problem.max_score,
        attempt: judged
            .and_then(|it| it.works[position].attempt)
            .filter(|&it| it != Candidate::DOWNLOADED),
        marking: work.marking.clone(),
    })
    .collect()
}

fn comments_by_hand(term: &Term, at: usize, row: &TermRow) -> Vec<String> {
    let marks = term.hand_marks[at].iter();
    marks
        .flat_map(|it| it.comments(&row.student))
        .map(String::from)
        .collect()
}
