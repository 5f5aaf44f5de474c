//! The sandbox's guards hold.
//!
//! A probe tries one thing against a canary that its test made, and does no harm if it gets
//! through. Each is then run outside the sandbox, where it must succeed.

mod cache;
mod compilers;
mod files;
mod kernel;
mod neighbours;
mod resources;

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{CLASS, Desk, Graded, Outcome};

const NOBODY: u32 = 65534;
const PROBLEM: &str = "probe";
const LIMITS: &str = "[limits]\ntime = 2\nmemory = 64\nstack = 1\noutput = 1\n";
#[rustfmt::skip]
const HEADERS: &[&str] = &[
    "arpa/inet", "dirent", "fcntl", "pthread", "signal", "spawn", "stdio", "stdlib", "string",
    "sys/mman", "sys/resource", "sys/socket", "sys/stat", "sys/syscall", "sys/time", "sys/un", "unistd",
];

/// A desk whose problem accepts the output `refused`, and the user who works at it.
struct Lab {
    desk: Desk,
    /// `None` for the user who runs the tests.
    user: Option<u32>,
    cairn: PathBuf,
}

impl Lab {
    fn new(user: Option<u32>) -> Self {
        let desk = Desk::new().with_empty_cache();
        desk.problem(PROBLEM, LIMITS, &[("1", "refused"), ("2", "refused")]);
        let cairn = env!("CARGO_BIN_EXE_cairn").into();
        let mut lab = Self { desk, user, cairn };
        if user.is_some() {
            lab.install_cairn("cairn");
        }
        lab
    }

    /// Root can also try an ordinary user, for whom the kernel checks other things.
    fn for_each_user() -> impl Iterator<Item = Self> {
        let ordinary = rustix::process::geteuid().is_root().then_some(Some(NOBODY));
        [None].into_iter().chain(ordinary).map(Self::new)
    }

    fn install_cairn(&mut self, name: &str) {
        let copy = self.desk.path(name);
        // A file that this process had open for writing could be busy in another test's fork.
        Outcome::of(Command::new("cp").arg(&self.cairn).arg(&copy)).exits(0);
        self.cairn = copy;
    }

    /// The path as a C string literal.
    fn literal(&self, name: &str) -> String {
        format!("{:?}", self.desk.path(name))
    }

    /// `attempt` is the body of a C function that returns whether it got through.
    fn probe(&self, name: &str, attempt: &str) {
        let includes: Vec<_> = HEADERS
            .iter()
            .map(|h| format!("#include <{h}.h>"))
            .collect();
        let source = format!(
            "#define _GNU_SOURCE\n{}\nstatic int attempt(void) {{ {attempt} }}\n\
             int main(void) {{ puts(attempt() ? \"done\" : \"refused\"); }}\n",
            includes.join("\n")
        );
        self.desk.submit(&format!("{name}.c"), source);
    }

    /// The user owns every canary, so that only the sandbox stands in a probe's way.
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.desk.path(""));
        if let Some(user) = self.user {
            for entry in walkdir::WalkDir::new(self.desk.path("")) {
                std::os::unix::fs::lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    /// `wrapper` is a command that ends by executing its remaining arguments.
    fn grade_command(&self, wrapper: &[&str], flags: &[&str]) -> Command {
        let mut words = (wrapper.iter().map(Path::new)).chain([self.cairn.as_path()]);
        let mut command = self.command(words.next().unwrap());
        command.args(words);
        command.args(["grade", PROBLEM, CLASS]).args(flags);
        self.desk.isolate(&mut command);
        command
    }

    fn grade_under(&self, wrapper: &[&str], flags: &[&str]) -> Graded {
        let mut command = self.grade_command(wrapper, flags);
        let outcome = Outcome::of(command.args(["--format", "json"]));
        outcome.exits(0).graded()
    }

    fn grade(&self) -> Graded {
        self.grade_under(&[], &[])
    }

    /// Builds a probe without cairn, and returns its path.
    fn build(&self, name: &str) -> PathBuf {
        let source = format!("{CLASS}/{name}.c");
        let program = self.desk.path(&format!("{name}.exe"));
        let mut gcc = Command::new("gcc");
        gcc.arg(self.desk.path(&source)).arg("-o").arg(&program);
        Outcome::of(gcc.arg("-pthread")).exits(0);
        program
    }

    #[track_caller]
    fn succeeds_outside(&self, name: &str) {
        let outcome = Outcome::of(&mut self.command(self.build(name))).exits(0);
        assert_eq!(outcome.stdout, "done\n", "{name} proves nothing");
    }

    /// `canaries` looks at them after grading, before the probes run outside the sandbox.
    #[track_caller]
    fn refuses(&self, probes: &[(&str, String)], canaries: impl FnOnce()) {
        for (name, attempt) in probes {
            self.probe(name, attempt);
        }
        let graded = self.grade();
        canaries();
        for (name, _) in probes {
            graded.of(name).is("AC");
            self.succeeds_outside(name);
        }
    }
}
