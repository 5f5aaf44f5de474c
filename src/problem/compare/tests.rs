use std::io::{BufReader, Read};

use proptest::prelude::*;

use super::*;

fn fault(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Option<String> {
    match tokens(answer.as_ref(), output.as_ref()).unwrap() {
        Ruling::Right => None,
        Ruling::Wrong(why) => Some(why.en),
    }
}

#[test]
fn spacing_and_a_byte_order_mark_do_not_matter() {
    for output in [
        "2",
        "2\n",
        "2\r\n",
        "2 \r\r\n",
        "\u{feff}2",
        "\n\t\x0b\x0c2",
    ] {
        assert_eq!(fault("2\n", output), None, "{output:?}");
    }
    assert_eq!(fault("", " \n"), None);
}

#[test]
fn each_fault_is_named() {
    let cases: [(&str, &[u8], &str); 7] = [
        ("13", b"1 3", "line 1: expected `13`, got `1`"),
        ("1 DA", b"1\r\n\r\nda", "line 3: expected `DA`, got `da`"),
        (
            "2",
            b"2\0\xff\x1b",
            r"line 1: expected `2`, got `2\0\xff\u{1b}`",
        ),
        ("2", b"2\xc2\xa0", r"line 1: expected `2`, got `2\u{a0}`"),
        ("5", b" \n", "the output is empty: expected `5`"),
        (
            "5 6",
            b"5\n\n",
            "the output ends early, on line 1: expected `6` next",
        ),
        (
            "5",
            b"5\n6",
            "line 2: extra output `6` after the end of the answer",
        ),
    ];
    for (answer, output, message) in cases {
        assert_eq!(fault(answer, output).as_deref(), Some(message));
    }
}

#[test]
fn a_giant_word_is_quoted_where_it_differs() {
    let giant = |end: &'static [u8]| BufReader::new(io::repeat(b'7').take(1 << 20).chain(end));
    assert_eq!(tokens(giant(b""), giant(b"\n")).unwrap(), Ruling::Right);
    let Ruling::Wrong(why) = tokens(giant(b""), giant(b"1")).unwrap() else {
        panic!("accepted");
    };
    assert_eq!(why.en, "line 1: expected `…77777777`, got `…777777771`");
    let cut = format!("line 1: expected `1`, got `{}…`", "7".repeat(32));
    assert_eq!(fault("1", "7".repeat(99)), Some(cut));
}

#[test]
fn each_mode_minds_what_it_should() {
    let rules = TokenRules::default();
    let any_case = Mode::Tokens(TokenRules {
        ignore_case: true,
        ..rules
    });
    let spaces = Mode::Tokens(TokenRules {
        exact_spaces: true,
        ..rules
    });
    let absolute = Mode::Tokens(TokenRules {
        absolute_tolerance: Some(0.01),
        ..rules
    });
    let relative = Mode::Tokens(TokenRules {
        relative_tolerance: Some(0.01),
        ..rules
    });
    let (long, word) = (format!("1.{}1 x", "0".repeat(99)), "w".repeat(3000));
    for (mode, answer, right, wrong) in [
        (any_case, "Da ă", &["dA ă"][..], &["Da Ă", "nu ă"][..]),
        (
            spaces,
            "1 2\n",
            &["1 2\n"],
            &["1 2", "1  2\n", " 1 2\n", "1\t2\n"],
        ),
        (
            absolute,
            "1 x",
            &["1.005 x", "+.1e1 x", &long],
            &["1.02 x", "nan x", "inf x", "1 X", "1,0 x"],
        ),
        (absolute, "inf", &["inf"], &["1e999", "infinity"]),
        (absolute, &word, &[&word], &[&word[1..]]),
        (
            relative,
            "-1000 0",
            &["-1009 -0.0"],
            &["-1011 0", "-1000 0.001", "-1e999 0"],
        ),
        (
            Mode::Lines(TokenRules::default()),
            "a b\nc\n",
            &["a b \r\nc", "a b\nc\n\n"],
            &["a b c", "a  b\nc", "a b\n\nc", "a b\n c"],
        ),
        (Mode::Exact, "a\n", &["a\n"], &["a", "a\r\n", "a\n\n", ""]),
    ] {
        for output in right.iter().chain(wrong) {
            for buffer in [1, 3, 4096] {
                let reader = BufReader::with_capacity(buffer, output.as_bytes());
                let ruling = by(mode, answer.as_bytes(), reader).unwrap();
                assert_eq!(
                    ruling == Ruling::Right,
                    right.contains(output),
                    "{mode:?} {output:?}"
                );
            }
        }
    }
}

fn is_within(rules: TokenRules, answer: &str, output: &str) -> bool {
    by(Mode::Tokens(rules), answer.as_bytes(), output.as_bytes()).unwrap() == Ruling::Right
}

#[test]
fn a_tolerance_finer_than_a_double_lets_no_other_number_pass() {
    for tolerance in [0.0, 1e-6] {
        let rules = TokenRules {
            absolute_tolerance: Some(tolerance),
            ..TokenRules::default()
        };
        assert!(is_within(rules, "9000000000000000", "9e15"));
        assert!(!is_within(rules, "9000000000000000", "9000000000000001"));
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::config(1))]

    /// All numbers are counted in units of their last decimal place, so the edge is known exactly.
    #[test]
    fn an_error_of_exactly_the_tolerance_passes_and_one_unit_more_does_not(
        thousands in -100_000_000_000..100_000_000_000i64,
        shrink in 0..11u32,
        tolerance in 1..1000i64,
        places in 0..12u32,
        sign in prop::sample::select(vec![-1, 1]),
    ) {
        let thousands = thousands / 10i64.pow(shrink);
        let written = |units: i64| format!("{units}e-{places}");
        let absolute = TokenRules {
            absolute_tolerance: written(tolerance).parse().ok(),
            ..TokenRules::default()
        };
        let relative = TokenRules {
            relative_tolerance: format!("{tolerance}e-3").parse().ok(),
            ..TokenRules::default()
        };
        let answer = 1000 * thousands;
        for (rules, edge) in [(absolute, tolerance), (relative, tolerance * thousands.abs())] {
            let passes = |error| is_within(rules, &written(answer), &written(answer + sign * error));
            prop_assert!(passes(edge) && !passes(edge + 1), "{rules:?}");
        }
    }

    #[test]
    fn it_agrees_with_splitting_whatever_the_buffers(
        answer in "((a{30})?[ab]{0,4}[ \n]){0,4}",
        insert in "[a \n]{0,2}",
        place in 0..140usize,
        buffer in 1..40usize,
    ) {
        let mut output = answer.clone();
        output.insert_str(place % (answer.len() + 1), &insert);
        let ruling = tokens(answer.as_bytes(), BufReader::with_capacity(buffer, output.as_bytes()));
        let same = answer.split_whitespace().eq(output.split_whitespace());
        prop_assert_eq!(ruling.unwrap() == Ruling::Right, same);

        let reader = BufReader::with_capacity(buffer, output.as_bytes());
        let ruling = by(Mode::Lines(TokenRules::default()), answer.as_bytes(), reader);
        let [expected, got] = [&answer, &output].map(|text| text.trim_end().lines().map(str::trim_end));
        prop_assert_eq!(ruling.unwrap() == Ruling::Right, expected.eq(got));
    }
}
