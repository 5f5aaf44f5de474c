//! The functions that describe the site, the course, its assignments and its gradebook.

use serde_json::{Value, json};

use super::assignment::{Assignment, Grading};
use super::class::COURSE;
use super::rest::{Call, FUNCTIONS, Refusal, Reply, extend};
use super::site::{Id, Moodle, Role};

const VERSION: &str = "2024100706";

pub fn site_info(moodle: &mut Moodle, call: &Call) -> Reply {
    let functions: Vec<_> = FUNCTIONS
        .iter()
        .map(|(name, _)| json!({"name": name, "version": VERSION}))
        .collect();
    Ok(json!({
        "sitename": "Test School",
        "username": call.caller.username,
        "firstname": call.caller.first_name,
        "lastname": call.caller.last_name,
        "fullname": call.caller.full_name(),
        "lang": "en",
        "userid": call.caller.id,
        "siteurl": moodle.address(),
        "functions": functions,
        "downloadfiles": 1,
        "uploadfiles": 1,
        "release": "4.5.6 (Build: 20250811)",
        "version": VERSION,
        "usermaxuploadfilesize": moodle.max_upload_bytes,
        "userissiteadmin": false,
    }))
}

fn course() -> Value {
    json!({"id": COURSE, "shortname": "inf9a", "fullname": "Informatics 9A"})
}

pub fn courses(_: &mut Moodle, call: &Call) -> Reply {
    call.required::<Id>("userid")?;
    Ok(json!([course()]))
}

pub fn module(moodle: &mut Moodle, call: &Call) -> Reply {
    let assignment = call.module(moodle)?;
    let mut module = json!({
        "id": assignment.cmid,
        "course": COURSE,
        "module": 1,
        "name": assignment.name,
        "modname": "assign",
        "instance": assignment.id,
        "groupmode": u8::from(assignment.separate_groups),
        "groupingid": 0,
    });
    if call.caller.role == Role::EditingTeacher {
        let method = assignment.rubric.then_some("rubric");
        module["grade"] = json!(assignment.grade_setting());
        module["advancedgrading"] = json!([{"area": "submissions", "method": method}]);
        if let Grading::Scale(items) = &assignment.grading {
            module["scale"] = json!(items.join(", "));
        }
    }
    Ok(json!({"cm": module, "warnings": []}))
}

pub fn scale_values(moodle: &mut Moodle, call: &Call) -> Reply {
    let id: Id = call.required("scaleid")?;
    let assignment = moodle
        .assignments
        .iter()
        .find(|assignment| assignment.scale_id() == id);
    let Some(Grading::Scale(items)) = assignment.map(|assignment| &assignment.grading) else {
        return Err(Refusal::new("invalidrecord", "No such scale"));
    };
    Ok(items
        .iter()
        .zip(1..)
        .map(|(name, position)| json!({"id": position, "name": name}))
        .collect())
}

pub fn assignments(moodle: &mut Moodle, call: &Call) -> Reply {
    let wanted = call.ids("courseids")?;
    if !wanted.is_empty() && !wanted.contains(&COURSE) {
        let warning = json!({"item": "course", "itemid": wanted[0], "warningcode": "2", "message": "Not enrolled"});
        return Ok(json!({"courses": [], "warnings": [warning]}));
    }
    let mut course = course();
    let described = moodle
        .assignments
        .iter()
        .map(|assignment| settings(moodle, call, assignment));
    course["assignments"] = described.collect();
    Ok(json!({"courses": [course], "warnings": []}))
}

