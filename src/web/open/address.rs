//! The addresses of the teacher's pages. Each names what it shows, so that it never comes to show
//! something else.

use std::borrow::Cow;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::base::names::words;
use crate::class::moodle::Address;
use crate::report::named::NamedResult;
use crate::workspace::errand_key;

/// The set-up page of an assignment that is made by its first change.
pub const NEW_ASSIGNMENT: &str = "/new";
pub const PROBLEMS: &str = "/problems";
/// Answers a description that she is typing, and changes nothing.
pub const PREVIEW: &str = "/preview";
/// Takes the address in Moodle of an assignment that is yet to be made.
pub const MOODLE: &str = "/moodle";
pub const MOODLE_LOGIN: &str = "/moodle-login";
pub const CLASS: &str = "/class";
pub const OPEN_SITE: &str = "/class/open";
pub const CLOSE_SITE: &str = "/class/close";
pub const SLIPS: &str = "/class/slips";
/// Whatever follows it, the page is fit for the whole class to see.
pub const PROJECTOR: &str = "/projector";

pub fn assignment(name: &str) -> String {
    format!("/assignments/{}", dashed(name))
}

fn dashed(name: &str) -> String {
    Vec::from_iter(words(name).iter().map(|it| escaped(it))).join("-")
}

pub fn hand_in(name: &str) -> String {
    assignment(name) + "/hand-in"
}

pub fn lesson(name: &str) -> String {
    assignment(name) + "/lesson"
}

pub fn lesson_of(name: &str, class: &str) -> String {
    format!("{}/{}", lesson(name), escaped(class))
}

pub fn projector(name: &str, class: Option<&str>) -> String {
    let class = class
        .map(|it| format!("/{}", escaped(it)))
        .unwrap_or_default();
    format!("{PROJECTOR}/{}{class}", dashed(name))
}

pub fn setup(name: &str) -> String {
    assignment(name) + "/setup"
}

pub fn moodle(name: &str) -> String {
    assignment(name) + MOODLE
}

/// Follows what is being done with one of Moodle's assignments.
pub fn errand(address: &Address) -> String {
    format!("{MOODLE}/{}", errand_key(address))
}

/// What [`NamedResult::address`] goes on from.
pub fn results(name: &str) -> String {
    assignment(name) + "/results/"
}

pub fn work(name: &str, work: &NamedResult) -> String {
    work.address(Some(&results(name)))
}

pub fn problem(name: &str) -> String {
    format!("{PROBLEMS}/{}", escaped(name))
}

pub fn escaped(part: &str) -> String {
    utf8_percent_encode(part, NON_ALPHANUMERIC).to_string()
}

/// What stands between its slashes.
pub fn parts(path: &str) -> Vec<Cow<'_, str>> {
    let parts = path.split('/').skip(1);
    parts
        .map(|it| percent_decode_str(it).decode_utf8_lossy())
        .collect()
}
