//! Saves one student's mark through Moodle's grading form. Unlike `save_grade`, the form can stay
//! quiet, and it keeps whatever is left out. So the state of a marking workflow is never sent: one that
//! was read a minute ago could withdraw a grade that has been released since.

use std::io::Cursor;

use anyhow::{Result, bail};
use serde_json::Value;

use super::change::Change;
use super::standing::PAGE;
use crate::class::intake::STUDENT_LIMITS;
use crate::class::moodle::Session;
use crate::class::moodle::assignment::Assignment;
use crate::class::moodle::replies::EditorField;
use crate::class::moodle::session::unless_refused;
use crate::model::{Text, text};

pub fn submit(
    session: &Session,
    assignment: &Assignment,
    change: &Change,
    draft: Option<u64>,
    notify: bool,
) -> Result<()> {
    let (student, user) = (change.student, change.student.user.to_string());
    let mut form = form_urlencoded::Serializer::new(String::new());
    // Left out, these would reach the whole group, and notify it.
    form.append_pair("applytoall", "0");
    let may_notify = !assignment.has_workflow() || student.is_released();
    form.append_pair(
        "sendstudentnotifications",
        if notify && may_notify { "1" } else { "0" },
    );
    form.append_pair("attemptnumber", &change.content.attempt.to_string());
    if let Some(grade) = change.content.grade {
        form.append_pair("grade", &grade.to_string());
    }
    if let Some(comment) = change.comment() {
        form.append_pair("assignfeedbackcomments_editor[text]", &comment.html());
        form.append_pair(
            "assignfeedbackcomments_editor[format]",
            &EditorField::HTML.to_string(),
        );
    }
    if let Some(draft) = draft {
        form.append_pair(&format!("files_{user}_filemanager"), &draft.to_string());
    }
    let fields = [
        ("assignmentid", &*assignment.settings.id.to_string()),
        ("userid", &user),
        ("jsonformdata", &serde_json::to_string(&form.finish())?),
    ];
    let warnings: Vec<Value> = session.call("mod_assign_submit_grading_form", &fields)?;
    if !warnings.is_empty() {
        bail!(text!(
            "Moodle's grading form refuses this mark. Try it there by hand, to see why",
            "formularul de notare din Moodle refuză această notă. Încercați-o acolo de mână, ca să vedeți de ce"
        ));
    }
    Ok(())
}

pub enum Files {
    /// The assignment has feedback files turned off.
    NotTaken,
    /// The number of the draft that holds them.
    Uploaded(u64),
    /// Why the page does not go.
    LeftAlone(Text),
}

/// The files of a form replace all that were there, so a person's own make the trip too.
pub fn upload_files(session: &Session, change: &Change) -> Result<Files> {
    if change.content.page.is_none() {
        return Ok(Files::NotTaken);
    }
    let draft = session.upload(0, "/", PAGE, change.mark.page.as_bytes())?;
    for file in change
        .standing
        .feedback
        .iter()
        .flat_map(|it| &it.other_files)
    {
        let copy = || {
            let mut bytes = Cursor::new(Vec::new());
            session.download(file, &mut bytes)?;
            session.upload(draft, &file.filepath, &file.filename, bytes.get_ref())
        };
        if file.filesize > STUDENT_LIMITS.bytes || unless_refused(copy())?.is_none() {
            return Ok(Files::LeftAlone(text!(
                "The student's page was left out, since Moodle would not keep your file {name} beside it. That may be too large.",
                "Pagina elevului nu s-a trimis, fiindcă Moodle nu ar păstra lângă ea fișierul dumneavoastră {name}. Poate este prea mare.",
                name = file.filename
            )));
        }
    }
    Ok(Files::Uploaded(draft))
}
