//! Finds the members of the groups in a Moodle download.
//!
//! The heading of the worksheet's column of groups is translated, and students write some of its
//! other cells. So one column serves a whole download: the one that names most of its senders.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::base::names::squashed;
use crate::class::roster::Roster;
use crate::class::{Origin, Sender};

/// The members of groups whose names differ only in punctuation or letter case, such as `C#` and `C++`.
type Spellings<'a> = BTreeMap<&'a String, Vec<usize>>;

/// What the senders of one download look like.
#[derive(Default)]
struct Votes {
    students: usize,
    /// How many of them each column names.
    columns: BTreeMap<usize, usize>,
}

impl Votes {
    fn column(&self) -> Option<usize> {
        let (column, count) = self
            .columns
            .iter()
            .max_by_key(|&(at, count)| (count, Reverse(at)))?;
        (*count >= self.students).then_some(*column)
    }
}

/// The entries of each sender that is a group, by the sender's position.
pub fn members(roster: &Roster, senders: &[Sender]) -> HashMap<usize, Vec<usize>> {
    let Some(sheet) = roster.worksheet() else {
        return HashMap::new();
    };
    let mut by_name: HashMap<String, BTreeMap<usize, Spellings>> = HashMap::new();
    for (entry, row) in roster.entries.iter().enumerate() {
        for (column, name) in row.moodle.iter().flat_map(|it| &it.possible_groups) {
            let columns = by_name.entry(squashed(name)).or_default();
            columns
                .entry(*column)
                .or_default()
                .entry(name)
                .or_default()
                .push(entry);
        }
    }
    let columns_naming = |sender: &Sender| by_name.get(&squashed(&sender.student().name));
    let from_moodle = || {
        senders
            .iter()
            .enumerate()
            .filter(|(_, it)| it.origin == Origin::Moodle)
    };

    let mut downloads: HashMap<&str, Votes> = HashMap::new();
    for (_, sender) in from_moodle() {
        let (votes, name) = (
            downloads.entry(&sender.download).or_default(),
            &sender.student().name,
        );
        if !roster.named(name).is_empty() || sheet.is_anonymous(name) {
            votes.students += 1;
        } else if let Some(columns) = columns_naming(sender) {
            for &column in columns.keys() {
                *votes.columns.entry(column).or_default() += 1;
            }
        }
    }
    let members = |(at, sender): (usize, &Sender)| {
        let column = downloads.get(&*sender.download)?.column()?;
        Some((
            at,
            spelt_as(
                &sender.student().name,
                columns_naming(sender)?.get(&column)?,
            )?,
        ))
    };
    from_moodle().filter_map(members).collect()
}

/// A folder's name may have lost some punctuation, which matters only if it tells two groups apart.
fn spelt_as(folder: &String, groups: &Spellings) -> Option<Vec<usize>> {
    let only = groups.values().next().filter(|_| groups.len() == 1);
    groups.get(folder).or(only).cloned()
}
