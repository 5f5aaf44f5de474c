//! Finds out whether a source that lay beside the tests is their checker, and in which protocol.
//!
//! It is, if it accepts every answer in full and gives nothing for an empty output.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use regex_lite::Regex;

use super::{Judge, testlib};
use crate::base::cache::Key;
use crate::base::{Data, pattern};
use crate::model::{Text, text};
use crate::problem::{Checker, Code, Suite, Test, checker_readings};

/// The first that is proved is used. The problem's assumptions say what became of each.
/// One that only lacks testlib.h stops the grading, as it is surely the checker.
pub fn settle(suite: &mut Suite, judge: &Judge) -> Result<()> {
    let (mut refusals, mut lacks_testlib) = (Vec::new(), None);
    for code in std::mem::take(&mut suite.problem.found_checkers) {
        let (file, proof) = (&code.shown, prove(&code, suite, judge));
        judge.check_cancelled()?;
        match proof {
            Ok((protocol, checkers)) => {
                let tests = suite.tests.iter_mut().zip(&mut suite.problem.tests);
                for ((test, plan), checker) in tests.zip(checkers) {
                    test.fingerprint =
                        Key::of(&(test.contents, Some(judge.checker_key(&checker)?)));
                    plan.checker = checker.clone();
                    test.checker = checker;
                }
                let note = text!(
                    "{file} is the checker ({protocol} protocol), as it accepts the answers and rejects an empty output",
                    "{file} este evaluatorul (protocolul {protocol}), fiindcă acceptă răspunsurile și respinge o ieșire goală"
                );
                suite.problem.assumptions.push(note.into());
                return Ok(());
            }
            Err(_) if is_python_2(&code) => {
                let why = text!("it is written in Python 2", "este scris în Python 2");
                refusals.push((file.clone(), why));
            }
            Err(why) => refusals.push((file.clone(), why)),
        }
        if testlib::is_lacking(&code.files) {
            lacks_testlib = lacks_testlib.or(judge.tool(&code).err());
        }
    }
    if let Some(error) = lacks_testlib {
        return Err(error);
    }
    let problem = &mut suite.problem;
    for (file, Text { en, ro }) in refusals {
        let fact = text!(
            "{file} looks like a checker but is NOT used, as {en}; only the stored answer is accepted, \
             unless a problem.toml names the `checker`",
            "{file} pare un evaluator, dar NU este folosit, fiindcă {ro}; se acceptă doar răspunsul din test, \
             dacă un problem.toml nu îl trece la `checker`"
        );
        match problem.unread.iter_mut().find(|it| it.file == file) {
            Some(unread) => unread.fact = fact,
            None => problem.assumptions.push(fact.into()),
        }
    }
    Ok(())
}

fn is_python_2(code: &Code) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?m)^#!.*python2|(^|:)\s*print +["'\w>]|\b(raw_input|xrange)\("#)
    });
    (code.files.iter())
        .any(|it| it.name.ends_with(".py") && SIGN.is_match(&String::from_utf8_lossy(&it.bytes)))
}

/// The protocol's name and each test's checker, or else why there are none.
fn prove(
    code: &Arc<Code>,
    suite: &Suite,
    judge: &Judge,
) -> Result<(&'static str, Vec<Checker>), Text> {
    if judge.tool(code).is_err() {
        return Err(text!(
            "it cannot be compiled here",
            "nu poate fi compilat aici"
        ));
    }
    let nothing = Data::from(Vec::new());
    let has_words = |test: &Test| {
        test.answer
            .start(64)
            .is_ok_and(|it| !it.trim_ascii().is_empty())
    };
    let behaves = |&(test, checker): &(&Test, &Checker)| {
        let test = &Test {
            checker: checker.clone(),
            ..test.clone()
        };
        let credit = |output| {
            judge
                .check(&suite.problem, test, output)
                .ok()
                .map(|it| it.credit)
        };
        credit(&test.answer) == Some(1.0) && (!has_words(test) || credit(&nothing) == Some(0.0))
    };
    let is_proved = |(_, checkers): &(&str, Vec<Checker>)| {
        let calls = Vec::from_iter(suite.tests.iter().zip(checkers));
        // One test rules most protocols out.
        (calls.iter().find(|(test, _)| has_words(test))).is_some_and(behaves)
            && !judge.each(&calls, behaves).contains(&false)
    };
    let mut readings = checker_readings(code, &suite.problem).into_iter();
    readings.find(is_proved).ok_or_else(|| {
        text!(
            "in no protocol does it accept every answer and reject an empty output",
            "în niciun protocol nu acceptă toate răspunsurile și respinge o ieșire goală"
        )
    })
}
