//! Tells which parts of a program count: those that the student wrote and that the judge can run.

use std::collections::HashSet;
use std::ops::Range;

use super::Sign;
use super::code::Family;
use super::program::Program;
use super::routines::{Kind, Routine};
use crate::model::{Task, text};

/// Java's libraries call these.
const CALLBACKS: [&str; 8] = [
    "run",
    "call",
    "compare",
    "compareTo",
    "equals",
    "hashCode",
    "toString",
    "apply",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Runs,
    /// Nothing is seen to use it, and yet it may matter.
    Unused,
    /// Her own trials of a function, or a macro that is never expanded.
    Idle,
}

pub struct Reach {
    standings: Vec<Standing>,
    is_handed_out: Vec<bool>,
}

impl Reach {
    /// `asked_for` has the names by which the problem may call the program's functions.
    pub fn new(
        program: &Program,
        task: Task,
        asked_for: &HashSet<String>,
        is_handed_out: Vec<bool>,
    ) -> Self {
        let code = &program.code;
        let trials = match task {
            Task::Program => Vec::new(),
            _ => trials(program),
        };
        let mut is_trial = vec![false; code.tokens.len()];
        for trial in &trials {
            is_trial[trial.clone()].fill(true);
        }
        let loose = code.all().filter(|&at| program.holder(at).is_none());
        let (trying, running): (Vec<_>, Vec<_>) = loose.partition(|&at| is_trial[at]);
        let runs = reached(program, &running, entries(program, task, asked_for));
        let is_tried = reached(program, &trying, started_by_language(program));

        let standing = |at: usize| match program.holder(at) {
            None if is_trial[at] => Standing::Idle,
            None => Standing::Runs,
            Some(routine) if runs[routine] => Standing::Runs,
            Some(routine) if is_tried[routine] => Standing::Idle,
            Some(routine) => match program.routines[routine].kind {
                Kind::Macro | Kind::Value => Standing::Idle,
                _ => Standing::Unused,
            },
        };
        let mut reach = Self {
            standings: code.all().map(standing).collect(),
            is_handed_out,
        };
        if code.family == Family::Python {
            reach.doubt_preparations(program, trials);
        }
        reach
    }

    /// Python runs a module's own statements too, and one that fills a table is no mere trial.
    fn doubt_preparations(&mut self, program: &Program, mut parts: Vec<Range<usize>>) {
        let code = &program.code;
        let is_shared =
            |at: usize| code.is_word(at) && !code.is_member(at) && program.local(at).is_none();
        let needed = code.all().filter(|&at| self.runs(at) && is_shared(at));
        let needed: HashSet<&str> = needed.map(|at| code.text(at)).collect();
        let functions = program.routines.iter().filter(|it| it.parent.is_none());
        parts.extend(functions.map(|it| it.tokens.clone()));
        parts.retain(|part| code.text(part.start + 1) != "__name__");
        for part in parts {
            let prepares =
                |at: usize| needed.contains(code.text(at)) && is_shared(at) && code.is_changed(at);
            if part.clone().any(prepares) {
                for standing in &mut self.standings[part] {
                    if *standing == Standing::Idle {
                        *standing = Standing::Unused;
                    }
                }
            }
        }
    }

    pub fn runs(&self, at: usize) -> bool {
        self.standings.get(at) == Some(&Standing::Runs)
    }

    pub fn is_handed_out(&self, at: usize) -> bool {
        self.is_handed_out.get(at) == Some(&true)
    }

    /// Whether she wrote some of it.
    pub fn is_hers(&self, routine: &Routine) -> bool {
        self.is_handed_out[routine.body.clone()].contains(&false)
    }

    /// What is left of a sign, given where it stands.
    pub fn weigh(&self, mut sign: Sign) -> Option<Sign> {
        let at = sign.at?;
        match self.standings.get(at)? {
            _ if self.is_handed_out[at] => return None,
            Standing::Idle => return None,
            Standing::Runs => {}
            Standing::Unused => {
                let note = text!(
                    "This part of the program may never be used.",
                    "Este posibil ca această parte a programului să nu fie folosită."
                );
                (sign.is_sure, sign.seen) = (false, sign.seen.then(" ", note));
            }
        }
        Some(sign)
    }
}

