//! Files that the teacher hands out, and a student's own data.

use serde_json::json;

use crate::serve::Server;
use crate::support::{Desk, needs};

const TESTS: &[(&str, &str)] = &[("tea", "3"), ("jam", "8")];
const PRICES: &str = "tea,3\r\njam,8\r\n";
const WRONG_PRICES: &str = "tea,0\njam,0\n";

fn looks_up(path: &str) -> String {
    format!(
        "prices = dict(line.strip().split(',') for line in open({path}))\nprint(prices[input()])\n"
    )
}

fn shop() -> Desk {
    let desk = Desk::new();
    let settings = "given = ['data/prices.csv']\nsolution = 'jury.py'";
    desk.problem("shop", settings, TESTS)
        .write("shop/data/prices.csv", PRICES)
        .write("shop/jury.py", looks_up("'prices.csv'"));
    desk
}

#[test]
fn given_data_is_fresh_for_every_run_and_no_copy_replaces_it() {
    let (desk, right) = (shop(), looks_up("'prices.csv'"));
    desk.submit("copy/a.py", looks_up("'files/Prices.CSV'"))
        .submit("copy/files/Prices.CSV", WRONG_PRICES)
        .submit("beside/a.py", looks_up("__file__[:-7] + 'prices.csv'"))
        .submit(
            "appends/a.py",
            format!("{right}open('prices.csv', 'a').write('tea,0\\njam,0\\n')"),
        )
        .submit("rewrites/a.py", format!("{right}open('prices.csv', 'w')"))
        .submit(
            "removes/a.py",
            format!("{right}import os\nos.remove('prices.csv')"),
        );
    let graded = desk.grade("shop", &["--jobs", "1"]);
    for student in ["copy", "beside", "appends", "rewrites", "removes"] {
        graded.of(student).is("AC");
    }
    desk.grade("shop", &[]).did(0, 0);

    desk.write("shop/data/prices.csv", WRONG_PRICES);
    desk.grade("shop", &[]).of("beside").is("WA");
}

#[test]
fn the_solution_and_a_single_run_get_the_given_files() {
    let desk = shop();
    std::fs::remove_file(desk.path("shop/tests/2.ok")).unwrap();
    desk.submit("ana.py", looks_up("'prices.csv'"))
        .submit("dan.py", "print({'tea': 3, 'jam': 8}[input()])")
        .write("jam.txt", "jam");
    desk.grade("shop", &[]).of("dan").is("AC");
    let run = desk.run(&[
        "run",
        "shop",
        "class/ana.py",
        "--input",
        "jam.txt",
        "--format",
        "json",
    ]);
    assert_eq!(run.json()["output"], "8\n");
    desk.run(&["show", "shop"])
        .prints("Given files: prices.csv");
    desk.run(&["export", "shop", "--out", "package"])
        .exits(2)
        .complains("(prices.csv)");

    desk.write("shop/data/prices.csv", "tea,3\njam,9\n");
    desk.grade("shop", &[]).of("dan").is("WA");
}

#[test]
fn a_given_source_is_built_with_the_programs_that_use_it() {
    let desk = Desk::new();
    let given = "given = ['lesson.h', 'lesson.c', 'lesson.py', 'Lesson.java', 'lesson.pas']";
    desk.problem("twice", given, &[("1", "2"), ("21", "42")])
        .write("twice/lesson.h", "int ask(void);")
        .write("twice/lesson.c", "#include <stdio.h>\nint ask(void) { int n; scanf(\"%d\", &n); return n; }")
        .write("twice/lesson.py", "def ask(): return int(input())")
        .write("twice/Lesson.java", "class Lesson { static int ask() { return new java.util.Scanner(System.in).nextInt(); } }")
        .write("twice/lesson.pas", "unit lesson; interface function ask: longint; implementation function ask: longint; var n: longint; begin readln(n); ask := n end; end.");
    let main = "#include <stdio.h>\nint main() { printf(\"%d\", 2 * ask()); }";
    desk.submit("uses/a.c", format!("#include \"Lesson.h\"\n{main}"))
        .submit(
            "clash/a.c",
            format!(
                "#include <stdio.h>\nint ask() {{ int n; scanf(\"%d\", &n); return n; }}\n{main}"
            ),
        )
        .submit("changed/a.py", "import lesson\nprint(2 * lesson.ask())")
        .submit("changed/lesson.py", "def ask(): return 0\nprint(input())")
        .submit("nothing/lesson.py", "def ask(): return int(input())\n");
    let mut passing = vec!["uses", "clash", "changed"];
    if needs("javac") {
        desk.submit("java/Main.java", "package tema; public class Main { public static void main(String[] a) { System.out.println(2 * Lesson.ask()); } }");
        passing.push("java");
    }
    if needs("fpc") {
        desk.submit("pascal/a.pas", "uses lesson; begin writeln(2 * ask) end.");
        passing.push("pascal");
    }
    let graded = desk.grade("twice", &[]);
    for student in passing {
        graded.of(student).is("AC");
    }
    graded
        .of("nothing")
        .is("NS")
        .says("a file that the problem gives");
}

