//! Whichever of cairn's processes is ended, nothing is left running and no student pays for it.

use std::fs::{self, File};
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, Graded, Outcome, needs};

/// Well short of the 30 seconds after which a forgotten process of these tests ends by itself.
const PATIENCE: Duration = Duration::from_secs(15);
const LIMITS: &str = "[limits]\ntime = 40\nmemory = 64\n";
/// Sleeps for as many seconds as its input says, under a name that no self-test has.
const NAPPER: &str = r#"#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) { int n; scanf("%d", &n); prctl(PR_SET_NAME, "napper"); sleep(n); puts("ok"); }"#;
/// Compiling runs the source as a script. Like gcc, the shell leaves the work to a child.
const SLOW_LANGUAGE: &str = "[language.slow]
extensions = ['slow']
tool = ['sh']
helpers = ['sleep']
compile = ['{tool}', '{main}']
run = ['{tool}', '-c', 'echo ok']";

#[derive(Clone, Debug, PartialEq)]
struct Process {
    pid: i32,
    name: String,
    parent: i32,
    /// Tells it from a later process with the same id.
    born: String,
}

impl Process {
    /// `None` once it has ended, reaped or not.
    fn find(pid: i32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        let (name, rest) = stat.split_once(" (")?.1.rsplit_once(") ")?;
        let fields: Vec<_> = rest.split(' ').collect();
        (!matches!(fields[0], "Z" | "X")).then(|| Self {
            pid,
            name: name.into(),
            parent: fields[1].parse().unwrap(),
            born: fields[19].into(),
        })
    }

    fn is_alive(&self) -> bool {
        Self::find(self.pid).is_some_and(|now| now.born == self.born)
    }

    fn signal(&self, signal: Signal) {
        if self.is_alive() {
            let _ = kill_process(Pid::from_raw(self.pid).unwrap(), signal);
        }
    }
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !holds() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

#[track_caller]
fn all_end(processes: &[Process]) {
    eventually(|| !processes.iter().any(Process::is_alive));
    let left: Vec<_> = processes.iter().filter(|p| p.is_alive()).collect();
    left.iter().for_each(|process| process.signal(Signal::KILL));
    assert!(left.is_empty(), "left running: {left:?}");
}

/// A cairn that is grading in the background.
struct Grading {
    cairn: Child,
    desk: Desk,
}

impl Grading {
    fn start(desk: Desk, naps: &[&str]) -> Self {
        let tests: Vec<_> = naps.iter().map(|&nap| (nap, "ok")).collect();
        desk.problem("nap", LIMITS, &tests);
        let mut command = desk.grade_command("nap", &["--jobs", "2"]);
        command.stdout(File::create(desk.path("stdout")).unwrap());
        command.stderr(File::create(desk.path("stderr")).unwrap());
        let cairn = command.spawn().unwrap();
        Self { cairn, desk }
    }

    fn running(naps: &[&str]) -> Self {
        let desk = Desk::new();
        desk.submit("ana.c", NAPPER);
        Self::start(desk, naps)
    }

    fn compiling(seconds: u32) -> Self {
        let desk = Desk::new();
        desk.write("config/cairn/config.toml", SLOW_LANGUAGE);
        desk.submit("ana.slow", format!("sleep {seconds}\nexit 0\n"));
        Self::start(desk, &["0"])
    }

    fn pid(&self) -> i32 {
        self.cairn.id() as i32
    }

    fn descendants(&self) -> Vec<Process> {
        let everyone: Vec<_> = (fs::read_dir("/proc").unwrap().flatten())
            .filter_map(|entry| Process::find(entry.file_name().to_str()?.parse().ok()?))
            .collect();
        let (mut found, mut parents) = (Vec::new(), vec![self.pid()]);
        while let Some(parent) = parents.pop() {
            for child in everyone.iter().filter(|process| process.parent == parent) {
                parents.push(child.pid);
                found.push(child.clone());
            }
        }
        found
    }

    /// All of cairn's descendants, at a moment when `count` of them are called `name`.
    #[track_caller]
    fn when(&self, count: usize, name: &str) -> Vec<Process> {
        let mut family = Vec::new();
        let seen = eventually(|| {
            family = self.descendants();
            family.iter().filter(|process| process.name == name).count() == count
        });
        assert!(seen, "never {count} of {name}, lastly {family:?}");
        family
    }

