//! Grades a class, in three steps that each return a value of their own.
//!
//! [`plan`] reads who sent what, and when. [`judge`] runs the programs, and what it finds never
//! changes. [`mark`] is a pure function of that, the teacher's decisions and her rules. A [`term`]
//! joins the marks of many assignments. [`Prepared::explain`] may follow, and changes no mark.

pub mod adjustments;
pub mod applied;
mod choice;
mod doubts;
mod explanations;
mod faults;
#[cfg(test)]
pub mod fixtures;
mod judged;
mod judging;
mod mark;
mod marked;
pub mod mistakes;
mod plan;
pub mod platform;
pub mod policy;
pub mod privacy;
mod record;
mod scale;
mod solved;
pub mod stored;
pub mod term;
mod tries;

use std::sync::Arc;

use anyhow::Result;

pub use self::explanations::Explanations;
pub use self::judged::{JudgedClass, JudgedStudent, JudgedWork, Setup};
pub use self::judging::{Event, Prepared, judge};
pub use self::mark::{decided_score, mark};
pub use self::marked::{Grading, MarkedWork, StudentRow};
pub use self::plan::{Plan, Request, plan};
pub use self::record::{NotRecorded, Recall, Record};
pub use self::scale::{Bands, Scale};
pub use self::solved::{Solved, Tries};
use crate::model::Decimal;

/// All three steps, from paths to marks.
pub fn run(
    request: &Request,
    options: &crate::judge::Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Grading> {
    let plan = plan(request, options)?;
    let prepared = Prepared::new(&plan, options, Recall::of(options), on_event)?;
    let judged = Arc::new(prepared.judge(on_event)?);
    let decisions = plan.adjustments.decisions(&judged)?;
    let grading = mark(&judged, &decisions, &request.policy);
    let is_for_readers = request.out.is_some() || judged.students.len() == 1;
    if !request.explain && !is_for_readers {
        return Ok(grading);
    }
    Ok(grading.explained(&prepared.explain(&judged)?))
}

/// Points as a sentence gives them.
pub fn shown(points: f64) -> Decimal<f64> {
    Decimal((points * 100.0).round() / 100.0)
}
