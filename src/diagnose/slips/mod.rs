//! Works out what a program would have scored but for a slip that cairn can name.
//!
//! A rule finds a slip by the source and by how the program failed, and mends a copy. The copy is
//! judged like any other program, and how it fails may show the next slip. No rule touches what a
//! program computes or filters what it wrote, and a program without a slip is not run again.

mod edit;
mod evidence;
mod files;
mod headers;
mod pauses;
mod prompts;
mod slip;
mod streams;

use std::collections::HashMap;

use anyhow::Result;

use self::edit::Edit;
use self::evidence::Evidence;
use self::slip::Slip;
use super::source::Source;

use crate::judge::Job;
use crate::language::Languages;
use crate::model::{Forgiven, Io, Submission, SubmissionResult, Verdict};
use crate::problem::Suite;

/// How often one program is judged again. A compiler may name only one missing header at a time.
const MOST_ROUNDS: usize = 8;

type Rule = fn(&Source, &Evidence) -> Vec<Edit>;

const RULES: &[Rule] = &[
    headers::unavailable,
    headers::missing,
    pauses::console_calls,
    pauses::commands,
    pauses::last_read,
    files::wrong_names,
    prompts::printed,
];

/// Judges a batch, and gives a result for each job in order.
pub type Grade<'a> = &'a dyn Fn(&[Job]) -> Result<Vec<SubmissionResult>>;

/// A student's program, with the slips that have been mended so far.
struct Trial {
    /// A position among the results.
    result: usize,
    program: Submission,
    slips: Vec<Slip>,
}

/// Fills in `if_forgiven` where it beats the score, and changes nothing else.
pub fn forgive(
    results: &mut [SubmissionResult],
    suites: &[Suite],
    languages: &Languages,
    grade: Grade,
) -> Result<()> {
    let mended = |mut trial: Trial, last: &SubmissionResult| {
        let suite = &suites[last.problem];
        let can_gain =
            last.verdict != Verdict::Accepted && last.score? < suite.problem.groups.points;
        (can_gain
            && suite.problem.task() == crate::model::Task::Program
            && trial.mend(last, suite, languages))
        .then_some(trial)
    };
    let failed = (results.iter().enumerate()).filter(|(_, it)| it.verdict != Verdict::Accepted);
    let mut trials = Vec::from_iter(failed.filter_map(|(at, it)| mended(Trial::new(at, it), it)));
    let mut lenient = HashMap::new();
    for _ in 0..MOST_ROUNDS {
        if trials.is_empty() {
            break;
        }
        for trial in trials.iter().filter(|trial| trial.needs_both_ways()) {
            let problem = results[trial.result].problem;
            (lenient.entry(problem)).or_insert_with(|| with_both_ways(&suites[problem]));
        }
        let jobs = Vec::from_iter(trials.iter().map(|trial| {
            let problem = results[trial.result].problem;
            let suite = lenient.get(&problem).filter(|_| trial.needs_both_ways());
            Job::new(&trial.program, suite.unwrap_or(&suites[problem]), problem)
        }));
        let judged = grade(&jobs)?;
        for (trial, outcome) in trials.iter().zip(&judged) {
            let result = &mut results[trial.result];
            let offered = result.if_forgiven.as_ref().map(|it| it.score);
            if let Some(score) = outcome
                .score
                .filter(|&it| Some(it) > offered.or(result.score))
            {
                let slip = slip::describe(&trial.slips);
                result.if_forgiven = Some(Forgiven { slip, score });
            }
        }
        let next = trials.into_iter().zip(&judged);
        trials = next
            .filter_map(|(trial, last)| mended(trial, last))
            .collect();
    }
    Ok(())
}

fn with_both_ways(suite: &Suite) -> Suite {
    let [input, output] = files::right_names(&suite.problem);
    let mut suite = suite.clone();
    suite.problem.reroute(Io::Either { input, output });
    suite
}

impl Trial {
    fn new(position: usize, result: &SubmissionResult) -> Self {
        Self {
            result: position,
            program: result.submission(),
            slips: Vec::new(),
        }
    }

    fn needs_both_ways(&self) -> bool {
        self.slips.iter().any(Slip::needs_both_ways)
    }

    /// Whether `last`, the program's latest result, shows anything more to forgive.
    fn mend(&mut self, last: &SubmissionResult, suite: &Suite, languages: &Languages) -> bool {
        let before = self.program.files.clone();
        let language = languages.get_or_unknown(&last.language);
        let code = Source::scan(language, &before, &suite.problem.defines());
        let evidence = Evidence::new(last, suite);

        let mut edits = Vec::from_iter(RULES.iter().flat_map(|rule| rule(&code, &evidence)));
        // What may be harmless is blamed only once nothing else is left.
        let mut streams = streams::misused(&code, &evidence, edits.is_empty());
        streams.retain(|slip| !self.slips.contains(slip));
        if edits.is_empty() && streams.is_empty() {
            edits = headers::crt(&code, &evidence);
        }
        let (files, known) = (&mut self.program.files, self.slips.len());
        for slip in edit::apply(edits, &code.texts, files)
            .into_iter()
            .chain(streams)
        {
            if !self.slips.iter().any(|earlier| slip.repeats(earlier)) {
                self.slips.push(slip);
            }
        }
        *files != before || self.slips.len() > known
    }
}
