//! Draws the edges of a tree or a graph.

use std::collections::HashSet;

use super::dice::Dice;
use super::recipe::Graph;
use crate::problem::inputs::values::Edge;

/// Whether there is such a graph.
pub fn exists(vertices: usize, count: usize, is_connected: bool) -> bool {
    count as u128 <= pairs(vertices) && (!is_connected || count.saturating_add(1) >= vertices)
}

fn pairs(vertices: usize) -> u128 {
    vertices as u128 * vertices.saturating_sub(1) as u128 / 2
}

/// The graph has to exist.
pub fn edges(
    vertices: usize,
    count: usize,
    is_connected: bool,
    sort: Graph,
    dice: &mut Dice,
) -> Vec<Edge> {
    let mut edges = match is_connected || sort != Graph::Random {
        true => tree(vertices.min(count + 1), sort, dice),
        false => Vec::new(),
    };
    if edges.len() < count {
        add_random(&mut edges, vertices, count, dice);
    }
    // A path is deepest from vertex 1 if it keeps its numbers.
    if sort == Graph::Random || (sort != Graph::Path && dice.one_in(2)) {
        scramble(&mut edges, vertices.min(count + 1), dice);
    } else if dice.one_in(2) {
        edges.reverse();
    }
    edges
}

fn tree(vertices: usize, sort: Graph, dice: &mut Dice) -> Vec<Edge> {
    let parent = |child: usize, dice: &mut Dice| match sort {
        Graph::Random => 1 + dice.up_to(child - 2),
        Graph::Path => child - 1,
        Graph::Star => 1,
        Graph::Binary => child / 2,
        Graph::Caterpillar => child - 1 - dice.up_to((child - 2).min(2)),
    };
    (2..=vertices)
        .map(|child| [parent(child, dice), child])
        .collect()
}

/// Each edge has its smaller vertex first.
fn add_random(edges: &mut Vec<Edge>, vertices: usize, count: usize, dice: &mut Dice) {
    let mut taken = HashSet::<Edge>::from_iter(edges.iter().copied());
    if pairs(vertices) <= 2 * count as u128 {
        let all = (1..=vertices).flat_map(|to| (1..to).map(move |from| [from, to]));
        let mut free = Vec::from_iter(all.filter(|it| !taken.contains(it)));
        dice.shuffle(&mut free);
        edges.extend_from_slice(&free[..count - edges.len()]);
    }
    while edges.len() < count {
        let [a, b] = [(); 2].map(|()| 1 + dice.up_to(vertices - 1));
        let edge = [a.min(b), a.max(b)];
        if a != b && taken.insert(edge) {
            edges.push(edge);
        }
    }
}

/// Renames the first vertices, and changes the order and the direction of the edges.
fn scramble(edges: &mut [Edge], renamed: usize, dice: &mut Dice) {
    let mut names = Vec::from_iter(1..=renamed);
    dice.shuffle(&mut names);
    dice.shuffle(edges);
    for edge in edges {
        *edge = edge.map(|vertex| names.get(vertex - 1).copied().unwrap_or(vertex));
        dice.shuffle(edge);
    }
}
