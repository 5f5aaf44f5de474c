//! Keeps the accounts in line with a class list.
//!
//! A new student gets an account and a login slip. A corrected name or class is followed where it is
//! sure whose it is, and a student who is taken off the list leaves the contest if she has nothing to
//! lose. All the rest is a [`Missing`] student, for the teacher to settle. No account is ever deleted.

mod pairing;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::{Connection, Row, params};

use self::pairing::{Departure, Holder, Pairs};
use super::accounts::{self, key, tidy};
use super::limits::{MAX_ACCOUNTS, MAX_NAME_CHARS};
use super::store::all;
use super::{Contest, OrRefusal, Refusal, TEACHER, secrets};
use crate::base::locks::lock;
use crate::base::names::natural;
use crate::class::matching::{Directory, Person};
use crate::class::roster::Roster;
use crate::model::{Student, Text, text};

#[derive(serde::Serialize)]
pub struct Slip {
    pub name: String,
    pub password: String,
    #[serde(skip)]
    pub class: Option<String>,
}

/// A student who is no longer on the list, and whose account works until the teacher says why.
#[derive(Clone)]
pub struct Missing {
    pub account: i64,
    pub name: String,
    pub has_work: bool,
    /// New names on the list that may be hers, the likeliest first. They wait for their accounts.
    pub successors: Vec<String>,
}

/// The teacher's word on a [`Missing`] student.
#[derive(Clone, Copy)]
pub enum Whereabouts<'a> {
    /// She is on the list, under one of her successors' names.
    Renamed(&'a str),
    Left,
    /// She takes part, though she is not on the list.
    Stays,
}

/// What a reading of the list has changed.
#[derive(Default)]
pub struct Enrolled {
    /// Of the new accounts.
    pub slips: Vec<Slip>,
    /// For the teacher.
    pub warnings: Vec<Text>,
}

/// The list as it was at the start, and how the accounts stand to it.
pub struct Enrolment {
    roster: Directory,
    pairs: Pairs,
    missing: Vec<Missing>,
}

/// Whose each account is.
pub struct ClassList {
    pub roster: Directory,
    /// By position in the roster.
    pub accounts: HashMap<usize, i64>,
    pub unlisted: Vec<Unlisted>,
}

/// A student who has an account, and is not on the roster now.
pub struct Unlisted {
    pub account: i64,
    pub name: String,
    /// As the roster last had her.
    pub person: Person,
    /// The teacher has said so.
    pub has_left: bool,
}

impl ClassList {
    /// The accounts in the roster's order, and then the others.
    pub fn in_order(&self) -> impl Iterator<Item = i64> {
        let listed = (0..self.roster.people().len()).filter_map(|at| self.accounts.get(&at));
        listed
            .copied()
            .chain(self.unlisted.iter().map(|it| it.account))
    }
}

impl Contest {
    pub(super) fn class_list(&self) -> rusqlite::Result<ClassList> {
        let (roster, accounts) = match &*lock(&self.enrolment) {
            Some(it) => (it.roster.clone(), it.pairs.clone().into_iter().collect()),
            None => (Directory::new(Vec::new()), HashMap::new()),
        };
        let listed: HashSet<i64> = accounts.values().copied().collect();
        let mut others = self.store.read(holders)?;
        others.retain(|it| !listed.contains(&it.account));
        let unlisted = |holder: Holder| Unlisted {
            account: holder.account,
            has_left: holder.departure == Some(Departure::Confirmed),
            person: (holder.listed).unwrap_or_else(|| Person::new(Student::named(&holder.name))),
            name: holder.name,
        };
        Ok(ClassList {
            roster,
            accounts,
            unlisted: others.into_iter().map(unlisted).collect(),
        })
    }

