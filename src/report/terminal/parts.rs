//! The parts of a report that other commands print too.

use std::io;

use crate::model::Question;
use crate::model::{Excerpt, Io, Limits, Marking, Skipped, Text, Verdict, text};
use crate::report::findings::Told;
use crate::report::page::{Line, Page};
use crate::report::style::{self, ACCENT, BOLD, FAINT, GOOD, PLAIN, WARNING};
use crate::report::{remarks, units};

const LABEL_WIDTH: usize = 12;

impl Page<'_> {
    /// How many lines [`Self::failed_input`] shows.
    pub const INPUT_LINES: usize = 30;

    pub fn heading(&mut self, text: &Text) -> io::Result<()> {
        self.gap()?;
        self.say(BOLD, text)
    }

    /// Each question comes with its subject.
    pub fn review<'a>(
        &mut self,
        questions: impl Iterator<Item = (String, &'a Question)>,
    ) -> io::Result<()> {
        for (number, (subject, question)) in (1..).zip(questions) {
            if number == 1 {
                self.say(
                    WARNING.bold(),
                    &text!(
                        "To review before you give the marks",
                        "De verificat înainte de a da notele"
                    ),
                )?;
            }
            let subject = Some(subject).filter(|it| !it.is_empty());
            let subject = Line::new(BOLD, subject.map(|it| it + ": ").unwrap_or_default());
            let words = subject.then(&self.text(PLAIN, &question.message()));
            self.hang(Line::new(FAINT, format!("{number:>3}. ")), words)?;
            for line in question.lines() {
                self.hang(Line::new(FAINT, "     - "), self.text(PLAIN, line))?;
            }
        }
        Ok(())
    }

    /// For the end of a report, which is what stays on the screen.
    pub fn review_reminder(&mut self, count: usize) -> io::Result<()> {
        let words = text!(
            "To review, at the top of this report: {count}.",
            "De verificat, la începutul raportului: {count}."
        );
        if count == 0 {
            Ok(())
        } else {
            self.say(WARNING.bold(), &words)
        }
    }

    /// Headings, and then rows that start with a name.
    pub fn table(&mut self, table: &[Vec<String>]) -> io::Result<()> {
        let width = |at| super::widest(table.iter().map(|row| &row[at]));
        let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
        for (number, row) in table.iter().enumerate() {
            let style = if number == 0 { FAINT } else { PLAIN };
            let rest = row.iter().zip(&widths).skip(1);
            let rest: String = rest
                .map(|(cell, &width)| format!("  {cell:>width$}"))
                .collect();
            self.hang(
                Line::new(style, &row[0]).pad(widths[0]),
                Line::new(style, rest),
            )?;
        }
        Ok(())
    }

    pub fn title(&mut self, title: &Text, limits: Limits, io: &Io) -> io::Result<()> {
        let title = self.text(BOLD, title).and(PLAIN, "  ");
        self.hang(title, self.text(FAINT, &units::conditions(limits, io)))
    }

    pub fn assumptions(&mut self, assumptions: &[Text]) -> io::Result<()> {
        let mut label = self.text(WARNING, &text!("Assumed: ", "Presupus: "));
        let width = label.width();
        assumptions.iter().try_for_each(|assumption| {
            let label = std::mem::take(&mut label).pad(width).and(FAINT, "- ");
            self.hang(label, self.text(PLAIN, assumption))
        })
    }

    pub fn hint(&mut self, indent: usize, hint: &Text) -> io::Result<()> {
        let label = self.text(ACCENT, &text!("Hint: ", "Indiciu: "));
        let label = Line::default().pad(indent).then(&label);
        self.hang(label, self.text(PLAIN, hint))
    }

    /// Its label and its sentence, after `margin`.
    pub fn short_finding(&mut self, margin: Line, finding: &Told) -> io::Result<()> {
        let label = self.text(ACCENT, &finding.label).and(ACCENT, ": ");
        self.hang(margin.then(&label), self.text(PLAIN, &finding.message))
    }

    /// Its line of code stands above its sentence.
    pub fn finding(&mut self, finding: &Told) -> io::Result<()> {
        self.gap()?;
        let label = self.text(ACCENT, &finding.label).and(ACCENT, ": ");
        let mut margin = Line::default().pad(label.width());
        match &finding.code {
            Some(code) => self.hang(label, Line::new(BOLD, code))?,
            None => margin = label,
        }
        let width = margin.width();
        self.hang(margin, self.text(PLAIN, &finding.message))?;
        if let Some(fresh) = finding.fresh_input {
            self.failed_input(&fresh.input, &fresh.answer, Some(&fresh.output))?;
        }
        match &finding.gain {
            Some(gain) => self.hang(Line::default().pad(width), self.text(GOOD, gain)),
            None => Ok(()),
        }
    }

    /// An input that is none of the tests, its right answer, and what a program wrote.
    pub fn failed_input(
        &mut self,
        input: &Excerpt,
        answer: &Excerpt,
        output: Option<&Excerpt>,
    ) -> io::Result<()> {
        for (label, data) in [
            (text!("input", "intrare"), Some(input)),
            (text!("expected", "așteptat"), Some(answer)),
            (text!("output", "obținut"), output),
        ] {
            if let Some(data) = data {
                let lines = Vec::from_iter(data.text.lines());
                self.field(label, self.excerpt(data, &lines, Self::INPUT_LINES))?;
            }
        }
        Ok(())
    }

    pub fn skipped(&mut self, heading: &Text, files: &[Skipped]) -> io::Result<()> {
        if !files.is_empty() {
            self.heading(heading)?;
        }
        files.iter().try_for_each(|Skipped { path, reason }| {
            let entry = Line::plain(format!("{path}: ")).then(&self.text(PLAIN, reason));
            self.hang(Line::plain("  "), entry)
        })
    }

    /// One fact about a failed test. With no lines, it is left out.
    pub fn field(&mut self, label: Text, lines: Vec<Line>) -> io::Result<()> {
        let mut label = Line::plain("  ").then(&self.text(FAINT, &label));
        (lines.into_iter())
            .try_for_each(|line| self.hang(std::mem::take(&mut label).pad(LABEL_WIDTH), line))
    }

    /// Lateness, a slip, the changes to the score and the teacher's comments.
    pub fn remarks(&mut self, marking: &Marking) -> io::Result<()> {
        for (label, words) in remarks::labelled(marking) {
            let mut label = Line::plain("  ")
                .then(&self.text(ACCENT, &label))
                .and(PLAIN, ": ");
            let width = label.width();
            for line in words.get(self.lang).lines() {
                self.hang(std::mem::take(&mut label).pad(width), Line::plain(line))?;
            }
        }
        Ok(())
    }

    /// The first `most` of an excerpt's `lines`, and a note if there are more, or none.
    pub fn excerpt(&self, excerpt: &Excerpt, lines: &[impl AsRef<str>], most: usize) -> Vec<Line> {
        let note = units::left_out(excerpt, lines.len(), most);
        let shown = lines.iter().take(most).map(Line::plain);
        shown.chain(note.map(|it| self.text(FAINT, &it))).collect()
    }

    pub fn verdict(&self, verdict: Verdict) -> Line {
        let words = format!("{} ({})", verdict.name().get(self.lang), verdict.code());
        Line::new(style::of_verdict(verdict).bold(), words)
    }
}
