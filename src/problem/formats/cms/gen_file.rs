//! Reads `gen/GEN`: a line of the generator's arguments for each test, and directives in comments.

use anyhow::Result;

use super::Task;
use super::script::{Call, GEN, Part, Script, Source, at_line};
use crate::model::text;
use crate::problem::VALIDATED_FILE;
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::checked_points;

pub fn read(task: Task, file: &Field, text: &str) -> Result<Script> {
    let generators = task.programs(&["gen/generator", "gen/generatore"]);
    let validator = usual_validator(task);
    let mut script = Script {
        name: GEN,
        ..Script::default()
    };
    for (index, line) in text.lines().enumerate() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let source = match (directive(comment), script.parts.last_mut()) {
            _ if !command.trim().is_empty() => match generators.first() {
                Some(path) => Source::Run(Call {
                    path: path.clone(),
                    arguments: command.split_whitespace().map(Into::into).collect(),
                }),
                None => Source::Unknown,
            },
            (Some(("COPY", path)), _) => Source::Copy(path.into()),
            (Some(("ST", _)), None) if !script.tests.is_empty() => {
                let remedy = text!(
                    "move the first one above the first test",
                    "mutați primul rând de acest fel deasupra primului test"
                );
                return Err(file.at("#ST").fault(remedy));
            }
            (Some(("ST", points)), _) => {
                let points = checked_points(points.parse().unwrap_or(f64::NAN));
                script.parts.push(Part {
                    points: points.map_err(|why| file.at("#ST").fault(why))?,
                    ..Part::default()
                });
                continue;
            }
            (Some(("STNAME", name)), Some(part)) => {
                name.clone_into(&mut part.name);
                continue;
            }
            (Some(("STDEP", names)), Some(part)) => {
                part.needs.extend(names.split_whitespace().map(Into::into));
                continue;
            }
            (Some((word @ ("STNAME" | "STDEP"), _)), None) => {
                let remedy = text!(
                    "put `#{word}:` after its subtask's `#ST:`",
                    "puneți `#{word}:` după rândul `#ST:` al subtaskului"
                );
                return Err(at_line(file, index, remedy));
            }
            _ => continue,
        };
        let subtask = script.parts.len().max(1);
        script.add(
            source,
            validator.as_deref().map(|it| validation(it, subtask)),
        );
    }
    Ok(script)
}

pub fn usual_validator(task: Task) -> Option<String> {
    let found = task.programs(&["gen/validator", "gen/valida"]);
    found.into_iter().next()
}

/// `subtask` counts from 1.
pub fn validation(path: &str, subtask: usize) -> Call {
    Call {
        path: path.to_owned(),
        arguments: vec![VALIDATED_FILE.into(), subtask.to_string()],
    }
}

/// The word and its value. CMS allows a space after the `#`, where task-maker sees a comment, so
/// such a line counts only if its value fits.
fn directive(comment: &str) -> Option<(&str, &str)> {
    let (word, rest) = comment.split_once(':')?;
    let value = rest.split('#').next().unwrap_or_default().trim();
    let fits = match word.trim_start() {
        "ST" => value.parse::<f64>().is_ok(),
        "COPY" => value.split_whitespace().count() == 1,
        _ => true,
    };
    (fits || !word.starts_with(char::is_whitespace)).then_some((word.trim_start(), value))
}
