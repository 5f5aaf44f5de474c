//! Loads a CMS task in the Italian format. Tests that it lacks are made from `gen/GEN`, and
//! answered by its solution.

mod subtasks;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use subtasks::{Gen, Line};

use super::foreign::Descriptor;
use super::graders;
use super::icpc::Yaml;
use super::manifest::groups::parent;
use crate::model::{Aggregation, Group, Io, Limits, Text, text};
use crate::problem::compare::Mode;
use crate::problem::files::Files;
use crate::problem::{
    Answer, Checker, CheckerProgram, Code, Input, Problem, Program, Protocol, Sample, Setting,
    TestPlan,
};

pub const FILE_NAME: &str = "task.yaml";
const SOURCES: &[&str] = &["cpp", "cc", "cxx", "c", "pas", "py", "java", "rs", "go"];

pub fn load(files: &Files) -> Result<Problem> {
    let file = Descriptor {
        files,
        name: FILE_NAME,
    };
    let yaml = Yaml::open(files, FILE_NAME)?;
    let mut problem = settings(file, &yaml)?;
    kind(file, &yaml, &mut problem)?;
    let checker = checker(file)?;
    for code in programs(file, &["sol/solution", "sol/soluzione"])? {
        problem
            .solution
            .get_or_insert(Program::Source(code.clone()));
        if problem.io != Io::OutputOnly {
            problem.samples.push(Sample::new(code, "solution", true));
        }
    }
    let generator = programs(file, &["gen/generator", "gen/generatore"])?
        .into_iter()
        .next();
    let script = Gen::read(files)?;
    let has_shares = matches!(checker, Checker::Program(_));

    let (mut groups, mut used) = (Vec::new(), HashSet::new());
    for (subtask, name) in subtasks::read(file, &yaml, &script, has_shares)?
        .into_iter()
        .zip(1..)
    {
        let start = problem.tests.len();
        for number in subtask.tests {
            let input = input(file, number, &script, generator.as_ref())?;
            let path = format!("output/output{number}.txt");
            // A generator may print something else here than where the answer was made.
            let stored = files
                .find(&path)
                .filter(|_| matches!(input, Input::Given(_)));
            let answer =
                (stored.map(Answer::Given)).or(problem.solution.clone().map(Answer::SolvedBy));
            problem.tests.push(TestPlan {
                name: match used.insert(number) {
                    true => format!("{number:03}"),
                    false if problem.io == Io::OutputOnly => {
                        let what = text!(
                            "an output-only test in two subtasks",
                            "un test output-only în două subtaskuri"
                        );
                        return Err(file.refusal("score_type_parameters", what));
                    }
                    false => format!("{number:03}-{name}"),
                },
                group: format!("{name}"),
                example: false,
                input,
                answer: answer.ok_or_else(|| file.missing(&path))?,
                checker: checker.clone(),
                validators: Vec::new(),
                origin: file.origin(),
            });
        }
        groups.push(Group {
            name: format!("{name}"),
            points: subtask.points,
            aggregation: subtask.aggregation,
            tests: start..problem.tests.len(),
            ..Group::default()
        });
    }
    problem.groups = parent(&problem.name, Aggregation::Sum, groups);
    Ok(problem)
}

/// Most keys have an English name and an Italian one.
fn settings(file: Descriptor, yaml: &Yaml) -> Result<Problem> {
    let text = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| yaml.get(key))
            .map(|it| it.text())
            .transpose()
    };
    let (mut limits, mut guessed) = (Limits::default(), Vec::new());
    match text(&["time_limit", "timeout"])? {
        Some(time) => limits.time = file.time("time_limit", file.number("time_limit", &time)?)?,
        None => guessed.push(Setting::Time),
    }
    match text(&["memory_limit", "memlimit"])? {
        Some(mib) => {
            limits.memory = file.memory("memory_limit", file.number("memory_limit", &mib)?)?
        }
        None => guessed.push(Setting::Memory),
    }
    let stream = |key, usual: &str| {
        let usual = if yaml.has(key) { "" } else { usual };
        anyhow::Ok(text(&[key])?.unwrap_or(usual.into()))
    };
    let (input, output) = (
        stream("infile", "input.txt")?,
        stream("outfile", "output.txt")?,
    );
    let title = text(&["title", "nome"])?.map(Text::verbatim);
    let mut problem = Problem {
        io: file.io(("infile", &input), ("outfile", &output))?,
        guessed,
        ..file.problem(text(&["name", "nome_breve"])?.as_deref(), title, limits)?
    };
    problem.stated_defines = Some([problem.defines(), vec!["EVAL".into()]].concat());
    Ok(problem)
}

