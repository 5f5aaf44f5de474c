//! What the teacher typed into one field, together with what she typed it over.

use crate::base::decimal;
use crate::model::{Text, text};

/// A longer text is not quoted in a message.
const LONGEST_QUOTED: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub typed: String,
    /// What the field showed. `None` if the request does not say, so that it replaces whatever is there.
    pub was: Option<String>,
}

impl Edit {
    /// Refuses to write over something that she has not seen.
    pub fn check_against(&self, now: &str) -> Result<(), Text> {
        // A page writes a number with its own language's decimal sign.
        let number = decimal::parse(now);
        let is_now = |it: &str| {
            it.trim() == now.trim() || (number.is_some() && decimal::parse(it) == number)
        };
        if self.was.as_deref().is_none_or(is_now) || is_now(&self.typed) {
            return Ok(());
        }
        Err(changed_meanwhile(now))
    }

    /// Whether she typed another mark than `now`. Refuses to write over one that she has not seen.
    pub fn changes_mark(&self, now: &str) -> Result<bool, Text> {
        // A page writes a number with its own language's decimal sign.
        let is_now = |shown: &str| shown.trim().replace(',', ".") == now.replace(',', ".");
        if is_now(&self.typed) {
            Ok(false)
        } else if self.was.as_deref().is_none_or(is_now) {
            Ok(true)
        } else {
            Err(changed_meanwhile(now))
        }
    }
}

pub fn changed_meanwhile(now: &str) -> Text {
    let fact = if now.is_empty() || now.len() > LONGEST_QUOTED {
        text!(
            "this was changed meanwhile, by hand or in another tab",
            "acest câmp a fost schimbat între timp, de mână sau în altă filă"
        )
    } else {
        text!(
            "this was changed meanwhile to “{now}”, by hand or in another tab",
            "acest câmp a fost schimbat între timp în „{now}”, de mână sau în altă filă"
        )
    };
    let remedy = text!(
        "To keep yours, save it again",
        "Ca să rămână ce ați scris, salvați din nou"
    );
    fact.then(". ", remedy)
}
