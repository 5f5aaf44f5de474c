//! A cache that is damaged, shared, capped or cleared.

use std::fs::{self, File};
use std::thread;
use std::time::SystemTime;

use super::{bytes_held, entries, grade, graded_once, summary, ungraded, usual};
use crate::programs::c;
use crate::support::Outcome;

const MIB: u64 = 1 << 20;

#[test]
fn damaged_entries_are_redone_and_mended() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[0] ^= 1,
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    let desk = graded_once();
    for damage in damages {
        for path in entries(&desk) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        grade(&desk, &[]).did(2, 6);
        grade(&desk, &[]).did(0, 0);
    }
}

#[test]
fn a_half_written_entry_is_ignored_and_swept_once_it_is_old() {
    let desk = graded_once();
    let entry = &entries(&desk)[0];
    let [old, recent] = [".unfinished-old", ".unfinished-new"].map(|n| entry.with_file_name(n));
    for path in [&old, &recent] {
        fs::write(path, "half").unwrap();
    }
    let file = File::open(&old).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    grade(&desk, &[]).did(0, 0);
    assert!(!old.exists());
    assert!(recent.exists(), "another cairn may still be writing it");
}

#[test]
fn several_cairns_share_a_cache() {
    let desk = ungraded();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(grade(&desk, &[]).outcome.exits(0).stderr, ""));
        }
    });
    grade(&desk, &[]).did(0, 0);
}

#[test]
fn clearing_during_a_run_costs_no_result() {
    let desk = graded_once();
    thread::scope(|scope| {
        let grading = scope.spawn(|| grade(&desk, &["--rejudge"]).outcome.exits(0));
        while !grading.is_finished() {
            desk.run(&["cache", "clear"]).exits(0);
        }
    });
}

#[test]
fn a_file_in_the_caches_place_is_named_and_left_alone() {
    let desk = ungraded();
    desk.write("cache/cairn", "notes");
    let outcome = grade(&desk, &[]).did(2, 6).outcome.exits(0);
    outcome.complains("cache/cairn").complains("XDG_CACHE_HOME");
    desk.run(&["cache", "clear"]);
    assert_eq!(fs::read(desk.path("cache/cairn")).unwrap(), b"notes");
}

#[test]
fn the_cache_stays_under_its_cap() {
    let desk = ungraded();
    for student in 0..3 {
        let ballast = format!("char ballast[MB / 2] = {{1, {student}}};");
        desk.submit(&format!("s{student}.c"), c(&ballast, ""));
    }
    grade(&desk, &["--cache-limit", "2"]).did(5, 15);
    assert!((1..=2 * MIB).contains(&bytes_held(&desk)));

    grade(&desk, &["--rejudge"]);
    assert!(bytes_held(&desk) > 2 * MIB);
    let mut command = desk.grade_command("double", &[]);
    usual(Outcome::of(command.env("CAIRN_CACHE_LIMIT", "1")).graded());
    assert!((1..=MIB).contains(&bytes_held(&desk)));
}

#[test]
fn a_cap_of_zero_neither_writes_nor_reads() {
    let desk = ungraded();
    grade(&desk, &["--cache-limit", "0"]).did(2, 6);
    assert!(!desk.path("cache/cairn").exists());
    grade(&desk, &[]).did(2, 6);
    grade(&desk, &["--cache-limit", "0"]).did(2, 6);
    grade(&desk, &[]).did(0, 0);
}

#[test]
fn a_bad_cap_is_refused() {
    let desk = ungraded();
    for cap in ["--cache-limit=-1", "--cache-limit=lots"] {
        let outcome = Outcome::of(&mut desk.grade_command("double", &[cap]));
        outcome.exits(2).complains("--cache-limit");
    }
}

#[test]
fn the_cache_command_shows_and_clears_it() {
    let desk = graded_once();
    let path = desk.path("cache/cairn").display().to_string();
    let shown = summary(&desk, &["--cache-limit", "7"]);
    assert_eq!(shown["path"], path);
    assert_eq!(shown["limit_bytes"], 7 * MIB);
    assert_eq!(shown["entries"], entries(&desk).len());
    assert_eq!(shown["bytes"], bytes_held(&desk));
    desk.run(&["cache"]).exits(0).prints(&path);

    desk.write("cache/cairn/notes.txt", "not cairn's");
    desk.run(&["cache", "clear"]).exits(0).prints("Freed");
    assert_eq!(entries(&desk), [desk.path("cache/cairn/notes.txt")]);
    assert_eq!(summary(&desk, &[])["bytes"], 0);
    grade(&desk, &[]).did(2, 6);
}
