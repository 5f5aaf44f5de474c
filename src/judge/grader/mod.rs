//! Builds a student's function into the problem's grader, where she cannot read the grader's source.
//!
//! Her program may print whatever it can reach, so nothing is hidden in what it says. Instead the
//! source is out of reach while her code is compiled, and [`secrets`] removes it before that code runs:
//!
//! - C and C++ can take in any file, so their grader is never one. See [`piped`].
//! - Pascal can include a file by its name, so the grader has a name that no source can hold.
//! - Java's and Python's compilers take in nothing, and only the bytecode stays.

mod headers;
mod macros;
mod piped;
mod redaction;
pub mod secrets;

pub use self::redaction::revise;
use crate::base::cache::Key;
use crate::base::encoding;
use crate::language::{Language, Languages, Layout, TokenKind};
use crate::model::{SourceFile, Submission, Text, text};
use crate::problem::{Code, Problem};

/// Runs the bytecode of `grader.py` as the main program, and keeps itself out of a traceback.
const PYTHON_START: &str = include_str!("start.py");

/// The grader for a submission's language, or else for one that can compile it.
pub fn of<'a, 'p>(
    languages: &'a Languages,
    problem: &'p Problem,
    submission: &Submission,
) -> Option<(&'a Language, &'p Code)> {
    let own = languages.get(&submission.language)?;
    let mut able = [own]
        .into_iter()
        .chain(languages.dialects(own, "").into_iter().map(|it| it.0));
    able.find_map(|language| {
        Some((
            language,
            &**problem
                .graders
                .iter()
                .find(|it| language.claims(&it.files[0].name))?,
        ))
    })
}

/// The names of the languages that have a grader.
pub fn languages_for(languages: &Languages, problem: &Problem) -> String {
    let names = problem
        .graders
        .iter()
        .filter_map(|it| Some(&*languages.for_file(&it.files[0].name)?.name));
    Vec::from_iter(names).join(", ")
}

/// The grader comes first. The student's main file takes the name by which the grader knows it.
pub fn layout(language: &Language, grader: &Code, problem: &Problem, own: &[SourceFile]) -> Layout {
    let mut own = fitted(language, grader, problem, own);
    let (mut main, mut parts) = (grader.files[0].clone(), grader.files[1..].to_vec());
    // Any that is given is among her files already.
    parts.retain(|file| problem.given.named(&file.name).is_none());
    if language.takes_piped_source() {
        return piped::layout(language, &main, parts, own, problem);
    }

    let mut others = own.split_off(1);
    others.retain(|file| !parts.iter().any(|it| it.shares_name_with(&file.name)));
    own.extend(others);
    if language.syntax_name == "python" {
        return python_layout(language, main, parts, own);
    }
    let stem = secret_stem(grader, &own);
    rename_included(language, &mut main, &mut parts, &stem);
    let secrets = Vec::from_iter(parts.iter().map(|file| file.name.clone()));
    let named_secretly = Language {
        source: language.source.replace("main", &stem),
        ..language.clone()
    };
    let mut layout = Layout::new(&named_secretly, &[vec![main], parts, own].concat());
    // A script that is not compiled has to stay.
    if !language.run.iter().any(|word| word == "{main}") {
        layout.secrets = [vec![layout.files[0].name.clone()], secrets].concat();
    }
    layout
}

/// Her files, without what would clash with the grader.
fn fitted(
    language: &Language,
    grader: &Code,
    problem: &Problem,
    own: &[SourceFile],
) -> Vec<SourceFile> {
    let mut own = Layout::new(language, own).files;
    if own.is_empty() {
        own.push(SourceFile::default());
    }
    language.leave_packages(&mut own, &grader.files);
    let outline = language.outline(&grader.files[0].bytes);
    own[0].bytes = language.without_own_program(&own[0].bytes, &outline).into();
    if !language.source.contains("{class}") {
        let is_her_place = |name: &String| {
            language.claims(name)
                && problem.given.named(name).is_none()
                && !problem.included.has(&language.id, name)
        };
        let mut places = outline
            .includes
            .into_iter()
            .chain(problem.included.python_module.clone());
        let included = places.find(is_her_place);
        let name =
            included.unwrap_or_else(|| format!("{}.{}", problem.name, language.extensions[0]));
        let mut others = own.split_off(1);
        others.retain(|file| !file.name.eq_ignore_ascii_case(&name));
        own[0].name = name;
        own.extend(others);
    }
    own
}

fn python_layout(
    language: &Language,
    main: SourceFile,
    parts: Vec<SourceFile>,
    mut own: Vec<SourceFile>,
) -> Layout {
    let start = SourceFile {
        name: String::new(),
        bytes: PYTHON_START.into(),
    };
    let main = SourceFile {
        name: "grader.py".into(),
        ..main
    };
    own.retain(|file| !file.name.eq_ignore_ascii_case(&main.name));
    let graders = [vec![main], parts].concat();
    let named_as_graders = Language {
        source: "grader.start.py".into(),
        ..language.clone()
    };
    Layout {
        secrets: graders.iter().map(|file| file.name.clone()).collect(),
        ..Layout::new(&named_as_graders, &[vec![start], graders, own].concat())
    }
}

/// It is a hash of her files too, so none of them can hold it.
fn secret_stem(grader: &Code, own: &[SourceFile]) -> String {
    format!("g{:.16}", Key::of(&(grader.fingerprint, own)).to_string())
}

/// Gives secret names to the files that the grader takes in as text, and that she could too.
fn rename_included(
    language: &Language,
    main: &mut SourceFile,
    parts: &mut [SourceFile],
    stem: &str,
) {
    let files = [&*main].into_iter().chain(&*parts);
    let included = Vec::from_iter(files.flat_map(|it| language.outline(&it.bytes).includes));
    for position in 0..parts.len() {
        let old = parts[position].name.clone();
        if !included.contains(&old) {
            continue;
        }
        let new = format!("{stem}.{old}");
        for file in [&mut *main].into_iter().chain(&mut *parts) {
            let text = encoding::decode(&file.bytes);
            let mut renamed = String::new();
            for token in language.syntax.tokens(&text) {
                renamed += token.gap;
                let is_directive = token.kind == TokenKind::Comment
                    && language.syntax.outline(token.text).includes.contains(&old);
                match is_directive {
                    true => renamed += &token.text.replace(&old, &new),
                    false => renamed += token.text,
                }
            }
            file.bytes = encoding::encode_like(&file.bytes, &renamed).into();
        }
        parts[position].name = new;
    }
}

/// For a student who sent a whole program.
pub fn only_a_function() -> Text {
    text!(
        "this problem asks only for a function, and the judge has its own main program. Delete yours, with its reading and writing",
        "această problemă cere doar o funcție, iar evaluatorul are programul lui principal. Șterge-l pe al tău, cu tot cu citiri și afișări"
    )
}
