//! Joining, logging in and out, and passwords.
//!
//! Hashing a password takes a core for some 20 ms. The caller lets one such request in at a time,
//! which also keeps parallel guesses from slipping past their count.

use std::net::IpAddr;
use std::time::Instant;

use rusqlite::{Connection, OptionalExtension, Row, params};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::attempts::Target;
use super::limits::{MAX_ACCOUNTS, MAX_NAME_CHARS, MAX_SESSIONS, PASSWORD_CHARS};
use super::store::{all, first};
use super::{Contest, OrRefusal, Refusal, clock, secrets};
use crate::base::encoding::is_unsafe;
use crate::base::names::natural;
use crate::model::text;

/// The teacher's name at the login.
pub const TEACHER: &str = "teacher";

const COLUMNS: &str =
    "accounts.id, name, is_teacher, is_suspended OR departure NOTNULL, extra, class,
    departure NOTNULL";

#[derive(Clone, Debug)]
pub struct Account {
    pub id: i64,
    pub name: String,
    pub is_teacher: bool,
    /// By the teacher, or because she has left.
    pub is_suspended: bool,
    /// She was taken off the class list.
    pub has_left: bool,
    /// How much later than the others' her contest ends.
    pub extra: super::Millis,
    pub class: Option<String>,
}

impl Account {
    /// A minute that has begun counts.
    pub fn extra_minutes(&self) -> i64 {
        (self.extra + clock::MINUTE - 1) / clock::MINUTE
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            name: row.get(1)?,
            is_teacher: row.get(2)?,
            is_suspended: row.get(3)?,
            extra: row.get(4)?,
            class: row.get(5)?,
            has_left: row.get(6)?,
        })
    }
}

impl Contest {
    /// Makes an account, and returns a token for it.
    pub fn join(&self, name: &str, password: &str, code: &str, from: IpAddr) -> OrRefusal<String> {
        if self.state()?.joining_closed {
            return Err(Refusal::JoiningClosed);
        }
        if !secrets::is_same_code(code, &self.join_code) {
            if self.is_guessing_codes(from) {
                return Err(Refusal::TooManyJoinCodes);
            }
            (self.attempts).note(Target::JoinCode(from), from, Instant::now());
            return Err(Refusal::WrongJoinCode);
        }
        let name = checked_name(name)?;
        if !PASSWORD_CHARS.contains(&password.chars().count()) {
            return Err(Refusal::BadPassword);
        }
        let hash = secrets::hash_password(password)?;
        self.store.write(|db| {
            let count = "SELECT count(*) FROM accounts WHERE NOT is_teacher";
            if db.query_row(count, [], |row| row.get::<_, u32>(0))? >= MAX_ACCOUNTS {
                return Err(Refusal::Full);
            }
            if find(db, &name)?.is_some() {
                return Err(Refusal::NameTaken);
            }
            start_session(db, insert(db, &name, &hash, false)?)
        })
    }

    /// Whether so many wrong join codes came from there that its requests should be slowed down.
    pub fn is_guessing_codes(&self, from: IpAddr) -> bool {
        let target = Target::JoinCode(from);
        self.attempts.wait(target, from, Instant::now()).is_some()
    }

    /// Returns a new token.
    pub fn log_in(&self, name: &str, password: &str, from: IpAddr) -> OrRefusal<String> {
        let (found, now) = (
            self.store.read(|db| find_at_login(db, name))?,
            Instant::now(),
        );
        let stranger = || Target::Stranger(blake3::hash(key(name).as_bytes()));
        let target = (found.as_ref()).map_or_else(stranger, |(known, _)| Target::Account(known.id));
        let wait = self.attempts.wait(target, from, now);
        // The teacher's password is too long to guess, so no prank can lock the teacher out.
        let admitted = found.filter(|(account, hash)| {
            (wait.is_none() || account.is_teacher) && secrets::is_password(password, hash)
        });
        match (admitted, wait) {
            (Some((account, _)), _) if account.is_suspended => Err(Refusal::Suspended),
            (Some((account, _)), _) => self.store.write(|db| {
                db.execute("UPDATE accounts SET slip = NULL WHERE id = ?", [account.id])?;
                start_session(db, account.id)
            }),
            (None, Some(wait)) => Err(Refusal::TooManyLogins {
                seconds: wait.as_secs() + 1,
            }),
            (None, None) => {
                self.attempts.note(target, from, now);
                Err(Refusal::WrongLogin)
            }
        }
    }