#[test]
fn given_code_is_no_student_and_no_sign_of_copying() {
    let desk = Desk::new();
    let lesson = "def ask():\n    words = input().split()\n    total = 0\n    for word in words:\n        if word.isdigit():\n            total += int(word)\n    return total\nprint(2 * ask())\n";
    desk.problem("twice", "given = 'lesson.py'", &[("1", "2")])
        .write("twice/lesson.py", lesson);
    for name in ["lesson.py", "ana.py", "dan.py"] {
        desk.submit(name, lesson);
    }
    let graded = desk.grade("twice", &[]);
    assert_eq!(graded.results().count(), 2);
    assert_eq!(graded.json["copies"], json!([]));
}

#[test]
fn a_given_file_is_no_test_of_its_folder() {
    let desk = Desk::new();
    desk.write(
        "shop/problem.toml",
        "format_version = 1\ngiven = ['prices.in']",
    )
    .write("shop/prices.in", PRICES)
    .write("shop/1.in", "tea")
    .write("shop/1.ok", "3")
    .submit("ana.py", looks_up("'prices.in'"));
    assert_eq!(desk.grade("shop", &[]).of("ana").is("AC").tests().len(), 1);
}

#[test]
fn a_list_of_given_files_that_cannot_work_is_refused() {
    let desk = shop();
    desk.write("shop/Prices.csv", PRICES)
        .write("shop/shop.in", "")
        .write("shop/huge.csv", vec![b'1'; (16 << 20) + 1]);
    for (given, why) in [
        ("'lost.csv'", "there is no file"),
        ("'jury.py'", "gives the answers away"),
        ("'shop.in'", "rename the given file"),
        ("'data/prices.csv', 'Prices.csv'", "two given files"),
        ("'huge.csv'", "16 MB"),
    ] {
        let settings = format!("given = [{given}]\nsolution = 'jury.py'\nfiles = 'shop'");
        desk.problem("shop", &settings, TESTS);
        desk.run(&["show", "shop"]).exits(2).complains(why);
    }
}

#[test]
fn starter_files_stand_in_for_those_that_are_not_sent_back() {
    let desk = Desk::new();
    let program = "import lesson\nprint(lesson.prices[input()])";
    let lesson = "prices = dict(line.strip().split(',') for line in open('prices.csv'))";
    desk.problem("shop", "", TESTS)
        .write("lesson.py", lesson)
        .write("prices.csv", PRICES)
        .submit("ana/shop.py", program)
        .submit("dan/shop.py", program)
        .submit("dan/lesson.py", "prices = {'tea': 0, 'jam': 0}");
    let graded = desk.grade(
        "shop",
        &["--starter", "lesson.py", "--starter", "prices.csv"],
    );
    graded.of("ana").is("AC");
    graded.of("dan").is("WA");
}

