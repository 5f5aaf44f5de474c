//! What is particular to Windows. `packaging/test-windows` names the tests that Wine cannot show.

mod files;
mod limits;
mod protection;

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Desk, Outcome, needs, repo};

#[test]
fn the_c_and_cpp_of_the_sample_class_get_the_expected_verdicts() {
    if !needs("g++") {
        return;
    }
    let desk = Desk::new();
    let mut table = csv::Reader::from_path(repo("samples/class-expected.csv")).unwrap();
    let mut rows: Vec<_> = table.records().map(Result::unwrap).collect();
    rows.retain(|row| row[0].ends_with(".c") || row[0].ends_with(".cpp"));
    // It overflows its stack, which Wine cannot report. `a_stack_overflow_is_named` stands in for it.
    rows.retain(|row| &row[0] != "s22.cpp");
    for row in &rows {
        let source = fs::read(repo(&format!("samples/class/{}", &row[0])));
        desk.submit(&row[0], source.unwrap());
    }
    let graded = desk.grade("gramada", &[]);
    let expected: BTreeMap<_, _> = rows.iter().map(|row| (&row[0], &row[1])).collect();
    let got = (graded.results()).map(|mark| (mark.text("source"), mark.text("verdict")));
    let unjudged = graded.results().filter(|mark| mark.text("verdict") == "JE");
    let reasons = Vec::from_iter(unjudged.map(|mark| mark.text("message")));
    assert_eq!(BTreeMap::from_iter(got), expected, "{reasons:?}");
    assert!(expected.len() > 20);
}

#[test]
fn python_is_run_with_the_stack_that_it_has_on_linux() {
    if !needs("python3") {
        return;
    }
    let desk = crate::programs::double_with("[limits]\ntime = 5\nmemory = 256\nstack = 8\n");
    let deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\n\
        def f(n): return n and f(n - 1)\nprint(2 * int(input()) + f(20000))";
    let threaded = "import threading, time\ndef main(): time.sleep(0.2); print(42)\n\
        threading.Thread(target=main).start()";
    desk.submit("deep.py", deep)
        .submit("threaded.py", threaded)
        .submit("leaves.py", "print(42)\nexit()\nprint(0)")
        .submit("fails.py", "print(1 // 0)");
    let graded = desk.grade("double", &[]);
    for student in ["deep", "threaded", "leaves"] {
        graded.of(student).is("AC");
    }
    graded.of("fails").is("RTE").says("ZeroDivisionError");
}

#[test]
fn a_missing_compiler_is_named_with_its_installer() {
    let desk = crate::programs::double();
    desk.submit("ana.cpp", "int main() {}");
    let mut command = desk.grade_command("double", &[]);
    let outcome = Outcome::of(command.env("PATH", desk.path("nothing"))).exits(3);
    outcome.graded().of("ana").is("JE").says("Code::Blocks");
}

#[test]
fn the_compiler_of_code_blocks_is_found_off_the_path_and_works_there() {
    if !needs("gcc") {
        return;
    }
    let gcc = which::which("gcc").unwrap();
    let mingw = gcc.ancestors().nth(2).unwrap();
    let desk = crate::programs::double();
    for entry in walkdir::WalkDir::new(mingw).into_iter().flatten() {
        let copy = desk
            .path("Program Files/CodeBlocks/MinGW")
            .join(entry.relative_path());
        match entry.path() {
            folder if folder.is_dir() => fs::create_dir_all(copy).unwrap(),
            file => fs::hard_link(file, &copy)
                .or_else(|_| fs::copy(file, &copy).map(drop))
                .unwrap(),
        }
    }
    desk.submit("ana.c", crate::programs::right());
    let mut command = desk.grade_command("double", &[]);
    command
        .env("PATH", desk.path("nothing"))
        .env("ProgramFiles(x86)", desk.path("Program Files"));
    Outcome::of(&mut command).graded().of("ana").is("AC");
}
