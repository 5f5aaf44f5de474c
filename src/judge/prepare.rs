//! Turns a problem's plans into tests that are ready to judge, and writes them out.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use anyhow::{Result, bail};

use crate::base::cache::Key;
use crate::base::{Data, Explain, test_data, tree};
use crate::judge::choosing::{self, ChosenInputs};
use crate::judge::{Judge, Making, blank_answers, found_checker, time_limit};
use crate::model::{Notice, Ruling, Text, text};
use crate::problem::compare::Rule;
use crate::problem::{Answer, Checker, Input, Problem, Program, Suite, Test, TestPlan, Validator};
use crate::problem::{transcript, untidy};
use crate::reference::Rng;

/// A test's file is read once and held in memory, up to this size.
const HELD_BYTES: u64 = 4096;

/// Generates, cleans and solves every test, and settles the time limit.
pub fn suite(problem: Problem, judge: &Judge) -> Result<Suite> {
    let tests = all_tests(&problem, Some(judge), judge.tests_folder())?;
    let mut suite = Suite::new(problem, tests)?;
    found_checker::settle(&mut suite, judge)?;
    super::checker_points::settle(&mut suite, judge)?;
    super::custom_grading::check(&suite.problem, judge)?;
    choosing::check_solution(&suite, judge)?;
    if let Some(rule) = suite.problem.time_rule.take() {
        time_limit::settle(&mut suite, rule, judge)?;
    }
    Ok(suite)
}

/// As [`tests`], with the checks that only the whole set allows.
pub fn all_tests(problem: &Problem, judge: Option<&Judge>, scratch: &Path) -> Result<Vec<Test>> {
    let mut tests = tests(problem, &problem.tests, judge, scratch)?;
    for test in &mut tests {
        amend(test, problem, judge, scratch)?;
    }
    blank_answers::refuse(problem, &tests, judge, scratch)?;
    Ok(tests)
}

/// Tidies the input, or takes the typed input out of the answer, if the teacher has asked for that.
fn amend(test: &mut Test, problem: &Problem, judge: Option<&Judge>, scratch: &Path) -> Result<()> {
    if problem.tidies_inputs
        && let Some(input) = untidy::tidied(&test.input, scratch)?
    {
        test.input = input;
        set_keys(test, judge)?;
    }
    if problem.comparison_rules.contains(&Rule::Transcript)
        && let Some(transcript) = transcript::read(&test.input, &test.answer)?
    {
        test.answer = transcript.printed.into();
        set_keys(test, judge)?;
    }
    Ok(())
}

/// For a test whose input, answer or checker has changed.
pub fn set_keys(test: &mut Test, judge: Option<&Judge>) -> Result<()> {
    (test.contents, test.fingerprint) = keys(&test.input, &test.answer, &test.checker, judge)?;
    Ok(())
}

/// [`Test::contents`] and [`Test::fingerprint`].
fn keys(
    input: &Data,
    answer: &Data,
    checker: &Checker,
    judge: Option<&Judge>,
) -> Result<([Key; 2], Key)> {
    let checker = judge.map(|judge| judge.checker_key(checker)).transpose()?;
    let contents = [
        Key::of_content(input.open()?)?,
        Key::of_content(answer.open()?)?,
    ];
    Ok((contents, Key::of(&(contents, checker))))
}

/// Large tests are kept in the folder `scratch`. Built-in programs need no judge.
pub fn tests(
    problem: &Problem,
    plans: &[TestPlan],
    judge: Option<&Judge>,
    scratch: &Path,
) -> Result<Vec<Test>> {
    let chosen = ChosenInputs::make(problem, plans, judge, scratch)?;
    each_until_error(judge, plans, |plan| {
        test(problem, plan, &chosen, judge, scratch).explain(|| plan.label())
    })
}

