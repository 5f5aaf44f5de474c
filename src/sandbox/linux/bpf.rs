//! Turns rules about system calls into a seccomp program.
//!
//! The seccompiler crate gives a filter one action for all matches and has no user notification.
//! We need both in one filter.

use std::ffi::c_long;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W,
    sock_filter,
};

#[cfg(target_arch = "x86_64")]
const NATIVE_ARCH: u32 = 0xC000_003E;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
const NATIVE_ARCH: u32 = 0xC000_00B7;

/// Offsets in the kernel's `seccomp_data`.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const ARGUMENTS: u32 = 16;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    /// The call is not made, and fails with this error number.
    Fail(i32),
    /// The call is not made, and seems to succeed.
    Pretend,
    /// The launcher hears of the call, and answers it or lets it go ahead.
    Notify,
}

/// A question about an argument. All but `AtLeast` read its low 32 bits, so they suit only
/// arguments of which the kernel reads no more.
#[derive(Clone, Copy)]
pub enum Test {
    Is(i32),
    IsNot(i32),
    HasAny(i32),
    Masked { mask: i32, is: i32 },
    AtLeast(u32),
}

/// The first case that holds decides. A case is an argument's position, a test and an action.
pub struct Rule {
    pub call: c_long,
    pub cases: Vec<(u32, Test, Action)>,
    pub otherwise: Action,
}

impl Rule {
    pub fn always(call: c_long, otherwise: Action) -> Self {
        Self {
            call,
            cases: Vec::new(),
            otherwise,
        }
    }
}

/// Kills a process that calls the kernel by another architecture's numbers.
pub fn native_calls_only() -> [sock_filter; 3] {
    [
        load(ARCH),
        jump(BPF_JEQ, NATIVE_ARCH, 1, 0),
        statement(BPF_RET | BPF_K, libc::SECCOMP_RET_KILL_PROCESS),
    ]
}

pub fn compile(rules: &[Rule], otherwise: Action) -> Vec<sock_filter> {
    let mut program = vec![load(NUMBER)];
    for rule in rules {
        let mut body = Vec::new();
        for &(argument, test, action) in &rule.cases {
            body.extend(skip_one_unless(argument, test));
            body.push(finish(action));
        }
        body.push(finish(rule.otherwise));
        debug_assert!(body.len() <= usize::from(u8::MAX));
        program.push(jump(BPF_JEQ, rule.call as u32, 0, body.len() as u8));
        program.extend(body);
    }
    program.push(finish(otherwise));
    program
}

fn skip_one_unless(argument: u32, test: Test) -> Vec<sock_filter> {
    let low = ARGUMENTS + 8 * argument;
    match test {
        Test::Is(value) => vec![load(low), jump(BPF_JEQ, value as u32, 0, 1)],
        Test::IsNot(value) => vec![load(low), jump(BPF_JEQ, value as u32, 1, 0)],
        Test::HasAny(bits) => vec![load(low), jump(BPF_JSET, bits as u32, 0, 1)],
        Test::Masked { mask, is } => vec![
            load(low),
            statement(BPF_ALU | BPF_AND | BPF_K, mask as u32),
            jump(BPF_JEQ, is as u32, 0, 1),
        ],
        Test::AtLeast(bound) => vec![
            load(low + 4),
            jump(BPF_JEQ, 0, 0, 2),
            load(low),
            jump(BPF_JGE, bound, 0, 1),
        ],
    }
}

fn finish(action: Action) -> sock_filter {
    let result = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
        Action::Notify => libc::SECCOMP_RET_USER_NOTIF,
    };
    statement(BPF_RET | BPF_K, result)
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn statement(code: u32, k: u32) -> sock_filter {
    let code = code as u16;
    sock_filter {
        code,
        jt: 0,
        jf: 0,
        k,
    }
}

fn jump(comparison: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    let code = (BPF_JMP | comparison | BPF_K) as u16;
    sock_filter { code, jt, jf, k }
}
