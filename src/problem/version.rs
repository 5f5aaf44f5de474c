//! Hashes that tell whether a problem is still the one that stored results were judged on.
//!
//! They are stored, so every word and number that goes into them is spelled out here.

use std::ops::Range;

use serde_json::{Value, json};

use crate::model::{Aggregation, Group, Io, Penalty, SourceFile};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::custom_grading::{Combination, GradedGroup, GradedMember, GroupGrader};
use crate::problem::{
    Checker, CheckerProgram, Code, Forbidden, Interactor, Protocol, Required, SourceRule, Suite,
    Test, TimeRule, Warnings,
};

/// Of all that a result depends on.
pub fn of(suite: &Suite) -> String {
    hash(&json!([untimed(suite), suite.problem.limits.time]))
}

/// For results that are stored with their rules' penalties taken off.
pub fn with_rules(suite: &Suite) -> String {
    match &suite.problem.rules[..] {
        [] => of(suite),
        rules => hash(&json!([
            of(suite),
            Value::from_iter(rules.iter().map(rule))
        ])),
    }
}

fn rule(rule: &SourceRule) -> Value {
    let forbidden = rule.forbidden.iter().map(|it| match it {
        Forbidden::Loops => json!("loops"),
        Forbidden::Globals => json!("globals"),
        Forbidden::Recursion => json!("recursion"),
        Forbidden::AnyImport => json!("imports"),
        Forbidden::Import(module) => json!(["import", module]),
        Forbidden::Name(name) => json!(["name", name]),
    });
    let required = rule.required.iter().map(|it| match it {
        Required::Recursion => json!("recursion"),
        Required::Loop => json!("loop"),
        Required::AnyFunction => json!("function"),
        Required::Function(name) => json!(["function", name]),
    });
    let penalty = rule.penalty.map(|it| match it {
        Penalty::Points(points) => json!(["points", points]),
        Penalty::Percent(percent) => json!(["percent", percent]),
    });
    json!([
        Value::from_iter(forbidden),
        Value::from_iter(required),
        penalty
    ])
}

/// Of all that a time limit depends on which `rule` measured.
pub fn timing_basis(suite: &Suite, rule: TimeRule) -> String {
    let timed = suite
        .problem
        .samples
        .iter()
        .filter(|sample| sample.accepted);
    let timed: Vec<_> = timed.map(|one| source(&one.code)).collect();
    hash(&json!([untimed(suite), rule.factor, rule.step, timed]))
}

fn hash(value: &Value) -> String {
    blake3::hash(value.to_string().as_bytes()).to_string()
}

/// All but the time limit. Unlike a cache key, it must not change with cairn's version or the
/// compilers': after an upgrade, a finished contest would have to be judged again.
fn untimed(suite: &Suite) -> Value {
    let test = |test: &Test| {
        let [input, answer] = test.contents.map(|key| key.to_string());
        json!([input, answer, checker(&test.checker)])
    };
    let (problem, tests) = (
        &suite.problem,
        Value::from_iter(suite.tests.iter().map(test)),
    );
    let limits = problem.limits;
    // A default limit that already held every answer gave the same results as the one it grew to.
    let holds_all = |&limit: &u64| suite.largest_answer().is_ok_and(|size| size <= limit);
    let output = problem.default_output.filter(holds_all);
    let sizes = [limits.memory, limits.stack, output.unwrap_or(limits.output)];
    let io = match &problem.io {
        Io::Standard => json!("Standard"),
        Io::OutputOnly => json!("OutputOnly"),
        Io::Calls => json!("Calls"),
        Io::Interactive => json!("Interactive"),
        Io::Files { input, output } => json!({ "Files": { "input": input, "output": output } }),
        Io::Either { input, output } => json!({ "Either": { "input": input, "output": output } }),
    };
    let mut parts = vec![json!(sizes), io, group(&problem.groups), tests];
    parts.extend(
        problem
            .stated_defines
            .as_ref()
            .map(|defines| json!(defines)),
    );
    parts.extend(
        problem
            .graders
            .iter()
            .map(|it| json!(["grader", source(it)])),
    );
    parts.extend((problem.calls.as_ref()).map(|calls| json!(["calls", calls.names])));
    parts.extend(problem.warnings.map(|it| match it {
        Warnings::Show => json!(["warnings", "show"]),
        Warnings::Error => json!(["warnings", "error"]),
    }));
    parts.extend(problem.dialects.iter().map(|it| json!(["dialect", it])));
    parts.extend(problem.groups.decimals.map(|it| json!(["decimals", it])));
    if !problem.given.files.is_empty() {
        parts.push(json!(["given", files(&problem.given.files)]));
    }
    for (language, set) in &problem.included.sets {
        let module = &problem.included.python_module;
        parts.push(json!(["included", language, source(set), module]));
    }
    if let Some(grading) = &problem.custom_grading {
        let groups = Value::from_iter(grading.groups.iter().map(graded_group));
        parts.push(json!(["custom grader", source(&grading.program), groups]));
    }
    parts.into()
}

