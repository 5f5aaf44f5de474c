//! What a push will do, or has done, student by student.

use crate::model::{Text, text};

pub struct Preview {
    /// The assignment's.
    pub name: String,
    pub notes: Vec<Text>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub name: String,
    pub old_grade: Option<Text>,
    pub new_grade: Option<Text>,
    /// As plain text.
    pub old_comment: String,
    pub new_comment: String,
    pub has_page: bool,
    /// She has work in Moodle.
    pub has_work: bool,
    pub notes: Vec<Text>,
    pub state: State,
    /// Stands for the mark and for what it would replace. An approval names it, and so lapses if either changes.
    pub seal: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Same,
    Ready,
    /// It would replace what a person put there.
    Asks(Text),
    Held(Text),
    /// It has been read back.
    Sent,
    Failed(Text),
}

impl State {
    /// The names are part of the JSON contract.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Ready => "ready",
            Self::Asks(_) => "asks",
            Self::Held(_) => "held",
            Self::Sent => "sent",
            Self::Failed(_) => "failed",
        }
    }

    pub fn title(&self) -> Text {
        match self {
            Self::Same => text!("already in Moodle", "deja în Moodle"),
            Self::Ready => text!("to send", "de trimis"),
            Self::Asks(_) => text!("only if you agree", "doar cu acordul dumneavoastră"),
            Self::Held(_) => text!("held back", "nu se trimite"),
            Self::Sent => text!("sent and read back", "trimis și verificat"),
            Self::Failed(_) => text!("not sent", "netrimis"),
        }
    }

    pub fn reason(&self) -> Option<&Text> {
        match self {
            Self::Asks(why) | Self::Held(why) | Self::Failed(why) => Some(why),
            Self::Same | Self::Ready | Self::Sent => None,
        }
    }
}

impl Preview {
    /// Whether every student who has work or a mark now has that mark in Moodle.
    pub fn is_complete(&self) -> bool {
        self.lines.iter().all(|line| match line.state {
            State::Same | State::Sent => true,
            State::Held(_) => !line.has_work,
            State::Ready | State::Asks(_) | State::Failed(_) => false,
        })
    }

    /// How many students are in each state.
    pub fn summary(&self) -> Text {
        let mut counts: Vec<(Text, usize)> = Vec::new();
        for title in self.lines.iter().map(|it| it.state.title()) {
            match counts.iter_mut().find(|(known, _)| *known == title) {
                Some((_, count)) => *count += 1,
                None => counts.push((title, 1)),
            }
        }
        let part =
            |(Text { en, ro }, count): (Text, usize)| text!("{en}: {count}", "{ro}: {count}");
        let all = Text::join(counts.into_iter().map(part), "; ").unwrap_or_default();
        all.capitalised().then("", Text::verbatim("."))
    }
}
