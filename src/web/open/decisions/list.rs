//! The decisions that have been made, each with a button that removes just that one.

use askama::Template;

use super::wording::describe;
use crate::grading::adjustments::{Adjustments, Decision, Lapse};
use crate::grading::term::Assignment;
use crate::model::{Student, Text};
use crate::report::html::Translator;
use crate::web::open::address;
use crate::workspace::Stage;

#[derive(Template)]
#[template(path = "open_decisions.html")]
pub struct DecisionList {
    t: Translator,
    base: String,
    pub counting: Vec<Entry>,
    pub set_aside: Vec<Entry>,
    /// Those to whom a decision that has lost its student can be given.
    students: Vec<String>,
}

pub struct Entry {
    id: String,
    /// Whom and what it is about, unless the page says so.
    subject: String,
    words: Text,
    lapse: Option<Text>,
    can_move: bool,
}

impl DecisionList {
    pub fn of_assignment(t: Translator, assignment: &Assignment, stage: &Stage) -> Self {
        let mut list = Self::empty(t, assignment);
        for (decision, lapse) in stage.all_decisions(assignment) {
            let names_problem = stage.problems.len() > 1 || lapse == Some(Lapse::NoProblem);
            let names = [
                &*decision.student,
                if names_problem { &decision.problem } else { "" },
            ];
            list.push(Entry {
                subject: Vec::from_iter(names.into_iter().filter(|it| !it.is_empty())).join(", "),
                can_move: stage.plan.is_some()
                    && matches!(lapse, Some(Lapse::NoStudent | Lapse::Namesakes)),
                ..Entry::new(&decision, lapse)
            });
        }
        if list.set_aside.iter().any(|it| it.can_move) {
            let students = stage.plan.iter().flat_map(|it| it.class.students());
            list.students = students.map(|it| stage.label(it)).collect();
        }
        list
    }

    /// For an assignment with no problem, whose other decisions stand in the term's table.
    pub fn set_aside_in(
        t: Translator,
        assignment: &Assignment,
        table: Option<&Adjustments>,
    ) -> Self {
        let mut list = Self::empty(t, assignment);
        if let Some(table) = table {
            for decision in &table.decisions {
                list.push(Entry {
                    subject: decision.student.clone(),
                    ..Entry::new(decision, table.lapse(decision))
                });
            }
        }
        list.only_set_aside()
    }

    pub fn only_set_aside(self) -> Self {
        Self {
            counting: Vec::new(),
            ..self
        }
    }

    pub fn of_work(
        t: Translator,
        assignment: &Assignment,
        stage: &Stage,
        student: &Student,
        problem: usize,
    ) -> Self {
        let mut list = Self::empty(t, assignment);
        // Those of the manual groups stand in their own panel.
        let decisions = stage.decisions_on(student, problem).into_iter();
        for decision in decisions.filter(|it| it.group.is_empty()) {
            list.push(Entry::new(decision, None));
        }
        for decision in &stage.adjustments.decisions {
            let lapse = stage.adjustments.lapse(decision);
            if matches!(lapse, Some(Lapse::Unfit | Lapse::NoFile | Lapse::Overruled))
                && let Ok(subject) = stage.subject(&decision.student, &decision.problem)
                && subject.student.as_ref() == Some(student)
                && subject.problem.is_none_or(|it| it == problem)
            {
                list.push(Entry::new(decision, lapse));
            }
        }
        list
    }

    fn empty(t: Translator, assignment: &Assignment) -> Self {
        Self {
            t,
            base: address::assignment(&assignment.name),
            counting: Vec::new(),
            set_aside: Vec::new(),
            students: Vec::new(),
        }
    }

    fn push(&mut self, entry: Entry) {
        match entry.lapse {
            Some(_) => self.set_aside.push(entry),
            None => self.counting.push(entry),
        }
    }
}

impl Entry {
    fn new(decision: &Decision, lapse: Option<Lapse>) -> Self {
        Self {
            id: decision.id(),
            subject: String::new(),
            words: describe(decision),
            lapse: lapse.map(Lapse::text),
            can_move: false,
        }
    }
}
