//! Points that only a package's checker knows, which it shows on the tests' own answers.

use anyhow::{Result, ensure};

use super::score::round;
use crate::model::{Aggregation, Group, text};

#[derive(Clone, Debug)]
pub enum CheckerPoints {
    /// The package gives each test its worth, and the checker has to be able to reach it.
    Stated,
    /// The package gives none. These are its groups, each worth nothing so far.
    Unstated(Group),
}

/// The same groups, where the test at each position is called `names` and is worth `points`.
pub fn priced(group: &Group, names: &[&str], points: &[f64]) -> Result<Group> {
    let own = &points[group.tests.clone()];
    let are_equal = own.windows(2).all(|pair| pair[0] == pair[1]);
    let mut priced = group.clone();
    if !group.children.is_empty() {
        let children = group.children.iter();
        priced.children = Result::from_iter(children.map(|it| self::priced(it, names, points)))?;
        priced.points = round(priced.children.iter().map(|child| child.points).sum());
    } else if group.aggregation == Aggregation::Min {
        ensure!(
            are_equal,
            text!(
                "the checker gives unequal points to the answers of the all-or-nothing group `{name}`; give the group its points in problem.xml",
                "verificatorul dă punctaje diferite răspunsurilor din grupa `{name}`, de tip totul sau nimic; scrieți punctajul grupei în problem.xml",
                name = group.name
            )
        );
        priced.points = own.first().copied().unwrap_or(0.0);
    } else {
        priced.points = round(own.iter().sum());
        let single = |at: usize| Group {
            name: format!("{}/{}", group.name, names[at]),
            points: points[at],
            tests: at..at + 1,
            ..Group::default()
        };
        if !are_equal {
            priced.children = group.tests.clone().map(single).collect();
        }
    }
    Ok(priced)
}
