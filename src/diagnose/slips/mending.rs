//! One program, mended a little further after each time that it is judged.

use super::edit::{Draft, Edit};
use super::evidence::Evidence;
use super::slip::{self, Mend, Slip};
use super::{dialect, files, headers, keyboard, leftovers, pauses, prompts, streams};
use crate::diagnose::source::{self, Source};
use crate::language::Languages;
use crate::model::{Finding, FindingKind, Role, Submission, SubmissionResult, Task, Text};
use crate::problem::Suite;

type Rule = fn(&Source, &Evidence) -> Vec<Edit>;

/// The rules for one kind of task.
struct Rules {
    sure: &'static [Rule],
    /// What may be harmless is blamed only once nothing else is left.
    last: &'static [Rule],
}

const FOR_PROGRAMS: Rules = Rules {
    sure: &[
        headers::unavailable,
        headers::missing,
        dialect::void_main,
        dialect::foreign_names,
        pauses::console_calls,
        pauses::commands,
        pauses::escape_codes,
        pauses::last_read,
        keyboard::system_console,
        files::wrong_names,
        prompts::printed,
    ],
    last: &[headers::crt, keyboard::several_readers],
};
const FOR_FUNCTIONS: Rules = Rules {
    sure: &[leftovers::trial_calls],
    last: &[leftovers::prints],
};
const FOR_CALLS: Rules = Rules {
    sure: &[headers::unavailable, headers::missing],
    last: &[],
};

#[derive(Clone)]
pub struct Mending {
    /// A position among the results.
    pub result: usize,
    /// With the draft's files.
    pub program: Submission,
    draft: Draft,
    mends: Vec<Mend>,
}

impl Mending {
    pub fn new(position: usize, result: &SubmissionResult) -> Self {
        Self {
            result: position,
            program: result.submission(),
            draft: Draft::new(&result.files),
            mends: Vec::new(),
        }
    }

    fn slips(&self) -> impl Iterator<Item = &Slip> {
        self.mends.iter().map(|mend| &mend.slip)
    }

    pub fn needs_both_ways(&self) -> bool {
        self.slips().any(Slip::needs_both_ways)
    }

    /// One clause that can follow "if".
    pub fn description(&self) -> Text {
        slip::describe(self.slips())
    }

    /// Whether `last`, the program's latest result, shows anything more to forgive.
    pub fn mend(&mut self, last: &SubmissionResult, suite: &Suite, languages: &Languages) -> bool {
        let rules = match suite.problem.task() {
            Task::Program => FOR_PROGRAMS,
            Task::Function => FOR_FUNCTIONS,
            Task::Calls => FOR_CALLS,
            Task::Answers => return false,
        };
        let before = self.draft.files.clone();
        let language = languages.get_or_unknown(&last.language);
        let code = Source::scan(language, &before, &suite.problem.defines());
        let evidence = Evidence::new(last, suite);
        let edits_by =
            |rules: &[Rule]| Vec::from_iter(rules.iter().flat_map(|it| it(&code, &evidence)));

        let mut edits = edits_by(rules.sure);
        let mut streams = Vec::new();
        if suite.problem.task() == Task::Program {
            streams = self.misused_streams(&code, &evidence, edits.is_empty());
        }
        if edits.is_empty() && streams.is_empty() {
            edits = edits_by(rules.last);
        }
        let known = self.mends.len();
        for mend in self
            .draft
            .apply(edits, &code.texts)
            .into_iter()
            .chain(streams)
        {
            match self.mends.iter_mut().find(|it| mend.slip.repeats(&it.slip)) {
                Some(earlier) => earlier.place = earlier.place.take().or(mend.place),
                None => self.mends.push(mend),
            }
        }
        self.program.files = self.draft.files.clone();
        self.draft.files != before || self.mends.len() > known
    }

    fn misused_streams(
        &self,
        code: &Source,
        evidence: &Evidence,
        is_unexplained: bool,
    ) -> Vec<Mend> {
        let place = |slip: &Slip| {
            let Slip::Stream(way, _) = slip else {
                return None;
            };
            let token = &code.tokens()[source::streams::first_use(code, *way)?];
            self.draft.origin(token.file, token.line)
        };
        (streams::misused(code, evidence, is_unexplained).into_iter())
            .filter(|slip| self.slips().all(|known| known != slip))
            .map(|slip| Mend {
                place: place(&slip),
                slip,
            })
            .collect()
    }

    /// One for each slip, with only the first prompt. `test` is the one that shows them.
    pub fn findings(
        &self,
        result: &SubmissionResult,
        role: Role,
        test: Option<usize>,
    ) -> Vec<Finding> {
        // What was observed of a slip says more, such as the name that needs a missing header.
        let mut observed = result.findings.clone();
        observed.retain(|finding| finding.role == Role::Cause && finding.test.is_none());
        let (mut findings, mut has_prompt) = (Vec::new(), false);
        for Mend { slip, place } in &self.mends {
            if matches!(slip, Slip::Prompt(_)) && std::mem::replace(&mut has_prompt, true) {
                continue;
            }
            let is_same = |it: &Finding| match place {
                None => it.kind == slip.kind(),
                // A header of C++ is missing only because the file was taken for C.
                Some(_) => {
                    it.place == *place
                        && [slip.kind(), FindingKind::WrongLanguage].contains(&it.kind)
                }
            };
            let mut finding = match observed.iter().position(is_same) {
                Some(position) => observed.remove(position),
                None => slip.finding(role, &result.language).at(place.clone()),
            };
            finding.role = role;
            finding.test = test;
            // Of two slips of one kind on one line, only one is shown.
            let is_repeated =
                |it: &Finding| place.is_some() && (it.kind, &it.place) == (finding.kind, place);
            if !findings.iter().any(is_repeated) {
                findings.push(finding);
            }
        }
        findings
    }
}
