//! What `/proc` says about a process. An answer is `None` once the process is gone.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use rustix::param::page_size;

pub struct Status {
    /// On a processor, waiting for one, or waiting for a disk: anything but asleep by choice.
    pub runnable: bool,
    pub group: i32,
    pub threads: u64,
    pub resident: u64,
    pub page_faults: u64,
}

pub fn status(pid: i32) -> Option<Status> {
    parse_status(&read(&format!("/proc/{pid}/stat"))?)
}

pub fn any_thread_runnable(pid: i32) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task"));
    threads.into_iter().flatten().flatten().any(|thread| {
        let stat = read(&format!("{}/stat", thread.path().display()));
        (stat.and_then(|stat| parse_status(&stat))).is_some_and(|status| status.runnable)
    })
}

/// A process of the group that is not asleep. `likely` is looked at before all the machine's others.
pub fn runnable_in_group(group: i32, likely: i32) -> Option<i32> {
    let is_it = |&pid: &i32| {
        status(pid).is_some_and(|it| {
            it.group == group && (it.runnable || (it.threads > 1 && any_thread_runnable(pid)))
        })
    };
    Some(likely).filter(is_it).or_else(|| {
        let everyone = fs::read_dir("/proc").ok()?.flatten();
        (everyone.filter_map(|entry| entry.file_name().to_str()?.parse().ok())).find(is_it)
    })
}

/// The writable memory that the process holds, touched or not, with its stack.
pub fn data_size(pid: i32) -> Option<u64> {
    let statm = read(&format!("/proc/{pid}/statm"))?;
    let pages: u64 = statm.split(' ').nth(5)?.parse().ok()?;
    Some(pages * page_size() as u64)
}

pub fn page_table_size(pid: i32) -> Option<u64> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let size = status.lines().find_map(|it| it.strip_prefix("VmPTE:"))?;
    let kib: u64 = size.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
}

/// The read-only parts of files that this process has mapped and never written to.
pub fn unmodified_file_mappings() -> io::Result<Vec<Range<usize>>> {
    let mut mappings = Vec::new();
    let mut current = None;
    for line in BufReader::new(File::open("/proc/self/smaps")?).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [range, "r--p" | "r-xp", _, _, _, file, ..] if file.starts_with('/') => {
                let address = |hex| usize::from_str_radix(hex, 16).ok();
                current = (range.split_once('-')).and_then(|(a, b)| Some(address(a)?..address(b)?));
            }
            ["Anonymous:", size, _] => mappings.extend(current.take().filter(|_| size == "0")),
            _ => {}
        }
    }
    Ok(mappings)
}

fn read(path: &str) -> Option<String> {
    let mut buffer = [0; 1024];
    let size = File::open(path).ok()?.read(&mut buffer).ok()?;
    Some(String::from_utf8_lossy(&buffer[..size]).into_owned())
}

fn parse_status(stat: &str) -> Option<Status> {
    // The program chooses the name in the brackets, so count the fields from the last bracket.
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    let runnable = matches!(fields.next()?, "R" | "D");
    let group = fields.nth(1)?.parse().ok()?;
    let minor_faults: u64 = fields.nth(4)?.parse().ok()?;
    let major_faults: u64 = fields.nth(1)?.parse().ok()?;
    let threads = fields.nth(7)?.parse().ok()?;
    let pages: u64 = fields.nth(3)?.parse().ok()?;
    let resident = pages * page_size() as u64;
    Some(Status {
        runnable,
        group,
        threads,
        resident,
        page_faults: minor_faults + major_faults,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_forge_the_fields() {
        let stat = "7 (x) R 1 1 1) S 1 7 7 0 -1 0 9 0 2 0 5 6 0 0 20 0 3 0 99 4096 250 1 0";
        let status = parse_status(stat).unwrap();
        assert!(!status.runnable);
        assert_eq!((status.group, status.threads), (7, 3));
        assert_eq!(status.page_faults, 11);
        assert_eq!(status.resident, 250 * page_size() as u64);
    }
}
