//! Parses XML. An element's attributes and its inner elements are its keys alike.

use std::sync::Arc;

use anyhow::Result;
use roxmltree::{Error, Node};

use super::Field;
use super::document::{Document, Syntax};
use super::value::{Kind, Value};
use crate::model::text;
use crate::problem::formats::files::Files;

/// No format keeps a setting deeper, and the rest would only fill the stack.
const MAX_DEPTH: usize = 32;

impl Field {
    /// The outermost element.
    pub(in crate::problem) fn xml(files: &Files, path: &str) -> Result<Self> {
        let (text, file) = (files.text(path)?.unwrap_or_default(), files.show(path));
        let parsed = roxmltree::Document::parse(&text).map_err(|error| {
            text!(
                "{file}: it is not valid XML; correct it: {error}",
                "{file}: nu este XML valid; corectați-l{place}",
                place = match error {
                    Error::UnexpectedEndOfStream | Error::UnclosedRootNode => " la sfârșit".into(),
                    _ => format!(" la linia {}", error.pos().row),
                }
            )
        })?;
        let root = element(parsed.root_element(), 0);
        Ok(Document::new(file, Syntax::Xml, &text).with_root(root))
    }
}

fn element(node: Node, depth: usize) -> Arc<Value> {
    let mut members = Vec::new();
    for attribute in node.attributes() {
        let text = Kind::Text(attribute.value().to_owned());
        let value = Value::new(text, Some(attribute.range()));
        members.push((attribute.name().to_owned(), value));
    }
    if depth < MAX_DEPTH {
        for inner in node.children().filter(Node::is_element) {
            let name = inner.tag_name().name().to_owned();
            members.push((name, element(inner, depth + 1)));
        }
    }
    let text = node.text().unwrap_or_default().trim().to_owned();
    Value::new(Kind::Element { text, members }, Some(node.range()))
}
