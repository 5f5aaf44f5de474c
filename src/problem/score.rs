//! Turns the credit that each test earned, from 0 to 1, into points.
//!
//! `credits` has one entry for each test of the problem. A missing one counts as 0.

use std::ops::Range;

use crate::model::{Aggregation, Group, GroupScore};

/// The mark. Full credit gives exactly `root.points`.
pub fn total(root: &Group, credits: &[f64]) -> f64 {
    let exact = points(root, share(root, credits));
    match root.decimals {
        Some(decimals) if exact < root.points => {
            let scale = 10_f64.powi(decimals.into());
            (round(exact * scale).round_ties_even() / scale).min(root.points)
        }
        _ => exact,
    }
}

/// What each group that holds tests adds to the mark. Inside an all-or-nothing group of groups,
/// that follows the worst of them.
pub fn by_group(root: &Group, credits: &[f64]) -> Vec<GroupScore> {
    if root.aggregation == Aggregation::Sum
        && !root.children.is_empty()
        && is_unlocked(root, credits)
    {
        return (root.children.iter())
            .flat_map(|child| by_group(child, credits))
            .collect();
    }
    let share = share(root, credits);
    let score = |leaf: &Group| GroupScore {
        name: leaf.name.clone(),
        score: points(leaf, share),
        max_score: leaf.points,
    };
    leaves(root).into_iter().map(score).collect()
}

/// The tests around `test`, itself included, of which a zero on any makes `test` irrelevant to the
/// mark: the outermost group around it that is all-or-nothing all the way down, and of which no
/// other group requires only a part.
pub fn shared_fate(root: &Group, test: usize) -> Range<usize> {
    let required = required_with(root, test);
    let is_inside = |group: &Group, range: &Range<usize>| {
        range.start <= group.tests.start && group.tests.end <= range.end
    };
    let around = |group: &&Group| group.tests.contains(&test);
    std::iter::successors(Some(root).filter(around), |group| {
        group.children.iter().find(around)
    })
    .find(|group| is_all_or_nothing(group) && required.iter().all(|range| is_inside(group, range)))
    .map_or(test..test + 1, |group| group.tests.clone())
}

/// Whether a program of the problem decides what the test adds to the mark.
pub fn is_custom_graded(root: &Group, test: usize) -> bool {
    let is_it =
        |group: &Group| group.aggregation == Aggregation::Custom && group.tests.contains(&test);
    leaves(root).into_iter().any(is_it)
}

