//! Worksheets with the columns and the words that a real Moodle writes.

use serde_json::json;

use super::{WRONG, grade, read, review, totals};
use crate::programs::{c, double, right};
use crate::support::Desk;

const AFTER: &str =
    "Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
const SUBMITTED: &str = "Submitted for grading -  - ";
const USUAL: &str = "double class --roster sheet.csv --out out";

/// Ana is participant 1 and Dan participant 2, and both are right.
fn class(worksheet: &str) -> Desk {
    let desk = double();
    desk.submit("Ana Fictiv_1_assignsubmission_file/a.c", right());
    desk.submit("Dan Vis_2_assignsubmission_file/a.c", right());
    desk.write("sheet.csv", worksheet);
    desk
}

/// Each row has a status, a grade, a time of sending and a comment.
fn english(top: &str, rows: [[&str; 4]; 2]) -> String {
    let row = |(id, name): (u8, &str), [status, grade, sent, comment]: [&str; 4]| {
        format!(
            "Participant {id},{name},\"{status}\",{grade},{top},Yes,\"{sent}\",-,\"{comment}\"\n"
        )
    };
    format!("Identifier,Full name,Status,Grade,Maximum grade,{AFTER}\n")
        + &row((1, "Ana Fictiv"), rows[0])
        + &row((2, "Dan Vis"), rows[1])
}

fn late(desk: &Desk, flags: &str) -> (serde_json::Value, serde_json::Value) {
    let json = grade(
        desk,
        &format!("double class --roster sheet.csv --late-penalty 10%/day{flags}"),
    )
    .json;
    (
        json!([totals(&json)["Ana Fictiv"], totals(&json)["Dan Vis"]]),
        review(&json),
    )
}

#[test]
fn the_dates_of_an_override_are_no_time_of_sending() {
    let desk = class(&format!(
        "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,{AFTER}\n\
         Participant 1,Ana Fictiv,{SUBMITTED},,\"Tuesday, 8 December 2026, 6:00 PM\",,,10,Yes,\"Friday, 4 December 2026, 5:00 PM\",-,\n\
         Participant 2,Dan Vis,{SUBMITTED},,\"Tuesday, 1 December 2026, 6:00 PM\",,,10,Yes,\"Tuesday, 1 December 2026, 5:00 PM\",-,"
    ));
    assert_eq!(
        late(&desk, " --deadline 2026-12-01"),
        (json!([100, 100]), json!([]))
    );
    assert_eq!(
        late(&desk, " --deadline 2026-11-30"),
        (json!([100, 90]), json!([]))
    );
}

#[test]
fn an_extension_holds_and_the_time_overdue_is_not_lateness() {
    let extension =
        "Submitted for grading - Extension granted until: Sunday, 6 December 2026, 6:00 PM -  - ";
    let draft = "Draft (not submitted) - Assignment is overdue by: 27 days 3 hours - ";
    let desk = class(&english(
        "10",
        [
            [extension, "", "Thursday, 3 December 2026, 9:00 PM", ""],
            [draft, "", "Tuesday, 1 December 2026, 4:00 PM", ""],
        ],
    ));
    for flags in ["", " --deadline 2026-12-01"] {
        assert_eq!(
            late(&desk, flags),
            (json!([100, 100]), json!([["draft", "Dan Vis"]]))
        );
    }
    let nothing = "No submission - Assignment is overdue by: 27 days 3 hours - ";
    desk.write(
        "sheet.csv",
        english(
            "10",
            [
                [SUBMITTED, "", "1.12.2026 10:00", ""],
                [nothing, "", "-", ""],
            ],
        ),
    );
    assert_eq!(
        late(&desk, ""),
        (json!([100, 100]), json!([["late", "Dan Vis"]]))
    );
}

