//! Folders and zips of tests that have no manifest.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Desk, needs};

/// Right for every number but 2.
const ECHO: &str = "n = int(input())\nprint(0 if n == 2 else n)\n";

/// Tests 1, 2 and 10, whose number stands in place of `#`.
fn desk_with(input: &str, answer: &str) -> Desk {
    let desk = Desk::new();
    for number in ["1", "2", "10"] {
        for name in [input, answer] {
            desk.write(
                &format!("p/{}", name.replace('#', number)),
                format!("{number}\r\n"),
            );
        }
    }
    desk.submit("ana.py", ECHO);
    desk
}

/// A content that starts with `->` makes a link.
fn zip(desk: &Desk, entries: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(desk.path("x.zip")).unwrap());
    let options = SimpleFileOptions::default();
    for (name, content) in entries {
        if let Some(target) = content.strip_prefix("->") {
            zip.add_symlink(*name, target, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
}

#[test]
fn every_naming_is_paired_and_put_in_numeric_order() {
    for (input, answer, file) in [
        ("#-pro3.in", "#-pro3.ok", "pro3.in"),
        ("Teste/#-PRO3.IN", "Teste/#-pro3.Ok", "pro3.in"),
        ("#-Pro3.in", "#-Pro3.ok", "Pro3.in"),
        ("#-Pro3.in", "#-pro3.ok", "pro3.in"),
        ("#-PRO3.IN", "#-PRO3.OK", "pro3.in"),
        ("pro3.#.input", "pro3.#.output", "pro3.in"),
        ("pro3-#.in", "pro3-#.sol", "pro3.in"),
        ("pro3_#.in", "pro3_#.ans", "pro3.in"),
        ("sum.in.#", "sum.out.#", "sum.in"),
        ("sum#-subtask1.in", "sum#-subtask1.out", "sum.in"),
        ("sum.#.1.in", "sum.#.1.out", "sum.in"),
        ("grader_test#.in", "grader_test#.ok", "p.in"),
        ("#.in", "#.out", "p.in"),
        ("#.inp", "#.out", "p.inp"),
        ("sum0#.in", "sum0#.out", "sum.in"),
        ("input.#-sum", "output.#-sum", "sum.in"),
        ("Test#/SUM.INP", "Test#/SUM.OUT", "SUM.INP"),
        ("t/#/input.txt", "t/#/output.txt", "p.in"),
        ("sum#.be", "sum#.ki", "sum.be"),
        ("be#.txt", "ki#.txt", "p.in"),
        ("input_big_#.txt", "output_big_#.txt", "p.in"),
        ("I.#", "O.#", "p.in"),
        ("tests/0#", "tests/0#.a", "p.in"),
        ("input/input#.txt", "output/output#.txt", "p.in"),
    ] {
        let desk = desk_with(input, answer);
        let shown = desk.run(&["show", "p", "--format", "json"]).exits(0).json();
        assert_eq!(shown["io"]["input"], file, "{input}");
        assert_eq!(shown["max_score"], 100);
        let written = desk.run(&["tests", "p", "--out", "o", "--format", "json"]);
        let written = written.exits(0).json();
        let answers = written["tests"].as_array().unwrap().iter().map(|test| {
            let name = test["name"].as_str().unwrap();
            fs::read_to_string(desk.path(&format!("o/{name}.ok"))).unwrap()
        });
        assert_eq!(answers.collect::<String>(), "1\n2\n10\n", "{input}");
    }
}

#[test]
fn a_program_opens_the_files_as_the_tests_spell_them() {
    if needs("python3") {
        let desk = desk_with("Pro3.#.in", "Pro3.#.ok");
        desk.submit(
            "dan.py",
            "print(open('Pro3.in').read(), file=open('Pro3.out', 'w'))",
        );
        desk.grade("p", &[]).of("dan").is("AC").scores(100);
    }
}

#[test]
fn a_test_without_exactly_one_partner_is_named() {
    let desk = desk_with("#.in", "#.ok");
    desk.write("p/3.in", "3")
        .write("p/4.ok", "4")
        .write("p/1.out", "1");
    (desk.run(&["show", "p"]).exits(2))
        .complains("3.in has no answer")
        .complains("4.ok has no input")
        .complains("1.in has several answers (1.ok, 1.out)");
}

#[test]
fn points_come_from_a_file_however_it_is_saved() {
    if !needs("python3") {
        return;
    }
    let desk = desk_with("#-pro3.in", "#-pro3.ok");
    let wide = "\u{feff}1\t10\r\n2\t22.5\r\n10\t30\r\n".encode_utf16();
    for points in [
        b"1 10\n2 22.5\n10 30".to_vec(),
        b"\xef\xbb\xbfTest;Puncte\r\n01;10\r\n2-PRO3;22,5\r\n10;30\r\n\r\n".to_vec(),
        wide.flat_map(u16::to_le_bytes).collect(),
    ] {
        desk.write("p/Teste.TXT", points);
        let graded = desk.grade("p", &["--stdio"]);
        graded.of("ana").is("WA").scores(40);
        assert_eq!(graded.json["problems"][0]["max_score"], 62.5);
    }
    for (points, complaint) in [
        ("1 10\n2 10", "gives no points to 10-pro3"),
        ("1 10\n3 10", "Teste.TXT:2: there is no test 3"),
        ("1 10\n1 10", "listed twice"),
        ("1 nan", "Teste.TXT:1: write a test and its points"),
    ] {
        desk.write("p/Teste.TXT", points);
        desk.run(&["show", "p"]).exits(2).complains(complaint);
    }
}

#[test]
fn subtasks_are_all_or_nothing_and_flags_replace_assumptions() {
    if !needs("python3") {
        return;
    }
    let desk = desk_with("sum-subtask1-#.in", "sum-subtask1-#.ok");
    desk.write("p/sum-subtask2-1.in", "7")
        .write("p/sum-subtask2-1.ok", "7");
    let graded = desk.grade("p", &["--stdio", "--time-limit", "2"]);
    graded.of("ana").scores(50);
    assert_eq!(
        graded.json["problems"][0]["assumptions"],
        json!([
            "a memory limit of 256 MB; change it with --memory-limit",
            "the subtasks share 100 points equally",
            "a subtask earns its points only if all its tests pass",
        ])
    );
    desk.run(&["grade", "p", "class"])
        .prints("Assumed: - a time limit of 1 s");
}

#[test]
fn a_checker_and_an_empty_answer_are_pointed_out() {
    let desk = desk_with("#.in", "#.ok");
    desk.write("p/verif.cpp", "int main() {}")
        .write("p/2.ok", "");
    (desk.run(&["show", "p"]).exits(0))
        .prints("verif.cpp looks like a checker")
        .prints("2.ok");
}

#[test]
fn a_test_with_an_unknown_extension_is_pointed_out() {
    let desk = desk_with("pro3.#.in", "pro3.#.ok");
    for name in ["pro3.3.inn", "pro3.3.res", "pro3.cpp", "pro3.pdf", "v2.txt"] {
        desk.write(&format!("p/{name}"), "3");
    }
    let shown = desk.run(&["show", "p", "--format", "json"]).exits(0);
    assert_eq!(shown.json()["test_count"], 3);
    shown.prints("did not use pro3.3.inn, pro3.3.res, named like");
}

#[test]
fn a_zip_is_unpacked_with_its_links_and_then_removed() {
    let desk = Desk::new();
    let manifest =
        "format_version = 1\nname = 'own'\n[[group]]\npoints = 7\ntests = [{ file = 'u/*.in' }]";
    let mut entries = vec![
        ("w/t/1.in", "5\n"),
        ("w/t/1.ok", "->../t/1.in"),
        ("__MACOSX/w/t/._1.in", "litter"),
    ];
    zip(&desk, &entries);
    desk.run(&["tests", "x.zip", "--out", "o"]).exits(0);
    assert_eq!(fs::read_to_string(desk.path("o/1.ok")).unwrap(), "5\n");
    entries.extend([("w/u", "->t"), ("w/problem.toml", manifest)]);
    zip(&desk, &entries);
    let shown = desk.run(&["show", "x.zip", "--format", "json"]).exits(0);
    assert_eq!(shown.json()["max_score"], 7);

    for (entry, complaint) in [
        (("w/problem.toml", "="), "x.zip/w/problem.toml"),
        (
            ("1.in", "->../canary"),
            "x.zip/1.in is a link that leads outside",
        ),
        (("w/loop", "->."), "leads in a circle"),
        (("notes.txt", ""), "`x.zip` is not a problem"),
    ] {
        zip(&desk, &[entry]);
        desk.run(&["show", "x.zip"]).exits(2).complains(complaint);
    }
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

/// cairn's peak memory while it finds the last line of so many megabytes to be wrong.
#[cfg(unix)]
fn peak_kib_to_compare(megabytes: usize) -> u64 {
    let desk = Desk::new();
    desk.write("p/1.in", "1\n");
    let mut answer = File::create(desk.path("p/1.ok")).unwrap();
    let megabyte = "123456789\n".repeat(100_000);
    (0..megabytes).for_each(|_| answer.write_all(megabyte.as_bytes()).unwrap());
    answer.write_all(b"7\n").unwrap();
    desk.submit(
        "ana.py",
        format!("for _ in range({megabytes}): print('123456789\\n' * 100000, end='')\nprint(8)\n"),
    );
    let mut cairn = (desk.grade_command("p", &["--time-limit", "20"]))
        .stdout(Stdio::from(File::create(desk.path("result")).unwrap()))
        .spawn()
        .unwrap();
    let mut peak_kib = 0;
    while cairn.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", cairn.id())).unwrap();
        if let Some(line) = status.lines().find(|line| line.starts_with("VmHWM:")) {
            peak_kib = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        }
        thread::sleep(Duration::from_millis(5));
    }
    let result = fs::read_to_string(desk.path("result")).unwrap();
    let difference = format!("line {megabytes}00001: expected `7`, got `8`");
    assert!(result.contains(&difference), "{result}");
    peak_kib
}

#[test]
#[cfg(unix)]
fn an_answer_of_100_mb_is_compared_without_being_held() {
    if needs("python3") {
        let (small, large) = (peak_kib_to_compare(1), peak_kib_to_compare(100));
        assert!(
            (1..small + 10_000).contains(&large),
            "{small} and {large} KiB"
        );
    }
}

#[test]
fn the_files_of_a_trial_run_are_not_a_test() {
    let desk = desk_with("#-pro3.in", "#-pro3.ok");
    desk.write("p/pro3.in", "5").write("p/pro3.out", "stale");
    let shown = desk.run(&["show", "p", "--format", "json"]).exits(0);
    assert_eq!(shown.json()["test_count"], 3);
    shown.prints("`pro3` is not a test");
}

#[test]
fn verify_and_stress_say_what_was_guessed() {
    if needs("python3") {
        let desk = desk_with("#.in", "#.ok");
        desk.write("dan.py", "print(0)");
        for call in [&["verify", "p"][..], &["stress", "p", "dan.py"]] {
            desk.run(call).prints("Assumed: - a time limit of 1 s");
        }
    }
}

#[test]
fn both_ways_of_reading_work_until_one_is_stated() {
    if needs("python3") {
        let desk = desk_with("#.in", "#.ok");
        desk.submit(
            "dan.py",
            "print(open('p.in').read(), file=open('p.out', 'w'))",
        );
        desk.submit("ana.py", "print(input())");
        let graded = desk.grade("p", &[]);
        graded.of("ana").scores(100);
        graded.of("dan").scores(100);
        desk.write("p/grader.properties", "console_input=false\ntest_name=p");
        let graded = desk.grade("p", &[]);
        graded.of("ana").scores(0);
        graded.of("dan").scores(100);
    }
}

#[test]
fn of_several_folders_the_one_called_tests_is_taken_in_any_letter_case() {
    for name in ["tests", "Teste", "TESTS"] {
        let desk = desk_with(&format!("{name}/#.in"), &format!("{name}/#.ok"));
        desk.write("p/old/1.in", "1").write("p/old/1.ok", "1");
        desk.run(&["show", "p"])
            .exits(0)
            .prints("and not those in ./old");
    }
}

#[test]
fn a_zip_inside_is_opened_and_several_sets_are_named() {
    let desk = Desk::new();
    desk.write("p/teste/README.md", "Groups:\n```\n[[7, 1]]\n```");
    let add = |name: &str, input| {
        zip(&desk, &[("input.1", input), ("output.1", "1")]);
        fs::rename(desk.path("x.zip"), desk.path(&format!("p/teste/{name}"))).unwrap();
    };
    add("a.zip", "1");
    let shown = desk.run(&["show", "p", "--format", "json"]).exits(0);
    assert_eq!(shown.json()["max_score"], 7);
    add("b.zip", "2");
    (desk.run(&["show", "p"]).exits(2)).complains("teste/a.zip, teste/b.zip");
}

#[test]
fn an_archives_own_subtasks_and_limits_are_read() {
    if !needs("python3") {
        return;
    }
    for (file, text, score) in [
        // CMS puts 10 before 2.
        (
            "cms.txt",
            "Time limit 2500 ms\r\nGroupMin\r\n[[30, 2], [70, 1]]",
            30,
        ),
        (
            "cms.txt",
            "Limită de timp: 2,5 s\nGroupMin [[5, \"1\"], [15, \"10\"], [80, \".*\"]]",
            20,
        ),
        (
            "grader.properties",
            "time=2.5\ngroups=1-2,10,1\nweights=20,30,40\ndependencies=,1,\ndefault_score=10",
            50,
        ),
    ] {
        let desk = desk_with("#.in", "#.ok");
        desk.write(&format!("p/{file}"), text)
            .write("p/Settings.cfg", "?");
        desk.grade("p", &[]).of("ana").scores(score);
        desk.run(&["show", "p"])
            .prints("2.5 s")
            .prints("did not use Settings.cfg");
    }
    let desk = desk_with("#.in", "#.ok");
    desk.write("p/cms.txt", "GroupMin [[100, 4]]");
    (desk.run(&["show", "p"]).exits(2)).complains("for 4 tests, but there are 3");
}

#[test]
fn a_checker_is_used_only_if_its_protocol_is_proved() {
    if !needs("python3") {
        return;
    }
    for (checker, score) in [
        ("exit(0 if open(argv[2]).read() else 1)", 100),
        ("print(1 if open(argv[3]).read() else 0)", 100),
        ("print(argv[2] if open('p.out').read() else 0)", 100),
        ("print(1)", 70),
    ] {
        let desk = desk_with("#.in", "#.ok");
        desk.write("p/teste.txt", "1 30\n2 30\n10 40");
        desk.write("p/check.py", format!("from sys import *\n{checker}"));
        desk.grade("p", &[]).of("ana").scores(score);
    }
}

#[test]
fn a_manifest_without_groups_only_adds() {
    if needs("python3") {
        let desk = desk_with("#.in", "#.ok");
        desk.write("p/teste.txt", "1 10\n2 90");
        desk.run(&["new", "p"]).exits(0);
        let manifest = fs::read_to_string(desk.path("p/problem.toml")).unwrap();
        desk.write(
            "p/problem.toml",
            manifest.replace("# time = 1", "time = 2.5"),
        );
        desk.grade("p", &[]).of("ana").scores(10);
        desk.run(&["show", "p"])
            .prints("2.5 s")
            .prints("they earn none: 10");
    }
}

#[test]
fn inputs_beside_one_solution_make_a_problem() {
    if needs("python3") {
        let desk = Desk::new();
        desk.write("p/1.in", "1").write("p/2.in", "2");
        desk.write("p/mine.py", "print(input())")
            .submit("ana.py", ECHO);
        desk.grade("p", &[]).of("ana").scores(50);
        desk.write("p/other.py", "print(0)");
        (desk.run(&["show", "p"]).exits(2)).complains("1.in has no answer");
    }
}
