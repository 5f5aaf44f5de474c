//! Moments as people and scripts read them. People get the server's own time zone.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::contest::{Account, Millis, Phase, Rules, State};
use crate::model::{Text, text};

fn timestamp(moment: Millis) -> Timestamp {
    Timestamp::from_millisecond(moment).unwrap_or_default()
}

/// As RFC 3339, in UTC.
pub fn exact(moment: Millis) -> String {
    format!("{:.3}", timestamp(moment))
}

/// Such as `14:05`, with the date if that is not today.
pub fn minute(moment: Millis) -> String {
    local(moment, "%H:%M")
}

pub fn second(moment: Millis) -> String {
    local(moment, "%H:%M:%S")
}

fn local(moment: Millis, format: &str) -> String {
    let zone = TimeZone::system();
    let here = |moment: Timestamp| -> ZonedDateTime { moment.to_zoned_datetime(zone.clone()) };
    let (moment, today) = (here(timestamp(moment)), here(Timestamp::now()).date());
    match moment.date() {
        date if date == today => moment.strftime(format).to_string(),
        date => format!("{date} {}", moment.strftime(format)),
    }
}

/// Such as `Friday 5 March, 18:00`, with the year if that is not this one.
pub fn day_and_minute(moment: DateTime) -> Text {
    const DAYS: [&str; 7] = [
        "luni",
        "marți",
        "miercuri",
        "joi",
        "vineri",
        "sâmbătă",
        "duminică",
    ];
    const MONTHS: [&str; 12] = [
        "ianuarie",
        "februarie",
        "martie",
        "aprilie",
        "mai",
        "iunie",
        "iulie",
        "august",
        "septembrie",
        "octombrie",
        "noiembrie",
        "decembrie",
    ];
    let rest = match moment.year() == TimeZone::system().to_datetime(Timestamp::now()).year() {
        true => moment.strftime(", %H:%M"),
        false => moment.strftime(" %Y, %H:%M"),
    };
    let weekday = DAYS[moment.weekday().to_monday_zero_offset() as usize];
    let (day, month) = (moment.day(), MONTHS[moment.month() as usize - 1]);
    Text {
        en: format!("{}{rest}", moment.strftime("%A %-d %B")),
        ro: format!("{weekday}, {day} {month}{rest}"),
    }
}

/// A time of the teacher's clock, as [`exact`] gives it.
pub fn exact_local(moment: DateTime) -> Option<String> {
    Some(exact(
        TimeZone::system()
            .to_timestamp(moment)
            .ok()?
            .as_millisecond(),
    ))
}

/// Where the contest stands, in a few words.
pub fn schedule(rules: &Rules, state: &State) -> Text {
    let (start, end) = (minute(state.start), state.end.map(minute));
    match (state.phase(), end) {
        _ if rules.practice => text!("Open practice", "Antrenament liber"),
        (Phase::Before, None) => text!("Starts at {start}", "Începe la {start}"),
        (Phase::Before, Some(end)) => text!(
            "Starts at {start}, ends at {end}",
            "Începe la {start}, se termină la {end}"
        ),
        (Phase::Running, Some(end)) => text!("Ends at {end}", "Se termină la {end}"),
        (Phase::Over, Some(end)) => text!("Ended at {end}", "S-a încheiat la {end}"),
        (_, None) => text!(
            "Running, with no set end",
            "În desfășurare, fără oră de final"
        ),
    }
}

/// A student's extra time: its length, or after the common end her own end.
pub fn extra(state: &State, student: &Account) -> Text {
    match state.end.filter(|_| state.phase() == Phase::Over) {
        Some(end) => {
            let end = minute(end + student.extra);
            text!("until {end}", "până la {end}")
        }
        None => Text::verbatim(format!("+{} min", student.extra_minutes())),
    }
}
