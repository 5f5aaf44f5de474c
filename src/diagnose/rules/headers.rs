//! Finds a forbidden header of C or C++, also when `<bits/stdc++.h>` brings it in with all the others.

use super::code::is_among;
use super::imports::Import;
use super::program::Program;
use super::{Sign, names};
use crate::model::text;

const EVERY_HEADER: &str = "bits/stdc++.h";
const CONTAINERS: &str =
    "array bitset deque list map queue regex set stack string unordered_map unordered_set vector";
/// What a student is likely to want from a header. `<iostream>` has `min`, `max` and `swap` too.
const CONTENTS: [(&str, &str); 5] = [
    (
        "algorithm",
        "sort stable_sort reverse rotate unique binary_search lower_bound upper_bound max_element \
         min_element nth_element next_permutation prev_permutation count_if find_if __gcd",
    ),
    ("numeric", "accumulate gcd lcm iota partial_sum"),
    (
        "cmath",
        "sqrt cbrt pow exp log log2 log10 floor ceil round trunc fabs fmod hypot sin cos tan",
    ),
    (
        "cstring",
        "strlen strcpy strncpy strcat strncat strcmp strncmp strchr strrchr strstr strtok memset \
         memcpy memmove",
    ),
    (
        "cctype",
        "isalpha isdigit isalnum isspace isupper islower toupper tolower",
    ),
];

/// `math.h` and `math` are `cmath`. But `string` is a header of its own.
fn usual_name(header: &str) -> String {
    match header.strip_suffix(".h") {
        Some(stem) => format!("c{stem}"),
        None if header == "math" => "cmath".into(),
        None => header.into(),
    }
}

fn includes<'a>(program: &'a Program, header: &str) -> Vec<&'a Import<'a>> {
    let wanted = [usual_name(header), format!("c{header}")];
    let wanted = &wanted[..if header == "string" { 1 } else { 2 }];
    let imports = program.imports.iter();
    Vec::from_iter(imports.filter(|it| wanted.contains(&usual_name(&it.module))))
}

fn contents(header: &str) -> Option<&'static str> {
    let row = CONTENTS
        .iter()
        .find(|(name, _)| *name == usual_name(header));
    row.map(|(_, names)| *names)
}

pub fn find(program: &Program, header: &str) -> Vec<Sign> {
    let own = includes(program, header);
    if !own.is_empty() {
        return Vec::from_iter(own.iter().map(|it| it.sign(true)));
    }
    let Some(everything) = includes(program, EVERY_HEADER).pop() else {
        return Vec::new();
    };
    let Some(contents) = contents(header).or(is_among(CONTAINERS, header).then_some(header)) else {
        let seen = text!(
            "`{EVERY_HEADER}` brings in all the standard libraries.",
            "`{EVERY_HEADER}` aduce toate bibliotecile standard."
        );
        return vec![Sign::at(everything.at, false, seen)];
    };
    let mut signs = Vec::new();
    for name in contents.split_whitespace() {
        let seen = text!(
            "`{name}` comes from it, through `{EVERY_HEADER}`.",
            "`{name}` provine din ea, prin `{EVERY_HEADER}`."
        );
        signs.extend(names::uses(program, name).into_iter().map(|sign| Sign {
            seen: seen.clone(),
            ..sign
        }));
    }
    signs
}

/// For a forbidden name that the program does not use, and that may be a header's. To include
/// `<vector>` is not yet to use a `vector`.
pub fn meant_by_name(program: &Program, name: &str) -> Vec<Sign> {
    if contents(name).is_some() {
        return find(program, name);
    }
    let included = includes(program, name).into_iter();
    let doubtful = included.filter(|_| !is_among(CONTAINERS, name));
    doubtful.map(|it| it.sign(false)).collect()
}
