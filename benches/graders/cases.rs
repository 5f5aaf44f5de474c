//! The cases and their targets.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::Options;
use crate::baselines::{self, Loop};
use crate::cairn::{Cairn, Run};
use crate::inputs::{self, Class};
use crate::table::{Against, Row, Samples};

/// A program with a slip is judged twice, and so is reused even within one run.
const NOTHING_REUSED: &[&str] = &["tests_reused"];
const MEMORY_CEILING_MB: f64 = 100.0;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let class_cases = ["empty", "unseen", "again", "oj"];
    if class_cases.iter().any(|case| options.wants(case)) {
        rows.extend(sample_class(options)?);
    }
    if options.wants("explain") {
        rows.push(explaining(options)?);
    }
    if options.wants("one-test") {
        rows.push(one_test(options)?);
    }
    if options.wants("scale-students") {
        rows.extend(more_students(options)?);
    }
    if options.wants("scale-tests") {
        rows.extend(more_tests(options)?);
    }
    if options.wants("similar") {
        rows.push(similar(options)?);
    }
    if options.wants("open") {
        rows.push(pages(options)?);
    }
    if options.wants("run-box") {
        rows.push(run_box(options)?);
    }
    if options.wants("term") {
        rows.push(term(options)?);
    }
    if options.wants("class-check") {
        rows.push(class_check(options)?);
    }
    if options.wants("million") {
        rows.push(million_numbers(options)?);
    }
    if options.wants("calls") {
        rows.push(calls(options)?);
    }
    Ok(rows)
}

/// Each from a cache that has only proved the compilers.
fn calls(options: &Options) -> Result<Row> {
    let (mut by_calls, mut by_inputs) = (Vec::new(), Vec::new());
    let (first, folder) = (
        inputs::functions(3, "first")?,
        inputs::functions(30, "own")?,
    );
    for _ in rounds("calls", options) {
        let cairn = Cairn::with_empty_cache(options.jobs)?;
        cairn.accept_all(&first.path().join("inputs"))?;
        by_calls.push(cairn.accept_all(&folder.path().join("calls"))?);
        by_inputs.push(cairn.accept_all(&folder.path().join("inputs"))?);
    }
    Ok(Row {
        case: "30 functions on 20 calls, with two rules".into(),
        unit: "s",
        cairn: by_calls,
        against: Against::Baseline("whole programs", by_inputs, 1.5),
    })
}

/// The whole of `cairn tests`, divided among the tests of that size, so it includes solving them.
fn million_numbers(options: &Options) -> Result<Row> {
    let problem = inputs::million_numbers()?;
    let run = |_| {
        let cairn = Cairn::with_empty_cache(1)?;
        let out = TempDir::new()?;
        // Proves the compiler and builds the solution, which are no part of making a test.
        cairn.write_tests(problem.path().join("small"), &out.path().join("small"))?;
        let (large, start) = (out.path().join("large"), Instant::now());
        cairn.write_tests(problem.path().join("large"), &large)?;
        let seconds = start.elapsed().as_secs_f64();
        let mut tests = 0;
        for file in fs::read_dir(large)? {
            if fs::read_to_string(file?.path())?.starts_with("1000000\n") {
                tests += 1;
            }
        }
        ensure!(tests > 0, "no test has a million numbers");
        Ok(seconds / f64::from(tests))
    };
    Ok(Row {
        case: "a test of a million numbers, made and solved".into(),
        unit: "s",
        cairn: rounds("million", options).map(run).collect::<Result<_>>()?,
        against: Against::Ceiling(0.2),
    })
}

/// From an empty cache, so it includes compiling and grading them.
fn class_check(options: &Options) -> Result<Row> {
    let folder = inputs::class_to_check(30)?;
    let run = |_| Cairn::with_empty_cache(options.jobs)?.class_check(folder.path(), 6);
    Ok(Row {
        case: "30 C programs tried on new inputs".into(),
        unit: "s",
        cairn: rounds("class-check", options)
            .map(run)
            .collect::<Result<_>>()?,
        against: Against::Ceiling(15.0),
    })
}

