//! Puts each test's own answer to a checker that gives points, to learn the most that it gives.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Judge, prepare};
use crate::base::cache::{Key, Kind};
use crate::model::{Decimal, Group, text};
use crate::problem::checker_points::{CheckerPoints, priced};
use crate::problem::{Checker, CheckerProgram, Problem, Suite, Test, score};

/// Above any checker's points, so that none is out of range.
const ANY_POINTS: f64 = 1e12;
/// Checkers round their points.
const ROUNDING: f64 = 0.01;

/// What the checker makes of a test's own answer.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Reply {
    Points(f64),
    Accepted,
    /// An answer file need not look like an output.
    Refused,
}

pub fn settle(suite: &mut Suite, judge: &Judge) -> Result<()> {
    let Some(points) = suite.problem.checker_points.take() else {
        return Ok(());
    };
    let replies = judge.each(&suite.tests, |test| reply(&suite.problem, test, judge));
    judge.check_cancelled()?;
    if !replies.iter().any(|it| matches!(it, Reply::Points(_))) {
        return Ok(());
    }
    match points {
        CheckerPoints::Stated => compare(suite, &replies, judge),
        CheckerPoints::Unstated(groups) => adopt(suite, &groups, &replies, judge),
    }
}

fn program(test: &Test) -> Option<&CheckerProgram> {
    match &test.checker {
        Checker::Program(program) => Some(program),
        _ => None,
    }
}

fn reply(problem: &Problem, test: &Test, judge: &Judge) -> Reply {
    let key = Key::of(&("own answer", test.fingerprint));
    if let Some(reply) = judge.cache().get(Kind::Results, key) {
        return reply;
    }
    let decision = program(test).and_then(|program| {
        let unbounded = CheckerProgram {
            full_points: ANY_POINTS,
            ..program.clone()
        };
        judge.consult(&unbounded, problem, test, &test.answer).ok()
    });
    let Some(decision) = decision else {
        return Reply::Refused;
    };
    let reply = match decision.score {
        Some(points) => Reply::Points(points),
        None if decision.credit >= 1.0 => Reply::Accepted,
        None => Reply::Refused,
    };
    judge.cache().put(Kind::Results, key, &reply);
    reply
}

/// Each test becomes worth what its own answer gets.
fn adopt(suite: &mut Suite, groups: &Group, replies: &[Reply], judge: &Judge) -> Result<()> {
    let mut points = Vec::new();
    for (plan, reply) in suite.problem.tests.iter().zip(replies) {
        points.push(match reply {
            Reply::Points(points) => *points,
            Reply::Accepted => 0.0,
            Reply::Refused => bail!(plan.label().then(": ", text!(
                "the checker refuses the test's own answer, so its worth is unknown; give the tests their `points`",
                "verificatorul respinge chiar răspunsul testului, deci nu se știe cât valorează; scrieți `points` la teste"
            ))),
        });
    }
    let names = Vec::from_iter(suite.tests.iter().map(|test| &*test.name));
    let root = priced(groups, &names, &points)?;
    ensure!(
        root.points > 0.0,
        text!(
            "{name}: the tests have no points, and the checker gives none to their own answers; give the tests their `points`",
            "{name}: testele nu au puncte, iar verificatorul nu dă niciunul răspunsurilor lor; scrieți `points` la teste",
            name = suite.problem.name
        )
    );
    for group in score::leaves(&root) {
        for at in group.tests.clone() {
            suite.tests[at].group.clone_from(&group.name);
            suite.problem.tests[at].group.clone_from(&group.name);
            set_full_points(suite, at, points[at], judge)?;
        }
    }
    suite.problem.groups = root;
    Ok(())
}

/// Holds what the answers earn to what the package says that the tests are worth.
fn compare(suite: &mut Suite, replies: &[Reply], judge: &Judge) -> Result<()> {
    let (mut credits, mut is_ever_reached) = (vec![1.0; replies.len()], false);
    for (at, reply) in replies.iter().enumerate() {
        let full = program(&suite.tests[at]).map_or(0.0, |it| it.full_points);
        match *reply {
            // The checker does not know that this test is worth nothing.
            Reply::Points(points) if full == 0.0 => set_full_points(suite, at, points, judge)?,
            Reply::Points(points) if points < full - ROUNDING => credits[at] = points / full,
            _ => is_ever_reached |= full > 0.0,
        }
    }
    let problem = &mut suite.problem;
    let (earned, most) = (
        score::total(&problem.groups, &credits),
        problem.groups.points,
    );
    if earned == most {
        return Ok(());
    }
    let (name, earned, most) = (&problem.name, Decimal(earned), Decimal(most));
    ensure!(
        is_ever_reached,
        text!(
            "{name}: the tests are worth {most} points, but the checker gives their own answers only {earned}; make `points` or `treat-points-from-checker-as-percent` in problem.xml agree with it",
            "{name}: testele valorează {most:#} p, dar verificatorul dă răspunsurilor lor doar {earned:#} p; puneți de acord cu el `points` sau `treat-points-from-checker-as-percent` din problem.xml"
        )
    );
    let note = text!(
        "an output can be better than the tests' own answers, which earn {earned} of {most} points",
        "o ieșire poate fi mai bună decât răspunsurile testelor, care aduc {earned:#} p din {most:#}"
    );
    problem.assumptions.push(note.into());
    Ok(())
}

fn set_full_points(suite: &mut Suite, at: usize, points: f64, judge: &Judge) -> Result<()> {
    let test = &mut suite.tests[at];
    if let Checker::Program(program) = &mut test.checker {
        program.full_points = points;
    }
    suite.problem.tests[at].checker = test.checker.clone();
    prepare::set_keys(test, Some(judge))
}
