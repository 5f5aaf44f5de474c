//! Compilers that are missing or broken, and the config file that changes them.

use crate::programs::{c, right};
use crate::support::{Desk, Graded, Mark, Outcome, needs};

const PASCAL: &str = "var n: longint; begin readln(n); writeln(2 * n) end.";
const PERL_ROW: &str = "[language.perl]
name = 'Perl'
extensions = ['pl']
tool = ['perl']
run = ['{tool}', '{main}']
self_test = 'print 2 * <STDIN>;'
";

fn double() -> Desk {
    crate::programs::double().with_empty_cache()
}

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

/// Grades with the desk's `bin` first on the PATH.
fn grade_with_bin(desk: &Desk) -> Graded {
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    Outcome::of(desk.grade_command("double", &[]).env("PATH", path)).graded()
}

#[test]
fn a_compiler_behind_scripts_works_and_reads_no_more_than_it_needs() {
    if !needs("bash") {
        return;
    }
    let desk = double();
    let secret = desk.path("real/notes.h");
    let outer = format!(
        "#!/usr/bin/env bash\nhere=$(dirname \"$0\")\nsource \"$here/../real/settings\"\n\
         test -f {secret:?}\n\"$here/../real/$inner\" -DFACTOR=1 \"$@\"\n"
    );
    let inner = format!(
        "#!/bin/sh\nexec {:?} \"$@\"\n",
        which::which("gcc").unwrap()
    );
    desk.write("bin/gcc", outer)
        .chmod("bin/gcc", 0o755)
        .write("real/cc", inner)
        .chmod("real/cc", 0o755)
        .write("real/settings", "inner=cc")
        .write("real/notes.h", "")
        .submit("ana.c", c("", "n *= FACTOR;"))
        .submit("eve.c", c(&format!("#include {secret:?}"), ""));
    let graded = grade_with_bin(&desk);
    graded.of("ana").is("AC");
    graded.of("eve").is("CE").says("Permission denied");
}

#[test]
fn java_behind_a_script_is_run_from_its_real_home() {
    if !needs("javac") {
        return;
    }
    let desk = crate::programs::double_with("").with_empty_cache();
    let script = format!(
        "#!/bin/sh\nexec {:?} \"$@\"\n",
        which::which("javac").unwrap()
    );
    desk.write("bin/javac", script).chmod("bin/javac", 0o755);
    desk.submit(
        "ana.java",
        "class A { public static void main(String[] a) { System.out.print(42); } }",
    );
    grade_with_bin(&desk).of("ana").is("AC");
}

#[test]
fn a_compiler_may_start_the_assembler_that_it_names() {
    // As in conda, where it is not on the PATH.
    let desk = double();
    std::fs::create_dir(desk.path("own")).unwrap();
    let mut copy = std::process::Command::new("cp");
    Outcome::of(
        copy.arg(which::which("as").unwrap())
            .arg(desk.path("own/as")),
    )
    .exits(0);
    let script = format!(
        "#!/bin/sh\nexec {:?} -B{:?} \"$@\"\n",
        which::which("gcc").unwrap(),
        desk.path("own/")
    );
    desk.write("bin/gcc", script)
        .chmod("bin/gcc", 0o755)
        .submit("ana.c", right());
    grade_with_bin(&desk).of("ana").is("AC");
}
