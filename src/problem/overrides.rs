//! A teacher's changes to what a problem says.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail};

use super::compare::Rule;
use super::{Checker, Problem, Setting};
use crate::base::Explain;
use crate::model::{Io, Text, text};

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
    pub compare: Vec<ProblemRule>,
    /// The problems whose inputs are tidied. An empty name stands for all.
    pub tidy_inputs: Vec<String>,
}

/// A rule of comparison, typed as `RULE` for every problem or as `PROBLEM/RULE`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ProblemRule {
    pub problem: Option<String>,
    pub rule: Rule,
}

impl FromStr for ProblemRule {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let (problem, rule) = match typed.rsplit_once('/') {
            Some((problem, rule)) => (Some(problem.trim().to_owned()), rule.parse()?),
            None => (None, typed.parse()?),
        };
        Ok(Self { problem, rule })
    }
}

impl fmt::Display for ProblemRule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.problem {
            Some(problem) => write!(out, "{problem}/{}", self.rule),
            None => self.rule.fmt(out),
        }
    }
}

/// Problems as an assignment names them.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ProblemSet {
    /// The folder that `paths` start from.
    pub home: PathBuf,
    pub paths: Vec<PathBuf>,
    pub overrides: Overrides,
}

impl ProblemSet {
    pub fn open(&self) -> Result<Vec<Problem>> {
        let mut problems = super::open_all(&self.home, &self.paths)?;
        self.overrides.apply(&mut problems)?;
        Ok(problems)
    }
}

impl Overrides {
    pub fn apply(&self, problems: &mut [Problem]) -> Result<()> {
        problems.iter_mut().for_each(|it| self.set_conditions(it));
        self.check_names(problems)?;
        for problem in problems.iter_mut() {
            self.set_comparison(problem)?;
            let is_meant = |name: &String| name.is_empty() || is_called(problem, name);
            problem.tidies_inputs =
                self.tidy_inputs.iter().any(is_meant) && problem.has_typed_inputs();
        }
        let names = self.examples.iter().map(|name| name.trim());
        (names.filter(|name| !name.is_empty())).try_for_each(|name| make_example(problems, name))
    }

    /// Without the comparisons and the tidying of any other problem than these.
    pub fn within(&self, problems: &[Problem]) -> Self {
        let is_there = |name: &String| problems.iter().any(|it| is_called(it, name));
        let mut kept = self.clone();
        kept.compare
            .retain(|it| it.problem.as_ref().is_none_or(is_there));
        kept.tidy_inputs
            .retain(|name| name.is_empty() || is_there(name));
        kept
    }

    /// Refuses what would change no problem.
    fn check_names(&self, problems: &[Problem]) -> Result<()> {
        let compared = self.compare.iter().filter_map(|it| it.problem.as_ref());
        for name in compared.chain(self.tidy_inputs.iter().filter(|it| !it.is_empty())) {
            if !problems.iter().any(|it| is_called(it, name)) {
                bail!(text!(
                    "there is no problem `{name}` to compare or tidy. Choose among {all}",
                    "nu există problema `{name}`, de comparat sau de curățat. Alegeți dintre {all}",
                    all = Vec::from_iter(problems.iter().map(|it| &*it.name)).join(", ")
                ));
            }
        }
        for rule in &self.compare {
            let meant = Vec::from_iter(problems.iter().filter(|it| rule.is_for(it)));
            if let Some(first) = meant.first()
                && meant.iter().all(|it| it.comparison().is_none())
            {
                bail!(text!(
                    "{name} has a checker of its own, so its outputs cannot be compared in another way. Remove `{rule}`",
                    "{name} are un verificator propriu, deci rezultatele nu pot fi comparate altfel. Scoateți `{rule}`",
                    name = first.name
                ));
            }
        }
        Ok(())
    }

    fn set_comparison(&self, problem: &mut Problem) -> Result<()> {
        let meant = self.compare.iter().filter(|it| it.is_for(problem));
        let rules = Vec::from_iter(meant.map(|it| it.rule));
        if rules.is_empty() || problem.comparison().is_none() {
            return Ok(());
        }
        for test in &mut problem.tests {
            if let Checker::Compare(mode) = &mut test.checker {
                *mode = mode
                    .with(&rules)
                    .explain(|| Text::verbatim(&problem.name))?;
            }
        }
        problem.comparison_rules = rules;
        Ok(())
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
            .filter(|_| problem.io.is_reading_and_writing())
        {
            problem.io = io;
        }
    }
}

impl ProblemRule {
    pub fn is_for(&self, problem: &Problem) -> bool {
        self.problem
            .as_ref()
            .is_none_or(|name| is_called(problem, name))
    }
}

fn is_called(problem: &Problem, name: &str) -> bool {
    problem.name.to_lowercase() == name.trim().to_lowercase()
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
