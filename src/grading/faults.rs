//! Puts each fault of a problem to the teacher as one question, and tells those who lost by it.

use std::sync::Arc;

use anyhow::Result;

use super::{JudgedStudent, NotRecorded, shown};
use crate::diagnose;
use crate::diagnose::problem_faults::{self, Class, Fault};
use crate::diagnose::slips::Grade;
use crate::judge::Judge;
use crate::model::{
    Doubt, Finding, FindingKind, Labels, ListedWork, ProblemFault, ProblemSummary, Question, Role,
    SubmissionResult, Text, text,
};
use crate::problem::Suite;

/// A program whose score a fault changes.
struct Affected {
    /// A position among the students.
    student: usize,
    now: f64,
    without_fault: f64,
    /// The tests on which it would then earn more.
    gains: Vec<usize>,
}

pub fn ask(
    students: &mut [JudgedStudent],
    suites: &[Suite],
    problems: &[ProblemSummary],
    judge: &Judge,
    grade: Grade,
) -> Result<Vec<Question>> {
    let mut questions = Vec::new();
    for (problem, suite) in suites.iter().enumerate() {
        let results = students.iter().map(|it| it.works[problem].result.clone());
        let has_run = |it: &SubmissionResult| it.score.is_some() && !it.tests.is_empty();
        let ran = Vec::from_iter(results.enumerate().filter(|(_, it)| has_run(it)));
        let class = Class {
            suite,
            programs: ran.iter().map(|(_, result)| &**result).collect(),
            judge,
            grade,
        };
        for outcome in problem_faults::find(&class) {
            let fault = match outcome {
                // Results from before there was such an experiment stand without it.
                Err(error) if error.is::<NotRecorded>() => continue,
                outcome => outcome?,
            };
            let scores = ran.iter().zip(&fault.scores);
            let all = scores.map(|((student, result), new)| Affected {
                student: *student,
                now: result.score.unwrap_or_default(),
                without_fault: new.score,
                gains: new.gains.clone(),
            });
            let affected = Vec::from_iter(all.filter(|it| it.now != it.without_fault));
            questions.push(question(&fault, &affected, students, problem, suite));
            for it in affected.iter().filter(|it| it.without_fault > it.now) {
                let result = Arc::make_mut(&mut students[it.student].works[problem].result);
                tell(result, fault.kind, it, &problems[problem]);
            }
        }
    }
    Ok(questions)
}

/// Whether a question about a whole problem makes `other` needless.
pub fn covers(question: &Question, other: &Question) -> bool {
    let Doubt::Problem {
        fault, programs, ..
    } = &question.doubt
    else {
        return false;
    };
    let is_listed = programs
        .iter()
        .any(|it| Some(&it.student) == other.student.as_ref());
    question.problem == other.problem
        && match other.doubt {
            Doubt::WholeClass | Doubt::Solution => *fault != ProblemFault::OutputShape,
            Doubt::AssumedTime | Doubt::AssumedMemory => {
                *fault == ProblemFault::UntidyInput && is_listed
            }
            _ => false,
        }
}

fn question(
    fault: &Fault,
    affected: &[Affected],
    students: &[JudgedStudent],
    problem: usize,
    suite: &Suite,
) -> Question {
    let labels = Labels::among(students.iter().map(JudgedStudent::student));
    let listed = |it: &Affected| {
        let student = students[it.student].student();
        let (label, now, new) = (labels.of(student), shown(it.now), shown(it.without_fault));
        ListedWork {
            student: student.clone(),
            problem,
            line: text!(
                "{label}: {new} in place of {now}",
                "{label}: {new:#} în loc de {now:#}"
            ),
        }
    };
    let (gaining, losing): (Vec<_>, Vec<_>) =
        affected.iter().partition(|it| it.without_fault > it.now);
    let effects = [
        effect(&gaining, text!("rise", "ar urca")),
        effect(&losing, text!("fall", "ar coborî")),
    ];
    let Text { en, ro } = fault.kind.condition();
    let outcome = Text::join(effects.into_iter().flatten(), "; ").unwrap_or_default();
    let fact = (fault.evidence.clone())
        .then(" ", text!("If {en}", "Dacă {ro}"))
        .then(", ", outcome)
        .then("", Text::verbatim("."));
    let doubt = Doubt::Problem {
        fault: fault.kind,
        name: suite.problem.name.clone(),
        programs: losing.into_iter().chain(gaining).map(listed).collect(),
    };
    Question {
        problem: Some(problem),
        ..Question::about_class(doubt, fact)
    }
}

/// Such as "2 programs would rise to 100".
fn effect(programs: &[&Affected], Text { en, ro }: Text) -> Option<Text> {
    let scores = programs.iter().map(|it| it.without_fault);
    let low = shown(scores.clone().reduce(f64::min)?);
    let high = shown(scores.reduce(f64::max)?);
    let subject = Text::programs(programs.len());
    Some(subject.then(
        " ",
        if low.0 == high.0 {
            text!("would {en} to {low}", "{ro} la {low:#} p")
        } else {
            text!(
                "would {en}, to between {low} and {high}",
                "{ro}, până la {low:#}–{high:#} p"
            )
        },
    ))
}

/// Letter case is left to the finding that names her line, since that is most often hers to mend.
fn tell(
    result: &mut SubmissionResult,
    fault: ProblemFault,
    gain: &Affected,
    problem: &ProblemSummary,
) {
    let message = match fault {
        ProblemFault::UntidyInput => text!(
            "A test's input has a stray space, or no line end after its last line. Your program passes that test once the input is tidied. Your teacher decides whether that counts.",
            "Intrarea unui test are un spațiu în plus sau îi lipsește ultimul sfârșit de linie. Programul tău trece acel test odată ce intrarea este curățată. Profesorul hotărăște dacă asta contează."
        ),
        ProblemFault::TypedInput => text!(
            "The expected answers also hold the input as it was typed, and apart from that your output is the same. Your teacher decides whether that counts.",
            "Răspunsurile așteptate conțin și datele tastate, iar în rest programul tău afișează același lucru. Profesorul hotărăște dacă asta contează."
        ),
        ProblemFault::NumberSpelling => text!(
            "Your numbers are equal to the answer's, and only spelt differently, as 5.0 is from 5. Your teacher decides whether that counts.",
            "Numerele tale sunt egale cu cele din răspuns, doar scrise altfel, ca 5.0 față de 5. Profesorul hotărăște dacă asta contează."
        ),
        ProblemFault::NumberRounding => text!(
            "Your numbers are within 0.000001 of the answer's. Your teacher decides whether that counts.",
            "Numerele tale diferă cu cel mult 0,000001 de cele din răspuns. Profesorul hotărăște dacă asta contează."
        ),
        ProblemFault::LetterCase | ProblemFault::OutputShape => return,
    };
    let shown = result.smallest_failure(problem);
    let explained = shown.filter(|test| gain.gains.contains(test));
    // The failure that she is shown may have a cause of its own, which then comes first.
    // So does the line that spells a number otherwise, which the statement may have ruled out.
    let is_first = explained.is_some()
        && !matches!(
            fault,
            ProblemFault::NumberSpelling | ProblemFault::NumberRounding
        );
    let role = if is_first { Role::Proved } else { Role::Aside };
    let mut finding = Finding::new(FindingKind::ProblemAtFault, role, message);
    finding.test = explained.or(gain.gains.first().copied());
    finding.would_score = Some(gain.without_fault);
    if is_first && diagnose::excuses(&finding, problem) {
        result.findings.clear();
    }
    diagnose::join(result, &[finding]);
}