/// A program that hangs on one input is likely to hang on all, so the rest are not tried.
pub(super) fn each_until_error<T: Sync, R: Send>(
    judge: Option<&Judge>,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let failed = AtomicBool::new(false);
    let one = |item: &T| {
        (!failed.load(Ordering::Relaxed))
            .then(|| work(item).inspect_err(|_| failed.store(true, Ordering::Relaxed)))
    };
    match judge {
        Some(judge) => judge.each(items, one).into_iter().flatten().collect(),
        None => items.iter().filter_map(one).collect(),
    }
}

pub(super) fn needed(judge: Option<&Judge>) -> Result<&Judge> {
    judge.explain(|| {
        Notice::new(
            text!(
                "this problem's programs need the sandbox",
                "programele acestei probleme trebuie să ruleze izolat"
            ),
            text!(
                "; `cairn doctor` says what it lacks",
                "; `cairn doctor` arată ce lipsește"
            ),
        )
    })
}

fn test(
    problem: &Problem,
    plan: &TestPlan,
    chosen: &ChosenInputs,
    judge: Option<&Judge>,
    scratch: &Path,
) -> Result<Test> {
    let input = match &plan.input {
        Input::Given(data) => stored(data, scratch)
            .explain(|| text!("cannot read the input", "nu se poate citi intrarea"))?,
        Input::Generated {
            generator,
            arguments,
            seed,
        } => match generator {
            Program::Builtin(generator) => generator
                .generate(arguments, &mut Rng::new(seed.unwrap_or(0).into()))
                .map(Data::from),
            Program::Source(code) => {
                needed(judge)?.generate(code, arguments, *seed, Making::First, scratch)
            }
        }
        .explain(|| text!("the generator failed", "generatorul a eșuat"))?,
        Input::Written {
            generator,
            arguments,
            file,
        } => super::written_tests::make(generator, arguments, file, needed(judge)?, scratch)
            .explain(|| text!("the generator failed", "generatorul a eșuat"))?,
        Input::Chosen { choice, position } => chosen.get(choice, *position)?,
    };
    validate(plan, &input, judge)?;
    let answer = match &plan.answer {
        Answer::Given(data) => stored(data, scratch)
            .explain(|| text!("cannot read the answer", "nu se poate citi răspunsul"))?,
        Answer::SolvedBy(solution) => {
            solve(solution, problem, &input, judge, scratch).explain(|| match &plan.input {
                Input::Chosen { choice, .. } => choosing::solution_failed_on(choice, &input),
                _ => text!("the solution failed", "soluția a eșuat"),
            })?
        }
    };
    // A bad answer is reported once, here, and not once for every student.
    if let Checker::Builtin(checker) = &plan.checker
        && let Ruling::Wrong(Text { en, ro }) = checker.check(&input, &answer, &answer)?
    {
        bail!(text!(
            "the checker refuses the test's own answer: {en}; correct the answer",
            "verificatorul respinge chiar răspunsul testului: {ro}; corectați răspunsul"
        ));
    }
    let (contents, fingerprint) = keys(&input, &answer, &plan.checker, judge)?;
    Ok(Test {
        name: plan.name.clone(),
        group: plan.group.clone(),
        example: plan.example,
        checker: plan.checker.clone(),
        contents,
        fingerprint,
        input,
        answer,
    })
}

fn validate(plan: &TestPlan, input: &Data, judge: Option<&Judge>) -> Result<()> {
    let refused = || match plan.input {
        Input::Chosen { .. } => choosing::validator_refused(input),
        _ => text!("the validator refused it", "validatorul l-a respins"),
    };
    for validator in &plan.validators {
        match (validator, &plan.input) {
            (Validator::Builtin(validator), _) => validator.validate(input).explain(refused)?,
            // Checking stored tests on every grading would cost time; `cairn verify` does it.
            (_, Input::Given(_)) | (Validator::OfFile { .. }, _) => {}
            (Validator::Described(_), Input::Chosen { .. }) => {}
            (
                Validator::Described(description),
                Input::Generated { .. } | Input::Written { .. },
            ) => {
                description.check(&input.read()?).explain(|| {
                    text!(
                        "it does not fit the description in `input`",
                        "nu se potrivește cu descrierea din `input`"
                    )
                })?;
            }
            (Validator::Source { .. }, _) => {
                if let Some(why) = needed(judge)?.validate(validator, input)? {
                    bail!(refused().then(": ", why));
                }
            }
        }
    }
    Ok(())
}

