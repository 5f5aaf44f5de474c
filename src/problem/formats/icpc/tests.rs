use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::model::Verdict::*;
use crate::problem::compare::Mode;
use crate::problem::{Checker, Problem, open, score};

const CURRENT: &str = "problem.yaml={problem_format_version: 2025-09, type: scoring}";
const LEGACY: &str = "problem.yaml=type: scoring";

/// Each part is `PATH=CONTENT`, `PATH->TARGET` for a link, or the name of a test.
fn load(parts: &[&str]) -> Result<Problem, String> {
    let top = tempfile::tempdir().unwrap();
    let place = |path: &str| {
        let path = top.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    };
    fs::write(place("problem.yaml"), "").unwrap();
    for part in parts.iter().flat_map(|part| part.split(" & ")) {
        if let Some((path, target)) = part.split_once("->") {
            #[cfg(unix)]
            std::os::unix::fs::symlink(target, place(path)).unwrap();
            #[cfg(windows)]
            fs::hard_link(place(path).with_file_name(target), place(path)).unwrap();
        } else if let Some((path, content)) = part.split_once('=') {
            fs::write(place(path), content).unwrap();
        } else {
            fs::write(place(&format!("data/{part}.in")), "1\n").unwrap();
            fs::write(place(&format!("data/{part}.ans")), "2\n").unwrap();
        }
    }
    open(top.path()).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_legacy_package_has_its_defaults_and_a_readable_statement() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/icpc/legacy");
    let problem = open(&fixture).unwrap();
    assert_eq!(
        problem.statement.unwrap().en,
        "# Twice\n\nPrint **twice** $n$.\n\n## Input\n\nOne line, with $0 \\le n \\le 10^{9}$.\n"
    );
    assert_eq!(problem.time_rule.unwrap().factor, 5.0);
    assert!(problem.tests[0].example && !problem.tests[1].example);
    let Checker::Compare(Mode::Tokens(rules)) = problem.tests[0].checker else {
        panic!("not the default validator");
    };
    assert!(rules.ignore_case && rules.relative_tolerance == Some(1e-3));
    assert_eq!(score::total(&problem.groups, &[0.0, 1.0, 1.0]), 0.0);
}

#[test]
fn legacy_groups_inherit_and_nest() {
    let problem = load(&[
        LEGACY,
        "sample/1 & secret/a/1 & secret/a/2 & secret/b/x/1 & secret/b/y/1",
        "data/testdata.yaml=\u{feff}on_reject: continue\r\ngrader_flags: ignore_sample\r\n",
        "data/secret/testdata.yaml={accept_score: 20, grader_flags: always_accept}",
        "data/secret/a/testdata.yaml=grader_flags: min",
        "data/secret/b/testdata.yaml={accept_score: 80, grader_flags: avg}",
    ]);
    let groups = problem.unwrap().groups;
    assert_eq!(groups.points, 100.0);
    assert_eq!(score::total(&groups, &[0.0, 1.0, 1.0, 1.0, 0.0]), 60.0);
    assert_eq!(score::total(&groups, &[1.0, 1.0, 0.0, 1.0, 1.0]), 80.0);
}

#[test]
fn links_time_limits_and_expectations_are_read() {
    let problem = load(&[
        "secret/1 & data/secret/2.in->1.in & data/secret/2.ans->1.ans & .timelimit=2.5\r\n",
        "submissions/accepted/old.py=#!/usr/bin/python2 & submissions/run_time_error/big.c=",
    ]);
    let problem = problem.unwrap();
    assert_eq!(problem.tests.len(), 2);
    assert_eq!(problem.limits.time, Duration::from_millis(2500));
    assert!(problem.time_rule.is_none());
    assert_eq!(problem.samples[0].code.files[0].name, "old.py2");
    assert!(problem.samples[1].overall.contains(&MemoryLimit));
}

