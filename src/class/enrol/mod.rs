//! Joins a class to a roster. A mark in the wrong row is worse than none, so work gets a row only
//! where that is certain, and every doubt goes on the review list.

mod claims;
mod groups;

use std::collections::{BTreeMap, HashMap, HashSet};

use self::claims::{Claim, Finder, Unmatched, shown};
use super::matching::{Person, spelling};
use super::roster::{Entry, Roster};
use super::{Class, Origin, Sender, Sent};
use crate::model::{Doubt, Question, Student, Text, text};

/// Looking for a likely row takes a pass over the roster.
const MOST_SUGGESTED: usize = 200;

/// A roster that a class has been joined to.
#[derive(Clone, Debug)]
pub struct Enrolment {
    pub roster: Roster,
    /// It is the worksheet of another assignment.
    pub is_foreign: bool,
    /// Moodle's download numbers students, and not groups.
    pub numbers_students: bool,
}

/// What becomes of the claims on one entry.
#[derive(Default)]
struct Outcome {
    /// The work that the entry gets.
    owner: Option<Sender>,
    /// The positions of the senders whose work that is.
    accepted: Vec<usize>,
    refused: Vec<usize>,
}

/// Gives each sender the roster's name and id where it is certain who she is, and adds those who
/// sent nothing. `given` holds the teacher's word: an entry for a sender, both by position.
pub fn enrol(
    roster: Roster,
    class: &mut Class,
    problems: usize,
    given: &HashMap<usize, usize>,
) -> Enrolment {
    let mut senders = std::mem::take(&mut class.senders);
    qualify_those_off_the_roster(&mut senders, &roster);
    let finder = Finder::new(&roster, &senders);
    let (claims, mut unmatched) = gather_claims(&finder, senders.len(), given);

    let (mut owners, mut placed) = (BTreeMap::new(), HashSet::new());
    for (&entry, claims) in &claims {
        let outcome = settle(claims, &senders);
        placed.extend(outcome.accepted.iter().copied());
        for &at in &outcome.refused {
            let others = claims.iter().map(|it| it.sender).filter(|&it| it != at);
            let rival = others
                .min_by_key(|&it| senders[it].is_from_site)
                .unwrap_or(at);
            let why = rivalry(
                &roster.entries[entry],
                outcome.owner.as_ref(),
                &senders[rival],
            );
            unmatched.insert(
                at,
                Unmatched {
                    why,
                    likely: vec![entry],
                },
            );
        }
        if let Some(owner) = outcome.owner {
            owners.insert(entry, owner);
        }
    }
    let free = Vec::from_iter((0..roster.entries.len()).filter(|at| !claims.contains_key(at)));
    for &entry in &free {
        let person = roster.entries[entry].person.clone();
        let absent = Sender::new(
            person,
            Origin::Platform,
            String::new(),
            vec![Sent::Absent; problems],
        );
        owners.insert(entry, absent);
    }

    let strangers = Vec::from_iter((0..senders.len()).filter(|at| !placed.contains(at)));
    let mut taken = HashSet::from_iter(strangers.iter().map(|&at| senders[at].student().clone()));
    let canvas_groups = finder.canvas_groups(&owners);
    for (&entry, sender) in &mut owners {
        take_name(sender, &roster.entries[entry], &mut taken);
        sender.entry = Some(entry);
    }

    let (is_foreign, numbers_students) = (finder.is_foreign(), finder.numbers_students());
    if is_foreign {
        class.questions.insert(0, foreign_worksheet());
    }
    let names = Names {
        roster: &roster,
        owners: &owners,
        free: &free,
    };
    for (count, (at, doubt)) in unmatched.into_iter().enumerate() {
        class
            .questions
            .push(names.whose(&senders[at].person, doubt, count < MOST_SUGGESTED));
    }
    class.questions.extend(
        canvas_groups
            .iter()
            .filter_map(|(entry, group)| names.partners(*entry, group)),
    );
    class.senders = owners
        .into_values()
        .chain(strangers.iter().map(|&at| senders[at].clone()))
        .collect();
    Enrolment {
        roster,
        is_foreign,
        numbers_students,
    }
}

