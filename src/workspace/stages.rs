//! How far each assignment has got. It is worked out again only when its files change, and never
//! by running a student's program.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::Workspace;
use super::trials::Prospect;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancel, Cancelled, describe_fact};
use crate::grading::adjustments::{Adjustments, Decisions, workbook_beside};
use crate::grading::policy::Policy;
use crate::grading::term::Assignment;
use crate::grading::{
    self, Explanations, Grading, JudgedClass, NotRecorded, Plan, Prepared, Recall, Request,
};
use crate::judge;
use crate::model::Text;
use crate::problem::Problem;

/// How long a page waits for the tests of a problem that has had no trial. Most are in the cache.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub struct Stage {
    pub problems: Arc<Vec<Problem>>,
    /// Who was found. `None` until there is a download.
    pub plan: Option<Arc<Plan>>,
    /// As they are now, which may be later than the plan.
    pub adjustments: Arc<Adjustments>,
    pub decisions: Arc<Decisions>,
    /// `None` while any program has yet to be run.
    pub grading: Option<Arc<Grading>>,
    /// They follow the marks, and are joined to `grading`.
    pub(super) explanations: Arc<Explanations>,
    /// Why the files cannot be read.
    pub refusal: Option<Text>,
    /// Why grading them failed.
    pub trouble: Option<Text>,
    /// One of its problems is being tried, and its results are looked up after that.
    pub is_waiting: bool,
}

pub struct Known {
    stage: Stage,
    inputs: Inputs,
    /// The files beside the adjustments that those named.
    named: Vec<PathBuf>,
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
    fn of(request: &Request, named: &[PathBuf]) -> Self {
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
            extensions,
            term_problems: _,
            policy: _,
            record: _,
            out: _,
            explain: _,
        } = request;
        let settings = (
            problems,
            submissions,
            roster,
            starter,
            classes,
            overrides,
            code_page.name(),
            Vec::from_iter(extensions.iter().map(|(student, until)| (student, until.0))),
        );
        let paths = [problems, submissions, starter]
            .into_iter()
            .flatten()
            .chain(roster);
        let files = Key::of_trees(paths.map(|it| home.join(it)).chain(named.to_vec()));
        let workbook = adjustments.as_deref().and_then(workbook_beside);
        let tables = [adjustments, &workbook].map(|path| path.as_ref().map(|it| fs::read(it).ok()));
        Self {
            work: Key::of(&(settings, files)),
            adjustments: Key::of(&tables),
        }
    }
}

impl Stage {
    /// Whether it can be graded, and has not been.
    pub fn is_ready(&self, assignment: &Assignment) -> bool {
        assignment.is_due() && self.refusal.is_none() && self.grading.is_none() && !self.is_waiting
    }

    /// The same work under the adjustments and rules of now. `None` if they choose other files.
    fn marked_again(mut self, request: &Request) -> Option<Self> {
        let plan = self.plan.clone()?;
        self.adopt(plan.adjustments_now(request)?, &plan).ok()?;
        if let Some(grading) = self.grading.clone() {
            self.mark(&grading.judged, request).ok()?;
        }
        Some(self)
    }

    /// Takes adjustments that fit the plan.
    fn adopt(&mut self, adjustments: Adjustments, plan: &Plan) -> Result<()> {
        self.decisions = adjustments.resolve(&plan.everyone)?.into();
        adjustments.note_as_applied();
        self.adjustments = adjustments.into();
        Ok(())
    }

    fn mark(&mut self, judged: &Arc<JudgedClass>, request: &Request) -> Result<()> {
        self.decisions = self.adjustments.decisions(judged)?.into();
        let mut grading = grading::mark(judged, &self.decisions, &request.policy);
        grading.names_no_flag = true;
        self.grading = Some(grading.explained(&self.explanations).into());
        Ok(())
    }

    fn take(&mut self, judged: Result<(JudgedClass, Explanations)>, request: &Request) {
        let marked = judged.and_then(|(class, explanations)| {
            self.explanations = explanations.into();
            self.mark(&class.into(), request)
        });
        self.trouble = match marked {
            Err(error) if !error.is::<Cancelled>() && !error.is::<NotRecorded>() => {
                Some(super::without_folder(&request.home, &describe_fact(&error)))
            }
            _ => None,
        };
    }
}

impl Known {
    /// `None` if it has to be worked out afresh.
    fn brought_up_to_date(mut self, request: &Request) -> Option<Self> {
        let inputs = Inputs::of(request, &self.named);
        if inputs.work != self.inputs.work {
            return None;
        }
        if inputs != self.inputs || self.policy != request.policy {
            self.stage = self.stage.marked_again(request)?;
            self.inputs = inputs;
            self.policy = request.policy.clone();
        }
        Some(self)
    }
}

