//! Reads an answer that was copied from a terminal, where each typed line follows its prompt.
//!
//! Results are stored under a hash of what is left, which has to stay the same from release to release.

use std::io;

use crate::base::Data;

/// Nobody types or copies more than this by hand.
const MOST_BYTES: u64 = 1 << 16;

pub struct Transcript {
    /// What the program itself wrote.
    pub printed: Vec<u8>,
    /// Words stand before the first thing that was typed.
    pub has_prompt: bool,
}

/// `None` unless each line of the input, in order, ends a line of the answer, and more follows.
pub fn read(input: &Data, answer: &Data) -> io::Result<Option<Transcript>> {
    if input.size()?.max(answer.size()?) > MOST_BYTES {
        return Ok(None);
    }
    let (input, answer) = (input.read()?, answer.read()?);
    let typed = input.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let mut typed = typed.filter(|line| !line.is_empty()).peekable();
    let (mut printed, mut has_prompt) = (Vec::new(), None);
    let mut last_typed_at = 0;
    for line in answer.split_inclusive(|&byte| byte == b'\n') {
        match typed.peek().and_then(|next| prompt_before(next, line)) {
            Some(prompt) => {
                printed.extend(prompt);
                has_prompt.get_or_insert_with(|| !printed.trim_ascii().is_empty());
                last_typed_at = printed.len();
                typed.next();
            }
            None => printed.extend(line),
        }
    }
    let is_whole = typed.next().is_none() && !printed[last_typed_at..].trim_ascii().is_empty();
    Ok(has_prompt
        .filter(|_| is_whole)
        .map(|has_prompt| Transcript {
            printed,
            has_prompt,
        }))
}

/// The start of a line that ends with what was typed, as words of their own.
fn prompt_before<'a>(typed: &[u8], line: &'a [u8]) -> Option<&'a [u8]> {
    line.ends_with(b"\n").then_some(())?;
    let prompt = line.trim_ascii_end().strip_suffix(typed)?;
    let joins_it = |byte: &u8| byte.is_ascii_alphanumeric() || b"-.".contains(byte);
    (!prompt.last().is_some_and(joins_it)).then_some(prompt)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(input: &str, answer: &str) -> Option<(String, bool)> {
        let found = read(&input.to_owned().into(), &answer.to_owned().into()).unwrap()?;
        Some((String::from_utf8(found.printed).unwrap(), found.has_prompt))
    }

    #[test]
    fn each_typed_line_is_taken_out_once() {
        let found = printed("2\n2\n", "a=2\nb=2\nmax 2\n");
        assert_eq!(found, Some(("a=b=max 2\n".into(), true)));
        let found = printed("7", "Your number?\n7\nodd");
        assert_eq!(found, Some(("Your number?\nodd".into(), true)));
        assert_eq!(printed("1 2\n", "1 2\n3\n"), Some(("3\n".into(), false)));
    }

    #[test]
    fn an_answer_that_only_has_the_same_values_is_no_transcript() {
        for (input, answer) in [
            ("5\n", "25\nodd\n"),
            ("5\n", "max: 5\n"),
            ("5\n", "5\n"),
            ("5\n6\n", "a=5\nsum 11\n"),
            ("", "hello\n"),
        ] {
            assert_eq!(printed(input, answer), None, "{answer}");
        }
    }
}
