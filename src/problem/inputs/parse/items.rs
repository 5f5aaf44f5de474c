//! Reads one item, such as `a[n] 1..1000 sorted`.

use dashu_int::IBig;

use super::arithmetic::Names;
use super::choices;
use super::cursor::{Cursor, Mistake, unescaped};
use super::separators::{self, Grouped};
use crate::model::{Text, text};
use crate::problem::inputs::expression::Expression;
use crate::problem::inputs::shape::{Bounds, Characters, Item, Kind};

const DOTS: &[&str] = &["...", "..", "…"];
const SORTED: &[&str] = &["sorted", "sortat", "sortate"];
const DISTINCT: &[&str] = &["distinct", "distincte"];
const WORD: &[&str] = &["word", "cuvant", "cuvânt"];
/// What a programmer or a statement would call an item. None of them says enough.
const TYPES: &[&str] = &[
    "string", "str", "char", "int", "integer", "long", "float", "double", "real", "number", "sir",
    "șir", "caracter", "natural", "intreg", "întreg", "numar", "număr",
];
const USUAL_ALPHABET: &str = "a-z";
const LARGEST_ALPHABET: usize = 1000;

pub fn item(names: Names, line: usize, cursor: &mut Cursor) -> Result<Item, Mistake> {
    let at = *cursor;
    let Some(name) = cursor.name() else {
        return Err(at.mistake(text!(
            "an item starts with a name, as in `n 1..100`; commas part the items, so a decimal is written `0.5`, and a million `10^6`",
            "un element începe cu un nume, ca în `n 1..100`; virgulele despart elementele, deci un număr zecimal se scrie `0.5`, iar un milion `10^6`"
        )));
    };
    if names.find(name).is_some() {
        return Err(at.mistake(text!(
            "there is a `{name}` already; choose another name, or add a condition on a line of its own, as in `where {name} != 0`",
            "există deja un `{name}`; alegeți alt nume sau adăugați o condiție pe o linie separată, ca în `where {name} != 0`"
        )));
    }
    refuse_interval(*cursor)?;
    let mut count = None;
    if cursor.sign(&["["]) {
        count = Some(list_length(names, name, cursor)?);
    }
    cursor.sign(&[":", "∈"]);
    if names.find("in").is_none() {
        cursor.any_keyword(&["in", "în"]);
    }
    refuse_interval(*cursor)?;
    let mut item = Item {
        name: name.into(),
        line,
        kind: kind(names, name, cursor)?,
        count,
        is_sorted: false,
        is_distinct: false,
        conditions: Vec::new(),
        is_size: false,
    };
    if matches!(item.kind, Kind::Text(_)) && (item.count.is_some() || !cursor.is_at_end()) {
        return Err(at.mistake(text!(
            "a text takes the rest of its line; for several, write `n lines: {name} text 1..80 \"a-z \"`",
            "un text ocupă restul liniei; pentru mai multe, scrieți `n lines: {name} text 1..80 \"a-z \"`"
        )));
    }
    read_order(&mut item, cursor)?;
    Ok(item)
}

/// Bounds as mathematics writes them: `[1, 100]`, with nothing after it.
fn refuse_interval(at: Cursor) -> Result<(), Mistake> {
    let mut after = at;
    if !after.sign(&["["]) {
        return Ok(());
    }
    let inside = after.take_while(|it| it != ']');
    let ends = [";", "..", ","].iter().find_map(|it| inside.split_once(it));
    match ends {
        Some((low, high)) if after.sign(&["]"]) && after.is_at_end_of_item() => {
            let (low, high) = (low.trim(), high.trim());
            Err(at.mistake(text!(
                "bounds take no brackets; write `{low}..{high}`",
                "limitele se scriu fără paranteze; scrieți `{low}..{high}`"
            )))
        }
        _ => Ok(()),
    }
}

fn list_length(names: Names, name: &str, cursor: &mut Cursor) -> Result<Expression, Mistake> {
    let count = names.whole(cursor)?;
    let is_closed = cursor.sign(&["]"]);
    refuse_interval(*cursor)?;
    if !is_closed || cursor.rest().starts_with('[') {
        return Err(cursor.mistake(text!(
            "a list has one count in brackets, as in `{name}[n] 1..100`; a table is `n lines: {name}[m] 1..100`",
            "un șir are între paranteze doar numărul de valori, ca în `{name}[n] 1..100`; o matrice este `n lines: {name}[m] 1..100`"
        )));
    }
    Ok(count)
}

