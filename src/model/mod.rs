//! Plain data that every other module shares: limits, verdicts, tests and results.

mod data;
mod group;
mod limits;
mod result;
mod submission;
mod text;
mod verdict;

pub use data::{Data, Excerpt};
pub use group::{Aggregation, Group};
pub use limits::{Allowance, Io, Limits, MIB};
pub use result::{
    Cause, Failure, Grading, GroupScore, ProblemSummary, Protections, SubmissionResult, TestResult,
    TestSummary, ToolchainSummary, Usage, Work,
};
pub use submission::{Skipped, SourceFile, Student, Submission};
pub(crate) use text::text;
pub use text::{Lang, Text};
pub use verdict::{Ruling, Verdict};
