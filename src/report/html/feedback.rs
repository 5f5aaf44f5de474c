//! A private page for each student. Its template is given that student's results and no others.

use std::sync::Arc;

use anyhow::Result;
use askama::Template;

use super::files::FileNames;
use super::work::Work;
use super::{Options, Points, Translator, document};
use crate::class::Group;
use crate::grading::{Grading, MarkedWork, StudentRow, privacy};
use crate::model::{ProblemSummary, Student, Text, Verdict, text};
use crate::report::units;

#[derive(Clone, Debug)]
pub struct Page {
    pub student: Student,
    /// Ends in `.html`. It is allowed on Windows, and unique even where letter case is ignored.
    pub file_name: String,
    pub html: String,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    t: Translator,
    name: &'a str,
    total: String,
    max_score: Points,
    /// The mark, and the top of its scale.
    mark: Option<(Points, Points)>,
    hide_tests: bool,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    problem: &'a ProblemSummary,
    score: String,
    max_score: Points,
    marked: &'a MarkedWork,
    work: Work<'a>,
}

/// Makes pages from what their readers may see of the problems.
struct Writer<'a> {
    grading: &'a Grading,
    options: &'a Options,
    problems: Vec<ProblemSummary>,
    names: FileNames,
}

pub fn feedback(grading: &Grading, options: &Options) -> Result<Vec<Page>> {
    let mut writer = Writer::new(grading, options);
    grading
        .students
        .iter()
        .map(|row| writer.page(row))
        .collect()
}

/// Each page's student has the number by which Moodle will hand it out. In a group assignment that
/// is the group's, and the page goes to every member.
pub fn feedback_for_moodle(
    grading: &Grading,
    options: &Options,
    warn: &dyn Fn(&Text),
) -> Result<Vec<Page>> {
    let enrolment = grading.judged.enrolment.as_ref();
    let Some(enrolment) = enrolment.filter(|it| !it.is_foreign && it.roster.worksheet().is_some())
    else {
        return Ok(Vec::new());
    };
    let mut writer = Writer::new(grading, options);
    let mut enrolled = Vec::from_iter(grading.students.iter().filter(|row| row.entry.is_some()));
    if enrolment.numbers_students {
        return enrolled.into_iter().map(|row| writer.page(row)).collect();
    }
    enrolled.sort_by_key(|row| row.group.as_ref().map(|it| (&it.name, &it.id)));
    let mut pages = Vec::new();
    for members in enrolled.chunk_by(|a, b| a.group == b.group) {
        let Some(group) = &members[0].group else {
            continue;
        };
        match shared_row(group, members) {
            Some(row) => pages.push(writer.page(&row)?),
            None => warn(&text!(
                "feedback.zip has no page for the group {name:?}, since Moodle has no number for it or its members were graded on different files. Hand out their pages yourself",
                "feedback.zip nu are o pagină pentru grupul {name:?}, fiindcă Moodle nu îi dă un număr sau membrii au fost evaluați pe fișiere diferite. Dați-le dumneavoastră paginile",
                name = group.name
            )),
        }
    }
    Ok(pages)
}

/// What every member may read: the group's program, and the teacher's word only where it is the same for all.
fn shared_row(group: &Group, members: &[&StudentRow]) -> Option<StudentRow> {
    let student = Student::new(&group.name, Some(group.id.clone()?));
    let mut row = StudentRow {
        student,
        ..members[0].clone()
    };
    let mut pairs = members
        .iter()
        .flat_map(|other| row.works.iter().zip(&other.works));
    if pairs.clone().any(|(a, b)| a.result.files != b.result.files) {
        return None;
    }
    if pairs.any(|(a, b)| a.score != b.score || a.marking != b.marking) {
        row.works = row
            .works
            .iter()
            .map(|it| MarkedWork::as_judged(it.result.clone()))
            .collect();
        (row.total, row.mark) = (None, None);
    }
    Some(row)
}

impl<'a> Writer<'a> {
    fn new(grading: &'a Grading, options: &'a Options) -> Self {
        let shown = |problem| privacy::problem(problem, options.secrecy.hides(problem));
        Self {
            grading,
            options,
            problems: grading.problems().iter().map(shown).collect(),
            names: FileNames::default(),
        }
    }

    fn page(&mut self, row: &StudentRow) -> Result<Page> {
        let (grading, t) = (self.grading, Translator(self.options.lang));
        let languages = &grading.judged.setup.languages;
        let hides = |problem| self.options.secrecy.hides(problem);
        let works = Vec::from_iter(row.works.iter().map(|work| {
            let whole = &grading.problems()[work.result.problem];
            let result = Arc::new(privacy::result(
                whole,
                languages,
                &work.result,
                hides(whole),
            ));
            MarkedWork {
                result,
                ..work.clone()
            }
        }));
        let parts = works.iter().map(|marked| {
            let problem = &self.problems[marked.result.problem];
            Part {
                problem,
                score: t.score(marked),
                max_score: t.points(Some(problem.max_score)),
                marked,
                work: Work::new(t, languages, problem, marked, hides(problem)),
            }
        });
        let name = &row.student.full_name();
        let feedback = Feedback {
            t,
            name,
            total: match &row.works[..] {
                [only] if only.is_unmarked() => t.score(only),
                _ => t.points(row.total).to_string(),
            },
            max_score: t.points(Some(grading.max_score())),
            mark: (grading.scale.as_ref())
                .map(|scale| (t.points(row.mark), t.points(Some(scale.high())))),
            hide_tests: self.problems.iter().any(hides),
            parts: parts.collect(),
        };
        let html = document(t, name, &feedback, false)?;
        Ok(Page {
            student: row.student.clone(),
            file_name: self.names.claim(&row.student),
            html,
        })
    }
}
