//! The class check of an assignment, in the background. It changes nothing until she adds an input.
//!
//! What it found is kept in memory, for as long as the solution and the students' programs are the same.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use anyhow::{Result, ensure};

use super::{Scope, Stage, Stale, Workspace};
use crate::authoring::stress::adding::{self, Addition};
use crate::authoring::stress::class::{self, ClassCheck, Search};
use crate::authoring::stress::has_new_inputs;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancelled, describe_fact};
use crate::grading::term::Assignment;
use crate::grading::{JudgedClass, Plan, Prepared, Recall};
use crate::judge;
use crate::model::{Text, Verdict, text};
use crate::problem::Problem;

/// By what each depends on, so that undoing a change brings its check back.
pub type ClassChecks = HashMap<Key, CheckRecord>;

#[derive(Clone, Default)]
pub struct CheckRecord {
    /// By the last check that ran to its end.
    pub found: Arc<Vec<ProblemCheck>>,
    pub state: CheckState,
}

#[derive(Clone, Default)]
pub enum CheckState {
    #[default]
    Idle,
    Running {
        steps: usize,
        done: usize,
    },
    Failed(Text),
}

pub struct ProblemCheck {
    /// Among the assignment's problems.
    pub position: usize,
    pub seed: u64,
    pub check: ClassCheck,
    /// Why its inputs cannot be added to the tests.
    pub obstacle: Option<Text>,
}

impl Stage {
    /// The positions of the problems that have accepted programs, and new inputs to try them on.
    pub fn checkable(&self) -> Vec<usize> {
        let results = self.grading.iter().flat_map(|it| it.judged.results());
        let accepted = results.filter(|it| it.verdict == Verdict::Accepted);
        let can_be_checked = |&at: &usize| {
            has_new_inputs(&self.problems[at]) && accepted.clone().any(|it| it.problem == at)
        };
        (0..self.problems.len()).filter(can_be_checked).collect()
    }

    /// Of all that a check depends on but the tests, so that it outlives the adding of one.
    fn check_key(&self) -> Option<Key> {
        let results = self.grading.as_ref()?.judged.results();
        let programs = Vec::from_iter(results.map(|it| (it.student.name_with_id(), &it.files)));
        let problems = self.problems.iter().map(|problem| {
            let comparison = problem
                .comparison()
                .map(|mode| mode.rules().unwrap_or_default());
            let rules = Vec::from_iter(comparison.iter().flatten().map(ToString::to_string));
            let conditions = (problem.limits, &problem.io, rules);
            (
                &problem.name,
                &problem.folder,
                problem.fresh_basis(),
                conditions,
            )
        });
        Some(Key::of(&(Vec::from_iter(problems), programs)))
    }
}

impl Workspace {
    /// Empty if the assignment has had none as it is now.
    pub fn class_check(&self, stage: &Stage) -> CheckRecord {
        if lock(&self.class_checks).is_empty() {
            return CheckRecord::default();
        }
        let Some(key) = stage.check_key() else {
            return CheckRecord::default();
        };
        lock(&self.class_checks)
            .get(&key)
            .cloned()
            .unwrap_or_default()
    }

    pub fn start_class_check(self: &Arc<Self>, assignment: &Assignment) -> Result<()> {
        let stage = self.stage(assignment);
        let (Some(key), Some(plan), Some(grading)) =
            (stage.check_key(), stage.plan.clone(), stage.grading.clone())
        else {
            return Err(Stale::default().into());
        };
        let earlier = self.class_check(&stage).found;
        let positions = stage.checkable();
        let programs = positions
            .iter()
            .map(|&at| grading.judged.accepted(at).len());
        let steps = class::STEPS * programs.sum::<usize>();
        let (has_started, started) = mpsc::channel();
        self.between_gradings(move |workspace, options| {
            let checks = &workspace.class_checks;
            let record = |found: &Arc<Vec<ProblemCheck>>, state| {
                let found = found.clone();
                lock(checks).insert(key, CheckRecord { found, state });
            };
            record(&earlier, CheckState::Running { steps, done: 0 });
            let _ = has_started.send(());
            let on_step = || {
                if let Some(record) = lock(checks).get_mut(&key)
                    && let CheckState::Running { done, .. } = &mut record.state
                {
                    *done += 1;
                }
            };
            let judged = &grading.judged;
            match workspace.check_all(&plan, judged, &positions, &earlier, options, &on_step) {
                Ok(found) => record(&Arc::new(found), CheckState::Idle),
                Err(error) if error.is::<Cancelled>() || options.cancel.is_set() => {
                    record(&earlier, CheckState::Idle);
                }
                Err(error) => {
                    let why = workspace.plain(&describe_fact(&error));
                    record(&earlier, CheckState::Failed(why));
                }
            }
        })?;
        // The page that follows has to show it.
        Ok(started.recv()?)
    }

