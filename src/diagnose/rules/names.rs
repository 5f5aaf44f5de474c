//! Finds the uses of a library's name, and tells them from those of the student's own.

use super::code::{Family, is_among, is_in_capitals};
use super::declarations::Kind;
use super::program::Program;
use super::routines::{self, Routine};
use super::{Sign, headers, imports};
use crate::model::text;

/// `list.sort` means the method of any list.
const TYPES: &str = "list str dict set tuple int String string vector";

/// Whose a name is, at one place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Whose {
    Library,
    Unknown,
    /// Hers, or another library's than the one that is meant.
    Other,
}

/// `path` is a name, perhaps after what it belongs to: `gcd`, `math.gcd` or `std::gcd`.
pub fn find(program: &Program, path: &str) -> Vec<Sign> {
    let mut signs = uses(program, path);
    // A teacher may have typed `Sort` for `sort`.
    if signs.is_empty() && path.contains(char::is_uppercase) {
        let in_lower_case = uses(program, &path.to_lowercase()).into_iter();
        signs.extend(in_lower_case.filter_map(|sign| Some(doubtful(sign.at?))));
    }
    if signs.is_empty() && program.code.family == Family::C {
        return headers::meant_by_name(program, path);
    }
    signs
}

pub fn uses(program: &Program, path: &str) -> Vec<Sign> {
    let code = &program.code;
    let dotted = code.family.spelling(&path.replace("::", "."));
    let mut parts = dotted.rsplit('.');
    let name = parts.next().unwrap_or_default();
    let owner = parts.next().filter(|it| *it != "std");
    let is_ever_changed = code
        .find(name)
        .any(|at| !code.is_member(at) && code.is_changed(at));

    let mut signs = Vec::new();
    for at in code.find(name).filter(|&at| program.is_use(at)) {
        let whose = if code.is_member(at) {
            member(program, at, owner)
        } else if is_within_reach(program, name, owner) {
            plain(program, at, is_ever_changed)
        } else {
            Whose::Other
        };
        match whose {
            Whose::Library => {
                let seen = text!(
                    "Rewrite this line without it.",
                    "Rescrie altfel această linie."
                );
                signs.push(Sign::at(at, true, seen));
            }
            Whose::Unknown => signs.push(doubtful(at)),
            Whose::Other => {}
        }
    }
    signs
}

fn doubtful(at: usize) -> Sign {
    let seen = text!(
        "This line has such a name.",
        "Această linie are un astfel de nume."
    );
    Sign::at(at, false, seen)
}

/// Whether `name` alone can stand for `owner.name`.
fn is_within_reach(program: &Program, name: &str, owner: Option<&str>) -> bool {
    let mut imports = program.imports.iter().take(imports::MOST_COMPARED);
    let brings_it = |it: &&imports::Import| it.member.is_some_and(|it| it == name || it == "*");
    match (program.code.family, owner) {
        (Family::Python, None) => {
            !imports.any(|it| it.member == Some(name) && program.is_own_owner(it.last_part()))
        }
        (Family::Python | Family::Java, Some(owner)) => {
            imports.filter(brings_it).any(|it| it.last_part() == owner)
        }
        _ => true,
    }
}

/// As in `x.name`.
fn member(program: &Program, at: usize, wanted_owner: Option<&str>) -> Whose {
    let code = &program.code;
    let (name, owner) = (code.text(at), code.back(at, 2));
    if program.is_own_owner(owner) {
        return Whose::Other;
    }
    if let Some(wanted) = wanted_owner.filter(|it| !is_among(TYPES, it)) {
        let is_meant = owner == wanted || program.module_called(owner) == Some(wanted);
        return if is_meant {
            Whose::Library
        } else {
            Whose::Other
        };
    }
    if program.is_library(owner) {
        return Whose::Library;
    }
    let is_method = |it: &Routine| it.kind == routines::Kind::Method;
    let methods = program.routines_named(name).map(|it| it.1);
    let methods = Vec::from_iter(methods.filter(|it| is_method(it)));
    if methods.iter().any(|it| it.body.contains(&at)) {
        // Her method may do no more than call the library's.
        return Whose::Unknown;
    }
    let is_field = program.has_field(name) || !program.outermost(name).is_empty();
    match code.is_called(at) {
        _ if !methods.is_empty() && !is_hidden_by_static(program, &methods) => Whose::Other,
        false if is_field => Whose::Other,
        // Such as `numeric_limits<int>::max()`, which is not the function `max`.
        true if code.before(at) != "::" => Whose::Library,
        _ => Whose::Unknown,
    }
}

