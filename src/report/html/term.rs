//! A term's pages: the teacher's table, and for each student her own marks and their trend.

use anyhow::Result;
use askama::Template;

use super::{Points, Translator, document};
use crate::grading::term::{Entry, Standing, Term, TermRow};
use crate::model::{Lang, Text};
use crate::report::remarks;
use crate::report::term::legend;

/// The plot's size inside the chart.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 120.0;

/// One table for each class.
#[derive(Template)]
#[template(path = "term_table.html")]
pub struct TermTable<'a> {
    pub t: Translator,
    pub term: &'a Term,
    /// Names lead to the pages of a site.
    pub has_links: bool,
    /// On a site, where each assignment's marks are sent if she types them. Empty elsewhere.
    pub mark_actions: Vec<String>,
}

/// A cell in which the teacher types a mark.
struct MarkField<'a> {
    action: &'a str,
    typed: String,
    /// The mark that comes of it, if that reads otherwise.
    counts_as: Option<String>,
}

impl TermTable<'_> {
    pub fn has_fields(&self) -> bool {
        !self.mark_actions.is_empty() && self.term.hand_marks.iter().any(Option::is_some)
    }

    fn field(&self, row: &TermRow, assignment: usize) -> Option<MarkField<'_>> {
        let marks = self.term.hand_marks[assignment].as_ref()?;
        let (typed, entry) = (
            self.t.number(marks.typed(&row.student)),
            &row.entries[assignment],
        );
        let mark = entry.mark.map(|_| self.t.number(entry.sign()));
        Some(MarkField {
            action: self.mark_actions.get(assignment)?,
            counts_as: mark.filter(|it| *it != typed),
            typed,
        })
    }
}

#[derive(Template)]
#[template(path = "term.html")]
struct TermPage<'a> {
    t: Translator,
    title: &'a str,
    table: TermTable<'a>,
}

/// It holds nothing of any other student.
#[derive(Template)]
#[template(path = "term_student.html")]
pub struct StudentTerm<'a> {
    pub t: Translator,
    pub term: &'a Term,
    pub row: &'a TermRow,
}

struct Week<'a> {
    name: &'a str,
    weight: Points,
    entry: &'a Entry,
    /// Such as `70/100`.
    score: String,
    remarks: Vec<String>,
}

struct Dot {
    x: i32,
    y: i32,
    number: usize,
    mark: Points,
}

pub fn page(term: &Term, lang: Lang) -> Result<String> {
    let t = Translator(lang);
    let title = Some(&*term.book.name).filter(|it| !it.is_empty());
    let title = title.unwrap_or(t.say("Gradebook", "Catalog"));
    let table = TermTable {
        t,
        term,
        has_links: false,
        mark_actions: Vec::new(),
    };
    document(t, title, &TermPage { t, title, table }, true)
}

pub fn student_page(term: &Term, row: &TermRow, lang: Lang) -> Result<String> {
    let t = Translator(lang);
    document(
        t,
        &row.student.full_name(),
        &StudentTerm { t, term, row },
        false,
    )
}

impl StudentTerm<'_> {
    /// The assignments that concern her.
    fn weeks(&self) -> Vec<Week<'_>> {
        let all = self
            .term
            .book
            .assignments
            .iter()
            .enumerate()
            .zip(&self.row.entries);
        let weeks = all.filter(|(_, entry)| entry.standing != Standing::NotDue);
        let weeks = weeks.map(|((at, assignment), entry)| {
            let (mut score, mut remarks) = (self.t.read(&entry.standing.text()), Vec::new());
            if let Some((grading, row)) = self.term.row_in(at, self.row) {
                if let Some(total) = row.total {
                    score = format!(
                        "{}/{}",
                        self.t.points(Some(total)),
                        self.t.points(Some(grading.max_score()))
                    );
                }
                for work in &row.works {
                    let problem = Some(&grading.problems()[work.result.problem].name)
                        .filter(|_| grading.problems().len() > 1);
                    remarks.extend(remarks::labelled(&work.marking).into_iter().filter_map(
                        |(label, words)| {
                            let parts = problem
                                .map(Text::verbatim)
                                .into_iter()
                                .chain([label, words]);
                            Some(self.t.read(&Text::join(parts, ": ")?))
                        },
                    ));
                }
            }
            if let Some(marks) = &self.term.hand_marks[at] {
                if entry.standing == Standing::Missing {
                    score = self.t.say("no mark was given", "nu a primit notă").into();
                }
                remarks.extend(marks.comments(&self.row.student).map(String::from));
            }
            Week {
                name: &assignment.name,
                weight: self.t.points(Some(assignment.weight)),
                entry,
                score,
                remarks,
            }
        });
        weeks.collect()
    }

    /// The best mark is at the top, whichever way the scale runs.
    fn dots(&self, weeks: &[Week]) -> Vec<Dot> {
        let (low, high) = (self.term.scale.low(), self.term.scale.high());
        let dot = |(at, week): (usize, &Week)| {
            Some(Dot {
                x: (WIDTH * (at as f64 + 0.5) / weeks.len() as f64) as i32,
                y: (HEIGHT * (high - week.entry.mark?) / (high - low)) as i32,
                number: at + 1,
                mark: self.t.points(week.entry.mark),
            })
        };
        weeks.iter().enumerate().filter_map(dot).collect()
    }

    /// Her later marks against her earlier ones. A twentieth of the scale is no change.
    fn trend(&self, dots: &[Dot]) -> &'static str {
        let half = dots.len() / 2;
        let mean = |dots: &[Dot]| f64::from(dots.iter().map(|it| it.y).sum::<i32>()) / half as f64;
        match (mean(&dots[..half]) - mean(&dots[dots.len() - half..])) / HEIGHT {
            _ if half < 2 => "",
            0.05.. => self
                .t
                .say("The marks are getting better.", "Notele sunt în creștere."),
            ..-0.05 => self
                .t
                .say("The marks are getting worse.", "Notele sunt în scădere."),
            _ => self
                .t
                .say("The marks are steady.", "Notele sunt constante."),
        }
    }
}
