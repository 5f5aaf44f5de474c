//! Which system calls a command may make.
//!
//! There are two filters. The shared one is an allow-list that the launcher installs on itself, and
//! every command inherits. A short one for each run then takes away what only the launcher needs.
//! A refused call fails and kills nothing, so that `system("pause")` costs a student no points.

use std::ffi::c_long;

use libc::*;

use super::bpf::Action::{self, Allow, Fail, Notify, Pretend};
use super::bpf::Test::{AtLeast, HasAny, Is, IsNot, Masked};
use super::bpf::{self, Rule};
use crate::sandbox::Role;

/// Stands in a run's filter for the command's process id, until the process exists.
pub const OWN_PID: i32 = i32::MAX;
/// The launcher hears of requests from this size up, the least that glibc's heap falls back on.
const LARGE_REQUEST: u32 = 1 << 20;
const REFUSE: Action = Fail(EPERM);

/// Calls that touch only the caller's own state, or files that Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Open files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_ftruncate, SYS_getdents64,
    // Paths.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_unlinkat, SYS_renameat2,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads and signal handlers.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_restart_syscall, SYS_exit, SYS_exit_group,
    // Clocks and waiting. A socket pair can reach nothing but its other end.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_pipe2,
    SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_socketpair, SYS_recvfrom,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    // The launcher's. They can only tighten the sandbox, or stay inside it.
    SYS_execve, SYS_wait4, SYS_waitid, SYS_recvmsg, SYS_seccomp, SYS_landlock_create_ruleset,
    SYS_landlock_restrict_self,
];

/// Older forms of the same calls, which aarch64 never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_creat, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit,
];
/// `renameat`, `getrlimit` and `setrlimit`, not all of which the libc crate names here.
#[cfg(target_arch = "aarch64")]
const HARMLESS_HERE: &[c_long] = &[38, 163, 164];

#[cfg(target_arch = "x86_64")]
const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
#[cfg(target_arch = "aarch64")]
const FORKS: &[c_long] = &[];

/// Narrowed again by each run's filter.
const LAUNCHING: &[c_long] = &[SYS_kill, SYS_tgkill, SYS_setpgid, SYS_landlock_add_rule];

/// Whether the launcher can hear of a command's calls.
#[derive(Clone, Copy)]
pub enum Listener {
    Present,
    Absent,
}

pub fn shared(listener: Listener) -> Vec<sock_filter> {
    let (large_request, nameless_file) = match listener {
        Listener::Present => (Notify, Notify),
        // "Not supported" makes libraries create a file and delete it.
        Listener::Absent => (Allow, Fail(EOPNOTSUPP)),
    };
    let mut rules = memory_rules(large_request);
    rules.extend(file_rules(nameless_file));
    rules.extend(folder_rules());
    rules.extend(process_rules());
    let allowed = [HARMLESS, HARMLESS_HERE, FORKS, LAUNCHING].concat();
    rules.extend(allowed.iter().map(|&call| Rule::always(call, Allow)));
    // "No such call" makes libraries fall back on the older calls that are listed, as they do from
    // `clone3`, whose flags a filter cannot read. It also covers the x32 numbers.
    let list = bpf::compile(&rules, Fail(ENOSYS));
    [&bpf::native_calls_only(), list.as_slice()].concat()
}

pub fn per_run(role: Role) -> Vec<sock_filter> {
    // `abort` and a failed `assert` signal the process itself.
    let mut rules = vec![
        only(SYS_kill, 0, &[OWN_PID], REFUSE),
        only(SYS_tgkill, 0, &[OWN_PID], REFUSE),
    ];
    if role == Role::Program {
        rules.extend(FORKS.iter().map(|&call| Rule::always(call, REFUSE)));
        // A thread with descriptors of its own, or a Landlock rule, could hold a deleted file unseen.
        let thread = CLONE_THREAD | CLONE_FILES;
        #[rustfmt::skip]
        let cases = vec![(0, Masked { mask: thread, is: thread }, Allow)];
        rules.push(Rule {
            call: SYS_clone,
            cases,
            otherwise: REFUSE,
        });
        rules.push(Rule::always(SYS_landlock_add_rule, REFUSE));
    }
    // The launcher ends a run by killing its process group, which nothing may leave.
    rules.push(Rule::always(SYS_setpgid, REFUSE));
    bpf::compile(&rules, Allow)
}

