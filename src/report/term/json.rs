//! A term as JSON. Scripts rely on its fields: add to them, and rename or remove none.

use serde_json::{Value, json};

use crate::grading::term::{Entry, Term, TermQuestion, TermRow};
use crate::model::{Lang, Student};
use crate::report::json::Number;

pub fn json(term: &Term, lang: Lang) -> Value {
    let assignments = (term.book.assignments.iter().zip(&term.gradings)).map(|(it, grading)| {
        let work = grading.as_ref().map(|it| it.judged.setup.work);
        json!({ "name": it.name, "weight": Number(it.weight), "work": work })
    });
    let entry = |it: &Entry| json!({ "state": it.standing.code(), "mark": it.mark.map(Number) });
    let student = |row: &TermRow| {
        json!({
            "student": row.student.full_name(),
            "student_id": row.student.id,
            "class": row.class,
            "assignments": Vec::from_iter(row.entries.iter().map(entry)),
            "average": row.average.map(Number),
            "mark": row.mark.map(Number),
        })
    };
    let review = term.review.iter().map(
        |TermQuestion {
             assignment,
             question,
             ..
         }| {
            let grading = assignment.and_then(|at| term.gradings[at].as_ref());
            json!({
                "assignment": assignment.map(|at| &term.book.assignments[at].name),
                "kind": question.doubt.kind(),
                "student": question.student.as_ref().map(Student::full_name),
                "problem": grading.zip(question.problem).map(|(it, at)| &it.problems()[at].name),
                "message": question.in_full().get(lang),
            })
        },
    );
    json!({
        "format_version": 1,
        "name": term.book.name,
        "assignments": Vec::from_iter(assignments),
        "students": Vec::from_iter(term.students.iter().map(student)),
        "review": Vec::from_iter(review),
    })
}
