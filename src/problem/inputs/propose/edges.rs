//! Tells whether lines that repeat are the edges of a tree or of a graph.

use std::collections::HashSet;

use super::layout::{Count, Line, Place, is_counting};
use crate::problem::inputs::read::components;
use crate::problem::inputs::values::Row;

/// Fewer pairs than this may look like edges by chance.
const ENOUGH_EDGES: usize = 4;

#[derive(Clone, Copy)]
pub struct Edges {
    pub vertices: Place,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Tree,
    Connected,
    Any,
}

/// For the line at this position.
pub fn find(lines: &[Line], position: usize) -> Option<Edges> {
    let line = &lines[position];
    if line.singles() < 2 || line.rows.len() < ENOUGH_EDGES {
        return None;
    }
    if let Count::OneLess(vertices) = line.repeats? {
        let is_tree = kind_of_graph(lines, line, vertices)? == Kind::Connected;
        let kind = Kind::Tree;
        return is_tree.then_some(Edges { vertices, kind });
    }
    let earlier = lines[..position].iter().enumerate();
    let places =
        earlier.flat_map(|(line, it)| (0..it.singles()).map(move |column| Place { line, column }));
    // Pairs up to the length of a list are more likely to be ranges in it.
    let mut free = places.filter(|it| !is_counting(lines, Some(*it)));
    free.find_map(|vertices| {
        let kind = kind_of_graph(lines, line, vertices)?;
        Some(Edges { vertices, kind })
    })
}

/// `None` unless, in every input, the rows of `line` join different vertices, and no two the same.
fn kind_of_graph(lines: &[Line], line: &Line, vertices: Place) -> Option<Kind> {
    let counting = Some(&lines[vertices.line]).filter(|it| it.repeats.is_none())?;
    let mut kind = Kind::Connected;
    for head in &counting.rows {
        let count = head.count_at(vertices.column)?;
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        for row in line.rows.iter().filter(|it| it.input == head.input) {
            let (from, to) = (row.count_at(0)?, row.count_at(1)?);
            let (low, high) = (from.min(to), from.max(to));
            if low == 0 || low == high || high > count || !seen.insert([low, high]) {
                return None;
            }
            edges.push(Row {
                edge: Some([low, high]),
                cells: Vec::new(),
            });
        }
        if components(count, &edges) > 1 {
            kind = Kind::Any;
        }
    }
    Some(kind)
}
