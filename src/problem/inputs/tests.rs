use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::base::seeded;

/// Between them, these use all of the language.
const DESCRIPTIONS: &[&str] = &[
    "n 0..2*10^9",
    "n 1..300, k 1..n\na[n] -10^9..10^9 sorted\nk lines: x 1..n, y x..n",
    "x -100.00..100.00, y x..200",
    "n 1..10^60",
    "n 0..500\na[n] 1..100 distinct\nx 1..100",
    "s word 1..80 \"a-z\"\nt text 0..200 \"a-zA-Z .,\"",
    "a -1000..1000, op one of + - * /, b -1000..1000\nwhere op != / or b != 0",
    "n 1..200\ntree n, w 1..10^6",
    "n 2..200, m 1..300\ngraph n m connected",
    "n 1..30, m 0..1000\ngraph n m",
    "n 1..10^4, m 1..10^4\nwhere n*m <= 900\nn lines: row[m] 0..9",
    "n 1..20, m 1..20\nn lines: s word m \".#\"",
    "t 1..9\nt lines: n 1..9, a[n] 1..50 sorted distinct\nwhere a % 2 == 1",
    "a 1..1000, b 1..1000, c 1..1000\nwhere a + b > c, a + c > b, b + c > a and a != b",
    "n 2..50\nw[n] word 1..3 \"abc\" distinct\nwhere n <= 20",
    "n 1..40\nn lines: x 1..n, y x+1..n",
];

fn parsed(text: &str) -> Description {
    Description::parse(text).unwrap_or_else(|it| panic!("{text}\n{}", it.text()))
}

fn text(input: &[u8]) -> &str {
    std::str::from_utf8(input).unwrap()
}

fn numbers(input: &[u8]) -> Vec<i64> {
    text(input)
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect()
}

fn chosen(description: &str, solution: impl Fn(&[u8]) -> String) -> Vec<Vec<u8>> {
    let description = parsed(description);
    let solve =
        |inputs: &[Vec<u8>]| Ok(inputs.iter().map(|it| solution(it).into_bytes()).collect());
    description
        .choose(0, description.test_count(USUAL_TESTS), &solve)
        .unwrap()
}

fn shrunk(description: &Description, mut input: Vec<u8>, fails: impl Fn(&[u8]) -> bool) -> String {
    while let Some(next) = description.smaller(&input).into_iter().find(|it| fails(it)) {
        input = next;
    }
    text(&input).into()
}

/// Marks rest on these tests. If this fails, undo the change: see the module's first lines.
#[test]
fn the_same_description_and_seed_give_the_same_tests_in_every_release() {
    let mut made = String::new();
    for description in DESCRIPTIONS {
        let tests = chosen(description, |it| {
            (it.iter().map(|it| usize::from(*it)).sum::<usize>() % 3).to_string()
        });
        made += &format!(
            "{description:?} {} {}\n",
            tests.len(),
            blake3::hash(&tests.join(&0))
        );
    }
    let by_length = chosen(DESCRIPTIONS[1], |it| {
        format!("{} {}", it.len(), numbers(it)[2])
    });
    let by_band = chosen(DESCRIPTIONS[0], |it| {
        (numbers(it)[0] / 777_777_777).to_string()
    });
    made += &format!(
        "{}\n{}",
        blake3::hash(&by_length.join(&0)),
        text(&by_band.concat())
    );
    assert_eq!(
        made,
        include_str!("../../../tests/fixtures/described-tests-1.txt")
    );
}

#[test]
fn prime_gets_its_edges_its_squares_and_both_answers() {
    let is_prime = |it: &[u8]| draw::is_prime(numbers(it)[0] as u64);
    let tests = chosen("n 0..2*10^9", |it| is_prime(it).to_string());
    let all = numbers(&tests.concat());
    for wanted in [0, 1, 2, 1_999_999_999, 2_000_000_000] {
        assert!(all.contains(&wanted), "{wanted} in {all:?}");
    }
    let is_prime_square = |it: &i64| it.isqrt().pow(2) == *it && draw::is_prime(it.isqrt() as u64);
    assert!(all.iter().any(is_prime_square), "{all:?}");
    let primes = Vec::from_iter(tests.iter().filter(|it| is_prime(it)));
    assert!((9..=18).contains(&primes.len()), "{all:?}");
    assert!(primes.iter().any(|it| numbers(it)[0] > 1_000_000_000));
}

