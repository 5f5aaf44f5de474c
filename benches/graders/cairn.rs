//! Runs the binary with a cache of its own, and times it from start to exit.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::inputs::Class;
use crate::{binary, output_of};

pub struct Cairn {
    /// Holds the cache. It is on the disk, as a user's is.
    home: TempDir,
    jobs: u16,
}

pub struct Run {
    pub seconds: f64,
    peak_kib: Option<f64>,
    work: Value,
}

impl Cairn {
    pub fn with_empty_cache(jobs: u16) -> Result<Self> {
        let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        Ok(Self { home, jobs })
    }

    pub fn write_tests(&self, problem: impl AsRef<OsStr>, folder: &Path) -> Result<()> {
        let mut command = self.command();
        command.arg("tests").arg(problem).arg("--out").arg(folder);
        output_of(&mut command).map(drop)
    }

    pub fn grade(&self, problem: impl AsRef<OsStr>, class: &Class, flags: &[&str]) -> Result<Run> {
        let mut command = self.command();
        command.arg("grade").arg(problem).arg(class.path());
        command.args(["--format", "json", "--jobs", &self.jobs.to_string()]);
        command.args(flags).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());

        let start = Instant::now();
        let child = command.spawn().context("cannot start cairn")?;
        let pid = child.id();
        let watcher = thread::spawn(move || watch_peak_kib(pid));
        let output = child.wait_with_output()?;
        let seconds = start.elapsed().as_secs_f64();

        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cairn failed: {complaint}");
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let results = report["results"].as_array().into_iter().flatten();
        let accepted = results.filter(|result| result["verdict"] == "AC");
        let students = accepted.filter_map(|result| result["student"].as_str());
        class.check("cairn", students)?;
        Ok(Run {
            seconds,
            peak_kib: watcher.join().ok().flatten(),
            work: report["work"].clone(),
        })
    }

    /// The seconds taken to give everybody in a folder of [`functions`](crate::inputs::functions) all the points.
    pub fn accept_all(&self, folder: &Path) -> Result<f64> {
        let mut command = self.command();
        command.args(["grade", "problem", "class", "--format", "json"]);
        command.args(["--jobs", &self.jobs.to_string()]);
        let start = Instant::now();
        let report = output_of(command.current_dir(folder))?;
        let seconds = start.elapsed().as_secs_f64();
        let report: Value = serde_json::from_str(&report)?;
        let mut results = report["results"].as_array().into_iter().flatten();
        ensure!(
            results.all(|it| it["score"] == 100),
            "a right program lost points"
        );
        Ok(seconds)
    }

    /// The seconds taken to find the class's `copies`.
    pub fn similar(&self, class: &Class, copies: usize) -> Result<f64> {
        let mut command = self.command();
        command
            .args(["similar", "--format", "json"])
            .arg(class.path());
        let start = Instant::now();
        let report = output_of(&mut command)?;
        let seconds = start.elapsed().as_secs_f64();
        let report: Value = serde_json::from_str(&report)?;
        let pairs = report["pairs"].as_array().into_iter().flatten();
        let flagged = pairs.filter(|pair| pair["flagged"] == true).count();
        ensure!(
            flagged == copies,
            "{flagged} pairs were flagged, not {copies}"
        );
        Ok(seconds)
    }

    /// The seconds taken to find the `wrong` programs of [`class_to_check`](crate::inputs::class_to_check).
    pub fn class_check(&self, folder: &Path, wrong: usize) -> Result<f64> {
        let mut command = self.command();
        command.args(["stress", "problem", "class", "--format", "json"]);
        command.args(["--jobs", &self.jobs.to_string()]);
        let start = Instant::now();
        let output = command.current_dir(folder).output()?;
        let seconds = start.elapsed().as_secs_f64();
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.code() == Some(1), "cairn failed: {complaint}");
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let results = report["results"].as_array().into_iter().flatten();
        let found = results.filter(|result| result["found"] == true).count();
        ensure!(found == wrong, "{found} programs were caught, not {wrong}");
        Ok(seconds)
    }

    /// The seconds taken to grade a term and write all its files, and its JSON.
    pub fn gradebook(&self, folder: &Path) -> Result<(f64, Value)> {
        let mut command = self.command();
        command.args([
            "gradebook",
            "gradebook.toml",
            "--out",
            "out",
            "--format",
            "json",
        ]);
        let start = Instant::now();
        let report = output_of(command.current_dir(folder))?;
        Ok((
            start.elapsed().as_secs_f64(),
            serde_json::from_str(&report)?,
        ))
    }

    pub fn command(&self) -> Command {
        binary::command(self.home.path())
    }
}

impl Run {
    /// Fails if the run did, or skipped, work that would make it another case than it is called.
    pub fn without(self, counts: &[&str]) -> Result<Self> {
        let work = &self.work;
        for count in counts {
            ensure!(work[count] == 0, "{count} should be 0 in {work}");
        }
        Ok(self)
    }

    pub fn peak_mb(&self) -> Result<f64> {
        Ok(self.peak_kib.context("cannot read cairn's VmHWM")? / 1024.0)
    }
}

/// Polls until the process ends.
fn watch_peak_kib(pid: u32) -> Option<f64> {
    let readings = std::iter::from_fn(|| binary::peak_kib(pid));
    let paced = readings.inspect(|_| thread::sleep(Duration::from_millis(10)));
    paced.reduce(f64::max)
}
