//! Watches one command until it ends or its budget runs out.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation as status;

use super::sys::census::{self, Activity};
use super::sys::host::is_pipe;
use super::sys::job::Job;
use super::sys::process::Child;
use crate::base::Cancel;
use crate::model::Usage;
use crate::sandbox::{Budget, Crash, Ending, Role, RunOutcome, RunSpec, Stop, Streams, disk};

/// Windows may round this up to 16 ms. Polling only ends a run early: the totals decide.
const TICK: Duration = Duration::from_millis(2);
/// A census lists every process of the machine, so most runs end before the first.
const CENSUS_EVERY: Duration = Duration::from_millis(50);
/// A longer gap means that the machine stalled, which is not the command's doing.
const LONGEST_COUNTED_GAP: Duration = Duration::from_millis(100);
/// A compiler that reads the keyboard waits for a device, but so does one that an antivirus holds up.
const MORE_PATIENCE_WITH_DEVICES: u32 = 10;

/// What a command's streams are, asked before it starts. A question about a pipe waits behind a
/// read or a write that is blocked, and so could wait for ever.
pub struct KnownStreams<'a> {
    reads_a_pipe: bool,
    /// Its two outputs, unless they are pipes.
    files: [Option<&'a File>; 2],
}

impl<'a> KnownStreams<'a> {
    pub fn of(streams: Streams<'a>) -> Self {
        Self {
            reads_a_pipe: is_pipe(streams.stdin),
            files: [streams.stdout, streams.stderr].map(|it| (!is_pipe(it)).then_some(it)),
        }
    }
}

pub struct Watch<'a> {
    spec: &'a RunSpec,
    streams: KnownStreams<'a>,
    job: Job,
    child: Child,
    started: Instant,
    last_census: Instant,
    cpu_at_census: Duration,
    idle: Duration,
    threads: u64,
    usage: Usage,
    disk_was_full: bool,
}

impl<'a> Watch<'a> {
    pub fn new(spec: &'a RunSpec, streams: KnownStreams<'a>, job: Job, child: Child) -> Self {
        Self {
            spec,
            streams,
            job,
            child,
            started: Instant::now(),
            last_census: Instant::now(),
            cpu_at_census: Duration::ZERO,
            idle: Duration::ZERO,
            threads: 0,
            usage: Usage::default(),
            disk_was_full: disk::is_full(spec),
        }
    }

    /// `None` if it was cancelled. It leaves no process behind, even on an error.
    pub fn until_end(mut self, cancel: &Cancel) -> io::Result<Option<RunOutcome>> {
        let mut stop = None;
        while stop.is_none() && !cancel.is_set() && !self.child.ends_within(TICK)? {
            stop = self.poll();
        }
        self.measure();
        self.job.end_all()?;
        if cancel.is_set() {
            return Ok(None);
        }
        let code = self.child.exit_code()?;
        let ending = match stop {
            Some(stop) => Ending::Stopped(stop),
            None if self.wrote_too_much() => Ending::Stopped(Stop::Disk),
            None => ending_of(code)?,
        };
        Ok(Some(RunOutcome {
            ending,
            usage: self.usage,
            reservable: self.spec.budget.reservable(self.spec.role),
            memory_refused: self.job.refused_memory(),
            disk_was_full: self.disk_was_full || disk::is_full(self.spec),
        }))
    }

    /// No source of a figure overstates it, and under Wine the job's are zero, so the largest stands.
    fn measure(&mut self) {
        let usage = &mut self.usage;
        usage.wall = self.started.elapsed();
        usage.cpu = (usage.cpu.max(self.job.cpu())).max(self.child.first_threads_cpu());
        usage.memory = usage.memory.max(self.child.peak_memory());
        usage.reserved = self.job.peak_reserved();
    }

    fn poll(&mut self) -> Option<Stop> {
        self.measure();
        if self.last_census.elapsed() >= CENSUS_EVERY {
            self.take_census();
        }
        let (budget, usage) = (self.spec.budget, self.usage);
        let breaches = [
            (usage.memory > budget.memory, Stop::Memory),
            (self.wrote_too_much(), Stop::Disk),
            (usage.cpu > budget.cpu, Stop::Cpu),
            (self.threads > Budget::MAX_THREADS, Stop::Threads),
            (self.idle > budget.idle, Stop::Idle),
            (usage.wall > budget.wall, Stop::Wall),
        ];
        breaches
            .into_iter()
            .find_map(|(breached, stop)| breached.then_some(stop))
    }

    fn take_census(&mut self) {
        let gap = self.last_census.elapsed().min(LONGEST_COUNTED_GAP);
        let census = census::of(&self.job.processes());
        self.last_census = Instant::now();
        self.disk_was_full |= disk::is_full(self.spec);
        self.threads = census.threads;
        self.usage.cpu = self.usage.cpu.max(census.cpu);
        // The census leaves out processes that have ended, so its total may also fall.
        let worked = census.cpu.abs_diff(self.cpu_at_census);
        self.cpu_at_census = census.cpu;
        self.idle = match (self.spec.role, census.activity) {
            (Role::Compiler, _) | (_, Activity::Unknown) if !worked.is_zero() => Duration::ZERO,
            (Role::Compiler, Activity::Busy) => Duration::ZERO,
            (Role::Compiler, Activity::AwaitsDevice) => {
                self.idle + gap / MORE_PATIENCE_WITH_DEVICES
            }
            (_, Activity::Busy) => self.idle,
            (_, Activity::AwaitsDevice) if !self.streams.reads_a_pipe => self.idle,
            _ => self.idle + gap.saturating_sub(worked),
        };
    }

    fn wrote_too_much(&self) -> bool {
        let size = |file: &File| file.metadata().map_or(0, |it| it.len());
        let streams = self.streams.files.map(|file| file.map_or(0, size));
        // A folder's own list has the size that a file had when it was last closed.
        let size_now = |entry: &std::fs::DirEntry| entry.path().symlink_metadata();
        disk::is_over_budget(self.spec, streams, size_now)
    }
}

/// An error if Windows could not start the program, which is never its author's fault.
fn ending_of(code: i32) -> io::Result<Ending> {
    Ok(Ending::Crashed(match code {
        status::STATUS_ACCESS_VIOLATION
        | status::STATUS_GUARD_PAGE_VIOLATION
        | status::STATUS_DATATYPE_MISALIGNMENT
        | status::STATUS_BAD_STACK => Crash::BadAccess,
        status::STATUS_STACK_OVERFLOW => Crash::StackOverflow,
        status::STATUS_INTEGER_DIVIDE_BY_ZERO | status::STATUS_INTEGER_OVERFLOW => {
            Crash::BadArithmetic
        }
        status::STATUS_STACK_BUFFER_OVERRUN | status::STATUS_HEAP_CORRUPTION => Crash::Aborted,
        status::STATUS_ILLEGAL_INSTRUCTION
        | status::STATUS_PRIVILEGED_INSTRUCTION
        | status::STATUS_BREAKPOINT => Crash::Trapped,
        status::STATUS_DLL_NOT_FOUND
        | status::STATUS_DLL_INIT_FAILED
        | status::STATUS_ENTRYPOINT_NOT_FOUND => {
            let why = format!("Windows could not load its libraries ({code:#x})");
            return Err(io::Error::other(why));
        }
        _ => return Ok(Ending::Exited(code)),
    }))
}
