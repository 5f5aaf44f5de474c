//! A class: a row for each student, a legend, what went wrong for whom, and a summary.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::grid::Grid;
use super::{Report, widest};
use crate::grading::Grading;
use crate::model::{ProblemSummary, SubmissionResult, TestResult, Verdict, text};
use crate::report::findings;
use crate::report::named::NamedResult;
use crate::report::own_names::OwnNames;
use crate::report::page::Line;
use crate::report::style::{self, ACCENT, BOLD, FAINT, PLAIN};
use crate::report::{remarks, units};

/// Names keep this many columns even when the cells must be condensed for it.
const NAME_WIDTH: usize = 18;
/// A verdict's code, with two spaces before it and one after.
const VERDICT_WIDTH: usize = 6;

impl Report<'_, '_> {
    pub(super) fn class(
        &mut self,
        grading: &Grading,
        problem: &ProblemSummary,
        entries: &[NamedResult],
    ) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let results = Vec::from_iter(entries.iter().map(|entry| entry.result));
        let grid = self.table(problem, &results, entries)?;
        self.legend(problem, &results, &grid)?;
        self.reasons(grading, entries)?;
        self.remarked(entries)
    }

    fn table(
        &mut self,
        problem: &ProblemSummary,
        results: &[&SubmissionResult],
        entries: &[NamedResult],
    ) -> io::Result<Grid> {
        let score = |entry: &NamedResult| remarks::score(entry.work).unwrap_or("-".into());
        let scores: Vec<String> = entries.iter().map(score).collect();
        let out_of = format!("/{}", units::points(problem.max_score));
        let score_width = 1 + widest(scores.iter().chain([&out_of]));
        let student = self.page.text(FAINT, &text!("student", "elev"));
        let longest_name = widest(entries.iter().map(|it| it.name)).max(student.width());
        let classes = widest(entries.iter().filter_map(|it| it.class));
        let class_width = if classes > 0 { classes + 2 } else { 0 };

        let room = (self.page.width()).saturating_sub(class_width + score_width + VERDICT_WIDTH);
        let tests: Vec<_> = problem.groups.iter().map(|it| it.tests.clone()).collect();
        let grid = Grid::fit(&tests, room - longest_name.min(NAME_WIDTH).min(room / 2));
        let name_width = longest_name.min(room.saturating_sub(grid.width()));
        let cells_start = name_width + class_width + score_width + VERDICT_WIDTH;

        self.page.gap()?;
        let mut head =
            (student.pad(name_width + class_width)).and(FAINT, format!("{out_of:>score_width$}"));
        if grid.sets_groups_apart() {
            head = head.pad(cells_start).then(&grid.ruler());
        }
        self.page.line(head)?;
        for (
            NamedResult {
                result,
                name,
                class,
                ..
            },
            score,
        ) in entries.iter().zip(&scores)
        {
            let mut name = Line::plain(name);
            // A name that is cut short could be taken for another student's.
            if name.width() > name_width {
                self.page.line(std::mem::take(&mut name))?;
            }
            let style = style::of_verdict(result.verdict);
            let left = (name.pad(name_width))
                .and(FAINT, class.map(|it| format!("  {it}")).unwrap_or_default())
                .pad(name_width + class_width)
                .and(BOLD, format!("{score:>score_width$}  "))
                .and(style, result.verdict.code());
            let cells = match result.tests.as_slice() {
                [] => self.page.text(style, &result.verdict.name()),
                _ => grid.row(result),
            };
            self.page.hang(left.pad(cells_start), cells)?;
        }
        let mut runs = results.iter().flat_map(|result| &result.tests);
        if runs.any(|run| run.failure.is_some()) {
            let label = self.page.text(FAINT, &text!("share failing", "câți pică"));
            (self.page).hang(label.pad(cells_start), grid.failure_bars(results))?;
        }
        Ok(grid)
    }

    fn legend(
        &mut self,
        problem: &ProblemSummary,
        results: &[&SubmissionResult],
        grid: &Grid,
    ) -> io::Result<()> {
        let runs = results.iter().flat_map(|result| &result.tests);
        let verdicts: BTreeSet<Verdict> = runs.map(|run| run.verdict).collect();
        if verdicts.is_empty() {
            return Ok(());
        }
        self.page.gap()?;
        let key = |verdict: Verdict| {
            let name = verdict.name().get(self.page.lang).to_lowercase();
            Line::new(style::of_verdict(verdict), verdict.symbol().to_string())
                .and(FAINT, format!(" {name}"))
        };
        self.list(verdicts.into_iter().map(key).collect())?;
        if results.iter().any(|result| result.is_borderline()) {
            let passed = TestResult::BORDERLINE_PASS;
            let note = text!(
                "{passed} (passed) or a small letter: borderline, so the test was run again",
                "{passed} (trecut) sau literă mică: la limită, deci testul a fost repetat"
            );
            self.page.say(FAINT, &note)?;
        }
        if let count @ 2.. = grid.tests_per_cell {
            let note = text!(
                "A cell stands for up to {count} tests, and shows the first that failed.",
                "O celulă cuprinde mai multe teste (cel mult {count}) și îl arată pe primul picat."
            );
            self.page.say(FAINT, &note)?;
        }
        if grid.sets_groups_apart() {
            let entries = problem.groups.iter().zip(1..).map(|(group, number)| {
                let (name, worth) = (group.title.get(self.page.lang), units::points(group.points));
                Line::new(FAINT, format!("{number}: {name} ({worth} p)"))
            });
            self.list(entries.collect())?;
        }
        Ok(())
    }

    fn remarked(&mut self, entries: &[NamedResult]) -> io::Result<()> {
        let remarked = entries.iter().filter(|it| it.work.marking.has_remarks());
        for (position, entry) in remarked.enumerate() {
            if position == 0 {
                self.page.heading(&text!(
                    "Changes, comments, lateness and slips",
                    "Modificări, comentarii, întârzieri și scăpări"
                ))?;
            }
            self.page.line(Line::plain(entry.name))?;
            self.page.remarks(&entry.work.marking)?;
        }
        Ok(())
    }

    /// By cause, and then those who have no score or sent nothing.
    fn reasons(&mut self, grading: &Grading, entries: &[NamedResult]) -> io::Result<()> {
        let is_listed = |it: &&NamedResult| it.result.verdict != Verdict::Accepted;
        let listed = Vec::from_iter(entries.iter().filter(is_listed));
        if !listed.is_empty() {
            self.page
                .heading(&text!("What went wrong", "Ce nu a mers"))?;
        }
        let indent = 2 + widest(listed.iter().map(|it| it.name)).min(self.page.width() / 4);
        let groups = findings::by_cause(entries);
        let has_causes = groups.iter().any(|group| group.has_cause());
        for group in &groups {
            if has_causes {
                self.page.gap()?;
                let count = format!(" ({})", group.entries.len());
                self.page
                    .line(self.page.text(ACCENT, &group.title()).and(FAINT, count))?;
            }
            for entry in &group.entries {
                self.reason(grading, entry, indent)?;
            }
        }
        if has_causes {
            self.page.gap()?;
        }
        for entry in listed.iter().filter(|it| !findings::has_failed(it.result)) {
            self.reason(grading, entry, indent)?;
        }
        self.passed_by_luck(grading, entries)
    }

    fn reason(&mut self, grading: &Grading, entry: &NamedResult, indent: usize) -> io::Result<()> {
        let result = entry.result;
        let mut label = Line::new(style::of_verdict(result.verdict), entry.name);
        if label.width() + 2 > indent {
            self.page.line(std::mem::take(&mut label))?;
        }
        let names = OwnNames::new(&grading.judged.setup.languages, result);
        let message =
            result.message_on(&grading.problems()[result.problem], result.explained_test());
        let message = self.page.text(PLAIN, &names.text(&message));
        self.page.hang(label.pad(indent), message)?;
        match findings::told(result, &names).first() {
            Some(finding) => self
                .page
                .short_finding(Line::default().pad(indent), finding),
            None => Ok(()),
        }
    }

    /// Accepted programs in which a fault was seen, such as a read of memory that was never set.
    fn passed_by_luck(&mut self, grading: &Grading, entries: &[NamedResult]) -> io::Result<()> {
        let mut heading = Some(text!(
            "Accepted, but with a fault",
            "Acceptate, dar cu o greșeală"
        ));
        for entry in entries
            .iter()
            .filter(|it| it.result.verdict == Verdict::Accepted)
        {
            let names = OwnNames::new(&grading.judged.setup.languages, entry.result);
            let told = findings::told(entry.result, &names);
            let Some(finding) = told.iter().find(|it| it.place.is_some()) else {
                continue;
            };
            if let Some(heading) = heading.take() {
                self.page.heading(&heading)?;
            }
            self.page
                .short_finding(Line::plain(entry.name).and(PLAIN, "  "), finding)?;
        }
        Ok(())
    }

    pub(super) fn summary(&mut self, grading: &Grading) -> io::Result<()> {
        for (position, problem) in grading.problems().iter().enumerate() {
            let works = grading.students.iter().map(|row| &row.works[position]);
            let mut counts = BTreeMap::<Verdict, usize>::new();
            for work in works.clone() {
                *counts.entry(work.result.verdict).or_default() += 1;
            }
            let mut entries = vec![Line::new(BOLD, &problem.name)];
            entries.extend(counts.into_iter().map(|(verdict, count)| {
                let tally = format!("{count} {}", verdict.code());
                Line::new(style::of_verdict(verdict), tally)
            }));
            let scores: Vec<f64> = works.filter_map(|work| work.score).collect();
            if !scores.is_empty() {
                let mean = units::points(scores.iter().sum::<f64>() / scores.len() as f64);
                let max = units::points(problem.max_score);
                entries.push(
                    self.page
                        .text(BOLD, &text!("mean {mean}/{max}", "media {mean}/{max}")),
                );
            }
            self.list(entries)?;
        }
        let is_sent = |result: &&SubmissionResult| result.verdict != Verdict::NotSubmitted;
        let count = grading.judged.results().filter(is_sent).count();
        let time = units::duration(grading.judged.setup.elapsed);
        let total = text!(
            "Submissions: {count}. Time taken: {time}.",
            "Surse: {count}. Durata: {time}."
        );
        self.page.say(PLAIN, &total)?;
        let reused = grading.judged.setup.work.tests_reused;
        if reused > 0 {
            let note = text!(
                "Results taken from the cache: {reused}. Use --rejudge to run them again.",
                "Rezultate luate din cache: {reused}. Cu --rejudge sunt rulate din nou."
            );
            self.page.say(PLAIN, &note)?;
        }
        Ok(())
    }

    /// Sets entries side by side, breaking lines only between them.
    fn list(&mut self, entries: Vec<Line>) -> io::Result<()> {
        let mut row = Line::default();
        for entry in entries {
            if row.width() > 0 && row.width() + entry.width() > self.page.width() {
                self.page.line(std::mem::take(&mut row))?;
            }
            row = row.then(&entry).and(PLAIN, "   ");
        }
        self.page.line(row)
    }
}
