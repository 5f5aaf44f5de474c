//! The validator: reads an input as its description says, or tells the first thing that differs.

use std::collections::{HashMap, HashSet};
use std::str::Lines;

use dashu_int::IBig;

use super::expression::Expression;
use super::scope::{Interval, Scope};
use super::shape::{Item, ItemId, Kind, Line, Repeat, Shape};
use super::values::{Cell, Edge, Input, Row, Value, power_of_ten, spelt};
use crate::base::encoding;
use crate::model::{Text, text};

const LONGEST_QUOTE: usize = 30;
/// No bound has more digits, and reading a longer number would take long.
const LONGEST_NUMBER: usize = 110_000;
/// So many lines that may be empty can be left out at the end, as editors do.
const MOST_LEFT_OUT: usize = 1000;

pub fn input(shape: &Shape, bytes: &[u8]) -> Result<Input, Text> {
    let text = encoding::decode(bytes);
    let mut reader = Reader {
        scope: Scope::new(shape),
        lines: text.lines(),
        number: 0,
        left_out: 0,
        rest: "",
    };
    reader.all().map_err(|Text { en, ro }| {
        let number = reader.number;
        text!(
            "line {number} of the input: {en}",
            "linia {number} a intrării: {ro}"
        )
    })
}

struct Reader<'a> {
    scope: Scope<'a>,
    lines: Lines<'a>,
    /// Of the line that is being read.
    number: usize,
    left_out: usize,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn all(&mut self) -> Result<Input, Text> {
        let lines = self.scope.shape.lines.iter();
        let input = Input(
            lines
                .map(|line| self.rows(line))
                .collect::<Result<_, _>>()?,
        );
        if let Some(skipped) = self.lines.position(|line| !line.trim().is_empty()) {
            self.number += skipped + 1;
            return Err(text!(
                "the input should have ended before it",
                "intrarea trebuia să se termine înaintea ei"
            ));
        }
        Ok(input)
    }

    fn count(&self, count: &Expression) -> Result<usize, Text> {
        self.scope.count(count).ok_or_else(no_value)
    }

    fn rows(&mut self, line: &Line) -> Result<Vec<Row>, Text> {
        let count = line.repeat.count().map_or(Ok(1), |it| self.count(it))?;
        let vertices = match &line.repeat {
            Repeat::Edges { vertices, .. } => Some(self.count(vertices)?),
            _ => None,
        };
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..count {
            self.next_line()?;
            let edge = vertices.map(|it| self.edge(it, &mut seen)).transpose()?;
            let cells = line
                .items
                .clone()
                .map(|it| self.cell(it))
                .collect::<Result<_, _>>()?;
            if let Some(more) = self.word() {
                let more = quote(more);
                return Err(text!(
                    "it should end before `{more}`",
                    "trebuia să se termine înainte de `{more}`"
                ));
            }
            rows.push(Row { edge, cells });
        }
        if matches!(
            line.repeat,
            Repeat::Edges {
                is_connected: true,
                ..
            }
        ) && components(vertices.unwrap_or(0), &rows) > 1
        {
            return Err(text!(
                "the edges up to here do not connect all the vertices",
                "muchiile de până aici nu leagă toate vârfurile"
            ));
        }
        Ok(rows)
    }

    fn next_line(&mut self) -> Result<(), Text> {
        self.number += 1;
        let line = self.lines.next();
        self.left_out += usize::from(line.is_none());
        self.rest = line.unwrap_or_default();
        if self.left_out > MOST_LEFT_OUT {
            return Err(text!("it is missing", "lipsește"));
        }
        Ok(())
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let (word, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        self.rest = rest;
        Some(word).filter(|it| !it.is_empty())
    }

    fn edge(&mut self, vertices: usize, seen: &mut HashSet<Edge>) -> Result<Edge, Text> {
        let mut vertex = || {
            self.word()?
                .parse()
                .ok()
                .filter(|it| (1..=vertices).contains(it))
        };
        match (vertex(), vertex()) {
            (Some(from), Some(to)) if from == to => Err(text!(
                "an edge cannot join a vertex to itself",
                "o muchie nu poate lega un vârf de el însuși"
            )),
            (Some(from), Some(to)) if seen.insert([usize::min(from, to), usize::max(from, to)]) => {
                Ok([from, to])
            }
            (Some(_), Some(_)) => Err(text!(
                "this edge was given before",
                "această muchie a mai fost dată"
            )),
            _ => Err(text!(
                "it should start with two vertices from 1 to {vertices}",
                "trebuie să înceapă cu două vârfuri de la 1 la {vertices}"
            )),
        }
    }

    fn cell(&mut self, id: ItemId) -> Result<Cell, Text> {
        let item = &self.scope.shape.items[id];
        let (name, bounds) = (&item.name, self.scope.bounds(id));
        let Some(count) = &item.count else {
            let value = self.value(id, bounds.as_ref())?;
            return value
                .map(Cell::One)
                .ok_or_else(|| text!("`{name}` is missing", "lipsește `{name}`"));
        };
        let (count, mut values) = (self.count(count)?, Vec::new());
        for found in 0..count {
            values.push(self.value(id, bounds.as_ref())?.ok_or_else(|| {
                text!(
                    "the number of values in `{name}` is {found}, and should be {count}",
                    "numărul de valori din `{name}` este {found}, dar trebuie să fie {count}"
                )
            })?);
        }
        if item.is_sorted && !values.is_sorted() {
            return Err(text!(
                "`{name}` is not in increasing order",
                "`{name}` nu este în ordine crescătoare"
            ));
        }
        if item.is_distinct && HashSet::<&Value>::from_iter(&values).len() < count {
            return Err(text!(
                "a value of `{name}` is repeated",
                "o valoare din `{name}` se repetă"
            ));
        }
        Ok(Cell::List(values))
    }

    /// `None` at the end of the line.
    fn value(&mut self, id: ItemId, bounds: Option<&Interval>) -> Result<Option<Value>, Text> {
        let item = &self.scope.shape.items[id];
        let word = match item.kind {
            Kind::Text(_) => Some(std::mem::take(&mut self.rest).trim()),
            _ => self.word(),
        };
        let Some(word) = word else {
            return Ok(None);
        };
        let value = value_of(item, word, bounds)?;
        match self.scope.set(id, value.clone()) {
            None => Ok(Some(value)),
            Some(failed) => {
                let (name, word, source) = (&item.name, quote(word), &failed.source);
                Err(text!(
                    "`{name}` is {word}, which does not go with `{source}`",
                    "`{name}` este {word}, ceea ce nu respectă `{source}`"
                ))
            }
        }
    }
}