#[test]
fn a_students_data_comes_with_her_program_and_never_stands_in_for_the_test() {
    let desk = Desk::new();
    desk.problem("shop", "", TESTS);
    let answer = "print({'tea': 3, 'jam': 8}[word])";
    let idiom = |name: &str| {
        format!(
            "import os\nword = open('{name}').read() if os.path.exists('{name}') else input()\n{answer}"
        )
    };
    desk.submit("data/a.py", looks_up("'db/prices.csv'"))
        .submit("data/db/Prices.csv", PRICES)
        .submit("usual/a.py", idiom("input.txt"))
        .submit("usual/input.txt", "tea")
        .submit("unusual/a.py", idiom("mine.txt"))
        .submit("unusual/mine.txt", "tea")
        .submit(
            "scratch/a.py",
            format!("open('w.txt', 'a').write(input())\nword = open('w.txt').read()\n{answer}"),
        )
        .submit("scratch/w.txt", "tea")
        .submit(
            "deaf/a.py",
            format!("word = open('mine.txt').read()\n{answer}"),
        )
        .submit("deaf/mine.txt", "tea")
        .submit("faulty/a.py", looks_up("'prices.csv'"))
        .submit("faulty/prices.csv", "tea;3")
        .submit("large/a.py", looks_up("'prices.csv'"))
        .submit("large/prices.csv", PRICES.repeat(100_000));
    let graded = desk.grade("shop", &[]);
    for student in ["data", "usual", "unusual", "scratch"] {
        graded.of(student).is("AC");
    }
    let says = |student, words| graded.of(student).0.to_string().contains::<&str>(words);
    assert!(says("deaf", "FileNotFoundError"));
    assert!(says("faulty", "ValueError"));
    let skipped = graded.json["skipped"].to_string();
    assert!(
        skipped.contains("1 MB") && !skipped.contains("db/Prices.csv"),
        "{skipped}"
    );

    desk.submit("data/db/Prices.csv", WRONG_PRICES);
    desk.grade("shop", &[]).of("data").is("WA");
}

#[test]
fn a_students_data_is_not_read_in_place_of_the_input_file() {
    let desk = Desk::new();
    desk.problem("shop", "files = 'shop'", TESTS);
    let program = |input: &str| {
        format!(
            "print({{'tea': 3, 'jam': 8}}[open('{input}').read().strip()], file=open('shop.out', 'w'))"
        )
    };
    desk.submit("ana/a.py", program("shop.in"))
        .submit("ana/shop.in", "tea")
        .submit("dan/a.py", program("shop.txt"))
        .submit("dan/shop.txt", "tea");
    let graded = desk.grade("shop", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("RTE");
}

#[test]
fn a_contest_hands_the_files_out_and_judges_with_them() {
    let desk = shop();
    desk.write("contest.toml", "problems = ['shop']\njoin_code = 'stones'");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    let address = "/problems/shop/given/prices.csv";
    ana.get("/problems/shop").has(address);
    ana.get(address).is(200).has("jam,8");
    ana.get("/problems/shop/given/jury.py").is(404);
    let form = [
        ("source", &*looks_up("'prices.csv'")),
        ("language", "python"),
    ];
    ana.form("/problems/shop", &form).is(303);
    assert_eq!(ana.result(1)["score"], 100);
}

#[test]
fn run_takes_her_folder_with_its_data_and_its_copy_of_a_given_module() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.problem("twice", "given = ['lesson.py']", &[("1", "2")])
        .write("twice/lesson.py", "def ask(): return int(input())")
        .write("mine/lesson.py", "print('old')")
        .write("mine/factor.json", "2")
        .write(
            "mine/twice.py",
            "import lesson\nprint(lesson.ask() * int(open('factor.json').read()))",
        )
        .write("one.txt", "1\n");
    desk.run(&["run", "twice", "mine", "--input", "one.txt"])
        .exits(0)
        .prints("the answer is right");
}

#[test]
fn a_source_and_a_given_file_that_were_both_saved_on_windows_still_agree() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let source = b"#include <stdio.h>\n#include <string.h>\nint main() { char s[99]; fscanf(fopen(\"word.txt\", \"r\"), \"%s\", s);\n\
        printf(\"%d\", 1 + !strcmp(s, \"p\xe2ine\xbai\xfeelin\xe3\")); }";
    desk.problem("twice", "given = ['word.txt']", &[("1", "2")])
        .write("twice/word.txt", b"p\xe2ine\xbai\xfeelin\xe3\r\n")
        .submit("ana.c", source);
    desk.grade("twice", &[]).of("ana").is("AC");
}
