//! Finds out whether a description can be met, and how large its inputs are, without making a large one.

use super::recipe::{Numbers, Recipe, Size};
use super::{Refusal, input, sketch};
use crate::problem::inputs::shape::Shape;

/// An input of more bytes is too dear to try by the hundred.
const LARGE_BYTES: usize = 2000;
const CHEAP_BYTES: usize = 50_000;
/// So many recipes may fail before a description counts as one that cannot be met.
const TRIES: usize = 200;

/// Estimates, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    pub least: usize,
    pub greatest: usize,
}

impl Survey {
    pub fn of(shape: &Shape) -> Result<Self, Refusal> {
        let lopsided = (0..8).map(|seed| Recipe::plain(seed, Size::Lopsided, Numbers::Highest));
        let mut sizes = Vec::new();
        let mut furthest = 0;
        let recipes = Recipe::extremes()
            .chain(lopsided)
            .chain(Recipe::varied(0, true));
        for (tried, recipe) in recipes.take(TRIES).enumerate() {
            match sketch(shape, &recipe) {
                Ok(bytes) => sizes.push(bytes),
                Err(Refusal::Unmet { line }) => furthest = furthest.max(line),
                Err(huge) => return Err(huge),
            }
            if tried >= 20 && !sizes.is_empty() {
                break;
            }
        }
        let (Some(&least), Some(&greatest)) = (sizes.iter().min(), sizes.iter().max()) else {
            return Err(Refusal::Unmet { line: furthest });
        };
        // A sketch does not show whether a list finds enough distinct words.
        let distinct = shape.items.iter().rfind(|it| it.is_distinct);
        if let Some(item) = distinct.filter(|_| least < CHEAP_BYTES)
            && Recipe::varied(0, false)
                .take(TRIES / 4)
                .all(|it| input(shape, &it).is_none())
        {
            return Err(Refusal::Unmet {
                line: shape.lines[item.line].number,
            });
        }
        Ok(Self { least, greatest })
    }

    pub fn is_always_large(self) -> bool {
        self.least > LARGE_BYTES
    }

    pub fn is_ever_large(self) -> bool {
        self.greatest > LARGE_BYTES
    }
}
