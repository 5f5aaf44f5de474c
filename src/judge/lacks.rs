//! Tells when a problem's script failed for want of something, and not by a mistake of its own.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::run::Run;
use super::tools::Tool;
use crate::base::pattern;
use crate::language::Interpreter;
use crate::model::{Text, text};
use crate::sandbox::{Ending, Stop};

pub fn find(tool: &Tool, run: &Run) -> Option<Text> {
    match tool.interpreter? {
        Interpreter::PyPy2 | Interpreter::PyPy3
            if tool.has_stand_in && run.outcome.ending == Ending::Stopped(Stop::Cpu) =>
        {
            Some(text!(
                "{shown} is written for PyPy, and is too slow without it; install the PyPy that its first line names (Debian, Ubuntu: sudo apt install pypy3; pypy.org)",
                "{shown} este scris pentru PyPy și este prea lent fără el; instalați versiunea de PyPy de pe primul lui rând (Debian, Ubuntu: sudo apt install pypy3; pypy.org)",
                shown = tool.shown
            ))
        }
        Interpreter::Python2 | Interpreter::PyPy2 => module(tool, run, "Python 2", "python=2.7"),
        Interpreter::Python3 | Interpreter::PyPy3 => module(tool, run, "Python 3", "python"),
        Interpreter::Sh | Interpreter::Bash => other_program(tool, run),
    }
}

fn module(tool: &Tool, run: &Run, python: &str, package: &str) -> Option<Text> {
    static MISSING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:Import|ModuleNotFound)Error: No module named '?(\w+)"));
    if run.outcome.ending == Ending::Exited(0) {
        return None;
    }
    let found = MISSING.captures(run.stderr.trim_end().lines().last()?)?;
    let (shown, module, path) = (&tool.shown, &found[1], tool.program.command.first()?);
    Some(text!(
        "{shown} needs the module `{module}`, which is neither beside it nor installed for {python} ({path}). \
         If it is the task's own, put {module}.py beside it. Otherwise install it for that Python, or run \
         `micromamba create -p DIR -c conda-forge {package} {module}` and put DIR/bin first in PATH",
        "{shown} are nevoie de modulul `{module}`, care nu este nici lângă el, nici instalat pentru {python} ({path}). \
         Dacă este al problemei, puneți {module}.py alături. Altfel, instalați-l pentru acel Python sau rulați \
         `micromamba create -p DIR -c conda-forge {package} {module}` și puneți DIR/bin la începutul lui PATH"
    ))
}

/// A shell may go on after such a failure, and end well with half of its output.
fn other_program(tool: &Tool, run: &Run) -> Option<Text> {
    const SIGNS: [&str; 5] = [
        "fork: ",
        "Cannot fork",
        ": not found",
        "command not found",
        "Permission denied",
    ];
    let mut lines = run.stderr.lines();
    let said = lines.find(|line| SIGNS.iter().any(|sign| line.contains(sign)))?;
    Some(text!(
        "{shown} starts another program, which the sandbox does not allow ({said}); write it in Python or C++, or store the tests",
        "{shown} pornește alt program, ceea ce nu este permis în izolare ({said}); scrieți-l în Python sau C++, ori păstrați testele în fișiere",
        shown = tool.shown,
        said = tool.program.without_folder(said)
    ))
}
