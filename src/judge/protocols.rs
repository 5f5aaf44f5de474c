//! Reads what a teacher's checker said, in each of the protocols that checkers speak.
//!
//! Anything outside the protocol is an error, never a guess: it could become a wrong mark.

use std::cmp::Reverse;

use crate::base::decimal;
use crate::model::{Ruling, Text, text};
use crate::problem::Protocol;

const MESSAGE_CHARS: usize = 300;
/// Checkers may count their points in a `float`, which is exact to this part of them.
const ROUNDING: f64 = 1e-6;
/// testlib cuts its verdict's message to fit in this.
const TESTLIB_BYTES: usize = 32 << 10;
/// A CMS checker starts a line for the teacher with this.
const CMS_ADMIN: &str = "ADMIN_MESSAGE:";

/// How much of a test an output earns.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// From 0 to 1.
    pub credit: f64,
    /// The points as an ICPC or a testlib checker gave them, on its own scale.
    pub score: Option<f64>,
    pub message: Option<Text>,
    pub teacher_message: Option<String>,
}

impl From<Ruling> for Decision {
    fn from(ruling: Ruling) -> Self {
        let (credit, message) = match ruling {
            Ruling::Right => (1.0, None),
            Ruling::Wrong(why) => (0.0, Some(why)),
        };
        Self {
            credit,
            score: None,
            message,
            teacher_message: None,
        }
    }
}

pub struct CheckerOutput<'a> {
    pub exit_code: i32,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// The text of a file that it left, by name.
    pub file: &'a dyn Fn(&str) -> Option<String>,
}

/// The error completes a sentence that starts with the checker's name.
pub fn read(protocol: Protocol, said: &CheckerOutput, full_points: f64) -> Result<Decision, Text> {
    let decided = |credit, message: &str| Decision {
        credit,
        score: None,
        message: one_line(message).map(Text::verbatim),
        teacher_message: None,
    };
    match (protocol, said.exit_code) {
        (Protocol::Testlib, code) => {
            let (credit, message) = testlib(code, said.stderr, full_points)?;
            let (points, _) = testlib_points(testlib_verdict(code, said.stderr));
            Ok(Decision {
                score: decimal::parse(points).filter(|_| code == 7),
                ..decided(credit, message)
            })
        }
        (Protocol::Cms, 0) => {
            let outcome = match said.stdout.trim().split_once('\n') {
                Some((first_line, _)) => first_line.trim(),
                None => first_word(said.stdout).0,
            };
            let lines = || said.stderr.lines().map(str::trim);
            // The first kind only names the verdict, for CMS to translate.
            let is_command =
                |line: &&str| line.starts_with("translate:") || line.starts_with(CMS_ADMIN);
            let message = lines().next().filter(|line| !is_command(line));
            let private: String = lines()
                .filter_map(|line| line.strip_prefix(CMS_ADMIN))
                .flat_map(|text| [text, " "])
                .collect();
            Ok(Decision {
                teacher_message: one_line(&private),
                ..decided(share(outcome, 1.0)?, message.unwrap_or_default())
            })
        }
        (Protocol::Olympiad | Protocol::Kilonova, 0) => {
            let (points, message) = first_word(said.stdout);
            Ok(decided(share(points, full_points)?, message))
        }
        (Protocol::Sinol, 0..=2) => {
            let mut lines = said.stdout.lines().map(str::trim);
            let (verdict, message) = (lines.next(), lines.next().unwrap_or_default());
            let credit = match (verdict, lines.next()) {
                (Some("OK"), None | Some("")) => 1.0,
                (Some("OK"), Some(percent)) => share(percent, full_points)?,
                (None | Some(""), _) => {
                    return Err(text!(
                        "printed neither OK nor WRONG",
                        "nu a afișat nici OK, nici WRONG"
                    ));
                }
                _ => 0.0,
            };
            Ok(decided(credit, message))
        }
        (Protocol::Icpc, code @ (42 | 43)) => {
            let credit = match (
                (said.file)("score_multiplier.txt"),
                (said.file)("score.txt"),
            ) {
                _ if code == 43 => 0.0,
                // A pass-fail test has no points to share.
                _ if full_points == 0.0 => 1.0,
                (Some(_), Some(_)) => {
                    return Err(text!(
                        "wrote both score.txt and score_multiplier.txt",
                        "a scris și score.txt, și score_multiplier.txt"
                    ));
                }
                (Some(multiplier), None) => share(multiplier.trim(), 1.0)?,
                (None, Some(points)) => share(points.trim(), full_points)?,
                (None, None) => 1.0,
            };
            Ok(Decision {
                score: (said.file)("score.txt").and_then(|text| decimal::parse(&text)),
                teacher_message: (said.file)("judgemessage.txt").and_then(|text| one_line(&text)),
                ..decided(credit, &(said.file)("teammessage.txt").unwrap_or_default())
            })
        }
        (Protocol::Icpc, code) => Err(text!(
            "ended with exit code {code} instead of 42 or 43",
            "s-a încheiat cu codul {code} în loc de 42 sau 43"
        )),
        (_, code) => Err(own_failure(code)),
    }
}

