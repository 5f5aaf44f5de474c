//! The terminal's colours. They only stress what the words already say.

use anstyle::{AnsiColor, Style};

use crate::model::Verdict;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Partial => WARNING,
        Verdict::WrongAnswer => BAD,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => WARNING,
        Verdict::RuntimeError | Verdict::CompileError => AnsiColor::Magenta.on_default(),
        Verdict::NoOutput => ACCENT,
        Verdict::NotSubmitted => FAINT,
        Verdict::NotJudged => Style::new().invert(),
    }
}
