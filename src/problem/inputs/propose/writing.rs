//! Puts a layout into the words of a description, and gives its items their names.

use std::collections::HashMap;

use super::edges::{self, Edges, Kind};
use super::layout::{Count, Line, Place, Row, Shape, is_counting};
use super::values::{Bounds, Characters, Values};

const COUNTS: &[&str] = &["n", "m", "k", "q"];
const NUMBERS: &[&str] = &["a", "b", "c", "d", "e", "f"];
const IN_ROWS: &[&str] = &["x", "y", "z", "w"];
const ARRAYS: &[&str] = &["v", "u"];
const WORDS: &[&str] = &["s", "t"];
const CHOICES: &[&str] = &["op", "kind"];
/// Fewer values than these may all be within a count, or in order, by chance.
const ENOUGH_FOR_A_BOUND: usize = 5;
const ENOUGH_FOR_ORDER: usize = 10;

struct Writer<'l, 'a> {
    lines: &'l [Line<'a>],
    /// By the position of their line.
    graphs: HashMap<usize, Edges>,
    bounds: Bounds,
    /// Of the single items that have been written.
    names: HashMap<Place, String>,
    taken: Vec<String>,
}

pub fn describe(lines: &[Line], bounds: Bounds) -> String {
    let graphs = (0..lines.len()).filter_map(|it| Some((it, edges::find(lines, it)?)));
    let mut writer = Writer {
        lines,
        graphs: graphs.collect(),
        bounds,
        names: HashMap::new(),
        taken: Vec::new(),
    };
    Vec::from_iter((0..lines.len()).map(|number| writer.line(number))).join("\n")
}

impl Writer<'_, '_> {
    fn line(&mut self, number: usize) -> String {
        let line = &self.lines[number];
        let mut items = Vec::new();
        let graph = self.graphs.get(&number).zip(line.repeats);
        items.extend(graph.map(|(edges, count)| self.graph(*edges, count)));
        let is_graph = graph.is_some();
        let first_column = if is_graph { 2 } else { 0 };
        for column in first_column..line.singles() {
            items.push(self.single(Place {
                line: number,
                column,
            }));
        }
        if let Some(length) = line.array() {
            items.push(self.array(line, length));
        }
        if let Shape::Text = line.shape {
            let texts = Vec::from_iter(line.rows.iter().map(|row| row.text));
            let characters = Characters::of(&texts).describe(self.bounds);
            items.push(format!("{} text {characters}", self.new_name(WORDS)));
        }
        match line.repeats {
            Some(count) if !is_graph => {
                format!("{} lines: {}", self.count(count), items.join(", "))
            }
            _ => items.join(", "),
        }
    }

    fn graph(&self, edges: Edges, count: Count) -> String {
        let (vertices, count) = (self.count(Count::Value(edges.vertices)), self.count(count));
        match edges.kind {
            Kind::Tree => format!("tree {vertices}"),
            Kind::Connected => format!("graph {vertices} {count} connected"),
            Kind::Any => format!("graph {vertices} {count}"),
        }
    }

    fn is_count(&self, place: Place) -> bool {
        is_counting(self.lines, Some(place)) || self.graphs.values().any(|it| it.vertices == place)
    }

    fn single(&mut self, place: Place) -> String {
        let line = &self.lines[place.line];
        let words = line.rows.iter().map(|row| row.words().nth(place.column));
        let values = Values::of(&Vec::from_iter(words.flatten()));
        let is_count = self.is_count(place);
        let is_alone = self.lines.len() == 1 && line.singles() == 1;
        let name = self.new_name(match values {
            Values::Choice(_) => CHOICES,
            Values::Words(_) => WORDS,
            _ if is_count => COUNTS,
            _ if line.repeats.is_some() => IN_ROWS,
            _ if is_alone => COUNTS,
            _ => NUMBERS,
        });
        let mut described = values.describe(self.bounds);
        if let Values::Numbers(numbers) = &values
            && numbers.are_whole_and_not_negative()
            && !is_count
            && let Some(count) = self.count_that_bounds(place)
        {
            described = format!("{}..{count}", numbers.lower(self.bounds));
        }
        self.names.insert(place, name.clone());
        format!("{name} {described}")
    }

    /// A value that never passes the first count is likely to be a position.
    fn count_that_bounds(&self, place: Place) -> Option<&String> {
        let counts = (self.names.keys()).filter(|&&it| self.is_count(it));
        let first = counts.min_by_key(|it| (it.line, it.column))?;
        let (own, counting) = (&self.lines[place.line], &self.lines[first.line]);
        if counting.repeats.is_some() || own.rows.len() < ENOUGH_FOR_A_BOUND {
            return None;
        }
        // A line that comes once has one row for each input, in order.
        let limits = Vec::from_iter(counting.rows.iter().map(|row| row.count_at(first.column)));
        let is_within = |row: &Row| {
            let value = row.count_at(place.column);
            value.is_some() && value <= limits[row.input]
        };
        let is_bound = !limits.contains(&Some(0)) && own.rows.iter().all(is_within);
        self.names.get(first).filter(|_| is_bound)
    }

    fn array(&mut self, line: &Line, length: Count) -> String {
        let arrays = line.rows.iter();
        let arrays = arrays.map(|row| Vec::from_iter(row.words().skip(line.singles())));
        let arrays = Vec::from_iter(arrays);
        let values = Values::of(&arrays.concat());
        let order = if are_sorted(&arrays) { " sorted" } else { "" };
        let (name, length) = (self.new_name(ARRAYS), self.count(length));
        format!("{name}[{length}] {}{order}", values.describe(self.bounds))
    }

    fn count(&self, count: Count) -> String {
        let name = |place| self.names.get(&place).cloned().unwrap_or_default();
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Value(place) => name(place),
            Count::OneLess(place) => format!("{}-1", name(place)),
        }
    }

    fn new_name(&mut self, usual: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", usual[0]));
        let mut names = usual.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = names
            .find(|it| !self.taken.contains(it))
            .unwrap_or_default();
        self.taken.push(name.clone());
        name
    }
}

/// Whether they are whole numbers that rise, in several arrays and often enough to be meant.
fn are_sorted(arrays: &[Vec<&str>]) -> bool {
    let (mut rises, mut rising_arrays) = (0, 0);
    for array in arrays {
        let numbers = array.iter().map(|word| word.parse::<i128>().ok());
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else {
            return false;
        };
        if !numbers.is_sorted() {
            return false;
        }
        let own_rises = numbers.windows(2).filter(|it| it[0] < it[1]).count();
        rises += own_rises;
        rising_arrays += usize::from(own_rises > 0);
    }
    rises >= ENOUGH_FOR_ORDER && rising_arrays > 1
}
