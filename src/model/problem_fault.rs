//! The ways in which a problem, and not a program, may be why a mark is wrong.

use super::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemFault {
    UntidyInput,
    TypedInput,
    NumberSpelling,
    NumberRounding,
    LetterCase,
    OutputShape,
}

impl ProblemFault {
    const ALL: [Self; 6] = [
        Self::UntidyInput,
        Self::TypedInput,
        Self::NumberSpelling,
        Self::NumberRounding,
        Self::LetterCase,
        Self::OutputShape,
    ];

    /// The names are part of the JSON contract, and of the adjustments.
    pub fn kind(self) -> &'static str {
        match self {
            Self::UntidyInput => "untidy_input",
            Self::TypedInput => "typed_input",
            Self::NumberSpelling => "number_spelling",
            Self::NumberRounding => "number_rounding",
            Self::LetterCase => "letter_case",
            Self::OutputShape => "output_shape",
        }
    }

    pub fn of_kind(kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.kind() == kind)
    }

    /// The name of the rule of comparison that mends it. `None` if tidying the inputs does.
    pub fn rule(self) -> Option<&'static str> {
        match self {
            Self::UntidyInput => None,
            Self::TypedInput => Some("transcript"),
            Self::NumberSpelling => Some("equal-numbers"),
            Self::NumberRounding => Some("0.000001"),
            Self::LetterCase => Some("any-case"),
            Self::OutputShape => Some("lines"),
        }
    }

    /// Completes "If …".
    pub fn condition(self) -> Text {
        match self {
            Self::UntidyInput => text!("the inputs were tidied", "intrările ar fi curățate"),
            Self::TypedInput => text!("that were left out", "acestea ar fi lăsate deoparte"),
            Self::NumberSpelling => text!(
                "equal numbers were accepted",
                "numerele egale ar fi acceptate"
            ),
            Self::NumberRounding => text!(
                "an error of 0.000001 were allowed",
                "s-ar permite o eroare de 0,000001"
            ),
            Self::LetterCase => text!("either were accepted", "ar fi acceptate oricare"),
            Self::OutputShape => text!(
                "outputs were compared line by line",
                "rezultatele s-ar compara linie cu linie"
            ),
        }
    }

    /// The words on the button that mends it.
    pub fn action(self) -> Text {
        match self {
            Self::UntidyInput => text!("Tidy the inputs", "Curăță intrările"),
            Self::TypedInput => text!("Leave out the typed input", "Lasă deoparte datele tastate"),
            Self::NumberSpelling => text!("Accept equal numbers", "Acceptă numerele egale"),
            Self::NumberRounding => text!("Accept close numbers", "Acceptă numerele apropiate"),
            Self::LetterCase => text!("Accept any letter case", "Acceptă litere mari sau mici"),
            Self::OutputShape => text!("Compare line by line", "Compară linie cu linie"),
        }
    }

    /// What to type about it, for the problem of this name.
    pub fn remedy(self, problem: &str) -> Text {
        let (flag, key, value) = match self.rule() {
            Some(rule) => ("--compare", "compare", format!("{problem}/{rule}")),
            None => ("--tidy-inputs", "tidy_inputs", problem.to_owned()),
        };
        let is_one_word = value
            .chars()
            .all(|it| it.is_alphanumeric() || "/-_.".contains(it));
        let typed = if is_one_word {
            value.clone()
        } else {
            format!("{value:?}")
        };
        let kind = self.kind();
        text!(
            "For that, add `{flag}={typed}`, or in a term `{key} = [{value:?}]`. To leave it, write `{kind}` under `reviewed` in the adjustments (--adjust).",
            "Pentru asta, adăugați `{flag}={typed}` sau, într-un semestru, `{key} = [{value:?}]`. Ca să rămână așa, scrieți `{kind}` la `reviewed` în ajustări (--adjust)."
        )
    }
}