/// One who is off the roster gets her class beside her name, so that the plain name is her namesake's.
fn qualify_those_off_the_roster(senders: &mut [Sender], roster: &Roster) {
    for Sender { person, .. } in senders {
        let namesakes = roster.directory.with_name(&person.student.name);
        let is_another = |&at: &usize| person.has_other_account(&roster.entries[at].person);
        if !namesakes.is_empty()
            && namesakes.iter().all(is_another)
            && person.student.qualifiers.is_empty()
        {
            let qualifier = person.class.clone().or(person.student.id.clone());
            person.student.qualifiers.extend(qualifier);
        }
    }
}

/// The claims by entry, and the doubts by sender.
fn gather_claims(
    finder: &Finder,
    senders: usize,
    given: &HashMap<usize, usize>,
) -> (BTreeMap<usize, Vec<Claim>>, BTreeMap<usize, Unmatched>) {
    let (mut claims, mut unmatched) = (BTreeMap::<usize, Vec<Claim>>::new(), BTreeMap::new());
    for at in 0..senders {
        match finder.claims_of(at, given.get(&at).copied()) {
            Ok(found) => {
                for claim in found {
                    claims.entry(claim.entry).or_default().push(claim);
                }
            }
            Err(doubt) => {
                unmatched.insert(at, doubt);
            }
        }
    }
    (claims, unmatched)
}

/// The site and the downloads are no rivals: what the downloads give the entry is one more try.
fn settle(claims: &[Claim], senders: &[Sender]) -> Outcome {
    let (from_site, others): (Vec<&Claim>, Vec<&Claim>) = claims
        .iter()
        .partition(|it| senders[it.sender].is_from_site);
    let (mut outcome, downloads) = (
        settle_rivals(&from_site, senders),
        settle_rivals(&others, senders),
    );
    match (&mut outcome.owner, downloads.owner) {
        (Some(owner), Some(download)) => owner.add_as_try(download),
        (None, download) => outcome.owner = download,
        (Some(_), None) => {}
    }
    outcome.accepted.extend(downloads.accepted);
    outcome.refused.extend(downloads.refused);
    outcome
}

/// The teacher's word comes first, then a platform's id, and then a name that nobody else has.
fn settle_rivals(claims: &[&Claim], senders: &[Sender]) -> Outcome {
    let work = |claim: &Claim| Sender {
        group: claim.group.clone(),
        ..senders[claim.sender].clone()
    };
    let mut outcome = Outcome::default();
    if claims.iter().any(|it| it.is_given) {
        let mut in_order = Vec::from_iter(claims);
        in_order.sort_by_key(|it| it.is_given);
        outcome.owner = in_order.iter().map(|it| work(it)).reduce(joined);
        outcome.accepted = claims.iter().map(|it| it.sender).collect();
        return outcome;
    }
    let has_sure = claims.iter().any(|it| it.is_sure);
    let (best, weaker): (Vec<&Claim>, Vec<&Claim>) = claims
        .iter()
        .copied()
        .partition(|it| it.is_sure == has_sure);
    for claim in &best {
        if !outcome.take(claim.sender, work(claim)) {
            return Outcome {
                refused: claims.iter().map(|it| it.sender).collect(),
                ..Outcome::default()
            };
        }
    }
    for claim in weaker {
        if !outcome.take(claim.sender, work(claim)) {
            outcome.refused.push(claim.sender);
        }
    }
    outcome
}

fn joined(mut own: Sender, other: Sender) -> Sender {
    own.absorb(other);
    own
}

impl Outcome {
    /// Fails if the owner already has work for one of these problems, or is another student of the site.
    fn take(&mut self, position: usize, sender: Sender) -> bool {
        match &mut self.owner {
            Some(owner) if owner.overlaps(&sender) => return false,
            Some(owner) if owner.is_from_site && owner.download == sender.download => return false,
            Some(owner) => owner.absorb(sender),
            None => self.owner = Some(sender),
        }
        self.accepted.push(position);
        true
    }
}