#[test]
fn both_sides_of_each_threshold_are_tests() {
    let band = |it: &[u8]| {
        [3_417, 52_000, 731_009]
            .partition_point(|least| *least <= numbers(it)[0])
            .to_string()
    };
    let all = numbers(&chosen("income 0..10^6", band).concat());
    for wanted in [3_416, 3_417, 51_999, 52_000, 731_008, 731_009] {
        assert!(all.contains(&wanted), "{wanted} in {all:?}");
    }
    let fits = |it: &[u8]| (numbers(it).iter().sum::<i64>() <= 1234).to_string();
    let sums = chosen("a 0..1000, b 0..1000", fits)
        .into_iter()
        .map(|it| numbers(&it).iter().sum::<i64>());
    assert_eq!(
        HashSet::<i64>::from_iter(sums.filter(|it| (1234..=1235).contains(it))).len(),
        2
    );
}

#[test]
fn a_rare_answer_is_worth_a_quarter_of_the_tests() {
    let tests = chosen("n 1..10^4", |it| {
        [6, 28, 496].contains(&numbers(it)[0]).to_string()
    });
    assert_eq!(
        tests
            .iter()
            .filter(|it| [6, 28, 496].contains(&numbers(it)[0]))
            .count(),
        USUAL_TESTS / 4
    );
}

#[test]
fn few_inputs_are_all_tests() {
    assert_eq!(
        numbers(&chosen("month 1..12", |_| String::new()).concat()),
        Vec::from_iter(1..=12)
    );
}

#[test]
fn a_list_is_tried_equal_sorted_negative_and_at_its_greatest() {
    let tests = chosen("n 1..1000\na[n] -10^9..10^9", |it| {
        numbers(it)[1..].iter().sum::<i64>().to_string()
    });
    let lists = Vec::from_iter(tests.iter().map(|it| numbers(it).split_off(1)));
    let has = |wanted: &dyn Fn(&[i64]) -> bool| lists.iter().any(|it| wanted(it));
    assert!(has(&|it| it.len() == 1) && has(&|it| it == [1_000_000_000; 1000]));
    assert!(has(&|it| it.len() > 2 && it.is_sorted_by(|a, b| a < b)));
    assert!(has(&|it| it.len() > 2 && it.is_sorted_by(|a, b| a > b)));
    assert!(has(&|it| it.len() > 1
        && it.len() < 50
        && it.iter().all(|it| *it < 0)));
}

#[test]
fn a_tree_is_tried_as_a_path_and_as_a_star() {
    let tests = chosen("n 1..1000\ntree n", |_| String::new());
    let largest = tests
        .iter()
        .map(|it| numbers(it))
        .filter(|it| it[0] == 1000);
    let degrees = largest.map(|it| {
        (1..=1000)
            .map(|v| it[1..].iter().filter(|it| **it == v).count())
            .max()
    });
    let degrees = Vec::from_iter(degrees.flatten());
    assert!(
        degrees.contains(&2) && degrees.contains(&999),
        "{degrees:?}"
    );
}

