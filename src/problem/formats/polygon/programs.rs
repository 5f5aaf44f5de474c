//! A package's checker, interactor, validators and generators.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use regex_lite::Regex;

use crate::base::pattern;
use crate::model::{Io, text};
use crate::problem::compare::Mode;
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::formats::manifest::sources;
use crate::problem::{
    Checker, CheckerProgram, Code, Input, Interactor, Problem, Program, Protocol, Validator,
};

/// How a checker gives points: through testlib, or by printing that verdict itself.
const POINTS_WORDS: [&str; 5] = ["quitp", "(_points", "\"points ", "\"points\"", "'points"];

pub struct Programs<'a> {
    files: &'a Files,
    checker: Option<Arc<Code>>,
    interactor: Option<Arc<Code>>,
    /// Whether `quitp` counts to 100, and not to the test's points.
    counts_percent: bool,
    validators: Vec<Arc<Code>>,
    executables: Vec<Field>,
    /// Those of them read so far, by name.
    generators: RefCell<HashMap<String, Arc<Code>>>,
}

impl<'a> Programs<'a> {
    /// What is taken for granted goes to `problem`.
    pub fn read(
        files: &'a Files,
        root: &Field,
        judging: &Field,
        problem: &mut Problem,
    ) -> Result<Self> {
        let is_for_solutions = |asset: &Field| asset.text_at("name") == Some("solution");
        if root
            .all("files/resources/file/assets/asset")
            .iter()
            .any(is_for_solutions)
        {
            let what = text!(
                "files that are built with a solution",
                "fișiere care se compilează cu soluția"
            );
            return Err(root.at("files").at("resources").unsupported(what));
        }
        if root.all("assets/interactor/runs/run").len() > 1 {
            let what = text!(
                "several runs on one test",
                "mai multe rulări pe același test"
            );
            return Err(root
                .at("assets")
                .at("interactor")
                .at("runs")
                .unsupported(what));
        }
        let validators = [
            "assets/validators/validator/source",
            "assets/validator/source",
        ];
        let programs = Self {
            files,
            checker: judge(files, root, "checker")?,
            interactor: judge(files, root, "interactor")?,
            counts_percent: judging.text_at("treat-points-from-checker-as-percent") == Some("true"),
            validators: (validators.iter().flat_map(|path| root.all(path)))
                .filter_map(|source| if_present(files, &source, problem).transpose())
                .collect::<Result<_>>()?,
            executables: root.all("files/executables/executable/source"),
            generators: RefCell::default(),
        };
        if programs.checker.is_none() && !programs.is_interactive() {
            let note = text!(
                "outputs are compared word by word, as the package has no checker",
                "rezultatele se compară cuvânt cu cuvânt, fiindcă pachetul nu are verificator"
            );
            problem.assumptions.push(note.into());
        }
        Ok(programs)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn gives_points(&self) -> bool {
        let mut judges = self.checker.iter().chain(&self.interactor);
        judges.any(|code| POINTS_WORDS.iter().any(|word| code.mentions(word)))
    }

    /// Whether it gives points that are not a percentage.
    pub fn has_own_scale(&self) -> bool {
        self.gives_points() && !self.counts_percent
    }

    pub fn checker(&self, worth: f64) -> Checker {
        let call = |code: &Arc<Code>| CheckerProgram {
            code: code.clone(),
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            full_points: if self.counts_percent { 100.0 } else { worth },
            default_arguments: None,
        };
        match (
            self.interactor.as_ref().map(call),
            self.checker.as_ref().map(call),
        ) {
            (Some(program), checker) => {
                Checker::Interactor(Interactor::Program { program, checker })
            }
            (None, Some(checker)) => Checker::Program(checker),
            (None, None) => Checker::Compare(Mode::default()),
        }
    }

    pub fn validators(&self, testset: Option<&str>, group: Option<&str>) -> Vec<Validator> {
        let options = [("--testset", testset), ("--group", group)].into_iter();
        let options = options.filter_map(|(flag, value)| Some([flag, value?]));
        let arguments: Vec<String> = options.flatten().map(Into::into).collect();
        let call = |code: &Arc<Code>| Validator::Source {
            code: code.clone(),
            arguments: arguments.clone(),
            valid: 0,
        };
        self.validators.iter().map(call).collect()
    }

    /// `None` unless the command is one of the package's programs, with arguments after it.
    /// `file` is the test's among the several that the program writes, if it does not print it.
    pub fn generated(&self, command: &str, file: Option<&str>) -> Result<Option<Input>> {
        let words = words(command).unwrap_or_default();
        let Some((name, arguments)) = words.split_first() else {
            return Ok(None);
        };
        let is_meant = |source: &&Field| {
            let path = Path::new(source.text_at("path").unwrap_or_default());
            path.file_stem()
                .is_some_and(|stem| stem == name.trim_end_matches(".exe"))
                || path.file_name().is_some_and(|own| own == name.as_str())
        };
        let Some(source) = self.executables.iter().find(is_meant) else {
            return Ok(None);
        };
        if file.is_some_and(|file| Io::named(file).is_err()) {
            return Ok(None);
        }
        let mut generators = self.generators.borrow_mut();
        if !generators.contains_key(name) {
            generators.insert(name.into(), code(self.files, source)?);
        }
        Ok(generators.get(name).map(|code| match file {
            Some(file) => Input::Written {
                generator: code.clone(),
                arguments: arguments.to_vec(),
                file: file.to_owned(),
            },
            None => Input::Generated {
                generator: Program::Source(code.clone()),
                arguments: arguments.to_vec(),
                seed: None,
            },
        }))
    }
}

/// The checker or the interactor.
fn judge(files: &Files, root: &Field, role: &str) -> Result<Option<Arc<Code>>> {
    let Some(node) = root.at("assets").get(role) else {
        return Ok(None);
    };
    if let Some(kind) = node.text_at("type").filter(|kind| *kind != "testlib") {
        return Err(node.unsupported(text!("the type `{kind}`", "tipul `{kind}`")));
    }
    let code = code(files, &super::required(&node, "source")?)?;
    if code.mentions("_pc(") {
        let what = text!(
            "`_pc`, whose scale the package does not give",
            "`_pc`, a cărui scară nu este dată în pachet"
        );
        return Err(node.unsupported(what));
    }
    Ok(Some(code))
}

fn path_of(source: &Field) -> Result<String> {
    sources::inside(source.text_at("path").unwrap_or_default()).map_err(|why| source.fault(why))
}

/// Python 2 gets the extension `.py2`, so that it is not run as Python 3.
fn code(files: &Files, source: &Field) -> Result<Arc<Code>> {
    let code = sources::code_at(&path_of(source)?, files, &|why| source.fault(why))?;
    if !matches!(source.text_at("type"), Some("python.2" | "python.pypy2")) {
        return Ok(code);
    }
    let mut files = code.files.clone();
    files.iter_mut().for_each(|file| file.name.push('2'));
    Ok(Code::new(code.shown.clone(), files))
}

/// For a program that grading can do without.
pub fn if_present(
    files: &Files,
    source: &Field,
    problem: &mut Problem,
) -> Result<Option<Arc<Code>>> {
    let path = source.text_at("path").unwrap_or_default();
    if files.find(&path_of(source)?).is_some() {
        return code(files, source).map(Some);
    }
    let note = text!(
        "{path} is missing, so it is not run",
        "{path} lipsește, deci nu se rulează"
    );
    problem.assumptions.push(note.into());
    Ok(None)
}

/// The words of a line of the test script, without the `> 5` that says which test it makes.
/// `None` if it needs a shell.
fn words(command: &str) -> Option<Vec<String>> {
    static TARGET: LazyLock<Regex> = LazyLock::new(|| pattern(r">\s*(?:\$|\d+|\{[\d,\s-]+\})\s*$"));
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:"[^"]*"|\S)+"#));
    let command = TARGET.replace(command, "");
    let mut words = Vec::new();
    for word in WORD.find_iter(&command) {
        let pieces = Vec::from_iter(word.as_str().split('"'));
        let mut unquoted = pieces.iter().step_by(2);
        if pieces.len() % 2 == 0 || unquoted.any(|it| it.contains(['\'', '|', '<', '>'])) {
            return None;
        }
        words.push(pieces.concat());
    }
    Some(words)
}
