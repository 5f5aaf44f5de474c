//! The PDFs of a folder that is named for statements, when no file's own name says that it is one.

use super::{Candidate, STATEMENT_WORDS, candidate, is_among, language};
use crate::base::names::{squashed, words};
use crate::problem::formats::files::Files;

/// How words for what students must not get start.
const SECRET_WORDS: &str =
    "sol edit descri barem rezolv indicat analy tutorial answer raspuns hint";
/// Romanian olympiads mark their Hungarian translations so.
const TRANSLATION_WORDS: &str = "hu mgh magh maghiara lm lma";

/// The likeliest first. Each is a guess.
pub(super) fn find(files: &Files, names: &[String]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for folder in files.list("") {
        let entries = files.list(&folder);
        // Beside LaTeX, a PDF may be a figure.
        let has_latex = entries.iter().any(|it| it.ends_with(".tex"));
        if !is_among(&squashed(&folder), STATEMENT_WORDS) || has_latex {
            continue;
        }
        for file in entries.iter().filter(|it| may_be_statement(it, names)) {
            let usual = candidate(&format!("{folder}/"), "statement.pdf", names);
            found.extend(usual.map(|usual| {
                Candidate {
                    path: format!("{folder}/{file}"),
                    language: words(file)
                        .iter()
                        .find_map(|it| language(it))
                        .map(Into::into),
                    is_guess: true,
                    ..usual
                }
            }));
        }
    }
    found.sort_by_cached_key(|it| {
        let is_translation = (words(&it.path).iter()).any(|it| is_among(it, TRANSLATION_WORDS));
        let has_name = names.iter().any(|name| squashed(&it.path).contains(name));
        (is_translation, !has_name, it.path.len(), it.path.clone())
    });
    found
}

fn may_be_statement(file: &str, names: &[String]) -> bool {
    let is_secret = |word: &String| {
        !names.contains(word) && SECRET_WORDS.split(' ').any(|start| word.starts_with(start))
    };
    let is_pdf = file.to_lowercase().ends_with(".pdf") && !file.starts_with('.');
    is_pdf && !words(file).iter().any(is_secret)
}
