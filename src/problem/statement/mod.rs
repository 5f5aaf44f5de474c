//! Finds a problem's statement, with the pictures that it names and its PDF.
//!
//! Students get whatever is found, and solutions lie in the same folders. So a file is a statement
//! only if its whole name says so, and a picture or a PDF only if its content does.

mod attachments;
mod commands;
pub mod formula;
mod latex;
pub mod markup;
mod odd_pdfs;
mod tables;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

pub use self::attachments::{Attachment, Role};
use super::Problem;
use super::formats::files::Files;
use crate::base::names::{squashed, words};
use crate::base::pattern;
use crate::model::{Lang, Text, text};

const STATEMENT_WORDS: &str = "statement statements enunt enuntul enunturi cerinta testo";
/// These, like the problem's name, may also be on a `.txt` of settings or tests.
const VAGUE_WORDS: &str = "problem problema problemei task";
/// task-maker and Polygon name a statement after its language.
const OTHER_LANGUAGES: &str = "italian italiano albanian arabic armenian bulgarian chinese croatian czech danish \
    dutch estonian finnish french georgian german greek hebrew hungarian japanese korean latvian lithuanian \
    macedonian norwegian persian polish portuguese russian serbian slovak slovene slovenian spanish swedish \
    turkish ukrainian vietnamese";
/// A folder with such a word in its name holds no statement, though its files are named alike.
const EDITORIAL_WORDS: &str = "editorial editorials tutorial tutorials solution solutions soluzione soluzioni solutie solutii";
/// The best first.
const EXTENSIONS: [&str; 7] = ["md", "markdown", "tex", "html", "htm", "txt", "pdf"];
const MAX_DEPTH: usize = 3;

struct Candidate {
    folder: String,
    path: String,
    extension: &'static str,
    language: Option<String>,
    /// Neither its name nor its folder has a word for a statement or a problem.
    is_guess: bool,
    /// Lower is better.
    rank: (bool, usize),
}

/// A problem that has only its statement and attachments, for a loader to fill in.
pub(super) fn find(files: &Files, name: &str) -> Result<Problem> {
    let mut names = vec![squashed(name)];
    if let Files::Folder { absolute, .. } = files {
        names.extend((absolute.file_name()).map(|name| squashed(&name.to_string_lossy())));
    }
    let mut all = candidates(files, "", &names, 0);
    // A link that leads nowhere must not hide a statement that is there.
    all.retain(|it| files.find(&it.path).is_some());
    let (mut all, outside): (Vec<_>, Vec<_>) = all
        .into_iter()
        .partition(|it| attachments::inside(files, &it.path).is_some());
    all.sort_by(|a, b| (a.rank, &a.path).cmp(&(b.rank, &b.path)));
    if all.is_empty() {
        all = odd_pdfs::find(files, &names);
    }
    let (pdfs, texts): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.extension == "pdf");
    let (mut versions, mut attachments) = (Vec::new(), Vec::new());
    let mut used = Vec::new();
    for lang in [Lang::En, Lang::Ro] {
        if let Some(pdf) = best(&pdfs, lang)
            && let Some(attachment) = Attachment::read(files, &pdf.path, Role::Pdf(lang))
        {
            attachments.push(attachment);
            used.push(pdf);
        }
        let Some(file) = best(&texts, lang) else {
            continue;
        };
        let beside = |name: &str| files.text(&format!("{}{name}", file.folder)).ok()?;
        let text = files.text(&file.path)?.unwrap_or_default();
        let markdown = as_markdown(text, file.extension, &beside);
        for address in markup::read(&markdown).pictures() {
            let picture = || Attachment::picture(files, &file.folder, &address, lang);
            attachments.extend(picture());
        }
        versions.push(markdown);
        used.push(file);
    }
    let guesses = used
        .iter()
        .filter(|it| it.is_guess)
        .map(|it| it.path.clone());
    Ok(Problem {
        statement: <[String; 2]>::try_from(versions)
            .ok()
            .map(|[en, ro]| Text { en, ro }),
        attachments,
        guessed_statements: BTreeSet::from_iter(guesses).into_iter().collect(),
        assumptions: outside
            .iter()
            .map(|it| leads_outside(&it.path).into())
            .collect(),
        ..Problem::default()
    })
}

fn leads_outside(path: &str) -> Text {
    text!(
        "{path} is not shown, as it is a link that leads out of the problem; put a copy there instead",
        "{path} nu este afișat, fiindcă este o legătură care duce în afara problemei; puneți o copie în locul ei"
    )
}

/// Takes one of the statement's files out of the problem. A text goes in both languages, with its pictures.
pub fn withhold(problem: &mut Problem, path: &str) {
    if problem.attachments.iter().any(|it| it.path == path) {
        problem.attachments.retain(|it| it.path != path);
    } else {
        problem.statement = None;
        problem
            .attachments
            .retain(|it| matches!(it.role, Role::Pdf(_)));
    }
}

