//! Finds the naming that pairs the most of a folder's files, and with it each file's test.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::namings::{self, NAMINGS, Naming, Role};
use crate::base::tree::slashed;

#[derive(Clone)]
pub struct Place {
    /// The folder of tests that the file belongs to.
    pub folder: String,
    pub role: Role,
    pub test: String,
}

/// What one naming makes of the files, by their positions.
struct Reading {
    is_sure: bool,
    places: Vec<Option<Place>>,
    paired: HashSet<usize>,
}

/// The files that are parts of tests. The sure namings read those that the winner leaves, so that
/// a test that is named otherwise is not lost.
pub fn of(files: &[PathBuf]) -> Vec<(&PathBuf, Place)> {
    let readings = readings(files);
    let counts = |&(rank, reading): &(usize, &Reading)| {
        reading.is_sure || (rank == 0 && !reading.paired.is_empty())
    };
    let counted = Vec::from_iter(readings.iter().enumerate().filter(counts));
    let place = |at: usize| counted.iter().find_map(|(_, it)| it.places[at].clone());
    (files.iter().enumerate())
        .filter_map(|(at, file)| Some((file, place(at)?)))
        .collect()
}

/// The files that any naming, winning or not, would take for parts of tests.
pub fn named_like_tests(files: &[PathBuf]) -> HashSet<&PathBuf> {
    let readings = readings(files);
    let is_so = |at: usize| {
        (readings.iter())
            .any(|it| it.paired.contains(&at) || (it.is_sure && it.places[at].is_some()))
    };
    (0..files.len())
        .filter(|&at| is_so(at))
        .map(|at| &files[at])
        .collect()
}

pub fn count_inputs(files: &[PathBuf]) -> usize {
    let places = of(files).into_iter();
    places.filter(|(_, it)| it.role == Role::Input).count()
}

/// The best first. A loose naming gets only the files that no sure one reads.
fn readings(files: &[PathBuf]) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    for naming in NAMINGS.iter() {
        let is_taken = |at: usize| {
            !naming.is_sure && (readings.iter()).any(|it| it.is_sure && it.places[at].is_some())
        };
        let read = |at: usize| (!is_taken(at)).then(|| place(&files[at], naming))?;
        let places = Vec::from_iter((0..files.len()).map(read));
        readings.push(Reading {
            is_sure: naming.is_sure,
            paired: paired(&places),
            places,
        });
    }
    readings.sort_by_key(|reading| Reverse(reading.paired.len()));
    readings
}

fn paired(places: &[Option<Place>]) -> HashSet<usize> {
    let tests_with = |role| -> HashSet<_> {
        let own = places.iter().flatten().filter(|it| it.role == role);
        own.map(|it| (&it.folder, &it.test)).collect()
    };
    let whole = &tests_with(Role::Input) & &tests_with(Role::Answer);
    let is_whole = |place: &Place| whole.contains(&(&place.folder, &place.test));
    (0..places.len())
        .filter(|&at| places[at].as_ref().is_some_and(is_whole))
        .collect()
}

/// Folders such as `input` and `subtask2` only arrange the tests of the folder around them.
fn place(file: &Path, naming: &Naming) -> Option<Place> {
    let path = slashed(file).to_lowercase();
    let mut parts: Vec<&str> = path.split('/').collect();
    let name = parts.pop()?;
    let of_folder = parts.last().and_then(|it| namings::folder_role(it));
    if of_folder.is_some() {
        parts.pop();
    }
    let named_by_folder = namings::bare_role(name).and_then(|role| {
        let folder = parts.pop_if(|folder| folder.contains(|c: char| c.is_ascii_digit()))?;
        Some((role, folder.to_owned()))
    });
    let (role, mut test) = named_by_folder.or_else(|| naming.read(name, of_folder))?;
    if let Some(subtask) = parts.pop_if(|folder| folder.starts_with("subtask")) {
        test = format!("{test}-{subtask}");
    }
    Some(Place {
        folder: parts.join("/"),
        role,
        test,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_naming_that_pairs_the_most_wins() {
        for (files, expected) in [
            ("1.in 1.ok input2.txt output2.txt 03 03.a", "1 1 2 2 03 03"),
            ("input1.in output1.out input.txt", "1 1"),
            ("1.in 1.ok my_input.txt my_output.txt 1.in.bak", "1 1"),
            ("input.a output.a input.b output.b", "a a b b"),
            ("input_big_2.txt output_big_2.txt in.md", "big_2 big_2"),
            ("t1-input.txt t1-expected-output.txt", "t1 t1"),
            ("be1.txt ki1.txt", "1 1"),
            ("in/big.txt out/big.txt notes.txt", "big big"),
            ("s.in.1aa s.out.1aa", "s.1aa s.1aa"),
            ("input.txt output.txt to.be", ""),
        ] {
            let paths = Vec::from_iter(files.split(' ').map(PathBuf::from));
            let tests = Vec::from_iter(of(&paths).into_iter().map(|(_, place)| place.test));
            assert_eq!(tests.join(" "), expected, "{files}");
        }
    }
}