/// Removes the noise that floating-point arithmetic leaves in a number of points.
pub fn round(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

/// Every requirement in the tree that `test` is a part of.
fn required_with(group: &Group, test: usize) -> Vec<&Range<usize>> {
    let inner = (group.children.iter()).flat_map(|child| required_with(child, test));
    (group.requires.iter().filter(|range| range.contains(&test)))
        .chain(inner)
        .collect()
}

fn is_unlocked(group: &Group, credits: &[f64]) -> bool {
    let is_passed = |test| credits.get(test).is_some_and(|credit: &f64| *credit >= 1.0);
    group.requires.iter().cloned().flatten().all(is_passed)
}

/// Whether one failed test loses the whole group.
pub fn is_all_or_nothing(group: &Group) -> bool {
    group.aggregation == Aggregation::Min && group.children.iter().all(is_all_or_nothing)
}

/// The groups that hold tests, in order.
pub fn leaves(group: &Group) -> Vec<&Group> {
    if group.children.is_empty() {
        return vec![group];
    }
    group.children.iter().flat_map(leaves).collect()
}

fn points(group: &Group, share: f64) -> f64 {
    if share >= 1.0 {
        return group.points;
    }
    round(share * group.points).min(group.points)
}

fn share(group: &Group, credits: &[f64]) -> f64 {
    if !is_unlocked(group, credits) {
        return 0.0;
    }
    // Free points.
    if group.tests.is_empty() && group.points > 0.0 {
        return 1.0;
    }
    let members: Vec<(f64, f64)> = if group.children.is_empty() {
        let credit = |test| {
            credits
                .get(test)
                .copied()
                .filter(|credit: &f64| *credit > 0.0)
        };
        (group.tests.clone())
            .map(|test| (credit(test).unwrap_or(0.0).min(1.0), 1.0))
            .collect()
    } else {
        let weight = |child: &Group| {
            if group.points > 0.0 {
                child.points
            } else {
                1.0
            }
        };
        (group.children.iter())
            .map(|child| (share(child, credits), weight(child)))
            .collect()
    };
    match group.aggregation {
        Aggregation::Min | Aggregation::Custom => (members.iter().map(|(share, _)| *share))
            .reduce(f64::min)
            .unwrap_or(0.0),
        Aggregation::Sum => {
            let earned: f64 = members.iter().map(|(share, weight)| share * weight).sum();
            let possible: f64 = members.iter().map(|(_, weight)| weight).sum();
            if possible > 0.0 {
                earned / possible
            } else {
                0.0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use Aggregation::{Min, Sum};
    use proptest::prelude::*;

    use super::*;

    fn leaf(aggregation: Aggregation, points: f64, tests: Range<usize>) -> Group {
        Group {
            romanian_name: None,
            is_named_after_tests: false,
            name: format!("{tests:?}"),
            points,
            aggregation,
            requires: Vec::new(),
            decimals: None,
            tests,
            children: Vec::new(),
        }
    }

    fn parent(aggregation: Aggregation, children: Vec<Group>) -> Group {
        let points = round(children.iter().map(|child| child.points).sum());
        let tests = children[0].tests.start..children.last().unwrap().tests.end;
        Group {
            children,
            ..leaf(aggregation, points, tests)
        }
    }

    fn nested([root, inner, a, b, c]: [Aggregation; 5]) -> Group {
        let inner = parent(inner, vec![leaf(a, 10.1, 0..2), leaf(b, 20.2, 2..4)]);
        parent(root, vec![inner, leaf(c, 69.7, 4..7)])
    }

    #[test]
    fn groups_take_their_worst_or_their_sum() {
        let root = nested([Sum, Sum, Min, Sum, Min]);
        let credits = [1.0, 0.5, 1.0, 0.0, 1.0, 1.0, 0.0];
        assert_eq!(total(&root, &credits), 15.15);
        let scores: Vec<f64> = by_group(&root, &credits).iter().map(|g| g.score).collect();
        assert_eq!(scores, [5.05, 10.1, 0.0]);
    }

    #[test]
    fn a_group_earns_nothing_until_what_it_requires_is_passed_in_full() {
        let mut root = nested([Sum; 5]);
        root.children[0].requires.push(4..7);
        let scores = |credits: &[f64]| -> Vec<f64> {
            by_group(&root, credits).iter().map(|g| g.score).collect()
        };
        assert_eq!(scores(&[1.0; 7]), [10.1, 20.2, 69.7]);
        let credits = [1.0, 1.0, 1.0, 1.0, 1.0, 0.25, 0.25];
        assert_eq!(scores(&credits), [0.0, 0.0, 34.85]);
        assert_eq!(total(&root, &credits), 34.85);
    }

    #[test]
    fn a_test_that_another_group_needs_is_not_given_up() {
        let mut root = nested([Sum, Min, Min, Min, Min]);
        root.children[1].requires.push(2..4);
        assert_eq!(shared_fate(&root, 3), 2..4);
        assert_eq!(shared_fate(&root, 1), 0..4);
    }

    #[test]
    fn marks_carry_no_floating_point_noise() {
        let thirds = (0..3).map(|n| leaf(Sum, 10.0, n * 7..n * 7 + 7));
        let root = parent(Sum, thirds.chain([leaf(Min, 70.0, 21..22)]).collect());
        assert_eq!(total(&root, &[1.0; 21]), 30.0);
        assert_eq!(total(&leaf(Sum, 100.0 / 3.0, 0..7), &[1.0; 7]), 100.0 / 3.0);
        assert_eq!(total(&leaf(Sum, 90.0, 0..3), &[f64::NAN, -1.0, 7.0]), 30.0);
    }

    #[test]
    fn fate_is_shared_only_through_all_or_nothing_groups() {
        assert_eq!(shared_fate(&nested([Min; 5]), 3), 0..7);
        assert_eq!(shared_fate(&nested([Sum, Min, Min, Min, Min]), 3), 0..4);
        assert_eq!(shared_fate(&nested([Min, Sum, Min, Min, Min]), 3), 2..4);
        assert_eq!(shared_fate(&nested([Sum, Min, Sum, Min, Min]), 3), 2..4);
        assert_eq!(shared_fate(&nested([Min, Min, Min, Sum, Min]), 3), 3..4);
    }

    proptest! {
        #![proptest_config(crate::base::seeded::config(1))]

        #[test]
        fn any_tree_keeps_its_promises(
            shape in prop::array::uniform5(prop::sample::select(vec![Min, Sum])),
            credits in prop::array::uniform7(prop_oneof![3 => Just(1.0), 1 => 0.1..=1.0]),
            required in prop::sample::select(vec![0..0, 0..2, 2..4, 0..4]),
            test in 0..7usize,
        ) {
            let mut root = nested(shape);
            root.children[1].requires.push(required);
            prop_assert_eq!(total(&root, &[1.0; 7]), 100.0);
            let parts: f64 = by_group(&root, &credits).iter().map(|group| group.score).sum();
            prop_assert!((parts - total(&root, &credits)).abs() < 1e-5);
            for failed in shared_fate(&root, test) {
                let mut credits = credits;
                credits[failed] = 0.0;
                let mark = total(&root, &credits);
                credits[test] = 0.0;
                prop_assert_eq!(total(&root, &credits), mark);
            }
        }
    }
}
