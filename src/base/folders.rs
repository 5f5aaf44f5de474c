//! cairn's places among the user's own folders. With no home folder there are none.

use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

pub fn cache() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.cache_dir().join("cairn"))
}

pub fn config() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.config_dir().join("cairn"))
}

/// Where a teacher's work goes unless she names a folder.
pub fn documents() -> Option<PathBuf> {
    Some(
        dirs::document_dir()
            .or_else(|| Some(dirs::home_dir()?.join("Documents")))?
            .join("cairn"),
    )
}

/// Where a student's progress is kept.
pub fn practice() -> Option<PathBuf> {
    Some(data()?.join("practice"))
}

/// Where each running cairn leaves its address.
pub fn addresses() -> Option<PathBuf> {
    Some(data()?.join("addresses"))
}

/// Where it is remembered which terms are open to their classes.
pub fn switches() -> Option<PathBuf> {
    Some(data()?.join("switches"))
}

/// Where logins to Moodle are remembered, with what was sent there.
pub fn moodle() -> Option<PathBuf> {
    Some(data()?.join("moodle"))
}

fn data() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.data_dir().join("cairn"))
}
