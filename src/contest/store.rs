//! The SQLite database in the data folder: opening it, its versions, and access to it.
//!
//! One connection writes and waits for the disk. Another reads, so no page waits for a write.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::base::locks::lock;
use crate::base::{Explain, describe, tree};
use crate::model::{Text, Verdict, text};

const FILE_NAME: &str = "contest.db";
/// "carn" in ASCII, in the place of the header that SQLite keeps for this.
const APPLICATION_ID: u32 = 0x6361_726e;
/// Each takes the database to the next version. Add one at the end, and never change an old one.
/// While they run, `user_version` is still the one that the database came with.
const MIGRATIONS: &[&str] = &[
    include_str!("schema.sql"),
    include_str!("version-2.sql"),
    include_str!("version-3.sql"),
    include_str!("version-4.sql"),
];

pub struct Store {
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    /// Whether the latest write failed to reach the disk.
    is_failing: AtomicBool,
    /// Two servers would judge the same queue. The system lets go of it however this one ends.
    _claim: File,
}

/// What a data folder holds. A term's cannot be moved, so its errors have other remedies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Contest,
    Term,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_for(folder, Purpose::Contest)
    }

    pub(super) fn open_for(folder: &Path, purpose: Purpose) -> Result<Self> {
        let claim = claim(folder, purpose)?;
        let path = folder.join(FILE_NAME);
        let connect = || {
            tree::open_private(&path)?;
            let mut writer = Connection::open(&path)?;
            migrate(&mut writer, MIGRATIONS)?;
            // Without `secure_delete`, a used slip's password would stay in the file's free space.
            writer.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
                 PRAGMA secure_delete = FAST",
            )?;
            let reader = Connection::open(&path)?;
            reader.pragma_update(None, "query_only", true)?;
            reader.set_prepared_statement_cache_capacity(64);
            anyhow::Ok((reader, writer))
        };
        let (reader, writer) = connect().map_err(|error| {
            let (file, Text { en, ro }) = (path.display(), why_unusable(&error));
            if purpose == Purpose::Term {
                return text!(
                    "cannot open the database of the class's site, {file}: {en}. Put back a good \
                     copy, or move its folder away: the work stays, and students get new passwords",
                    "nu se poate deschide baza de date a site-ului clasei, {file}: {ro}. Puneți la \
                     loc o copie bună sau mutați-i dosarul: lucrările rămân, iar elevii primesc \
                     parole noi"
                );
            }
            text!(
                "cannot open the contest's database {file}: {en}. Put back a good copy, or name \
                 another folder with --data",
                "nu se poate deschide baza de date a concursului, {file}: {ro}. Puneți la loc o \
                 copie bună sau alegeți alt dosar cu --data"
            )
        })?;
        Ok(Self {
            reader: Mutex::new(reader),
            writer: Mutex::new(writer),
            is_failing: AtomicBool::new(false),
            _claim: claim,
        })
    }

    pub fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        query(&lock(&self.reader))
    }

    /// One transaction, which is on disk when this returns. An error undoes all of it.
    pub fn write<T, E: From<rusqlite::Error>>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut writer = lock(&self.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let done = change(&transaction)?;
        let committed = transaction.commit();
        self.is_failing.store(committed.is_err(), Ordering::Relaxed);
        committed?;
        Ok(done)
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// A number that changes with every write.
    pub fn revision(&self) -> rusqlite::Result<i64> {
        self.read(|db| db.pragma_query_value(None, "data_version", |row| row.get(0)))
    }
}

fn why_unusable(error: &anyhow::Error) -> Text {
    match error.downcast_ref().map(rusqlite::Error::sqlite_error_code) {
        Some(Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)) => {
            text!("{error}", "este deteriorată")
        }
        Some(_) => Text::verbatim(error.to_string()),
        None => describe(error),
    }
}

fn claim(folder: &Path, purpose: Purpose) -> Result<File> {
    let shown = folder.display();
    let unusable = || {
        if purpose == Purpose::Term {
            return text!(
                "cannot keep the class's site in {shown}",
                "site-ul clasei nu poate fi păstrat în {shown}"
            );
        }
        text!(
            "cannot keep the contest in {shown}; name another folder with --data",
            "concursul nu poate fi păstrat în {shown}; alegeți alt dosar cu --data"
        )
    };
    tree::create_private(folder).explain(unusable)?;
    let claim = tree::open_private(&folder.join("contest.lock")).explain(unusable)?;
    match claim.try_lock() {
        Ok(()) => Ok(claim),
        Err(TryLockError::WouldBlock) if purpose == Purpose::Term => bail!(text!(
            "another cairn has already opened this term to the class; stop that one first",
            "alt cairn a deschis deja acest semestru pentru clasă; opriți-l întâi pe acela"
        )),
        Err(TryLockError::WouldBlock) => bail!(text!(
            "another cairn is serving the contest in {shown}; stop it, or name another folder \
             with --data",
            "alt cairn găzduiește concursul din {shown}; opriți-l sau alegeți alt dosar cu --data"
        )),
        Err(TryLockError::Error(error)) => Err(error).explain(unusable),
    }
}

fn migrate(db: &mut Connection, migrations: &[&str]) -> Result<()> {
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query| db.query_row(query, [], |row| row.get::<_, u32>(0));
    ensure!(
        number("PRAGMA application_id")? == APPLICATION_ID
            || number("SELECT count(*) FROM sqlite_schema")? == 0,
        text!("it belongs to another program", "aparține altui program")
    );
    let version = number("PRAGMA user_version")?;
    let Some(missing) = migrations.get(version as usize..) else {
        bail!(text!(
            "its version, {version}, is for a newer cairn, so upgrade cairn",
            "versiunea ei, {version}, este pentru un cairn mai nou, așa că actualizați cairn"
        ));
    };
    for migration in missing {
        db.execute_batch(migration)?;
    }
    if !missing.is_empty() {
        db.pragma_update(None, "user_version", migrations.len() as u32)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    Ok(db.commit()?)
}

/// Every row of a query.
pub fn all<T>(
    db: &Connection,
    query: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(query)?.query_map(values, read)?.collect()
}

/// The first row of a query, if it has any.
pub fn first<T>(
    db: &Connection,
    query: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Option<T>> {
    let mut statement = db.prepare_cached(query)?;
    statement.query_map(values, read)?.next().transpose()
}

/// A column that holds JSON.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        (serde_json::from_str(value.as_str()?).map(Self)).map_err(FromSqlError::other)
    }
}

impl FromSql for Verdict {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Self::of_code(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_keeps_the_rows_and_a_failed_one_changes_nothing() {
        let first = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
        let second = "ALTER TABLE t ADD b DEFAULT 2";
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[first]).unwrap();
        assert!(migrate(&mut db, &[first, "DELETE FROM t", "nonsense"]).is_err());
        migrate(&mut db, &[first, second]).unwrap();
        let rows = all(&db, "SELECT a + b FROM t", [], |row| row.get::<_, u32>(0));
        assert_eq!(rows.unwrap(), [3]);
        let error = migrate(&mut db, &[first]).unwrap_err().to_string();
        assert!(error.contains("newer cairn"), "{error}");
    }
}
