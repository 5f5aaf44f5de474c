//! The field in which she describes a problem's input, with its examples, and its preview as she types.

use anyhow::Result;
use askama::Template;
use axum::response::{Html, IntoResponse, Response};

use super::address;
use crate::model::{Text, text};
use crate::problem::inputs::Mistake;
use crate::report::html::Translator;
use crate::web::form::Form;
use crate::workspace::{DESCRIPTION, InputList, Preview, Unsaved, Workspace};

#[derive(Template)]
#[template(path = "open_description.html")]
pub struct DescriptionField {
    pub t: Translator,
    /// Empty for a new one.
    pub problem: String,
    pub description: String,
}

#[derive(Template)]
#[template(path = "open_preview.html")]
struct PreviewView {
    t: Translator,
    preview: Preview,
}

struct Example {
    description: &'static str,
    meaning: Text,
}

/// Answers with a part of a page.
pub fn preview(workspace: &Workspace, t: Translator, form: &Form) -> Result<Response> {
    let typed = |field: &str| form.text(field).trim_end().replace("\r\n", "\n");
    let fields = InputList::ALL
        .into_iter()
        .flat_map(|list| list.fields().take_while(|field| form.get(field).is_some()));
    let inputs = fields.map(|field| typed(&field));
    let preview = workspace.preview(&Unsaved {
        problem: Some(form.text("problem")).filter(|it| !it.is_empty()),
        description: &typed(DESCRIPTION),
        typed_inputs: inputs.filter(|it| !it.is_empty()).collect(),
        batch: form.text("batch"),
    })?;
    Ok(Html(PreviewView { t, preview }.render()?).into_response())
}

/// A mistake's line, split at the word where the mistake is.
struct MarkedLine {
    before: String,
    /// A space, if something is missing there.
    marked: String,
    after: String,
}

fn marked_line(mistake: &Mistake) -> MarkedLine {
    let mut characters = mistake.source_line.chars();
    let before = String::from_iter(characters.by_ref().take(mistake.column.saturating_sub(1)));
    let rest = characters.as_str();
    let (word, after) = rest.split_at(rest.find([' ', ',']).unwrap_or(rest.len()));
    MarkedLine {
        before,
        marked: if word.is_empty() { " " } else { word }.to_owned(),
        after: after.to_owned(),
    }
}

fn examples() -> [Example; 10] {
    let example = |description, meaning| Example {
        description,
        meaning,
    };
    [
        example("n 0..2*10^9", text!("a whole number", "un număr întreg")),
        example(
            "a 1..100, b 1..a\nwhere a != b",
            text!(
                "two on one line, and a condition",
                "două pe o linie, și o condiție"
            ),
        ),
        example(
            "x -100.00..100.00",
            text!("a number with two decimals", "un număr cu două zecimale"),
        ),
        example(
            "n 1..1000\nv[n] 1..10^6 sorted",
            text!(
                "n, then n numbers; sorted or distinct may follow",
                "n, apoi n numere; poate urma sorted (în ordine) sau distinct"
            ),
        ),
        example(
            "n 1..100\nn lines: x 1..n, y x..n",
            text!("n, then n pairs", "n, apoi n perechi"),
        ),
        example(
            "n 1..50, m 1..50\nn lines: v[m] 0..9",
            text!("a matrix", "o matrice"),
        ),
        example(
            "s word 1..80 \"a-z\"",
            text!(
                "a word of up to 80 letters",
                "un cuvânt de cel mult 80 de litere"
            ),
        ),
        example(
            "s text 1..200 \"a-zA-Z .,\"",
            text!("a line of text", "o linie de text"),
        ),
        example(
            "op one of + - *",
            text!("one of these", "unul dintre acestea"),
        ),
        example(
            "n 2..100, m n-1..n*(n-1)/2\ngraph n m connected",
            text!(
                "the edges of a graph; for a tree, write tree n",
                "muchiile unui graf; pentru un arbore, scrieți tree n"
            ),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::examples;
    use crate::problem::inputs::Description;

    #[test]
    fn every_example_is_a_whole_description() {
        for example in examples() {
            let parsed = Description::parse(example.description);
            assert!(parsed.is_ok(), "{}", example.description);
        }
    }
}
