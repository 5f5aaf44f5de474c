//! A teacher's changes to what a problem says.

use std::time::Duration;

use anyhow::{Result, bail};

use super::{Problem, Setting};
use crate::model::{Io, text};

/// How many of the tests an error names.
const NAMES_SHOWN: usize = 12;

#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub stack: Option<u64>,
    pub io: Option<Io>,
    /// Further tests that students may see, each as `TEST` for every problem or as `PROBLEM/TEST`.
    pub examples: Vec<String>,
}

impl Overrides {
    pub fn apply(&self, problems: &mut [Problem]) -> Result<()> {
        problems.iter_mut().for_each(|it| self.set_conditions(it));
        let names = self.examples.iter().map(|name| name.trim());
        (names.filter(|name| !name.is_empty())).try_for_each(|name| make_example(problems, name))
    }

    fn set_conditions(&self, problem: &mut Problem) {
        problem.guessed.retain(|setting| match setting {
            Setting::Time => self.time.is_none(),
            Setting::Memory => self.memory.is_none(),
            Setting::Io => self.io.is_none(),
        });
        problem.time_rule.take_if(|_| self.time.is_some());
        let limits = &mut problem.limits;
        limits.time = self.time.unwrap_or(limits.time);
        limits.memory = self.memory.unwrap_or(limits.memory);
        limits.stack = self.stack.unwrap_or(limits.stack);
        if let Some(io) = self
            .io
            .clone()
            .filter(|_| !matches!(problem.io, Io::Interactive | Io::OutputOnly))
        {
            problem.io = io;
        }
    }
}

fn make_example(problems: &mut [Problem], typed: &str) -> Result<()> {
    let mut is_found = false;
    for problem in problems.iter_mut() {
        let name = match typed.split_once('/') {
            Some((owner, name)) if owner.eq_ignore_ascii_case(&problem.name) => name,
            _ => typed,
        };
        let names = Vec::from_iter(problem.tests.iter().map(|test| &*test.name));
        if let Some(position) = find(&names, name) {
            problem.tests[position].example = true;
            is_found = true;
        }
    }
    if !is_found {
        let tests = |problem: &Problem| {
            let mut names = problem.tests.iter().map(|test| &*test.name);
            let mut shown = Vec::from_iter(names.by_ref().take(NAMES_SHOWN));
            shown.extend(names.next().map(|_| "…"));
            format!("{}: {}", problem.name, shown.join(", "))
        };
        let all = Vec::from_iter(problems.iter().map(tests)).join("; ");
        bail!(text!(
            "the example `{typed}` is not the name of one test. Choose among {all}",
            "exemplul `{typed}` nu este numele unui singur test. Alegeți dintre {all}"
        ));
    }
    Ok(())
}

/// By its name, its input file's name or its number. A name that fits several shows none of them.
fn find(names: &[&str], typed: &str) -> Option<usize> {
    let lower = typed.to_lowercase();
    let number = |name: &str| {
        name.trim_matches(|c: char| !c.is_ascii_digit())
            .parse::<u64>()
    };
    let ways: [&dyn Fn(&str) -> bool; 3] = [
        &|name| name == typed,
        &|name| name.to_lowercase() == lower.strip_suffix(".in").unwrap_or(&lower),
        &|name| typed.parse::<u64>().is_ok_and(|it| number(name) == Ok(it)),
    ];
    ways.into_iter().find_map(|fits| {
        let mut found = (0..names.len()).filter(|&at| fits(names[at]));
        found.next().filter(|_| found.next().is_none())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_found_by_name_file_or_number_but_never_guessed() {
        let names = ["01-suma", "grader_test2", "3a", "3b", "Big"];
        let typed = ["1", "02", "3b", "big", "01-SUMA.IN", "3", "7", "suma"];
        let expected = [
            Some(0),
            Some(1),
            Some(3),
            Some(4),
            Some(0),
            None,
            None,
            None,
        ];
        assert_eq!(typed.map(|name| find(&names, name)), expected);
    }

    #[test]
    fn a_problems_name_keeps_an_example_to_that_problem() {
        let before = ["gramada", "nim"].map(|name| super::super::open(name.as_ref()).unwrap());
        let last = before[1].tests.len() - 1;
        let (mut after, name) = (before.clone(), &before[1].tests[last].name);
        after[0].tests[last.min(20)].name.clone_from(name);
        make_example(&mut after, &format!("nim/{name}")).unwrap();
        let count = |it: &Problem| it.tests.iter().filter(|test| test.example).count();
        assert!(after[1].tests[last].example && !before[1].tests[last].example);
        assert_eq!(count(&after[0]), count(&before[0]));
    }
}
