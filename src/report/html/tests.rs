//! What the pages hold and what they must leave out. `tests/cli/pages` opens them in a browser.

use super::*;
use crate::copies::{Passage, SimilarPair};
use crate::grading::fixtures::{class, excerpt, grading, marked, marked_class, problem, result};
use crate::grading::{Grading, JudgedClass};
use crate::model::SourceFile;

fn with_sources(grading: Grading, source: &str) -> Grading {
    grading.with_results(|result| {
        result.files = vec![SourceFile {
            name: "main.cpp".into(),
            bytes: source.to_owned().into(),
        }];
    })
}

#[test]
fn a_students_page_names_no_classmate_and_lacks_the_teachers_message() {
    let class = class(3, 4).with_results(|result| {
        for failure in result.tests.iter_mut().flat_map(|run| &mut run.failure) {
            failure.teacher_message = Some("SECRET".into());
        }
    });
    assert!(
        teacher(&class, &Options::default())
            .unwrap()
            .contains("SECRET")
    );
    let pages = feedback(&class, &Options::default()).unwrap();
    assert_eq!(pages.len(), class.students.len());
    for page in pages {
        assert!(!page.html.contains("SECRET"));
        for student in class.students.iter().map(|row| &row.student) {
            assert_eq!(page.html.contains(&student.name), *student == page.student);
        }
    }
}

#[test]
fn a_students_page_is_the_same_whoever_else_is_in_the_class() {
    let mut class = class(3, 4);
    let among_others = feedback(&class, &Options::default()).unwrap().remove(1);
    class = grading(
        class.problems()[0].clone(),
        vec![class.cloned_results().remove(1)],
    );
    let alone = feedback(&class, &Options::default()).unwrap().remove(0);
    assert_eq!(among_others.html, alone.html);
}

#[test]
fn a_page_that_hides_tests_is_the_same_whatever_they_hold() {
    let page = |secret: &str, secrecy| {
        let mut problem = problem(1, 3);
        let mut result = result(&problem, "Ana", ".WR");
        result.message = Text::verbatim(secret);
        result.findings = vec![crate::grading::fixtures::finding(Text::verbatim(secret))];
        for (test, run) in problem.tests.iter_mut().zip(&mut result.tests).skip(1) {
            (test.name, test.input, test.answer) =
                (secret.into(), excerpt(secret), excerpt(secret));
            let failure = run.failure.as_mut().unwrap();
            (failure.output, failure.stderr) = (excerpt(secret), secret.into());
            failure.message = Text::verbatim(secret);
        }
        let options = Options {
            secrecy,
            ..Options::default()
        };
        feedback(&grading(problem, vec![result]), &options)
            .unwrap()
            .remove(0)
            .html
    };
    assert_eq!(page("123", Secrecy::Hide), page("98765", Secrecy::Hide));
    assert_ne!(page("123", Secrecy::Show), page("98765", Secrecy::Show));
}

#[test]
fn matching_lines_are_marked_on_both_sides() {
    let mut class = with_sources(class(1, 2), "one\ntwo\nthree\n");
    class.judged_mut().copies = crate::grading::fixtures::copies(SimilarPair {
        a: 0,
        b: 1,
        score: 0.916,
        flagged: true,
        passages: vec![Passage { a: 1..=1, b: 3..=9 }],
    });
    let html = teacher(&class, &Options::default()).unwrap();
    let marked = html.split("<li data-sign=\"1\">").skip(1);
    let marked: Vec<_> = marked.map(|rest| rest.split('<').next().unwrap()).collect();
    assert_eq!(marked, ["one", "three"]);
    assert!(html.contains("91%"));

    let header = SourceFile {
        name: "a.h".into(),
        bytes: "four\n".into(),
    };
    class.result_mut(0).files.push(header);
    class.judged_mut().copies.groups[0].closest.passages[0].a = 5..=5;
    let html = teacher(&class, &Options::default()).unwrap();
    assert!(html.contains("<li data-sign=\"1\">four<"));
}

#[test]
fn a_diff_opens_at_the_first_difference() {
    let mut problem = problem(1, 1);
    let mut result = result(&problem, "Ana", "W");
    let lines: String = (1..=60).map(|number| format!("{number}\n")).collect();
    problem.tests[0].answer = excerpt(&lines);
    result.tests[0].failure.as_mut().unwrap().output = excerpt(&lines.replace("50", "x"));
    let html = teacher(&grading(problem, vec![result]), &Options::default()).unwrap();
    for part in ["start=\"47\"", "data-sign=\"✓\">50<", "data-sign=\"✗\">x<"] {
        assert!(html.contains(part), "{part}");
    }
    assert_eq!(html.matches("<li data-sign").count(), 2);
}

