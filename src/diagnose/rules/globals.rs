//! Finds the global variables that a program uses. Constants and files are not among them.
//!
//! In Python and Pascal the main program can have no other variables, so there one is global only
//! if a function uses it.

use std::collections::BTreeMap;

use super::Sign;
use super::code::{Code, Family, is_in_capitals};
use super::declarations::{Declaration, Kind};
use super::program::Program;
use super::reach::Reach;
use super::routines;
use crate::model::text;

/// Of the tokens of a variable's value, those that are read to tell what it is.
const LONGEST_VALUE: usize = 256;

pub fn find(program: &Program, reach: &Reach) -> Vec<Sign> {
    let code = &program.code;
    let mut uses: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for at in code.all().filter(|&at| code.is_word(at) && reach.runs(at)) {
        let is_part = code.is_member(at) && !program.is_own_owner(code.back(at, 2));
        let is_field = code.is_member(at) && code.family == Family::Python;
        let is_assigned = || {
            program
                .outermost(code.text(at))
                .iter()
                .any(|it| it.at == at)
        };
        let is_variable = program.is_use(at) || (code.family == Family::Python && is_assigned());
        if is_variable && !is_part && !is_field && program.local(at).is_none() {
            uses.entry(code.text(at)).or_default().push(at);
        }
    }
    // She cannot help using a variable that the starter code declares.
    let is_given = |it: &Declaration| reach.is_handed_out(it.at);
    uses.retain(|name, _| !program.outermost(name).first().is_some_and(is_given));
    let signs = uses.into_iter().map(|(name, uses)| match code.family {
        Family::C | Family::Java => declared(program, name, &uses),
        Family::Pascal | Family::Python => shared(program, name, &uses),
    });
    signs.flatten().collect()
}

/// A sign at the declaration.
fn declared<'a>(program: &Program<'a>, name: &'a str, uses: &[usize]) -> Option<Sign> {
    let code = &program.code;
    let is_changed = uses.iter().any(|&at| code.is_changed(at));
    let is_global = |it: &&Declaration| {
        // Java's `final` leaves an array's items free to change.
        let is_final = it.kind == Kind::Constant && code.family == Family::Java;
        !it.is_stream && (it.kind == Kind::Variable || (is_final && is_changed))
    };
    let variable = program.outermost(name).iter().find(is_global)?;
    let may_be_constant = !variable.value.is_empty() && !is_changed;
    if may_be_constant && is_in_capitals(name) {
        return None;
    }
    let seen = text!(
        "`{name}` is one. Declare it inside a function, and pass it on as a parameter.",
        "`{name}` este una. Declar-o într-o funcție și transmite-o ca parametru."
    );
    let is_sure = variable.kind == Kind::Variable && !may_be_constant;
    Some(Sign::at(variable.at, is_sure, seen))
}

/// A sign at a function's use of it.
fn shared<'a>(program: &Program<'a>, name: &'a str, uses: &[usize]) -> Option<Sign> {
    let code = &program.code;
    let is_variable = |it: &&Declaration| it.kind == Kind::Variable && !it.is_stream;
    let values = Vec::from_iter(program.outermost(name).iter().filter(is_variable));
    let first = values.first()?;
    let is_in_function = |at: &usize| {
        let holder = program.holder(*at).map(|it| &program.routines[it]);
        holder.is_some_and(|it| it.kind != routines::Kind::Value && it.body.contains(at))
    };
    // What is called is a function, even if the main program later takes its name for a variable.
    let inside = uses.iter().copied().filter(is_in_function);
    let inside = Vec::from_iter(inside.filter(|&at| !code.is_called(at)));
    let changed_at = inside.iter().copied().find(|&at| code.is_changed(at));
    let at = changed_at.or(inside.first().copied())?;

    let says = |words| {
        first
            .value
            .clone()
            .take(LONGEST_VALUE)
            .any(|it| code.is(it, words))
    };
    let is_sure = match code.family {
        // Inside a `with`, it may be a record's field.
        Family::Pascal => !program.has_field(name) || code.find("with").next().is_none(),
        _ if changed_at.is_some() => true,
        _ if says("open stdout") || program.routines_named(name).any(|it| it.1.is_function()) => {
            return None;
        }
        _ if says("input stdin") => true,
        _ if is_in_capitals(name) && values.len() == 1 => return None,
        _ if values.len() > 1 || first.value.is_empty() => true,
        _ if uses.iter().any(|&it| is_changed_later(code, it, first)) => true,
        _ if !is_literal(code, first) => false,
        _ => return None,
    };
    let seen = text!(
        "This function uses `{name}`, which is one. Pass it as a parameter, or return it.",
        "Această funcție folosește `{name}`, care este una. Transmite-o ca parametru sau returneaz-o."
    );
    Some(Sign::at(at, is_sure, seen))
}

fn is_changed_later(code: &Code, at: usize, first: &Declaration) -> bool {
    at != first.at && code.is_changed(at)
}

/// Whether its value calls nothing.
fn is_literal(code: &Code, variable: &Declaration) -> bool {
    let mut value = variable.value.clone().take(LONGEST_VALUE);
    !value.any(|at| code.is_word(at) && code.is_called(at))
}
