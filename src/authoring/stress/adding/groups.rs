//! Adds tests to the groups of a manifest, and keeps all else in it as it was written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{Array, InlineTable, Item, Table, Value};

use crate::authoring::stress::class::Catch;
use crate::base::encoding::{self, UTF8_BOM};
use crate::base::toml_file::{TomlFile, is_manual_group, put, read_text, typed_in};
use crate::model::{Text, text};
use crate::problem::Problem;

const MANIFEST: &str = "problem.toml";
/// For the tests that are too long for the manifest. A pattern such as `tests/*.in` must not find them again.
const FOLDER: &str = "added";
const LONGEST_INLINE: usize = 200;
const WHOLE_DESCRIPTION: &str = "any";

pub struct Manifest {
    path: PathBuf,
    file: TomlFile,
    /// The files of long tests.
    stored: Vec<(PathBuf, Vec<u8>)>,
}

impl Manifest {
    /// `None` if the problem has no manifest, or one that lists no groups.
    pub fn with_groups(named: &Path, folder: &Path) -> Result<Option<Self>> {
        let name = match named.file_name() {
            Some(name) if named.is_file() => name,
            _ => MANIFEST.as_ref(),
        };
        let mut entries = fs::read_dir(folder)?.flatten();
        let Some(entry) = entries.find(|it| it.file_name().eq_ignore_ascii_case(name)) else {
            return Ok(None);
        };
        let path = entry.path();
        let file = TomlFile::parse(&path, &read_text(&path)?.unwrap_or_default())?;
        let mut manifest = Self {
            path,
            file,
            stored: Vec::new(),
        };
        // Beside groups that are worth nothing, the folder's own tests are the ones that count.
        let is_inline = manifest
            .file
            .document
            .get("group")
            .is_some_and(Item::is_array);
        let has_groups = !scored(manifest.file.document.as_table_mut()).is_empty();
        Ok((has_groups || is_inline).then_some(manifest))
    }

    /// The files to write, the manifest last.
    pub fn add(mut self, problem: &Problem, catches: &[&Catch]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        for catch in catches {
            let entry = self.entry(catch, problem.solution.is_some());
            let groups = scored(self.file.document.as_table_mut());
            let group =
                fitting(groups, problem, &catch.input).ok_or_else(|| no_group(&self.path))?;
            // A last subtask with only points would lose its chosen tests by getting stored ones.
            if !group.contains_key("tests") && !group.contains_key("where") {
                put(group, "where", Some(WHOLE_DESCRIPTION.into()));
            }
            let tests = group.entry("tests").or_insert(Array::new().into());
            append(tests, entry);
        }
        if let Some(text) = self.file.new_text() {
            let bytes = saved_like(&fs::read(&self.path)?, &text);
            self.stored.push((self.path, bytes));
        }
        Ok(self.stored)
    }

    /// With a solution no answer is kept, so that it follows any correction of hers.
    fn entry(&mut self, catch: &Catch, is_solved: bool) -> InlineTable {
        match (inline(&catch.input), inline(&catch.answer)) {
            (Some(input), _) if is_solved => InlineTable::from_iter([("input", input)]),
            (Some(input), Some(answer)) => {
                InlineTable::from_iter([("input", input), ("answer", answer)])
            }
            _ => {
                let stem = self.free_stem();
                let path = |ending| self.path.with_file_name(format!("{stem}.{ending}"));
                self.stored.push((path("in"), catch.input.clone()));
                if !is_solved {
                    self.stored.push((path("ok"), catch.answer.clone()));
                }
                InlineTable::from_iter([("file", format!("{stem}.in"))])
            }
        }
    }

    fn free_stem(&self) -> String {
        let is_taken = |stem: &String| {
            ["in", "ok", "ans", "out"].iter().any(|ending| {
                let path = self.path.with_file_name(format!("{stem}.{ending}"));
                path.symlink_metadata().is_ok() || self.stored.iter().any(|it| it.0 == path)
            })
        };
        let mut stems = (1..).map(|number| format!("{FOLDER}/added-{number}"));
        stems.find(|stem| !is_taken(stem)).unwrap_or_default()
    }
}

/// In the encoding of `original`, with its byte order mark. What is added is ASCII, which they all have.
fn saved_like(original: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match original {
        [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ if original.starts_with(UTF8_BOM) => marked.into_bytes(),
        _ => encoding::encode_like(original, text),
    }
}

/// The innermost groups whose tests are worth something, in order.
fn scored(table: &mut Table) -> Vec<&mut Table> {
    let groups = table
        .get_mut("group")
        .and_then(Item::as_array_of_tables_mut);
    let mut found = Vec::new();
    for group in groups.into_iter().flat_map(|it| it.iter_mut()) {
        let points = typed_in(group.get("points")).parse::<f64>();
        if group.contains_key("group") {
            found.extend(scored(group));
        } else if points.is_ok_and(|it| it > 0.0) && !is_manual_group(group) {
            found.push(group);
        }
    }
    found
}

/// The first whose `where` allows the input. Or else the last that has no condition, which usually allows the most.
fn fitting<'a>(
    mut groups: Vec<&'a mut Table>,
    problem: &Problem,
    input: &[u8],
) -> Option<&'a mut Table> {
    let description = problem.described.as_ref().map(|it| &it.description);
    let allows = |group: &Table| match (group.get("where").and_then(Item::as_str), description) {
        (Some(WHOLE_DESCRIPTION), _) => true,
        (Some(condition), Some(description)) => description
            .restricted(condition)
            .is_ok_and(|narrower| narrower.check(input).is_ok()),
        _ => false,
    };
    // With no tests and no description, its points are free.
    let is_unconditional = |group: &Table| match group.get("tests") {
        _ if group.contains_key("where") => false,
        Some(tests) => !tests.as_array().is_some_and(Array::is_empty),
        None => description.is_some(),
    };
    let position = groups.iter().position(|it| allows(it));
    let position = position.or_else(|| groups.iter().rposition(|it| is_unconditional(it)))?;
    Some(groups.swap_remove(position))
}

fn append(tests: &mut Item, entry: InlineTable) {
    match tests {
        Item::ArrayOfTables(tests) => tests.push(entry.into_table()),
        Item::Value(Value::Array(tests)) => {
            tests.push_formatted(Value::from(entry).decorated("\n    ", ""));
            tests.set_trailing_comma(true);
            if !tests
                .trailing()
                .as_str()
                .is_some_and(|it| it.contains('\n'))
            {
                tests.set_trailing("\n");
            }
        }
        _ => {}
    }
}

/// As a manifest writes it, which adds the last line end by itself. `None` if it needs a file.
fn inline(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.strip_suffix('\n')?;
    let is_plain = text.is_ascii() && !text.is_empty() && text == text.trim_end();
    (is_plain && text.len() <= LONGEST_INLINE).then_some(text)
}

fn no_group(manifest: &Path) -> Text {
    let shown = manifest.file_name().unwrap_or_default().display();
    text!(
        "no test can be added, since no [[group]] with points in {shown} allows the input; widen a group's `where`, or narrow the description",
        "nu se poate adăuga niciun test, fiindcă niciun [[group]] cu puncte din {shown} nu permite intrarea; lărgiți condiția `where` a unui grup sau restrângeți descrierea"
    )
}
