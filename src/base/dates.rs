//! Dates and lengths of time as teachers and learning platforms write them, in local time.
//!
//! Every word has to be understood, in one language and in one way. Anything else is not guessed at.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex_lite::Regex;

use super::names::fold;
use super::pattern;

const SHORTEST_ABBREVIATION: usize = 3;
const MOODLES_ABBREVIATIONS: [&str; 4] = ["min", "mins", "sec", "secs"];
const LONGEST_DATE: usize = 200;

/// One language's line of `calendar.txt`, folded.
struct Vocabulary {
    /// The forms of each month. Empty where months go by their numbers.
    months: Vec<Vec<String>>,
    other_words: Vec<String>,
    days: Vec<String>,
    shorter_units: Vec<String>,
}

static LANGUAGES: LazyLock<Vec<Vocabulary>> = LazyLock::new(|| {
    let lines = include_str!("calendar.txt").lines();
    lines.filter_map(Vocabulary::read).collect()
});
static HALF_OF_DAY: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d *([ap])\.? ?m\.?$"));
/// Countries differ on which number of `05/03/2027` is the month.
static DOUBTFUL_ORDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\D*\d\d?[-/]\d\d?[-/]"));

impl Vocabulary {
    fn read(line: &str) -> Option<Self> {
        let columns: Vec<&str> = line.split('|').collect();
        let [_, months, other_words, days, shorter_units] = columns[..] else {
            return None;
        };
        let list = |words: &str| words.split_whitespace().map(fold).collect();
        let forms = |month: &str| month.split('/').map(fold).collect();
        (!line.starts_with('#')).then(|| Self {
            months: months.split_whitespace().map(forms).collect(),
            other_words: list(other_words),
            days: list(days),
            shorter_units: list(shorter_units),
        })
    }

    /// The months that one of the words may name, if the others are words of a date too.
    fn months_named(&self, words: &[&str]) -> Vec<i8> {
        let mut months = Vec::new();
        for word in words {
            let mut others = words.iter().filter(|other| *other != word);
            if others.all(|other| is_among(other, &self.other_words)) {
                let named = (1..)
                    .zip(&self.months)
                    .filter(|(_, forms)| is_among(word, forms));
                months.extend(named.map(|(month, _)| month));
            }
        }
        months
    }
}

fn is_among(word: &str, known: &[String]) -> bool {
    let may_be_short = word.chars().count() >= SHORTEST_ABBREVIATION;
    known
        .iter()
        .any(|it| it == word || (may_be_short && it.starts_with(word)))
}

/// To the minute. A date alone stands for its last minute.
pub fn parse(text: &str) -> Option<DateTime> {
    if text.len() > LONGEST_DATE {
        return None;
    }
    let text = fold(text.trim());
    let (text, half) = match HALF_OF_DAY.captures(&text).and_then(|it| it.get(1)) {
        Some(half) => (&text[..half.start()], Some(half.as_str())),
        None => (text.as_str(), None),
    };
    let numbers: Vec<&str> = runs(text, |c| c.is_ascii_digit()).collect();
    // `T` parts the date from the time in `2026-03-02T22:15`.
    let words: Vec<&str> = runs(text, char::is_alphabetic)
        .filter(|it| *it != "t")
        .collect();

    let (date, time) = match (named_month(&words), &numbers[..]) {
        (Some(month), [year, day, time @ ..]) if year.len() == 4 => (date(year, month, day), time),
        (Some(month), [day, year, time @ ..]) => (date(year, month, day), time),
        _ if !names_no_month(&words) || DOUBTFUL_ORDER.is_match(text) => return None,
        (_, [year, month, day, time @ ..]) if year.len() == 4 => {
            (date(year, month.parse().ok()?, day), time)
        }
        (_, [day, month, year, time @ ..]) => (date(year, month.parse().ok()?, day), time),
        _ => return None,
    };
    Some(date?.to_datetime(time_of_day(time, half)?))
}

fn runs(text: &str, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |c| !belongs(c))
        .filter(|run| !run.is_empty())
}

fn named_month(words: &[&str]) -> Option<i8> {
    if words.is_empty() {
        return None;
    }
    let months: BTreeSet<i8> = LANGUAGES
        .iter()
        .flat_map(|it| it.months_named(words))
        .collect();
    months.first().copied().filter(|_| months.len() == 1)
}

