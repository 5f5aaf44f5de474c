//! A grading's marks for the assignments in Moodle from which its work was fetched.

use std::collections::HashMap;

use anyhow::Result;

use super::why_open;
use crate::base::describe_fact;
use crate::class::moodle::{Mark, Marks, Participation, Source};
use crate::grading::platform::Range;
use crate::grading::platform::comment::sentences;
use crate::grading::{Grading, MarkedWork, StudentRow, privacy};
use crate::model::{ChangeKind, Doubt, Question, Student, Text, Verdict, text};
use crate::report::html::{self, Options};
use crate::report::own_names::OwnNames;
use crate::report::{findings, remarks};

/// Empty if none of the work was fetched from Moodle.
pub fn moodle_marks(grading: &Grading, options: &Options) -> Result<Vec<Marks>> {
    let people = || grading.judged.students.iter().map(|it| &it.person);
    if people().all(|it| it.moodle.is_empty()) {
        return Ok(Vec::new());
    }
    let (pages, mut questions) = (html::feedback(grading, options)?, questions(grading));
    let mut all: Vec<Marks> = Vec::new();
    for ((person, row), page) in people().zip(&grading.students).zip(pages) {
        let questions = questions.remove(&row.student).unwrap_or_default();
        for Participation {
            source,
            id,
            version,
        } in &person.moodle
        {
            let (grade, withheld) = match grade(grading, row, source) {
                _ if person.moodle.len() > 1 => (None, Some(in_several())),
                Ok(grade) => (grade, None),
                Err(why) => (None, Some(why.capitalised().then("", Text::verbatim(".")))),
            };
            let mark = Mark {
                id: id.clone(),
                name: row.label.clone(),
                version: *version,
                withheld,
                grade,
                comment: comment(grading, row, options),
                page: page.html.clone(),
                questions: questions.clone(),
            };
            match all.iter_mut().find(|it| it.address == source.address) {
                Some(marks) => marks.students.push(mark),
                None => all.push(Marks {
                    address: source.address.clone(),
                    grades: source.grades.clone(),
                    questions: grading.review.len(),
                    students: vec![mark],
                }),
            }
        }
    }
    Ok(all)
}

/// `None` for an assignment that takes only feedback. The error says why there is nothing to send.
fn grade(grading: &Grading, row: &StudentRow, source: &Source) -> Result<Option<f64>, Text> {
    if row.works.iter().any(MarkedWork::is_open) {
        return Err(why_open(&row.works));
    }
    let Some(total) = row.total else {
        let sent = row.works.iter().find(|it| !it.result.source.is_empty());
        return Err(sent.map_or_else(nothing_sent, |it| it.result.message.clone()));
    };
    let has_changed = |it: &Question| {
        it.doubt.kind() == Doubt::CHANGED && it.student.as_ref() == Some(&row.student)
    };
    if grading.review.iter().any(has_changed) {
        return Err(text!(
            "the work has changed since you decided on it. Settle that on the review list first",
            "lucrarea s-a schimbat după ce ați hotărât asupra ei. Lămuriți întâi asta pe lista de verificat"
        ));
    }
    let range = Range::of(&source.grades, grading.platform_scale.as_ref());
    let range = range.map_err(|error| describe_fact(&error))?;
    Ok(range.map(|it| it.number(it.grade(total, grading.max_score()))))
}

fn nothing_sent() -> Text {
    text!(
        "nothing was handed in, so no grade is sent. To send one, give this student points",
        "nu s-a predat nimic, așa că nu se trimite nicio notă. Ca să trimiteți una, dați-i elevului puncte"
    )
}

fn in_several() -> Text {
    text!(
        "This mark is for work from several assignments in Moodle. Grade each by itself.",
        "Nota este pentru lucrări de la mai multe teme din Moodle. Evaluați-le pe rând."
    )
}

/// For each problem: the score, what cost the points, and the teacher's own words.
fn comment(grading: &Grading, row: &StudentRow, options: &Options) -> Vec<String> {
    let scores = sentences(row, grading.problems(), options.lang);
    let mut paragraphs = Vec::new();
    for (work, score) in row.works.iter().zip(scores) {
        paragraphs.push(score);
        let words = work.marking.comments.iter().map(remarks::comment);
        let texts = cause(grading, work, options).into_iter().chain(words);
        paragraphs.extend(texts.map(|it| it.get(options.lang).to_owned()));
    }
    paragraphs
}

/// As her page gives it, so it tells of no secret test.
fn cause(grading: &Grading, work: &MarkedWork, options: &Options) -> Option<Text> {
    let mut kinds = work.marking.changes.iter().map(|it| it.kind);
    let is_overruled = kinds.any(|it| matches!(it, ChangeKind::Slip | ChangeKind::Points));
    if is_overruled || work.result.verdict == Verdict::Accepted {
        return None;
    }
    let languages = &grading.judged.setup.languages;
    let problem = &grading.problems()[work.result.problem];
    let result = privacy::result(
        problem,
        languages,
        &work.result,
        options.secrecy.hides(problem),
    );
    let names = OwnNames::new(languages, &result);
    let first = findings::told(&result, &names).into_iter().next();
    Some(match first {
        Some(told) => told.label.then(": ", told.message),
        None => result.message.clone().capitalised(),
    })
}

/// What the review list asks about each student.
fn questions(grading: &Grading) -> HashMap<&Student, Vec<Text>> {
    let mut asked: HashMap<&Student, Vec<Text>> = HashMap::new();
    for question in &grading.review {
        // Moodle knows whose work it is, whatever the roster says.
        if let Some(student) = &question.student
            && !matches!(question.doubt, Doubt::Owner(_))
        {
            asked
                .entry(student)
                .or_default()
                .push(question.fact.clone());
        }
    }
    asked
}
