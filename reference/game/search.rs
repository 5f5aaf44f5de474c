//! Solves a game from its rules alone, by trying everything.

use std::collections::HashMap;

use super::{Game, Outcome};

pub struct Search<G> {
    known: HashMap<G, Outcome>,
}

impl<G> Default for Search<G> {
    fn default() -> Self {
        Self {
            known: HashMap::new(),
        }
    }
}

impl<G: Game> Search<G> {
    pub fn outcome(&mut self, position: &G) -> Outcome {
        if let Some(outcome) = position
            .ended()
            .or_else(|| self.known.get(position).copied())
        {
            return outcome;
        }
        let mut best = Outcome::Loss;
        for step in position.moves() {
            best = best.max(self.outcome(&position.after(&step)).reversed());
            if best == Outcome::Win {
                break;
            }
        }
        self.known.insert(position.clone(), best);
        best
    }

    #[cfg(test)]
    pub fn winning_moves(&mut self, position: &G) -> Vec<G::Move> {
        let wins = |step: &G::Move| self.outcome(&position.after(step)) == Outcome::Loss;
        position.moves().filter(wins).collect()
    }
}

/// Holds a game's theory against the search, in every position that `starts` can lead to.
#[cfg(test)]
pub fn assert_theory<G: Game + std::fmt::Debug>(starts: impl IntoIterator<Item = G>) {
    let mut search = Search::default();
    let mut waiting: Vec<G> = starts.into_iter().collect();
    let mut seen = std::collections::HashSet::new();
    assert!(!waiting.is_empty());
    while let Some(position) = waiting.pop() {
        if position.ended().is_some() || !seen.insert(position.clone()) {
            continue;
        }
        let best = position
            .best_move()
            .expect("a game that is not over has a move");
        assert!(
            position.moves().any(|step| step == best),
            "{best} is illegal in {position:?}"
        );
        if let Some(outlook) = position.outlook() {
            assert_eq!(outlook, search.outcome(&position), "{position:?}");
            let gained = search.outcome(&position.after(&best)).reversed();
            assert_eq!(gained, outlook, "{best} in {position:?}");
        }
        for step in position.moves() {
            let printed = step.to_string();
            let read = position.read_move(&printed.split(' ').collect::<Vec<_>>());
            assert!(
                read.is_ok_and(|read| read == step),
                "{printed} in {position:?}"
            );
            waiting.push(position.after(&step));
        }
    }
}
