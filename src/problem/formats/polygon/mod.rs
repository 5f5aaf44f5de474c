//! Loads a Polygon (Codeforces) package. Tests that it lacks are generated and answered by its own
//! programs.

mod programs;
mod scoring;
mod solutions;

use anyhow::Result;
use programs::Programs;
use roxmltree::{Document, Node};

use super::foreign::Descriptor;
use crate::model::{Group, Io, Limits, MIB, Text, text};
use crate::problem::checker_points::CheckerPoints;
use crate::problem::files::Files;
use crate::problem::{Answer, Input, Problem, TestPlan};

pub const FILE_NAME: &str = "problem.xml";

pub fn load(files: &Files) -> Result<Problem> {
    let file = Descriptor {
        files,
        name: FILE_NAME,
    };
    let xml = files.text(FILE_NAME)?.unwrap_or_default();
    let document = Document::parse(&xml).map_err(|error| {
        let what = text!(
            "it is not valid XML; correct it: {error}",
            "nu este XML valid; corectați-l{place}",
            place = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode =>
                    " la sfârșit".into(),
                _ => format!(" la linia {}", error.pos().row),
            }
        );
        file.origin().then(": ", what)
    })?;
    let root = document.root_element();
    let judging = required(file, root, "judging")?;
    if judging
        .attribute("run-count")
        .is_some_and(|count| count != "1")
    {
        let what = text!(
            "several runs on one test",
            "mai multe rulări pe același test"
        );
        return Err(file.refusal("run-count", what));
    }
    let testset = (all(judging, "testset").into_iter())
        .find(|set| set.attribute("name") == Some("tests"))
        .map_or_else(|| required(file, judging, "testset"), Ok)?;
    let value = |key| {
        anyhow::Ok(
            required(file, testset, key)?
                .text()
                .unwrap_or_default()
                .trim(),
        )
    };
    let number = |key| file.number(key, value(key)?);
    let limits = Limits {
        time: file.time("time-limit", number("time-limit")? / 1000.0)?,
        memory: file.memory("memory-limit", number("memory-limit")? / MIB as f64)?,
        ..Limits::default()
    };
    let mut problem = file.problem(root.attribute("short-name"), title(root), limits)?;
    let programs = Programs::read(file, root, judging, &mut problem)?;
    let stream = |key, standard| {
        (
            key,
            judging
                .attribute(key)
                .filter(|name| *name != standard)
                .unwrap_or_default(),
        )
    };
    problem.io = match programs.is_interactive() {
        true => Io::Interactive,
        false => file.io(
            stream("input-file", "stdin"),
            stream("output-file", "stdout"),
        )?,
    };

    let count = file.test_count("test-count", value("test-count")?)?;
    let listed = all(testset, "tests/test");
    if !listed.is_empty() && listed.len() != count {
        let remedy = text!(
            "{n} tests are listed; make the two agree",
            "sunt enumerate {n} teste; puneți-le de acord",
            n = listed.len()
        );
        return Err(file.fault("test-count", remedy));
    }
    let scoring = scoring::read(
        file,
        testset,
        count,
        &problem.name,
        programs.has_own_scale(),
    )?;
    problem.checker_points = checker_points(file, &programs, scoring.unpriced, &mut problem)?;
    problem.groups = scoring.root;
    let group_of = |place: &scoring::Place| listed.get(place.position)?.attribute("group");
    let test_groups = Vec::from_iter(scoring.places.iter().map(group_of));
    solutions::read(file, root, &test_groups, &mut problem)?;
    let stored = |key, number| {
        let remedy = || {
            text!(
                "give a pattern such as tests/%02d",
                "scrieți un șablon precum tests/%02d"
            )
        };
        let path = fill(value(key)?, number).ok_or_else(|| file.fault(key, remedy()))?;
        anyhow::Ok((file.find(key, &path)?, path))
    };
    for place in scoring.places {
        let number = place.position + 1;
        let attribute = |name| listed.get(place.position)?.attribute(name);
        let input = match stored("input-path-pattern", number)? {
            (Some(data), _) => Input::Given(data),
            (None, path) => attribute("cmd")
                .map_or(Ok(None), |command| {
                    programs.generated(command, attribute("from-file"))
                })?
                .ok_or_else(|| file.missing(&path))?,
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
            ((_, path), ..) => return Err(file.missing(&path)),
        };
        problem.tests.push(TestPlan {
            name: format!("{number:02}"),
            group: place.group,
            example: attribute("sample") == Some("true") && !programs.is_interactive(),
            input,
            answer,
            checker: programs.checker(place.worth),
            validators: programs.validators(testset.attribute("name"), attribute("group")),
            origin: file.origin(),
        });
    }
    for other in all(judging, "testset")
        .into_iter()
        .filter(|set| *set != testset)
    {
        let name = other.attribute("name").unwrap_or_default();
        let note = text!(
            "the test set `{name}` does not count",
            "setul de teste `{name}` nu contează"
        );
        problem.assumptions.push(note.into());
    }
    Ok(problem)
}

/// What preparing the tests has to ask the checker. The header says how its points are counted.
fn checker_points(
    file: Descriptor,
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
        return Err(file.fault("points", remedy));
    }
    let note = text!(
        "each test is worth the points that the checker gives to its own answer, if it gives any",
        "fiecare test valorează câte puncte dă verificatorul răspunsului său, dacă îi dă"
    );
    problem.assumptions.push(note.into());
    Ok(Some(CheckerPoints::Unstated(groups)))
}

/// The elements at a path such as `tests/test`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, tag| {
        let children = nodes.iter().flat_map(Node::children);
        children.filter(|child| child.has_tag_name(tag)).collect()
    })
}

fn required<'a>(file: Descriptor, node: Node<'a, 'a>, tag: &str) -> Result<Node<'a, 'a>> {
    let remedy = text!(
        "it is missing; download the package from Polygon again",
        "lipsește; descărcați din nou pachetul din Polygon"
    );
    (all(node, tag).first().copied()).ok_or_else(|| file.fault(tag, remedy))
}

fn title(root: Node) -> Option<Text> {
    let names = all(root, "names/name");
    let find = |language| {
        names
            .iter()
            .find(|name| name.attribute("language") == Some(language))
    };
    let en = find("english").or(find("romanian")).or(names.first())?;
    Some(Text {
        en: en.attribute("value")?.into(),
        ro: find("romanian").unwrap_or(en).attribute("value")?.into(),
    })
}

/// Puts the number in place of the pattern's `%d` or `%0Nd`.
fn fill(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
    Some(format!("{before}{number:0width$}{after}"))
}
