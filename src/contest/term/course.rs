//! The term as it stands at one moment: its assignments, its students, and what each was granted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Conditions;
use crate::base::cache::Key;
use crate::base::names::squashed;
use crate::class::accounts::Listing;
use crate::class::matching::{Directory, Match, Person};
use crate::contest::roster::{ClassList, Unlisted};
use crate::grading::policy::Deadline;
use crate::grading::term::{Assignment, Gradebook};
use crate::model::{Student, Text, text};

pub struct Course {
    pub name: String,
    /// One for each assignment, in the file's order.
    pub(super) offers: Vec<Offer>,
    /// By account.
    pub(super) members: HashMap<i64, Member>,
    pub(super) class: ClassList,
    pub(super) notices: Vec<Text>,
}

/// An assignment, with what the site has of it.
#[derive(Clone)]
pub struct Offer {
    pub assignment: Assignment,
    /// Their positions. Empty unless it is handed in here, or once was.
    pub problems: Vec<usize>,
    /// `None` unless its problems were read.
    pub files: Option<Files>,
    /// Why its problems are not as their files now have them.
    pub fault: Option<Text>,
}

/// What an assignment's problems were read from.
#[derive(Clone)]
pub struct Files {
    pub stamp: Key,
    /// The problems' folders that the assignment does not name itself.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Member {
    pub person: Person,
    /// As the teacher would type it.
    pub label: String,
    /// Who she is in the term's table. `None` if a row of that name may be another student's.
    pub in_term: Option<Student>,
    /// The position of her first assignment.
    first: usize,
    /// By the assignment's position.
    extensions: HashMap<usize, Deadline>,
    extra_tries: HashMap<usize, u32>,
}

impl Offer {
    pub fn folder(&self) -> &Path {
        &self.assignment.hand_in.folder
    }

    pub fn whole_folder(&self) -> PathBuf {
        self.assignment.request.home.join(self.folder())
    }

    pub fn withheld(&self, why: Text) -> Text {
        let name = &self.assignment.name;
        text!(
            "students cannot hand in {name:?}",
            "elevii nu pot preda {name:?}"
        )
        .then(": ", why)
    }

    fn notice(&self) -> Option<Text> {
        let (why, name) = (self.fault.clone()?, &self.assignment.name);
        if self.problems.is_empty() {
            return Some(self.withheld(why));
        }
        let kept = text!(
            "students still have the problems of {name:?} as they were",
            "elevii au în continuare problemele de la {name:?} așa cum erau"
        );
        Some(kept.then(": ", why))
    }
}

impl Member {
    pub fn listing(&self) -> Listing {
        Listing::new(&self.person, &self.label)
    }

    fn new(person: &Person, label: &str) -> Self {
        Self {
            person: person.clone(),
            label: label.into(),
            in_term: Some(person.student.clone()),
            first: 0,
            extensions: HashMap::new(),
            extra_tries: HashMap::new(),
        }
    }
}

impl Course {
    pub(super) fn empty() -> Self {
        Self {
            name: String::new(),
            offers: Vec::new(),
            members: HashMap::new(),
            class: ClassList {
                roster: Directory::new(Vec::new()),
                accounts: HashMap::new(),
                unlisted: Vec::new(),
            },
            notices: Vec::new(),
        }
    }

    pub(super) fn new(
        book: &Gradebook,
        offers: Vec<Offer>,
        class: ClassList,
        mut notices: Vec<Text>,
    ) -> Self {
        let mut members = HashMap::new();
        for (&at, &account) in &class.accounts {
            let member = Member::new(&class.roster.people()[at], class.roster.label(at));
            members.insert(account, member);
        }
        for one in &class.unlisted {
            let mut member = Member::new(&one.person, &one.name);
            if has_namesake(one, &class) {
                member.in_term = None;
            }
            members.insert(one.account, member);
        }
        notices.extend(offers.iter().filter_map(Offer::notice));
        notices.extend(without_accounts(&class));
        let mut course = Self {
            name: book.name.clone(),
            offers,
            members,
            class,
            notices,
        };
        for (name, first) in &book.joined {
            if let Ok(Some(member)) = course.named(name) {
                member.first = *first;
            }
        }
        for (at, assignment) in book.assignments.iter().enumerate() {
            course.grant(at, assignment);
        }
        course
    }

