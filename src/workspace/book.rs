//! Reads and changes the keys of `gradebook.toml`. An assignment is named by its name, and `None` in
//! its place stands for the top of the file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value};

use super::toml_file::{TomlFile, as_typed, from_typed, put, read_text, typed_in};
use super::uploads::name_of;
use super::{PROBLEMS, Stale};
use crate::base::names::squashed;
use crate::grading::term::{Gradebook, SET_ASIDE};
use crate::model::{Lang, Text, text};
use crate::problem;

const ASSIGNMENT: &str = "assignment";
const LISTS: [&str; 4] = ["problems", "downloads", "classes", "examples"];

pub struct Book {
    /// As it was loaded, whatever has been changed since.
    pub saved: Gradebook,
    home: PathBuf,
    file_name: String,
    file: TomlFile,
}

impl Book {
    pub(super) fn load(home: &Path, path: &Path) -> Result<Self> {
        let file_name = name_of(path);
        let text = read_text(path)?.unwrap_or("format_version = 1\n".into());
        Ok(Self {
            saved: read(&file_name, &text, home)?,
            home: home.into(),
            file_name,
            file: TomlFile::parse(path, &text)?,
        })
    }

    /// With the changes so far.
    pub(super) fn now(&self) -> Result<Gradebook> {
        read(&self.file_name, &self.file.document.to_string(), &self.home)
    }

    /// `None` if nothing was changed. It fails if the file could not be read again.
    pub(super) fn new_text(&self) -> Result<Option<String>> {
        let text = self.file.new_text();
        if let Some(text) = &text {
            read(&self.file_name, text, &self.home)?;
        }
        Ok(text)
    }

    /// Of every assignment in the file, also those that are set aside.
    pub fn names(&self) -> Vec<String> {
        let all = self.file.document.get(ASSIGNMENT);
        let tables = (0..).map_while(|at| all?.get(at));
        tables
            .map(|it| typed_in(it.get("name")).trim().to_owned())
            .collect()
    }

    /// Among [`Self::names`]. Nothing that the pages do to an assignment moves it.
    pub fn place(&self, assignment: &str) -> Option<usize> {
        let name = squashed(assignment);
        self.names().iter().position(|it| squashed(it) == name)
    }

    fn item(&self, assignment: Option<&str>, key: &str) -> Option<&Item> {
        let document = &self.file.document;
        match assignment {
            Some(name) => document.get(ASSIGNMENT)?.get(self.place(name)?)?.get(key),
            None => document.get(key),
        }
    }

    fn table(&mut self, assignment: Option<&str>) -> Result<&mut dyn TableLike, Stale> {
        let Some(name) = assignment else {
            return Ok(self.file.document.as_table_mut());
        };
        let at = self.place(name).ok_or_else(Stale::default)?;
        let table = self.file.document[ASSIGNMENT][at].as_table_like_mut();
        table.ok_or_else(Stale::default)
    }

    pub fn list(&self, assignment: Option<&str>, key: &str) -> Vec<String> {
        match self.item(assignment, key).and_then(Item::as_value) {
            Some(Value::Array(items)) => items.iter().map(as_typed).collect(),
            value => value.into_iter().map(as_typed).collect(),
        }
    }

    /// As a form shows it.
    pub fn get(&self, assignment: Option<&str>, key: &str) -> String {
        self.list(assignment, key).join(", ")
    }

    /// From what was typed into a form. Nothing removes the key.
    pub fn set(&mut self, assignment: Option<&str>, key: &str, typed: &str) -> Result<()> {
        let typed = typed.trim();
        if self.get(assignment, key) == typed {
            return Ok(());
        }
        let value = match typed {
            "" => None,
            _ if LISTS.contains(&key) => {
                Some(Array::from_iter(typed.split(',').map(str::trim)).into())
            }
            _ if matches!(key, "name" | "files") => Some(typed.into()),
            _ => Some(from_typed(typed)),
        };
        put(self.table(assignment)?, key, value);
        Ok(())
    }

