//! `cairn similar`. Which samples are copies is model-labelled.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{CLASS, Desk, repo};

fn pairs(desk: &Desk, arguments: &[&str]) -> Vec<Value> {
    let outcome = desk.run(&[&["similar", "--format", "json"], arguments].concat());
    outcome.exits(0).json()["pairs"].as_array().unwrap().clone()
}

/// Each as the two names in alphabetical order.
fn flagged(pairs: &[Value]) -> BTreeSet<String> {
    let flagged = pairs.iter().filter(|pair| pair["flagged"] == true);
    flagged
        .map(|pair| named(pair["a"].as_str().unwrap(), pair["b"].as_str().unwrap()))
        .collect()
}

fn named(a: &str, b: &str) -> String {
    format!("{} {}", a.min(b), a.max(b))
}

fn sample(path: &str) -> String {
    fs::read_to_string(repo(&format!("samples/{path}"))).unwrap()
}

#[test]
fn every_sample_copy_is_flagged_by_a_wide_margin() {
    let labels = sample("copies-expected.csv").replace(".cpp", "");
    let rows = labels
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect::<Vec<_>>());
    let mut expected: BTreeSet<_> = rows.map(|row| named(row[0], row[1])).collect();
    // Both are copies of c19.
    expected.insert(named("c01", "c12"));
    let pairs = pairs(&Desk::new(), &[&repo("samples/copies")]);
    assert_eq!(flagged(&pairs), expected);
    let scores: Vec<f64> = pairs
        .iter()
        .map(|pair| pair["score"].as_f64().unwrap())
        .collect();
    assert!(scores.is_sorted_by(|a, b| a >= b));
    assert!(scores[10] > 0.8 && scores[11] < 0.4, "{scores:?}");
}

#[test]
fn an_honest_class_has_no_flags() {
    let folders = [repo("samples/class"), repo("samples/pascal")];
    let pairs = pairs(&Desk::new(), &[&folders[0], &folders[1]]);
    assert!(!pairs.is_empty());
    assert_eq!(flagged(&pairs), BTreeSet::new());
}

#[test]
fn disguises_fail_in_c_java_pascal_and_python() {
    let pairs = pairs(&Desk::new(), &[&repo("tests/fixtures/similar")]);
    let expected = ["ana", "dan", "florin", "irina"].map(|name| format!("{name} {name}-copy"));
    assert_eq!(flagged(&pairs), expected.into());
}

