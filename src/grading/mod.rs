//! Grades a class. [`run`] is the whole job, from paths to a [`Grading`].
//!
//! [`intake`] finds each student's programs, [`roster`] joins them to the teacher's list, and the
//! judge runs them. [`Grading::new`] then works out all that a report shows.

pub mod adjustments;
pub mod choice;
#[cfg(test)]
pub mod fixtures;
mod marking;
pub mod mistakes;
pub mod policy;
pub mod privacy;
mod record;
mod result;
pub mod review;
mod run;
mod scale;
pub mod stored;
pub mod term;

pub use result::{Grading, Setup, StudentRow, labels};
pub use run::{Event, Plan, Request, plan, run};
pub use scale::{Bands, Scale};
