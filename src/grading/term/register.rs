//! Finds which student of the term each student of an assignment is.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::Assignment;
use crate::base::names::words;
use crate::class::accounts::Account;
use crate::class::matching::{Directory, Match, Person, Positions};
use crate::class::roster::Roster;
use crate::grading::{Grading, JudgedStudent};
use crate::model::{Labels, Student};

/// Two downloads of so many classmates that have none in common are of two classes.
const SMALLEST_CLASS: usize = 3;

/// The students of a term: those on its roster, and then the others as they turn up. A place is a
/// position among them.
pub struct Register<'a> {
    roster: Option<&'a Roster>,
    pub members: Vec<Member>,
    /// Those who are not on the roster, and their places.
    others: Directory,
    places_of_others: Vec<usize>,
    shared_names: SharedNames,
}

/// The names that some assignment shows to fit two students, each with the spellings that it has there.
#[derive(Default)]
struct SharedNames(HashMap<Vec<String>, HashSet<String>>);

impl SharedNames {
    fn of<'a>(gradings: impl Iterator<Item = &'a Grading>) -> Self {
        let mut shared = Self::default();
        for grading in gradings {
            let mut bearers: HashMap<Vec<String>, Vec<String>> = HashMap::new();
            for row in &grading.students {
                bearers
                    .entry(Self::key(&row.student))
                    .or_default()
                    .push(row.student.name.clone());
            }
            for (key, names) in bearers.into_iter().filter(|(_, names)| names.len() > 1) {
                shared.0.entry(key).or_default().extend(names);
            }
        }
        shared
    }

    fn key(student: &Student) -> Vec<String> {
        let mut words = words(&student.name);
        words.sort();
        words
    }

    fn has(&self, student: &Student) -> bool {
        self.0.contains_key(&Self::key(student))
    }

    /// Whether two whose names fit are different students all the same, whichever week came first.
    fn tells_apart(&self, a: &Person, b: &Person) -> bool {
        let (first, second) = (&a.student.name, &b.student.name);
        let differs = match self.0.get(&Self::key(&a.student)) {
            Some(spellings)
                if first != second && spellings.contains(first) && spellings.contains(second) =>
            {
                true
            }
            Some(_) => a.has_other_classmates(b, 1),
            None => a.has_other_classmates(b, SMALLEST_CLASS),
        };
        differs || a.is_in_another_class_than(b)
    }
}

pub struct Member {
    pub student: Student,
    pub class: Option<String>,
    pub account: Option<Arc<Account>>,
    pub kind: Kind,
    /// Only her classmates tell her from an earlier student of that name: no assignment has both.
    pub may_have_moved: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    /// Her place is her position on the roster.
    Enrolled,
    Unlisted,
    /// It stands for one piece of work, which may be that of any of these places.
    Doubtful(Vec<usize>),
}

/// Its positions are their places.
pub fn directory(members: &[Member]) -> Directory {
    let person = |member: &Member| Person {
        class: member.class.clone(),
        account: member.account.clone(),
        ..Person::new(member.student.clone())
    };
    Directory::new(members.iter().map(person).collect())
}

/// The places that the students of one assignment have been given so far.
#[derive(Default)]
struct Placed {
    places: HashMap<Student, usize>,
    taken: HashSet<usize>,
}

impl Placed {
    fn put(&mut self, student: &Student, place: usize) {
        self.places.insert(student.clone(), place);
        self.taken.insert(place);
    }
}

