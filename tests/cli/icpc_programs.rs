//! ICPC packages with programs and expectations of their own: graders, included files and the jury.

use crate::support::{Desk, needs};

const DOUBLE: &str = "print(2 * int(input()))";
const SMALL: &str = "n = int(input())\nprint(2 * n if n < 100 else 0)";
/// It accepts any number, and scores it by its distance from the answer.
const DISTANCE: &str = "import sys
distance = abs(int(input()) - int(open(sys.argv[2]).read()))
open(sys.argv[3] + 'score.txt', 'w').write(str(distance))
sys.exit(42)";

/// The groups `a` and `b`, with these settings. Only `b` has a large number.
fn package(metadata: &str, a: &str, b: &str) -> Desk {
    let desk = Desk::new();
    for (test, number) in [("a/1", 1), ("a/2", 2), ("b/1", 500), ("b/2", 3)] {
        desk.write(&format!("p/data/secret/{test}.in"), number.to_string())
            .write(
                &format!("p/data/secret/{test}.ans"),
                (2 * number).to_string(),
            );
    }
    if !metadata.is_empty() {
        desk.write(
            "p/problem.yaml",
            format!("{metadata}\nlimits: {{time_limit: 2}}"),
        );
    }
    desk.write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100")
        .write("p/data/secret/a/testdata.yaml", a)
        .write("p/data/secret/b/testdata.yaml", b);
    desk
}

fn subtasks(metadata: &str) -> Desk {
    let group = |points| format!("accept_score: {points}\ngrader_flags: min");
    package(metadata, &group(30), &group(70))
}

fn custom(metadata: &str, grader: &str) -> Desk {
    let group =
        |it| format!("{{grading: custom, on_reject: break, range: 0 {it}, grader_flags: '{it}'}}");
    let desk = package(metadata, &group(30), &group(70));
    desk.write("p/graders/grade.py", format!("import sys\n{grader}"));
    desk
}

#[test]
fn a_custom_grader_gets_the_validators_own_scores() {
    if !needs("python3") {
        return;
    }
    let grader = "lines = [line.split() for line in sys.stdin]
worst = max(float(score) for _, score in lines)
print('AC', int(sys.argv[1]) / (2 if worst >= 1000 else 1)) if lines[-1][0] == 'AC' else print('RTE 9')";
    let desk = custom("type: scoring\nvalidation: custom score", grader);
    desk.write("p/output_validators/v.py", DISTANCE)
        .submit("ana.py", DOUBLE)
        .submit("dan.py", SMALL)
        .submit("ion.py", "n = int(input())\nassert n < 100\nprint(2 * n)");
    let graded = desk.grade("p", &[]);
    graded.of("ana").is("AC").scores(100);
    graded.of("dan").is("PA").scores(65);
    graded.of("ion").is("RTE").scores(30);

    desk.write("p/graders/grade.py", "print('AC 31')");
    desk.grade("p", &[]).of("ana").is("JE").says("from 0 to 30");
}

#[test]
fn a_custom_grader_has_to_reach_the_declared_range() {
    if !needs("python3") {
        return;
    }
    for (grader, words) in [
        ("print('AC 20')", "gives 20 points to the group `secret/a`"),
        ("print('fine')", "printed `fine`"),
        ("sys.exit(3)", "exit code 3"),
    ] {
        let desk = custom("type: scoring", grader);
        desk.submit("ana.py", DOUBLE);
        desk.run(&["grade", "p", "class"]).exits(2).complains(words);
    }
}

#[test]
fn a_custom_grader_can_grade_groups() {
    if !needs("python3") {
        return;
    }
    let group = |it| format!("{{grading: default, accept_score: {it}, grader_flags: min}}");
    let desk = package("type: scoring", &group(1), &group(2));
    let grader = "import sys\nprint('AC', 25 * sum(float(it.split()[1]) for it in sys.stdin) + 25)";
    desk.write("p/data/secret/testdata.yaml", "grading: custom")
        .write("p/graders/grade.py", grader)
        .submit("dan.py", SMALL);
    desk.grade("p", &[]).of("dan").is("WA").scores(50);
}

