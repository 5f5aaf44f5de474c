//! The table of ways to name a test's two files. Every name here is in lower case.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::names;
use crate::base::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

pub struct Naming {
    /// Its group `role` is the word that tells an input from an answer. The others name the test.
    pattern: Regex,
    /// `None` if the file's folder tells them apart.
    words: Option<Words>,
    /// Otherwise other files have such names too, and it counts only where it pairs the most.
    pub is_sure: bool,
}

#[derive(Clone, Copy)]
struct Words {
    inputs: &'static [&'static str],
    answers: &'static [&'static str],
}

const USUAL: Words = Words {
    inputs: &["in", "inp", "input"],
    answers: &["out", "output", "ok", "sol", "a", "ans", "answer"],
};
const INITIALS: Words = Words {
    inputs: &["i"],
    answers: &["o"],
};
const INPUT_UNMARKED: Words = Words {
    inputs: &[""],
    ..USUAL
};
const WITH_EXPECTED: Words = Words {
    answers: &["out", "output", "ok", "ans", "answer", "expected"],
    ..USUAL
};
const HUNGARIAN: Words = Words {
    inputs: &["be"],
    answers: &["ki"],
};

/// `sum1.in`
const ROLE_LAST: &str = r"^(.+?)\.(?<role>[a-z]+)(?:\.txt)?$";
/// `input1.txt`, `i.1`
const ROLE_FIRST: &str = r"^(?<role>[a-z]+)[-_.]?(\d+)(?:\.txt)?$";
/// `sum.in.1`, `sum.in.2ab`
const ROLE_BETWEEN: &str = r"^(.+)\.(?<role>[a-z]+)\.?(\d+[a-z]{0,2})$";
/// `input_large_2.txt`, `case3-input.txt`
const ROLE_ANYWHERE: &str = concat!(
    r"^(?:(.+?)[-_. ]+|(.*\d))??(?:expected[-_ ]?)?",
    r"(?<role>input|output|answer|expected|inp|in|out|ans|ok)",
    r"(?:[-_. ]+(.+?)|(\d.*?))??(?:\.txt|\.dat)?$",
);

/// Of those that pair as many files, the earlier wins.
pub static NAMINGS: LazyLock<Vec<Naming>> = LazyLock::new(|| {
    let sure = [
        (ROLE_LAST, Some(USUAL)),
        (ROLE_FIRST, Some(USUAL)),
        (ROLE_FIRST, Some(INITIALS)),
        (ROLE_BETWEEN, Some(USUAL)),
        (r"^(\d+)(?:\.txt)?$", None),
        (r"^(\d+)(?:\.(?<role>[a-z]+))?$", Some(INPUT_UNMARKED)),
        (r"^(?<role>input|output)\.(.+)$", Some(USUAL)),
    ];
    let loose = [
        (ROLE_LAST, Some(HUNGARIAN)),
        (ROLE_FIRST, Some(HUNGARIAN)),
        (ROLE_BETWEEN, Some(HUNGARIAN)),
        (ROLE_ANYWHERE, Some(WITH_EXPECTED)),
        (r"^(.+?)(?:\.txt)?$", None),
    ];
    let naming = |(literal, words), is_sure| Naming {
        pattern: pattern(literal),
        words,
        is_sure,
    };
    let sure = sure.map(|row| naming(row, true));
    let loose = loose.map(|row| naming(row, false));
    sure.into_iter().chain(loose).collect()
});

impl Words {
    fn role(self, word: &str) -> Option<Role> {
        if self.inputs.contains(&word) {
            return Some(Role::Input);
        }
        self.answers.contains(&word).then_some(Role::Answer)
    }
}

impl Naming {
    /// The file's role and its test's name.
    pub fn read(&self, file: &str, of_folder: Option<Role>) -> Option<(Role, String)> {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let is_trial = matches!((stem, extension), ("input" | "output", "txt" | "dat"));
        if is_trial || extension == "bak" || names::is_other_kind(extension) {
            return None;
        }
        let role_of = |word| self.words.map_or(of_folder, |words| words.role(word));
        let found = self.pattern.captures(file)?;
        let word = found.name("role");
        let role = role_of(word.map_or("", |it| it.as_str()))?;
        let parts = found.iter().skip(1).flatten();
        let parts = parts.filter(|part| word.is_none_or(|word| word.range() != part.range()));
        let test = Vec::from_iter(parts.map(|part| part.as_str())).join(".");
        (!test.is_empty()).then(|| (role, without_role(&test).to_owned()))
    }
}

/// `input1.in` goes with `output1.out`.
fn without_role(test: &str) -> &str {
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:in|out)put[-_.]?(\d+)(?:\.txt)?$"));
    let number = NUMBERED.captures(test).and_then(|found| found.get(1));
    number.map_or(test, |number| number.as_str())
}

/// That of the files in a folder such as `input` or `outputs`.
pub fn folder_role(folder: &str) -> Option<Role> {
    let word = folder.strip_suffix('s').unwrap_or(folder);
    USUAL.role(word).filter(|_| !matches!(folder, "a" | "sol"))
}

/// That of a file such as `input.txt`, which leaves its test's name to its folder.
pub fn bare_role(file: &str) -> Option<Role> {
    folder_role(file.strip_suffix(".txt").unwrap_or(file))
}
