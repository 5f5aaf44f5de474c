//! Proposes a description from the inputs that a teacher already has, for her to correct.
//!
//! [`layout`] finds which lines there are, and which numbers count others, and [`edges`] which lines
//! are a graph. [`values`] says what each place holds, and [`writing`] puts it all into words. A
//! proposal is given only once it has been parsed, and has accepted every one of the inputs.

mod edges;
mod layout;
#[cfg(test)]
mod tests;
mod values;
mod writing;

use self::values::Bounds;
use super::Description;
use crate::base::{Data, encoding};
use crate::model::MIB;
use crate::problem::{Input, Problem};

/// No proposal is worth reading more than this.
const MOST_BYTES: u64 = 32 * MIB;

/// `None` if the inputs have no shape in common that a description can state.
pub fn propose(inputs: &[&[u8]]) -> Option<String> {
    let texts = Vec::from_iter(inputs.iter().map(|input| encoding::decode(input)));
    let lines = layout::find(&Vec::from_iter(texts.iter().map(String::as_str)))?;
    let accepts_all = |proposal: &String| {
        let Ok(description) = Description::parse(proposal) else {
            return false;
        };
        inputs.iter().all(|input| description.check(input).is_ok())
    };
    // Rounded counts can multiply to a test that is too large.
    let proposals = [Bounds::Rounded, Bounds::Tight].map(|it| writing::describe(&lines, it));
    proposals.into_iter().find(accepts_all)
}

/// As [`propose`], for inputs that may be in files.
pub fn propose_from(inputs: &[Data]) -> Option<String> {
    let sizes = inputs.iter().map(|input| input.size().ok());
    if sizes.sum::<Option<u64>>()? > MOST_BYTES {
        return None;
    }
    let contents = inputs.iter().map(|input| input.read().ok());
    let contents: Vec<Vec<u8>> = contents.collect::<Option<_>>()?;
    propose(&Vec::from_iter(contents.iter().map(Vec::as_slice)))
}

impl Problem {
    /// The inputs that its package holds, and that a description could describe.
    pub fn stored_inputs(&self) -> Vec<Data> {
        if !self.has_typed_inputs() {
            return Vec::new();
        }
        let stored = self.tests.iter().filter_map(|test| match &test.input {
            Input::Given(data) => Some(data.clone()),
            _ => None,
        });
        stored.collect()
    }
}
