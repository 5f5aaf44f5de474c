//! Finds the entries that one sender stands for: by a Moodle group, by the id, or else by the name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::groups;
use crate::base::names::{squashed, words};
use crate::class::matching::{Match, Person, Positions};
use crate::class::roster::{Entry, Form, Roster};
use crate::class::{Group, Origin, Sender};
use crate::model::{Student, Text, text};

const MOST_ROWS_LISTED: usize = 10;

pub struct Claim {
    pub sender: usize,
    pub entry: usize,
    /// A platform, and not a typed name, says that the entry is this sender's.
    pub is_sure: bool,
    /// The teacher says so.
    pub is_given: bool,
    pub group: Option<Group>,
}

pub struct Unmatched {
    /// It completes a sentence that begins with the sender.
    pub why: Text,
    /// The entries that it may be.
    pub likely: Vec<usize>,
}

pub struct Finder<'a> {
    roster: &'a Roster,
    senders: &'a [Sender],
    groups: HashMap<usize, Vec<usize>>,
    /// The downloads that number students as the roster does.
    same_ids: HashSet<&'a str>,
    /// Those that put the words of a name in the roster's order.
    same_order: HashSet<&'a str>,
}

impl<'a> Finder<'a> {
    pub fn new(roster: &'a Roster, senders: &'a [Sender]) -> Self {
        let mut finder = Self {
            roster,
            senders,
            groups: groups::members(roster, senders),
            same_ids: HashSet::new(),
            same_order: HashSet::new(),
        };
        let mut names: HashMap<&str, Vec<&str>> = HashMap::new();
        for (at, sender) in senders.iter().enumerate() {
            let is_group = finder.groups.contains_key(&at);
            if !is_group
                && finder
                    .with_id(sender)
                    .is_some_and(|entry| finder.may_be(sender, entry))
            {
                finder.same_ids.insert(&sender.download);
            }
            names
                .entry(&sender.download)
                .or_default()
                .push(&sender.student().name);
        }
        names.retain(|_, names| roster.directory.agrees_in_order(names.iter().copied()));
        finder.same_order = names.into_keys().collect();
        finder
    }

    pub fn numbers_students(&self) -> bool {
        !self.same_ids.is_empty() && self.groups.is_empty()
    }

    pub fn is_foreign(&self) -> bool {
        self.roster.worksheet().is_some()
            && self.senders.iter().any(|it| it.origin == Origin::Moodle)
            && self.same_ids.is_empty()
            && self.groups.is_empty()
    }

    /// The entries that only an id ties to their work, each with the name that the work has.
    pub fn canvas_groups(&self, owners: &BTreeMap<usize, Sender>) -> Vec<(usize, String)> {
        let is_group = |&(&entry, sender): &(&usize, &Sender)| {
            self.is_canvas()
                && sender.origin == Origin::Platform
                && self.with_id(sender) == Some(entry)
                && !self.is_named_like(sender, entry)
        };
        owners
            .iter()
            .filter(is_group)
            .map(|(&entry, it)| (entry, it.student().name.clone()))
            .collect()
    }

