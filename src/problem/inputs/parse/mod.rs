//! Turns a description into a [`Shape`]. A mistake is named at its place, with an example.

mod arithmetic;
mod choices;
mod conditions;
mod cursor;
mod items;
mod separators;

use self::arithmetic::{MOST_BRACKETS, Names, has_one_value, many_values};
use self::cursor::Cursor;
pub use self::cursor::Mistake;
use super::draw::{MOST_BYTES, MOST_VALUES, Refusal};
use super::expression::{Comparison, Condition, Expression, Operator};
use super::shape::{ItemId, Kind, Line, Repeat, Requirement, Shape};
use crate::model::{MIB, text};

const LINES: &[&str] = &["lines", "line", "linii", "linie"];
const MOST_LINES: usize = 100;
const MOST_ITEMS: usize = 100;
const LONGEST_LINE: usize = 500;

pub fn shape(text: &str) -> Result<Shape, Mistake> {
    let mut shape = Shape::default();
    for (line, number) in text.lines().zip(1..) {
        let mut cursor = Cursor::new(line, number);
        if cursor.is_at_end() {
            continue;
        }
        let is_too_long = line.len() > LONGEST_LINE || line.matches('(').count() > MOST_BRACKETS;
        if is_too_long || number > MOST_LINES || shape.items.len() > MOST_ITEMS {
            let message = text!(
                "a description has up to {MOST_LINES} lines and {MOST_ITEMS} names, and a line up to {LONGEST_LINE} characters and {MOST_BRACKETS} brackets; use lists, such as `a[50] 1..9`",
                "o descriere are cel mult {MOST_LINES} de linii și {MOST_ITEMS} de nume, iar o linie cel mult {LONGEST_LINE} de caractere și {MOST_BRACKETS} de paranteze; folosiți șiruri, precum `a[50] 1..9`"
            );
            let start = String::from_iter(line.chars().take(60));
            return Err(Cursor::new(&start, number).mistake(message));
        }
        if cursor.keyword("where") {
            add_conditions(&mut shape, &mut cursor)?;
        } else {
            add_line(&mut shape, &mut cursor)?;
        }
    }
    if shape.lines.is_empty() {
        let message = text!(
            "describe the input line by line, as in `n 1..100`",
            "descrieți intrarea linie cu linie, ca în `n 1..100`"
        );
        return Err(Mistake::at(text, 1, 1, message));
    }
    mark_sizes(&mut shape);
    Ok(shape)
}

fn add_line(shape: &mut Shape, cursor: &mut Cursor) -> Result<(), Mistake> {
    let (line, first, start) = (shape.lines.len(), shape.items.len(), *cursor);
    let repeat = repeat(
        Names {
            shape,
            line: Some(line),
        },
        cursor,
    )?;
    let is_graph = matches!(repeat, Repeat::Edges { .. });
    for condition in needs_of_repeat(&repeat) {
        require(shape, condition, start);
    }
    shape.lines.push(Line {
        repeat,
        items: first..first,
        number: cursor.number,
    });
    if is_graph && cursor.is_at_end() {
        return Ok(());
    } else if is_graph {
        cursor.sign(&[",", ":"]);
    }
    loop {
        let item = items::item(
            Names {
                shape,
                line: Some(line),
            },
            line,
            cursor,
        )?;
        shape.items.push(item);
        shape.lines[line].items.end += 1;
        if let Some(condition) = room_for_distinct(shape, shape.items.len() - 1) {
            require(shape, condition, start);
        }
        if cursor.is_at_end() {
            return Ok(());
        } else if !cursor.sign(&[","]) {
            return Err(left_over(*cursor));
        }
    }
}

