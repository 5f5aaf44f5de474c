//! The functions that read work, grades and feedback.

use serde_json::{Value, json};

use super::assignment::{Assignment, Grading, Mark, Owner};
use super::files::Area;
use super::rest::{Call, Refusal, Reply, extend};
use super::site::{Id, Moodle, Role};

/// Lists only each owner's latest attempt, whatever its status.
pub fn latest(moodle: &mut Moodle, call: &Call) -> Reply {
    let wanted = call.fields.get("status").unwrap_or_default();
    call.listing(
        moodle,
        "submissions",
        call.caller.role != Role::Student,
        |assignment| {
            let mut rows = Vec::new();
            for (place, attempt) in assignment.attempts.iter().enumerate() {
                let is_wanted = wanted.is_empty() || wanted == attempt.status.name();
                if is_wanted && assignment.latest(attempt.owner) == Some(place) {
                    let mut row = submission(moodle, assignment, place);
                    let user = row["userid"].as_i64().unwrap();
                    row["gradingstatus"] = json!(grading_status(assignment, user, attempt.number));
                    rows.push(row);
                }
            }
            rows
        },
    )
}

/// Lists only grades of a student's own latest attempt. So it omits the members of a group that
/// handed in nothing, though their grades are saved.
pub fn grades(moodle: &mut Moodle, call: &Call) -> Reply {
    call.listing(
        moodle,
        "grades",
        call.caller.role != Role::Student,
        |assignment| {
            let mut rows = Vec::new();
            for (place, row) in assignment.grades.iter().enumerate() {
                if assignment.latest_number(Owner::User(row.user)) == Some(row.attempt) {
                    rows.push(grade(assignment, place));
                }
            }
            rows
        },
    )
}

/// Reading the status of a student who has no attempt gives her an empty one.
pub fn status(moodle: &mut Moodle, call: &Call) -> Reply {
    let index = call.assignment(moodle, "assignid")?;
    let user = call
        .optional("userid")?
        .filter(|&id| id != 0)
        .unwrap_or(call.caller.id);
    if user != call.caller.id {
        call.require_teacher()?;
    }
    if !moodle.users.iter().any(|known| known.id == user) {
        return Err(Refusal::new("invaliduser", "No such user"));
    }
    let owner = moodle.owner_for(&moodle.assignments[index], user);
    let number = moodle.assignments[index].latest_number(owner).unwrap_or(0);
    moodle.assignments[index].touch_attempt(owner, number, moodle.now);

    let view = StatusView {
        moodle,
        assignment: &moodle.assignments[index],
        user,
        owner,
        number,
        raw: call.is_on("moodlewssettingraw"),
    };
    let mut status = json!({"lastattempt": view.last_attempt(), "warnings": []});
    if let Some(feedback) = view.feedback() {
        status["feedback"] = feedback;
    }
    let previous = view.previous_attempts();
    if !previous.is_empty() {
        status["previousattempts"] = previous.into();
    }
    Ok(status)
}

struct StatusView<'a> {
    moodle: &'a Moodle,
    assignment: &'a Assignment,
    user: Id,
    owner: Owner,
    /// Of the latest attempt.
    number: i64,
    /// Comments are given as they were saved.
    raw: bool,
}

