//! Each test gives a source and its outputs, and checks the kind and the line that are named.

use proptest::prelude::*;

use crate::diagnose::{Case, Tests};
use crate::grading::fixtures::{self, excerpt};
use crate::language::Languages;
use crate::model::{Finding, Io, Matching, SourceFile};

/// Each run is an output and its answer. The first that differs is explained.
fn findings(
    language: &str,
    source: &str,
    runs: &[(&str, &str)],
    matching: Matching,
) -> Vec<Finding> {
    static LANGUAGES: std::sync::LazyLock<Languages> =
        std::sync::LazyLock::new(|| Languages::load(None).unwrap());
    let mut problem = fixtures::problem(1, runs.len());
    problem.io = Io::Standard;
    let symbol = |(output, answer): &(&str, &str)| if output == answer { '.' } else { 'W' };
    let mut result = fixtures::result(&problem, "Ana", &String::from_iter(runs.iter().map(symbol)));
    result.language = language.into();
    result.files = vec![SourceFile {
        name: "main".into(),
        bytes: source.to_owned().into(),
    }];
    for ((test, run), (output, answer)) in problem.tests.iter_mut().zip(&mut result.tests).zip(runs)
    {
        (test.answer, test.matching) = (excerpt(answer), matching);
        if let Some(failure) = &mut run.failure {
            failure.output = excerpt(output);
        }
    }
    super::in_excerpts(&Case::new(&result, &problem, &LANGUAGES, Tests::All).unwrap())
}

/// Such as `padding@2`, for line 2.
fn summary(findings: &[Finding]) -> String {
    let one = |finding: &Finding| match &finding.place {
        Some(place) => format!("{}@{}", finding.kind.code(), place.line),
        None => finding.kind.code().into(),
    };
    Vec::from_iter(findings.iter().map(one)).join(" ")
}

fn on_tests(language: &str, source: &str, runs: &[(&str, &str)]) -> String {
    summary(&findings(language, source, runs, Matching::AsText))
}

fn said(language: &str, source: &str, output: &str, answer: &str) -> String {
    on_tests(language, source, &[(output, answer)])
}

#[test]
fn a_label_is_traced_to_its_line_in_each_language() {
    for (language, source) in [
        ("c", "int s;\nprintf(\"Sum: %d.\\n\", s);"),
        ("cpp", "int s;\ncout << \"Sum: \" << s << '.' << endl;"),
        ("python", "s = 1\nprint(f\"Sum: {s}.\")"),
        ("python", "s = 1\nprint('Sum:', s, end='.')"),
        ("pascal", "begin\nWriteLn('Sum: ', s, '.');"),
        ("java", "int s;\nSystem.out.println(\"Sum: \" + s + \".\");"),
        ("rust", "let s = 1;\nprintln!(\"Sum: {s}.\");"),
        ("javascript", "let s;\nconsole.log(`Sum: ${s}.`);"),
    ] {
        assert_eq!(
            said(language, source, "Sum: 7.\n", "7\n"),
            "prompt@2",
            "{source}"
        );
    }
}

#[test]
fn a_prompt_does_not_hide_a_second_fault() {
    let source = "printf(\"n=\");\nprintf(\"%f\\n\", x);";
    assert_eq!(
        said("c", source, "n=2.500000\n", "2.50\n"),
        "prompt@1 decimals@2"
    );
    let says_more = |output| {
        let found = findings("c", source, &[(output, "7")], Matching::AsText);
        found[0]
            .message()
            .en
            .contains("differs from the answer too")
    };
    assert!(says_more("n=8") && !says_more("n=7"));
}

