//! Runs a program on an input of its author's own, as if that were one of the problem's tests.

use anyhow::{Result, bail, ensure};

use crate::base::{Data, encoding, test_data};
use crate::diagnose::{self, Lab, Tests};
use crate::judge::{Job, Judge, MAX_SHOWN_BYTES, Trial, prepare};
use crate::model::{Io, Submission, Text, Usage, Verdict, text};
use crate::problem::{Answer, Checker, Input, Program, Suite, TestPlan};

pub struct OwnRun {
    pub trial: Trial,
    /// `None` if it ended well, and nothing says whether its output is right.
    pub verdict: Option<Verdict>,
    pub reason: Text,
    pub expected: Option<String>,
    pub usage: Option<Usage>,
    pub is_dialogue: bool,
    pub is_call: bool,
    /// The output is right, though it is not the expected one.
    pub is_another_answer: bool,
}

impl OwnRun {
    pub fn output_heading(&self) -> Text {
        match &self.trial.written.file {
            _ if self.is_dialogue => text!(
                "Dialogue: < the judge, > your program",
                "Dialog: < evaluatorul, > programul tău"
            ),
            _ if self.is_call => text!("Your function returned", "Funcția ta a returnat"),
            Some(file) => text!(
                "Your program wrote in {file}",
                "Programul tău a scris în {file}"
            ),
            None => text!("Your program wrote", "Programul tău a scris"),
        }
    }

    pub fn screen_heading(&self) -> Text {
        text!(
            "On the screen, which is not judged",
            "Pe ecran, care nu se evaluează"
        )
    }
}

/// The problem's validator turns the input down.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(#[source] Text);

/// Unless it `may_tell`, nothing is learnt of the right answer, not even from a verdict.
pub fn run(
    suite: &Suite,
    submission: &Submission,
    input: &Data,
    may_tell: bool,
    judge: &Judge,
) -> Result<OwnRun> {
    let problem = &suite.problem;
    let is_interactive = problem.io == Io::Interactive;
    ensure!(
        problem.io != Io::OutputOnly,
        text!(
            "this problem takes no program",
            "la această problemă nu se trimite niciun program"
        )
    );
    ensure!(
        may_tell || !is_interactive,
        text!(
            "in a contest, an interactive problem is tried only by sending the program",
            "în concurs, o problemă interactivă se încearcă doar trimițând programul"
        )
    );
    let scratch = tempfile::tempdir_in(judge.tests_folder())?;
    let input = ended(test_data::clean(input, scratch.path())?)?;
    // Where groups differ, the last one usually allows the most.
    let Some(model) = problem.tests.last() else {
        bail!(text!("the problem has no tests", "problema nu are teste"))
    };
    check_call(suite, &input)?;
    for validator in &model.validators {
        if let Some(Text { en, ro }) = judge.validate(validator, &input)? {
            bail!(BadInput(text!(
                "the statement does not allow this input: {en}",
                "enunțul nu permite această intrare: {ro}"
            )));
        }
    }
    let answer = match (may_tell, is_interactive) {
        (false, _) => None,
        (true, true) => Some(Answer::Given(Vec::new().into())),
        (true, false) => answer(suite, &input)?,
    };
    let is_checked = answer.is_some();
    let plan = TestPlan {
        name: "1".into(),
        origin: text!("your input", "intrarea ta"),
        input: Input::Given(input),
        answer: answer.unwrap_or(Answer::Given(Vec::new().into())),
        checker: if is_checked {
            model.checker.clone()
        } else {
            Checker::Compare(crate::problem::compare::Mode::Exact)
        },
        validators: Vec::new(),
        ..model.clone()
    };
    let one = suite.with_tests(prepare::tests(
        problem,
        &[plan],
        Some(judge),
        scratch.path(),
    )?);
    let mut trial = judge.trial(Job::new(submission, &one, 0), is_checked)?;
    let summary = one.summary()?;
    trial.result.findings =
        diagnose::observe(&trial.result, &summary, judge.languages(), Tests::All);
    let lab = Lab::new(judge, std::slice::from_ref(&one));
    let explanation = diagnose::explain(&trial.result, &summary, &lab, Tests::All)?;
    diagnose::join(&mut trial.result, &explanation.findings);
    diagnose::rules::check(&mut trial.result, problem, judge.languages(), &[]);
    let (result, answer) = (&trial.result, &one.tests[0].answer);
    let failure = result.tests.first().and_then(|it| it.failure.as_ref());
    let expected = (is_checked && !is_interactive)
        .then(|| answer.start(MAX_SHOWN_BYTES))
        .transpose()?
        .map(|it| encoding::for_display(&it, true));
    let is_another_answer = result.verdict == Verdict::Accepted
        && !matches!(model.checker, Checker::Value(_))
        && expected
            .as_ref()
            .is_some_and(|it| differs(it, &trial.written.output));
    Ok(OwnRun {
        verdict: Some(result.verdict).filter(|&it| is_checked || it != Verdict::Accepted),
        reason: match failure {
            Some(failure) => failure.message.clone(),
            None if result.tests.is_empty() => result.message.clone(),
            None if is_interactive => text!(
                "the judge accepts this dialogue",
                "evaluatorul acceptă acest dialog"
            ),
            None if is_another_answer => text!(
                "the answer is right, and it is not the only one that is",
                "răspunsul este corect, dar nu este singurul corect"
            ),
            None if is_checked => text!("the answer is right", "răspunsul este corect"),
            None => text!(
                "it ran to its end; check the output yourself",
                "a rulat până la capăt; verifică tu ce a afișat"
            ),
        },
        expected,
        is_dialogue: is_interactive,
        is_call: problem.calls.is_some(),
        is_another_answer,
        usage: result.tests.first().map(|it| it.usage),
        trial,
    })
}

