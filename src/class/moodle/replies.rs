//! The parts of Moodle's replies that cairn reads, under Moodle's own names. Times are Unix times,
//! with 0 for none.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct ModuleReply {
    pub cm: Module,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Module {
    pub course: u64,
    /// Its items from the worst, parted by commas. Only a teacher who may edit gets this.
    pub scale: Option<String>,
    pub advancedgrading: Vec<GradingMethod>,
}

#[derive(Deserialize)]
pub struct GradingMethod {
    pub method: Option<String>,
}

#[derive(Deserialize)]
pub struct ScaleItem {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Groups {
    pub groups: Vec<Group>,
}

#[derive(Deserialize)]
pub struct Group {
    pub id: u64,
}

#[derive(Deserialize)]
pub struct Courses {
    pub courses: Vec<Course>,
}

#[derive(Deserialize)]
pub struct Course {
    pub assignments: Vec<Settings>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub id: u64,
    pub cmid: u64,
    pub course: u64,
    pub name: String,
    pub duedate: i64,
    /// The maximum, 0 for no grades, or less for a scale.
    pub grade: f64,
    pub teamsubmission: u8,
    pub blindmarking: u8,
    pub revealidentities: u8,
    pub markingworkflow: u8,
    pub configs: Vec<PluginSetting>,
}

#[derive(Deserialize)]
pub struct PluginSetting {
    pub plugin: String,
    pub subtype: String,
    pub name: String,
    pub value: Option<String>,
}

#[derive(Deserialize)]
pub struct Participant {
    pub id: u64,
    pub fullname: String,
    pub email: Option<String>,
    /// In a group assignment, 0 is the group of those who have none.
    #[serde(default)]
    pub groupid: u64,
    pub groupname: Option<String>,
    /// Her number under blind marking, or else -1.
    #[serde(default)]
    pub recordid: i64,
}

/// With her own override or her group's, and without her extension.
#[derive(Deserialize)]
pub struct Dates {
    pub duedate: i64,
}

/// What Moodle lists for each assignment that was asked about. It leaves out one with nothing to list.
#[derive(Deserialize)]
pub struct Lists<T> {
    assignments: Vec<List<T>>,
}

#[derive(Deserialize)]
struct List<T> {
    #[serde(
        alias = "submissions",
        alias = "userflags",
        alias = "mappings",
        alias = "grades"
    )]
    items: Vec<T>,
}

impl<T> Lists<T> {
    pub fn items(self) -> Vec<T> {
        let lists = self.assignments.into_iter();
        lists.flat_map(|it| it.items).collect()
    }
}

#[derive(Deserialize)]
pub struct Mapping {
    /// Her number under blind marking.
    pub id: u64,
    pub userid: u64,
}

#[derive(Clone, Default, Deserialize)]
pub struct Flags {
    pub userid: u64,
    pub extensionduedate: Option<i64>,
    pub workflowstate: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Submission {
    /// 0 for a group's.
    pub userid: u64,
    pub groupid: u64,
    pub attemptnumber: u32,
    pub timemodified: i64,
    pub status: String,
    #[serde(default)]
    pub plugins: Vec<Plugin>,
}

#[derive(Clone, Deserialize)]
pub struct Plugin {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub fileareas: Vec<FileArea>,
    #[serde(default)]
    pub editorfields: Vec<EditorField>,
}

#[derive(Clone, Deserialize)]
pub struct FileArea {
    #[serde(default)]
    pub files: Vec<RemoteFile>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct RemoteFile {
    pub filename: String,
    /// Its folder, which starts and ends with a slash.
    pub filepath: String,
    pub filesize: u64,
    pub fileurl: String,
    pub timemodified: i64,
}

#[derive(Clone, Deserialize)]
pub struct EditorField {
    pub text: Option<String>,
    pub format: u8,
}

impl EditorField {
    pub const HTML: u8 = 1;
    const PLAIN: u8 = 2;
    const MARKDOWN: u8 = 4;

    /// `None` if it is empty.
    pub fn html(&self) -> Option<String> {
        let text = self.text.as_deref().filter(|it| !it.trim().is_empty())?;
        Some(match self.format {
            Self::PLAIN | Self::MARKDOWN => format!("<pre>{}</pre>", htmlize::escape_text(text)),
            // A comment comes with no format. One without tags was typed without an editor.
            _ if text.trim_start().starts_with('<')
                || text.contains("</")
                || text.contains("<br") =>
            {
                text.to_owned()
            }
            _ => {
                let escaped = htmlize::escape_text(htmlize::unescape_attribute(text));
                format!("<p>{}</p>", escaped.replace('\n', "<br>"))
            }
        })
    }
}

/// The files of one kind of plugin, such as `file`.
pub fn files_in<'a>(plugins: &'a [Plugin], kind: &str) -> Vec<&'a RemoteFile> {
    let plugins = plugins.iter().filter(|it| it.kind == kind);
    let areas = plugins.flat_map(|it| &it.fileareas);
    areas.flat_map(|it| &it.files).collect()
}

/// The text of one kind of plugin, as HTML.
pub fn text_in(plugins: &[Plugin], kind: &str) -> Option<String> {
    let plugin = plugins.iter().find(|it| it.kind == kind)?;
    plugin.editorfields.first()?.html()
}

/// What a student would see of her assignment.
#[derive(Deserialize)]
pub struct Status {
    pub feedback: Option<Feedback>,
    #[serde(default)]
    pub previousattempts: Vec<Attempt>,
}

#[derive(Deserialize)]
pub struct Feedback {
    pub grade: Option<GradeRecord>,
    #[serde(default)]
    pub plugins: Vec<Plugin>,
}

#[derive(Deserialize)]
pub struct Attempt {
    pub attemptnumber: u32,
    pub submission: Option<Submission>,
    pub grade: Option<GradeRecord>,
    #[serde(default)]
    pub feedbackplugins: Vec<Plugin>,
}

#[derive(Clone, Deserialize)]
pub struct GradeRecord {
    pub userid: u64,
    pub attemptnumber: u32,
    pub timemodified: i64,
    /// Not above 0 until somebody saves a grade or feedback.
    pub grader: Option<i64>,
    /// Points or an item's position. It is negative or empty for none.
    pub grade: Option<String>,
}

#[derive(Deserialize)]
pub struct Gradebook {
    pub usergrades: Vec<UserGrades>,
}

#[derive(Deserialize)]
pub struct UserGrades {
    pub userid: u64,
    pub gradeitems: Vec<GradeItem>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GradeItem {
    pub cmid: Option<u64>,
    pub outcomeid: Option<u64>,
    pub locked: Option<bool>,
    pub gradeislocked: Option<bool>,
    pub gradeisoverridden: Option<bool>,
}

#[derive(Deserialize)]
pub struct Uploaded {
    pub itemid: u64,
}
