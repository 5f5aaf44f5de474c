//! Marks a manual group: a student's points in it, and the deductions that the class shares.
//!
//! All of it is rows of the adjustments. A deduction is known by its group, its cost and its words, and
//! a row with no student keeps it on the list while nobody has it.

use anyhow::Result;

use super::{Edit, Sheet, Stage, Stale, Subject};
use crate::base::InField;
use crate::base::cache::Key;
use crate::grading::adjustments::{Column, Decision, Worth};
use crate::grading::policy::Penalty;
use crate::model::{Deduction, Student, text};

/// As a share, they follow a change in what the group is worth.
const FULL_POINTS: &str = "100%";

/// One manual group of an assignment, by positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupPlace {
    pub problem: usize,
    pub group: usize,
}

/// A deduction on an assignment's list.
#[derive(Clone)]
pub struct ListedDeduction {
    pub place: GroupPlace,
    pub deduction: Deduction,
    /// As it was typed, which may be a share.
    pub cost: String,
    /// How many students have it.
    pub uses: usize,
    /// A row with no student holds it.
    is_kept: bool,
}

/// A deduction as the teacher has typed it. The names of its fields are those of the form's.
pub struct TypedDeduction<'a> {
    pub words: &'a str,
    pub cost: &'a str,
}

impl ListedDeduction {
    /// How a form names it.
    pub fn id(&self) -> String {
        let Deduction { points, words } = &self.deduction;
        Key::of(&(self.place.group, points, words)).to_string()[..12].to_owned()
    }

    fn is(&self, place: GroupPlace, deduction: &Deduction) -> bool {
        self.place == place && self.deduction == *deduction
    }
}

impl TypedDeduction<'_> {
    fn check(&self) -> Result<()> {
        let has_words = self.words.chars().any(char::is_alphanumeric);
        let words = has_words.then_some(()).ok_or_else(|| {
            text!(
                "write what the points are taken off for",
                "scrieți pentru ce se scad punctele"
            )
        });
        words.in_field("words")?;
        self.cost.parse::<Penalty>().in_field("cost")?;
        Ok(())
    }

    fn unsigned_cost(&self) -> &str {
        self.cost.trim_start_matches(['-', '−', '–'])
    }
}

/// The group that a decision is about, and the deduction if it is one.
fn read(decision: &Decision, worths: &[Worth]) -> Option<(GroupPlace, Option<Deduction>)> {
    let row = decision.cells().read(worths).ok()?;
    let in_group = row.in_group?;
    let place = GroupPlace {
        problem: row.problem?,
        group: in_group.group,
    };
    Some((place, in_group.deduction))
}

impl Stage {
    pub fn group_place(&self, subject: &Subject, group: &str) -> Result<GroupPlace, Stale> {
        let problem = subject.problem.ok_or_else(Stale::default)?;
        let groups = &self.problems[problem].manual_groups;
        let group = groups.iter().position(|it| it.name() == group);
        Ok(GroupPlace {
            problem,
            group: group.ok_or_else(Stale::default)?,
        })
    }

    /// Those of one problem, in the order in which they were written, so that each keeps its key.
    pub fn deductions(&self, problem: usize) -> Vec<ListedDeduction> {
        let worths = Worth::of_each(&self.problems);
        let counts = |it: &&Decision| it.is_deduction() && self.adjustments.lapse(it).is_none();
        let mut decisions = Vec::from_iter(self.adjustments.decisions.iter().filter(counts));
        decisions.sort_by_key(|it| !it.student.is_empty());
        let mut list: Vec<ListedDeduction> = Vec::new();
        for decision in decisions {
            let Some((place, Some(deduction))) = read(decision, &worths) else {
                continue;
            };
            let is_kept = decision.student.is_empty();
            let uses = usize::from(!is_kept);
            match list.iter_mut().find(|it| it.is(place, &deduction)) {
                Some(listed) => listed.uses += uses,
                None => list.push(ListedDeduction {
                    place,
                    deduction,
                    cost: decision.value.clone(),
                    uses,
                    is_kept,
                }),
            }
        }
        list.retain(|it| it.place.problem == problem);
        list
    }

    /// The one that gives her points in a group, before any deduction.
    pub fn group_points(&self, student: &Student, place: GroupPlace) -> Option<&Decision> {
        let mut rows = self.decisions.on(student, place.problem);
        rows.retain(|row| {
            row.group_points()
                .is_some_and(|(group, _)| group == place.group)
        });
        let mut decisions = self.counting_in(rows.last()?.row);
        decisions.find(|it| it.column == Column::Points)
    }
}

impl Sheet {
    pub fn edit_group_points(
        &mut self,
        subject: &Subject,
        place: GroupPlace,
        edit: &Edit,
    ) -> Result<()> {
        let student = subject.student.as_ref().ok_or_else(Stale::default)?;
        let present = self.stage.group_points(student, place).cloned();
        let now = present.as_ref().map_or("", |it| &it.value);
        if !edit.changes_mark(now)? {
            return Ok(());
        }
        match (&present, edit.typed.trim()) {
            (Some(old), "") => self.remove(old),
            (Some(old), typed) => self.replace(old, typed),
            (None, typed) => {
                self.add([self.in_group(&subject.label, place, Column::Points, typed)])
            }
        }
    }

    pub fn give_full_points(&mut self, subject: &Subject, place: GroupPlace) -> Result<()> {
        let edit = Edit {
            typed: FULL_POINTS.into(),
            was: None,
        };
        self.edit_group_points(subject, place, &edit)
    }