#[test]
fn a_driver_calls_the_students_function() {
    if !needs("python3") {
        return;
    }
    let desk = subtasks("type: scoring");
    let driver = "#include <stdio.h>\n#include \"api.h\"\n\
                  int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    desk.write("p/include/c/driver.c", driver)
        .write("p/include/c/api.h", "int twice(int); int two(void);")
        .write("p/include/c/api.c", "int two(void) { return 2; }")
        .write(
            "p/include/python3/main.py",
            "import sys, work\nprint(work.twice(int(input())))",
        )
        .submit(
            "ana.c",
            "#include \"api.h\"\nint twice(int n) { return two() * n; }",
        )
        .submit("dan.py", "def twice(n):\n    return 2 * n % 100")
        .submit("eva/main.py", "import work\nprint(work.twice(7))")
        .submit("eva/work.py", "def twice(n):\n    return 2 * n");
    let graded = desk.grade("p", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").scores(30);
    graded.of("eva").is("AC");
}

#[test]
fn included_files_replace_the_students() {
    if !needs("python3") {
        return;
    }
    let desk = subtasks("type: scoring");
    desk.write(
        "p/include/default/tool.py",
        "factor = int(open('data/two.txt').read())",
    )
    .write("p/include/default/data/two.txt", "2")
    .submit(
        "ana/main.py",
        "import tool\nprint(tool.factor * int(input()))",
    )
    .submit("ana/tool.py", "factor = 3");
    desk.grade("p", &[]).of("ana").is("AC");
}

#[test]
fn a_package_needs_no_problem_yaml_and_show_says_that_its_time_is_derived() {
    if !needs("python3") {
        return;
    }
    let desk = subtasks("");
    desk.write("p/submissions/accepted/a.py", DOUBLE)
        .submit("dan.py", SMALL);
    desk.grade("p", &[]).of("dan").scores(30);
    desk.run(&["show", "p"])
        .prints("time derived")
        .prints("missing problem.yaml");
}

#[test]
fn verify_holds_the_jury_to_its_word() {
    if !needs("python3") {
        return;
    }
    let desk = subtasks("type: scoring");
    let tagged = |tag| format!("# @EXPECTED_{tag}\n{SMALL}");
    let rules = "other/d.py: {secret/a: {score: 30}, secret/b: {permitted: [AC]}}";
    desk.write("p/submissions/accepted/a.py", SMALL)
        .write("p/submissions/partially_accepted/b.py", DOUBLE)
        .write("p/submissions/partially_accepted/c_70p.py", SMALL)
        .write("p/submissions/other/d.py", SMALL)
        .write("p/submissions/other/e.py", tagged("SCORE@: 40"))
        .write("p/submissions/f.py", tagged("RESULTS@: CORRECT, TIMELIMIT"))
        .write("p/submissions/other/g.py", tagged("RESULTS@: WRONG-ANSWER"))
        .write("p/submissions/other/h.py", tagged("GRADES@ AC TLE"))
        .write("p/submissions/submissions.yaml", rules);
    let verified = desk.run(&["verify", "p", "--format", "json"]).exits(1);
    let faults = verified.json()["faults"].to_string();
    for words in [
        "a.py is marked accepted, but got WA and scored 30 instead of 100",
        "b.py is marked partially_accepted, but scored 100 instead of 0 to 99.99",
        "c_70p.py is marked partially_accepted, but scored 30 instead of 70",
        "d.py is marked other, but in `secret/b` got WA",
        "e.py is marked other, but scored 30 instead of 40",
        "h.py is marked other, but in `secret/b` no test gave it TLE",
        "f.py is marked CORRECT, TIMELIMIT, but got WA",
    ] {
        assert!(faults.contains(words), "{words}: {faults}");
    }
    assert!(!faults.contains("g.py"), "{faults}");
}

#[test]
fn domjudge_takes_its_scores_from_the_validator() {
    if !needs("python3") {
        return;
    }
    let desk = package(
        "type: scoring\nvalidation: custom",
        "range: 0 20",
        "{range: 0 80, grader_flags: avg}",
    );
    let validator = "import sys
most = 10 if int(open(sys.argv[1]).read()) < 3 else 80
open(sys.argv[3] + 'score.txt', 'w').write(str(most if int(input()) else most / 2))
sys.exit(42)";
    desk.write("p/output_validators/v.py", validator)
        .write("p/.timelimit", "2")
        .write("p/data/sample/1.in", "9")
        .write("p/data/sample/1.ans", "18")
        .submit("dan.py", SMALL);
    desk.grade("p", &[]).of("dan").is("PA").scores(80);
}
