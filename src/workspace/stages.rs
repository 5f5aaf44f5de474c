//! How far each assignment has got. It is worked out again only when its files change, and never
//! by running a student's program.
//!
//! While hand-ins are expected, a graded assignment stays as it was when one arrives: its plan, marks
//! and decisions still fit each other. [`Workspace::take_in`] then replaces all of them at once.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::Workspace;
use super::trials::Prospect;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancel, Cancelled, describe_fact};
use crate::class::accounts::Accounts;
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
    /// Work has been handed in since, and is not in these marks yet.
    pub is_behind: bool,
}

pub struct Known {
    stage: Stage,
    inputs: Inputs,
    /// The files beside the adjustments that those named.
    named: Vec<PathBuf>,
    policy: Policy,
}

/// Stands for the files and settings that a stage was worked out from.
#[derive(Clone, Copy)]
struct Inputs {
    /// All that decides which programs are run, and how, but for the other two.
    work: Key,
    hand_ins: Key,
    adjustments: Key,
}

impl Inputs {
    fn of(
        Assignment {
            request, hand_in, ..
        }: &Assignment,
        named: &[PathBuf],
    ) -> Self {
        let Request {
            home,
            problems,
            overrides,
            submissions,
            code_page,
            roster,
            classes,
            starter,
            past,
            adjustments,
            extensions,
            past_named_by: _,
            term_problems: _,
            policy: _,
            record: _,
            out: _,
            explain: _,
        } = request;
        let (handed_in, downloads): (Vec<PathBuf>, Vec<PathBuf>) = submissions
            .iter()
            .cloned()
            .partition(|it| *it == hand_in.folder);
        let settings = (
            problems,
            &downloads,
            roster,
            starter,
            past,
            classes,
            overrides,
            code_page.name(),
            Vec::from_iter(extensions.iter().map(|(student, until)| (student, until.0))),
        );
        let paths = [problems, &downloads, starter, past]
            .into_iter()
            .flatten()
            .chain(roster);
        let files = Key::of_trees(paths.map(|it| home.join(it)).chain(named.to_vec()));
        let workbook = adjustments.as_deref().and_then(workbook_beside);
        let tables = [adjustments, &workbook].map(|path| path.as_ref().map(|it| fs::read(it).ok()));
        Self {
            work: Key::of(&(settings, files, fs::read(Accounts::path(home)).ok())),
            hand_ins: Key::of_trees(handed_in.iter().map(|it| home.join(it))),
            adjustments: Key::of(&tables),
        }
    }
}

impl Stage {
    /// Whether it can be graded, and has not been.
    pub fn is_ready(&self, assignment: &Assignment) -> bool {
        assignment.is_due() && self.refusal.is_none() && self.grading.is_none() && !self.is_waiting
    }

    /// Whether it has hand-ins that can be graded, and have not been.
    pub fn lacks_hand_ins(&self, assignment: &Assignment) -> bool {
        let is_ungraded = self.is_ready(assignment) && self.trouble.is_none();
        assignment.has_hand_ins() && (self.is_behind || is_ungraded)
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
    fn brought_up_to_date(mut self, assignment: &Assignment, may_lag: bool) -> Option<Self> {
        let (inputs, request) = (Inputs::of(assignment, &self.named), &assignment.request);
        self.stage.is_behind = inputs.hand_ins != self.inputs.hand_ins;
        let may_lag = may_lag && self.stage.grading.is_some() && assignment.has_hand_ins();
        if inputs.work != self.inputs.work || (self.stage.is_behind && !may_lag) {
            return None;
        }
        if inputs.adjustments != self.inputs.adjustments || self.policy != request.policy {
            self.stage = self.stage.marked_again(request)?;
            self.inputs.adjustments = inputs.adjustments;
            self.policy = request.policy.clone();
        }
        Some(self)
    }
}

impl Workspace {
    pub fn stage(&self, assignment: &Assignment) -> Stage {
        self.look(assignment, self.expects_hand_ins())
    }

    /// With every hand-in, even if it then has no marks.
    pub(super) fn whole_stage(&self, assignment: &Assignment) -> Stage {
        self.look(assignment, false)
    }

    /// As it was last worked out. No file is looked at.
    pub fn last_stage(&self, assignment: &Assignment) -> Option<Stage> {
        lock(&self.stages)
            .get(&assignment.name)
            .map(|it| it.stage.clone())
    }

    pub fn expects_hand_ins(&self) -> bool {
        self.expects_hand_ins.load(Ordering::Relaxed)
    }

    /// The caller undertakes to [`catch up`](Self::catch_up) with them.
    pub fn expect_hand_ins(&self, is_expecting: bool) {
        self.expects_hand_ins.store(is_expecting, Ordering::Relaxed);
    }

    fn look(&self, assignment: &Assignment, may_lag: bool) -> Stage {
        let Assignment { name, request, .. } = assignment;
        let mut stages = lock(&self.stages);
        let known = stages
            .remove(name)
            .and_then(|it| it.brought_up_to_date(assignment, may_lag));
        let known = match known {
            Some(mut known) if known.stage.is_waiting => {
                self.recall(&mut known.stage, request);
                known
            }
            Some(known) => known,
            None => {
                let mut known = self.read_afresh(assignment);
                self.recall(&mut known.stage, request);
                known
            }
        };
        stages.entry(name.clone()).or_insert(known).stage.clone()
    }

    /// Grades an assignment afresh, and holds up no page meanwhile. It does nothing unless the site
    /// `is_idle` once the work has been read, since the site may be judging some of that work.
    pub(super) fn take_in(
        &self,
        assignment: &Assignment,
        options: &judge::Options,
        is_idle: impl Fn() -> bool,
    ) {
        let mut fresh = self.read_afresh(assignment);
        if !is_idle() {
            return;
        }
        if let Some(plan) = fresh.stage.plan.clone() {
            let judged = grading::judge(&plan, options, Recall::Scores, &|_| {});
            let explanations = match lock(&self.stages).get(&assignment.name) {
                Some(old) if old.inputs.work == fresh.inputs.work => {
                    Explanations::clone(&old.stage.explanations)
                }
                _ => Explanations::default(),
            };
            fresh.stage.take(
                judged.map(|class| (class, explanations)),
                &assignment.request,
            );
        }
        if !options.cancel.is_set() {
            lock(&self.stages).insert(assignment.name.clone(), fresh);
        }
    }

    /// With no results yet.
    fn read_afresh(&self, assignment: &Assignment) -> Known {
        let request = &assignment.request;
        let problems = request.problem_set().open();
        // The files are noted before they are read, so that a change meanwhile is noticed the next time.
        let adjustments = problems.iter().flat_map(|it| Adjustments::of(request, it));
        let named = Vec::from_iter(adjustments.flat_map(|it| it.files_beside()));
        let inputs = Inputs::of(assignment, &named);

        let mut stage = Stage::default();
        if let Err(error) = problems.and_then(|it| self.plan(&mut stage, it, request)) {
            stage.refusal = Some(self.plain(&describe_fact(&error)));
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
        let Some(Stage {
            plan: Some(plan),
            grading: Some(grading),
            ..
        }) = self.last_stage(assignment)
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
