//! Accounts for the students of a class list, and their login slips.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::{Row, params};

use super::accounts::{insert, key, tidy};
use super::limits::{MAX_ACCOUNTS, MAX_NAME_CHARS};
use super::store::all;
use super::{Contest, TEACHER, secrets};
use crate::base::names::natural;
use crate::class::matching::{Directory, Match, Person};
use crate::class::roster::Roster;
use crate::model::{Student, text};

#[derive(serde::Serialize)]
pub struct Slip {
    pub name: String,
    pub password: String,
    #[serde(skip)]
    pub class: Option<String>,
}

/// What an account says of who its owner is.
struct Holder {
    account: i64,
    person: Person,
    /// cairn made it from a roster, so its name is not one that a student typed.
    is_from_roster: bool,
}

impl Contest {
    /// Gives an account to each student who has none, and returns those.
    pub fn enrol(&self, path: &Path) -> Result<Vec<Slip>> {
        let directory = Roster::load(path)?.directory;
        check_names(&directory, path)?;
        let (people, mut accounts) = (
            directory.people(),
            accounts_of(&directory, &self.holders()?),
        );
        let slip = |at: usize| {
            let (name, class) = (tidy(directory.label(at)), people[at].class.clone());
            anyhow::Ok((
                at,
                Slip {
                    name,
                    password: secrets::code(2)?,
                    class,
                },
            ))
        };
        let new = Result::<Vec<_>>::from_iter(
            (0..people.len())
                .filter(|at| !accounts.contains_key(at))
                .map(slip),
        )?;
        let hashes = self
            .judge
            .each(&new, |(_, slip)| secrets::hash_password(&slip.password));
        self.store.write(|db| {
            for ((at, slip), hash) in new.iter().zip(hashes) {
                let id = insert(db, &slip.name, &hash?, false)?;
                db.execute(
                    "UPDATE accounts SET slip = ? WHERE id = ?",
                    params![slip.password, id],
                )?;
                accounts.insert(*at, id);
            }
            for (&at, id) in &accounts {
                let values = params![people[at].class, people[at].student.id, id];
                db.execute(
                    "UPDATE accounts SET class = coalesce(?, class), student_id = coalesce(?, student_id) WHERE id = ?",
                    values,
                )?;
            }
            let is_first = new.len() == people.len() && self.rules.join_code.is_none();
            anyhow::Ok(db.execute("UPDATE contest SET joining_closed = 1 WHERE ?", [is_first])?)
        })?;
        Ok(new.into_iter().map(|(_, slip)| slip).collect())
    }

    fn holders(&self) -> rusqlite::Result<Vec<Holder>> {
        let query = "SELECT id, name, student_id, class, coalesce(student_id, class, slip) NOTNULL
            FROM accounts WHERE NOT is_teacher";
        let read = |row: &Row| {
            let student = Student::new(&row.get::<_, String>(1)?, row.get(2)?);
            let person = Person {
                class: row.get(3)?,
                ..Person::new(student)
            };
            Ok(Holder {
                account: row.get(0)?,
                person,
                is_from_roster: row.get(4)?,
            })
        };
        self.store.read(|db| all(db, query, [], read))
    }

    /// Each account's owner, as the roster names her: without what was added to tell her from a namesake.
    pub fn owners(&self) -> rusqlite::Result<HashMap<i64, Student>> {
        let holders = self.holders()?;
        let mut owners: HashMap<i64, Student> = holders
            .iter()
            .map(|it| (it.account, it.person.student.clone()))
            .collect();
        if let Some(roster) = self
            .rules
            .roster
            .as_deref()
            .and_then(|path| Roster::load(path).ok())
        {
            for (at, account) in accounts_of(&roster.directory, &holders) {
                let Person { student, class, .. } = &roster.entries[at].person;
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

    /// Of the students who have not chosen a password of their own, class by class.
    pub fn slips(&self) -> rusqlite::Result<Vec<Slip>> {
        let query =
            "SELECT name, slip, class FROM accounts WHERE slip NOTNULL AND NOT is_suspended";
        let read = |row: &rusqlite::Row| {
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

/// The account that each student of the roster already has, by her position there. She keeps hers when
/// a namesake arrives, or when her name is spelt in another way.
fn accounts_of(roster: &Directory, holders: &[Holder]) -> HashMap<usize, i64> {
    let positions: HashMap<String, usize> = (0..roster.people().len())
        .map(|at| (key(roster.label(at)), at))
        .collect();
    let by_label = |holder: &Holder| positions.get(&key(&holder.person.student.name)).copied();
    let mut accounts: HashMap<usize, i64> = holders
        .iter()
        .filter_map(|it| Some((by_label(it)?, it.account)))
        .collect();
    let mut claims: HashMap<usize, Vec<i64>> = HashMap::new();
    for Holder {
        account, person, ..
    } in holders
        .iter()
        .filter(|it| it.is_from_roster && by_label(it).is_none())
    {
        let mut fitting = roster.fitting(person);
        fitting.extend(roster.find_typed(&person.student.name).ok());
        fitting.retain(|at| !accounts.contains_key(at));
        if let Match::One(at) = roster.best_of(fitting, person) {
            claims.entry(at).or_default().push(*account);
        }
    }
    for (at, claimants) in claims {
        if let [only] = claimants[..] {
            accounts.insert(at, only);
        }
    }
    accounts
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
