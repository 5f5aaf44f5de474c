//! A table of submissions, and the badge that says where one stands.

use askama::Template;

use crate::contest::{Contest, Status, SubmissionInfo};
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::times;

#[derive(Template)]
#[template(path = "history.html")]
pub struct History<'a> {
    contest: &'a Contest,
    t: Translator,
    rows: Vec<SubmissionInfo>,
    has_problems: bool,
    has_students: bool,
    has_points: bool,
    is_filtered: bool,
}

impl<'a> History<'a> {
    /// For one student's tries at one problem.
    pub fn narrow(context: &'a RequestContext, rows: Vec<SubmissionInfo>) -> Self {
        Self {
            contest: context.contest(),
            t: context.t,
            rows,
            has_problems: false,
            has_students: false,
            has_points: context.contest().rules.scoring == crate::contest::Scoring::Ioi,
            is_filtered: ["student", "problem", "verdict"]
                .iter()
                .any(|it| !context.query.text(it).is_empty()),
        }
    }

    pub fn wide(context: &'a RequestContext, rows: Vec<SubmissionInfo>) -> Self {
        Self {
            has_problems: true,
            has_students: context.teacher().is_ok(),
            ..Self::narrow(context, rows)
        }
    }
}

#[derive(Template)]
#[template(path = "status.html")]
pub struct StatusBadge {
    pub t: Translator,
    pub status: Status,
}

impl StatusBadge {
    fn of(history: &History, sent: &SubmissionInfo) -> Self {
        Self {
            t: history.t,
            status: sent.status,
        }
    }
}
