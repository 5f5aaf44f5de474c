//! The comment that goes with a grade to Moodle, and how it is known again when the worksheet comes back.

use anyhow::Result;
use regex_lite::Regex;

use crate::grading::{MarkedWork, StudentRow, shown};
use crate::model::{ChangeKind, Lang, ProblemSummary, Text, Verdict, text};

/// Matches what [`sentences`] gave on an earlier run, as HTML or as the plain text that Moodle exports.
pub struct OwnSentences(Regex);

impl OwnSentences {
    pub fn new(problems: &[ProblemSummary]) -> Result<Self> {
        let either = |words: Vec<String>| {
            Vec::from_iter(words.iter().map(|it| regex_lite::escape(it))).join("|")
        };
        let names = either(problems.iter().map(|it| it.name.clone()).collect());
        let verdicts = Verdict::OF_PROGRAMS
            .into_iter()
            .chain([Verdict::NotSubmitted])
            .map(Verdict::name);
        let verdicts = either(verdicts.flat_map(|name| [name.en, name.ro]).collect());
        let score = r"(?:score|punctaj) ([\d.]+) (?:out of|din) [\d.]+\.";
        let sentence = format!(
            r"(?:{names}):(?: {score}(?: (?:{verdicts})\.)?(?: \[[^\]]*\])?| (?:{verdicts})\.)"
        );
        Ok(Self(Regex::new(&format!(
            r"(?:<p[^<>]*>)?{sentence}(?:</p>)?\s*"
        ))?))
    }

    /// The sum of the scores that cairn stated in a comment.
    pub fn total(&self, comment: &str) -> Option<f64> {
        let scores = self
            .0
            .captures_iter(comment)
            .filter_map(|it| it.get(1)?.as_str().parse::<f64>().ok());
        scores.reduce(|a, b| a + b)
    }

    /// What a person wrote in it.
    pub fn rest(&self, comment: &str) -> String {
        self.0.replace_all(comment, "").into_owned()
    }
}

/// One for each problem. They leave out the result's message, which may quote a test.
pub fn sentences(row: &StudentRow, problems: &[ProblemSummary], lang: Lang) -> Vec<String> {
    let sentence = |work: &MarkedWork| {
        let problem = &problems[work.result.problem];
        format!(
            "{}: {}",
            problem.name,
            story(work, problem.max_score).get(lang)
        )
    };
    row.works.iter().map(sentence).collect()
}

/// The score, the verdict unless something has overruled it, and in brackets what changed the score.
fn story(work: &MarkedWork, max_score: f64) -> Text {
    let verdict = work.result.verdict.name().then("", Text::verbatim("."));
    let Some(score) = work.score.map(shown) else {
        return verdict;
    };
    let changes = &work.marking.changes;
    let mut story = text!(
        "score {score} out of {max_score}.",
        "punctaj {score} din {max_score}."
    );
    if !changes
        .iter()
        .any(|it| matches!(it.kind, ChangeKind::Slip | ChangeKind::Points))
    {
        story = story.then(" ", verdict);
    }
    match Text::join(changes.iter().map(|it| it.reason.clone()), "; ") {
        Some(Text { en, ro }) => {
            let [en, ro] = [en, ro].map(|it| it.replace('[', "(").replace(']', ")"));
            story.then(" ", text!("[{en}]", "[{ro}]"))
        }
        None => story,
    }
}
