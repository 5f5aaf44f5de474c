use std::time::Duration;

use insta::assert_snapshot;
use proptest::prelude::*;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::page::Page;
use super::{json, markdown, terminal, units};
use crate::copies::SimilarPair;
use crate::grading::fixtures::{
    class, excerpt, finding, grading, judged, marked, marked_class, not_compiled, problem, result,
};
use crate::grading::{Grading, JudgedClass};
use crate::model::{Lang, MIB, Place, SourceFile, Text, Verdict};

const HOSTILE: &str = "\x1b]0;title\x07\x1b[2J\u{9b}31m\u{202e}\r\x7f";
const STATEMENT: &str = "# Grămada\n\nTwo players take **pieces** from a *heap*, each at most twice \
    as many as the other just took. See [the rules](rules.md).\n\n## Limits\n\n\
    - `2 <= N`, and a line that is long enough to need a second row\n  1. first\n  2. second\n- last\n\n\
    ```\n17\n\t4\n```\n\n| group | N | note |\n| --- | --- | --- |\n\
    | mică | 30 | any method at all will do for this one |\n\n> Quoted.\n";

fn coloured(grading: &Grading, lang: Lang, width: usize) -> String {
    let mut out = Vec::new();
    terminal::write(&mut Page::new(&mut out, width, lang), grading).unwrap();
    String::from_utf8(out).unwrap()
}

fn plain(grading: &Grading, lang: Lang, width: usize) -> String {
    anstream::adapter::strip_str(&coloured(grading, lang, width)).to_string()
}

fn statement(text: &str, width: usize) -> String {
    let mut out = anstream::StripStream::new(Vec::new());
    markdown::write(&mut Page::new(&mut out, width, Lang::En), text).unwrap();
    String::from_utf8(out.into_inner()).unwrap()
}

fn json_text(grading: &Grading) -> String {
    let mut out = Vec::new();
    json::write(&mut out, &json::document(grading, Lang::En)).unwrap();
    String::from_utf8(out).unwrap()
}

fn single(pattern: &str) -> Grading {
    let problem = problem(3, 2);
    let result = result(&problem, "s03", pattern);
    grading(problem, vec![result])
}

fn with_outputs(expected: &str, actual: &str) -> Grading {
    let mut grading = single("W.....");
    grading.judged_mut().problems[0].tests[0].answer = excerpt(expected);
    grading.result_mut(0).tests[0]
        .failure
        .as_mut()
        .unwrap()
        .output = excerpt(actual);
    grading
}

/// A class and a single submission, with `text` wherever a student can put some.
fn with_student_text(text: &str) -> [Grading; 2] {
    let mut class = class(6, 7);
    class.judged_mut().skipped[0].path = text.into();
    let class = class.with_results(|result| {
        result.student.id = Some(result.source.clone());
        result.student.name = text.into();
        result.source = text.into();
        result.compiler_output = text.into();
        result.message = Text::verbatim(text);
        result.findings = vec![finding(Text::verbatim(text))];
        for failure in result.tests.iter_mut().flat_map(|test| &mut test.failure) {
            failure.message = Text::verbatim(text);
            failure.output = excerpt(text);
            failure.stderr = text.into();
        }
    });
    let mut one = grading(
        class.problems()[0].clone(),
        vec![class.cloned_results().remove(1)],
    );
    one.judged_mut().skipped = class.judged.skipped.clone();
    [one, class]
}

#[test]
fn one_submission() {
    assert_snapshot!(plain(&single("..WWtT"), Lang::En, 80));
}

#[test]
fn tests_without_scores_keep_their_groups() {
    let mut grading = single("W.....");
    grading.result_mut(0).groups.clear();
    assert!(plain(&grading, Lang::En, 80).contains("\nup to 10^2\n"));
    let page = super::html::teacher(&grading, &Default::default()).unwrap();
    assert!(page.contains("<td>up to 10^2<td"));
}

#[test]
fn one_crash_in_romanian_without_a_sandbox() {
    let mut grading = single("R.....");
    grading.judged_mut().setup.protections.reading = false;
    grading.judged_mut().setup.toolchains = class(1, 1).judged.setup.toolchains.clone();
    assert_snapshot!(plain(&grading, Lang::Ro, 60));
}

#[test]
fn one_compile_error() {
    let results = vec![not_compiled(&problem(1, 1), "s20")];
    assert_snapshot!(plain(&grading(problem(1, 1), results), Lang::En, 80));
}

#[test]
fn outputs_of_several_lines_get_a_diff() {
    let grading = with_outputs("1\n2\n3\n4\n5\n6\n", "1 \r\n2\n3\n4\n9\n6");
    assert_snapshot!(plain(&grading, Lang::En, 80));
}

