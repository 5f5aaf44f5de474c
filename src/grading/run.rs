//! Grades a class, from paths to a result. It prints nothing, and only its caller can cancel it.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::adjustments::Adjustments;
use super::policy::Policy;
use super::record::Record;
use super::{Grading, Setup, review};
use crate::base::archive::CodePage;
use crate::base::locks::lock;
use crate::class::intake;
use crate::class::roster::Directory;
use crate::class::roster::Roster;
use crate::class::senders::Class;
use crate::class::senders::Sent;
use crate::diagnose::slips;
use crate::judge::{self, Job, Judge, prepare};
use crate::model::{Student, Submission, Text};
use crate::problem::{self, Overrides, Problem, Suite};

/// What to grade, and by what rules.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The folder that `problems` and `submissions` are named from.
    pub home: PathBuf,
    /// Each is a problem, or a contest file that names several.
    pub problems: Vec<PathBuf>,
    pub overrides: Overrides,
    /// Source files, folders and zips.
    pub submissions: Vec<PathBuf>,
    pub code_page: CodePage,
    pub roster: Option<PathBuf>,
    /// Only these classes of the roster. Empty for all.
    pub classes: Vec<String>,
    /// Code that the class was given, which is no sign of copying.
    pub starter: Vec<PathBuf>,
    pub adjustments: Option<PathBuf>,
    pub policy: Policy,
    /// The folder of a [`Record`].
    pub record: Option<PathBuf>,
    /// Ends as if cancelled where the record lacks a result.
    pub only_recall: bool,
    /// Where the caller keeps results, which no program may read.
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Programs are about to run without every protection, for this reason.
    Unprotected(&'a Text),
    Started {
        submissions: usize,
        tests: usize,
    },
    Judged(judge::Event<'a>),
}

/// All that a request names, read and checked. No program has run yet.
pub struct Plan {
    pub problems: Vec<Problem>,
    pub class: Class,
    pub roster: Option<Roster>,
    starter: Vec<Submission>,
    pub adjustments: Adjustments,
}

pub fn run(
    request: &Request,
    options: &judge::Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Grading> {
    let started = Instant::now();
    let Plan {
        problems,
        class,
        roster,
        starter,
        adjustments,
    } = plan(request, options)?;
    let named = request
        .problems
        .iter()
        .chain(&request.submissions)
        .map(|name| request.home.join(name));
    let kept = [
        &request.out,
        &request.roster,
        &request.adjustments,
        &request.record,
    ];
    let private = named.chain(kept.into_iter().flatten().cloned());
    let judge = Judge::new(options.clone(), &problems, &Vec::from_iter(private))?;
    (judge.abilities().gaps.iter()).for_each(|gap| on_event(Event::Unprotected(gap)));
    let mut record = Record::new(&judge, request.record.as_deref(), options.rejudge);
    record.only_recall = request.only_recall;
    let prepare = |problem: Problem| {
        let time_rule = problem.time_rule;
        let mut suite = prepare::suite(problem, &judge)?;
        time_rule.inspect(|&rule| record.keep_time_limit(&mut suite, rule));
        Ok(suite)
    };
    let suites: Vec<Suite> = problems.into_iter().map(prepare).collect::<Result<_>>()?;

    let programs = class.programs();
    let jobs: Vec<Job> = (programs.iter())
        .map(|(problem, submission)| Job::new(submission, &suites[*problem], *problem))
        .collect();
    on_event(Event::Started {
        submissions: jobs.len(),
        tests: jobs.iter().map(|job| job.suite.tests.len()).sum(),
    });
    let judged = record.grade(&jobs, &|event| on_event(Event::Judged(event)))?;
    let (mut results, skipped, mut doubts) = class.settle(judged);
    let again = |jobs: &[Job]| record.grade(jobs, &|_| {});
    slips::forgive(&mut results, &suites, judge.languages(), &again)?;
    if let Some(error) = lock(&record.trouble).take() {
        return Err(error);
    }

    for result in &mut results {
        let allowance = judge.languages().get_or_unknown(&result.language).allowance;
        doubts.extend(review::limits(
            result,
            &suites[result.problem],
            allowance.time_ms,
        ));
        let listed = roster
            .as_ref()
            .and_then(|it| it.lateness(&result.student, request.policy.deadline));
        result.marking.late = result
            .marking
            .late
            .max(listed.filter(|_| !result.files.is_empty()));
    }
    let alike = (suites.iter().enumerate())
        .filter_map(|(at, suite)| review::whole_class(&results, at, suite));
    doubts.splice(..0, alike);
    let notes = roster.iter().flat_map(|roster| roster.notes().to_vec());
    let warnings = notes
        .chain(adjustments.notes.clone())
        .chain(judge.cache().trouble())
        .collect();
    let problems = Result::from_iter(suites.iter().map(Suite::summary))?;
    let setup = Setup::of(&judge, started.elapsed()).with(&lock(&record.earlier));
    let mut grading = Grading {
        skipped,
        doubts,
        roster,
        warnings,
        ..Grading::new(problems, results, None, &starter, setup)
    };
    grading.mark(&adjustments, &request.policy)?;
    Ok(grading)
}

/// The first half of [`run`]: all that can be refused, so that a mistake costs no waiting.
pub fn plan(request: &Request, options: &judge::Options) -> Result<Plan> {
    let mut problems = problem::open_all(&request.home, &request.problems)?;
    request.overrides.apply(&mut problems)?;
    let adjustments = Adjustments::of(request, &problems)?;
    let mut roster = request.roster.as_deref().map(Roster::load).transpose()?;
    let reading = intake::Options {
        problems: &Vec::from_iter(problems.iter().map(|problem| problem.name.clone())),
        tasks: &Vec::from_iter(problems.iter().map(Problem::task)),
        code_page: request.code_page,
        cancel: Some(&options.cancel),
        deadline: request.policy.deadline,
        chosen: &adjustments.files(),
        ..intake::Options::new(&options.languages)
    };
    let starter = intake::starter(&request.starter, &reading)?;
    let mut class = intake::collect(
        &request.submissions,
        &intake::Options {
            home: &request.home,
            roster: roster.as_ref(),
            ..reading
        },
    )?;
    if let Some(roster) = &mut roster {
        adjustments.name_owners(&mut class, roster);
        roster.enrol(&mut class, problems.len().max(1));
    }
    adjustments.choose_files(&mut class, &reading)?;
    let adjustments = match request.classes.is_empty() {
        true => adjustments,
        false => keep_classes(&request.classes, &mut class, roster.as_ref(), adjustments)?,
    };
    Ok(Plan {
        problems,
        class,
        roster,
        starter,
        adjustments,
    })
}

/// Work that matches nobody stays, since it may be of these classes.
fn keep_classes(
    classes: &[String],
    class: &mut Class,
    roster: Option<&Roster>,
    mut adjustments: Adjustments,
) -> Result<Adjustments> {
    let roster = Roster::having(roster, classes)?;
    let is_kept = |student: &Student| {
        roster
            .position(student)
            .is_none_or(|at| roster.is_in(at, classes))
    };
    let students = Directory::new(class.senders.iter().map(|it| &it.student));
    adjustments.rows.retain(|row| {
        students
            .find(&row.student)
            .ok()
            .is_none_or(|at| is_kept(&class.senders[at].student))
    });
    let theirs = class
        .senders
        .iter()
        .filter(|it| !is_kept(&it.student))
        .flat_map(|it| &it.work);
    let paths: std::collections::HashSet<&String> = theirs
        .flat_map(Sent::candidates)
        .flat_map(|it| &it.paths)
        .collect();
    class.leftovers.retain(|file| !paths.contains(&file.path));
    class.senders.retain(|sender| is_kept(&sender.student));
    Ok(adjustments)
}
