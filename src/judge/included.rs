//! Adds a package's included files to a submission, in place of the student's files of those names.

use super::grader;
use crate::language::{Language, Languages};
use crate::model::{SourceFile, Submission};
use crate::problem::Problem;

const HEADERS: [&str; 5] = [".h", ".hh", ".hpp", ".hxx", ".inc"];

/// A submission together with what the package includes. A driver is left to [`grader`].
pub struct Completed {
    pub submission: Submission,
    /// The included files that are no sources, for the folder in which it runs.
    pub data: Vec<SourceFile>,
}

/// `None` if nothing is included in its language.
pub fn complete(
    languages: &Languages,
    submission: &Submission,
    problem: &Problem,
) -> Option<Completed> {
    let language = match grader::of(languages, problem, submission) {
        Some((language, _)) => language,
        None => languages.get(&submission.language)?,
    };
    let set = problem.included.of(&language.id)?;
    let is_driver = |file: &SourceFile| {
        let mut drivers = problem.graders.iter().flat_map(|it| &it.files);
        drivers.any(|driver| driver.bytes == file.bytes)
    };
    let added = set.files.iter().filter(|file| !is_driver(file)).cloned();
    let (sources, data): (Vec<_>, Vec<_>) = added.partition(|file| is_source(file, language));
    let mut completed = submission.clone();
    completed.files = [own_files(submission, language, problem), sources].concat();
    (completed.data).retain(|file| !problem.included.has(&language.id, &file.name));
    Some(Completed {
        submission: completed,
        data,
    })
}

/// Whether the package has a main program for this language. Without one, a whole program is due.
pub fn has_main(language: &Language, problem: &Problem) -> bool {
    problem.included.has(&language.id, &language.source)
}

/// The main one comes first. Her only source stays, whatever it is called.
fn own_files(submission: &Submission, language: &Language, problem: &Problem) -> Vec<SourceFile> {
    let included = &problem.included;
    let mut files = submission.files.clone();
    files.retain(|file| !included.has(&language.id, &file.name));
    if !files.iter().any(|file| language.claims(&file.name))
        && let Some(main) = submission.files.first()
        && files.first().is_none_or(|first| first.name != main.name)
    {
        files.insert(0, main.clone());
        return files;
    }
    files.sort_by_key(|file| {
        let is_module = included.python_module.as_ref() == Some(&file.name);
        (!is_module, !language.claims(&file.name))
    });
    files
}

fn is_source(file: &SourceFile, language: &Language) -> bool {
    let is_header = HEADERS.iter().any(|end| file.name.ends_with(end));
    language.claims(&file.name) || (is_header && ["c", "pascal"].contains(&&*language.syntax_name))
}
