//! Brings the stored clock in line with the contest file's `start`, `duration` and `freeze`.
//!
//! The teacher's decisions go where the submissions go. A start under which they still count only
//! corrects the clock. Any other begins a new [sitting](super::sittings), or brings an earlier one back.

use std::time::Duration;

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rusqlite::{Connection, params};

use super::store::first;
use super::{Millis, Rules, State, clock, secrets, sittings};
use crate::model::{Text, text};

const PRACTICE: &str = "practice";
const NO_START: &str = "";

pub struct Scheduled {
    /// Students took part in this sitting, and it had ended.
    pub is_finished: bool,
    /// For the teacher.
    pub warnings: Vec<Text>,
}

/// The start that the contest file asks for.
struct Plan<'a> {
    /// As in the column `contest.plan`.
    written: &'a str,
    moment: Millis,
}

/// What becomes of the stored start.
enum Start {
    Stays,
    Corrected(Millis),
    Afresh,
}

pub fn adopt(db: &Connection, rules: &Rules) -> Result<Scheduled> {
    let plan = Plan::of(rules);
    db.execute(
        "INSERT OR IGNORE INTO contest (id, instance, join_code, plan, start, tests_shown)
         VALUES (1, ?, ?, ?, ?, ?)",
        params![
            secrets::code(1)?,
            secrets::code(2)?,
            plan.written,
            plan.moment,
            rules.practice
        ],
    )?;
    let old_plan: String = db.query_row("SELECT plan FROM contest", [], |row| row.get(0))?;
    let mut warnings = Vec::new();
    let start = if old_plan == plan.written {
        Start::Stays
    } else if old_plan == PRACTICE || rules.practice {
        ensure_no_submissions(db, old_plan == PRACTICE)?;
        Start::Afresh
    } else {
        follow_start(db, rules, &plan, &mut warnings)?
    };

    let old = State::read(db)?;
    // A trial run must not use the contest up.
    let was_trial = old.is_over_for_all() && !sittings::is_used(db)?;
    let start = match start {
        _ if was_trial => None,
        Start::Afresh => None,
        Start::Corrected(moment) => Some(moment),
        Start::Stays if plan.written == NO_START => Some(old.start.min(old.now)),
        Start::Stays => Some(old.start),
    };
    let Some(start) = start else {
        begin_afresh(db, rules, &plan)?;
        return Ok(Scheduled {
            is_finished: false,
            warnings,
        });
    };
    set_times(db, rules, &plan, start)?;
    db.execute("UPDATE contest SET frozen_since = ?", [old.freeze_began()])?;
    if clock::close_if_reopened(db, &old)? {
        warnings.push(text!(
            "the contest was over, and is open again. Tests, results and upsolving that you had \
             opened stay closed until you open them at the desk",
            "concursul se încheiase și este din nou deschis. Testele, rezultatele și rezolvarea \
             după concurs rămân închise până le deschideți de la catedră"
        ));
    }
    Ok(Scheduled {
        is_finished: old.is_over_for_all(),
        warnings,
    })
}

impl<'a> Plan<'a> {
    fn of(rules: &'a Rules) -> Self {
        let (written, moment) = match &rules.start {
            _ if rules.practice => (PRACTICE, 0),
            Some(start) => (start.written.as_str(), start.moment.as_millisecond()),
            None => (NO_START, clock::now()),
        };
        Self { written, moment }
    }
}

/// Open practice would show a contest's secrets, and a contest would count what was only practice.
fn ensure_no_submissions(db: &Connection, was_practice: bool) -> Result<()> {
    let query = "SELECT 1 FROM submissions JOIN accounts ON account = accounts.id
                 WHERE NOT is_teacher";
    if first(db, query, [], |_| Ok(()))?.is_none() {
        return Ok(());
    }
    let Text { en, ro } = if was_practice {
        text!("open practice", "un antrenament liber")
    } else {
        text!("a contest", "un concurs")
    };
    bail!(text!(
        "this data folder holds {en}; name another one with --data",
        "acest dosar de date conține {ro}; alegeți altul cu --data"
    ))
}

