//! Finds the checker and the graders among the attachments of an archive from Kilonova.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::listing::Listing;
use super::settings::Settings;
use super::{extension, list, lowercase_name, programs};
use crate::model::text;
use crate::problem::formats::graders;
use crate::problem::{Protocol, Unread, UnreadKind};

/// What the name of the file that describes an attachment ends in.
const PROPERTIES: &str = "att_props";

/// `a_test` is any test's input.
pub fn read(listing: &Listing, a_test: &Path, problem: &str, said: &mut Settings) -> Result<()> {
    let is_attachments = |folder: &&Path| {
        folder.ends_with("attachments") && folder.parent().is_some_and(|it| a_test.starts_with(it))
    };
    let mut folders = listing.files.iter().filter_map(|file| file.parent());
    let Some(folder) = folders.find(is_attachments) else {
        return Ok(());
    };
    let files = Vec::from_iter((listing.files.iter()).filter(|it| it.parent() == Some(folder)));
    let is_from_kilonova = files.iter().any(|it| extension(it) == PROPERTIES)
        || (said.used.iter()).any(|it| lowercase_name(it) == super::kilonova::FILE_NAME);
    if !is_from_kilonova {
        return Ok(());
    }
    refuse_output_only(listing, folder)?;

    let (mut sources, mut headers) = (Vec::new(), Vec::new());
    for file in files {
        let name = lowercase_name(file);
        let stem = name.split('.').next().unwrap_or_default();
        let is_header = matches!(&*extension(file), "h" | "hpp") && stem != "testlib";
        let is_usual = matches!(stem, "grader" | "checker" | "checker_legacy") || is_header;
        match is_executed(listing, file) {
            // Such as a grader that students may download.
            Some(false) if !stem.starts_with("checker") => said.harmless.push(file.clone()),
            Some(false) => {}
            None if !is_usual => {}
            _ if name.starts_with('_') => said.harmless.push(file.clone()),
            _ if is_header => headers.push(file),
            _ if !programs::is_source(file) => {}
            _ if stem == "checker_legacy" => {
                said.checker = Some(programs::stated(listing, file, Protocol::Kilonova)?);
            }
            // Its protocol depends on the copy of testlib.h, so the judge has to find it out.
            _ if stem == "checker" && listing.text(file)?.contains("testlib.h") => {}
            _ if stem == "checker" => {
                said.checker = Some(programs::stated(listing, file, Protocol::Cms)?);
            }
            _ if listing.size(file)? > 0 => sources.push(file),
            _ => {}
        }
    }
    add_graders(listing, &sources, problem, said)?;
    for header in headers {
        let mut known = said.graders.iter().flat_map(|code| &code.files);
        if !known.any(|it| it.name.to_lowercase() == lowercase_name(header)) {
            said.unread.push(Unread {
                kind: UnreadKind::Grader,
                file: listing.show(header),
                fact: text!(
                    "Kilonova gives {file} to every program, and cairn does NOT",
                    "Kilonova dă {file} fiecărui program, iar cairn NU",
                    file = header.display()
                ),
            });
        }
    }
    Ok(())
}

/// Whether Kilonova uses it in judging. `None` if the archive does not say.
fn is_executed(listing: &Listing, file: &Path) -> Option<bool> {
    let mut path = file.as_os_str().to_owned();
    path.push(format!(".{PROPERTIES}"));
    let text = listing.text(Path::new(&path)).ok()?;
    let properties: serde_json::Value = serde_json::from_str(&text).ok()?;
    properties.get("exec")?.as_bool()
}

fn refuse_output_only(listing: &Listing, folder: &Path) -> Result<()> {
    let flag = folder.join(".output_only");
    ensure!(
        listing.data(&flag).is_err(),
        text!(
            "{file}: cairn does not read Kilonova's output-only problems; describe the problem in a problem.toml, with groups and its `kind`",
            "{file}: cairn nu citește problemele output-only de pe Kilonova; descrieți problema într-un problem.toml, cu grupuri și cu `kind`",
            file = listing.show(&flag)
        )
    );
    Ok(())
}

/// Kilonova builds a program together with every such source.
fn add_graders(
    listing: &Listing,
    sources: &[&PathBuf],
    problem: &str,
    said: &mut Settings,
) -> Result<()> {
    for source in sources {
        let alike = Vec::from_iter(
            sources
                .iter()
                .filter(|it| extension(it) == extension(source)),
        );
        ensure!(
            alike.len() == 1,
            text!(
                "{files}: cairn builds a program with only one grader; join them into one file",
                "{files}: cairn compilează un program cu un singur grader; uniți-le într-un singur fișier",
                files = list(alike.iter().map(|it| listing.show(it)))
            )
        );
        let (package, path) = listing.locate(source);
        said.graders.extend(graders::read(package, &path, problem)?);
    }
    Ok(())
}
