//! Reads a manifest's `checker` and `interactor`, and fits them to each test.

use std::sync::Arc;

use anyhow::Result;

use super::sources;
use crate::model::{Aggregation, Group, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::score;
use crate::problem::{Checker, CheckerProgram, Code, Interactor, Problem, Protocol, TestPlan};

const TOKEN_KEYS: &[&str] = &[
    "tolerance",
    "absolute",
    "relative",
    "ignore_case",
    "equal_numbers",
    "lines",
];
const PROGRAM_KEYS: &[&str] = &["program", "protocol", "arguments", "full_points"];
const PROTOCOLS: [(&str, Protocol); 6] = [
    ("testlib", Protocol::Testlib),
    ("icpc", Protocol::Icpc),
    ("cms", Protocol::Cms),
    ("olympiad", Protocol::Olympiad),
    ("kilonova", Protocol::Kilonova),
    ("sinol", Protocol::Sinol),
];

/// Olympiad checkers read their points as an integer, so this stands in for a worth such as 2.5. It
/// is too large to be mistaken for the points of a checker that ignores its arguments.
const WHOLE_POINTS: f64 = 100_000.0;

/// Gives every test its checker.
pub fn assign(root: &Field, files: &Files, groups: &Group, tests: &mut [TestPlan]) -> Result<()> {
    let checker = root.get("checker");
    let common = match (root.get("interactor"), &checker) {
        (Some(field), _) => Checker::Interactor(interactor(&field, checker.as_ref(), files)?),
        (None, Some(field)) => self::checker(field, files)?,
        (None, None) => Checker::Compare(Mode::default()),
    };
    let states = |key| {
        checker
            .as_ref()
            .is_some_and(|field| field.get(key).is_some())
    };
    let terms = numbers_and_points(groups, tests);
    for (test, (number, points)) in tests.iter_mut().zip(terms) {
        test.checker = common.clone();
        for program in programs(&mut test.checker) {
            for argument in &mut program.arguments {
                *argument = (argument.replace("{number}", &number.to_string()))
                    .replace("{points}", &points.to_string());
            }
            if program.protocol == Protocol::Olympiad && !states("full_points") {
                program.full_points = points;
            }
            if program.protocol == Protocol::Olympiad && !states("arguments") {
                program.default_arguments = Some((number, whole(program.full_points)));
            }
        }
    }
    Ok(())
}

/// The ways in which a checker that states no protocol may be meant, each with a call for every test.
pub fn readings(code: &Arc<Code>, problem: &Problem) -> Vec<(&'static str, Vec<Checker>)> {
    let terms = numbers_and_points(&problem.groups, &problem.tests);
    let reading = |(name, protocol): (&'static str, Protocol), scale: Option<f64>| {
        let is_olympiad = protocol == Protocol::Olympiad;
        let call = |&(number, points): &(u64, f64)| {
            let full_points = scale.unwrap_or(if is_olympiad {
                points
            } else {
                protocol.usual_scale()
            });
            Checker::Program(CheckerProgram {
                code: code.clone(),
                protocol,
                arguments: Vec::new(),
                full_points,
                default_arguments: is_olympiad.then_some((number, whole(full_points))),
            })
        };
        (name, terms.iter().map(call).collect())
    };
    // Some olympiad checkers count to a number of their own.
    let own_scales =
        [100.0, 10.0, 5.0].map(|scale| reading(("olympiad", Protocol::Olympiad), Some(scale)));
    let mut readings = Vec::from(PROTOCOLS.map(|it| reading(it, None)));
    // An olympiad checker that counts to 100 would pass for Kilonova's too.
    let after_olympiad =
        readings.partition_point(|(name, _)| !matches!(*name, "kilonova" | "sinol"));
    readings.splice(after_olympiad..after_olympiad, own_scales);
    readings
}

/// What a checker is told of each test.
fn numbers_and_points(groups: &Group, tests: &[TestPlan]) -> Vec<(u64, f64)> {
    let worths = worths(groups);
    // On a test that is worth nothing, a checker would print 0 for right and wrong alike.
    let highest = worths.iter().copied().fold(0.0, f64::max);
    let terms = |((test, worth), position): ((&TestPlan, f64), u64)| {
        let points = if worth > 0.0 { worth } else { highest };
        (number_in(&test.name).unwrap_or(position), points)
    };
    tests.iter().zip(worths).zip(1..).map(terms).collect()
}

fn whole(points: f64) -> f64 {
    if points.fract() == 0.0 {
        points
    } else {
        WHOLE_POINTS
    }
}

fn programs(checker: &mut Checker) -> Vec<&mut CheckerProgram> {
    match checker {
        Checker::Program(program) => vec![program],
        Checker::Interactor(Interactor::Program { program, checker }) => {
            std::iter::once(program).chain(checker).collect()
        }
        _ => Vec::new(),
    }
}

/// What each test is worth. In an all-or-nothing group, that is the whole group's points.
fn worths(group: &Group) -> Vec<f64> {
    if !group.children.is_empty() {
        return group.children.iter().flat_map(worths).collect();
    }
    let count = group.tests.len();
    let each = match group.aggregation {
        Aggregation::Min | Aggregation::Custom => group.points,
        Aggregation::Sum => score::round(group.points / count as f64),
    };
    vec![each; count]
}

/// The number with which a test's name starts, or else ends.
fn number_in(name: &str) -> Option<u64> {
    let mut runs = name.split(|c: char| !c.is_ascii_digit());
    (runs.next()?.parse().ok()).or_else(|| runs.next_back()?.parse().ok())
}

fn checker(field: &Field, files: &Files) -> Result<Checker> {
    if let Some(mode) = comparison(field)? {
        return Ok(Checker::Compare(mode));
    }
    if field.is_table() {
        return program(field, files, &PROTOCOLS).map(Checker::Program);
    }
    (sources::builtin(field, "check")?.map(Checker::Builtin)).ok_or_else(|| {
            field.fault(
                text!("write \"tokens\", \"lines\", \"exact\", {{ tolerance = 1e-6 }} or \
                 {{ program = \"check.cpp\", protocol = \"testlib\" }}", "scrieți \"tokens\", \"lines\", \"exact\", {{ tolerance = 1e-6 }} sau {{ program = \"check.cpp\", protocol = \"testlib\" }}"),
            )
        })
}

/// `None` if the value of `checker` names a program.
pub fn comparison(field: &Field) -> Result<Option<Mode>> {
    if !field.is_table() {
        return Ok(match field.text()?.to_lowercase().as_str() {
            "tokens" => Some(Mode::default()),
            "lines" => Some(Mode::Lines(TokenRules::default())),
            "exact" => Some(Mode::Exact),
            _ => None,
        });
    }
    field.expect_keys(&[TOKEN_KEYS, PROGRAM_KEYS].concat())?;
    if PROGRAM_KEYS.iter().any(|key| field.get(key).is_some()) {
        return Ok(None);
    }
    let rules = token_rules(field)?;
    Ok(Some(match field.optional("lines", Field::flag)? {
        Some(true) => Mode::Lines(rules),
        _ => Mode::Tokens(rules),
    }))
}

fn token_rules(table: &Field) -> Result<TokenRules> {
    let tolerance = |key| {
        table.optional(key, |field| match field.number()? {
            tolerance if (0.0..f64::INFINITY).contains(&tolerance) => Ok(tolerance),
            _ => Err(field.fault(text!(
                "give a tolerance of 0 or more, such as 1e-6",
                "scrieți o toleranță de cel puțin 0, de exemplu 1e-6"
            ))),
        })
    };
    let both = tolerance("tolerance")?;
    Ok(TokenRules {
        ignore_case: table.optional("ignore_case", Field::flag)?.unwrap_or(false),
        exact_spaces: false,
        equal_numbers: table
            .optional("equal_numbers", Field::flag)?
            .unwrap_or(false),
        absolute_tolerance: tolerance("absolute")?.or(both),
        relative_tolerance: tolerance("relative")?.or(both),
    })
}

fn interactor(field: &Field, checker: Option<&Field>, files: &Files) -> Result<Interactor> {
    let mut interactor = if field.is_table() {
        Interactor::Program {
            program: program(field, files, &PROTOCOLS[..2])?,
            checker: None,
        }
    } else {
        Interactor::Builtin(sources::builtin(field, "interact")?.ok_or_else(|| {
            field.fault(text!(
                "write {{ program = \"interact.cpp\", protocol = \"icpc\" }} or \"testlib\"",
                "scrieți {{ program = \"interact.cpp\", protocol = \"icpc\" }} sau \"testlib\""
            ))
        })?)
    };
    match (&mut interactor, checker) {
        (_, None) => {}
        (Interactor::Program { program, checker }, Some(field))
            if program.protocol == Protocol::Testlib && field.get("program").is_some() =>
        {
            *checker = Some(self::program(field, files, &PROTOCOLS)?);
        }
        (_, Some(field)) => {
            return Err(field.fault(
                text!("the interactor gives the verdict, so remove this key; only a testlib interactor \
                 can have a checker, which has to be a program", "interactorul dă verdictul, deci ștergeți această cheie; doar un interactor testlib poate avea un verificator, care trebuie să fie un program"),
            ));
        }
    }
    Ok(interactor)
}

fn program(table: &Field, files: &Files, protocols: &[(&str, Protocol)]) -> Result<CheckerProgram> {
    table.expect_keys(PROGRAM_KEYS)?;
    let names: Vec<String> = (protocols.iter().map(|(name, _)| format!("\"{name}\""))).collect();
    let (en, ro) = (names.join(" or "), names.join(" sau "));
    let field = table.get("protocol").ok_or_else(|| {
        table.fault(text!(
            "`protocol` is missing; add protocol = {en}",
            "lipsește `protocol`; adăugați protocol = {ro}"
        ))
    })?;
    let written = field.text()?;
    let &(_, protocol) = (protocols.iter())
        .find(|(name, _)| name.eq_ignore_ascii_case(written))
        .ok_or_else(|| field.fault(text!("write {en}", "scrieți {ro}")))?;
    let full_points = table.optional("full_points", |field| match field.number()? {
        _ if protocol == Protocol::Cms => Err(field.fault(text!(
            "a CMS checker always counts to 1; remove this key",
            "un verificator CMS punctează mereu până la 1; ștergeți această cheie"
        ))),
        points if points > 0.0 && points.is_finite() => Ok(points),
        _ => Err(field.fault(text!(
            "give the points, above 0, that the program gives a right output",
            "scrieți punctajul, peste 0, pe care programul îl dă unui răspuns corect"
        ))),
    })?;
    let arguments = table
        .optional("arguments", Field::list)?
        .unwrap_or_default();
    Ok(CheckerProgram {
        arguments: arguments.iter().map(argument).collect::<Result<_>>()?,
        code: sources::code(&table.require("program", "\"check.cpp\"")?, files)?,
        protocol,
        full_points: full_points.unwrap_or(protocol.usual_scale()),
        default_arguments: None,
    })
}

fn argument(field: &Field) -> Result<String> {
    let text = field.text()?;
    let rest = text.replace("{number}", "").replace("{points}", "");
    if rest.contains(['{', '}']) {
        return Err(field.fault(text!(
            "between braces, write only {{number}} or {{points}}",
            "între acolade scrieți doar {{number}} sau {{points}}"
        )));
    }
    Ok(text.to_owned())
}
