//! Finds a roster's rows by an id, a name or a group. A row is a position among its students.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::enrolment::Enrolment;
use super::names;
use crate::base::names::{squashed, words};
use crate::base::table::Table;
use crate::class::senders::{Origin, Sender};
use crate::model::Student;

/// Of a name, with its initial.
const MOST_WORDS: usize = 6;
/// A shorter one could start a file's name by chance.
const SHORTEST_LEADING_ID: usize = 5;

#[derive(Clone, Debug)]
pub struct Index {
    pub entries: Vec<Enrolment>,
    pub is_moodle: bool,
    pub is_canvas: bool,
    by_id: HashMap<String, usize>,
    by_name: HashMap<String, Vec<usize>>,
    /// By each cell of a Moodle worksheet and then its column, since the heading of groups is translated.
    by_cell: HashMap<String, BTreeMap<usize, Vec<usize>>>,
}

impl Index {
    pub fn new(entries: Vec<Enrolment>, table: &Table, is_moodle: bool, is_canvas: bool) -> Self {
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        let mut by_cell = HashMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (position, Enrolment { student, row, .. }) in entries.iter().enumerate() {
            by_id.extend(student.id.clone().map(|id| (id, position)));
            for key in names::roster_keys(&student.name) {
                by_name.entry(key).or_default().push(position);
            }
            let cells = table
                .row(*row)
                .filter(|_| is_moodle)
                .into_iter()
                .flat_map(|it| &it.cells);
            for (column, cell) in cells
                .enumerate()
                .filter(|(_, it)| it.len() <= 4 * names::MAX_CHARS)
            {
                let columns = by_cell.entry(squashed(cell)).or_default();
                columns.entry(column).or_default().push(position);
            }
        }
        by_cell.remove("");
        Self {
            entries,
            is_moodle,
            is_canvas,
            by_id,
            by_name,
            by_cell,
        }
    }

    pub fn with_id(&self, sender: &Sender) -> Option<usize> {
        let mut ids = sender.student.id.iter().chain(&sender.other_ids);
        ids.find_map(|id| self.by_id.get(id).copied())
    }

    pub fn with_name(&self, name: &str) -> BTreeSet<usize> {
        let keys = names::keys(name);
        let rows = keys
            .iter()
            .filter_map(|key| self.by_name.get(key))
            .flatten();
        // A teacher who hands out ids may ask for files that are named after them.
        let ids = [name.to_owned(), name.to_uppercase(), name.to_lowercase()];
        let by_id = ids.iter().filter_map(|id| self.by_id.get(id));
        rows.chain(by_id.filter(|_| !self.is_moodle && !self.is_canvas))
            .copied()
            .collect()
    }

    /// Those whose name stands among other words, as in `suma - Vlad Albu` or `PopAna9A`, or
    /// whose id on a class list starts it.
    pub fn within(&self, text: &str) -> BTreeSet<usize> {
        let text = &text[..text.floor_char_boundary(4 * names::MAX_CHARS)];
        let mut spaced = String::new();
        for (before, c) in [' '].into_iter().chain(text.chars()).zip(text.chars()) {
            let starts_word = c.is_numeric() != before.is_numeric()
                || (c.is_uppercase() && before.is_lowercase());
            spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
        }
        let words = words(&spaced);
        let runs = (1..=MOST_WORDS).flat_map(|length| words.windows(length));
        let keys = runs.flat_map(|run| names::keys(&run.join(" ")));
        let id = (text.split(['_', ' ', '-', '(']).next())
            .filter(|id| id.len() >= SHORTEST_LEADING_ID && !self.is_moodle && !self.is_canvas);
        keys.filter_map(|key| self.by_name.get(&key))
            .flatten()
            .chain(id.and_then(|id| self.by_id.get(id)))
            .copied()
            .collect()
    }

