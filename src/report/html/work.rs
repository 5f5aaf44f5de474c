//! One submission in detail, as both the teacher and its author see it.
//!
//! It shows all that it is given: a student's page passes the result through `privacy` first.

use askama::Template;

use super::case::Case;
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
    cases: Vec<Case>,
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
        let mut failed: Vec<_> = (result.tests.iter().zip(&problem.tests).enumerate())
            .filter(|(_, (run, test))| run.failure.is_some() && test.is_shown(hide_tests))
            .map(|(position, (run, test))| (run.verdict, &test.input, position))
            .collect();
        // The smallest test of each verdict says more than three that fail alike.
        failed.sort_by_key(|&(verdict, input, _)| (verdict, input.size, &input.text));
        failed.dedup_by_key(|(verdict, ..)| *verdict);
        failed.sort_by_key(|&(_, input, position)| (input.size, &input.text, position));
        let names = OwnNames::new(languages, result);
        let headline = result.message_on(problem, failed.first().map(|it| it.2));
        let cases = (failed.iter().take(MAX_CASES))
            .filter_map(|&(.., position)| Case::new(t, problem, result, &names, position));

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
            cases: cases.collect(),
            sources,
            headline: t.prose(&names.text(&headline)),
            names,
        }
    }
}
