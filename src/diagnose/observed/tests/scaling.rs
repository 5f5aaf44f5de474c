//! No rule may take more than linear time, since a student chooses what it reads.

use proptest::prelude::*;

use super::{Program, program};
use crate::diagnose::MOST_SHOWN;
use crate::model::Cause;

/// What the rules look for, each with the language in which they do. `N` counts the repeats.
const FRAGMENTS: [(&str, &str); 12] = [
    ("pascal", "rewrite(fN);close(fN);"),
    ("pascal", "uses unitN,"),
    ("pascal", "{$mode N} integer "),
    ("c", "system(\"pause N\");void "),
    ("c", "fopen(\"N.in\");\"aN=\""),
    ("c", "#if N\n\"%I64d\" int "),
    ("cpp", "//(\"N.out\"\n"),
    ("cpp", "error: 'vN' was not declared\n"),
    ("cpp", "error: 'std::N' "),
    ("cpp", "error: reference to 'aN' is ambiguous\n"),
    ("java", "try N Error: "),
    ("python", "open('''N''')\n"),
];
/// A rule that scanned the text again at each repeat would take minutes over so many.
const REPEATS: usize = 10_000;

/// The text as a source, a compiler's output and a standard error, with each kind of verdict.
fn programs(language: &str, fragment: &str) -> [Program; 3] {
    let text: String = (0..REPEATS)
        .map(|n| fragment.replace('N', &n.to_string()))
        .collect();
    let warned = program(language, &text).warned(&text);
    let failing = |it: Program| {
        it.answers("-5000")
            .fails_with(Cause::ExitCode(1), "", &text)
    };
    [
        warned.clone().refused(&text),
        failing(warned.clone().with_standard_io().passes(1)),
        failing(warned),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1, max_shrink_iters: 0, ..crate::base::seeded::config(3) })]

    #[test]
    fn a_huge_text_gets_a_few_short_hints(noise in prop::array::uniform12("[a-z (<,.]{0,3} ")) {
        for ((language, fragment), noise) in FRAGMENTS.into_iter().zip(noise) {
            for program in programs(language, &(noise + fragment)) {
                let hints = program.hints();
                let is_short = hints.len() <= MOST_SHOWN && hints.iter().all(|it| it.en.len() < 1000);
prop_assert!(is_short, "{language}: {fragment}");
            }
        }
    }
}
