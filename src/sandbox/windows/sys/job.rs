//! A job: the processes of one run, which Windows limits, counts and ends together.

use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::IO::{CreateIoCompletionPort, GetQueuedCompletionStatus};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::SystemServices::JOB_OBJECT_MSG_PROCESS_MEMORY_LIMIT;

use super::{check, duration, own};

/// The eight limits on windows and the clipboard that Windows 10 knows. It refuses any later one.
const NO_DESKTOP: u32 = 0xff;
/// How many milliseconds the processes get to let go of their files once they are ended.
const MOST_WAITS: usize = 5000;

/// Its processes end when it is dropped, and when cairn ends in any way.
pub struct Job {
    pub(super) handle: OwnedHandle,
    /// Where Windows reports what it has refused.
    port: OwnedHandle,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than a compiler starts.
#[derive(Default)]
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl Job {
    /// Each process may reserve `memory` bytes.
    pub fn new(memory: u64, is_one_process: bool) -> io::Result<Self> {
        // SAFETY: each call returns a new handle or null.
        let job = unsafe {
            Self {
                handle: own(jobs::CreateJobObjectW(null(), null()))?,
                port: own(CreateIoCompletionPort(
                    INVALID_HANDLE_VALUE,
                    null_mut(),
                    0,
                    1,
                ))?,
            }
        };
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            ProcessMemoryLimit: memory.try_into().unwrap_or(usize::MAX),
            ..Default::default()
        };
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | jobs::JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        if is_one_process {
            basic.LimitFlags |= jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
            basic.ActiveProcessLimit = 1;
        }
        job.set(jobs::JobObjectExtendedLimitInformation, limits)?;
        let port = jobs::JOBOBJECT_ASSOCIATE_COMPLETION_PORT {
            CompletionKey: null_mut(),
            CompletionPort: job.port.as_raw_handle(),
        };
        job.set(jobs::JobObjectAssociateCompletionPortInformation, port)?;
        Ok(job)
    }

    pub fn keep_from_desktop(&self) -> io::Result<()> {
        self.set(jobs::JobObjectBasicUIRestrictions, NO_DESKTOP)
    }

    /// Of all the processes that it has ever held.
    pub fn cpu(&self) -> Duration {
        let totals: jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.get(jobs::JobObjectBasicAccountingInformation);
        duration((totals.TotalUserTime + totals.TotalKernelTime).cast_unsigned())
    }

    pub fn peak_reserved(&self) -> u64 {
        let limits: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.get(jobs::JobObjectExtendedLimitInformation);
        limits.PeakProcessMemoryUsed as u64
    }

    /// The ids of those that are still there.
    pub fn processes(&self) -> Vec<usize> {
        let list: ProcessList = self.get(jobs::JobObjectBasicProcessIdList);
        list.ids.into_iter().take(list.listed as usize).collect()
    }

    /// Whether a request for memory was turned down. It can be asked once.
    pub fn refused_memory(&self) -> bool {
        let (port, mut message, mut key, mut process) =
            (self.port.as_raw_handle(), 0, 0, null_mut());
        // SAFETY: the port is open, and the call does not wait.
        while unsafe { GetQueuedCompletionStatus(port, &mut message, &mut key, &mut process, 0) }
            != 0
        {
            if message == JOB_OBJECT_MSG_PROCESS_MEMORY_LIMIT {
                return true;
            }
        }
        false
    }

    /// Returns when none is left.
    pub fn end_all(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { jobs::TerminateJobObject(self.handle.as_raw_handle(), 1) })?;
        for _ in 0..MOST_WAITS {
            if self.processes().is_empty() {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(1));
        }
        Err(io::Error::other("it could not be ended"))
    }

    fn set<T>(&self, class: jobs::JOBOBJECTINFOCLASS, value: T) -> io::Result<()> {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: Windows reads at most `size` bytes.
        check(unsafe { jobs::SetInformationJobObject(job, class, (&raw const value).cast(), size) })
    }

    /// All zeros if Windows will not say.
    fn get<T: Default>(&self, class: jobs::JOBOBJECTINFOCLASS) -> T {
        let (job, size, mut value) = (
            self.handle.as_raw_handle(),
            size_of::<T>() as u32,
            T::default(),
        );
        // SAFETY: Windows writes at most `size` bytes, and each `T` above is made of plain numbers.
        unsafe {
            jobs::QueryInformationJobObject(job, class, (&raw mut value).cast(), size, null_mut())
        };
        value
    }
}
