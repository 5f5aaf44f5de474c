//! Work from earlier years, which is only ever compared for copying.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, ensure};

use super::{Options, collect_any};
use crate::base::Explain;
use crate::class::Class;
use crate::model::{PastWork, Text, text};

/// Where the paths of past work come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NamedBy {
    #[default]
    Command,
    Term,
}

#[derive(Default)]
pub struct Past {
    pub works: Vec<PastWork>,
    /// Its folders and files, for [`Options::not_work`], since they may lie among the class's.
    pub places: Vec<PathBuf>,
    pub warnings: Vec<Text>,
}

impl Past {
    /// The class's own work is at the `current` paths. It is left out if it lies among the past.
    pub fn read(
        paths: &[PathBuf],
        named_by: NamedBy,
        current: &[PathBuf],
        options: &Options,
    ) -> Result<Self> {
        let mut past = Self::default();
        if paths.is_empty() {
            return Ok(past);
        }
        let current = Vec::from_iter(current.iter().filter_map(|it| options.real(it).ok()));
        let options = Options {
            not_work: &current,
            named: None,
            ..*options
        };
        for path in paths {
            // A term remembers its paths, and one that has gone since must not hold up the marks.
            if named_by == NamedBy::Term && options.real(path).is_err() {
                past.warnings.push(text!(
                    "The work from earlier years is no longer in {shown}, so the class was not compared with it. Put it back, or take it out of the term.",
                    "Lucrările din anii trecuți nu mai sunt în {shown}, așa că nu au fost comparate cu cele ale clasei. Puneți-le la loc sau scoateți-le din semestru.",
                    shown = path.display()
                ));
                continue;
            }
            past.add(path, named_by, &options).explain(|| {
                text!(
                    "cannot use the work from earlier years",
                    "nu se pot folosi lucrările din anii trecuți"
                )
            })?;
        }
        Ok(past)
    }

    fn add(&mut self, path: &Path, named_by: NamedBy, options: &Options) -> Result<()> {
        let (place, shown) = (options.real(path)?, path.display());
        if self.places.contains(&place) {
            return Ok(());
        }
        ensure!(
            !options.not_work.contains(&place),
            text!(
                "{shown} is the class's own work. Name another folder",
                "{shown} cuprinde chiar lucrările clasei. Alegeți alt dosar"
            )
        );
        let class = collect_any(slice::from_ref(&path.to_owned()), options)?.class;
        let works = likeliest(&class, &label(path, named_by));
        ensure!(
            !works.is_empty() || !class.sources.is_empty(),
            text!(
                "there is no program in {shown}. Give source files, or a folder or zip of them",
                "nu este niciun program în {shown}. Dați fișiere sursă sau un dosar ori un zip cu ele"
            )
        );
        if works.is_empty() {
            self.warnings.push(text!(
                "No program in {shown} seems to be for these problems, so nothing there was compared with the class.",
                "Niciun program din {shown} nu pare să fie pentru aceste probleme, așa că nimic de acolo nu a fost comparat cu clasa."
            ));
        }
        self.works.extend(works);
        self.places.push(place);
        Ok(())
    }
}

/// What follows a past student's name. In a term, most of the path is of cairn's choosing.
fn label(path: &Path, named_by: NamedBy) -> String {
    match path.file_name() {
        Some(name) if named_by == NamedBy::Term => name.display().to_string(),
        _ => path.display().to_string(),
    }
}

/// Nothing is built, so each student's first choice of program stands.
fn likeliest(class: &Class, label: &str) -> Vec<PastWork> {
    let mut works = Vec::new();
    for sender in &class.senders {
        for (problem, sent) in sender.work.iter().enumerate() {
            if let Some(candidate) = sent.to_build().next() {
                let mut program = candidate.submission_of(sender.student());
                program.student.qualifiers.push(label.to_owned());
                works.push(PastWork { problem, program });
            }
        }
    }
    works
}
