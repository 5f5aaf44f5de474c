//! Habits that work on one system and fail on another. They are worth a hint whatever the verdict.

use super::Evidence;
use super::source::{Source, is_name_char};
use crate::model::{MIB, Text, Verdict, text};

pub fn windows_format(evidence: &Evidence, source: &Source) -> Option<Text> {
    let used = |format: &str| {
        source
            .sure_literals()
            .any(|literal| literal.text.contains(format))
    };
    let formats = [("%I64d", "%lld"), ("%I64u", "%llu")];
    let (wrong, right) = formats
        .into_iter()
        .find(|(wrong, _)| evidence.is_c_or_cpp() && used(wrong))?;
    Some(text!(
        "`{wrong}` works only on Windows; here it reads and writes just 32 bits. Use `{right}`.",
        "`{wrong}` funcționează doar pe Windows; aici citește și scrie numai 32 de biți. Folosește `{right}`."
    ))
}

pub fn pause(_: &Evidence, source: &Source) -> Option<Text> {
    let is_pause = |text: &str| {
        let command = text.split(|c| !is_name_char(c)).next();
        command.is_some_and(|command| command.eq_ignore_ascii_case("pause"))
    };
    let calls = source
        .sure_literals()
        .filter(|literal| is_pause(literal.text));
    let mut lines = calls.map(|literal| source.line_before(literal).replace(' ', ""));
    // A macro that is only defined runs nothing.
    lines.any(|line| line.ends_with("system(") && !line.starts_with('#')).then(|| {
        text!(
            "Remove `system(\"pause\")`. It works only on Windows, and many judges fail a program \
             that calls it.",
            "Scoate `system(\"pause\")`. Funcționează doar pe Windows, iar multe evaluatoare \
             resping programele care îl apelează."
        )
    })
}

pub fn crt(evidence: &Evidence, source: &Source) -> Option<Text> {
    let mut lists = source
        .code
        .split(';')
        .filter_map(|it| Some(it.split_once("uses")?.1));
    let has_crt = |list: &str| {
        list.split(',')
            .any(|unit| matches!(unit.trim(), "crt" | "wincrt"))
    };
    (evidence.language == "pascal" && lists.any(has_crt)).then(|| {
        text!(
            "Remove `uses crt`, with `clrscr` and `readkey`. A judge has no screen or keyboard, so \
             they can spoil the output or wait for ever.",
            "Scoate `uses crt`, împreună cu `clrscr` și `readkey`. Evaluatorul nu are ecran sau \
             tastatură, așa că ele pot strica ieșirea sau pot aștepta la nesfârșit."
        )
    })
}

pub fn gets(evidence: &Evidence, source: &Source) -> Option<Text> {
    let quoted = ["'gets'", "‘gets’", "`gets'"];
    let warned = quoted
        .iter()
        .any(|name| evidence.compiler_output.contains(name));
    (evidence.is_c_or_cpp() && warned && source.has_word("gets")).then(no_gets)
}

pub fn no_gets() -> Text {
    text!(
        "`gets` was removed from C and C++. Use `fgets`, or `getline` in C++.",
        "`gets` a fost scoasă din C și C++. Folosește `fgets` sau, în C++, `getline`."
    )
}

pub fn untouched_memory(evidence: &Evidence, _: &Source) -> Option<Text> {
    let reserved = evidence
        .tests
        .iter()
        .map(|test| test.usage.reserved)
        .max()?;
    let mib = reserved.div_ceil(MIB);
    (evidence.verdict == Verdict::Accepted && reserved > evidence.limits.memory).then(|| {
        text!(
            "The program reserves {mib} MB, more than the limit, but touches little of it. That \
             passes here; other judges count all of it, so make the arrays smaller.",
            "Programul rezervă {mib} MB, peste limită, dar folosește doar o mică parte. Aici trece; \
             alte evaluatoare numără tot, așa că micșorează tablourile."
        )
    })
}
