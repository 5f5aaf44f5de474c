//! Reads task-maker's `gen/cases.gen`, where a line that starts with a colon is a command, and any
//! other is a test.

use anyhow::Result;

use super::constraints::{Constraint, Variables};
use super::script::{CASES, Call, Part, Script, Source, at_line};
use crate::model::{Text, text};
use crate::problem::VALIDATED_FILE;
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::checked_points;

pub fn read(file: &Field, text: &str) -> Result<Script> {
    let mut reader = Reader::default();
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        let read = match line.strip_prefix(':') {
            Some(command) => reader.command(command),
            None if line.is_empty() => Ok(()),
            None => reader.run(None, line),
        };
        read.map_err(|why| at_line(file, index, why))?;
    }
    Ok(Script {
        name: CASES,
        ..reader.script
    })
}

#[derive(Default)]
struct Reader {
    script: Script,
    generators: Programs,
    validators: Programs,
    for_all: Vec<Constraint>,
    for_subtask: Vec<Constraint>,
}

/// The generators, or the validators.
#[derive(Default)]
struct Programs {
    declared: Vec<Declared>,
    /// For the rest of the subtask.
    chosen: Option<String>,
}

struct Declared {
    name: String,
    path: String,
    /// The names of its arguments.
    variables: Vec<String>,
}

impl Programs {
    /// A name alone chooses a program, and one with a path declares it.
    fn declare_or_choose(&mut self, rest: &str) -> Result<(), Text> {
        let (name, rest) = first_word(rest);
        let (path, variables) = first_word(rest);
        if path.is_empty() {
            self.get(name)?;
            self.chosen = Some(name.into());
        } else if self.get(name).is_ok() {
            return Err(text!(
                "`{name}` is declared twice; rename one",
                "`{name}` este declarat de două ori; redenumiți unul"
            ));
        } else {
            let variables = variables.split_whitespace();
            self.declared.push(Declared {
                name: name.into(),
                path: path.into(),
                variables: variables
                    .map(|it| it.trim_start_matches('$').into())
                    .collect(),
            });
        }
        Ok(())
    }

    fn get(&self, name: &str) -> Result<&Declared, Text> {
        (self.declared.iter().find(|it| it.name == name)).ok_or_else(|| {
            text!(
                "no program is called `{name}`; declare it above, with its path",
                "niciun program nu se numește `{name}`; declarați-l mai sus, cu calea lui"
            )
        })
    }

    fn current(&self) -> Option<&Declared> {
        let name = self.chosen.as_deref().unwrap_or("default");
        self.get(name).ok().or(self.declared.first())
    }
}

impl Reader {
    fn command(&mut self, command: &str) -> Result<(), Text> {
        match first_word(command) {
            ("GEN", rest) => self.generators.declare_or_choose(rest),
            ("VAL", rest) => self.validators.declare_or_choose(rest),
            ("CONSTRAINT", rest) => self.constraint(rest),
            ("SUBTASK", rest) => self.subtask(rest),
            ("STDEP", names) => {
                let part = self.script.parts.last_mut().ok_or_else(outside_subtask)?;
                part.needs.extend(names.split_whitespace().map(Into::into));
                Ok(())
            }
            ("COPY", path) => {
                let validator = self.validation(&self.variables()?)?;
                self.script.add(Source::Copy(path.into()), validator);
                Ok(())
            }
            ("RUN", rest) => {
                let (name, arguments) = first_word(rest);
                self.run(Some(name), arguments)
            }
            (other, _) => Err(text!(
                "cairn does not know `{other}`; use GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY or RUN",
                "cairn nu cunoaște `{other}`; folosiți GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY sau RUN"
            )),
        }
    }

    fn constraint(&mut self, written: &str) -> Result<(), Text> {
        let constraint = Constraint::parse(written).ok_or_else(|| {
            text!(
                "write a constraint such as `1 <= $N <= 100`",
                "scrieți o restricție precum `1 <= $N <= 100`"
            )
        })?;
        match self.script.parts.is_empty() {
            true => self.for_all.push(constraint),
            false => self.for_subtask.push(constraint),
        }
        Ok(())
    }

