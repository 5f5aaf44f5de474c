//! What a row of a Moodle worksheet says of when the work came.

use crate::base::dates;
use crate::base::names::words;
use crate::base::table::Line;
use crate::grading::policy::Deadline;
use crate::model::Late;

/// Moodle's words for lengths of time, in its commoner languages.
const DAYS: &str = "day days zi zile nap tag tage jour jours dia dias";
const YEARS: &str = "year years an ani ev jahr jahre ans ano anos";
const SHORTER: &str = "hour hours min mins sec secs ora ore minut minute secunda secunde perc mp stunde stunden \
    minuten sekunden heure heures hora horas minutos segundos";

/// The teacher's deadline comes before Moodle's, unless the status tells of an extension.
pub fn of(row: &Line, status: usize, deadline: Option<Deadline>) -> Option<Late> {
    let (status, later) = (row.cell(status), row.cells.iter().skip(status + 1));
    let stated = status
        .split(" - ")
        .skip(1)
        .find_map(days)
        .map(|days| Late { days: Some(days) });
    let has_extension = stated.is_none() && status.contains(char::is_numeric);
    let sent = later
        .filter(|cell| cell.len() < 64)
        .find_map(|cell| dates::parse(cell));
    match deadline.zip(sent).filter(|_| !has_extension) {
        Some((deadline, sent)) => deadline.missed_by(sent),
        None => stated,
    }
}

/// Reads `2 days 3 hours late` as 3.
fn days(text: &str) -> Option<u32> {
    let words = words(&text.replace(" de ", " "));
    let is = |word: &str, list: &str| list.split_whitespace().any(|it| it == word);
    let (mut days, mut has_begun_another) = (0_u32, false);
    for pair in words.windows(2) {
        match (pair[0].parse::<u16>().map(u32::from), &pair[1]) {
            (Ok(count), unit) if is(unit, DAYS) => days = days.saturating_add(count),
            (Ok(count), unit) if is(unit, YEARS) => days = days.saturating_add(365 * count),
            (Ok(_), unit) => has_begun_another |= is(unit, SHORTER),
            _ => {}
        }
    }
    Some(days.saturating_add(has_begun_another.into())).filter(|&days| days > 0)
}
