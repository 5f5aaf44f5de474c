//! Who has an account on a term's site, and under which names the roster has had her.
//!
//! The site writes this list and grading reads it, so that what was sent or decided under an earlier
//! name stays hers. It is a stored format. A new field needs a default.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::Sender;
use super::matching::{Directory, Person};
use crate::base::tree;

/// The site's data folder, in the term's.
pub const CLASS_DATA: &str = ".cairn-class";
const FILE_NAME: &str = "names.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Accounts {
    format_version: u32,
    /// Stands for the database in which the accounts have their numbers.
    instance: String,
    accounts: Vec<Arc<Account>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub number: i64,
    pub now: Listing,
    pub earlier: Vec<Listing>,
    /// The teacher has said so.
    pub has_left: bool,
}

/// A student as a list of hand-ins names her.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub id: Option<String>,
    pub class: Option<String>,
    /// As the teacher would type it.
    pub label: String,
}

impl Listing {
    /// Namesakes whom neither an id nor a class tells apart go by their labels.
    pub fn new(person: &Person, label: &str) -> Self {
        let mut qualifiers = person.student.qualifiers.iter();
        let is_plain = qualifiers.all(|it| Some(it) == person.class.as_ref());
        Self {
            name: if is_plain {
                &person.student.name
            } else {
                label
            }
            .to_owned(),
            id: person.student.id.clone(),
            class: person.class.clone(),
            label: label.into(),
        }
    }

    /// Whether a list of hand-ins would take the two for one student.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.id) == (&other.name, &other.id)
            && (self.id.is_some() || self.class == other.class)
    }

    /// Her label, and those that she would have beside a namesake.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        let longer = self.class.iter().chain(&self.id);
        let longer = longer.map(|it| format!("{} ({it})", self.name));
        longer.chain([self.label.clone()])
    }
}

impl Account {
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.earlier.iter().chain([&self.now])
    }
}

impl Accounts {
    /// `home` is the term's folder.
    pub fn path(home: &Path) -> PathBuf {
        home.join(CLASS_DATA).join(FILE_NAME)
    }

    /// Empty if it cannot be read. Names are then matched by their spelling, and the rest is asked.
    pub fn read(home: &Path) -> Self {
        let bytes = fs::read(Self::path(home)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Without what is known of another database's accounts.
    pub fn of_instance(self, instance: String) -> Self {
        let is_same = self.instance == instance;
        Self {
            format_version: FORMAT_VERSION,
            accounts: if is_same { self.accounts } else { Vec::new() },
            instance,
        }
    }

    pub fn write(&self, home: &Path) -> io::Result<()> {
        tree::replace(&Self::path(home), &serde_json::to_vec_pretty(self)?)
    }

    /// Takes down how an account stands now.
    pub fn note(&mut self, number: i64, now: Listing, has_left: bool) {
        let Some(known) = self.accounts.iter_mut().find(|it| it.number == number) else {
            self.accounts.push(Arc::new(Account {
                number,
                now,
                earlier: Vec::new(),
                has_left,
            }));
            return;
        };
        let known = Arc::make_mut(known);
        let before = std::mem::replace(&mut known.now, now);
        if before != known.now && !known.earlier.contains(&before) {
            known.earlier.push(before);
        }
        known.has_left = has_left;
    }

    fn bearer(&self, listing: &Listing) -> Option<Arc<Account>> {
        let mut all = self.accounts.iter();
        all.find(|it| it.now.is_same(listing)).cloned()
    }

    /// The same students, each with her account if she has one.
    pub fn join(&self, roster: &Directory) -> Directory {
        let with_account = |(at, person): (usize, &Person)| Person {
            account: self.bearer(&Listing::new(person, roster.label(at))),
            ..person.clone()
        };
        Directory::new(
            roster
                .people()
                .iter()
                .enumerate()
                .map(with_account)
                .collect(),
        )
    }

    /// Gives her account to each sender whose work came through the site.
    pub fn recognise(&self, senders: &mut [Sender]) {
        for sender in senders.iter_mut().filter(|it| it.is_from_site) {
            let listing = Listing::new(&sender.person, &sender.student().name);
            sender.person.account = self
                .bearer(&listing)
                .or_else(|| self.only_former_bearer(&listing));
        }
    }

    fn only_former_bearer(&self, listing: &Listing) -> Option<Arc<Account>> {
        let had_it = |it: &&Arc<Account>| it.earlier.iter().any(|it| it.is_same(listing));
        let mut bearers = self.accounts.iter().filter(had_it);
        bearers.next().filter(|_| bearers.next().is_none()).cloned()
    }
}
