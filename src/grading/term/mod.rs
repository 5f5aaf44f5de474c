//! A term: every assignment of a gradebook, joined into one table of students.

mod file;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

pub use self::file::{Assignment, Gradebook};
use super::review::{Doubt, Question};
use super::{Event, Grading, Scale, StudentRow, labels};
use crate::base::Explain;
use crate::base::names::{squashed, words};
use crate::class::roster::{Directory, Roster};
use crate::class::senders::order;
use crate::judge;
use crate::model::{Student, Text, Verdict, text};

pub struct Term {
    pub book: Gradebook,
    /// The book's, or else percentages.
    pub scale: Scale,
    /// One for each assignment. `None` until it has been graded.
    pub gradings: Vec<Option<Arc<Grading>>>,
    /// In the roster's order.
    pub students: Vec<TermRow>,
    /// Every assignment's, each with its position.
    pub review: Vec<(usize, Question)>,
}

pub struct TermRow {
    pub student: Student,
    pub label: String,
    pub class: Option<String>,
    /// One for each assignment.
    pub entries: Vec<Entry>,
    /// Weighted, and not rounded. `None` while any of her work has no mark yet.
    pub average: Option<f64>,
    pub mark: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub standing: Standing,
    pub mark: Option<f64>,
    /// A position in that grading's students.
    pub row: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Graded,
    Missing,
    /// It was not judged, or may be among the work that matched nobody.
    Open,
    /// It is still to come, was not set for her, or was excused.
    NotDue,
}

pub fn run(
    book: Gradebook,
    options: &judge::Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Term> {
    let grade = |assignment: &Assignment| {
        let name = &assignment.name;
        let grading = assignment
            .is_due()
            .then(|| super::run(&assignment.request, options, on_event));
        match grading.transpose() {
            Err(error) if error.is::<judge::Unavailable>() => Err(error),
            graded => Ok(graded
                .explain(|| text!("in {name:?}", "la {name:?}"))?
                .map(Arc::new)),
        }
    };
    let gradings = book.assignments.iter().map(grade).collect::<Result<_>>()?;
    Term::new(book, gradings)
}

/// What makes rows of different assignments one student's.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Enrolled(usize),
    /// The words of a name, sorted, and the id if it has a namesake.
    Named(Vec<String>, Option<String>),
}

impl Term {
    pub fn new(book: Gradebook, gradings: Vec<Option<Arc<Grading>>>) -> Result<Self> {
        let roster = book.roster.as_deref().map(Roster::load).transpose()?;
        let scale = book.scale.clone().unwrap_or(Scale::up_to(100.0));
        let blank = |student: Student, class| TermRow {
            student,
            label: String::new(),
            class,
            entries: vec![
                Entry {
                    standing: Standing::NotDue,
                    mark: None,
                    row: None
                };
                gradings.len()
            ],
            average: None,
            mark: None,
        };
        let listed = roster.iter().flat_map(Roster::students);
        let mut students: Vec<TermRow> = listed
            .map(|(student, class)| blank(student, class))
            .collect();
        let enrolled = students.len();
        let mut places: HashMap<Identity, usize> = (0..enrolled)
            .map(|at| (Identity::Enrolled(at), at))
            .collect();
        let (mut review, mut awaited) = (Vec::new(), Vec::new());

        let graded = || {
            (gradings.iter().zip(&book.assignments).enumerate())
                .filter_map(|(at, (it, own))| Some((at, it.as_deref()?, own)))
        };
        for (at, grading, assignment) in graded() {
            let is_same_roster = assignment.request.roster == book.roster;
            let position = |student: &Student, class: Option<&str>| match is_same_roster {
                true => grading.roster.as_ref()?.position(student),
                false => roster.as_ref()?.position_by_name(
                    student,
                    &[
                        &assignment.classes[..],
                        &Vec::from_iter(class.map(String::from)),
                    ]
                    .concat(),
                ),
            };
            review.extend(grading.review.iter().map(|question| (at, question.clone())));
            for question in &grading.review {
                if let Doubt::Owner(likely) = &question.doubt {
                    let rows = likely
                        .iter()
                        .filter_map(|it| roster.as_ref()?.position_by_name(it, &[]));
                    awaited.extend(rows.map(|row| (row, at)));
                }
            }
            for (number, row) in grading.students.iter().enumerate() {
                let entry = entry(grading, number, &scale);
                let identity = position(&row.student, row.class.as_deref())
                    .map_or_else(|| named(row), Identity::Enrolled);
                let mut place = *places.entry(identity).or_insert(students.len());
                if students
                    .get(place)
                    .is_some_and(|it| it.entries[at].row.is_some())
                {
                    place = students.len();
                }
                if place == students.len() {
                    let student = Student {
                        name: row.label.clone(),
                        id: None,
                    };
                    students.push(blank(student, row.class.clone()));
                }
                if place >= enrolled
                    && roster.is_some()
                    && !is_same_roster
                    && entry.standing == Standing::Graded
                {
                    let name = &row.label;
                    let fact = text!(
                        "{name:?} is not on the term's roster, or is there twice.",
                        "{name:?} nu este în catalogul semestrului sau apare de două ori."
                    );
                    review.push((
                        at,
                        Question {
                            doubt: Doubt::Owner(Vec::new()),
                            student: Some(row.student.clone()),
                            problem: None,
                            fact,
                        },
                    ));
                }
                students[place].entries[at] = entry;
            }
        }
        students[enrolled..].sort_by_cached_key(|row| order(&row.student));

        let mut firsts = vec![0; students.len()];
        let directory = Directory::new(students.iter().map(|row| &row.student));
        for (name, first) in &book.joined {
            firsts[directory
                .find(name)
                .explain(|| text!("under [joined]", "la [joined]"))?] = *first;
        }
        let labels = labels(students.iter().map(|row| &row.student));
        for (place, (row, label)) in students.iter_mut().zip(labels).enumerate() {
            for (at, _, assignment) in graded() {
                let is_set = match &roster {
                    Some(roster) => place < enrolled && roster.is_in(place, &assignment.classes),
                    None => true,
                };
                let entry = &mut row.entries[at];
                if entry.standing == Standing::Missing || entry.row.is_none() {
                    entry.standing = match is_set && at >= firsts[place] {
                        false => Standing::NotDue,
                        true if awaited.contains(&(place, at)) => Standing::Open,
                        true => Standing::Missing,
                    };
                    entry.mark = (assignment
                        .missing
                        .filter(|_| entry.standing == Standing::Missing))
                    .map(|it| scale.within(it));
                }
            }
            let all = book.assignments.iter().zip(&gradings).zip(&mut row.entries);
            for (_, entry) in all
                .skip(firsts[place])
                .filter(|((it, grading), _)| it.is_due() && grading.is_none())
            {
                entry.standing = Standing::Open;
            }
            row.label = label;
            row.average = average(&row.entries, &book.assignments);
            row.mark = row.average.map(|it| scale.round(it));
        }
        Ok(Self {
            book,
            scale,
            gradings,
            students,
            review,
        })
    }
}

