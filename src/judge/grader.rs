//! Builds a student's function into the problem's grader, and keeps the grader's source from her.

use std::collections::HashSet;

use crate::base::encoding::{decode, program_text};
use crate::language::{Language, Languages, Layout};
use crate::model::{SourceFile, Submission, SubmissionResult, Text, Verdict, text};
use crate::problem::{Code, Problem};

/// A shorter line of a grader gives nothing away, and may be anybody's.
const SHORTEST_SECRET: usize = 10;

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

pub fn wrong_language(languages: &Languages, problem: &Problem) -> Text {
    let names = problem
        .graders
        .iter()
        .filter_map(|it| Some(&*languages.for_file(&it.files[0].name)?.name));
    let names = Vec::from_iter(names).join(", ");
    text!(
        "this problem asks for a function, in one of these languages: {names}",
        "această problemă cere o funcție, într-unul dintre limbajele: {names}"
    )
}

/// A name that no student can guess, and so none can include.
fn secret_stem(grader: &Code) -> String {
    format!("g{:.16}", grader.fingerprint.to_string())
}

/// The grader comes first. The student's main file takes the name by which the grader knows it.
pub fn layout(language: &Language, grader: &Code, problem: &Problem, own: &[SourceFile]) -> Layout {
    let mut own = Layout::new(language, own).files;
    if let Some(main) = own
        .first_mut()
        .filter(|_| !language.source.contains("{class}"))
    {
        let included = language
            .outline(&grader.files[0].bytes)
            .includes
            .into_iter()
            .find(|it| language.claims(it));
        main.name =
            included.unwrap_or_else(|| format!("{}.{}", problem.name, language.extensions[0]));
    }
    let is_hers = |(at, file): &(usize, SourceFile)| {
        *at == 0
            || grader
                .files
                .iter()
                .all(|it| !it.name.eq_ignore_ascii_case(&file.name))
    };
    let files = grader
        .files
        .iter()
        .cloned()
        .chain(own.into_iter().enumerate().filter(is_hers).map(|it| it.1));
    let source = language.source.replace("main", &secret_stem(grader));
    Layout {
        is_main_secret: true,
        ..Layout::new(
            &Language {
                source,
                ..language.clone()
            },
            &Vec::from_iter(files),
        )
    }
}

/// Takes the grader's lines out of what a compiler or the program said.
pub fn redactor(grader: &Code, own: &[SourceFile]) -> impl Fn(&mut String) + use<> {
    let (source, own) = (decode(&grader.files[0].bytes), program_text(own));
    let lines = source
        .lines()
        .map(str::trim)
        .filter(|it| it.len() >= SHORTEST_SECRET && !own.contains(it));
    let (secrets, stem): (HashSet<String>, _) =
        (lines.map(String::from).collect(), secret_stem(grader));
    move |said: &mut String| {
        let kept = said
            .split_inclusive('\n')
            .filter(|line| !secrets.iter().any(|it| line.contains(it)));
        *said = String::from_iter(kept).replace(&stem, "grader");
    }
}

/// Hides the grader in a result.
pub fn revise(result: &mut SubmissionResult, language: &Language, grader: &Code) {
    let (redact, stem) = (&redactor(grader, &result.files), secret_stem(grader));
    redact(&mut result.compiler_output);
    for failure in result.tests.iter_mut().filter_map(|it| it.failure.as_mut()) {
        redact(&mut failure.stderr);
        redact(&mut failure.output.text);
        if let Some(difference) = &mut failure.difference {
            difference.output.lines.iter_mut().for_each(redact);
        }
    }
    let message = &mut result.message;
    message.en = message.en.replace(&stem, "grader");
    message.ro = message.ro.replace(&stem, "grader");

    let outline = language.outline(result.files.first().map_or(&[], |it| &it.bytes));
    if result.verdict == Verdict::CompileError && outline.is_whole_program() {
        result.message = only_a_function();
    }
}

/// For a student who sent a whole program.
pub fn only_a_function() -> Text {
    text!(
        "this problem asks only for a function, and the judge has its own main program. Delete yours, with its reading and writing",
        "această problemă cere doar o funcție, iar evaluatorul are programul lui principal. Șterge-l pe al tău, cu tot cu citiri și afișări"
    )
}