#[test]
fn the_rules_say_which_tests_bound_the_time_limit() {
    // The tests that bound it from below, and then each set that bounds it from above.
    let cases = "
        2025-09 | accepted | {} | {0, 1} []
        2025-09 | wrong_answer | {} | {0, 1} []
        2025-09 | run_time_error | {} | {0, 1} []
        2025-09 | time_limit_exceeded | {} | {} [{0, 1}]
        2025-09 | brute_force | {} | {} []
        2025-09 | rejected | {} | {} []
        2023-07-draft | wrong_answer | {} | {0, 1} []
        legacy | accepted | {} | {0, 1} []
        legacy | wrong_answer | {} | {} []
        2025-09 | wrong_answer | wrong_answer: {permitted: [AC, WA, TLE]} | {} []
        2025-09 | wrong_answer | wrong_answer/*: {permitted: [AC, WA, TLE]} | {0, 1} []
        2025-09 | wrong_answer | wrong_answer: {use_for_time_limit: false} | {} []
        2025-09 | accepted | accepted/a.c: {use_for_time_limit: false} | {} []
        2025-09 | accepted | accepted/a.c: {permitted: [AC], use_for_time_limit: false} | {0, 1} []
        2025-09 | accepted | accepted/a.c: {secret/hard: {use_for_time_limit: false}} | {0} []
        2025-09 | brute_force | brute_force/a.c: {use_for_time_limit: upper} | {} [{0, 1}]
        2025-09 | rejected | rejected: {use_for_time_limit: lower} | {0, 1} []
        2025-09 | rejected | rejected: {secret/e*: {permitted: AC}, secret/hard: {required: TLE}} | {0} [{1}]";
    for case in cases.trim().lines() {
        let [version, folder, rules, expected] = case.trim().split(" | ").collect::<Vec<_>>()[..]
        else {
            panic!("{case}");
        };
        let problem = load(&[
            &format!("problem.yaml=problem_format_version: {version}"),
            &format!("secret/easy/1 & secret/hard/1 & submissions/{folder}/a.c="),
            &format!("submissions/submissions.yaml={rules}"),
        ]);
        let bounds = &problem.unwrap().samples[0].time_bounds;
        assert_eq!(
            format!("{:?} {:?}", bounds.lower, bounds.upper),
            expected,
            "{case}"
        );
    }
}

#[test]
fn a_requirement_reaches_through_the_groups_between() {
    let problem = load(&[
        CURRENT,
        "secret/a/1 & data/secret/a/test_group.yaml=max_score: 20",
        "secret/b/1 & data/secret/b/test_group.yaml={max_score: 30, require_pass: secret/a}",
        "secret/c/1 & data/secret/c/test_group.yaml={max_score: 50, require_pass: secret/b}",
    ]);
    let groups = problem.unwrap().groups;
    assert_eq!(score::total(&groups, &[0.0, 1.0, 1.0]), 0.0);
    assert_eq!(score::total(&groups, &[1.0, 0.0, 1.0]), 20.0);
    assert_eq!(score::total(&groups, &[1.0, 1.0, 1.0]), 100.0);
}

#[test]
fn a_folder_of_solutions_that_nothing_is_expected_of_is_named() {
    let problem = load(&["secret/1 & submissions/wrong_answers/a.c="]).unwrap();
    assert!(
        problem.assumptions[0]
            .fact
            .en
            .ends_with("not checked: wrong_answers/a.c")
    );
}

#[test]
fn a_rule_that_matches_no_solution_is_named() {
    let rules = "submissions/submissions.yaml={accepted/a*: {}, accepted/b*: {}}";
    let problem = load(&["secret/1 & submissions/accepted/a.c=", rules]).unwrap();
    assert!(
        problem.assumptions[0]
            .fact
            .en
            .ends_with("not checked: accepted/b*")
    );
}

#[test]
fn what_is_broken_or_unsupported_is_named() {
    let pass_fail = "
        problem.yaml=name: [ | problem.yaml is not valid YAML
        problem.yaml=limts: 1 | did you mean `limits`?
        problem.yaml=problem_format_version: 2031-01 | version `2031-01`
        problem.yaml=type: [multi-pass] | `type`: cairn does not support `multi-pass`
        problem.yaml=type: submit-answer | `submit-answer`
        problem.yaml=constants: {n: 1} | `constants`
        problem.yaml=languages: [cpp] | `languages`
        problem.yaml=grading: {objective: min} | `grading.objective`
        problem.yaml=limits: {memory: lots} | `limits.memory`: give a number
        problem.yaml=validator_flags: float_tolerance | put a number
        problem.yaml=validator_flags: loose | no flag `loose`
        problem.yaml=validation: custom | needs an output validator
        problem.yaml=validation: custom & output_validators/v/run=make all | without the line `make all`
        problem.yaml=validation: custom & output_validators/a.c= & output_validators/b.c= | several output validators
        output_validators/v.py= | write `validation: custom`
        problem.yaml=limits: {time_multipliers: {time_limit_to_tle: 0.5}} | from 1 to 1000
        submissions/accepted/a.c= & submissions/submissions.yaml=accepted: {use_for_time_limit: both} | false, lower or upper
        .timelimit=soon | .timelimit: the time limit
        include/a.h= | a.h is for no language
        include/cpp/run.cpp=int child = fork(); | run.cpp: it starts other processes with `fork`
        include/python3/main.py=import sys | under which name it imports
        include/rust/main.rs= | a driver in Rust
        data/testdata.yaml=grading: custom | only a scoring problem
        generators/generators.yaml=data: {secret: {data: [{a: gen 1}, {b: {in: x}}]}} | `bt generate`
        data/secret/2.in= | 2.in has no answer
        data/secret/2.ans= | 2.ans has no input
        data/secret/2.in->../../.. | leads out of the package
        data/secret/2.in->gone | cannot open
        data/secret/again->.. | a folder that holds it
        data/secret/1.files/a= | a test's own files
        data/secret/test_group.yaml= | another version
        data/testdata.yaml=accept_score: 5 | add `type: scoring`
        submissions/accepted/a.c= & submissions/submissions.yaml=accepted: {permitted: OK} | `OK`";
    let legacy = "
        data/testdata.yaml={grading: custom, range: 0 9} | exactly one program in graders/
        data/testdata.yaml=grading: custom & graders/g.py= | unbounded
        data/testdata.yaml={accept_score: 80, range: 0 100} | up to 80, but its `range` ends at 100
        submissions/accepted/a.c=// @EXPECTED_SCORE@: 100 | score 100, but the tests earn only up to 1
        .timelimit=1 & secret/2 & data/secret/testdata.yaml={accept_score: 7, on_reject: continue} | worth 14 by the ICPC format
        data/testdata.yaml=grader_flags: max | `grader_flags`: cairn does not support `max`
        data/testdata.yaml=reject_score: 1 | `reject_score`
        data/testdata.yaml=accept_score: 0 | no test is worth anything
        data/testdata.yaml={accept_score: 9, range: 0 5} | `range` ends at 5
        problem.yaml={type: scoring, validation: custom score} & output_validators/v.c= | unbounded
        secret/2 | `on_reject: break`";
    let current = "
        data/secret/test_group.yaml=max_score: unbounded | unbounded scores
        data/secret/test_group.yaml=require_pass: secret/z | `secret/z` is not an earlier
        data/secret/1.yaml=args: [x] | 1.yaml: `args`
        data/secret/a/test_group.yaml= | a group with no tests
        data/secret/a/test_group.yaml= & secret/a/1 | both groups and other tests";
    for (base, cases) in [
        ("problem.yaml=", pass_fail),
        (LEGACY, legacy),
        (CURRENT, current),
    ] {
        // On Windows a symbolic link takes an administrator.
        let can_lay = |case: &&str| cfg!(unix) || !case.contains("->");
        for case in cases.trim().lines().filter(can_lay) {
            let (parts, words) = case.trim().split_once(" | ").unwrap();
            let error = load(&[base, "secret/1", parts]).err().unwrap_or_default();
            assert!(error.contains(words), "{parts}: {error}");
        }
    }
    assert!(load(&["sample/1"]).unwrap_err().contains("has no tests"));
}

#[test]
fn another_judges_problem_yaml_is_not_blamed_for_a_key() {
    for (parts, words) in [
        ("problem.yaml={shortname: a, tests: {}}", "for njudge"),
        (
            "problem.yaml=timeout: 2",
            "a format that cairn does not read",
        ),
        ("generators/generators.yaml=", "generators.yaml describes"),
    ] {
        let error = load(&[parts]).unwrap_err();
        assert!(
            error.contains(words) && !error.contains("unknown"),
            "{error}"
        );
    }
}

#[test]
fn what_a_package_declares_tells_whose_scoring_it_has() {
    let package = "secret/a/1 & secret/a/2 & secret/b/1 & .timelimit=1 & \
        data/secret/a/testdata.yaml=accept_score: 30 & data/secret/b/testdata.yaml=accept_score: 70";
    let settings = "data/testdata.yaml=on_reject: continue\ngrader_flags: no_errors\n";
    for (declared, most, with_one_failed) in [
        ("range: 0 130", 130.0, 100.0),
        ("range: 0 100", 100.0, 70.0),
        (
            " & submissions/accepted/a.c=// @EXPECTED_SCORE@: 100",
            100.0,
            70.0,
        ),
    ] {
        let problem = load(&[LEGACY, package, &format!("{settings}{declared}")]).unwrap();
        assert_eq!(problem.groups.points, most);
        assert_eq!(
            score::total(&problem.groups, &[0.0, 1.0, 1.0]),
            with_one_failed
        );
    }
}

#[test]
fn a_number_in_a_name_is_a_score_only_where_it_can_be_nothing_else() {
    let package = "secret/a/1 & secret/b/1 & data/testdata.yaml=on_reject: continue & \
        data/secret/a/testdata.yaml={accept_score: 30, grader_flags: min} & \
        data/secret/b/testdata.yaml={accept_score: 70, grader_flags: min}";
    for (names, expected) in [
        (["a_30.c", "b-70.c"], 30.0..=30.0),
        (["a_30pts.c", "b.c"], 30.0..=30.0),
        (["a_30.c", "b_50.c"], 0.0..=99.99),
        (["a_2p.c", "b.c"], 0.0..=99.99),
    ] {
        let files = names.map(|name| format!("submissions/partially_accepted/{name}="));
        let problem = load(&[LEGACY, package, &files.join(" & ")]).unwrap();
        assert_eq!(problem.samples[0].score, Some(expected), "{names:?}");
    }
}

#[test]
fn scripts_that_only_compile_and_start_are_followed() {
    for (parts, files) in [
        (
            "v/build=#!/bin/sh\nset -e\ng++ -O2 -o run b.cc # it & v/a.cc= & v/b.cc= & v/b.h=",
            "b.cc b.h",
        ),
        (
            "v/run=exec python3 \"$(dirname \"$0\")/b.py\" \"$@\" & v/a.py= & v/b.py=",
            "b.py a.py",
        ),
        ("v/run=#!/usr/bin/env python3 & v/a.py=", "run.py a.py"),
        ("a.py= & b.py=import a", "b.py a.py"),
        ("v.cpp= & validate.h=", "v.cpp validate.h"),
    ] {
        let parts = format!(
            "output_validators/{}",
            parts.replace(" & ", " & output_validators/")
        );
        let problem = load(&["problem.yaml=validation: custom & secret/1", &parts]).unwrap();
        let code = &problem.tests[0].checker.programs()[0].code;
        let names = Vec::from_iter(code.files.iter().map(|file| &*file.name));
        assert_eq!(names.join(" "), files);
    }
}
