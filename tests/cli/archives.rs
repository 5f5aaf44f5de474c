//! Folders from other judges: each loads rightly, is asked about, or is refused by name.

use serde_json::Value;

use crate::support::{Desk, Graded, needs};

/// Right for numbers below 10.
const SMALL: &str = "print(min(int(input()), 9))";

/// Each test's answer is its input. `#` stands for `in` and for `out`.
fn desk_with(tests: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, content) in tests {
        for role in ["in", "out"] {
            desk.write(&format!("p/{}", name.replace('#', role)), content);
        }
    }
    desk.submit("ana.py", SMALL);
    desk
}

fn two_tests() -> Desk {
    desk_with(&[("1.#", "1"), ("2.#", "20")])
}

fn unread(graded: &Graded) -> Option<String> {
    let mut review = graded.json["review"].as_array().unwrap().iter();
    review
        .find(|it| it["kind"] == "unread_file")
        .map(Value::to_string)
}

#[test]
fn croatian_names_give_subtasks_and_examples() {
    if needs("python3") {
        let desk = desk_with(&[
            ("test/s.dummy.#.1", "5"),
            ("test/s.#.1a", "1"),
            ("test/s.#.2a", "2"),
            ("test/s.#.2aa", "20"),
        ]);
        desk.write("p/s.dummy.in.1", "5");
        let graded = desk.grade("p", &[]);
        graded.of("ana").scores(50);
        assert_eq!(unread(&graded), None);
    }
}

#[test]
fn a_sinol_package_is_followed_or_refused() {
    if !needs("python3") {
        return;
    }
    let desk = desk_with(&[
        ("#/abc0.#", "50"),
        ("#/abc1ocen.#", "60"),
        ("#/abc1a.#", "1"),
        ("#/abc2a.#", "2"),
        ("#/abc2b.#", "20"),
    ]);
    let config = "title: A\ntime_limits: {1: 2500, 2: 2500}\nscores:\n  1: 30\n  2: 70\n";
    desk.write("p/config.yml", config)
        .write("p/makefile.in", "ID = abc");
    desk.grade("p", &[]).of("ana").scores(30);
    desk.run(&["show", "p"]).prints("2.5 s");

    let checker = "import sys\nsame = len({open(f).read().strip() for f in sys.argv[2:]}) == 1\n\
        print('OK\\n\\n' + ('100' if same else '50'))";
    desk.write("p/prog/abcchk.py", checker)
        .write("p/prog/abc.py", "print(input())")
        .write("p/in/abc1b.in", "3");
    desk.grade("p", &[]).of("ana").scores(65);

    for (config, complaint) in [
        ("time_limit: 900\ntime_limits: {2: 500}", "`time_limits`"),
        ("extra_compilation_files: [a.h]", "extra_compilation_files"),
        ("scores: {1: 5, 2: 5, 3: 90}", "`scores.3`"),
    ] {
        desk.write("p/config.yml", config);
        desk.run(&["show", "p"]).exits(2).complains(complaint);
    }
}

#[test]
fn dmojs_list_of_tests_is_followed_or_refused() {
    if !needs("python3") {
        return;
    }
    let desk = two_tests();
    let (small, large) = ("in: 1.in, out: 1.out", "in: 2.in, out: 2.out");
    for (cases, score) in [
        (
            format!("{{{small}, points: 25}}, {{{large}, points: 75}}"),
            25,
        ),
        (
            format!("{{{large}, points: 0}}, {{{small}, points: 75}}"),
            0,
        ),
        (
            format!("{{{small}, points: 3}}, {{points: 7, batched: [{{{small}}}, {{{large}}}]}}"),
            3,
        ),
    ] {
        desk.write("p/init.yml", format!("test_cases: [{cases}]"));
        desk.grade("p", &[]).of("ana").scores(score);
    }
    desk.write("p/init.yml", "checker: floats\ntest_cases: []");
    desk.run(&["show", "p"])
        .exits(2)
        .complains("init.yml: `checker`");
}

