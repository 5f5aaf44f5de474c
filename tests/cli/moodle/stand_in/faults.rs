//! Ways in which a test can make the site misbehave. All are off at first.

use super::assignment::File;
use super::http::Request;
use super::site::Moodle;

#[derive(Debug, Default)]
pub struct Faults {
    pub redirect: Option<Redirect>,
    /// Replaces the site's root in the addresses of files.
    pub file_root: Option<String>,
    /// This many reads and downloads get status 503 before the site recovers.
    pub unavailable_reads: usize,
    pub cut: Option<Cut>,
    /// Requests of this kind fail with a message that quotes their token.
    pub echo_token: Option<Kind>,
    /// What a colleague does just as the first file is uploaded.
    pub meanwhile: Option<fn(&mut Moodle)>,
}

#[derive(Debug)]
pub struct Redirect {
    /// With `None`, every request is redirected.
    pub only: Option<Kind>,
    /// Another site's root, to which the request's path is added.
    pub to: String,
}

/// Closes one connection with no reply.
#[derive(Debug)]
pub struct Cut {
    pub kind: Kind,
    /// How many requests of that kind are answered first.
    pub after: usize,
    /// Whether the request that is cut still takes effect.
    pub applied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    PublicConfig,
    Login,
    Read,
    /// A function that saves grades.
    Write,
    Upload,
    Download,
    Unknown,
}

const WRITES: [&str; 3] = [
    "mod_assign_save_grade",
    "mod_assign_save_grades",
    "mod_assign_submit_grading_form",
];

impl Kind {
    pub fn of(request: &Request) -> Self {
        let path = &request.path;
        if path.contains("/webservice/pluginfile.php/") {
            Self::Download
        } else if path.ends_with("/lib/ajax/service-nologin.php") {
            Self::PublicConfig
        } else if path.ends_with("/login/token.php") {
            Self::Login
        } else if path.ends_with("/webservice/upload.php") {
            Self::Upload
        } else if !path.ends_with("/webservice/rest/server.php") {
            Self::Unknown
        } else if WRITES.contains(&request.function()) {
            Self::Write
        } else {
            Self::Read
        }
    }
}

impl Faults {
    /// Counts a request towards the cut, and returns the cut if its turn has come.
    pub(super) fn cut_for(&mut self, kind: Kind) -> Option<Cut> {
        let cut = self.cut.as_mut().filter(|cut| cut.kind == kind)?;
        if cut.after == 0 {
            return self.cut.take();
        }
        cut.after -= 1;
        None
    }
}

impl File {
    /// A file said to be a few bytes long, whose download goes on for `unstated_bytes` more.
    pub fn oversized(name: &str, unstated_bytes: u64) -> Self {
        Self {
            unstated_bytes,
            ..Self::new(name, "# small\n")
        }
    }

    /// Files whose names would leave a student's folder, not fit in it, or overwrite each other.
    pub fn with_hostile_names() -> Vec<Self> {
        vec![
            Self::new("../escaped-by-name.py", "# name\n"),
            Self::new("..\\escaped-by-backslash.py", "# backslash\n"),
            Self {
                folder: "/../../".into(),
                ..Self::new("escaped-by-folder.py", "# folder\n")
            },
            Self::new(&format!("{}.py", "ă".repeat(200)), "# long\n"),
            Self::new("Twin.py", "# upper\n"),
            Self::new("twin.py", "# lower\n"),
        ]
    }
}
