//! Marks a class. It is a pure function of what the judge found, what the teacher decided and her
//! rules, and it serves a class, each assignment of a term, and a contest alike.

mod manual;
mod review;
mod rules;
mod work;

use std::sync::Arc;

pub use self::work::decided_score;
pub(super) use self::work::{is_pardoned, mark as of_work};
use super::adjustments::Decisions;
use super::policy::Policy;
use super::{Grading, JudgedClass, JudgedStudent, MarkedWork, StudentRow};
use crate::model::Labels;

/// Totals closer than this differ only by rounding.
const TOLERANCE: f64 = 1e-4;

pub fn mark(judged: &Arc<JudgedClass>, decisions: &Decisions, policy: &Policy) -> Grading {
    let labels = Labels::among(judged.students.iter().map(JudgedStudent::student));
    let row = |student: &JudgedStudent| {
        row(
            student,
            labels.of(student.student()),
            judged,
            decisions,
            policy,
        )
    };
    let mut students = Vec::from_iter(judged.students.iter().map(row));
    give_places(&mut students);
    let grading = Grading {
        judged: judged.clone(),
        positions: students
            .iter()
            .map(|row| row.student.clone())
            .zip(0..)
            .collect(),
        students,
        scale: policy.scale.clone(),
        platform_scale: policy.moodle_scale.clone().or(policy.scale.clone()),
        review: Vec::new(),
        warnings: [&judged.warnings[..], &decisions.notes].concat(),
        names_no_flag: false,
    };
    Grading {
        review: review::open_questions(&grading, decisions, policy),
        ..grading
    }
}

fn row(
    judged: &JudgedStudent,
    label: String,
    class: &JudgedClass,
    decisions: &Decisions,
    policy: &Policy,
) -> StudentRow {
    let works = Vec::from_iter(judged.works.iter().map(|it| {
        let problem = it.result.problem;
        let rows = decisions.on(judged.student(), problem);
        work::mark(it, &class.problems[problem], &rows, policy)
    }));
    let sum = works.iter().filter_map(|it| it.score).reduce(|a, b| a + b);
    let total = sum.filter(|_| !works.iter().any(MarkedWork::is_open));
    StudentRow {
        student: judged.student().clone(),
        label,
        class: judged.person.class.clone(),
        group: judged.group.clone(),
        entry: judged.entry,
        place: None,
        solved: None,
        works,
        total,
        mark: policy
            .scale
            .as_ref()
            .zip(total)
            .map(|(scale, total)| scale.mark(total, class.max_score())),
    }
}

fn give_places(students: &mut [StudentRow]) {
    let mut totals: Vec<f64> = students.iter().filter_map(|row| row.total).collect();
    totals.sort_by(|a, b| b.total_cmp(a));
    for row in students {
        row.place = row
            .total
            .map(|own| 1 + totals.partition_point(|it| *it > own + TOLERANCE));
    }
}
