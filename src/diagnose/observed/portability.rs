//! Habits that work on one system and fail on another. They are worth a word whatever the verdict.

use super::{Case, is_silent};
use crate::language::{TokenKind, is_name_char};
use crate::model::{Finding, FindingKind, MIB, Place, Role, Text, Verdict, text};

fn aside(message: Text, place: Option<Place>) -> Finding {
    Finding::new(FindingKind::NotPortable, Role::Aside, message).at(place)
}

/// A program that counts on `ONLINE_JUDGE`, in a problem that does not define it.
pub fn online_judge(case: &Case) -> Option<Finding> {
    const NAME: &str = "ONLINE_JUDGE";
    let is_defined = (case.problem.defines.iter()).any(|it| it.split('=').next() == Some(NAME));
    // The wrong branch opens the wrong files, or includes a header from the student's computer.
    let fits = match case.result.verdict {
        Verdict::CompileError => case.result.compiler_output.contains("No such file"),
        Verdict::Accepted => false,
        _ => is_silent(case),
    };
    (!is_defined && fits).then_some(())?;
    let (token, _) = case.source.typed().find(|(token, text)| match token.kind {
        TokenKind::Comment => text.starts_with("{$") && text.to_uppercase().contains(NAME),
        _ => text.trim_matches(['"', '\'']) == NAME,
    })?;
    let message = text!(
        "This problem does not define `{NAME}`, so the program does what it would do on your \
             own computer. Remove that check, and keep the lines that suit the statement.",
        "Această problemă nu definește `{NAME}`, deci programul face ce ar face pe calculatorul \
             tău. Scoate acea verificare și păstrează liniile care se potrivesc cu enunțul."
    );
    Some(aside(message, Some(case.source.place_of(token))))
}

pub fn windows_format(case: &Case) -> Option<Finding> {
    let source = &case.source;
    source.is_c_or_cpp().then_some(())?;
    let formats = [("%I64d", "%lld"), ("%I64u", "%llu")];
    formats.into_iter().find_map(|(wrong, right)| {
        let (at, _) = source.literals().find(|(_, text)| text.contains(wrong))?;
        let message = text!(
        "`{wrong}` works only on Windows; here it reads and writes just 32 bits. Use `{right}`.",
        "`{wrong}` funcționează doar pe Windows; aici citește și scrie numai 32 de biți. Folosește `{right}`."
    );
        Some(aside(message, source.place(at)))
    })
}

pub fn pause(case: &Case) -> Option<Finding> {
    let source = &case.source;
    let is_pause = |&(at, text): &(usize, &str)| {
        let command = text.split(|c| !is_name_char(c)).next().unwrap_or_default();
        // A macro that is only defined runs nothing.
        command.eq_ignore_ascii_case("pause")
            && source.follows(at, "system (")
            && !source.is(source.line_start(at), "#")
    };
    let (at, _) = source.literals().find(is_pause)?;
    let message = text!(
        "Remove `system(\"pause\")`. It works only on Windows, and many judges fail a program \
             that calls it.",
        "Scoate `system(\"pause\")`. Funcționează doar pe Windows, iar multe evaluatoare \
             resping programele care îl apelează."
    );
    Some(Finding::new(FindingKind::Console, Role::Aside, message).at(source.place(at)))
}

pub fn crt(case: &Case) -> Option<Finding> {
    let source = &case.source;
    (source.language() == "pascal").then_some(())?;
    let is_listed = |&at: &usize| (source.statement(at).start..at).any(|it| source.is(it, "uses"));
    let at = source.find("crt|wincrt").find(is_listed)?;
    let message = text!(
        "Remove `uses crt`, with `clrscr` and `readkey`. A judge has no screen or keyboard, so \
             they can spoil the output or wait for ever.",
        "Scoate `uses crt`, împreună cu `clrscr` și `readkey`. Evaluatorul nu are ecran sau \
             tastatură, așa că ele pot strica ieșirea sau pot aștepta la nesfârșit."
    );
    Some(aside(message, source.place(at)))
}

pub fn gets(case: &Case) -> Option<Finding> {
    let quoted = ["'gets'", "‘gets’", "`gets'"];
    let warned = quoted
        .iter()
        .any(|name| case.result.compiler_output.contains(name));
    (case.source.is_c_or_cpp() && warned).then_some(())?;
    Some(aside(no_gets(), Some(case.source.first_place("gets")?)))
}

pub fn no_gets() -> Text {
    text!(
        "`gets` was removed from C and C++. Use `fgets`, or `getline` in C++.",
        "`gets` a fost scoasă din C și C++. Folosește `fgets` sau, în C++, `getline`."
    )
}

pub fn untouched_memory(case: &Case) -> Option<Finding> {
    let limit = case.problem.limits.with(case.language.allowance).memory;
    (case.result.verdict == Verdict::Accepted).then_some(())?;
    let runs = case.result.tests.iter().enumerate();
    let over = runs.filter(|(_, run)| run.usage.reserved > limit);
    let (test, run) =
        over.max_by_key(|(at, run)| (case.problem.tests[*at].example, run.usage.reserved))?;
    let mib = run.usage.reserved.div_ceil(MIB);
    let plain = text!(
        "The program reserves more memory than the limit, but touches little of it. That passes \
         here; other judges count all of it, so make the arrays smaller.",
        "Programul rezervă memorie peste limită, dar folosește doar o mică parte. Aici trece; alte \
         evaluatoare numără tot, așa că micșorează tablourile."
    );
    let quoting = text!(
        "The program reserves {mib} MB, more than the limit, but touches little of it. That \
             passes here; other judges count all of it, so make the arrays smaller.",
        "Programul rezervă {mib} MB, peste limită, dar folosește doar o mică parte. Aici trece; \
             alte evaluatoare numără tot, așa că micșorează tablourile."
    );
    Some(aside(plain, None).quoting(test, quoting))
}
