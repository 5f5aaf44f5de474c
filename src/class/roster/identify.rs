//! Joins senders to a roster: by a Moodle group, by the id, or else by a name that fits one row alone.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::enrolment::Enrolment;
use super::index::Index;
use super::names;
use crate::class::senders::{Class, Origin, Sender, Sent};
use crate::grading::review::{Doubt, Question};
use crate::model::{Student, Text, text};

/// Looking for a likely row takes a pass over the roster.
const MOST_SUGGESTED: usize = 200;

/// Who is who, once the class has been joined to the roster.
#[derive(Clone, Debug, Default)]
pub struct Joined {
    /// Each student's position on the roster. Only these get a grade in a platform's file.
    pub positions: HashMap<Student, usize>,
    /// It is the worksheet of another assignment.
    pub is_foreign: bool,
}

struct Claim {
    sender: usize,
    /// A platform, and not a typed name, says that the row is this sender's.
    is_sure: bool,
}

/// Gives each sender the roster's name and id where it is certain who they are, and adds those who
/// sent nothing. Each doubt goes on the review list.
pub fn join(index: &Index, class: &mut Class, problems: usize) -> Joined {
    let (entries, senders) = (&index.entries, std::mem::take(&mut class.senders));
    let agrees = |sender: &&Sender| {
        index
            .with_id(sender)
            .is_some_and(|at| index.may_be(sender, at))
    };
    let agreeing: HashSet<&str> = senders
        .iter()
        .filter(agrees)
        .map(|it| &*it.download)
        .collect();
    let groups = index.groups(&senders);
    let (mut claims, mut doubts) = (BTreeMap::<usize, Vec<Claim>>::new(), BTreeMap::new());
    for (at, sender) in senders.iter().enumerate() {
        let found = match &groups[at] {
            Some(members) => Ok((members.clone(), true)),
            None => find(index, sender, agreeing.contains(&*sender.download)),
        };
        // The teacher's word settles a doubt. A sure owner keeps her work, which is then only copied.
        let found = match (found, sender.said_to_be) {
            (Ok((rows, true)), _) if sender.origin != Origin::Typed => Ok((rows, true)),

            (_, Some(row)) => Ok((vec![row], false)),
            (found, None) => found,
        };
        match found {
            Ok((rows, is_sure)) => {
                let claim = || Claim {
                    sender: at,
                    is_sure: is_sure && sender.origin != Origin::Typed,
                };
                rows.into_iter()
                    .for_each(|row| claims.entry(row).or_default().push(claim()));
            }
            Err(doubt) => _ = doubts.insert(at, doubt),
        }
    }
    let is_foreign = index.is_moodle
        && agreeing.is_empty()
        && senders.iter().any(|it| it.origin == Origin::Moodle)
        && groups.iter().all(Option::is_none);

    let (mut rows, mut placed) = (Vec::new(), HashSet::new());
    for (&position, claims) in &claims {
        let is_told = |claim: &&Claim| senders[claim.sender].said_to_be == Some(position);
        if claims.iter().any(|claim| is_told(&claim)) {
            let mut own = Sender::new(
                index.student(position),
                Origin::Platform,
                String::new(),
                vec![Sent::Nothing; problems],
            );
            for claim in claims
                .iter()
                .filter(|it| !is_told(it))
                .chain(claims.iter().filter(is_told))
            {
                own.absorb(senders[claim.sender].clone());
                own.student.id = own.student.id.or(senders[claim.sender].student.id.clone());
                placed.insert(claim.sender);
            }
            rows.push((position, own));
            continue;
        }
        let is_sure = claims.iter().any(|claim| claim.is_sure);
        let mut own: Option<Sender> = None;
        let mut is_contested = false;
        for sender in claims
            .iter()
            .filter(|it| it.is_sure == is_sure)
            .map(|it| &senders[it.sender])
        {
            match &mut own {
                Some(own) if own.overlaps(sender) => is_contested = true,
                Some(own) => own.absorb(sender.clone()),
                None => own = Some(sender.clone()),
            }
        }
        own.take_if(|_| is_contested);
        for claim in claims {
            let sender = &senders[claim.sender];
            match &mut own {
                Some(_) if claim.is_sure == is_sure => _ = placed.insert(claim.sender),
                Some(own) if !own.overlaps(sender) => {
                    own.absorb(sender.clone());
                    placed.insert(claim.sender);
                }
                winner => {
                    let mut others = claims.iter().filter(|it| it.sender != claim.sender);
                    let rival = others.next().map_or(sender, |it| &senders[it.sender]);
                    let why = rivalry(&entries[position], winner.as_ref(), rival);
                    doubts.insert(claim.sender, (why, vec![position]));
                }
            }
        }
        rows.extend(own.map(|sender| (position, sender)));
    }

    let free = Vec::from_iter((0..entries.len()).filter(|at| !claims.contains_key(at)));
    for (place, (at, (why, mut likely))) in doubts.into_iter().enumerate() {
        let student = &senders[at].student;
        let mut parts = vec![Text::verbatim(shown(student) + " "), why];
        if likely.is_empty()
            && place < MOST_SUGGESTED
            && let Some(row) = index.closest(&student.name, &free, 0.5)
        {
            let Enrolment {
                student: Student { name, .. },
                row: number,
                ..
            } = &entries[row];
            parts.push(text!(
                " It may be {name:?} in row {number}, who sent nothing.",
                " Poate fi {name:?} de pe rândul {number}, care nu a trimis nimic."
            ));
            likely.push(row);
        }
        class.review.push(Question {
            doubt: Doubt::Owner(likely.iter().map(|&at| index.student(at)).collect()),
            student: Some(student.clone()),
            problem: None,
            fact: Text::join(parts, "").unwrap_or_default(),
        });
    }
    if is_foreign {
        let fact = text!(
            "No student has the same number in the worksheet as in the download, so the worksheet is \
             another assignment's. Students were matched by name, and there is no file to upload.",
            "Niciun elev nu are același număr în foaia de notare și în arhivă, deci foaia este a altei \
             teme. Elevii au fost potriviți după nume și nu există un fișier de încărcat."
        );
        class.review.insert(
            0,
            Question {
                doubt: Doubt::Roster,
                student: None,
                problem: None,
                fact,
            },
        );
    }

    class.senders = Vec::from_iter(
        (senders.into_iter().enumerate())
            .filter(|(at, _)| !placed.contains(at))
            .map(|it| it.1),
    );
    rows.extend(free.into_iter().map(|position| {
        (
            position,
            Sender::new(
                index.student(position),
                Origin::Platform,
                String::new(),
                vec![Sent::Absent; problems],
            ),
        )
    }));
    let mut taken: HashSet<Student> = class.senders.iter().map(|it| it.student.clone()).collect();
    let (mut positions, unmatched) = (HashMap::new(), class.senders.len());
    rows.sort_by_key(|(position, _)| *position);
    for (position, mut sender) in rows {
        let (entry, sent_as) = (&entries[position], sender.student.clone());
        sender.student = Student {
            name: names::mended(&index.student(position).name, &sent_as.name),
            id: entry.student.id.clone().or(sent_as.id.clone()),
        };
        // Namesakes with no id would share one line of a report, so their rows tell them apart.
        while !taken.insert(sender.student.clone()) {
            sender.student.name += &format!(" (row {})", entry.row);
        }
        positions.insert(sender.student.clone(), position);
        class.senders.push(sender);
    }
    class.senders.rotate_left(unmatched);
    Joined {
        positions,
        is_foreign,
    }
}

