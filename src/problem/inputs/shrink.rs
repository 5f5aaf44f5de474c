//! Makes an input simpler in one way at a time: with fewer values, smaller numbers or plainer text.
//!
//! An edit need not keep the input valid. Numbers are then pulled back into their bounds, and whatever
//! the validator still refuses is dropped.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use dashu_int::IBig;

use super::expression::Expression;
use super::read;
use super::scope::Scope;
use super::shape::{ItemId, Kind, Repeat, Shape};
use super::values::{Cell, Input, Row, Value, power_of_ten};

const MOST_OFFERED: usize = 60;
/// Fewer are offered of a large input.
const MOST_BYTES: usize = 16 << 20;
/// Of each item, only so many values are edited one by one.
const MOST_EDITED: usize = 12;

enum Edit {
    /// Takes these positions out of everything that the item counts.
    Remove(ItemId, Range<usize>),
    /// Takes these characters out of one of the item's values.
    Cut(ItemId, usize, Range<usize>),
    /// Makes every number of the input so many times smaller.
    Divide(u32),
    /// Replaces the item's numbers with their ranks.
    Rank(ItemId),
    Replace(ItemId, usize, Value),
}

pub fn smaller(shape: &Shape, bytes: &[u8]) -> Vec<Vec<u8>> {
    let Ok(input) = read::input(shape, bytes) else {
        return Vec::new();
    };
    let most = (MOST_BYTES / bytes.len().max(1)).clamp(4, MOST_OFFERED);
    let mut seen = HashSet::new();
    let edited = edits(shape, &input).into_iter().map(|edit| {
        let mut input = input.clone();
        apply(shape, &mut input, edit);
        pull_into_bounds(shape, &mut input);
        input.write(shape)
    });
    let is_simpler = |it: &Vec<u8>| (it.len(), it.as_slice()) < (bytes.len(), bytes);
    let simpler = edited.filter(|it| is_simpler(it) && seen.insert(blake3::hash(it)));
    simpler
        .filter(|it| read::input(shape, it).is_ok())
        .take(most)
        .collect()
}

/// Each sort of edit gets its turn, with the boldest of each first.
fn edits(shape: &Shape, input: &Input) -> Vec<Edit> {
    let mut sorts: Vec<Vec<Edit>> = Vec::new();
    for (id, item) in shape.items.iter().enumerate() {
        let values = input.values(shape, id).take(MOST_EDITED).enumerate();
        for (at, value) in values {
            match value {
                Value::Number(size) if item.is_size && shape.is_single(id) => {
                    let parts = parts(usize::try_from(size).unwrap_or(0));
                    sorts.insert(0, parts.map(|it| Edit::Remove(id, it)).collect());
                }
                Value::Text(text) if !matches!(item.kind, Kind::Choice(_)) => {
                    sorts.push(
                        parts(text.chars().count())
                            .map(|it| Edit::Cut(id, at, it))
                            .collect(),
                    );
                }
                _ => {}
            }
            let simpler = simpler_values(&item.kind, value).into_iter();
            sorts.push(simpler.map(|it| Edit::Replace(id, at, it)).collect());
        }
        if !shape.is_single(id) {
            sorts.push(vec![Edit::Rank(id)]);
        }
    }
    sorts.push(vec![Edit::Divide(1000), Edit::Divide(10), Edit::Divide(2)]);
    let mut queue = VecDeque::from_iter(sorts.into_iter().map(Vec::into_iter));
    let mut all = Vec::new();
    while let Some(mut sort) = queue.pop_front() {
        all.extend(sort.by_ref().take(4));
        if sort.len() > 0 {
            queue.push_back(sort);
        }
    }
    all
}

/// All of a length, then its halves, its quarters and so on, and last its end alone.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length), |it| (*it > 1).then(|| it.div_ceil(2)));
    let of_size = move |size: usize| {
        (0..length)
            .step_by(size)
            .map(move |start| start..length.min(start.saturating_add(size)))
    };
    sizes
        .filter(|it| *it > 0)
        .flat_map(of_size)
        .take(40)
        .chain((length > 0).then(|| length - 1..length))
}

