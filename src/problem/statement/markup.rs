//! Reads a statement's Markdown into the events that the pages and the terminal both render.
//!
//! A package may come from anywhere, so none of its HTML is passed on. A harmless tag is written
//! anew as an `InlineHtml` event, and is always closed. Any other stays text.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use regex_lite::{Captures, Regex};

use super::{formula, is_among, tables};
use crate::base::pattern;
use crate::model::{Text, text};

const HARMLESS: &str = "b strong i em u s del ins sub sup small mark code tt kbd var samp pre p \
    blockquote ul ol li dl dt dd h1 h2 h3 h4 h5 h6 table caption thead tbody tfoot tr td th \
    details summary figure figcaption span";
/// Unlike the `<int>` of `vector<int>`, these were surely meant as HTML.
const REFUSED: &str = "script style iframe object embed svg math video audio form link";
const MAX_OPEN_TAGS: usize = 100;

#[derive(Default)]
pub struct Document {
    pub events: Vec<Event<'static>>,
    /// The sizes that pictures ask for, as attributes such as ` width="200"`, by their events' positions.
    pub sizes: HashMap<usize, String>,
    refused: BTreeSet<String>,
    cut_rows: Vec<String>,
    /// The name of each open tag, and what closes it.
    open: Vec<(String, Event<'static>)>,
}

pub fn read(markdown: &str) -> Document {
    let mended = tables::mend(&in_one_dialect(markdown.trim_start_matches('\u{feff}')));
    let source = mended.markdown;
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let (mut document, mut block) = (Document::default(), String::new());
    document.cut_rows = mended.cut_rows;
    for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
        let is_product = || {
            source[range.start..].starts_with('*')
                && source[..range.start]
                    .ends_with(|c: char| c.is_ascii_alphanumeric() || ")]".contains(c))
        };
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_product() => {
                document.text("*")
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_product() => {
                document.text("**")
            }
            Event::Html(line) => block += &line,
            Event::InlineHtml(tag) => document.html(&tag),
            Event::End(TagEnd::HtmlBlock) => {
                document.html(&std::mem::take(&mut block));
                document.events.push(Event::End(TagEnd::HtmlBlock));
            }
            event => document.events.push(event.into_static()),
        }
    }
    document.close_from(0);
    document
}

/// Rewrites the other ways in which judges mark formulas and pictures, outside code.
fn in_one_dialect(markdown: &str) -> String {
    static FORMS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\\[\\$]|\$\$\$([^$]+)\$\$\$|\\\((.+?)\\\)|\$\$[^$]+\$\$|\$([^$\n]+)\$|\\\[([^$\[]+?)\\\]|~\[([^\]|\n]+)[^\]\n]*\]",
        )
    });
    let rewrite = |found: &Captures| {
        let part = |number| found.get(number).map(|it| it.as_str().trim());
        let is_tex = |text: &&str| text.contains(['\\', '^', '_', '=']);
        match (
            part(1).or(part(2)).or(part(3).filter(is_tex)),
            part(4).filter(is_tex),
            part(5),
        ) {
            (Some(inline), ..) => format!("${inline}$"),
            (_, Some(block), _) => format!("$${block}$$"),
            (.., Some(picture)) => format!("![](<{picture}>)"),
            _ => found[0].to_owned(),
        }
    };
    let code = (Parser::new(markdown).into_offset_iter())
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    let (mut text, mut done) = (String::new(), 0);
    for Range { start, end } in code.map(|(_, range)| range) {
        text += &FORMS.replace_all(&markdown[done..start], rewrite);
        text += &markdown[start..end];
        done = end;
    }
    text + &FORMS.replace_all(&markdown[done..], rewrite)
}