fn names_no_month(words: &[&str]) -> bool {
    let knows_all = |it: &Vocabulary| words.iter().all(|word| is_among(word, &it.other_words));
    words.is_empty() || LANGUAGES.iter().any(knows_all)
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    if year.len() != 4 {
        return None;
    }
    Date::new(year.parse().ok()?, month, day.parse().ok()?).ok()
}

fn time_of_day(numbers: &[&str], half: Option<&str>) -> Option<Time> {
    let (hour, minute): (i8, &str) = match numbers {
        [] if half.is_none() => (23, "59"),
        [hour, minute] | [hour, minute, _] if minute.len() == 2 => (hour.parse().ok()?, minute),
        _ => return None,
    };
    let hour = match half {
        Some("a") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

/// How many days a length of time reaches into: 3 for `2 days 3 hours late`.
pub fn days_begun(text: &str) -> Option<u32> {
    let text = fold(text).replace(" de ", " ");
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let count: u32 = runs(&text, |c| c.is_ascii_digit()).next()?.parse().ok()?;
    let unit = runs(&text[start..], char::is_alphabetic).next()?;
    let has_second_unit = runs(&text, |c| c.is_ascii_digit()).count() > 1;

    let is_day = |word: &str| {
        LANGUAGES
            .iter()
            .any(|it| it.days.iter().any(|day| day == word))
    };
    let is_shorter = MOODLES_ABBREVIATIONS.contains(&unit)
        || LANGUAGES
            .iter()
            .any(|it| it.shorter_units.iter().any(|it| it == unit));
    if is_shorter {
        // A language may put each unit before its number.
        (!runs(&text, char::is_alphabetic).any(is_day)).then_some(1)
    } else {
        count
            .checked_add(has_second_unit.into())
            .filter(|_| is_day(unit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_has_many_spellings() {
        for text in [
            "2026-03-02 22:15",
            "2026-03-02T22:15:40",
            "2026-03-02-22-15-00",
            "2.03.2026 22:15",
            "Monday, 2 March 2026, 10:15\u{202f}PM",
            "Monday, March 2, 2026, 10:15 PM",
            "luni, 2 martie 2026, 22:15",
            "Mon 2 Mar 2026 10:15 p.m.",
            "Montag, 2. März 2026, 22:15",
            "lunes, 2 de marzo de 2026, 22:15",
            "2026. március 2., hétfő, 22:15",
            "понедельник, 2 марта 2026 г., 22:15",
            "2026年 03月 2日(月曜日) 22:15",
        ] {
            assert_eq!(
                parse(text),
                Some(jiff::civil::date(2026, 3, 2).at(22, 15, 0, 0)),
                "{text}"
            );
        }
    }

    #[test]
    fn what_is_not_understood_whole_is_unknown() {
        for text in [
            "02/03/2026",
            "2026-02-30",
            "2026-03-02 25:00",
            "-",
            "2 March",
            "Dydd Llun, 2 Mawrth 2026, 22:15",
            "Δευτέρα, 2 Μαρτίου 2026, 10:15 μμ",
            "2 listopada 2026",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_weekday_tells_the_language_of_a_month() {
        let month = |text| parse(text).unwrap().month();
        assert_eq!(month("poniedziałek, 2 listopada 2026, 22:15"), 11);
        assert_eq!(month("petak, 2. listopada 2026., 22:15"), 10);
    }

    #[test]
    fn each_day_that_is_begun_counts() {
        for (text, days) in [
            ("2 days 3 hours late", Some(3)),
            ("1 day late", Some(1)),
            ("5 mins 10 secs late", Some(1)),
            ("20 de zile 1 oră întârziere", Some(21)),
            ("2 Tage 3 Stunden zu spät", Some(3)),
            ("3 óra 5 perc késés", Some(1)),
            ("2 ddiwrnod 3 awr yn hwyr", None),
            ("1 year 2 days late", None),
            ("siku 2 saa 3", None),
            ("days 2 hours 3", None),
            ("Opóźnienie: 2 dni 3 godzin", Some(3)),
        ] {
            assert_eq!(days_begun(text), days, "{text}");
        }
    }
}
