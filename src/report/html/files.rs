//! Where students' pages go: file names that every system accepts, and Moodle's feedback archive.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Page;
use crate::base::Explain;
use crate::base::tree::component;
use crate::model::{Student, text};

/// With an id and an ending, a name stays under the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 150;
const MAX_ID_BYTES: usize = 40;

#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
}

impl FileNames {
    pub fn claim_folder(&mut self, student: &Student) -> String {
        let page = self.claim(student);
        page.strip_suffix(".html").unwrap_or(&page).to_owned()
    }
    pub fn claim(&mut self, student: &Student) -> String {
        let mut stem = component(&student.full_name(), MAX_NAME_BYTES);
        if let Some(id) = &student.id {
            stem = format!("{stem}_{}", component(id, MAX_ID_BYTES));
        }
        if crate::base::tree::is_device(&stem) {
            stem.insert(0, '_');
        }
        let (mut name, mut copy) = (format!("{stem}.html"), 1);
        // Both ways, since some letters, such as ß and ς, only meet their twins in capitals.
        while !self.taken.insert(name.to_lowercase().to_uppercase()) {
            copy += 1;
            name = format!("{stem} ({copy}).html");
        }
        name
    }
}

/// The pages of the students who have an id, laid out for "Upload feedback files in a zip".
pub fn moodle_zip(pages: &[Page]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for page in pages {
        let Student {
            name, id: Some(id), ..
        } = &page.student
        else {
            continue;
        };
        // Underscores set the folder's fields apart.
        let field = |text: &str, most| component(&text.replace('_', " "), most);
        let (name, id) = (field(name, MAX_NAME_BYTES), field(id, MAX_ID_BYTES));
        let path = format!("{name}_{id}_assignsubmission_file_/feedback.html");
        (zip.start_file(&path, SimpleFileOptions::default())).explain(|| {
            text!(
                "cannot add {path} to the feedback archive",
                "nu se poate adăuga {path} în arhiva cu paginile elevilor"
            )
        })?;
        zip.write_all(page.html.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn student(name: &str, id: Option<&str>) -> Student {
        Student::new(name, id.map(Into::into))
    }

    #[test]
    fn file_names_suit_every_system_and_never_clash() {
        let long = "ă".repeat(200);
        let cut = format!("{}.html", "ă".repeat(75));
        let mut names = FileNames::default();
        for (name, id, expected) in [
            ("Ștefan Țurcă", None, "Ștefan Țurcă.html"),
            ("s\u{326}tefan țurcă", None, "ștefan țurcă (2).html"),
            ("Ștefan Țurcă (2)", None, "Ștefan Țurcă (2) (2).html"),
            ("Ana", Some("12"), "Ana_12.html"),
            ("../..\\a:b\n", None, "-..-a-b-.html"),
            ("..", None, "-.html"),
            ("nul", None, "_nul.html"),
            ("Com1 .x", Some("3"), "_Com1 .x_3.html"),
            (&long, None, &cut),
        ] {
            assert_eq!(names.claim(&student(name, id)), expected);
        }
    }

    #[test]
    fn the_archive_has_a_folder_for_each_id() {
        let page = |name: &str, id| Page {
            student: student(name, id),
            file_name: String::new(),
            html: format!("for {name}"),
        };
        let pages = [
            page("Ana Țurcă", Some("12")),
            page("Dan", None),
            page("../a_b", Some("/7")),
        ];
        let mut zip = zip::ZipArchive::new(Cursor::new(moodle_zip(&pages).unwrap())).unwrap();
        assert_eq!(zip.len(), 2);
        for (folder, expected) in [("Ana Țurcă_12", "for Ana Țurcă"), ("-a b_-7", "for ../a_b")]
        {
            let path = format!("{folder}_assignsubmission_file_/feedback.html");
            let mut html = String::new();
            zip.by_name(&path)
                .unwrap()
                .read_to_string(&mut html)
                .unwrap();
            assert_eq!(html, expected);
        }
    }
}
