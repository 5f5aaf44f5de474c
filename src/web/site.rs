//! What all requests share.

use std::path::PathBuf;
use std::sync::Arc;

use super::shell::once::Once;
use super::shell::typing::Typing;
use super::turns::Turns;
use crate::base::Cancel;
use crate::contest::Contest;
use crate::model::{Lang, Text};

pub struct Options {
    /// For a visitor who has not chosen one.
    pub lang: Lang,
    /// The data folder.
    pub data: PathBuf,
    pub cancel: Cancel,
    /// Gets the causes of our own failures.
    pub warn: fn(&Text),
    /// Every visitor is this student, who practises alone.
    pub owner: Option<crate::contest::Account>,
}

pub struct Site {
    pub contest: Arc<Contest>,
    pub options: Options,
    pub urls: Vec<String>,
    pub turns: Turns,
    pub once: Once,
    pub typing: Typing,
}
