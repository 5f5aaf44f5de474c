//! A problem's rules, warnings and dialect. What each rule finds in a source is tested beside its code.

use crate::support::{Desk, needs};

const BY_LOOP: &str = "n = int(input())\ns = 0\nfor _ in 'ab':\n    s += n\nprint(s)";
const BY_SUM: &str = "n = int(input())\nprint(sum([n, n]))";
const PLAIN: &str = "sum = 2 * int(input())  # for ever\nprint(sum)";

fn c_with(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ {body} return 0; }}")
}

fn with(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.problem("double", settings, &[("21", "42")]);
    desk
}

fn review(desk: &Desk, flags: &[&str]) -> String {
    let arguments = [&["grade", "double", "class", "--format", "json"], flags].concat();
    desk.run(&arguments).json()["review"].to_string()
}

#[test]
fn a_breach_costs_its_penalty_or_is_a_question() {
    if !needs("python3") {
        return;
    }
    let desk = with("[[rule]]\nforbid = 'loops'\npenalty = '50%'\n[[rule]]\nforbid = ['sum']");
    desk.write("class/Ana.py", BY_LOOP)
        .write("class/Dan.py", BY_SUM)
        .write("class/Eva.py", PLAIN);
    let grade = |flags: &[&str]| {
        let arguments = [&["grade", "double", "class", "--format", "json"], flags].concat();
        desk.run(&arguments).graded()
    };
    let graded = grade(&["--out", "out"]);
    let ana = graded.of("Ana").is("AC").scores(50).hints("Line 3: Loops");
    assert_eq!(ana.0["judged_score"], 100);
    assert_eq!(ana.0["findings"][0]["kind"], "broken-rule");
    graded.of("Dan").scores(100).hints("Line 2: Using `sum`");
    assert_eq!(graded.of("Eva").scores(100).0["hints"].to_string(), "[]");
    let page = std::fs::read_to_string(desk.path("out/feedback/Ana.html")).unwrap();
    assert!(
        page.contains("<li data-sign=\"✗\"><span class=\"kw\">for"),
        "{page}"
    );
    let asked = review(&desk, &[]);
    assert!(asked.contains("Dan") && !asked.contains("Ana"), "{asked}");

    desk.write("a.csv", "student,forgive,penalty\nAna,rule,\nDan,,10");
    let graded = grade(&["--adjust", "a.csv"]);
    graded.of("Ana").scores(100);
    graded.of("Dan").scores(90);
    assert_eq!(review(&desk, &["--adjust", "a.csv"]), "[]");

    desk.write("input", "1");
    desk.run(&["run", "double", "class/Ana.py", "--input", "input"])
        .prints("Line 3: for _ in 'ab':")
        .prints("Loops are not allowed");
    desk.run(&["show", "double"])
        .prints("Loops are not allowed");
}

#[test]
fn no_rule_takes_the_free_points_and_verify_reads_the_solution() {
    if !needs("python3") {
        return;
    }
    let desk = with(
        "solution = 'loop.py'\n[[rule]]\nforbid = 'loops'\npenalty = '100%'\n\
         [[group]]\npoints = 10",
    );
    desk.write("double/loop.py", BY_LOOP)
        .submit("a.py", BY_LOOP);
    desk.grade("double", &[]).of("a").scores(10);
    desk.run(&["verify", "double", "--format", "json"])
        .prints("broken_rule")
        .prints("Line 3: Loops");
}

#[test]
fn mistakes_name_their_remedy() {
    for (settings, remedy) in [
        ("dialect = 'C++19'", "C++20"),
        ("warnings = 'all'", "\"show\""),
        ("[[rule]]\nforbid = ['long lines']", "globals"),
        ("[[rule]]\npenalty = 5", "forbid"),
        ("[[rule]]\nforbid = 'a'\npenalty = '200%'", "20%"),
    ] {
        let desk = with(settings);
        desk.run(&["show", "double"]).exits(2).complains(remedy);
    }
}

#[test]
fn a_dialect_binds_only_its_own_language() {
    if !needs("gcc") || !needs("python3") {
        return;
    }
    let desk = with("dialect = ['c89', 'C++20']");
    desk.submit("old.c", c_with("puts(\"42\");"))
        .submit("new.c", c_with("for (int i = 0; i < 1; i++) puts(\"42\");"))
        .submit("other.py", PLAIN);
    let graded = desk.grade("double", &[]);
    assert_eq!(graded.of("old").is("AC").text("dialect"), "C89");
    graded.of("new").is("CE");
    graded.of("other").is("AC");
}

