//! Outputs that are accepted word by word, though anyone would see that they have another shape.

use anyhow::Result;

use super::{Class, Credits, Fault};
use crate::model::{Layout, ProblemFault, SubmissionResult, text};

pub fn shapes(class: &Class) -> Result<Option<Fault>> {
    let problem = &class.suite.problem;
    let is_chosen = problem.comparison_rules.iter().any(|it| it.is_spacing());
    if is_chosen || !problem.is_comparison_assumed {
        return Ok(None);
    }
    let by_lines = |program: &&SubmissionResult| {
        let runs = program.tests.iter().enumerate();
        Credits::from_iter(runs.filter_map(|(at, run)| run.layout.map(|_| (at, 0.0))))
    };
    let scores = class.scores(&Vec::from_iter(class.programs.iter().map(by_lines)));
    let scored = class.programs.iter().zip(&scores);
    let mut losing = scored.filter(|(program, new)| Some(new.score) < program.score);
    let example = losing.find_map(|(program, _)| {
        let mut layouts = program.tests.iter().map(|run| run.layout);
        layouts.position(|it| it == Some(Layout::OtherShape))
    });
    Ok(example.map(|position| Fault {
        kind: ProblemFault::OutputShape,
        evidence: text!(
            "An output is accepted on test {name} though its lines or spaces give it another shape than the answer's, since only the words are compared.",
            "La testul {name} este acceptat un rezultat căruia liniile sau spațiile îi dau altă formă decât a răspunsului, fiindcă se compară doar cuvintele.",
            name = class.suite.tests[position].name
        ),
        scores,
    }))
}