    /// `given` is the entry that the teacher names. It settles a doubt, but a sure owner keeps her work.
    pub fn claims_of(&self, at: usize, given: Option<usize>) -> Result<Vec<Claim>, Unmatched> {
        let sender = &self.senders[at];
        let claim = |entry: usize, is_sure: bool| Claim {
            sender: at,
            entry,
            is_sure,
            is_given: given == Some(entry),
            group: sender.group.clone(),
        };
        if let Some(members) = self.groups.get(&at) {
            let Student { name, id, .. } = sender.student().clone();
            let group = Some(Group { name, id });
            let member = |&entry: &usize| Claim {
                group: group.clone(),
                ..claim(entry, true)
            };
            return Ok(members.iter().map(member).collect());
        }
        if let Some(account) = &sender.person.account {
            let is_hers = |it: &Entry| it.person.account.as_ref() == Some(account);
            match (self.roster.entries.iter().position(is_hers), given) {
                (Some(entry), _) => return Ok(vec![claim(entry, true)]),
                (None, Some(_)) => {}
                (None, None) if account.has_left => return Ok(Vec::new()),
                (None, None) => return Ok(vec![claim(self.without_row(sender)?, false)]),
            }
        }
        let found = match (self.by_id(sender), given) {
            (Ok(Some(entry)), _) if sender.origin != Origin::Typed => claim(entry, true),
            (_, Some(entry)) => claim(entry, false),
            (by_id, None) => match by_id? {
                Some(entry) => claim(entry, false),
                None => {
                    let entry = self.by_name(sender)?;
                    let class = &self.roster.entries[entry].person.class;
                    claim(
                        entry,
                        sender.is_from_site && class.is_some() && *class == sender.person.class,
                    )
                }
            },
        };
        Ok(vec![found])
    }

    /// For an account that has no row as the site last knew it. It never gets another account's.
    fn without_row(&self, sender: &Sender) -> Result<usize, Unmatched> {
        let entries = &self.roster.entries;
        let found = match self.by_id(sender) {
            Ok(Some(entry)) => Ok(entry),
            Ok(None) => self.by_name(sender),
            Err(doubt) => Err(doubt),
        };
        let is_free = |at: &usize| entries[*at].person.account.is_none();
        if (0..entries.len()).all(|at| is_free(&at)) {
            return found;
        }
        found.ok().filter(is_free).ok_or_else(|| Unmatched {
            why: text!("is not on the roster.", "nu este în catalog."),
            likely: (0..entries.len()).filter(is_free).collect(),
        })
    }

    fn is_canvas(&self) -> bool {
        matches!(self.roster.form, Form::Canvas(_))
    }

    /// The ids of work that was fetched from Moodle are on no roster, but its e-mail addresses may be.
    fn with_id(&self, sender: &Sender) -> Option<usize> {
        if !sender.person.moodle.is_empty() {
            let logins = sender.person.logins.iter().filter(|it| it.contains('@'));
            let mut entries = logins.flat_map(|it| self.roster.directory.with_code(it));
            return entries.next().filter(|_| entries.next().is_none());
        }
        let mut ids = sender.student().id.iter().chain(&sender.other_ids);
        ids.find_map(|id| self.roster.directory.with_id(id))
    }

    /// Whether the sender's name allows the entry that has her id.
    fn may_be(&self, sender: &Sender, entry: usize) -> bool {
        let own = sender.student();
        let is_nameless = own.id.as_ref() == Some(&own.name)
            || self
                .roster
                .worksheet()
                .is_some_and(|it| it.is_blind() || it.is_anonymous(&own.name));
        is_nameless
            || !sender.person.moodle.is_empty()
            || (self.is_canvas() && sender.origin != Origin::Moodle)
            || self.is_named_like(sender, entry)
    }

    fn is_named_like(&self, sender: &Sender, entry: usize) -> bool {
        let name = &sender.student().name;
        let named = self.roster.named(name);
        let listed = words(&self.roster.entries[entry].student().name);
        // A first name or a surname alone is often a classmate's too.
        let shared = listed
            .iter()
            .filter(|it| it.len() > 2 && squashed(name).contains(*it))
            .count();
        named.contains(&entry) || (named.is_empty() && shared >= listed.len().min(2))
    }

