//! All of cairn's `unsafe` code: the system calls that no safe wrapper offers.
//!
//! They are called with a single thread: by the launcher, or at cairn's start.

use std::ffi::{CString, c_char, c_int, c_long, c_void};
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::time::Duration;
use std::{fs, io, ptr};

use libc::sock_filter;
use rustix::process::{self, Resource, Rlimit, Signal};

use super::policy::OWN_PID;
use super::procfs;

fn checked(result: impl Into<c_long>) -> io::Result<c_long> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// With `HOME` unset, glibc looks the user up. For one who is not in `/etc/passwd` it would load
/// the machine's own libraries, which crashes a static program.
#[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
pub fn load_no_user_database() {
    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
    }
    // SAFETY: it only reads the two strings, and no other thread is looking a user up.
    unsafe { __nss_configure_lookup(c"passwd".as_ptr(), c"files".as_ptr()) };
}

/// Drops the open files, ignored signals and blocked signals that cairn's own parent passed down.
pub fn forget_inheritance() {
    // SAFETY: the launcher has opened nothing yet, so no Rust value owns a descriptor above 2. A
    // zeroed `sigset_t` is the empty set.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) != 0 {
            (3..1024).for_each(|descriptor| _ = libc::close(descriptor));
        }
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        // Unlike an ignored signal, a handled one is back to its default after exec.
        libc::signal(libc::SIGPIPE, carry_on as *const () as libc::sighandler_t);
        libc::sigprocmask(libc::SIG_SETMASK, &zeroed(), ptr::null_mut());
    }
}

extern "C" fn carry_on(_signal: c_int) {}

/// Unmaps the code that start-up touched, and resets the launcher's peak memory to what is left.
///
/// On a page fault the kernel maps up to 2 MB of a file at once, but never past the end of a
/// mapping. Advice on every second slice cuts a mapping up, so that only what is used comes back.
pub fn shed_memory() -> io::Result<()> {
    const SLICE: usize = 16 << 10;
    let slice = SLICE.max(rustix::param::page_size());
    for mapping in procfs::unmodified_file_mappings()? {
        for start in mapping.clone().step_by(2 * slice) {
            let length = slice.min(mapping.end - start);
            // SAFETY: this advice changes no contents.
            unsafe { libc::madvise(start as *mut c_void, length, libc::MADV_RANDOM) };
        }
        // SAFETY: nothing in the mapping was written to, so the same bytes come back on demand.
        unsafe {
            libc::madvise(
                mapping.start as *mut c_void,
                mapping.len(),
                libc::MADV_DONTNEED,
            )
        };
    }
    fs::write("/proc/self/clear_refs", "5")
}

pub fn fix_addresses() -> io::Result<()> {
    // SAFETY: takes no pointer, and only affects later calls to exec.
    checked(unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) }).map(drop)
}

pub fn landlock_abi() -> io::Result<u32> {
    const ASK_VERSION: c_long = 1;
    let none = ptr::null::<c_void>();
    // SAFETY: with this flag the kernel reads no memory.
    let abi =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, none, 0usize, ASK_VERSION) };
    checked(abi).map(|abi| abi as u32)
}

pub fn install_filter(filter: &[sock_filter]) -> io::Result<()> {
    seccomp(filter, 0).map(drop)
}

/// Returns the descriptor from which the filter's notifications are read.
pub fn install_listening_filter(filter: &[sock_filter]) -> io::Result<OwnedFd> {
    let listener = seccomp(filter, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
    // SAFETY: the kernel has just opened this descriptor for us.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as c_int) })
}

fn seccomp(filter: &[sock_filter], flags: libc::c_ulong) -> io::Result<c_long> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut(),
    };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel copies the program, which outlives the call, and does not write to it.
    checked(unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) })
}

/// A call that a command has made, and that waits for the launcher's answer.
///
/// If the caller has died meanwhile, answering fails, which needs no handling.
pub struct Call<'a> {
    listener: &'a OwnedFd,
    notice: libc::seccomp_notif,
}