    pub fn enrol(&self, path: &Path) -> Result<Enrolled> {
        let roster = Roster::load(path)?.directory;
        check_names(&roster, path)?;
        let count = roster.people().len();
        *lock(&self.enrolment) = Some(Enrolment {
            roster,
            pairs: Pairs::new(),
            missing: Vec::new(),
        });
        let mut enrolled = self.follow_roster()?;
        if enrolled.slips.len() == count && self.rules.join_code.is_none() {
            let close = "UPDATE contest SET joining_closed = 1";
            self.store.write(|db| db.execute(close, []))?;
        }
        enrolled
            .warnings
            .extend(self.missing_students().iter().map(Missing::warning));
        Ok(enrolled)
    }

    pub fn missing_students(&self) -> Vec<Missing> {
        let enrolment = lock(&self.enrolment);
        enrolment.iter().flat_map(|it| it.missing.clone()).collect()
    }

    /// Does nothing for a student who is already settled.
    pub fn settle_missing(&self, account: i64, whereabouts: Whereabouts) -> OrRefusal<()> {
        if let Some(Enrolment {
            roster, missing, ..
        }) = &mut *lock(&self.enrolment)
            && let Some(position) = missing.iter().position(|it| it.account == account)
        {
            self.store
                .write(|db| settle(db, account, whereabouts, roster))?;
            missing.remove(position);
        }
        self.follow_roster()?;
        self.follow_term();
        Ok(())
    }

    /// Call this after any change to whom an account belongs.
    pub(super) fn follow_roster(&self) -> Result<Enrolled> {
        let mut enrolled = Enrolled::default();
        let Some(enrolment) = &mut *lock(&self.enrolment) else {
            return Ok(enrolled);
        };
        let (roster, holders) = (&enrolment.roster, self.store.read(holders)?);
        let mut pairs = pairing::pair(roster, &holders);
        let Changes {
            newcomers,
            left,
            missing,
        } = changes(roster, &holders, &pairs);
        let passwords = newcomers
            .iter()
            .map(|_| secrets::code(2))
            .collect::<Result<Vec<_>>>()?;
        let hashes = self.judge.each(&passwords, |it| secrets::hash_password(it));
        self.store.write(|db| {
            let by_account: HashMap<i64, usize> = pairs.iter().map(|(&at, &id)| (id, at)).collect();
            for holder in &holders {
                if let Some(&at) = by_account.get(&holder.account) {
                    enrolled.warnings.extend(follow_name(db, holder, roster.label(at))?);
                    note_entry(db, holder.account, roster, at)?;
                }
            }
            for holder in left {
                set_departure(db, holder.account, Some(Departure::Followed))?;
                enrolled.warnings.push(text!(
                    "{name} is no longer on the class list, and so is out of the contest. The Students page can undo that",
                    "{name} nu mai este în lista clasei, deci nu mai este în concurs. Puteți reveni din pagina Elevi",
                    name = holder.name
                ));
            }
            for student in &missing {
                set_departure(db, student.account, None)?;
            }
            for ((at, password), hash) in newcomers.into_iter().zip(passwords).zip(hashes) {
                let name = tidy(roster.label(at));
                if accounts::find(db, &name)?.is_some() {
                    enrolled.warnings.push(name_in_use(&name));
                    continue;
                }
                let account = accounts::insert(db, &name, &hash?, false)?;
                accounts::keep_for_slip(db, account, &password)?;
                note_entry(db, account, roster, at)?;
                pairs.insert(at, account);
                let class = roster.people()[at].class.clone();
                enrolled.slips.push(Slip { name, password, class });
            }
            anyhow::Ok(())
        })?;
        (enrolment.pairs, enrolment.missing) = (pairs, missing);
        Ok(enrolled)
    }