fn own_failure(code: i32) -> Text {
    text!(
        "reported a failure of its own (exit code {code})",
        "a raportat o eroare proprie (codul {code})"
    )
}

/// The credit and the message. `_pc(N)` exits with N, which may be any other verdict's code too, so
/// only the words tell them apart.
fn testlib(code: i32, stderr: &str, full_points: f64) -> Result<(f64, &str), Text> {
    let verdict = testlib_verdict(code, stderr);
    if let Some((points, message)) = partial_points(code, verdict) {
        // Judges count these to 100, to 200 or to the test's worth, and none counts to 1.
        if full_points == 1.0 && points != "0" {
            return Err(text!(
                "gave `_pc({points})`, but `full_points` does not say out of how many",
                "a dat `_pc({points})`, dar `full_points` nu spune din câte puncte"
            ));
        }
        return Ok((share(points, full_points)?, message));
    }
    match code {
        0 => Ok((1.0, "")),
        1 | 2 | 4 | 8 => Ok((0.0, verdict)),
        7 => {
            let (points, message) = testlib_points(verdict);
            Ok((share(points, full_points)?, message))
        }
        _ => Err(own_failure(code)),
    }
}

/// The points and the message of a verdict that gives points.
fn testlib_points(verdict: &str) -> (&str, &str) {
    first_word(verdict.strip_prefix("points").unwrap_or(verdict))
}

/// Leaves out what was printed before the verdict, which may give the answer away. It is on the last
/// line that starts with one, or else has one. Words later in that line may quote the output.
fn testlib_verdict(code: i32, stderr: &str) -> &str {
    let stderr = &stderr[stderr.floor_char_boundary(stderr.len().saturating_sub(TESTLIB_BYTES))..];
    let words: &[&str] = match code {
        0 => &["ok "],
        1 => &["wrong answer"],
        2 | 4 | 8 => &["wrong output format", "unexpected eof"],
        3 => &["FAIL"],
        7 => &["points "],
        _ => &[],
    };
    let is_verdict = |&at: &usize| {
        let (before, text) = stderr.split_at(at);
        let has_words = words.iter().any(|words| text.starts_with(words));
        (has_words && !before.ends_with(char::is_alphabetic))
            || partial_points(code, text).is_some()
    };
    let line_start = |at: usize| stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    let verdicts = stderr.char_indices().map(|(at, _)| at).filter(is_verdict);
    let start = verdicts.max_by_key(|&at| (at == line_start(at), line_start(at), Reverse(at)));
    stderr[start.unwrap_or(0)..].trim()
}

/// The N of `_pc(N)` and the message, if that is what `verdict` says and `code` agrees.
fn partial_points(code: i32, verdict: &str) -> Option<(&str, &str)> {
    let (points, message) = verdict
        .strip_prefix("partially correct (")?
        .split_once(')')?;
    let number: u32 = points.parse().ok()?;
    // An exit code is one byte. Built for TESTSYS, testlib adds 50.
    let agrees = |base| (i64::from(number) + base) % 256 == i64::from(code);
    (agrees(0) || agrees(50)).then_some((points, message))
}

fn share(word: &str, full_points: f64) -> Result<f64, Text> {
    // A test that is worth 100/3 is paid in full by 33.33.
    let decimals = word
        .rsplit_once(['.', ','])
        .filter(|(_, part)| part.len() > 1 && part.bytes().all(|b| b.is_ascii_digit()));
    let rounding = decimals.map_or(0.0, |(_, part)| 0.5 / 10f64.powi(part.len() as i32));
    match decimal::parse(word) {
        Some(points)
            if (points - full_points).abs() <= rounding.max(ROUNDING * full_points.max(1.0)) =>
        {
            Ok(1.0)
        }
        Some(points) if (0.0..full_points).contains(&points) => Ok(points / full_points),
        _ => Err(text!(
            "gave `{word:.40}` where points from 0 to {full_points} were due (`full_points` sets the most)",
            "a dat `{word:.40}` în locul unui punctaj de la 0 la {full_points} (`full_points` stabilește maximul)"
        )),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn one_line(message: &str) -> Option<String> {
    let words: Vec<&str> = message.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" ").chars().take(MESSAGE_CHARS).collect())
}

#[cfg(test)]
mod tests {
    use super::Protocol::*;
    use super::*;

    fn credit(protocol: Protocol, exit_code: i32, text: &str) -> Option<f64> {
        let file = |name: &str| (name == "score.txt" && !text.is_empty()).then(|| text.to_owned());
        let said = CheckerOutput {
            exit_code,
            stdout: text,
            stderr: text,
            file: &file,
        };
        read(protocol, &said, 10.0)
            .ok()
            .map(|decision| decision.credit)
    }

