//! Asks the teacher which of a student's programs counts, where that changes the mark.

use crate::class::candidate::{Candidate, Choice, Merit, Rival};
use crate::model::{Doubt, Question, SubmissionResult, Text, Verdict, text};

type ResultOf<'a> = dyn Fn(&Candidate) -> Option<&'a SubmissionResult> + 'a;

/// `result` is the winner's.
pub fn question(
    choice: &Choice,
    result: &SubmissionResult,
    result_of: &ResultOf,
) -> Option<Question> {
    let has_failed = result.verdict != Verdict::Accepted;
    let mut programs = vec![(choice.winner.paths[0].clone(), result.score)];
    let (mut is_open, mut cleaner) = (false, None);
    for Rival {
        candidate,
        deciding,
    } in &choice.rivals
    {
        if let Some(theirs) = result_of(candidate) {
            programs.push((candidate.paths[0].clone(), theirs.score));
            if is_cleaner(theirs, result) {
                cleaner = Some(&candidate.paths[0]);
            }
            let was_preferred =
                Candidate::rank(&candidate.faults) > Candidate::rank(&choice.winner.faults);
            let may_be_better =
                theirs.score > result.score || (theirs.score.is_none() && has_failed);
            is_open |= was_preferred
                || (theirs.score != result.score && (deciding.is_none() || may_be_better));
        }
    }
    let mut rivals = choice.rivals.iter().map(|it| it.candidate);
    let untried = rivals
        .clone()
        .find(|it| !it.is_tried() && Candidate::is_whole(&it.faults));
    if let Some(rival) = untried.filter(|_| has_failed) {
        programs.push((rival.paths[0].clone(), None));
        is_open = true;
    }
    if is_open || cleaner.is_some() {
        let note = cleaner.map(|path| text!(
            "That is before penalties, and {path} keeps a rule that the graded file breaks.",
            "Punctajele sunt înainte de penalizări, iar {path} respectă o regulă pe care fișierul evaluat o încalcă."
        ));
        let fact = Text::join([scores(&programs)].into_iter().chain(note), " ")?;
        return Some(Question::about(result, Doubt::Choice(programs), fact));
    }
    rivals.find_map(|rival| missing_part(result, choice.winner, rival))
}

/// Whether a rule's penalty is taken from `other` that would not be taken from `result`.
fn is_cleaner(result: &SubmissionResult, other: &SubmissionResult) -> bool {
    let mut charged = other.breaches.iter().filter(|it| it.cost().is_some());
    charged.any(|breach| result.breaches.iter().all(|it| it.rule != breach.rule))
}

/// A program that never gets going may lack a file that it uses in a way that cairn cannot follow.
fn missing_part(
    result: &SubmissionResult,
    graded: &Candidate,
    other: &Candidate,
) -> Option<Question> {
    let never_ran = result.verdict != Verdict::NotJudged
        && (result.tests.iter()).all(|run| run.verdict == Verdict::RuntimeError);
    let is_part = other.faults.first() == Some(&Merit::Whole)
        && !other.faults.contains(&Merit::NoTest)
        && other.language == graded.language;
    let (main, path) = (&graded.paths[0], &other.paths[0]);
    (never_ran && is_part).then(|| {
        let fact = text!(
            "{main} does not run, and {path} was not taken for a part of it.",
            "{main} nu rulează, iar {path} nu a fost socotit o parte a lui."
        );
        Question::about(result, Doubt::UnusedFile(path.clone()), fact)
    })
}

fn scores(programs: &[(String, Option<f64>)]) -> Text {
    let sentences = programs.iter().enumerate().map(|(place, (path, score))| {
        match (place, score.map(super::shown)) {
            (0, Some(score)) => text!(
                "{path} was graded, and scores {score}.",
                "S-a evaluat {path}, cu {score:#} p."
            ),
            (_, Some(score)) => text!("{path} would score {score}.", "{path} ar lua {score:#} p."),
            (_, None) => text!("{path} was not judged.", "{path} nu a fost evaluat."),
        }
    });
    Text::join(sentences, " ").unwrap_or_default()
}