    /// Each account's owner, as the roster names her: without what was added to tell her from a namesake.
    pub fn owners(&self) -> rusqlite::Result<HashMap<i64, Student>> {
        let mut owners = HashMap::new();
        for holder in self.store.read(holders)? {
            let id = holder.listed.and_then(|it| it.student.id);
            owners.insert(holder.account, Student::new(&holder.name, id));
        }
        if let Some(Enrolment { roster, pairs, .. }) = &*lock(&self.enrolment) {
            for (&at, &account) in pairs {
                let Person { student, class, .. } = &roster.people()[at];
                if student
                    .qualifiers
                    .iter()
                    .all(|it| Some(it) == class.as_ref())
                {
                    owners.insert(account, student.clone());
                }
            }
        }
        Ok(owners)
    }

    /// Of the students who have not logged in with theirs yet, class by class.
    pub fn slips(&self) -> rusqlite::Result<Vec<Slip>> {
        let query = "SELECT name, slip, class FROM accounts
                     WHERE slip NOTNULL AND NOT is_suspended AND departure ISNULL";
        let read = |row: &Row| {
            Ok(Slip {
                name: row.get(0)?,
                password: row.get(1)?,
                class: row.get(2)?,
            })
        };
        let mut slips = self.store.read(|db| all(db, query, [], read))?;
        slips.sort_by_cached_key(|it| (it.class.as_deref().map(natural), natural(&it.name)));
        Ok(slips)
    }
}

impl Missing {
    fn warning(&self) -> Text {
        let name = &self.name;
        match self.successors.first() {
            Some(likeliest) => text!(
                "{name} is no longer on the class list, and may now be called {likeliest}. Answer on the Students page: until then the new name has no account",
                "{name} nu mai este în lista clasei și poate că acum se numește {likeliest}. Răspundeți în pagina Elevi: până atunci, numele nou nu are cont"
            ),
            None => text!(
                "{name} is no longer on the class list, but has work in this contest. Say on the Students page whether it counts",
                "{name} nu mai este în lista clasei, dar are lucrări în acest concurs. Spuneți în pagina Elevi dacă ele contează"
            ),
        }
    }
}

/// What is left over on either side, once accounts and students are paired.
struct Changes<'a> {
    /// The positions of those who are surely new.
    newcomers: Vec<usize>,
    left: Vec<&'a Holder>,
    missing: Vec<Missing>,
}

fn changes<'a>(roster: &Directory, holders: &'a [Holder], pairs: &Pairs) -> Changes<'a> {
    let paired: HashSet<i64> = pairs.values().copied().collect();
    let mut newcomers =
        Vec::from_iter((0..roster.people().len()).filter(|at| !pairs.contains_key(at)));
    let (mut left, mut missing, mut waiting) = (Vec::new(), Vec::new(), HashSet::new());
    for holder in holders {
        let is_settled = match holder.departure {
            Some(Departure::Confirmed) => true,
            // She has work once the sitting that she took part in is brought back.
            Some(Departure::Followed) => !holder.has_work,
            None => holder.label.is_none(),
        };
        if is_settled || paired.contains(&holder.account) {
            continue;
        }
        let successors = pairing::successors(holder, roster, &newcomers);
        if successors.is_empty() && !holder.has_work {
            left.push(holder);
            continue;
        }
        missing.push(Missing {
            account: holder.account,
            name: holder.name.clone(),
            has_work: holder.has_work,
            successors: successors
                .iter()
                .map(|&at| tidy(roster.label(at)))
                .collect(),
        });
        waiting.extend(successors);
    }
    newcomers.retain(|at| !waiting.contains(at));
    Changes {
        newcomers,
        left,
        missing,
    }
}

fn holders(db: &Connection) -> rusqlite::Result<Vec<Holder>> {
    let query = "SELECT *, id IN (SELECT account FROM adjustments) OR id IN
                     (SELECT account FROM submissions WHERE sent >= (SELECT start FROM contest)) AS has_work
                 FROM accounts WHERE NOT is_teacher";
    all(db, query, [], |row| {
        let (id, class) = (row.get("student_id")?, row.get("class")?);
        let listed = row
            .get::<_, Option<String>>("roster_name")?
            .map(|name| Person {
                class,
                ..Person::new(Student::new(&name, id))
            });
        let departure: Option<String> = row.get("departure")?;
        Ok(Holder {
            account: row.get("id")?,
            name: row.get("name")?,
            label: row.get("roster_label")?,
            listed,
            departure: [Departure::Followed, Departure::Confirmed]
                .into_iter()
                .find(|it| Some(it.code()) == departure.as_deref()),
            has_work: row.get("has_work")?,
        })
    })
}

