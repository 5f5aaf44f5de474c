//! A source that does not compile in its language's first dialect is tried in the next.

use crate::programs::{c, double, double_with, right};
use crate::support::{Desk, Mark, Outcome, needs};

const CONFIG: &str = "config/cairn/config.toml";

/// Small headers keep these quick to compile.
fn cpp(start: &str, work: &str) -> String {
    format!(
        "#include <cstdio>\n{start}\nint main() {{\nint n; scanf(\"%d\", &n);\n{work}\nprintf(\"%d\", 2 * n);\n}}\n"
    )
}

fn cpp_20(work: &str) -> String {
    cpp(
        "#include <bit>",
        &format!("n += std::popcount(0u);\n{work}"),
    )
}

#[track_caller]
fn in_dialect<'a>(mark: Mark<'a>, dialect: &str) -> Mark<'a> {
    mark.holds(mark.0["dialect"] == dialect, dialect)
}

#[test]
fn cpp_gets_the_first_standard_that_takes_it() {
    if !needs("g++") {
        return;
    }
    let desk = double();
    desk.submit("C++17.cpp", cpp("", ""))
        .submit(
            "C++14.cpp",
            cpp(
                "#include <array>\nusing namespace std;\nint size;",
                "size = n;",
            ),
        )
        .submit("C++20.cpp", cpp_20(""))
        .submit(
            "C++23.cpp",
            cpp(
                "#include <utility>\nenum E { ZERO };",
                "n += std::to_underlying(ZERO);",
            ),
        );
    let first = desk.grade("double", &[]).did(4, 4);
    for dialect in ["C++17", "C++14", "C++20", "C++23"] {
        in_dialect(first.of(dialect).is("AC"), dialect);
    }
    let again = desk.grade("double", &[]).did(0, 0);
    assert_eq!(again.json["results"], first.json["results"]);
    let alone = desk.run(&["grade", "double", "class/C++20.cpp", "--lang", "ro"]);
    alone.prints("Compilat ca C++20.");
}

#[test]
fn the_error_shown_is_that_of_the_dialect_that_the_student_wrote() {
    if !needs("g++") {
        return;
    }
    let graded = double()
        .submit("late.cpp", cpp_20("n += mistyped;"))
        .submit(
            "early.cpp",
            cpp_20("").replace("int n;", "int n; int m = 0\nint k;\n"),
        )
        .submit("one_line.cpp", cpp_20("n += mistyped;").replace(";\n", ";"))
        .submit("unlinked.cpp", cpp_20("int mistyped(); n += mistyped();"))
        .submit(
            "no_header.cpp",
            cpp("#include <utility>", "std::ranges::sort(&n, &n);"),
        )
        .submit("plain.cpp", cpp("", "n += mistyped;"))
        .submit("plain_c.c", c("", "n += mistyped;"))
        .submit("capital.C", cpp("", "n += mistyped;"))
        .grade("double", &[]);
    for student in ["late", "early", "one_line", "unlinked", "no_header"] {
        let mark = in_dialect(graded.of(student).is("CE"), "C++20");
        let said = format!("{} {}", mark.text("compiler_output"), mark.0["hints"]);
        mark.holds(
            !said.contains("is not a member") || student == "no_header",
            "only its own error",
        );
        mark.holds(!said.contains("C++20"), "no word of a standard");
    }
    for (student, dialect) in [("plain", "C++17"), ("plain_c", "C17"), ("capital", "C++17")] {
        in_dialect(graded.of(student).is("CE").says("mistyped"), dialect);
    }
}

/// A g++ that refuses every standard but the first, as an old one would, with words of its own.
fn old_compiler(desk: &Desk) -> String {
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *gnu++20*) echo 'g++: error: unrecognized option' >&2; exit 1;; esac\n\
         exec {} \"$@\"\n",
        which::which("g++").unwrap().display()
    );
    desk.write("bin/g++", script).chmod("bin/g++", 0o755);
    format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    )
}

#[test]
fn a_dialect_that_the_compiler_lacks_is_passed_over() {
    if !needs("g++") {
        return;
    }
    let desk = double();
    desk.submit("newer.cpp", cpp_20(""))
        .submit("typo.cpp", cpp("", "n += mistyped;"));
    let mut command = desk.grade_command("double", &[]);
    let graded = Outcome::of(command.env("PATH", old_compiler(&desk))).graded();
    in_dialect(graded.of("newer").is("AC"), "C++23");
    graded.of("typo").is("CE").says("mistyped");
}

#[test]
fn a_slip_costs_one_compilation_and_a_new_name_or_keyword_gets_its_dialect() {
    if !needs("g++") {
        return;
    }
    let desk = double();
    desk.submit("keyword.cpp", cpp("", "char8_t letter;"))
        .submit(
            "name.cpp",
            cpp("#include <bit>\nusing namespace std;", "n += popcount(0u);"),
        );
    for mark in desk.grade("double", &[]).results() {
        in_dialect(mark.is("AC"), "C++20");
    }

    // Only the list of keywords tells that `char8_t` is no slip, so CE shows what was not tried.
    let row = "[language.cpp]\ndialects = [{ name = 'A', flags = ['-std=gnu++17'] }, { name = 'B', flags = ['-std=gnu++20'] }]";
    let graded = desk.write(CONFIG, row).grade("double", &[]);
    in_dialect(graded.of("keyword").is("CE"), "A");
    in_dialect(graded.of("name").is("AC"), "B");
}

