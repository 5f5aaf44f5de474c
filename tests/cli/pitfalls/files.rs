//! Tests, sources and outputs as people really save them.

use std::os::unix::fs::symlink;

use crate::programs::{c_main, double, double_in_files, right};
use crate::support::{Desk, LIMITS};

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

#[test]
fn tests_saved_on_windows_grade_as_plain_ones() {
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| utf_16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf_16(text, u16::to_be_bytes),
    ];
    let desk = double();
    for (number, save) in (1..).zip(savers) {
        desk.write(&format!("double/tests/{number}.in"), save("ab\ncde\n"));
        desk.write(&format!("double/tests/{number}.ok"), save("7\nbytes\n"));
    }
    let count = r#"int n = 0; while (getchar() != EOF) n++; printf("%d\nbytes\n", n);"#;
    let graded = desk.submit("ana.c", c_main("", count)).grade("double", &[]);
    assert_eq!(graded.of("ana").is("AC").tests().len(), 4);
}

#[test]
fn line_ends_in_the_output_do_not_matter_but_spaces_inside_a_number_do() {
    let printing = |text: &str| c_main("", &format!("fputs({text:?}, stdout);"));
    let desk = Desk::new();
    desk.problem("two", LIMITS, &[("", "2")]);
    for (number, output) in ["2", "2\n", "2\r\n", "2 \r\r\n"].iter().enumerate() {
        desk.submit(&format!("{number}.c"), printing(output));
    }
    let graded = desk.grade("two", &[]);
    for student in ["0", "1", "2", "3"] {
        graded.of(student).is("AC");
    }

    let graded = Desk::new()
        .problem("thirteen", LIMITS, &[("", "13")])
        .submit("ana.c", printing("1 3"))
        .grade("thirteen", &[]);
    graded.of("ana").is("WA").says("expected `13`, got `1`");
}

#[test]
fn any_name_and_encoding_is_graded() {
    let source = right();
    let graded = double()
        .submit("Grămadă (1).CPP", &source)
        .submit("-o $(x) 'y'.c", &source)
        .submit(
            "cp1250.c",
            [b"// gr\xe3mad\xe3 \xba\xfe\n", source.as_bytes()].concat(),
        )
        .submit("bom.c", format!("\u{feff}{source}"))
        .submit("crlf.c", source.replace('\n', "\r\n"))
        .submit("utf16.c", utf_16(&source, u16::to_le_bytes))
        .grade("double", &[]);
    for student in [
        "Grămadă (1)",
        "-o $(x) 'y'",
        "cp1250",
        "bom",
        "crlf",
        "utf16",
    ] {
        graded.of(student).is("AC");
    }
    assert_eq!(graded.of("Grămadă (1)").text("language"), "cpp");
}

#[test]
fn the_answer_on_the_screen_is_no_and_says_so() {
    let graded = double_in_files()
        .submit("ana.c", right())
        .grade("double", &[]);
    (graded.of("ana").is("NO").scores(0))
        .says("printed to the screen (stdout) instead of writing double.out")
        .hints("Write it to the file double.out");
}

#[test]
fn no_file_vanishes() {
    let desk = double();
    desk.submit("right.c", right())
        .submit("notes.docx", b"PK\x03\x04")
        .submit("no_extension", right())
        .submit("empty.c", "")
        .submit("binary.c", b"\x7fELF\x02\x01\x01\0\0\0\xff\xfe")
        .submit("locked.c", right())
        .chmod("class/locked.c", 0);
    symlink("nowhere", desk.path("class/dangling.c")).unwrap();
    let made = std::process::Command::new("mkfifo")
        .arg(desk.path("class/pipe.c"))
        .status();
    assert!(made.unwrap().success());

    let graded = desk.grade("double", &[]);
    graded.of("right").is("AC");
    let skipped = graded.json["skipped"].as_array().unwrap();
    let mut listed: Vec<_> = (skipped.iter())
        .map(|file| {
            (
                file["path"].as_str().unwrap(),
                file["reason"].as_str().unwrap(),
            )
        })
        .collect();
    listed.extend(
        graded
            .results()
            .filter(|mark| !mark.0["score"].is_null())
            .map(|mark| (mark.text("source"), mark.text("message"))),
    );
    for file in desk.path("class").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let explained =
            |(path, reason): &&(&str, &str)| path.ends_with(&name) && !reason.is_empty();
        assert_eq!(
            listed.iter().filter(explained).count(),
            1,
            "{name} in {listed:#?}"
        );
    }
    // A file that cairn could not read is not the student's zero.
    for mark in graded.results() {
        if ["locked", "dangling", "pipe"].contains(&mark.text("student")) {
            mark.holds(mark.0["score"] != 0, "no zero");
        }
    }
}
