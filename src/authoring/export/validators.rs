//! Gives a package its input validator, and an output validator or the flags of the default one.

use std::io::{self, BufReader, Read};

use anyhow::{Result, bail, ensure};

use super::Package;
use crate::base::{Data, Explain};
use crate::model::{SourceFile, Text, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::{Checker, CheckerProgram, Interactor, Protocol, Suite};
use crate::reference::{self, Reference};

const KNOWN_INPUTS: &str = include_str!("known_inputs.cpp");
const TESTLIB_ADAPTER: &str = include_str!("testlib_adapter.cpp");

fn with_remedy(refusal: Text) -> Text {
    let remedy = text!(
        "use \"tokens\", \"exact\" or a program in the ICPC or testlib protocol",
        "folosiți \"tokens\", \"exact\" sau un program în protocolul ICPC ori testlib"
    );
    refusal.then("; ", remedy)
}

/// It accepts just the packaged inputs, which the problem's own validators have passed.
pub fn input(suite: &Suite, package: &mut Package) -> Result<()> {
    let mut hashes = String::new();
    for test in &suite.tests {
        let hash = fnv(&test.input).explain(|| {
            text!(
                "cannot read test {name}",
                "nu se poate citi testul {name}",
                name = test.name
            )
        })?;
        hashes += &format!("    {hash:#018x}u,\n");
    }
    let source = KNOWN_INPUTS.replace("    HASHES\n", &hashes);
    package.add("input_validators/known_inputs.cpp", source);
    package.notices.push(text!(
        "The input validator accepts only the packaged inputs. Replace it before you add tests.",
        "Validatorul acceptă doar datele de intrare din pachet. Înlocuiește-l înainte să adaugi teste."
    ));
    Ok(())
}

/// FNV-1a, which takes the validator two lines and no library.
fn fnv(data: &Data) -> io::Result<u64> {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    (BufReader::new(data.open()?).bytes())
        .try_fold(0xcbf2_9ce4_8422_2325, |hash, byte| Ok(step(hash, byte?)))
}

/// Returns the flags that every test gives the validator.
pub fn output(suite: &Suite, package: &mut Package) -> Result<String> {
    let mut calls = suite.tests.iter().map(|test| call(&test.checker));
    let (files, flags) = calls.next().explain(|| {
        text!(
            "the problem has no tests; add some",
            "problema nu are teste; adăugați câteva"
        )
    })??;
    for other in calls {
        ensure!(
            other?.1 == flags,
            text!(
                "checker arguments that differ between tests cannot be exported; make them the \
                 same",
                "argumentele verificatorului diferă între teste și nu se pot exporta; faceți-le \
                 la fel"
            )
        );
    }
    package.add_program("output_validator", &files);
    Ok(flags)
}

/// No files stand for the default validator.
fn call(checker: &Checker) -> Result<(Vec<SourceFile>, String)> {
    let rules = match checker {
        Checker::Compare(Mode::Tokens(rules)) if rules.equal_numbers => {
            bail!(with_remedy(text!(
                "`equal_numbers` cannot be exported",
                "`equal_numbers` nu se poate exporta"
            )))
        }
        Checker::Compare(Mode::Tokens(rules)) | Checker::Value(rules) => *rules,
        Checker::Compare(Mode::Exact) => TokenRules {
            exact_spaces: true,
            ..TokenRules::default()
        },
        Checker::Compare(Mode::Lines(_)) => {
            bail!(with_remedy(text!(
                "the \"lines\" checker cannot be exported",
                "verificatorul \"lines\" nu se poate exporta"
            )))
        }
        Checker::Builtin(reference) if reference.has_unique_answers() => TokenRules::default(),
        Checker::Builtin(reference) | Checker::Interactor(Interactor::Builtin(reference)) => {
            return Ok((builtin(*reference)?, String::new()));
        }
        Checker::Interactor(Interactor::Program {
            checker: Some(checker),
            ..
        }) => bail!(text!(
            "{shown} checks what an interactor wrote, which cannot be exported; let the interactor give the verdict",
            "{shown} verifică ce a scris un interactor, ceea ce nu se poate exporta; lăsați interactorul să dea verdictul",
            shown = checker.code.shown
        )),
        Checker::Program(program) | Checker::Interactor(Interactor::Program { program, .. }) => {
            let flags = program_flags(program)?;
            return Ok((
                sources(program, matches!(checker, Checker::Interactor(_)))?,
                flags,
            ));
        }
    };
    let flags = [
        (!rules.ignore_case).then(|| "case_sensitive".to_owned()),
        (rules.exact_spaces).then(|| "space_change_sensitive".to_owned()),
        (rules.absolute_tolerance).map(|limit| format!("float_absolute_tolerance {limit}")),
        (rules.relative_tolerance).map(|limit| format!("float_relative_tolerance {limit}")),
    ];
    Ok((
        Vec::new(),
        flags.into_iter().flatten().collect::<Vec<_>>().join(" "),
    ))
}

fn builtin(reference: &dyn Reference) -> Result<Vec<SourceFile>> {
    let name = reference.name();
    reference::icpc_validator(reference).ok_or_else(|| {
        text!(
            "builtin:{name} has no source to export; use a program in the ICPC protocol",
            "builtin:{name} nu are o sursă de exportat; folosiți un program în protocolul ICPC"
        )
        .into()
    })
}

fn sources(program: &CheckerProgram, is_interactor: bool) -> Result<Vec<SourceFile>> {
    let mut files = program.code.files.clone();
    if program.protocol == Protocol::Testlib {
        let is_cpp = |file: &SourceFile| {
            [".cpp", ".cc", ".cxx"]
                .iter()
                .any(|end| file.name.ends_with(end))
        };
        ensure!(
            files.iter().any(is_cpp),
            text!(
                "{shown} is in the testlib protocol, which is exported only from C++; use the ICPC protocol",
                "{shown} folosește protocolul testlib, care se exportă doar din C++; folosiți protocolul ICPC",
                shown = program.code.shown
            )
        );
        let adapter = TESTLIB_ADAPTER.replace("IS_INTERACTOR", &is_interactor.to_string());
        files.push(SourceFile {
            name: "testlib_adapter.cpp".into(),
            bytes: adapter.into(),
        });
    }
    Ok(files)
}

fn program_flags(program: &CheckerProgram) -> Result<String> {
    let shown = &program.code.shown;
    let foreign = match program.protocol {
        Protocol::Icpc | Protocol::Testlib => None,
        Protocol::Cms => Some(Text::verbatim("CMS")),
        Protocol::Kilonova => Some(Text::verbatim("Kilonova")),
        Protocol::Sinol => Some(Text::verbatim("Sinol")),
        Protocol::Olympiad => Some(text!("olympiad", "olimpiadei")),
    };
    if let Some(Text { en, ro }) = foreign {
        bail!(with_remedy(text!(
            "{shown} is in the {en} protocol, which cannot be exported",
            "{shown} folosește protocolul {ro}, care nu se poate exporta"
        )));
    }
    let signs = match program.protocol {
        Protocol::Testlib => &["quitp", "_pc(", "_points,", "\"points "][..],
        _ => &["score.txt", "score_multiplier.txt"],
    };
    let gives_points = signs.iter().any(|sign| program.code.mentions(sign));
    ensure!(
        !gives_points,
        text!(
            "{shown} gives partial points, which cannot be exported; make it only accept or \
             reject",
            "{shown} dă punctaje parțiale, ceea ce nu se poate exporta; faceți-l doar să accepte \
             sau să respingă"
        )
    );
    let is_word = |text: &String| !text.is_empty() && !text.contains(char::is_whitespace);
    ensure!(
        program.arguments.iter().all(is_word),
        text!(
            "an argument of {shown} is not one word, so it cannot be exported; split it",
            "un argument al lui {shown} are mai multe cuvinte, deci nu se poate exporta; \
             despărțiți-l"
        )
    );
    Ok(program.arguments.join(" "))
}