impl<'a> Register<'a> {
    pub fn new<'g>(
        roster: Option<&'a Roster>,
        gradings: impl Iterator<Item = &'g Grading>,
    ) -> Self {
        let enrolled = roster.iter().flat_map(|it| &it.entries).map(|it| Member {
            student: it.student().clone(),
            class: it.person.class.clone(),
            account: it.person.account.clone(),
            kind: Kind::Enrolled,
            may_have_moved: false,
        });
        Self {
            roster,
            members: enrolled.collect(),
            others: Directory::new(Vec::new()),
            places_of_others: Vec::new(),
            shared_names: SharedNames::of(gradings),
        }
    }

    /// Gives every student of an assignment a place of her own.
    pub fn place(&mut self, grading: &Grading, assignment: &Assignment) -> HashMap<Student, usize> {
        let own_roster = grading.judged.enrolment.as_ref().map(|it| &it.roster.path);
        let is_same_roster = own_roster == self.roster.map(|it| &it.path);
        let (listed, unlisted): (Vec<&JudgedStudent>, Vec<&JudgedStudent>) = grading
            .judged
            .students
            .iter()
            .partition(|it| it.entry.is_some());
        let mut placed = Placed::default();
        let mut doubts = HashMap::new();
        // Those whom the assignment's own roster vouches for choose first.
        for students in [listed, unlisted] {
            let mut waiting = Vec::new();
            for student in students {
                match student.entry.filter(|_| is_same_roster) {
                    Some(entry) => placed.put(student.student(), entry),
                    None => waiting.push(with_classes(&student.person, assignment)),
                }
            }
            if let Some(roster) = self.roster.filter(|_| !is_same_roster) {
                let pool = Pool {
                    directory: &roster.directory,
                    places: None,
                    shared_names: &self.shared_names,
                };
                doubts.extend(pool.pair(&mut waiting, &mut placed));
            }
            waiting.retain(|it| !doubts.contains_key(&it.student));
            let pool = Pool {
                directory: &self.others,
                places: Some(&self.places_of_others),
                shared_names: &self.shared_names,
            };
            doubts.extend(pool.pair(&mut waiting, &mut placed));
        }
        self.add_newcomers(grading, assignment, doubts, &mut placed);
        placed.places
    }

    /// Of a student whom a question names. One whose row two senders claim is in no grading, and one of
    /// those senders may be there under her very name.
    pub fn places_of(&self, student: &Student, places: &HashMap<Student, usize>) -> Positions {
        let mut found = Positions::from_iter(places.get(student).copied());
        let Some(roster) = self.roster else {
            return found;
        };
        let is_enrolled = |place: &usize| self.members[*place].kind == Kind::Enrolled;
        if let Some(row) = roster.entries.iter().position(|it| it.student() == student) {
            found.insert(row);
        } else if !found.iter().any(is_enrolled) {
            found.extend(roster.directory.with_name(&student.name));
        }
        found
    }

    fn add_newcomers(
        &mut self,
        grading: &Grading,
        assignment: &Assignment,
        mut doubts: HashMap<Student, Vec<usize>>,
        placed: &mut Placed,
    ) {
        let labels = Labels::among(grading.students.iter().map(|it| &it.student));
        let mut people = Vec::new();
        for JudgedStudent { person, .. } in &grading.judged.students {
            if placed.places.contains_key(&person.student) {
                continue;
            }
            let person = with_classes(person, assignment);
            let kind = doubts
                .remove(&person.student)
                .map_or(Kind::Unlisted, Kind::Doubtful);
            // An id that holds for one assignment only tells namesakes apart.
            let mut student = Student {
                id: None,
                ..person.student.clone()
            };
            if labels.of(&person.student) != student.full_name() {
                student.qualifiers.extend(person.student.id.clone());
            }
            if self.members.iter().any(|it| it.student == student) {
                student.qualifiers.push(assignment.name.clone());
            }
            placed.put(&person.student, self.members.len());
            let (class, account) = (person.class.clone(), person.account.clone());
            let may_have_moved =
                !self.shared_names.has(&student) && !self.others.fitting(&person).is_empty();
            if kind == Kind::Unlisted {
                self.places_of_others.push(self.members.len());
                people.push(person);
            }
            self.members.push(Member {
                student,
                class,
                account,
                kind,
                may_have_moved,
            });
        }
        if !people.is_empty() {
            self.others = Directory::new([self.others.people(), &people].concat());
        }
    }
}

fn with_classes(person: &Person, assignment: &Assignment) -> Person {
    let mut person = person.clone();
    if let [only] = &assignment.classes[..] {
        person.class.get_or_insert(only.clone());
    }
    person.places.extend(
        assignment
            .classes
            .iter()
            .chain(&person.student.qualifiers)
            .cloned(),
    );
    person
}

/// Members to choose from.
struct Pool<'a> {
    directory: &'a Directory,
    /// For each position in the directory. `None` for the roster, whose positions are places.
    places: Option<&'a [usize]>,
    shared_names: &'a SharedNames,
}

impl Pool<'_> {
    fn place(&self, position: usize) -> usize {
        self.places.map_or(position, |places| places[position])
    }

    /// Places each person who is the best match of her own best match, and takes her off `waiting`.
    /// Gives the places that each of the others may have, unless she fits none.
    fn pair(&self, waiting: &mut Vec<Person>, placed: &mut Placed) -> HashMap<Student, Vec<usize>> {
        let is_in_order = self
            .directory
            .agrees_in_order(waiting.iter().map(|it| &*it.student.name));
        for person in waiting.iter_mut() {
            person.is_spelt_exactly = is_in_order;
        }
        loop {
            let (mut claims, mut doubts) = (BTreeMap::<usize, Vec<Person>>::new(), HashMap::new());
            for person in waiting.iter() {
                let fitting = match self
                    .directory
                    .best_of(self.free_and_fitting(person, placed), person)
                {
                    Match::Nobody => continue,
                    Match::One(only) => {
                        claims.entry(only).or_default().push(person.clone());
                        Positions::from([only])
                    }
                    Match::Several(all) => all,
                };
                doubts.insert(
                    person.student.clone(),
                    fitting.iter().map(|&at| self.place(at)).collect(),
                );
            }
            let count = waiting.len();
            for (position, rivals) in claims {
                let member = Person {
                    is_spelt_exactly: is_in_order,
                    ..self.directory.people()[position].clone()
                };
                if let Some(winner) = best_rival(rivals, &member) {
                    placed.put(&winner, self.place(position));
                }
            }
            waiting.retain(|it| !placed.places.contains_key(&it.student));
            if waiting.len() == count {
                return doubts;
            }
        }
    }

    /// A roster knows each student's class. Without one, a namesake in another class is somebody else.
    fn free_and_fitting(&self, person: &Person, placed: &Placed) -> Positions {
        let mut fitting = self.directory.fitting(person);
        if fitting.is_empty() {
            fitting = self.directory.with_former_name(&person.student.name);
        }
        fitting.retain(|&at| {
            let is_another = self.places.is_some()
                && self
                    .shared_names
                    .tells_apart(&self.directory.people()[at], person);
            let is_anothers_account = person.has_other_account(&self.directory.people()[at]);
            !is_another && !is_anothers_account && !placed.taken.contains(&self.place(at))
        });
        fitting
    }
}

fn best_rival(mut rivals: Vec<Person>, member: &Person) -> Option<Student> {
    if rivals.len() == 1 {
        return rivals.pop().map(|it| it.student);
    }
    let (all, rivals) = ((0..rivals.len()).collect(), Directory::new(rivals));
    match rivals.best_of(all, member) {
        Match::One(at) => Some(rivals.people()[at].student.clone()),
        Match::Nobody | Match::Several(_) => None,
    }
}