pub enum Request {
    /// A large `mmap` or `mremap`.
    Memory {
        thread: i32,
        size: u64,
        /// How much of `size` the command does not hold yet.
        growth: u64,
    },
    /// An `open` with `O_TMPFILE`.
    NamelessFile,
}

impl<'a> Call<'a> {
    pub fn receive(listener: &'a OwnedFd) -> Option<Self> {
        // SAFETY: the struct holds only integers, and the kernel wants it zeroed.
        let mut notice: libc::seccomp_notif = unsafe { zeroed() };
        let receive = libc::SECCOMP_IOCTL_NOTIF_RECV;
        // SAFETY: this request writes one `seccomp_notif`.
        let result = unsafe { libc::ioctl(listener.as_raw_fd(), receive, &raw mut notice) };
        (result == 0).then_some(Self { listener, notice })
    }

    pub fn request(&self) -> Request {
        let [_, first, second, ..] = self.notice.data.args;
        let (held, size) = match c_long::from(self.notice.data.nr) {
            libc::SYS_mmap => (0, first),
            libc::SYS_mremap => (first, second),
            _ => return Request::NamelessFile,
        };
        Request::Memory {
            thread: self.notice.pid as i32,
            size,
            growth: size.saturating_sub(held),
        }
    }

    pub fn let_through(self) {
        self.answer(0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
    }

    /// The call is not made, and returns a descriptor of `file` or its error.
    pub fn answer_with(self, file: io::Result<fs::File>) {
        match file.and_then(|file| self.hand_over(&file)) {
            Ok(descriptor) => self.answer(descriptor, 0, 0),
            Err(error) => self.answer(0, -error.raw_os_error().unwrap_or(libc::EIO), 0),
        }
    }

    /// Returns the number that the file has among the caller's descriptors.
    fn hand_over(&self, file: &fs::File) -> io::Result<c_long> {
        let gift = libc::seccomp_notif_addfd {
            id: self.notice.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: 0,
        };
        let add = libc::SECCOMP_IOCTL_NOTIF_ADDFD;
        // SAFETY: this request reads one `seccomp_notif_addfd`.
        checked(unsafe { libc::ioctl(self.listener.as_raw_fd(), add, &raw const gift) })
    }

    fn answer(self, val: i64, error: i32, flags: u32) {
        let response = libc::seccomp_notif_resp {
            id: self.notice.id,
            val,
            error,
            flags,
        };
        let send = libc::SECCOMP_IOCTL_NOTIF_SEND;
        // SAFETY: this request reads one `seccomp_notif_resp`.
        unsafe { libc::ioctl(self.listener.as_raw_fd(), send, &raw const response) };
    }
}

/// All that a new process needs, prepared beforehand because it must not allocate.
pub struct Plan<'a> {
    pub command: Vec<CString>,
    pub env: Vec<CString>,
    pub folder: CString,
    /// None of them is descriptor 0, 1 or 2.
    pub streams: &'a [OwnedFd; 3],
    pub rlimits: Vec<(Resource, Rlimit)>,
    pub ruleset: Option<OwnedFd>,
    pub filter: Option<Vec<sock_filter>>,
}

/// What the launcher and its child share until exec.
struct Birth<'a> {
    plan: Plan<'a>,
    command: Vec<*const c_char>,
    env: Vec<*const c_char>,
    failure: Option<io::Error>,
}