#[test]
fn the_validator_names_the_line_and_forgives_spacing() {
    let description = parsed(
        "n 1..5, k 1..n\na[n] 1..9 sorted distinct\nx 0.0..9.9, s word 1..3 \"ab\"\nwhere k != 2",
    );
    for fine in [
        "2 1\n1 9\n0.5 ab\n",
        "\u{feff}2  1 \r\n1\t9\r\n7 b",
        "1 1\n4\n0.50 a\n\n\n",
    ] {
        assert_eq!(description.check(fine.as_bytes()), Ok(()), "{fine}");
    }
    for (input, complaint) in [
        ("", "line 1 of the input: `n` is missing"),
        (
            "2 3",
            "`k` is `3`, and should be a whole number from 1 to 2",
        ),
        ("2 2", "does not go with `where k != 2`"),
        ("2 1 1 9", "should end before `1`"),
        (
            "2 1\n1",
            "line 2 of the input: the number of values in `a` is 1",
        ),
        ("2 1\n9 1", "increasing"),
        ("2 1\n1 1", "repeated"),
        ("1 1\n1\n0.55 a", "no more decimals"),
        ("1 1\n1\n1 c", "may not hold `c`"),
        ("1 1\n1\n1 abab", "length of `s` is 4"),
        (
            "1 1\n1\n1 a\n\n5",
            "line 5 of the input: the input should have ended",
        ),
    ] {
        let said = description.check(input.as_bytes()).unwrap_err().en;
        assert!(said.contains(complaint), "{said}");
    }
    let tree = parsed("n 1..9\ntree n");
    for (input, complaint) in [
        ("3\n1 2\n2 1", "before"),
        ("2\n1 1", "itself"),
        ("2\n1 3", "from 1 to 2"),
        ("4\n1 2\n2 3\n3 1", "connect"),
    ] {
        assert!(
            tree.check(input.as_bytes())
                .unwrap_err()
                .en
                .contains(complaint),
            "{input}"
        );
    }
}

#[test]
fn a_mistake_is_shown_at_its_place_with_what_was_meant() {
    for (source, line, column, words) in [
        ("", 1, 1, "n 1..100"),
        ("n", 1, 2, "`n 1..100`"),
        ("n 1-100", 1, 3, "`n 1..100`"),
        ("1 <= n <= 100", 1, 1, "starts with a name"),
        ("n 100..1", 1, 3, "smaller bound"),
        ("n 1..10 k 1..n", 1, 9, "a comma"),
        ("n 1..1 000", 1, 8, "no spaces"),
        ("n 1..9\na[N] 1..9", 2, 3, "did you mean `n`"),
        ("n 1..9\nn 1..9", 2, 1, "already"),
        ("n 1..9\na[n][n] 1..9", 2, 5, "n lines:"),
        ("n 1..9\nn lines x 1..9", 2, 9, "`n lines: x"),
        ("n 1..9, k 1..2n", 1, 15, "2*n"),
        ("n 1..9 where n != 3", 1, 8, "line of its own"),
        ("a[3] 1..9, k 1..a", 1, 17, "many values"),
        ("s word 1..9 \"a-z \"", 1, 13, "`text`"),
        ("s text 1..9 \"a-z", 1, 13, "never closed"),
        ("s word 1..9 \"A-z\"", 1, 13, "a-zA-Z"),
        ("op one of + -\nwhere op == *", 2, 13, "+ -"),
        ("n 1..10^10^10", 1, 8, "100,000 digits"),
        ("n 1..9\ngraph n", 2, 8, "graph n m"),
        ("n 1..9\nwhere n > 9", 2, 1, "no input"),
        ("a[20] 1..9 distinct", 1, 1, "no input"),
        ("w[5] word 1..2 \"a\" distinct", 1, 1, "no input"),
        ("n 5..9, m 1..2\ngraph n m connected", 2, 1, "no input"),
        ("n 1..10^9\na[n] 1..9", 2, 1, "5 million"),
        ("n 1..10^5, m 1..10^5\nn lines: a[m] 0..1", 2, 1, "n*m"),
        ("s word 1..10^12", 1, 1, "64 MB"),
        ("n 1..10.000", 1, 6, "`1..10000` if the point"),
        ("n 1..10.000", 1, 6, "`1.000..10.000` if decimals"),
        ("n -1.000..5", 1, 4, "`-1000..5` if"),
        ("n 1..9, k n..2*1.500", 1, 16, "`n+0.000..2*1.500` if"),
        ("n 1..1.000.000", 1, 6, "`1000000`"),
        ("n 1.000..1.000.000", 1, 10, "`1000000`"),
        ("n 1..1,000,000", 1, 6, "`1000000`"),
        ("a[1.000] 1..9", 1, 3, "`1000`"),
        ("s word 1..1.000", 1, 11, "`1000`"),
        ("n 1..9999\nwhere n <= 1.000", 2, 12, "`1000` if the point"),
        ("n 1..9999\nwhere 1.500 < n", 2, 7, "`1.5` if decimals"),
        ("x 0,5..9,5", 1, 3, "`0.5`"),
        ("x -1..9,5", 1, 7, "`9.5`"),
        ("x 0.0..9.9\nwhere x > 0,5", 2, 11, "`0.5`"),
        ("s string 1..80", 1, 3, "`s word 1..20"),
        ("n int -5..5", 1, 3, "`n 1..100`"),
        ("s cuvant", 1, 9, "its length"),
        ("s word a-z", 1, 8, "its length"),
        ("s word 1..80 a-z", 1, 14, "`\"a-z\"`"),
        ("s text 1..80 [a-z]", 1, 14, "`\"a-z\"`"),
        ("n 1..LONG_MAX", 1, 6, "LLONG_MAX"),
        ("n 1..9\nn lines:\nx 1..9", 2, 9, "on the same line"),
        ("n 1..9\nn lines: n lines: x 1..9", 2, 10, "a[m]"),
        ("op one of +, -", 1, 12, "no commas"),
        ("s one of da, nu, poate", 1, 12, "no commas"),
        ("n [1,100]", 1, 3, "`1..100`"),
        ("n in [1, 100], k 1..n", 1, 6, "`1..100`"),
        ("a[5] [0..9]", 1, 6, "`0..9`"),
        ("a[5] 0..9\nwhere a[1] > 0", 2, 8, "`first 1..9, a[n-1]"),
        ("s word 1..9\nwhere s[0] != a", 2, 8, "all of `s`"),
    ] {
        let mistake = Description::parse(source).unwrap_err();
        let said = mistake.text().en;
        assert!(said.contains(words), "{source}: {said}");
        assert_eq!(
            (mistake.line, mistake.column),
            (line, column),
            "{source}: {said}"
        );
    }
}

