//! Where the contest stands at one moment: the contest file's plan, with what the teacher changed.

use rusqlite::Connection;

use super::Contest;

/// Since 1970, in UTC.
pub type Millis = i64;

pub const MINUTE: Millis = 60_000;

pub fn now() -> Millis {
    jiff::Timestamp::now().as_millisecond()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Before,
    Running,
    Over,
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub now: Millis,
    pub start: Millis,
    /// The first moment that is too late.
    pub end: Option<Millis>,
    /// When the public scoreboard stops, or stopped. `None` once that is lifted.
    pub freeze: Option<Millis>,
    /// Whether students see the data of tests other than the examples.
    pub tests_shown: bool,
    pub joining_closed: bool,
}

impl State {
    pub(super) fn read(db: &Connection) -> rusqlite::Result<Self> {
        let query = "SELECT *, start + duration + extension AS end FROM contest";
        db.prepare_cached(query)?.query_row([], |row| {
            let moment = |column| row.get::<_, Option<Millis>>(column);
            let (end, pinned) = (moment("end")?, moment("frozen_since")?);
            let planned = end.zip(moment("freeze")?).map(|(end, freeze)| end - freeze);
            let is_lifted: bool = row.get("freeze_lifted")?;
            Ok(Self {
                now: now(),
                start: row.get("start")?,
                end,
                freeze: (planned.filter(|_| !is_lifted))
                    .map(|planned| pinned.map_or(planned, |pinned| pinned.min(planned))),
                tests_shown: row.get("tests_shown")?,
                joining_closed: row.get("joining_closed")?,
            })
        })
    }

    pub fn phase(&self) -> Phase {
        match self.end {
            _ if self.now < self.start => Phase::Before,
            Some(end) if self.now >= end => Phase::Over,
            _ => Phase::Running,
        }
    }

    /// The freeze outlasts the contest, until the teacher lifts it.
    pub fn frozen_since(&self) -> Option<Millis> {
        self.freeze.filter(|&freeze| freeze <= self.now)
    }
}

/// Tests that were shown after the end are secret again once there is more time.
pub fn hide_tests_if_reopened(db: &Connection, old: &State) -> rusqlite::Result<()> {
    let new = State::read(db)?;
    if old.phase() == Phase::Over && new.phase() != Phase::Over {
        db.execute("UPDATE contest SET tests_shown = 0", [])?;
    }
    Ok(())
}

impl Contest {
    pub fn state(&self) -> rusqlite::Result<State> {
        self.store.read(State::read)
    }
}
