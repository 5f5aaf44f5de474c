//! Reads and checks all that a request names. Whatever can be refused is refused here, so that a
//! mistake costs no waiting.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::adjustments::Adjustments;
use super::policy::{Deadline, Policy};
use crate::base::archive::CodePage;
use crate::base::tree::slashed;
use crate::class::accounts::Accounts;
use crate::class::enrol::{Enrolment, enrol};
use crate::class::intake::{Past, Starter};
use crate::class::matching::Directory;
use crate::class::roster::Roster;
use crate::class::{Class, Due, Sender, Sent, intake};
use crate::judge;
use crate::language::Languages;
use crate::model::{Doubt, Question, Submission, Text, text};
use crate::problem::{Overrides, Problem, ProblemSet};

/// What to grade, and by what rules.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The folder that `problems` and `submissions` are named from.
    pub home: PathBuf,
    /// Each is a problem, or a contest file that names several.
    pub problems: Vec<PathBuf>,
    pub overrides: Overrides,
    /// Those of each assignment of the term, which a program may solve by mistake.
    pub term_problems: Arc<[ProblemSet]>,
    /// Source files, folders and zips.
    pub submissions: Vec<PathBuf>,
    pub code_page: CodePage,
    pub roster: Option<PathBuf>,
    /// Only these classes of the roster. Empty for all.
    pub classes: Vec<String>,
    /// Code that the class was given, which is no sign of copying.
    pub starter: Vec<PathBuf>,
    /// Work from earlier years, named from `home`. It is only compared for copying.
    pub past: Vec<PathBuf>,
    pub past_named_by: intake::NamedBy,
    pub adjustments: Option<PathBuf>,
    pub policy: Policy,
    /// The students who have a deadline of their own, named as in the adjustments.
    pub extensions: Vec<(String, Deadline)>,
    /// The folder in which results are kept for good.
    pub record: Option<PathBuf>,
    /// Where the caller keeps its reports.
    pub out: Option<PathBuf>,
    /// Run the experiments even on a class for which no pages are written.
    pub explain: bool,
}

/// Who sent what, and when. No program has run yet.
pub struct Plan {
    pub problems: Vec<Problem>,
    pub term_problems: Arc<[ProblemSet]>,
    pub class: Class,
    /// With the students of the classes that are left out. The adjustments name students among these.
    pub everyone: Directory,
    /// Their paths. Where there are several, each file's path starts with its download's.
    pub downloads: Vec<String>,
    pub enrolment: Option<Enrolment>,
    pub starter: Vec<Submission>,
    pub past: Past,
    pub adjustments: Adjustments,
    /// It decides which of a student's tries is the best.
    pub policy: Policy,
    pub record: Option<PathBuf>,
    /// What no program may read.
    pub private: Vec<PathBuf>,
}

