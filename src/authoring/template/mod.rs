//! The small, complete problem with which `cairn new` starts a teacher off.

use std::path::Path;

use crate::base::tree::Tree;
use crate::model::Limits;
use crate::problem::Problem;

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("files/", $name)))),*]
    };
}

const FILES: [(&str, &str); 5] = embed![
    "problem.toml",
    "statement.en.md",
    "statement.ro.md",
    "solutions/accepted.cpp",
    "solutions/int_sum.cpp"
];

/// The problem is named after `folder`.
pub fn files(folder: &Path) -> Tree {
    let name = format!("name = \"{}\"", name(folder));
    let file = |(path, content): (&str, &str)| {
        (
            path.to_owned(),
            content.replacen("name = \"starter\"", &name, 1).into(),
        )
    };
    FILES.map(file).into()
}

/// A manifest for a folder of tests, which changes nothing until a line of it is switched on.
pub fn adopting(problem: &Problem) -> String {
    let (name, limits) = (&problem.name, problem.limits);
    let input = problem.io.files().map_or(&**name, |[input, _]| input);
    let stem = input.rsplit_once('.').map_or(input, |(stem, _)| stem);
    include_str!("adopting.toml")
        .replace("{name}", name)
        .replace("{stem}", stem)
        .replace("{time}", &limits.time.as_secs_f64().to_string())
        .replace("{memory}", &Limits::in_mib(limits.memory).to_string())
}

fn name(folder: &Path) -> String {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let written = absolute.file_name().unwrap_or_default().to_string_lossy();
    let short: String = written.chars().take(25).collect();
    let words: Vec<&str> = (short.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "problem".to_owned()
    } else {
        words.join("-")
    }
}
