//! A result under ICPC rules, in the words that a scoreboard and a printed ranking share.

use crate::model::{Text, text};

/// One student's row.
#[derive(Clone, Debug)]
pub struct Solved {
    pub count: usize,
    /// What her solved problems cost.
    pub minutes: i64,
    pub problems: Vec<Tries>,
}

/// One student on one problem.
#[derive(Clone, Copy, Debug)]
pub struct Tries {
    /// Whether any of them has a mark.
    pub is_marked: bool,
    pub solved_at: Option<i64>,
    pub rejected: u32,
    pub pending: u32,
}

impl Tries {
    /// Such as `+2` or `−1`.
    pub fn sign(&self) -> String {
        match (self.solved_at, self.rejected) {
            _ if !self.is_marked => String::new(),
            (Some(_), 0) => "+".into(),
            (Some(_), rejected) => format!("+{rejected}"),
            (None, 0) => "0".into(),
            (None, rejected) => format!("−{rejected}"),
        }
    }

    /// The minute and what is pending, such as `14′ ?1`.
    pub fn note(&self) -> String {
        let minute = self.solved_at.map(|at| format!("{at}′"));
        let pending = (self.pending > 0).then(|| format!("?{}", self.pending));
        Vec::from_iter(minute.into_iter().chain(pending)).join(" ")
    }

    pub fn legend() -> Text {
        text!(
            "+2 is solved after two rejections, and −2 is not solved after two. A solved problem costs its minute, and 20 more for each rejection. Compile errors are free.",
            "+2 înseamnă rezolvată după două respingeri, iar −2 nerezolvată după două. O problemă rezolvată costă minutul rezolvării și încă 20 pentru fiecare respingere. Erorile de compilare nu costă."
        )
    }
}