#[test]
fn words_that_are_an_answer_are_not_extra_text() {
    let min = r#"printf("min: %d\n", lo);"#;
    assert_eq!(said("c", min, "min: 0\n", "min: 1\n"), "");
    assert_eq!(
        said("c", r#"puts("IMPOSSIBLE");"#, "IMPOSSIBLE\n", "4\n"),
        ""
    );
    let sometimes = [("bad 3", "4"), ("5", "5")];
    assert_eq!(on_tests("c", r#"printf("bad ");"#, &sometimes), "");
    let other_label = r#"printf("least: %d\n", lo);"#;
    assert_eq!(said("c", other_label, "least: 0\n", "min: 1\n"), "");
}

#[test]
fn spacing() {
    let source = "int a;\nprintf(\"%d%d\", a, b);";
    assert_eq!(said("c", source, "12", "1 2\n"), "spacing@2");
    assert_eq!(
        said("c", "puts(\"\");\nprintf(\"* \");", "* * \n", "**\n"),
        "spacing@2"
    );
    assert_eq!(
        said("c", "int a;\nprintf(\"%d/n\", a);", "1/n2/n", "1\n2\n"),
        "spacing@2"
    );
    for (output, answer, fault) in [
        ("12", "1\n2", "a line break is missing"),
        ("1\n\n2", "1\n2", "a line break too many"),
        ("1 2", "1\t2", "a tab is missing"),
        ("1", "1\n", "the last line break"),
        ("1 \n23", "1\n2 3", "a space is missing"),
        ("1 \n 2", "1\n2", "a space too many"),
    ] {
        let found = findings("c", source, &[(output, answer)], Matching::AsText);
        assert!(found[0].message().en.contains(fault), "{found:?}");
    }
}

#[test]
fn letters_and_signs() {
    let yes = "if ok:\n  print('Yes')";
    assert_eq!(said("python", yes, "Yes\n", "YES\n"), "letter-case@2");
    assert_eq!(said("python", yes, "Yes\n", "NO\n"), "");
    let one = "print('imposible')";
    assert_eq!(said("python", one, "imposible", "impossible"), "wording@1");
    let both = "print('possible' if ok else 'impossible')";
    assert_eq!(said("python", both, "possible", "impossible"), "");
    assert_eq!(
        said("python", "print('least', x)", "least 3", "min 3"),
        "wording@1"
    );
    assert_eq!(said("python", "print(x)", "3", "min 3"), "missing-text@1");
    assert_eq!(said("python", "print(v)", "[1, 2]", "1 2"), "punctuation@1");
    assert_eq!(said("python", "print(v)", "2,5", "2.5"), "punctuation@1");
    assert_eq!(said("python", "print(v)", "-2", "2"), "");
}

#[test]
fn numbers() {
    let number = |output, answer| said("cpp", "int x;\ncout << x;", output, answer);
    assert_eq!(number("0:1:0", "00:01:00"), "padding@2");
    assert_eq!(number("2.5", "2.50"), "decimals@2");
    assert_eq!(number("0.666667", "0.67"), "decimals@2");
    assert_eq!(number("1.23457e+06", "1234567"), "decimals@2");
    assert_eq!(number("2.00", "2.50"), "decimals");
    assert_eq!(number("2.4", "2"), "");
    assert_eq!(number("2.6", "2.50"), "");
    assert_eq!(number("0:2:0", "00:01:00"), "");
    assert_eq!(
        number("9988888888888888888887", "9988888888888888888888"),
        ""
    );
}

#[test]
fn a_line_is_named_only_if_no_other_could_have_written_it() {
    let two = "cout << a;\ncout << b;";
    assert_eq!(said("cpp", two, "1\n2.5", "1\n2.50"), "decimals");
    let formats =
        "printf(\"%d\\n\", a);\nprintf(\"%.1f\\n\", b);\nfprintf(stderr, \"%.1f\\n\", b);";
    assert_eq!(said("c", formats, "1\n2.5\n", "1\n2.50\n"), "decimals@2");
}

#[test]
fn values() {
    for (output, answer, kind) in [
        ("[2, 1]", "[1, 2]", "order"),
        ("no\nno", "no", "extra-values@1"),
        ("0 1 2", "1 2", "extra-values@1"),
        ("1 2", "1 2 3", "missing-text"),
        ("1 2 4", "1 2 3 4", "missing-text"),
        ("bcdef", "abcdef", "missing-text"),
        ("12", "123", ""),
        ("*\n**", "*\n**\n***", "missing-text"),
        ("**\n**", "*\n**\n***", ""),
        ("2", "1 2 3", ""),
        ("\n", "1", "missing-text"),
        ("ab\0", "ab", "unprintable@1"),
        ("None", "3", "no-value@1"),
        ("None", "None 3", "missing-text"),
    ] {
        assert_eq!(said("python", "print(x)", output, answer), kind, "{output}");
    }
    assert_eq!(said("c", "puts(s);", "ab˙", "ab"), "unprintable@1");
    assert_eq!(said("c", "puts(\"ș\");", "ș", "s"), "");
}

#[test]
fn an_extra_value_is_traced_only_to_the_one_line_that_fits() {
    let source = "printf(\"%s\\n\", s);\nprintf(\"%d\\n\", n);";
    assert_eq!(said("c", source, "ab\n2\n", "ab\n"), "extra-values@2");
    let alike = "printf(\"%d \", a);\nprintf(\"%d \", b);";
    assert_eq!(said("c", alike, "1 2 ", "1"), "extra-values");
}

#[test]
fn a_trend_takes_several_tests() {
    let trend = |runs| on_tests("python", "print(x)", runs);
    assert_eq!(trend(&[("2", "1"), ("5", "4"), ("9", "8")]), "off-by-one");
    assert_eq!(trend(&[("2", "1"), ("5", "4"), ("9", "7")]), "");
    assert_eq!(trend(&[("2", "1"), ("5", "4")]), "");
    assert_eq!(
        trend(&[("no", "yes"), ("yes", "no"), ("no", "yes")]),
        "opposite"
    );
    assert_eq!(trend(&[("0", "7"), ("0", "4"), ("0", "9")]), "same-output");
}

#[test]
fn what_the_comparison_allows_is_not_blamed() {
    let under = |matching, output, answer| {
        summary(&findings(
            "c",
            r#"printf("n=");"#,
            &[(output, answer)],
            matching,
        ))
    };
    assert_eq!(under(Matching::ByChecker, "2 1", "1 2"), "");
    assert_eq!(under(Matching::ByChecker, "n=2 1", "1 2"), "prompt@1");
    assert_eq!(under(Matching::WithTolerance, "0.3", "0.3333"), "decimals");
    assert_eq!(under(Matching::WithTolerance, "1.0 0.3349", "1 0.33"), "");
}

proptest! {
    #![proptest_config(crate::base::seeded::config(3))]

    #[test]
    fn any_text_is_safe_and_no_plain_wording_quotes_it(
        language in "c|cpp|pascal|python",
        source in r#"(printf\(|print\(|cout<<|\)|;|,|"zq ?"|"%\.1f%d"|"\\|"ș\{\}\\n"|'-'|x){0,12}"#,
        output in r"(zq|ZQ|ș|7777|0|-|\.|,|/n|\x00|\u{feff}| |\r|\n){0,6}",
        answer in r"(zq|ZQ|ș|7777|0|-|\.|,|\u{feff}| |\r|\n){0,4}",
    ) {
        for finding in findings(&language, &source, &[(&output, &answer)], Matching::AsText) {
            let plain = format!("{:?}", finding.wordings().0).to_lowercase();
            prop_assert!(!plain.contains("zq") && !plain.contains("7777"), "{plain}");
        }
    }
}

#[test]
fn a_drawing_that_is_upside_down_is_not_called_badly_spaced() {
    let source = "putchar('*');";
    assert_eq!(
        said("c", source, "  *\n **\n***\n", "***\n **\n  *\n"),
        "order"
    );
}

#[test]
fn a_mistyped_line_break_is_named_beside_another_mistake() {
    assert_eq!(
        said("c", "printf(\"%d/n\", b);", "2/n", "1\n2\n"),
        "spacing@1"
    );
    assert_eq!(
        said("c", "printf(\"yes/no? %d\", b);", "yes/no? 2", "2\n"),
        "prompt@1"
    );
}
