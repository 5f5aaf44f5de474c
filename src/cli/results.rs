//! What `grade --out` writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::console;
use crate::model::Grading;
use crate::report::folder::{Folder, LEDGER};
use crate::report::{html, json, sheet};
use crate::roster::{Platform, Roster};

const JSON: &str = "results.json";
const CSV: &str = "grades.csv";
const XLSX: &str = "grades.xlsx";
const REPORT: &str = "report.html";

/// Call this before grading, so that a folder that cannot be used costs no waiting.
pub fn open(out: &Path, class: &[PathBuf]) -> Result<Folder> {
    let real = out.canonicalize().ok();
    let holds = |path: &PathBuf| {
        real.as_ref()
            .zip(path.canonicalize().ok())
            .is_some_and(|(out, class)| out.starts_with(class))
    };
    let in_use = out
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        !(class.iter().any(holds) && in_use && !out.join(LEDGER).exists()),
        "{} is among the submissions, which cairn never changes. Name a new folder with --out",
        out.display()
    );
    Folder::open(out, &[JSON, CSV, XLSX, REPORT])
}

pub fn write(
    mut folder: Folder,
    grading: &Grading,
    roster: Option<&Roster>,
    options: &html::Options,
) -> Result<()> {
    let (lang, scale) = (options.lang, options.scale);
    folder.stage(JSON, |file| json::write(file, grading, lang, scale))?;
    folder.stage_bytes(CSV, sheet::csv(grading, scale, lang)?)?;
    folder.stage_bytes(XLSX, sheet::xlsx(grading, scale, lang)?)?;
    folder.stage_bytes(REPORT, html::teacher(grading, options)?)?;
    let pages = html::feedback(grading, options)?;
    for page in &pages {
        folder.stage_bytes(&format!("feedback/{}", page.file_name), &page.html)?;
    }
    if roster.is_some_and(|roster| matches!(roster.platform(), Some(Platform::Moodle))) {
        folder.stage_bytes("feedback.zip", html::moodle_zip(&pages)?)?;
    }
    let filled = roster.map_or(Ok(None), |roster| roster.filled(grading, scale, lang));
    if let Ok(Some(filled)) = &filled {
        filled
            .warnings
            .iter()
            .for_each(|warning| console::warning(warning));
        folder.stage_bytes(&filled.name, &filled.bytes)?;
    }
    folder.commit()?;
    filled
        .map(drop)
        .context("the results are written, but not the file to upload")
}
