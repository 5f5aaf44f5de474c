//! Ends a student's macros with her file, where a C or C++ grader includes it.
//!
//! Otherwise `#define int …` could turn the grader's following lines into a string, and an innocent
//! `#define int long long` would break them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::cache::Key;
use crate::base::pattern;
use crate::language::is_name_char;

/// A backslash that joins two lines, in any spelling that GCC takes.
static SPLICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\\|\?\?/)[ \t\x0B\x0C\x00]*\n"));
/// A compiler refuses these as the names of macros.
const RESERVED: &str =
    "defined and and_eq bitand bitor compl not not_eq or or_eq xor xor_eq __VA_ARGS__ __VA_OPT__";

/// The lines that go on either side of the `#include`.
pub struct Fence {
    pub before: String,
    pub after: String,
}

impl Fence {
    /// A name that was a macro before gets its meaning back. One in capitals that the grader calls
    /// stays hers, since writing it may be the exercise.
    pub fn around(own: &str, grader: &str) -> Self {
        // It is a hash of her text, so she cannot define it herself.
        let mark = format!("saved_{:.16}", Key::of(&own).to_string());
        let (mut before, mut after) = (String::new(), String::new());
        for name in defined_in(own) {
            before += &format!("#ifdef {name}\n#pragma push_macro(\"{name}\")\n");
            before += &format!("#define {mark}_{name}\n#endif\n");
            let is_exercise = !name.contains(char::is_lowercase) && is_called(&name, grader);
            if !is_exercise {
                after += &format!("#undef {name}\n");
            }
            after += &format!("#ifdef {mark}_{name}\n#undef {name}\n");
            after += &format!("#pragma pop_macro(\"{name}\")\n#endif\n");
        }
        Self { before, after }
    }
}

fn is_called(name: &str, source: &str) -> bool {
    let call = format!("{name}(");
    let mut calls = source.match_indices(&call);
    calls.any(|(at, _)| !source[..at].ends_with(is_name_char))
}

/// Comments and strings are searched too, since the scanner and the compiler could be made to
/// disagree on where those end.
fn defined_in(source: &str) -> BTreeSet<String> {
    let source = SPLICE.replace_all(source, "");
    let mut names = BTreeSet::new();
    let mut has_hidden_name = false;
    for (start, word) in source.match_indices("define") {
        let before = source[..start].trim_end_matches(is_blank);
        let may_follow_hash = ["#", "%:", "??=", "*/"]
            .iter()
            .any(|it| before.ends_with(it));
        let after = source[start + word.len()..].trim_start_matches(is_blank);
        if may_follow_hash {
            has_hidden_name |= after.starts_with("/*");
            names.insert(first_word(after));
        }
    }
    if has_hidden_name {
        // The name follows some comment.
        names.extend(
            source
                .split("*/")
                .map(|it| first_word(it.trim_start_matches(is_blank))),
        );
    }
    names.retain(|name| {
        name.starts_with(|c: char| !c.is_ascii_digit())
            && !RESERVED.split(' ').any(|it| it == *name)
    });
    names.into_iter().map(String::from).collect()
}

fn is_blank(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || c == '\0')
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_name_char(c)).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_hides_a_definition() {
        let source = "#define a\n%: def\\ \nine b(x)\n#/**/define/* \n */ /**/ c 1\n\
            // we define d\n#if defined e\n// #define or\n// #define 1";
        assert_eq!(
            Vec::from_iter(defined_in(source)),
            ["a", "b", "c", "define"]
        );
    }
}
