//! An antivirus opens each new executable, and for a moment lets nobody else have it.

use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::{
    ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION, ERROR_USER_MAPPED_FILE,
};

use super::sys::is_one_of;

const HELD: [u32; 3] = [
    ERROR_SHARING_VIOLATION,
    ERROR_LOCK_VIOLATION,
    ERROR_USER_MAPPED_FILE,
];
const PAUSE: Duration = Duration::from_millis(25);
const MOST_PAUSES: usize = 120;

/// Tries again for a few seconds, as long as another program holds the file.
pub fn while_held<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..MOST_PAUSES {
        match attempt() {
            Err(error) if is_one_of(&error, &HELD) => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_held_file_is_waited_for_and_a_missing_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program.exe");
        let mut tries = 0;
        let missing = while_held(|| {
            tries += 1;
            File::open(&path)
        });
        assert!(missing.is_err() && tries == 1);

        let scanner = File::options()
            .write(true)
            .create_new(true)
            .share_mode(0)
            .open(&path);
        let mut scanner = Some(scanner.unwrap());
        let opened = while_held(|| {
            tries += 1;
            let opened = File::open(&path);
            scanner = None;
            opened
        });
        assert!(opened.is_ok() && tries == 3);
    }
}