#[test]
fn a_later_dialect_gets_a_header_of_its_own() {
    if !needs("g++") {
        return;
    }
    let desk = double().with_empty_cache();
    for student in ["a", "b", "c", "d"] {
        desk.submit(
            &format!("{student}.cpp"),
            cpp_20(&format!("int {student};")),
        );
    }
    let graded = desk.grade("double", &["--jobs", "1"]);
    assert_eq!(graded.work("headers_built"), 2);
    graded
        .results()
        .for_each(|mark| _ = in_dialect(mark.is("AC"), "C++20"));
}

#[test]
fn a_config_file_pins_a_dialect_or_replaces_them_all() {
    if !needs("g++") {
        return;
    }
    let desk = double();
    desk.submit("newer.cpp", cpp_20(""))
        .submit("any.cpp", cpp("", ""));
    desk.write(CONFIG, "[language.cpp]\ndialect = 'C++20'");
    in_dialect(desk.grade("double", &[]).of("any").is("AC"), "C++20");
    desk.write(CONFIG, "[language.cpp]\ndialect = 'C++17'");
    desk.grade("double", &[]).of("newer").is("CE");

    let own = "['{tool}', '-std=gnu++17', '-o', '{program}', '{sources}']";
    let graded = desk
        .write(CONFIG, format!("[language.cpp]\ncompile = {own}"))
        .grade("double", &[]);
    graded.of("newer").is("CE");
    assert!(graded.of("any").is("AC").0["dialect"].is_null());
}

#[test]
fn old_c_passes_and_so_does_cpp_in_a_c_file() {
    if !needs("g++") {
        return;
    }
    let desk = double();
    desk.submit(
        "old.c",
        "main() { int n; scanf(\"%d\", &n); printf(\"%d\", abs(2 * n)); exit(0); }",
    )
    .submit("capital.C", cpp("", ""))
    .submit("constant.c", c("const int MAX = 5;\nint v[MAX];", ""))
    .submit("plain.c", right());
    let graded = desk.grade("double", &[]);
    for (student, language) in [
        ("old", "c"),
        ("capital", "cpp"),
        ("constant", "cpp"),
        ("plain", "c"),
    ] {
        assert_eq!(graded.of(student).is("AC").text("language"), language);
    }

    let only_c = desk.path_with(&["gcc", "as", "ld", "ld.gold"]);
    let graded = Outcome::of(desk.grade_command("double", &[]).env("PATH", only_c)).graded();
    graded.of("capital").is("CE").hints(".cpp");
}

#[test]
fn pascal_gets_the_integer_that_its_author_had() {
    if !needs("fpc") {
        return;
    }
    let size = "begin writeln(40 + sizeof(integer) div 2) end.";
    let graded = double()
        .submit("turbo.pas", size)
        .submit("delphi.dpr", size)
        .submit("lazarus.LPR", size)
        .submit("result.pas", "function f: longint; begin result := 42 end;\nbegin writeln(f) end.")
        .submit("pointer.pas", "function f: longint; begin result := 42 end;\nvar g: function: longint;\nbegin g := f; writeln(g()) end.")
        .submit("typo.pas", "function f: longint; begin result := 42 end;\nbegin writeln(mistyped) end.")
        .grade("double", &[]);
    in_dialect(graded.of("turbo").says("got `41`"), "Free Pascal");
    for (students, dialect) in [
        (["lazarus", "result"], "Object Pascal"),
        (["delphi", "pointer"], "Delphi"),
    ] {
        for student in students {
            in_dialect(graded.of(student).is("AC"), dialect);
        }
    }
    graded.of("typo").is("CE").says("mistyped");
}

#[test]
fn a_problems_own_program_gets_dialects_too() {
    if !needs("g++") {
        return;
    }
    let desk = double_with("validator = 'check.cpp'");
    desk.write("double/check.cpp", cpp_20(""));
    desk.run(&["verify", "double"]).exits(0);
    desk.write("double/check.cpp", cpp_20("return 1;"));
    desk.run(&["verify", "double"]).exits(1);
}

#[test]
fn a_dialect_whose_own_headers_do_not_compile_is_passed_over() {
    // The define breaks <filesystem>, as it is broken in MinGW 8.1.
    let row = "[language.cpp]
dialects = [
    { name = 'C++17', flags = ['-std=gnu++17', '-D_GLIBCXX_FS_FWD_H', '-fmax-errors=1'] },
    { name = 'C++14', flags = ['-std=gnu++14'], for_errors = ['is ambiguous'] },
]";
    let desk = double();
    desk.write(CONFIG, row)
        .submit("all.cpp", cpp("#include <bits/stdc++.h>", ""))
        .submit("few.cpp", cpp("", ""));
    let graded = desk.grade("double", &[]);
    in_dialect(graded.of("all").is("AC"), "C++14");
    in_dialect(graded.of("few").is("AC"), "C++17");
}
