//! Loads a Polygon (Codeforces) package. Tests that it lacks are generated and answered by its own
//! programs.

mod programs;
mod scoring;
mod solutions;

use anyhow::Result;
use programs::Programs;

use super::field::Field;
use super::foreign::{self, Stream};
use super::manifest::sources;
use crate::model::{Group, Io, Limits, MIB, Text, text};
use crate::problem::checker_points::CheckerPoints;
use crate::problem::formats::files::{Files, Node};
use crate::problem::{Answer, Input, Problem, TestPlan};

pub const FILE_NAME: &str = "problem.xml";

pub fn load(files: &Files) -> Result<Problem> {
    Node::of_whole_package(files)?;
    let root = Field::xml(files, FILE_NAME)?;
    let judging = required(&root, "judging")?;
    if judging
        .text_at("run-count")
        .is_some_and(|count| count != "1")
    {
        let what = text!(
            "several runs on one test",
            "mai multe rulări pe același test"
        );
        return Err(judging.at("run-count").unsupported(what));
    }
    let (testset, other_sets) = testsets(&judging)?;
    let (time, memory) = (
        required(&testset, "time-limit")?,
        required(&testset, "memory-limit")?,
    );
    let limits = Limits {
        time: time.number_as(|ms| Limits::time_from_seconds(ms / 1000.0))?,
        memory: memory.number_as(|bytes| Limits::size_from_mib(bytes / MIB as f64))?,
        ..Limits::default()
    };
    let mut problem = foreign::problem(files, root.text_at("short-name"), title(&root), limits)?;
    let programs = Programs::read(files, &root, &judging, &mut problem)?;
    let stream = |key, standard| {
        let name = judging.text_at(key).filter(|name| *name != standard);
        Stream {
            name: name.unwrap_or_default().to_owned(),
            source: judging.at(key),
        }
    };
    problem.io = match programs.is_interactive() {
        true => Io::Interactive,
        false => foreign::io(
            &stream("input-file", "stdin"),
            &stream("output-file", "stdout"),
        )?,
    };

    let count = foreign::test_count(&required(&testset, "test-count")?)?;
    let listed = testset.all("tests/test");
    if !listed.is_empty() && listed.len() != count {
        let remedy = text!(
            "{n} tests are listed; make the two agree",
            "sunt enumerate {n} teste; puneți-le de acord",
            n = listed.len()
        );
        return Err(testset.fault_at("test-count", remedy));
    }
    let scoring = scoring::read(&testset, count, &problem.name, programs.has_own_scale())?;
    problem.checker_points = checker_points(&root, &programs, scoring.unpriced, &mut problem)?;
    problem.groups = scoring.root;
    let group_of = |place: &scoring::Place| listed.get(place.position)?.text_at("group");
    let test_groups = Vec::from_iter(scoring.places.iter().map(group_of));
    solutions::read(files, &root, &test_groups, &mut problem)?;
    let stored = |key, number| {
        let remedy = || {
            text!(
                "give a pattern such as tests/%02d",
                "scrieți un șablon precum tests/%02d"
            )
        };
        let pattern = required(&testset, key)?;
        let path = fill(pattern.text()?, number).ok_or_else(|| pattern.fault(remedy()))?;
        let inside = sources::inside(&path).map_err(|why| pattern.fault(why))?;
        anyhow::Ok((files.find(&inside), path))
    };
    for place in scoring.places {
        let number = place.position + 1;
        let attribute = |name| listed.get(place.position)?.text_at(name);
        let input = match stored("input-path-pattern", number)? {
            (Some(data), _) => Input::Given(data),
            (None, path) => attribute("cmd")
                .map_or(Ok(None), |command| {
                    programs.generated(command, attribute("from-file"))
                })?
                .ok_or_else(|| foreign::missing(files, &path))?,
        };
        let solution = problem
            .solution
            .clone()
            .filter(|_| !programs.is_interactive());
        let answer = match (stored("answer-path-pattern", number)?, &input, solution) {
            // A generator may print something else here than where the answer was made.
            ((Some(data), _), Input::Given(_), _) | ((Some(data), _), _, None) => {
                Answer::Given(data)
            }
            (_, _, Some(solution)) => Answer::SolvedBy(solution),
            ((_, path), ..) => return Err(foreign::missing(files, &path)),
        };
        problem.tests.push(TestPlan {
            name: format!("{number:02}"),
            group: place.group,
            example: attribute("sample") == Some("true") && !programs.is_interactive(),
            input,
            answer,
            checker: programs.checker(place.worth),
            validators: programs.validators(testset.text_at("name"), attribute("group")),
            origin: root.label(),
        });
    }
    for other in other_sets {
        let name = other.text_at("name").unwrap_or_default();
        let note = text!(
            "the test set `{name}` does not count",
            "setul de teste `{name}` nu contează"
        );
        problem.assumptions.push(note.into());
    }
    Ok(problem)
}

/// The test set that counts, and the others.
fn testsets(judging: &Field) -> Result<(Field, Vec<Field>)> {
    required(judging, "testset")?;
    let mut sets = judging.all("testset");
    let named = sets
        .iter()
        .position(|set| set.text_at("name") == Some("tests"));
    let counted = sets.remove(named.unwrap_or(0));
    Ok((counted, sets))
}

/// What preparing the tests has to ask the checker. The header says how its points are counted.
fn checker_points(
    root: &Field,
    programs: &Programs,
    unpriced: Option<Group>,
    problem: &mut Problem,
) -> Result<Option<CheckerPoints>> {
    let Some(groups) = unpriced else {
        if programs.has_own_scale() {
            let note = text!(
                "the checker counts to the points of the test, or of its all-or-nothing group",
                "verificatorul punctează până la punctajul testului sau al grupei lui de tip totul sau nimic"
            );
            problem.assumptions.push(note.into());
        }
        let can_ask = programs.gives_points() && !programs.is_interactive();
        return Ok(can_ask.then_some(CheckerPoints::Stated));
    };
    if programs.is_interactive() {
        let remedy = text!(
            "no test has any, and only a dialogue would show how many the checker gives; give each test its points",
            "niciun test nu are puncte și doar un dialog ar arăta câte dă verificatorul; scrieți punctajul fiecărui test"
        );
        return Err(root.at("points").fault(remedy));
    }
    let note = text!(
        "each test is worth the points that the checker gives to its own answer, if it gives any",
        "fiecare test valorează câte puncte dă verificatorul răspunsului său, dacă îi dă"
    );
    problem.assumptions.push(note.into());
    Ok(Some(CheckerPoints::Unstated(groups)))
}

fn required(parent: &Field, tag: &str) -> Result<Field> {
    let remedy = text!(
        "it is missing; download the package from Polygon again",
        "lipsește; descărcați din nou pachetul din Polygon"
    );
    parent.get(tag).ok_or_else(|| parent.at(tag).fault(remedy))
}

fn title(root: &Field) -> Option<Text> {
    let names = root.all("names/name");
    let find = |language| {
        names
            .iter()
            .find(|name| name.text_at("language") == Some(language))
    };
    let en = find("english").or(find("romanian")).or(names.first())?;
    Some(Text {
        en: en.text_at("value")?.into(),
        ro: find("romanian").unwrap_or(en).text_at("value")?.into(),
    })
}

/// Puts the number in place of the pattern's `%d` or `%0Nd`.
fn fill(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
    Some(format!("{before}{number:0width$}{after}"))
}
