//! `cairn serve gradebook.toml`: the pages of `cairn open`, with the term open to its class.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::args::{Conditions, LocalArgs, ServeArgs};
use super::console::{self, Console};
use super::serve::{LABEL_WIDTH, write_advice};
use super::{Exit, local, open, setup};
use crate::contest::{CLASS_DATA, Slip};
use crate::grading::term::Gradebook;
use crate::model::{Text, text};
use crate::report::page::{Line, Page};
use crate::report::style::{ACCENT, BOLD, PLAIN};
use crate::web::open::OpenSite;
use crate::web::{self, Claimed, Listener};
use crate::workspace::Workspace;

pub fn is_meant(args: &ServeArgs) -> bool {
    args.contest.iter().any(|path| Gradebook::is_at(path))
}

pub fn run(args: &ServeArgs, console: &Console) -> Result<Exit> {
    let [file] = &args.contest[..] else {
        bail!(text!(
            "a term is served alone. Name only its file",
            "un semestru se găzduiește singur. Dați doar fișierul lui"
        ));
    };
    refuse_idle_flags(args, file)?;
    let name = Gradebook::load(file)?.name;
    let folder = Path::new(".").join(file).with_file_name("");
    let listener = Listener::bind(args.listen)?;
    let site = take_folder(&folder, file)?;
    let file_name = file.file_name().unwrap_or_default();
    let workspace = Workspace::open(&folder, file_name, setup::options(&args.machine)?)?;
    let class_site = open::class_site(&workspace, Some(listener.bound), console);
    let students = class_site.serve_on(listener)?;
    let banner = Banner {
        name,
        students: &students,
        teacher_address: site.guard.address(),
        data: file.with_file_name(CLASS_DATA),
        accounts: students.classroom.contest.slips()?,
    };
    console.report(&banner.json(), |page| banner.write(page))?;
    students
        .classroom
        .notices()
        .iter()
        .for_each(console::warning);
    drop(students);
    web::open::run(
        workspace,
        class_site,
        site.guard,
        &site.listener,
        console.lang,
    )?;
    Ok(Exit::Done)
}

fn refuse_idle_flags(args: &ServeArgs, file: &Path) -> Result<()> {
    let Conditions {
        time_limit,
        memory_limit,
        stack_limit,
        stdio,
        files,
        examples,
        compare,
        tidy_inputs,
    } = &args.conditions;
    let file = file.display();
    let in_file = text!(
        "Set that for an assignment, in {file} or on its page",
        "Stabiliți asta pentru o temă, în {file} sau în pagina ei"
    );
    let data = text!(
        "Its accounts are kept in {CLASS_DATA}, beside its file",
        "Conturile lui se păstrează în {CLASS_DATA}, lângă fișier"
    );
    let teacher = text!(
        "Your pages have no password: open the address that cairn prints",
        "Paginile dumneavoastră nu au parolă: deschideți adresa afișată de cairn"
    );
    let rejudge = text!(
        "Run `cairn gradebook {file} --rejudge`",
        "Rulați `cairn gradebook {file} --rejudge`"
    );
    let flags = [
        ("--data", args.data.is_some(), &data),
        ("--reset-teacher", args.reset_teacher, &teacher),
        ("--rejudge", args.rejudge, &rejudge),
        ("--time-limit", time_limit.is_some(), &in_file),
        ("--memory-limit", memory_limit.is_some(), &in_file),
        ("--stack-limit", stack_limit.is_some(), &in_file),
        ("--stdio", *stdio, &in_file),
        ("--files", files.is_some(), &in_file),
        ("--examples", !examples.is_empty(), &in_file),
        ("--compare", !compare.is_empty(), &in_file),
        ("--tidy-inputs", !tidy_inputs.is_empty(), &in_file),
    ];
    if let Some((flag, _, remedy)) = flags.into_iter().find(|(_, is_given, _)| *is_given) {
        let fact = text!(
            "{flag} is not for a term",
            "{flag} nu se folosește la un semestru"
        );
        bail!(fact.then(". ", remedy.clone()));
    }
    Ok(())
}

fn take_folder(folder: &Path, file: &Path) -> Result<local::Site> {
    let anywhere = LocalArgs {
        no_browser: true,
        listen: None,
    };
    match web::claim(folder)? {
        Claimed::Ours(claim) => local::Site::new(claim, &anywhere, None),
        Claimed::Taken { address } => bail!(text!(
            "the folder of {file} is already open in another cairn. Stop that one, or open the site from its page “The class”: `{address}`",
            "dosarul lui {file} este deja deschis în alt cairn. Opriți-l pe acela sau deschideți site-ul din pagina lui „Clasa”: `{address}`",
            file = file.display()
        )),
    }
}

struct Banner<'a> {
    name: String,
    students: &'a OpenSite,
    teacher_address: String,
    data: PathBuf,
    /// Those that nobody has logged in to yet.
    accounts: Vec<Slip>,
}

impl Banner<'_> {
    fn json(&self) -> serde_json::Value {
        json!({
            "address": self.students.address(),
            "addresses": self.students.urls,
            "teacher_address": self.teacher_address,
            "join_code": null,
            "teacher": null,
            "data": self.data.to_string_lossy(),
            "accounts": self.accounts,
        })
    }

    fn write(&self, page: &mut Page) -> io::Result<()> {
        if !self.name.is_empty() {
            page.say(BOLD, &Text::verbatim(&self.name))?;
        }
        for url in &self.students.urls {
            let label = text!("Students:", "Elevii:");
            page.hang(
                Line::plain(label.get(page.lang)).pad(LABEL_WIDTH),
                Line::new(ACCENT, url),
            )?;
        }
        page.gap()?;
        let own = text!(
            "Your pages, with the login slips under “The class”, are for you alone:",
            "Paginile dumneavoastră, cu biletele cu parole la „Clasa”, sunt doar pe acest calculator:"
        );
        page.say(PLAIN, &own)?;
        page.unbroken(Line::new(ACCENT, &self.teacher_address))?;
        page.gap()?;
        write_advice(self.students.is_private(), page)
    }
}
