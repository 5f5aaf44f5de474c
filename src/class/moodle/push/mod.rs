//! Sends marks to Moodle. Nothing is taken on trust: a push looks at what stands there, writes what
//! differs and is approved, and looks again. So one that was cut off can simply be repeated.

mod change;
mod comment;
mod delivery;
mod form;
mod ledger;
mod marks;
mod preview;
mod standing;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use self::change::Change;
use self::delivery::Courier;
use self::ledger::Ledger;
pub use self::marks::{Mark, Marks};
pub use self::preview::{Line, Preview, State};
use super::assignment::{Assignment, Student};
use super::{Session, Watch};
use crate::class::hand_ins::Unfinished;
use crate::model::{Text, text};

pub struct Approval {
    /// Of the lines that she has seen, and wants sent.
    pub seals: HashSet<String>,
    pub notify: bool,
}

/// The marks beside what stands in Moodle.
struct Comparison<'a> {
    preview: Preview,
    /// Each with the position of its line.
    changes: Vec<(usize, Change<'a>)>,
}

pub fn preview(session: &Session, marks: &Marks, watch: &Watch) -> Result<Preview> {
    let assignment = Assignment::read(session, &marks.address, watch)?;
    let ledger = Ledger::of(&marks.address);
    Ok(compare(session, &assignment, marks, &ledger, watch)?.preview)
}

pub fn send(
    session: &Session,
    marks: &Marks,
    approval: &Approval,
    watch: &Watch,
) -> Result<Preview> {
    let assignment = Assignment::read(session, &marks.address, watch)?;
    let mut ledger = Ledger::of(&marks.address);
    let Comparison {
        mut preview,
        mut changes,
    } = compare(session, &assignment, marks, &ledger, watch)?;
    for (at, change) in &changes {
        if preview.lines[*at].state == State::Same && change.standing.feedback.is_some() {
            ledger.confirm(&change.mark.id, change.content, change.standing.saved);
        }
    }
    changes.retain(|(at, _)| {
        let line = &preview.lines[*at];
        matches!(line.state, State::Ready | State::Asks(_)) && approval.seals.contains(&line.seal)
    });
    ledger.save()?;

    let courier = Courier {
        session,
        assignment: &assignment,
        notify: approval.notify,
        ledger: ledger.into(),
        is_cut_off: false.into(),
    };
    let deliveries = watch.each(&changes, |(_, change)| courier.deliver(change))?;
    for ((at, _), delivery) in changes.iter().zip(deliveries) {
        let line = &mut preview.lines[*at];
        line.state = delivery.state;
        line.notes.extend(delivery.note);
    }
    Ok(preview)
}

fn compare<'a>(
    session: &Session,
    assignment: &'a Assignment,
    marks: &'a Marks,
    ledger: &Ledger,
    watch: &Watch,
) -> Result<Comparison<'a>> {
    check_grades(assignment, marks)?;
    let by_id: HashMap<&str, &Student> =
        assignment.students.iter().map(|it| (&*it.id, it)).collect();
    let fixed = standing::fixed_grades(session, assignment)?;
    let present = marks
        .students
        .iter()
        .filter_map(|it| by_id.get(&*it.id).copied());
    let mut standings =
        standing::read(session, assignment, &Vec::from_iter(present), watch)?.into_iter();

    let (mut lines, mut changes) = (Vec::new(), Vec::new());
    for mark in &marks.students {
        let student = by_id.get(&*mark.id);
        let Some((student, standing)) = student.and_then(|it| Some((it, standings.next()?))) else {
            lines.push(held(
                mark,
                text!(
                    "This student is not in the assignment now.",
                    "Acest elev nu mai este la această temă."
                ),
            ));
            continue;
        };
        let change = Change::new(assignment, mark, student, standing);
        let state = match hindrance(&change, &fixed) {
            Some(why) => State::Held(why),
            None => change.state(
                &ledger.entries(&mark.id, mark.version.attempt),
                &marks.grades,
            ),
        };
        lines.push(line(assignment, &change, state));
        changes.push((lines.len() - 1, change));
    }
    let preview = Preview {
        name: assignment.name(),
        notes: notes(assignment, marks),
        lines,
    };
    Ok(Comparison { preview, changes })
}

fn check_grades(assignment: &Assignment, marks: &Marks) -> Result<()> {
    let name = assignment.name();
    ensure!(
        !assignment.has_rubric,
        text!(
            "“{name}” is graded with a rubric or a marking guide, so Moodle would drop cairn's grades. Set its grading method to “Simple direct grading”, or fill the rubric in yourself",
            "„{name}” se notează cu o grilă sau un ghid de evaluare, așa că Moodle nu ar primi notele de la cairn. Alegeți pentru ea notarea directă simplă sau completați dumneavoastră grila"
        )
    );
    ensure!(
        assignment.source.grades == marks.grades,
        text!(
            "the maximum grade or the scale of “{name}” has changed in Moodle. Fetch the work again, and then grade it",
            "nota maximă sau scara de note de la „{name}” s-a schimbat în Moodle. Aduceți din nou lucrările, apoi evaluați-le"
        )
    );
    Ok(())
}