fn simpler_values(kind: &Kind, value: &Value) -> Vec<Value> {
    match (kind, value) {
        (Kind::Number { places, .. }, Value::Number(number)) => simpler_numbers(number, *places)
            .into_iter()
            .map(Value::Number)
            .collect(),
        (Kind::Choice(words), _) => words.iter().cloned().map(Value::Text).collect(),
        (Kind::Word(characters) | Kind::Text(characters), Value::Text(text)) => {
            let is_letter = |it: &char| characters.alphabet.binary_search(it).is_ok();
            let plainer = |old: char| {
                let plainest = ['a', 'A', '0']
                    .into_iter()
                    .find(|it| is_letter(it) && *it < old)?;
                old.is_alphanumeric()
                    .then(|| Value::Text(text.replace(old, &plainest.to_string())))
            };
            text.chars().take(MOST_EDITED).filter_map(plainer).collect()
        }
        _ => Vec::new(),
    }
}

fn simpler_numbers(number: &IBig, places: usize) -> Vec<IBig> {
    let sign = number.signum();
    let unit = power_of_ten(places);
    let digits = number.to_string().trim_start_matches('-').len();
    let mut all = Vec::from_iter((0..=4).map(|it| &unit * &sign * it));
    all.extend([
        number / power_of_ten(digits / 2),
        number % power_of_ten(digits.div_ceil(2)),
    ]);
    all.extend((5..=9).map(|it| &unit * &sign * it));
    all.extend([
        number / 10,
        number % power_of_ten(digits - 1),
        number / &unit * &unit,
        -number,
    ]);
    // Steps that halve, as a search for a threshold takes them.
    all.extend([1, 2, 3, 5, 8, 12, 16, 22, 28].map(|shift| number - number / (IBig::ONE << shift)));
    all.extend([number - &sign * 2, number - sign]);
    all
}

fn apply(shape: &Shape, input: &mut Input, edit: Edit) {
    match edit {
        Edit::Remove(size, part) => remove(shape, input, size, &part),
        Edit::Cut(item, at, part) => {
            if let Some(Value::Text(text)) = input.values_mut(shape, item).nth(at) {
                *text = String::from_iter(without(text.chars(), &part))
                    .trim()
                    .into();
            }
        }
        Edit::Divide(divisor) => {
            for item in (0..shape.items.len()).filter(|it| !shape.items[*it].is_size) {
                change_numbers(shape, input, item, |it| it / divisor);
            }
        }
        Edit::Rank(item) => {
            let mut all =
                Vec::from_iter(input.values(shape, item).filter_map(Value::number).cloned());
            all.push(IBig::ZERO);
            all.sort_unstable();
            all.dedup();
            let rank = |number: &IBig| IBig::from(all.partition_point(|it| it < number));
            change_numbers(shape, input, item, |it| rank(it) - rank(&IBig::ZERO));
        }
        Edit::Replace(item, at, value) => {
            if let Some(slot) = input.values_mut(shape, item).nth(at) {
                *slot = value;
            }
        }
    }
}

fn change_numbers(shape: &Shape, input: &mut Input, item: ItemId, change: impl Fn(&IBig) -> IBig) {
    for value in input.values_mut(shape, item) {
        if let Value::Number(number) = value {
            *number = change(number);
        }
    }
}

fn without<T>(all: impl IntoIterator<Item = T>, part: &Range<usize>) -> impl Iterator<Item = T> {
    let kept = all
        .into_iter()
        .enumerate()
        .filter(|(at, _)| !part.contains(at));
    kept.map(|(_, it)| it)
}

