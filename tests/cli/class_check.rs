//! The class checks the tests, and a student gets a failing input that is no secret.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Desk, Outcome, needs};

/// The solution doubles a number. Its one test is `21`, and the description adds none.
pub const DESCRIBED: &str = "format_version = 1\nname = 'double'\nsolution = 'solution.c'\n\
    input = 'n 0..1000'\n\n# Mine.\n[[group]]\nname = 'tests'\npoints = 100\nscoring = 'sum'\n\
    tests = [{ input = '21' }]\n";

/// A program that reads `n` and prints this.
pub fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; if (scanf(\"%d\", &n) != 1) return 1;\n\
         printf(\"%d\\n\", {expression}); return 0; }}\n"
    )
}

/// Ana fails on 0, Bob from 500 on, and Cip on both. Eve is not accepted.
pub fn write_class(desk: &Desk, folder: &str) {
    for (name, expression) in [
        ("ana", "n ? 2 * n : 1"),
        ("bob", "n < 500 ? 2 * n : 0"),
        ("cip", "n && n < 500 ? 2 * n : 7"),
        ("dan", "n + n"),
        ("eve", "n"),
        ("fil", "n << 1"),
    ] {
        desk.write(&format!("{folder}/{name}.c"), printing(expression));
    }
}

fn desk(manifest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", manifest)
        .write("p/solution.c", printing("2 * n"));
    write_class(&desk, "class");
    desk
}

fn stress(desk: &Desk, flags: &[&str]) -> Outcome {
    desk.run(&[&["stress", "p", "class", "--format", "json"], flags].concat())
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

fn accepted(desk: &Desk) -> Vec<String> {
    let json = desk
        .run(&["grade", "p", "class", "--format", "json"])
        .exits(0)
        .json();
    let results = json["results"].as_array().unwrap().iter();
    let accepted = results.filter(|it| it["verdict"] == "AC");
    accepted
        .map(|it| it["student"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_fewest_inputs_catch_them_all_and_count_once_added() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(DESCRIBED);
    let json = stress(&desk, &[]).exits(1).json();
    assert_eq!(json["inputs"], json!(["0\n", "500\n"]));
    let results = json["results"].as_array().unwrap().iter();
    let results =
        Value::from_iter(results.map(|it| json!([it["student"], it["found"], it["input"]])));
    let expected = json!([
        ["ana", true, "0\n"],
        ["bob", true, "500\n"],
        ["cip", true, "0\n"],
        ["dan", false, null],
        ["fil", false, null]
    ]);
    assert_eq!(results, expected);
    assert_eq!(read(&desk, "p/problem.toml"), DESCRIBED);

    desk.run(&["stress", "p", "class", "--add"])
        .exits(1)
        .prints("2 of 5 accepted programs fail on `500`")
        .prints("are now tests, in problem.toml");
    assert!(read(&desk, "p/problem.toml").contains("# Mine."));
    assert_eq!(accepted(&desk), ["dan", "fil"]);
    assert_eq!(
        stress(&desk, &["--add"]).exits(0).json()["added"],
        json!([])
    );
}

#[test]
fn a_solution_that_most_disagree_with_is_doubted_and_nothing_is_added() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(DESCRIBED);
    desk.write("p/solution.c", printing("n == 1 ? 3 : 2 * n"));
    desk.run(&["stress", "p", "class", "--add"])
        .exits(1)
        .prints("the solution may be the wrong")
        .prints("5 of them agree on `2`")
        .prints("No test was added");
    assert_eq!(read(&desk, "p/problem.toml"), DESCRIBED);

    desk.write("p/solution.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); return n == 0; }");
    stress(&desk, &[])
        .exits(2)
        .complains("the solution failed on the input `0`");
}

#[test]
fn an_input_goes_to_the_first_group_that_allows_it() {
    if !needs("gcc") {
        return;
    }
    let head = DESCRIBED.split("[[group]]").next().unwrap();
    let groups = "[[group]]\npoints = 40\nwhere = 'n <= 100'\n\n[[group]]\npoints = 60\n";
    let desk = desk(&format!("{head}{groups}"));
    // Ana passes only the chosen tests of the first group, and Bob only those of the second.
    let is_test = is_chosen(&desk);
    desk.write(
        "class/ana.c",
        printing(&format!("{is_test} || n > 100 ? 2 * n : -1")),
    )
    .write(
        "class/bob.c",
        printing(&format!("{is_test} || n <= 100 ? 2 * n : -1")),
    );

    stress(&desk, &["--add"]).exits(1);
    let json = desk
        .run(&["grade", "p", "class", "--format", "json"])
        .json();
    assert_eq!(
        [&json["results"][0]["score"], &json["results"][1]["score"]],
        [60, 40]
    );
    assert!(read(&desk, "p/problem.toml").contains("where = \"any\""));
}

#[test]
fn beside_stored_tests_a_new_one_is_named_as_they_are_and_never_worthless() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(
        "format_version = 1\nname = 'double'\nsolution = 'solution.c'\n\
        generator = 'g.c'\nstress = { generate = '{size}', min = 0, max = 9 }\n",
    );
    desk.write(
        "p/g.c",
        "#include <stdio.h>\nint main(int n, char **v) { puts(v[1]); return 0; }",
    )
    .write("p/tests/01-double.in", "21\n")
    .write("p/tests/01-double.ok", "42\n")
    .write("p/points.txt", "1 100\n");
    stress(&desk, &["--add"])
        .exits(2)
        .complains("no test can be added");
    desk.run(&["stress", "p", "class"])
        .exits(1)
        .prints("--add would not help");
    assert_eq!(fs::read_dir(desk.path("p/tests")).unwrap().count(), 2);

    fs::remove_file(desk.path("p/points.txt")).unwrap();
    let json = stress(&desk, &["--add"]).exits(1).json();
    assert_eq!(
        json["added"],
        json!(["tests/02-double.in", "tests/02-double.ok"])
    );
    assert_eq!(accepted(&desk), ["bob", "dan", "fil"]);
    desk.run(&["stress", "gramada", "class", "--add"])
        .exits(2)
        .complains("built into cairn");
}

#[test]
fn one_programs_failure_is_shrunk() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(DESCRIBED);
    let on = |source| desk.run(&["stress", "p", source, "--format", "json"]);
    let json = on("class/bob.c").exits(1).json();
    assert_eq!(
        [&json["input"], &json["expected"], &json["output"]],
        ["500\n", "1000\n", "0\n"]
    );
    assert_eq!(json["note"], Value::Null);
    assert_eq!(on("class/dan.c").exits(0).json()["found"], false);
}

