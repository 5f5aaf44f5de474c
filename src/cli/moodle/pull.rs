//! `cairn moodle pull`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::login::Logins;
use super::with_progress;
use crate::base::Explain;
use crate::class::moodle::{self, Address, Pulled};
use crate::cli::Exit;
use crate::cli::args::PullArgs;
use crate::cli::console::Console;
use crate::grading::term::Gradebook;
use crate::model::{Lang, text};
use crate::report::json;
use crate::report::style::{PLAIN, WARNING};

struct Target {
    address: Address,
    folder: PathBuf,
}

pub fn run(args: &PullArgs, console: &Console) -> Result<Exit> {
    let term = Some(Path::new(&args.address));
    let term = term.filter(|it| it.is_file() || it.extension().is_some_and(|it| it == "toml"));
    let (targets, home) = match term {
        Some(file) => (
            targets_of_term(file, args)?,
            Path::new(".").join(file).with_file_name(""),
        ),
        None => {
            let target = one_target(args)?;
            let folder = target.folder.clone();
            (vec![target], folder)
        }
    };
    let sites = Vec::from_iter(targets.iter().map(|it| &it.address.site));
    let mut logins = Logins::new(&args.login, &sites, &home, console.lang)?;
    let mut all = Vec::new();
    for Target { address, folder } in &targets {
        all.push(logins.with(&address.site, |session| {
            with_progress(|watch| moodle::pull(session, address, folder, watch))
        })?);
    }

    let views = targets.iter().zip(&all);
    let views = Vec::from_iter(views.map(|(target, pulled)| view(target, pulled, console.lang)));
    console.report(&json!({ "assignments": views }), |page| {
        for pulled in &all {
            page.say(PLAIN, &pulled.summary())?;
            for note in &pulled.notes {
                page.say(WARNING, note)?;
            }
        }
        Ok(())
    })?;
    let is_whole = all.iter().all(|it| it.missing_files == 0);
    Ok(if is_whole {
        Exit::Done
    } else {
        Exit::NotJudged
    })
}

fn one_target(args: &PullArgs) -> Result<Target> {
    Ok(Target {
        address: args.address.parse()?,
        folder: args.out.clone().explain(|| {
            text!(
                "name a folder for the work with --out",
                "alegeți un dosar pentru lucrări cu --out"
            )
        })?,
    })
}

fn targets_of_term(file: &Path, args: &PullArgs) -> Result<Vec<Target>> {
    ensure!(
        args.out.is_none(),
        text!(
            "a term keeps its work beside its file, so leave out --out",
            "un semestru își ține lucrările lângă fișierul lui, așa că nu dați --out"
        )
    );
    let mut targets = Vec::new();
    for assignment in Gradebook::load(file)?.assignments {
        targets.extend(assignment.moodle.map(|link| Target {
            folder: assignment.request.home.join(link.folder),
            address: link.address,
        }));
    }
    ensure!(
        !targets.is_empty(),
        text!(
            "no assignment in {shown} is in Moodle. Give one a line such as moodle = \"ADDRESS\"",
            "nicio temă din {shown} nu este în Moodle. Adăugați la una un rând precum moodle = \"ADRESA\"",
            shown = file.display()
        )
    );
    Ok(targets)
}

fn view(target: &Target, pulled: &Pulled, lang: Lang) -> Value {
    json!({
        "name": pulled.name,
        "address": target.address,
        "folder": target.folder.to_string_lossy(),
        "students": pulled.students,
        "with_work": pulled.with_work,
        "changed": pulled.changed,
        "notes": json::texts(&pulled.notes, lang),
    })
}
