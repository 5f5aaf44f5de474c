//! Where the contest stands at one moment: the contest file's plan, with what the teacher changed.

use rusqlite::{Connection, params};

use super::limits::MAX_EXTENSION_MINUTES;
use super::{Account, Contest, Opening, OrRefusal, Refusal};
use crate::model::text;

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

/// Its switches say what the teacher has chosen. What a student gets is in her [`super::Access`].
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub now: Millis,
    pub start: Millis,
    /// The first moment that is too late.
    pub end: Option<Millis>,
    /// How much later than that the last student finishes.
    pub(super) most_extra: Millis,
    /// When the scoreboard stops or stopped, even if that is lifted.
    pub freeze: Option<Millis>,
    /// What the freeze hides.
    pub true_standings: Opening,
    /// The data of tests other than the examples.
    pub tests: Opening,
    /// The scores, where the contest file keeps them back.
    pub results: Opening,
    pub is_upsolving: bool,
    pub joining_closed: bool,
}

/// A student's extra time, in place of any that she had.
#[derive(Clone, Copy)]
pub enum Extra {
    /// Minutes past the common end. If her time is already over, they count from now.
    AfterTheEnd(u32),
    /// Minutes. It never ends her time before the common end.
    FromNow(u32),
}

impl State {
    pub(super) fn read(db: &Connection) -> rusqlite::Result<Self> {
        let query = "SELECT *, start + duration + extension AS planned_end,
                     (SELECT coalesce(max(extra), 0) FROM accounts
                      WHERE extra > 0 AND NOT is_suspended AND departure ISNULL) AS most_extra
                     FROM contest";
        db.prepare_cached(query)?.query_row([], |row| {
            let moment = |column| row.get::<_, Option<Millis>>(column);
            let planned_end = moment("planned_end")?;
            let end = moment("fixed_end")?.or(planned_end);
            let pinned = moment("frozen_since")?.unwrap_or(Millis::MAX);
            let freeze = planned_end
                .zip(moment("freeze")?)
                .map(|(end, before)| pinned.min(end - before));
            Ok(Self {
                now: now(),
                start: row.get("start")?,
                end,
                most_extra: row.get("most_extra")?,
                freeze: freeze.filter(|&it| Some(it) < end),
                true_standings: row.get("freeze_lifted")?,
                tests: row.get("tests_shown")?,
                results: row.get("is_released")?,
                is_upsolving: row.get("is_upsolving")?,
                joining_closed: row.get("joining_closed")?,
            })
        })
    }

    /// With the end of a student who has so much extra time.
    pub fn with_extra(&self, extra: Millis) -> Self {
        Self {
            end: self.end.map(|end| end + extra),
            most_extra: self.most_extra - extra,
            ..*self
        }
    }

    pub fn phase(&self) -> Phase {
        match self.end {
            _ if self.now < self.start => Phase::Before,
            Some(end) if self.now >= end => Phase::Over,
            _ => Phase::Running,
        }
    }

    /// For those with extra time too.
    pub fn is_over_for_all(&self) -> bool {
        self.with_extra(self.most_extra).phase() == Phase::Over
    }

    /// When a freeze began, even if it is lifted.
    pub fn freeze_began(&self) -> Option<Millis> {
        self.freeze.filter(|&freeze| freeze <= self.now)
    }
}

/// What was opened after the end is secret again once everyone has more time. Returns whether they have.
pub fn close_if_reopened(db: &Connection, old: &State) -> rusqlite::Result<bool> {
    let is_reopened = old.phase() == Phase::Over && State::read(db)?.phase() != Phase::Over;
    if is_reopened {
        db.execute(
            "UPDATE contest SET tests_shown = ?1, is_released = ?1, is_upsolving = 0,
             freeze_lifted = iif(freeze_lifted = ?2, ?1, freeze_lifted)",
            [Opening::Closed as i64, Opening::AtOwnEnd as i64],
        )?;
    }
    Ok(is_reopened)
}

impl Contest {
    pub fn state(&self) -> rusqlite::Result<State> {
        self.store.read(State::read)
    }

    /// With her own end.
    pub fn state_for(&self, account: Option<&Account>) -> rusqlite::Result<State> {
        Ok(self.state()?.with_extra(account.map_or(0, |it| it.extra)))
    }

    /// The students whose extra time has yet to end.
    pub fn with_extra_time_left(&self, state: &State) -> OrRefusal<Vec<Account>> {
        let has_some_left =
            |it: &Account| it.extra > 0 && state.with_extra(it.extra).phase() != Phase::Over;
        Ok(self.competitors()?.filter(has_some_left).collect())
    }

    /// Does nothing once the contest has started.
    pub fn start_now(&self) -> OrRefusal<()> {
        self.store
            .write(|db| db.execute("UPDATE contest SET start = min(start, ?)", [now()]))?;
        Ok(())
    }

