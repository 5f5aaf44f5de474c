//! Files: how they are listed, downloaded and uploaded.

use serde_json::{Value, json};

use super::assignment::{Assignment, File, Owner};
use super::http::{Request, Response};
use super::rest::Refusal;
use super::site::{Id, Moodle, Role, Time, User};

/// The files of one attempt or of one grade.
pub struct Area<'a> {
    path: String,
    owner: Owner,
    time: Time,
    files: &'a [File],
}

impl<'a> Area<'a> {
    pub fn of_attempt(assignment: &'a Assignment, place: usize) -> Self {
        let attempt = &assignment.attempts[place];
        let id = assignment.row_id(place);
        let path = format!(
            "/{}/assignsubmission_file/submission_files/{id}",
            assignment.context
        );
        Self {
            path,
            owner: attempt.owner,
            time: attempt.time,
            files: &attempt.files,
        }
    }

    pub fn of_grade(assignment: &'a Assignment, place: usize) -> Self {
        let grade = &assignment.grades[place];
        let id = assignment.row_id(place);
        let path = format!(
            "/{}/assignfeedback_file/feedback_files/{id}",
            assignment.context
        );
        Self {
            path,
            owner: Owner::User(grade.user),
            time: grade.time,
            files: &grade.files,
        }
    }

    pub fn listing(&self, moodle: &Moodle) -> Vec<Value> {
        let root = moodle
            .faults
            .file_root
            .clone()
            .unwrap_or_else(|| moodle.address());
        let entry = |file: &File| {
            json!({
                "filename": file.name,
                "filepath": file.folder,
                "filesize": file.content.len(),
                "fileurl": format!("{root}/webservice/pluginfile.php{}", self.path_of(file)),
                "timemodified": self.time,
                "mimetype": media_type(file),
                "isexternalfile": false,
                "icon": "f/text",
            })
        };
        self.files.iter().map(entry).collect()
    }

    fn path_of(&self, file: &File) -> String {
        // A client would resolve a bare `..` before asking, so such a folder goes in one segment.
        let rest = if file.folder.contains("..") {
            format!("/{}", encode(&format!("{}{}", file.folder, file.name)))
        } else {
            encode(&file.folder).replace("%2F", "/") + &encode(&file.name)
        };
        format!("{}{rest}", self.path)
    }
}

fn encode(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes())
        .collect::<String>()
        .replace('+', "%20")
}

fn media_type(file: &File) -> &'static str {
    match file.name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("json") => "application/json",
        Some("zip") => "application/zip",
        _ => "text/plain",
    }
}

fn caller(moodle: &Moodle, request: &Request) -> Result<User, Refusal> {
    if !moodle.services_on {
        return Err(Refusal::new("accessexception", "Web services are off"));
    }
    moodle
        .owner_of_token(request.fields.get("token"))
        .ok_or_else(Refusal::bad_token)
}

pub fn download(moodle: &Moodle, request: &Request, path: &str) -> Result<Response, Refusal> {
    let caller = caller(moodle, request)?;
    for assignment in &moodle.assignments {
        let own = [
            Owner::User(caller.id),
            moodle.owner_for(assignment, caller.id),
        ];
        let work = (0..assignment.attempts.len()).map(|place| Area::of_attempt(assignment, place));
        let feedback = (0..assignment.grades.len()).map(|place| Area::of_grade(assignment, place));
        for area in work.chain(feedback) {
            if caller.role == Role::Student && !own.contains(&area.owner) {
                continue;
            }
            if let Some(file) = area.files.iter().find(|file| area.path_of(file) == path) {
                let response = Response::new(media_type(file), file.content.clone());
                return Ok(Response {
                    unstated_bytes: file.unstated_bytes,
                    ..response
                });
            }
        }
    }
    Ok(Response {
        status: 404,
        ..Refusal::new("filenotfound", "No such file").into_error()
    })
}

/// Adds to the draft area that `itemid` names, or to a new one.
pub fn upload(moodle: &mut Moodle, request: &Request) -> Result<Response, Refusal> {
    let caller = caller(moodle, request)?;
    if request
        .uploads
        .iter()
        .any(|file| file.content.len() > moodle.max_upload_bytes)
    {
        return Err(Refusal::new(
            "upload_error_ini_size",
            "The file is too large",
        ));
    }
    let folder = request.fields.get("filepath").unwrap_or("/");
    let item: Id = match request.fields.get("itemid") {
        None | Some("0") => 700_000_000 + moodle.draft_areas.len() as Id,
        Some(item) => item.parse().map_err(|_| Refusal::bad_parameter())?,
    };
    let area = moodle.draft_areas.entry(item).or_default();
    let mut entries = Vec::new();
    for file in &request.uploads {
        if area
            .iter()
            .any(|other| other.name == file.name && other.folder == folder)
        {
            entries.push(json!({
                "filename": file.name,
                "size": file.content.len(),
                "errortype": "filenameexist",
                "error": "That name is taken",
            }));
            continue;
        }
        area.push(File {
            folder: folder.into(),
            ..file.clone()
        });
        entries.push(json!({
            "component": "user",
            "contextid": 16,
            "userid": caller.id.to_string(),
            "filearea": "draft",
            "filename": file.name,
            "filepath": folder,
            "itemid": item,
            "license": "unknown",
            "author": caller.full_name(),
            "filesize": file.content.len(),
        }));
    }
    Ok(Response {
        content_type: "text/plain; charset=utf-8",
        ..Response::json(&entries.into())
    })
}
