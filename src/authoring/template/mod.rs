//! The small, complete problem with which `cairn new` starts a teacher off.

use std::path::Path;

use crate::base::tree::Tree;
use crate::model::{Lang, Limits};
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

const ROMANIAN_MANIFEST: &str = include_str!("problem.ro.toml");
const ADOPTING: &str = include_str!("adopting.toml");
const ROMANIAN_ADOPTING: &str = include_str!("adopting.ro.toml");

/// The problem is named after `folder`, and its manifest has comments in `lang`.
pub fn files(folder: &Path, lang: Lang) -> Tree {
    let name = format!("name = \"{}\"", name(folder));
    let file = |(path, content): (&str, &str)| {
        let content = match (path, lang) {
            ("problem.toml", Lang::Ro) => ROMANIAN_MANIFEST,
            _ => content,
        };
        (
            path.to_owned(),
            content.replacen("name = \"starter\"", &name, 1).into(),
        )
    };
    FILES.map(file).into()
}

/// A manifest for a folder of tests, which changes nothing until a line of it is switched on.
pub fn adopting(problem: &Problem, lang: Lang) -> String {
    let (name, limits) = (&problem.name, problem.limits);
    let input = problem.io.files().map_or(&**name, |[input, _]| input);
    let stem = input.rsplit_once('.').map_or(input, |(stem, _)| stem);
    let manifest = match lang {
        Lang::En => ADOPTING,
        Lang::Ro => ROMANIAN_ADOPTING,
    };
    manifest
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

#[cfg(test)]
mod tests {
    use super::*;

    /// With those that are switched off.
    fn settings(manifest: &str) -> Vec<&str> {
        let lines = manifest.lines().map(|it| it.trim_start_matches("# "));
        let is_setting = |line: &&str| line.split(' ').nth(1).is_none_or(|it| it == "=");
        let uncommented = lines.map(|it| it.split('#').next().unwrap());
        uncommented.filter(is_setting).collect()
    }

    #[test]
    fn both_languages_have_the_same_settings() {
        assert_eq!(settings(FILES[0].1), settings(ROMANIAN_MANIFEST));
        assert_eq!(settings(ADOPTING), settings(ROMANIAN_ADOPTING));
    }
}
