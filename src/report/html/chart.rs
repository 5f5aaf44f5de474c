//! How the class did on one problem: the spread of scores, and the tests that failed most.

use std::cmp::Reverse;

use askama::Template;

use super::{Points, Translator};
use crate::model::{ProblemSummary, Verdict};
use crate::report::named::NamedResult;

/// A bar for each tenth of the points, and one for full points.
const BARS: usize = 11;
/// In the units of the template's `viewBox`.
const TALLEST_BAR: usize = 150;
const HARDEST_TESTS: usize = 6;
const INPUT_CHARS: usize = 24;

#[derive(Template)]
#[template(path = "chart.html")]
pub struct Chart<'a> {
    t: Translator,
    students: usize,
    solved: usize,
    mean: Points,
    median: Points,
    bars: Vec<Bar>,
    /// How many submissions ran.
    tested: usize,
    hardest: Vec<HardTest<'a>>,
}

struct Bar {
    from: Points,
    count: usize,
    height: usize,
}

struct HardTest<'a> {
    name: &'a str,
    input: String,
    failed: usize,
}

impl<'a> Chart<'a> {
    pub fn new(t: Translator, problem: &'a ProblemSummary, entries: &[NamedResult]) -> Self {
        let results = || entries.iter().map(|entry| entry.result);
        let mut scores: Vec<f64> = entries.iter().filter_map(|it| it.work.score).collect();
        scores.sort_by(f64::total_cmp);
        let count = scores.len();
        let middle = || (scores[(count - 1) / 2] + scores[count / 2]) / 2.0;
        Self {
            t,
            students: entries.len(),
            solved: results().filter(|r| r.verdict == Verdict::Accepted).count(),
            mean: t.points((count > 0).then(|| scores.iter().sum::<f64>() / count as f64)),
            median: t.points((count > 0).then(middle)),
            bars: bars(t, &scores, problem.max_score),
            tested: results().filter(|result| !result.tests.is_empty()).count(),
            hardest: hardest(problem, entries),
        }
    }
}

fn bars(t: Translator, scores: &[f64], max_score: f64) -> Vec<Bar> {
    let step = max_score / (BARS - 1) as f64;
    let mut counts = [0; BARS];
    for score in scores {
        // The nudge keeps a score that is exactly on a step from falling just below it.
        counts[((score / step + 1e-9) as usize).min(BARS - 1)] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    let bar = |(position, count): (usize, usize)| Bar {
        from: t.points(Some(step * position as f64)),
        count,
        height: (count * TALLEST_BAR).div_ceil(most),
    };
    counts.into_iter().enumerate().map(bar).collect()
}

fn hardest<'a>(problem: &'a ProblemSummary, entries: &[NamedResult]) -> Vec<HardTest<'a>> {
    let mut tests: Vec<_> = problem.tests.iter().map(|test| (0, test)).collect();
    for entry in entries {
        for ((failed, _), run) in tests.iter_mut().zip(&entry.result.tests) {
            *failed += usize::from(run.failure.is_some() && run.verdict != Verdict::NotJudged);
        }
    }
    tests.retain(|(failed, _)| *failed > 0);
    tests.sort_by_key(|&(failed, test)| (Reverse(failed), test.input.size, &test.input.text));
    (tests.into_iter().take(HARDEST_TESTS))
        .map(|(failed, test)| {
            let whole = test.input.text.trim().replace('\n', " ↵ ");
            let mut input: String = whole.chars().take(INPUT_CHARS).collect();
            if input.len() < whole.len() {
                input.push('…');
            }
            HardTest {
                name: &test.name,
                input,
                failed,
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_on_a_step_opens_its_bar_and_only_full_points_reach_the_last() {
        let bars = bars(
            Translator(Default::default()),
            &[0.0, 0.09, 0.3, 0.7, 0.99, 1.0],
            1.0,
        );
        let counts: Vec<_> = bars.iter().map(|bar| bar.count).collect();
        assert_eq!(counts, [2, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1]);
    }
}