    fn subtask(&mut self, rest: &str) -> Result<(), Text> {
        let (points, name) = first_word(rest);
        let points = (points.parse().ok()).filter(|it: &f64| it.is_finite());
        let points = points.ok_or_else(|| {
            text!(
                "give the subtask's points first, as in `: SUBTASK 30 small`",
                "scrieți întâi punctajul subtaskului, ca în `: SUBTASK 30 mic`"
            )
        })?;
        self.script.parts.push(Part {
            points: checked_points(points)?,
            name: name.split_whitespace().collect(),
            needs: Vec::new(),
        });
        self.generators.chosen = None;
        self.validators.chosen = None;
        self.for_subtask.clear();
        Ok(())
    }

    fn run(&mut self, generator: Option<&str>, line: &str) -> Result<(), Text> {
        let mut variables = self.variables()?;
        let generator = match generator {
            Some(name) => self.generators.get(name)?,
            None => self.generators.current().ok_or_else(|| {
                text!(
                    "declare a generator above, as in `: GEN default gen/generator.py`",
                    "declarați mai sus un generator, ca în `: GEN default gen/generator.py`"
                )
            })?,
        };
        let arguments =
            words(line).ok_or_else(|| text!("close the quotes", "închideți ghilimelele"))?;
        variables.extend(generator.variables.iter().cloned().zip(arguments.clone()));
        let mut constraints = self.for_all.iter().chain(&self.for_subtask);
        if let Some(Constraint { written, .. }) = constraints.find(|it| it.is_broken_by(&variables))
        {
            return Err(text!(
                "the test breaks the constraint `{written}`; correct one of them",
                "testul încalcă restricția `{written}`; corectați testul sau restricția"
            ));
        }
        let path = generator.path.clone();
        let validator = self.validation(&variables)?;
        self.script
            .add(Source::Run(Call { path, arguments }), validator);
        Ok(())
    }

    /// Those that every test has. In this file, subtasks count from 0.
    fn variables(&self) -> Result<Variables, Text> {
        let (part, earlier) = self.script.parts.split_last().ok_or_else(outside_subtask)?;
        Ok(Variables::from([
            ("INPUT".into(), VALIDATED_FILE.into()),
            ("ST_NUM".into(), earlier.len().to_string()),
            ("ST_NAME".into(), part.name.clone()),
        ]))
    }

    fn validation(&self, variables: &Variables) -> Result<Option<Call>, Text> {
        let Some(validator) = self.validators.current() else {
            return Ok(None);
        };
        let usual = ["INPUT", "ST_NUM"].map(String::from);
        let names = match validator.variables.is_empty() {
            true => &usual[..],
            false => &validator.variables[..],
        };
        let value = |name: &String| {
            variables.get(name).cloned().ok_or_else(|| {
                text!(
                    "this test has no `${name}` for its validator; use $INPUT, $ST_NUM or $ST_NAME",
                    "acest test nu are `${name}` pentru validator; folosiți $INPUT, $ST_NUM sau $ST_NAME"
                )
            })
        };
        Ok(Some(Call {
            path: validator.path.clone(),
            arguments: names.iter().map(value).collect::<Result<_, _>>()?,
        }))
    }
}

fn outside_subtask() -> Text {
    text!(
        "put a line `: SUBTASK` above this one",
        "puneți deasupra un rând `: SUBTASK`"
    )
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// As a shell splits them. `None` if a quote is left open.
fn words(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            (_, Some(open)) if character == open => quote = None,
            ('\\', None) => word.get_or_insert_default().push(characters.next()?),
            ('\\', Some('"')) if characters.as_str().starts_with(['"', '\\', '$', '`']) => {
                word.get_or_insert_default().push(characters.next()?);
            }
            ('"' | '\'', None) => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (' ' | '\t', None) => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    #[test]
    fn arguments_are_split_as_a_shell_would() {
        let words = super::words(r#"1  'a b' "" c\ d "e\"\n""#).unwrap();
        assert_eq!(words, ["1", "a b", "", "c d", "e\"\\n"]);
        assert_eq!(super::words("'open"), None);
    }
}
