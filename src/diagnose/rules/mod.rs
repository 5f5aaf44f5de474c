//! Checks a source against its problem's rules. It runs nothing, and its time is linear in the source.
//!
//! It reads tokens and has no types, so each sign of a breach is either sure or not. Only a sure one
//! carries the rule's penalty. Any other is left to the teacher.
//!
//! [`code`] has the tokens, [`routines`] the functions and macros, and [`declarations`] the names
//! that are the student's own. [`reach`] tells which of it counts. Each kind of rule then has a file.

mod code;
mod declarations;
mod f_strings;
mod functions;
mod globals;
mod handed_out;
mod headers;
mod imports;
mod loops;
mod names;
mod program;
mod reach;
mod recursion;
mod routines;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::code::{Code, Family, Sources};
use self::program::Program;
use self::reach::Reach;
use crate::base::encoding;
use crate::language::{Language, Languages};
use crate::model::{
    Breach, Finding, FindingKind, Role, SourceFile, Submission, SubmissionResult, Text, Verdict,
    text,
};
use crate::problem::{Forbidden, Input, Problem, Required, SourceRule};

/// Of the lines that break one demand.
const MOST_SHOWN: usize = 3;

/// Something in a source that goes against a demand.
struct Sign {
    /// Its token. What is missing has none.
    at: Option<usize>,
    is_sure: bool,
    /// What was seen, in sentences that follow the demand.
    seen: Text,
}

impl Sign {
    fn at(at: usize, is_sure: bool, seen: Text) -> Self {
        Self {
            at: Some(at),
            is_sure,
            seen,
        }
    }
}

/// Fills in a result's breaches. `starter` is the code that the class was given.
pub fn check(
    result: &mut SubmissionResult,
    problem: &Problem,
    languages: &Languages,
    starter: &[Submission],
) {
    // What does not compile cannot be read with any certainty, and has nothing to lose.
    let can_score = match result.verdict {
        Verdict::NotJudged => false,
        Verdict::CompileError => result.if_forgiven.is_some(),
        _ => !result.files.is_empty(),
    };
    if can_score {
        let language = languages.get_or_unknown(&result.language);
        result.breaches = breaches(&result.files, language, problem, starter);
    }
}

/// The main file comes first.
pub fn breaches(
    files: &[SourceFile],
    language: &Language,
    problem: &Problem,
    starter: &[Submission],
) -> Vec<Breach> {
    if problem.rules.is_empty() {
        return Vec::new();
    }
    let Some(family) = Family::of(language) else {
        let rules = problem.rules.iter().enumerate();
        return Vec::from_iter(rules.map(|(at, rule)| unchecked(at, rule, language)));
    };
    let sources = Sources::read(language, family, files, &problem.defines());
    let asked_for = names_asked_for(problem, language);
    let program = Program::new(Code::new(&sources), problem);
    let handed_out = handed_out::tokens(&program, files, problem, starter);
    let reach = Reach::new(&program, problem.task(), &asked_for, handed_out);

    let mut breaches = Vec::new();
    for (position, rule) in problem.rules.iter().enumerate() {
        let forbidden = (rule.forbidden.iter())
            .map(|it| (it.demand(), signs_of_forbidden(it, &program, &reach)));
        let required = (rule.required.iter())
            .map(|it| (it.demand(), Vec::from_iter(lack_of(it, &program, &reach))));
        for (demand, signs) in required.chain(forbidden) {
            for sign in strongest(signs, &program.code) {
                breaches.push(breach(position, rule, &demand, sign, &program.code));
            }
        }
    }
    breaches
}

/// The words by which the problem's own code and tests may call a student's functions.
fn names_asked_for(problem: &Problem, language: &Language) -> HashSet<String> {
    let (mut words, files) = (HashSet::new(), handed_out::files(problem));
    for file in files.filter(|it| language.claims(&it.name)) {
        let source = encoding::decode(&file.bytes);
        words.extend(language.syntax.code(&source).map(|it| it.text.to_owned()));
    }
    if let Some(calls) = &problem.calls {
        words.extend(calls.names.iter().cloned());
        words.extend(methods_called(problem, language).into_iter().flatten());
    }
    words
}