#[test]
fn a_description_may_be_typed_as_people_type() {
    let plain = parsed("n -5..2000000\ns word 1..9 \"a-z\"\nwhere n != 3").samples(9);
    for spelt in [
        "\u{feff}n: −5 .. 2·10^6\r\n\r\n# a word\r\n  s WORD 1…9 “a-z”\r\nWhere n ≠ 3\r\n",
        "n -5..2e6\ns word 1..9\nwhere not (n = 3)",
        "n -5..2_000_000\ns word 1..9 'a-z'\nwhere n <> 3",
    ] {
        assert_eq!(parsed(spelt).samples(9), plain, "{spelt}");
    }
}

#[test]
fn what_has_one_plain_reading_is_accepted() {
    for (spelt, plain) in [
        ("n in 1..100", "n 1..100"),
        ("n 1..10⁹, k 1..n²", "n 1..10^9, k 1..n^2"),
        ("n INT_MIN..INT_MAX", "n -2^31..2^31-1"),
        ("s cuvânt 1..9", "s word 1..9"),
        ("a[5] 1..9 sortat distincte", "a[5] 1..9 sorted distinct"),
        ("n 1..9\nn linii: x 1..9", "n 1..9\nn lines: x 1..9"),
        ("linii 1..9\nk linii..20", "n 1..9\nk n..20"),
        ("x 0..0.125", "x 0.000..0.125"),
        (
            "x 1.000..2.000\nwhere x <= 1.500",
            "x 1.000..2.000\nwhere x <= 1.5",
        ),
        ("a 1..min(5,10),b 1..9", "a 1..5, b 1..9"),
        ("n 1..9# how many lines", "n 1..9"),
        (
            "n 2..9\ntree n # edges\nwhere n < 5 # few",
            "n 2..9\ntree n\nwhere n < 5",
        ),
        ("s text 1..9 \"a#\" # a line", "s text 1..9 \"#a\""),
        ("op one of + - # a sign, or two", "op one of + -"),
        ("c one of . # S", "c one of . \"#\" S"),
        ("c one of . # # the wall", "c one of . \"#\""),
        ("c one of # ., n 1..9", "c one of \"#\" ., n 1..9"),
    ] {
        let inputs = |source| Vec::from_iter(parsed(source).fresh(0));
        assert_eq!(inputs(spelt), inputs(plain), "{spelt}");
    }
}

