//! The functions that save grades. Each drops in silence what it cannot save, and keeps the rest.

use serde_json::{Value, json};

use super::assignment::{Grading, Mark};
use super::http::Fields;
use super::rest::{Call, Refusal, Reply, warning};
use super::site::{Id, Moodle, Notification};

/// What one call asks for. A part that is `None` stays as it is.
struct Change {
    user: Id,
    /// -1 is the latest attempt, even an empty one.
    attempt: i64,
    mark: Option<Mark>,
    comment: Option<String>,
    /// Its files replace all that were there, even if it is empty or unknown.
    draft_area: Option<Id>,
    workflow_state: Option<String>,
    whole_group: bool,
    notify: bool,
}

pub fn save_grade(moodle: &mut Moodle, call: &Call) -> Reply {
    let change = saved_change(call, |name| name.to_string())?;
    save(moodle, call, &change)?;
    Ok(Value::Null)
}

/// The grades before one that fails stay saved.
pub fn save_grades(moodle: &mut Moodle, call: &Call) -> Reply {
    let mut changes = Vec::new();
    while call
        .fields
        .get(&format!("grades[{}][userid]", changes.len()))
        .is_some()
    {
        let place = changes.len();
        changes.push(saved_change(call, |name| {
            format!("grades[{place}][{name}]")
        })?);
    }
    for change in &changes {
        save(moodle, call, change)?;
    }
    Ok(Value::Null)
}

/// `field` gives the name under which one student's parameter is sent.
fn saved_change(call: &Call, field: impl Fn(&str) -> String) -> Result<Change, Refusal> {
    let mark: f64 = call.required(&field("grade"))?;
    call.required::<u8>(&field("addattempt"))?;
    let plugin_data = field("plugindata");
    Ok(Change {
        user: call.required(&field("userid"))?,
        attempt: call.required(&field("attemptnumber"))?,
        mark: Some(mark_from(mark)),
        comment: call.optional(&format!(
            "{plugin_data}[assignfeedbackcomments_editor][text]"
        ))?,
        draft_area: call.optional(&format!("{plugin_data}[files_filemanager]"))?,
        workflow_state: Some(call.required(&field("workflowstate"))?),
        whole_group: call.required::<u8>("applytoall")? == 1,
        notify: true,
    })
}

fn mark_from(number: f64) -> Mark {
    if number == -1.0 {
        Mark::NeverGiven
    } else {
        Mark::Given((number * 1e5).round() / 1e5)
    }
}

/// Unlike the form, this fails on a comment that is left out and on a group with no attempt.
fn save(moodle: &mut Moodle, call: &Call, change: &Change) -> Result<(), Refusal> {
    let index = call.assignment(moodle, "assignmentid")?;
    call.require_teacher()?;
    let assignment = &moodle.assignments[index];
    let latest = assignment.latest(moodle.owner_for(assignment, change.user));
    let lacks_attempt = assignment.teams && change.whole_group && latest.is_none();
    let has_comment = assignment
        .grade_of(change.user)
        .is_some_and(|grade| !grade.comment.is_empty());
    let lacks_comment = assignment.feedback_comments && has_comment && change.comment.is_none();
    if lacks_attempt || lacks_comment {
        return Err(Refusal::new(
            "dmlwriteexception",
            "The database refused the change",
        ));
    }
    apply(moodle, call, index, change);
    Ok(())
}

