//! One submission in detail, as both the teacher and its author see it.
//!
//! It shows all that it is given: a student's page passes the result through `privacy` first.

use askama::Template;

use super::case::Case;
use super::findings::Findings;
use super::grid::{Legend, Strip};
use super::listing::Listing;
use super::prose::Prose;
use super::{Points, Translator};
use crate::grading::MarkedWork;
use crate::language::Languages;
use crate::model::{Marking, ProblemSummary, SourceFile, SubmissionResult};
use crate::report::own_names::OwnNames;

const MAX_CASES: usize = 3;

#[derive(Template)]
#[template(path = "work.html")]
pub struct Work<'a> {
    t: Translator,
    result: &'a SubmissionResult,
    marking: &'a Marking,
    /// About the first of the cases, if there is one.
    pub(super) headline: Prose,
    names: OwnNames<'a>,
    groups: Vec<GroupRow<'a>>,
    legend: Legend,
    findings: Findings<'a>,
    /// The failure that the findings explain.
    case: Option<Case>,
    other_cases: Vec<Case>,
    sources: Vec<Listing>,
}

struct GroupRow<'a> {
    name: &'a str,
    /// What was earned and what could be, unless the group carries no points.
    points: Option<(Points, Points)>,
    strip: Strip,
}

impl<'a> Work<'a> {
    /// For a page that shows them beside the rest.
    pub fn without_sources(mut self) -> (Self, Vec<Listing>) {
        let sources = std::mem::take(&mut self.sources);
        (self, sources)
    }

    /// With `hide_tests`, only an example is shown as a case.
    pub fn new(
        t: Translator,
        languages: &'a Languages,
        problem: &'a ProblemSummary,
        work: &'a MarkedWork,
        hide_tests: bool,
    ) -> Self {
        let (result, marking) = (&*work.result, &work.marking);
        let failed = shown_failures(problem, result, hide_tests);
        let names = OwnNames::new(languages, result);
        let headline =
            result.message_on(problem, failed.first().copied().or(result.explained_test()));
        let mut cases = (failed.iter()).filter_map(|&at| Case::new(t, problem, result, &names, at));
        let findings = Findings::new(t, languages, result);

        let groups = (problem.groups.iter().enumerate())
            .filter(|_| !result.tests.is_empty())
            .map(|(position, group)| GroupRow {
                name: group.title.get(t.0),
                points: (result.groups.get(position).filter(|_| group.points > 0.0))
                    .map(|earned| (t.points(Some(earned.score)), t.points(Some(group.points)))),
                strip: Strip::new(problem, result, group.tests.clone(), usize::MAX),
            });
        let language = languages.get_or_unknown(&result.language);
        let source = |file: &SourceFile| Listing::source(t, &file.name, language, &file.bytes);
        let mut sources = Vec::from_iter(result.files.iter().map(source));
        for (file, source) in result.files.iter().zip(&mut sources) {
            for finding in &findings.told {
                if let Some(place) = finding.place.filter(|it| it.file == file.name) {
                    source.explain(place.line, t.prose(&finding.message));
                }
            }
        }
        if let Some(main) = sources.first_mut() {
            if let Some(line) = crate::judge::error_line(result) {
                main.mark(line..=line, "✗");
            }
            for comment in &marking.comments {
                main.comment(comment);
            }
        }
        Self {
            t,
            result,
            marking,
            groups: groups.collect(),
            legend: Legend::new(t, [result]),
            findings,
            case: cases.next(),
            other_cases: cases.collect(),
            sources,
            headline: t.prose(&names.text(&headline)),
            names,
        }
    }
}

/// The smallest failing test, and then the smallest of each other verdict: they say more than
/// several that fail alike.
fn shown_failures(
    problem: &ProblemSummary,
    result: &SubmissionResult,
    hide_tests: bool,
) -> Vec<usize> {
    let Some(first) = result.smallest_failure_among(problem, |it| it.is_shown(hide_tests)) else {
        return Vec::new();
    };
    let mut others: Vec<_> = (result.tests.iter().zip(&problem.tests).enumerate())
        .filter(|(_, (run, test))| run.failure.is_some() && test.is_shown(hide_tests))
        .filter(|(_, (run, _))| run.verdict != result.tests[first].verdict)
        .map(|(position, (run, test))| (run.verdict, &test.input, position))
        .collect();
    others.sort_by_key(|&(verdict, input, _)| (verdict, input.size, &input.text));
    others.dedup_by_key(|(verdict, ..)| *verdict);
    others.sort_by_key(|&(_, input, position)| (input.size, &input.text, position));
    let others = others.into_iter().map(|(.., position)| position);
    std::iter::once(first)
        .chain(others)
        .take(MAX_CASES)
        .collect()
}
