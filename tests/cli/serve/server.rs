//! A running `cairn serve`, which is killed when its test ends.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};
use serde_json::{Value, json};

use super::client::Client;
use super::{CODE, PASSWORD};
use crate::support::Desk;

pub struct Server {
    child: Child,
    log: PathBuf,
    /// What it printed at the start.
    pub banner: Value,
}

impl Server {
    pub fn start(desk: &Desk) -> Self {
        Self::of(desk, &mut Self::command(desk, &["contest.toml"]))
    }

    pub fn command(desk: &Desk, arguments: &[&str]) -> Command {
        let usual = ["serve", "--listen", "127.0.0.1:0", "--format", "json"];
        desk.command(&[&usual, arguments].concat())
    }

    pub fn of(desk: &Desk, command: &mut Command) -> Self {
        let log = desk.path("server.log");
        let command = command.stderr(File::create(&log).unwrap());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        out.read_line(&mut line).unwrap();
        let banner = serde_json::from_str(&line).unwrap_or_default();
        let server = Self { child, log, banner };
        assert!(server.banner.is_object(), "{}", server.log());
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// All that it warned of at its start, which it has done once it answers.
    pub fn warnings(&self) -> String {
        self.stranger().get("/icon.svg");
        self.log()
    }

    pub fn url(&self) -> &str {
        self.banner["address"].as_str().unwrap()
    }

    pub fn teachers_password(&self) -> String {
        self.banner["teacher"]["password"].as_str().unwrap().into()
    }

    pub fn stranger(&self) -> Client {
        Client::new(self.url())
    }

    pub fn student(&self, name: &str) -> Client {
        let request = json!({ "name": name, "password": PASSWORD, "join_code": CODE });
        self.admitted("/api/register", &request)
    }

    pub fn log_in(&self, name: &str, password: &str) -> Client {
        self.admitted("/api/login", &json!({ "name": name, "password": password }))
    }

    pub fn teacher(&self) -> Client {
        self.log_in("teacher", &self.teachers_password())
    }

    fn admitted(&self, path: &str, request: &Value) -> Client {
        let stranger = self.stranger();
        let reply = stranger.post(path, request).is(200).json();
        stranger.with_token(reply["token"].as_str().unwrap())
    }

    /// No file of this server's may grow past so many bytes.
    #[cfg(unix)]
    pub fn limit_files(&self, bytes: Option<u64>) {
        let limit = Rlimit {
            current: bytes,
            ..getrlimit(Resource::Fsize)
        };
        prlimit(Some(Pid::from_child(&self.child)), Resource::Fsize, limit).unwrap();
    }

    /// Waits for it to end by itself. Returns the exit status.
    pub fn ends(mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap()).code()
    }

    /// As Ctrl-C does. Returns the exit status.
    #[cfg(unix)]
    pub fn interrupt(mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.child.wait().unwrap().code()
    }
}

/// With SIGKILL, so every test that starts a second server also tests a crash.
impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        if !std::thread::panicking() {
            assert!(!self.log().contains("panicked"), "{}", self.log());
        }
    }
}

/// Asks until there is an answer. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(30));
    }
}
