//! What a class was given to start from. It is no sign of copying, and a student need not send it back.

use std::path::PathBuf;
use std::slice;

use anyhow::Result;

use super::{Options, collect, own_data, scan};
use crate::class::candidate::Candidate;
use crate::language::Languages;
use crate::model::{SourceFile, Submission};

#[derive(Default)]
pub struct Starter {
    pub programs: Vec<Submission>,
    /// Sources and headers.
    code: Vec<SourceFile>,
    data: Vec<SourceFile>,
}

impl Starter {
    pub fn read(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let options = Options {
            problems: &[],
            tasks: &[],
            given: &[],
            ..*options
        };
        let mut starter = Self::default();
        for path in paths.iter().map(slice::from_ref) {
            let roots = scan::roots(path, &options)?;
            let files = Vec::from_iter(roots.iter().flat_map(|root| &root.files));
            let known = starter.code.len() + starter.data.len();
            for file in &files {
                let name = file.path.last().cloned().unwrap_or_default();
                if let Some(code) = file.content.code() {
                    let bytes = code.bytes.clone();
                    starter.code.push(SourceFile { name, bytes });
                } else if let Some(bytes) = file.content.data() {
                    starter.data.push(SourceFile { name, bytes });
                }
            }
            let is_of_use = starter.code.len() + starter.data.len() > known;
            // A header or a data file is no program. Of anything else, `collect` says why it is none.
            if !is_of_use || files.iter().any(|file| file.content.is_work()) {
                starter
                    .programs
                    .extend(collect(path, &options)?.likeliest());
            }
        }
        Ok(starter)
    }

    /// Adds the files that a program uses, and that its author did not send.
    pub fn complete(&self, program: &mut Candidate, languages: &Languages) {
        let Some(language) = languages.get(&program.language) else {
            return;
        };
        let mut missing = self.code.clone();
        missing.retain(|file| {
            !program
                .files
                .iter()
                .any(|it| it.shares_name_with(&file.name))
        });
        let used = language.used_among(&program.files, &missing);
        program.files.extend(used);
        if self.data.is_empty() {
            return;
        }
        for path in own_data::read_by(language, &program.files) {
            if let Some(file) = self.data.iter().find(|it| it.shares_name_with(&path))
                && program.data.iter().all(|it| it.name != path)
            {
                let bytes = file.bytes.clone();
                program.data.push(SourceFile { name: path, bytes });
            }
        }
    }
}
