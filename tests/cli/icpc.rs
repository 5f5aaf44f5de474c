//! A class is graded on a package in each version of the ICPC format.

use crate::support::{Desk, needs, repo};

#[test]
fn each_version_gives_its_marks() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.submit("ana.py", "print(2 * int(input()))")
        .submit("dan.py", "print(int(input()) ** 2)")
        .submit("ion.py", "print(14)");
    for (version, square) in [("legacy", 0), ("draft", 0), ("2025-09", 65)] {
        let graded = desk.grade(&repo(&format!("tests/fixtures/icpc/{version}")), &[]);
        graded.of("ana").is("AC").scores(100);
        graded.of("dan").scores(square);
        graded.of("ion").scores(0);
    }
}

#[test]
fn a_multiplier_counts_only_where_tests_are_scored() {
    if !needs("python3") {
        return;
    }
    let validator = "import sys\n\
                     open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n\
                     sys.exit(42)";
    for (kind, verdict, score) in [("pass-fail", "AC", 100), ("scoring", "PA", 50)] {
        let desk = Desk::new();
        let yaml =
            format!("problem_format_version: 2025-09\ntype: {kind}\nlimits: {{time_limit: 2}}");
        desk.write("p/problem.yaml", yaml)
            .write("p/output_validator/v.py", validator)
            .write("p/data/secret/1.in", "1")
            .write("p/data/secret/1.ans", "1")
            .submit("ana.py", "print(1)");
        desk.grade("p", &[]).of("ana").is(verdict).scores(score);
    }
}

#[test]
fn a_stated_entrypoint_beats_the_guess() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_limit: 2}",
    )
    .write("p/data/secret/1.in", "1")
    .write("p/data/secret/1.ans", "2")
    .write(
        "p/submissions/submissions.yaml",
        "accepted/two: {entrypoint: solve.py}",
    )
    .write(
        "p/submissions/accepted/two/helper.py",
        "def main(): return 2",
    )
    .write(
        "p/submissions/accepted/two/solve.py",
        "import helper\nprint(helper.main())",
    );
    desk.run(&["verify", "p"]).exits(0).prints("accepted/two");
}