fn graded_group(group: &GradedGroup) -> Value {
    let grader = match &group.grader {
        GroupGrader::Program(arguments) => json!(["custom", arguments]),
        GroupGrader::Default(it) => {
            let combination = match it.combination {
                Combination::Sum => "sum",
                Combination::Average => "avg",
                Combination::Min => "min",
                Combination::Max => "max",
            };
            json!([
                combination,
                it.takes_first_error,
                it.always_accepts,
                it.accepts_any
            ])
        }
    };
    let members = group.members.iter().map(|member| match member {
        GradedMember::Group(inner) => graded_group(inner),
        GradedMember::Test {
            position,
            accept_score,
            reject_score,
        } => json!([position, accept_score, reject_score]),
    });
    json!([
        group.name,
        group.stops_at_rejection,
        grader,
        Value::from_iter(members)
    ])
}

fn group(group: &Group) -> Value {
    let range = |range: &Range<usize>| [range.start, range.end];
    let requires: Vec<_> = group.requires.iter().map(range).collect();
    let children: Vec<_> = group.children.iter().map(self::group).collect();
    let is_sum = group.aggregation == Aggregation::Sum;
    let (name, tests) = (&group.name, range(&group.tests));
    json!([name, group.points, is_sum, tests, requires, children])
}

fn source(code: &Code) -> String {
    files(&code.files)
}

fn files(files: &[SourceFile]) -> String {
    let files: Vec<_> = files.iter().map(|it| (&it.name, &it.bytes)).collect();
    blake3::hash(&postcard::to_stdvec(&files).unwrap_or_default()).to_string()
}

fn checker(checker: &Checker) -> Value {
    let describe = |program: &CheckerProgram| {
        let protocol = match program.protocol {
            Protocol::Testlib => 0,
            Protocol::Cms => 1,
            Protocol::Icpc => 2,
            Protocol::Olympiad => 3,
            Protocol::Kilonova => 4,
            Protocol::Sinol => 5,
        };
        json!([
            source(&program.code),
            protocol,
            program.arguments,
            program.full_points
        ])
    };
    match checker {
        Checker::Compare(Mode::Tokens(rules)) => token_rules(rules),
        Checker::Compare(Mode::Lines(rules)) if *rules == TokenRules::default() => json!("lines"),
        Checker::Compare(Mode::Lines(rules)) => json!(["lines", token_rules(rules)]),
        Checker::Compare(Mode::Exact) => json!("exact"),
        Checker::Value(rules) => json!(["value", token_rules(rules)]),
        Checker::Builtin(builtin) | Checker::Interactor(Interactor::Builtin(builtin)) => {
            json!(["builtin", builtin.name()])
        }
        Checker::Program(program) => describe(program),
        Checker::Interactor(Interactor::Program {
            program: interactor,
            checker,
        }) => json!([describe(interactor), checker.as_ref().map(describe)]),
    }
}

fn token_rules(rules: &TokenRules) -> Value {
    let mut value = json!({
        "ignore_case": rules.ignore_case,
        "exact_spaces": rules.exact_spaces,
        "absolute_tolerance": rules.absolute_tolerance,
        "relative_tolerance": rules.relative_tolerance,
    });
    if rules.equal_numbers {
        value["equal_numbers"] = true.into();
    }
    value
}
