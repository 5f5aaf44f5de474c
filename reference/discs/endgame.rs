//! Solves the end of a game by Grundy values: free centres fall into islands, and a disc on one
//! island takes nothing from another. The effort is counted in steps, never in time, so the result
//! is the same on every machine.

use std::collections::BTreeMap;

/// A set of centres, one bit for each.
type Set = u128;

pub const MOST_CENTRES: usize = Set::BITS as usize;
const MOST_STEPS: u32 = 6000;

pub enum Finding {
    /// The index of a centre that wins.
    Win(usize),
    Loss,
}

/// `None` if there are too many centres, or the search runs out of steps.
pub fn solve<P>(centres: &[P], clash: impl Fn(&P, &P) -> bool) -> Option<Finding> {
    if centres.len() > MOST_CENTRES {
        return None;
    }
    let blocked_by = |disc| {
        let add = |set: Set, centre| set << 1 | Set::from(clash(disc, centre));
        centres.iter().rev().fold(0, add)
    };
    let mut endgame = Endgame {
        blocked: centres.iter().map(blocked_by).collect(),
        values: BTreeMap::new(),
        steps_left: MOST_STEPS,
    };
    let all = endgame.blocked.iter().fold(0, |all, set| all | set);
    for centre in 0..centres.len() {
        if endgame.value(all & !endgame.blocked[centre])? == 0 {
            return Some(Finding::Win(centre));
        }
    }
    Some(Finding::Loss)
}

struct Endgame {
    /// What a disc on each centre rules out, that centre included.
    blocked: Vec<Set>,
    values: BTreeMap<Set, u32>,
    steps_left: u32,
}

impl Endgame {
    fn value(&mut self, mut free: Set) -> Option<u32> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let mut value = 0;
        while free != 0 {
            let island = self.first_island(free);
            value ^= self.island_value(island)?;
            free &= !island;
        }
        Some(value)
    }

    fn first_island(&self, free: Set) -> Set {
        let (mut island, mut visited): (Set, Set) = (1 << free.trailing_zeros(), 0);
        while island != visited && island != free {
            let centre = (island & !visited).trailing_zeros();
            visited |= 1 << centre;
            island |= free & self.blocked[centre as usize];
        }
        island
    }

    fn island_value(&mut self, island: Set) -> Option<u32> {
        if let Some(&value) = self.values.get(&island) {
            return Some(value);
        }
        let mut remainders = Vec::new();
        let mut untried = island;
        while untried != 0 {
            remainders.push(island & !self.blocked[untried.trailing_zeros() as usize]);
            untried &= untried - 1;
        }
        remainders.sort_unstable();
        remainders.dedup();
        let reached =
            (remainders.into_iter().map(|rest| self.value(rest))).collect::<Option<Vec<u32>>>()?;
        let value = (0..).find(|value| !reached.contains(value))?;
        self.values.insert(island, value);
        Some(value)
    }
}
