//! Grades a class, in three steps that each return a value of their own.
//!
//! [`plan`] reads who sent what, and when. [`judge`] runs the programs, and what it finds never
//! changes. [`mark`] is a pure function of that, the teacher's decisions and her rules. A [`term`]
//! joins the marks of many assignments.

pub mod adjustments;
pub mod applied;
mod choice;
mod doubts;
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

use std::sync::Arc;

use anyhow::Result;

pub use self::judged::{JudgedClass, JudgedStudent, JudgedWork, Setup};
pub use self::judging::{Event, judge};
pub use self::mark::{decided_score, mark};
pub use self::marked::{Grading, MarkedWork, StudentRow};
pub use self::plan::{Plan, Request, plan};
pub use self::record::{NotRecorded, Recall};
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
    let judged = Arc::new(judge(&plan, options, Recall::of(options), on_event)?);
    Ok(mark(
        &judged,
        &plan.adjustments.decisions(&judged)?,
        &request.policy,
    ))
}

/// Points as a sentence gives them.
pub fn shown(points: f64) -> Decimal<f64> {
    Decimal((points * 100.0).round() / 100.0)
}
