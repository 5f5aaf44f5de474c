//! A submission as one visitor may see it. Pages and the API get results from here alone.

use super::context::RequestContext;
use crate::contest::{OrRefusal, Status, SubmissionInfo};
use crate::diagnose;
use crate::grading::stored::Judged;
use crate::grading::{MarkedWork, privacy};
use crate::model::{ProblemSummary, SubmissionResult};

pub struct Redacted<'a> {
    pub sent: SubmissionInfo,
    pub problem: &'a ProblemSummary,
    /// The problem's, for addresses.
    pub key: &'a str,
    /// Present exactly when the status is done.
    pub work: Option<MarkedWork>,
    /// Each test as far as it has run. Only that of a test which is shown may have its usage shown.
    pub tests: Vec<Option<(crate::model::Verdict, crate::model::Usage)>>,
    pub hide_tests: bool,
    /// The problem and the result have only the examples.
    pub is_sealed: bool,
}

impl<'a> Redacted<'a> {
    pub fn result(&self) -> Option<&SubmissionResult> {
        self.work.as_ref().map(|it| &*it.result)
    }
    pub fn find(context: &'a RequestContext, id: i64) -> OrRefusal<Self> {
        let (contest, viewer) = (context.contest(), context.member()?);
        let sent = contest.submission(viewer, id)?;
        let access = contest.access_to(viewer, sent.problem)?;
        let (hide_tests, is_sealed) = (!access.sees_tests, !access.sees_scores);
        let problem = contest.problem(sent.problem)?;
        let (whole, languages) = (&problem.summary, contest.all_languages());
        let judged = match sent.status {
            Status::Done { .. } => contest.result(&sent)?,
            Status::Queued | Status::Running => None,
        };
        let result = judged.map(
            |Judged {
                 mut result,
                 mut explanation,
                 ..
             }| {
                // A site for practice may have become a contest since.
                if !access.sees_fresh_inputs {
                    explanation.retain(|finding| finding.fresh_input.is_none());
                }
                if viewer.is_teacher || context.is_alone() {
                    diagnose::join(&mut result, &explanation);
                    result
                } else if is_sealed {
                    let on_examples = privacy::on_examples(whole, languages, &result);
                    let explanation = privacy::among_examples(whole, &explanation);
                    privacy::in_contest(
                        &problem.examples,
                        languages,
                        &on_examples,
                        &explanation,
                        false,
                    )
                } else {
                    privacy::in_contest(whole, languages, &result, &explanation, hide_tests)
                }
            },
        );
        Ok(Self {
            tests: match &result {
                Some(result) => result
                    .tests
                    .iter()
                    .map(|it| Some((it.verdict, it.usage)))
                    .collect(),
                None if is_sealed => Vec::new(),
                None => contest.progress(id),
            },
            problem: match hide_tests {
                _ if is_sealed => &problem.examples,
                true => &problem.redacted,
                false => whole,
            },
            key: &problem.key,
            sent,
            work: result.map(|it| MarkedWork::before_marking(it.into(), whole)),
            hide_tests,
            is_sealed,
        })
    }
}
