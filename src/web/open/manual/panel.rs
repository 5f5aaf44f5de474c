//! One student's manual groups, with a key for each thing that the teacher does for every student.

use askama::Template;

use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::ManualScore;
use crate::report::html::Translator;
use crate::report::named::NamedResult;
use crate::web::open::address;
use crate::web::open::decisions::work_id;
use crate::workspace::{GroupPlace, ListedDeduction, Stage};

/// The digit 0 gives full points.
const KEYS: usize = 9;

#[derive(Template)]
#[template(path = "open_manual.html")]
pub struct ManualPanel<'a> {
    t: Translator,
    action: String,
    /// As the forms name them.
    student: String,
    problem: &'a str,
    work_id: String,
    groups: Vec<GroupView<'a>>,
    /// How many students' work on this problem is still to be marked.
    unmarked: usize,
    next_unmarked: Option<String>,
    /// Of the assignment's results.
    results: String,
}

struct GroupView<'a> {
    manual: &'a ManualScore,
    /// What its field holds.
    points: String,
    /// The keys that belong to no deduction act on this one.
    has_keys: bool,
    deductions: Vec<DeductionView>,
}

struct DeductionView {
    listed: ListedDeduction,
    key: Option<usize>,
    is_on: bool,
}

impl<'a> ManualPanel<'a> {
    /// `None` if the problem has no manual group.
    pub fn new(
        t: Translator,
        assignment: &Assignment,
        stage: &Stage,
        grading: &Grading,
        named: NamedResult<'a>,
    ) -> Option<Self> {
        let problem = named.result.problem;
        grading.problems()[problem].manual_groups.first()?;
        let class = grading.named_on(problem);
        let (before, after): (Vec<&NamedResult>, _) =
            class.iter().partition(|it| it.number <= named.number);
        let mut others = after
            .into_iter()
            .chain(before)
            .filter(|it| it.number != named.number);
        let next_unmarked = others.find(|it| it.work.is_unmarked());
        let results = address::assignment(&assignment.name);
        Some(Self {
            t,
            action: format!("{results}/manual"),
            student: stage.label(&named.row.student),
            problem: named.problem,
            work_id: work_id(&named),
            groups: groups(t, stage, named),
            unmarked: class.iter().filter(|it| it.work.is_unmarked()).count(),
            next_unmarked: next_unmarked.map(|it| address::work(&assignment.name, it)),
            results,
        })
    }
}

fn groups<'a>(t: Translator, stage: &Stage, named: NamedResult<'a>) -> Vec<GroupView<'a>> {
    let (problem, scores) = (named.result.problem, &named.work.marking.manual);
    let first_open = scores.iter().position(|it| it.score.is_none());
    let all = stage.deductions(problem);
    let view = |(group, manual): (usize, &'a ManualScore)| {
        let place = GroupPlace { problem, group };
        let points = stage.group_points(&named.row.student, place);
        let own = all.iter().zip(1..).filter(|(it, _)| it.place == place);
        let deductions = own.map(|(listed, number)| DeductionView {
            listed: listed.clone(),
            key: (number <= KEYS).then_some(number),
            is_on: manual.deductions.contains(&listed.deduction),
        });
        GroupView {
            manual,
            points: t.number(points.map_or("", |it| &it.value)),
            has_keys: group == first_open.unwrap_or(0),
            deductions: deductions.collect(),
        }
    };
    scores.iter().enumerate().map(view).collect()
}
