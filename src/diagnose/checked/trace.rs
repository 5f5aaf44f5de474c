//! Finds the student's own lines among those that a compiler or a runtime names.

use anyhow::Result;

use crate::diagnose::Case;
use crate::diagnose::tables::CHECKED;
use crate::judge::Specimen;
use crate::model::Place;

/// Enough to get from inside a library to its caller.
const MOST_ADDRESSES: usize = 40;

pub fn own_place(case: &Case, line: &str) -> Option<Place> {
    let frame = CHECKED.frame.iter().find_map(|it| it.captures(line))?;
    case.place(&frame["file"], frame["line"].parse().ok()?)
}

/// Those of the first stack in a sanitizer's report, which has only addresses, the innermost first.
pub fn symbolized_places(case: &Case, specimen: &Specimen, report: &[&str]) -> Result<Vec<Place>> {
    let address = |line: &&str| {
        let (_, rest) = line.trim_start().strip_prefix('#')?.split_once(" 0x")?;
        u64::from_str_radix(rest.split(' ').next()?, 16).ok()
    };
    let stack = report.iter().skip_while(|line| address(line).is_none());
    let addresses = Vec::from_iter(stack.map_while(address).take(MOST_ADDRESSES));
    let lines = specimen.symbolize(&addresses)?;
    // They are named with the folder in which they were compiled.
    let names = lines.lines().filter_map(|line| line.rsplit('/').next());
    Ok(names.filter_map(|it| own_place(case, it)).collect())
}
