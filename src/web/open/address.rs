//! The addresses of the teacher's pages. Each names what it shows, so that it never comes to show
//! something else.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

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

pub fn assignment(name: &str) -> String {
    let words = Vec::from_iter(words(name).iter().map(|it| escaped(it)));
    format!("/assignments/{}", words.join("-"))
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
