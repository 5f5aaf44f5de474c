//! Refuses a number whose points or commas could be read in two ways. In Romanian `10.000` is ten
//! thousand and `0,5` is a half.

use super::cursor::{Cursor, Mistake};
use crate::model::text;

const GROUP: usize = 3;

/// A number such as `10.000`, whose point may part the thousands.
pub struct Grouped<'a> {
    at: Cursor<'a>,
    written: &'a str,
}

impl<'a> Grouped<'a> {
    /// The first that stands between two places.
    pub fn find(start: Cursor<'a>, end: Cursor<'a>) -> Option<Self> {
        let mut cursor = start;
        while cursor.rest().len() > end.rest().len() {
            let at = cursor;
            let word = cursor.take_while(|it| it.is_alphanumeric() || "._".contains(it));
            let written = word.split("..").next().unwrap_or_default();
            if is_grouped(written, '.') {
                return Some(Self { at, written });
            } else if word.is_empty() {
                cursor.advance(cursor.rest().chars().next()?.len_utf8());
            }
        }
        None
    }

    /// Where no decimal can be meant.
    pub fn as_whole(&self) -> Mistake {
        without_separators(self.at, self.written)
    }

    /// Where it is compared with whole numbers.
    pub fn in_condition(&self) -> Mistake {
        let decimal = match self.written.trim_end_matches('0') {
            same if same == self.written => format!("{same}0"),
            shorter => shorter.trim_end_matches('.').to_owned(),
        };
        self.either(&self.written.replace('.', ""), &decimal)
    }

    /// Where the two bounds, each written with so many places, do not agree.
    pub fn in_bounds(&self, bounds: [(&str, usize); 2]) -> Mistake {
        let most = bounds[0].1.max(bounds[1].1);
        let digits = self.written.replace('.', "");
        let whole = bounds.map(|(bound, _)| bound.replace(self.written, &digits));
        let decimal = bounds.map(|(bound, places)| padded(bound, places, most));
        self.either(&whole.join(".."), &decimal.join(".."))
    }

    fn either(&self, whole: &str, decimal: &str) -> Mistake {
        let written = self.written;
        self.at.mistake(text!(
            "`{written}` can be read in two ways; write `{whole}` if the point parts the thousands, or `{decimal}` if decimals follow it",
            "`{written}` se poate citi în două feluri; scrieți `{whole}` dacă punctul desparte miile sau `{decimal}` dacă după el urmează zecimale"
        ))
    }
}

/// The same bound, with `wanted` places.
fn padded(bound: &str, places: usize, wanted: usize) -> String {
    let is_numeral = |it: char| it.is_ascii_digit() || it == '.';
    let zeros = "0".repeat(wanted - places);
    if places == wanted {
        bound.to_owned()
    } else if !bound.trim_start_matches('-').chars().all(is_numeral) {
        format!("{bound}+0.{}", "0".repeat(wanted))
    } else if places == 0 {
        format!("{bound}.{zeros}")
    } else {
        format!("{bound}{zeros}")
    }
}

fn is_grouped(written: &str, separator: char) -> bool {
    let Some((first, rest)) = written.split_once(separator) else {
        return false;
    };
    let are_digits = |it: &str| it.bytes().all(|it| it.is_ascii_digit());
    (1..=GROUP).contains(&first.len())
        && are_digits(first)
        && !first.starts_with('0')
        && (rest.split(separator)).all(|it| it.len() == GROUP && are_digits(it))
}

fn without_separators(at: Cursor, written: &str) -> Mistake {
    let digits = written.replace(['.', ','], "");
    at.mistake(text!(
        "write `{digits}`, with no separators",
        "scrieți `{digits}`, fără separatori"
    ))
}

/// For a number that starts `at` this place, such as `1.000.000`.
pub fn refuse_several_points(at: Cursor) -> Result<(), Mistake> {
    let mut end = at;
    end.take_while(|it| it.is_ascii_digit() || it == '.');
    match Grouped::find(at, end) {
        Some(number) if number.written.matches('.').count() > 1 => Err(number.as_whole()),
        _ => Ok(()),
    }
}

/// For arithmetic from `start` that has stopped at `end`, in the middle of `0,5` or `1,000`.
pub fn refuse_comma(start: Cursor, end: Cursor) -> Result<(), Mistake> {
    let read = start.up_to(end);
    let before = read.trim_end_matches(|it: char| it.is_ascii_digit());
    let mut at = start;
    at.advance(before.len());
    let mut after = at;
    let written = after.take_while(|it| it.is_ascii_digit() || it == ',');
    let written = written.trim_end_matches(',');
    if before.len() == read.len() || !written.contains(',') {
        return Ok(());
    } else if is_grouped(written, ',') {
        return Err(without_separators(at, written));
    }
    let decimal = written.replace(',', ".");
    Err(at.mistake(text!(
        "a decimal is written with a point, as in `{decimal}`, since commas part the items",
        "un număr zecimal se scrie cu punct, ca în `{decimal}`, fiindcă virgulele despart elementele"
    )))
}
