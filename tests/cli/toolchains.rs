//! Compilers that are missing or broken, and the config file that changes them.

use crate::programs::{c, double, right};
use crate::support::{Desk, Graded, Mark, Outcome, needs};

const PASCAL: &str = "var n: longint; begin readln(n); writeln(2 * n) end.";
const PERL_ROW: &str = "[language.perl]
name = 'Perl'
extensions = ['pl']
tool = ['perl']
run = ['{tool}', '{main}']
self_test = 'print 2 * <STDIN>;'
";

fn grade_with_only_gcc(desk: &Desk) -> Graded {
    let path = desk.path_with(&["gcc", "as", "ld", "ld.gold"]);
    Outcome::of(desk.grade_command("double", &[]).env("PATH", path))
        .exits(3)
        .graded()
}

fn not_judged(mark: Mark) -> Mark {
    mark.is("JE").holds(mark.0["score"].is_null(), "no score")
}

#[test]
fn a_missing_compiler_is_je_and_the_others_are_graded() {
    let desk = double();
    desk.submit("ana.pas", PASCAL).submit("dan.c", right());
    let graded = grade_with_only_gcc(&desk);
    not_judged(graded.of("ana"))
        .says("fpc")
        .says("apt install fp-compiler");
    graded.of("dan").is("AC").scores(100);
}

#[test]
fn a_broken_compiler_is_je_and_not_ce() {
    let always_fails = "#!/bin/sh\necho 'error: damaged' >&2\nexit 1\n";
    let knows_its_version = "#!/bin/sh\n[ \"$1\" = -iW ] && echo 3.2.2\n";
    let makes_nothing = "#!/bin/sh\nexit 0\n";
    for script in [always_fails, knows_its_version, makes_nothing] {
        let desk = double();
        desk.submit("ana.pas", PASCAL).submit("dan.c", right());
        desk.write("bin/fpc", script).chmod("bin/fpc", 0o755);
        let graded = grade_with_only_gcc(&desk);
        let mark = not_judged(graded.of("ana"));
        let message = mark.text("message");
        mark.holds(
            message.contains("install it again") || message.contains("Repair"),
            "a remedy",
        );
        graded.of("dan").is("AC");
    }
}

#[test]
fn a_config_file_overrides_a_row() {
    let row = |factor: u32| {
        format!(
            "[language.c]\ncompile = ['{{tool}}', '-DFACTOR={factor}', '-o', '{{program}}', '{{sources}}']"
        )
    };
    let desk = double();
    desk.submit("ana.c", c("", "n *= FACTOR;"));
    desk.grade("double", &[]).of("ana").is("CE");

    desk.write("config/cairn/config.toml", row(1));
    let graded = desk.grade("double", &[]);
    graded.of("ana").is("AC");
    assert!(
        graded.json["toolchains"][0]["compile"]
            .to_string()
            .contains("-DFACTOR=1")
    );

    desk.write("other.toml", row(2));
    desk.grade("double", &["--config", "other.toml"])
        .of("ana")
        .is("WA")
        .says("84");
}

#[test]
fn a_config_file_adds_a_language() {
    if !needs("perl") {
        return;
    }
    let graded = double()
        .write("config/cairn/config.toml", PERL_ROW)
        .submit("right.pl", "print 2 * <STDIN>;")
        .submit("dies.pl", "die;")
        .grade("double", &[]);
    assert_eq!(graded.of("right").is("AC").text("language"), "perl");
    graded.of("dies").is("RTE");
}

#[test]
fn a_bad_config_file_is_refused_by_name() {
    let desk = double();
    desk.submit("ana.c", right())
        .write("typo.toml", "[language.c]\nflags = []");
    for (file, cause) in [("typo.toml", "flags"), ("absent.toml", "No such file")] {
        let outcome = Outcome::of(&mut desk.grade_command("double", &["--config", file]));
        outcome.exits(2).complains(file).complains(cause);
    }
}

#[test]
fn a_source_cannot_pass_its_error_off_as_the_machines() {
    let source = r#"_Static_assert(0, "No space left on device; Killed");"#;
    let graded = double().submit("ana.c", source).grade("double", &[]);
    graded.of("ana").is("CE").scores(0);
}

#[test]
fn a_config_pasted_from_a_web_page_works() {
    let desk = double();
    desk.write(
        "config/cairn/config.toml",
        "[language.c]\nname =\u{a0}'Plain C'\n",
    );
    let graded = desk.submit("ana.c", right()).grade("double", &[]);
    assert_eq!(graded.json["toolchains"][0]["name"], "Plain C");
}
