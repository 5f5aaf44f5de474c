//! A private folder to run cairn in, and assertions on what it reports.
//!
//! Write a problem and some submissions on a [`Desk`], grade them, and check each [`Mark`].

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::shared_cache;

/// The folder of a [`Desk`] that holds the submissions.
pub const CLASS: &str = "class";

/// Manifest lines for gramada's limits.
pub const LIMITS: &str = "[limits]\ntime = 0.1\nmemory = 16\nstack = 1\noutput = 1\n";

/// The commands that run programs. On Windows they need consent.
const RUN_PROGRAMS: &str = "export grade gradebook open run serve stress tests verify";

/// Whether the tool is on the PATH. Its absence skips the test, except in CI.
pub fn needs(tool: &str) -> bool {
    let tool = match tool {
        "python3" if cfg!(windows) => "python",
        _ if cfg!(windows) && !["gcc", "g++"].contains(&tool) => {
            skip(&format!("{tool} is tested on Linux"));
            return false;
        }
        _ => tool,
    };
    let found = which::which(tool).is_ok();
    if !found {
        let in_ci = std::env::var("CI").is_ok_and(|value| value == "true");
        assert!(!in_ci, "{tool} is not installed, and CI runs every test");
        skip(&format!("{tool} is not installed"));
    }
    found
}

pub fn skip(why: &str) {
    // Not `eprintln!`, which the harness hides when a test passes.
    let notice = format!("skipped: {why}\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

/// A path inside the repository.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// cairn's working folder, with its own cache, config and temporary folders inside.
pub struct Desk {
    root: TempDir,
    shares_cache: bool,
}

impl Drop for Desk {
    fn drop(&mut self) {
        if self.shares_cache {
            shared_cache::learn_from(&self.path("cache"));
        }
    }
}

impl Desk {
    pub fn new() -> Self {
        let root = TempDir::with_prefix("cairn-test-").unwrap();
        for folder in ["cache", "config", "tmp", CLASS] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        shared_cache::fill(&root.path().join("cache"));
        Self {
            root,
            shares_cache: true,
        }
    }

    /// For a test of the cache, of headers or of a toolchain's self-test. Other desks start with
    /// what [`shared_cache`] has.
    pub fn with_empty_cache(mut self) -> Self {
        fs::remove_dir_all(self.path("cache")).unwrap();
        fs::create_dir(self.path("cache")).unwrap();
        self.shares_cache = false;
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn chmod(&self, name: &str, mode: u32) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    pub fn submit(&self, name: &str, source: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("{CLASS}/{name}"), source)
    }

    /// Writes the folder `name`, with a problem worth 100 points. `settings` holds top-level keys
    /// and then tables, and each test is an input and its answer.
    pub fn problem(&self, name: &str, settings: &str, tests: &[(&str, &str)]) -> &Self {
        for (number, (input, answer)) in (1..).zip(tests) {
            self.write(&format!("{name}/tests/{number}.in"), format!("{input}\n"));
            self.write(&format!("{name}/tests/{number}.ok"), format!("{answer}\n"));
        }
        let short = name.rsplit('/').next().unwrap();
        let group = "[[group]]\npoints = 100\ntests = [{ file = 'tests/*.in' }]\n";
        let manifest = format!("format_version = 1\nname = '{short}'\n{settings}\n{group}");
        self.write(&format!("{name}/problem.toml"), manifest)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.without_consent(arguments);
        let name = arguments.first().copied().unwrap_or_default();
        if cfg!(windows) && RUN_PROGRAMS.split(' ').any(|it| it == name) {
            command.arg("--allow-weak-sandbox");
        }
        command
    }

    pub fn without_consent(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cairn"));
        command
            .args(arguments)
            .current_dir(self.root.path())
            .stdin(Stdio::null());
        self.isolate(&mut command);
        command
    }

    /// Gives a command the desk's folders, and none of the user's settings.
    pub fn isolate(&self, command: &mut Command) {
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command.env("XDG_CONFIG_HOME", self.path("config"));
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env("LOCALAPPDATA", self.path("cache"));
        command.env("APPDATA", self.path("config"));
        command.env("TMPDIR", self.path("tmp"));
        command.env("LC_ALL", "C.UTF-8");
        for name in [
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "COLUMNS",
            "LANGUAGE",
            "CAIRN_LANG",
            "CAIRN_CONFIG",
            "CAIRN_MOODLE_TOKEN",
            "CAIRN_CACHE_LIMIT",
        ] {
            command.env_remove(name);
        }
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The command behind [`Desk::grade`], for a test that changes its environment.
    pub fn grade_command(&self, problem: &str, flags: &[&str]) -> Command {
        self.command(&[&["grade", problem, CLASS, "--format", "json"], flags].concat())
    }

    /// Grades everything that was submitted.
    pub fn grade(&self, problem: &str, flags: &[&str]) -> Graded {
        Outcome::of(&mut self.grade_command(problem, flags)).graded()
    }

    /// A folder, for use as the PATH, that holds only these of the machine's tools.
    pub fn path_with(&self, tools: &[&str]) -> PathBuf {
        let folder = self.path("bin");
        fs::create_dir_all(&folder).unwrap();
        for tool in tools {
            if let Ok(real) = which::which(tool) {
                #[cfg(unix)]
                std::os::unix::fs::symlink(real, folder.join(tool)).unwrap();
                #[cfg(windows)]
                panic!("{real:?} works only in its own folder");
            }
        }
        folder
    }
}

/// How one call of cairn ended.
#[derive(Debug)]
pub struct Outcome {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let outcome = Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
        outcome
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words),
            "no {words:?} in:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words),
            "no {words:?} in:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    #[track_caller]
    pub fn graded(self) -> Graded {
        Graded {
            json: self.json(),
            outcome: self,
        }
    }
}

pub struct Graded {
    pub json: Value,
    pub outcome: Outcome,
}

impl Graded {
    /// One of the counts in `work`.
    #[track_caller]
    pub fn work(&self, count: &str) -> u64 {
        self.json["work"][count].as_u64().unwrap()
    }

    /// Exactly this many submissions were compiled, and this many tests run.
    #[track_caller]
    pub fn did(self, compiled: u64, tests_run: u64) -> Self {
        let done = (self.work("compiled"), self.work("tests_run"));
        assert_eq!(done, (compiled, tests_run), "{}", self.json["work"]);
        self
    }

    pub fn results(&self) -> impl Iterator<Item = Mark<'_>> {
        self.json["results"].as_array().unwrap().iter().map(Mark)
    }

    #[track_caller]
    pub fn of(&self, student: &str) -> Mark<'_> {
        let found = self.results().find(|mark| mark.0["student"] == student);
        found.unwrap_or_else(|| panic!("no result for {student:?} in {:#}", self.json))
    }
}

