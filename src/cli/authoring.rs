//! `cairn new` and `cairn export`: writing a problem's package into a new folder.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::console::{self, Console};
use super::{Exit, setup};
use crate::authoring::{export, template};
use crate::base::Explain;
use crate::base::tree::{self, Tree};
use crate::cli::args::ExportArgs;
use crate::judge::prepare;
use crate::model::{Text, text};
use crate::problem;
use crate::report::page::Line;

pub fn new(folder: &Path, console: &Console) -> Result<Exit> {
    let shown = folder.display();
    if let Some(problem) = problem::open_plain(folder)? {
        let (path, count) = (folder.join("problem.toml"), problem.tests.len());
        let (manifest, file) = (template::adopting(&problem, console.lang), path.display());
        tree::replace(&path, manifest.as_bytes())
            .explain(|| text!("cannot write {file}", "nu se poate scrie {file}"))?;
        let done = text!(
            "Tests found in {shown}: {count}. Set the limits in the new {file}.\nCheck it with: cairn verify {shown}",
            "Teste găsite în {shown}: {count}. Stabilește limitele în noul {file}.\nVerifică problema cu: cairn verify {shown}"
        );
        return report(folder, &["problem.toml"], &done, &[], console);
    }
    let done = text!(
        "A new problem is in {shown}. Start with its problem.toml.\nCheck it with: cairn verify {shown}",
        "Problema nouă este în {shown}. Începe cu problem.toml.\nVerific-o cu: cairn verify {shown}"
    );
    write(
        folder,
        &template::files(folder, console.lang),
        &done,
        &[],
        console,
    )
}

pub fn export(args: &ExportArgs, console: &Console) -> Result<Exit> {
    let (problem, folder) = (problem::open(&args.problem)?, &args.out);
    tree::check_vacant(folder)?;
    let judge = setup::judge_for(&args.machine, &problem)?;
    let suite = prepare::suite(problem, &judge)?;
    let package = export::icpc(&suite).explain(|| {
        text!(
            "cannot export {name}",
            "nu se poate exporta {name}",
            name = suite.problem.name
        )
    })?;
    let shown = folder.display();
    let done = text!(
        "ICPC package written to {shown}",
        "Pachet ICPC scris în {shown}"
    );
    write(folder, &package.files, &done, &package.notices, console)
}

fn write(
    folder: &Path,
    files: &Tree,
    done: &Text,
    notices: &[Text],
    console: &Console,
) -> Result<Exit> {
    tree::write(folder, files)?;
    let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str()));
    report(folder, &names, done, notices, console)
}

fn report(
    folder: &Path,
    names: &[&str],
    done: &Text,
    notices: &[Text],
    console: &Console,
) -> Result<Exit> {
    notices.iter().for_each(console::warning);
    let notices: Vec<&str> = notices.iter().map(|text| text.get(console.lang)).collect();
    let view = json!({ "out": folder.to_string_lossy(), "files": names, "notices": notices });
    let mut lines = done.get(console.lang).lines().map(Line::plain);
    console.report(&view, |page| lines.try_for_each(|line| page.line(line)))?;
    Ok(Exit::Done)
}