    /// Those who joined at this assignment follow it to its new name.
    pub(super) fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        self.set(Some(old), "name", new)?;
        let joined = self.file.document.get_mut("joined");
        if let Some(joined) = joined.and_then(Item::as_table_like_mut) {
            for (_, first) in joined.iter_mut() {
                if squashed(&typed_in(Some(first))) == squashed(old) {
                    *first = toml_edit::value(new);
                }
            }
        }
        Ok(())
    }

    /// Puts `item` on one of an assignment's lists, or takes it off.
    pub(super) fn include(
        &mut self,
        assignment: &str,
        key: &str,
        item: &str,
        is_on: bool,
    ) -> Result<()> {
        let mut items = self.list(Some(assignment), key);
        if items.iter().any(|it| it == item) == is_on {
            return Ok(());
        }
        if is_on {
            items.push(item.to_owned());
        } else {
            items.retain(|it| it != item);
        }
        let items = Array::from_iter(items).into();
        put(self.table(Some(assignment))?, key, Some(items));
        Ok(())
    }

    /// Writes the key with an empty list.
    pub(super) fn start_list(&mut self, assignment: &str, key: &str) -> Result<()> {
        put(
            self.table(Some(assignment))?,
            key,
            Some(Array::new().into()),
        );
        Ok(())
    }

    /// An empty list removes the key.
    pub(super) fn set_list(
        &mut self,
        assignment: Option<&str>,
        key: &str,
        items: Vec<String>,
    ) -> Result<()> {
        let value = (!items.is_empty()).then(|| Array::from_iter(items).into());
        put(self.table(assignment)?, key, value);
        Ok(())
    }

    /// What one of an assignment's tables says of each student, as it is written.
    pub fn by_student(&self, assignment: &str, key: &str) -> Vec<(String, String)> {
        let table = self
            .item(Some(assignment), key)
            .and_then(Item::as_table_like);
        let pairs = table.into_iter().flat_map(TableLike::iter);
        pairs
            .map(|(student, value)| (student.to_owned(), typed_in(Some(value))))
            .collect()
    }

    /// Nothing takes the student out of that table.
    pub(super) fn set_for_student(
        &mut self,
        assignment: &str,
        key: &str,
        student: &str,
        typed: &str,
    ) -> Result<()> {
        let keys = self.table(Some(assignment))?;
        let item = keys
            .entry(key)
            .or_insert(toml_edit::value(InlineTable::new()));
        let table = item.as_table_like_mut().ok_or_else(Stale::default)?;
        put(
            table,
            student,
            (!typed.is_empty()).then(|| from_typed(typed)),
        );
        if table.is_empty() {
            keys.remove(key);
        } else if let Some(inline) = item.as_inline_table_mut() {
            inline.fmt();
        }
        Ok(())
    }

    /// The assignments that have this problem of her own, each with the way in which it names that.
    pub fn uses_of(&self, problem: &str) -> Vec<(String, String)> {
        let folder = self.home.join(PROBLEMS).join(problem);
        let mut uses = Vec::new();
        for name in self.names() {
            for listed in self.list(Some(&name), "problems") {
                if self.home.join(listed.trim().replace('\\', "/")) == folder {
                    uses.push((name.clone(), listed));
                }
            }
        }
        uses
    }

    /// Of a student who joined later.
    pub fn first_assignment(&self, student: &str) -> String {
        typed_in(
            self.file
                .document
                .get("joined")
                .and_then(|it| it.get(student)),
        )
    }

    /// An empty `first` takes the student off the list.
    pub fn set_joined(&mut self, student: &str, first: &str) {
        let joined = self
            .file
            .document
            .entry("joined")
            .or_insert(toml_edit::table());
        if let Some(joined) = joined.as_table_like_mut() {
            put(joined, student, (!first.is_empty()).then(|| first.into()));
        }
    }

    /// `wish`, or if an assignment has that name, `wish 2` and so on.
    pub(super) fn free_name(&self, wish: &str) -> String {
        let numbered = (2..).map(|number| format!("{wish} {number}"));
        let mut names = [wish.to_owned()].into_iter().chain(numbered);
        names
            .find(|it| self.place(it).is_none())
            .unwrap_or_default()
    }

    /// Adds an assignment that has only a number for a name, and gives that name.
    pub fn add_numbered(&mut self, lang: Lang) -> String {
        let sample = sample_name();
        let is_own = |name: &&String| **name != sample.en && **name != sample.ro;
        let numbers = self.names().iter().filter(is_own).count() + 1..;
        let mut names = numbers.map(|n| numbered(n).get(lang).to_owned());
        let name = names.find(|it| self.place(it).is_none());
        self.add(&name.unwrap_or_default())
    }

    /// Whether [`Self::add_numbered`] could have given this name.
    pub(super) fn is_numbered(name: &str) -> bool {
        let number = name.rsplit(' ').next().and_then(|it| it.parse().ok());
        number
            .map(numbered)
            .is_some_and(|it| it.en == name || it.ro == name)
    }

    /// Gives the name that it got.
    pub(super) fn add(&mut self, wish: &str) -> String {
        let name = self.free_name(wish);
        let old = self.file.document.remove(ASSIGNMENT);
        let mut all = old
            .and_then(|it| it.into_array_of_tables().ok())
            .unwrap_or_default();
        let keys: [(&str, Value); 2] =
            [("name", (&name).into()), ("problems", Array::new().into())];
        all.push(Table::from_iter(keys));
        self.file.document.insert(ASSIGNMENT, all.into());
        name
    }

    /// Takes an assignment out of the term, or brings it back. All that it has stays in the file.
    pub fn set_aside(&mut self, assignment: &str, is_aside: bool) -> Result<()> {
        self.set(
            Some(assignment),
            SET_ASIDE,
            if is_aside { "true" } else { "" },
        )
    }
}

pub(super) fn sample_name() -> Text {
    text!("Sample class", "Clasa model")
}

fn numbered(number: usize) -> Text {
    text!("Assignment {number}", "Tema {number}")
}

fn read(file_name: &str, text: &str, home: &Path) -> Result<Gradebook> {
    problem::parse_toml(file_name, text, |root| Gradebook::read(root, home))
}