/// Starts the command as the leader of a new process group, with every restriction in force.
pub fn spawn(plan: Plan) -> io::Result<Child> {
    #[repr(align(16))]
    struct Stack([MaybeUninit<u8>; 32 << 10]);

    let pointers = |words: &[CString]| {
        let words = words.iter().map(|word| word.as_ptr());
        words.chain([ptr::null()]).collect()
    };
    let mut birth = Birth {
        command: pointers(&plan.command),
        env: pointers(&plan.env),
        plan,
        failure: None,
    };
    let mut stack = Stack([MaybeUninit::uninit(); _]);
    let top = stack.0.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
    let mut exit: c_int = -1;
    // SAFETY: CLONE_VFORK suspends us until the child has called exec or exited, so it has `birth`
    // and `stack` to itself. The only signal handler does nothing.
    let pid = checked(unsafe {
        libc::clone(be_born, top, flags, (&raw mut birth).cast(), &raw mut exit)
    })?;
    // SAFETY: CLONE_PIDFD has just opened this descriptor for us.
    let exit = unsafe { OwnedFd::from_raw_fd(exit) };
    let child = Child {
        pid: pid as i32,
        exit,
    };
    match birth.failure {
        None => Ok(child),
        Some(error) => child.kill_and_reap().and(Err(error)),
    }
}

extern "C" fn be_born(birth: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Birth`, and sleeps while we use it.
    let birth = unsafe { &mut *birth.cast::<Birth>() };
    birth.failure = Some(match restrict(&mut birth.plan) {
        Err(error) => error,
        Ok(()) => {
            // SAFETY: both lists end in a null and point into `plan`, which is alive.
            unsafe { libc::execve(birth.command[0], birth.command.as_ptr(), birth.env.as_ptr()) };
            io::Error::last_os_error()
        }
    });
    127
}

fn restrict(plan: &mut Plan) -> io::Result<()> {
    process::setpgid(None, None)?;
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    process::chdir(&plan.folder)?;
    for (target, stream) in (0..).zip(plan.streams) {
        // SAFETY: the child has its own table of descriptors, and is done with the first three.
        checked(unsafe { libc::dup2(stream.as_raw_fd(), target) })?;
    }
    for &(resource, limit) in &plan.rlimits {
        // Not `setrlimit`, to which the filter only pretends to listen.
        process::prlimit(None, resource, limit)?;
    }
    if let Some(ruleset) = &plan.ruleset {
        // SAFETY: takes no pointer.
        checked(unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
        })?;
    }
    if let Some(filter) = &mut plan.filter {
        for instruction in filter.iter_mut().filter(|i| i.k == OWN_PID as u32) {
            instruction.k = process::getpid().as_raw_pid() as u32;
        }
        install_filter(filter)?;
    }
    Ok(())
}

pub struct Child {
    pid: i32,
    exit: OwnedFd,
}

/// The kernel's account of a process and of the children that it waited for.
pub struct Totals {
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
    pub page_faults: u64,
}

impl Child {
    pub fn pid(&self) -> i32 {
        self.pid
    }

    /// Becomes readable when the process has ended.
    pub fn exit(&self) -> BorrowedFd<'_> {
        self.exit.as_fd()
    }

    /// The CPU time of all its threads so far.
    pub fn cpu(&self) -> Option<Duration> {
        let mut clock = 0;
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: each call writes one value through a valid pointer.
        let read = unsafe {
            libc::clock_getcpuclockid(self.pid, &raw mut clock) == 0
                && libc::clock_gettime(clock, &raw mut time) == 0
        };
        read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// Ends whatever is left of the process group. Call it once: afterwards the id is free for reuse.
    pub fn kill_and_reap(&self) -> io::Result<Totals> {
        let mut status = 0;
        // SAFETY: the struct holds only integers.
        let mut usage: libc::rusage = unsafe { zeroed() };
        // SAFETY: the pointers are valid or null. The leader is not reaped before the kill, so the
        // group is still ours. Its orphans pass to the launcher, which is a subreaper.
        unsafe {
            libc::kill(-self.pid, libc::SIGKILL);
            checked(libc::wait4(self.pid, &raw mut status, 0, &raw mut usage))?;
            while libc::waitpid(-self.pid, ptr::null_mut(), 0) > 0 {}
        }
        let duration = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        Ok(Totals {
            status,
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * 1024,
            page_faults: (usage.ru_minflt + usage.ru_majflt) as u64,
        })
    }
}
