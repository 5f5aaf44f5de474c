//! An assignment's dates, tries and penalties, as sentences for a student.

use crate::contest::{LateCost, OwnAssignment, OwnProblem};
use crate::grading::shown;
use crate::model::{Text, text};
use crate::web::times::day_and_minute;

/// When it is due, and what becomes of late work.
pub fn dates(assignment: &OwnAssignment) -> Text {
    let closed = (!assignment.takes_work && !assignment.problems.is_empty())
        .then(|| text!("It is closed.", "Tema este închisă."));
    let late = assignment
        .takes_work
        .then(|| late_work(assignment))
        .flatten();
    let joined = assignment.is_before_she_joined.then(|| {
        text!(
            "It is from before you joined, so you do not have to do it.",
            "Este dinainte să vii în clasă, deci nu trebuie să o faci."
        )
    });
    let sentences = [due(assignment), closed, late, joined];
    Text::join(sentences.into_iter().flatten(), " ").unwrap_or_default()
}

fn due(assignment: &OwnAssignment) -> Option<Text> {
    let Some(due) = assignment.due else {
        return (assignment.takes_work).then(|| text!("It has no deadline.", "Nu are termen."));
    };
    let Text { en, ro } = day_and_minute(due);
    Some(if assignment.is_overdue {
        text!("It was due on {en}.", "Termenul a fost {ro}.")
    } else if assignment.is_extended {
        text!(
            "You have more time: it is due on {en}.",
            "Ai primit mai mult timp: termenul tău este {ro}."
        )
    } else {
        text!("Due on {en}.", "Termen: {ro}.")
    })
}

fn late_work(assignment: &OwnAssignment) -> Option<Text> {
    let due = assignment.due?;
    let taken = match assignment.closes {
        Some(closes) if closes <= due => {
            return Some(text!(
                "Late work is not taken.",
                "După termen nu mai poți trimite."
            ));
        }
        Some(closes) => {
            let Text { en, ro } = day_and_minute(closes);
            text!(
                "Late work is taken until {en}",
                "Poți trimite cu întârziere până {ro}"
            )
        }
        None => text!("Late work is taken", "Poți trimite și cu întârziere"),
    };
    let Text { en, ro } = taken;
    let Some(rule) = assignment.late_penalty.filter(|it| !it.amount.is_free()) else {
        return Some(text!("{en}.", "{ro}."));
    };
    let cost = rule.amount;
    Some(match rule.is_daily {
        true => text!(
            "{en}, and loses {cost} for each day that has begun.",
            "{ro}, dar pierzi {cost:#} pentru fiecare zi începută."
        ),
        false => text!("{en}, and loses {cost}.", "{ro}, dar pierzi {cost:#}."),
    })
}

pub fn tries(assignment: &OwnAssignment, problem: &OwnProblem) -> Text {
    let takes_work = assignment.takes_work;
    let sent = match problem.tries.len() {
        0 if !takes_work || assignment.released(problem).is_some() => {
            text!("Nothing was sent here", "Nu ai trimis nimic aici")
        }
        0 => text!("Nothing sent yet", "Nu ai trimis nimic încă"),
        count => text!(
            "Tries sent:\u{a0}{count}",
            "Încercări trimise:\u{a0}{count}"
        ),
    };
    match problem.tries_left.filter(|_| takes_work) {
        Some(left) => sent.then(
            " · ",
            text!("Tries left:\u{a0}{left}", "Încercări rămase:\u{a0}{left}"),
        ),
        None => sent,
    }
}

/// Before she sends.
pub fn would_be_late(cost: LateCost) -> Text {
    let Text { en, ro } = cost.late.text();
    match cost.penalty {
        Some(penalty) => text!(
            "A try that you send now is {en}, and loses {penalty}. It cannot lower the points that you have.",
            "O încercare trimisă acum ajunge {ro} și pierde {penalty:#}. Nu îți poate scădea punctele pe care le ai."
        ),
        None => text!(
            "A try that you send now is {en}. Your teacher will see that.",
            "O încercare trimisă acum ajunge {ro}. Profesorul va vedea asta."
        ),
    }
}

pub fn was_late(cost: LateCost, score: Option<f64>) -> Text {
    let Text { en, ro } = cost.late.text();
    match (cost.penalty, score.map(|it| shown(cost.taken_from(it)))) {
        (None, _) => text!("It was sent {en}.", "A fost trimisă {ro}."),
        (Some(penalty), None) => text!(
            "It was sent {en}, so it loses {penalty}.",
            "A fost trimisă {ro}, așa că pierde {penalty:#}."
        ),
        (Some(penalty), Some(left)) => text!(
            "It was sent {en}, so it loses {penalty} and is worth {left} p.",
            "A fost trimisă {ro}, așa că pierde {penalty:#} și valorează {left:#} p."
        ),
    }
}

/// For a table.
pub fn late_in_short(cost: LateCost) -> Text {
    match cost.penalty {
        Some(penalty) => text!("late, −{penalty}", "întârziată, −{penalty:#}"),
        None => text!("late", "întârziată"),
    }
}
