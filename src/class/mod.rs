//! Who sent what, and when.

pub mod intake;
pub mod roster;
pub mod senders;
