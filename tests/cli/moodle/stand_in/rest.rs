//! `webservice/rest/server.php`: checks the token, finds the function, and shapes its failures.

use std::str::FromStr;

use serde_json::{Value, json};

use super::assignment::Assignment;
use super::http::{Fields, Request, Response};
use super::site::{Id, Moodle, Role, User};
use super::{course, grading, participants, submissions};

pub type Reply = Result<Value, Refusal>;
type Function = fn(&mut Moodle, &Call) -> Reply;

pub const FUNCTIONS: &[(&str, Function)] = &[
    ("core_competency_get_scale_values", course::scale_values),
    ("core_course_get_course_module", course::module),
    (
        "core_enrol_get_enrolled_users",
        participants::enrolled_users,
    ),
    ("core_enrol_get_users_courses", course::courses),
    (
        "core_group_get_activity_allowed_groups",
        participants::allowed_groups,
    ),
    ("core_webservice_get_site_info", course::site_info),
    ("gradereport_user_get_grade_items", course::grade_items),
    ("mod_assign_get_assignments", course::assignments),
    ("mod_assign_get_grades", submissions::grades),
    ("mod_assign_get_participant", participants::one),
    ("mod_assign_get_submission_status", submissions::status),
    ("mod_assign_get_submissions", submissions::latest),
    ("mod_assign_get_user_flags", participants::flags),
    ("mod_assign_get_user_mappings", participants::mappings),
    ("mod_assign_list_participants", participants::list),
    ("mod_assign_save_grade", grading::save_grade),
    ("mod_assign_save_grades", grading::save_grades),
    ("mod_assign_submit_grading_form", grading::submit_form),
];

pub fn answer(moodle: &mut Moodle, request: &Request) -> Response {
    if !moodle.services_on {
        return Response::empty(403);
    }
    if request.fields.get("moodlewsrestformat") != Some("json") {
        return Response::new("application/xml", "<?xml version=\"1.0\"?>\n<RESPONSE/>\n");
    }
    match call(moodle, request) {
        Ok(value) => Response::json(&value),
        Err(refusal) => refusal.into_exception(),
    }
}

fn call(moodle: &mut Moodle, request: &Request) -> Reply {
    let caller = moodle
        .owner_of_token(request.fields.get("wstoken"))
        .ok_or_else(Refusal::bad_token)?;
    let (_, function) = FUNCTIONS
        .iter()
        .find(|(name, _)| *name == request.function())
        .ok_or_else(|| Refusal::new("invalidrecord", "No such function"))?;
    function(
        moodle,
        &Call {
            caller,
            fields: &request.fields,
        },
    )
}

pub struct Call<'a> {
    pub caller: User,
    pub fields: &'a Fields,
}

impl Call<'_> {
    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Refusal> {
        self.optional(name)?.ok_or_else(Refusal::bad_parameter)
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.fields
            .get(name)
            .map(str::parse)
            .transpose()
            .map_err(|_| Refusal::bad_parameter())
    }

    pub fn is_on(&self, name: &str) -> bool {
        matches!(self.fields.get(name), Some("1" | "true"))
    }

    /// The values of `name[0]`, `name[1]` and so on.
    pub fn ids(&self, name: &str) -> Result<Vec<Id>, Refusal> {
        let mut ids = Vec::new();
        while let Some(id) = self.optional(&format!("{name}[{}]", ids.len()))? {
            ids.push(id);
        }
        Ok(ids)
    }

    pub fn require_teacher(&self) -> Result<(), Refusal> {
        if self.caller.role == Role::Student {
            return Err(Refusal::no_permission());
        }
        Ok(())
    }

    /// The place in `Moodle::assignments` of the one whose id is in this field.
    pub fn assignment(&self, moodle: &Moodle, name: &str) -> Result<usize, Refusal> {
        let id: Id = self.required(name)?;
        let place = moodle
            .assignments
            .iter()
            .position(|assignment| assignment.id == id);
        place.ok_or_else(|| Refusal::new("invalidrecord", "No such assignment"))
    }

    pub fn module<'m>(&self, moodle: &'m Moodle) -> Result<&'m Assignment, Refusal> {
        let cmid: Id = self.required("cmid")?;
        let found = moodle
            .assignments
            .iter()
            .find(|assignment| assignment.cmid == cmid);
        found.ok_or_else(|| Refusal::new("invalidrecordunknown", "No such activity"))
    }

    /// Lists rows for each of `assignmentids`. Where there are none, or the caller may not see
    /// them, there is a warning in the list's place, and no error.
    pub fn listing(
        &self,
        moodle: &Moodle,
        key: &str,
        allowed: bool,
        rows_of: impl Fn(&Assignment) -> Vec<Value>,
    ) -> Reply {
        let ids = self.ids("assignmentids")?;
        if ids.is_empty() {
            return Err(Refusal::bad_parameter());
        }
        let mut assignments = Vec::new();
        let mut warnings = Vec::new();
        for id in ids {
            let assignment = moodle
                .assignments
                .iter()
                .find(|assignment| assignment.id == id);
            let rows = assignment.map(&rows_of).unwrap_or_default();
            if assignment.is_some() && !allowed {
                warnings.push(warning(id, "1", "Not allowed"));
            } else if !rows.is_empty() {
                assignments.push(json!({"assignmentid": id, key: rows}));
            } else if assignment.is_some() || key != "submissions" {
                // Only `get_submissions` passes over an unknown assignment without a word.
                warnings.push(warning(id, "3", "Nothing found"));
            }
        }
        Ok(json!({"assignments": assignments, "warnings": warnings}))
    }
}

pub fn warning(assignment: Id, code: &str, message: &str) -> Value {
    json!({"item": "assignment", "itemid": assignment, "warningcode": code, "message": message})
}

/// Adds the fields of one JSON object to another.
pub fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// A failure. In either shape its status is 200.
pub struct Refusal {
    code: &'static str,
    message: String,
}

impl Refusal {
    pub fn new(code: &'static str, message: &str) -> Self {
        Self {
            code,
            message: message.into(),
        }
    }

    pub fn bad_token() -> Self {
        Self::new("invalidtoken", "Unknown token")
    }

    pub fn bad_parameter() -> Self {
        Self::new("invalidparameter", "A parameter is missing or malformed")
    }

    pub fn no_permission() -> Self {
        Self::new("nopermission", "Not allowed")
    }

    /// As a function fails.
    pub fn into_exception(self) -> Response {
        Response::json(&json!({
            "exception": "core\\exception\\moodle_exception",
            "errorcode": self.code,
            "message": self.message,
        }))
    }

    /// As a login, an upload or a download fails.
    pub fn into_error(self) -> Response {
        Response::json(&json!({
            "error": self.message,
            "errorcode": self.code,
            "stacktrace": null,
            "debuginfo": null,
            "reproductionlink": null,
        }))
    }
}