#[test]
fn warnings_are_shown_or_refused_in_each_language() {
    if !["gcc", "python3", "fpc", "javac"].into_iter().all(needs) {
        return;
    }
    let java = "public class Main { public static void main(String[] a) {\n\
        java.util.List b = null; System.out.println(42); } }";
    for (setting, verdict) in [("show", "AC"), ("error", "CE")] {
        let desk = with(&format!("warnings = '{setting}'"));
        desk.submit("clean.c", c_with("puts(\"42\");"))
            .submit("c.c", c_with("int unused; puts(\"42\");"))
            .submit("python.py", "print(42 if 1 is 1 else 0)")
            .submit(
                "pascal.pas",
                "function f: byte; begin end; begin writeln(42) end.",
            )
            .submit("java.java", java);
        let graded = desk.grade("double", &[]);
        assert_eq!(graded.of("clean").is("AC").text("compiler_output"), "");
        for student in ["c", "python", "pascal", "java"] {
            let mark = graded.of(student).is(verdict);
            mark.holds(!mark.text("compiler_output").is_empty(), "its warning");
        }
    }
}

#[test]
fn a_graders_warnings_are_not_hers() {
    if !needs("gcc") {
        return;
    }
    let desk = with("warnings = 'error'\ngrader = 'grader.c'");
    let grader = "#include <stdio.h>\n#include \"double.c\"\n\
        int main(void) { int unused; printf(\"%d\", twice(21)); return 0; }";
    desk.write("double/grader.c", grader)
        .submit("clean.c", "int twice(int n) { return 2 * n; }")
        .submit("untidy.c", "int twice(int n) { int k; return 2 * n; }");
    let graded = desk.grade("double", &[]);
    assert_eq!(graded.of("clean").is("AC").text("compiler_output"), "");
    graded.of("untidy").is("CE").says("count as errors");
}

#[test]
fn with_calls_neither_her_trials_nor_the_harness_count() {
    if !["gcc", "g++", "python3", "fpc", "javac"]
        .into_iter()
        .all(needs)
    {
        return;
    }
    let manifest = "format_version = 1\nname = 'f'\nwarnings = 'error'\ndialect = ['C89', 'C++11']\n\
        [[rule]]\nforbid = 'loops'\npenalty = 30\n\
        [[group]]\npoints = 100\ntests = [{ call = 'f(21)', answer = '42' }]";
    let in_c = "int f(int n) { return 2 * n; }\nint main(void) { while (0 < 1) f(1); }";
    let desk = Desk::new();
    desk.write("f/problem.toml", manifest)
        .submit("c.c", in_c)
        .submit("cpp.cpp", in_c)
        .submit("python.py", "def f(n): return 2 * n\nfor i in range(3): print(f(i))")
        .submit("java.java", "class A { static int f(int n) { return 2 * n; } }")
        .submit(
            "pascal.pas",
            "function f(n: longint): longint; begin f := 2 * n end;\nbegin while false do f(1) end.",
        )
        .submit("loop.py", "def f(n):\n  for i in 'a': return 2 * n")
        .submit("untidy.c", "int main(void) { }\nint f(int n) { int k; return 2 * n; }");
    let graded = desk.grade("f", &[]);
    for student in ["c", "cpp", "python", "java", "pascal"] {
        let mark = graded.of(student).scores(100);
        mark.holds(mark.0["hints"][0].is_null(), "no hint");
    }
    graded.of("loop").scores(70);
    graded.of("untidy").is("CE");
}

#[test]
fn another_file_of_hers_that_keeps_the_rule_is_asked_about() {
    if !needs("python3") {
        return;
    }
    let desk = with("[[rule]]\nforbid = 'loops'\npenalty = '50%'");
    desk.write("class/Ana/double.py", BY_LOOP)
        .write("class/Ana/other.py", PLAIN)
        .write("class/Dan/double.py", PLAIN);
    let asked = review(&desk, &[]);
    assert!(asked.contains("other.py keeps a rule"), "{asked}");
}

#[test]
fn a_given_module_is_neither_her_code_nor_a_library() {
    if !needs("python3") {
        return;
    }
    let desk = with("given = ['tools.py']\n[[rule]]\nforbid = ['loops', 'imports']\npenalty = 30");
    let tools = "import math\ndef twice(n):\n  for _ in 'a': return 2 * n";
    let uses_it = "import tools\nprint(tools.twice(int(input())))";
    desk.write("double/tools.py", tools)
        .submit("Ana/main.py", uses_it)
        .submit("Ana/tools.py", tools)
        .submit("Dan/main.py", format!("import math\n{uses_it}"));
    let graded = desk.grade("double", &[]);
    graded.of("Ana").scores(100);
    graded.of("Dan").scores(70);
}
