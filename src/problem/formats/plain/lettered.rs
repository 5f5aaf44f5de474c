//! Tests whose number is their subtask's, and whose letters tell them apart within it.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::pairs::Pair;
use crate::base::pattern;
use crate::base::tree::slashed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Croatian,
    Sinol,
}

/// Each fits the path of an input.
static STYLES: LazyLock<[(Style, Regex); 2]> = LazyLock::new(|| {
    [
        (
            Style::Croatian,
            pattern(r"(?<example>\.dummy)?\.in\.(?<subtask>\d+)(?<letters>[a-z]*)$"),
        ),
        (
            Style::Sinol,
            pattern(concat!(
                r"(?:^|/)in/[a-z_]+(?:(?<example>0+(?:[a-z][a-z\d]*)?|\d+ocen)",
                r"|(?<subtask>\d+)(?<letters>[a-z][a-z\d]*)?)\.in$",
            )),
        ),
    ]
});

struct Membership {
    /// `None` for an example.
    subtask: Option<u64>,
    has_letters: bool,
}

/// Gives the tests their subtasks, and marks the examples, if all are named in one style.
/// Without letters, only Sinol's settings say that a number is a subtask's.
pub fn apply(pairs: &mut [Pair], has_sinol_settings: bool) -> Option<Style> {
    let (style, members) = STYLES.iter().find_map(|(style, pattern)| {
        let members = pairs.iter().map(|pair| membership(pattern, pair));
        Some((*style, members.collect::<Option<Vec<_>>>()?))
    })?;
    let has_subtasks =
        members.iter().any(|it| it.has_letters) || (style == Style::Sinol && has_sinol_settings);
    if style == Style::Sinol && !has_subtasks {
        return None;
    }
    for (pair, member) in pairs.iter_mut().zip(members) {
        pair.is_example = member.subtask.is_none();
        if has_subtasks {
            pair.subtask = member.subtask;
        }
    }
    pairs.sort_by_key(|pair| (!pair.is_example, pair.subtask));
    Some(style)
}

/// Two tests whose names differ only in the letters after a number, as `2a` and `2b` do.
pub fn two_of_a_number(pairs: &[Pair]) -> Option<[&Pair; 2]> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(.*\d)[-_.]?[a-z]$"));
    let mut seen = HashMap::new();
    pairs.iter().find_map(|pair| {
        let number = NAME.captures(&pair.name)?.get(1)?.as_str();
        seen.insert(number, pair).map(|first| [first, pair])
    })
}

fn membership(pattern: &Regex, pair: &Pair) -> Option<Membership> {
    let path = slashed(&pair.input).to_lowercase();
    let found = pattern.captures(&path)?;
    if found.name("example").is_some() {
        return Some(Membership {
            subtask: None,
            has_letters: false,
        });
    }
    Some(Membership {
        subtask: Some(found.name("subtask")?.as_str().parse().ok()?),
        has_letters: found.name("letters").is_some_and(|it| !it.is_empty()),
    })
}
