//! Makes a problem of a manifest whose tests are calls.

use anyhow::Result;

use crate::base::encoding;
use crate::language::{Token, built_in};
use crate::model::{Io, text};
use crate::problem::calls::Calls;
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::formats::field::Field;
use crate::problem::{Checker, Problem, Program};

/// Each of these is about a program that reads a test.
const FOR_PROGRAMS: [&str; 7] = [
    "files",
    "grader",
    "interactor",
    "kind",
    "input",
    "generator",
    "stress",
];

/// `tests` are the texts of all its calls.
pub fn apply(root: &Field, tests: &[String], problem: &mut Problem) -> Result<()> {
    if tests.is_empty() {
        return Ok(());
    }
    if let Some(field) = FOR_PROGRAMS.into_iter().find_map(|key| root.get(key)) {
        return Err(field.fault(text!(
            "this does not go with tests that are calls; remove this key",
            "această cheie nu se potrivește cu teste care sunt apeluri; ștergeți-o"
        )));
    }
    if tests.len() != problem.tests.len() {
        let remedy = text!(
            "some tests are calls and others are inputs; write every test as {{ call = \"…\" }}, or none",
            "unele teste sunt apeluri, iar altele sunt intrări; scrieți toate testele ca {{ call = \"…\" }} sau niciunul"
        );
        return Err(root.fault_at("group", remedy));
    }
    for test in &mut problem.tests {
        match test.checker {
            Checker::Compare(Mode::Tokens(rules) | Mode::Lines(rules)) => {
                test.checker = Checker::Value(rules);
            }
            Checker::Compare(Mode::Exact) => test.checker = Checker::Value(TokenRules::default()),
            _ => {}
        }
    }
    problem.io = Io::Calls;
    problem.is_comparison_assumed = false;
    let calls = Calls::new(tests, &defined_names(problem.solution.as_ref()));
    if !calls.needs_python && !tests.iter().all(|test| test.is_ascii()) {
        problem.assumptions.push(text!(
            "calls may have letters such as ă or ț, though C, C++ and Pascal count each as two",
            "apelurile pot avea litere precum ă sau ț, deși C, C++ și Pascal o numără pe fiecare drept două"
        ).into());
    }
    problem.calls = Some(calls);
    Ok(())
}

/// The functions and classes of a solution in Python.
fn defined_names(solution: Option<&Program>) -> Vec<String> {
    let Some(Program::Source(code)) = solution else {
        return Vec::new();
    };
    let source = encoding::program_text(&code.files);
    let tokens = Vec::from_iter(built_in("python").syntax.code(&source));
    // A method or an inner function is indented.
    let is_at_margin = |token: &Token| token.gap.is_empty() || token.gap.ends_with('\n');
    let defines =
        |pair: &&[Token]| ["def", "class"].contains(&pair[0].text) && is_at_margin(&pair[0]);
    let definitions = tokens.windows(2).filter(defines);
    definitions.map(|pair| pair[1].text.to_owned()).collect()
}