    /// Adds the inputs with these ids to the problem's tests, as one change, and grades again.
    pub fn add_inputs(self: &Arc<Self>, assignment: &Assignment, ids: &[&str]) -> Result<()> {
        let stage = self.stage(assignment);
        let checks = self.class_check(&stage).found;
        let about = match ids {
            [_] => text!("adding a test", "adăugarea unui test"),
            _ => text!("adding tests", "adăugarea unor teste"),
        };
        self.change(Scope::Nothing, about, |draft| {
            for ProblemCheck {
                position, check, ..
            } in checks.iter()
            {
                let problem = &stage.problems[*position];
                let named = check
                    .catches
                    .iter()
                    .filter(|it| !it.is_disputed() && ids.contains(&&*it.id(&problem.name)));
                let catches = Vec::from_iter(named);
                if let Some(folder) = problem.folder.as_ref().filter(|_| !catches.is_empty()) {
                    let addition = Addition::new(folder, &catches)?;
                    draft.files.extend(addition.files.clone());
                    draft.additions.push(addition);
                }
            }
            ensure!(!draft.additions.is_empty(), Stale::default());
            Ok(())
        })?;
        self.grade(vec![assignment.clone()], false)
    }

    fn check_all(
        &self,
        plan: &Plan,
        judged: &JudgedClass,
        positions: &[usize],
        earlier: &[ProblemCheck],
        options: &judge::Options,
        on_step: &(dyn Fn() + Sync),
    ) -> Result<Vec<ProblemCheck>> {
        let prepared = Prepared::new(plan, options, Recall::of(options), &|_| {})?;
        // Checking again tries other inputs.
        let seed = earlier.first().map_or(0, |it| it.seed) + 1;
        let search = Search {
            budget: class::USUAL_BUDGET,
            seed,
        };
        let check_one = |&position: &usize| {
            let (suite, programs) = (&prepared.suites[position], judged.accepted(position));
            let known = match earlier.iter().find(|it| it.position == position) {
                Some(earlier) => earlier.check.catches.as_slice(),
                None => &[],
            };
            let check = class::check(suite, &programs, known, search, &prepared.judge, on_step)?;
            let obstacle = self.obstacle_to_adding(&suite.problem, &check);
            Ok(ProblemCheck {
                position,
                seed,
                check,
                obstacle: obstacle.map(|why| self.plain(&why)),
            })
        };
        positions.iter().map(check_one).collect()
    }

    fn obstacle_to_adding(&self, problem: &Problem, check: &ClassCheck) -> Option<Text> {
        let catches = check.undisputed();
        if catches.is_empty() {
            return None;
        }
        if let Some(why) = adding::obstacle(problem) {
            return Some(why);
        }
        let folder = problem.folder.as_ref()?;
        if self.inside(folder).is_err() {
            let name = &problem.name;
            return Some(text!(
                "{name} is outside this term's folder, so no test can be added to it here; move it in, or add the test by hand",
                "problema {name} este în afara dosarului acestui semestru, așa că nu i se pot adăuga teste de aici; mutați-o în el sau adăugați testul de mână"
            ));
        }
        adding::rehearse(folder, folder, &catches)
    }
}
