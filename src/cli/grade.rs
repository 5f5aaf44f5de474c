//! `cairn grade`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use super::args::GradeArgs;
use super::console::{self, Console};
use super::progress::Progress;
use super::{Exit, setup};
use crate::judge::Entry;
use crate::model::{Grading, Lang, Verdict};
use crate::{class, package, report};

pub fn run(args: &GradeArgs, console: &Console) -> Result<Exit> {
    let started = Instant::now();
    let languages = setup::languages(&args.machine)?;
    let mut problem = package::open(&args.problem)?;
    args.conditions.apply(&mut problem);
    let options = class::Options {
        languages: &languages,
        problems: std::slice::from_ref(&problem.name),
        code_page: Default::default(),
    };
    let class = class::collect(&args.paths, &options)?;
    if let Some(out) = &args.out {
        fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    }
    let (suite, tests_folder) = setup::suite(problem)?;

    let mut secrets = args.paths.clone();
    secrets.extend(suite.problem.folder.clone());
    secrets.extend(args.out.clone());
    secrets.push(tests_folder.path().to_owned());
    let judge = setup::judge(&args.machine, languages, secrets, args.rejudge)?;
    let entries: Vec<Entry> = (class.submissions.iter())
        .map(|(_, submission)| Entry {
            submission,
            suite: &suite,
            problem: 0,
        })
        .collect();
    let progress = Progress::new(&entries, console.lang);
    let results = judge.grade(&entries, &|event| progress.show(event))?;
    drop(progress);
    if let Some(trouble) = judge.cache().trouble() {
        let folder = judge.cache().root().display();
        console::warning(&format!(
            "cannot write to the cache in {folder}: {trouble}. The results are right, but the next \
             run will be no faster. Free some space, or set XDG_CACHE_HOME to another folder"
        ));
    }

    let grading = Grading {
        problems: vec![suite.summary()?],
        results,
        skipped: class.skipped,
        copies: Vec::new(),
        toolchains: judge.toolchains(),
        protections: judge.abilities().protections,
        work: judge.work(),
        elapsed: started.elapsed(),
    };
    console.report(
        |out| report::terminal::write(out, &grading, console.lang, console.width),
        |out| report::json::write(out, &grading, console.lang),
    )?;
    if let Some(out) = &args.out {
        save(&grading, out, console.lang)?;
    }
    Ok(exit(&grading, args.check))
}

fn save(grading: &Grading, folder: &Path, lang: Lang) -> Result<()> {
    let path = folder.join("results.json");
    let write = || -> Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        report::json::write(&mut file, grading, lang)?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn exit(grading: &Grading, check: bool) -> Exit {
    let mut verdicts = grading.results.iter().map(|result| result.verdict);
    if verdicts
        .clone()
        .any(|verdict| verdict == Verdict::NotJudged)
    {
        Exit::NotJudged
    } else if check && verdicts.any(|verdict| verdict != Verdict::Accepted) {
        Exit::CheckFailed
    } else {
        Exit::Done
    }
}
