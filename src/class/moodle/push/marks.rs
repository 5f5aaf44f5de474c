//! The marks of one grading, ready for Moodle. In a folder of results they are `moodle-marks.json`,
//! which is a stored format.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::base::Explain;
use crate::class::moodle::{Address, Grades, Version};
use crate::model::{Text, text};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Marks {
    pub address: Address,
    /// Those that the marks were worked out for.
    pub grades: Grades,
    /// How many questions the review list still has.
    pub questions: usize,
    pub students: Vec<Mark>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    /// As `hand-ins.json` has it.
    pub id: String,
    pub name: String,
    /// Of the work that was graded.
    pub version: Version,
    /// Why nothing may be sent.
    pub withheld: Option<Text>,
    /// Points, or the position of a scale's item from 1.
    pub grade: Option<f64>,
    /// Its paragraphs, as plain text.
    pub comment: Vec<String>,
    /// In HTML.
    pub page: String,
    /// What the review list asks about her.
    pub questions: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format_version: u32,
    assignments: Vec<Marks>,
}

impl Marks {
    pub fn to_json(assignments: Vec<Self>) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(&Stored {
            format_version: FORMAT_VERSION,
            assignments,
        })?)
    }

    pub fn from_json(bytes: &[u8]) -> Result<Vec<Self>> {
        let stored: Stored = serde_json::from_slice(bytes).explain(|| {
            text!(
                "it is damaged, or for a newer cairn. Grade the work again",
                "este deteriorat sau pentru un cairn mai nou. Evaluați din nou lucrările"
            )
        })?;
        ensure!(
            stored.format_version <= FORMAT_VERSION,
            text!(
                "it is for a newer cairn. Install that",
                "este pentru un cairn mai nou. Instalați-l"
            )
        );
        Ok(stored.assignments)
    }
}
