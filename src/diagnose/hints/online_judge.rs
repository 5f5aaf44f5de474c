//! A program that counts on `ONLINE_JUDGE`, in a problem that does not define it.

use super::Evidence;
use super::source::Source;
use crate::model::{Text, Verdict, text};

const NAME: &str = "ONLINE_JUDGE";

pub fn undefined(evidence: &Evidence, source: &Source) -> Option<Text> {
    let is_defined = (evidence.defines.iter()).any(|it| it.split('=').next() == Some(NAME));
    let is_directive = |text: &&str| text.starts_with('$') && text.to_uppercase().contains(NAME);
    let is_consulted = source.has_word(NAME)
        || source.literals.iter().any(|literal| literal.text == NAME)
        || source.comments.iter().any(is_directive);
    // The wrong branch opens the wrong files, or includes a header from the student's computer.
    let fits = match evidence.verdict {
        Verdict::CompileError => evidence.compiler_output.contains("No such file"),
        _ => evidence.is_silent(),
    };
    (!is_defined && is_consulted && fits).then(|| {
        text!(
            "This problem does not define `{NAME}`, so the program does what it would do on your \
             own computer. Remove that check, and keep the lines that suit the statement.",
            "Această problemă nu definește `{NAME}`, deci programul face ce ar face pe calculatorul \
             tău. Scoate acea verificare și păstrează liniile care se potrivesc cu enunțul."
        )
    })
}