#[test]
fn a_short_copy_whose_loop_body_became_a_function_is_flagged() {
    let desk = Desk::new();
    let reading = "int n, sum = 0; scanf(\"%d\", &n);";
    let (test, first, second) = ("a * a - b > 9", "(a + 4) * (b + 4) - a", "3 * (a + b) % 7");
    let pair = "int a, b; scanf(\"%d %d\", &a, &b);";
    desk.submit(
        "ana.c",
        format!(
            "int main() {{ {reading} for (int i = 0; i < n; i++) {{ {pair}
             if ({test}) sum += {first}; else sum += {second}; }} printf(\"%d\", sum); }}"
        ),
    );
    desk.submit(
        "dan.c",
        format!(
            "int price(int a, int b) {{ int big = {test}; if (big) return {first}; return {second}; }}
             int main() {{ {reading} for (int i = 1; i <= n; i++) {{ {pair}
             sum += price(a, b); }} printf(\"%d\", sum); }}"
        ),
    );
    assert_eq!(flagged(&pairs(&desk, &[CLASS])), ["ana dan".into()].into());
}

#[test]
fn only_names_that_a_student_chose_are_evidence() {
    let desk = Desk::new();
    for name in ["c02", "c03", "c23"] {
        desk.submit(
            &format!("{name}.cpp"),
            sample(&format!("copies/{name}.cpp")),
        );
    }
    let extra = "\nint f() { int striped_zebra = __builtin_popcount(5); return striped_zebra; }";
    let copy = sample("copies/c19.cpp") + extra;
    desk.submit("ana.cpp", &copy).submit("dan.cpp", copy + "//");
    let json = desk.run(&["similar", CLASS, "--format", "json"]).json();
    let groups = json["groups"].to_string();
    assert!(
        groups.contains("“striped_zebra”") && !groups.contains("popcount"),
        "{groups}"
    );
}

#[test]
fn a_ring_is_one_group_however_large_and_its_pairs_do_not_grow_with_its_square() {
    let desk = Desk::new();
    let copy = |number| desk.submit(&format!("x{number}.cpp"), sample("copies/c23.cpp"));
    (0..5).for_each(|number| _ = copy(number));
    assert_eq!(
        flagged(&pairs(&desk, &[CLASS, &repo("samples/class")])).len(),
        10
    );
    (5..300).for_each(|number| _ = copy(number));
    let found = desk.run(&["similar", CLASS, "--format", "json"]).json();
    let [group] = &found["groups"].as_array().unwrap()[..] else {
        panic!("{found}")
    };
    assert_eq!(group["students"].as_array().unwrap().len(), 300);
    assert_eq!(group["identical"], true);
    assert_eq!(found["pairs"].as_array().unwrap().len(), 299);
}

#[test]
fn a_copy_is_not_laid_at_a_namesakes_door() {
    let desk = Desk::new();
    for (student, source) in [("Ana_1", "c23"), ("Ana_2", "c19"), ("Dan_3", "c19")] {
        let path = format!("{student}_assignsubmission_file/gramada.cpp");
        desk.submit(&path, sample(&format!("copies/{source}.cpp")));
    }
    desk.run(&["similar", CLASS]).prints("Ana (2) and Dan");
}

#[test]
fn starter_code_counts_for_nothing() {
    let (desk, starter) = (Desk::new(), sample("copies/c19.cpp"));
    desk.write("given.cpp", &starter);
    desk.submit("a.cpp", starter.replace("return 0;", "fout << n * n;"));
    desk.submit(
        "b.cpp",
        starter.replace("return 0;", "while (n) fout << n--;"),
    );
    assert_eq!(flagged(&pairs(&desk, &[CLASS])).len(), 1);
    assert!(flagged(&pairs(&desk, &[CLASS, "--starter", "given.cpp"])).is_empty());
    desk.run(&["similar", CLASS, "--starter", "lost.cpp"])
        .exits(2)
        .complains("lost.cpp");
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let (desk, source) = (Desk::new(), sample("class/s28.py"));
    desk.submit("a.py", &source).submit("b.py", &source);
    let clean = pairs(&desk, &[CLASS]);
    assert_eq!(flagged(&clean).len(), 1);
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    desk.submit("b.py", &windows);
    assert_eq!(pairs(&desk, &[CLASS]), clean);
    desk.submit(
        "b.py",
        Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(pairs(&desk, &[CLASS]), clean);
}

#[test]
fn the_terminal_shows_matching_lines_as_text_and_claims_no_proof() {
    let desk = Desk::new();
    desk.submit(
        "ana.cpp",
        sample("copies/c19.cpp").replace(";\n", "; //\x1b[2J\n"),
    );
    desk.run(&["similar", CLASS])
        .exits(2)
        .complains("at least two");
    desk.submit("dan.cpp", sample("copies/c12.cpp"));
    let shown = desk.run(&["similar", CLASS]).exits(0).prints("ana and dan");
    let shown = shown.prints("\\x1b[2J").prints("no proof");
    let side_by_side =
        |line: &str| line.contains("suma += termeni[i]") && line.contains("acc += parts[j]");
    assert!(shown.stdout.lines().any(side_by_side), "{}", shown.stdout);
    desk.run(&["similar", CLASS, "--lang", "ro"])
        .prints("nu este o dovadă");
}

#[test]
fn with_a_problem_it_compares_the_files_that_grade_would_take() {
    let desk = Desk::new();
    let copy = std::fs::read(repo("tests/fixtures/similar/florin-copy.c")).unwrap();
    desk.submit("Ana/gramada.c", &copy)
        .submit("Dan/gramada.c", &copy)
        .submit("Dan/test.c", "int main() {}");
    let arguments = [
        "similar",
        "class",
        "--problem",
        "gramada",
        "--format",
        "json",
    ];
    let pair = &desk.run(&arguments).exits(0).json()["pairs"][0];
    assert_eq!(pair["b_source"], "Dan/gramada.c");
}

#[test]
fn work_that_no_output_depends_on_is_still_compared() {
    let body = "int f(int n) { int s = 0; for (int i = 1; i < n; i++) if (n % i == 3) s += i * i - n / i; while (s > 90) s = s / 7 + n; return s; }\n";
    for main in ["puts(\"3\");", "int x(f(9)); printf(\"%d\", x);"] {
        let (desk, source) = (Desk::new(), format!("{body}int main() {{ {main} }}"));
        desk.submit("a.cpp", &source)
            .submit("b.cpp", format!("// mine\n{source}"));
        assert_eq!(flagged(&pairs(&desk, &[CLASS])).len(), 1, "{main}");
    }
}

#[test]
fn past_work_is_compared_with_the_class_alone_and_rare_words_are_quoted() {
    let (desk, source) = (
        Desk::new(),
        sample("copies/c19.cpp") + "// nu merge la 13\n",
    );
    desk.submit("ana.cpp", source.replace("suma", "total"))
        .write("old/dan.cpp", &source);
    for name in ["eva", "ion", "radu"] {
        desk.write(&format!("old/{name}.cpp"), sample("copies/c23.cpp"));
    }
    let shown = desk
        .run(&["similar", CLASS, "--past", "old"])
        .prints("ana and dan (old)");
    shown.prints("“nu merge la 13”").prints("look copied: 1.");
}

#[test]
fn on_a_short_problem_only_identical_files_are_named_and_prove_nothing() {
    let desk = Desk::new();
    let program = |x: char| {
        format!("int main() {{ int {x}, y; scanf(\"%d %d\", &{x}, &y); printf(\"%d\", {x} + y); }}")
    };
    for name in 'a'..='h' {
        desk.submit(&format!("{name}.c"), program(name));
    }
    let shown = desk.run(&["similar", CLASS]).prints("look copied: 0.");
    assert!(!shown.stdout.contains("closest pair"), "{}", shown.stdout);
    desk.submit("twin.c", program('a'));
    assert_eq!(flagged(&pairs(&desk, &[CLASS])), ["a twin".into()].into());
    let shown = desk.run(&["similar", CLASS]).prints("identical");
    let words = Vec::from_iter(shown.stdout.split_whitespace()).join(" ");
    assert_eq!(words.matches("proves nothing").count(), 1, "{words}");
}

#[test]
fn long_copies_are_flagged_even_if_most_of_the_class_sent_a_stub() {
    let desk = Desk::new();
    for answer in 0..8 {
        let stub = format!("int main() {{ printf(\"%d\", {answer}); }}");
        desk.submit(&format!("stub{answer}.c"), stub);
    }
    let long = sample("copies/c19.cpp") + &sample("copies/c23.cpp").replace("main", "other");
    desk.submit("ana.cpp", &long)
        .submit("dan.cpp", long.replace("suma", "total"));
    assert_eq!(flagged(&pairs(&desk, &[CLASS])), ["ana dan".into()].into());
}

#[test]
fn a_disguised_copy_is_the_only_flag_in_a_class_of_any_small_size() {
    let desk = Desk::new();
    let submit = |name: &str| {
        desk.submit(
            &format!("{name}.cpp"),
            sample(&format!("copies/{name}.cpp")),
        )
    };
    submit("c01");
    for name in "c19 c03 c06 c07 c09 c10 c11 c14 c15 c17 c18 c21 c23 c24".split(' ') {
        submit(name);
        let found = flagged(&pairs(&desk, &[CLASS]));
        assert_eq!(found, ["c01 c19".into()].into(), "with {name}");
    }
}

#[test]
fn a_ring_of_edited_copies_does_not_pass_for_what_is_usual() {
    let desk = Desk::new();
    for number in 0..16 {
        let edited = sample("copies/c19.cpp").replace("suma", &format!("s{number}"));
        let padding = "int unused;".repeat(number);
        desk.submit(&format!("x{number}.cpp"), edited + &padding);
    }
    let found = desk
        .run(&["similar", CLASS, &repo("samples/class"), "--format", "json"])
        .json();
    let [group] = &found["groups"].as_array().unwrap()[..] else {
        panic!("{found}")
    };
    assert_eq!(group["students"].as_array().unwrap().len(), 16);
}

#[test]
fn grading_two_short_programs_flags_them_only_if_they_are_identical() {
    let desk = crate::programs::double();
    let source = |name: &str| {
        "#include <stdio.h>\nint main() {\nint N, twice = 0;\nscanf(\"%d\", &N);\n\
         for (int i = 0; i < N; i++) twice += 2;\nprintf(\"%d\", twice);\n}"
            .replace('N', name)
    };
    let flagged = |other| {
        desk.submit("ana.c", source("n"))
            .submit("dan.c", source(other));
        desk.grade("double", &[]).json["copies"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["m", "n"].map(flagged), [0, 1]);
}
