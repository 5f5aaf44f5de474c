//! Runs the binary, each time with an empty cache. Its folders are on the disk, as a user's are.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::samples::SAMPLES;

pub const JOIN_CODE: &str = "stones";

pub struct Server {
    pub url: String,
    child: Child,
    _home: TempDir,
}

fn cairn() -> Result<(Command, TempDir)> {
    let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let binary = std::env::var_os("CAIRN_BIN").unwrap_or(env!("CARGO_BIN_EXE_cairn").into());
    let mut command = Command::new(binary);
    command.env("XDG_CACHE_HOME", home.path());
    command.env("XDG_CONFIG_HOME", home.path());
    command.args(["--format", "json"]).stdin(Stdio::null());
    Ok((command, home))
}

/// What `cairn grade` makes of the sample class on a quiet machine.
pub fn grade_samples() -> Result<Value> {
    let (mut command, _home) = cairn()?;
    let command = command.args(["grade", "gramada", &format!("{SAMPLES}/class")]);
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cairn grade failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

impl Server {
    pub fn start(jobs: u16) -> Result<Self> {
        let (mut command, home) = cairn()?;
        let file = home.path().join("contest.toml");
        let problems = "['gramada', 'nim', 'queen', 'coins']";
        let rules = format!("problems = {problems}\njoin_code = '{JOIN_CODE}'\nduration = '2h'");
        fs::write(&file, rules)?;
        command.arg("serve").arg(file).stdout(Stdio::piped());
        command.args(["--listen", "127.0.0.1:0", "--jobs", &jobs.to_string()]);
        let mut server = Self {
            url: String::new(),
            child: command.spawn().context("cannot start cairn")?,
            _home: home,
        };
        let mut line = String::new();
        let out = server.child.stdout.take().context("no output")?;
        BufReader::new(out).read_line(&mut line)?;
        let banner: Value = serde_json::from_str(&line).context("cairn serve did not start")?;
        server.url = banner["address"].as_str().context("no address")?.into();
        Ok(server)
    }

    pub fn peak_mib(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let (_, rest) = status.split_once("VmHWM:").context("no peak memory")?;
        let kib: u64 = rest.split_whitespace().next().unwrap_or("").parse()?;
        Ok(kib.div_ceil(1024))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
