use proptest::prelude::*;

use super::*;
use crate::model::Ruling;
use crate::problem::compare::TokenRules;

#[test]
fn literals_are_read_however_they_are_spelled() {
    for (typed, written) in [
        (" [ 1,+2 , -007, ]", "[1, 2, -7]"),
        ("(1,)", "(1,)"),
        ("(1)", "1"),
        ("1_000", "1000"),
        ("-0", "0"),
        ("2.50e1", "25.0"),
        ("[true, False, null]", "[True, False, None]"),
        (r#"'a"\x41\u0103\n'"#, r#""a\"Aă\n""#),
        (
            "{'a': {1, 2}, 2: set(), 3: {}}",
            r#"{"a": {1, 2}, 2: set(), 3: {}}"#,
        ),
    ] {
        assert_eq!(Value::parse(typed).unwrap().to_string(), written);
    }
    for other in [
        "",
        "1 2",
        "[1",
        "2**3",
        "1+2",
        "x",
        "{1, 2: 3}",
        "'a",
        "0x10",
        "1,5",
    ] {
        assert_eq!(Value::parse(other), None, "{other}");
    }
    assert_eq!(Value::parse(&"[".repeat(100_000)), None);
}

#[test]
fn values_are_compared_and_not_their_texts() {
    let same = |answer, given| same_value(TokenRules::default(), answer, given);
    for (answer, given) in [
        ("True", "1"),
        ("5", "5.0"),
        ("0", "-0.0"),
        ("0.3", "0.30000000000000004"),
        ("2.0", "2"),
        ("2.9999999999999996", "3"),
        ("1e30", "1.0000001e30"),
        ("{1, 2, 10}", "{10, 2.0, 1}"),
        ("{'a': 1, 'b': 2}", "{\"b\": 2, \"a\": 1}"),
        ("YES", "'YES'"),
        ("nan", "nan"),
        ("Point(1, 2)", "Point(1, 2)\n"),
    ] {
        assert!(same(answer, given), "{answer} {given}");
    }
    for (answer, given) in [
        ("True", "2"),
        ("5", "'5'"),
        ("1000000000", "1000000000.5"),
        ("9007199254740993", "9007199254740992.0"),
        ("9007199254740993", "9007199254740992"),
        ("0.3", "0.3001"),
        ("479001600.0", "479002000.0"),
        ("1000000.5", "1000000"),
        ("1.0", "inf"),
        ("[1, 2]", "(1, 2)"),
        ("[1, 2]", "[1, 2, 3]"),
        ("'a b'", "'a  b'"),
        ("'a'", "'A'"),
        ("None", "0"),
        ("{'a': 1}", "{'a': 2}"),
    ] {
        assert!(!same(answer, given), "{answer} {given}");
    }
}

#[test]
fn a_long_value_is_clipped_and_its_first_difference_named() {
    let list = |last| format!("[{}{last}]", "1, ".repeat(50));
    let Ruling::Wrong(why) = rule(TokenRules::default(), "f()", &list(2), &list(3)) else {
        panic!()
    };
    assert!(
        why.en.ends_with("…`; at index 50 it has `3`, not `2`"),
        "{why}"
    );
}

#[test]
fn the_tests_decide_the_languages_and_the_names() {
    let of = |tests: &[&str]| {
        let tests = Vec::from_iter(tests.iter().map(|it| it.to_string()));
        Calls::new(&tests, &["top".into()])
    };
    let suited = |calls: Calls| ["python", "java", "pascal", "rust"].map(|it| calls.suits(it));
    assert_eq!(suited(of(&["f(1, 'a');"])), [true, true, true, false]);
    assert_eq!(suited(of(&["f(1)", "g([])"])), [true, true, false, false]);
    for python in ["f((1, 2))", "f(10**9)", "f(k=1)", "f(99999999999999999999)"] {
        assert_eq!(suited(of(&[python])), [true, false, false, false]);
    }
    assert_eq!(
        of(&["sorted(top([1]).copy())", "max(k=1)"]).names,
        ["top", "max"]
    );
    let calls = of(&["f(1)"]);
    let allowed = ["f(2)", "f(1, 2)", "g(1)", "f(open('x'))"].map(|it| calls.allows(it));
    assert_eq!(allowed, [true, false, false, false]);
}

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::Boolean),
        any::<i128>().prop_map(|it| Value::Whole(it.to_string())),
        any::<f64>().prop_map(Value::Real),
        "[a\"'\\\\\n\u{1}\u{85}ă😀 ]{0,6}".prop_map(Value::Text),
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        let items = || prop::collection::vec(inner.clone(), 0..4);
        prop_oneof![
            items().prop_map(Value::List),
            items().prop_map(Value::Tuple),
            items().prop_map(Value::Set),
            prop::collection::vec((inner.clone(), inner.clone()), 0..3).prop_map(Value::Dictionary),
        ]
    })
}

proptest! {
    #![proptest_config(crate::base::seeded::config(26))]

    #[test]
    fn a_value_is_read_back_as_it_was_written(value in any_value()) {
        let written = value.to_string();
        prop_assert_eq!(Value::parse(&written), Some(value));
        prop_assert!(same_value(TokenRules::default(), &written, &written));
    }
}
