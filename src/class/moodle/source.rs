//! What a pull notes of Moodle in `hand-ins.json`, so that marks can find their way back.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Address;
use crate::model::{Decimal, Text, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub address: Address,
    pub grades: Grades,
    /// Its students go by numbers, since their names have yet to be revealed.
    #[serde(default)]
    pub is_blind: bool,
}

/// The grades that an assignment takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grades {
    /// Up to this many.
    Points(f64),
    /// Its items, from the worst. Empty if Moodle does not show them to this teacher.
    Scale(Vec<String>),
    /// Only feedback.
    None,
}

impl Grades {
    /// Of points, or of an item's position from 1.
    pub(super) fn label(&self, grade: f64) -> Text {
        let item = match self {
            Self::Scale(items) => items.get((grade as usize).wrapping_sub(1)),
            Self::Points(_) | Self::None => None,
        };
        let points = Decimal(grade);
        item.map_or_else(|| text!("{points}", "{points:#}"), Text::verbatim)
    }
}

/// All that a student's mark depends on in Moodle. A mark for another version is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// Counted from 0. It is her last one that holds any work.
    pub attempt: u32,
    pub sent: Option<Timestamp>,
    pub due: Option<Timestamp>,
}

/// One student in one assignment.
#[derive(Clone, Debug)]
pub struct Participation {
    pub source: Arc<Source>,
    pub id: String,
    pub version: Version,
}
