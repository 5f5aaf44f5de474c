//! Time, memory and output that are misnamed, or charged to the wrong party.

use std::hint::black_box;

use crate::programs::{c, c_main, double, double_in_files, right, vector_of};
use crate::support::needs;

/// The workflow that builds the packages repeats these tests on a release build.
const TINY_KIB: f64 = 512.0;

#[test]
fn a_filled_800_mb_global_is_mle_and_not_a_crash() {
    let source = c("char a[800 * MB];", "touch(a, sizeof a);");
    let graded = double().submit("ana.c", source).grade("double", &[]);
    graded
        .of("ana")
        .is("MLE")
        .says("16 MB")
        .hints("memory limit");
}

#[test]
fn the_signal_is_not_the_verdict() {
    let graded = double()
        .submit("assert.c", c("", "assert(0);"))
        .submit("vector.cpp", vector_of("1e8"))
        .grade("double", &[]);
    graded.of("assert").is("RTE").says("assert");
    graded.of("vector").is("MLE").says("16 MB");
}

#[test]
fn the_exit_code_is_not_the_verdict() {
    let graded = double()
        .submit("ana.c", c("", "return 137;"))
        .grade("double", &[]);
    graded
        .of("ana")
        .is("RTE")
        .says("exit code 137")
        .hints("any code but 0");
}

#[test]
fn a_400_mb_array_barely_touched_passes_with_a_hint() {
    let graded = double()
        .submit("global.c", c("char a[400 * MB];", "touch(a, 4096);"))
        .submit("heap.c", c("", "touch(malloc(400 * MB), 4096);"))
        .grade("double", &[]);
    for student in ["global", "heap"] {
        graded.of(student).is("AC").hints("other judges");
    }
}

#[test]
fn streaming_a_30_mb_input_is_not_charged_as_memory() {
    let count = "long lines = 0;
        for (int c; (c = getchar_unlocked()) != EOF;) lines += c == '\\n';
        printf(\"%ld\\n\", lines);";
    let open = r#"freopen("double.in", "r", stdin); freopen("double.out", "w", stdout);"#;
    for (desk, open) in [(double(), ""), (double_in_files(), open)] {
        let graded = desk
            .write("double/tests/1.in", "123456789\n".repeat(3_200_000))
            .write("double/tests/1.ok", "3200000\n")
            .submit("ana.c", c_main("", &format!("{open}{count}")))
            .grade("double", &["--time-limit", "5"]);
        let mark = graded.of("ana").is("AC");
        mark.holds(mark.peak("memory_kib") < TINY_KIB, "a tiny peak");
    }
}

#[test]
fn the_memory_of_the_grader_is_not_charged() {
    let held = black_box(vec![1u8; 400 << 20]);
    let graded = double().submit("ana.c", right()).grade("double", &[]);
    drop(black_box(held));
    let mark = graded.of("ana").is("AC");
    mark.holds(
        (1.0..TINY_KIB).contains(&mark.peak("memory_kib")),
        "a tiny peak",
    );
}

#[test]
fn python_starts_under_small_limits() {
    if needs("python3") {
        let graded = double()
            .submit("ana.py", "print(2 * int(input()))")
            .grade("double", &[]);
        graded.of("ana").is("AC");
        assert!(graded.json["toolchains"][0]["allowance"]["memory_mib"].as_u64() > Some(0));
    }
}

#[test]
fn java_starts_under_small_limits_and_is_still_held_to_them() {
    if !needs("javac") {
        return;
    }
    let java = |work: &str| {
        format!(
            "import java.util.*;
            public class Main {{ public static void main(String[] args) {{
                {work}
                System.out.println(2 * new Scanner(System.in).nextInt());
            }} }}"
        )
    };
    let hog =
        "List<int[]> all = new ArrayList<>(); while (all.size() < 4000) all.add(new int[25000]);";
    let graded = double()
        .submit("right.java", java(""))
        .submit("hog.java", java(hog))
        .grade("double", &[]);
    graded.of("right").is("AC");
    graded.of("hog").is("MLE").says("memory");
}

#[test]
fn sleeping_is_tle_and_says_that_it_waited() {
    let graded = double()
        .submit("ana.c", c("", "sleep(1000);"))
        .grade("double", &[]);
    graded
        .of("ana")
        .is("TLE")
        .says("waited")
        .hints("Remove any sleep");
}

#[test]
fn waiting_for_the_keyboard_meets_the_end_of_input() {
    let source = c_main(
        "",
        r#"if (getchar() == EOF) fputs("42", fopen("double.out", "w"));"#,
    );
    double_in_files()
        .submit("ana.c", source)
        .grade("double", &[])
        .of("ana")
        .is("AC");
    let source = c("", "getchar(); assert(getchar() == EOF);");
    double()
        .submit("ana.c", source)
        .grade("double", &[])
        .of("ana")
        .is("AC");
}

#[test]
fn a_cpu_tle_never_shows_a_time_under_the_limit() {
    let graded = double()
        .submit("barely.c", c("", "spin(100);"))
        .submit(
            "user.c",
            c("", "for (volatile long i = 0; i < 20000000000; i++);"),
        )
        .submit(
            "system.c",
            c(
                "",
                "for (long i = 0; i < 100000000; i++) lseek(0, 0, SEEK_CUR);",
            ),
        )
        .grade("double", &[]);
    for student in ["barely", "user", "system"] {
        let mark = graded.of(student).is("TLE").says("processor time");
        mark.holds(mark.peak("cpu_ms") > 100.0, "a time over the limit");
    }
}

#[test]
fn endless_output_is_ole_with_a_small_report() {
    // Endless as far as the limits go, but bounded in case they fail.
    let flood = |stream: &str, text: &str| {
        let work =
            format!(r#"FILE *f = {stream}; for (int i = 0; i < 5000000; i++) fputs("{text}", f);"#);
        c_main("", &work)
    };
    for desk in [double(), double_in_files()] {
        let graded = desk
            .submit(
                "file.c",
                flood(r#"fopen("double.out", "w")"#, "123456789\\n"),
            )
            .submit("stdout.c", flood("stdout", "123456789\\n"))
            .submit("stderr.c", flood("stderr", "123456789\\n"))
            .submit("dribble.c", flood("stderr", "1"))
            .grade("double", &[]);
        graded.of("file").is("OLE").says("more than 1 MB");
        for student in ["stdout", "stderr", "dribble"] {
            graded.of(student).is("OLE").hints("a loop that prints");
        }
        assert!(graded.outcome.stdout.len() < 32 << 10);
    }
}
