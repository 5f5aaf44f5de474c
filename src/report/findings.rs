//! A result's findings as every format tells them, and a class grouped by their kinds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::named::NamedResult;
use super::own_names::OwnNames;
use super::units;
use crate::base::encoding;
use crate::model::{
    Decimal, Finding, FindingKind, FreshInput, Place, Role, SubmissionResult, Text, Verdict, text,
};

/// A line of code that is longer than this many characters is cut.
const LONGEST_LINE: usize = 160;

pub struct Told<'a> {
    /// "Line 7", or what stands in its place.
    pub label: Text,
    pub message: Text,
    pub place: Option<&'a Place>,
    /// The line itself, without its indentation.
    pub code: Option<String>,
    /// What the program would score without this fault.
    pub gain: Option<Text>,
    pub fresh_input: Option<&'a FreshInput>,
}

/// The one that accounts for most comes first.
pub fn told<'a>(result: &'a SubmissionResult, names: &OwnNames) -> Vec<Told<'a>> {
    let tell = |finding: &'a Finding| Told {
        label: label(result, finding),
        message: names.text(finding.message()),
        place: finding.place.as_ref(),
        code: finding.place.as_ref().and_then(|it| code_at(result, it)),
        gain: gain(result, finding),
        fresh_input: finding.fresh_input.as_deref(),
    };
    result.all_findings().map(tell).collect()
}

fn label(result: &SubmissionResult, finding: &Finding) -> Text {
    match &finding.place {
        Some(Place { file, line }) if result.files.len() > 1 => {
            text!("{file}, line {line}", "{file}, linia {line}")
        }
        Some(Place { line, .. }) => text!("Line {line}", "Linia {line}"),
        None if finding.fresh_input.is_some() => text!("Try it", "Încearcă"),
        None if [FindingKind::BrokenRule, FindingKind::RuleInDoubt].contains(&finding.kind) => {
            text!("Rule", "Regulă")
        }
        None => text!("Hint", "Indiciu"),
    }
}

fn code_at(result: &SubmissionResult, place: &Place) -> Option<String> {
    let file = result.files.iter().find(|it| it.name == place.file)?;
    let source = encoding::decode(&file.bytes);
    let line = source.lines().nth(place.line.checked_sub(1)?)?.trim();
    let mut code = String::from_iter(line.chars().take(LONGEST_LINE));
    if code.len() < line.len() {
        code.push('…');
    }
    Some(code.replace('\t', " "))
}

fn gain(result: &SubmissionResult, finding: &Finding) -> Option<Text> {
    let mended = finding.would_score?;
    if mended <= result.score.unwrap_or(0.0) {
        return None;
    }
    let score = Decimal(units::points(mended));
    if finding.kind == FindingKind::ProblemAtFault {
        return Some(text!(
            "If it is allowed, the program scores {score}.",
            "Dacă se acceptă, programul are punctajul {score:#}."
        ));
    }
    Some(text!(
        "With this mended, the program would score {score}.",
        "Cu această corectură, programul ar avea punctajul {score:#}."
    ))
}

/// What the students of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Found(FindingKind),
    /// No more than this is known.
    Verdict(Verdict),
}

/// The students whose programs fail for the same kind of reason.
pub struct CauseGroup<'a> {
    reason: Reason,
    pub entries: Vec<NamedResult<'a>>,
}

impl CauseGroup<'_> {
    pub fn has_cause(&self) -> bool {
        matches!(self.reason, Reason::Found(_))
    }

    pub fn title(&self) -> Text {
        match self.reason {
            Reason::Found(kind) => kind.title(),
            Reason::Verdict(Verdict::CompileError) => Verdict::CompileError.name(),
            Reason::Verdict(verdict) => {
                let Text { en, ro } = verdict.name();
                text!("{en}, with no cause found", "{ro}, fără o cauză găsită")
            }
        }
    }
}

/// The programs that fail: the commonest cause first, and last those with only a verdict.
pub fn by_cause<'a>(entries: &[NamedResult<'a>]) -> Vec<CauseGroup<'a>> {
    let mut groups = BTreeMap::<Reason, Vec<NamedResult>>::new();
    for entry in entries.iter().filter(|it| has_failed(it.result)) {
        let reason = match entry.result.findings.first() {
            Some(finding) if finding.role != Role::Aside => Reason::Found(finding.kind),
            _ => Reason::Verdict(entry.result.verdict),
        };
        groups.entry(reason).or_default().push(*entry);
    }
    let groups = groups.into_iter();
    let mut groups = Vec::from_iter(groups.map(|(reason, entries)| CauseGroup { reason, entries }));
    groups.sort_by_key(|group| (!group.has_cause(), Reverse(group.entries.len())));
    groups
}

pub fn has_failed(result: &SubmissionResult) -> bool {
    !matches!(
        result.verdict,
        Verdict::Accepted | Verdict::NotSubmitted | Verdict::NotJudged
    )
}

impl SubmissionResult {
    /// The line of the main file that its author should look at first.
    pub fn line_at_fault(&self) -> Option<usize> {
        let main = &self.files.first()?.name;
        let place = self.all_findings().next().and_then(|it| it.place.as_ref());
        let found = place.filter(|it| it.file == *main).map(|it| it.line);
        found.or_else(|| crate::judge::error_line(self))
    }
}
