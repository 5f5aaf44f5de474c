//! The teacher's report on a whole class.

use anyhow::Result;
use askama::Template;

use super::case::Case;
use super::chart::Chart;
use super::copies::Copies;
use super::grid::Grid;
use super::totals::Totals;
use super::work::Work;
use super::{Options, Points, Translator, document, title};
use crate::base::outputs;
use crate::grading::Grading;
use crate::grading::mistakes::Mistake;
use crate::model::{ProblemSummary, Text, Verdict};
use crate::report::named::{self, NamedResult};
use crate::report::own_names::OwnNames;
use crate::report::units;

#[derive(Template)]
#[template(path = "teacher.html")]
struct Report<'a> {
    t: Translator,
    grading: &'a Grading,
    title: &'a str,
    unjudged: usize,
    /// `None` when there is only one problem.
    totals: Option<Totals<'a>>,
    sections: Vec<Section<'a>>,
    copies: Copies<'a>,
}

struct Section<'a> {
    problem: &'a ProblemSummary,
    max_score: Points,
    chart: Chart<'a>,
    grid: Grid<'a>,
    remarked: Vec<NamedResult<'a>>,
    lessons: Vec<Lesson<'a>>,
    works: Vec<(NamedResult<'a>, Work<'a>)>,
}

/// A mistake, with the students who made it.
struct Lesson<'a> {
    summary: &'a Text,
    entries: Vec<NamedResult<'a>>,
    case: Option<Case>,
}

pub fn teacher(grading: &Grading, options: &Options) -> Result<String> {
    let t = Translator(options.lang);
    let entries = named::all(grading);
    let (has_marks, languages) = (grading.scale.is_some(), &grading.setup.languages);
    let several = grading.problems.len() > 1;
    let section = |(position, problem)| {
        let own = named::of_problem(&entries, position);
        Section {
            problem,
            max_score: Points(Some(problem.max_score)),
            chart: Chart::new(t, problem, &own),
            // A mark is given for the total, so with several problems it is in that table.
            grid: Grid::new(t, problem, &own, has_marks && !several),
            remarked: own
                .iter()
                .filter(|e| e.result.marking.has_remarks())
                .cloned()
                .collect(),
            lessons: (grading.mistakes.iter())
                .filter(|mistake| mistake.problem == position)
                .map(|mistake| lesson(t, grading, mistake, &entries))
                .collect(),
            works: own
                .iter()
                .map(|e| (e.clone(), Work::new(t, languages, problem, e.result, false)))
                .collect(),
        }
    };
    let title = &title(t, grading);
    let verdicts = grading.results.iter().map(|result| result.verdict);
    let report = Report {
        t,
        grading,
        title,
        unjudged: verdicts.filter(|&v| v == Verdict::NotJudged).count(),
        totals: several.then(|| Totals::listed(t, grading)),
        sections: grading.problems.iter().enumerate().map(section).collect(),
        copies: Copies::new(t, grading, &entries),
    };
    document(t, title, &report, true)
}

fn lesson<'a>(
    t: Translator,
    grading: &Grading,
    mistake: &'a Mistake,
    entries: &[NamedResult<'a>],
) -> Lesson<'a> {
    let members = mistake.results.iter();
    let entries: Vec<_> = members.map(|&position| entries[position].clone()).collect();
    let (problem, result) = (&grading.problems[mistake.problem], entries[0].result);
    let names = OwnNames::new(&grading.setup.languages, result);
    Lesson {
        summary: &mistake.summary,
        case: Case::new(t, problem, result, &names, mistake.smallest),
        entries,
    }
}