fn left_over(cursor: Cursor) -> Mistake {
    let mut after = cursor;
    cursor.mistake(if after.keyword("where") {
        text!(
            "a condition stands on a line of its own; start a new line here",
            "o condiție stă pe o linie separată; începeți aici o linie nouă"
        )
    } else if cursor.rest().starts_with(|it: char| it.is_ascii_digit() || it == '.') {
        text!(
            "write a number with no spaces or separators, as in `1000000` or `10^6`",
            "scrieți numărul fără spații sau separatori, ca în `1000000` sau `10^6`"
        )
    } else {
        text!(
            "a comma goes between two items, as in `n 1..10, k 1..n`; only `sorted` or `distinct` can follow a list",
            "între două elemente se pune virgulă, ca în `n 1..10, k 1..n`; după un șir poate urma doar `sorted` sau `distinct`"
        )
    })
}

fn repeat(names: Names, cursor: &mut Cursor) -> Result<Repeat, Mistake> {
    let is_tree = cursor.keyword("tree");
    if is_tree || cursor.keyword("graph") {
        let mut count = || match cursor.is_at_end() {
            true => Err(cursor.mistake(text!(
                "write `tree n`, or `graph n m` for n vertices and m edges",
                "scrieți `tree n` sau, pentru n vârfuri și m muchii, `graph n m`"
            ))),
            false => names.whole(cursor),
        };
        let vertices = count()?;
        let edges = if is_tree {
            one_less(&vertices)
        } else {
            count()?
        };
        let is_connected = cursor.keyword("connected") || is_tree;
        return Ok(Repeat::Edges {
            vertices,
            edges,
            is_connected,
        });
    }
    if !says_lines(names, *cursor) {
        return Ok(Repeat::Once);
    }
    let count = names.whole(cursor)?;
    if !cursor.any_keyword(LINES) || !cursor.sign(&[":"]) {
        return Err(cursor.mistake(text!(
            "lines that repeat are written as in `n lines: x 1..100`",
            "liniile care se repetă se scriu ca în `n lines: x 1..100`"
        )));
    }
    if cursor.is_at_end() {
        return Err(cursor.mistake(text!(
            "say here, on the same line, what each of them holds, as in `n lines: x 1..100, y 1..100`",
            "spuneți aici, pe aceeași linie, ce conține fiecare, ca în `n lines: x 1..100, y 1..100`"
        )));
    } else if says_lines(names, *cursor) {
        return Err(cursor.mistake(text!(
            "only single lines can repeat; a table is `n lines: a[m] 1..100`, and blocks of lines need a `generator`",
            "se poate repeta doar câte o linie; o matrice este `n lines: a[m] 1..100`, iar pentru blocuri de linii trebuie un `generator`"
        )));
    }
    Ok(Repeat::Times(count))
}

/// Whether "lines" follows something, before any bounds or other words of an item.
fn says_lines(names: Names, cursor: Cursor) -> bool {
    let start = cursor.rest().split("..").next().unwrap_or_default();
    let start = start.split('#').next().unwrap_or_default().to_lowercase();
    // An item may be called `linii`, and be another's lower bound.
    let is_keyword = |word: &str| names.find(word).is_none() || start.contains(&format!("{word}:"));
    let words = start.split([' ', '\t', ':']).skip(1);
    let mut words = words.take_while(|it| !["of", "word", "text"].contains(it));
    words.any(|it| LINES.contains(&it) && is_keyword(it))
}

fn one_less(count: &Expression) -> Expression {
    count
        .clone()
        .with(Operator::Subtract, Expression::number(1))
}

/// As conditions, these steer the earlier numbers to where the graph exists.
fn needs_of_repeat(repeat: &Repeat) -> Vec<Condition> {
    let Repeat::Edges {
        vertices,
        edges,
        is_connected,
    } = repeat
    else {
        return Vec::new();
    };
    let ends = edges
        .clone()
        .with(Operator::Multiply, Expression::number(2));
    let ordered_pairs = vertices
        .clone()
        .with(Operator::Multiply, one_less(vertices));
    let mut needs = vec![Condition::Compare(ends, Comparison::AtMost, ordered_pairs)];
    if *is_connected {
        needs.push(Condition::Compare(
            edges.clone(),
            Comparison::AtLeast,
            one_less(vertices),
        ));
    }
    needs
}

