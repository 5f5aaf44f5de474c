//! A submission's result, which fills in test by test.

use askama::Template;

use super::assignment_words as words;
use super::history::StatusBadge;
use crate::contest::{OrRefusal, Scoring};

use crate::model::{Io, TestSummary, Text, Usage, Verdict};
use crate::report::html::{Listing, Translator, Work};
use crate::report::units;
use crate::web::context::RequestContext;
use crate::web::redacted::Redacted;

#[derive(Template)]
#[template(path = "result.html")]
pub struct ResultPanel<'a> {
    t: Translator,
    redacted: &'a Redacted<'a>,
    badge: StatusBadge,
    has_points: bool,
    /// The page has the program and the run box.
    is_beside_editor: bool,
    work: Option<Work<'a>>,
    /// Until there is a result.
    source: Option<Listing>,
    line_at_fault: Option<usize>,
    tests: Vec<TestRow<'a>>,
    /// The position of the smallest failing test, if it can be run.
    failing: Option<usize>,
    can_search: bool,
    /// What being late has cost it.
    lateness: Option<Text>,
}

struct TestRow<'a> {
    test: &'a TestSummary,
    /// `None` until it has run.
    verdict: Option<Verdict>,
    usage: Option<Usage>,
}

impl<'a> ResultPanel<'a> {
    pub fn new(
        context: &'a RequestContext,
        redacted: &'a Redacted<'a>,
        is_beside_editor: bool,
    ) -> OrRefusal<Self> {
        let (contest, t, sent, problem) = (
            context.contest(),
            context.t,
            &redacted.sent,
            redacted.problem,
        );
        let (languages, result) = (contest.all_languages(), redacted.result());
        let is_open = contest
            .access_to(context.member()?, sent.problem)?
            .sees_solutions;
        let work = redacted
            .work
            .as_ref()
            .map(|it| Work::new(t, languages, problem, it, redacted.hide_tests));
        let source = (result.is_none() && !is_beside_editor)
            .then(|| contest.source(sent))
            .transpose()?;
        let row = |(test, run): (&'a TestSummary, &Option<(Verdict, Usage)>)| TestRow {
            test,
            verdict: run.map(|it| it.0),
            usage: run
                .map(|it| it.1)
                .filter(|_| test.is_shown(redacted.hide_tests) && problem.io != Io::OutputOnly),
        };
        let can_run = |test: &TestSummary| {
            problem.io != Io::OutputOnly
                && (is_open || (test.example && problem.io != Io::Interactive))
        };
        let failing = result.and_then(|it| it.smallest_failure_among(problem, can_run));
        Ok(Self {
            t,
            redacted,
            badge: StatusBadge {
                t,
                status: sent.status,
            },
            has_points: contest.rules.scoring == Scoring::Ioi,
            is_beside_editor,
            work: work.map(|it| {
                if is_beside_editor {
                    it.without_sources().0
                } else {
                    it
                }
            }),
            source: source.map(|it| {
                Listing::source(
                    t,
                    &sent.file_name,
                    languages.get_or_unknown(&sent.language),
                    &it,
                )
            }),
            line_at_fault: result.and_then(|it| it.line_at_fault()),
            tests: problem.tests.iter().zip(&redacted.tests).map(row).collect(),
            failing,
            lateness: (contest.late_cost(sent)).map(|it| words::was_late(it, sent.score)),
            can_search: failing.is_some() && is_open && problem.io != Io::Interactive,
        })
    }
}
