//! CMS tasks as task-maker keeps them in git.

use std::process::Command;

use crate::support::{Desk, Outcome, needs};

const TASK: &str = "name: twice\ntime_limit: 2\nmemory_limit: 128\ninfile: ''\noutfile: ''\n";
const ECHO: &str = "import sys\nprint(sys.argv[1])";
const DOUBLE: &str = "print(2 * int(input()))";
const SMALL: &str = "n = int(input())\nprint(2 * n if n < 100 else 0)";

/// It is in `r/t`, so that `r` can be its repository.
fn task() -> Desk {
    let desk = Desk::new();
    desk.write("r/t/task.yaml", TASK)
        .write(
            "r/t/gen/GEN",
            "# ST N\n# ST: the small ones\n#TODO: more\n#ST: 30 # easy\n#STNAME: small\n3\n7\n#ST: 70\n#STNAME: large\n9\n500\n",
        )
        .write("r/t/gen/generatore.py", ECHO)
        .write("r/t/sol/soluzione.py", DOUBLE)
        .submit("small.py", SMALL);
    desk
}

fn remove(desk: &Desk, path: &str) {
    std::fs::remove_file(desk.path(path)).unwrap();
}

fn link(desk: &Desk, path: &str, target: &str) {
    std::os::unix::fs::symlink(target, desk.path(path)).unwrap();
}

fn scores(desk: &Desk, points: u32) {
    desk.grade("r/t", &[]).of("small").scores(points);
}

fn is_refused(desk: &Desk, words: &str) {
    desk.run(&["tests", "r/t", "--out", "out"])
        .exits(2)
        .complains(words);
}

#[test]
fn task_yaml_orig_is_read_unless_a_person_wrote_task_yaml() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    let stated = format!("{TASK}score_type: Sum\nscore_type_parameters: 1");
    desk.write(
        "r/t/task.yaml.orig",
        "title: Twice\ntime_limit: 2\nmemory_limit: 64",
    );
    remove(&desk, "r/t/task.yaml");
    scores(&desk, 30);
    desk.write("r/t/task.yaml", format!("# tm-allow-delete\n{stated}"));
    scores(&desk, 30);
    desk.write("r/t/task.yaml", stated);
    scores(&desk, 3);
}

#[test]
fn stored_tests_need_no_count_and_scores_follow_the_keys() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    desk.write("r/t/task.yaml", format!("{TASK}score_type: sum"));
    scores(&desk, 65);
    remove(&desk, "r/t/gen/GEN");
    for (number, n) in [3, 500, 7].iter().enumerate() {
        desk.write(&format!("r/t/input/input{number}.txt"), n.to_string());
    }
    desk.write("r/t/task.yaml", format!("{TASK}score_precision: 0"));
    scores(&desk, 67);
    let listed =
        "score_type: GroupMin\nscore_type_parameters: [[40, ['000', '002']], [60, ['001']]]";
    desk.write("r/t/task.yaml", format!("{TASK}{listed}"));
    scores(&desk, 40);
    desk.write("r/t/input/input7.txt", "1");
    is_refused(&desk, "input/input7.txt");
}

#[test]
fn cases_gen_has_generators_validators_constraints_and_dependencies() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    let cases = ": GEN default gen/generatore.py N\n: GEN big gen/big.py N\n\
        : VAL default gen/valida.py $INPUT $ST_NAME\n: CONSTRAINT 1 <= $N <= 1000\n\
        : SUBTASK 20 few\n: CONSTRAINT $N < 10\n3 # three\n: COPY gen/seven.txt\n\
        : SUBTASK 30 large\n: GEN big\n5\n: SUBTASK 35 both\n: STDEP large\n'11'\n\
        : SUBTASK 15 last\n: STDEP few\n: RUN default 12\n";
    desk.write("r/t/gen/cases.gen", cases)
        .write("r/t/gen/seven.txt", "7\n")
        .write("r/t/gen/big.py", "import sys\nprint(sys.argv[1] + '00')")
        .write(
            "r/t/gen/valida.py",
            "import sys\nassert (int(open(sys.argv[1]).read()) > 99) == (sys.argv[2] == 'large')",
        );
    scores(&desk, 35);
    desk.run(&["verify", "r/t"]).exits(0);
    desk.write("r/t/gen/cases.gen", cases.replace("3 # three", "30"));
    is_refused(&desk, "line 7: the test breaks the constraint `$N < 10`");
}

