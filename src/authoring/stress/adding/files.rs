//! Names new tests' files as the teacher has named hers.

use std::path::{Path, PathBuf};

use crate::authoring::stress::class::Catch;
use crate::base::{Data, tree};
use crate::problem::{Answer, Input, Problem};

/// For a problem that has no stored test to go by. A word that is less common would be taken for its name.
const FIRST_INPUT: &str = "tests/case-0.in";

/// A stored test's files, from the problem's folder.
struct Stored {
    input: String,
    /// `None` if the solution gives it.
    answer: Option<String>,
}

pub fn beside_tests(
    problem: &Problem,
    folder: &Path,
    catches: &[&Catch],
) -> Vec<(PathBuf, Vec<u8>)> {
    let mut stored = stored_tests(problem, folder);
    let last = stored.pop().unwrap_or(Stored {
        input: FIRST_INPUT.into(),
        answer: None,
    });
    let series = Series::of(&last.input, stored.last().map(|it| &*it.input));
    let numbers = stored
        .iter()
        .chain([&last])
        .filter_map(|it| series.number(&it.input));
    let mut number = numbers.max().unwrap_or(0);

    let mut files = Vec::new();
    for catch in catches {
        let mut parts = vec![(&last.input, &catch.input)];
        parts.extend(last.answer.as_ref().map(|name| (name, &catch.answer)));
        let path = |name: &str, number| folder.join(series.renumbered(name, number));
        number += 1;
        while parts
            .iter()
            .any(|(name, _)| path(name, number).symlink_metadata().is_ok())
        {
            number += 1;
        }
        files.extend(
            parts
                .iter()
                .map(|&(name, bytes)| (path(name, number), bytes.clone())),
        );
    }
    files
}

fn stored_tests(problem: &Problem, folder: &Path) -> Vec<Stored> {
    let name = |data: &Data| match data {
        Data::File(path) => {
            let path = dunce::canonicalize(path.parent()?)
                .ok()?
                .join(path.file_name()?);
            Some(tree::slashed(path.strip_prefix(folder).ok()?))
        }
        Data::Memory(_) => None,
    };
    let stored = problem
        .tests
        .iter()
        .filter(|plan| !plan.example)
        .filter_map(|plan| {
            let Input::Given(input) = &plan.input else {
                return None;
            };
            let answer = match &plan.answer {
                Answer::Given(answer) => name(answer),
                Answer::SolvedBy(_) => None,
            };
            Some(Stored {
                input: name(input)?,
                answer,
            })
        });
    stored.collect()
}

/// Which of the numbers in a path counts the tests.
struct Series {
    /// How many numbers follow it.
    from_end: usize,
}

impl Series {
    /// It is the last number in which two tests differ.
    fn of(last: &str, earlier: Option<&str>) -> Self {
        let mut pairs = numbers(last).zip(numbers(earlier.unwrap_or_default()));
        let differing = pairs.position(|(one, other)| one.digits != other.digits);
        Self {
            from_end: differing.unwrap_or(0),
        }
    }

    fn number(&self, path: &str) -> Option<u64> {
        let number: u32 = numbers(path).nth(self.from_end)?.digits.parse().ok()?;
        Some(number.into())
    }

    /// A name with no number gets one before its extension.
    fn renumbered(&self, path: &str, number: u64) -> String {
        let (start, width) = match numbers(path).nth(self.from_end) {
            Some(old) => (old.start, old.digits.len()),
            None => {
                let name = path.rfind('/').map_or(0, |slash| slash + 1);
                (
                    path[name..].find('.').map_or(path.len(), |dot| name + dot),
                    0,
                )
            }
        };
        format!(
            "{}{number:0width$}{}",
            &path[..start],
            &path[start + width..]
        )
    }
}

struct Number<'a> {
    start: usize,
    digits: &'a str,
}

/// The last one first.
fn numbers(path: &str) -> impl Iterator<Item = Number<'_>> {
    let mut rest = path;
    std::iter::from_fn(move || {
        let through = rest.trim_end_matches(|c: char| !c.is_ascii_digit());
        rest = through.trim_end_matches(|c: char| c.is_ascii_digit());
        let (start, digits) = (rest.len(), &through[rest.len()..]);
        (!digits.is_empty()).then_some(Number { start, digits })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_test_is_named_as_the_others_are() {
        for (earlier, last, next) in [
            (Some("8.in"), "9.in", "10.in"),
            (
                Some("tests/08-pro3.in"),
                "tests/09-pro3.in",
                "tests/10-pro3.in",
            ),
            (Some("ex05_1.in"), "ex05_2.in", "ex05_10.in"),
            (Some("Test001/a1.in"), "Test002/a1.in", "Test010/a1.in"),
            (None, "input/input1.txt", "input/input10.txt"),
            (Some("t.x/mic.in"), "t.x/uriaș.in", "t.x/uriaș10.in"),
        ] {
            assert_eq!(Series::of(last, earlier).renumbered(last, 10), next);
        }
    }
}