/// One element of `results`. A failed assertion prints all of it.
#[derive(Clone, Copy)]
pub struct Mark<'a>(pub &'a Value);

impl<'a> Mark<'a> {
    #[track_caller]
    pub fn is(self, verdict: &str) -> Self {
        self.holds(self.0["verdict"] == verdict, verdict)
    }

    #[track_caller]
    pub fn scores(self, points: u32) -> Self {
        self.holds(self.0["score"] == points, &format!("{points} points"))
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        self.holds(
            self.text("message").contains(words),
            &format!("a message with {words:?}"),
        )
    }

    #[track_caller]
    pub fn hints(self, words: &str) -> Self {
        let hints = self.0["hints"].as_array().unwrap();
        let found = hints
            .iter()
            .any(|hint| hint.as_str().unwrap().contains(words));
        self.holds(found, &format!("a hint with {words:?}"))
    }

    #[track_caller]
    pub fn holds(self, condition: bool, expected: &str) -> Self {
        assert!(condition, "expected {expected} in {:#}", self.0);
        self
    }

    pub fn text(self, field: &str) -> &'a str {
        self.0[field].as_str().unwrap()
    }

    pub fn tests(self) -> &'a [Value] {
        self.0["tests"].as_array().unwrap()
    }

    /// The largest value of a field of the tests, such as `cpu_ms`.
    pub fn peak(self, field: &str) -> f64 {
        let values = self
            .tests()
            .iter()
            .map(|test| test[field].as_f64().unwrap());
        values.reduce(f64::max).expect("no test was run")
    }
}
