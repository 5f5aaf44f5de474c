//! Turns a problem's plans into tests that are ready to judge, and writes them out.

use std::fs;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cache::Key;
use crate::encoding;
use crate::model::{Data, Ruling};
use crate::package::{Answer, Checker, Input, Problem, Program, Suite, Test, TestPlan};
use crate::reference::Rng;

/// A test's file is read once and held in memory, up to this size.
const HELD_BYTES: u64 = 4096;

/// Generates, cleans, validates and solves every test. Large tests that had to be cleaned are
/// kept in the folder `scratch`, which must outlive the suite.
pub fn suite(problem: Problem, scratch: &Path) -> Result<Suite> {
    let prepare = |plan: &TestPlan| {
        test(&problem, plan, scratch)
            .with_context(|| format!("{}: test {}", plan.origin, plan.name))
    };
    let tests = problem.tests.iter().map(prepare).collect::<Result<_>>()?;
    Ok(Suite { problem, tests })
}

fn test(problem: &Problem, plan: &TestPlan, scratch: &Path) -> Result<Test> {
    let input = match &plan.input {
        Input::Given(data) => stored(data, scratch).context("cannot read the input")?,
        Input::Generated {
            generator: Program::Builtin(generator),
            arguments,
            seed,
        } => {
            let made = generator.generate(arguments, &mut Rng::new((*seed).into()));
            made.context("the generator failed")?.into()
        }
    };
    if let Some(Program::Builtin(validator)) = &problem.validator {
        validator
            .validate(&input)
            .context("the validator refused it")?;
    }
    let answer: Data = match &plan.answer {
        Answer::Given(data) => stored(data, scratch).context("cannot read the answer")?,
        Answer::SolvedBy(Program::Builtin(solution)) => solution
            .solve(&input)
            .context("the solution failed")?
            .into(),
    };
    let contents = [
        Key::of_content(input.open()?)?,
        Key::of_content(answer.open()?)?,
    ];
    let test = Test {
        name: plan.name.clone(),
        group: plan.group.clone(),
        example: plan.example,
        fingerprint: Key::of(&contents),
        input,
        answer,
    };
    // A bad answer is reported once, here, and not once for every student.
    if !matches!(problem.checker, Checker::Tokens)
        && let Ruling::Wrong(why) = problem.checker.check(&test, &test.answer)?
    {
        bail!(
            "the checker refuses the test's own answer: {}; correct the answer",
            why.en
        );
    }
    Ok(test)
}

fn stored(data: &Data, scratch: &Path) -> io::Result<Data> {
    match data {
        Data::File(_) if data.size()? <= HELD_BYTES => {
            encoding::clean(&data.read()?.into(), scratch)
        }
        _ => encoding::clean(data, scratch),
    }
}

/// Writes `NAME.in` and `NAME.ok` for every test. If one of them exists with other content,
/// nothing is written.
pub fn write_tests(suite: &Suite, out: &Path) -> Result<()> {
    let mut missing: Vec<(PathBuf, &Data)> = Vec::new();
    for test in &suite.tests {
        for (extension, data) in [("in", &test.input), ("ok", &test.answer)] {
            let path = out.join(format!("{}.{extension}", test.name));
            let shown = path.display();
            if path.symlink_metadata().is_err() {
                missing.push((path, data));
            } else if !holds(&path, data).with_context(|| format!("cannot read {shown}"))? {
                bail!(
                    "{shown} already exists with other content, so nothing was written; \
                     move it away or choose another folder"
                );
            }
        }
    }
    fs::create_dir_all(out)
        .with_context(|| format!("cannot create the folder {}", out.display()))?;
    missing.iter().try_for_each(|(path, data)| {
        write_new(out, path, data).with_context(|| format!("cannot write {}", path.display()))
    })
}

fn holds(path: &Path, data: &Data) -> io::Result<bool> {
    let existing = Data::File(path.to_owned());
    if !path.is_file() || existing.size()? != data.size()? {
        return Ok(false);
    }
    let (mut old, mut new) = (existing.open()?, data.open()?);
    loop {
        let (old_part, new_part) = (old.fill_buf()?, new.fill_buf()?);
        let length = old_part.len().min(new_part.len());
        if length == 0 || old_part[..length] != new_part[..length] {
            return Ok(old_part.is_empty() && new_part.is_empty());
        }
        old.consume(length);
        new.consume(length);
    }
}

fn write_new(folder: &Path, path: &Path, data: &Data) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default. This leaves the choice to the user's umask.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder)?;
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
        let problem = crate::package::open(Path::new("gramada")).unwrap();
        let suite = suite(problem, scratch.path()).unwrap();
        let out = scratch.path().join("new/tests");
        write_tests(&suite, &out).unwrap();
        write_tests(&suite, &out).unwrap();
        assert_eq!(out.read_dir().unwrap().count(), 2 * suite.tests.len());
        assert_eq!(fs::read(out.join("02.in")).unwrap(), b"10\n");

        let ordinary = scratch.path().join("ordinary");
        fs::write(&ordinary, "").unwrap();
        let permissions = |path: &Path| path.metadata().unwrap().permissions();
        assert_eq!(permissions(&out.join("02.in")), permissions(&ordinary));

        fs::remove_file(out.join("01.in")).unwrap();
        fs::write(out.join("02.ok"), "7\n").unwrap();
        let error = write_tests(&suite, &out).unwrap_err().to_string();
        assert!(error.contains("02.ok already exists"), "{error}");
        assert_eq!(fs::read(out.join("02.ok")).unwrap(), b"7\n");
        assert!(!out.join("01.in").exists());
    }
}