/// Why a mark must not go, whatever the teacher approves.
fn hindrance(change: &Change, fixed: &HashSet<u64>) -> Option<Text> {
    let (graded, now) = (change.mark.version, change.student.version);
    if graded.sent != now.sent || (now.sent.is_some() && graded != now) {
        return Some(text!(
            "The work or its due date has changed in Moodle. Fetch again, and grade that.",
            "Lucrarea sau termenul ei s-a schimbat în Moodle. Aduceți din nou lucrările și evaluați-le."
        ));
    }
    if change.mark.withheld.is_none() && fixed.contains(&change.student.user) {
        return Some(text!(
            "This grade is locked or overridden in Moodle's gradebook. Undo that there to send another.",
            "Nota este blocată sau modificată în catalogul din Moodle. Anulați asta acolo ca să trimiteți alta."
        ));
    }
    change.mark.withheld.clone()
}

fn held(mark: &Mark, why: Text) -> Line {
    Line {
        name: mark.name.clone(),
        old_grade: None,
        new_grade: None,
        old_comment: String::new(),
        new_comment: String::new(),
        has_page: false,
        has_work: false,
        notes: Vec::new(),
        state: State::Held(why),
        seal: String::new(),
    }
}

fn line(assignment: &Assignment, change: &Change, state: State) -> Line {
    let Change { mark, standing, .. } = change;
    let label = |grade: f64| assignment.source.grades.label(grade);
    let old_grade = standing.grade.map(label);
    let has_work = change.student.work.is_some();
    if let State::Held(why) = state {
        return Line {
            old_grade,
            has_work,
            ..held(mark, why)
        };
    }
    let mut notes = mark.questions.clone();
    if change.student.unfinished == Some(Unfinished::Reopened) {
        notes.push(text!(
            "The grade goes to the earlier attempt, and not to the gradebook.",
            "Nota se trece la încercarea dinainte, nu și în catalog."
        ));
    }
    if state == State::Ready && change.is_only_of_the_page() {
        notes.push(text!(
            "Only the student's page is new.",
            "Doar pagina elevului este nouă."
        ));
    }
    if change.student.is_released() && state != State::Same {
        notes.push(text!(
            "The grade is released, so the student sees the new one at once.",
            "Nota este publicată, așa că elevul o vede imediat pe cea nouă."
        ));
    }
    Line {
        name: mark.name.clone(),
        old_grade,
        new_grade: mark.grade.map(label),
        old_comment: standing
            .feedback
            .as_ref()
            .map(|it| it.comment.plain())
            .unwrap_or_default(),
        new_comment: change.comment().map(|it| it.plain()).unwrap_or_default(),
        has_page: change.content.page.is_some(),
        has_work,
        notes,
        state,
        seal: change.seal(),
    }
}

fn notes(assignment: &Assignment, marks: &Marks) -> Vec<Text> {
    let graded: HashSet<&String> = marks.students.iter().map(|it| &it.id).collect();
    let others = assignment.students.iter();
    let others = others.filter(|it| it.work.is_some() && !graded.contains(&it.id));
    let others = Vec::from_iter(others.map(|it| &*it.name)).join(", ");
    let notes = [
        (!others.is_empty()).then(|| text!(
            "These students have work in Moodle, and are not in this grading: {others}.",
            "Acești elevi au lucrări în Moodle, dar nu sunt în această evaluare: {others}."
        )),
        assignment.has_workflow().then(|| text!(
            "This assignment has a marking workflow. Students see their marks once you release them in Moodle.",
            "Tema are flux de notare. Elevii își văd notele după ce le publicați în Moodle."
        )),
        assignment.source.is_blind.then(|| text!(
            "Marking is blind. Students see their grades once you reveal their names in Moodle, but may see the comment and its score before that.",
            "Notarea este anonimă. Elevii își văd notele după ce le dezvăluiți numele în Moodle, dar pot vedea mai devreme comentariul, cu punctajul."
        )),
        (!assignment.takes("comments")).then(|| text!(
            "No comments are sent, since “Feedback comments” is off under the assignment's Feedback types.",
            "Nu se trimit comentarii, fiindcă sunt oprite în setările temei, la tipurile de feedback."
        )),
        (!assignment.takes("file")).then(|| text!(
            "To send each student's page too, turn on “Feedback files” under the assignment's Feedback types.",
            "Ca să se trimită și pagina fiecărui elev, porniți fișierele de feedback în setările temei, la tipurile de feedback."
        )),
    ];
    notes.into_iter().flatten().collect()
}
