//! A failed test: its input, and the program's output beside the right one.

use askama::Template;
use similar::{Algorithm, DiffTag};

use super::Translator;
use super::listing::Listing;
use super::prose::Prose;
use crate::model::{Cause, Excerpt, Failure, Io, ProblemSummary, SubmissionResult, Text, Verdict};
use crate::report::invisible;
use crate::report::own_names::OwnNames;

/// How many equal lines are shown before the first difference.
const CONTEXT: usize = 3;

#[derive(Template)]
#[template(path = "case.html")]
pub struct Case {
    t: Translator,
    name: String,
    verdict: Verdict,
    reason: Prose,
    panes: Vec<Listing>,
    /// For white space that is spelt out.
    legend: Option<Text>,
    teacher_message: Option<String>,
    stderr: String,
}

impl Case {
    /// `None` if the test was passed.
    pub fn new(
        t: Translator,
        problem: &ProblemSummary,
        result: &SubmissionResult,
        names: &OwnNames,
        position: usize,
    ) -> Option<Self> {
        let (test, run) = (problem.tests.get(position)?, result.tests.get(position)?);
        let failure = run.failure.as_ref()?;
        let (given, wrote) = match problem.io {
            Io::Calls => (
                t.say("Call", "Apel"),
                t.say("The function returned", "Funcția a returnat"),
            ),
            _ => (
                t.say("Input", "Intrare"),
                t.say("The program wrote", "Programul a scris"),
            ),
        };
        let mut panes = vec![Listing::data(t, given, &test.input, 0)];
        let revealed = invisible::of_failure(problem, &test.answer, failure);
        if problem.io == Io::Interactive {
            panes.push(Listing::transcript(t, &failure.output));
        } else if let Some([answer, output]) = &revealed {
            panes.extend(outputs(t, wrote, answer, output, failure));
        } else {
            panes.extend(outputs(t, wrote, &test.answer, &failure.output, failure));
        }
        Some(Self {
            t,
            name: test.name.clone(),
            verdict: run.verdict,
            reason: t.prose(&names.text(&failure.message)),
            panes,
            legend: revealed.map(|_| invisible::legend()),
            teacher_message: failure.teacher_message.clone(),
            stderr: names.said(failure.stderr.trim_end()),
        })
    }
}

fn outputs(
    t: Translator,
    wrote: &'static str,
    answer: &Excerpt,
    output: &Excerpt,
    failure: &Failure,
) -> [Listing; 2] {
    let right = t.say("Right answer", "Răspunsul corect");
    if let Some(difference) = failure.far_difference(answer) {
        return [
            Listing::window(t, right, &difference.answer, answer, "✓"),
            Listing::window(t, wrote, &difference.output, output, "✗"),
        ];
    }
    let changes = match failure.cause {
        Cause::Rejected | Cause::PartlyRight => changes(answer, output),
        _ => Vec::new(),
    };
    let first = changes.first().map_or(0, |change| change.old_range().start);
    let skipped = first.saturating_sub(CONTEXT);
    let mut answer = Listing::data(t, right, answer, skipped);
    let mut output = Listing::data(t, wrote, output, skipped);
    for change in changes {
        let (old, new) = (change.old_range(), change.new_range());
        answer.mark(old.start + 1..=old.end, "✓");
        output.mark(new.start + 1..=new.end, "✗");
        for (right, written) in old.zip(new) {
            answer.contrast(right + 1, &mut output, written + 1);
        }
    }
    [answer, output]
}

fn changes(answer: &Excerpt, output: &Excerpt) -> Vec<similar::DiffOp> {
    let [old, new] = Excerpt::comparable([answer, output]);
    let mut edits = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    edits.retain(|edit| edit.tag() != DiffTag::Equal);
    edits
}