/// What the pages will not show as its author meant.
pub fn flaws(problem: &Problem) -> Vec<Text> {
    let mut flaws = Vec::new();
    for lang in [Lang::En, Lang::Ro] {
        let statement = problem.statement.as_ref().map_or("", |it| it.get(lang));
        let editorial = problem.editorial.as_ref().map_or("", |it| it.get(lang));
        let document = markup::read(statement);
        let mut found = [document.flaws(), markup::read(editorial).flaws()].concat();
        for address in document.pictures() {
            let role = Role::Picture(lang, address.clone());
            if !problem.attachments.iter().any(|it| it.role == role) {
                found.push(text!(
                    "the picture `{address:.80}`: put a PNG, JPEG, GIF, WebP or SVG file of up to {most} MiB beside the statement, and name that",
                    "imaginea `{address:.80}`: puneți lângă enunț un fișier PNG, JPEG, GIF, WebP sau SVG de cel mult {most} MiB și scrieți numele lui",
                    most = attachments::MAX_MIB
                ));
            }
        }
        flaws.extend(found);
    }
    let mut seen = std::collections::HashSet::new();
    flaws.retain(|flaw| seen.insert(flaw.en.clone()));
    flaws
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn language(word: &str) -> Option<&'static str> {
    match word {
        "en" | "eng" | "english" => Some("en"),
        "ro" | "romanian" | "romana" => Some("ro"),
        _ => OTHER_LANGUAGES.split_whitespace().find(|it| *it == word),
    }
}

/// Those at the top, and all through a folder that is named for statements.
fn candidates(files: &Files, folder: &str, names: &[String], depth: usize) -> Vec<Candidate> {
    let mut found = Vec::new();
    for entry in files.list(folder) {
        let is_for_statements = match &words(&entry)[..] {
            words if words.iter().any(|it| is_among(it, EDITORIAL_WORDS)) => false,
            _ if depth > 0 => depth < MAX_DEPTH,
            [word] => is_among(word, STATEMENT_WORDS),
            words => words == ["problem", "statement"],
        };
        match candidate(folder, &entry, names) {
            Some(file) => found.push(file),
            None if is_for_statements => {
                found.extend(candidates(
                    files,
                    &format!("{folder}{entry}/"),
                    names,
                    depth + 1,
                ));
            }
            None => {}
        }
    }
    found
}

fn candidate(folder: &str, file: &str, names: &[String]) -> Option<Candidate> {
    static TAGGED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(problem|statement)\.([a-z]{2,3})(?:-[a-z]{2})?$"));
    let (stem, extension) = file.rsplit_once('.').filter(|_| !file.starts_with('.'))?;
    let position = (EXTENSIONS.iter()).position(|it| it.eq_ignore_ascii_case(extension))?;
    let extension = EXTENSIONS[position];
    // `problem.sol.pdf` is in no language.
    let tagged = (TAGGED.captures(stem)).filter(|it| it[2].len() == 2);
    let mut rest = words(tagged.as_ref().map_or(stem, |it| &it[1]));
    let spoken = (rest.iter().chain(&words(folder))).find_map(|word| language(word));
    let is_named = rest.iter().any(|word| is_among(word, STATEMENT_WORDS));
    let says_problem = rest.iter().any(|word| is_among(word, VAGUE_WORDS));
    let is_only_language =
        rest.iter().all(|word| language(word).is_some()) && !names.contains(&squashed(stem));
    rest.retain(|word| {
        language(word).is_none() && !is_among(word, STATEMENT_WORDS) && !is_among(word, VAGUE_WORDS)
    });
    let fits = rest.is_empty() || names.contains(&rest.concat()) || names.contains(&squashed(stem));
    let is_sure = is_named || !folder.is_empty();
    (fits && (is_sure || (extension != "txt" && !is_only_language))).then(|| Candidate {
        folder: folder.to_owned(),
        path: format!("{folder}{file}"),
        extension,
        language: tagged
            .map(|it| it[2].to_lowercase())
            .or(spoken.map(String::from)),
        is_guess: !is_sure && (!says_problem || names.contains(&squashed(stem))),
        rank: (!is_sure, position),
    })
}

fn best<'a>(ranked: &[&'a Candidate], lang: Lang) -> Option<&'a Candidate> {
    let wanted = [Some(lang.code()), None, Some("en"), Some("ro")];
    let distance = |it: &&Candidate| {
        let position = wanted
            .iter()
            .position(|&code| code == it.language.as_deref());
        (it.rank.0, position.unwrap_or(wanted.len()))
    };
    ranked.iter().copied().min_by_key(distance)
}

fn as_markdown(text: String, extension: &str, beside: latex::Beside) -> String {
    // Markdown takes indented lines for code.
    static AROUND_HTML: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?is)(<pre\b.*?</pre>)|^.*?<body[^>]*>|</body>.*|(\n)\s+"));
    match extension {
        "tex" => latex::to_markdown(&text, beside),
        "html" | "htm" => AROUND_HTML.replace_all(&text, "$1$2").trim().to_owned(),
        "txt" => text
            .lines()
            .map(|line| format!("{}  \n", line.trim()))
            .collect(),
        _ => text,
    }
}