#[test]
fn kilonovas_attachments_are_used() {
    if !needs("python3") {
        return;
    }
    let desk = two_tests();
    let checker = "import sys\nprint(100 if open(sys.argv[1]).read().strip() == '1' else 40, 'Ok')";
    desk.write("p/grader.properties", "task_type=batch")
        .write("p/attachments/checker_legacy.py", checker);
    desk.grade("p", &[]).of("ana").scores(70);
    desk.write("p/problem.toml", "format_version = 1");
    desk.grade("p", &[]).of("ana").scores(70);

    desk.write("p/attachments/main.cpp", "int main() {}")
        .write("p/attachments/main.cpp.att_props", r#"{"exec":true}"#);
    desk.run(&["show", "p"]).prints("which main.cpp calls");
    desk.write("p/grader.properties", "task_type=communication");
    desk.run(&["show", "p"]).exits(2).complains("communication");
}

#[test]
fn a_format_that_cairn_lacks_is_named() {
    for (file, text, format) in [
        ("config", "[task]\nname=p", "pisek"),
        ("problem.yaml", "tests:\n  input_pattern: '%d.in'", "njudge"),
        ("task.yaml", "name: p\nmax_score: 15", "Terry"),
        ("problem.conf", "n_tests 2\n", "UOJ"),
    ] {
        let desk = two_tests();
        desk.write(&format!("p/{file}"), text)
            .write("p/managers/a.py", "");
        desk.run(&["show", "p"]).exits(2).complains(format);
    }
}

#[test]
fn marks_that_would_surely_be_wrong_are_refused() {
    let desk = desk_with(&[("sample.#", "1")]);
    desk.run(&["show", "p"]).exits(0);
    desk.write("p/gen.py", "");
    desk.run(&["show", "p"]).exits(2).complains("gen.py");

    let desk = two_tests();
    desk.write("p/interactor.cpp", "");
    desk.run(&["show", "p"])
        .exits(2)
        .complains("interactor.cpp");
}

#[test]
fn what_was_not_followed_is_asked_about_until_it_is_settled() {
    if !needs("python3") {
        return;
    }
    let desk = two_tests();
    for file in [
        "statement.md",
        "readme.txt",
        "sol/p.py",
        "p.cbp",
        "obj/Debug/p.o",
    ] {
        desk.write(&format!("p/{file}"), "About 100 points.");
    }
    assert_eq!(unread(&desk.grade("p", &[])), None);

    let files = [
        ("aufgabe", "punkte = 30, 70"),
        ("README.md", "Time limit: 2 s\nSubtask 1: tests 1-2"),
        ("verif.exe", "MZ"),
        ("check.py", "def ("),
        ("gen.py", ""),
        ("more/a1.dat", "3"),
        ("more/a2.dat", "4"),
    ];
    for (file, text) in files {
        desk.write(&format!("p/{file}"), text);
    }
    let question = unread(&desk.grade("p", &[])).unwrap();
    for (file, _) in files {
        assert!(question.contains(file), "{file}: {question}");
    }
    desk.write("adjust.csv", "student,problem,reviewed\n,p,unread_file\n");
    assert_eq!(unread(&desk.grade("p", &["--adjust", "adjust.csv"])), None);
}

#[test]
fn an_unused_checker_is_asked_about_only_if_an_output_is_wrong() {
    if needs("python3") {
        let desk = desk_with(&[("1.#", "1"), ("2.#", "2")]);
        desk.write("p/verif.exe", "MZ");
        assert_eq!(unread(&desk.grade("p", &[])), None);
    }
}

#[test]
fn testlib_is_asked_for_and_then_taken_from_the_config_folder() {
    if needs("python3") && needs("gcc") {
        let desk = two_tests();
        desk.write(
            "p/check.c",
            "#include <testlib.h>\nint main(int n, char **v) { return IS_EMPTY(v[2]); }",
        );
        (desk.run(&["grade", "p", "class"]).exits(2)).complains("check.c includes testlib.h");
        if cfg!(unix) {
            let header =
                "#include <stdio.h>\n#define IS_EMPTY(f) (fgetc(fopen(f, \"r\")) == EOF)\n";
            desk.write("config/cairn/testlib.h", header);
            desk.grade("p", &[]).of("ana").scores(100);
        }
    }
}

#[test]
fn archives_with_the_same_tests_are_one_set() {
    let desk = Desk::new();
    for (archive, folder) in [("p/a.tar", "a"), ("p/b.tar", "b")] {
        let mut tar = tar::Builder::new(Vec::new());
        for name in ["1.in", "1.ok"] {
            let mut header = tar::Header::new_gnu();
            header.set_size(1);
            tar.append_data(&mut header, format!("{folder}/{name}"), &b"1"[..])
                .unwrap();
        }
        desk.write(archive, tar.into_inner().unwrap());
    }
    desk.run(&["show", "p"]).exits(0);
    desk.run(&["show", "p/a.tar"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_refused_by_name() {
    for (link, target, beside) in [
        ("2.out", "other/1.out", "2.in"),
        ("points.txt", "other/1.out", "readme.txt"),
        ("init.yml", "other/1.out", "readme.txt"),
        ("tests", "other", "readme.txt"),
        ("01.a", "other/1.out", "problem.xml"),
    ] {
        let desk = desk_with(&[("1.#", "1")]);
        desk.write("other/1.out", "1")
            .write(&format!("p/{beside}"), "<problem/>");
        std::os::unix::fs::symlink(desk.path(target), desk.path(&format!("p/{link}"))).unwrap();
        let complaint = format!("{link} is a link that leads out");
        desk.run(&["show", "p"]).exits(2).complains(&complaint);
        if link == "2.out" {
            desk.write("p/problem.toml", "format_version = 1");
            desk.run(&["show", "p"]).exits(0);
        }
    }
}

#[test]
fn tests_that_may_be_only_the_examples_are_asked_about() {
    let desk = desk_with(&[("exemplu.#", "1")]);
    desk.run(&["show", "p"]).prints("named as an example");
    desk.write("p/make.py", "open('%d.in' % i, 'w')");
    desk.run(&["show", "p"]).exits(2).complains("make.py");

    let desk = desk_with(&[("1.#", "1")]);
    desk.write("p/alltests.txt", "3 3\n---\n6\n===\n4 4\n---\n8\n");
    desk.run(&["show", "p"]).prints("alltests.txt");
}

#[test]
fn points_and_limits_in_any_form_are_asked_about() {
    if !needs("python3") {
        return;
    }
    let desk = two_tests();
    desk.write("p/fp.cfg", "-TWin32")
        .write("p/fp.ini", "[Files]\nA=1");
    assert_eq!(unread(&desk.grade("p", &[])), None);
    let files = [
        ("pont.txt", "1;1;10\n2;1;90"),
        ("scores.txt", "10 90"),
        (".judge.yml", "points: [10, 90]"),
        ("conf/task.xml", "<task><case worth=\"10\"/></task>"),
        ("config.py", "POINTS = [10, 90]"),
        ("Makefile", "POINTS=10 90"),
        ("problem.md", "---\npoints: [10, 90]\n---\nAdd."),
        ("punctaje.xlsx", "PK"),
        ("run.sh", "judge $1"),
        ("timelimit", "5"),
    ];
    for (file, text) in files {
        desk.write(&format!("p/{file}"), text);
    }
    let question = unread(&desk.grade("p", &[])).unwrap();
    for (file, _) in files {
        assert!(question.contains(file), "{file}: {question}");
    }
}

#[test]
fn lettered_tests_and_a_checker_in_python_2_are_asked_about() {
    if needs("python3") {
        let desk = desk_with(&[("s.1a.#", "1"), ("s.1b.#", "20"), ("s.2a.#", "2")]);
        desk.write("p/checker.py", "print \"OK\"");
        let question = unread(&desk.grade("p", &[])).unwrap();
        for part in ["\"p: ", "may be a subtask's", "Python 2"] {
            assert!(question.contains(part), "{part}: {question}");
        }
    }
}

fn icpc_package(answer: &str) -> Desk {
    let desk = desk_with(&[]);
    desk.write("p/problem.yaml", "name: P")
        .write("p/.timelimit", "2")
        .write("p/data/secret/1.in", "20")
        .write("p/data/secret/1.ans", answer);
    desk
}

#[test]
fn a_packages_spare_files_are_asked_about() {
    if !needs("python3") {
        return;
    }
    let desk = icpc_package("20");
    for file in ["data/gen.py", "manual/1.in", "data/invalid_input/1.in"] {
        desk.write(&format!("p/{file}"), "1");
    }
    assert_eq!(unread(&desk.grade("p", &[])), None);
    let files = ["data/hidden/3.ans", "checker/checker.py", "subtasks.json"];
    for file in files {
        desk.write(&format!("p/{file}"), "[30, 70]");
    }
    let question = unread(&desk.grade("p", &[])).unwrap();
    for file in files {
        assert!(question.contains(file), "{file}: {question}");
    }
}

#[test]
fn a_package_with_no_tolerance_asks_about_close_numbers() {
    if needs("python3") {
        for (answer, kind) in [
            ("9.0", "number_spelling"),
            ("9.00000001", "number_rounding"),
        ] {
            let review = icpc_package(answer).grade("p", &[]).json["review"].to_string();
            assert!(review.contains(kind), "{review}");
        }
    }
}

#[test]
fn a_cms_solution_is_held_to_the_score_in_its_name() {
    if needs("python3") {
        let desk = desk_with(&[("#put/#put0.txt", "1"), ("#put/#put1.txt", "20")]);
        let yaml = "name: p\ntitle: P\ntime_limit: 2\nmemory_limit: 64\ninfile: ''\noutfile: ''";
        desk.write("p/task.yaml", yaml)
            .write("p/sol/solution.py", "print(input())")
            .write("p/sol/x_100pts.py", SMALL)
            .write("p/grader.cpp", "int main() {}");
        desk.run(&["verify", "p"]).exits(1).prints("x_100pts.py");
        desk.run(&["show", "p"]).prints("grader.cpp");
    }
}

#[test]
fn both_of_two_pdfs_are_named() {
    let desk = two_tests();
    desk.write("p/enunt/a.pdf", "%PDF-1")
        .write("p/enunt/b.pdf", "%PDF-2");
    desk.run(&["show", "p"])
        .prints("enunt/a.pdf")
        .prints("enunt/b.pdf");
}