#[test]
fn the_cut_end_of_an_excerpt_is_not_a_difference() {
    let grading = with_outputs(&"123456\n".repeat(200), &"123456\r\n".repeat(200));
    let report = plain(&grading, Lang::En, 80);
    assert!(
        report.contains("in all") && !report.contains("- expected"),
        "{report}"
    );
}

#[test]
fn a_class() {
    assert_snapshot!(plain(&class(6, 7), Lang::En, 80));
}

#[test]
fn a_class_with_hundreds_of_tests() {
    assert_snapshot!(plain(&class(5, 90), Lang::Ro, 80));
}

#[test]
fn each_problem_gets_its_own_table() {
    let grading = single("W");
    let mut other = problem(1, 3);
    (other.name, other.title) = ("nim".into(), Text::verbatim("Nim"));
    let grading = marked(
        grading.with_problem(other.clone(), result(&other, "s03", ".")),
        None,
    );
    assert_snapshot!(plain(&grading, Lang::En, 80));
}

#[test]
fn namesakes_are_told_apart_wherever_they_are_named() {
    let problem = problem(1, 3);
    let students = [("Ana", ".", "1"), ("Ana", "W", "2"), ("Dan", "W", "3")];
    let results = students.map(|(name, pattern, id)| {
        let mut result = result(&problem, name, pattern);
        result.student.id = Some(id.into());
        result
    });
    let mut grading = grading(problem, results.into());
    grading.judged_mut().copies = crate::grading::fixtures::copies(SimilarPair {
        a: 1,
        b: 2,
        score: 0.9,
        flagged: true,
        passages: Vec::new(),
    });
    let report = plain(&grading, Lang::En, 80);
    for line in ["Ana (1)  10  AC", "Ana (2), Dan: ", "90%  Ana (2), Dan\n"] {
        assert!(report.contains(line), "{line} in {report}");
    }
    let parsed: Value = serde_json::from_str(&json_text(&grading)).unwrap();
    assert_eq!(parsed["mistakes"][0]["student_ids"], json!(["2", "3"]));
    assert_eq!(parsed["copies"][0]["a_id"], "2");
    assert_eq!(parsed["copies"][0]["b_id"], "3");
}

#[test]
fn a_student_who_sent_nothing_is_no_submission() {
    let grading = class(1, 2).with_results(|result| {
        if result.verdict == Verdict::NotJudged {
            result.verdict = Verdict::NotSubmitted;
        }
    });
    assert!(plain(&grading, Lang::En, 80).contains("Submissions: 5."));
}

#[test]
fn students_cannot_command_the_terminal() {
    let colour = regex_lite::Regex::new("\x1b\\[[0-9]+m").unwrap();
    for grading in with_student_text(HOSTILE) {
        let report = coloured(&grading, Lang::En, 200);
        assert!(report.contains(r"\x1b]0;title\x07\x1b[2J\x9b31m\u{202e}\r\x7f"));
        let json = json_text(&grading);
        let all = format!("{}{json}", colour.replace_all(&report, ""));
        assert!(
            all.chars()
                .all(|c| c == '\n' || !crate::base::encoding::is_unsafe(c))
        );
        let parsed: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(parsed["results"][0]["student"], HOSTILE);
    }
}

#[test]
fn the_teachers_word_is_in_the_terminal() {
    let mut class = marked_class();
    assert_snapshot!(plain(&class, Lang::En, 80));
    class.students.truncate(1);
    let report = plain(&class, Lang::Ro, 80);
    for words in [
        "la evaluare 20, -4 (o penalizare de 20%), acum 16",
        "linia 2: Use",
    ] {
        assert!(report.contains(words), "no {words} in {report}");
    }
}

#[test]
fn the_teachers_word_is_in_the_json() {
    let parsed: Value = serde_json::from_str(&json_text(&marked_class())).unwrap();
    let fields = ["judged_score", "score", "late", "days_late"];
    let of = |at: usize| json!(fields.map(|field| &parsed["results"][at][field]));
    assert_eq!(
        json!([of(2), of(0)]),
        json!([[null, 25, false, null], [20, 16, true, 2]])
    );
    assert_eq!(parsed["results"][0]["adjustment"]["change"], -4);
    let slip = json!({ "slip": "gramezi.out is read as gramada.out", "score": 30 });
    assert_eq!(parsed["results"][1]["if_forgiven"], slip);
    assert_eq!(parsed["students"][0]["class"], "9B");
}

#[test]
fn json_fields() {
    let class = class(1, 2);
    let JudgedClass {
        problems,
        skipped,
        setup,
        ..
    } = (*class.judged).clone();
    let rest = judged(problems, class.cloned_results().split_off(3));
    let grading = marked(
        JudgedClass {
            skipped,
            setup,
            ..rest
        },
        None,
    );
    let parsed: Value = serde_json::from_str(&json_text(&grading)).unwrap();
    assert_snapshot!(serde_json::to_string_pretty(&parsed).unwrap());
}

