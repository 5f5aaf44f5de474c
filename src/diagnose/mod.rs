//! Says why a program fails, and what it would score without its slips. It never changes a verdict.

pub mod hints;
pub mod slips;