fn memory_rules(large_request: Action) -> Vec<Rule> {
    let shared_anonymous = MAP_SHARED | MAP_ANONYMOUS;
    #[rustfmt::skip]
    let advice = [
        MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE,
        MADV_DONTFORK, MADV_DOFORK, MADV_DONTDUMP, MADV_HUGEPAGE, MADV_NOHUGEPAGE,
    ];
    #[rustfmt::skip]
    let mapping = vec![
        // These kinds of memory would escape the data limit or the resident size.
        (3, HasAny(MAP_GROWSDOWN | MAP_HUGETLB), REFUSE),
        (3, Masked { mask: shared_anonymous, is: shared_anonymous }, REFUSE),
        (2, Masked { mask: PROT_WRITE, is: 0 }, Allow),
        (1, AtLeast(LARGE_REQUEST), large_request),
    ];
    vec![
        unless(SYS_mmap, mapping),
        unless(SYS_mremap, vec![(2, AtLeast(LARGE_REQUEST), large_request)]),
        only(SYS_madvise, 2, &advice, Fail(EINVAL)),
    ]
}

fn file_rules(nameless_file: Action) -> Vec<Rule> {
    let open = |call: c_long, flags: u32| {
        let mask = O_TRUNC | O_ACCMODE;
        #[rustfmt::skip]
        let cases = vec![
            // Before Landlock 3, these two empty a file that cannot be opened for writing.
            (flags, Masked { mask, is: O_TRUNC }, Fail(EACCES)),
            (flags, Masked { mask, is: mask }, Fail(EACCES)),
            (flags, HasAny(O_TMPFILE & !O_DIRECTORY), nameless_file),
        ];
        unless(call, cases)
    };
    // Left out: owners and leases, which signal other processes, locks, and larger pipes.
    let controls = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    #[rustfmt::skip]
    let requests = [
        FIONREAD, FIONBIO, FIOCLEX, FIONCLEX, SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND,
        SECCOMP_IOCTL_NOTIF_ADDFD,
    ];
    vec![
        open(SYS_openat, 2),
        #[cfg(target_arch = "x86_64")]
        open(SYS_open, 1),
        only(SYS_fcntl, 1, &controls, Fail(EINVAL)),
        only(SYS_ioctl, 1, &requests.map(|r| r as i32), Fail(ENOTTY)),
        // The other flag gives a thread descriptors of its own.
        only(
            SYS_close_range,
            2,
            &[0, CLOSE_RANGE_CLOEXEC as i32],
            Fail(EINVAL),
        ),
        // It can pass the file size limit. Linkers do without when told "not supported".
        Rule::always(SYS_fallocate, Fail(EOPNOTSUPP)),
        // Nothing in the folder has to survive a power cut, and waiting for a disk is not fair.
        Rule::always(SYS_fsync, Pretend),
        Rule::always(SYS_fdatasync, Pretend),
        Rule::always(SYS_socket, Fail(EACCES)),
    ]
}

/// A folder that its owner may not list or enter could be neither counted nor emptied.
fn folder_rules() -> Vec<Rule> {
    let owner = S_IRWXU as i32;
    let make = |call: c_long, mode: u32| Rule {
        call,
        cases: vec![(
            mode,
            Masked {
                mask: owner,
                is: owner,
            },
            Allow,
        )],
        otherwise: Fail(EACCES),
    };
    vec![
        make(SYS_mkdirat, 2),
        #[cfg(target_arch = "x86_64")]
        make(SYS_mkdir, 1),
        unless(SYS_umask, vec![(0, HasAny(owner), Pretend)]),
    ]
}

fn process_rules() -> Vec<Rule> {
    #[rustfmt::skip]
    let escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER
        | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    vec![
        unless(SYS_clone, vec![(0, HasAny(escapes), REFUSE)]),
        // Python raises an exception if more stack or memory is refused, so that seems to succeed.
        // The launcher's own changes get through because they ask for the old limit too.
        unless(
            SYS_prlimit64,
            vec![
                (0, IsNot(0), REFUSE),
                (3, AtLeast(1), Allow),
                (1, Is(RLIMIT_STACK as i32), Pretend),
                (1, Is(RLIMIT_AS as i32), Pretend),
                (1, Is(RLIMIT_DATA as i32), Pretend),
            ],
        ),
        Rule {
            call: SYS_prctl,
            cases: vec![
                (0, Is(PR_SET_NAME), Allow),
                (0, Is(PR_GET_NAME), Allow),
                (0, Is(PR_SET_THP_DISABLE), Allow),
                // A command is made to die with the launcher, and cannot undo that.
                (0, IsNot(PR_SET_PDEATHSIG), Fail(EINVAL)),
                (1, Is(SIGKILL), Allow),
            ],
            otherwise: Fail(EINVAL),
        },
    ]
}

/// Allows `call` when the argument has one of `values`.
fn only(call: c_long, argument: u32, values: &[i32], otherwise: Action) -> Rule {
    let cases = values.iter().map(|&v| (argument, Is(v), Allow)).collect();
    Rule {
        call,
        cases,
        otherwise,
    }
}

/// Allows `call` when none of `cases` holds.
fn unless(call: c_long, cases: Vec<(u32, bpf::Test, Action)>) -> Rule {
    Rule {
        call,
        cases,
        otherwise: Allow,
    }
}
