//! What every rule looks at, and how it words what it finds.

use std::cell::OnceCell;
use std::ops::Range;

use super::items::{Item, ItemKind, Items, LONGEST_QUOTE};
use super::prints::{Prints, Writer};
use crate::diagnose::Case;
use crate::diagnose::case::FailedTest;
use crate::model::{
    Cause, Excerpt, Finding, FindingKind, Place, Role, Task, TestResult, TestSummary, Text, text,
};

/// What a program wrote on the failing test, and what it should have.
pub struct Outputs<'a> {
    pub case: &'a Case<'a>,
    pub failed: FailedTest<'a>,
    pub output: Items<'a>,
    pub answer: Items<'a>,
    prints: OnceCell<Prints>,
}

impl<'a> Outputs<'a> {
    pub fn new(case: &'a Case, failed: FailedTest<'a>, output: &'a str, answer: &'a str) -> Self {
        let items = |text: &'a str| Items::of(text.trim_start_matches('\u{feff}'));
        Self {
            case,
            failed,
            output: items(output),
            answer: items(answer),
            prints: OnceCell::new(),
        }
    }

    pub fn prints(&self) -> &Prints {
        self.prints.get_or_init(|| Prints::of(&self.case.source))
    }

    /// The tests that the diagnosis may use.
    pub fn runs(&self) -> impl Iterator<Item = (&'a TestSummary, &'a TestResult)> {
        let case = self.case;
        let all = case.problem.tests.iter().zip(&case.result.tests);
        all.filter(|(test, run)| case.tests.allow(test) && run.has_run())
    }

    /// Each output that was turned down, after its test.
    pub fn rejected(&self) -> impl Iterator<Item = (&'a TestSummary, &'a Excerpt)> {
        self.runs().filter_map(|(test, run)| {
            let failure = run.failure.as_deref()?;
            (failure.cause == Cause::Rejected).then_some((test, &failure.output))
        })
    }

    pub fn passed_any(&self) -> bool {
        self.runs().any(|(_, run)| run.failure.is_none())
    }

    pub fn is_in_an_answer(&self, words: &str) -> bool {
        self.answer.text.contains(words)
            || self
                .runs()
                .any(|(test, _)| test.answer.text.contains(words))
    }

    /// Whether an item of the answer is a word that every test asks for.
    pub fn is_label(&self, item: &Item) -> bool {
        let mut answers = self.runs().map(|(test, _)| &test.answer.text);
        item.kind == ItemKind::Word && answers.all(|answer| answer.contains(item.text))
    }

    /// The line with a string that holds these bytes of the output.
    pub fn string_at(&self, bytes: Range<usize>) -> Option<Place> {
        let phrase = self.prints().phrase_at(self.output.text, bytes)?;
        self.case.source.place(phrase.token)
    }

    /// The line that printed these bytes of the output, or the first of some that print alike.
    pub fn writer_at(&self, bytes: Range<usize>) -> Option<Place> {
        self.case.source.place(self.writer(bytes)?.token)
    }

    fn writer(&self, bytes: Range<usize>) -> Option<Writer> {
        // The grader prints what a function returns.
        if self.case.problem.task == Task::Function {
            return None;
        }
        self.prints().writer_at(self.output.text, bytes)
    }

    /// A difference with no line only describes the output, so any known cause replaces it.
    pub fn finding(&self, kind: FindingKind, place: Option<Place>, plain: Text) -> Finding {
        let role = match place {
            Some(_) => Role::Cause,
            None => Role::Symptom,
        };
        let finding = Finding::new(kind, role, plain);
        finding.at(place).on_test(self.failed.position)
    }

    /// The line only printed what went wrong elsewhere, so any known cause replaces this too.
    pub fn symptom(&self, kind: FindingKind, printed: Range<usize>, plain: Text) -> Finding {
        let writer = self.writer(printed).filter(|it| it.is_alone);
        let place = writer.and_then(|it| self.case.source.place(it.token));
        self.finding(kind, None, plain).at(place)
    }

    /// Adds a sentence that only those who may see the test get.
    pub fn with_detail(&self, finding: Finding, detail: Text) -> Finding {
        let wording = finding.message().clone().then(" ", detail);
        finding.quoting(self.failed.position, wording)
    }

    /// Adds what the program wrote, and what the answer has there.
    pub fn with_contrast(&self, finding: Finding, got: &str, wanted: &str) -> Finding {
        let (got, wanted) = (quote(got), quote(wanted));
        let detail = text!(
            "The output has {got} where the answer has {wanted}.",
            "S-a afișat {got} în loc de {wanted}."
        );
        self.with_detail(finding, detail)
    }
}

/// On one line, and cut short.
pub fn quote(words: &str) -> String {
    let start = String::from_iter(words.chars().take(LONGEST_QUOTE));
    let dots = if start.len() < words.len() { "…" } else { "" };
    let start = start
        .replace('\r', "")
        .replace('\n', "\\n")
        .replace('\t', "\\t");
    format!("`{start}{dots}`")
}
