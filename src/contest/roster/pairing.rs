//! Tells which account belongs to which student of a class list, after the list has been edited.
//!
//! It pairs only what is sure. An account that is left over may be a student who has gone, or one
//! whose name was corrected, and [`successors`] says whom the teacher has to be asked about.

use std::collections::{HashMap, HashSet};

use crate::class::matching::{Directory, Match, Person, spelling};
use crate::contest::accounts::key;

/// Two names that are this alike may be one name and its correction.
const ALIKE: f64 = 0.75;

/// What an account says of who its owner is.
pub struct Holder {
    pub account: i64,
    /// The one that she logs in with.
    pub name: String,
    /// Her label in the list, when she was last found there.
    pub label: Option<String>,
    /// As the list had her. `None` if her name is one that a student typed.
    pub listed: Option<Person>,
    pub departure: Option<Departure>,
    /// She has a submission or an appeal in this sitting.
    pub has_work: bool,
}

/// Why a student who is no longer on the list is out of the contest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    /// She had nothing to lose, so nobody was asked.
    Followed,
    Confirmed,
}

impl Departure {
    /// As it is stored.
    pub fn code(self) -> &'static str {
        match self {
            Self::Followed => "followed",
            Self::Confirmed => "confirmed",
        }
    }
}

/// Accounts, by positions in the list.
pub type Pairs = HashMap<usize, i64>;

pub fn pair(roster: &Directory, holders: &[Holder]) -> Pairs {
    let people = roster.people();
    let by_label: HashMap<String, usize> = (0..people.len())
        .map(|at| (key(roster.label(at)), at))
        .collect();
    let with_her_id = |holder: &Holder, least_likeness: f64| {
        let student = &holder.listed.as_ref()?.student;
        let at = roster.with_id(student.id.as_ref()?)?;
        (likeness(&student.name, &people[at].student.name) >= least_likeness).then_some(at)
    };
    let respelt = |holder: &Holder, taken: &Pairs| {
        let person = holder.listed.as_ref()?;
        let mut fitting = roster.fitting(person);
        fitting.extend(roster.find_typed(&person.student.name).ok());
        fitting.retain(|at| !taken.contains_key(at));
        match roster.best_of(fitting, person) {
            Match::One(at) => Some(at),
            Match::Nobody | Match::Several(_) => None,
        }
    };
    // The surest first. An id alone is weak, since some lists only number their rows.
    let evidence: [Evidence; 5] = [
        &|holder, _| with_her_id(holder, 1.0),
        &|holder, _| by_label.get(&key(holder.label.as_ref()?)).copied(),
        &|holder, _| by_label.get(&key(&holder.name)).copied(),
        &respelt,
        &|holder, _| with_her_id(holder, ALIKE),
    ];
    let mut pairs = Pairs::new();
    for find in evidence {
        add_pairs(&mut pairs, roster, holders, find);
    }
    pairs
}

/// Finds a holder's position in the list, given the pairs so far.
type Evidence<'a> = &'a dyn Fn(&Holder, &Pairs) -> Option<usize>;

fn add_pairs(pairs: &mut Pairs, roster: &Directory, holders: &[Holder], find: Evidence) {
    let paired: HashSet<i64> = pairs.values().copied().collect();
    let mut claims: HashMap<usize, Vec<&Holder>> = HashMap::new();
    for holder in holders.iter().filter(|it| !paired.contains(&it.account)) {
        if let Some(at) = find(holder, pairs).filter(|at| !pairs.contains_key(at)) {
            claims.entry(at).or_default().push(holder);
        }
    }
    for (at, mut claimants) in claims {
        if claimants.len() > 1 {
            let class = &roster.people()[at].class;
            claimants.retain(|it| it.listed.as_ref().is_some_and(|it| it.class == *class));
        }
        if let [only] = claimants[..] {
            pairs.insert(at, only.account);
        }
    }
}

/// Those of the `newcomers` who may be the owner of an account that is no longer on the list. Where
/// her work is at stake that is anyone, since a name can change altogether.
pub fn successors(gone: &Holder, roster: &Directory, newcomers: &[usize]) -> Vec<usize> {
    let Some(Person { student, .. }) = &gone.listed else {
        return Vec::new();
    };
    let score = |at: usize| {
        let new = &roster.people()[at].student;
        match new.id.is_some() && new.id == student.id {
            true => 1.0,
            false => likeness(&student.name, &new.name),
        }
    };
    let mut scored = Vec::from_iter(newcomers.iter().map(|&at| (score(at), at)));
    scored.retain(|&(score, _)| gone.has_work || score >= ALIKE);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, at)| at).collect()
}

/// Either may have a word that the other lacks.
fn likeness(one: &str, other: &str) -> f64 {
    spelling::likeness(one, other).max(spelling::likeness(other, one))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::matching::qualify_by_class;
    use crate::model::Student;

    /// Each row is a name, a class and an id, parted by commas.
    fn list(rows: &[&str]) -> Directory {
        let person = |row: &&str| {
            let mut cells = row.split(',');
            let (name, class, id) = (cells.next().unwrap(), cells.next(), cells.next());
            Person {
                class: class.map(String::from),
                ..Person::new(Student::new(name, id.map(String::from)))
            }
        };
        let mut people = Vec::from_iter(rows.iter().map(person));
        qualify_by_class(people.iter_mut().collect());
        Directory::new(people)
    }

    /// For each row of the new list, the row of the old one whose account it keeps.
    fn kept(old: &[&str], new: &[&str]) -> Vec<Option<i64>> {
        let old = list(old);
        let holder = |(at, person): (usize, &Person)| Holder {
            account: at as i64,
            name: old.label(at).into(),
            label: Some(old.label(at).into()),
            listed: Some(person.clone()),
            departure: None,
            has_work: false,
        };
        let holders = Vec::from_iter(old.people().iter().enumerate().map(holder));
        let pairs = pair(&list(new), &holders);
        (0..new.len()).map(|at| pairs.get(&at).copied()).collect()
    }

    #[test]
    fn a_namesake_keeps_her_account_when_a_class_is_corrected_or_the_other_leaves() {
        let two = ["Ana Pop,9A", "Ana Pop,9B"];
        assert_eq!(
            kept(&two, &["Ana Pop,9C", "Ana Pop,9A"]),
            [Some(1), Some(0)]
        );
        assert_eq!(kept(&two, &["Ana Pop,9B"]), [Some(1)]);
        assert_eq!(kept(&two, &["Ana Pop,9C"]), [None]);
        assert_eq!(
            kept(&two[..1], &["Ana Pop,9B", "Ana Pop,9A"]),
            [None, Some(0)]
        );
    }

    #[test]
    fn an_id_follows_a_corrected_name_and_never_hands_an_account_to_a_neighbour() {
        let old = ["Ana Pop,9A,1", "Ana Popa,9A,2"];
        assert_eq!(kept(&old, &["Ana Popa,9A,1"]), [Some(1)]);
        assert_eq!(
            kept(&old, &["Ana Pob,9A,1", "Dan Rus,9A,2"]),
            [Some(0), None]
        );
        assert_eq!(kept(&["Ana Pop,9A"], &["Ana Popa,9A"]), [None]);
    }
}