    fn grant(&mut self, at: usize, assignment: &Assignment) {
        let mut unknown = Vec::new();
        for (name, until) in &assignment.request.extensions {
            match self.named(name) {
                Ok(Some(member)) => {
                    member.extensions.insert(at, *until);
                }
                Ok(None) => {}
                Err(why) => unknown.push(why),
            }
        }
        for (name, more) in &assignment.hand_in.extra_tries {
            match self.named(name) {
                Ok(Some(member)) => *member.extra_tries.entry(at).or_default() += more,
                Ok(None) => {}
                Err(why) => unknown.push(why),
            }
        }
        let name = &assignment.name;
        let fact = text!(
            "in {name:?}, more time or another try is given to a student who was not found",
            "la {name:?} se dă mai mult timp sau încă o încercare unui elev care nu a fost găsit"
        );
        for why in unknown {
            self.notices.push(fact.clone().then(": ", why));
        }
    }

    /// `None` for a student of the roster who has no account yet.
    fn named(&mut self, typed: &str) -> Result<Option<&mut Member>, Text> {
        let unlisted = self.class.unlisted.iter().find(|it| it.name == typed);
        let account = match (self.class.roster.find_typed(typed), unlisted) {
            (Ok(at), _) => self.class.accounts.get(&at).copied(),
            (Err(_), Some(one)) => Some(one.account),
            (Err(why), None) => return Err(why),
        };
        Ok(account.and_then(|it| self.members.get_mut(&it)))
    }

    /// The account of somebody whom a list of hand-ins names.
    pub(super) fn account_of(&self, person: &Person) -> Option<i64> {
        let listing = Listing::new(person, &person.student.name);
        let mut members = self.members.iter();
        if let Some((&account, _)) = members.find(|(_, it)| it.listing().is_same(&listing)) {
            return Some(account);
        }
        let Match::One(at) = self.class.roster.find(person) else {
            return None;
        };
        // It may be the work of a namesake who has left, and whose account is lost.
        let row = &self.class.roster.people()[at];
        let differ = |a: &Option<String>, b: &Option<String>| a.is_some() && b.is_some() && a != b;
        let is_another =
            differ(&row.class, &person.class) || differ(&row.student.id, &person.student.id);
        self.class
            .accounts
            .get(&at)
            .copied()
            .filter(|_| !is_another)
    }

    /// For the assignment at this position.
    pub(super) fn conditions(&self, account: i64, at: usize) -> Option<Conditions<'_>> {
        let (member, offer) = (self.members.get(&account)?, self.offers.get(at)?);
        let (classes, own) = (&offer.assignment.classes, member.person.class.as_deref());
        let is_hers = |class: &String| Some(squashed(class)) == own.map(squashed);
        Some(Conditions {
            offer,
            member,
            is_for_her_class: classes.is_empty() || classes.iter().any(is_hers),
            is_before_she_joined: at < member.first,
            extension: member.extensions.get(&at).copied(),
            extra_tries: member.extra_tries.get(&at).copied().unwrap_or(0),
        })
    }

    /// For the assignment that has the problem at this position.
    pub fn conditions_on(&self, account: i64, problem: usize) -> Option<Conditions<'_>> {
        let has_it = |offer: &Offer| offer.problems.contains(&problem);
        self.conditions(account, self.offers.iter().position(has_it)?)
    }

    /// The positions of every assignment's problems.
    pub fn problems(&self) -> impl Iterator<Item = usize> {
        self.offers.iter().flat_map(|it| &it.problems).copied()
    }

    pub(super) fn has(&self, problem: usize) -> bool {
        self.problems().any(|it| it == problem)
    }

    /// Whether a list of hand-ins would name each student as it did under `other`.
    pub(super) fn lists_students_as(&self, other: &Self) -> bool {
        let is_same = |(account, member): (&i64, &Member)| {
            let (new, old) = (&member.person, other.members.get(account));
            old.map(|it| &it.person).is_some_and(|old| {
                (&old.student, &old.class, &old.logins) == (&new.student, &new.class, &new.logins)
            })
        };
        self.members.iter().all(is_same)
    }
}

fn has_namesake(one: &Unlisted, class: &ClassList) -> bool {
    let name = &one.person.student.name;
    let is_namesake = |other: &Unlisted| {
        other.account != one.account && squashed(&other.person.student.name) == squashed(name)
    };
    !class.roster.with_name(name).is_empty() || class.unlisted.iter().any(is_namesake)
}

fn without_accounts(class: &ClassList) -> Option<Text> {
    let waiting = (0..class.roster.people().len()).filter(|at| !class.accounts.contains_key(at));
    let names = Vec::from_iter(waiting.map(|at| class.roster.label(at))).join(", ");
    (!names.is_empty()).then(|| text!(
        "these names of the roster have no account yet, since each may belong to a student who has one: {names}. Say who they are under “Students”, on the page “The class”",
        "aceste nume din catalog nu au încă un cont, fiindcă pot fi ale unor elevi care au deja unul: {names}. Spuneți cine sunt la „Elevi”, în pagina „Clasa”"
    ))
}