fn settings(moodle: &Moodle, call: &Call, assignment: &Assignment) -> Value {
    let is_reopened = assignment.attempts.iter().any(|attempt| attempt.number > 0);
    json!({
        "id": assignment.id,
        "cmid": assignment.cmid,
        "course": COURSE,
        "name": assignment.name,
        "nosubmissions": u8::from(!assignment.file_submissions && !assignment.online_text),
        "submissiondrafts": u8::from(assignment.drafts),
        "sendstudentnotifications": 1,
        // A teacher who is in a group gets that group's date.
        "duedate": moodle.due_for(assignment, call.caller.id),
        "allowsubmissionsfromdate": 0,
        "cutoffdate": assignment.cutoff,
        "grade": assignment.grade_setting(),
        "teamsubmission": u8::from(assignment.teams),
        "requireallteammemberssubmit": 0,
        "teamsubmissiongroupingid": 0,
        "preventsubmissionnotingroup": 0,
        "blindmarking": u8::from(assignment.blind),
        "revealidentities": 0,
        "hidegrader": 0,
        "attemptreopenmethod": if is_reopened { "manual" } else { "untilpass" },
        "maxattempts": if is_reopened { -1 } else { 1 },
        "markingworkflow": u8::from(assignment.workflow),
        "markingallocation": 0,
        "markinganonymous": 0,
        "configs": configs(assignment),
        "intro": "",
        "introformat": 1,
        "introfiles": [],
        "introattachments": [],
        "timelimit": 0,
    })
}

/// A plugin that is off is left out. Two kinds of plugin share the names "file" and "comments".
fn configs(assignment: &Assignment) -> Vec<Value> {
    let plugins = [
        ("assignsubmission", "file", assignment.file_submissions),
        ("assignsubmission", "onlinetext", assignment.online_text),
        ("assignsubmission", "comments", true),
        ("assignfeedback", "comments", assignment.feedback_comments),
        ("assignfeedback", "editpdf", true),
        ("assignfeedback", "file", assignment.feedback_files),
    ];
    let mut configs = Vec::new();
    for (subtype, plugin, enabled) in plugins {
        if enabled {
            configs.push(
                json!({"plugin": plugin, "subtype": subtype, "name": "enabled", "value": "1"}),
            );
        }
    }
    configs
}

pub fn grade_items(moodle: &mut Moodle, call: &Call) -> Reply {
    if call.required::<Id>("courseid")? != COURSE {
        return Err(Refusal::new("invalidrecord", "No such course"));
    }
    let wanted: Id = call.optional("userid")?.unwrap_or(0);
    if wanted != call.caller.id {
        call.require_teacher()?;
    }
    let mut rows = Vec::new();
    for student in moodle
        .students()
        .filter(|student| wanted == 0 || student.id == wanted)
    {
        let graded = moodle
            .assignments
            .iter()
            .filter(|assignment| assignment.grading != Grading::None);
        let mut items: Vec<_> = graded
            .map(|assignment| grade_item(assignment, student.id))
            .collect();
        // The course's total has no `cmid`.
        items.push(json!({
            "id": 1,
            "itemname": null,
            "itemtype": "course",
            "itemmodule": null,
            "iteminstance": 1,
            "locked": false,
            "graderaw": null,
            "gradeislocked": false,
            "gradeisoverridden": false,
        }));
        rows.push(json!({
            "courseid": COURSE,
            "userid": student.id,
            "userfullname": student.full_name(),
            "gradeitems": items,
        }));
    }
    Ok(json!({"usergrades": rows, "warnings": []}))
}

fn grade_item(assignment: &Assignment, user: Id) -> Value {
    let mut item = json!({
        "id": assignment.id + 400,
        "itemname": assignment.name,
        "itemtype": "mod",
        "itemmodule": "assign",
        "iteminstance": assignment.id,
        "itemnumber": 0,
        "cmid": assignment.cmid,
        "locked": false,
        "graderaw": assignment.gradebook_mark(user),
        "gradeishidden": false,
        "gradeislocked": assignment.locked.contains(&user),
        "gradeisoverridden": assignment.overridden.contains_key(&user),
        "feedback": "",
    });
    if let Some(grade) = assignment.grade_of(user)
        && !assignment.blind
        && !assignment.is_withheld(user)
    {
        extend(
            &mut item,
            json!({"feedback": grade.comment, "feedbackformat": 1}),
        );
    }
    item
}