pub fn plan(request: &Request, options: &judge::Options) -> Result<Plan> {
    let problems = request.problem_set().open()?;
    let mut adjustments = Adjustments::of(request, &problems)?;
    let paths = request.submissions.iter();
    let download_paths =
        Vec::from_iter(paths.map(|it| slashed(it).trim_end_matches('/').to_owned()));
    if let [only] = &download_paths[..] {
        adjustments.shorten_paths(only);
    }
    let roster = request
        .roster
        .as_deref()
        .map(|it| Roster::load_for_term(it, &request.home))
        .transpose()?;
    let table = request
        .adjustments
        .as_ref()
        .and_then(|path| fs::read(path).ok());
    let reading = intake::Options {
        problems: &Vec::from_iter(problems.iter().map(|problem| problem.name.clone())),
        tasks: &Vec::from_iter(problems.iter().map(Problem::task)),
        called: &Vec::from_iter(problems.iter().map(Problem::called_names)),
        given: &Vec::from_iter(problems.iter().map(|problem| problem.given.clone())),
        code_page: request.code_page,
        cancel: Some(&options.cancel),
        named: Some(&adjustments.named_files()),
        ..intake::Options::new(&options.languages)
    };
    let mut starter = Starter::read(&request.starter, &reading)?;
    let from_home = intake::Options {
        home: &request.home,
        ..reading
    };
    let past = Past::read(
        &request.past,
        request.past_named_by,
        &request.submissions,
        &from_home,
    )?;
    let downloads = intake::Options {
        roster: roster.as_ref(),
        not_work: &[request.teachers_own(), past.places.clone()].concat(),
        adjustments: &table.unwrap_or_default(),
        ..from_home
    };
    let mut class = intake::collect(&request.submissions, &downloads)?;
    Accounts::read(&request.home).recognise(&mut class.senders);

    let is_blind = class.senders.iter().any(|it| it.person.is_anonymous());
    let roster = roster.filter(|it| !(is_blind && it.is_list()));
    let enrolment = roster.map(|roster| {
        let given = adjustments.owners(&class, &roster);
        enrol(roster, &mut class, problems.len().max(1), &given)
    });
    adjustments.choose_files(&mut class, &reading)?;
    if let Some(enrolment) = enrolment.as_ref().filter(|it| !it.is_foreign) {
        take_worksheets_word(&mut class, &enrolment.roster);
    }
    let everyone = class.directory();
    extend_deadlines(&mut class, &everyone, &request.extensions);
    let extended = request.extensions.iter().map(|(name, _)| &**name);
    let contested = adjustments.contested_names(&everyone).into_iter();
    let names = contested.chain(extended.filter(|it| everyone.is_contested(it)));
    class.questions.extend(
        BTreeSet::from_iter(names)
            .into_iter()
            .filter_map(|it| whose_name(it, &everyone)),
    );
    if !request.classes.is_empty() && !is_blind {
        let roster = Roster::having(enrolment.as_ref().map(|it| &it.roster), &request.classes)?;
        keep_classes(&request.classes, &mut class, roster);
        adjustments.keep_only(&class.students().collect(), &everyone);
    }
    ask_about_unusable_work(&mut class);
    settle_handouts(&mut class, &problems, &starter, &options.languages);
    for problem in &problems {
        starter
            .programs
            .extend(problem.given.as_starter(&options.languages));
    }
    Ok(Plan {
        problems,
        term_problems: request.term_problems.clone(),
        class,
        everyone,
        downloads: download_paths,
        enrolment,
        starter: starter.programs,
        past,
        adjustments,
        policy: request.policy.clone(),
        record: request.record.clone(),
        private: request.private(),
    })
}

impl Plan {
    /// The adjustments as they are now. `None` if they need another plan.
    pub fn adjustments_now(&self, request: &Request) -> Option<Adjustments> {
        let mut now = self
            .adjustments
            .read_again(request, &self.problems, &self.everyone)?;
        if !request.classes.is_empty() {
            now.keep_only(&self.class.students().collect(), &self.everyone);
        }
        let may_choose_other_tries = self.policy != request.policy
            || now.for_choosing_tries() != self.adjustments.for_choosing_tries();
        let asks_the_same =
            now.contested_names(&self.everyone) == self.adjustments.contested_names(&self.everyone);
        (asks_the_same && !(may_choose_other_tries && self.class.has_tries())).then_some(now)
    }
}

impl Request {
    pub fn problem_set(&self) -> ProblemSet {
        ProblemSet {
            home: self.home.clone(),
            paths: self.problems.clone(),
            overrides: self.overrides.clone(),
        }
    }

    /// The adjustments, the roster, and the files that were dropped in place of a student's.
    fn teachers_own(&self) -> Vec<PathBuf> {
        let replaced = self
            .adjustments
            .as_deref()
            .map(Adjustments::replaced_folder);
        let paths = [self.adjustments.clone(), self.roster.clone(), replaced];
        paths
            .iter()
            .flatten()
            .filter_map(|path| dunce::canonicalize(path).ok())
            .collect()
    }

    fn private(&self) -> Vec<PathBuf> {
        let named = self
            .problems
            .iter()
            .chain(&self.submissions)
            .chain(&self.past)
            .map(|name| self.home.join(name));
        let kept = [&self.out, &self.roster, &self.adjustments, &self.record];
        named.chain(kept.into_iter().flatten().cloned()).collect()
    }
}