pub(super) fn solve(
    solution: &Program,
    problem: &Problem,
    input: &Data,
    judge: Option<&Judge>,
    scratch: &Path,
) -> Result<Data> {
    match solution {
        Program::Builtin(solution) => solution.solve(input).map(Data::from),
        Program::Source(_) => needed(judge)?.solve(solution, problem, input, scratch),
    }
}

fn stored(data: &Data, scratch: &Path) -> io::Result<Data> {
    match data {
        Data::File(_) if data.size()? <= HELD_BYTES => {
            test_data::clean(&data.read()?.into(), scratch)
        }
        _ => test_data::clean(data, scratch),
    }
}

/// Writes `NAME.in` and `NAME.ok` for every test. If one of them exists with other content,
/// nothing is written.
pub fn write_tests(tests: &[Test], out: &Path) -> Result<()> {
    let mut missing: Vec<(PathBuf, &Data)> = Vec::new();
    for test in tests {
        for (extension, data) in [("in", &test.input), ("ok", &test.answer)] {
            let path = out.join(format!("{}.{extension}", test.name));
            let shown = path.display();
            if path.symlink_metadata().is_err() {
                missing.push((path, data));
            } else if !holds(&path, data)
                .explain(|| text!("cannot read {shown}", "nu se poate citi {shown}"))?
            {
                bail!(text!(
                    "{shown} already exists with other content, so nothing was written; \
                     move it away or choose another folder",
                    "{shown} există deja, cu alt conținut, așa că nu s-a scris nimic; mutați-l sau alegeți alt dosar"
                ));
            }
        }
    }
    fs::create_dir_all(out).explain(|| {
        text!(
            "cannot create the folder {shown}",
            "nu se poate crea dosarul {shown}",
            shown = out.display()
        )
    })?;
    missing.iter().try_for_each(|(path, data)| {
        write_new(out, path, data).explain(|| {
            text!(
                "cannot write {shown}",
                "nu se poate scrie {shown}",
                shown = path.display()
            )
        })
    })
}

fn holds(path: &Path, data: &Data) -> io::Result<bool> {
    Ok(path.is_file()
        && path.metadata()?.len() == data.size()?
        && Key::of_content(fs::File::open(path)?)? == Key::of_content(data.open()?)?)
}

fn write_new(folder: &Path, path: &Path, data: &Data) -> io::Result<()> {
    let mut file = tree::temporary_in(folder)?;
    data.copy_to(file.as_file_mut())?;
    file.persist_noclobber(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_again_is_harmless_and_other_content_is_never_lost() {
        let scratch = tempfile::tempdir().unwrap();
        let problem = crate::problem::open(Path::new("gramada")).unwrap();
        let suite = crate::judge::fixtures::suite(problem, scratch.path()).unwrap();
        let out = scratch.path().join("new/tests");
        write_tests(&suite.tests, &out).unwrap();
        write_tests(&suite.tests, &out).unwrap();
        assert_eq!(out.read_dir().unwrap().count(), 2 * suite.tests.len());
        assert_eq!(fs::read(out.join("02.in")).unwrap(), b"10\n");

        let ordinary = scratch.path().join("ordinary");
        fs::write(&ordinary, "").unwrap();
        let permissions = |path: &Path| path.metadata().unwrap().permissions();
        assert_eq!(permissions(&out.join("02.in")), permissions(&ordinary));

        fs::remove_file(out.join("01.in")).unwrap();
        fs::write(out.join("02.ok"), "7\n").unwrap();
        let error = write_tests(&suite.tests, &out).unwrap_err().to_string();
        assert!(error.contains("02.ok already exists"), "{error}");
        assert_eq!(fs::read(out.join("02.ok")).unwrap(), b"7\n");
        assert!(!out.join("01.in").exists());
    }
}
