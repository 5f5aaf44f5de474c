//! Each limit, and each way to crash. The margins allow for a clock that ticks every 16 ms.

use std::fs;
use std::process::Stdio;

use crate::programs::{DIVE, c, c_main, double, double_with, vector_of};
use crate::serve::server::eventually;
use crate::support::{Desk, Graded};

/// Globals for [`c`]: `work(ms)` keeps the thread busy until it has used so much time.
const WORK: &str = "#include <windows.h>
static void work(long ms) {
    FILETIME start, end, kernel, user;
    do {
        for (volatile int i = 0; i < 1000000; i++);
        GetThreadTimes(GetCurrentThread(), &start, &end, &kernel, &user);
    } while ((kernel.dwLowDateTime + user.dwLowDateTime) / 10000 < ms);
}";

fn roomy() -> Desk {
    double_with("[limits]\ntime = 0.5\nmemory = 64\nstack = 16\noutput = 1\n")
}

fn grade(desk: Desk, programs: &[(&str, &str, &str)]) -> Graded {
    for (name, globals, work) in programs {
        desk.submit(&format!("{name}.c"), c(globals, work));
    }
    desk.grade("double", &[])
}

#[test]
fn time_is_held_to_the_limit_and_a_close_run_is_repeated() {
    let programs = [
        ("within", WORK, "work(400);"),
        ("close", WORK, "work(640);"),
        ("endless", "", "for (;;);"),
        ("asleep", WORK, "Sleep(60000);"),
    ];
    let graded = grade(roomy(), &programs);
    let within = graded.of("within").is("AC");
    within.holds(within.peak("cpu_ms") >= 350.0, "the time that it used");
    let close = graded.of("close").is("TLE");
    close.holds(close.0["borderline"] == true, "a borderline result");
    graded.of("endless").is("TLE").says("processor time");
    graded.of("asleep").is("TLE").says("waited");
}

#[test]
fn memory_and_output_are_held_to_their_limits() {
    let globals = |mb: u32| format!("{WORK} char a[{mb} * MB];");
    let file = r#"FILE *f = fopen("log", "w"); for (int i = 0; i < 4 * MB; i++) fputc('x', f);"#;
    let programs = [
        ("fits", &*globals(56), "touch(a, sizeof a); Sleep(100);"),
        ("over", &*globals(80), "touch(a, sizeof a); Sleep(100);"),
        ("untouched", &*globals(500), "touch(a, MB);"),
        (
            "prints",
            "",
            r#"for (int i = 0; i < 4000; i++) printf("%999d\n", i);"#,
        ),
        ("writes", "", file),
    ];
    let graded = grade(roomy(), &programs);
    let fits = graded.of("fits").is("AC");
    fits.holds(
        fits.peak("memory_kib") >= 56.0 * 1024.0,
        "the memory that it used",
    );
    graded.of("over").is("MLE");
    graded.of("untouched").is("AC");
    graded.of("prints").is("OLE");
    graded.of("writes").is("OLE");
}

#[test]
fn a_dialogue_with_a_program_that_never_reads_comes_to_an_end() {
    let interactor = "interactor = { program = 'floods.c', protocol = 'icpc' }";
    let desk = double_with(&format!("{interactor}\n[limits]\ntime = 0.2"));
    let floods = r#"for (int i = 0; i < 1000; i++) printf("%999d\n", i); getchar(); return 43;"#;
    desk.write("double/floods.c", c_main("", floods))
        .submit("deaf.c", c_main("", "for (;;);"));
    desk.grade("double", &[]).of("deaf").is("TLE");
}

#[test]
fn one_build_serves_each_stack_limit() {
    let desk = roomy();
    desk.submit("deep.c", c(DIVE, "dive(24000);"));
    desk.grade("double", &[]).of("deep").scores(0);
    let raised = desk.grade("double", &["--stack-limit", "32"]).did(0, 1);
    raised.of("deep").is("AC");
}

#[test]
fn a_stack_overflow_is_named() {
    let graded = grade(double(), &[("endless", DIVE, "dive(-1);")]);
    graded.of("endless").is("RTE").says("stack overflow");
}

#[test]
fn a_crash_is_named() {
    let desk = roomy();
    desk.submit("throws.cpp", "int main() { throw 1; }");
    let programs = [
        ("null", "int *volatile p;", "*p = n;"),
        ("zero", "volatile int zero;", "n /= zero;"),
        ("asserts", "", "assert(n == 0);"),
        ("negative", "", "return -1;"),
    ];
    let graded = grade(desk, &programs);
    for (student, words) in [
        ("null", "invalid memory access"),
        ("zero", "division by zero"),
        ("asserts", "failed assert"),
        ("throws", "uncaught exception"),
        ("negative", "exit code -1"),
    ] {
        graded.of(student).is("RTE").says(words);
    }
}

#[test]
fn a_huge_request_is_mle_and_not_a_crash() {
    let desk = double();
    desk.submit("vector.cpp", vector_of("1e9"));
    let graded = grade(
        desk,
        &[("malloc", "", "touch(malloc(3ULL << 30), 64 * MB);")],
    );
    graded.of("malloc").is("MLE");
    graded.of("vector").is("MLE");
}

#[test]
fn a_spike_of_memory_between_two_polls_counts() {
    let spike = "char *a = malloc(24 * MB); touch(a, 24 * MB); free(a);";
    grade(double(), &[("spike", "", spike)])
        .of("spike")
        .is("MLE");
}

#[test]
fn a_killed_cairn_leaves_no_program() {
    let desk = double_with("[limits]\ntime = 60\n");
    desk.submit("waits.c", c(WORK, r#"fopen("alive", "w"); Sleep(200000);"#));
    let mut command = desk.grade_command("double", &[]);
    let mut cairn = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let alive = eventually(|| {
        let mut files = walkdir::WalkDir::new(desk.path("tmp"))
            .into_iter()
            .flatten();
        files.find(|it| it.file_name() == "alive")
    });
    // A file that a program holds open cannot be removed.
    assert!(fs::remove_file(alive.path()).is_err());
    cairn.kill().unwrap();
    cairn.wait().unwrap();
    eventually(|| fs::remove_file(alive.path()).ok());
}