fn settle(
    db: &Connection,
    account: i64,
    whereabouts: Whereabouts,
    roster: &Directory,
) -> OrRefusal<()> {
    match whereabouts {
        Whereabouts::Left => set_departure(db, account, Some(Departure::Confirmed))?,
        Whereabouts::Stays => {
            db.execute(
                "UPDATE accounts SET roster_label = NULL WHERE id = ?",
                [account],
            )?;
        }
        Whereabouts::Renamed(label) => {
            let at = (0..roster.people().len()).find(|&at| tidy(roster.label(at)) == label);
            let at = at.ok_or(Refusal::NotFound)?;
            if !accounts::rename(db, account, label)? {
                return Err(accounts::name_is_anothers());
            }
            note_entry(db, account, roster, at)?;
        }
    }
    Ok(())
}

/// A name that the teacher has edited stays, until the list itself says something new. Returns a warning.
fn follow_name(db: &Connection, holder: &Holder, label: &str) -> rusqlite::Result<Option<Text>> {
    let (old, new) = (&holder.name, tidy(label));
    if *old == new || holder.label.as_deref() == Some(label) {
        return Ok(None);
    }
    Ok(Some(match accounts::rename(db, holder.account, &new)? {
        true => text!(
            "{old} is now called {new}, as in the class list. The password stays, and both names work at the login",
            "{old} se numește acum {new}, ca în lista clasei. Parola rămâne, iar la intrarea în cont merg ambele nume"
        ),
        false => name_in_use(&new),
    }))
}

fn name_in_use(name: &str) -> Text {
    text!(
        "{name} is on the class list, but another student's account has that name. Edit the names on the Students page",
        "{name} este în lista clasei, dar contul altui elev are acest nume. Modificați numele în pagina Elevi"
    )
}

/// A list that leaves the class or the id out takes none away.
fn note_entry(
    db: &Connection,
    account: i64,
    roster: &Directory,
    at: usize,
) -> rusqlite::Result<()> {
    let Person { student, class, .. } = &roster.people()[at];
    db.execute(
        "UPDATE accounts SET roster_label = ?, roster_name = ?, class = coalesce(?, class),
         student_id = coalesce(?, student_id), departure = NULL WHERE id = ?",
        params![roster.label(at), student.name, class, student.id, account],
    )?;
    Ok(())
}

fn set_departure(
    db: &Connection,
    account: i64,
    departure: Option<Departure>,
) -> rusqlite::Result<()> {
    let change = "UPDATE accounts SET departure = ? WHERE id = ?";
    db.execute(change, params![departure.map(Departure::code), account])
        .map(drop)
}

fn check_names(roster: &Directory, path: &Path) -> Result<()> {
    let (shown, mut keys) = (path.display(), HashSet::from([TEACHER.to_owned()]));
    for at in 0..roster.people().len() {
        let name = tidy(roster.label(at));
        ensure!(
            at < MAX_ACCOUNTS as usize
                && name.chars().count() <= MAX_NAME_CHARS
                && keys.insert(key(&name)),
            text!(
                "{shown}: {name:?} cannot have an account. Give each of at most {MAX_ACCOUNTS} students a name of her own, of up to {MAX_NAME_CHARS} characters",
                "{shown}: {name:?} nu poate avea cont. Dați fiecăruia dintre cei cel mult {MAX_ACCOUNTS} de elevi un nume al lui, de cel mult {MAX_NAME_CHARS} de caractere"
            )
        );
    }
    Ok(())
}