/// The rows that a sender stands for, and whether that rests on more than a name. The error
/// completes a sentence that begins with the sender, and lists the rows that it may be.
fn find(
    index: &Index,
    sender: &Sender,
    ids_agree: bool,
) -> Result<(Vec<usize>, bool), (Text, Vec<usize>)> {
    let mut named = index.with_name(&sender.student.name);
    if let Some(position) = index.with_id(sender) {
        let (row, name) = (
            index.rows([position]),
            &index.entries[position].student.name,
        );
        // A school's own numbers, or a group's, can equal a student's id by chance.
        if index.may_be(sender, position) {
            return Ok((vec![position], true));
        } else if named.is_empty() {
            return Err((
                text!(
                    "has the id of row {row} of the roster, which gives another name, {name:?}, so it was not matched.",
                    "are numărul de pe rândul {row} din catalog, unde este alt nume, {name:?}, așa că nu a fost potrivit."
                ),
                vec![position],
            ));
        } else if ids_agree || !index.is_moodle {
            let other = index.rows(named.iter().copied());
            return Err((
                text!(
                    "has the id of row {row} of the roster but the name of row {other}, so it was not matched.",
                    "are numărul de pe rândul {row} din catalog, dar numele de pe rândul {other}, așa că nu a fost potrivit."
                ),
                named.into_iter().chain([position]).collect(),
            ));
        }
    }
    if named.is_empty() && sender.student.id.is_none() {
        named = index.within(&sender.student.name);
    }
    let named = index.in_class(named, &[&sender.download, &sender.student.name]);
    // Where both number students alike, two ids are two people.
    let has_ids = sender.student.id.is_some() && (ids_agree || index.is_canvas);
    let is_another = |&at: &usize| has_ids && index.entries[at].student.id.is_some();
    let (others, possible): (BTreeSet<_>, BTreeSet<_>) = named.into_iter().partition(is_another);
    let rows = index.rows(
        if possible.is_empty() {
            &others
        } else {
            &possible
        }
        .iter()
        .copied(),
    );
    match possible.len() {
        1 => Ok((Vec::from_iter(possible), false)),
        0 if others.is_empty() => Err((
            text!("is not on the roster.", "nu este în catalog."),
            Vec::new(),
        )),
        0 => Err((
            text!(
                "is not on the roster: row {rows} has that name with another id.",
                "nu este în catalog: pe rândul {rows} este acest nume, dar cu alt număr."
            ),
            Vec::from_iter(others),
        )),
        _ => Err((
            text!(
                "fits rows {rows} of the roster, so it was not matched.",
                "se potrivește cu rândurile {rows} din catalog, așa că nu a fost potrivit."
            ),
            Vec::from_iter(possible),
        )),
    }
}

/// Why a sender did not get the row that another fits too. Most often it is work that came late.
fn rivalry(entry: &Enrolment, winner: Option<&Sender>, rival: &Sender) -> Text {
    let (row, other) = (entry.row, shown(&winner.unwrap_or(rival).student));
    match winner {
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

fn shown(Student { name, id }: &Student) -> String {
    match id {
        Some(id) => format!("{name:?} (id {})", id.escape_debug()),
        None => format!("{name:?}"),
    }
}
