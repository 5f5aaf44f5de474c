//! What the reports show of an output that goes wrong, and to whom.

use serde_json::json;

use super::{program, read};
use crate::support::{Desk, LIMITS, needs};

#[test]
fn long_outputs_are_shown_where_they_differ_and_compared_whole() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let answer: String = (1..=300).map(|n| format!("{}\n", 1000 + n)).collect();
    desk.problem("count", LIMITS, &[("300", &answer)]);
    for (name, line, end) in [("ana", 182, ""), ("dan", 290, ""), ("eva", 182, " ")] {
        let body = format!(
            "for (int i = 1; i <= n; i++) printf(\"%d{end}\\n\", i == {line} ? 7777 : 1000 + i);"
        );
        desk.submit(&format!("{name}.c"), program(&body));
    }
    let graded = desk.grade("count", &["--out", "out", "--show-tests"]);
    let mistakes = graded.json["mistakes"].as_array().unwrap();
    let alike = Vec::from_iter(mistakes.iter().map(|it| &it["students"]));
    assert_eq!(json!(alike), json!([["ana", "eva"]]));
    let page = read(&desk, "feedback/ana.html");
    for part in ["start=\"179\"", "\"✓\">1182<", "\"✗\">7777<"] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    (desk.run(&["grade", "count", "class/ana.c"]))
        .prints("182 │> 1182")
        .prints("182 │> 7777");
}

#[test]
fn the_teacher_sees_the_output_that_a_checker_crashed_on() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let settings = format!("checker = {{ program = 'check.c', protocol = 'testlib' }}\n{LIMITS}");
    desk.problem("any", &settings, &[("1", "2")])
        .write("any/check.c", "#include <stdio.h>\n#include <stdlib.h>\n\
            int main(int c, char **v) { int n = 0; fscanf(fopen(v[2], \"r\"), \"%d\", &n); if (n > 2) abort(); return n != 2; }")
        .submit("ana.c", program("printf(\"%d\", n * 212121 * 2);"));
    desk.grade("any", &["--out", "out", "--show-tests"])
        .of("ana")
        .is("JE");
    assert!(read(&desk, "report.html").contains("<li>424242</li>"));
}

#[test]
fn a_teacher_names_the_examples_of_a_folder_of_tests() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    for (name, input) in [("1", "73519284"), ("2", "91827364")] {
        desk.write(&format!("plain/{name}.in"), input)
            .write(&format!("plain/{name}.ok"), "1");
    }
    desk.submit("ana.c", program("puts(\"0\");"));
    let call = ["grade", "plain", "class", "--out", "out", "--hide-tests"];
    desk.run(&call).exits(0).complains("--examples");
    let with = |names| desk.run(&[&call[..], &["--examples", names]].concat());
    with("2").exits(0);
    let page = read(&desk, "feedback/ana.html");
    assert!(page.contains("91827364") && !page.contains("73519284"));
    with("2,7").exits(2).complains("plain: 1, 2");
}
