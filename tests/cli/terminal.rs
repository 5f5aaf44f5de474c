//! What reaches a terminal or a pipe: colour, width, and students' text.

use unicode_width::UnicodeWidthStr;

use crate::programs::{c, c_main, double, right};
use crate::support::{CLASS, Desk, Outcome, needs};

/// Runs cairn on a pseudo-terminal of 80 columns, after the shell words in `before`.
fn on_a_terminal(desk: &Desk, before: &str, call: &str) -> String {
    let cairn = desk.command(&[]);
    let mut script = std::process::Command::new("script");
    script.args([
        "-qec",
        &format!("stty cols 80 rows 24; {before} \"$CAIRN\" {call}"),
        "/dev/null",
    ]);
    for (name, value) in cairn.get_envs() {
        match value {
            Some(value) => script.env(name, value),
            None => script.env_remove(name),
        };
    }
    script
        .env("CAIRN", cairn.get_program())
        .env("TERM", "xterm")
        .env("SHELL", "/bin/sh");
    Outcome::of(script.current_dir(desk.path("")))
        .exits(0)
        .stdout
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    let desk = double();
    desk.submit("ana.c", right());
    assert!(
        !desk
            .run(&["grade", "double", CLASS])
            .exits(0)
            .stdout
            .contains('\x1b')
    );
    if needs("script") {
        let call = "grade double class 2>/dev/null";
        assert!(on_a_terminal(&desk, "", call).contains("\x1b["));
        let plain = on_a_terminal(&desk, "NO_COLOR=1", call);
        assert!(plain.contains("AC") && !plain.contains('\x1b'), "{plain:?}");
    }
}

#[test]
fn every_report_fits_80_columns() {
    if !needs("script") {
        return;
    }
    let desk = Desk::new();
    let long_line =
        r#"FILE *f = fopen("gramada.out", "w"); for (int i = 0; i < 300; i++) fputs("7", f);"#;
    desk.submit(
        &format!("{}.c", "Ștefăniță Închipuit 名前 ".repeat(5)),
        right(),
    )
    .submit("wide.c", c_main("", long_line))
    .submit("broken.c", c("", &"undeclared_name + ".repeat(20)));
    let path = desk.path_with(&["gcc", "as", "ld", "ld.gold"]);
    let before = format!("NO_COLOR=1 PATH='{}'", path.display());
    for call in [
        "grade gramada class",
        "grade gramada class --lang ro",
        "grade gramada class/wide.c",
        "grade gramada class/broken.c",
        "show gramada",
        "show gramada --lang ro",
        "problems",
        "doctor",
        "grade --help",
    ] {
        let shown = on_a_terminal(&desk, &before, &format!("{call} 2>/dev/null"));
        assert!(!shown.is_empty(), "cairn {call}");
        for line in shown.lines() {
            assert!(line.width() <= 80, "cairn {call}:\n{line}");
        }
    }
}

#[test]
fn escapes_in_names_and_output_stay_text() {
    let desk = double();
    let noisy = c_main(
        "",
        r#"printf("\033[2J\a\r"); fprintf(stderr, "\033[2J\a\r");"#,
    );
    desk.submit("name\x1b[2J\x07\r.c", &noisy)
        .submit("noisy.c", &noisy)
        .submit("broken.c", "#error \x1b[2J\x07\n")
        .submit("skipped\x1b[2J\x07.txt", "");
    for path in [
        CLASS,
        "class/noisy.c",
        "class/broken.c",
        "absent\x1b[2J\x07.c",
    ] {
        // Forced colour turns off the stream's own stripping of escapes.
        let outcome = Outcome::of(
            desk.command(&["grade", "double", path])
                .env("CLICOLOR_FORCE", "1"),
        );
        let shown = outcome.stdout + &outcome.stderr;
        assert!(shown.contains("[2J"), "{shown:?}");
        for raw in ["\x1b[2J", "\x07", "\r"] {
            assert!(!shown.contains(raw), "{raw:?} in {shown:?}");
        }
    }
}

#[test]
fn a_closed_stdout_ends_cairn_quietly() {
    let desk = double();
    desk.submit("ana.c", right());
    for call in [
        "problems",
        "show gramada",
        "grade double class",
        "grade double class --format json",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(
            desk.command(&call.split(' ').collect::<Vec<_>>())
                .stdout(writer),
        );
        assert_eq!(outcome.exits(0).stderr, "", "cairn {call}");
    }
}

#[test]
fn a_report_that_cannot_be_saved_is_an_error() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let outcome = Outcome::of(Desk::new().command(&["problems"]).stdout(full));
    assert_ne!(outcome.complains("No space").code, Some(0));
}
