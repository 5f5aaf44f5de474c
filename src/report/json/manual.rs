//! Manual groups in the JSON result.

use serde::Serialize;

use super::Number;
use crate::grading::MarkedWork;
use crate::model::{ManualGroup, ManualScore};

/// One of a problem's.
#[derive(Serialize)]
pub struct ManualGroupView<'a> {
    name: &'a str,
    max_score: Number,
}

/// One of a result's.
#[derive(Serialize)]
pub struct ManualView<'a> {
    #[serde(flatten)]
    group: ManualGroupView<'a>,
    score: Option<Number>,
    deductions: Vec<DeductionView<'a>>,
}

#[derive(Serialize)]
struct DeductionView<'a> {
    points: Number,
    text: &'a str,
}

impl<'a> ManualGroupView<'a> {
    pub fn new(group: &'a ManualGroup) -> Self {
        Self {
            name: group.name(),
            max_score: Number(group.points),
        }
    }
}

impl<'a> ManualView<'a> {
    pub fn of_work(work: &'a MarkedWork) -> Vec<Self> {
        work.marking.manual.iter().map(Self::new).collect()
    }

    fn new(manual: &'a ManualScore) -> Self {
        let deductions = manual.deductions.iter().map(|it| DeductionView {
            points: Number(it.points),
            text: &it.words,
        });
        Self {
            group: ManualGroupView::new(&manual.group),
            score: manual.score.map(Number),
            deductions: deductions.collect(),
        }
    }
}
