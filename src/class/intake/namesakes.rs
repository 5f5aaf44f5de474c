//! Decides which senders of one name are one student. Moodle gives her another id in each assignment,
//! so ids do not settle that.

use std::collections::{BTreeSet, HashMap};

use crate::class::{Origin, Sender, order};
use crate::model::{Doubt, Question, text};

/// A sender, before namesakes are joined or told apart.
pub struct Found<'a> {
    pub sender: Sender,
    /// The path that the teacher gave.
    pub given: &'a str,
    pub first_file: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Different,
    /// Nothing tells, and it would change their marks.
    Doubtful,
    Likely,
    Same,
}

/// The problems that anybody sent in each download.
type Coverage = HashMap<String, BTreeSet<usize>>;

/// Gives each sender a student of her own, in the order of a register. With a roster, it is her row
/// that joins a student's tries on the site to her other work.
pub fn settle(
    mut found: Vec<Found>,
    has_roster: bool,
    questions: &mut Vec<Question>,
) -> Vec<Sender> {
    let mut coverage = Coverage::new();
    for Found { sender, .. } in &found {
        let sent = (0..sender.work.len()).filter(|&at| !sender.work[at].candidates().is_empty());
        coverage
            .entry(sender.download.clone())
            .or_default()
            .extend(sent);
    }
    found.sort_by_cached_key(|it| (order(it.sender.student()), it.given));
    let mut senders = Vec::new();
    for namesakes in
        found.chunk_by(|a, b| a.sender.student().full_name() == b.sender.student().full_name())
    {
        let kinship = |a: &Found, b: &Found| {
            if has_roster && a.sender.is_from_site != b.sender.is_from_site {
                return Kinship::Different;
            }
            kinship(&a.sender, &b.sender, &coverage)
        };
        let people = [Kinship::Likely, Kinship::Same]
            .into_iter()
            .find_map(|least| gather(namesakes, &kinship, least))
            .unwrap_or_else(|| namesakes.iter().map(|it| vec![it]).collect());
        let start = senders.len();
        senders.extend(people.iter().map(|parts| joined(parts, &people)));

        let may_be_one = |(at, a): (usize, &Vec<&Found>)| {
            let is_possible = |b: &Vec<&Found>| {
                a.iter()
                    .all(|a| b.iter().all(|b| kinship(a, b) > Kinship::Different))
            };
            people[..at].iter().any(is_possible)
        };
        if people.iter().enumerate().any(may_be_one) {
            let (name, count) = (namesakes[0].sender.student().full_name(), people.len());
            let all = senders[start..].iter().map(|it| it.student().clone());
            questions.push(Question::about_class(Doubt::Layout, text!(
                "Work by {name:?} is in several downloads, and was taken for that of {count} students: {list}.",
                "Lucrări semnate {name:?} sunt în mai multe arhive și au fost socotite ale unor elevi diferiți ({count}): {list}.",
                list = Vec::from_iter(all.map(|it| it.name_with_id())).join(", ")
            )));
        }
    }
    senders.sort_by_cached_key(|sender| order(sender.student()));
    senders
}

fn kinship(a: &Sender, b: &Sender, coverage: &Coverage) -> Kinship {
    let is_same_key = a.student() == b.student();
    let are_numbered_alike = a.student().id.is_some() == b.student().id.is_some();
    let is_one_absent = !a.has_sent() || !b.has_sent();
    if a.overlaps(b)
        || !(are_numbered_alike || is_one_absent)
        || (a.download == b.download && !is_same_key)
        || a.person.is_in_another_class_than(&b.person)
    {
        return Kinship::Different;
    }
    // Each problem may be an assignment of its own, and work that came late may have few classmates.
    let is_by_problem = coverage[&a.download].is_disjoint(&coverage[&b.download]);
    let is_alone = a.person.classmates.count().min(b.person.classmates.count()) <= 1;
    if a.person.has_same_classmates(&b.person) {
        Kinship::Same
    } else if is_by_problem || is_one_absent || (is_same_key && is_alone) {
        Kinship::Likely
    } else {
        Kinship::Doubtful
    }
}

/// Puts together those who are at least so closely related. `None` if that would join two who differ.
fn gather<'a, 'b>(
    namesakes: &'a [Found<'b>],
    kinship: &impl Fn(&Found, &Found) -> Kinship,
    least: Kinship,
) -> Option<Vec<Vec<&'a Found<'b>>>> {
    let mut people: Vec<Vec<&Found>> = Vec::new();
    for found in namesakes {
        let related = people.extract_if(.., |parts| {
            parts.iter().any(|it| kinship(it, found) >= least)
        });
        let mut parts: Vec<&Found> = related.flatten().collect();
        parts.push(found);
        // A platform knows her id and her class.
        parts.sort_by_key(|it| it.sender.origin == Origin::Typed);
        let differs = |(at, a): (usize, &&Found)| {
            parts[..at]
                .iter()
                .any(|b| kinship(a, b) == Kinship::Different)
        };
        if parts.iter().enumerate().any(differs) {
            return None;
        }
        people.push(parts);
    }
    Some(people)
}

/// One who could not be told from another gets her path: the one that was given, or else a file's.
fn joined(parts: &[&Found], people: &[Vec<&Found>]) -> Sender {
    let first = parts[0];
    let mut sender = first.sender.clone();
    for other in &parts[1..] {
        sender.absorb(other.sender.clone());
        sender.other_ids.extend(other.sender.student().id.clone());
    }
    let alike = Vec::from_iter(
        people
            .iter()
            .map(|it| it[0])
            .filter(|it| it.sender.student() == sender.student()),
    );
    let from_site = alike.iter().filter(|it| it.sender.is_from_site).count();
    let keeps_her_name = sender.is_from_site && from_site == 1;
    if alike.len() > 1 && !keeps_her_name {
        let is_only_one = alike.iter().filter(|it| it.given == first.given).count() == 1;
        let student = &mut sender.person.student;
        student.qualifiers.push(
            if is_only_one {
                first.given
            } else {
                first.first_file
            }
            .to_owned(),
        );
        student.id = None;
    }
    sender
}