    /// `None` if the id says nothing. A school's own numbers, or a group's, can equal a student's by chance.
    fn by_id(&self, sender: &Sender) -> Result<Option<usize>, Unmatched> {
        let Some(entry) = self.with_id(sender) else {
            return Ok(None);
        };
        if self.may_be(sender, entry) {
            return Ok(Some(entry));
        }
        let named = self.roster.named(&sender.student().name);
        let (row, name) = (
            self.roster.entries[entry].row,
            &self.roster.entries[entry].student().name,
        );
        let other = self.rows(&named);
        let why = if named.is_empty() {
            text!(
                "has the id of row {row} of the roster, which gives another name, {name:?}, so it was not matched.",
                "are numărul de pe rândul {row} din catalog, unde este alt nume, {name:?}, așa că nu a fost potrivit."
            )
        } else if self.same_ids.contains(&*sender.download) || self.roster.worksheet().is_none() {
            text!(
                "has the id of row {row} of the roster but the name of row {other}, so it was not matched.",
                "are numărul de pe rândul {row} din catalog, dar numele de pe rândul {other}, așa că nu a fost potrivit."
            )
        } else {
            return Ok(None);
        };
        Err(Unmatched {
            why,
            likely: named.into_iter().chain([entry]).collect(),
        })
    }

    fn by_name(&self, sender: &Sender) -> Result<usize, Unmatched> {
        let Student { name, id, .. } = sender.student();
        let mut named = self.roster.named(name);
        if named.is_empty() && id.is_none() {
            named = self.roster.named_within(name);
        }
        // Where both number students alike, two ids are two people.
        let has_id = id.is_some()
            && sender.person.moodle.is_empty()
            && (self.is_canvas() || self.same_ids.contains(&*sender.download));
        let is_another = |&at: &usize| has_id && self.roster.entries[at].student().id.is_some();
        let (others, possible): (Positions, Positions) = named.into_iter().partition(is_another);
        let who = Person {
            is_spelt_exactly: sender.origin != Origin::Typed
                && self.same_order.contains(&*sender.download),
            ..sender.person.clone()
        };
        let (why, likely) = match self.roster.directory.best_of(possible, &who) {
            Match::One(entry) if !self.is_among_strangers(sender, entry) => return Ok(entry),
            Match::One(entry) => {
                let why = text!(
                    "has the name of row {row} of the roster, but was found with another class, so it was not matched.",
                    "are numele de pe rândul {row} din catalog, dar a fost găsit la altă clasă, așa că nu a fost potrivit.",
                    row = self.roster.entries[entry].row
                );
                (why, Positions::from([entry]))
            }
            Match::Nobody if others.is_empty() => (
                text!("is not on the roster.", "nu este în catalog."),
                others,
            ),
            Match::Nobody => {
                let why = text!(
                    "is not on the roster: row {rows} has that name with another id.",
                    "nu este în catalog: pe rândul {rows} este acest nume, dar cu alt număr.",
                    rows = self.rows(&others)
                );
                (why, others)
            }
            Match::Several(all) => {
                let why = text!(
                    "fits rows {rows} of the roster, so it was not matched.",
                    "se potrivește cu rândurile {rows} din catalog, așa că nu a fost potrivit.",
                    rows = self.rows(&all)
                );
                (why, all)
            }
        };
        Err(Unmatched {
            why,
            likely: likely.into_iter().collect(),
        })
    }

    /// Whether her folder is named after another class, and holds nobody else of the entry's.
    fn is_among_strangers(&self, sender: &Sender, entry: usize) -> bool {
        let listed = &self.roster.entries[entry].person;
        let is_classmate =
            |at: usize| at != entry && self.roster.entries[at].person.class == listed.class;
        let mut others = sender
            .person
            .classmates
            .names()
            .iter()
            .flat_map(|name| self.roster.named(name));
        sender.person.is_in_another_class_than(listed) && !others.any(is_classmate)
    }

    /// Their numbers, as a spreadsheet shows them.
    fn rows(&self, entries: &Positions) -> String {
        let rows = entries
            .iter()
            .take(MOST_ROWS_LISTED)
            .map(|&at| self.roster.entries[at].row.to_string());
        Vec::from_iter(rows).join(", ")
    }
}

pub fn shown(student: &Student) -> String {
    let name = student.full_name();
    match &student.id {
        Some(id) => format!("{name:?} (id {})", id.escape_debug()),
        None => format!("{name:?}"),
    }
}