    /// Negative minutes are taken back. After the end, more count from now. A freeze that has begun
    /// stays where it is, since moving it would show what it hides. `seen_end` is the end that the
    /// teacher means to move: once it has moved, the same request does nothing.
    pub fn extend(&self, minutes: i32, seen_end: Option<Millis>) -> OrRefusal<()> {
        check_minutes(minutes.unsigned_abs(), 1)?;
        self.store.write(|db| {
            let state = State::read(db)?;
            let end = end_of(&state)?;
            if seen_end.is_some_and(|seen| seen != end) {
                return Err(Refusal::Malformed(text!(
                    "The end has already been moved, so nothing more was changed. Check the new end, and press again if you mean it.",
                    "Finalul a fost deja mutat, așa că nu s-a mai schimbat nimic. Verificați noul final și apăsați din nou dacă asta doriți.",
                )));
            }
            let waited = if minutes > 0 { (state.now - end).max(0) } else { 0 };
            let added = Millis::from(minutes) * MINUTE + waited;
            ensure_not_past(end + added, &state)?;
            db.execute(
                "UPDATE contest SET extension = extension + iif(fixed_end ISNULL, ?1, 0),
                 fixed_end = fixed_end + ?1, frozen_since = ?2",
                params![added, state.freeze_began()],
            )?;
            // Extra time that has been used is not given a second time.
            db.execute("UPDATE accounts SET extra = max(extra - ?, 0)", [waited])?;
            close_if_reopened(db, &state)?;
            Ok(())
        })
    }

    /// It changes nothing for the others, and never takes away a submission that was in time.
    pub fn give_extra(&self, student: i64, wanted: Extra) -> OrRefusal<()> {
        let (Extra::AfterTheEnd(minutes) | Extra::FromNow(minutes)) = wanted;
        check_minutes(minutes, 0)?;
        let length = Millis::from(minutes) * MINUTE;
        self.store.write(|db| {
            let state = State::read(db)?;
            let end = end_of(&state)?;
            let query = "SELECT extra FROM accounts WHERE id = ?";
            let had: Millis = db.query_row(query, [student], |row| row.get(0))?;
            let has_finished = state.with_extra(had).phase() == Phase::Over;
            let extra = match wanted {
                _ if has_finished && minutes == 0 => had,
                Extra::AfterTheEnd(_) if !has_finished => {
                    ensure_not_past(end + length, &state)?;
                    length
                }
                _ => (after_the_last_submission() + length - end).max(0),
            };
            db.execute(
                "UPDATE accounts SET extra = ? WHERE id = ?",
                [extra, student],
            )?;
            Ok(())
        })
    }

    /// For those with extra time too. All that was sent so far still counts.
    pub fn end_now(&self) -> OrRefusal<()> {
        self.store.write(|db| {
            let state = State::read(db)?;
            if state.phase() == Phase::Before || self.rules.practice {
                return Err(Refusal::NotStarted);
            }
            let now = after_the_last_submission();
            let end = state.end.map_or(now, |end| end.min(now));
            db.execute("UPDATE contest SET fixed_end = ?", [end])?;
            db.execute("UPDATE accounts SET extra = min(extra, ?)", [now - end])?;
            Ok(())
        })
    }
}

/// The present, as an end under which a submission of this very millisecond counts.
fn after_the_last_submission() -> Millis {
    std::thread::sleep(std::time::Duration::from_millis(1));
    now()
}

fn check_minutes(minutes: u32, least: u32) -> OrRefusal<()> {
    match (least..=MAX_EXTENSION_MINUTES).contains(&minutes) {
        true => Ok(()),
        false => Err(Refusal::Malformed(text!(
            "Give a whole number of minutes, from {least} to {MAX_EXTENSION_MINUTES}.",
            "Scrieți un număr întreg de minute, de la {least} la {MAX_EXTENSION_MINUTES}.",
        ))),
    }
}

fn end_of(state: &State) -> OrRefusal<Millis> {
    state.end.ok_or_else(|| {
        Refusal::Malformed(text!(
            "This contest has no end. Its file needs a duration for that.",
            "Concursul nu are sfârșit. Pentru asta, fișierul lui trebuie să aibă o durată.",
        ))
    })
}

/// An end in the past would take away submissions that were in time.
fn ensure_not_past(end: Millis, state: &State) -> OrRefusal<()> {
    match end > state.now.max(state.start) {
        true => Ok(()),
        false => Err(Refusal::Malformed(text!(
            "That would put the end in the past. Take back less, or end the contest now.",
            "Finalul ar ajunge în trecut. Luați înapoi mai puțin timp sau încheiați concursul acum.",
        ))),
    }
}
