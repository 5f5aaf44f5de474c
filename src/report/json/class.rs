//! The parts of the JSON result that look across submissions.

use serde::Serialize;

use super::Number;
use crate::model::{Grading, Lang, Scale};
use crate::report::mistakes;

#[derive(Serialize)]
pub struct StudentView<'a> {
    student: &'a str,
    student_id: Option<&'a str>,
    total: Option<Number>,
    max_score: Number,
    mark: Option<Number>,
}

#[derive(Serialize)]
pub struct MistakeView<'a> {
    problem: &'a str,
    students: Vec<&'a str>,
    smallest_test: &'a str,
    message: String,
}

#[derive(Serialize)]
pub struct CopyView<'a> {
    problem: &'a str,
    a: &'a str,
    b: &'a str,
    score: Number,
}

pub fn students(grading: &Grading, scale: Option<Scale>) -> Vec<StudentView<'_>> {
    let max_score = grading.max_score();
    let views = grading.rows().into_iter().map(|row| StudentView {
        student: &row.student.name,
        student_id: row.student.id.as_deref(),
        total: row.total().map(Number),
        max_score: Number(max_score),
        mark: (scale.zip(row.total())).map(|(scale, total)| Number(scale.mark(total, max_score))),
    });
    views.collect()
}

pub fn mistakes(grading: &Grading, lang: Lang) -> Vec<MistakeView<'_>> {
    let views = mistakes::group(grading).into_iter().map(|mistake| {
        let problem = &grading.problems[mistake.problem];
        MistakeView {
            problem: &problem.name,
            students: mistake
                .results
                .iter()
                .map(|&at| name(grading, at))
                .collect(),
            smallest_test: &problem.tests[mistake.smallest].name,
            message: mistake.summary.get(lang).to_owned(),
        }
    });
    views.collect()
}

pub fn copies(grading: &Grading) -> Vec<CopyView<'_>> {
    let views = grading.copies.iter().map(|pair| CopyView {
        problem: &grading.problems[grading.results[pair.a].problem].name,
        a: name(grading, pair.a),
        b: name(grading, pair.b),
        score: Number(pair.score),
    });
    views.collect()
}

fn name(grading: &Grading, result: usize) -> &str {
    &grading.results[result].student.name
}
