//! Chooses the fewest sets that together hold all that any of them does.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// After so many steps, the best choice so far is taken.
const MOST_STEPS: usize = 20_000;

/// Positions among `sets`, the `required` one first. Of two sets that add as much, the earlier is tried first.
pub fn fewest(sets: &[BTreeSet<usize>], required: Option<usize>) -> Vec<usize> {
    let mut missing = BTreeSet::from_iter(sets.iter().flatten().copied());
    if let Some(position) = required {
        missing = &missing - &sets[position];
    }
    let mut search = Search {
        sets,
        best: None,
        steps: 0,
    };
    search.extend(&mut Vec::from_iter(required), &missing);
    search.best.unwrap_or_default()
}

struct Search<'a> {
    sets: &'a [BTreeSet<usize>],
    best: Option<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    fn extend(&mut self, chosen: &mut Vec<usize>, missing: &BTreeSet<usize>) {
        let sets = self.sets;
        let holders = |item: usize| (0..sets.len()).filter(move |&at| sets[at].contains(&item));
        let Some(&rarest) = missing.iter().min_by_key(|&&item| holders(item).count()) else {
            self.best = Some(chosen.clone());
            return;
        };
        let mut options = Vec::from_iter(holders(rarest));
        options.sort_by_key(|&at| Reverse(sets[at].intersection(missing).count()));
        for option in options {
            self.steps += 1;
            if let Some(best) = &self.best
                && (chosen.len() + 1 >= best.len() || self.steps > MOST_STEPS)
            {
                return;
            }
            chosen.push(option);
            self.extend(chosen, &(missing - &sets[option]));
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::Rng;

    #[test]
    fn no_smaller_choice_holds_everything() {
        let mut rng = Rng::new(24);
        for _ in 0..300 {
            let count = rng.pick(0..=7) as usize;
            let mut set = |_| (0..9).filter(|_| rng.pick(0..=2) == 0).collect();
            let sets: Vec<BTreeSet<usize>> = (0..count).map(&mut set).collect();
            let held =
                |chosen: &[usize]| BTreeSet::from_iter(chosen.iter().flat_map(|&at| &sets[at]));
            let everything = held(&Vec::from_iter(0..count));
            let choices = (0..1 << count)
                .map(|bits: usize| Vec::from_iter((0..count).filter(|at| bits >> at & 1 == 1)));
            let least = choices
                .filter(|it| held(it) == everything)
                .map(|it| it.len());

            let chosen = fewest(&sets, None);
            assert_eq!(held(&chosen), everything);
            assert_eq!(Some(chosen.len()), least.min(), "{sets:?}");
        }
    }

    #[test]
    fn a_required_set_stays_though_another_holds_it() {
        let sets = [BTreeSet::from([1]), BTreeSet::from([1, 2])];
        assert_eq!(fewest(&sets, None), [1]);
        assert_eq!(fewest(&sets, Some(0)), [0, 1]);
    }
}
