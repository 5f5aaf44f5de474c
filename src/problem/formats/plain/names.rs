//! What the name of a test says about its problem and its subtask. Every name here is in lower case.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;

/// Words that name a test as a test, and not its problem.
const GENERIC: &str = "test tests teste testul testcase testcases test_case test-case grader_test grader \
    case caz input in data date sample example exemplu secret subtask group grupa batch file t tc \
    easy medium hard small large big random rand edge corner max min";

const OTHER_EXTENSIONS: &str = "pdf doc docx odt md tex html png jpg zip o class h hpp";

static SUBTASK: LazyLock<Regex> = LazyLock::new(|| pattern(r"[-_.]?subtask[-_. ]?(\d+)"));
static BATCH: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+)\.(\d+)\.(\d+)$"));
static NUMBER_FIRST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d+)(?:[-_.](.*[a-z].*))?$"));
static NUMBER_LAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.*?)[-_.]?(\d+)$"));

/// A group that took no part in the match is empty.
fn parts<'a, const N: usize>(pattern: &Regex, text: &'a str) -> Option<[&'a str; N]> {
    let found = pattern.captures(text)?;
    Some(std::array::from_fn(|group| {
        found.get(group + 1).map_or("", |part| part.as_str())
    }))
}

/// Whether it is the extension of a program or a document.
pub fn is_other_kind(extension: &str) -> bool {
    let mut known = (super::PROGRAM_EXTENSIONS.split(' ')).chain(OTHER_EXTENSIONS.split(' '));
    known.any(|known| known == extension)
}

/// Whether it could be a problem's name.
pub fn is_own(name: &str) -> bool {
    let word = name.trim_end_matches(|c: char| !c.is_alphabetic());
    !word.is_empty() && !GENERIC.split(' ').any(|generic| generic == word)
}

/// What the names of a series of tests share: the start, up to a dot and without numbers.
pub fn outline(file: &str) -> String {
    let start = file.split('.').next().unwrap_or_default();
    start.replace(|c: char| c.is_ascii_digit(), "")
}

pub fn subtask(test: &str) -> Option<u64> {
    let named = parts(&SUBTASK, test).map(|[number]| number);
    let batch = || parts(&BATCH, test).map(|[_, batch]| batch);
    named.or_else(batch)?.parse().ok()
}

/// The problem's name and the test's number, as far as the test's name carries them.
pub fn split(test: &str) -> (Option<String>, Option<u64>) {
    let test = SUBTASK.replace(test, "");
    let [name, number] = (parts(&BATCH, &test).map(|[name, _, number]| [name, number]))
        .or_else(|| parts(&NUMBER_FIRST, &test).map(|[number, name]| [name, number]))
        .or_else(|| parts(&NUMBER_LAST, &test))
        .unwrap_or([&test, ""]);
    (is_own(name).then(|| name.to_owned()), number.parse().ok())
}

/// The problem's name, where it can be told from the test's number: `pro31` could be test 1 of
/// `pro3` or test 31 of `pro`. A test that is alone needs no number.
pub fn problem(test: &str, is_alone: bool) -> Option<String> {
    let name = split(test).0?;
    let rest = test.strip_prefix(&name).unwrap_or_default();
    if rest.is_empty() || !rest.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(name);
    }
    is_alone.then(|| test.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_that_touch_a_name_are_not_guessed_at() {
        assert_eq!(problem("pro31", false), None);
        assert_eq!(problem("pro3", true).as_deref(), Some("pro3"));
        assert_eq!(problem("test1", true), None);
    }

    #[test]
    fn a_name_carries_a_problem_a_number_and_a_subtask() {
        for (test, name, number, group) in [
            ("0-pro3", Some("pro3"), 0, None),
            ("pro3.12", Some("pro3"), 12, None),
            ("pro3_07", Some("pro3"), 7, None),
            ("grader_test10", None, 10, None),
            ("3-test", None, 3, None),
            ("01", None, 1, None),
            ("sum04-subtask1", Some("sum"), 4, Some(1)),
            ("sum-subtask3-2", Some("sum"), 2, Some(3)),
            ("subtask3-2", None, 2, Some(3)),
            ("sum.2.5", Some("sum"), 5, Some(2)),
        ] {
            assert_eq!(split(test), (name.map(Into::into), Some(number)), "{test}");
            assert_eq!(subtask(test), group, "{test}");
        }
    }
}
