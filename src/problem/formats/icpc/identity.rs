//! Tells an ICPC package from the folders that look like one, before any of its keys is blamed.

use anyhow::{Result, bail};

use super::{FILE_NAME, domjudge, metadata};
use crate::model::text;
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;

const GENERATORS: &str = "generators/generators.yaml";
/// Other judges that have a `problem.yaml`, each with keys that only it uses.
const NAMESAKES: [(&str, &[&str]); 2] = [
    ("njudge", &["shortname", "tests"]),
    ("Hydro", &["pid", "nSubmit"]),
];

/// DOMjudge does without `problem.yaml`, and some archives leave it out.
pub fn is_package(files: &Files) -> bool {
    let has = |name: &str| files.find(name).is_some();
    let secret = files.list("data/secret");
    let mut folders = ["data", "data/secret"].map(String::from).to_vec();
    folders.extend(secret.iter().map(|group| format!("data/secret/{group}")));
    let has_settings = |folder: &String| {
        has(&format!("{folder}/testdata.yaml")) || has(&format!("{folder}/test_group.yaml"))
    };
    let has_signs = || {
        let mut parts = [
            "submissions/accepted",
            "output_validator",
            "output_validators",
        ]
        .iter();
        has(domjudge::FILE_NAME)
            || parts.any(|folder| !files.list(folder).is_empty())
            || folders.iter().any(has_settings)
    };
    has(FILE_NAME) || (!secret.is_empty() && has_signs())
}

/// Refuses a folder whose `problem.yaml` is another format's.
pub fn expect_icpc(files: &Files, yaml: &Field) -> Result<()> {
    if !files.list("data/secret").is_empty() || files.find(GENERATORS).is_some() {
        return Ok(());
    }
    let shown = files.show(FILE_NAME);
    let is_it = |(_, keys): &&(&str, &[&str])| keys.iter().any(|key| yaml.has(key));
    if let Some((judge, _)) = NAMESAKES.iter().find(is_it) {
        bail!(text!(
            "{shown} describes a problem for {judge}, a format that cairn does not read; describe the problem in a problem.toml instead",
            "{shown} descrie o problemă pentru {judge}, un format pe care cairn nu îl citește; descrieți problema într-un problem.toml"
        ));
    }
    if !metadata::has_only_known_keys(yaml) {
        bail!(text!(
            "{shown} is in a format that cairn does not read: an ICPC package has other keys there, and its tests in data/secret; describe the problem in a problem.toml instead",
            "{shown} este într-un format pe care cairn nu îl citește: un pachet ICPC are acolo alte chei, iar testele în data/secret; descrieți problema într-un problem.toml"
        ));
    }
    Ok(())
}

/// Refuses a BAPCtools problem that has fewer than the secret tests that it describes.
pub fn expect_generated(files: &Files, stored: usize) -> Result<()> {
    if files.find(GENERATORS).is_none() {
        return Ok(());
    }
    let secret = Field::yaml(files, GENERATORS).ok();
    let secret = secret.and_then(|yaml| yaml.get("data")?.get("secret"));
    if stored == 0 || secret.is_some_and(|it| described_tests(&it) > stored) {
        bail!(text!(
            "{shown} describes tests that are not in data/secret, and cairn does not make them; run `bt generate` of BAPCtools in the problem's folder",
            "{shown} descrie teste care nu sunt în data/secret, iar cairn nu le generează; rulați `bt generate` din BAPCtools în dosarul problemei",
            shown = files.show(GENERATORS)
        ));
    }
    Ok(())
}

/// At least so many, since one entry can stand for several.
fn described_tests(entry: &Field) -> usize {
    let Some(data) = entry.get("data") else {
        let is_test = ["generate", "in", "input", "copy"]
            .iter()
            .any(|key| entry.has(key));
        return usize::from(is_test || !entry.is_table());
    };
    let tables = match data.is_table() {
        true => vec![data],
        false => data.items_if_any(),
    };
    let entries = tables.iter().flat_map(|it| it.pairs().unwrap_or_default());
    entries.map(|(_, inner)| described_tests(&inner)).sum()
}
