//! A LaTeX statement as Markdown. Formulas, examples and verbatim text pass through unchanged.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::commands;
use crate::base::pattern;

/// An escape, a comment, verbatim text of two kinds, an example or a formula.
const UNTOUCHED: &str = r"(?s)\\[\\$%]|%[^\n]*|\\begin\{(?:verbatim|lstlisting)\}\n?(.*?)\\end\{(?:verbatim|lstlisting)\}|\\verb\|(.*?)\||\\(exmpfile|exmp|esempio)\s*\{((?:[^{}]|\{[^{}]*\})*)\}[\s%]*\{((?:[^{}]|\{[^{}]*\})*)\}|\$\$.+?\$\$|\$(?:\\.|[^$\\])+\$|\\\(.*?\\\)|\\\[.*?\\\]|\\begin\{(?:align|equation|gather)\*?\}.*?\\end\{(?:align|equation|gather)\*?\}";

/// Gives the text of a file that lies beside the statement.
pub type Beside<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn to_markdown(latex: &str, beside: Beside) -> String {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| pattern(UNTOUCHED));
    static INDENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^[ \t]+"));
    static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n\s*\n"));
    static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x00(\d+)\x00"));
    // Each untouched part waits here, and its number between two NULs keeps its place.
    let (mut kept, mut examples) = (Vec::new(), 0);
    let text = latex.replace(['\r', '\0', '\u{1}', '\u{2}'], "");
    let text = PARTS.replace_all(&text, |found: &Captures| {
        let whole = &found[0];
        let mut gap = "\n\n";
        kept.push(match (found.get(1), found.get(2), found.get(3)) {
            _ if whole.starts_with('%') => return String::new(),
            _ if whole.len() == 2 => return whole.to_owned(),
            (Some(block), ..) => listing(block.as_str()),
            (.., Some(command)) => {
                examples += 1;
                example(command.as_str(), [&found[4], &found[5]], examples, beside)
            }
            (_, code, _) => {
                gap = "";
                code.map_or_else(|| formula(whole), |code| format!("`{}`", code.as_str()))
            }
        });
        format!("{gap}\0{}\0{gap}", kept.len() - 1)
    });
    let body = text.rsplit(r"\begin{document}").next().unwrap_or_default();
    let text = commands::to_markdown(body).replace(['\u{1}', '\u{2}'], " ");
    let text = INDENT.replace_all(&text, "");
    let text = GAP.replace_all(&text, "\n\n");
    let text = PLACE.replace_all(&text, |found: &Captures| {
        let part = found[1].parse().ok().and_then(|at: usize| kept.get(at));
        part.cloned().unwrap_or_default()
    });
    format!("{}\n", text.trim())
}

/// On one line, and between dollars if it is displayed.
fn formula(tex: &str) -> String {
    let line = Vec::from_iter(tex.split_whitespace()).join(" ");
    if line.starts_with(r"\begin") {
        format!("$${line}$$")
    } else if let Some(inside) = line.strip_prefix(r"\[") {
        format!("$${}$$", inside.trim_end_matches(r"\]"))
    } else if line.starts_with('$') && !line.starts_with("$$") {
        format!("${}$", line[1..].trim_end_matches('$').trim())
    } else {
        line
    }
}

/// Empty if its files are missing. The pages then show the example tests instead.
fn example(command: &str, parts: [&str; 2], number: usize, beside: Beside) -> String {
    let text = |part: &str| match command {
        // A path could lead to the secret tests.
        "exmpfile" if part.contains(['/', '\\']) => None,
        "exmpfile" => beside(part.trim()),
        _ => Some(part.trim_start_matches('%').replace(r"\\", "")),
    };
    let [Some(input), Some(output)] = parts.map(text) else {
        return String::new();
    };
    let (input, output) = (listing(&input), listing(&output));
    format!("**Input {number}**\n\n{input}\n\n**Output {number}**\n\n{output}")
}

fn listing(text: &str) -> String {
    let text = text.replace('\r', "");
    let mut fence = String::from("```");
    while text.contains(&fence) {
        fence += &fence.clone();
    }
    format!(
        "{fence}\n{}\n{fence}",
        text.trim_start_matches('\n').trim_end()
    )
}
