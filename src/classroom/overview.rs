//! What a teacher looks for in a lesson, in one class: who has not begun, who is stuck, and on what.

use crate::base::names::natural;
use crate::contest::{Lesson, LessonCell, LessonRow};
use crate::model::Text;

/// So many tries in a row that fail in the same way.
const STUCK_AFTER: u32 = 3;
/// Stands for the students whom the class list puts in no class.
const NO_CLASS: &str = "-";

pub struct Overview<'a> {
    pub students: Vec<&'a LessonRow>,
    pub not_begun: Vec<&'a LessonRow>,
    pub stuck: Vec<Stuck<'a>>,
    pub commonest: Option<Cause<'a>>,
    pub logged_in: usize,
    pub begun: usize,
    /// They have solved every problem.
    pub finished: usize,
}

pub struct Stuck<'a> {
    pub student: &'a LessonRow,
    pub problem: usize,
    pub cell: &'a LessonCell,
}

/// Why the latest tries of several students fail.
pub struct Cause<'a> {
    pub words: &'a Text,
    pub problem: usize,
    pub students: Vec<&'a LessonRow>,
}

pub fn class_of(student: &LessonRow) -> &str {
    student.class.as_deref().unwrap_or(NO_CLASS)
}

impl<'a> Overview<'a> {
    /// With no `class` it is of every student.
    pub fn new(lesson: &'a Lesson, class: Option<&str>) -> Self {
        let is_in_it = |it: &&LessonRow| class.is_none_or(|class| class_of(it) == class);
        let students = Vec::from_iter(lesson.students.iter().filter(is_in_it));
        let has_sent = |cell: &LessonCell| cell.last_submission.is_some();
        let not_begun = Vec::from_iter(
            students
                .iter()
                .copied()
                .filter(|it| !it.cells.iter().any(has_sent)),
        );
        let has_finished =
            |it: &LessonRow| !it.cells.is_empty() && it.cells.iter().all(|cell| cell.is_solved);
        let mut stuck = Vec::new();
        for &student in &students {
            for (problem, cell) in student.cells.iter().enumerate() {
                if Self::is_stuck(cell) {
                    stuck.push(Stuck {
                        student,
                        problem,
                        cell,
                    });
                }
            }
        }
        Self {
            logged_in: students.iter().filter(|it| it.has_logged_in).count(),
            begun: students.len() - not_begun.len(),
            finished: students.iter().filter(|it| has_finished(it)).count(),
            commonest: commonest_cause(&students),
            stuck,
            not_begun,
            students,
        }
    }

    pub fn is_stuck(cell: &LessonCell) -> bool {
        !cell.is_solved && cell.same_failure >= STUCK_AFTER
    }

    /// In the order of their names.
    pub fn classes(lesson: &Lesson) -> Vec<&str> {
        let mut classes = Vec::from_iter(lesson.students.iter().map(class_of));
        classes.sort_by_cached_key(|it| (natural(it), *it));
        classes.dedup();
        classes
    }

    /// The one that handed in last, which is likely to be in the room.
    pub fn likeliest_class(lesson: &Lesson) -> Option<&str> {
        let latest = |student: &&LessonRow| student.cells.iter().map(|it| it.last_sent).max();
        lesson
            .students
            .iter()
            .rev()
            .max_by_key(latest)
            .map(class_of)
    }
}

/// `None` unless two students share one.
fn commonest_cause<'a>(students: &[&'a LessonRow]) -> Option<Cause<'a>> {
    let mut causes: Vec<Cause> = Vec::new();
    for &student in students {
        for (problem, cell) in student.cells.iter().enumerate() {
            let Some(words) = cell.cause.as_ref().filter(|_| !cell.is_solved) else {
                continue;
            };
            match causes
                .iter_mut()
                .find(|it| it.problem == problem && it.words == words)
            {
                Some(cause) => cause.students.push(student),
                None => causes.push(Cause {
                    words,
                    problem,
                    students: vec![student],
                }),
            }
        }
    }
    let shared = causes.into_iter().filter(|it| it.students.len() > 1);
    shared.max_by_key(|it| it.students.len())
}