#[test]
fn whole_scores_are_integers() {
    let scores = [30.0, 0.1 * 3.0 * 100.0, -0.0, 12.5];
    assert_eq!(
        json!(scores.map(json::Number)).to_string(),
        "[30,30,0,12.5]"
    );
    assert_eq!(scores.map(units::points), ["30", "30", "0", "12.5"]);
}

#[test]
fn what_broke_a_limit_never_shows_within_it() {
    let just_over = |ms| Duration::from_millis(ms) + Duration::from_nanos(1);
    let shown = [5, 100, 999, 1000, 2500].map(|ms| units::duration(just_over(ms)));
    assert_eq!(shown, ["5.1 ms", "101 ms", "1.00 s", "1.01 s", "2.51 s"]);
    assert_eq!(units::milliseconds(just_over(100)), 100.1);
    assert_eq!(units::duration(Duration::from_millis(100)), "100 ms");
    assert_eq!(
        [16 * MIB, 16 * MIB + 1].map(units::size),
        ["16.0 MB", "16.1 MB"]
    );
}

#[test]
fn a_statement() {
    assert_snapshot!(statement(STATEMENT, 50));
    let from_windows = format!("\u{feff}{}", STATEMENT.replace('\n', "\r\n"));
    assert_eq!(statement(&from_windows, 50), statement(STATEMENT, 50));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..crate::base::seeded::config(2) })]

    #[test]
    fn nothing_overruns_the_width(
        text in "[a-zăș山😀❤\u{fe0f}\u{301}\x1b\t\n #*|-]{0,150}",
        width in 20_usize..130,
        groups in 1_usize..60,
        tests_in_group in 0_usize..12,
    ) {
        let [one, many] = with_student_text(&text);
        let reports = [one, many, class(groups, tests_in_group)].map(|g| plain(&g, Lang::Ro, width));
        let all = reports.concat() + &statement(&format!("{STATEMENT}\n{text}"), width);
        for line in all.lines() {
            prop_assert!(line.width() <= width, "{line:?}");
        }
    }
}

#[test]
fn every_report_shows_assumptions_and_both_ends_of_a_dialogue() {
    let dialogue = format!("< opening\n{}> closing\n", "> 1\n< no\n".repeat(40));
    let mut grading = with_outputs("unshown", &dialogue);
    grading.judged_mut().problems[0].io = crate::model::Io::Interactive;
    grading.judged_mut().problems[0].assumptions = vec![crate::model::Text::verbatim("a guess")];
    let page = super::html::teacher(&grading, &Default::default()).unwrap();
    let json = json_text(&grading);
    assert!(json.contains(r#""transcript":"< opening\n"#), "{json}");
    for report in [plain(&grading, Lang::En, 80), json, page] {
        for words in ["a guess", " opening", " closing"] {
            assert!(report.contains(words), "no {words} in {report}");
        }
        assert!(!report.contains("unshown"), "{report}");
    }
}

#[test]
fn a_finding_stands_under_its_line_with_what_it_costs() {
    let grading = single("W.....").with_results(|result| {
        let (file, line) = ("sum.cpp".to_owned(), 2);
        result.files = vec![SourceFile {
            name: file.clone(),
            bytes: b"int s;\n\t  s += x;\n".as_slice().into(),
        }];
        let mut finding = finding(Text::verbatim("It has no first value."));
        finding.would_score = Some(30.0);
        result.findings = vec![finding.at(Some(Place { file, line }))];
    });
    let shown = plain(&grading, Lang::En, 80);
    let expected = "Line 2: s += x;\n        It has no first value.\n        \
                    With this mended, the program would score 30.\n";
    assert!(shown.contains(expected), "{shown}");
    let page = super::html::teacher(&grading, &Default::default()).unwrap();
    assert!(
        page.contains("<b>Line 2:</b> <code>s += x;</code>"),
        "{page}"
    );
    assert!(page.contains(r#"<em class="hint">It has no first value.</em>"#));
    assert!(page.contains("The class by cause"));
}

#[test]
fn outputs_that_look_alike_show_their_white_space() {
    let grading = with_outputs("1 2\n", "1\t2\n");
    let shown = plain(&grading, Lang::En, 80);
    assert!(
        shown.contains("expected  1·2\n  output    1→2\n"),
        "{shown}"
    );
    let page = super::html::teacher(&grading, &Default::default()).unwrap();
    assert!(page.contains(r#"1<span class="odd">→</span>2"#), "{page}");
}
