//! Sentences for students, carried in every language until something shows them.

use serde::{Deserialize, Serialize};

/// A human language that cairn speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Romanian
    Ro,
}

/// One message in English and in Romanian. It may quote a student's output, so whatever shows it
/// must escape it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub ro: String,
}

impl Text {
    /// Words that cairn cannot translate, such as those of a teacher's checker.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { ro: en.clone(), en }
    }

    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Ro => &self.ro,
        }
    }
}

/// Builds a [`Text`] from an English and a Romanian format string, which capture their variables.
macro_rules! text {
    ($en:literal, $ro:literal $(,)?) => {
        $crate::model::Text {
            en: format!($en),
            ro: format!($ro),
        }
    };
}
pub(crate) use text;
