//! Watches one command until it ends or its budget runs out.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::param::page_size;

use super::nameless;
use super::procfs::{self, Status};
use super::sys::{Call, Child, Request};
use crate::model::{MIB, Usage};
use crate::sandbox::{Budget, Crash, Ending, Role, RunOutcome, RunSpec, Stop, disk};

/// Polling only ends a run early. The verdict rests on the kernel's totals, read at the end.
const PROGRAM_TICK: Duration = Duration::from_millis(2);
const COMPILER_TICK: Duration = Duration::from_millis(20);
/// A longer gap between polls means that the machine stalled, which is not the command's doing.
const LONGEST_COUNTED_GAP: Duration = Duration::from_millis(20);
/// Looking at every thread is dear, so it starts only after most runs have ended.
const THREAD_SCAN_AFTER: Duration = Duration::from_millis(150);

/// Looking at every process is dearer still, and starts after most compilers have ended.
const PROCESS_SCAN_AFTER: Duration = Duration::from_millis(400);
/// Looking for nameless files takes a list of every mapping, of which a runtime has hundreds.
const NAMELESS_SCAN_EVERY: Duration = Duration::from_millis(20);
/// More than the code that a C++ program maps of its libraries, and than the launcher, which is
/// several times larger when it is not optimised.
const MOST_NOT_OWN: u64 = if cfg!(debug_assertions) { 12 } else { 4 } * MIB;

pub struct Watch<'a> {
    spec: &'a RunSpec,
    streams: &'a [OwnedFd; 3],
    child: Child,
    started: Instant,
    last_poll: Instant,
    last_nameless_scan: Instant,
    last_cpu: Duration,
    idle: Duration,
    peak_memory: u64,
    largest_request: u64,
    memory_refused: bool,
    disk_was_full: bool,
    /// The compiler's process that was last seen at work.
    worker: i32,
}

impl<'a> Watch<'a> {
    pub fn new(
        spec: &'a RunSpec,
        streams: &'a [OwnedFd; 3],
        child: Child,
        started: Instant,
    ) -> Self {
        Self {
            spec,
            streams,
            disk_was_full: disk::is_full(spec),
            worker: child.pid(),
            child,
            started,
            last_poll: started,
            last_nameless_scan: started,
            last_cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_memory: 0,
            largest_request: 0,
            memory_refused: false,
        }
    }

    /// Leaves no process behind, even on an error. That `socket` closes is such an error.
    pub fn until_end(
        mut self,
        socket: BorrowedFd,
        requests: Option<&OwnedFd>,
    ) -> io::Result<RunOutcome> {
        let stop = self.wait(socket, requests);
        let wall = self.started.elapsed();
        let totals = self.child.kill_and_reap()?;
        let ending = match stop? {
            Some(stop) => Ending::Stopped(stop),
            None if self.wrote_too_much() => Ending::Stopped(Stop::Disk),
            None => ending_of(totals.status),
        };
        let peak_memory = own_memory(totals.peak_memory, totals.page_faults);
        let usage = Usage {
            cpu: totals.cpu.max(self.last_cpu),
            wall,
            memory: peak_memory.max(self.peak_memory),
            reserved: self.largest_request,
        };
        Ok(RunOutcome {
            ending,
            usage,
            reservable: self.spec.budget.reservable(self.spec.role),
            memory_refused: self.memory_refused,
            disk_was_full: self.disk_was_full || disk::is_full(self.spec),
        })
    }

    /// `None` if the command ended by itself.
    fn wait(&mut self, socket: BorrowedFd, requests: Option<&OwnedFd>) -> io::Result<Option<Stop>> {
        let tick = match self.spec.role {
            Role::Program => PROGRAM_TICK,
            Role::Compiler => COMPILER_TICK,
        };
        loop {
            let timeout = tick.saturating_sub(self.last_poll.elapsed());
            let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
            let mut sources = [
                self.child.exit(),
                socket,
                requests.map_or(socket, AsFd::as_fd),
            ]
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
            let [ended, closed, asked] = sources.map(|source| !source.revents().is_empty());
            if ended {
                return Ok(None);
            }
            if closed {
                return Err(io::Error::other("cairn has gone"));
            }
            if asked && let Some(call) = requests.and_then(Call::receive) {
                self.answer(call);
            }
            if self.last_poll.elapsed() >= tick
                && let Some(stop) = self.poll()
            {
                return Ok(Some(stop));
            }
        }
    }