/// Settles what students hand in.
fn kind(file: Descriptor, yaml: &Yaml, problem: &mut Problem) -> Result<()> {
    if let Some(manager) = named(
        file.files,
        &[
            "check/manager",
            "cor/manager",
            "check/controller",
            "check/interactor",
        ],
    )
    .first()
    {
        let what = text!("communication tasks", "probleme de comunicare");
        return Err(file.refusal(manager, what));
    }
    problem.graders = graders::found(file.files, "sol/", &problem.name)?;
    if let (Some(grader), []) = (
        named(file.files, &["sol/grader"]).first(),
        &problem.graders[..],
    ) {
        return Err(file.refusal(grader, text!("this grader", "acest grader")));
    }
    let is_set = |key| {
        let value = yaml
            .get(key)
            .map(|it| it.text())
            .transpose()?
            .unwrap_or_default();
        anyhow::Ok(!["false", "no", "off", ""].contains(&&*value.to_lowercase()))
    };
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if is_set(key)? {
            let what = text!(
                "tasks that take both programs and answers",
                "probleme la care se predau și programe, și răspunsuri"
            );
            return Err(file.refusal(key, what));
        }
    }
    if is_set("output_only")? {
        problem.io = Io::OutputOnly;
        problem.guessed.clear();
        problem.graders.clear();
    }
    Ok(())
}

/// The files that have one of these paths, with any extension or none.
fn named(files: &Files, stems: &[&str]) -> Vec<String> {
    let mut paths = Vec::new();
    for (folder, stem) in stems.iter().filter_map(|stem| stem.split_once('/')) {
        let is_meant = |name: &String| {
            name.rsplit_once('.')
                .map_or(&**name, |it| it.0)
                .eq_ignore_ascii_case(stem)
        };
        let names = files.list(folder).into_iter().filter(is_meant);
        paths.extend(names.map(|name| format!("{folder}/{name}")));
    }
    paths.sort();
    paths
}

/// The sources among [`named`], in the order of [`SOURCES`].
fn programs(file: Descriptor, stems: &[&str]) -> Result<Vec<Arc<Code>>> {
    let paths = named(file.files, stems);
    let with = |end| {
        paths
            .iter()
            .filter(move |path| path.to_lowercase().ends_with(&format!(".{end}")))
    };
    SOURCES
        .iter()
        .flat_map(with)
        .map(|path| file.code(path, path))
        .collect()
}

fn checker(file: Descriptor) -> Result<Checker> {
    let stems = ["check/checker", "cor/correttore"];
    if let Some(code) = programs(file, &stems)?.into_iter().next() {
        return Ok(Checker::Program(CheckerProgram {
            code,
            protocol: Protocol::Cms,
            arguments: Vec::new(),
            full_points: 1.0,
            default_arguments: None,
        }));
    }
    let remedy = text!(
        "cairn builds a checker from its source; put that beside it, with an extension such as .cpp",
        "cairn compilează verificatorul din sursă; puneți-o alături, cu o extensie precum .cpp"
    );
    match named(file.files, &stems).first() {
        Some(built) => Err(file.fault(built, remedy)),
        None => Ok(Checker::Compare(Mode::default())),
    }
}

fn input(
    file: Descriptor,
    number: usize,
    script: &Gen,
    generator: Option<&Arc<Code>>,
) -> Result<Input> {
    let path = format!("input/input{number}.txt");
    match (file.files.find(&path), script.tests.get(number), generator) {
        (Some(data), ..) => Ok(Input::Given(data)),
        (None, Some(Line::Copy(path)), _) => {
            (file.find("#COPY", path)?.map(Input::Given)).ok_or_else(|| file.missing(path))
        }
        (None, Some(Line::Generate(arguments)), Some(code)) => Ok(Input::Generated {
            generator: Program::Source(code.clone()),
            arguments: arguments.clone(),
            seed: None,
        }),
        _ => Err(file.missing(&path)),
    }
}