/// Makes current the sitting that a changed `start` means.
fn follow_start(
    db: &Connection,
    rules: &Rules,
    plan: &Plan,
    warnings: &mut Vec<Text>,
) -> Result<Start> {
    let (current, is_used) = (sittings::current(db)?, sittings::is_used(db)?);
    if is_used {
        sittings::remember_start(db)?;
    }
    let earlier = sittings::earlier_start(db, plan.written, plan.moment)?;
    // Taking `start` out of the file does not undo a contest that is under way.
    if plan.written == NO_START && (is_used || earlier.is_none()) {
        return Ok(Start::Stays);
    }
    sittings::forget_start(db, plan.written)?;
    let (meant, start) = match earlier {
        Some(earlier) => (Some(earlier.sitting), earlier.moment),
        None => {
            let end = millis(rules.duration).map_or(Millis::MAX, |it| plan.moment + it);
            (sittings::covered(db, plan.moment, end)?, plan.moment)
        }
    };
    match meant {
        Some(sitting) if sitting == current => {}
        Some(sitting) => {
            warnings.extend(set_aside(db)?);
            sittings::bring_back(db, sitting)?;
            warnings.push(text!(
                "the contest of {began} is back, with its appeals and questions. For a new one, \
                 give `start` another date",
                "concursul din {began} a revenit, cu contestațiile și întrebările lui. Pentru \
                 unul nou, scrieți altă dată la `start`",
                began = as_written(start)?
            ));
        }
        None if is_used => {
            let is_open_to_all = State::read(db)?.is_over_for_all() && rules.roster.is_none();
            warnings.extend(set_aside(db)?);
            let reset =
                "UPDATE contest SET extension = 0, joining_closed = joining_closed AND NOT ?";
            db.execute(reset, [is_open_to_all])?;
            return Ok(Start::Afresh);
        }
        // It is only put off, so what the teacher has prepared stays.
        None => return Ok(Start::Afresh),
    }
    Ok(match sittings::is_used(db)? {
        true => Start::Corrected(start),
        false => Start::Afresh,
    })
}

/// Says how to get the sitting back, if students took part in it.
fn set_aside(db: &Connection) -> Result<Option<Text>> {
    let (began, is_used) = (as_written(State::read(db)?.start)?, sittings::is_used(db)?);
    sittings::set_aside(db)?;
    Ok(is_used.then(|| {
        text!(
            "the earlier contest is set aside, with its appeals, questions, announcements and \
             extra time. start = \"{began}\" brings it back",
            "concursul de dinainte este pus deoparte, cu contestațiile, întrebările, anunțurile și \
             timpul suplimentar. start = \"{began}\" îl aduce înapoi"
        )
    }))
}

fn begin_afresh(db: &Connection, rules: &Rules, plan: &Plan) -> rusqlite::Result<usize> {
    // Time that was added after the end includes the wait until then.
    db.execute(
        "UPDATE contest SET extension = iif(start + duration + min(extension, 0) > ?, extension, 0),
         tests_shown = ?, frozen_since = NULL, freeze_lifted = 0, fixed_end = NULL,
         is_released = 0, is_upsolving = 0",
        params![clock::now(), rules.practice],
    )?;
    set_times(db, rules, plan, plan.moment)
}

fn set_times(
    db: &Connection,
    rules: &Rules,
    plan: &Plan,
    start: Millis,
) -> rusqlite::Result<usize> {
    db.execute(
        "UPDATE contest SET plan = ?, start = ?, duration = ?, freeze = ?",
        params![
            plan.written,
            start,
            millis(rules.duration),
            millis(rules.freeze)
        ],
    )
}

fn millis(length: Option<Duration>) -> Option<Millis> {
    length.map(|length| length.as_millis() as Millis)
}

/// As a contest file gives a `start`.
fn as_written(moment: Millis) -> Result<String> {
    let local = Timestamp::from_millisecond(moment)?.to_zoned_datetime(TimeZone::system());
    Ok(local.strftime("%Y-%m-%d %H:%M:%S").to_string())
}