    fn answer(&mut self, call: Call) {
        match call.request() {
            Request::Memory {
                thread,
                size,
                growth,
            } => {
                let held = procfs::data_size(thread).unwrap_or(0);
                let ceiling = self.spec.budget.reservable(self.spec.role);
                self.memory_refused |= held.saturating_add(growth) > ceiling;
                self.largest_request = self.largest_request.max(size);
                call.let_through();
            }
            Request::NamelessFile => call.answer_with(nameless::create_in(&self.spec.folder)),
        }
    }

    fn poll(&mut self) -> Option<Stop> {
        let budget = self.spec.budget;
        let gap = self.last_poll.elapsed().min(LONGEST_COUNTED_GAP);
        self.last_poll = Instant::now();
        let cpu = self.child.cpu().unwrap_or(self.last_cpu);
        let worked = cpu.saturating_sub(self.last_cpu);
        self.last_cpu = cpu;

        let status = procfs::status(self.child.pid());
        if let Some(status) = &status {
            let mut memory = own_memory(status.resident, status.page_faults);
            if budget.has_shadow {
                memory += procfs::page_table_size(self.child.pid()).unwrap_or(0);
            }
            self.peak_memory = self.peak_memory.max(memory);
            if self.is_asleep(status) {
                self.idle += gap.saturating_sub(worked);
            } else if self.spec.role == Role::Compiler {
                self.idle = Duration::ZERO;
            }
        }
        self.disk_was_full |= disk::is_full(self.spec);
        let threads = status.map_or(0, |status| status.threads);
        let breaches = [
            (self.peak_memory > budget.memory, Stop::Memory),
            (self.wrote_too_much(), Stop::Disk),
            (self.holds_too_much(), Stop::Disk),
            (cpu > budget.cpu, Stop::Cpu),
            (threads > Budget::MAX_THREADS, Stop::Threads),
            (self.idle > budget.idle, Stop::Idle),
            (self.started.elapsed() > budget.wall, Stop::Wall),
        ];
        breaches
            .into_iter()
            .find_map(|(breached, stop)| breached.then_some(stop))
    }

    fn is_asleep(&mut self, status: &Status) -> bool {
        if status.runnable {
            return false;
        }
        // A compiler's first process sleeps while its children work.
        if self.spec.role == Role::Compiler {
            if self.started.elapsed() < PROCESS_SCAN_AFTER {
                return false;
            }
            let worker = procfs::runnable_in_group(self.child.pid(), self.worker);
            self.worker = worker.unwrap_or(self.worker);
            return worker.is_none();
        }
        status.threads == 1
            || (self.started.elapsed() > THREAD_SCAN_AFTER
                && !procfs::any_thread_runnable(self.child.pid()))
    }

    fn holds_too_much(&mut self) -> bool {
        let is_due = self.last_nameless_scan.elapsed() >= NAMELESS_SCAN_EVERY;
        if self.spec.role == Role::Compiler || !is_due {
            return false;
        }
        self.last_nameless_scan = Instant::now();
        let most = self.spec.budget.file_size;
        nameless::exceed(self.child.pid(), &self.spec.folder, most)
    }

    fn wrote_too_much(&self) -> bool {
        let size = |stream| rustix::fs::fstat(stream).map_or(0, |stat| stat.st_size as u64);
        let [_, stdout, stderr] = self.streams;
        disk::is_over_budget(
            self.spec,
            [stdout, stderr].map(size),
            fs::DirEntry::metadata,
        )
    }
}

/// The part of a resident size that the command touched itself.
///
/// The kernel starts a process's peak at its parent's, and maps code by the dozen pages that nobody
/// asked for. But each page that a program writes costs it a fault, so the faults bound what is its
/// own. Huge pages could cheat that bound, and so it takes off only so much.
fn own_memory(resident: u64, page_faults: u64) -> u64 {
    let touched = page_faults.saturating_mul(page_size() as u64);
    touched.clamp(resident.saturating_sub(MOST_NOT_OWN), resident)
}

fn ending_of(status: i32) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exited(libc::WEXITSTATUS(status));
    }
    Ending::Crashed(match libc::WTERMSIG(status) {
        libc::SIGXFSZ => return Ending::Stopped(Stop::Disk),
        libc::SIGSEGV | libc::SIGBUS => Crash::BadAccess,
        libc::SIGFPE => Crash::BadArithmetic,
        libc::SIGABRT => Crash::Aborted,
        libc::SIGILL | libc::SIGTRAP => Crash::Trapped,
        libc::SIGKILL => Crash::Killed,
        other => Crash::Signal(other),
    })
}
