//! All that one source says of who somebody is.

use std::collections::HashMap;
use std::sync::Arc;

use super::Classmates;
use crate::base::names::{squashed, words};
use crate::class::accounts::Account;
use crate::class::moodle::Participation;
use crate::model::Student;

/// Of a class's name, such as `Clasa a 9-a B`.
const MOST_CLASS_WORDS: usize = 5;

#[derive(Clone, Debug)]
pub struct Person {
    pub student: Student,
    /// As a list of students states it.
    pub class: Option<String>,
    /// Usernames and e-mail addresses, in lower case.
    pub logins: Vec<String>,
    /// Where her work was found, which may name her class.
    pub places: Vec<String>,
    /// Those in her download, with her among them.
    pub classmates: Arc<Classmates>,
    /// The order of her name's words and its diacritics can be relied on.
    pub is_spelt_exactly: bool,
    /// The assignments in Moodle from which her work was fetched.
    pub moodle: Vec<Participation>,
    /// Hers on the term's site, which knows her earlier names.
    pub account: Option<Arc<Account>>,
}

impl Person {
    pub fn new(student: Student) -> Self {
        Self {
            student,
            class: None,
            logins: Vec::new(),
            places: Vec::new(),
            classmates: Arc::default(),
            is_spelt_exactly: false,
            moodle: Vec::new(),
            account: None,
        }
    }

    /// Whether both have an account, and not the same one.
    pub fn has_other_account(&self, other: &Self) -> bool {
        let both = self.account.as_ref().zip(other.account.as_ref());
        both.is_some_and(|(a, b)| a.number != b.number)
    }

    /// Whether blind marking hides who she is.
    pub fn is_anonymous(&self) -> bool {
        self.moodle.iter().any(|it| it.source.is_blind)
    }

    /// The stated class, or else one that a place is named after, such as `week1-9A`.
    pub fn likely_class(&self) -> Option<String> {
        let parts = self.places.iter().flat_map(|place| place.split('/'));
        let mut names =
            parts.flat_map(|part| [part].into_iter().chain(part.split(['-', '_', ' ', '.'])));
        let class = self
            .class
            .as_deref()
            .or_else(|| names.rfind(|it| crate::class::intake::is_class(it)));
        class.map(squashed)
    }

    /// Whether her class, her places or her name mention a class, which is [`squashed`].
    pub(super) fn mentions(&self, class: &str) -> bool {
        let mut texts = self
            .class
            .iter()
            .chain(&self.places)
            .chain([&self.student.name]);
        texts.any(|text| {
            let words = words(text);
            (1..=MOST_CLASS_WORDS)
                .any(|length| words.windows(length).any(|run| run.concat() == class))
        })
    }

    /// How many names, besides her own, the two downloads have in common.
    pub(super) fn shared_classmates(&self, other: &Self) -> usize {
        self.classmates
            .shared_with(&other.classmates, &self.student.name)
    }

    /// Whether the two were found among mostly the same students.
    pub fn has_same_classmates(&self, other: &Self) -> bool {
        let fewest = self.classmates.count().min(other.classmates.count());
        2 * self.shared_classmates(other) > fewest.saturating_sub(1)
    }

    /// Whether each was found among `least` or more others, and none of those is the same.
    pub fn has_other_classmates(&self, other: &Self, least: usize) -> bool {
        self.classmates.count().min(other.classmates.count()) > least
            && self.shared_classmates(other) == 0
    }

    /// Classmates count for more than a folder's name, since `lab-5a` and `lab-5b` are no classes.
    pub fn is_in_another_class_than(&self, other: &Self) -> bool {
        let classes = self.likely_class().zip(other.likely_class());
        classes.is_some_and(|(a, b)| !other.mentions(&a) && !self.mentions(&b))
            && !self.has_same_classmates(other)
    }
}

/// Adds her class to each student who has another's name and id.
pub fn qualify_by_class(people: Vec<&mut Person>) {
    let mut bearers: HashMap<Student, usize> = HashMap::new();
    for person in &people {
        *bearers.entry(person.student.clone()).or_default() += 1;
    }
    for person in people {
        if bearers[&person.student] > 1 {
            person.student.qualifiers.extend(person.class.clone());
        }
    }
}
