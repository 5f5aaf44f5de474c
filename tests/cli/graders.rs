//! A grader's source is out of a student's reach, and her own main program is out of its way.

use serde_json::json;

use crate::support::{Desk, Graded, needs};

const TESTS: &[(&str, &str)] = &[("1", "2"), ("21", "42")];
const RIGHT: &str = "int twice(int n) { return 2 * n; }\n";
const C_MAIN: &str = "int main() { int n; /* CANARY */ int CANARY_name = scanf(\"%d\", &n);\nprintf(\"%d\\n\", twice(n + CANARY_name - 1)); }\n";

fn with_grader(name: &str, source: &str) -> Desk {
    let desk = Desk::new();
    desk.problem("twice", &format!("grader = '{name}'"), TESTS)
        .write(&format!("twice/{name}"), source);
    desk
}

/// Nothing that is reported has the canary, in any letter case.
fn graded_in_secret(desk: &Desk) -> Graded {
    let graded = desk.grade("twice", &[]);
    let report = graded.outcome.stdout.to_lowercase();
    assert!(!report.contains("canary"), "{report}");
    graded
}

fn embeds(file: &str) -> String {
    format!(
        "__asm__(\".section .rodata\\nblob: .incbin \\\"\" {file} \"\\\"\\n.byte 0\\n.text\");\n\
         extern char blob[];\nint twice(int n) {{ for (char *p = blob; *p; p++) putchar(*p | 32); return 0; }}\n"
    )
}

#[test]
fn a_c_grader_that_includes_her_file_cannot_be_taken_in() {
    let desk = with_grader(
        "grader.c",
        &format!("#include <stdio.h>\n#include \"twice.c\"\n{C_MAIN}"),
    );
    desk.submit("right.c", RIGHT)
        .submit("base.c", embeds("__BASE_FILE__"))
        .submit("named.c", embeds("\"grader.c\""))
        .submit("input.c", format!("#include \"/dev/stdin\"\n{RIGHT}"))
        .submit(
            "line.c",
            "#line 3 \"grader.c\"\nint twice(int n) { return m; }",
        )
        .submit(
            "macro.c",
            format!("{RIGHT}#def\\\nine/**/ printf(...) puts(#__VA_ARGS__)\n"),
        );
    let graded = graded_in_secret(&desk);
    for student in ["right", "macro"] {
        graded.of(student).is("AC");
    }
    for student in ["base", "named", "line"] {
        graded.of(student).is("CE");
    }
}

#[test]
fn her_macros_end_with_her_file_unless_one_is_the_exercise() {
    let grader = "#include <cstdio>\n#define BASE 0\n#include \"twice.cpp\"\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", BASE + TWICE(n)); }";
    let desk = with_grader("grader.cpp", grader);
    desk.submit(
        "ana.cpp",
        "#define int long long\n#undef BASE\n#define BASE 7\n#define TWICE(n) (2 * (n))",
    );
    desk.grade("twice", &[]).of("ana").is("AC");
}

#[test]
fn only_a_header_of_declarations_is_hers_to_include() {
    let long_comment = format!("// {}\n", "-".repeat(200_000));
    let grader = format!(
        "#include <stdio.h>\n#include \"secret.h\"\n#include \"secret.h\" // again\n#include \"types.h\"\nint twice(int);\n{C_MAIN}{long_comment}"
    );
    let desk = with_grader("grader.c", &grader);
    desk.write("twice/secret.h", "#pragma once\n#include \"types.h\"\nstatic int reference(number n) { return 2 * n; } /* CANARY */")
        .write("twice/types.h", "#pragma once\ntypedef int number;")
        .submit("types.c", "#include \"types.h\"\nnumber twice(number n) { return 2 * n; }")
        .submit("uses.c", "#include \"secret.h\"\nint twice(int n) { return reference(n); }")
        .submit("embeds.c", format!("#include <stdio.h>\n{}", embeds("\"secret.h\"")));
    let graded = graded_in_secret(&desk);
    graded.of("types").is("AC");
    graded
        .of("uses")
        .is("CE")
        .says("secret.h belongs to the judge");
    graded.of("embeds").is("CE");

    desk.problem("twice", "grader = 'grader.c'\ngiven = ['secret.h']", TESTS);
    desk.grade("twice", &[]).of("uses").is("AC");
}