fn value_of(item: &Item, word: &str, bounds: Option<&Interval>) -> Result<Value, Text> {
    let name = &item.name;
    let refused = |Text { en, ro }: Text| {
        let word = quote(word);
        text!(
            "`{name}` is `{word}`, and should be {en}",
            "`{name}` este `{word}`, dar trebuie să fie {ro}"
        )
    };
    match &item.kind {
        Kind::Choice(words) if words.iter().any(|it| it == word) => Ok(Value::Text(word.into())),
        Kind::Choice(words) => {
            let words = words.join(" ");
            Err(refused(text!("one of {words}", "una dintre {words}")))
        }
        Kind::Number { places, .. } => {
            let bounds = bounds.ok_or_else(no_value)?;
            let number = number(word, *places).filter(|it| bounds.contains(it));
            number
                .map(Value::Number)
                .ok_or_else(|| refused(wanted_number(bounds, *places)))
        }
        Kind::Word(characters) | Kind::Text(characters) => {
            let is_foreign = |it: &char| characters.alphabet.binary_search(it).is_err();
            if let Some(foreign) = word.chars().find(is_foreign) {
                return Err(text!(
                    "`{name}` may not hold `{foreign}`",
                    "`{name}` nu poate conține `{foreign}`"
                ));
            }
            let (length, bounds) = (word.chars().count(), bounds.ok_or_else(no_value)?);
            if !bounds.contains(&length.into()) {
                let Interval { low, high } = bounds;
                return Err(text!(
                    "the length of `{name}` is {length}, and should be from {low} to {high}",
                    "lungimea lui `{name}` este {length}, dar trebuie să fie de la {low} la {high}"
                ));
            }
            Ok(Value::Text(word.into()))
        }
    }
}

fn wanted_number(bounds: &Interval, places: usize) -> Text {
    let [low, high] = [&bounds.low, &bounds.high].map(|it| quote(&spelt(it, places)));
    match places {
        0 => text!(
            "a whole number from {low} to {high}",
            "un număr întreg de la {low} la {high}"
        ),
        _ => text!(
            "a number from {low} to {high}, with no more decimals than those",
            "un număr de la {low} la {high}, cu cel mult tot atâtea zecimale"
        ),
    }
}

/// As a whole number of its last places.
fn number(word: &str, places: usize) -> Option<IBig> {
    if places == 0
        && let Ok(small) = word.parse::<i64>()
    {
        return Some(small.into());
    }
    let (whole, fraction) = word
        .split_once('.')
        .filter(|_| places > 0)
        .unwrap_or((word, ""));
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    let is_number = !digits.is_empty()
        && digits
            .bytes()
            .chain(fraction.bytes())
            .all(|it| it.is_ascii_digit());
    (is_number && word.len() <= LONGEST_NUMBER).then_some(())?;
    let fraction = fraction.trim_end_matches('0');
    let missing = places.checked_sub(fraction.len())?;
    Some(format!("{whole}{fraction}").parse::<IBig>().ok()? * power_of_ten(missing))
}

fn no_value() -> Text {
    text!(
        "the numbers before it make a count negative, or a bound impossible",
        "numerele dinainte fac un număr de valori negativ sau o limită imposibilă"
    )
}

fn quote(word: &str) -> String {
    let mut start = String::from_iter(word.chars().take(LONGEST_QUOTE));
    if start.len() < word.len() {
        start.push('…');
    }
    start
}

/// How many parts the graph of these rows has.
pub fn components(vertices: usize, rows: &[Row]) -> usize {
    let mut parents = HashMap::<usize, usize>::new();
    for edge in rows.iter().filter_map(|row| row.edge) {
        let [from, to] = edge.map(|mut vertex| {
            while let Some(&parent) = parents.get(&vertex) {
                let next = parents.get(&parent).copied().unwrap_or(parent);
                parents.insert(vertex, next);
                vertex = next;
            }
            vertex
        });
        if from != to {
            parents.insert(from, to);
        }
    }
    vertices - parents.len()
}