fn read_order(item: &mut Item, cursor: &mut Cursor) -> Result<(), Mistake> {
    let at = *cursor;
    loop {
        if cursor.any_keyword(SORTED) {
            item.is_sorted = true;
        } else if cursor.any_keyword(DISTINCT) {
            item.is_distinct = true;
        } else {
            break;
        }
    }
    if item.count.is_none() && (item.is_sorted || item.is_distinct) {
        return Err(at.mistake(text!(
            "only a list can be sorted or distinct, as in `a[n] 1..100 sorted`; for two numbers, write `where a < b`",
            "doar un șir poate fi `sorted` sau `distinct`, ca în `a[n] 1..100 sorted`; pentru două numere, scrieți `where a < b`"
        )));
    }
    Ok(())
}

fn kind(names: Names, name: &str, cursor: &mut Cursor) -> Result<Kind, Mistake> {
    let mut after = *cursor;
    if after.keyword("one") && after.keyword("of") {
        *cursor = after;
        return choices::read(cursor).map(Kind::Choice);
    }
    if cursor.any_keyword(WORD) {
        return characters(names, cursor, false).map(Kind::Word);
    }
    if cursor.keyword("text") {
        return characters(names, cursor, true).map(Kind::Text);
    }
    number(names, name, cursor)
}

fn say_what(name: &str) -> Text {
    text!(
        "say what `{name}` is: a number, as in `{name} 1..100`, or `{name} word 1..20 \"a-z\"`, `{name} text 1..80 \"a-z \"`, or `{name} one of yes no`",
        "spuneți ce este `{name}`: un număr, ca în `{name} 1..100`, sau `{name} word 1..20 \"a-z\"`, `{name} text 1..80 \"a-z \"` ori `{name} one of da nu`"
    )
}

fn number(names: Names, name: &str, cursor: &mut Cursor) -> Result<Kind, Mistake> {
    let (at, mut after) = (*cursor, *cursor);
    let first_word = after.name().filter(|it| names.find(it).is_none());
    let is_type = first_word.is_some_and(|it| TYPES.contains(&it.to_lowercase().as_str()));
    let own_part = cursor.rest().split(',').next().unwrap_or_default();
    let has_dots = DOTS.iter().any(|it| own_part.contains(it)) || own_part.contains('(');
    if is_type || own_part.starts_with(['<', '>', '=', '≤', '≥']) {
        return Err(at.mistake(say_what(name)));
    } else if !has_dots {
        after.take_while(|it| it != ',');
        separators::refuse_comma(at, after)?;
        return Err(at.mistake(say_what(name)));
    }
    let low = names.side(cursor)?;
    let low_end = *cursor;
    if !cursor.sign(DOTS) {
        return Err(cursor.mistake(say_what(name)));
    }
    let high_start = *cursor;
    let high = names.side(cursor)?;
    let grouped = Grouped::find(at, low_end).or_else(|| Grouped::find(high_start, *cursor));
    if let Some(number) = grouped.filter(|_| low.places != high.places) {
        return Err(number.in_bounds([
            (at.up_to(low_end), low.places),
            (high_start.up_to(*cursor), high.places),
        ]));
    }
    let places = low.places.max(high.places);
    let bounds = bounds(low.in_places(places), high.in_places(places), at)?;
    Ok(Kind::Number { bounds, places })
}

fn bounds(low: Expression, high: Expression, at: Cursor) -> Result<Bounds, Mistake> {
    match (&low, &high) {
        (Expression::Number(first), Expression::Number(last)) if first > last => {
            Err(at.mistake(text!(
                "the smaller bound comes first, as in `1..100`",
                "limita mai mică se scrie prima, ca în `1..100`"
            )))
        }
        _ => Ok(Bounds { low, high }),
    }
}

