//! The teacher's report and the students' pages, as a browser shows them.

pub mod browser;
mod paper;
mod wrong_outputs;

use serde_json::json;

use crate::support::{Desk, LIMITS, needs};

/// Leaves a trace if it ever becomes markup. A file's name can hold it too.
const MARKUP: &str = "\"'><img src=x onerror=window.ran=1><script>window.ran=1";

const DOUBLES: &[(&str, &str)] = &[("1", "2"), ("2", "4"), ("3", "6"), ("4", "8")];

fn read(desk: &Desk, page: &str) -> String {
    std::fs::read_to_string(desk.path(&format!("out/{page}"))).unwrap()
}

fn students_pages(desk: &Desk) -> Vec<String> {
    let files = std::fs::read_dir(desk.path("out/feedback")).unwrap();
    (files.map(|file| file.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|ending| ending == "html"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

/// A C program that reads `n` and then runs `body`.
fn program(body: &str) -> String {
    let includes = "#include <stdio.h>\n#include <stdlib.h>";
    format!("{includes}\nint main() {{ int n; scanf(\"%d\", &n);\n{body}\nreturn 0; }}\n")
}

#[test]
fn markup_in_a_name_source_output_or_compiler_message_stays_text() {
    if !needs("gcc") || !needs("chromium") {
        return;
    }
    let desk = Desk::new();
    let said = |place: &str| format!("{place}</pre></li></title></script>{MARKUP}");
    let [source, output, errors, warning] = ["source", "output", "errors", "warning"].map(said);
    let body =
        format!("// {source}\n#warning {warning:?}\nputs({output:?}); fputs({errors:?}, stderr);");
    desk.problem("double", LIMITS, DOUBLES)
        .submit(&format!("name{MARKUP}.c"), program(&body))
        .submit(&format!("notes{MARKUP}.docx"), "");
    desk.grade("double", &["--out", "out", "--show-tests"])
        .outcome
        .exits(0);

    let own = students_pages(&desk)
        .into_iter()
        .find(|html| html.contains("#warning"));
    for (html, scripts) in [(read(&desk, "report.html"), 1), (own.unwrap(), 0)] {
        // Without its policy, so that the escaping has to hold alone.
        let unguarded = html.replacen("Content-Security-Policy", "None", 1);
        let question = "return {
            ran: 'ran' in window, images: document.images.length, scripts: document.scripts.length,
            text: document.body.textContent,
            messages: [...document.querySelectorAll('pre')].map((pre) => pre.textContent).join(),
        };";
        let page = browser::ask(&desk, &unguarded, question);
        let found = json!([page["ran"], page["images"], page["scripts"]]);
        assert_eq!(found, json!([false, 0, scripts]));
        let shows = |part: &str, words: &str| page[part].as_str().unwrap().contains(words);
        assert!(shows("text", &format!("name{MARKUP}")), "{page:#}");
        assert!(shows("text", &source) && shows("text", &output), "{page:#}");
        assert!(shows("messages", &errors), "{page:#}");
        assert!(
            shows("messages", "warning</pre></li></title></script>"),
            "{page:#}"
        );
    }
}

#[test]
fn the_report_sorts_and_runs_no_other_script() {
    if !needs("gcc") || !needs("chromium") {
        return;
    }
    let desk = Desk::new();
    let right_up_to = |most| program(&format!("printf(\"%d\", n <= {most} ? 2 * n : 0);"));
    desk.problem("double", LIMITS, DOUBLES)
        .submit("s1.c", right_up_to(1))
        .submit("s2.c", right_up_to(4))
        .submit("s3.c", "not C")
        .submit("s10.c", right_up_to(3));
    desk.grade("double", &["--out", "out", "--show-tests"])
        .outcome
        .exits(0);
    let html = read(&desk, "report.html").replace("<main>", "<main><script>window.ran=1</script>");
    let question = "
        const grid = document.querySelector('.grid');
        const after = (column) => {
            grid.tHead.querySelectorAll('button')[column].click();
            return [...grid.tBodies[0].rows].map((row) => row.cells[0].textContent).join(' ');
        };
        return {
            ran: 'ran' in window, styled: window.getComputedStyle(grid).borderCollapse,
            orders: [after(0), after(0), after(3), after(3), after(1).split(' ')[0]],
        };";
    let expected = json!({
        "ran": false,
        "styled": "collapse",
        "orders": ["s1 s2 s3 s10", "s10 s3 s2 s1", "s2 s10 s1 s3", "s3 s1 s10 s2", "s2"],
    });
    assert_eq!(browser::ask(&desk, &html, question), expected);
}

#[test]
fn no_program_can_carry_a_hidden_test_onto_its_page() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let leaks = [
        (
            "output",
            r#"fprintf(fopen("double.out", "w"), "%d", n == 1 ? 2 : -n);"#,
        ),
        (
            "exception",
            r#"fprintf(stderr, "ValueError: %d\n", n); return 1;"#,
        ),
        (
            "file",
            r#"char name[20]; sprintf(name, "%d.out", n); fopen(name, "w");"#,
        ),
    ];
    for (student, body) in leaks {
        let source = program(body).replace("scanf(", "fscanf(fopen(\"double.in\", \"r\"), ");
        desk.submit(&format!("{student}.c"), source);
    }
    let example = "[[group]]\npoints = 0\nexample = true\ntests = [{ file = 'example.in' }]";
    let settings = format!("files = 'double'\n{LIMITS}{example}");
    desk.problem("double", &settings, &[("73519284", "147038568")])
        .write("double/example.in", "1\n")
        .write("double/example.ok", "2\n");

    desk.grade("double", &["--out", "out", "--show-tests"])
        .outcome
        .exits(0);
    assert!(read(&desk, "feedback/output.html").contains("writes -73519284"));

    let flags = ["--out", "out", "--hide-tests"];
    desk.grade("double", &flags).outcome.exits(0);
    let pages = students_pages(&desk);
    assert_eq!(pages.len(), leaks.len());
    for html in pages {
        assert!(
            !html.contains("73519284") && !html.contains("147038568"),
            "{html}"
        );
    }
    assert!(read(&desk, "feedback/exception.html").contains("ValueError: 1"));
    assert!(read(&desk, "report.html").contains("73519284"));
}

#[test]
fn a_students_page_gives_the_mark_and_the_case_in_romanian() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    desk.problem("double", LIMITS, DOUBLES)
        .submit("Ștefan.c", program("printf(\"%d\", n * n);"))
        .submit("Ilinca.c", program("printf(\"%d\", n + n);"));
    let flags = [
        "--out",
        "out",
        "--show-tests",
        "--lang",
        "ro",
        "--scale",
        "10",
    ];
    desk.grade("double", &flags).outcome.exits(0);
    assert!(read(&desk, "feedback/Ilinca.html").contains("Nota<dd>10 "));
    let html = read(&desk, "feedback/Ștefan.html");
    for words in [
        "lang=\"ro\"",
        "Cel mai mic test picat",
        "\"✓\">2<",
        "\"✗\">1<",
    ] {
        assert!(html.contains(words), "no {words:?} in:\n{html}");
    }
    assert!(!html.contains("Ilinca"));
}