fn check_call(suite: &Suite, input: &Data) -> Result<()> {
    let Some(calls) = &suite.problem.calls else {
        return Ok(());
    };
    let typed = encoding::decode(&input.read()?);
    let mut examples = Vec::new();
    for test in suite.tests.iter().filter(|it| it.example) {
        examples.push(encoding::decode(&test.input.read()?).trim().to_owned());
    }
    if calls.allows(&typed) || examples.iter().any(|it| it == typed.trim()) {
        return Ok(());
    }
    let model = examples
        .into_iter()
        .next()
        .unwrap_or_else(|| calls.pattern());
    bail!(BadInput(text!(
        "type one call such as {model}, with as many arguments, each a plain value",
        "scrie un singur apel precum {model}, cu tot atâtea argumente, fiecare scris direct ca valoare"
    )))
}

/// In more than spaces. Both may have been cut, at different words.
fn differs(expected: &str, output: &str) -> bool {
    let letters = |text| str::split_whitespace(text).flat_map(str::chars);
    let is_cut = expected.len().max(output.len()) as u64 + 4 > MAX_SHOWN_BYTES;
    match is_cut {
        true => letters(expected).zip(letters(output)).any(|(a, b)| a != b),
        false => expected.split_whitespace().ne(output.split_whitespace()),
    }
}

/// A last line that was typed has no line end, which a strict validator demands.
fn ended(input: Data) -> Result<Data> {
    let Data::Memory(bytes) = &input else {
        return Ok(input);
    };
    Ok(if bytes.ends_with(b"\n") {
        input
    } else {
        [bytes, &b"\n"[..]].concat().into()
    })
}

/// From the test that has this input, or else from a solution.
fn answer(suite: &Suite, input: &Data) -> Result<Option<Answer>> {
    let content = crate::base::cache::Key::of_content(input.open()?)?;
    let stored = suite.tests.iter().find(|it| it.contents[0] == content);
    let accepted = || {
        suite
            .problem
            .samples
            .iter()
            .find(|it| it.accepted)
            .map(|it| Program::Source(it.code.clone()))
    };
    let solved = || {
        suite
            .problem
            .solution
            .clone()
            .or_else(accepted)
            .map(Answer::SolvedBy)
    };
    Ok(stored
        .map(|it| Answer::Given(it.answer.clone()))
        .or_else(solved))
}