    /// For each sender that is a Moodle group, its members. Students write some of a worksheet's
    /// cells, so one column serves a whole download: the one that names most of its senders.
    pub fn groups(&self, senders: &[Sender]) -> Vec<Option<Vec<usize>>> {
        let columns = |sender: &Sender| {
            let found = self.by_cell.get(&squashed(&sender.student.name));
            found.filter(|_| sender.origin == Origin::Moodle)
        };
        let mut downloads = HashMap::<&str, (usize, HashMap<usize, usize>)>::new();
        for sender in senders.iter().filter(|it| it.origin == Origin::Moodle) {
            let (people, votes) = downloads.entry(&sender.download).or_default();
            let name = &sender.student.name;
            if !self.with_name(name).is_empty() || names::is_blind(name) {
                *people += 1;
                continue;
            }
            for &column in columns(sender).into_iter().flat_map(BTreeMap::keys) {
                *votes.entry(column).or_default() += 1;
            }
        }
        let members = |sender: &Sender| {
            let (people, votes) = downloads.get(&*sender.download)?;
            let (column, count) = votes
                .iter()
                .max_by_key(|&(at, count)| (count, Reverse(at)))?;
            columns(sender)?
                .get(column)
                .filter(|_| count >= people)
                .cloned()
        };
        senders.iter().map(members).collect()
    }

    /// Whether the sender's name allows the row that has its id.
    pub fn may_be(&self, sender: &Sender, position: usize) -> bool {
        let (own, listed) = (&sender.student, &self.entries[position].student.name);
        let named = self.with_name(&own.name);
        let shares_a_word = || {
            words(listed)
                .iter()
                .any(|it| it.len() > 2 && squashed(&own.name).contains(it))
        };
        let is_nameless = names::is_blind(&own.name)
            || names::is_blind(listed)
            || own.id.as_ref() == Some(&own.name);
        (self.is_canvas && sender.origin != Origin::Moodle)
            || is_nameless
            || named.contains(&position)
            || (named.is_empty() && shares_a_word())
    }

    /// The one among these rows whose name this is most likely a slip for.
    pub fn closest(&self, name: &str, among: &[usize], least: f64) -> Option<usize> {
        let own = words(&name[..name.floor_char_boundary(names::MAX_CHARS)]);
        let likeness = |&at: &usize| {
            let listed = words(&self.entries[at].student.name);
            let best = |word: &String| {
                own.iter()
                    .map(|it| strsim::normalized_damerau_levenshtein(it, word))
                    .fold(0.0, f64::max)
            };
            let by_words = listed.iter().map(best).sum::<f64>() / listed.len().max(1) as f64;
            (
                by_words.max(strsim::normalized_damerau_levenshtein(
                    &own.concat(),
                    &listed.concat(),
                )),
                at,
            )
        };
        let likely = among
            .iter()
            .map(likeness)
            .filter(|(likeness, _)| *likeness >= least);
        likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    /// Of namesakes, those whose class is among the words of these places, if any is.
    pub fn in_class(&self, rows: BTreeSet<usize>, places: &[&str]) -> BTreeSet<usize> {
        let words = words(&places.join(" "));
        let is_named = |class: &String| {
            (1..=4).any(|length| {
                words
                    .windows(length)
                    .any(|run| run.concat() == squashed(class))
            })
        };
        let theirs = rows
            .iter()
            .copied()
            .filter(|&at| self.entries[at].class.as_ref().is_some_and(is_named));
        Some(BTreeSet::from_iter(theirs))
            .filter(|it| rows.len() > 1 && !it.is_empty())
            .unwrap_or(rows)
    }

    /// Her name in reports. Namesakes with no id get their class added.
    pub fn student(&self, position: usize) -> Student {
        let Enrolment { student, class, .. } = &self.entries[position];
        let is_namesake = |&at: &usize| at != position && self.entries[at].student == *student;
        match class
            .as_ref()
            .filter(|_| self.with_name(&student.name).iter().any(is_namesake))
        {
            Some(class) => Student::named(&format!("{} ({class})", student.name)),
            None => student.clone(),
        }
    }

    /// Their numbers, as a spreadsheet shows them.
    pub fn rows(&self, positions: impl IntoIterator<Item = usize>) -> String {
        let row = |position: usize| self.entries[position].row.to_string();
        Vec::from_iter(positions.into_iter().take(10).map(row)).join(", ")
    }
}
