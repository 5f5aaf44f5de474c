//! The names in a folder of results. Reports write them, and the intake passes over them.

pub const JSON: &str = "results.json";
pub const CSV: &str = "grades.csv";
pub const XLSX: &str = "grades.xlsx";
pub const REPORT: &str = "report.html";
pub const SCORE_SHEETS: &str = "score-sheets.html";
pub const FEEDBACK_FOLDER: &str = "feedback";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const MOODLE: &str = "moodle-worksheet.csv";
pub const MOODLE_GRADES_ONLY: &str = "moodle-grades-only.csv";
pub const MOODLE_MARKS: &str = "moodle-marks.json";
pub const CANVAS: &str = "canvas-gradebook.csv";
pub const TERM_XLSX: &str = "gradebook.xlsx";
pub const TERM_CSV: &str = "gradebook.csv";
pub const TERM_PAGE: &str = "gradebook.html";
pub const STUDENTS_FOLDER: &str = "students";
/// Lists the others with their hashes, and so marks the folder as cairn's.
pub const LEDGER: &str = ".cairn-output.json";

pub const ALL: [&str; 11] = [
    JSON,
    CSV,
    XLSX,
    REPORT,
    SCORE_SHEETS,
    FEEDBACK_FOLDER,
    FEEDBACK_ZIP,
    MOODLE,
    MOODLE_GRADES_ONLY,
    MOODLE_MARKS,
    CANVAS,
];
