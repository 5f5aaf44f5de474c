//! An olympiad on paper: the ranking, and then a page for each student with every test's points and time.
//!
//! A sheet is handed to its student. It holds no test's data, and nothing that a program wrote.

use std::collections::BTreeSet;

use anyhow::Result;
use askama::Template;

use super::totals::Totals;
use super::{Options, Translator, document, title};
use crate::grading::{Grading, MarkedWork, StudentRow, privacy};
use crate::model::{ProblemSummary, SubmissionResult, Verdict};
use crate::report::units;

/// A sheet with more lines than this is set in small type, to stay on one page.
const ROOMY_LINES: usize = 180;
/// How many tables stand side by side, in ordinary and in small type.
const COLUMNS: (usize, usize) = (4, 6);
/// Fewer lines than this are not split.
const MIN_LINES: usize = 3;
/// The room that a problem's headings take, as lines of tests.
const HEADING_LINES: usize = 22;

#[derive(Template)]
#[template(path = "score_sheets.html")]
struct ScoreSheets<'a> {
    t: Translator,
    title: &'a str,
    grading: &'a Grading,
    ranking: &'a Totals<'a>,
    sheets: Vec<Sheet<'a>>,
}

struct Sheet<'a> {
    row: &'a StudentRow,
    is_dense: bool,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    problem: &'a ProblemSummary,
    work: &'a MarkedWork,
    lines: Vec<Line<'a>>,
}

/// A test, or the heading of a group.
struct Line<'a> {
    name: &'a str,
    run: Option<(Verdict, String)>,
    /// Empty for a test that only counts together with the rest of its group.
    points: String,
}

pub fn score_sheets(grading: &Grading, options: &Options) -> Result<String> {
    let t = Translator(options.lang);
    let shown = |problem| privacy::problem(problem, options.secrecy.hides(problem));
    let problems = Vec::from_iter(grading.problems().iter().map(shown));
    let (title, ranking) = (&title(t, grading), &Totals::ranked(t, grading));
    let sheets = ranking.rows.iter().map(|row| {
        let own = problems.iter().zip(&row.works);
        let parts = Vec::from_iter(own.map(|(problem, work)| Part {
            problem,
            work,
            lines: lines(problem, &work.result, options.lang),
        }));
        Sheet {
            row,
            is_dense: parts
                .iter()
                .map(|part| HEADING_LINES + part.lines.len())
                .sum::<usize>()
                > ROOMY_LINES,
            parts,
        }
    });
    let page = ScoreSheets {
        t,
        title,
        grading,
        ranking,
        sheets: sheets.collect(),
    };
    document(t, title, &page, true)
}

impl Sheet<'_> {
    fn verdicts(&self) -> BTreeSet<Verdict> {
        let lines = self.parts.iter().flat_map(|part| &part.lines);
        lines
            .filter_map(|line| Some(line.run.as_ref()?.0))
            .collect()
    }

    fn tables<'a>(&self, part: &'a Part<'a>) -> Vec<&'a [Line<'a>]> {
        let columns = if self.is_dense { COLUMNS.1 } else { COLUMNS.0 };
        let height = part.lines.len().div_ceil(columns).max(MIN_LINES);
        part.lines.chunks(height).collect()
    }
}

fn lines<'a>(
    problem: &'a ProblemSummary,
    result: &SubmissionResult,
    lang: crate::model::Lang,
) -> Vec<Line<'a>> {
    let t = Translator(lang);
    let out_of = |earned, most| match (earned, most) {
        (_, 0.0) => String::new(),
        _ => format!("{}/{}", t.points(earned), t.points(Some(most))),
    };
    let mut lines = Vec::new();
    for (position, group) in problem.groups.iter().enumerate() {
        let Some(runs) =
            (result.tests.get(group.tests.clone())).filter(|_| !result.tests.is_empty())
        else {
            continue;
        };
        let earned = result.groups.get(position).map(|it| it.score);
        let is_one_test = runs.len() == 1;
        if !is_one_test {
            lines.push(Line {
                name: group.title.get(lang),
                run: None,
                points: out_of(earned, group.points),
            });
        }
        // Another group's failure can take away what these tests earned.
        let each = group.points / runs.len() as f64;
        let sum: f64 = runs.iter().map(|run| run.credit * each).sum();
        let adds_up = group.sums_tests && earned.is_some_and(|it| (it - sum).abs() < 1e-4);
        let tests = problem.tests[group.tests.clone()].iter().zip(runs);
        lines.extend(tests.map(|(test, run)| Line {
            name: &test.name,
            run: Some((run.verdict, t.number(units::duration(run.usage.cpu)))),
            points: match (is_one_test, adds_up) {
                (true, _) => out_of(earned, group.points),
                (false, true) => out_of(Some(run.credit * each), each),
                (false, false) => String::new(),
            },
        }));
    }
    lines
}