    /// Puts it on the list, and gives it to this student.
    pub fn add_deduction(
        &mut self,
        subject: &Subject,
        place: GroupPlace,
        typed: &TypedDeduction,
    ) -> Result<()> {
        let new = self.listed(place, typed)?;
        let mut list = self.stage.deductions(place.problem).into_iter();
        let listed = list.find(|it| it.is(place, &new.deduction)).unwrap_or(new);
        self.deduct(subject, &listed)
    }

    pub fn deduct(&mut self, subject: &Subject, listed: &ListedDeduction) -> Result<()> {
        self.keep_the_list(listed)?;
        if !self.rows_with(subject, listed).is_empty() {
            return Ok(());
        }
        self.add([self.deduction(&subject.label, listed)])
    }

    /// Takes it off this student. It stays on the list.
    pub fn lift_deduction(&mut self, subject: &Subject, listed: &ListedDeduction) -> Result<()> {
        self.keep_the_list(listed)?;
        let own = self.rows_with(subject, listed);
        own.iter().try_for_each(|decision| self.remove(decision))
    }

    /// For everyone who has it, also where it is set aside. That says nothing of their work as it is now.
    pub fn change_deduction(
        &mut self,
        old: &ListedDeduction,
        typed: &TypedDeduction,
    ) -> Result<()> {
        let new = self.listed(old.place, typed)?;
        let list = self.stage.deductions(old.place.problem);
        let is_taken = new.deduction != old.deduction
            && list.iter().any(|it| it.is(new.place, &new.deduction));
        if is_taken {
            let why = text!(
                "there is such a deduction already",
                "există deja o asemenea depunctare"
            );
            return Ok(Err(why).in_field("words")?);
        }
        let cells = [
            (Column::Penalty, &*new.cost),
            (Column::Comment, typed.words),
        ];
        for decision in self.uses_of(old) {
            self.reword(decision.row, &cells);
        }
        Ok(())
    }

    /// Those who had nothing else in the group were marked all the same, and now have all its points.
    pub fn remove_deduction(&mut self, listed: &ListedDeduction) -> Result<()> {
        for decision in self.uses_of(listed) {
            if self.is_her_only_mark(&decision, listed.place) {
                let cells = [
                    (Column::Points, FULL_POINTS),
                    (Column::Penalty, ""),
                    (Column::Comment, ""),
                ];
                self.reword(decision.row, &cells);
            } else {
                self.remove(&decision)?;
            }
        }
        Ok(())
    }

    /// The rows of a group that has a new name go on counting.
    pub(super) fn rename_group(&mut self, place: GroupPlace, name: &str) {
        for decision in self.decisions() {
            if read(&decision, &self.worths).is_some_and(|(own, _)| own == place) {
                self.reword(decision.row, &[(Column::Group, name)]);
            }
        }
    }

    fn is_her_only_mark(&self, decision: &Decision, place: GroupPlace) -> bool {
        let subject = self.stage.subject(&decision.student, &decision.problem);
        let Some(student) = subject.ok().and_then(|it| it.student) else {
            return false;
        };
        let mut rows = self.stage.decisions.on(&student, place.problem);
        rows.retain(|row| {
            row.in_group
                .as_ref()
                .is_some_and(|it| it.group == place.group)
        });
        matches!(rows[..], [only] if only.group_points().is_none())
    }

    /// A deduction that was typed into the table for one student must outlive her losing it.
    fn keep_the_list(&mut self, newest: &ListedDeduction) -> Result<()> {
        let mut list = self.stage.deductions(newest.place.problem);
        if !list.iter().any(|it| it.is(newest.place, &newest.deduction)) {
            list.push(newest.clone());
        }
        let loose = list.iter().filter(|it| !it.is_kept);
        self.add(Vec::from_iter(loose.map(|it| self.deduction("", it))))
    }

    fn uses_of(&self, listed: &ListedDeduction) -> Vec<Decision> {
        let mut decisions = self.decisions();
        decisions.retain(|it| self.is_use_of(it, listed));
        decisions
    }

    fn rows_with(&self, subject: &Subject, listed: &ListedDeduction) -> Vec<Decision> {
        let students = subject.student.iter();
        let own = students.flat_map(|it| self.stage.decisions_on(it, listed.place.problem));
        own.filter(|it| self.is_use_of(it, listed))
            .cloned()
            .collect()
    }

    fn is_use_of(&self, decision: &Decision, listed: &ListedDeduction) -> bool {
        match read(decision, &self.worths) {
            Some((place, Some(deduction))) => listed.is(place, &deduction),
            _ => false,
        }
    }

    fn listed(&self, place: GroupPlace, typed: &TypedDeduction) -> Result<ListedDeduction> {
        typed.check()?;
        let decision = Decision {
            words: typed.words.into(),
            ..self.in_group("", place, Column::Penalty, typed.unsigned_cost())
        };
        let deduction = read(&decision, &self.worths).and_then(|(_, deduction)| deduction);
        Ok(ListedDeduction {
            place,
            deduction: deduction.ok_or_else(Stale::default)?,
            cost: decision.value,
            uses: 0,
            is_kept: false,
        })
    }

    fn deduction(&self, student: &str, listed: &ListedDeduction) -> Decision {
        Decision {
            words: listed.deduction.words.clone(),
            ..self.in_group(student, listed.place, Column::Penalty, &listed.cost)
        }
    }

    fn in_group(&self, student: &str, place: GroupPlace, column: Column, value: &str) -> Decision {
        let problem = &self.worths[place.problem];
        Decision {
            problem: problem.problem.clone(),
            group: problem.manual_groups[place.group].name().into(),
            ..Decision::new(student, column, value)
        }
    }
}
