//! The teacher's report on a whole class.

use anyhow::Result;
use askama::Template;

use super::case::Case;
use super::chart::Chart;
use super::copies::Copies;
use super::findings::CauseCard;
use super::grid::Grid;
use super::totals::Totals;
use super::work::Work;
use super::{Options, Points, Translator, document, title};
use crate::base::outputs;
use crate::grading::Grading;
use crate::grading::mistakes::Mistake;
use crate::model::{ProblemSummary, Text, Verdict};
use crate::report::named::NamedResult;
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
    /// What the students' pages show of its tests.
    secrecy: Text,
    chart: Chart<'a>,
    grid: Grid<'a>,
    remarked: Vec<NamedResult<'a>>,
    causes: Vec<CauseCard<'a>>,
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

    let (has_marks, languages) = (grading.scale.is_some(), &grading.judged.setup.languages);
    let several = grading.problems().len() > 1;
    let section = |(position, problem)| {
        let own = grading.named_on(position);
        Section {
            problem,
            max_score: t.points(Some(problem.max_score)),
            secrecy: options.secrecy.describe(problem),
            chart: Chart::new(t, problem, &own),
            // A mark is given for the total, so with several problems it is in that table.
            grid: Grid::new(t, problem, &own, has_marks && !several),
            remarked: own
                .iter()
                .filter(|e| e.work.marking.has_remarks())
                .copied()
                .collect(),
            causes: CauseCard::all(t, languages, &own, None),
            lessons: (grading.judged.mistakes.iter())
                .filter(|mistake| mistake.problem == position)
                .filter_map(|mistake| lesson(t, grading, mistake))
                .collect(),
            works: own
                .iter()
                .map(|e| (*e, Work::new(t, languages, problem, e.work, false)))
                .collect(),
        }
    };
    let title = &title(t, grading);
    let verdicts = grading.judged.results().map(|result| result.verdict);
    let report = Report {
        t,
        grading,
        title,
        unjudged: verdicts.filter(|&v| v == Verdict::NotJudged).count(),
        totals: several.then(|| Totals::listed(t, grading)),
        sections: grading.problems().iter().enumerate().map(section).collect(),
        copies: Copies::new(t, grading),
    };
    document(t, title, &report, true)
}

fn lesson<'a>(t: Translator, grading: &'a Grading, mistake: &'a Mistake) -> Option<Lesson<'a>> {
    let entries = grading.named_in(mistake);
    let (problem, result) = (
        &grading.problems()[mistake.problem],
        entries.first()?.result,
    );
    let names = OwnNames::new(&grading.judged.setup.languages, result);
    Some(Lesson {
        summary: &mistake.summary,
        case: Case::new(t, problem, result, &names, mistake.smallest),
        entries,
    })
}