#[test]
fn only_verify_runs_the_validator_and_gives_it_the_subtask() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    let validator = "import sys\nfrom limiti import *\nassert int(open(sys.argv[1]).read()) <= MOST[sys.argv[2]]";
    desk.write("r/t/gen/valida.py", validator)
        .write("r/t/gen/limiti.py", "MOST = {'1': 7, '2': 500}");
    desk.run(&["verify", "r/t"]).exits(0);
    desk.write("r/t/gen/limiti.py", "MOST = {'1': 5, '2': 500}");
    desk.run(&["verify", "r/t"]).exits(1).prints("test 001");
    scores(&desk, 30);
}

#[test]
fn jury_solutions_are_held_to_their_comments() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    let checks = "# @check-accepted: sm*\n# @check-wrong-answer: large\n";
    desk.write("r/t/sol/slow.py", format!("{checks}{SMALL}"))
        .write("r/t/sol/old.py", "print(")
        .write("r/t/sol/template_py.py", "pass");
    let report = desk
        .run(&["verify", "r/t", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(report["solutions"].as_array().unwrap().len(), 3);
    desk.write("r/t/sol/slow.py", format!("{checks}{DOUBLE}"));
    desk.run(&["verify", "r/t"])
        .exits(1)
        .prints("instead of 30");
}

#[test]
fn a_generator_reads_the_tasks_files_and_follows_their_changes() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    let generator = "import os, sys\nfrom lib.sums import add\n\
        own = os.path.join('testo', os.path.basename(os.getcwd()) + '.tex')\n\
        beside = os.path.join(os.path.dirname(__file__), 'more.dat')\n\
        print(add(int(open(it).read()) for it in [own, beside, sys.argv[1]]))";
    desk.write("r/t/gen/generatore.py", generator)
        .write("r/t/gen/lib/sums.py", "add = sum")
        .write("r/t/gen/GEN", "gen/raw/a\n")
        .write("r/t/gen/raw/a", "1")
        .write("r/t/gen/more.dat", "2")
        .write("r/t/testo/t.tex", "3");
    scores(&desk, 100);
    desk.write("r/t/gen/raw/a", "100");
    scores(&desk, 0);
}

#[test]
fn a_solution_is_built_with_its_headers_and_its_grader() {
    if !needs("g++") {
        return;
    }
    let desk = Desk::new();
    let solution = "#include \"../gen/limiti.h\"\nint twice(int n) { return TWO * n; }\n#ifndef EVAL\nint main() {}\n#endif\n";
    desk.write("r/t/task.yaml", TASK)
        .write("r/t/gen/GEN", "4\n")
        .write("r/t/gen/limiti.h", "#define TWO 2\n")
        .write("r/t/sol/soluzione.cpp", solution)
        .write(
            "r/t/att/grader.cpp",
            "#include <cstdio>\nint twice(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n",
        )
        .submit("small.cpp", "int twice(int) { return 8; }");
    link(&desk, "r/t/gen/generatore.sh", "/bin/echo");
    link(&desk, "r/t/gen/valida.sh", "/bin/true");
    link(&desk, "r/t/sol/grader.cpp", "../att/grader.cpp");
    scores(&desk, 100);
}

