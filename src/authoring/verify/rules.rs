//! Says when a problem's own solution breaks its rules, which may then not be what the teacher meant.

use super::weaknesses::{Kind, Warning};
use crate::diagnose::rules;
use crate::language::Languages;
use crate::model::{Notice, Text, text};
use crate::problem::{Problem, Program};

pub fn broken_by_solutions(problem: &Problem, languages: &Languages) -> Vec<Warning> {
    let accepted = problem.samples.iter().filter(|it| it.accepted);
    let mut solutions = Vec::from_iter(accepted.map(|it| &it.code));
    if let Some(Program::Source(code)) = &problem.solution
        && solutions.iter().all(|it| it.shown != code.shown)
    {
        solutions.insert(0, code);
    }
    let mut warnings = Vec::new();
    for code in solutions {
        let Some((language, files)) = languages.arrange(&code.files) else {
            continue;
        };
        let mut breaches = rules::breaches(&files, language, problem, &[]);
        breaches.dedup_by(|a, b| a.demand == b.demand);
        for breach in breaches {
            let Text { en, ro } = breach.finding.with_line(files.len() > 1);
            let fact = text!(
                "a student who sent your own solution, {shown}, would be told: “{en}” Check that the rule says what you mean",
                "un elev care ar trimite chiar soluția dumneavoastră, {shown}, ar citi: „{ro}” Verificați că regula spune ce vreți",
                shown = code.shown
            );
            warnings.push(Warning {
                kind: Kind::BrokenRule,
                notice: Notice::from(fact),
                tests: Vec::new(),
            });
        }
    }
    warnings
}
