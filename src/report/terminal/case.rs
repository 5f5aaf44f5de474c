//! The smallest test that a submission failed: its input, and the two outputs or their diff.

use std::io;

use anstyle::Style;
use similar::{Algorithm, ChangeTag, DiffOp};

use super::Report;
use crate::model::{Cause, Excerpt, Io, ProblemSummary, SubmissionResult, Text, Window, text};
use crate::report::invisible;
use crate::report::own_names::OwnNames;
use crate::report::page::Line;
use crate::report::style::{BAD, FAINT, GOOD, PLAIN};
use crate::report::units;

const MAX_LINES: usize = 12;
const DIFF_CONTEXT: usize = 2;

impl Report<'_, '_> {
    pub(super) fn smallest_failure(
        &mut self,
        problem: &ProblemSummary,
        result: &SubmissionResult,
        names: &OwnNames,
    ) -> io::Result<()> {
        let Some((test, failure)) = result.smallest_failure(problem).and_then(|position| {
            let failure = result.tests.get(position)?.failure.as_ref()?;
            Some((problem.tests.get(position)?, failure))
        }) else {
            return Ok(());
        };
        let name = &test.name;
        self.page.heading(&text!(
            "Smallest failing test: {name}",
            "Cel mai mic test picat: {name}"
        ))?;
        let given = match problem.io {
            Io::Calls => text!("call", "apel"),
            _ => text!("input", "intrare"),
        };
        self.page.field(given, self.excerpt(&test.input))?;
        let is_compared = matches!(failure.cause, Cause::Rejected | Cause::PartlyRight);
        let revealed = invisible::of_failure(problem, &test.answer, failure);
        let [answer, output] = match &revealed {
            Some([answer, output]) => [answer, output],
            None => [&test.answer, &failure.output],
        };
        let differences = self.diff(answer, output).filter(|_| is_compared);
        if problem.io == Io::Interactive {
            self.page.field(
                text!("dialogue", "dialog"),
                self.transcript(&failure.output),
            )?;
        } else if let Some(far) = failure.far_difference(&test.answer) {
            let [answer, output] = [
                self.window(&far.answer, GOOD),
                self.window(&far.output, BAD),
            ];
            self.page.field(text!("expected", "așteptat"), answer)?;
            self.page.field(text!("output", "obținut"), output)?;
        } else if let Some(differences) = differences {
            self.page.field(text!("output", "ieșire"), differences)?;
        } else {
            self.page
                .field(text!("expected", "așteptat"), self.excerpt(answer))?;
            self.page
                .field(text!("output", "obținut"), self.excerpt(output))?;
        }
        if revealed.is_some() {
            let legend = self.page.text(FAINT, &invisible::legend());
            self.page.field(Text::verbatim(""), vec![legend])?;
        }
        let reason = self.page.text(PLAIN, &failure.message);
        self.page.field(text!("reason", "motiv"), vec![reason])?;
        let details = failure.teacher_message.as_deref().unwrap_or_default();
        self.page
            .field(text!("details", "detalii"), tail(details))?;
        self.page
            .field(Text::verbatim("stderr"), tail(&names.said(&failure.stderr)))
    }

    fn excerpt(&self, excerpt: &Excerpt) -> Vec<Line> {
        self.page.excerpt(excerpt, &lines(&excerpt.text), MAX_LINES)
    }

    /// The line that differs has an arrow, and `style`.
    fn window(&self, window: &Window, style: Style) -> Vec<Line> {
        let near = window.lines.iter().take(window.at + 1 + DIFF_CONTEXT);
        let mut shown = Vec::from_iter(near.enumerate().map(|(position, line)| {
            let (style, sign) = if position == window.at {
                (style, '>')
            } else {
                (PLAIN, ' ')
            };
            let number = window.skipped + position + 1;
            Line::new(FAINT, format!("{number:>3} │"))
                .and(style, format!("{sign} {}", line.replace('\t', "    ")))
        }));
        if window.has_more || shown.len() < window.lines.len() {
            shown.push(Line::new(FAINT, "…"));
        } else if window.at >= shown.len() {
            shown.push(self.page.text(style, &units::ends_here()));
        }
        shown
    }

    /// Of a long dialogue it keeps both ends, since the fault is usually in the last lines.
    fn transcript(&self, transcript: &Excerpt) -> Vec<Line> {
        let mut lines = lines(&transcript.text);
        if lines.is_empty() {
            return self.excerpt(transcript);
        } else if lines.len() > 2 * MAX_LINES {
            lines.splice(MAX_LINES..lines.len() - MAX_LINES, ["…".into()]);
        }
        let key = text!("< the judge, > the program", "< evaluatorul, > programul");
        let key = std::iter::once(self.page.text(FAINT, &key));
        key.chain(lines.iter().map(Line::plain)).collect()
    }

    /// `None` when the outputs are better read one after the other, or agree as far as they are known.
    fn diff(&self, expected: &Excerpt, actual: &Excerpt) -> Option<Vec<Line>> {
        let [old, new] = Excerpt::comparable([expected, actual]).map(without_tabs);
        if old.len().min(new.len()) < 2 || old == new {
            return None;
        }
        let edits = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        let hunks = similar::group_diff_ops(edits, DIFF_CONTEXT);
        let changes = |edit: &DiffOp| edit.iter_changes(&old, &new).collect::<Vec<_>>();
        let mut rows = hunks.iter().flatten().flat_map(changes).map(|change| {
            let (style, sign) = match change.tag() {
                ChangeTag::Equal => (PLAIN, ' '),
                ChangeTag::Delete => (GOOD, '-'),
                ChangeTag::Insert => (BAD, '+'),
            };
            let number = change.new_index().or(change.old_index()).unwrap_or(0) + 1;
            Line::new(FAINT, format!("{number:>3} │"))
                .and(style, format!("{sign} {}", change.value()))
        });
        let expected_key = text!("- expected, ", "- așteptat, ");
        let actual_key = text!("+ written by the program", "+ scris de program");
        let actual_key = self.page.text(BAD, &actual_key);
        let mut shown = vec![self.page.text(GOOD, &expected_key).then(&actual_key)];
        shown.extend(rows.by_ref().take(2 * MAX_LINES));
        if rows.next().is_some() || expected.is_cut() || actual.is_cut() {
            shown.push(Line::new(FAINT, "…"));
        }
        Some(shown)
    }
}

fn lines(text: &str) -> Vec<String> {
    without_tabs(Excerpt::lines_of(text))
}

fn without_tabs(lines: Vec<&str>) -> Vec<String> {
    Vec::from_iter(lines.iter().map(|line| line.replace('\t', "    ")))
}

fn tail(text: &str) -> Vec<Line> {
    let lines = lines(text);
    let earlier = lines.len().saturating_sub(MAX_LINES);
    let mark = (earlier > 0).then(|| Line::new(FAINT, "…"));
    let last = lines.iter().skip(earlier).map(Line::plain);
    mark.into_iter().chain(last).collect()
}
