//! Reads `grading: custom`: the program in `graders/`, and the folders that it grades.

use anyhow::{Result, bail};

use super::data::{Folder, Member};
use super::flags;
use super::plan::Plan;
use super::program;
use crate::model::{Aggregation, Group, text};
use crate::problem::custom_grading::{
    Combination, CustomGrading, GradedGroup, GradedMember, GroupGrader,
};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Node;

/// Whether the folder, or one inside it, has the custom grader.
pub fn is_within(folder: &Folder) -> Result<bool> {
    let own = flags::is_custom(folder)?;
    (folder.folders()).try_fold(own, |found, inner| Ok(found || is_within(inner)?))
}

/// Whether the folder has to be graded as a whole. It need not if it only adds up its members,
/// and none of them depends on a verdict of the custom grader.
pub fn takes_over(folder: &Folder) -> Result<bool> {
    if flags::is_custom(folder)? {
        return Ok(true);
    }
    if !is_within(folder)? || flags::ignores_sample(folder)? {
        return Ok(false);
    }
    let grader = flags::default_grader(folder.settings.get("grader_flags"))?;
    let mut decides_for_others = false;
    for member in folder.members.iter().rev().skip(1) {
        if let Member::Folder(inner) = member {
            decides_for_others |= is_within(inner)? && !flags::continues(folder)?;
        }
    }
    Ok(decides_for_others || grader.combination != Combination::Sum)
}

/// All the folder's tests as one group, which is worth the end of its range.
pub fn group(folder: &Folder, is_scored: bool, plan: &mut Plan) -> Result<Group> {
    let name = match folder.name.as_str() {
        "" => "data",
        name => name,
    };
    let worth = (Aggregation::Custom, flags::bounded_range_end(folder)?);
    let group = plan.leaf(name, &folder.cases(), worth, 0.0)?;
    let mut next_test = group.tests.start;
    plan.graded.push(GradedGroup {
        name: name.to_owned(),
        ..graded(folder, is_scored, &mut next_test)?
    });
    Ok(group)
}

fn graded(folder: &Folder, is_scored: bool, next_test: &mut usize) -> Result<GradedGroup> {
    let setting = |key| folder.settings.get(key);
    let number = |key, usual| setting(key).map_or(Ok(usual), Field::number);
    let mut members = Vec::new();
    for member in &folder.members {
        if let Member::Folder(inner) = member {
            members.push(GradedMember::Group(graded(inner, is_scored, next_test)?));
            continue;
        }
        members.push(GradedMember::Test {
            position: *next_test,
            accept_score: (!is_scored).then_some(number("accept_score", 1.0)?),
            reject_score: number("reject_score", 0.0)?,
        });
        *next_test += 1;
    }
    let arguments = setting("grader_flags");
    Ok(GradedGroup {
        name: folder.name.clone(),
        stops_at_rejection: !flags::continues(folder)?,
        grader: match flags::is_custom(folder)? {
            true => GroupGrader::Program(arguments.map_or(Ok(Vec::new()), Field::words)?),
            false => GroupGrader::Default(flags::default_grader(arguments)?),
        },
        members,
    })
}

/// `None` if no group asks for it.
pub fn grading(
    top: &Node,
    groups: Vec<GradedGroup>,
    has_scored_tests: bool,
) -> Result<Option<CustomGrading>> {
    if groups.is_empty() {
        return Ok(None);
    }
    let Some(grader) = top.any(&["graders"]).and_then(program::only_one_in) else {
        bail!(text!(
            "{shown}: `grading: custom` needs exactly one program in graders/; put it there, as a file or a folder",
            "{shown}: `grading: custom` are nevoie de exact un program în graders/; puneți-l acolo, ca fișier sau ca dosar",
            shown = top.shown
        ));
    };
    Ok(Some(CustomGrading {
        program: program::tool(grader)?,
        groups,
        has_scored_tests,
    }))
}
