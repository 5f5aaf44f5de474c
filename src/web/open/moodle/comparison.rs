//! Student by student: what sending would change in Moodle, or what was read back after it.

use askama::Template;

use super::Link;
use crate::class::moodle::{Line, Preview, State};
use crate::report::html::Translator;
use crate::workspace::{Task, Work};

/// Starts the name of a field that approves one line.
pub const SEAL: &str = "seal.";

#[derive(Template)]
#[template(path = "open_moodle_comparison.html")]
pub struct Comparison<'a> {
    pub t: Translator,
    pub task: &'a Task,
    pub preview: &'a Preview,
    pub link: Link,
    /// The address of the results, and how many questions are open there.
    pub review: String,
    pub waiting: usize,
}

impl Comparison<'_> {
    fn is_sent(&self) -> bool {
        matches!(self.task.work, Work::Send { .. })
    }

    /// Those that need her eye come first.
    fn lines(&self) -> Vec<&Line> {
        let mut lines = Vec::from_iter(&self.preview.lines);
        lines.sort_by_key(|line| match line.state {
            State::Failed(_) => 0,
            State::Asks(_) => 1,
            State::Held(_) => 2,
            State::Ready => 3,
            State::Sent => 4,
            State::Same => 5,
        });
        lines
    }

    fn can_send(&self) -> bool {
        let is_open = |line: &Line| matches!(line.state, State::Ready | State::Asks(_));
        self.preview.lines.iter().any(is_open)
    }

    fn has_failed(&self) -> bool {
        let has_failed = |line: &Line| matches!(line.state, State::Failed(_));
        self.preview.lines.iter().any(has_failed)
    }

    /// After sending, a line is still ready only if it is no longer what she approved.
    fn has_changed(&self) -> bool {
        let is_ready = |line: &Line| matches!(line.state, State::Ready);
        self.is_sent() && self.preview.lines.iter().any(is_ready)
    }

    fn field(&self, line: &Line) -> String {
        format!("{SEAL}{}", line.seal)
    }
}
