//! A program that passes once an input has its last line ended, or loses a stray space.

use anyhow::Result;

use super::{Class, Fault};
use crate::model::{Cause, ProblemFault, SubmissionResult, text};
use crate::problem::{Test, untidy};

/// A larger input was made by a program, and is looked at only if somebody crashed on it.
const TYPED_BYTES: u64 = 1 << 16;

/// An input that is not tidy.
struct Untidy {
    position: usize,
    size: u64,
    lacks_line_end: bool,
}

pub fn inputs(class: &Class) -> Result<Option<Fault>> {
    let problem = &class.suite.problem;
    if !problem.has_typed_inputs() || problem.tidies_inputs {
        return Ok(None);
    }
    let tidy = |test: &mut Test| {
        if let Some(input) = untidy::tidied(&test.input, class.judge.tests_folder())? {
            test.input = input;
        }
        Ok(())
    };
    let suspects = untidy_tests(class, |position, size| {
        let mut causes = class.programs.iter().filter_map(|it| cause(it, position));
        size <= TYPED_BYTES || causes.any(|it| matches!(it, Cause::ExitCode(_)))
    })?;
    let probes = class.programs.iter().map(|it| probe(it, &suspects));
    let probed = class.run_again(&Vec::from_iter(probes.map(Vec::from_iter)), &tidy)?;
    let mut passed = probed
        .iter()
        .flatten()
        .filter(|(_, credit)| **credit >= 1.0);
    let Some((&example, _)) = passed.next() else {
        return Ok(None);
    };

    // Another program may pass only while the input is as it is, and the teacher has to know that.
    let all = untidy_tests(class, |_, _| true)?;
    let wanted = class.programs.iter().zip(&probed).map(|(program, probe)| {
        let gains = probe.values().any(|credit| *credit >= 1.0);
        let positions = all.iter().map(|it| it.position);
        Vec::from_iter(positions.filter(|&at| gains || program.tests[at].credit > 0.0))
    });
    let scores = class.scores(&class.run_again(&Vec::from_iter(wanted), &tidy)?);
    let name = &class.suite.tests[example].name;
    let evidence = if all
        .iter()
        .any(|it| it.position == example && it.lacks_line_end)
    {
        text!(
            "The input of test {name} has no line end after its last line, which a program gets at the keyboard.",
            "Intrarea testului {name} nu are sfârșit de linie după ultima linie, așa cum primește un program de la tastatură."
        )
    } else {
        text!(
            "The input of test {name} has a stray space or an empty line, which nobody can see.",
            "Intrarea testului {name} are un spațiu sau o linie goală în plus, care nu se vede."
        )
    };
    Ok((class.count_gaining(&scores) > 0).then_some(Fault {
        kind: ProblemFault::UntidyInput,
        evidence,
        scores,
    }))
}

/// Among those that `is_wanted` picks by their position and size.
fn untidy_tests(class: &Class, is_wanted: impl Fn(usize, u64) -> bool) -> Result<Vec<Untidy>> {
    let mut found = Vec::new();
    for (position, test) in class.suite.tests.iter().enumerate() {
        let size = test.input.size()?;
        if is_wanted(position, size) && untidy::is_untidy(&test.input)? {
            found.push(Untidy {
                position,
                size,
                lacks_line_end: test.input.last_byte()? != Some(b'\n'),
            });
        }
    }
    Ok(found)
}

fn cause(program: &SubmissionResult, position: usize) -> Option<&Cause> {
    Some(&program.tests[position].failure.as_ref()?.cause)
}

/// The smallest of these tests that the program may have failed by the input's fault.
fn probe(program: &SubmissionResult, tests: &[Untidy]) -> Option<usize> {
    let copes_with_no_line_end = tests
        .iter()
        .any(|it| it.lacks_line_end && cause(program, it.position).is_none());
    let is_suspect = |test: &&Untidy| match cause(program, test.position) {
        None | Some(Cause::NoFile { .. }) => false,
        // Such a run costs the whole time limit, and only the wait for a line end makes it endless.
        Some(Cause::TooSlow | Cause::Waited) => {
            test.lacks_line_end
                && !copes_with_no_line_end
                && !program.tests[test.position].borderline
        }
        Some(_) => true,
    };
    let smallest = tests.iter().filter(is_suspect).min_by_key(|it| it.size);
    smallest.map(|it| it.position)
}