#[test]
fn times_are_read_in_a_known_language_and_asked_about_in_any_other() {
    let worksheet = |word: &str, status: &str, late: &str, dates: [&str; 2]| {
        format!(
            "A,B,C,D,E,F,G,H,I,J\n{word}1,Ana Fictiv,a@example.invalid,{status} -  - ,,\"10,00\",Ja,\"{}\",-,\n\
             {word}2,Dan Vis,d@example.invalid,{status} - {late} -  - ,,\"10,00\",Ja,\"{}\",-,",
            dates[0], dates[1]
        )
    };
    let dates = [
        "Dienstag, 1. Dezember 2026, 17:00",
        "Donnerstag, 3. Dezember 2026, 21:00",
    ];
    let desk = class(&worksheet(
        "Teilnehmer/in",
        "Zur Bewertung abgegeben",
        "2 Tage 3 Stunden zu spät",
        dates,
    ));
    assert_eq!(late(&desk, ""), (json!([100, 70]), json!([])));
    assert_eq!(
        late(&desk, " --deadline 2026-12-01T16:30"),
        (json!([90, 70]), json!([]))
    );

    let dates = [
        "Dydd Mawrth, 1 Rhagfyr 2026, 17:00",
        "Dydd Iau, 3 Rhagfyr 2026, 21:00",
    ];
    desk.write(
        "sheet.csv",
        worksheet(
            "Cyfranogwr",
            "Cyflwynwyd",
            "2 ddiwrnod 3 awr yn hwyr",
            dates,
        ),
    );
    assert_eq!(
        late(&desk, ""),
        (json!([100, 90]), json!([["late", "Dan Vis"]]))
    );
    assert_eq!(
        late(&desk, " --deadline 2026-12-05").1,
        json!([["late", "Ana Fictiv"], ["late", "Dan Vis"]])
    );
}

#[test]
fn blind_marking_works_in_any_language() {
    let desk = double();
    desk.submit("Teilnehmerin_5_assignsubmission_file/a.c", right())
        .submit("Teilnehmerin_6_assignsubmission_file/a.c", WRONG);
    let row = |id: u8| format!("Teilnehmer/in{id},Abgegeben -  - ,,\"10,00\",Ja,-,-,\n");
    desk.write(
        "sheet.csv",
        format!("A,B,C,D,E,F,G,H\n{}{}", row(5), row(6)),
    );
    let graded = grade(&desk, USUAL);
    assert_eq!(
        totals(&graded.json),
        json!({ "Teilnehmer/in5": 100, "Teilnehmer/in6": 0 })
    );
    graded.outcome.complains("only once you release them");
}

#[test]
fn a_group_is_one_work_and_its_page_goes_to_it_alone() {
    let desk = double();
    desk.submit("Lynx_1_assignsubmission_file/a.c", right() + "// by Lynx");
    desk.submit(
        "Vulpi_2_assignsubmission_file/a.c",
        format!("{WRONG} // by Vulpi"),
    );
    let rows = [
        (1, "Ana Fictiv", "Lynx"),
        (4, "Dan Vis", "Lynx"),
        (3, "Eva Pelda", "Vulpi"),
        (2, "Ion Lipsa", "Ursi"),
    ];
    let rows = rows.map(|(id, name, group)| {
        format!("Participant {id},{name},{SUBMITTED},{group},,10,Yes,-,-,\n")
    });
    desk.write(
        "sheet.csv",
        format!(
            "Identifier,Full name,Status,Group,Grade,Maximum grade,{AFTER}\n{}",
            rows.concat()
        ),
    );
    desk.write("adjust.csv", "student,comment\nDan Vis,Only for Dan");
    let graded = grade(&desk, &format!("{USUAL} --adjust adjust.csv"));
    assert_eq!(graded.work("tests_run"), 2);
    assert_eq!(
        [&graded.json["copies"], &graded.json["students"][0]["class"]],
        [&json!([]), &json!(null)]
    );

    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 2);
    for (group, id) in [("Lynx", 1), ("Vulpi", 2)] {
        let page = zip.by_name(&format!(
            "{group}_{id}_assignsubmission_file_/feedback.html"
        ));
        let page = std::io::read_to_string(page.unwrap()).unwrap();
        assert!(page.contains(&format!("by {group}")) && !page.contains("Only for Dan"));
    }
}

