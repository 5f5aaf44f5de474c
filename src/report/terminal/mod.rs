//! The report for a terminal: one submission in detail, or a table of the class for each problem.
//!
//! It always carries colour escapes, and loses no meaning when the caller's stream strips them.

mod case;
mod class;
mod grid;
mod overview;
mod parts;
mod single;

use std::io::{self};

use super::named::NamedResult;
use super::own_names::OwnNames;
use super::page::{Line, Page};
use super::style::{BAD, FAINT};
use super::units;
use crate::grading::Grading;
use crate::model::{Doubt, ProblemSummary, Protections, Question, Text, text};

pub fn write(page: &mut Page, grading: &Grading) -> io::Result<()> {
    Report { page }.grading(grading)
}

struct Report<'a, 'out> {
    page: &'a mut Page<'out>,
}

impl Report<'_, '_> {
    fn grading(&mut self, grading: &Grading) -> io::Result<()> {
        let only = grading
            .numbered(0)
            .filter(|_| grading.numbered(1).is_none());
        // A single program's failure is shown in full below, and so are its manual groups.
        let is_shown = |it: &&Question| {
            only.is_none() || !matches!(it.doubt, Doubt::Zero(_) | Doubt::UnmarkedGroup)
        };
        self.page.review(
            grading
                .review
                .iter()
                .filter(is_shown)
                .map(|it| (grading.subject(it), it)),
        )?;
        if let Some(NamedResult { work, result, .. }) = only {
            let problem = &grading.problems()[result.problem];
            self.header(problem)?;
            self.allowances(grading)?;
            self.submission(
                problem,
                work,
                &OwnNames::new(&grading.judged.setup.languages, result),
            )?;
            self.totals(grading)?;
            self.skipped(grading)?;
        } else {
            for (position, problem) in grading.problems().iter().enumerate() {
                self.header(problem)?;
                self.class(grading, problem, &grading.named_on(position))?;
            }
            self.mistakes(grading)?;
            self.copies(grading)?;
            self.skipped(grading)?;
            self.totals(grading)?;
            self.page.gap()?;
            self.allowances(grading)?;
            self.summary(grading)?;
            self.page.review_reminder(grading.review.len())?;
        }
        self.protections(grading.judged.setup.protections)
    }

    fn header(&mut self, problem: &ProblemSummary) -> io::Result<()> {
        self.page.gap()?;
        self.page
            .title(&problem.title, problem.limits, &problem.io)?;
        self.page.assumptions(&problem.assumptions)
    }

    fn allowances(&mut self, grading: &Grading) -> io::Result<()> {
        for toolchain in &grading.judged.setup.toolchains {
            if let Some(Text { en, ro }) = units::allowance(toolchain.allowance) {
                let name = &toolchain.name;
                let sentence = text!(
                    "{name} gets more for its runtime: {en}.",
                    "{name} primește în plus, pentru mediul de execuție: {ro}."
                );
                self.page.say(FAINT, &sentence)?;
            }
        }
        Ok(())
    }

    fn skipped(&mut self, grading: &Grading) -> io::Result<()> {
        let heading = text!("Files not graded", "Fișiere neevaluate");
        self.page.skipped(&heading, &grading.judged.skipped)
    }

    /// It comes last, since the end of a report is what stays on the screen.
    fn protections(&mut self, protections: Protections) -> io::Result<()> {
        let Some(Text { en, ro }) = protections.risk() else {
            return Ok(());
        };
        let warning = text!(
            "WARNING: THE SANDBOX WAS INCOMPLETE. {en}",
            "ATENȚIE: IZOLAREA A FOST INCOMPLETĂ. {ro}"
        );
        self.page.gap()?;
        self.page.say(BAD.bold(), &warning)
    }
}

pub fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> usize {
    let widths = texts.into_iter().map(|text| Line::plain(text).width());
    widths.max().unwrap_or(0)
}
