//! Each limit from both sides, and the flags that change the limits and the I/O.

use serde_json::json;

use crate::programs::{DIVE, c, double, double_in_files, right, vector_of};

#[test]
fn time_is_held_to_the_limit() {
    let graded = double()
        .submit("70.c", c("", "spin(70);"))
        .submit("110.c", c("", "spin(110);"))
        .submit("130.c", c("", "spin(130);"))
        .grade("double", &[]);
    let within = graded.of("70").is("AC");
    within.holds(within.peak("cpu_ms") >= 70.0, "the time that it used");
    graded.of("130").is("TLE").scores(0).says("more than 0.1 s");
    let close = graded.of("110").is("TLE");
    close.holds(close.0["borderline"] == true, "a borderline result");
    close.holds(close.tests()[0]["borderline"] == true, "a borderline test");
}

#[test]
fn memory_is_held_to_the_limit() {
    let heap = |mb: u32| c("", &format!("touch(malloc({mb} * MB), {mb} * MB);"));
    let global = |mb: u32| c(&format!("char a[{mb} * MB];"), "touch(a, sizeof a);");
    let graded = double()
        .submit("heap13.c", heap(13))
        .submit("heap18.c", heap(18))
        .submit("global13.c", global(13))
        .submit("global18.c", global(18))
        .submit(
            "freed18.c",
            c("", "char *a = malloc(18 * MB); touch(a, 18 * MB); free(a);"),
        )
        .grade("double", &[]);
    for student in ["heap13", "global13"] {
        let mark = graded.of(student).is("AC");
        mark.holds(
            mark.peak("memory_kib") >= 13.0 * 1024.0,
            "the memory that it used",
        );
    }
    for student in ["heap18", "global18", "freed18"] {
        let mark = graded.of(student).is("MLE").says("more than 16 MB");
        mark.holds(
            mark.peak("memory_kib") > 16.0 * 1024.0,
            "a size over the limit",
        );
    }
}

#[test]
fn a_small_limit_counts_only_the_memory_that_a_program_touched() {
    let global = |kib: u32| c(&format!("char a[{kib} << 10];"), "touch(a, sizeof a);");
    let streams = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }";
    let graded = double()
        .submit("streams.cpp", streams)
        .submit("within.c", global(700))
        .submit("beyond.c", global(1100))
        .grade("double", &["--memory-limit", "1"]);
    graded.of("streams").is("AC");
    let within = graded.of("within").is("AC");
    within.holds(
        within.peak("memory_kib") >= 700.0,
        "the memory that it used",
    );
    graded.of("beyond").is("MLE");
}

#[test]
fn a_huge_request_is_mle_and_not_a_crash() {
    let desk = double();
    for gb in [2, 8, 1024] {
        let work = format!("touch(malloc({gb} * 1024 * MB), 64 * MB);");
        desk.submit(&format!("malloc{gb}.c"), c("", &work));
    }
    let graded = desk
        .submit("calloc.c", c("", "touch(calloc(1000000000, 8), 64 * MB);"))
        .submit(
            "realloc.c",
            c("", "touch(realloc(malloc(MB), 8192 * MB), 64 * MB);"),
        )
        .submit("vector.cpp", vector_of("1e9"))
        .submit("globals.c", c("char a[1900 * MB];", "touch(a, 64 * MB);"))
        .grade("double", &[]);
    assert_eq!(graded.results().count(), 7);
    for mark in graded.results() {
        mark.is("MLE").says("16 MB").hints("memory limit");
    }
}

#[test]
fn recursion_fails_on_the_limit_that_it_reaches_first() {
    let desk = double();
    desk.submit("deep.c", c(DIVE, "dive(40000);"));
    desk.grade("double", &[])
        .of("deep")
        .is("RTE")
        .says("stack overflow");
    desk.grade("double", &["--stack-limit", "64"])
        .of("deep")
        .is("MLE");
}

