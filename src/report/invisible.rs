//! Shows the white space of two outputs that would otherwise look alike.

use crate::authoring::own_input::OwnRun;
use crate::model::{Cause, Excerpt, Failure, Io, ProblemSummary, Text, Verdict, text};

pub fn legend() -> Text {
    text!(
        "· is a space, → a tab, ␣ another blank and ↵ the end of a line.",
        "· este un spațiu, → un tab, ␣ alt caracter alb, iar ↵ sfârșitul unui rând."
    )
}

/// Both texts with their white space spelt out, if that is where they first differ.
pub fn revealed(answer: &str, output: &str) -> Option<[String; 2]> {
    let both = [answer, output];
    let lines = both.map(Excerpt::lines_of);
    if lines[0] == lines[1] {
        // Only the ends of lines are left to differ.
        return (answer != output).then(|| both.map(|it| spelt_out(it, "↵\n")));
    }
    let mut pairs = lines[0].iter().zip(&lines[1]);
    let first = pairs.find(|(right, written)| right != written);
    let is_invisible =
        has_same_ink(answer, output) || first.is_some_and(|(a, b)| has_same_ink(a, b));
    is_invisible.then(|| lines.map(|it| spelt_out(&it.join("\n"), "\n")))
}

/// The answer and the output as [`revealed`], where the two are shown side by side.
pub fn of_failure(
    problem: &ProblemSummary,
    answer: &Excerpt,
    failure: &Failure,
) -> Option<[Excerpt; 2]> {
    let is_compared = matches!(failure.cause, Cause::Rejected | Cause::PartlyRight);
    if !is_compared || problem.io == Io::Interactive || failure.far_difference(answer).is_some() {
        return None;
    }
    let output = &failure.output;
    let [right, written] = revealed(&answer.text, &output.text)?;
    let excerpt = |text: String, whole: &Excerpt| Excerpt {
        text,
        size: whole.size,
    };
    Some([excerpt(right, answer), excerpt(written, output)])
}

/// What a run on an input of the student's own wrote, and what it should have.
pub struct Outputs {
    pub written: String,
    pub expected: Option<String>,
    /// There is one if their white space is spelt out.
    pub legend: Option<Text>,
}

impl Outputs {
    pub fn of(run: &OwnRun) -> Self {
        let written = &run.trial.written.output;
        let is_wrong = run.verdict == Some(Verdict::WrongAnswer) && !run.is_dialogue;
        let answer = run.expected.as_ref().filter(|_| is_wrong);
        match answer.and_then(|answer| revealed(answer, written)) {
            Some([expected, written]) => Self {
                written,
                expected: Some(expected),
                legend: Some(legend()),
            },
            None => Self {
                written: written.clone(),
                expected: run.expected.clone(),
                legend: None,
            },
        }
    }
}

fn has_same_ink(a: &str, b: &str) -> bool {
    let is_ink = |c: &char| !c.is_whitespace();
    a.chars().filter(is_ink).eq(b.chars().filter(is_ink))
}

fn spelt_out(text: &str, line_end: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' => shown += line_end,
            ' ' => shown.push('·'),
            '\t' => shown.push('→'),
            _ if c.is_whitespace() && !c.is_control() => shown.push('␣'),
            _ => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::revealed;

    #[test]
    fn white_space_is_shown_only_where_it_is_the_difference() {
        let shown = |a, b| revealed(a, b).map(|it| it.join("|"));
        assert_eq!(shown("1 2\n", "1\t2 \n").unwrap(), "1·2|1→2");
        assert_eq!(shown("1 2\n", "1\u{a0}2\n").unwrap(), "1·2|1␣2");
        assert_eq!(shown("1 2\n", "1 2 ").unwrap(), "1·2↵\n|1·2·");
        assert_eq!(shown("1\n2\n", "12\n").unwrap(), "1\n2|12");
        assert_eq!(shown("a b\nc\n", "ab\nd\n").unwrap(), "a·b\nc|ab\nd");
        assert_eq!(shown("1 2\n", "1 3\n"), None);
        assert_eq!(shown("1 2\n", "1 2\n"), None);
    }
}
