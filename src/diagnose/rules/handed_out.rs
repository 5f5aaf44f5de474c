//! Tells the lines that the teacher handed out from those that the student wrote.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::slice;

use super::code::{Code, Sources};
use super::program::Program;
use crate::model::{SourceFile, Submission};
use crate::problem::Problem;

/// A line's tokens, after the name of its routine.
type Wording = Vec<String>;

/// For each token, whether it is the teacher's.
///
/// A line of the starter code excuses one like it in the routine of the same name. So she may keep
/// the teacher's loop that reads the input, but not copy it.
pub fn tokens(program: &Program, problem: &Problem, starter: &[Submission]) -> Vec<bool> {
    let code = &program.code;
    let mut given: HashMap<Wording, usize> = HashMap::new();
    let mut seen = HashSet::new();
    for file in starter.iter().flat_map(|it| &it.files) {
        if seen.insert(&file.bytes[..]) {
            for wording in wordings_of(file, code, problem) {
                *given.entry(wording).or_default() += 1;
            }
        }
    }

    let mut is_given = vec![false; code.tokens.len()];
    for line in lines(code) {
        if let Some(left @ 1..) = given.get_mut(&wording(program, line.clone())) {
            *left -= 1;
            is_given[line].fill(true);
        }
    }
    for file in code.files.iter().skip(1) {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        if files(problem).any(|it| it.name.eq_ignore_ascii_case(name)) {
            is_given[file.tokens.clone()].fill(true);
        }
    }
    is_given
}

/// Those that the problem builds into every program, in place of any of hers by the same name.
pub fn files(problem: &Problem) -> impl Iterator<Item = &SourceFile> {
    problem.graders.iter().flat_map(|it| &it.files)
}

/// It is read in the language of `code`.
fn wordings_of(file: &SourceFile, code: &Code, problem: &Problem) -> Vec<Wording> {
    let files = slice::from_ref(file);
    let sources = Sources::read(code.language, code.family, files, &problem.defines());
    let program = Program::new(Code::new(&sources), problem);
    let lines = lines(&program.code).into_iter();
    lines.map(|line| wording(&program, line)).collect()
}

fn lines(code: &Code) -> Vec<Range<usize>> {
    let mut starts = Vec::from_iter(code.all().filter(|&at| code.starts_line(at)));
    starts.push(code.tokens.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn wording(program: &Program, line: Range<usize>) -> Wording {
    let holder = program.holder(line.start);
    let routine = holder.map_or("", |it| program.routines[it].name);
    let tokens = line.map(|at| program.code.text(at));
    [routine]
        .into_iter()
        .chain(tokens)
        .map(String::from)
        .collect()
}
