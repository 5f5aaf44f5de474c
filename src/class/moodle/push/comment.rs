//! A feedback comment in Moodle has two parts: what a person wrote, which is kept as it is, and one
//! block of cairn's.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;

const START: &str = r#"<div class="cairn">"#;
const END: &str = "</div>";

#[derive(Clone, Default, PartialEq, serde::Serialize)]
pub struct Comment {
    /// In HTML, as `block` is.
    pub typed: String,
    pub block: Option<String>,
}

impl Comment {
    pub fn parse(html: &str) -> Self {
        let parts = html.split_once(START);
        let parts = parts.and_then(|(before, rest)| Some((before, rest.split_once(END)?)));
        match parts {
            Some((before, (inside, after))) => Self {
                typed: format!("{before}{after}"),
                block: Some(format!("{START}{inside}{END}")),
            },
            None => Self {
                typed: html.to_owned(),
                block: None,
            },
        }
    }

    pub fn html(&self) -> String {
        format!(
            "{}{}",
            self.typed,
            self.block.as_deref().unwrap_or_default()
        )
    }

    pub fn plain(&self) -> String {
        plain(&self.html())
    }
}

pub fn block(paragraphs: &[String]) -> String {
    let paragraph = |text: &String| {
        let lines = Vec::from_iter(text.lines().map(htmlize::escape_text));
        format!("<p>{}</p>", lines.join("<br>"))
    };
    format!(
        "{START}{}{END}",
        String::from_iter(paragraphs.iter().map(paragraph))
    )
}

/// The words alone, which stay the same when Moodle's editor writes the markup in its own way.
pub fn plain(html: &str) -> String {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)</(?:p|div|li|pre)>|<br\s*/?>"));
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[^<>]*>"));
    let text = TAG
        .replace_all(&BREAK.replace_all(html, "\n"), "")
        .into_owned();
    let text = htmlize::unescape(text);
    let lines = text
        .lines()
        .map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
    Vec::from_iter(lines.filter(|it| !it.is_empty())).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_persons_words_survive_and_cairns_stay_text() {
        let own = block(&["a<b </div> & c".into()]);
        let comment = Comment::parse(&format!("<p><a href=\"x\">See</a></p>{own}<p>Bravo</p>"));
        assert_eq!(comment.typed, "<p><a href=\"x\">See</a></p><p>Bravo</p>");
        assert_eq!(comment.plain(), "See\nBravo\na<b </div> & c");
    }
}