/// The statements outside every routine with which she tries her functions out.
fn trials(program: &Program) -> Vec<Range<usize>> {
    let (code, mut trials) = (&program.code, Vec::new());
    for file in &code.files {
        let Range { start, end } = file.tokens;
        if code.family == Family::Pascal && code.text(start) != "unit" {
            let is_main = |&at: &usize| code.text(at) == "begin" && program.holder(at).is_none();
            trials.extend((start..end).find(is_main).map(|begin| begin..end));
        } else if code.family == Family::Python {
            let is_outermost = |&at: &usize| {
                code.tokens[at].gap.ends_with('\n') && !code.is(at, "elif else except finally")
            };
            let mut starts = Vec::from_iter(code.outermost(start..end).filter(is_outermost));
            starts.push(end);
            let statements = starts.windows(2).map(|pair| pair[0]..pair[1]);
            trials.extend(statements.filter(|it| !code.is(it.start, "import from class def @")));
        }
    }
    trials
}

/// The routines that the judge calls, or the problem's own code.
fn entries(program: &Program, task: Task, asked_for: &HashSet<String>) -> Vec<usize> {
    let family = program.code.family;
    let asked_for: HashSet<_> = asked_for.iter().map(|it| family.spelling(it)).collect();
    let is_callable = |it: &Routine| it.name != "main" && it.kind != Kind::Macro;
    let is_function = |it: &Routine| is_callable(it) && it.kind != Kind::Value;
    let named = those(program, |it| is_function(it) && asked_for.contains(it.name));
    let started = started_by_language(program);
    let has_start = match task {
        Task::Program => {
            matches!(family, Family::Pascal | Family::Python)
                || program.routines_named("main").next().is_some()
        }
        _ => !named.is_empty(),
    };
    if !has_start {
        // With no sign of what is called, anything may be.
        return those(program, |it| {
            is_function(it) || asked_for.contains(it.name) && is_callable(it)
        });
    }
    let is_own_trial = |&it: &usize| task != Task::Program && program.routines[it].name == "main";
    let started = started.into_iter().filter(|it| !is_own_trial(it));
    named.into_iter().chain(started).collect()
}

/// `main`, constructors, and the methods that a library calls back.
fn started_by_language(program: &Program) -> Vec<usize> {
    let code = &program.code;
    those(program, |it| {
        let is_special = it.name.starts_with("__") || program.is_own_owner(it.name);
        let is_override = (it.tokens.start..it.name_at).any(|at| code.text(at) == "Override");
        let is_started = match code.family {
            // In `Point(int a) : x(a) { … }`, the body is taken for that of `x`.
            Family::C => it.name == "main" || (it.is_function() && code.follows(it.name_at, ": ,")),
            Family::Java => it.name == "main" || is_override || CALLBACKS.contains(&it.name),
            Family::Pascal | Family::Python => false,
        };
        is_started || (it.kind == Kind::Method && is_special)
    })
}

fn those(program: &Program, test: impl Fn(&Routine) -> bool) -> Vec<usize> {
    let positions = 0..program.routines.len();
    positions
        .filter(|&it| test(&program.routines[it]))
        .collect()
}

/// For each routine, whether `tokens` or `entries` lead to it.
fn reached(program: &Program, tokens: &[usize], entries: Vec<usize>) -> Vec<bool> {
    let code = &program.code;
    let mut own_tokens = vec![Vec::new(); program.routines.len()];
    for at in code.all() {
        if let Some(routine) = program.holder(at) {
            own_tokens[routine].push(at);
        }
    }
    let named_by = |tokens: &[usize]| {
        let uses = tokens
            .iter()
            .filter(|&&at| program.is_use(at) && !program.is_hidden(at));
        let routines = uses.flat_map(|&at| program.routines_named(code.text(at)));
        Vec::from_iter(routines.map(|(position, _)| position))
    };
    let mut is_reached = vec![false; program.routines.len()];
    let mut waiting = [entries, named_by(tokens)].concat();
    while let Some(routine) = waiting.pop() {
        if !is_reached[routine] {
            is_reached[routine] = true;
            waiting.extend(named_by(&own_tokens[routine]));
        }
    }
    is_reached
}