fn room_for_distinct(shape: &Shape, item: ItemId) -> Option<Condition> {
    let item = &shape.items[item];
    let count = item.count.as_ref().filter(|_| item.is_distinct)?;
    let span = match &item.kind {
        Kind::Number { bounds, .. } => bounds
            .high
            .clone()
            .with(Operator::Subtract, bounds.low.clone()),
        Kind::Choice(words) => Expression::number(words.len() - 1),
        Kind::Word(_) | Kind::Text(_) => return None,
    };
    Some(Condition::Compare(
        one_less(count),
        Comparison::AtMost,
        span,
    ))
}

/// Gives it to the last item that it names.
fn require(shape: &mut Shape, condition: Condition, at: Cursor) {
    if let Some(last) = condition.items().into_iter().max() {
        shape.items[last].conditions.push(Requirement {
            condition,
            source: at.line.trim().into(),
            line: at.number,
        });
    }
}

fn add_conditions(shape: &mut Shape, cursor: &mut Cursor) -> Result<(), Mistake> {
    let at = *cursor;
    let whole = conditions::list(Names { shape, line: None }, cursor)?;
    if !cursor.is_at_end() {
        return Err(cursor.mistake(text!(
            "join conditions with `and` or `or`, as in `a != b and a < 10`",
            "legați condițiile cu `and` sau `or`, ca în `a != b and a < 10`"
        )));
    }
    for condition in whole.into_parts() {
        let named = condition.items();
        let Some(&last) = named.iter().max() else {
            return Err(at.mistake(text!(
                "a condition is about something in the input, as in `n <= 1000`",
                "o condiție se referă la ceva din intrare, ca în `n <= 1000`"
            )));
        };
        let is_unclear = |item: &&ItemId| {
            **item != last && !has_one_value(shape, **item, shape.items[last].line)
        };
        if let Some(item) = named.iter().find(is_unclear) {
            return Err(many_values(&shape.items[*item].name, at));
        }
        require(shape, condition, at);
    }
    Ok(())
}

fn mark_sizes(shape: &mut Shape) {
    let mut counts = Vec::new();
    for line in &shape.lines {
        counts.extend(line.repeat.count());
        if let Repeat::Edges { vertices, .. } = &line.repeat {
            counts.push(vertices);
        }
    }
    for item in &shape.items {
        counts.extend(&item.count);
        if let Kind::Word(characters) | Kind::Text(characters) = &item.kind {
            counts.push(&characters.length.low);
        }
    }
    let mut sizes = Vec::from_iter(counts.into_iter().flat_map(Expression::items));
    while let Some(id) = sizes.pop() {
        let item = &mut shape.items[id];
        if !item.is_size {
            item.is_size = true;
            // A size cannot be small unless its lower bound is.
            sizes.extend(item.kind.bounds().into_iter().flat_map(|it| it.low.items()));
        }
    }
}

impl Mistake {
    pub(super) fn of_refusal(source: &str, shape: &Shape, refusal: Refusal) -> Self {
        let (line, message) = match refusal {
            Refusal::Unmet { line } => (
                line,
                text!(
                    "cairn finds no input that meets this; check the bounds and conditions up to here, or let the bounds say more, as in `b a+1..100`",
                    "cairn nu găsește nicio intrare care să respecte aceasta; verificați limitele și condițiile de până aici sau puneți mai mult în limite, ca în `b a+1..100`"
                ),
            ),
            Refusal::Huge { line } => (
                line,
                text!(
                    "a test could have over {megabytes} MB or {millions} million values; lower the counts, or add a condition such as `where n*m <= 10^6`",
                    "un test ar putea avea peste {megabytes} MB sau {millions} milioane de valori; micșorați numărul lor sau adăugați o condiție precum `where n*m <= 10^6`",
                    megabytes = MOST_BYTES as u64 / MIB,
                    millions = MOST_VALUES / 1_000_000
                ),
            ),
        };
        let line = line.max(shape.lines.first().map_or(1, |it| it.number));
        let own_line = source.lines().nth(line - 1).unwrap_or_default();
        Cursor::new(own_line, line).mistake(message)
    }
}
