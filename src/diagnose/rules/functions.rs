//! Looks for a function that the student wrote, and that her program uses.

use super::Sign;
use super::code::Family;
use super::program::Program;
use super::reach::Reach;
use super::routines::{Kind, Routine};
use crate::model::{Text, text};

pub fn lack_of_any(program: &Program, reach: &Reach) -> Option<Sign> {
    let hers = Vec::from_iter(program.routines.iter().filter(|it| reach.is_hers(it)));
    let is_proper = |it: &Routine| it.is_function() && it.name != "main";
    let is_used = |it: &Routine| reach.runs(it.body.start);
    if hers.iter().any(|it| is_proper(it) && is_used(it)) {
        return None;
    }
    // Python needs no `main`, so to write one is her own doing.
    let may_do = |it: &Routine| {
        it.kind == Kind::Lambda || (it.is_function() && program.code.family == Family::Python)
    };
    if let Some(routine) = hers.iter().find(|it| may_do(it) && is_used(it)) {
        let seen = text!(
            "There is only `{name}`.",
            "Există doar `{name}`.",
            name = routine.name
        );
        return Some(Sign::at(routine.name_at, false, seen));
    }
    Some(match hers.iter().find(|it| is_proper(it)) {
        Some(routine) => Sign::at(routine.name_at, true, never_called(routine)),
        None => Sign {
            at: None,
            is_sure: true,
            seen: text!(
                "Move a part of the work into one, and call it.",
                "Mută o parte din rezolvare într-o funcție și apeleaz-o."
            ),
        },
    })
}

pub fn lack_of_named(program: &Program, reach: &Reach, name: &str) -> Option<Sign> {
    let name = program.code.family.spelling(name);
    let named = program.routines_named(&name).map(|(_, routine)| routine);
    let named = Vec::from_iter(named.filter(|it| it.is_function() || it.kind == Kind::Lambda));
    if named.iter().any(|it| reach.runs(it.body.start)) {
        return None;
    }
    if let Some(routine) = named.first() {
        return Some(Sign::at(routine.name_at, false, never_called(routine)));
    }
    // The teacher may have meant a library's function, which is there to be called.
    let code = &program.code;
    if let Some(call) = code.find(&name).find(|&at| code.is_called(at)) {
        let seen = text!(
            "It is called here, but no definition of it was found.",
            "Este apelată aici, dar definiția ei nu a fost găsită."
        );
        return Some(Sign::at(call, false, seen));
    }
    Some(Sign {
        at: None,
        is_sure: true,
        seen: text!(
            "The program has none of exactly that name.",
            "Programul nu are niciuna cu exact acest nume."
        ),
    })
}

fn never_called(routine: &Routine) -> Text {
    text!(
        "The program never calls `{name}`.",
        "Programul nu apelează niciodată `{name}`.",
        name = routine.name
    )
}
