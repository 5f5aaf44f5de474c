//! Web pages: a report and score sheets for the teacher, and a private page for each student.
//!
//! A page is one file that asks the network for nothing and reads well without scripts. Each module
//! here builds a view, and the template of the same name lays it out. Every value passes through
//! [`Escaper`]; templates use `|safe` only on other templates and on [`Points::cell`].

mod case;
mod chart;
mod copies;
mod feedback;
mod files;
mod findings;
mod grid;
mod listing;
mod prose;
mod score_sheets;
mod statement;
mod teacher;
pub mod term;
#[cfg(test)]
mod tests;
mod totals;
mod work;

use std::fmt;

use anyhow::Result;
use askama::Template;

pub use self::copies::side_by_side;
pub use self::feedback::{Page, feedback, feedback_for_moodle};
pub use self::files::{FileNames, moodle_zip};
pub use self::findings::{CauseCard, Findings};
pub use self::grid::Grid;
pub use self::listing::Listing;
pub use self::score_sheets::score_sheets;
pub use self::statement::statement;
pub use self::teacher::teacher;
pub use self::totals::Totals;
pub use self::work::Work;
use super::page::neutralise;
use super::{remarks, units};
use crate::base::encoding::is_unsafe;
use crate::grading::privacy::Secrecy;
use crate::grading::{Grading, MarkedWork};
use crate::model::{ChangeKind, Decimal, Lang, Text};

/// The styles that every page shares.
pub const STYLE: &str = include_str!("templates/page.css");

pub const TEACHER_STYLE: &str = include_str!("templates/teacher.css");
pub const TEACHER_SCRIPT: &str = include_str!("templates/teacher.js");

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub lang: Lang,
    pub secrecy: Secrecy,
}

/// Escapes markup, and spells out characters that could hide or reorder the text around them.
#[derive(Clone, Copy)]
pub struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            '\n' | '\t' => out.write_char(c),
            _ if is_unsafe(c) => out.write_str(&neutralise(c.encode_utf8(&mut [0; 4]))),
            _ => out.write_char(c),
        })
    }
}

/// Picks words in the page's language.
#[derive(Clone, Copy)]
pub struct Translator(pub Lang);

impl Translator {
    pub fn say<'a>(self, en: &'a str, ro: &'a str) -> &'a str {
        match self.0 {
            Lang::En => en,
            Lang::Ro => ro,
        }
    }

    pub fn read(self, text: &Text) -> String {
        text.get(self.0).to_owned()
    }

    /// With the language's decimal sign.
    pub fn number(self, number: impl fmt::Display) -> String {
        Decimal(number).get(self.0)
    }

    pub fn points(self, points: Option<f64>) -> Points {
        Points { t: self, points }
    }

    /// The judged score, if the teacher has put another in its place.
    fn replaced(self, work: &MarkedWork) -> Option<Points> {
        let judged = work.result.score;
        let mut changes = work.marking.changes.iter();
        let is_overruled = changes.any(|it| it.kind != ChangeKind::Manual);
        (judged.is_some() && judged != work.score && is_overruled).then_some(self.points(judged))
    }

    /// The work's points, with a sign if more are to come.
    pub fn score(self, work: &MarkedWork) -> String {
        remarks::score(work).map_or("–".into(), |it| self.number(it))
    }
}

/// Points as they are shown, and as they are sorted.
#[derive(Clone, Copy)]
pub struct Points {
    t: Translator,
    points: Option<f64>,
}

impl Points {
    fn cell(self) -> String {
        let key = self.key();
        format!(r#"<td class="number" data-key="{key}">{self}</td>"#)
    }

    /// No score sorts below zero.
    fn key(self) -> f64 {
        self.points.unwrap_or(-1.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.points {
            Some(points) => out.write_str(&self.t.number(units::points(points))),
            None => out.write_str("–"),
        }
    }
}

#[derive(Template)]
#[template(path = "document.html")]
struct Document<'a> {
    t: Translator,
    title: &'a str,
    body: &'a str,
    /// Lets our own style and script run. It is a hash of the body, so no student can have put it
    /// there, and the same grading still gives the same page.
    nonce: &'a str,
    for_teacher: bool,
}

fn title(t: Translator, grading: &Grading) -> String {
    let of_problems =
        || Vec::from_iter(grading.problems().iter().map(|it| it.title.get(t.0))).join(" · ");
    grading
        .judged
        .title
        .as_ref()
        .map_or_else(of_problems, |it| t.read(it))
}

/// A whole page around `body`. One `for_teacher` also gets `teacher.css`, and sorts its tables.
pub fn document(
    t: Translator,
    title: &str,
    body: &impl Template,
    for_teacher: bool,
) -> Result<String> {
    let body = &body.render()?;
    let document = Document {
        t,
        title,
        body,
        nonce: &blake3::hash(body.as_bytes()).to_hex(),
        for_teacher,
    };
    Ok(document.render()?)
}
