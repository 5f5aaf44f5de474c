//! Looks for functions that call themselves, directly or through one another.

use super::Sign;
use super::code::Family;
use super::program::Program;
use super::reach::Reach;
use super::routines::{Kind, Routine};
use crate::model::text;

/// A routine's use of one, both by their positions.
#[derive(Clone, Copy)]
struct Call {
    at: usize,
    caller: usize,
    callee: usize,
    /// No other function can be meant.
    is_sure: bool,
}

/// Recursion in the part of her program that runs.
pub fn find(program: &Program, reach: &Reach) -> Option<Sign> {
    let is_live = |it: &Call| reach.runs(it.at) && reach.is_hers(&program.routines[it.caller]);
    let live = Vec::from_iter(calls(program).into_iter().filter(is_live));
    let sure = Vec::from_iter(live.iter().copied().filter(|it| it.is_sure));
    if let Some(Call { at, callee, .. }) = in_a_circle(program, &sure) {
        let seen = text!(
            "Through this call, `{name}` comes back to itself.",
            "Prin acest apel, `{name}` ajunge să se apeleze pe ea însăși.",
            name = program.routines[callee].name
        );
        return Some(Sign::at(at, true, seen));
    }
    let at = match in_a_circle(program, &live) {
        Some(call) => call.at,
        None => passed_to_itself(program).find(|&at| reach.runs(at))?,
    };
    let seen = text!(
        "This use of `{name}` may be recursive.",
        "Această folosire a lui `{name}` poate fi recursivă.",
        name = program.code.text(at)
    );
    Some(Sign::at(at, false, seen))
}

pub fn lack(program: &Program, reach: &Reach) -> Option<Sign> {
    if let Some(sign) = find(program, reach) {
        return (!sign.is_sure).then_some(sign);
    }
    let is_hers = |it: &Call| it.is_sure && reach.is_hers(&program.routines[it.caller]);
    let hers = Vec::from_iter(calls(program).into_iter().filter(is_hers));
    if let Some(call) = in_a_circle(program, &hers) {
        let Routine { name, name_at, .. } = program.routines[call.callee];
        let seen = text!(
            "`{name}` is recursive, but the answer is found without it.",
            "`{name}` este recursivă, dar răspunsul este aflat fără ea."
        );
        return Some(Sign::at(name_at, true, seen));
    }
    let is_used =
        |it: &&Routine| it.is_function() && reach.runs(it.body.start) && reach.is_hers(it);
    Some(Sign {
        at: program.routines.iter().find(is_used).map(|it| it.name_at),
        is_sure: true,
        seen: text!(
            "None of your functions calls itself.",
            "Nicio funcție de-a ta nu se apelează pe ea însăși."
        ),
    })
}

/// As in `self(self, n - 1)`, by which a lambda can call itself.
fn passed_to_itself(program: &Program) -> impl Iterator<Item = usize> {
    let code = &program.code;
    code.all().filter(|&at| {
        let is_passed = code.text(at + 2) == code.text(at) && code.is(at + 3, ", )");
        let is_variable = !code.is_member(at) && program.local(at).is_some();
        code.is_called(at) && is_passed && is_variable
    })
}

fn calls(program: &Program) -> Vec<Call> {
    let mut calls = Vec::new();
    for at in program.code.all().filter(|&at| program.is_use(at)) {
        let Some(caller) = program.holder(at) else {
            continue;
        };
        let mut callees = callees(program, at);
        // Where two classes or functions have one of this name, the nearest is meant.
        if program.code.family == Family::Python && callees.contains(&caller) {
            callees = vec![caller];
        }
        let is_sure = callees.len() == 1 && is_plain_call(program, at, callees[0]);
        calls.extend(callees.into_iter().map(|callee| Call {
            at,
            caller,
            callee,
            is_sure,
        }));
    }
    calls
}

/// The routines that the name at `at` may stand for.
fn callees(program: &Program, at: usize) -> Vec<usize> {
    let code = &program.code;
    let (is_member, owner) = (code.is_member(at), code.back(at, 2));
    if program.is_hidden(at) || (is_member && program.is_library(owner)) {
        return Vec::new();
    }
    let can_be = |routine: &Routine| match routine.kind {
        Kind::Value => false,
        Kind::Macro => !routine.body.contains(&at),
        Kind::Lambda => code.family != Family::Java || !code.is_called(at),
        _ if owner == "super" => false,
        Kind::Method if code.family == Family::Python => is_member,
        // A constructor's name is also that of a type.
        Kind::Method => code.is_called(at) || code.before(at) == "::",
        Kind::Function if code.family == Family::Pascal => is_pascal_call(program, at, routine),
        Kind::Function => !is_member || program.is_own_owner(owner),
    };
    let mut named = Vec::from_iter(program.routines_named(code.text(at)));
    named.retain(|(_, routine)| can_be(routine));
    // Commas between a template's brackets spoil the count, so it only chooses among overloads.
    let count = (named.len() > 1).then(|| code.argument_count(at)).flatten();
    if code.family != Family::Python && named.iter().any(|(_, it)| it.takes(count)) {
        named.retain(|(_, routine)| routine.takes(count));
    }
    named.into_iter().map(|(position, _)| position).collect()
}

/// Inside a Pascal function, its name without brackets stands for its result.
fn is_pascal_call(program: &Program, at: usize, routine: &Routine) -> bool {
    let has_result = (routine.function.as_ref()).is_some_and(|it| !it.returns.is_empty());
    program.code.is_called(at) || !has_result || !routine.tokens.contains(&at)
}

/// Only its type could tell whose method `x.name()` is.
fn is_plain_call(program: &Program, at: usize, callee: usize) -> bool {
    let code = &program.code;
    if code.is_member(at) {
        return program.is_own_owner(code.back(at, 2));
    }
    // C++ may find a library's function of the same name, that takes other arguments.
    code.family != Family::C || program.routines[callee].takes(code.argument_count(at))
}

/// One of the calls by which a routine comes back to itself.
fn in_a_circle(program: &Program, calls: &[Call]) -> Option<Call> {
    let count = program.routines.len();
    let (mut callers, mut calls_left) = (vec![Vec::new(); count], vec![0_usize; count]);
    for call in calls {
        callers[call.callee].push(call.caller);
        calls_left[call.caller] += 1;
    }
    // A routine that calls nothing is in no circle. Without it, neither may its callers be.
    let mut finished = Vec::from_iter((0..count).filter(|&it| calls_left[it] == 0));
    while let Some(routine) = finished.pop() {
        for &caller in &callers[routine] {
            calls_left[caller] -= 1;
            if calls_left[caller] == 0 {
                finished.push(caller);
            }
        }
    }
    let mut onward: Vec<Option<Call>> = vec![None; count];
    for call in calls.iter().filter(|it| calls_left[it.callee] > 0) {
        onward[call.caller].get_or_insert(*call);
    }
    // After as many steps as there are routines, any walk is going round.
    let mut call = *onward.iter().flatten().next()?;
    for _ in 0..count {
        call = onward[call.callee]?;
    }
    Some(call)
}
