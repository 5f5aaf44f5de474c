//! Loads a CMS task in the Italian format, as CMS imports it or as task-maker keeps it in git.
//! Tests that it lacks are made by its generators, and answered by its solution.

mod cases;
mod constraints;
mod gen_file;
mod interpreters;
mod links;
mod plans;
mod readable;
mod script;
mod settings;
mod solutions;
mod sources;
mod subtasks;

use anyhow::Result;

use self::links::Links;
use self::script::Script;
use self::sources::Role;
use super::field::Field;
use super::plain::spare::{self, Place};
use crate::model::{Io, text};
use crate::problem::compare::Mode;
use crate::problem::formats::files::Files;
use crate::problem::{Checker, CheckerProgram, Problem, Protocol};

const FILE_NAME: &str = "task.yaml";
/// task-maker writes [`FILE_NAME`] from this one.
const ORIGINAL: &str = "task.yaml.orig";
/// task-maker puts this in the files that it writes.
const GENERATED_MARK: &str = "tm-allow-delete";

/// A task's folder, and the file that describes it.
#[derive(Clone, Copy)]
struct Task<'a> {
    files: &'a Files,
    links: &'a Links<'a>,
    yaml: &'a Field,
    /// [`FILE_NAME`] or [`ORIGINAL`].
    yaml_name: &'static str,
}

impl Task<'_> {
    /// One of its files, for a fault to name.
    fn file(self, path: &str) -> Field {
        Field::of_file(self.files.show(path))
    }
}

pub fn is_task(files: &Files) -> bool {
    files.find(FILE_NAME).is_some() || files.find(ORIGINAL).is_some()
}

pub fn load(files: &Files) -> Result<Problem> {
    let links = &Links::new(files);
    let yaml_name = yaml_name(links)?;
    let unread = Task {
        files,
        links,
        yaml: &Field::default(),
        yaml_name,
    };
    refuse_other_kinds(unread)?;
    let task = Task {
        yaml: &Field::yaml(files, yaml_name)?,
        ..unread
    };
    let mut problem = settings::read(task)?;
    let checker = checker(task)?;
    solutions::graders_and_official(task, &mut problem)?;

    let script = Script::read(task)?;
    let has_shares = matches!(checker, Checker::Program(_));
    let subtasks = subtasks::read(task, &script, has_shares)?;
    plans::add(task, &script, &subtasks, &checker, &mut problem)?;
    problem.groups.decimals = subtasks::decimals(task.yaml, &subtasks, has_shares)?;
    if problem.io != Io::OutputOnly {
        solutions::add_samples(task, &subtasks, &mut problem)?;
    }
    problem.unread = spare::find(files, &problem, place);
    problem.compares_by_default = true;
    Ok(problem)
}

fn place(path: &str) -> Place {
    const PARTS: &str =
        "task.yaml task.yaml.orig task.spec input output gen sol att statement testo bin";
    let top = path.split('/').next().unwrap_or_default();
    match PARTS.split(' ').any(|part| part == top) {
        true => Place::Known,
        false => Place::Unknown,
    }
}

/// A `task.yaml` that task-maker wrote may be out of date. One that a person wrote is what CMS reads.
fn yaml_name(links: &Links) -> Result<&'static str> {
    let is_typed = (links.text(FILE_NAME)?).is_some_and(|text| !text.contains(GENERATED_MARK));
    Ok(match is_typed || links.text(ORIGINAL)?.is_none() {
        true => FILE_NAME,
        false => ORIGINAL,
    })
}

fn refuse_other_kinds(task: Task) -> Result<()> {
    let terry = text!(
        "Terry tasks, in which each student gets an input of her own",
        "probleme Terry, în care fiecare elev primește altă intrare"
    );
    let communication = text!("communication tasks", "probleme de comunicare");
    let kinds: [(&[&str], _); 2] = [
        (&["managers/generator", "managers/checker"], terry),
        (
            &[
                "check/manager",
                "cor/manager",
                "check/controller",
                "cor/controller",
                "check/interactor",
                "cor/interactor",
            ],
            communication,
        ),
    ];
    for (stems, what) in kinds {
        if let Some(path) = task.named(stems).first() {
            return Err(task.file(path).unsupported(what));
        }
    }
    Ok(())
}

fn checker(task: Task) -> Result<Checker> {
    let stems = [
        "check/checker",
        "cor/correttore",
        "check/correttore",
        "cor/checker",
    ];
    if let Some(path) = task.programs(&stems).first() {
        return Ok(Checker::Program(CheckerProgram {
            code: task.code(path, Role::Tool)?,
            protocol: Protocol::Cms,
            arguments: Vec::new(),
            full_points: 1.0,
            default_arguments: None,
        }));
    }
    if let Some(built) = task.named(&stems).first() {
        let remedy = text!(
            "cairn builds a checker from its source; put that beside it, with an extension such as .cpp",
            "cairn compilează verificatorul din sursă; puneți-o alături, cu o extensie precum .cpp"
        );
        return Err(task.file(built).fault(remedy));
    }
    let others = [task.sources_in("check"), task.sources_in("cor")].concat();
    if let Some(other) = others.first() {
        let remedy = text!(
            "if this is the checker, call it `checker` or `correttore`; if not, move it out of that folder",
            "dacă acesta este verificatorul, numiți-l `checker` sau `correttore`; dacă nu, scoateți-l din acel dosar"
        );
        return Err(task.file(other).fault(remedy));
    }
    Ok(Checker::Compare(Mode::default()))
}
