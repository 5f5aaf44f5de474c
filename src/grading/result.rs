//! What grading a class found. Every report is drawn from one [`Grading`], and decides nothing.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::Scale;
use super::mistakes::{self, Mistake};
use crate::class::roster::Roster;
use crate::copies;
use crate::copies::Copies;
use crate::grading::review::{Doubt, Question};
use crate::grading::stored::Judged;
use crate::judge::Judge;
use crate::language::Languages;
use crate::model::{
    ProblemSummary, Protections, Skipped, Student, Submission, SubmissionResult, Text,
    ToolchainSummary, Verdict, Work,
};

#[derive(Clone, Debug)]
pub struct Grading {
    pub problems: Vec<ProblemSummary>,
    pub results: Vec<SubmissionResult>,
    /// Each student once, in the order of the results.
    pub students: Vec<StudentRow>,
    pub scale: Option<Scale>,
    /// What the teacher has yet to settle.
    pub review: Vec<Question>,
    /// The questions that arose in judging, settled or not.
    pub doubts: Vec<Question>,
    pub mistakes: Vec<Mistake>,
    /// Look-alikes among [`Grading::results`], the most alike first. They never change a mark.
    pub copies: Copies,
    pub skipped: Vec<Skipped>,
    pub roster: Option<Roster>,
    pub warnings: Vec<Text>,
    /// Its readers have no terminal, so its pages and their warnings name no flag or command.
    pub names_no_flag: bool,
    /// In place of the problems' titles.
    pub title: Option<crate::model::Text>,
    pub setup: Setup,
}

/// What the programs were judged with, and what that cost.
#[derive(Clone, Debug)]
pub struct Setup {
    pub languages: Arc<Languages>,
    /// Those that were used.
    pub toolchains: Vec<ToolchainSummary>,
    pub protections: Protections,
    pub work: Work,
    pub elapsed: Duration,
}

/// One student's line in a gradebook.
#[derive(Clone, Debug)]
pub struct StudentRow {
    pub student: Student,
    /// The name, with the id added if somebody else has that name too.
    pub label: String,
    /// From the roster.
    pub class: Option<String>,
    /// By the total, from 1. Equal totals share a place, and the next is skipped.
    pub place: Option<usize>,
    /// For each problem, a position in [`Grading::results`].
    pub results: Vec<Option<usize>>,
    /// `None` if the student sent nothing at all, or if any problem was not judged: a total that
    /// left that problem out would be a zero in disguise.
    pub total: Option<f64>,
    pub mark: Option<f64>,
}

impl Setup {
    pub fn with(mut self, earlier: &Self) -> Self {
        let others = earlier
            .toolchains
            .iter()
            .filter(|it| !self.toolchains.contains(it));
        self.toolchains.extend(Vec::from_iter(others.cloned()));
        if !earlier.protections.is_complete() {
            self.protections = earlier.protections;
        }
        self
    }
    /// Takes in what a result from an earlier run was judged with.
    pub fn note(&mut self, judged: &Judged) {
        if !judged.protections.is_complete() {
            self.protections = judged.protections;
        }
        let toolchain = (judged.toolchain.clone()).filter(|it| !self.toolchains.contains(it));
        self.toolchains.extend(toolchain);
    }
    pub fn of(judge: &Judge, elapsed: Duration) -> Self {
        Self {
            languages: judge.languages().clone(),
            toolchains: judge.toolchains(),
            protections: judge.abilities().protections,
            work: judge.work(),
            elapsed,
        }
    }
}

impl Grading {
    /// `starter` is the code that the class was given.
    pub fn new(
        problems: Vec<ProblemSummary>,
        results: Vec<SubmissionResult>,
        scale: Option<Scale>,
        starter: &[Submission],
        setup: Setup,
    ) -> Self {
        let mut grading = Self {
            mistakes: mistakes::group(&problems, &results),
            copies: copies::flagged(&results, starter, &setup.languages),
            problems,
            results,
            students: Vec::new(),
            scale,
            review: Vec::new(),
            doubts: Vec::new(),
            skipped: Vec::new(),
            roster: None,
            warnings: Vec::new(),
            names_no_flag: false,
            title: None,
            setup,
        };
        grading.add_up();
        grading
    }

    /// Works out each student's total, mark and place from the scores.
    pub fn add_up(&mut self) {
        let (labels, max_score) = (self.labels(), self.max_score());
        let mark = |score: Option<f64>, most| Some(self.scale.as_ref()?.mark(score?, most));
        let (mut students, mut places) = (Vec::new(), HashMap::new());
        for ((position, result), label) in self.results.iter_mut().enumerate().zip(labels) {
            result.mark = mark(result.score, self.problems[result.problem].max_score);
            let place = *places.entry(&result.student).or_insert_with(|| {
                students.push(StudentRow {
                    student: result.student.clone(),
                    label,
                    class: self
                        .roster
                        .as_ref()
                        .and_then(|it| it.class_of(&result.student)),
                    place: None,
                    results: vec![None; self.problems.len()],
                    total: None,
                    mark: None,
                });
                students.len() - 1
            });
            students[place].results[result.problem] = Some(position);
        }
        for row in &mut students {
            let own = || row.results.iter().flatten().map(|&at| &self.results[at]);
            let is_open = own().any(|it| it.verdict == Verdict::NotJudged && it.score.is_none());
            row.total = (own().filter_map(|it| it.score).reduce(|a, b| a + b)).filter(|_| !is_open);
            row.mark = mark(row.total, max_score);
        }
        let mut totals: Vec<f64> = students.iter().filter_map(|row| row.total).collect();
        totals.sort_by(|a, b| b.total_cmp(a));
        for row in &mut students {
            row.place = row
                .total
                .map(|own| 1 + totals.partition_point(|it| *it > own + 1e-4));
        }
        self.students = students;
    }

    /// One for each problem.
    pub fn results_of(&self, row: &StudentRow) -> Vec<Option<&SubmissionResult>> {
        Vec::from_iter(row.results.iter().map(|at| Some(&self.results[(*at)?])))
    }

    /// What reports call the author of each result.
    pub fn labels(&self) -> Vec<String> {
        labels(self.results.iter().map(|result| &result.student))
    }

    /// Whom and what a question is about, unless its own words say so.
    pub fn subject(&self, question: &Question) -> String {
        let student = question
            .student
            .as_ref()
            .filter(|_| !matches!(question.doubt, Doubt::Owner(_)));
        let row =
            student.and_then(|student| self.students.iter().find(|row| row.student == *student));
        let problem = question.problem.filter(|_| self.problems.len() > 1);
        let parts = [
            row.map(|row| &*row.label),
            problem.map(|at| &*self.problems[at].name),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    pub fn max_score(&self) -> f64 {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }
}

/// Each student's name, with the id added if somebody else has that name too.
pub fn labels<'a>(students: impl Iterator<Item = &'a Student> + Clone) -> Vec<String> {
    let mut bearers = HashMap::<&str, HashSet<&Student>>::new();
    for student in students.clone() {
        bearers.entry(&student.name).or_default().insert(student);
    }
    let label = |Student { name, id }: &Student| match id {
        Some(id) if bearers[name.as_str()].len() > 1 => format!("{name} ({id})"),
        _ => name.clone(),
    };
    students.map(label).collect()
}