#[test]
fn a_student_who_fails_only_secret_tests_gets_an_input_that_is_none_of_them() {
    if !needs("gcc") {
        return;
    }
    let tests = "[{ input = '0' }, { input = ' 500 ' }]\n\n\
        [[group]]\npoints = 0\nexample = true\ntests = [{ input = '21' }]";
    let desk = desk(&DESCRIBED.replace("[{ input = '21' }]", tests));
    let json = desk
        .run(&["grade", "p", "class", "--out", "out", "--format", "json"])
        .exits(0)
        .json();
    let fresh = |result: &Value| {
        let mut findings = result["findings"].as_array().unwrap().iter();
        let finding = findings.find(|it| it["kind"] == "fresh-input");
        finding.map(|it| json!([it["input"], it["expected"], it["output"]]))
    };
    let fresh = Value::from_iter(json["results"].as_array().unwrap().iter().map(fresh));
    // Ana fails on nothing but a secret, and Eve has the example to go by.
    let [bob, cip] = [(1, "0\n"), (2, "7\n")].map(|(student, output)| {
        let n: u32 = fresh[student][0].as_str().unwrap().trim().parse().unwrap();
        assert!((501..550).contains(&n), "{fresh}");
        json!([format!("{n}\n"), format!("{}\n", 2 * n), output])
    });
    assert_eq!(fresh, json!([null, bob, cip, null, null, null]));
    let advice = &json["results"][0]["findings"][0];
    assert_eq!(advice["kind"], "special-case");
    assert!(
        !advice["message"]
            .as_str()
            .unwrap()
            .contains(char::is_numeric)
    );

    let pages = walkdir::WalkDir::new(desk.path("out"))
        .into_iter()
        .flatten();
    let mut pages = pages.filter(|it| it.file_name() == "bob.html");
    let page = fs::read_to_string(pages.next().unwrap().path()).unwrap();
    let answer = format!(">{}<", bob[1].as_str().unwrap().trim());
    assert!(
        page.contains("none of the tests") && page.contains(&answer),
        "{page}"
    );
}

#[test]
fn a_problem_that_is_only_a_description_keeps_its_name_and_its_chosen_tests() {
    if !needs("gcc") {
        return;
    }
    let desk = desk("format_version = 1\nsolution = 'solution.c'\ninput = 'n 0..1000'\n");
    let is_test = is_chosen(&desk);
    desk.write("class/ana.c", printing(&format!("{is_test} ? 2 * n : -1")));
    let problem = || {
        let mut json = desk
            .run(&["grade", "p", "class", "--format", "json"])
            .json();
        (
            json["problems"][0].take(),
            json["results"][0]["tests"].as_array().unwrap().len(),
        )
    };
    let (before, tests) = problem();
    let json = stress(&desk, &["--add"]).exits(1).json();
    assert_eq!(json["added"], json!(["tests/case-1.in"]));
    assert_eq!(accepted(&desk), ["dan", "fil"]);
    let (after, more_tests) = problem();
    assert_eq!(more_tests, tests + 1);
    assert!(before["name"] == "p" && after["name"] == "p", "{after}");
}