    #[test]
    fn each_protocol_gives_its_share() {
        for (protocol, code, text, expected) in [
            (Testlib, 0, "ok", 1.0),
            (Testlib, 2, "wrong output format", 0.0),
            (Testlib, 7, "points 2.5 close", 0.25),
            (
                Testlib,
                7,
                "points 9 so far\npoints 2.5 close\nlost points 3",
                0.25,
            ),
            (Testlib, 7, "1 2 3 points 2.5 close", 0.25),
            (Testlib, 0, "partially correct (0) none", 0.0),
            (
                Testlib,
                0,
                "n is ok here\ntook 5 partially correct (0)",
                0.0,
            ),
            (Testlib, 0, "ok so far\npartially correct (0) none", 0.0),
            (Testlib, 0, "ok partially correct (0) is the answer", 1.0),
            (Testlib, 1, "partially correct (1)", 0.1),
            (Testlib, 1, "wrong answer found partially correct (1)", 0.0),
            (Testlib, 3, "n=5 partially correct (3) some", 0.3),
            (Testlib, 7, "partially correct (7) points 1", 0.7),
            (Testlib, 10, "partially correct (10)", 1.0),
            (Testlib, 55, "partially correct (5)", 0.5),
            (Cms, 0, "0.5\n", 0.5),
            (Olympiad, 0, "10 Corect", 1.0),
            (Olympiad, 0, "4\nDoar prima cerinta", 0.4),
            (Kilonova, 0, "4 Partial", 0.4),
            (Sinol, 0, "OK", 1.0),
            (Sinol, 0, "OK\nclose\n5\n", 0.5),
            (Sinol, 1, "WRONG\nno", 0.0),
            (Icpc, 42, "", 1.0),
            (Icpc, 42, "3\n", 0.3),
            (Icpc, 43, "3\n", 0.0),
        ] {
            assert_eq!(
                credit(protocol, code, text),
                Some(expected),
                "{protocol:?} {text}"
            );
        }
    }

    #[test]
    fn full_points_may_be_printed_rounded() {
        assert_eq!(share("33.33", 100.0 / 3.0), Ok(1.0));
        assert_eq!(share("66.67", 200.0 / 3.0), Ok(1.0));
        assert_eq!(share("0.99", 1.0), Ok(0.99));
        assert_eq!(share("33.3333320618", 100.0 / 3.0), Ok(1.0));
    }

    #[test]
    fn partial_points_need_a_stated_scale() {
        let error = testlib(1, "partially correct (1)", 1.0).unwrap_err().en;
        assert!(error.contains("`full_points`"), "{error}");
        assert_eq!(testlib(0, "partially correct (0)", 1.0), Ok((0.0, "")));
    }

    #[test]
    fn a_student_reads_only_what_is_meant_for_students() {
        for (protocol, exit_code, stderr, public, private) in [
            (
                Testlib,
                1,
                "jury: 5\nwrong answer too low\n",
                Some("wrong answer too low"),
                None,
            ),
            (
                Cms,
                0,
                "Too low\njury: 5\nADMIN_MESSAGE: by\n ADMIN_MESSAGE:2",
                Some("Too low"),
                Some("by 2"),
            ),
            (Cms, 0, "translate:wrong\nADMIN_MESSAGE: 5", None, Some("5")),
            (Cms, 0, "ADMIN_MESSAGE: 5", None, Some("5")),
            (Cms, 0, "\njury: 5", None, None),
        ] {
            let said = CheckerOutput {
                exit_code,
                stdout: "0",
                stderr,
                file: &|_| None,
            };
            let decision = read(protocol, &said, 1.0).unwrap();
            assert_eq!(decision.message, public.map(Text::verbatim), "{stderr}");
            assert_eq!(decision.teacher_message.as_deref(), private, "{stderr}");
        }
    }

    #[test]
    fn nothing_outside_a_protocol_becomes_a_mark() {
        for (protocol, code, text) in [
            (Testlib, 3, "FAIL"),
            (Testlib, 7, "points 11"),
            (Testlib, 3, "FAIL found partially correct (3)"),
            (Testlib, 7, "points points_info=a"),
            (Testlib, 5, "partially correct (6)"),
            (Testlib, 11, "partially correct (11)"),
            (Testlib, 0, "partially correct (256)"),
            (Cms, 0, "1 token read\n0.0"),
            (Cms, 0, "1.5"),
            (Cms, 0, "NaN"),
            (Cms, 0, ""),
            (Cms, 1, "0"),
            (Olympiad, 0, "-1 eroare"),
            (Olympiad, 0, "Corect"),
            (Sinol, 0, ""),
            (Icpc, 0, ""),
        ] {
            assert_eq!(credit(protocol, code, text), None, "{protocol:?} {text}");
        }
    }
}
