//! Starts a process inside a job and under the low token, and reads its figures.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    FILETIME, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_FAILED, WAIT_OBJECT_0,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading as threading;

use super::job::Job;
use super::{check, duration, integrity, own, wide};
use crate::sandbox::Streams;

/// A process that has been ended is gone long before this.
const LAST_WAIT: Duration = Duration::from_secs(30);

pub struct Plan<'a> {
    pub program: &'a str,
    pub line: &'a str,
    pub environment: &'a str,
    pub folder: &'a Path,
    pub streams: Streams<'a>,
    pub console: Console,
}

/// With none of these does Ctrl-C in cairn's window reach a process.
#[derive(Clone, Copy)]
pub enum Console {
    Absent,
    /// One of its own.
    Hidden,
    /// cairn's.
    Shared,
}

pub struct Child {
    process: OwnedHandle,
    first_thread: OwnedHandle,
}

/// It is in the job from its first moment, and inherits its three streams and nothing else.
pub fn spawn(plan: &Plan, job: &Job) -> io::Result<Child> {
    let Streams {
        stdin,
        stdout,
        stderr,
    } = plan.streams;
    let streams = [
        inheritable(stdin)?,
        inheritable(stdout)?,
        inheritable(stderr)?,
    ];
    let handles = streams.each_ref().map(AsRawHandle::as_raw_handle);
    let jobs = [job.handle.as_raw_handle()];
    let mut attributes = Attributes::new([
        (threading::PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles),
        (threading::PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
    ])?;
    let startup = threading::STARTUPINFOEXW {
        StartupInfo: threading::STARTUPINFOW {
            cb: size_of::<threading::STARTUPINFOEXW>() as u32,
            dwFlags: threading::STARTF_USESTDHANDLES | threading::STARTF_FORCEOFFFEEDBACK,
            hStdInput: handles[0],
            hStdOutput: handles[1],
            hStdError: handles[2],
            ..Default::default()
        },
        lpAttributeList: attributes.room.as_mut_ptr().cast(),
    };
    let console = match plan.console {
        Console::Absent => threading::DETACHED_PROCESS,
        Console::Hidden => threading::CREATE_NO_WINDOW,
        Console::Shared => threading::CREATE_NEW_PROCESS_GROUP,
    };
    let (token, mut started) = (
        integrity::low_token()?,
        threading::PROCESS_INFORMATION::default(),
    );
    // SAFETY: every string ends in a zero and the block in two, all that is pointed to outlives
    // the call, and on success the two handles are new.
    unsafe {
        check(threading::CreateProcessAsUserW(
            token.as_raw_handle(),
            wide(plan.program).as_ptr(),
            wide(plan.line).as_mut_ptr(),
            null(),
            null(),
            true.into(),
            threading::EXTENDED_STARTUPINFO_PRESENT
                | threading::CREATE_UNICODE_ENVIRONMENT
                | console,
            wide(plan.environment).as_ptr().cast(),
            wide(plan.folder).as_ptr(),
            (&raw const startup).cast(),
            &mut started,
        ))?;
        let child = Child {
            process: own(started.hProcess)?,
            first_thread: own(started.hThread)?,
        };
        child.keep_at_full_speed();
        Ok(child)
    }
}

fn inheritable(stream: &File) -> io::Result<File> {
    let (copy, flag) = (stream.try_clone()?, HANDLE_FLAG_INHERIT);
    // SAFETY: the handle is open.
    check(unsafe { SetHandleInformation(copy.as_raw_handle(), flag, flag) })?;
    Ok(copy)
}

/// Windows keeps pointers to the lists of handles, and so this borrows them.
struct Attributes<'a> {
    room: Vec<usize>,
    lists: [(u32, &'a [HANDLE]); 2],
}

impl<'a> Attributes<'a> {
    fn new(lists: [(u32, &'a [HANDLE]); 2]) -> io::Result<Self> {
        let (count, mut size) = (lists.len() as u32, 0);
        // SAFETY: the first call only names a size. `room` has that size, is aligned and never moves.
        unsafe {
            threading::InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size);
            let mut room = vec![0usize; size.div_ceil(size_of::<usize>())];
            let all = room.as_mut_ptr().cast();
            check(threading::InitializeProcThreadAttributeList(
                all, count, 0, &mut size,
            ))?;
            let attributes = Self { room, lists };
            for (name, list) in attributes.lists {
                let (name, size, list) = (name as usize, size_of_val(list), list.as_ptr().cast());
                check(threading::UpdateProcThreadAttribute(
                    all,
                    0,
                    name,
                    list,
                    size,
                    null_mut(),
                    null(),
                ))?;
            }
            Ok(attributes)
        }
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` has set the list up.
        unsafe { threading::DeleteProcThreadAttributeList(self.room.as_mut_ptr().cast()) }
    }
}

impl Child {
    /// Windows slows the children of a window that is covered, which would cost them their time.
    /// A Windows that refuses this does not slow them either.
    fn keep_at_full_speed(&self) {
        let state = threading::PROCESS_POWER_THROTTLING_STATE {
            Version: threading::PROCESS_POWER_THROTTLING_CURRENT_VERSION,
            ControlMask: threading::PROCESS_POWER_THROTTLING_EXECUTION_SPEED,
            StateMask: 0,
        };
        let (process, class) = (
            self.process.as_raw_handle(),
            threading::ProcessPowerThrottling,
        );
        let size = size_of_val(&state) as u32;
        // SAFETY: the handle is open, and Windows reads at most `size` bytes.
        unsafe {
            threading::SetProcessInformation(process, class, (&raw const state).cast(), size)
        };
    }

    pub fn ends_within(&self, time: Duration) -> io::Result<bool> {
        let (process, time) = (self.process.as_raw_handle(), time.as_millis() as u32);
        // SAFETY: the handle is open.
        match unsafe { threading::WaitForSingleObject(process, time) } {
            WAIT_FAILED => Err(io::Error::last_os_error()),
            woken => Ok(woken == WAIT_OBJECT_0),
        }
    }

    /// For one that has ended, or was told to.
    pub fn exit_code(&self) -> io::Result<i32> {
        let mut code = 0;
        self.ends_within(LAST_WAIT)?;
        // SAFETY: the handle is open.
        check(unsafe { threading::GetExitCodeProcess(self.process.as_raw_handle(), &mut code) })?;
        Ok(code.cast_signed())
    }

    /// Its largest working set. Zero if Windows will not say.
    pub fn peak_memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let (process, size) = (self.process.as_raw_handle(), size_of_val(&counters) as u32);
        // SAFETY: the handle is open, and Windows writes at most `size` bytes.
        unsafe { K32GetProcessMemoryInfo(process, &mut counters, size) };
        counters.PeakWorkingSetSize as u64
    }

    /// Zero if Windows will not say.
    pub fn first_threads_cpu(&self) -> Duration {
        let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
        let thread = self.first_thread.as_raw_handle();
        // SAFETY: the handle is open.
        unsafe { threading::GetThreadTimes(thread, &mut start, &mut end, &mut kernel, &mut user) };
        let units = |it: FILETIME| u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime);
        duration(units(kernel) + units(user))
    }
}