impl Term {
    /// Each class with the positions of its students, in the roster's order.
    pub fn classes(&self) -> Vec<(Option<&str>, Vec<usize>)> {
        let (mut classes, mut places) = (Vec::new(), HashMap::new());
        for (at, row) in self.students.iter().enumerate() {
            let class = row.class.as_deref();
            let place = *places.entry(class.map(squashed)).or_insert(classes.len());
            if place == classes.len() {
                classes.push((class, Vec::new()));
            }
            classes[place].1.push(at);
        }
        classes
    }

    /// As [`Grading::wording`], for the assignment at this position.
    pub fn wording(&self, at: usize, question: &Question) -> Text {
        (self.gradings[at].as_ref()).map_or_else(|| question.message(), |it| it.wording(question))
    }

    /// The assignment at this position, and whom its question is about.
    pub fn subject(&self, at: usize, question: &Question) -> String {
        let about = self.gradings[at].as_ref().map(|it| it.subject(question));
        let parts = [self.book.assignments[at].name.clone()]
            .into_iter()
            .chain(about);
        Vec::from_iter(parts.filter(|it| !it.is_empty())).join(", ")
    }
}

fn named(row: &StudentRow) -> Identity {
    let mut words = words(&row.student.name);
    words.sort();
    Identity::Named(
        words,
        row.student
            .id
            .clone()
            .filter(|_| row.label != row.student.name),
    )
}

fn entry(grading: &Grading, number: usize, scale: &Scale) -> Entry {
    let row = &grading.students[number];
    let results = Vec::from_iter(grading.results_of(row).into_iter().flatten());
    let standing = match row.total {
        Some(_) => Standing::Graded,
        None if results.iter().any(|it| it.verdict == Verdict::NotJudged) => Standing::Open,
        None if results.iter().any(|it| it.marking.is_excused) => Standing::NotDue,
        None => Standing::Missing,
    };
    Entry {
        standing,
        mark: row
            .total
            .map(|total| scale.mark(total, grading.max_score())),
        row: Some(number),
    }
}

/// An average that left out work which has no mark yet would be a wrong one.
fn average(entries: &[Entry], assignments: &[Assignment]) -> Option<f64> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for (entry, Assignment { weight, .. }) in entries.iter().zip(assignments) {
        if entry.standing == Standing::Open && *weight > 0.0 {
            return None;
        } else if let Some(mark) = entry.mark {
            (sum, weights) = (sum + weight * mark, weights + weight);
        }
    }
    (weights > 0.0).then(|| sum / weights)
}