impl Document {
    /// Their addresses.
    pub fn pictures(&self) -> BTreeSet<String> {
        let address = |event: &Event| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
            _ => None,
        };
        self.events.iter().filter_map(address).collect()
    }

    pub fn flaws(&self) -> Vec<Text> {
        static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[a-zA-Z]{2,}"));
        let tags = self.refused.iter().map(|name| {
            text!(
                "the tag `<{name}>` is shown as text; remove it",
                "eticheta `<{name}>` apare ca text; ștergeți-o"
            )
        });
        let rows = self.cut_rows.iter().map(|row| {
            text!(
                "the row `{row:.80}` has more cells than its table, and they are not shown; write `\\|` for a bar inside a cell",
                "rândul `{row:.80}` are mai multe celule decât tabelul, iar ele nu apar; scrieți `\\|` pentru o bară din interiorul unei celule"
            )
        });
        let mut in_code = false;
        let others = self.events.iter().filter_map(|event| match event {
            Event::InlineMath(tex) | Event::DisplayMath(tex)
                if formula::mathml(tex, true).is_none() =>
            {
                Some(text!(
                    "the formula `{tex}` is shown as it was typed; correct it, or make it simpler",
                    "formula `{tex}` apare așa cum a fost scrisă; corectați-o sau simplificați-o"
                ))
            }
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_code = !in_code;
                None
            }
            Event::Text(words) if !in_code => COMMAND.find(words).map(|it| {
                text!(
                    "the command `{name}` is shown as text; put it in a formula, or remove it",
                    "comanda `{name}` apare ca text; puneți-o într-o formulă sau ștergeți-o",
                    name = it.as_str()
                )
            }),
            _ => None,
        });
        tags.chain(rows).chain(others).collect()
    }

    fn text(&mut self, text: &str) {
        self.events.push(Event::Text(text.to_owned().into()));
    }

    fn html(&mut self, html: &str) {
        // Every attribute needs a value, or `a<b and c>d` would be a tag.
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r#"(?s)<!--.*?-->|<(/?)(\w+)((?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>"']+))*)\s*/?>|\$\$([^$]+)\$\$|\$([^\s$](?:[^$\n]*[^\s$])?)\$|[^<$]+|."#,
            )
        });
        for token in TOKEN.captures_iter(html) {
            let tex = |number| {
                Some(
                    htmlize::unescape(token.get(number)?.as_str())
                        .into_owned()
                        .into(),
                )
            };
            let is_code = self
                .open
                .iter()
                .any(|(name, _)| name == "pre" || name == "code");
            let formula = tex(4)
                .map(Event::DisplayMath)
                .or(tex(5).map(Event::InlineMath));
            if let Some(name) = token.get(2).map(|name| name.as_str().to_lowercase()) {
                if !self.tag(&name, !token[1].is_empty(), &token[3]) {
                    self.text(&token[0]);
                    self.refused
                        .extend(is_among(&name, REFUSED).then_some(name));
                }
            } else if let Some(formula) = formula.filter(|_| !is_code) {
                self.events.push(formula);
            } else if !token[0].starts_with("<!--") {
                self.text(&htmlize::unescape(&token[0]));
            }
        }
    }

    /// Whether the tag is harmless.
    fn tag(&mut self, name: &str, is_end: bool, attributes: &str) -> bool {
        let value = |key| attribute(attributes, key).unwrap_or_default();
        let written = match name {
            "br" | "hr" | "img" | "a" => name,
            // A stray `</div>` could close a part of the page.
            "div" | "center" => "section",
            "font" => "span",
            _ if is_among(name, HARMLESS) => name,
            _ => return false,
        };
        let (link_type, title, id) = (LinkType::Inline, "".into(), "".into());
        match written {
            _ if is_end => {
                if let Some(at) = self.open.iter().rposition(|(open, _)| open == name) {
                    self.close_from(at);
                }
            }
            _ if self.open.len() >= MAX_OPEN_TAGS => {}
            "br" => self.events.push(Event::HardBreak),
            "hr" => self.events.push(Event::Rule),
            "img" => {
                let dest_url = value("src").into();
                let size =
                    ["width", "height"].map(|side| length(attributes, side).unwrap_or_default());
                self.sizes.insert(self.events.len(), size.concat());
                self.events.push(Event::Start(Tag::Image {
                    link_type,
                    dest_url,
                    title,
                    id,
                }));
                self.text(&value("alt"));
                self.events.push(Event::End(TagEnd::Image));
            }
            "a" => {
                let dest_url = value("href").into();
                self.events.push(Event::Start(Tag::Link {
                    link_type,
                    dest_url,
                    title,
                    id,
                }));
                self.open.push((name.into(), Event::End(TagEnd::Link)));
            }
            _ => {
                let number = |key| Some(format!(" {key}=\"{}\"", value(key).parse::<u8>().ok()?));
                let kept: String = ["colspan", "rowspan", "start"]
                    .into_iter()
                    .filter_map(number)
                    .collect();
                self.events
                    .push(Event::InlineHtml(format!("<{written}{kept}>").into()));
                self.open.push((
                    name.into(),
                    Event::InlineHtml(format!("</{written}>").into()),
                ));
            }
        }
        true
    }

    fn close_from(&mut self, at: usize) {
        self.events
            .extend(self.open.drain(at..).rev().map(|(_, end)| end));
    }
}

/// A picture's `width` or `height`, from that attribute or from its style, written anew.
fn length(attributes: &str, side: &str) -> Option<String> {
    static LENGTH: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^\s*(\d{1,4})(?:\.\d+)?(?:px|(%))?\s*$"));
    let style = attribute(attributes, "style").unwrap_or_default();
    let mut rules = style.split(';').filter_map(|rule| rule.split_once(':'));
    let styled = rules.find(|(property, _)| property.trim().eq_ignore_ascii_case(side));
    let written = styled
        .map(|(_, value)| value.to_owned())
        .or_else(|| attribute(attributes, side))?;
    let found = LENGTH.captures(&written)?;
    let unit = found.get(2).map_or("", |it| it.as_str());
    Some(format!(" {side}=\"{}{unit}\"", &found[1]))
}

fn attribute(attributes: &str, key: &str) -> Option<String> {
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)"#));
    let pair = (PAIR.captures_iter(attributes)).find(|pair| pair[1].eq_ignore_ascii_case(key))?;
    Some(htmlize::unescape(pair[2].trim_matches(['"', '\''])).into_owned())
}
