//! Safe wrappers for the calls that the standard library lacks. All `unsafe` code for Windows is here.

pub mod census;
pub mod host;
pub mod integrity;
pub mod job;
pub mod owner;
pub mod process;

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};
use windows_sys::core::BOOL;

fn check(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// For the calls that return their error.
fn check_code(code: u32) -> io::Result<()> {
    match code {
        0 => Ok(()),
        _ => Err(io::Error::from_raw_os_error(code.cast_signed())),
    }
}

pub fn is_one_of(error: &io::Error, codes: &[u32]) -> bool {
    (error.raw_os_error()).is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

fn own_token(rights: u32) -> io::Result<OwnedHandle> {
    let mut token = null_mut();
    // SAFETY: on success the handle is new.
    unsafe {
        check(OpenProcessToken(GetCurrentProcess(), rights, &mut token))?;
        own(token)
    }
}

/// # Safety
/// `handle` is null, or open and owned by nothing else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// UTF-16, ended by a zero.
fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Windows counts time in units of 100 ns.
fn duration(units: u64) -> Duration {
    Duration::from_nanos(units.saturating_mul(100))
}