#[test]
fn a_stack_overflow_is_named_and_a_wild_pointer_is_not() {
    let graded = double()
        .submit("shallow.c", c(DIVE, "dive(800);"))
        .submit("deep.c", c(DIVE, "dive(1200);"))
        .submit("endless.c", c(DIVE, "dive(-1);"))
        .submit("local.c", c("", "char a[4 * MB]; touch(a, sizeof a);"))
        .submit("null.c", c("int *volatile p;", "*p = n;"))
        .submit("wild.c", c("volatile int a[10];", "a[n * 10000000] = n;"))
        .submit("above.c", c("", "volatile int a[10]; a[n * 100000] = n;"))
        .submit("zero.c", c("volatile int zero;", "n /= zero;"))
        .grade("double", &[]);
    graded.of("shallow").is("AC");
    for student in ["deep", "endless", "local"] {
        graded
            .of(student)
            .is("RTE")
            .says("stack overflow")
            .hints("recursion");
    }
    for student in ["null", "wild", "above"] {
        let mark = graded.of(student).is("RTE").says("invalid memory access");
        mark.holds(
            !mark.text("message").contains("stack"),
            "no word of the stack",
        );
    }
    // On aarch64 the division yields 0.
    if cfg!(target_arch = "x86_64") {
        graded.of("zero").is("RTE").says("division by zero");
    }
}

#[test]
fn the_time_limit_flag_works_both_ways() {
    let desk = double();
    desk.submit("slow.c", c("", "spin(130);"))
        .submit("fair.c", c("", "spin(70);"));
    let raised = desk.grade("double", &["--time-limit", "0.5"]);
    raised.of("slow").is("AC");
    assert_eq!(raised.json["problems"][0]["limits"]["time_ms"], 500);
    let lowered = desk.grade("double", &["--time-limit", "0.02"]);
    lowered.of("fair").is("TLE").says("0.02 s");
}

#[test]
fn the_memory_limit_flag_works_both_ways() {
    let desk = double();
    desk.submit("big.c", c("char a[18 * MB];", "touch(a, sizeof a);"));
    let raised = desk.grade("double", &["--memory-limit", "32"]);
    raised.of("big").is("AC");
    assert_eq!(raised.json["problems"][0]["limits"]["memory_mib"], 32);
    desk.submit("fair.c", c("char a[8 * MB];", "touch(a, sizeof a);"));
    let lowered = desk.grade("double", &["--memory-limit", "4"]);
    lowered.of("fair").is("MLE").says("4 MB");
}

#[test]
fn the_stack_limit_flag_works_both_ways() {
    let desk = double();
    desk.submit("deep.c", c(DIVE, "dive(4000);"))
        .submit("fair.c", c(DIVE, "dive(800);"));
    let raised = desk.grade("double", &["--stack-limit", "8"]);
    raised.of("deep").is("AC");
    assert_eq!(raised.json["problems"][0]["limits"]["stack_mib"], 8);
    let lowered = desk.grade("double", &["--stack-limit", "0.5"]);
    lowered.of("fair").is("RTE").says("0.5 MB");
}

fn using_files(name: &str) -> String {
    let open = format!(
        r#"freopen("{name}.in", "r", stdin); freopen("{name}.out", "w", stdout); scanf("%d", &n);"#
    );
    c("", &open)
}

#[test]
fn stdio_replaces_the_named_files() {
    let graded = double_in_files()
        .submit("screen.c", right())
        .submit("files.c", using_files("double"))
        .grade("double", &["--stdio"]);
    graded.of("screen").is("AC");
    graded.of("files").is("WA").hints("uses no files");
    assert_eq!(graded.json["problems"][0]["io"]["kind"], "standard");
}

#[test]
fn files_replaces_standard_io() {
    let graded = double()
        .submit("screen.c", right())
        .submit("named.c", using_files("twice"))
        .submit("misnamed.c", using_files("double"))
        .grade("double", &["--files", "twice"]);
    graded.of("named").is("AC");
    graded.of("screen").is("NO").says("twice.out");
    graded
        .of("misnamed")
        .is("NO")
        .says("wrote double.out instead of twice.out");
    let io = json!({"kind": "files", "input": "twice.in", "output": "twice.out"});
    assert_eq!(graded.json["problems"][0]["io"], io);
}
