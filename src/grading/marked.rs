//! A class with its marks. Every report is drawn from one [`Grading`], and decides nothing.

use std::collections::HashMap;
use std::sync::Arc;

use super::{JudgedClass, Scale, Solved};
use crate::class::Group;
use crate::model::{
    Doubt, Marking, ProblemSummary, Question, Student, SubmissionResult, Text, Verdict,
};

#[derive(Clone, Debug)]
pub struct Grading {
    pub judged: Arc<JudgedClass>,
    /// In the order in which reports list them.
    pub students: Vec<StudentRow>,
    pub scale: Option<Scale>,
    /// For the grades that go to a learning platform.
    pub platform_scale: Option<Scale>,
    /// What the teacher has yet to settle.
    pub review: Vec<Question>,
    pub warnings: Vec<Text>,
    /// Its readers have no terminal, so its pages and their warnings name no flag or command.
    pub names_no_flag: bool,
    pub(super) positions: HashMap<Student, usize>,
}

/// One student's line in a gradebook.
#[derive(Clone, Debug)]
pub struct StudentRow {
    pub student: Student,
    pub label: String,
    pub class: Option<String>,
    pub group: Option<Group>,
    /// Her position among the roster's entries.
    pub entry: Option<usize>,
    /// By the total, from 1. Equal totals share a place, and the next is skipped.
    pub place: Option<usize>,
    /// In a contest under ICPC rules, what her place comes from instead.
    pub solved: Option<Solved>,
    /// One for each problem.
    pub works: Vec<MarkedWork>,
    /// `None` if the student sent nothing at all, or if any problem is still open: a total that
    /// left that problem out would be a zero in disguise.
    pub total: Option<f64>,
    pub mark: Option<f64>,
}

/// One student's work on one problem.
#[derive(Clone, Debug)]
pub struct MarkedWork {
    pub result: Arc<SubmissionResult>,
    /// After every rule and decision.
    pub score: Option<f64>,
    /// The score on the grading's scale, if it has one.
    pub mark: Option<f64>,
    pub marking: Marking,
}

impl Grading {
    pub fn problems(&self) -> &[ProblemSummary] {
        &self.judged.problems
    }

    pub fn max_score(&self) -> f64 {
        self.judged.max_score()
    }

    /// Among [`Self::students`].
    pub fn position(&self, student: &Student) -> Option<usize> {
        self.positions.get(student).copied()
    }

    pub fn row(&self, student: &Student) -> Option<&StudentRow> {
        self.students.get(self.position(student)?)
    }

    /// Student by student.
    pub fn works(&self) -> impl Iterator<Item = &MarkedWork> + Clone {
        self.students.iter().flat_map(|row| &row.works)
    }

    /// Whom and what a question is about, unless its own words say so.
    pub fn subject(&self, question: &Question) -> String {
        let student = question
            .student
            .as_ref()
            .filter(|_| !matches!(question.doubt, Doubt::Owner(_)));
        let problem = question.problem.filter(|_| self.problems().len() > 1);
        let parts = [
            student.and_then(|it| self.row(it)).map(|row| &*row.label),
            problem.map(|at| &*self.problems()[at].name),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// A question as this grading's pages put it.
    pub fn wording(&self, question: &Question) -> Text {
        if self.names_no_flag {
            question.fact.clone()
        } else {
            question.message()
        }
    }

    /// What its pages say was assumed about a problem.
    pub fn assumed<'a>(&self, problem: &'a ProblemSummary) -> &'a [Text] {
        if self.names_no_flag {
            &problem.assumed_facts
        } else {
            &problem.assumptions
        }
    }
}

impl MarkedWork {
    /// With the judge's score, and nobody's word on it.
    pub fn as_judged(result: Arc<SubmissionResult>) -> Self {
        Self {
            score: result.score,
            mark: None,
            marking: Marking::default(),
            result,
        }
    }

    /// It has no score yet, and that is no zero.
    pub fn is_open(&self) -> bool {
        self.is_unjudged() || self.is_unmarked()
    }

    /// It could not be judged, and the teacher has given it no points.
    pub fn is_unjudged(&self) -> bool {
        self.result.verdict == Verdict::NotJudged && self.score.or(self.marking.so_far).is_none()
    }

    /// A manual group waits for the teacher.
    pub fn is_unmarked(&self) -> bool {
        self.marking.manual.iter().any(|it| it.score.is_none())
    }
}
