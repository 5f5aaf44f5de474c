//! Names the loop in which a run was stopped, and tells an endless one from a slow one.
//!
//! No run can prove that a loop never ends. It is called endless only if it has turned more often
//! than the input has bytes, and either reads at each turn or has steering variables that stand still.

use std::time::Duration;

use super::loops::Loop;
use crate::diagnose::Case;
use crate::diagnose::case::FailedTest;
use crate::diagnose::source::Source;
use crate::judge::Observed;
use crate::model::{Cause, Excerpt, Finding, FindingKind, Role, text};
use crate::sandbox::Ending;

const READS: &str =
    "scanf|fscanf|getchar|getc|fgetc|gets|fgets|getline|cin|fin|read|readln|readline|readLine";
/// An input is small if it has at most this many bytes, and no number of more digits.
const SMALL_BYTES: u64 = 200;
const SMALL_DIGITS: usize = 3;

/// What a loop did between the last two reports.
struct Activity<'a> {
    of: &'a Loop,
    turns: u64,
    has_changed: bool,
}

pub fn finding(case: &Case, failed: FailedTest, loops: &[Loop], run: &Observed) -> Option<Finding> {
    if run.ending == Ending::Exited(0) {
        return None;
    }
    let (source, input) = (&case.source, &failed.test.input);
    let active = last_report(loops, run)?;
    let outlasts_input = |it: &Activity| it.turns > input.size;
    let stands_still =
        |it: &Activity| outlasts_input(it) && !it.has_changed && !it.of.steering.is_empty();
    let is_outermost = |inner: &&Activity| {
        let holds = |outer: &Loop| {
            outer.whole.start < inner.of.whole.start && inner.of.whole.start < outer.whole.end
        };
        !active.iter().any(|outer| holds(outer.of))
    };
    // Of equals this takes the last, since a function mostly stands before its callers.
    let busy = active
        .iter()
        .filter(is_outermost)
        .max_by_key(|it| stands_still(it))?;
    let reads_in_condition = busy.of.condition.clone().any(|at| source.is(at, READS));
    let is_too_slow = failed.failure.cause == Cause::TooSlow;

    let (kind, words) = if (outlasts_input(busy) && reads_in_condition)
        || (stands_still(busy) && reads_its_steering(source, busy.of))
    {
        let words = text!(
            "This loop never ends: it goes on reading when there is nothing more that it can read. Make it stop at the end of the input, or when a read fails.",
            "Această buclă nu se termină: continuă să citească și când nu mai are ce citi. Oprește-o la sfârșitul datelor sau când o citire eșuează."
        );
        (FindingKind::EndlessLoop, words)
    } else if stands_still(busy) {
        let words = text!(
            "This loop does not end: it keeps going round, and the values in its condition no longer change. Check the condition, and that every turn brings the loop closer to its end.",
            "Această buclă nu se termină: se tot repetă, iar valorile din condiția ei nu se mai schimbă. Verifică condiția și dacă fiecare pas apropie bucla de sfârșit."
        );
        (FindingKind::EndlessLoop, words)
    } else if (is_too_slow && is_small(input)) || failed.failure.cause == Cause::TooMuchOutput {
        let words = text!(
            "This loop was still going round when the program was stopped. Check that its condition can become false. If it can, the loop takes far too many steps.",
            "Această buclă încă se repeta când programul a fost oprit. Verifică dacă poate deveni falsă condiția ei. Dacă da, bucla face mult prea mulți pași."
        );
        (FindingKind::LongLoop, words)
    } else if is_too_slow {
        let words = text!(
            "The time ran out in this loop. Count its steps for the largest input, with those of any loop inside it. If it does end, look for a method that needs far fewer.",
            "Timpul a expirat în această buclă. Numără-i pașii pentru datele cele mai mari, cu tot cu buclele din ea. Dacă se termină, caută o metodă care face mult mai puțini."
        );
        (FindingKind::LongLoop, words)
    } else {
        return None;
    };
    let finding = Finding::new(kind, Role::Cause, words);
    Some(
        finding
            .at(source.place(busy.of.keyword))
            .on_test(failed.position),
    )
}

/// `None` if the program spent most of its time after that report, where there is no probe.
fn last_report<'a>(loops: &'a [Loop], run: &Observed) -> Option<Vec<Activity<'a>>> {
    let (_, report) = run.stderr.rsplit_once("cairn-time ")?;
    let mut lines = report.lines();
    let time = Duration::from_millis(lines.next()?.parse().ok()?);
    let activity = |line: &str| {
        let mut numbers = line.strip_prefix("cairn-loop ")?.split(' ');
        Some(Activity {
            of: loops.get(numbers.next()?.parse::<usize>().ok()?)?,
            turns: numbers.next()?.parse().ok()?,
            has_changed: numbers.next()? != "0",
        })
    };
    (time >= run.usage.cpu / 3).then(|| lines.map_while(activity).collect())
}

fn reads_its_steering(source: &Source, of: &Loop) -> bool {
    let reads = of.whole.clone().filter(|&at| source.is(at, READS));
    let mut named = reads
        .flat_map(|at| source.statement(at))
        .map(|at| source.text(at));
    named.any(|name| of.steering.iter().any(|it| it == name))
}

fn is_small(input: &Excerpt) -> bool {
    let mut numbers = input.text.split(|it: char| !it.is_ascii_digit());
    input.size <= SMALL_BYTES && numbers.all(|it| it.len() <= SMALL_DIGITS)
}
