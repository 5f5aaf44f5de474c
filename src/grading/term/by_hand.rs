//! An assignment with no problem, such as an oral test: its marks are the rows of its adjustments.
//!
//! It counts from its first mark on. A student who then has none is open, and not missing, since
//! cairn cannot tell an absence from a mark that is yet to be typed.

use std::collections::HashMap;

use anyhow::Result;

use super::register::{Kind, Member, directory};
use super::{Assignment, Entry, Missing, Standing, TermQuestion, TermRow};
use crate::base::Explain;
use crate::class::matching::Directory;
use crate::grading::Scale;
use crate::grading::adjustments::{Adjustment, Adjustments, Column, Decision, Pardon, Worth};
use crate::model::{Doubt, Question, Student, text};

/// What the teacher types for a student who is to have no mark.
pub const EXCUSED: &str = "-";

pub struct HandMarks {
    pub adjustments: Adjustments,
    rows: HashMap<Student, Vec<Adjustment>>,
    /// Some student has a mark.
    pub(super) has_begun: bool,
}

/// One for each assignment, and `None` for one that has problems. Without a roster, a name that fits
/// nobody is one more student of the term.
pub(super) fn read_all(
    assignments: &[Assignment],
    members: &mut Vec<Member>,
    has_roster: bool,
) -> Result<Vec<Option<HandMarks>>> {
    let mut tables = Vec::new();
    for assignment in assignments {
        let (name, request) = (&assignment.name, &assignment.request);
        let read = || Adjustments::read(request, &[Worth::of_marks(request)]);
        let table = assignment.is_by_hand.then(read).transpose();
        let table = table.explain(|| text!("in {name:?}", "la {name:?}"))?;
        if let (Some(table), false) = (&table, has_roster) {
            add_newcomers(table, members);
        }
        tables.push(table);
    }
    if tables.iter().all(Option::is_none) {
        return Ok(tables.iter().map(|_| None).collect());
    }
    let students = directory(members);
    let fit =
        |table: Option<Adjustments>| table.map(|it| HandMarks::new(it, &students)).transpose();
    tables.into_iter().map(fit).collect()
}

fn add_newcomers(table: &Adjustments, members: &mut Vec<Member>) {
    let mut known = directory(members);
    for name in table.rows.iter().map(|row| &row.student) {
        if !name.is_empty() && known.with_name(name).is_empty() && known.find_typed(name).is_err() {
            members.push(Member {
                student: Student::named(name),
                class: None,
                account: None,
                kind: Kind::Unlisted,
                may_have_moved: false,
            });
            known = directory(members);
        }
    }
}

impl HandMarks {
    fn new(mut adjustments: Adjustments, students: &Directory) -> Result<Self> {
        let decisions = adjustments.fit_to(students)?;
        adjustments.notes.clone_from(&decisions.notes);
        let rows = students.people().iter().map(|person| {
            let own = decisions.on(&person.student, 0).into_iter().cloned();
            (person.student.clone(), own.collect())
        });
        Ok(Self {
            rows: rows.collect(),
            has_begun: adjustments.rows.iter().any(|row| row.points.is_some()),
            adjustments,
        })
    }

    fn rows_of(&self, student: &Student) -> &[Adjustment] {
        self.rows.get(student).map_or(&[], Vec::as_slice)
    }

    /// Those that give her a mark, or excuse her.
    pub fn decisions_on(&self, student: &Student) -> Vec<&Decision> {
        let rows = self.rows_of(student).iter();
        let all = rows.flat_map(|row| self.adjustments.in_row(row.row));
        all.filter(|it| matches!(it.column, Column::Points | Column::Forgive))
            .filter(|it| self.adjustments.lapse(it).is_none())
            .collect()
    }

    /// What stands in her cell of the term's table.
    pub fn typed(&self, student: &Student) -> &str {
        let decisions = self.decisions_on(student);
        match decisions.iter().find(|it| it.column == Column::Points) {
            Some(mark) => &mark.value,
            None if self.is_excused(student) => EXCUSED,
            None => "",
        }
    }

    pub fn comments(&self, student: &Student) -> impl Iterator<Item = &str> {
        self.rows_of(student)
            .iter()
            .filter_map(|row| row.comment.as_deref())
    }

    fn is_excused(&self, student: &Student) -> bool {
        self.rows_of(student)
            .iter()
            .any(|row| row.forgive.contains(&Pardon::Missing))
    }

    /// `is_due` says that it was set for her. A mark that she has counts even if not.
    pub(super) fn entry(
        &self,
        student: &Student,
        is_due: bool,
        missing: Missing,
        scale: &Scale,
    ) -> Entry {
        let given = self.rows_of(student).iter().find_map(|row| row.points);
        let (standing, mark) = match missing {
            _ if given.is_some() => (Standing::Graded, given),
            _ if !is_due || !self.has_begun || self.is_excused(student) => (Standing::NotDue, None),
            Missing::NotStated => (Standing::Open, None),
            Missing::Skip => (Standing::Missing, None),
            Missing::Mark(mark) => (Standing::Missing, Some(scale.within(mark))),
        };
        Entry {
            standing,
            mark,
            student: None,
        }
    }
}

pub(super) fn questions(students: &[TermRow], assignments: &[Assignment]) -> Vec<TermQuestion> {
    let mut questions = Vec::new();
    for (at, assignment) in assignments.iter().enumerate() {
        let is_open = |row: &&TermRow| row.entries[at].standing == Standing::Open;
        let count = students.iter().filter(is_open).count();
        if assignment.is_by_hand && count > 0 {
            let fact = text!(
                "Students who have no mark in it yet: {count}. Their averages wait for it.",
                "Elevi care încă nu au notă aici: {count}. Mediile lor o așteaptă."
            );
            questions.push(TermQuestion {
                assignment: Some(at),
                question: Question::about_class(Doubt::UnmarkedAssignment, fact),
                is_terms_own: true,
            });
        }
    }
    questions
}
