//! Renders a [`Grading`](crate::grading::Grading), one module for each format.
//!
//! Renderers judge nothing, and each one escapes students' text in the way that its format needs.
//! [`page`], [`style`] and [`units`] also serve the commands that print other things.

pub mod bundle;

pub mod findings;
pub mod folder;
pub mod html;
pub mod invisible;
pub mod json;
pub mod markdown;
pub mod named;
pub mod own_names;
pub mod page;
pub mod remarks;
pub mod sheet;
pub mod style;
pub mod term;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod units;
pub mod upload;
