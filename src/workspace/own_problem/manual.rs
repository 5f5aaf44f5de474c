//! The form's manual groups, each a `[[group]]` with `manual = true`, and the points of the tests
//! beside them.

use anyhow::Result;
use toml_edit::{Item, Table, Value};

use super::{InputList, OwnProblem};
use crate::base::names::squashed;
use crate::base::{FieldError, InField, decimal};
use crate::model::{Text, text};
use crate::workspace::toml_file::{from_typed, is_manual_group, put, typed_in};
use crate::workspace::{Draft, Edit, GroupPlace};

const MOST_POINTS: f64 = 1e6;

/// What the teacher has edited in this part of the form.
#[derive(Default)]
pub struct ManualEdits {
    pub test_points: Option<Edit>,
    pub rows: Vec<ManualRow>,
}

/// One row of the form. A group that has no name any more is removed.
pub struct ManualRow {
    pub number: usize,
    /// What the row was called, or else empty.
    pub old_name: String,
    pub name: String,
    pub points: Option<Edit>,
}

/// One group, as the form shows it.
pub struct ManualFields {
    pub name: String,
    pub points: String,
}

impl ManualEdits {
    pub const TEST_POINTS: &str = "test_points";

    pub fn name_field(number: usize) -> String {
        format!("manual_name{number}")
    }

    pub fn points_field(number: usize) -> String {
        format!("manual_points{number}")
    }

    /// `form` gives a field's text, and `edit` what she did to it.
    pub fn read(
        form: impl Fn(&str) -> Option<String>,
        edit: impl Fn(&str) -> Option<Edit>,
    ) -> Self {
        let row = |number| {
            let field = Self::name_field(number);
            let name = form(&field)?.trim().to_owned();
            let old_name = edit(&field).and_then(|it| it.was);
            Some(ManualRow {
                number,
                old_name: old_name.unwrap_or_else(|| name.clone()),
                name,
                points: edit(&Self::points_field(number)),
            })
        };
        let rows = (0..).map_while(row);
        Self {
            test_points: edit(Self::TEST_POINTS),
            rows: rows
                .filter(|it| it.name != it.old_name || it.points.is_some())
                .collect(),
        }
    }
}

impl OwnProblem {
    /// The groups, and then an empty row for one more.
    pub fn manual_rows(&self) -> Vec<ManualFields> {
        let fields = |group: &Table| ManualFields {
            name: name_of(group),
            points: typed_in(group.get("points")),
        };
        let groups = self.all_groups().filter(|it| is_manual_group(it));
        groups.map(fields).chain([fields(&Table::new())]).collect()
    }

    /// `None` if the tests get their points in a way that the form does not hold.
    pub fn test_points(&self) -> Option<String> {
        let has_group = self.groups().any(|it| InputList::Tests.is_group(it));
        let is_new = self.groups().next().is_none();
        (self.lists_tests && (has_group || is_new)).then(|| self.inputs(InputList::Tests).points)
    }

    pub(super) fn edit_manual_groups(&mut self, edits: &ManualEdits) -> Result<(), FieldError> {
        if let (Some(edit), Some(now)) = (&edits.test_points, self.test_points()) {
            self.edit_test_points(edit, &now)
                .in_field(ManualEdits::TEST_POINTS)?;
        }
        edits
            .rows
            .iter()
            .try_for_each(|row| self.edit_manual_group(row))
    }

    fn all_groups(&self) -> impl Iterator<Item = &Table> {
        let groups = self.manifest.document.get("group");
        groups
            .and_then(Item::as_array_of_tables)
            .into_iter()
            .flatten()
    }

    fn edit_test_points(&mut self, edit: &Edit, now: &str) -> Result<(), Text> {
        edit.check_against(now)?;
        let points = points(&edit.typed)?;
        put(self.group_mut(InputList::Tests)?, "points", Some(points));
        Ok(())
    }