#[test]
fn every_item_is_at_its_least_in_one_test_and_at_its_greatest_in_another() {
    let long = format!("2000 2000\n{}\n", ["9"; 2000].join(" "));
    for (source, least, greatest) in [
        (
            "a -50..50, b 3..900, c 1..70, d 0..10^6",
            "-50 3 1 0\n",
            "50 900 70 1000000\n",
        ),
        (
            "s word 2..4 \"b-y\", op one of + - *, x 0.5..9.5",
            "bb + 0.5\n",
            "yyyy * 9.5\n",
        ),
        ("a 0..99, b 0..99\nwhere b != 0", "0 1\n", "99 99\n"),
        ("n 1..2000, k 1..n\na[n] -9..9", "1 1\n-9\n", &long),
    ] {
        let tests = chosen(source, |it| (it.len() % 3).to_string());
        for wanted in [least, greatest] {
            assert!(tests.contains(&wanted.into()), "{wanted} of {source}");
        }
    }
}

#[test]
fn each_number_is_tried_at_zero() {
    let quotient = |it: &[u8]| (numbers(it)[0] / numbers(it)[1]).to_string();
    let tests = chosen("a -100..100, b -100..100\nwhere b != 0", quotient);
    assert!(tests.iter().any(|it| numbers(it)[0] == 0));

    let source = "a -100..100, op one of + - * /, b -100..100\nwhere op != / or b != 0";
    let all = chosen(source, |it| text(it).into());
    for start in ["0 + ", "0 - ", "0 * ", "0 / "] {
        assert!(all.iter().any(|it| text(it).starts_with(start)), "{start}");
    }
}

#[test]
fn rare_answers_are_sought_all_through_a_small_domain() {
    let is_armstrong = |it: &[u8]| {
        let digits = it.trim_ascii();
        let powers = (digits.iter()).map(|it| i64::from(it - b'0').pow(digits.len() as u32));
        (powers.sum::<i64>() == numbers(it)[0]).to_string()
    };
    for source in ["n 100..999", "n 1..10000"] {
        let all = numbers(&chosen(source, is_armstrong).concat());
        for wanted in [153, 370, 371, 407] {
            assert!(all.contains(&wanted), "{wanted} in {all:?}");
        }
    }
    let tests = chosen("a 1..90, b 1..90", |it| (it == b"67 83\n").to_string());
    assert!(tests.contains(&b"67 83\n".into()));
}

#[test]
fn a_stored_input_gives_way_to_another_and_moves_no_other_test() {
    let tests = |description: &Description| {
        let count = description.test_count(USUAL_TESTS);
        let echo = |inputs: &[Vec<u8>]| Ok(inputs.to_vec());
        numbers(&description.choose(0, count, &echo).unwrap().concat())
    };
    let stored = ["1", "\u{feff}2 \r\n\r\n"].map(|it| Data::from(it.to_owned()));
    assert_eq!(tests(&parsed("n 1..4").beside(&stored)), [3, 4]);
    let whole = parsed("n 1..10^6");
    let (before, after) = (tests(&whole), tests(&whole.beside(&stored)));
    let gone = Vec::from_iter(before.into_iter().filter(|it| !after.contains(it)));
    assert_eq!((gone, after.len()), (vec![1, 2], USUAL_TESTS));
}

#[test]
fn the_condition_that_is_suggested_leaves_the_input_out() {
    for (source, input, condition) in [
        ("a 0..9, b 0..9", "0 0", "b != 0"),
        ("a 0..9, b 0..9", "4 4", "a != b"),
        ("n 1..9\na[n] 0..9", "2\n5 0", "a != 0"),
        ("n 1..9\na[n] 0..9", "1\n5", "n != 1"),
        (
            "a 0..9, op one of + /, b 0..9",
            "3 / 0",
            "op != \"/\" or b != 0",
        ),
    ] {
        let (description, input) = (parsed(source), input.as_bytes());
        assert_eq!(description.condition_against(input).unwrap(), condition);
        let narrower = description.restricted(condition).unwrap();
        assert!(narrower.check(input).is_err());
    }
}