#[test]
fn an_incomplete_sandbox_and_several_problems_add_their_sections() {
    let mut class = class(1, 2);
    let has = |class: &Grading, words| teacher(class, &Options::default()).unwrap().contains(words);
    assert!(!has(&class, "sandbox was incomplete") && !has(&class, "id=\"totals\""));
    class.judged_mut().setup.protections.network = false;
    class = marked(
        JudgedClass {
            setup: class.judged.setup.clone(),
            ..class.with_problem(problem(1, 2), result(&problem(1, 2), "Ana", "."))
        },
        None,
    );
    assert!(has(&class, "sandbox was incomplete") && has(&class, "id=\"totals\""));
}

#[test]
fn text_cannot_reorder_the_page_and_a_huge_source_is_cut() {
    let source = format!("a\u{202e}b\n{}", "ă;\n".repeat(100_000));
    let class = with_sources(class(1, 2), &source);
    let html = feedback(&class, &Options::default())
        .unwrap()
        .remove(0)
        .html;
    assert!(html.contains("a\\u{202e}b") && html.contains("391 KB in all"));
    assert_eq!(html.matches("ă;").count(), 999);
}

#[test]
fn a_large_class_makes_a_page_of_modest_size() {
    let problem = problem(10, 45);
    let patterns = ["........W..W", ".", "....................TTTTTTTTTT"];
    let results = (0..300).map(|n| result(&problem, &format!("s{n}"), patterns[n % 3]));
    let class = grading(problem.clone(), results.collect());
    let html = teacher(&class, &Options::default()).unwrap();
    assert!(html.len() < 4 << 20, "{} bytes", html.len());
}

fn assert_in_order(html: &str, parts: &[&str]) {
    let mut rest = html;
    for part in parts {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("no {part} in:\n{rest}")).1;
    }
}

fn first_page(grading: &Grading) -> String {
    feedback(grading, &Options::default())
        .unwrap()
        .remove(0)
        .html
}

/// Ana solves the first problem and fails the second.
fn two_problems() -> Grading {
    let class = grading(problem(1, 2), vec![result(&problem(1, 2), "Ana", ".")]);
    marked(
        class.with_problem(problem(1, 2), result(&problem(1, 2), "Ana", "T")),
        None,
    )
}

#[test]
fn the_teachers_word_is_on_every_page_and_a_student_sees_only_her_own() {
    let (class, options) = (marked_class(), &Options::default());
    let words = [
        ("Zoe", "judged 20, -4 (a penalty of 20%), now 16"),
        ("Zoe", "2 days late"),
        ("Zoe", "line 2: Use <code>long long</code>."),
        ("Zoe", "line 90: Gone."),
        ("Ana", "30 if gramezi.out is read as gramada.out"),
        (
            "Ion",
            "no judged score, +25 (points set by the teacher), now 25",
        ),
    ];
    let (report, pages) = (
        teacher(&class, options).unwrap(),
        feedback(&class, options).unwrap(),
    );
    let sheets = score_sheets(&class, options).unwrap();
    for (owner, words) in words {
        assert!(report.contains(words), "{words}");
        for page in &pages {
            assert_eq!(page.html.contains(words), page.student.name == owner);
        }
        for part in sheets.split("<section") {
            assert_eq!(
                part.contains(words),
                part.contains(&format!("<h1>{owner}<"))
            );
        }
    }
    assert!(pages[0].html.contains(";<em class=\"remarks\">Use <code>"));
    let rows = [
        "Zoe</a>",
        "9B",
        "<s>20</s>",
        "Ana</a>",
        "9A",
        "Ion</a>",
        "Dan</a>",
        "</table>",
    ];
    assert_in_order(
        report
            .split_inclusive("</table>")
            .find(|it| it.contains("sortable grid"))
            .unwrap(),
        &rows,
    );
}

#[test]
fn a_ranking_shares_places_and_a_sheet_gives_each_tests_points_and_time() {
    let mut problem = problem(2, 2);
    problem.groups[0].sums_tests = true;
    let class = [("Ana", ".T.W"), ("Dan", "."), ("Eva", "..W."), ("Ion", ".")];
    let mut results = Vec::from(class.map(|(name, runs)| result(&problem, name, runs)));
    (results[0].groups[0].score, results[0].score) = (5.0, Some(5.0));
    results.insert(0, crate::grading::fixtures::not_judged(&problem, "Ada"));
    let class = grading(problem, results);
    let html = score_sheets(&class, &Options::default()).unwrap();
    let ranking = [
        ">1<", "Dan", ">1<", "Ion", ">3<", "Eva", ">4<", "Ana", ">–<", "Ada",
    ];
    assert_in_order(html.split("id=\"sheet-1").next().unwrap(), &ranking);
    let sheet = [
        "<h1>Ana<",
        "up to 10^1<th>5/10<",
        ">AC<td>0.6 ms<td>5/5<",
        "02<td class=\"TLE\">TLE<td>101 ms<td>0/5<",
        "up to 10^2<th>0/10<",
        ">AC<td>0.6 ms<td><",
        "<h1>Ada<",
    ];
    assert_in_order(&html, &sheet);

    let options = Options {
        secrecy: Secrecy::Hide,
        ..Options::default()
    };
    let html = score_sheets(&class, &options).unwrap();
    assert!(html.contains("<td>#2<") && !html.contains("<td>02<"));
}

