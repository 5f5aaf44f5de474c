//! A task's scoring: `score_type` if it is stated, else the `#ST:` lines of `gen/GEN`, else equal
//! points for every test.

use anyhow::Result;
use regex_lite::Regex;

use crate::model::{Aggregation, text};
use crate::problem::files::Files;
use crate::problem::formats::foreign::{Descriptor, MAX_TESTS};
use crate::problem::formats::icpc::Yaml;
use crate::problem::score::round;

const GEN: &str = "gen/GEN";
const PARAMETERS: &str = "score_type_parameters";

pub struct Subtask {
    pub points: f64,
    pub aggregation: Aggregation,
    /// By their numbers, from 0.
    pub tests: Vec<usize>,
}

#[derive(Default)]
pub struct Gen {
    pub tests: Vec<Line>,
    subtasks: Vec<Subtask>,
    has_dependencies: bool,
}

pub enum Line {
    Copy(String),
    Generate(Vec<String>),
}

impl Gen {
    /// A file that is missing is like an empty one.
    pub fn read(files: &Files) -> Result<Self> {
        let file = Descriptor { files, name: GEN };
        let mut script = Self::default();
        for line in files.text(GEN)?.unwrap_or_default().lines() {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            let test = match comment.trim().split_once(':') {
                _ if !command.trim().is_empty() => {
                    Line::Generate(command.split_whitespace().map(Into::into).collect())
                }
                Some(("COPY", path)) => Line::Copy(path.trim().into()),
                Some(("ST", points)) => {
                    if script.subtasks.is_empty() && !script.tests.is_empty() {
                        let remedy = text!(
                            "move the first one above the first test",
                            "mutați primul rând de acest fel deasupra primului test"
                        );
                        return Err(file.fault("#ST", remedy));
                    }
                    script
                        .subtasks
                        .push(all_or_nothing(file.points("#ST", points)?, Vec::new()));
                    continue;
                }
                other => {
                    script.has_dependencies |= matches!(other, Some(("STDEP", _)));
                    continue;
                }
            };
            if let Some(subtask) = script.subtasks.last_mut() {
                subtask.tests.push(script.tests.len());
            }
            script.tests.push(test);
        }
        Ok(script)
    }
}

fn all_or_nothing(points: f64, tests: Vec<usize>) -> Subtask {
    Subtask {
        points,
        aggregation: Aggregation::Min,
        tests,
    }
}

/// `has_shares` says whether a test can earn a part of its credit.
pub fn read(file: Descriptor, yaml: &Yaml, script: &Gen, has_shares: bool) -> Result<Vec<Subtask>> {
    let text = |key| yaml.get(key).map(|value| value.text()).transpose();
    let listed = script.tests.len();
    let count = file.test_count("n_input", &text("n_input")?.unwrap_or(listed.to_string()))?;
    let sum = |points| {
        vec![Subtask {
            points: round(points),
            aggregation: Aggregation::Sum,
            tests: (0..count).collect(),
        }]
    };
    let subtasks = match (text("score_type")?.as_deref(), yaml.get(PARAMETERS)) {
        (Some("Sum"), Some(each)) => sum(file.points(PARAMETERS, &each.text()?)? * count as f64),
        (Some("GroupMin"), Some(list)) => stated(file, &list, count)?,
        (Some("GroupMul"), Some(list)) if !has_shares => stated(file, &list, count)?,
        (Some(other), Some(_)) => {
            return Err(file.refusal("score_type", text!("`{other}`", "`{other}`")));
        }
        _ if script.has_dependencies => {
            return Err(file.refusal(GEN, text!("`#STDEP`", "`#STDEP`")));
        }
        _ if listed == 0 && file.files.find("gen/cases.gen").is_some() => {
            return Err(file.refusal(
                "gen/cases.gen",
                text!("subtasks in this file", "subtaskuri în acest fișier"),
            ));
        }
        _ if listed > 0 && listed != count => {
            let remedy = text!(
                "{GEN} has {listed} tests; make the two agree",
                "{GEN} are {listed} teste; puneți-le de acord"
            );
            return Err(file.fault("n_input", remedy));
        }
        _ if script.subtasks.is_empty() => sum(file.points(
            "total_value",
            text("total_value")?.as_deref().unwrap_or("100"),
        )?),
        _ => (script.subtasks.iter())
            .map(|it| all_or_nothing(it.points, it.tests.clone()))
            .collect(),
    };
    let is_sound = |subtask: &Subtask| !subtask.tests.is_empty() || subtask.points == 0.0;
    if !subtasks.iter().all(is_sound) || subtasks.iter().all(|it| it.tests.is_empty()) {
        let remedy = text!(
            "a subtask has no tests; add some, or remove it",
            "un subtask nu are teste; adăugați câteva sau scoateți-l"
        );
        return Err(file.origin().then(": ", remedy).into());
    }
    Ok(subtasks
        .into_iter()
        .filter(|it| !it.tests.is_empty())
        .collect())
}

/// Each item has the points, and a number of tests, a list of their names or a pattern for those.
fn stated(file: Descriptor, list: &Yaml, count: usize) -> Result<Vec<Subtask>> {
    let fault = || {
        let remedy = text!(
            "give the points and the tests of each subtask, such as [[30, 2], [70, 5]], within the {count} tests",
            "scrieți punctajul și testele fiecărui subtask, de exemplu [[30, 2], [70, 5]], în limita celor {count} teste"
        );
        file.fault(PARAMETERS, remedy)
    };
    let (mut subtasks, mut total) = (Vec::new(), 0);
    for item in list.items() {
        let parts = item.items();
        let [points, tests, ..] = &parts[..] else {
            return Err(fault());
        };
        let tests: Vec<usize> = if tests.is_number() {
            let end = tests
                .text()?
                .parse()
                .ok()
                .and_then(|size| usize::checked_add(total, size));
            (total..end.filter(|end| *end <= count).ok_or_else(fault)?).collect()
        } else if !tests.items().is_empty() {
            let number = |name: &String| (0..count).find(|number| *name == format!("{number:03}"));
            let numbers: Option<_> = tests.words()?.iter().map(number).collect();
            numbers.ok_or_else(fault)?
        } else {
            let pattern = Regex::new(&format!("^(?:{})", tests.text()?)).map_err(|_| fault())?;
            (0..count)
                .filter(|number| pattern.is_match(&format!("{number:03}")))
                .collect()
        };
        total += tests.len();
        if total > MAX_TESTS {
            return Err(fault());
        }
        subtasks.push(all_or_nothing(
            file.points(PARAMETERS, &points.text()?)?,
            tests,
        ));
    }
    Ok(subtasks)
}
