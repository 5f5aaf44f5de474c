//! The teacher's word on a result, in the phrases that every format shares.

use super::units;
use crate::grading::MarkedWork;
use crate::model::{
    Change, ChangeKind, Comment, Decimal, Forgiven, ManualGroup, Marking, Text, text,
};

impl Marking {
    pub fn has_remarks(&self) -> bool {
        let has_words = !self.changes.is_empty() || !self.comments.is_empty();
        has_words || self.late.is_some() || self.slip.is_some()
    }
}

/// Points with their sign, such as `+20`.
fn signed(change: f64) -> String {
    let points = units::points(change);
    match points.starts_with('-') || points == "0" {
        true => points,
        false => format!("+{points}"),
    }
}

/// By how much the judged score was changed, if it was. No score counts as zero.
pub fn adjustment(work: &MarkedWork) -> Option<f64> {
    let last = work.marking.changes.last()?;
    Some(last.after - work.result.score.unwrap_or(0.0))
}

/// Such as "judged 60, -12 (a penalty of 20%), now 48".
fn changes(marking: &Marking) -> Option<Text> {
    let changes: &[Change] = &marking.changes;
    let judged = match changes.first()?.before.map(units::points).map(Decimal) {
        Some(score) => text!("judged {score}", "la evaluare {score:#}"),
        None => text!("no judged score", "fără punctaj la evaluare"),
    };
    let steps = changes.iter().map(|change| {
        let (by, Text { en, ro }) = (
            Decimal(signed(change.after - change.before.unwrap_or(0.0))),
            &change.reason,
        );
        match change.kind {
            // Each group has a line of its own.
            ChangeKind::Manual => text!("{by} (given by hand)", "{by:#} (date manual)"),
            _ => text!("{by} ({en})", "{by:#} ({ro})"),
        }
    });
    let score = Decimal(units::points(changes.last()?.after));
    let last = match marking.so_far {
        Some(_) => text!("{score} so far", "deocamdată {score:#}"),
        None => text!("now {score}", "acum {score:#}"),
    };
    Text::join([judged].into_iter().chain(steps).chain([last]), ", ")
}

/// Such as "100 if gramezi.out is read as gramada.out".
pub fn forgiven(forgiven: &Forgiven) -> Text {
    let (score, Text { en, ro }) = (Decimal(units::points(forgiven.score)), &forgiven.slip);
    text!("{score} if {en}", "{score:#} dacă {ro}")
}

pub fn comment(Comment { line, text }: &Comment) -> Text {
    match line {
        Some(line) => text!("line {line}: {text}", "linia {line}: {text}"),
        None => Text::verbatim(text),
    }
}

/// The reasons and every comment, for one cell.
pub fn reason(marking: &Marking) -> Option<Text> {
    let on_lines = marking.comments.iter().filter(|it| it.line.is_some());
    Text::join(
        marking.reason().into_iter().chain(on_lines.map(comment)),
        "; ",
    )
}

/// All of it, each part with its label.
pub fn labelled(marking: &Marking) -> Vec<(Text, Text)> {
    let late = (marking.late).map(|it| (text!("Sent", "Trimis"), it.text()));
    let slip = (marking.slip.as_ref()).map(|it| (text!("Would score", "Ar lua"), forgiven(it)));
    let changes = changes(marking).map(|it| (text!("Points", "Punctaj"), it));
    let comments =
        (marking.comments.iter()).map(|it| (text!("Comment", "Comentariu"), comment(it)));
    let manual = (marking.manual.iter()).map(|it| (it.group.title.clone(), it.story()));
    (late
        .into_iter()
        .chain(slip)
        .chain(manual)
        .chain(changes)
        .chain(comments))
    .collect()
}

/// Such as `80`, or `60+?` while a manual group waits. `None` if there are no points at all.
pub fn score(work: &MarkedWork) -> Option<String> {
    match work.marking.so_far {
        Some(so_far) => Some(format!("{}+?", units::points(so_far))),
        None => work.score.map(units::points),
    }
}

/// For those who have only the judge's points before them.
pub fn manual_note(groups: &[ManualGroup]) -> Option<Text> {
    let each = groups.iter().map(|group| {
        let (Text { en, ro }, points) = (&group.title, Decimal(units::points(group.points)));
        text!("{en} ({points} p)", "{ro} ({points:#} p)")
    });
    let Text { en, ro } = Text::join(each, ", ")?;
    Some(text!(
        "Besides the tests, the teacher marks by hand: {en}.",
        "Pe lângă teste, profesorul punctează manual: {ro}."
    ))
}