fn remove(shape: &Shape, input: &mut Input, size: ItemId, part: &Range<usize>) {
    change_numbers(shape, input, size, |it| it - part.len());
    for (id, item) in shape.items.iter().enumerate() {
        let counts_values = item.count.as_ref().is_some_and(|it| it.names(size));
        let counts_characters = item.kind.bounds().is_some_and(|it| it.low.names(size));
        for cell in input.cells_mut(shape, id) {
            if let Cell::List(values) = cell
                && counts_values
            {
                *values = without(std::mem::take(values), part).collect();
            }
            for value in cell.values_mut().iter_mut().filter(|_| counts_characters) {
                if let Value::Text(text) = value {
                    *text = without(text.chars(), part).collect();
                }
            }
        }
    }
    for (at, line) in shape.lines.iter().enumerate() {
        let rows = std::mem::take(&mut input.0[at]);
        input.0[at] = match &line.repeat {
            Repeat::Edges { vertices, .. } if vertices.names(size) => without_vertices(rows, part),
            repeat if repeat.count().is_some_and(|it| it.names(size)) => {
                without(rows, part).collect()
            }
            _ => rows,
        };
        if let Repeat::Edges {
            edges: Expression::Item(edges),
            ..
        } = &line.repeat
        {
            let left = input.0[at].len();
            change_numbers(shape, input, *edges, |_| left.into());
        }
    }
}

/// Each vertex that goes is merged with a neighbour, so that a tree stays one.
fn without_vertices(mut rows: Vec<Row>, part: &Range<usize>) -> Vec<Row> {
    let goes = |vertex: usize| part.contains(&(vertex - 1));
    let mut neighbours = HashMap::<usize, Vec<usize>>::new();
    let mut queue = VecDeque::new();
    for [a, b] in rows.iter().filter_map(|it| it.edge) {
        for (from, to) in [(a, b), (b, a)] {
            neighbours.entry(from).or_default().push(to);
            if !goes(from) {
                queue.push_back((to, from));
            }
        }
    }
    let mut merged = HashMap::new();
    while let Some((vertex, into)) = queue.pop_front() {
        if goes(vertex) && !merged.contains_key(&vertex) {
            merged.insert(vertex, into);
            queue.extend(
                neighbours
                    .get(&vertex)
                    .into_iter()
                    .flatten()
                    .map(|it| (*it, into)),
            );
        }
    }
    let renamed = |vertex: usize| {
        let kept = if goes(vertex) {
            *merged.get(&vertex)?
        } else {
            vertex
        };
        Some(if kept > part.end {
            kept - part.len()
        } else {
            kept
        })
    };
    let mut seen = HashSet::new();
    rows.retain_mut(|row| match row.edge.map(|it| it.map(renamed)) {
        Some([Some(a), Some(b)]) if a != b && seen.insert([a.min(b), a.max(b)]) => {
            row.edge = Some([a, b]);
            true
        }
        _ => false,
    });
    rows
}

/// It also cuts each list and each run of lines to its count.
fn pull_into_bounds(shape: &Shape, input: &mut Input) {
    let mut scope = Scope::new(shape);
    for (line, rows) in shape.lines.iter().zip(&mut input.0) {
        rows.truncate(
            line.repeat
                .count()
                .and_then(|it| scope.count(it))
                .unwrap_or(usize::MAX),
        );
        for (id, cell) in rows
            .iter_mut()
            .flat_map(|row| line.items.clone().zip(&mut row.cells))
        {
            let (item, interval) = (&shape.items[id], scope.allowed(id));
            if let Cell::List(values) = cell {
                values.truncate(
                    item.count
                        .as_ref()
                        .and_then(|it| scope.count(it))
                        .unwrap_or(usize::MAX),
                );
            }
            for value in cell.values_mut() {
                if let (Value::Number(number), Some(interval)) = (&mut *value, &interval) {
                    *number = interval.nearest(std::mem::take(number));
                }
            }
            if item.is_sorted {
                cell.values_mut().sort();
            }
            if let Cell::One(value) = cell {
                scope.set(id, value.clone());
            }
        }
    }
}