#[test]
fn groups_whose_names_differ_only_in_punctuation_stay_apart() {
    let desk = double();
    desk.submit("Grupa 1.1_7_assignsubmission_file/a.c", right());
    desk.write("sheet.csv", "Identifier,Full name,Group\nParticipant 1,Ana Fictiv,Grupa 1.1\nParticipant 2,Ion Lipsa,Grupa 11");
    let graded = grade(&desk, "double class --roster sheet.csv");
    assert_eq!(
        totals(&graded.json),
        json!({ "Ana Fictiv": 100, "Ion Lipsa": null })
    );
}

#[test]
fn a_grade_that_moodle_shows_rounded_is_still_cairns_own() {
    let row = [
        SUBMITTED,
        "4",
        "-",
        "double: score 35 out of 100. Wrong answer.   ",
    ];
    assert_eq!(
        review(&grade(&class(&english("10", [row; 2])), USUAL).json),
        json!([])
    );
}

#[test]
fn a_scale_takes_back_an_item() {
    let desk = class(&english(
        "4   5   6   7   8   9   10",
        [[SUBMITTED, "", "-", ""]; 2],
    ));
    desk.submit("Dan Vis_2_assignsubmission_file/a.c", WRONG);
    grade(&desk, USUAL).outcome.exits(0);
    let filled = read(&desk, "out/moodle-worksheet.csv");
    assert!(
        filled.contains(",10,4   5") && filled.contains(",4,4   5"),
        "{filled}"
    );
}

#[test]
fn the_teachers_own_comment_is_never_spoilt() {
    let desk = class(&english(
        "10",
        [
            [SUBMITTED, "", "-", "See the notes.   "],
            [SUBMITTED, "", "-", "=a<b"],
        ],
    ));
    desk.write(
        "sheet.csv",
        read(&desk, "sheet.csv").replace("Dan Vis", "=Dan Vis"),
    );
    grade(&desk, USUAL)
        .outcome
        .complains("moodle-grades-only.csv");
    let (first, second) = (
        read(&desk, "out/moodle-worksheet.csv"),
        read(&desk, "out/moodle-grades-only.csv"),
    );
    assert!(
        !first.contains("Ana")
            && first.contains(",'=Dan Vis,")
            && first.ends_with(",&#61;a&lt;b\r\n"),
        "{first}"
    );
    assert!(
        second.contains("Ana Fictiv,Submitted for grading -  - ,10,"),
        "{second}"
    );
    assert!(
        !second.contains("Dan") && !second.contains("comments") && !second.contains("notes"),
        "{second}"
    );
}

#[test]
fn the_comment_and_the_page_tell_the_final_story_and_follow_a_regrade() {
    let desk = class(&english("10", [[SUBMITTED, "", "-", ""]; 2]));
    desk.submit(
        "Ana Fictiv_1_assignsubmission_file/a.c",
        c("", "printf(\"n=\");"),
    );
    grade(&desk, &format!("{USUAL} --forgive-slips 20%"))
        .of("Ana Fictiv")
        .scores(80);
    let filled = read(&desk, "out/moodle-worksheet.csv");
    assert!(
        filled.contains("double: score 80 out of 100. [100 if ")
            && !filled.contains("Wrong answer"),
        "{filled}"
    );
    assert!(!read(&desk, "out/feedback/Ana Fictiv_1.html").contains("Would score"));

    desk.write(
        "sheet.csv",
        filled.replace("<p>", "").replace("</p>", "   "),
    );
    let again = grade(&desk, &format!("{USUAL} --forgive-slips 50%"));
    assert_eq!(review(&again.json), json!([]));
    let filled = read(&desk, "out/moodle-worksheet.csv");
    assert!(
        filled.contains("score 50 out of 100") && !filled.contains("score 80"),
        "{filled}"
    );
}
