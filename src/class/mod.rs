//! Who sent what, and when. No program runs here.
//!
//! [`intake`] reads the downloads into a [`Class`], and [`enrol`] joins that to a [`roster`].
//! Whatever has to tell who a name means asks [`matching`]. [`moodle`] fetches a download.

pub mod accounts;
mod arrival;
pub mod candidate;
pub mod enrol;
pub mod hand_ins;
pub mod intake;
pub mod matching;
pub mod moodle;
pub mod roster;
mod senders;

pub use arrival::{Arrival, Due, Lateness};
pub use senders::{Award, Class, Group, Origin, Sender, Sent, order};