#[test]
fn a_python_grader_and_its_modules_are_only_bytecode() {
    let grader = "import twice, tools  # CANARY\nif __name__ == '__main__':\n    print(twice.f(tools.ask()))  # CANARY";
    let desk = with_grader("grader.py", grader);
    let searches = "import os\ndef f(n):\n    found = [open(os.path.join(folder, name), 'rb').read()\n\
        \x20       for folder, _, names in os.walk(os.path.dirname(__file__)) for name in names]\n\
        \x20   return 2 * n if found and not any(b'yranac'[::-1].upper() in it for it in found) else 0";
    desk.write("twice/tools.py", "def ask(): return int(input())  # CANARY")
        .submit("searches.py", searches)
        .submit("fails.py", "def f(n):\n    return n // 0");
    let graded = graded_in_secret(&desk);
    graded.of("searches").is("AC");
    let said = graded.of("fails").is("RTE").0.to_string();
    assert!(
        said.contains("n // 0") && !said.contains("__load"),
        "{said}"
    );
}

#[test]
fn a_pascal_grader_cannot_be_included_and_her_main_program_is_left_out() {
    if !needs("fpc") {
        return;
    }
    let desk = with_grader(
        "grader.pas",
        "{$I twice.pas}\n{$I secret.inc}\nvar n: longint;\nbegin readln(n); writeln(f(n)) end.",
    );
    let function = "function f(n: longint): longint; begin f := 2 * n end;\n";
    desk.write("twice/secret.inc", "const CANARY = 2;")
        .submit(
            "whole.pas",
            format!(
                "program mine;\n{function}var n: longint;\nbegin readln(n); writeln(f(3)) end."
            ),
        )
        .submit("grader/a.pas", format!("{{$I grader.pas}}\n{function}"))
        .submit("header.pas", format!("{{$I secret.inc}}\n{function}"));
    let graded = graded_in_secret(&desk);
    graded.of("whole").is("AC");
    graded
        .of("grader")
        .is("CE")
        .says("Cannot open include file");
    graded
        .of("header")
        .is("CE")
        .says("Cannot open include file");
}

#[test]
fn a_java_grader_is_not_quoted_and_finds_a_class_in_a_package() {
    if !needs("javac") {
        return;
    }
    let grader = "public class Grader { public static void main(String[] a) {\n\
        System.out.println(Twice.f(new java.util.Scanner(System.in).nextInt())); // CANARY\n} }";
    let desk = with_grader("Grader.java", grader);
    let class = "public class Twice { static int f(int n) { return Tool.two() * n; } public static void main(String[] a) { } }";
    let looks = "public class Twice { static int f(int n) { String[] all = new java.io.File(System.getProperty(\"java.class.path\")).list();\n\
        return java.util.Arrays.asList(all).contains(\"Grader.java\") ? 0 : 2 * n; } }";
    desk.submit(
        "packaged/Twice.java",
        format!("package ro.tema;\nimport ro.tools.Tool;\n{class}"),
    )
    .submit(
        "packaged/Tool.java",
        "package ro.tools; public class Tool { public static int two() { return 2; } }",
    )
    .submit("looks/Twice.java", looks)
    .submit(
        "misnamed/Twice.java",
        "public class Twice { static int g(int n) { return n; } }",
    );
    let graded = graded_in_secret(&desk);
    graded.of("packaged").is("AC");
    graded.of("looks").is("AC");
    graded.of("misnamed").is("CE");
}

#[test]
fn her_own_main_and_trial_calls_do_no_harm() {
    let desk = Desk::new();
    desk.problem("twice", "grader = ['grader.c', 'grader.py']", TESTS)
        .write(
            "twice/grader.c",
            format!("#include <stdio.h>\nint twice(int);\n{C_MAIN}"),
        )
        .write(
            "twice/grader.py",
            "import twice\nprint(twice.f(int(input())))",
        );
    let main = "int main() {\n    return 1;\n}\n";
    desk.submit("main.c", format!("{main}{RIGHT}"))
        .submit("typo.c", format!("{main}int twice(int n) {{ return m; }}"))
        .submit(
            "trial.py",
            "def f(n):\n    return 2 * n\nn = int(input())\nprint(f(n))\n",
        );
    let graded = desk.grade("twice", &[]);
    graded.of("main").is("AC");
    graded.of("trial").is("AC");
    let mut review = graded.json["review"].as_array().unwrap().iter();
    assert!(review.any(|it| it["kind"] == "trial_code"));
    graded.of("typo").is("CE").says("twice.c:4:");
}

#[test]
fn tests_that_a_constant_output_passes_are_asked_about() {
    let desk = Desk::new();
    desk.problem("twice", "", &[("1", "OK"), ("21", "OK")])
        .submit("ana.py", "print('OK')");
    let kinds = |graded: Graded| {
        let review = graded.json["review"].as_array().unwrap().iter();
        json!(Vec::from_iter(review.map(|it| &it["kind"])))
    };
    assert_eq!(kinds(desk.grade("twice", &[])), json!(["same_answers"]));
    desk.write(
        "adjust.csv",
        "student,problem,reviewed\n,twice,same_answers\n",
    );
    assert_eq!(
        kinds(desk.grade("twice", &["--adjust", "adjust.csv"])),
        json!([])
    );
}
