//! A comparison as a teacher states it: a few rules, each with a name to type.

use std::fmt;
use std::str::FromStr;

use super::{Mode, TokenRules};
use crate::base::decimal;
use crate::model::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Rule {
    Words,
    Lines,
    Exact,
    AnyCase,
    EqualNumbers,
    /// An absolute or a relative error of this much is allowed.
    Within(f64),
    /// The answers were copied from a terminal, and what was typed there is no part of them.
    Transcript,
}

/// What a rule is about. One rule holds for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Spacing,
    Letters,
    Numbers,
    Answers,
}

const NAMES: [(&str, Rule); 6] = [
    ("words", Rule::Words),
    ("lines", Rule::Lines),
    ("exact", Rule::Exact),
    ("any-case", Rule::AnyCase),
    ("equal-numbers", Rule::EqualNumbers),
    ("transcript", Rule::Transcript),
];

impl FromStr for Rule {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let spelled = typed.trim().to_lowercase().replace('_', "-");
        if let Some((_, rule)) = NAMES.iter().find(|(name, _)| *name == spelled) {
            return Ok(*rule);
        }
        match decimal::parse(&spelled) {
            Some(tolerance) if is_tolerance(tolerance) => Ok(Self::Within(tolerance)),
            _ => Err(text!(
                "`{typed}` is no way to compare. Choose among {names}, or give a tolerance such as 0.001",
                "`{typed}` nu este un mod de comparare. Alegeți dintre {names} sau dați o toleranță precum 0.001",
                names = NAMES.map(|(name, _)| name).join(", ")
            )),
        }
    }
}

fn is_tolerance(number: f64) -> bool {
    number > 0.0 && number < 1.0
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Within(tolerance) = self {
            return write!(out, "{tolerance}");
        }
        let named = NAMES.iter().find(|(_, rule)| rule == self);
        out.write_str(named.map_or("", |(name, _)| name))
    }
}

impl Rule {
    pub fn aspect(self) -> Aspect {
        match self {
            Self::Words | Self::Lines | Self::Exact => Aspect::Spacing,
            Self::AnyCase => Aspect::Letters,
            Self::EqualNumbers | Self::Within(_) => Aspect::Numbers,
            Self::Transcript => Aspect::Answers,
        }
    }

    pub fn is_spacing(self) -> bool {
        self.aspect() == Aspect::Spacing
    }
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Spacing, Self::Letters, Self::Numbers, Self::Answers];

    /// Of its field in a form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spacing => "spacing",
            Self::Letters => "letters",
            Self::Numbers => "numbers",
            Self::Answers => "answers",
        }
    }

    /// What its field holds under these rules.
    pub fn typed(self, rules: &[Rule]) -> String {
        self.among(rules)
            .map(|it| it.to_string())
            .unwrap_or_default()
    }

    /// The rule that holds, of those that were stated.
    pub fn among(self, rules: &[Rule]) -> Option<Rule> {
        rules.iter().copied().rfind(|rule| rule.aspect() == self)
    }

    /// Puts what was typed in place of the rules on this aspect. Nothing leaves it strict.
    pub fn replace(self, rules: &mut Vec<Rule>, typed: &str) -> Result<(), Text> {
        rules.retain(|rule| rule.aspect() != self);
        if !typed.trim().is_empty() {
            rules.push(typed.parse()?);
        }
        Ok(())
    }
}

impl Mode {
    /// The rules add to this mode. If one of them says how white space counts, they replace it.
    pub fn with(self, rules: &[Rule]) -> Result<Self, Text> {
        let mut mode = match rules.iter().rfind(|rule| rule.is_spacing()) {
            Some(Rule::Lines) => Self::Lines(TokenRules::default()),
            Some(Rule::Exact) => Self::Exact,
            Some(_) => Self::default(),
            None => self,
        };
        for rule in rules {
            match (rule, &mut mode) {
                (Rule::Words | Rule::Lines | Rule::Exact | Rule::Transcript, _) => {}
                (_, Self::Exact) => {
                    return Err(text!(
                        "comparing character by character allows no difference in letters or numbers. Compare by words or by lines",
                        "compararea caracter cu caracter nu permite nicio diferență la litere sau la numere. Comparați pe cuvinte sau pe linii"
                    ));
                }
                (Rule::AnyCase, Self::Tokens(words) | Self::Lines(words)) => {
                    words.ignore_case = true;
                }
                (Rule::EqualNumbers, Self::Tokens(words) | Self::Lines(words)) => {
                    words.equal_numbers = !words.has_tolerance();
                }
                (Rule::Within(tolerance), Self::Tokens(words) | Self::Lines(words)) => {
                    words.equal_numbers = false;
                    words.absolute_tolerance = Some(*tolerance);
                    words.relative_tolerance = Some(*tolerance);
                }
            }
        }
        Ok(mode)
    }

    /// The rules that make this mode, that on white space first. `None` if none do.
    pub fn rules(self) -> Option<Vec<Rule>> {
        let (spacing, words) = match self {
            Self::Exact => return Some(vec![Rule::Exact]),
            Self::Tokens(words) => (Rule::Words, words),
            Self::Lines(words) => (Rule::Lines, words),
        };
        let mut rules = vec![spacing];
        if words.ignore_case {
            rules.push(Rule::AnyCase);
        }
        match words.absolute_tolerance {
            Some(tolerance) if is_tolerance(tolerance) => rules.push(Rule::Within(tolerance)),
            _ if words.equal_numbers => rules.push(Rule::EqualNumbers),
            _ => {}
        }
        (self.with(&rules) == Ok(self)).then_some(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mode(from: Mode, typed: &str) -> Result<Mode, Text> {
        let rules: Result<Vec<Rule>, Text> = typed.split(',').map(str::parse).collect();
        from.with(&rules?)
    }

    fn names(mode: Mode) -> String {
        Vec::from_iter(mode.rules().unwrap().iter().map(Rule::to_string)).join(",")
    }

    #[test]
    fn rules_add_to_a_mode_unless_they_name_its_spacing() {
        let lenient = mode(Mode::default(), "Any_Case, 1e-3").unwrap();
        assert_eq!(names(lenient), "words,any-case,0.001");
        let lines = mode(lenient, "equal-numbers,lines").unwrap();
        assert_eq!(names(lines), "lines,equal-numbers");
        assert_eq!(mode(Mode::Exact, &names(lenient)), Ok(lenient));
    }

    #[test]
    fn what_cannot_hold_is_refused() {
        for typed in ["exact,any-case", "line", "0", "-1", "5", "nan"] {
            assert!(mode(Mode::default(), typed).is_err(), "{typed}");
        }
    }
}
