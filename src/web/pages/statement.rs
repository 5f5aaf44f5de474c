//! A problem's statement, made once for each version of it, and its pictures and PDF.

use anyhow::Result;
use askama::Template;
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::base::Data;
use crate::base::names::words;
use crate::contest::{ContestProblem, OrRefusal, Refusal};
use crate::model::{Io, Lang, SourceFile, Text};
use crate::problem::statement::{Attachment, Role, markup};
use crate::report::html::{self, Translator};
use crate::web::context::RequestContext;
use crate::web::replies;

const MAX_EXAMPLES: usize = 10;
const MAX_EXAMPLE_BYTES: u64 = 8 << 10;
const EXAMPLE_WORDS: [&str; 8] = [
    "example", "examples", "sample", "samples", "exemplu", "exemplul", "exemple", "input",
];
/// An SVG that is opened by itself is a document, which must run no script.
const PICTURE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
/// A browser's viewer does not start in a sandbox.
const PDF_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; object-src 'self'; frame-ancestors 'none'";

#[derive(Template)]
#[template(path = "statement.html")]
struct View<'a> {
    t: Translator,
    title: &'a str,
    /// HTML.
    text: Option<String>,
    /// Its address.
    pdf: Option<String>,
    demands: Vec<Text>,
    problem: &'a str,
    given: &'a [SourceFile],
    /// Inputs and answers, unless the text has its own.
    examples: &'a [[String; 2]],
    has_calls: bool,
}

pub fn html(problem: &ContestProblem) -> Result<&Text> {
    match problem.html.get() {
        Some(html) => Ok(html),
        None => render(problem).map(|html| problem.html.get_or_init(|| html)),
    }
}

fn render(
    ContestProblem {
        key,
        suite,
        fingerprints,
        ..
    }: &ContestProblem,
) -> Result<Text> {
    let problem = &suite.problem;
    // An interactive test's input is the interactor's secret, even in an example.
    let examples = (suite.tests.iter())
        .filter(|test| test.example && problem.io != Io::Interactive)
        .map(|test| Ok([start_of(&test.input)?, start_of(&test.answer)?]));
    let examples: Vec<_> = examples.take(MAX_EXAMPLES).collect::<Result<_>>()?;
    let address = |role: Role| {
        let number = problem.attachments.iter().position(|it| it.role == role)?;
        let name = utf8_percent_encode(key, NON_ALPHANUMERIC);
        // A replaced picture gets a new address, so a page that is open shows it at once.
        let version = fingerprints.get(&problem.attachments[number].path)?;
        Some(format!("/problems/{name}/files/{number}?v={version}"))
    };
    let render = |lang| {
        let markdown = problem.statement.as_ref().map(|text| text.get(lang));
        let picture = |written: &str| address(Role::Picture(lang, written.into()));
        let view = View {
            t: Translator(lang),
            title: problem.title.get(lang),
            text: markdown.map(|markdown| html::statement(without_title(markdown), picture)),
            pdf: address(Role::Pdf(lang)),
            has_calls: problem.io == Io::Calls,
            demands: problem.demands(),
            problem: key,
            given: &problem.given.files,
            examples: match markdown.is_some_and(has_examples) {
                true => &[],
                false => &examples,
            },
        };
        view.render()
    };
    let (en, ro) = (render(Lang::En)?, render(Lang::Ro)?);
    Ok(Text { en, ro })
}

/// It is asked for by number, so no address can name another file.
pub async fn attachment(
    context: RequestContext,
    Path((name, number)): Path<(String, usize)>,
) -> OrRefusal<Response> {
    let contest = context.contest();
    let position = contest.find_problem(context.member()?, &name)?;
    let attachments = &contest.problem(position)?.suite.problem.attachments;
    serve(&context, attachments.get(number).ok_or(Refusal::NotFound)?)
}

/// Only the problem's given files can be named here.
pub async fn given(
    context: RequestContext,
    Path((name, file)): Path<(String, String)>,
) -> OrRefusal<Response> {
    let contest = context.contest();
    let position = contest.find_problem(context.member()?, &name)?;
    let given = &contest.problem(position)?.suite.problem.given;
    let file = given.named(&file).ok_or(Refusal::NotFound)?;
    // The browser takes the name from the address, with all its letters.
    let disposition = [(CONTENT_DISPOSITION, "attachment")];
    Ok((disposition, file.bytes.to_vec()).into_response())
}

/// Lets the teacher look at a file before she says whether it is the statement.
pub async fn guessed(context: RequestContext) -> OrRefusal<Response> {
    let (contest, path) = (context.contest(), context.query.text("file"));
    let position = contest.find_problem(context.teacher()?, context.query.text("problem"))?;
    let problem = &contest.problems()[position].written;
    if let Some(pdf) = problem.attachments.iter().find(|it| it.path == path) {
        return serve(&context, pdf);
    }
    let Text { en, ro } = problem.statement.as_ref().ok_or(Refusal::NotFound)?;
    let text = if en == ro {
        en.clone()
    } else {
        format!("{en}\n\n{ro}")
    };
    Ok(replies::tagged(
        &context,
        "text/plain; charset=utf-8",
        text.into(),
    ))
}

fn serve(context: &RequestContext, file: &Attachment) -> OrRefusal<Response> {
    let policy = match file.role {
        Role::Pdf(_) => PDF_POLICY,
        Role::Picture(..) => PICTURE_POLICY,
    };
    let bytes = file.data.read().map_err(anyhow::Error::from)?;
    let body = replies::tagged(context, file.media_type, bytes);
    Ok(([(CONTENT_SECURITY_POLICY, policy)], body).into_response())
}

fn without_title(markdown: &str) -> &str {
    match markdown.trim_start().split_once('\n') {
        Some((first, rest)) if first.starts_with("# ") => rest,
        _ => markdown,
    }
}

/// Whether a table or a listing follows a heading that says no more than "Example 1".
fn has_examples(markdown: &str) -> bool {
    let (mut text, mut is_announced) = (String::new(), false);
    for event in markup::read(markdown).events {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(more) => text += &more,
            Event::End(TagEnd::Heading(_)) => {
                let mut words = words(&text);
                words.retain(|word| word.parse::<u32>().is_err());
                is_announced |= words != ["input"]
                    && !words.is_empty()
                    && words
                        .iter()
                        .all(|word| EXAMPLE_WORDS.contains(&word.as_str()));
            }
            Event::Start(Tag::Table(_) | Tag::CodeBlock(_) | Tag::HtmlBlock) if is_announced => {
                return true;
            }
            _ => {}
        }
    }
    false
}

fn start_of(data: &Data) -> Result<String> {
    let start = data.start(MAX_EXAMPLE_BYTES)?;
    let more = if data.size()? > MAX_EXAMPLE_BYTES {
        "…"
    } else {
        ""
    };
    Ok(String::from_utf8_lossy(&start).trim_end().to_owned() + more)
}