#[test]
fn a_link_leaves_the_task_only_for_a_source_of_its_repository() {
    if !needs("python3") || !needs("git") {
        return;
    }
    let desk = task();
    let git = |arguments: &[&str]| {
        Outcome::of(
            Command::new("git")
                .args(arguments)
                .current_dir(desk.path("r")),
        )
        .exits(0);
    };
    desk.write("r/t/gen/generatore.py", "import shared # 'shared.py'");
    link(&desk, "r/t/gen/shared.py", "../../shared.py");
    is_refused(&desk, "which is not there");
    desk.write("r/shared.py", ECHO);
    is_refused(&desk, "gen/shared.py is a link that leads out");
    desk.write("r/.gitignore", "");
    scores(&desk, 30);
    git(&["init", "-q"]);
    git(&["add", "shared.py"]);
    is_refused(&desk, "gen/shared.py is a link that leads out");
    git(&["add", "t"]);
    scores(&desk, 30);

    desk.write("r/marks.csv", "1")
        .write("r/t/gen/GEN", "#COPY: gen/one.py");
    git(&["add", "marks.csv"]);
    link(&desk, "r/t/gen/one.py", "../../shared.py");
    is_refused(&desk, "gen/one.py is a link that leads out");
    desk.write("r/t/gen/GEN", "1");
    remove(&desk, "r/t/gen/shared.py");
    link(&desk, "r/t/gen/shared.py", "../../marks.csv");
    is_refused(&desk, "gen/shared.py is a link that leads out");
}

#[test]
fn a_statement_that_leads_out_of_the_task_is_not_shown() {
    let desk = task();
    desk.write("r/marks.csv", "Ana has 4")
        .write("r/t/testo/italian.tex", "Il doppio");
    link(&desk, "r/t/testo/english.tex", "../../marks.csv");
    desk.run(&["show", "r/t"]).exits(0).prints("Il doppio");
}

#[test]
fn what_a_script_lacks_is_named() {
    if !needs("python3") || !needs("bash") {
        return;
    }
    let desk = task();
    desk.write("r/t/gen/generatore.py", "import no_such_module");
    is_refused(&desk, "needs the module `no_such_module`");

    desk.write("r/t/gen/generatore.py", "#!/usr/bin/env pypy\nprint(1)")
        .write("bin/python2", "#!/bin/sh\nexit 127\n")
        .chmod("bin/python2", 0o755);
    let mut command = desk.command(&["tests", "r/t", "--out", "out"]);
    Outcome::of(command.env("PATH", desk.path("bin"))).complains("Python 2 needs python2");

    remove(&desk, "r/t/gen/generatore.py");
    desk.write("r/t/gen/generatore.sh", "#!/bin/bash\necho $(($1))\n");
    scores(&desk, 30);
    desk.write("r/t/gen/generatore.sh", "#!/bin/bash\nseq 1\necho 1\n");
    is_refused(&desk, "starts another program");
}

#[test]
fn python_2_is_for_the_task_and_never_for_students() {
    if !needs("python3") {
        return;
    }
    let desk = task();
    desk.write(
        "r/t/gen/generatore.py",
        "#!/usr/bin/env pypy\nimport random, sys\nprint sys.argv[1]",
    )
    .submit("old.py", "#!/usr/bin/env python2\nprint 2 * input()");
    let probe = Command::new("python2").arg("-V").output();
    if probe.is_ok_and(|it| it.status.success()) {
        let graded = desk.grade("r/t", &[]);
        graded.of("small").scores(30);
        graded.of("old").is("CE");
    } else {
        crate::support::skip("python2 is not installed");
    }
}

#[test]
fn other_kinds_of_task_are_refused_by_name() {
    for (path, content, words) in [
        ("managers/generator.py", "", "Terry tasks"),
        ("sol/stub.cpp", "", "communication tasks"),
        ("cor/compare.cpp", "", "cor/compare.cpp"),
        ("task.yaml", "score_mode: best", "`best`"),
        ("task.yaml", "task_type: BATCH", "`task_type`"),
        ("gen/cases.gen", ": INCLUDE a", "line 1"),
    ] {
        let desk = task();
        desk.write(&format!("r/t/{path}"), content);
        is_refused(&desk, words);
    }
}