pub fn submit_form(moodle: &mut Moodle, call: &Call) -> Reply {
    let index = call.assignment(moodle, "assignmentid")?;
    let user: Id = call.required("userid")?;
    call.require_teacher()?;
    let encoded: String = serde_json::from_str(&call.required::<String>("jsonformdata")?)
        .map_err(|_| Refusal::bad_parameter())?;
    let fields = Fields::parse(encoded.as_bytes());
    let form = Call {
        caller: call.caller.clone(),
        fields: &fields,
    };

    // Building the form makes a blank grade, even if the form is then refused.
    let attempt = open_attempt(
        moodle,
        index,
        user,
        form.optional("attemptnumber")?.unwrap_or(0),
    );
    moodle.assignments[index].grade_row(user, attempt);
    if !moodle.users.iter().any(|known| known.id == user) {
        return Err(Refusal::no_permission());
    }

    let assignment = &moodle.assignments[index];
    let typed = fields
        .get("grade")
        .filter(|_| !assignment.rubric && !assignment.is_frozen(user));
    let number = typed.and_then(|text| text.parse::<f64>().ok());
    let is_acceptable = number.is_some_and(|number| assignment.grading.accepts(number));
    // Only points are checked: a position that the scale lacks gets no warning.
    let is_checked = matches!(assignment.grading, Grading::Points(_));
    let mark = match typed {
        None => None,
        Some("") => Some(Mark::Cleared),
        Some(_) if is_checked && !is_acceptable => {
            return Ok(json!([warning(
                assignment.id,
                "couldnotsavegrade",
                "The form was refused"
            )]));
        }
        Some(_) if is_checked => number.map(mark_from),
        Some(_) => number.map(f64::trunc).map(mark_from),
    };
    let change = Change {
        user,
        attempt,
        mark,
        comment: form.optional("assignfeedbackcomments_editor[text]")?,
        draft_area: form.optional(&format!("files_{user}_filemanager"))?,
        workflow_state: form
            .optional("workflowstate")?
            .filter(|_| assignment.workflow),
        // Both are on when they are left out.
        whole_group: fields.get("applytoall") != Some("0"),
        notify: fields.get("sendstudentnotifications") != Some("0"),
    };
    apply(moodle, call, index, &change);
    Ok(json!([]))
}

/// Returns the attempt's true number, and makes the attempt if it is missing.
fn open_attempt(moodle: &mut Moodle, index: usize, user: Id, asked: i64) -> i64 {
    let owner = moodle.owner_for(&moodle.assignments[index], user);
    let assignment = &mut moodle.assignments[index];
    let number = if asked < 0 {
        assignment.latest_number(owner).unwrap_or(0)
    } else {
        asked
    };
    assignment.touch_attempt(owner, number, moodle.now);
    number
}

fn apply(moodle: &mut Moodle, call: &Call, index: usize, change: &Change) {
    let attempt = open_attempt(moodle, index, change.user, change.attempt);
    let assignment = &moodle.assignments[index];
    let mut users = vec![change.user];
    if assignment.teams && change.whole_group {
        let team = moodle.owner_for(assignment, change.user);
        let students = moodle.students().map(|student| student.id);
        users = students
            .filter(|&id| moodle.owner_for(assignment, id) == team)
            .collect();
    }
    for user in users {
        apply_to_user(moodle, call, index, change, user, attempt);
    }
}

fn apply_to_user(
    moodle: &mut Moodle,
    call: &Call,
    index: usize,
    change: &Change,
    user: Id,
    attempt: i64,
) {
    let owner = moodle.owner_for(&moodle.assignments[index], user);
    let assignment = &mut moodle.assignments[index];
    if assignment.latest_number(owner) == Some(attempt) {
        assignment.stale_gradebook.remove(&user);
    } else {
        let mark = assignment.mark_of(user);
        assignment.stale_gradebook.entry(user).or_insert(mark);
    }
    let mut grade = assignment.grade_row(user, attempt).clone();
    if !assignment.is_frozen(user) {
        if let Some(mark) = change.mark
            && !assignment.rubric
            && mark
                .value()
                .is_none_or(|value| assignment.grading.accepts(value))
        {
            grade.mark = mark;
        }
        if let Some(state) = &change.workflow_state {
            assignment.flags_of(user).workflow_state.clone_from(state);
        }
    }
    if let Some(comment) = &change.comment
        && assignment.feedback_comments
    {
        grade.comment.clone_from(comment);
    }
    if let Some(item) = change.draft_area
        && item != 0
        && assignment.feedback_files
    {
        grade.files = moodle.draft_areas.get(&item).cloned().unwrap_or_default();
    }
    grade.grader = Some(call.caller.id);
    grade.time = moodle.now;
    *assignment.grade_row(user, attempt) = grade;

    let is_held_back = change.workflow_state.is_some() && assignment.is_withheld(user);
    if change.notify && !is_held_back {
        assignment.flags_of(user).notification_queued = true;
        moodle.notifications.push(Notification {
            assignment: assignment.id,
            user,
        });
    }
}
