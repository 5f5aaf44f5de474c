use calamine::{Data, Reader, Xlsx};

use super::*;
use crate::grading::fixtures::{grading, marked, marked_class, not_judged, problem, result};
use crate::grading::{Grading, JudgedClass, Scale};
use crate::model::Lang;

fn class() -> Grading {
    let problem = problem(3, 1);
    let mut results = vec![result(&problem, "=1+1", "..W"), not_judged(&problem, "Ion")];
    results[0].student.id = Some("007".into());
    grading(problem, results)
}

fn text(class: JudgedClass, scale: Option<Scale>) -> String {
    String::from_utf8(csv(&marked(class, scale), Lang::Ro).unwrap()).unwrap()
}

#[test]
fn one_problem() {
    assert_eq!(
        text((*class().judged).clone(), Some(Scale::up_to(10.0))),
        "\u{feff}student,student_id,score,max_score,mark,verdict,source,message\r\n\
             '=1+1,007,20,30,6.67,WA,'=1+1.cpp,\"1 câștigă, dar 4 este o mutare câștigătoare mai mare\"\r\n\
             Ion,,,30,,JE,Ion.cpp,Instalează fp-compiler.\r\n"
    );
}

#[test]
fn several_problems_have_no_total_while_one_is_not_judged() {
    let mut second = problem(1, 1);
    second.name = "sum".into();
    let grading = class().with_problem(second.clone(), result(&second, "Ion", "."));
    assert_eq!(
        text(grading, None),
        "\u{feff}student,student_id,gramada_score,gramada_verdict,sum_score,sum_verdict,total\r\n\
             '=1+1,007,20,WA,,NS,20\r\nIon,,,JE,10,AC,\r\n"
    );
}

#[test]
fn a_workbook_keeps_numbers_and_text_apart() {
    let bytes = xlsx(&class(), Lang::En).unwrap();
    let mut workbook = Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
    let cells = workbook.worksheet_range("grades").unwrap();
    assert_eq!(cells[0][0], "student");
    assert_eq!(
        cells[1][..3],
        ["=1+1".into(), "007".into(), Data::Float(20.0)]
    );
    assert_eq!(cells[2][2], Data::Empty);
    assert!(workbook.worksheet_formula("grades").unwrap().is_empty());
}

#[test]
fn the_teachers_word_adds_its_columns_last() {
    let csv = String::from_utf8(csv(&marked_class(), Lang::En).unwrap()).unwrap();
    let ends = [
        ",message,class,judged_score,adjustment,reason,late,if_forgiven",
        ",9B,20,-4,a penalty of 20%; Name things better.; line 2: Use `long long`.; line 90: Gone.,2 days late,",
        ",9A,0,,,,30 if gramezi.out is read as gramada.out",
        ",9A,,25,points set by the teacher,,",
        ",9B,30,,,,",
    ];
    assert_eq!(csv.lines().count(), ends.len());
    for (line, end) in csv.lines().zip(ends) {
        assert!(line.ends_with(end), "{line}");
    }
}

#[test]
fn only_the_problem_that_needs_a_column_gets_it() {
    let mut second = problem(1, 1);
    second.name = "sum".into();
    let mut late = result(&second, "Ion", ".");
    late.files = vec![Default::default()];
    let mut grading = class().with_problem(second, late);
    grading.students[1].works[1].arrival.stated =
        crate::class::Lateness::Late(crate::model::Late { days: None });
    let csv = text(grading, None);
    assert!(csv.contains(",total,sum_late\r\n"), "{csv}");
    assert!(csv.ends_with(",AC,,cu întârziere\r\n"), "{csv}");
}

#[test]
fn several_classes_get_a_sheet_each() {
    let open = |grading| Xlsx::new(std::io::Cursor::new(xlsx(grading, Lang::En).unwrap())).unwrap();
    let (two, mut one) = (marked_class(), marked_class());
    let mut workbook = open(&two);
    assert_eq!(workbook.sheet_names(), ["grades", "9A", "9B"]);
    let cells = workbook.worksheet_range("9B").unwrap();
    let names = Vec::from_iter(cells.rows().map(|row| row[0].to_string()));
    assert_eq!(names, ["student", "Zoe", "Dan"]);
    (one.students.iter_mut()).for_each(|row| row.class = Some("9A".into()));
    assert_eq!(open(&one).sheet_names(), ["grades"]);
}

#[test]
fn any_name_makes_a_sheet() {
    let long = "😀".repeat(40);
    let names = ["IX/A", "ix?a", "'", "History", &long, &long];
    let bytes = to_xlsx(&names.map(|name| (name, Table::new()))).unwrap();
    let names = Xlsx::new(std::io::Cursor::new(bytes))
        .unwrap()
        .sheet_names();
    assert_eq!(names[..4], ["IX-A", "ix-a 2", "-", "History 2"]);
    assert_eq!(names[5], "😀".repeat(12) + " 2");
}
