//! Reads the `[[group]]` tables that have `manual = true`. The rest of the manifest is read as if
//! they were not there, so adding one changes no test, and no result.

use anyhow::Result;

use super::groups::checked_points;
use crate::base::names::squashed;
use crate::model::{Group, ManualGroup, text};
use crate::problem::formats::field::Field;

const KEY: &str = "manual";
/// The keys of other groups, which all speak of tests.
const KEYS_OF_TESTS: [&str; 6] = ["tests", "where", "group", "scoring", "example", "requires"];

pub fn is_manual(table: &Field) -> bool {
    table
        .get(KEY)
        .is_some_and(|it| it.flag().is_ok_and(|is_on| is_on))
}

/// The manifest's list of groups, unless they are all manual.
pub fn judged_list(root: &Field) -> Option<Field> {
    let list = root.get("group")?;
    let are_all_manual = list.items().is_ok_and(|all| all.iter().all(is_manual));
    (!are_all_manual).then_some(list)
}

/// For a group that is read as one of tests.
pub fn refuse(table: &Field) -> Result<()> {
    if table.optional(KEY, Field::flag)? == Some(true) {
        return Err(table.fault_at(KEY, text!(
            "a manual group cannot be inside another; make it a [[group]] of its own",
            "un grup punctat manual nu poate sta în alt grup; faceți din el un [[group]] separat"
        )));
    }
    Ok(())
}

pub fn read(root: &Field, judged: &Group) -> Result<Vec<ManualGroup>> {
    let tables = root.optional("group", Field::items)?.unwrap_or_default();
    let mut groups: Vec<ManualGroup> = Vec::new();
    for table in tables.iter().filter(|it| is_manual(it)) {
        let group = group(table)?;
        let name = group.name();
        let is_taken = groups.iter().any(|it| share_a_name(it, &group))
            || judged.children.iter().any(|it| it.name == name);
        if is_taken || squashed(name).is_empty() {
            return Err(table.fault_at("name", text!(
                "`{name}` is taken, or has no letter or digit; give the group its own name",
                "numele `{name}` este deja folosit sau nu are nicio literă ori cifră; dați grupului un nume al lui"
            )));
        }
        groups.push(group);
    }
    Ok(groups)
}

/// The adjustments name a group in either language, however it is spelt.
fn share_a_name(a: &ManualGroup, b: &ManualGroup) -> bool {
    let names = |it: &ManualGroup| [squashed(&it.title.en), squashed(&it.title.ro)];
    names(a).iter().any(|name| names(b).contains(name))
}

fn group(table: &Field) -> Result<ManualGroup> {
    if let Some(field) = KEYS_OF_TESTS.into_iter().find_map(|key| table.get(key)) {
        return Err(field.fault(text!(
            "a manual group has only a name and points; remove this key",
            "un grup punctat manual are doar nume și punctaj; ștergeți această cheie"
        )));
    }
    table.expect_keys(&["name", "points", KEY])?;
    let title = super::title(&table.require("name", "\"style\"")?)?;
    let field = table.require("points", "10")?;
    let points = checked_points(field.number()?).map_err(|remedy| field.fault(remedy))?;
    if points == 0.0 {
        return Err(field.fault(text!(
            "give a manual group points above 0",
            "dați unui grup punctat manual un punctaj peste 0"
        )));
    }
    Ok(ManualGroup { title, points })
}
