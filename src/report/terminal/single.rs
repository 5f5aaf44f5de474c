//! One submission: a row for each test, the smallest failure, the findings and the score.

use std::io;

use super::{Report, widest};
use crate::grading::MarkedWork;
use crate::model::{GroupScore, GroupSummary, ProblemSummary, SubmissionResult, TestResult, text};
use crate::report::findings;
use crate::report::own_names::OwnNames;
use crate::report::page::Line;
use crate::report::style::{self, BAD, BOLD, FAINT, GOOD, PLAIN, WARNING};
use crate::report::units;

impl Report<'_, '_> {
    pub(super) fn submission(
        &mut self,
        problem: &ProblemSummary,
        work: &MarkedWork,
        names: &OwnNames,
    ) -> io::Result<()> {
        let result = &*work.result;
        self.tests(problem, result)?;
        self.smallest_failure(problem, result, names)?;
        if !result.compiler_output.trim().is_empty() {
            self.page.heading(&result.compiler_heading())?;
            let output = &names.said(result.compiler_output.trim_end());
            self.page.block(&Line::plain("  "), PLAIN, output)?;
        }
        for finding in findings::told(result, names) {
            self.page.finding(&finding)?;
        }
        self.page.gap()?;
        if let Some(note) = result.dialect_note() {
            self.page.say(FAINT, &note)?;
        }
        self.score(problem, work)?;
        let message = names.text(&result.message_on(problem, result.smallest_failure(problem)));
        if !message.get(self.page.lang).is_empty() {
            self.page.say(PLAIN, &message)?;
        }
        self.page.remarks(&work.marking)
    }

    fn tests(&mut self, problem: &ProblemSummary, result: &SubmissionResult) -> io::Result<()> {
        if result.tests.is_empty() {
            return Ok(());
        }
        self.page.gap()?;
        let name_width = widest(problem.tests.iter().map(|test| &test.name));
        let name_width = name_width.min(self.page.width() / 4);

        let mut last_reason = None;
        for (position, GroupSummary { title, tests, .. }) in problem.groups.iter().enumerate() {
            self.group(title.get(self.page.lang), result.groups.get(position))?;
            let rows = problem.tests.iter().zip(&result.tests);
            for (test, run) in rows.take(tests.end).skip(tests.start) {
                let reason = run.failure.as_ref().map(|failure| &failure.message);
                let mut note = match reason {
                    Some(_) if reason == last_reason => {
                        self.page.text(FAINT, &text!("the same", "la fel"))
                    }
                    Some(reason) => self.page.text(PLAIN, reason),
                    None => Line::default(),
                };
                last_reason = reason;
                if run.borderline {
                    let mark = text!("(borderline) ", "(la limită) ");
                    note = self.page.text(WARNING, &mark).then(&note);
                }
                let name = Line::plain(format!("  {}", test.name)).pad(2 + name_width);
                self.page.hang(name.then(&measures(run)), note)?;
            }
        }
        Ok(())
    }

    fn group(&mut self, name: &str, score: Option<&GroupScore>) -> io::Result<()> {
        let mut line = Line::new(BOLD, name);
        if let Some(group) = score.filter(|group| group.max_score > 0.0) {
            let style = match group.score {
                earned if earned >= group.max_score => GOOD,
                ..=0.0 => BAD,
                _ => WARNING,
            };
            line = line.and(style, format!("  {}", out_of(group.score, group.max_score)));
        }
        match line.width() {
            0 => Ok(()),
            _ => self.page.line(line),
        }
    }

    fn score(&mut self, problem: &ProblemSummary, work: &MarkedWork) -> io::Result<()> {
        let result = &work.result;
        let score = match work.score.map(|score| out_of(score, problem.max_score)) {
            Some(score) => text!("{score} points", "punctaj {score}"),
            None => match work.marking.so_far.map(|it| out_of(it, problem.max_score)) {
                Some(score) => text!("{score} points so far", "deocamdată {score}"),
                None => text!("no score", "fără punctaj"),
            },
        };
        let line = Line::plain(format!("{}: ", result.source))
            .then(&self.page.verdict(result.verdict))
            .and(PLAIN, ", ")
            .then(&self.page.text(BOLD, &score));
        self.page.line(line)
    }
}

fn measures(run: &TestResult) -> Line {
    let time = units::duration(run.usage.cpu);
    let memory = units::size(run.usage.memory);
    let verdict = format!("  {:3}", run.verdict.code());
    Line::new(style::of_verdict(run.verdict), verdict)
        .and(FAINT, format!(" {time:>7} {memory:>8}  "))
}

fn out_of(score: f64, max_score: f64) -> String {
    format!("{}/{}", units::points(score), units::points(max_score))
}
