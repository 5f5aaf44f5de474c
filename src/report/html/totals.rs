//! A row for each student, with the points for each problem: as the class is listed, or as a ranking.

use askama::Template;

use super::Translator;
use crate::grading::{Grading, StudentRow, Tries};

#[derive(Template)]
#[template(path = "totals.html")]
pub struct Totals<'a> {
    t: Translator,
    links: Option<&'a str>,
    grading: &'a Grading,
    pub rows: Vec<&'a StudentRow>,
    /// A ranking may be put up on a wall, so it does not show which scores were changed.
    is_ranking: bool,
    has_classes: bool,
}

/// The ranking of a contest under ICPC rules, as its scoreboard has it.
#[derive(Template)]
#[template(path = "solved_ranking.html")]
pub struct SolvedRanking<'a> {
    t: Translator,
    grading: &'a Grading,
    rows: &'a [&'a StudentRow],
    has_classes: bool,
}

impl<'a> Totals<'a> {
    /// The addresses of results then begin with `links`, and lead out of the page.
    pub fn linked_to(self, links: &'a str) -> Self {
        Self {
            links: Some(links),
            ..self
        }
    }

    /// Its points link to the results in the teacher's report.
    pub fn listed(t: Translator, grading: &'a Grading) -> Self {
        Self {
            t,
            links: None,
            grading,
            rows: grading.students.iter().collect(),
            is_ranking: false,
            has_classes: grading.students.iter().any(|row| row.class.is_some()),
        }
    }

    pub fn by_solved(&self) -> Option<SolvedRanking<'_>> {
        let is_icpc = self.rows.iter().any(|row| row.solved.is_some());
        is_icpc.then_some(SolvedRanking {
            t: self.t,
            grading: self.grading,
            rows: &self.rows,
            has_classes: self.has_classes,
        })
    }

    /// Its names link to the score sheets. Students with no place come last.
    pub fn ranked(t: Translator, grading: &'a Grading) -> Self {
        let mut totals = Self::listed(t, grading);
        totals.is_ranking = true;
        (totals.rows).sort_by_key(|row| row.place.unwrap_or(usize::MAX));
        totals
    }
}
