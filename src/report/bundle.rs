//! The set of files that a class's results are handed over as, in a folder or in one zip.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::html::{self, Options, Page};
use super::{json, sheet, upload};
use crate::base::Explain;
use crate::base::outputs;
use crate::class::moodle::Marks;
use crate::grading::Grading;
use crate::model::{Notice, Text, text};
use crate::report::folder::Folder;

/// The files that are about the whole class.
#[derive(Clone, Copy)]
pub enum File {
    Json,
    Csv,
    Xlsx,
    Report,
    ScoreSheets,
}

impl File {
    pub const ALL: [Self; 5] = [
        Self::Json,
        Self::Csv,
        Self::Xlsx,
        Self::Report,
        Self::ScoreSheets,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => outputs::JSON,
            Self::Csv => outputs::CSV,
            Self::Xlsx => outputs::XLSX,
            Self::Report => outputs::REPORT,
            Self::ScoreSheets => outputs::SCORE_SHEETS,
        }
    }

    pub fn write(self, out: &mut dyn Write, grading: &Grading, options: &Options) -> Result<()> {
        let lang = options.lang;
        match self {
            Self::Json => json::write(out, &json::document(grading, lang)),
            Self::Csv => out.write_all(sheet::csv(grading, lang)?.as_ref()),
            Self::Xlsx => out.write_all(&sheet::xlsx(grading, lang)?),
            Self::Report => out.write_all(html::teacher(grading, options)?.as_bytes()),
            Self::ScoreSheets => out.write_all(html::score_sheets(grading, options)?.as_bytes()),
        }?;
        Ok(())
    }
}

fn all_hidden(problem: &str) -> Notice {
    Notice::new(
        text!(
            "{problem} has no examples, so its students see no test that they failed",
            "{problem} nu are exemple, deci elevii nu văd niciun test picat"
        ),
        text!(
            ". Name some with --examples, or show every test with --show-tests",
            ". Alegeți câteva cu --examples sau arătați toate testele cu --show-tests"
        ),
    )
}

fn path_of(page: &Page) -> String {
    format!("{}/{}", outputs::FEEDBACK_FOLDER, page.file_name)
}

/// Checks that the results of the submissions in `class` could be written in `out`.
pub fn check_folder(out: &Path, class: &[PathBuf]) -> Result<()> {
    let real = |path: &Path| dunce::canonicalize(path).ok();
    let holds = |path: &PathBuf| matches!((real(out), real(path)), (Some(out), Some(class)) if out.starts_with(&class));
    let is_ours = [outputs::LEDGER, super::folder::LOCK]
        .iter()
        .any(|name| out.join(name).exists());
    let in_use = !is_ours && out.read_dir().is_ok_and(|mut all| all.next().is_some());
    anyhow::ensure!(
        !(class.iter().any(holds) && in_use),
        text!(
            "{out} is among the submissions, which cairn never changes. Name a new folder with \
             --out",
            "{out} se află printre soluțiile elevilor, pe care cairn nu le modifică niciodată. \
             Alegeți un dosar nou cu --out",
            out = out.display()
        )
    );
    let folder = Folder::inspect(out)?;
    File::ALL
        .iter()
        .try_for_each(|it| folder.check_free(it.name()))
}

/// Takes a file's name, and a way to write its content.
pub type Sink<'a> = dyn FnMut(&str, &dyn Fn(&mut dyn Write) -> Result<()>) -> Result<()> + 'a;

/// Hands over every file. The inner error says why the platform's own is not among them.
pub fn each(
    grading: &Grading,
    options: &Options,
    warn: &dyn Fn(&Text),
    put: &mut Sink,
) -> Result<Result<()>> {
    for file in File::ALL {
        put(file.name(), &|out| file.write(out, grading, options))?;
    }
    for problem in grading
        .problems()
        .iter()
        .filter(|it| options.secrecy.hides(it))
    {
        if !problem.tests.iter().any(|test| test.example) {
            let notice = all_hidden(&problem.name);
            let warning = if grading.names_no_flag {
                notice.fact
            } else {
                notice.message()
            };
            warn(&warning);
        }
    }
    let mut put = |name: &str, bytes: &[u8]| put(name, &|out| Ok(out.write_all(bytes)?));
    for page in &html::feedback(grading, options)? {
        put(&path_of(page), page.html.as_bytes())?;
    }
    let for_moodle = html::feedback_for_moodle(grading, options, warn)?;
    if !for_moodle.is_empty() {
        put(outputs::FEEDBACK_ZIP, &html::moodle_zip(&for_moodle)?)?;
    }

    let marks = upload::moodle_marks(grading, options)?;
    if !marks.is_empty() {
        put(outputs::MOODLE_MARKS, &Marks::to_json(marks)?)?;
    }

    let filled = upload::filled(grading, options.lang);
    if let Ok(Some(filled)) = &filled {
        let remedy = filled.remedy.iter().filter(|_| !grading.names_no_flag);
        (filled.warnings.iter().chain(remedy)).for_each(warn);
        put(filled.name, &filled.bytes)?;
        if let Some(bytes) = &filled.grades_only {
            put(outputs::MOODLE_GRADES_ONLY, bytes)?;
        }
    }
    Ok((filled.map(drop)).explain(|| {
        text!(
            "the results are written, but not the file to upload",
            "rezultatele sunt scrise, dar nu și fișierul de încărcat"
        )
    }))
}

/// Writes what `all` hands over, and then gives its inner result.
pub fn in_folder(out: &Path, all: impl FnOnce(&mut Sink) -> Result<Result<()>>) -> Result<()> {
    let mut folder = Folder::open(out)?;
    let outcome =
        all(&mut |name, fill| folder.stage(name, |out| fill(out).map_err(std::io::Error::other)))?;
    folder.commit()?;
    outcome
}

/// As [`in_folder`], in a zip.
pub fn in_zip(all: impl FnOnce(&mut Sink) -> Result<Result<()>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    all(&mut |name, fill| {
        zip.start_file(name, SimpleFileOptions::default())?;
        fill(&mut zip)
    })??;
    Ok(zip.finish()?.into_inner())
}
