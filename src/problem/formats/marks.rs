//! The marks of formats that cairn does not read, so that messages can name them.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;

use crate::base::pattern;
use crate::model::text;
use crate::problem::formats::files::Files;

struct Mark {
    format: &'static str,
    /// From the top of the package.
    file: &'static str,
    /// What that file says.
    sign: Regex,
    /// Whether a package with the mark cannot be graded.
    is_refused: fn(&Files) -> bool,
}

static MARKS: LazyLock<Vec<Mark>> = LazyLock::new(|| {
    let mark = |format, file, sign, is_refused: fn(&Files) -> bool| Mark {
        format,
        file,
        sign: pattern(sign),
        is_refused,
    };
    let (always, never) = (|_: &Files| true, |_: &Files| false);
    let has_managers = |files: &Files| !files.list("managers").is_empty();
    // With a `problem.yaml` it is the ICPC loader's, which also counts the tests that are missing.
    let stores_no_tests = |files: &Files| {
        files.list("data/secret").is_empty() && files.find("problem.yaml").is_none()
    };
    let hydro_scoring = r"(?m)^(subtasks|cases)\s*:|^type\s*:\W*(interactive|submit_answer|comm)";
    let hydro_checker = r"(?m)^checker_type\s*:|^(time|memory)\s*:\W*\d+[a-zA-Z]";
    #[rustfmt::skip]
    let marks = vec![
        mark("pisek", "config", r"(?m)^\[(task|tests|test\d+)\]", always),
        mark("njudge", "problem.yaml", r"(?m)^\s+(input_pattern|task_type)\s*:", always),
        mark("njudge", "feladat.txt", r"^\s*\d+\s*;\s*\d", always),
        mark("Terry", "task.yaml", r"(?m)^max_score\s*:", has_managers),
        mark("task-maker", "task.toml", r"(?m)^time_limit\s*=", |files| files.find("task.yaml").is_none()),
        mark("BAPCtools", "generators/generators.yaml", "", stores_no_tests),
        mark("TPS", "subtasks.json", r#""subtasks"\s*:\s*\{"#, always),
        mark("TPS", "problem.json", r#""type"\s*:\s*"(Batch|Communication|OutputOnly|TwoSteps)""#, always),
        mark("Hydro", "problem.yaml", r"(?m)^(pid|owner|nSubmit)\s*:", |files| !files.list("testdata").is_empty()),
        mark("Hydro", "config.yaml", hydro_scoring, |files| says(files, "config.yaml", "score")),
        mark("Hydro", "config.yaml", hydro_checker, never),
        mark("UOJ", "problem.conf", r"(?m)^(n_tests|use_builtin_\w+)\s", always),
        mark("rbx", "problem.rbx.yml", "", always),
        mark("Jutge", "handler.yml", r"(?m)^handler\s*:", always),
        mark("BOCA", "description/problem.info", r"(?m)^basename\s*=", always),
        mark("ejudge", "problem.cfg", r"(?m)^\[problem\]", always),
        // cairn reads these only at the top of a package.
        mark("Polygon", "problem.xml", "<judging", never),
        mark("DMOJ", "init.yml", r"(?m)^test_cases\s*:", never),
    ];
    marks
});

fn says(files: &Files, file: &str, words: &str) -> bool {
    matches!(files.text(file), Ok(Some(text)) if text.contains(words))
}

/// Refuses a package that another judge's own settings describe.
pub fn refuse_foreign(files: &Files) -> Result<()> {
    for mark in MARKS.iter() {
        if let Ok(Some(text)) = files.text(mark.file)
            && mark.sign.is_match(&text)
            && (mark.is_refused)(files)
        {
            bail!(text!(
                "{file} is in the {format} format, which cairn does not read; export the problem with its \
                 tests as an ICPC, Polygon or CMS package, or describe it in a problem.toml",
                "{file} este în formatul {format}, pe care cairn nu îl citește; exportați problema cu \
                 testele ei ca pachet ICPC, Polygon sau CMS, ori descrieți-o într-un problem.toml",
                file = files.show(mark.file),
                format = mark.format
            ));
        }
    }
    Ok(())
}

/// The format of a settings file, at any depth.
pub fn format_of(path: &std::path::Path, text: &str) -> Option<&'static str> {
    let mut marks = MARKS.iter();
    let found = marks.find(|mark| path.ends_with(mark.file) && mark.sign.is_match(text))?;
    Some(found.format)
}