/// Gives a sender the entry's name, which none of those in `taken` may have.
fn take_name(sender: &mut Sender, entry: &Entry, taken: &mut HashSet<Student>) {
    let (listed, sent_as) = (entry.student(), sender.student());
    let mut student = Student {
        name: spelling::mended(&listed.name, &sent_as.name),
        id: listed.id.clone().or(sent_as.id.clone()),
        qualifiers: listed.qualifiers.clone(),
    };
    while !taken.insert(student.clone()) {
        student.qualifiers.push(format!("row {}", entry.row));
    }
    sender.person = Person {
        student,
        class: entry.person.class.clone().or(sender.person.class.clone()),
        account: entry
            .person
            .account
            .clone()
            .or(sender.person.account.clone()),
        logins: [&entry.person.logins[..], &sender.person.logins].concat(),
        ..sender.person.clone()
    };
}

/// Words the questions, once every entry has its final name.
struct Names<'a> {
    roster: &'a Roster,
    owners: &'a BTreeMap<usize, Sender>,
    /// The entries that nobody claims.
    free: &'a [usize],
}

impl Names<'_> {
    fn students(&self, entries: &[usize]) -> Vec<Student> {
        let student = |at: &usize| {
            self.owners
                .get(at)
                .map_or(self.roster.entries[*at].student(), Sender::student)
        };
        entries.iter().map(student).cloned().collect()
    }

    fn whose(&self, who: &Person, doubt: Unmatched, may_suggest: bool) -> Question {
        let student = &who.student;
        let may_be_hers = |at: &usize| !who.has_other_account(&self.roster.entries[*at].person);
        let Unmatched { why, mut likely } = doubt;
        let mut fact = Text::verbatim(shown(student)).then(" ", why);
        if likely.is_empty()
            && may_suggest
            && let Some(at) = self.roster.directory.closest(
                &student.name,
                self.free.iter().copied().filter(may_be_hers),
                0.5,
            )
        {
            let (name, row) = (
                &self.roster.entries[at].student().name,
                self.roster.entries[at].row,
            );
            fact = fact.then(
                " ",
                text!(
                    "It may be {name:?} in row {row}, who sent nothing.",
                    "Poate fi {name:?} de pe rândul {row}, care nu a trimis nimic."
                ),
            );
            likely.push(at);
        }
        Question::about_student(student, Doubt::Owner(self.students(&likely)), fact)
    }

    /// Canvas gives a group one file, under the group's name and one member's id.
    fn partners(&self, entry: usize, group: &str) -> Option<Question> {
        let student = self
            .owners
            .get(&entry)
            .filter(|_| !self.free.is_empty())?
            .student();
        let name = &student.name;
        let fact = text!(
            "The work of {name} is named {group:?}, as a group's is. Canvas does not say who else is in the group, and some students sent nothing.",
            "Lucrarea elevului {name} se numește {group:?}, ca a unei echipe. Canvas nu spune cine mai este în echipă, iar unii elevi nu au trimis nimic."
        );
        Some(Question::about_student(
            student,
            Doubt::Owner(self.students(self.free)),
            fact,
        ))
    }
}

/// Why a sender did not get the row that another fits too. Most often it is work that came late.
fn rivalry(entry: &Entry, winner: Option<&Sender>, rival: &Sender) -> Text {
    let (row, other) = (entry.row, shown(winner.unwrap_or(rival).student()));
    match winner {
        Some(winner) if winner.is_from_site => text!(
            "fits row {row} of the roster, but so does other work, so it is left out. That row gets the mark for the work of {other} on the site.",
            "se potrivește cu rândul {row} din catalog, dar la fel și altă lucrare, așa că nu este luat în calcul. Acolo se trece nota pentru ce a predat {other} pe site."
        ),
        Some(_) => text!(
            "fits row {row} of the roster by name, but that row gets the mark of {other}, who has its id.",
            "se potrivește la nume cu rândul {row} din catalog, dar acolo se trece nota lui {other}, care are și numărul."
        ),
        None => text!(
            "fits row {row} of the roster, but so does {other}, so that row gets no mark.",
            "se potrivește cu rândul {row} din catalog, dar la fel și {other}, așa că rândul rămâne fără notă."
        ),
    }
}

fn foreign_worksheet() -> Question {
    Question::about_class(
        Doubt::Roster,
        text!(
            "No student has the same number in the worksheet as in the download, so the worksheet is \
         another assignment's. Students were matched by name, and there is no file to upload.",
            "Niciun elev nu are același număr în foaia de notare și în arhivă, deci foaia este a altei \
         teme. Elevii au fost potriviți după nume și nu există un fișier de încărcat."
        ),
    )
}