#[test]
fn totals_link_to_results_and_columns_and_failed_tests_have_their_names() {
    let html = teacher(&two_problems(), &Options::default()).unwrap();
    let parts = [
        "id=\"totals\"",
        "href=\"#result-0\">10<",
        "href=\"#result-1\">0<",
        "<span>up to 10^1</span></th>",
        "<b title=\"01\">T</b><b title=\"02\">T</b>",
        "id=\"result-1\"",
    ];
    assert_in_order(&html, &parts);
}

#[test]
fn a_page_with_several_problems_starts_with_a_summary() {
    let parts = [
        "href=\"#problem-2\"",
        "it needed more than 0.1 s",
        "id=\"problem-1\"",
        "id=\"problem-2\"",
    ];
    assert_in_order(&first_page(&two_problems()), &parts);
}

#[test]
fn the_headline_is_about_the_test_that_is_shown() {
    let mut problem = problem(1, 5);
    problem.tests[4].input = excerpt("1\n");
    let mut result = result(&problem, "Ana", "W");
    result.message = Text::verbatim("test 01: wrong");
    let html = first_page(&grading(problem, vec![result]));
    assert_in_order(&html, &["class=\"message\">test 05 (input ", "Test 05:"]);
    assert!(!html.contains("test 01"));
}

#[test]
fn romanian_has_a_decimal_comma_and_still_sorts_by_the_number() {
    let cell = |lang| Translator(lang).points(Some(200.0 / 3.0)).cell();
    assert!(cell(Lang::Ro).ends_with("data-key=\"66.66666666666667\">66,67</td>"));
    assert!(cell(Lang::En).ends_with(">66.67</td>"));
}

#[test]
fn a_path_that_starts_a_message_gets_no_capital() {
    let keeps_case = |words| {
        let prose = Translator(Lang::En).prose(&Text::verbatim(words));
        prose.to_string().contains("cased")
    };
    for words in [
        "/tmp/a: no",
        "suma.c was lost",
        "week 1/a.zip: no",
        "`n` is",
    ] {
        assert!(keeps_case(words), "{words}");
    }
    for words in ["cannot read a/b.c: no", "test 01: wrong", "done."] {
        assert!(!keeps_case(words), "{words}");
    }
}

#[test]
fn a_page_sets_code_apart_and_uses_the_students_own_file_name() {
    let mut class = class(1, 2);
    let result = class.result_mut(0);
    result.source = "Ana_1_assignsubmission_file/tema.cpp".into();
    result.files = vec![SourceFile {
        name: "tema.cpp".into(),
        bytes: "int main() {}".into(),
    }];
    result.message = Text::verbatim("main.cpp:3: `a<b` and a lone `");
    result.choice = Some(Text::verbatim("not Ana_1_assignsubmission_file/old.cpp"));
    result.compiler_output = "main.cpp:3:1: warning".into();
    for html in [
        first_page(&class),
        teacher(&class, &Options::default()).unwrap(),
    ] {
        let message = "tema.cpp:3: <code>a&lt;b</code> and a lone `<";
        assert_in_order(
            &html,
            &[message, "tema.cpp:3:1:", "<code>tema.cpp<", "not old.cpp"],
        );
        assert!(!html.contains("main.cpp") && !html.contains("assignsubmission"));
    }
}

#[test]
fn a_report_for_readers_without_a_terminal_names_no_flag() {
    use crate::model::{Doubt, Question};
    let mut class = marked_class();
    class.judged_mut().setup.protections.network = false;
    class.judged_mut().problems[0].assumptions = vec![Text::verbatim("a guess; set --time-limit")];
    class.judged_mut().problems[0].assumed_facts = vec![Text::verbatim("a guess")];
    let fact = Text::verbatim("A near miss.");
    class.review = vec![Question::about(
        &class.cloned_results()[0],
        Doubt::NearLimit,
        fact,
    )];
    for names_no_flag in [false, true] {
        class.names_no_flag = names_no_flag;
        let html = teacher(&class, &Options::default()).unwrap();
        assert!(html.contains("a guess") && html.contains("A near miss."));
        for remedy in ["--time-limit", "--rejudge", "cairn doctor"] {
            assert_eq!(html.contains(remedy), !names_no_flag, "{remedy}");
        }
    }
}
