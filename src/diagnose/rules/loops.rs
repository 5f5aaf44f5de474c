//! Finds loops, whether written out, in a comprehension or made with `goto`.

use std::collections::HashSet;

use super::Sign;
use super::code::{Code, Family};
use super::reach::Reach;
use crate::model::text;

pub fn find(code: &Code) -> Vec<Sign> {
    let (mut signs, mut labels) = (Vec::new(), HashSet::new());
    for at in code.all() {
        let word = code.text(at);
        if code.text(at + 1) == ":" && code.follows(at, "; { } : ) begin") {
            labels.insert(word);
        }
        let is_loop = match word {
            "for" => true,
            // `do { … } while (0)` makes one statement of a macro.
            "while" => !(code.is(at + 2, "0 false") && code.is(at + 3, ")")),
            "repeat" => code.family == Family::Pascal,
            _ => false,
        };
        if is_loop {
            let seen = text!("This `{word}` is one.", "Acest `{word}` este o buclă.");
            signs.push(Sign::at(at, true, seen));
        } else if word == "goto" && labels.contains(code.text(at + 1)) {
            let seen = text!(
                "This `goto` jumps back, which makes one.",
                "Acest `goto` sare înapoi, deci formează o buclă."
            );
            signs.push(Sign::at(at, true, seen));
        } else if code.is(at, "for_each forEach") && code.is_called(at) {
            let seen = text!(
                "`{word}` does the work of one.",
                "`{word}` face treaba unei bucle."
            );
            signs.push(Sign::at(at, false, seen));
        }
    }
    signs
}

pub fn lack(code: &Code, reach: &Reach) -> Option<Sign> {
    let loops = Vec::from_iter(find(code).into_iter().filter_map(|it| reach.weigh(it)));
    if loops.iter().any(|it| it.is_sure) {
        return None;
    }
    let doubtful = loops.into_iter().next().map(|sign| Sign {
        seen: text!(
            "This is the only one, and it may not count.",
            "Aceasta este singura și se poate să nu conteze."
        ),
        ..sign
    });
    doubtful.or(Some(Sign {
        at: None,
        is_sure: true,
        seen: text!("You wrote none.", "Nu ai scris niciuna."),
    }))
}