fn characters(names: Names, cursor: &mut Cursor, is_text: bool) -> Result<Characters, Mistake> {
    let at = *cursor;
    let has_length = (at.rest()).starts_with(|it: char| it.is_alphanumeric() || it == '(');
    let is_alphabet = ["a-z", "A-Z", "0-9"]
        .iter()
        .any(|it| at.rest().starts_with(it));
    if !has_length || is_alphabet {
        return Err(at.mistake(text!(
            "its length comes here, and then its characters, as in `1..20 \"a-z\"`",
            "aici urmează lungimea, apoi caracterele, ca în `1..20 \"a-z\"`"
        )));
    }
    let low = names.whole(cursor)?;
    let high = if cursor.sign(DOTS) {
        names.whole(cursor)?
    } else {
        low.clone()
    };
    if !is_text && matches!(&low, Expression::Number(it) if *it < IBig::ONE) {
        return Err(at.mistake(text!(
            "a word has at least one character; for a line that may be empty, write `text 0..20`",
            "un cuvânt are cel puțin un caracter; pentru o linie care poate fi goală, scrieți `text 0..20`"
        )));
    }
    let length = bounds(low, high, at)?;
    let at = *cursor;
    let quoted = cursor.quoted()?;
    if quoted.is_none() {
        refuse_bare_alphabet(at)?;
    }
    let alphabet = match quoted {
        Some(quoted) => alphabet(quoted),
        None if is_text => alphabet(&format!("{USUAL_ALPHABET} ")),
        None => alphabet(USUAL_ALPHABET),
    };
    let Some(alphabet) = alphabet else {
        return Err(at.mistake(text!(
            "list up to {LARGEST_ALPHABET} visible characters, with each range in order and any `-` last, as in `\"a-zA-Z0-9 .-\"`",
            "scrieți cel mult {LARGEST_ALPHABET} de caractere vizibile, cu intervalele în ordine și cu `-` la sfârșit, ca în `\"a-zA-Z0-9 .-\"`"
        )));
    };
    if !is_text && alphabet.contains(&' ') {
        return Err(at.mistake(text!(
            "a word has no spaces; write `text` in place of `word`, or take the space out",
            "un cuvânt nu are spații; scrieți `text` în loc de `word` sau scoateți spațiul"
        )));
    }
    Ok(Characters { length, alphabet })
}

fn refuse_bare_alphabet(at: Cursor) -> Result<(), Mistake> {
    let mut after = at;
    if at.is_at_end_of_item() || after.any_keyword(SORTED) || after.any_keyword(DISTINCT) {
        return Ok(());
    }
    let written = after.take_while(|it| !it.is_whitespace() && it != ',');
    if !written.contains('-') && !after.is_at_end_of_item() {
        return Ok(());
    }
    let characters = written.trim_matches(['[', ']']);
    Err(at.mistake(text!(
        "the characters stand in quotation marks, as in `\"{characters}\"`",
        "caracterele se scriu între ghilimele, ca în `\"{characters}\"`"
    )))
}

/// A `-` makes a range only between two letters or two digits, so `"+-*/"` is four signs.
/// The one other range is `" -~"`, which is all of printable ASCII.
fn alphabet(quoted: &str) -> Option<Vec<char>> {
    let (listed, mut alphabet) = (unescaped(quoted), Vec::new());
    let mut rest = listed.as_slice();
    while let [(first, _), after @ ..] = rest {
        rest = after;
        match after {
            [('-', false), (last, _), further @ ..]
                if (first.is_alphanumeric() && last.is_alphanumeric()) || *last == '~' =>
            {
                let is_one_class = first.is_uppercase() == last.is_uppercase()
                    && first.is_numeric() == last.is_numeric();
                (first <= last && is_one_class).then_some(())?;
                alphabet.extend((*first..=*last).take(LARGEST_ALPHABET + 1));
                rest = further;
            }
            _ => alphabet.push(*first),
        }
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    let is_visible = |it: &char| !it.is_control() && !it.is_whitespace() && *it != '\u{feff}';
    let is_fit =
        alphabet.iter().all(|it| *it == ' ' || is_visible(it)) && alphabet.iter().any(is_visible);
    (is_fit && alphabet.len() <= LARGEST_ALPHABET).then_some(alphabet)
}
