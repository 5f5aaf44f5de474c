//! Reads what a solution says of itself in a comment: `@EXPECTED_RESULTS@`, `@EXPECTED_SCORE@` and
//! `@EXPECTED_GRADES@`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::submissions::{AC, RTE, TLE, WA};
use crate::base::encoding::program_text;
use crate::base::pattern;
use crate::model::{Group, Verdict};
use crate::problem::{Code, Expectation, Sample, score};

#[derive(Default)]
pub struct Tags {
    /// The results, of which it has to get one, as it writes them.
    results: Vec<String>,
    pub score: Option<f64>,
    /// A verdict for each secret group, in order.
    grades: Vec<String>,
}

impl Tags {
    /// Early packages put results after either tag.
    pub fn of(code: &Code) -> Self {
        static TAG: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)@EXPECTED_(?:RESULTS|SCORE)@:[ \t]*([\w., \t-]*)"));
        static GRADES: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"@EXPECTED_GRADES@:?((?:[ \t]+(?:AC|WA|TLE|RTE|JE)\b)+)"));
        let (mut tags, source) = (Self::default(), program_text(&code.files));
        if let Some(found) = GRADES.captures(&source) {
            tags.grades = found[1].split_whitespace().map(String::from).collect();
        }
        for found in TAG.captures_iter(&source) {
            let words = found[1].split([',', ' ', '\t']).filter(|it| !it.is_empty());
            let words = Vec::from_iter(words.map(str::to_uppercase));
            match words.first().and_then(|word| word.parse::<f64>().ok()) {
                Some(score) => tags.score = Some(score).filter(|it| it.is_finite()),
                None => tags.results = words,
            }
        }
        tags
    }

    pub fn is_empty(&self) -> bool {
        self.results.is_empty() && self.score.is_none() && self.grades.is_empty()
    }

    pub fn set_grades(&self, sample: &mut Sample, root: &Group) {
        if self.grades.is_empty() {
            return;
        }
        let mut groups = score::leaves(root);
        groups.retain(|group| group.name.starts_with("secret/"));
        if groups.len() != self.grades.len() {
            sample.label += " (`@EXPECTED_GRADES@` not checked)";
            return;
        }
        for (group, grade) in groups.into_iter().zip(&self.grades) {
            let (permitted, required): (&[Verdict], &[Verdict]) = match grade.as_str() {
                "AC" => (AC, &[]),
                "WA" => (&[], WA),
                "TLE" => (&[], TLE),
                "RTE" => (&[], RTE),
                _ => continue,
            };
            sample.parts.push(Expectation {
                name: group.name.clone(),
                tests: group.tests.clone().collect(),
                permitted: permitted.into(),
                required: required.into(),
                score: None,
            });
        }
    }

    /// Its results take the place of those that the solution's folder implies.
    pub fn set_verdicts(&self, sample: &mut Sample) {
        if self.results.is_empty() {
            return;
        }
        let label = self.results.join(", ");
        let Some(verdicts) = Option::<Vec<_>>::from_iter(self.results.iter().map(|it| meaning(it)))
        else {
            sample.label += &format!(" (`{label}` not checked)");
            return;
        };
        sample.overall = verdicts.concat();
        sample.label = label;
        sample.permitted.clear();
        sample.required.clear();
        sample.accepted &= sample.overall.iter().all(|verdict| AC.contains(verdict));
        if sample.overall.contains(&Verdict::TimeLimit) {
            sample.time_bounds.lower.clear();
        }
        if sample.overall != TLE {
            sample.time_bounds.upper.clear();
        }
    }
}

fn meaning(result: &str) -> Option<&'static [Verdict]> {
    Some(match &*result.replace('_', "-") {
        "CORRECT" | "ACCEPTED" => AC,
        "WRONG-ANSWER" | "NO-OUTPUT" | "PRESENTATION-ERROR" => WA,
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => TLE,
        "RUN-ERROR" | "RUN-TIME-ERROR" => RTE,
        "MEMORY-LIMIT" => &[Verdict::MemoryLimit],
        "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
        "COMPILER-ERROR" => &[Verdict::CompileError],
        _ => return None,
    })
}