impl Workspace {
    pub fn stage(&self, Assignment { name, request, .. }: &Assignment) -> Stage {
        let mut stages = lock(&self.stages);
        let known = stages
            .remove(name)
            .and_then(|it| it.brought_up_to_date(request));
        let known = match known {
            Some(mut known) if known.stage.is_waiting => {
                self.recall(&mut known.stage, request);
                known
            }
            Some(known) => known,
            None => self.work_out(request),
        };
        stages.entry(name.clone()).or_insert(known).stage.clone()
    }

    fn work_out(&self, request: &Request) -> Known {
        let problems = request.problem_set().open();
        // The files are noted before they are read, so that a change meanwhile is noticed the next time.
        let adjustments = problems.iter().flat_map(|it| Adjustments::of(request, it));
        let named = Vec::from_iter(adjustments.flat_map(|it| it.files_beside()));
        let inputs = Inputs::of(request, &named);

        let mut stage = Stage::default();
        match problems.and_then(|it| self.plan(&mut stage, it, request)) {
            Ok(()) => self.recall(&mut stage, request),
            Err(error) => stage.refusal = Some(self.plain(&describe_fact(&error))),
        }
        Known {
            stage,
            inputs,
            named,
            policy: request.policy.clone(),
        }
    }

    fn plan(&self, stage: &mut Stage, problems: Vec<Problem>, request: &Request) -> Result<()> {
        stage.problems = problems.into();
        if !request.submissions.is_empty() {
            let plan = grading::plan(request, &self.options)?;
            stage.adopt(plan.adjustments.clone(), &plan)?;
            stage.plan = Some(plan.into());
        }
        Ok(())
    }

    /// Looks up the results that are on record.
    fn recall(&self, stage: &mut Stage, request: &Request) {
        let has_record = request.record.as_ref().is_some_and(|it| it.exists());
        let Some(plan) = stage
            .plan
            .clone()
            .filter(|it| has_record && !it.problems.is_empty())
        else {
            return;
        };
        stage.is_waiting = false;
        match self.prospect(request, &stage.problems) {
            Prospect::BeingTried => stage.is_waiting = true,
            Prospect::Bad(fault) => stage.trouble = Some(fault),
            Prospect::Good => stage.take(look_up(&plan, &self.grading_options()), request),
            Prospect::Untried(folders) => match self.look_up_briefly(&plan) {
                Err(error) if error.is::<Cancelled>() => {
                    stage.is_waiting = folders.iter().all(|it| self.trial_at(it).is_ok());
                }
                judged => stage.take(judged, request),
            },
        }
    }

    /// It is cancelled when [`PATIENCE`] runs out.
    fn look_up_briefly(&self, plan: &Plan) -> Result<(JudgedClass, Explanations)> {
        let cancel = Cancel::default();
        let options = judge::Options {
            cancel: cancel.clone(),
            ..self.grading_options()
        };
        let (_under_way, ended) = mpsc::channel::<()>();
        thread::Builder::new().spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                cancel.set();
            }
        })?;
        let judged = look_up(plan, &options);
        // A program that was stopped is not at fault, whatever the error says.
        if judged.is_err() {
            options.cancel.check()?;
        }
        judged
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
                let unexplained = judged.map(|class| (class, Explanations::default()));
                known.stage.take(unexplained, &assignment.request);
                known.policy = assignment.request.policy.clone();
            }
            None => {
                stages.remove(&assignment.name);
            }
        }
    }

    /// Runs the experiments on a graded assignment, and adds what they find unless it has changed since.
    pub(super) fn explain(&self, assignment: &Assignment, options: &judge::Options) -> Result<()> {
        let known = lock(&self.stages)
            .get(&assignment.name)
            .map(|it| it.stage.clone());
        let Some(Stage {
            plan: Some(plan),
            grading: Some(grading),
            ..
        }) = known
        else {
            return Ok(());
        };
        let prepared = Prepared::new(&plan, options, Recall::of(options), &|_| {})?;
        let explanations = prepared.explain(&grading.judged)?;
        let mut stages = lock(&self.stages);
        let Some(Known { stage, .. }) = stages.get_mut(&assignment.name) else {
            return Ok(());
        };
        if let Some(now) = &mut stage.grading
            && Arc::ptr_eq(&now.judged, &grading.judged)
        {
            *now = Grading::clone(now).explained(&explanations).into();
            stage.explanations = explanations.into();
        }
        Ok(())
    }
}

fn look_up(plan: &Plan, options: &judge::Options) -> Result<(JudgedClass, Explanations)> {
    let prepared = Prepared::new(plan, options, Recall::Only, &|_| {})?;
    let class = prepared.judge(&|_| {})?;
    let explanations = prepared.explain(&class)?;
    Ok((class, explanations))
}
