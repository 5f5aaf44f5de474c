//! Words that a program prints for a person: a prompt before a read, or a label before an answer.
//!
//! They are taken out of the source and never out of the output, so every value that the program
//! gives as an answer is still checked. Words that an answer holds are not a prompt.

use std::collections::HashMap;
use std::ops::Range;

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::Source;
use crate::model::{Cause, Io};

const SIGNS: [char; 3] = ['=', ':', '?'];
pub const PRINTS: [&str; 4] = [
    "cout <<",
    "std :: cout <<",
    "printf|puts|print|write|writeln (",
    "System . out . print|println|printf (",
];
const READS: &str = "cin|scanf|gets|fgets|read|readln|input|readline|readLine|next|nextInt|nextLong|nextDouble|nextLine";
/// So many different texts are looked for in the outputs.
const MOST_TEXTS: usize = 64;

/// What may be a prompt, and how to do without it.
struct Candidate<'a> {
    /// Its start, as it would be printed.
    words: &'a str,
    edit: Edit,
}

pub fn printed(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    if evidence.problem.io == Io::Interactive {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for pattern in PRINTS {
        let length = pattern.split(' ').count();
        candidates.extend(
            code.find(pattern)
                .filter_map(|at| before_read(code, at, at + length)),
        );
    }
    if code.language() == "python" {
        candidates.extend(
            code.find("input (")
                .filter_map(|at| given_to_input(code, at)),
        );
    }
    candidates.extend(
        code.literals()
            .filter_map(|(at, text)| label(code, at, text)),
    );

    let mut verdicts = HashMap::new();
    candidates.retain(|it| {
        let has_room = verdicts.len() < MOST_TEXTS || verdicts.contains_key(it.words);
        has_room
            && *verdicts
                .entry(it.words)
                .or_insert_with(|| is_in_the_way(it.words, evidence))
    });
    candidates.into_iter().map(|it| it.edit).collect()
}

/// Words that only some wrong outputs hold say something about the input, as an answer does.
fn is_in_the_way(words: &str, evidence: &Evidence) -> bool {
    let rejected = evidence
        .failures()
        .filter(|it| matches!(it.cause, Cause::Rejected | Cause::PartlyRight));
    let (with, without): (Vec<_>, Vec<_>) = rejected
        .map(|it| &it.output)
        .partition(|it| it.text.contains(words));
    !with.is_empty() && without.iter().all(|output| output.is_cut()) && !evidence.is_expected(words)
}

/// The part of a literal before its first value, without the spaces and line breaks around it.
fn fixed_start(text: &str) -> Range<usize> {
    let head = text.split(['%', '{']).next().unwrap_or(text);
    let blanked = head.replace("\\n", "  ").replace("\\t", "  ");
    let end = blanked.trim_end().len();
    end - blanked.trim().len()..end
}

fn ends_with_sign(text: &str) -> bool {
    text.replace("\\n", "").trim_end().ends_with(SIGNS)
}

/// Replaces `tokens`, whose `arguments` start with words.
fn candidate<'a>(
    code: &'a Source,
    tokens: Range<usize>,
    arguments: Range<usize>,
    with: &str,
) -> Option<Candidate<'a>> {
    let first = arguments.start + usize::from(code.is(arguments.start, "f"));
    let text = code.literal(first)?;
    let words = text[fixed_start(text)].split('\\').next()?;
    let is_text = words.contains(char::is_alphabetic) || words.ends_with(['>', '?', ':']);
    let has_effect = |at: usize| {
        code.is(at, "++|--|+=|-=|:=|>>")
            || (code.is(at, "(") && !code.follows(at, "str|format|+|<<|,"))
    };
    (is_text && !arguments.clone().any(has_effect)).then_some(())?;
    let parts = arguments
        .filter_map(|at| code.literal(at))
        .map(|it| it.replace("\\n", ""));
    let shown = Vec::from_iter(parts.filter(|it| !it.trim().is_empty())).join("…");
    let edit = code.replace(tokens, with, Slip::Prompt(shown.trim().into()))?;
    Some(Candidate { words, edit })
}

/// A whole statement, such as `cout << "v[" << i << "]=";`, that is run before each run of a read.
fn before_read<'a>(code: &'a Source, start: usize, arguments: usize) -> Option<Candidate<'a>> {
    let statement = code.statement(start);
    (statement.start == start && is_read_next(code, statement.end)).then_some(())?;
    // With a value in it, it may be the answer to the last question, unless it goes on to ask.
    let last = (arguments..statement.end)
        .rev()
        .filter_map(|at| Some((at, code.literal(at)?)))
        .find(|(_, it)| !fixed_start(it).is_empty());
    let (last, text) = last?;
    let is_filler = |at: usize| {
        code.is(at, "<<|)|,|=|endl|flush|std|::|end")
            || code
                .literal(at)
                .is_some_and(|it| fixed_start(it).is_empty())
    };
    let ends_there = text.contains('%') || (last + 1..statement.end).all(is_filler);
    let is_sentence = last == arguments && !text.contains(['%', '{']) && text.trim().contains(' ');
    (ends_there && (ends_with_sign(text) || is_sentence)).then_some(())?;
    candidate(
        code,
        statement.clone(),
        arguments..statement.end,
        code.nothing(),
    )
}

/// After the statement that ends at `end`, and perhaps a flush or a declaration.
fn is_read_next(code: &Source, mut end: usize) -> bool {
    for _ in 0..3 {
        let start = end + usize::from(code.is(end, ";"));
        if code.is(start, "if|while|for|else|elif") {
            break;
        }
        end = code.statement(start).end;
        let holds = |words| (start..end).any(|at| code.is(at, words));
        if holds(READS) {
            return true;
        } else if !holds("flush|fflush") && !code.is(start, "int|long|double|float|char|string") {
            break;
        }
    }
    false
}

fn given_to_input<'a>(code: &'a Source, at: usize) -> Option<Candidate<'a>> {
    let arguments = at + 2..code.after_call(at) - 1;
    candidate(code, arguments.clone(), arguments, "")
}

/// The fixed words of `"sum = %d"` or of `"n="`.
fn label<'a>(code: &'a Source, at: usize, text: &'a str) -> Option<Candidate<'a>> {
    let place = fixed_start(text);
    let words = &text[place.clone()];
    let is_label = words.ends_with(SIGNS) || words.ends_with(" este") || words.ends_with(" is");
    let is_read = code.follows(at, "scanf (") || code.follows(at, "fscanf|sscanf ( * ,");
    let is_one_line = !words.contains('\\');
    (is_label && words.starts_with(char::is_alphabetic) && is_one_line && !is_read).then_some(())?;
    let rest = format!("{}{}", &text[..place.start], text[place.end..].trim_start());
    let slip = Slip::Prompt(words.into());
    // Python would print a space in its place.
    let edit = match rest.is_empty() && code.follows(at, "print (") && code.is(at + 1, ",") {
        true => code.replace(at..at + 2, "", slip),
        false => code.reword(at, &rest, slip),
    };
    Some(Candidate { words, edit: edit? })
}
