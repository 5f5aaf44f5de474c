//! Groups whose points come from a program of the package: ICPC's `grading: custom`.
//!
//! Such a group is one [`Group`](crate::model::Group) of tests, whatever folders it has inside. This
//! module decides what the program is asked, and reads its reply. The judge runs it.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Code;
use crate::base::Explain;
use crate::model::{TestResult, Verdict, text};

/// The verdicts that a grader knows, the worst first.
const CODES: [&str; 6] = ["RTE", "MLE", "TLE", "OLE", "WA", ACCEPTED];
const ACCEPTED: &str = "AC";

#[derive(Clone, Debug)]
pub struct CustomGrading {
    pub program: Arc<Code>,
    /// One for each group whose aggregation is `Custom`, under that group's name.
    pub groups: Vec<GradedGroup>,
    /// The validator gives the tests their scores, so the best result is not known beforehand.
    pub has_scored_tests: bool,
}

#[derive(Clone, Debug)]
pub struct GradedGroup {
    pub name: String,
    /// The members after the first rejected one do not reach the grader.
    pub stops_at_rejection: bool,
    pub grader: GroupGrader,
    pub members: Vec<GradedMember>,
}

#[derive(Clone, Debug)]
pub enum GroupGrader {
    /// With its arguments.
    Program(Vec<String>),
    Default(DefaultGrader),
}

/// The flags of the format's own grader.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefaultGrader {
    pub combination: Combination,
    pub takes_first_error: bool,
    pub always_accepts: bool,
    pub accepts_any: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Combination {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub enum GradedMember {
    Test {
        position: usize,
        /// For when the validator writes no score. `None` if it has to write one.
        accept_score: Option<f64>,
        reject_score: f64,
    },
    Group(GradedGroup),
}

#[derive(Clone, Copy)]
struct Grade {
    verdict: &'static str,
    score: f64,
}

/// Runs the program with these arguments and this input, and returns what it printed.
pub type Ask<'a> = &'a dyn Fn(&[String], &str) -> Result<String>;

impl CustomGrading {
    pub fn group(&self, name: &str) -> Option<&GradedGroup> {
        self.groups.iter().find(|group| group.name == name)
    }
}

impl GradedGroup {
    /// `tests` has a result for each test of the problem.
    pub fn score(&self, tests: &[TestResult], ask: Ask) -> Result<f64> {
        Ok(self.grade(tests, ask)?.score)
    }

    fn grade(&self, tests: &[TestResult], ask: Ask) -> Result<Grade> {
        let mut grades = Vec::new();
        for member in &self.members {
            let grade = member.grade(tests, ask)?;
            grades.push(grade);
            if self.stops_at_rejection && grade.verdict != ACCEPTED {
                break;
            }
        }
        match &self.grader {
            GroupGrader::Default(grader) => Ok(grader.grade(&grades)),
            GroupGrader::Program(arguments) => {
                let line = |grade: &Grade| format!("{} {}\n", grade.verdict, grade.score);
                read_reply(&ask(
                    arguments,
                    &String::from_iter(grades.iter().map(line)),
                )?)
            }
        }
    }
}

impl GradedMember {
    fn grade(&self, tests: &[TestResult], ask: Ask) -> Result<Grade> {
        let (test, accept_score, reject_score) = match self {
            Self::Group(group) => return group.grade(tests, ask),
            Self::Test {
                position,
                accept_score,
                reject_score,
            } => (&tests[*position], *accept_score, *reject_score),
        };
        let verdict = match test.verdict {
            Verdict::Accepted | Verdict::Partial => ACCEPTED,
            Verdict::TimeLimit => "TLE",
            Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit => "RTE",
            _ => "WA",
        };
        let score = match verdict {
            ACCEPTED => test.checker_score.or(accept_score).explain(|| {
                text!(
                    "the output validator accepted a test, and wrote no number to score.txt",
                    "verificatorul a acceptat un test, dar nu a scris niciun număr în score.txt"
                )
            })?,
            _ => reject_score,
        };
        Ok(Grade { verdict, score })
    }
}

impl DefaultGrader {
    /// Whether the group can be accepted though one of its members is not.
    pub fn forgives(self) -> bool {
        self.always_accepts || self.accepts_any
    }

    fn grade(self, grades: &[Grade]) -> Grade {
        let scores = || grades.iter().map(|grade| grade.score);
        let score = match self.combination {
            Combination::Sum => scores().sum(),
            Combination::Average => scores().sum::<f64>() / grades.len() as f64,
            Combination::Min => scores().reduce(f64::min).unwrap_or(0.0),
            Combination::Max => scores().reduce(f64::max).unwrap_or(0.0),
        };
        let has = |code: &&str| grades.iter().any(|grade| grade.verdict == *code);
        let verdict = if self.always_accepts || (self.accepts_any && has(&ACCEPTED)) {
            None
        } else if self.takes_first_error {
            let mut verdicts = grades.iter().map(|grade| grade.verdict);
            verdicts.find(|verdict| *verdict != ACCEPTED)
        } else {
            CODES.into_iter().find(has)
        };
        Grade {
            verdict: verdict.unwrap_or(ACCEPTED),
            score,
        }
    }
}

/// The format ignores the score that comes with a rejection.
fn read_reply(reply: &str) -> Result<Grade> {
    if let [code, score] = Vec::from_iter(reply.split_whitespace())[..]
        && let Some(verdict) = CODES.into_iter().find(|known| *known == code)
        && let Ok(score) = score.parse::<f64>()
        && score.is_finite()
    {
        let score = if verdict == ACCEPTED { score } else { 0.0 };
        return Ok(Grade { verdict, score });
    }
    bail!(text!(
        "it printed `{reply:.80}` where a verdict and a score, such as `AC 30`, were due; correct it",
        "a afișat `{reply:.80}` în locul unui verdict și al unui punctaj, precum `AC 30`; corectați-l",
        reply = reply.trim()
    ))
}
