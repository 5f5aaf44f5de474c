//! Finds students who went wrong in the same way, so that a teacher knows what to teach again.
//!
//! Two submissions share a mistake if they fail the same tests with the same verdicts, and give
//! the same wrong answers from start to end. White space does not count.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{ProblemSummary, Student, SubmissionResult, TestSummary, Text, Verdict, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// A position among the problems that were graded.
    pub problem: usize,
    /// Two or more.
    pub students: Vec<Student>,
    /// The position of the smallest test that they fail.
    pub smallest: usize,
    /// A sentence that names nobody.
    pub summary: Text,
}

/// How one test was failed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Symptom<'a> {
    test: usize,
    verdict: Verdict,
    /// `None` if it gave none. What a program wrote before it was stopped is chance.
    answer: Option<Answer<'a>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Answer<'a> {
    Hash(u64),
    /// Of a dialogue, or of a short answer that was stored without its hash.
    Words(Vec<&'a str>),
}

/// The largest group comes first.
pub fn group(problems: &[ProblemSummary], all: &[Arc<SubmissionResult>]) -> Vec<Mistake> {
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (position, result) in all.iter().enumerate() {
        if result.score.is_some()
            && let Some(symptoms) = symptoms(result)
        {
            let key = (result.problem, symptoms);
            alike.entry(key).or_default().push(position);
        }
    }
    let mut shared = Vec::from_iter(alike.into_iter().filter(|(_, results)| results.len() > 1));
    shared.sort_by_key(|(_, results)| (Reverse(results.len()), results[0]));
    shared
        .into_iter()
        .filter_map(|((problem, symptoms), results)| {
            let tested = &problems[problem];
            let smallest = all[results[0]].smallest_failure(tested)?;
            Some(Mistake {
                summary: summary(results.len(), &symptoms, &tested.tests[smallest]),
                problem,
                students: results.iter().map(|&at| all[at].student.clone()).collect(),
                smallest,
            })
        })
        .collect()
}

/// `None` if the end of some wrong answer is not known.
fn symptoms(result: &SubmissionResult) -> Option<Vec<Symptom<'_>>> {
    let runs = result.tests.iter().enumerate();
    (runs.filter_map(|(test, run)| Some((test, run.verdict, run.failure.as_ref()?))))
        .map(|(test, verdict, failure)| {
            let answer = match (verdict, failure.output_hash, &failure.output) {
                (Verdict::WrongAnswer, Some(hash), _) => Some(Answer::Hash(hash)),
                (Verdict::WrongAnswer, None, output) if output.is_cut() => return None,
                (Verdict::WrongAnswer, None, output) => Some(Answer::Words(
                    output.text.split_ascii_whitespace().collect(),
                )),
                _ => None,
            };
            Some(Symptom {
                test,
                verdict,
                answer,
            })
        })
        .collect()
}

fn summary(count: usize, symptoms: &[Symptom], smallest: &TestSummary) -> Text {
    let mut verdicts = symptoms.iter().map(|symptom| symptom.verdict);
    let shared = verdicts
        .next()
        .filter(|&first| verdicts.all(|it| it == first));
    let (en, ro) = match shared {
        Some(Verdict::WrongAnswer) => (
            "give the same wrong answers",
            "dau aceleași răspunsuri greșite",
        ),
        Some(Verdict::TimeLimit) => (
            "run out of time on the same tests",
            "depășesc timpul la aceleași teste",
        ),
        Some(Verdict::MemoryLimit) => (
            "run out of memory on the same tests",
            "depășesc memoria la aceleași teste",
        ),
        Some(Verdict::RuntimeError) => (
            "crash on the same tests",
            "se opresc cu eroare la aceleași teste",
        ),
        Some(Verdict::NoOutput) => (
            "leave no output file on the same tests",
            "nu creează fișierul de ieșire la aceleași teste",
        ),
        _ => (
            "fail the same tests in the same way",
            "pică aceleași teste în același fel",
        ),
    };
    let name = &smallest.name;
    let (case, caz) = match smallest.input.quotable() {
        Some(input) => (format!("input {input}"), format!("intrarea {input}")),
        None => (format!("test {name}"), format!("testul {name}")),
    };
    // Romanian puts "de" between a noun and a number that ends in 20 to 99, or in 00.
    let de = if (1..20).contains(&(count % 100)) {
        ""
    } else {
        " de"
    };
    text!(
        "These {count} {en}; the smallest case is {case}.",
        "Aceste {count}{de} programe {ro}; cel mai mic caz este {caz}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::fixtures::{excerpt, not_compiled, problem, result};

    fn writing(output: &str, pattern: &str) -> SubmissionResult {
        let mut result = result(&problem(1, 4), "s", pattern);
        for failure in result.tests.iter_mut().flat_map(|run| &mut run.failure) {
            failure.output = excerpt(output);
        }
        result
    }

    /// Each student is named after her position.
    fn mistakes(results: Vec<SubmissionResult>) -> Vec<Mistake> {
        let named = |(at, result): (usize, _)| {
            Arc::new(SubmissionResult {
                student: Student::named(&at.to_string()),
                ..result
            })
        };
        group(
            &[problem(1, 4)],
            &Vec::from_iter(results.into_iter().enumerate().map(named)),
        )
    }

    fn groups(results: Vec<SubmissionResult>) -> Vec<Vec<usize>> {
        let positions = |found: Mistake| {
            found
                .students
                .iter()
                .map(|it| it.name.parse().unwrap())
                .collect()
        };
        mistakes(results).into_iter().map(positions).collect()
    }

    #[test]
    fn tests_verdicts_and_wrong_answers_must_all_agree() {
        let results = vec![
            writing("half", "..TT"),
            writing("", "..TT"),
            writing("1\n", "..WW"),
            writing("2\n", "..WW"),
            writing("1\n", ".WWW"),
            writing("1\n", "..WR"),
            writing("1", "..WW"),
            writing(" 1 \r\n", "..WW"),
        ];
        assert_eq!(groups(results), [vec![2, 6, 7], vec![0, 1]]);
    }

    #[test]
    fn long_answers_agree_only_by_their_hashes() {
        let long = |hash| {
            let mut result = writing(&"7\n".repeat(400), "W...");
            result.tests[0].failure.as_mut().unwrap().output_hash = hash;
            result
        };
        let results = [Some(1), Some(2), Some(1), None, None].map(long);
        assert_eq!(groups(results.into()), [[0, 2]]);
    }

    #[test]
    fn only_judged_failures_are_grouped() {
        let unjudged = SubmissionResult {
            score: None,
            ..writing("1", "W")
        };
        for result in [
            writing("", "."),
            not_compiled(&problem(1, 4), "s"),
            unjudged,
        ] {
            assert!(groups(vec![result; 2]).is_empty());
        }
    }

    #[test]
    fn the_summary_quotes_the_smallest_input() {
        let mistakes = mistakes(vec![writing("1", ".W.W"); 20]);
        assert_eq!(mistakes[0].smallest, 1);
        let expected = text!(
            "These 20 give the same wrong answers; the smallest case is input 18.",
            "Aceste 20 de programe dau aceleași răspunsuri greșite; cel mai mic caz este intrarea 18."
        );
        assert_eq!(mistakes[0].summary, expected);
    }
}