/// Each sample is there ten times, with small changes. That is 45 pairs for each of 29, since one
/// is too short for likeness to count.
fn similar(options: &Options) -> Result<Row> {
    let class = Class::unseen(10)?;
    let cairn = Cairn::with_empty_cache(options.jobs)?;
    let runs = rounds("similar", options).map(|_| cairn.similar(&class, 29 * 45));
    Ok(Row {
        case: "300 submissions compared for copies".into(),
        unit: "s",
        cairn: runs.collect::<Result<_>>()?,
        against: Against::Ceiling(2.0),
    })
}

fn term(options: &Options) -> Result<Row> {
    let (folder, cairn) = (
        inputs::term(112, 10)?,
        Cairn::with_empty_cache(options.jobs)?,
    );
    cairn.gradebook(folder.path())?;
    let again = |_| {
        let (seconds, term) = cairn.gradebook(folder.path())?;
        let has =
            |list: &str, count: usize| term[list].as_array().is_some_and(|all| all.len() == count);
        let is_whole = has("assignments", 10) && has("students", 112);
        anyhow::ensure!(
            is_whole && term["students"][0]["mark"] != serde_json::Value::Null,
            "the term is not whole"
        );
        Ok(seconds)
    };
    Ok(Row {
        case: "a term of 112 students and 10 assignments again".into(),
        unit: "s",
        cairn: rounds("term", options).map(again).collect::<Result<_>>()?,
        against: Against::Ceiling(2.0),
    })
}

fn pages(options: &Options) -> Result<Row> {
    let (folder, cairn) = (
        inputs::term(300, 2)?,
        Cairn::with_empty_cache(options.jobs)?,
    );
    cairn.gradebook(folder.path())?;
    let site = crate::pages::Site::open(cairn.command(), &["open"], folder.path())?;
    let slowest = rounds("open", options).map(|round| site.slowest_page(round));
    Ok(Row {
        case: "the slowest page of `cairn open`, with 300 students".into(),
        unit: "ms",
        cairn: slowest.collect::<Result<_>>()?,
        against: Against::Ceiling(100.0),
    })
}

fn run_box(options: &Options) -> Result<Row> {
    let (folder, cairn) = (tempfile::tempdir()?, Cairn::with_empty_cache(options.jobs)?);
    let site = crate::pages::Site::open(cairn.command(), &["practice", "--data"], folder.path())?;
    let source = include_str!("../../samples/class/s01.cpp");
    site.run_input(source, 20)?;
    Ok(Row {
        case: "one input of a program that is built, on the practice page".into(),
        unit: "ms",
        cairn: rounds("run-box", options)
            .map(|round| site.run_input(source, 20 + round))
            .collect::<Result<_>>()?,
        against: Against::Ceiling(50.0),
    })
}

/// Announces each round as it begins.
fn rounds(name: &str, options: &Options) -> impl Iterator<Item = u16> {
    (1..=options.runs).inspect(move |round| eprintln!("{name}: run {round} of {}", options.runs))
}

fn sample_class(options: &Options) -> Result<Vec<Row>> {
    let class = Class::sample()?;
    let by_hand = Loop::new(options.jobs)?;
    let oj_python = options.wants("oj").then(baselines::oj_python).transpose()?;
    let [mut looped, mut oj, mut empty, mut unseen, mut again] = <[Samples; 5]>::default();
    for _ in rounds("the sample class", options) {
        looped.push(by_hand.grade(&class, None)?);
        let cairn = Cairn::with_empty_cache(options.jobs)?;
        empty.push(cairn.grade("gramada", &class, &[])?.seconds);
        if options.wants("again") {
            let run = cairn.grade("gramada", &class, &[])?;
            again.push(run.without(&["compiled"])?.seconds);
        }
        if options.wants("unseen") {
            let run = cairn.grade("gramada", &Class::unseen(1)?, &[])?;
            unseen.push(run.without(NOTHING_REUSED)?.seconds);
        }
        if let Some(python) = &oj_python {
            oj.push(by_hand.grade(&class, Some(python))?);
        }
    }
    let the_loop = |target| Against::Baseline("loop", looped.clone(), target);
    let oj = Against::Baseline("oj", oj, 1.0);
    let rows = [
        (
            "empty",
            "the sample class, empty cache",
            &empty,
            the_loop(0.60),
        ),
        (
            "unseen",
            "a class never seen, headers built",
            &unseen,
            the_loop(0.35),
        ),
        ("again", "the same class again", &again, the_loop(0.02)),
        ("oj", "the sample class, empty cache", &empty, oj),
    ];
    let wanted = rows.into_iter().filter(|row| options.wants(row.0));
    let rows = wanted.map(|(_, case, cairn, against)| Row {
        case: case.into(),
        unit: "s",
        cairn: cairn.clone(),
        against,
    });
    Ok(rows.collect())
}

