//! A constraint of `gen/cases.gen` on a generator's arguments, such as `1 <= $N <= 100`.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;

/// Values by their names, which have no `$`.
pub type Variables = HashMap<String, String>;

pub struct Constraint {
    pub written: String,
    operands: Vec<String>,
    /// Each stands between two operands.
    signs: Vec<String>,
}

impl Constraint {
    pub fn parse(written: &str) -> Option<Self> {
        static SIGN: LazyLock<Regex> = LazyLock::new(|| pattern("<=|>=|<|>|="));
        let operands = Vec::from_iter(SIGN.split(written).map(|it| it.trim().to_owned()));
        let is_operand = |it: &String| {
            it.parse::<i128>().is_ok() || (it.starts_with('$') && !it.contains(char::is_whitespace))
        };
        (operands.len() > 1 && operands.iter().all(is_operand)).then(|| Self {
            written: written.to_owned(),
            signs: SIGN
                .find_iter(written)
                .map(|it| it.as_str().into())
                .collect(),
            operands,
        })
    }

    /// It says nothing from the first variable on that the test lacks, or that is no whole number.
    pub fn is_broken_by(&self, variables: &Variables) -> bool {
        let value = |operand: &String| match operand.strip_prefix('$') {
            Some(name) => variables.get(name)?.parse::<i128>().ok(),
            None => operand.parse().ok(),
        };
        let values = Vec::from_iter(self.operands.iter().map_while(value));
        let holds = |(pair, sign): (&[i128], &String)| match sign.as_str() {
            "<" => pair[0] < pair[1],
            "<=" => pair[0] <= pair[1],
            ">" => pair[0] > pair[1],
            ">=" => pair[0] >= pair[1],
            _ => pair[0] == pair[1],
        };
        !values.windows(2).zip(&self.signs).all(holds)
    }
}
