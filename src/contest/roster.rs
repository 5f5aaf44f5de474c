//! Accounts for the students of a class list, and their login slips.

use std::path::Path;

use anyhow::Result;
use rusqlite::params;

use super::accounts::{find, insert, tidy};
use super::limits::{MAX_ACCOUNTS, MAX_NAME_CHARS};
use super::store::all;
use super::{Contest, secrets};
use crate::base::names::natural;
use crate::class::roster::Roster;
use crate::grading::labels;
use crate::model::text;

#[derive(serde::Serialize)]
pub struct Slip {
    pub name: String,
    pub password: String,
    #[serde(skip)]
    pub class: Option<String>,
}

impl Contest {
    /// Gives an account to each student who has none, and returns those.
    pub fn enrol(&self, path: &Path) -> Result<Vec<Slip>> {
        let listed = Vec::from_iter(Roster::load(path)?.students());
        let (shown, mut names, mut new) =
            (path.display(), std::collections::HashSet::new(), Vec::new());
        for (label, (_, class)) in labels(listed.iter().map(|it| &it.0))
            .into_iter()
            .zip(&listed)
        {
            let (name, known) = (tidy(&label), self.store.read(|db| find(db, &label))?);
            let is_usable =
                name.chars().count() <= MAX_NAME_CHARS && names.insert(super::accounts::key(&name));
            anyhow::ensure!(
                is_usable
                    && names.len() <= MAX_ACCOUNTS as usize
                    && super::accounts::key(&name) != super::TEACHER,
                text!(
                    "{shown}: {name:?} cannot have an account. Give each of at most {MAX_ACCOUNTS} students a name of her own, of up to {MAX_NAME_CHARS} characters",
                    "{shown}: {name:?} nu poate avea cont. Dați fiecăruia dintre cei cel mult {MAX_ACCOUNTS} de elevi un nume al lui, de cel mult {MAX_NAME_CHARS} de caractere"
                )
            );
            if known.is_none() {
                new.push(Slip {
                    name,
                    password: secrets::code(2)?,
                    class: class.clone(),
                });
            }
        }
        let hashes = self
            .judge
            .each(&new, |it| secrets::hash_password(&it.password));
        self.store.write(|db| {
            for (slip, hash) in new.iter().zip(hashes) {
                let id = insert(db, &slip.name, &hash?, false)?;
                db.execute(
                    "UPDATE accounts SET slip = ?, class = ? WHERE id = ?",
                    params![slip.password, slip.class, id],
                )?;
            }
            let is_first =
                !new.is_empty() && new.len() == listed.len() && self.rules.join_code.is_none();
            anyhow::Ok(db.execute("UPDATE contest SET joining_closed = 1 WHERE ?", [is_first])?)
        })?;
        Ok(new)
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