/// A program gains the starter files that it lacks. It loses its copies of given files, which are
/// not its author's work and are never run.
fn settle_handouts(
    class: &mut Class,
    problems: &[Problem],
    starter: &Starter,
    languages: &Languages,
) {
    for sender in &mut class.senders {
        for (sent, problem) in sender.work.iter_mut().zip(problems) {
            for program in sent.candidates_mut().iter_mut().filter(|it| it.is_tried()) {
                starter.complete(program, languages);
                let mut others = program.files.split_off(1);
                others.retain(|file| problem.given.files.iter().all(|it| it.name != file.name));
                program.files.extend(others);
            }
        }
    }
}

/// `everyone` has the positions of the senders.
fn extend_deadlines(class: &mut Class, everyone: &Directory, extensions: &[(String, Deadline)]) {
    for (name, Deadline(until)) in extensions {
        match everyone.find_typed(name) {
            Ok(at) => {
                let sent = class.senders[at].work.iter_mut();
                for program in sent.flat_map(Sent::candidates_mut) {
                    program.arrival.due = Due::Extended(Some(*until));
                }
            }
            Err(Text { en, ro }) => class.questions.push(Question::about_class(
                Doubt::Late,
                text!(
                    "More time is given to a student who was not found: {en}.",
                    "S-a dat mai mult timp unui elev care nu a fost găsit: {ro}."
                ),
            )),
        }
    }
}

/// Nothing says whether the teacher wrote the name before the roster changed, or after.
fn whose_name(typed: &str, everyone: &Directory) -> Option<Question> {
    let label = everyone.lasting_label(everyone.find_typed(typed).ok()?);
    Some(Question::about_class(
        Doubt::Layout,
        text!(
            "More time or an adjustment is given to {typed:?}, a name that several students have had. It was taken to mean {label:?}. If it is another, write her class beside the name.",
            "S-a dat mai mult timp sau o ajustare pentru {typed:?}, nume pe care l-au avut mai mulți elevi. S-a socotit că este {label:?}. Dacă este altcineva, scrieți-i clasa lângă nume."
        ),
    ))
}

/// A Moodle download has no times. Its worksheet has them, and tells of drafts.
fn take_worksheets_word(class: &mut Class, roster: &Roster) {
    for sender in &mut class.senders {
        let Some(row) = sender
            .entry
            .and_then(|at| roster.entries[at].moodle.as_ref())
        else {
            continue;
        };
        for sent in &mut sender.work {
            if let Sent::Programs(programs) = sent {
                for program in programs.iter_mut().filter(|it| it.arrival.sent.is_none()) {
                    program.arrival = row.arrival;
                }
            }
        }
        if let Some(state) = row.unsubmitted.as_ref().filter(|_| sender.has_sent()) {
            class.questions.push(Question::about_student(sender.student(), Doubt::Draft, text!(
                "Moodle gives this work as {state:?}, so it may never have been handed in. It was graded all the same.",
                "Moodle arată lucrarea ca {state:?}, deci poate să nu fi fost predată. A fost totuși evaluată."
            )));
        }
    }
}

/// Work that matches nobody stays, since it may be of these classes.
fn keep_classes(classes: &[String], class: &mut Class, roster: &Roster) {
    let is_kept = |sender: &Sender| sender.entry.is_none_or(|at| roster.is_in(at, classes));
    let (kept, others): (Vec<Sender>, Vec<Sender>) = class.senders.drain(..).partition(is_kept);
    let programs = others
        .iter()
        .flat_map(|it| &it.work)
        .flat_map(Sent::candidates);
    let paths: HashSet<&String> = programs.flat_map(|it| &it.paths).collect();
    let left: HashSet<_> = others.iter().map(Sender::student).collect();
    class.leftovers.retain(|file| !paths.contains(&file.path));
    class.questions.retain(|it| {
        it.student
            .as_ref()
            .is_none_or(|student| !left.contains(student))
    });
    class.senders = kept;
}

/// A document or a picture may hold a program. It must not pass for nothing sent unless the teacher says so.
fn ask_about_unusable_work(class: &mut Class) {
    for sender in &mut class.senders {
        for sent in &sender.work {
            let Sent::Unusable(_, file) = sent else {
                continue;
            };
            let is_folder = file.path.is_empty() || file.path.ends_with('/');
            if !is_folder && !sender.untried.contains(file) {
                sender.untried.push(file.clone());
            }
        }
    }
}
