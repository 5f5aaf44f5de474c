//! Files a problem's solutions under the verdicts that they get in the exported package.

use std::collections::HashSet;

use super::data::{self, Subtask};
use super::{Package, plain};
use crate::base::encoding;
use crate::model::{Io, SourceFile, Text, Verdict, text};
use crate::problem::{Code, Problem, Program, Sample};

pub fn add(problem: &Problem, subtasks: &[Subtask], package: &mut Package) {
    let mut solutions: Vec<(&Code, Option<&str>)> = (problem.samples.iter())
        .map(|sample| {
            (
                &*sample.code,
                folder(sample, subtasks, data::free_points(problem)),
            )
        })
        .collect();
    if let Some(Program::Source(code)) = &problem.solution
        && !(solutions.iter()).any(|(other, _)| other.fingerprint == code.fingerprint)
    {
        solutions.push((code, Some("accepted")));
    }
    let mut taken = HashSet::new();
    let mut has_accepted = false;
    for (code, folder) in solutions {
        let Some(folder) = folder else {
            package.notices.push(without_folder(&code.shown));
            continue;
        };
        let Some(files) = with_standard_io(&code.files, &problem.io) else {
            package.notices.push(tied_to_files(&code.shown));
            continue;
        };
        let name = code.shown.rsplit('/').next().unwrap_or_default();
        let mut stem = plain(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        while stem.is_empty() || !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        let path = format!("submissions/{folder}/{stem}");
        match (files.as_slice(), name.rsplit_once('.')) {
            // A Java file has to keep its name.
            ([only], Some((original, extension))) if only.name == name && original == stem => {
                package.add(format!("{path}.{extension}"), only.bytes.clone());
            }
            _ => package.add_program(&path, &files),
        }
        has_accepted |= folder == "accepted";
    }
    if !has_accepted {
        package.notices.push(text!(
            "The format needs an accepted solution. Add one to submissions/accepted.",
            "Formatul cere o soluție corectă. Adaugă una în submissions/accepted."
        ));
    }
}

/// Where there are subtasks, passing any of them counts as accepted, whatever else failed.
fn folder(sample: &Sample, subtasks: &[Subtask], free_points: f64) -> Option<&'static str> {
    if sample.accepted {
        return Some("accepted");
    }
    if data::is_scored(subtasks) {
        let score = sample.score.as_ref()?;
        if *score.start() > free_points {
            return Some("partially_accepted");
        }
        if *score.end() > free_points || subtasks.iter().any(|subtask| subtask.group.points == 0.0)
        {
            return None;
        }
    }
    match sample.overall.as_slice() {
        [Verdict::WrongAnswer] => Some("wrong_answer"),
        [Verdict::TimeLimit] => Some("time_limit_exceeded"),
        [Verdict::RuntimeError | Verdict::MemoryLimit] => Some("run_time_error"),
        _ => None,
    }
}

/// Points the quoted names of the two files at the standard streams, which works in any language.
/// `None` if the program does not spell both names out.
fn with_standard_io(files: &[SourceFile], io: &Io) -> Option<Vec<SourceFile>> {
    let mut files = files.to_vec();
    let Io::Files { input, output } = io else {
        return Some(files);
    };
    for (name, stream) in [(input, "/dev/stdin"), (output, "/dev/stdout")] {
        let mut is_named = false;
        for file in &mut files {
            let source = encoding::decode(&file.bytes);
            let changed = (source.replace(&format!("\"{name}\""), &format!("\"{stream}\"")))
                .replace(&format!("'{name}'"), &format!("'{stream}'"));
            if changed != source {
                (file.bytes, is_named) = (changed.into(), true);
            }
        }
        if !is_named {
            return None;
        }
    }
    Some(files)
}

fn without_folder(shown: &str) -> Text {
    text!(
        "{shown} is left out: its verdict and score do not settle which folder of submissions it belongs in.",
        "{shown} este omisă: verdictul și punctajul ei nu arată în care dosar din submissions trebuie pusă."
    )
}

fn tied_to_files(shown: &str) -> Text {
    text!(
        "{shown} is left out: it does not name both files in quotes, so it cannot be moved to standard input and output.",
        "{shown} este omisă: nu numește ambele fișiere între ghilimele, deci nu poate fi trecută la intrarea și ieșirea standard."
    )
}
