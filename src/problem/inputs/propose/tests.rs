use proptest::prelude::*;

use super::propose;
use crate::base::seeded;
use crate::problem::inputs::Description;

fn proposed(inputs: &[&str]) -> Option<String> {
    propose(&Vec::from_iter(inputs.iter().map(|it| it.as_bytes())))
}

#[track_caller]
fn proposes(inputs: &[&str], description: &str) {
    assert_eq!(proposed(inputs).as_deref(), Some(description));
}

#[test]
fn ranges_are_rounded_outwards_but_stay_in_their_type() {
    proposes(&["7\n", "97"], "n 1..100");
    proposes(&["0", "150000"], "n 0..2*10^5");
    proposes(&["5 -3", "700 12"], "a 1..1000, b -100..100");
    proposes(&["2100000000"], "n 1..2147483647");
    proposes(&["123456789012345678"], "n 1..2*10^17");
    proposes(&[&"7".repeat(50)], "n 1..10^50");
    proposes(
        &["2.50 1.5", "-10.25 0.5"],
        "a -100.00..100.00, b 0.0..10.0",
    );
}

#[test]
fn counts_are_found() {
    proposes(&["3\n5 1 20", "1\n4"], "n 1..10\nv[n] 1..100");
    proposes(&["3\n5 1 2", "0\n"], "n 0..10\nv[n] 1..10");
    proposes(&["3 5 1 20", "1 4"], "n 1..10, v[n] 1..100");
    proposes(&["2\n7\n8", "3\n1\n0\n50"], "n 1..10\nn lines: x 0..100");
    proposes(
        &["2 3\n1 2 3\n4 5 0", "1 2\n9 7"],
        "n 1..10, m 1..10\nn lines: v[m] 0..10",
    );
    proposes(
        &["3\n1 2\n2 2", "4\n1 2\n1 3\n3 4"],
        "n 1..10\nn-1 lines: x 1..n, y 1..n",
    );
    proposes(
        &["2\n1 40\n3 5 6 7", "1\n2 8 9"],
        "n 1..10\nn lines: m 1..10, v[m] 1..100",
    );
    proposes(&["1\n5", "7\n3"], "a 1..10\nb 1..10");
    proposes(&["9 2 3 4 5 6 7 8"], "v[8] 1..10");
    proposes(&["9\n2\n3\n4\n5\n6\n7\n8"], "8 lines: x 1..10");
}

#[test]
fn edge_lists_are_trees_and_graphs() {
    proposes(&["3\n1 2\n2 3", "4\n1 2\n1 3\n3 4"], "n 1..10\ntree n");
    proposes(
        &["3\n1 2 50\n2 3 7", "4\n1 2 1\n1 3 9\n3 4 2"],
        "n 1..10\ntree n, x 1..100",
    );
    let triangle = "3 3\n1 2\n2 3\n3 1";
    proposes(
        &[triangle, "5 4\n1 2\n1 3\n3 4\n5 4"],
        "n 1..10, m 1..10\ngraph n m connected",
    );
    proposes(&[triangle, "6 1\n4 2"], "n 1..10, m 1..10\ngraph n m");
    let others: [&[&str]; 3] = [
        &[triangle, "6 1\n4 4"],
        &[triangle, "6 1\n0 4"],
        &["3 3\n7 8 9\n1 2\n2 3\n1 3", "4 1\n5 5 5 5\n2 4"],
    ];
    for inputs in others {
        assert!(proposed(inputs).unwrap().contains(" lines:"), "{inputs:?}");
    }
}

#[test]
fn order_is_proposed_only_on_good_evidence() {
    proposes(&["3\n1 2 3", "2\n4 9"], "n 1..10\nv[n] 1..10");
    proposes(
        &["7\n1 2 3 5 8 13 21", "6\n2 4 6 8 9 10"],
        "n 1..10\nv[n] 1..100 sorted",
    );
}

#[test]
fn words_text_and_choices_are_told_apart() {
    proposes(&["abba", "Cairn"], "s word 1..10 \"a-zA-Z\"");
    proposes(&["0110", "1"], "s word 1..10 \"01\"");
    proposes(&["a well-known one.", "no"], "s text 1..100 \"a-z .-\"");
    proposes(&["1 + 2", "3 * 4"], "a 1..10, op one of + *, b 1..10");
    proposes(
        &["4\npush 70\npop 1\npush 2\npop 3"],
        "n 1..10\nn lines: op one of push pop, x 1..100",
    );
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    proposes(
        &["\u{feff}2\r\n5  6 \r\n\r\n", "1\r\n4"],
        "n 1..10\nv[n] 1..10",
    );
}

#[test]
fn inputs_with_no_common_shape_get_no_proposal() {
    let shapeless: [&[&str]; 4] = [&[], &[""], &["5 1 2 0", "4 0"], &["9\n8\n0", "7\n0"]];
    for inputs in shapeless {
        assert_eq!(proposed(inputs), None, "{inputs:?}");
    }
    assert_eq!(propose(&[b"\x7fELF\x02\0"]), None);
}

fn accepts_all(proposal: &str, inputs: &[Vec<u8>]) -> bool {
    let description = Description::parse(proposal).unwrap();
    inputs.iter().all(|it| description.check(it).is_ok())
}

const DESCRIPTIONS: [&str; 8] = [
    "n 0..2*10^9",
    "a -10^30..10^30, x -100.00..100.00",
    "n 1..50, k 1..n\na[n] -10^9..10^9 sorted\nk lines: x 1..n, y x..n",
    "n 1..9, m 1..9\nn lines: a[m] 0..1",
    "n 2..30\ntree n",
    "n 1..20\nn lines: s word 1..8 \"a-z\", x 0..99",
    "s text 1..60 \"a-z .,\"",
    "a 1..99, op one of + - *, b 1..99",
];

#[test]
fn the_inputs_of_a_description_get_a_proposal_that_accepts_them() {
    for description in DESCRIPTIONS {
        let description = Description::parse(description).unwrap();
        let drawn = Vec::from_iter(description.fresh(24).take(12));
        for inputs in drawn.chunks(1).take(3).chain(drawn.chunks(4)) {
            let proposal = propose(&Vec::from_iter(inputs.iter().map(Vec::as_slice)));
            let shown = Vec::from_iter(inputs.iter().map(|it| String::from_utf8_lossy(it)));
            let is_right = proposal.is_some_and(|it| accepts_all(&it, inputs));
            assert!(is_right, "{shown:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(24))]

    #[test]
    fn whatever_is_proposed_accepts_the_inputs(
        inputs in prop::collection::vec("([0-3]{1,2}[ \n]|[-0-9a-c.,\"\\\\#ș \n]){0,12}", 1..4),
    ) {
        let inputs = Vec::from_iter(inputs.into_iter().map(String::into_bytes));
        if let Some(proposal) = propose(&Vec::from_iter(inputs.iter().map(Vec::as_slice))) {
            prop_assert!(accepts_all(&proposal, &inputs), "{proposal}");
        }
    }
}
