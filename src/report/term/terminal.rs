//! A term in a terminal: what to review, and a table for each class.

use std::io;

use crate::grading::term::{Entry, Term};
use crate::model::{Text, text};
use crate::report::page::{Line, Page};
use crate::report::style::{BOLD, FAINT};
use crate::report::units;

pub fn terminal(page: &mut Page, term: &Term) -> io::Result<()> {
    page.review(
        term.review
            .iter()
            .map(|it| (term.subject(it), &it.question)),
    )?;
    page.gap()?;
    for ((number, assignment), grading) in (1..).zip(&term.book.assignments).zip(&term.gradings) {
        let weight = units::points(assignment.weight);
        let weight = if weight == "1" {
            String::new()
        } else {
            format!("  ×{weight}")
        };
        let mut name = Line::plain(&assignment.name).and(FAINT, weight);
        let count = grading
            .as_ref()
            .map_or(0, |it| it.judged.copies.groups.len());
        if count > 0 {
            let copies = text!(
                "  (groups that look alike: {count}; with --out, report.html shows them)",
                "  (grupuri asemănătoare: {count}; cu --out, le arată report.html)"
            );
            name = name.and(FAINT, copies.get(page.lang));
        }
        page.hang(Line::new(FAINT, format!("{number:>3}  ")), name)?;
    }
    let lang = page.lang;
    let say = |text: Text| text.get(lang).to_owned();
    let mut header = vec![say(text!("student", "elev"))];
    header.extend((1..=term.gradings.len()).map(|number| number.to_string()));
    header.extend([text!("average", "media"), text!("mark", "nota")].map(say));
    for (class, rows) in term.classes() {
        let mut table = vec![header.clone()];
        for row in rows.iter().map(|&at| &term.students[at]) {
            let totals = [row.average, row.mark].map(|it| it.map_or("–".into(), units::points));
            let marks = row.entries.iter().map(Entry::sign).chain(totals);
            table.push([row.label.clone()].into_iter().chain(marks).collect());
        }
        page.gap()?;
        class.map_or(Ok(()), |name| page.line(Line::new(BOLD, name)))?;
        page.table(&table)?;
    }
    page.gap()?;
    page.say(FAINT, &super::legend())?;
    page.review_reminder(term.review.len())
}