    fn kill_launchers(&self, family: &[Process]) {
        let launchers = family.iter().filter(|process| process.parent == self.pid());
        launchers.for_each(|launcher| launcher.signal(Signal::KILL));
    }

    fn stop(&mut self, signal: Signal) -> Outcome {
        kill_process(Pid::from_child(&self.cairn), signal).unwrap();
        self.outcome()
    }

    fn outcome(&mut self) -> Outcome {
        assert!(
            eventually(|| self.cairn.try_wait().unwrap().is_some()),
            "cairn goes on"
        );
        let read = |name| fs::read_to_string(self.desk.path(name)).unwrap();
        Outcome {
            code: self.cairn.wait().unwrap().code(),
            stdout: read("stdout"),
            stderr: read("stderr"),
        }
    }

    fn graded(&mut self) -> Graded {
        self.outcome().exits(0).graded()
    }

    fn leftovers(&self) -> usize {
        self.desk.path("tmp").read_dir().unwrap().count()
    }
}

impl Drop for Grading {
    fn drop(&mut self) {
        let _ = self.cairn.kill();
        let _ = self.cairn.wait();
    }
}

fn interrupt(mut grading: Grading, busy: &str) {
    let family = grading.when(1, busy);
    assert_ne!(grading.leftovers(), 0);
    let outcome = grading.stop(Signal::INT).exits(130);
    assert_eq!(outcome.stdout, "");
    all_end(&family);
    assert_eq!(grading.leftovers(), 0);
}

fn kill_and_grade_again(mut grading: Grading, busy: &str) {
    let family = grading.when(1, busy);
    assert_eq!(grading.stop(Signal::KILL).code, None);
    all_end(&family);
    assert_ne!(grading.leftovers(), 0);

    let desk = &grading.desk;
    fs::remove_dir_all(desk.path("class")).unwrap();
    desk.submit("dan.c", NAPPER)
        .problem("next", LIMITS, &[("0", "ok")]);
    desk.grade("next", &[]).of("dan").is("AC");
    assert_eq!(grading.leftovers(), 0);
}

#[test]
fn an_interrupt_during_a_run_leaves_nothing() {
    if needs("gcc") {
        interrupt(Grading::running(&["30"]), "napper");
    }
}

#[test]
fn an_interrupt_during_a_compile_leaves_nothing() {
    interrupt(Grading::compiling(30), "sleep");
}

#[test]
fn a_kill_during_a_run_leaves_only_files_for_the_next_run_to_sweep() {
    if needs("gcc") {
        kill_and_grade_again(Grading::running(&["30"]), "napper");
    }
}

#[test]
fn a_kill_during_a_compile_leaves_only_files_for_the_next_run_to_sweep() {
    if needs("gcc") {
        kill_and_grade_again(Grading::compiling(30), "sleep");
    }
}

#[test]
fn a_launcher_killed_during_a_run_costs_nothing() {
    if needs("gcc") {
        let mut grading = Grading::running(&["2"]);
        let family = grading.when(1, "napper");
        grading.kill_launchers(&family);
        all_end(&family);
        grading.when(1, "napper");
        grading.graded().of("ana").is("AC").scores(100);
    }
}

#[test]
fn an_idle_launcher_killed_along_with_a_busy_one_costs_nothing() {
    if needs("gcc") {
        let mut grading = Grading::running(&["1", "3"]);
        grading.when(2, "napper");
        grading.when(1, "napper");
        // Long enough for the first test's launcher to be put back among the idle ones.
        std::thread::sleep(Duration::from_millis(300));
        grading.kill_launchers(&grading.descendants());
        grading.graded().of("ana").is("AC").scores(100);
    }
}

#[test]
fn a_launcher_killed_during_a_compile_costs_nothing() {
    let mut grading = Grading::compiling(2);
    grading.kill_launchers(&grading.when(1, "sleep"));
    grading.graded().of("ana").is("AC").scores(100);
}

#[test]
fn a_launcher_killed_during_a_compile_leaves_no_compiler() {
    let mut grading = Grading::compiling(30);
    let family = grading.when(1, "sleep");
    grading.kill_launchers(&family);
    grading.stop(Signal::INT).exits(130);
    all_end(&family);
}
