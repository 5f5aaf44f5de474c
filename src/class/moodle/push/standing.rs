//! What stands in Moodle for each student: her grade, her comment and her feedback files.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::comment::Comment;
use crate::class::moodle::assignment::{Assignment, Student};
use crate::class::moodle::replies::{self, GradeRecord, Gradebook, Plugin, RemoteFile, Status};
use crate::class::moodle::session::unless_refused;
use crate::class::moodle::{Session, Watch};

/// The name of a student's page among her feedback files.
pub const PAGE: &str = "cairn-feedback.html";
const GRADES: &str = "mod_assign_get_grades";

/// For the attempt that was graded.
#[derive(Clone, Default, PartialEq)]
pub struct Standing {
    pub grade: Option<f64>,
    /// When somebody last saved a grade or feedback.
    pub saved: Option<i64>,
    /// `None` until a marking workflow releases it, since Moodle then shows it to nobody.
    pub feedback: Option<Feedback>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Feedback {
    pub comment: Comment,
    /// The size of the file that is called [`PAGE`].
    pub page: Option<u64>,
    pub other_files: Vec<RemoteFile>,
}

pub fn read(
    session: &Session,
    assignment: &Assignment,
    students: &[&Student],
    watch: &Watch,
) -> Result<Vec<Standing>> {
    // These come first, since Moodle lists a grade only for a student whose status was once asked for.
    let statuses = watch.each(students, |it| assignment.status(session, it.user))?;
    let records: Vec<GradeRecord> = assignment.list(session, GRADES)?;
    let mut by_user: HashMap<u64, Vec<GradeRecord>> = HashMap::new();
    for record in records {
        by_user.entry(record.userid).or_default().push(record);
    }
    let standings = students.iter().zip(statuses).map(|(student, status)| {
        let own = by_user.remove(&student.user).unwrap_or_default();
        standing(assignment, student, &status, &own)
    });
    Ok(standings.collect())
}

pub fn read_one(session: &Session, assignment: &Assignment, student: &Student) -> Result<Standing> {
    let status = assignment.status(session, student.user)?;
    let mut records: Vec<GradeRecord> = Vec::new();
    if status.feedback.as_ref().is_none_or(|it| it.grade.is_none()) {
        records = assignment.list(session, GRADES)?;
        records.retain(|it| it.userid == student.user);
    }
    Ok(standing(assignment, student, &status, &records))
}

/// `records` are her own from the assignment's list, for what her status does not show.
fn standing(
    assignment: &Assignment,
    student: &Student,
    status: &Status,
    records: &[GradeRecord],
) -> Standing {
    let attempt = student.version.attempt;
    let earlier = status
        .previousattempts
        .iter()
        .find(|it| it.attemptnumber == attempt);
    let is_withheld = assignment.has_workflow() && !student.is_released();
    let listed = records.iter().find(|it| it.attemptnumber == attempt);
    match (earlier, &status.feedback) {
        (Some(earlier), _) => Standing::of(earlier.grade.as_ref(), Some(&earlier.feedbackplugins)),
        (None, Some(shown)) => Standing::of(shown.grade.as_ref().or(listed), Some(&shown.plugins)),
        (None, None) if is_withheld => Standing::of(listed, None),
        (None, None) => Standing::of(listed, Some(&[])),
    }
}

/// The users whose grade is locked or overridden in the gradebook. Moodle would keep that grade, and
/// yet take a comment that states another.
pub fn fixed_grades(session: &Session, assignment: &Assignment) -> Result<HashSet<u64>> {
    let course = assignment.settings.course.to_string();
    let book = session.read("gradereport_user_get_grade_items", &[("courseid", &course)]);
    let book: Option<Gradebook> = unless_refused(book)?;
    let mut users = HashSet::new();
    for grades in book.iter().flat_map(|it| &it.usergrades) {
        let items = grades.gradeitems.iter();
        let own = items.filter(|it| it.cmid == Some(assignment.settings.cmid));
        let mut flags = own
            .filter(|it| it.outcomeid.is_none_or(|id| id == 0))
            .flat_map(|it| [it.locked, it.gradeislocked, it.gradeisoverridden]);
        if flags.any(|it| it == Some(true)) {
            users.insert(grades.userid);
        }
    }
    Ok(users)
}

impl Standing {
    fn of(record: Option<&GradeRecord>, plugins: Option<&[Plugin]>) -> Self {
        let grade = record.and_then(|it| it.grade.as_deref()?.parse::<f64>().ok());
        let saved = record.filter(|it| it.grader.is_some_and(|user| user > 0));
        Self {
            grade: grade.filter(|&it| it >= 0.0),
            saved: saved.map(|it| it.timemodified),
            feedback: plugins.map(Feedback::of),
        }
    }
}

impl Feedback {
    fn of(plugins: &[Plugin]) -> Self {
        let files = replies::files_in(plugins, "file").into_iter().cloned();
        let (page, other_files): (Vec<RemoteFile>, _) =
            files.partition(|it| it.filename == PAGE && it.filepath == "/");
        Self {
            comment: Comment::parse(&replies::text_in(plugins, "comments").unwrap_or_default()),
            page: page.first().map(|it| it.filesize),
            other_files,
        }
    }
}