/// A Java function is a static method, which is not what `text.length()` calls.
fn is_hidden_by_static(program: &Program, methods: &[&Routine]) -> bool {
    let is_static = |method: &&Routine| {
        (method.tokens.start..method.name_at).any(|at| program.code.text(at) == "static")
    };
    methods.iter().all(is_static)
}

/// A name that stands alone.
fn plain(program: &Program, at: usize, is_ever_changed: bool) -> Whose {
    let code = &program.code;
    let (name, is_called) = (code.text(at), code.is_called(at));
    let is_visible = |it: &&Routine| match it.kind {
        routines::Kind::Value => false,
        routines::Kind::Method => code.family != Family::Python,
        _ => true,
    };
    let own = Vec::from_iter(
        program
            .routines_named(name)
            .map(|it| it.1)
            .filter(is_visible),
    );
    if !own.is_empty() {
        let may_be_overload =
            code.family == Family::C && !own.iter().any(|it| it.takes(code.argument_count(at)));
        return if may_be_overload {
            Whose::Unknown
        } else {
            Whose::Other
        };
    }
    let local = program.local(at);
    let Some(declaration) = local.or(program.outermost(name).first()) else {
        return undeclared(program, at, is_ever_changed);
    };
    if !is_called || matches!(declaration.kind, Kind::Type | Kind::Parameter) {
        return Whose::Other;
    }
    // A variable of hers is being called.
    match code.family {
        Family::Pascal => Whose::Other,
        Family::Python if local.is_some() => Whose::Other,
        // As in `sum = sum(numbers)`.
        Family::Python if at < declaration.value.end => Whose::Library,
        Family::Java if declaration.kind != Kind::Heading => Whose::Library,
        Family::C if local.is_none() && declaration.kind == Kind::Field => Whose::Library,
        _ => Whose::Unknown,
    }
}

fn undeclared(program: &Program, at: usize, is_ever_changed: bool) -> Whose {
    let code = &program.code;
    let name = code.text(at);
    match code.family {
        Family::Python if is_annotation(program, at) => Whose::Other,
        // As after Pascal's `with`, or in the body of a Python class.
        _ if program.has_field(name) && !code.is_called(at) => Whose::Unknown,
        Family::Python | Family::Pascal => Whose::Library,
        _ if code.is_called(at) || is_among(&code.language.syntax.keywords, name) => Whose::Library,
        _ if code.is(at + 1, "<< >>") && is_among("cin cout cerr", name) => Whose::Library,
        Family::Java if name.starts_with(char::is_uppercase) => Whose::Library,
        // It is a variable whose declaration was not recognised.
        _ if is_ever_changed => Whose::Other,
        _ if code.is_word(at + 1) || is_in_capitals(name) => Whose::Library,
        _ if code.is(at + 1, "<")
            && code.is_word(at + 2)
            && code.is(at + 3, "> >> < , :: long") =>
        {
            Whose::Library
        }
        _ => Whose::Unknown,
    }
}

/// As `list` is in `def f(a: list) -> list:`, where it does nothing.
fn is_annotation(program: &Program, at: usize) -> bool {
    let code = &program.code;
    let holder = program.holder(at).map(|it| &program.routines[it]);
    let is_in_heading = holder.is_some_and(|it| at < it.body.start);
    let is_of_variable =
        code.before(at) == ":" && at >= 2 && !program.is_use(at - 2) && code.is_word(at - 2);
    (is_in_heading && code.follows(at, ": -> [")) || (is_of_variable && !code.is_called(at))
}
