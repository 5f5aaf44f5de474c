//! Reads one item, such as `a[n] 1..1000 sorted`.

use dashu_int::IBig;

use super::arithmetic::Names;
use super::conditions::word;
use super::cursor::{Cursor, Mistake, unescaped};
use crate::model::text;
use crate::problem::inputs::expression::Expression;
use crate::problem::inputs::shape::{Bounds, Characters, Item, Kind};

const DOTS: &[&str] = &["...", "..", "…"];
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
    let mut count = None;
    if cursor.sign(&["["]) {
        count = Some(list_length(names, name, cursor)?);
    }
    cursor.sign(&[":"]);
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

fn list_length(names: Names, name: &str, cursor: &mut Cursor) -> Result<Expression, Mistake> {
    let count = names.whole(cursor)?;
    if !cursor.sign(&["]"]) || cursor.rest().starts_with('[') {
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
        if cursor.keyword("sorted") {
            item.is_sorted = true;
        } else if cursor.keyword("distinct") {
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
        return choices(cursor).map(Kind::Choice);
    }
    if cursor.keyword("word") {
        return characters(names, cursor, false).map(Kind::Word);
    }
    if cursor.keyword("text") {
        return characters(names, cursor, true).map(Kind::Text);
    }
    let at = *cursor;
    let what = at.mistake(text!(
        "say what `{name}` is: a number, as in `{name} 1..100`, or `{name} word 1..20 \"a-z\"`, `{name} text 1..80 \"a-z \"`, or `{name} one of yes no`",
        "spuneți ce este `{name}`: un număr, ca în `{name} 1..100`, sau `{name} word 1..20 \"a-z\"`, `{name} text 1..80 \"a-z \"` ori `{name} one of da nu`"
    ));
    let own_part = cursor.rest().split(',').next().unwrap_or_default();
    let has_dots = DOTS.iter().any(|it| own_part.contains(it)) || own_part.contains('(');
    if !has_dots || own_part.starts_with(['<', '>', '=', '≤', '≥']) {
        return Err(what);
    }
    let low = names.sum(cursor)?;
    if !cursor.sign(DOTS) {
        return Err(cursor.mistake(what.message));
    }
    let high = names.sum(cursor)?;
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

fn choices(cursor: &mut Cursor) -> Result<Vec<String>, Mistake> {
    let mut words = Vec::new();
    loop {
        let at = *cursor;
        let word = word(cursor, ",")?;
        if word.is_empty() || word.contains(|it: char| it.is_whitespace() || it.is_control()) {
            return Err(at.mistake(text!(
                "single words follow `one of`, with spaces between them, as in `op one of + - *`",
                "după `one of` urmează cuvinte, cu spații între ele, ca în `op one of + - *`"
            )));
        }
        if !words.contains(&word) {
            words.push(word);
        }
        if cursor.is_at_end() || cursor.rest().starts_with(',') {
            return Ok(words);
        }
    }
}

fn characters(names: Names, cursor: &mut Cursor, is_text: bool) -> Result<Characters, Mistake> {
    let at = *cursor;
    if !cursor
        .rest()
        .starts_with(|it: char| it.is_alphanumeric() || it == '(')
    {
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
    let alphabet = match cursor.quoted()? {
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
