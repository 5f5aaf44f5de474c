//! The set of files that a class's results are handed over as, in a folder or in one zip.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::html::{self, Options, Page};
use super::{json, sheet};
use crate::model::Grading;

/// The files that are about the whole class.
#[derive(Clone, Copy)]
pub enum File {
    Json,
    Csv,
    Xlsx,
    Report,
}

impl File {
    pub const ALL: [Self; 4] = [Self::Json, Self::Csv, Self::Xlsx, Self::Report];

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "results.json",
            Self::Csv => "grades.csv",
            Self::Xlsx => "grades.xlsx",
            Self::Report => "report.html",
        }
    }

    pub fn write(self, out: &mut dyn Write, grading: &Grading, options: &Options) -> Result<()> {
        let (lang, scale) = (options.lang, options.scale);
        match self {
            Self::Json => json::write(out, grading, lang, scale),
            Self::Csv => out.write_all(sheet::csv(grading, scale, lang)?.as_ref()),
            Self::Xlsx => out.write_all(&sheet::xlsx(grading, scale, lang)?),
            Self::Report => out.write_all(html::teacher(grading, options)?.as_bytes()),
        }?;
        Ok(())
    }
}

pub fn path_of(page: &Page) -> String {
    format!("feedback/{}", page.file_name)
}

/// Every [`File`], each student's page, and one more file of the caller's.
pub fn zip(grading: &Grading, options: &Options, (name, bytes): (&str, &[u8])) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default())?;
    zip.write_all(bytes)?;
    for file in File::ALL {
        zip.start_file(file.name(), SimpleFileOptions::default())?;
        file.write(&mut zip, grading, options)?;
    }
    for page in html::feedback(grading, options)? {
        zip.start_file(path_of(&page), SimpleFileOptions::default())?;
        zip.write_all(page.html.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