#[test]
fn an_input_that_no_group_allows_is_used_against_nobody() {
    if !needs("gcc") {
        return;
    }
    let head = DESCRIBED.split("[[group]]").next().unwrap();
    let groups = "[[group]]\npoints = 0\nexample = true\ntests = [{ input = '21' }]\n\
        [[group]]\npoints = 40\nwhere = 'n >= 1 and n <= 100'\n\
        [[group]]\npoints = 60\nwhere = 'n >= 200 and n < 500'\n";
    let desk = desk(&format!("{head}{groups}"));
    assert_eq!(stress(&desk, &[]).exits(0).json()["inputs"], json!([]));
    desk.run(&["stress", "p", "class/cip.c"]).exits(0);

    desk.write("late.c", printing("n > 100 ? 0 : 2 * n"));
    let json = desk
        .run(&["stress", "p", "late.c", "--format", "json"])
        .json();
    let graded = desk
        .run(&["grade", "p", "late.c", "--format", "json"])
        .json();
    for input in [
        &json["input"],
        &graded["results"][0]["findings"][0]["input"],
    ] {
        let n: u32 = input.as_str().unwrap().trim().parse().unwrap();
        assert!((200..500).contains(&n), "{n}");
    }
}

#[test]
fn a_fresh_input_may_be_a_small_one_that_is_not_special() {
    if !needs("gcc") {
        return;
    }
    let manifest = DESCRIBED
        .replace("0..1000", "0..10^9")
        .replace("'21'", "'0'");
    let desk = desk(&manifest);
    desk.write("ana.c", printing("n == 0 || n == 38 ? 1 : 2 * n"));
    let json = desk
        .run(&["grade", "p", "ana.c", "--format", "json"])
        .json();
    assert_eq!(json["results"][0]["findings"][0]["input"], "38\n");
}

#[test]
#[cfg(unix)]
fn a_program_that_sleeps_is_stopped_by_the_clock() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(DESCRIBED);
    let sleeper = printing("(usleep(300000), 2 * n)");
    desk.write("slow.c", format!("#include <unistd.h>\n{sleeper}"));
    let flags = ["--budget", "2", "--format", "json"];
    let outcome = desk.run(&[&["stress", "p", "slow.c", "class/dan.c"], &flags[..]].concat());
    let json = outcome.exits(0).json();
    let mut results = json["results"].as_array().unwrap().iter();
    let slow = results.find(|it| it["student"] == "slow").unwrap();
    assert!(slow["tried"].as_u64().unwrap() <= 24, "{slow}");
}

#[test]
fn one_program_or_a_contest_is_told_what_to_do() {
    if !needs("gcc") {
        return;
    }
    let desk = desk(DESCRIBED);
    desk.run(&["stress", "p", "class/eve.c", "--add"])
        .exits(1)
        .prints("already fails the problem's tests (WA)");
    desk.run(&["stress", "p", "class/bob.c", "--add"])
        .exits(1)
        .prints("are now tests");
    desk.write("contest.toml", "problems = ['p', 'gramada']");
    desk.run(&["stress", "contest.toml", "class"])
        .exits(2)
        .complains("one problem at a time");
}

#[test]
fn adding_keeps_the_encoding_of_the_manifest() {
    if !needs("gcc") {
        return;
    }
    let windows_1250 =
        |text: &str| [b"# \xcenmul\xfeire \xbai adunare\n", text.as_bytes()].concat();
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let utf_16 = |text: &str| {
        let marked = format!("\u{feff}{text}");
        Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes))
    };
    let desk = desk(DESCRIBED);
    let add = || desk.run(&["stress", "p", "class/ana.c", "--add"]).exits(1);
    add();
    let added = read(&desk, "p/problem.toml");
    for saved in [windows_1250, marked, utf_16] {
        desk.write("p/problem.toml", saved(DESCRIBED));
        add();
        assert_eq!(
            fs::read(desk.path("p/problem.toml")).unwrap(),
            saved(&added)
        );
    }
}

/// A condition in C, which holds of the inputs of the problem's tests.
fn is_chosen(desk: &Desk) -> String {
    desk.run(&["tests", "p", "--out", "chosen"]).exits(0);
    let files = fs::read_dir(desk.path("chosen"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let inputs = files.filter(|it| it.extension().unwrap() == "in");
    let equal = inputs.map(|it| format!("n == {}", fs::read_to_string(it).unwrap().trim()));
    Vec::from_iter(equal).join(" || ")
}