#[test]
fn a_groups_condition_narrows_the_inputs_and_has_its_own_places() {
    let whole = parsed("n 1..5000\na[n] 1..10^9\n");
    let part = whole.restricted("n <= 1000 and a < 7").unwrap();
    let greatest = part
        .large(0)
        .map(|it| numbers(&it))
        .find(|it| it[1..] == [6; 1000]);
    assert!(greatest.is_some() && part.is_within(&whole) && !whole.is_within(&part));
    let mistake = whole.restricted("n <= m").unwrap_err();
    assert_eq!(
        (mistake.line, mistake.column, &*mistake.source_line),
        (1, 6, "n <= m")
    );
}

#[test]
fn shrinking_ends_at_a_simplest_failure() {
    let list = parsed("n 1..2000\na[n] -10^9..10^9");
    let start = list.large(0).next().unwrap();
    assert_eq!(
        shrunk(&list, start, |it| numbers(it)[1..].iter().any(|it| *it < 0)),
        "1\n-1\n"
    );
    let number = parsed("n 0..10^9");
    assert_eq!(
        shrunk(&number, b"987654321\n".into(), |it| numbers(it)[0] > 46_340),
        "46341\n"
    );
    let tree = parsed("n 1..300\ntree n");
    let start = tree.large(0).next().unwrap();
    assert_eq!(
        shrunk(&tree, start, |it| numbers(it)[0] > 2)
            .lines()
            .count(),
        3
    );
    let line = parsed("s text 1..99 \"a-z \"");
    assert_eq!(
        shrunk(&line, b"many words  here\n".into(), |it| text(it)
            .contains("  ")),
        "a  a\n"
    );
}

/// Whatever it is, it is refused or all that comes of it is valid.
fn exercise(source: &str, seed: u64) {
    let Ok(description) = Description::parse(source) else {
        return;
    };
    let recipes = Recipe::varied(seed, false)
        .take(6)
        .chain(Recipe::large(seed).skip(seed as usize % 8).take(1));
    for recipe in recipes.filter(|_| description.survey.greatest < 100_000) {
        let Some(drawn) = draw::input(&description.shape, &recipe) else {
            continue;
        };
        let input = drawn.input.write(&description.shape);
        assert_eq!(
            description.check(&input),
            Ok(()),
            "{source}\n{recipe:?}\n{}",
            text(&input)
        );
        for smaller in (input.len() < 100)
            .then(|| description.smaller(&input))
            .into_iter()
            .flatten()
        {
            assert!((smaller.len(), &smaller) < (input.len(), &input));
            assert_eq!(description.check(&smaller), Ok(()));
        }
    }
}

/// One of [`DESCRIPTIONS`], with some of its words replaced.
fn mangled() -> impl Strategy<Value = String> {
    const PIECES: &str = "n|k|a|x|s|0|1|2|-1|7|10^6|10^30|0.5|..|,|:|[|]|(|)|+|-|*|/|%|^|\"|\"ab\"|\\|\n|<|<=|==|!=|or|not|where|\nwhere n|\nwhere a|sorted|distinct|word|text|one of|lines:|tree|graph|connected|min(|abs(|len(|ș|…|#|1.000|0,5|⁹|";
    let piece = proptest::sample::select(Vec::from_iter(PIECES.split('|')));
    let changes =
        proptest::collection::vec((any::<prop::sample::Index>(), 0..4_usize, piece), 1..4);
    (proptest::sample::select(DESCRIPTIONS), changes).prop_map(|(source, changes)| {
        let mut characters = Vec::from_iter(source.chars());
        for (at, length, piece) in changes {
            let start = at.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + length), piece.chars());
        }
        String::from_iter(characters)
    })
}

proptest! {
    #![proptest_config(seeded::config(24))]

    #[test]
    fn whatever_is_made_or_shrunk_is_valid(source in proptest::sample::select(DESCRIPTIONS), seed: u64) {
        parsed(source);
        exercise(source, seed);
    }

    #[test]
    fn a_mangled_description_is_refused_or_works(source in mangled(), seed: u64) {
        exercise(&source, seed);
    }

    #[test]
    fn any_input_is_checked_without_a_panic(source in proptest::sample::select(DESCRIPTIONS), input in "[-0-9a. \n]{0,30}") {
        let description = parsed(source);
        if description.check(input.as_bytes()).is_err() {
            prop_assert!(description.smaller(input.as_bytes()).is_empty());
        }
    }
}
