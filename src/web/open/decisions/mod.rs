//! The teacher's decisions. [`queue`] and [`list`] offer them, and [`actions`] carries them out.
//!
//! A form names its student by her label, its problem by its name, a decision by its id, and a program
//! that it showed by [`work_id`].

mod actions;
mod list;
mod queue;
mod wording;

pub use self::actions::adjust;
pub use self::list::DecisionList;
pub use self::queue::Queue;
use crate::base::cache::Key;
use crate::grading::adjustments::work_hash;
use crate::report::named::NamedResult;

/// Stands for one student's program for one problem, as it is now.
pub fn work_id(work: &NamedResult) -> String {
    let key = Key::of(&(work.name, work.problem, work_hash(work.result)));
    key.to_string()[..12].to_owned()
}

/// For the field `works`.
pub fn work_ids<'a>(works: impl IntoIterator<Item = &'a NamedResult<'a>>) -> String {
    Vec::from_iter(works.into_iter().map(work_id)).join(" ")
}