    pub fn log_out(&self, token: &str) -> OrRefusal<()> {
        let (end, hash) = (
            "DELETE FROM sessions WHERE token = ?",
            secrets::token_hash(token),
        );
        Ok(self.store.write(|db| db.execute(end, [hash]).map(drop))?)
    }

    /// Logs her out everywhere, and returns a new token.
    pub fn change_password(
        &self,
        account: &Account,
        old: &str,
        new: &str,
        from: IpAddr,
    ) -> OrRefusal<String> {
        if !PASSWORD_CHARS.contains(&new.chars().count()) {
            return Err(Refusal::BadPassword.beside("new"));
        } else if account.is_teacher {
            // Guesses at the teacher's password are not limited, so it has to stay one of cairn's.
            return Err(Refusal::NotFound);
        }
        self.log_in(&account.name, old, from)
            .map_err(|it| it.beside("old"))?;
        let hash = secrets::hash_password(new)?;
        self.store.write(|db| {
            set_password(db, account.id, &hash)?;
            start_session(db, account.id)
        })
    }

    /// Whose token it is, even if the account is suspended.
    pub fn account(&self, token: &str) -> OrRefusal<Option<Account>> {
        let query = format!(
            "SELECT {COLUMNS} FROM sessions JOIN accounts ON account = accounts.id
             WHERE token = ?"
        );
        let hash = secrets::token_hash(token);
        Ok((self.store).read(|db| first(db, &query, [hash], Account::read))?)
    }

    /// In the order of their names, the suspended ones too.
    pub fn students(&self) -> OrRefusal<Vec<Account>> {
        let query = format!("SELECT {COLUMNS} FROM accounts WHERE NOT is_teacher");
        let mut students = self.store.read(|db| all(db, &query, [], Account::read))?;
        students.sort_by_cached_key(|student| natural(&student.name));
        Ok(students)
    }

    /// The students who are on the scoreboard and in the reports.
    pub fn competitors(&self) -> OrRefusal<impl Iterator<Item = Account>> {
        Ok((self.students()?.into_iter()).filter(|student| !student.is_suspended))
    }

    pub(super) fn account_by_id(&self, id: i64) -> rusqlite::Result<Account> {
        let query = format!("SELECT {COLUMNS} FROM accounts WHERE id = ?");
        self.store
            .read(|db| db.query_row(&query, [id], Account::read))
    }

    pub fn student(&self, id: i64) -> OrRefusal<Account> {
        let found = self.account_by_id(id).optional()?;
        found.filter(|it| !it.is_teacher).ok_or(Refusal::NotFound)
    }

    /// Makes the teacher's account, or with `reset` gives it a new password. Returns the password
    /// if there is a new one: only its hash is kept.
    pub fn appoint_teacher(&self, reset: bool) -> anyhow::Result<Option<String>> {
        let teacher = self.store.read(|db| find(db, TEACHER))?;
        if teacher.is_some() && !reset {
            return Ok(None);
        }
        let password = secrets::code(4)?;
        let hash = secrets::hash_password(&password)?;
        self.store.write(|db| match teacher {
            Some((teacher, _)) => set_password(db, teacher.id, &hash),
            None => insert(db, TEACHER, &hash, true).map(drop),
        })?;
        Ok(Some(password))
    }

    /// The account of whoever practises alone. No password opens it.
    pub fn only_student(&self) -> anyhow::Result<Account> {
        let name = "student";
        self.store.write(|db| {
            if find(db, name)?.is_none() {
                insert(db, name, "", false)?;
            }
            Ok(find(db, name)?
                .ok_or(rusqlite::Error::QueryReturnedNoRows)?
                .0)
        })
    }

    /// Logs the student out everywhere. Returns their name and their new password.
    pub fn reset_password(&self, student: i64) -> OrRefusal<(String, String)> {
        let name = self.student(student)?.name;
        let password = secrets::code(2)?;
        let hash = secrets::hash_password(&password)?;
        self.store.write(|db| {
            set_password(db, student, &hash)?;
            keep_for_slip(db, student, &password)
        })?;
        self.attempts.forgive(Target::Account(student));
        Ok((name, password))
    }

    /// A suspended student cannot log in, and is left out of the scoreboard and the reports. One who
    /// is let back in takes part even if she is not on the class list.
    pub fn suspend(&self, student: i64, is_suspended: bool) -> OrRefusal<()> {
        let change = "UPDATE accounts SET is_suspended = ? WHERE id = ? AND NOT is_teacher";
        self.store.write(|db| {
            if db.execute(change, params![is_suspended, student])? == 0 {
                return Err(Refusal::NotFound);
            }
            if !is_suspended {
                let stay = "UPDATE accounts SET departure = NULL, roster_label = NULL
                            WHERE id = ? AND departure NOTNULL";
                db.execute(stay, [student])?;
            }
            Ok(())
        })
    }

