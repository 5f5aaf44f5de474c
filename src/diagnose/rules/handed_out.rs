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
pub fn tokens(
    program: &Program,
    sent: &[SourceFile],
    problem: &Problem,
    starter: &[Submission],
) -> Vec<bool> {
    let code = &program.code;
    let is_problems = |file: &SourceFile| files(problem).any(|it| it.shares_name_with(&file.name));
    let mut is_given = vec![false; code.tokens.len()];
    let mut starters = Vec::from_iter(starter.iter().flat_map(|it| &it.files));
    starters.retain(|file| !is_problems(file));
    for (position, file) in sent.iter().enumerate() {
        let count = starters.len();
        starters.retain(|it| it.bytes != file.bytes);
        let is_untouched = starters.len() < count || (position > 0 && is_problems(file));
        let read = code.files.iter().find(|it| it.name == file.name);
        if let Some(read) = read.filter(|_| is_untouched) {
            is_given[read.tokens.clone()].fill(true);
        }
    }

    let mut excuses: HashMap<Wording, usize> = HashMap::new();
    let mut seen = HashSet::new();
    for file in starters.iter().filter(|it| seen.insert(&it.bytes[..])) {
        for wording in wordings_of(file, code, problem) {
            *excuses.entry(wording).or_default() += 1;
        }
    }
    for line in lines(code) {
        if let Some(left @ 1..) = excuses.get_mut(&wording(program, line.clone())) {
            *left -= 1;
            is_given[line].fill(true);
        }
    }
    is_given
}

/// Those that the problem builds into every program, in place of any of hers by the same name.
pub fn files(problem: &Problem) -> impl Iterator<Item = &SourceFile> {
    let graders = problem.graders.iter().flat_map(|it| &it.files);
    graders.chain(&problem.given.files)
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
