//! What a program would have scored but for a slip.

use crate::support::{Desk, needs};

const SUMS: &[(&str, &str)] = &[("1\n2", "3"), ("20\n30", "50")];
const FILES: &str = "files = 'suma'";

/// A file, its source, and the slip with which it gets full marks. An empty one is no offer.
type Case<'a> = (&'a str, &'a str, &'a str);

fn check(settings: &str, cases: &[Case]) {
    let desk = Desk::new();
    desk.problem("suma", settings, SUMS);
    for (file, source, _) in cases {
        desk.submit(file, source);
    }
    let graded = desk.grade("suma", &[]);
    let mut faults = Vec::new();
    for (file, _, slip) in cases {
        let mark = graded.of(file.split('.').next().unwrap());
        let offer = &mark.0["if_forgiven"];
        let is_right = match *slip {
            "" => offer.is_null(),
            _ => offer["slip"] == *slip && offer["score"] == 100,
        };
        if !is_right || mark.0["score"] != 0 {
            faults.push(format!("{file}: {offer}, after {}", mark.0["message"]));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn c(body: &str) -> String {
    format!("#include <stdio.h>\nint main() {{\nint a = 0, b = 0;\n{body}\n}}\n")
}

fn c_with_files(input: &str, output: &str) -> String {
    c(&format!(
        "freopen({input}, \"r\", stdin); freopen({output}, \"w\", stdout);\n\
         scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b);"
    ))
}

#[test]
fn a_wrong_name_or_the_screen_in_place_of_a_file() {
    let built = format!(
        "#define TASK \"sum\"\n{}",
        c_with_files("TASK \".in\"", "TASK \".out\"")
    );
    let hidden = c("#ifdef LOCAL\nfreopen(\"my.in\", \"r\", stdin);\n#endif\n\
                    printf(\"a=\"); scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b);");
    check(
        FILES,
        &[
            (
                "output.c",
                &c_with_files("\"suma.in\"", "\"sume.out\""),
                "sume.out is read as suma.out",
            ),
            (
                "twice.c",
                &c_with_files("\"suma.in\"", "\"suma.in\""),
                "suma.in is read as suma.out",
            ),
            (
                "path.c",
                &c_with_files(r#""D:\\info\\suma.in""#, "\"suma.out\""),
                r"D:\info\suma.in is read as suma.in",
            ),
            (
                "built.c",
                &built,
                "sum.in is read as suma.in and sum.out is read as suma.out",
            ),
            (
                "hidden.c",
                &hidden,
                "the keyboard counts as suma.in, the screen counts as suma.out and \"a=\" is not printed",
            ),
            (
                "unused.py",
                "g = open('suma.out', 'w')\nprint(sum(map(int, open('suma.in'))))",
                "the screen counts as suma.out",
            ),
            (
                "both.py",
                "print(sum(map(int, open('date.txt'))))",
                "date.txt is read as suma.in and the screen counts as suma.out",
            ),
            ("wrong.py", "open('sume.out', 'w').write('7')", ""),
            (
                "answer.py",
                "print(sum(map(int, open('suma.ok'))), file=open('suma.out', 'w'))",
                "",
            ),
        ],
    );
}

#[test]
fn files_prompts_and_pauses_in_a_problem_without_files() {
    let conio = "#include <conio.h>\n".to_owned()
        + &c("clrscr(); scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); getch();");
    check(
        "",
        &[
            (
                "files.c",
                &c_with_files("\"date.in\"", "\"suma.out\""),
                "date.in counts as the keyboard and suma.out counts as the screen",
            ),
            (
                "flush.c",
                &c(
                    "puts(\"Two numbers\"); fflush(stdout); int n; scanf(\"%d%d\", &a, &n); printf(\"%d\", a + n);",
                ),
                "\"Two numbers\" is not printed",
            ),
            (
                "conio.c",
                &conio,
                "conio.h, clrscr() and getch() are left out",
            ),
            (
                "pause.py",
                "import subprocess\nprint(int(input()) + int(input()))\nsubprocess.call('pause')",
                "\"pause\" is left out",
            ),
            (
                "file.py",
                "f = open('date.in')\nprint('s:', sum(map(int, f)))",
                "date.in counts as the keyboard and \"s:\" is not printed",
            ),
            (
                "each.c",
                &c(
                    "for (int i = 0; i < 2; i++) { printf(\"v[%d]=\", i); scanf(\"%d\", &b); a += b; } printf(\"Suma: %d\", a);",
                ),
                "\"v[%d]=\" and \"Suma:\" are not printed",
            ),
            (
                "asks.py",
                "a = int(input('Dați a '))\nprint('b?')\nb = int(input())\nprint('s =', a + b)\ninput('Enter')",
                "input() is left out and \"Dați a\", \"b?\" and \"s =\" are not printed",
            ),
            (
                "windows.py",
                "import os, msvcrt\nprint(sum(map(int, sys.stdin)))\nos.system('pause')\nmsvcrt.getch()",
                "import sys is added and import msvcrt and msvcrt.getch() are left out",
            ),
        ],
    );
}

#[test]
fn output_that_is_no_prompt_is_not_dropped() {
    check(
        "",
        &[
            (
                "number.py",
                "print(0)\nprint(int(input()) + int(input()))",
                "",
            ),
            (
                "word.py",
                "print('NO')\nprint(int(input()) + int(input()))",
                "",
            ),
            (
                "debug.py",
                "a = int(input())\nprint('a =', a)\nprint(a + int(input()))",
                "",
            ),
            (
                "depends.py",
                "s = int(input()) + int(input())\nprint('odd:' if s % 2 else 'even:', s)",
                "",
            ),
            (
                "guesses.py",
                "s = int(input('a=')) + int(input())\nprint(s - 1, s)",
                "",
            ),
        ],
    );
}

#[test]
fn only_a_slip_costs_a_run_and_only_once() {
    let desk = Desk::new();
    desk.problem("suma", FILES, SUMS);
    let right = c_with_files("\"suma.in\"", "\"suma.out\"");
    desk.submit("right.c", &right)
        .submit("wrong.c", right.replace("a + b", "a - b"));
    desk.grade("suma", &[]).did(2, 4);
    desk.submit("slip.c", c_with_files("\"./suma.in\"", "\"Suma.out\""));
    desk.grade("suma", &[]).did(2, 4);
    let again = desk.grade("suma", &["--lang", "ro"]).did(0, 0);
    let offer = &again.of("slip").scores(0).0["if_forgiven"];
    assert_eq!(offer["slip"], "Suma.out este citit ca suma.out");
    assert_eq!(offer["score"], 100);
}

#[test]
fn slips_in_cpp() {
    if !needs("g++") {
        return;
    }
    check(
        FILES,
        &[
            (
                "old.cpp",
                "#include <fstream.h>\nifstream f(\"suma.in\");\nint main() { int v[2];\n\
          for (int i = 0; i < 2; i++) { cout << \"v[\" << i << \"]=\"; cin >> v[i]; }\ncout << v[0] + v[1]; }",
                "fstream.h is read as fstream, the keyboard counts as suma.in, the screen counts as suma.out and \"v[…]=\" is not printed",
            ),
            (
                "header.cpp",
                "#include <cstdio>\n#include <Windows.h>\nint main() { int v[2]; fscanf(fopen(\"suma.in\", \"r\"), \"%d%d\", v, v + 1);\n\
          fprintf(fopen(\"suma.out\", \"w\"), \"%d\", std::accumulate(v, v + 2, 0)); Sleep(500); }",
                "#include <numeric> is added and Windows.h and Sleep() are left out",
            ),
        ],
    );
}

#[test]
fn slips_in_pascal() {
    if !needs("fpc") {
        return;
    }
    check(
        FILES,
        &[
            (
                "names.pas",
                "var f: text; a, b: longint; begin assign(f, 'a.txt'); reset(f); read(f, a, b); close(f);\n\
          assign(f, 'b.txt'); rewrite(f); write(f, max(a + b, 0)); close(f) end.",
                "a.txt is read as suma.in, b.txt is read as suma.out and uses math is added",
            ),
            (
                "waits.pas",
                "uses crt; var a, b: longint; begin assign(input, 'suma.in'); reset(input); read(a, b);\n\
                 assign(output, 'suma.out'); rewrite(output); write(a + b); close(output); delay(30000) end.",
                "uses crt and delay are left out",
            ),
            (
                "screen.pas",
                "program p; uses WinCrt; var a, b: longint; begin ClrScr; write('a='); readln(a); readln(b); writeln(a + b); ReadKey end.",
                "the keyboard counts as suma.in, the screen counts as suma.out, uses WinCrt, ClrScr and ReadKey are left out and \"a=\" is not printed",
            ),
        ],
    );
}

#[test]
fn slips_in_java() {
    if !needs("javac") {
        return;
    }
    let source = "public class Main { public static void main(String[] args) {\n\
        Scanner in = new Scanner(System.in); System.out.print(\"Enter a \"); int a = in.nextInt();\n\
        System.out.println(\"Sum: \" + (a + in.nextInt())); in.next(); } }";
    let slip = "import java.util.* is added, next() is left out and \"Enter a\" and \"Sum:\" are not printed";
    check("", &[("ana.java", source, slip)]);
}

#[test]
fn habits_from_old_textbooks_and_visual_studio() {
    let old = "#include <stdio.h>\nvoid main() { int a, b; scanf(\"%d%d\", &a, &b);\n\
               printf(\"%d\", a + b); if (a > 9) return; }";
    let secure = c(
        "char s[9]; scanf_s(\"%s%d\", s, sizeof(s), &b); sscanf_s(s, \"%d\", &a); printf(\"%d\", a + b);",
    );
    let sum = "print(int(input()) + int(input()))";
    check(
        "",
        &[
            ("old.c", old, "void main is read as int main"),
            (
                "secure.c",
                &secure,
                "scanf_s is read as scanf and sscanf_s is read as sscanf",
            ),
            (
                "clear.py",
                &format!("print('\\033c')\n{sum}"),
                "the escape code is left out",
            ),
            (
                "number.py",
                &format!("print(chr(27) + '[2J')\n{sum}"),
                "the escape code is left out",
            ),
            ("wrong.py", "print('\\033c', 7)", ""),
        ],
    );
}

#[test]
fn java_that_works_only_at_a_keyboard() {
    if !needs("javac") {
        return;
    }
    let adds = |name: &str, number: &str| {
        format!(
            "import java.util.*; import java.io.Console;\npublic class {name} {{ static int ask() {{ {number}; }}\n\
             public static void main(String[] x) {{ System.out.println(ask() + ask()); }} }}"
        )
    };
    let readers = adds("Readers", "return new Scanner(System.in).nextInt()");
    let console = adds(
        "Keys",
        "Console c = System.console(); return Integer.parseInt(c.readLine(\"> \"))",
    );
    check(
        "",
        &[
            (
                "Readers.java",
                &readers,
                "the input comes line by line, as from a keyboard",
            ),
            ("Keys.java", &console, "System.console() reads the input"),
        ],
    );
}

/// Each finding's kind, line and score.
fn findings(result: &serde_json::Value) -> String {
    let brief = |it: &serde_json::Value| {
        format!(
            "{} {} {}",
            it["kind"].as_str().unwrap(),
            it["line"],
            it["would_score"]
        )
    };
    Vec::from_iter(result["findings"].as_array().unwrap().iter().map(brief)).join(", ")
}

#[test]
fn a_slip_keeps_her_line_though_an_earlier_one_added_lines() {
    let desk = Desk::new();
    desk.problem("suma", "", SUMS);
    desk.submit(
        "ana.py",
        "a = int(sys.stdin.readline())\n\nprint('Suma:', a + int(input()))",
    );
    let graded = desk.grade("suma", &[]);
    assert_eq!(
        findings(graded.of("ana").0),
        "missing-library null null, prompt 3 100"
    );
}

#[test]
fn what_is_left_beside_a_function() {
    let desk = Desk::new();
    desk.write("suma/1.in", "1\n2\n").write("suma/1.ok", "3\n");
    desk.write(
        "suma/grader.py",
        "import suma\nprint(suma.add(int(input()), int(input())))",
    );
    let add = "def add(a, b):\n    return a + b\n";
    // Trial calls after the last function do no harm at all.
    let later = "def unused():\n    pass\n";
    desk.submit(
        "trial.py",
        format!("{add}\nfor n in (1, 2):\n    print(add(n,\n2))\n{later}"),
    );
    desk.submit(
        "both.py",
        format!(
            "{}add(1, 2)\n{later}",
            add.replace(":\n", ":\n    print(a)\n")
        ),
    );
    desk.submit("prints.py", add.replace("return a + b", "print(a + b)"));
    let graded = desk.grade("suma", &[]);
    assert_eq!(findings(graded.of("trial").0), "leftover 4 100");
    assert_eq!(
        findings(graded.of("both").0),
        "leftover 4 null, leftover 2 100"
    );
    assert!(graded.of("prints").0["if_forgiven"].is_null());
    assert_eq!(graded.of("trial").0["score"], 0);
}

#[test]
fn another_file_is_named_where_both_ways_are_allowed() {
    let desk = Desk::new();
    desk.write("twice/1.in", "3\n").write("twice/1.ok", "6\n");
    desk.write("twice/2.in", "0\n").write("twice/2.ok", "");
    desk.submit(
        "ana.py",
        "n = int(input())\nprint(2 * n, file=open('double.out', 'w'))",
    );
    let graded = desk.grade("twice", &[]);
    let ana = graded.of("ana").is("NO").scores(50);
    ana.hints("Line 2: The program opens `double.out`");
}
