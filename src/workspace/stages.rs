//! How far each assignment has got. It is worked out again only when its files change, and never
//! by running a student's program.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::Workspace;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancelled, describe_fact};
use crate::grading::adjustments::{Adjustments, workbook_beside};
use crate::grading::policy::Policy;
use crate::grading::term::Assignment;
use crate::grading::{self, Grading, JudgedClass, NotRecorded, Plan, Recall, Request};
use crate::model::Text;
use crate::problem::{self, Problem};

#[derive(Clone, Default)]
pub struct Stage {
    pub problems: Arc<Vec<Problem>>,
    /// Who was found. `None` until there is a download.
    pub plan: Option<Arc<Plan>>,
    /// `None` while any program has yet to be run.
    pub grading: Option<Arc<Grading>>,
    /// Why the files cannot be read.
    pub refusal: Option<Text>,
    /// Why grading them failed.
    pub trouble: Option<Text>,
}

pub struct Known {
    stage: Stage,
    inputs: Inputs,
    policy: Policy,
}

/// Stands for the files and settings that a stage was worked out from.
#[derive(Clone, Copy, PartialEq)]
struct Inputs {
    /// All that decides which programs are run, and how, but for the adjustments.
    work: Key,
    adjustments: Key,
}

impl Inputs {
    /// `named` has the files beside the adjustments that those named when they were last read.
    fn of(request: &Request, named: Vec<PathBuf>) -> Self {
        let Request {
            home,
            problems,
            overrides,
            submissions,
            code_page,
            roster,
            classes,
            starter,
            adjustments,
            policy: _,
            record: _,
            out: _,
        } = request;
        let settings = (
            problems,
            submissions,
            roster,
            starter,
            classes,
            overrides,
            code_page.name(),
        );
        let paths = [problems, submissions, starter]
            .into_iter()
            .flatten()
            .chain(roster);
        let files = Key::of_trees(paths.map(|it| home.join(it)).chain(named));
        let workbook = adjustments.as_deref().and_then(workbook_beside);
        let tables = [adjustments, &workbook].map(|path| path.as_ref().map(|it| fs::read(it).ok()));
        Self {
            work: Key::of(&(settings, files)),
            adjustments: Key::of(&tables),
        }
    }
}

impl Stage {
    pub fn adjustments(&self, request: &Request) -> Result<Adjustments> {
        Adjustments::of(request, &self.problems)
    }

    fn inputs(&self, request: &Request) -> Inputs {
        Inputs::of(
            request,
            self.plan
                .iter()
                .flat_map(|it| it.adjustments.files_beside())
                .collect(),
        )
    }

    /// The same work under the adjustments and rules of now. `None` if they choose other files.
    fn marked_again(mut self, request: &Request) -> Option<Self> {
        let adjustments = self.adjustments(request).ok()?;
        if adjustments.choices() != self.plan.as_ref()?.adjustments.choices() {
            return None;
        }
        self.grading = Some(mark(&self.grading?.judged, &adjustments, request).ok()?);
        Some(self)
    }

    fn take(&mut self, judged: Result<JudgedClass>, request: &Request) {
        let marked = judged.and_then(|it| mark(&it.into(), &self.adjustments(request)?, request));
        self.trouble = None;
        match marked {
            Ok(grading) => self.grading = Some(grading),
            Err(error) if error.is::<Cancelled>() || error.is::<NotRecorded>() => {}
            Err(error) => self.trouble = Some(describe_fact(&error)),
        }
    }
}

fn mark(
    judged: &Arc<JudgedClass>,
    adjustments: &Adjustments,
    request: &Request,
) -> Result<Arc<Grading>> {
    let mut grading = grading::mark(judged, &adjustments.decisions(judged)?, &request.policy);
    grading.names_no_flag = true;
    Ok(grading.into())
}

impl Workspace {
    pub fn stage(&self, Assignment { name, request, .. }: &Assignment) -> Stage {
        let mut stages = lock(&self.stages);
        let known = stages.remove(name).and_then(
            |Known {
                 stage,
                 inputs: old,
                 policy,
             }| {
                let inputs = stage.inputs(request);
                let stage = if inputs.work != old.work {
                    None
                } else if inputs == old && policy == request.policy {
                    Some(stage)
                } else {
                    stage.marked_again(request)
                };
                Some(Known {
                    stage: stage?,
                    inputs,
                    policy: request.policy.clone(),
                })
            },
        );
        let known = known.unwrap_or_else(|| self.work_out(request));
        stages.entry(name.clone()).or_insert(known).stage.clone()
    }

    fn work_out(&self, request: &Request) -> Known {
        let mut stage = Stage::default();
        let problems = problem::open_all(&request.home, &request.problems);
        let problems = problems.and_then(|mut all| request.overrides.apply(&mut all).map(|()| all));
        // The files are noted before they are read, so that a change meanwhile is noticed the next time.
        let named = problems
            .iter()
            .flat_map(|it| Adjustments::of(request, it))
            .flat_map(|it| it.files_beside());
        let inputs = Inputs::of(request, named.collect());
        let planned = problems.and_then(|problems| {
            stage.problems = problems.into();
            let has_work = !request.submissions.is_empty();
            has_work
                .then(|| grading::plan(request, &self.options))
                .transpose()
        });
        match planned {
            Ok(plan) => stage.plan = plan.map(Arc::new),
            Err(error) => stage.refusal = Some(describe_fact(&error)),
        }
        let has_record = request.record.as_ref().is_some_and(|it| it.exists());
        if let Some(plan) = stage
            .plan
            .clone()
            .filter(|it| has_record && !it.problems.is_empty())
        {
            stage.take(
                grading::judge(&plan, &self.grading_options(), Recall::Only, &|_| {}),
                request,
            );
        }
        Known {
            stage,
            inputs,
            policy: request.policy.clone(),
        }
    }

    /// Takes the end of the judging of this plan, unless the files have changed since.
    pub(super) fn settle(
        &self,
        assignment: &Assignment,
        plan: &Arc<Plan>,
        judged: Result<JudgedClass>,
    ) {
        let mut stages = lock(&self.stages);
        let is_current = |known: &&mut Known| {
            known
                .stage
                .plan
                .as_ref()
                .is_some_and(|it| Arc::ptr_eq(it, plan))
        };
        match stages.get_mut(&assignment.name).filter(is_current) {
            Some(known) => {
                known.stage.take(judged, &assignment.request);
                known.policy = assignment.request.policy.clone();
            }
            None => {
                stages.remove(&assignment.name);
            }
        }
    }
}
