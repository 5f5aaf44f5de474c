//! The parts of the JSON result that look across submissions.

use serde::Serialize;

use super::Number;
use crate::grading::Grading;
use crate::grading::review::Doubt;
use crate::model::Lang;

#[derive(Serialize)]
pub struct StudentView<'a> {
    student: &'a str,
    student_id: Option<&'a str>,
    class: Option<&'a str>,
    place: Option<usize>,
    total: Option<Number>,
    max_score: Number,
    mark: Option<Number>,
}

#[derive(Serialize)]
pub struct MistakeView<'a> {
    problem: &'a str,
    students: Vec<&'a str>,
    student_ids: Vec<Option<&'a str>>,
    smallest_test: &'a str,
    message: String,
}

#[derive(Serialize)]
pub struct CopyView<'a> {
    problem: &'a str,
    a: &'a str,
    a_id: Option<&'a str>,
    b: &'a str,
    b_id: Option<&'a str>,
    score: Number,
}

#[derive(Serialize)]
pub struct QuestionView<'a> {
    kind: &'static str,
    student: Option<&'a str>,
    student_id: Option<&'a str>,
    problem: Option<&'a str>,
    message: String,
    options: Vec<&'a str>,
}

pub fn review(grading: &Grading, lang: Lang) -> Vec<QuestionView<'_>> {
    let views = grading.review.iter().map(|question| QuestionView {
        kind: question.doubt.kind(),
        student: question.student.as_ref().map(|it| &*it.name),
        student_id: question.student.as_ref().and_then(|it| it.id.as_deref()),
        problem: question.problem.map(|at| &*grading.problems[at].name),
        message: question.message().get(lang).to_owned(),
        options: match &question.doubt {
            Doubt::Owner(likely) => likely.iter().map(|it| &*it.name).collect(),
            Doubt::Choice(programs) => programs.iter().map(|(path, _)| &**path).collect(),
            Doubt::UnusedFile(path) => vec![path],
            _ => Vec::new(),
        },
    });
    views.collect()
}

pub fn students(grading: &Grading) -> Vec<StudentView<'_>> {
    let max_score = grading.max_score();
    let views = grading.students.iter().map(|row| StudentView {
        student: &row.student.name,
        student_id: row.student.id.as_deref(),
        class: row.class.as_deref(),
        place: row.place,
        total: row.total.map(Number),
        max_score: Number(max_score),
        mark: row.mark.map(Number),
    });
    views.collect()
}

pub fn mistakes(grading: &Grading, lang: Lang) -> Vec<MistakeView<'_>> {
    let views = grading.mistakes.iter().map(|mistake| {
        let problem = &grading.problems[mistake.problem];
        let students = mistake
            .results
            .iter()
            .map(|&at| &grading.results[at].student);
        MistakeView {
            problem: &problem.name,
            students: students.clone().map(|student| &*student.name).collect(),
            student_ids: students.map(|student| student.id.as_deref()).collect(),
            smallest_test: &problem.tests[mistake.smallest].name,
            message: mistake.summary.get(lang).to_owned(),
        }
    });
    views.collect()
}

pub fn copy_groups(grading: &Grading, lang: Lang) -> serde_json::Value {
    let views = grading.copies.groups.iter().map(|group| {
        let mut view = copy_group(group, lang, |at| &grading.results[at].student);
        view["problem"] = grading.problems[grading.results[group.closest.a].problem]
            .name
            .as_str()
            .into();
        view
    });
    views.collect()
}

pub fn copy_group<'a>(
    group: &crate::copies::Group,
    lang: Lang,
    student: impl Fn(usize) -> &'a crate::model::Student,
) -> serde_json::Value {
    let students = Vec::from_iter(group.members.iter().map(|&at| student(at)));
    serde_json::json!({
        "students": Vec::from_iter(students.iter().map(|it| &it.name)),
        "student_ids": Vec::from_iter(students.iter().map(|it| &it.id)),
        "score": Number(group.closest.score),
        "identical": group.is_identical,
        "evidence": group.words(lang),
    })
}

pub fn copies(grading: &Grading) -> Vec<CopyView<'_>> {
    let views = grading.copies.pairs.iter().map(|pair| {
        let [a, b] = [pair.a, pair.b].map(|at| &grading.results[at]);
        CopyView {
            problem: &grading.problems[a.problem].name,
            a: &a.student.name,
            a_id: a.student.id.as_deref(),
            b: &b.student.name,
            b_id: b.student.id.as_deref(),
            score: Number(pair.score),
        }
    });
    views.collect()
}
