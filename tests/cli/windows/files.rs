//! Names, line ends and open files, as they are on Windows.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;

use crate::open::zip;
use crate::programs::{c, c_main, double, double_with, right};
use crate::support::{Desk, LIMITS, Outcome};

#[test]
fn spaces_and_diacritics_may_stand_in_every_path() {
    let desk = Desk::new();
    desk.problem("Ștefan Țiu/double", LIMITS, &[("21", "42")])
        .write(
            "Ștefan Țiu/clasa a 9-a/Ioana Mareș.c",
            right().replace('\n', "\r\n"),
        )
        .write("Ștefan Țiu/Temp/made", "");
    let (problem, class) = (r"Ștefan Țiu\double", r"Ștefan Țiu\clasa a 9-a");
    let mut command = desk.command(&[
        "grade",
        problem,
        class,
        "--format=json",
        "--out=Ștefan Țiu/note",
    ]);
    command.env("TMPDIR", desk.path("Ștefan Țiu/Temp"));
    Outcome::of(&mut command)
        .exits(0)
        .graded()
        .of("Ioana Mareș")
        .is("AC");
    assert!(desk.path("Ștefan Țiu/note/grades.xlsx").exists());
}

#[test]
fn the_line_ends_of_an_output_are_those_of_linux() {
    let desk = double_with(&format!("checker = 'exact'\n{LIMITS}"));
    desk.submit("right.c", right())
        .submit("spaced.c", c_main("", r#"puts("42 ");"#));
    let graded = desk
        .run(&["grade", "double", r"class\*.c", "--format=json"])
        .graded();
    graded.of("right").is("AC");
    graded.of("spaced").is("WA");
}

#[test]
fn a_reserved_name_costs_nobody_a_mark() {
    let desk = double();
    let uses_aux = format!("#include \"aux.h\"\n{}", right());
    let files = [
        ("Con/aux.c", &*right()),
        ("Dan/main.c", &uses_aux),
        ("Dan/aux.h", "int unused;"),
    ];
    desk.write("class.zip", zip(&files));
    let graded = desk
        .run(&[
            "grade",
            "double",
            "class.zip",
            "--format=json",
            "--out=marks",
        ])
        .graded();
    graded.of("Con").is("AC");
    let dan = graded.of("Dan").is("JE").says("no file called aux.h");
    dan.holds(dan.0["score"].is_null(), "no score");
    assert_eq!(
        fs::read_dir(desk.path("marks/feedback")).unwrap().count(),
        2
    );
}

#[test]
fn a_file_that_is_open_in_a_spreadsheet_is_named_and_kept() {
    const SHARE_READ: u32 = 1;
    let desk = double();
    desk.submit("ana.c", right())
        .grade("double", &["--out", "marks"]);
    let mut as_excel = File::options();
    as_excel.read(true).write(true).share_mode(SHARE_READ);
    let held = as_excel.open(desk.path("marks/grades.xlsx")).unwrap();
    let again = || Outcome::of(&mut desk.grade_command("double", &["--out", "marks"]));
    again()
        .exits(2)
        .complains("grades.xlsx")
        .complains("close the file");
    drop(held);
    again().exits(0);
}

#[test]
fn a_program_may_keep_a_scratch_file() {
    let work = r#"char name[999]; sprintf(name, "%s/n", getenv("TMPDIR"));
        assert(fclose(fopen(name, "w")) == 0 && remove(name) == 0);"#;
    let graded = double().submit("ana.c", c("", work)).grade("double", &[]);
    graded.of("ana").is("AC");
}
