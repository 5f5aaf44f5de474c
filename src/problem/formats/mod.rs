//! A loader for each format in which a problem can come. Each yields a [`Problem`](super::Problem).

pub mod cms;
pub mod field;
pub mod files;
mod foreign;
mod graders;
pub mod icpc;
pub mod manifest;
pub mod marks;
mod named_scores;
pub mod plain;
pub mod polygon;
pub mod zipped;