impl StatusView<'_> {
    fn last_attempt(&self) -> Value {
        let assignment = self.assignment;
        let status = grading_status(assignment, self.user, self.number);
        let groups: Vec<_> = self
            .moodle
            .groups_of(self.user)
            .iter()
            .map(|group| group.id)
            .collect();
        let mut last = json!({
            "submissionsenabled": true,
            "locked": false,
            "graded": matches!(status, "graded" | "released"),
            "extensionduedate": assignment.flags.get(&self.user).map(|flags| flags.extension),
            "blindmarking": assignment.blind,
            "gradingstatus": status,
            "usergroups": groups,
        });
        if let Some(place) = assignment.latest(Owner::User(self.user)) {
            last["submission"] = submission(self.moodle, assignment, place);
        }
        if let Owner::Group(group) = self.owner {
            let place = assignment.latest(self.owner).unwrap();
            last["teamsubmission"] = submission(self.moodle, assignment, place);
            if group != 0 {
                last["submissiongroup"] = json!(group);
            }
        }
        last
    }

    /// Not even a teacher gets it before a workflow releases it. For a reopened attempt that has
    /// no grade it shows the earlier mark, with no `grade` and no `plugins`.
    fn feedback(&self) -> Option<Value> {
        let assignment = self.assignment;
        let place = assignment.grade_place(self.user, self.number);
        let row = place.map(|place| &assignment.grades[place]);
        let has_content = row.is_some_and(|row| !row.comment.is_empty() || !row.files.is_empty());
        let mark = assignment.gradebook_mark(self.user);
        if mark.is_none() && (!has_content || assignment.is_withheld(self.user)) {
            return None;
        }
        let time = assignment.grade_of(self.user).map(|grade| grade.time);
        let mut feedback = json!({
            "gradefordisplay": mark.map(|mark| display(&assignment.grading, mark)),
            "gradeddate": mark.and(time),
        });
        if let Some(place) = place {
            feedback["grade"] = grade(assignment, place);
            feedback["plugins"] = self.feedback_plugins(place).into();
        }
        Some(feedback)
    }

    /// Newest first.
    fn previous_attempts(&self) -> Vec<Value> {
        let assignment = self.assignment;
        let mut rows = Vec::new();
        for (place, attempt) in assignment.attempts.iter().enumerate().rev() {
            if attempt.owner != self.owner || attempt.number == self.number {
                continue;
            }
            let mut row = json!({
                "attemptnumber": attempt.number,
                "submission": submission(self.moodle, assignment, place),
            });
            if let Some(place) = assignment.grade_place(self.user, attempt.number) {
                let plugins = self.feedback_plugins(place);
                extend(
                    &mut row,
                    json!({"grade": grade(assignment, place), "feedbackplugins": plugins}),
                );
            }
            rows.push(row);
        }
        rows
    }

    fn feedback_plugins(&self, place: usize) -> Vec<Value> {
        let assignment = self.assignment;
        let mut plugins = Vec::new();
        if assignment.feedback_comments {
            let saved = &assignment.grades[place].comment;
            let text = if self.raw {
                saved.clone()
            } else {
                purified(saved)
            };
            let mut comments = plugin("comments", "feedback", &[]);
            comments["editorfields"] = json!([{"name": "comments", "text": text, "format": 1}]);
            plugins.push(comments);
        }
        // The PDF annotator lists files of its own, which no teacher put there.
        let stamp = json!({
            "filename": "tick.png",
            "filepath": "/",
            "filesize": 1039,
            "fileurl": format!("{}/webservice/pluginfile.php/stamps/tick.png", self.moodle.address()),
            "timemodified": assignment.due,
        });
        plugins.push(plugin("editpdf", "stamps", &[stamp]));
        if assignment.feedback_files {
            let files = Area::of_grade(assignment, place).listing(self.moodle);
            plugins.push(plugin("file", "feedback_files", &files));
        }
        plugins
    }
}

fn submission(moodle: &Moodle, assignment: &Assignment, place: usize) -> Value {
    let attempt = &assignment.attempts[place];
    let (user, group) = match attempt.owner {
        Owner::User(user) => (user, 0),
        Owner::Group(group) => (0, group),
    };
    let mut plugins = Vec::new();
    if assignment.online_text {
        let mut online = plugin("onlinetext", "submissions_onlinetext", &[]);
        online["editorfields"] = json!([{"name": "onlinetext", "text": attempt.text, "format": 1}]);
        plugins.push(online);
    }
    if assignment.file_submissions {
        let files = Area::of_attempt(assignment, place).listing(moodle);
        plugins.push(plugin("file", "submission_files", &files));
    }
    plugins.push(json!({"type": "comments", "name": "comments"}));
    json!({
        "id": assignment.row_id(place),
        "userid": user,
        "groupid": group,
        "attemptnumber": attempt.number,
        "timecreated": attempt.time,
        "timemodified": attempt.time,
        "timestarted": null,
        "status": attempt.status.name(),
        "plugins": plugins,
    })
}

fn plugin(kind: &str, area: &str, files: &[Value]) -> Value {
    json!({"type": kind, "name": kind, "fileareas": [{"area": area, "files": files}]})
}

fn grade(assignment: &Assignment, place: usize) -> Value {
    let grade = &assignment.grades[place];
    let mark = match grade.mark {
        Mark::NeverGiven => "-1.00000".to_string(),
        Mark::Cleared => String::new(),
        Mark::Given(mark) => format!("{mark:.5}"),
    };
    json!({
        "id": assignment.row_id(place),
        "userid": grade.user,
        "attemptnumber": grade.attempt,
        "timecreated": assignment.due,
        "timemodified": grade.time,
        "grader": grade.grader.unwrap_or(-1),
        "grade": mark,
    })
}

fn grading_status(assignment: &Assignment, user: Id, attempt: i64) -> &str {
    if assignment.workflow {
        return match assignment.workflow_state(user) {
            "" => "notmarked",
            state => state,
        };
    }
    let place = assignment.grade_place(user, attempt);
    match place.and_then(|place| assignment.grades[place].mark.value()) {
        Some(_) => "graded",
        None => "notgraded",
    }
}

fn display(grading: &Grading, mark: f64) -> String {
    match grading {
        Grading::None => String::new(),
        Grading::Points(most) => format!("{mark:.2}&nbsp;/&nbsp;{most}.00"),
        Grading::Scale(items) => items[mark as usize - 1].clone(),
    }
}

/// Some of the rewriting that keeps a comment from being read back as it was sent.
fn purified(html: &str) -> String {
    let mut html = html.to_string();
    while let Some((before, rest)) = html.split_once("<!--") {
        let after = rest.split_once("-->").map_or("", |(_, after)| after);
        html = format!("{before}{after}");
    }
    html.replace("<br>", "<br />")
        .replace("&quot;", "\"")
        .replace("&#39;", "'")
        .replace("&nbsp;", "\u{a0}")
}