    fn edit_manual_group(&mut self, row: &ManualRow) -> Result<(), FieldError> {
        let name_field = &ManualEdits::name_field(row.number);
        let points_field = &ManualEdits::points_field(row.number);
        let typed_points = row.points.as_ref().map_or("", |it| it.typed.trim());
        let is_shown = |it: &Table| is_manual_group(it) && name_of(it) == row.old_name;
        let shown = self.all_groups().position(is_shown);
        if row.name.is_empty() && (shown.is_some() || typed_points.is_empty()) {
            if shown.is_some() {
                self.remove_group(is_shown).in_field(name_field)?;
            }
            return Ok(());
        }
        self.check_manual_name(&row.name, shown)
            .in_field(name_field)?;
        let groups = self.groups_mut().in_field(name_field)?;
        let Some(group) = shown.and_then(|at| groups.get_mut(at)) else {
            let points = points(typed_points).in_field(points_field)?;
            let keys = [
                ("name", (&row.name).into()),
                ("points", points),
                ("manual", true.into()),
            ];
            groups.push(Table::from_iter(keys));
            return Ok(());
        };
        if let Some(edit) = &row.points {
            edit.check_against(&typed_in(group.get("points")))
                .in_field(points_field)?;
            put(
                group,
                "points",
                Some(points(typed_points).in_field(points_field)?),
            );
        }
        if row.name != row.old_name {
            match group.get_mut("name").and_then(Item::as_table_like_mut) {
                Some(names) => put(names, "en", Some((&row.name).into())),
                None => put(group, "name", Some((&row.name).into())),
            }
        }
        Ok(())
    }

    fn remove_group(&mut self, is_it: impl Fn(&Table) -> bool) -> Result<(), Text> {
        self.groups_mut()?.retain(|group| !is_it(group));
        Ok(())
    }

    /// `own` is the position of the group that is to have it, if there is one yet.
    fn check_manual_name(&self, name: &str, own: Option<usize>) -> Result<(), Text> {
        let others = self
            .all_groups()
            .enumerate()
            .filter(|(at, _)| Some(*at) != own);
        let lists = InputList::ALL.map(|list| list.group_name().to_owned());
        let mut taken = others.map(|(_, group)| name_of(group)).chain(lists);
        if squashed(name).is_empty() || taken.any(|it| squashed(&it) == squashed(name)) {
            return Err(text!(
                "give it a name of its own, such as style",
                "dați-i un nume al lui, de exemplu stil"
            ));
        }
        Ok(())
    }
}

impl Draft<'_> {
    /// The points that were given in a group follow it to its new name.
    pub(super) fn follow_renamed_groups(
        &mut self,
        problem: &str,
        edits: &ManualEdits,
    ) -> Result<()> {
        let is_renamed = |it: &&ManualRow| !it.name.is_empty() && it.name != it.old_name;
        let renamed = Vec::from_iter(edits.rows.iter().filter(is_renamed));
        let folder = Some(self.workspace.problem_folder(problem)?);
        for (assignment, _) in self.book.uses_of(problem) {
            if renamed.is_empty() || self.book.saved.named(&assignment).is_none() {
                continue;
            }
            self.adjust(&assignment, |sheet| {
                let Some(problem) = sheet
                    .stage
                    .problems
                    .iter()
                    .position(|it| it.folder == folder)
                else {
                    return Ok(());
                };
                for row in &renamed {
                    if let Some(group) = sheet.worths[problem].find_group(&row.old_name) {
                        sheet.rename_group(GroupPlace { problem, group }, &row.name);
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Of a name in two languages, the one by which the group is known.
fn name_of(group: &Table) -> String {
    let name = group.get("name");
    let in_language = |code| name.and_then(|it| it.get(code));
    typed_in(in_language("en").or(in_language("ro")).or(name))
}

fn points(typed: &str) -> Result<Value, Text> {
    let points = decimal::parse_typed(typed.trim()).filter(|it| *it > 0.0 && *it <= MOST_POINTS);
    let points = points.ok_or_else(|| {
        text!(
            "give points above 0, such as 20",
            "scrieți un punctaj peste 0, de exemplu 20"
        )
    })?;
    Ok(from_typed(&points.to_string()))
}