/// The second run finds every result in the cache, so its time is that of the experiments.
fn explaining(options: &Options) -> Result<Row> {
    let class = Class::sample()?;
    let [mut graded, mut explained] = <[Samples; 2]>::default();
    for _ in rounds("explain", options) {
        let cairn = Cairn::with_empty_cache(options.jobs)?;
        graded.push(cairn.grade("gramada", &class, &[])?.seconds);
        explained.push(cairn.grade("gramada", &class, &["--explain"])?.seconds);
    }
    Ok(Row {
        case: "explaining the sample class".into(),
        unit: "s",
        cairn: explained,
        against: Against::Baseline("grading it", graded, 1.0),
    })
}

/// The difference between two sizes leaves out what cairn does once, and nothing that it does for
/// each test.
fn one_test(options: &Options) -> Result<Row> {
    const FEW: u32 = 200;
    const EXTRA: u32 = 2000;
    let class = Class::tiny()?;
    let few = inputs::tiny_problem(FEW)?;
    let many = inputs::tiny_problem(FEW + EXTRA)?;
    let cairn = Cairn::with_empty_cache(1)?;
    cairn.grade(few.path(), &class, &[])?;
    let [mut judged, mut bare] = <[Samples; 2]>::default();
    for _ in rounds("one test", options) {
        let short = rejudge(&cairn, &few, &class)?.seconds;
        let long = rejudge(&cairn, &many, &class)?.seconds;
        judged.push((long - short) / f64::from(EXTRA) * 1e6);
        bare.push(baselines::bare_spawn(EXTRA)? * 1e6);
    }
    Ok(Row {
        case: "one test of a tiny static program".into(),
        unit: "µs",
        cairn: judged,
        against: Against::Baseline("spawn and wait", bare, 2.0),
    })
}

/// Headers are built beforehand, since sharing their cost would flatter the larger class.
fn more_students(options: &Options) -> Result<[Row; 2]> {
    tenfold(
        options,
        "300 students",
        "a student",
        ("30 students", 30),
        |factor| {
            let cairn = Cairn::with_empty_cache(options.jobs)?;
            cairn.grade("gramada", &Class::sample()?, &[])?;
            let run = cairn.grade("gramada", &Class::unseen(factor)?, &[])?;
            run.without(NOTHING_REUSED)
        },
    )
}

/// Programs are compiled beforehand, for the same reason.
fn more_tests(options: &Options) -> Result<[Row; 2]> {
    let class = Class::accepted_sample()?;
    let cairn = Cairn::with_empty_cache(options.jobs)?;
    cairn.grade("gramada", &class, &[])?;
    tenfold(options, "420 tests", "a test", ("42 tests", 42), |factor| {
        rejudge(&cairn, &inputs::gramada_with(42 * factor)?, &class)
    })
}

/// Compares the time for a unit of work in `grade(10)` and in `grade(1)`, which has `units` of them.
fn tenfold(
    options: &Options,
    case: &str,
    unit: &str,
    (baseline, units): (&'static str, u32),
    grade: impl Fn(u32) -> Result<Run>,
) -> Result<[Row; 2]> {
    let [mut small, mut large, mut memory] = <[Samples; 3]>::default();
    for _ in rounds(case, options) {
        small.push(grade(1)?.seconds * 1e3 / f64::from(units));
        let run = grade(10)?;
        large.push(run.seconds * 1e3 / f64::from(10 * units));
        memory.push(run.peak_mb()?);
    }
    Ok([
        Row {
            case: format!("{case}, time for {unit}"),
            unit: "ms",
            cairn: large,
            against: Against::Baseline(baseline, small, 1.0),
        },
        Row {
            case: format!("{case}, cairn's peak memory"),
            unit: "MB",
            cairn: memory,
            against: Against::Ceiling(MEMORY_CEILING_MB),
        },
    ])
}

fn rejudge(cairn: &Cairn, problem: &tempfile::TempDir, class: &Class) -> Result<Run> {
    let run = cairn.grade(problem.path(), class, &["--rejudge"])?;
    run.without(&["tests_reused"])
}
