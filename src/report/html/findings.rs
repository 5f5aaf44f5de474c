//! Why a program fails, each sentence under its line of code; and a class grouped by cause.

use askama::Template;

use super::{Listing, Translator};
use crate::language::Languages;
use crate::model::{FreshInput, SubmissionResult, Text};
use crate::report::findings::{self, Told};
use crate::report::named::NamedResult;
use crate::report::own_names::OwnNames;

#[derive(Template)]
#[template(path = "findings.html")]
pub struct Findings<'a> {
    t: Translator,
    pub(super) told: Vec<Told<'a>>,
}

impl<'a> Findings<'a> {
    pub fn new(t: Translator, languages: &Languages, result: &'a SubmissionResult) -> Self {
        let told = findings::told(result, &OwnNames::new(languages, result));
        Self { t, told }
    }

    fn panes(&self, fresh: &FreshInput) -> [Listing; 3] {
        let t = self.t;
        [
            Listing::data(t, t.say("Input", "Intrare"), &fresh.input, 0),
            Listing::data(
                t,
                t.say("Right answer", "Răspunsul corect"),
                &fresh.answer,
                0,
            ),
            Listing::data(
                t,
                t.say("The program wrote", "Programul a scris"),
                &fresh.output,
                0,
            ),
        ]
    }
}

/// The students who share a cause, with the first one's finding as an example.
#[derive(Template)]
#[template(path = "cause.html")]
pub struct CauseCard<'a> {
    t: Translator,
    /// What the addresses of the students' work start with, outside a report.
    links: Option<&'a str>,
    pub title: Text,
    pub entries: Vec<NamedResult<'a>>,
    example: Option<Findings<'a>>,
}

impl<'a> CauseCard<'a> {
    /// There are none unless some cause was found.
    pub fn all(
        t: Translator,
        languages: &Languages,
        entries: &[NamedResult<'a>],
        links: Option<&'a str>,
    ) -> Vec<Self> {
        let groups = findings::by_cause(entries);
        if !groups.iter().any(|group| group.has_cause()) {
            return Vec::new();
        }
        let card = |group: findings::CauseGroup<'a>| {
            let first = group.entries.first().filter(|_| group.has_cause());
            let mut example = first.map(|it| Findings::new(t, languages, it.result));
            if let Some(example) = &mut example {
                example.told.truncate(1);
            }
            Self {
                t,
                links,
                title: group.title(),
                entries: group.entries,
                example,
            }
        };
        groups.into_iter().map(card).collect()
    }

    pub fn has_cause(&self) -> bool {
        self.example.is_some()
    }
}