/// A test in Python may be an expression such as `Stack([1]).pop()`.
fn methods_called(problem: &Problem, language: &Language) -> Option<Vec<String>> {
    problem.calls.as_ref().filter(|it| it.needs_python)?;
    let mut methods = Vec::new();
    for test in &problem.tests {
        if let Input::Given(expression) = &test.input {
            let expression = encoding::decode(&expression.read().ok()?);
            let tokens = Vec::from_iter(language.syntax.code(&expression));
            let after_dots = tokens.windows(2).filter(|pair| pair[0].text == ".");
            methods.extend(after_dots.map(|pair| pair[1].text.to_owned()));
        }
    }
    Some(methods)
}

fn signs_of_forbidden(forbidden: &Forbidden, program: &Program, reach: &Reach) -> Vec<Sign> {
    let signs = match forbidden {
        Forbidden::Loops => loops::find(&program.code),
        Forbidden::Globals => globals::find(program, reach),
        Forbidden::Recursion => Vec::from_iter(recursion::find(program, reach)),
        Forbidden::AnyImport => imports::any(program),
        Forbidden::Import(module) => imports::of_module(program, module),
        Forbidden::Name(name) => names::find(program, name),
    };
    Vec::from_iter(signs.into_iter().filter_map(|sign| reach.weigh(sign)))
}

fn lack_of(required: &Required, program: &Program, reach: &Reach) -> Option<Sign> {
    let mut sign = match required {
        Required::Recursion => recursion::lack(program, reach),
        Required::Loop => loops::lack(&program.code, reach),
        Required::AnyFunction => functions::lack_of_any(program, reach),
        Required::Function(name) => functions::lack_of_named(program, reach, name),
    }?;
    sign.is_sure &= program.code.is_plain();
    Some(sign)
}

/// The first few lines that are sure, or else the first that are not.
fn strongest(mut signs: Vec<Sign>, code: &Code) -> Vec<Sign> {
    if signs.iter().any(|sign| sign.is_sure) {
        signs.retain(|sign| sign.is_sure);
    }
    signs.sort_by_key(|sign| sign.at);
    signs.dedup_by_key(|sign| sign.at.and_then(|at| code.place(at)));
    signs.truncate(MOST_SHOWN);
    signs
}

fn breach(position: usize, rule: &SourceRule, demand: &Text, sign: Sign, code: &Code) -> Breach {
    let (kind, outcome) = if sign.is_sure {
        (FindingKind::BrokenRule, rule.cost())
    } else {
        let doubt = text!(
            "cairn cannot be sure that this breaks the rule, so the teacher decides.",
            "cairn nu poate fi sigur că asta încalcă regula, așa că hotărăște profesorul."
        );
        (FindingKind::RuleInDoubt, Some(doubt))
    };
    let sentences = [demand.clone(), sign.seen].into_iter().chain(outcome);
    let message = Text::join(sentences, " ").unwrap_or_default();
    Breach {
        rule: position,
        demand: demand.clone(),
        penalty: rule.penalty,
        finding: Finding::new(kind, Role::Aside, message).at(sign.at.and_then(|at| code.place(at))),
    }
}

fn unchecked(position: usize, rule: &SourceRule, language: &Language) -> Breach {
    let why = text!(
        "cairn cannot check that in {name}, so the teacher decides.",
        "cairn nu poate verifica asta în {name}, așa că hotărăște profesorul.",
        name = language.name
    );
    let message = rule.summary().then(" ", why);
    Breach {
        rule: position,
        demand: rule.summary(),
        penalty: rule.penalty,
        finding: Finding::new(FindingKind::RuleInDoubt, Role::Aside, message),
    }
}