    /// Her password and her work stay hers, and the old name still works at the login.
    pub fn rename(&self, student: &Account, typed: &str) -> OrRefusal<()> {
        let name = checked_name(typed)?;
        if !self.store.write(|db| rename(db, student.id, &name))? {
            return Err(name_is_anothers());
        }
        self.follow_roster()?;
        self.follow_term();
        Ok(())
    }
}

fn checked_name(typed: &str) -> OrRefusal<String> {
    let name = tidy(typed);
    let is_bad = name.chars().count() > MAX_NAME_CHARS
        || name.contains(|c| is_unsafe(c) || ('\u{e0000}'..='\u{e0fff}').contains(&c))
        || !name.contains(char::is_alphanumeric);
    if is_bad {
        Err(Refusal::BadName)
    } else {
        Ok(name)
    }
}

/// For the teacher.
pub fn name_is_anothers() -> Refusal {
    Refusal::Malformed(text!(
        "Another account has this name. Add an initial or the class.",
        "Alt cont are deja acest nume. Adăugați o inițială sau clasa."
    ))
    .beside("name")
}

/// Returns whether the name was free.
pub fn rename(db: &Connection, account: i64, name: &str) -> rusqlite::Result<bool> {
    if find(db, name)?.is_some_and(|(bearer, _)| bearer.id != account) {
        return Ok(false);
    }
    let remember =
        "INSERT OR REPLACE INTO former_names SELECT name_key, id FROM accounts WHERE id = ?";
    db.execute(remember, [account])?;
    let change = "UPDATE accounts SET name = ?, name_key = ? WHERE id = ?";
    db.execute(change, params![name, key(name), account])?;
    Ok(true)
}

/// As it is, so that it can be printed, until she first logs in with it.
pub fn keep_for_slip(db: &Connection, account: i64, password: &str) -> rusqlite::Result<()> {
    let keep = "UPDATE accounts SET slip = ? WHERE id = ?";
    db.execute(keep, params![password, account]).map(drop)
}

pub fn tidy(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").nfc().collect()
}

/// `Ștefan` can log in as `stefan`, so nobody else can join under that name.
pub fn key(name: &str) -> String {
    name_key(&tidy(name))
}

/// With the password's hash.
pub fn find(db: &Connection, name: &str) -> rusqlite::Result<Option<(Account, String)>> {
    let query = format!("SELECT {COLUMNS}, password FROM accounts WHERE name_key = ?");
    first(db, &query, [key(name)], |row| {
        Ok((Account::read(row)?, row.get("password")?))
    })
}

/// Her printed slip may have a name that has been corrected since.
fn find_at_login(db: &Connection, name: &str) -> rusqlite::Result<Option<(Account, String)>> {
    let query = "SELECT name FROM former_names JOIN accounts ON account = id
                 WHERE former_names.name_key = ?1 AND ?1 NOT IN (SELECT name_key FROM accounts)";
    let present: Option<String> = first(db, query, [key(name)], |row| row.get(0))?;
    find(db, present.as_deref().unwrap_or(name))
}

pub fn insert(db: &Connection, name: &str, hash: &str, is_teacher: bool) -> rusqlite::Result<i64> {
    db.execute(
        "INSERT INTO accounts (name, name_key, password, is_teacher, joined) VALUES (?, ?, ?, ?, ?)",
        params![name, key(name), hash, is_teacher, clock::now()],
    )?;
    Ok(db.last_insert_rowid())
}

fn set_password(db: &Connection, account: i64, hash: &str) -> rusqlite::Result<()> {
    db.execute("DELETE FROM sessions WHERE account = ?", [account])?;
    let change = "UPDATE accounts SET password = ?, slip = NULL WHERE id = ?";
    db.execute(change, params![hash, account]).map(drop)
}

fn start_session(db: &Connection, account: i64) -> OrRefusal<String> {
    let token = secrets::token()?;
    db.execute(
        "INSERT INTO sessions (token, account) VALUES (?, ?)",
        params![secrets::token_hash(&token), account],
    )?;
    db.execute(
        "DELETE FROM sessions WHERE id IN
         (SELECT id FROM sessions WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        params![account, MAX_SESSIONS],
    )?;
    Ok(token)
}
/// The column `accounts.name_key`. It is stored, so it must not follow other changes to folding.
fn name_key(name: &str) -> String {
    let letters = name.nfd().filter(|&c| !is_combining_mark(c));
    letters.flat_map(char::to_lowercase).collect()
}
