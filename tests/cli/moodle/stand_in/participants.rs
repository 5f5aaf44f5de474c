//! The functions that list people, their groups, their dates and their flags.

use serde_json::{Value, json};

use super::assignment::{Assignment, Status};
use super::class::COURSE;
use super::rest::{Call, Refusal, Reply, extend};
use super::site::{Group, Id, Moodle, Role, User};

pub fn enrolled_users(moodle: &mut Moodle, call: &Call) -> Reply {
    if call.required::<Id>("courseid")? != COURSE {
        return Err(Refusal::new("invalidrecord", "No such course"));
    }
    Ok(moodle
        .users
        .iter()
        .map(|user| profile(moodle, user))
        .collect())
}

fn profile(moodle: &Moodle, user: &User) -> Value {
    let (role_id, role) = match user.role {
        Role::EditingTeacher => (3, "editingteacher"),
        Role::NonEditingTeacher => (4, "teacher"),
        Role::Student => (5, "student"),
    };
    let mut profile = json!({
        "id": user.id,
        "firstname": user.first_name,
        "lastname": user.last_name,
        "fullname": user.full_name(),
        "email": user.email,
        "suspended": false,
        "roles": [{"roleid": role_id, "name": "", "shortname": role, "sortorder": 0}],
    });
    let groups = moodle.groups_of(user.id);
    if !groups.is_empty() {
        profile["groups"] = groups.into_iter().map(group).collect();
    }
    profile
}

fn group(group: &Group) -> Value {
    json!({"id": group.id, "name": group.name, "description": ""})
}

fn sees_all_groups(call: &Call, assignment: &Assignment) -> bool {
    !assignment.separate_groups || call.caller.role == Role::EditingTeacher
}

pub fn allowed_groups(moodle: &mut Moodle, call: &Call) -> Reply {
    let assignment = call.module(moodle)?;
    let sees_all = sees_all_groups(call, assignment);
    let groups: Vec<_> = moodle
        .groups
        .iter()
        .filter(|group| sees_all || group.members.contains(&call.caller.id))
        .map(group)
        .collect();
    let can_access_all = call.caller.role == Role::EditingTeacher;
    Ok(json!({"groups": groups, "canaccessallgroups": can_access_all, "warnings": []}))
}

pub fn list(moodle: &mut Moodle, call: &Call) -> Reply {
    let group_id: Id = call.required("groupid")?;
    call.required::<String>("filter")?;
    let assignment = &moodle.assignments[call.assignment(moodle, "assignid")?];
    call.require_teacher()?;
    let is_member = |user| {
        moodle
            .groups_of(user)
            .iter()
            .any(|group| group.id == group_id)
    };
    // With separate groups, a teacher who asks for everybody gets nobody.
    if !sees_all_groups(call, assignment) && !is_member(call.caller.id) {
        return Ok(json!([]));
    }
    let mut rows = Vec::new();
    for student in moodle
        .students()
        .filter(|student| group_id == 0 || is_member(student.id))
    {
        let mut row = participant(moodle, assignment, student);
        row["recordid"] = json!(-1);
        if assignment.blind {
            row["recordid"] = json!(assignment.participant_number(student.id));
        } else if !call.is_on("onlyids") {
            extend(&mut row, profile(moodle, student));
        }
        rows.push(row);
    }
    Ok(rows.into())
}

pub fn one(moodle: &mut Moodle, call: &Call) -> Reply {
    let id: Id = call.required("userid")?;
    let assignment = &moodle.assignments[call.assignment(moodle, "assignid")?];
    call.require_teacher()?;
    let student = moodle.students().find(|student| student.id == id);
    let student = student.ok_or_else(|| Refusal::new("usernotincourse", "No such student"))?;
    let shares_a_group = moodle
        .groups_of(id)
        .iter()
        .any(|group| group.members.contains(&call.caller.id));
    if !sees_all_groups(call, assignment) && !shares_a_group {
        return Err(Refusal::new("userisfilteredout", "Not in your groups"));
    }
    let mut row = participant(moodle, assignment, student);
    row["blindmarking"] = json!(assignment.blind);
    row["allowsubmissionsfromdate"] = json!(0);
    row["duedate"] = json!(moodle.due_for(assignment, id));
    row["cutoffdate"] = json!(assignment.cutoff);
    Ok(row)
}

fn participant(moodle: &Moodle, assignment: &Assignment, student: &User) -> Value {
    let latest = assignment.latest(moodle.owner_for(assignment, student.id));
    let status = latest.map(|place| assignment.attempts[place].status);
    let submitted = status == Some(Status::Submitted);
    let name = if assignment.blind {
        format!("Participant {}", assignment.participant_number(student.id))
    } else {
        student.full_name()
    };
    let mut row = json!({
        "id": student.id,
        "fullname": name,
        "submitted": submitted,
        "requiregrading": submitted && assignment.mark_of(student.id).is_none(),
        "grantedextension": assignment.flags.get(&student.id).is_some_and(|flags| flags.extension > 0),
        "submissionstatus": status.map_or("", Status::name),
    });
    if assignment.teams
        && let Some(team) = moodle.team_of(student.id)
    {
        extend(
            &mut row,
            json!({"groupid": team.id, "groupname": team.name}),
        );
    }
    row
}

pub fn flags(moodle: &mut Moodle, call: &Call) -> Reply {
    call.listing(
        moodle,
        "userflags",
        call.caller.role != Role::Student,
        |assignment| {
            let mut rows = Vec::new();
            for (place, (user, flags)) in assignment.flags.iter().enumerate() {
                rows.push(json!({
                    "id": assignment.row_id(place),
                    "userid": user,
                    "locked": 0,
                    "mailed": if flags.notification_queued { 0 } else { 2 },
                    "extensionduedate": flags.extension,
                    "workflowstate": flags.workflow_state,
                    "allocatedmarker": flags.marker,
                }));
            }
            rows
        },
    )
}

pub fn mappings(moodle: &mut Moodle, call: &Call) -> Reply {
    call.listing(moodle, "mappings", call.caller.role == Role::EditingTeacher, |assignment| {
        if !assignment.blind {
            return Vec::new();
        }
        let row = |user: &User| json!({"id": assignment.participant_number(user.id), "userid": user.id});
        moodle.students().map(row).collect()
    })
}
