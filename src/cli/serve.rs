//! `cairn serve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, thread};

use anyhow::Result;
use serde_json::json;

use super::args::ServeArgs;
use super::console::{self, Console};
use super::{Exit, setup};
use crate::base::Explain;
use crate::contest::{Contest, ContestProblem, Enrolled, State, Store, TEACHER};
use crate::model::{Text, text};
use crate::report::page::{Line, Page};
use crate::report::style::{ACCENT, BOLD, FAINT, PLAIN};
use crate::report::units;
use crate::web::{self, Listener};

pub const LABEL_WIDTH: usize = 11;

pub fn run(args: &ServeArgs, console: &Console) -> Result<Exit> {
    let options = setup::options(&args.machine)?;
    let (paths, overrides) = (args.contest.clone(), args.conditions.overrides());
    let open = move || {
        let (rules, mut problems) = crate::contest::open_files(&paths)?;
        overrides.apply(&mut problems).map(|()| (rules, problems))
    };
    let (rules, problems) = open()?;
    let listener = Listener::bind(args.listen)?;
    let data = args.data.clone().unwrap_or_else(|| match &problems[..] {
        [first, ..] if rules.practice => format!("{}-practice", first.name).into(),
        _ => beside(&args.contest[0]),
    });
    let store = Store::open(&data)?;

    let judge = setup::judge(
        options,
        &problems,
        &[&args.contest, std::slice::from_ref(&data)].concat(),
    )?;
    let (contest, mut warnings) = Contest::open(
        store,
        rules,
        problems,
        Box::new(move || Ok(open()?.1)),
        judge,
        args.rejudge,
    )?;
    let enrolled = match &contest.rules.roster {
        Some(path) => contest.enrol(path)?,
        None => Enrolled::default(),
    };
    warnings.extend(enrolled.warnings);
    let banner = Banner {
        accounts: enrolled.slips,
        password: contest.appoint_teacher(args.reset_teacher)?,
        state: contest.state()?,
        contest: &contest,
        listener: &listener,
        data: &data,
    };
    if banner.state.is_over_for_all() && !banner.state.is_upsolving {
        warnings.push(text!(
            "this contest is over, and takes no submissions. Add time at the teacher's desk, or \
             hold it afresh with a new `start` in {file}",
            "acest concurs s-a încheiat și nu mai primește soluții. Adăugați timp de la catedră \
             sau țineți-l din nou, cu alt `start` în {file}",
            file = args.contest[0].display()
        ));
    }
    console.report(&banner.json(), |page| banner.write(page))?;
    warnings.iter().for_each(console::warning);

    let options = web::Options {
        lang: console.lang,
        data,
        cancel: setup::cancel()?,
        warn: console::warning,
        owner: None,
    };
    until_interrupted(contest, &listener, options, None)
}

/// Judges, and serves the pages.
pub fn until_interrupted(
    contest: Contest,
    listener: &Listener,
    options: web::Options,
    guard: Option<web::Guard>,
) -> Result<Exit> {
    let (contest, cancel) = (Arc::new(contest), options.cancel.clone());
    thread::scope(|scope| {
        (thread::Builder::new())
            .spawn_scoped(scope, || contest.judge_submissions(&console::warning))
            .explain(|| text!("cannot start the judge", "nu se poate porni evaluatorul"))?;
        thread::Builder::new()
            .spawn_scoped(scope, || contest.watch_problems())
            .inspect_err(|_| cancel.set())?;
        let served = web::run(contest.clone(), listener, options, guard);
        cancel.set();
        served
    })?;
    Ok(Exit::Done)
}

/// The usual data folder of a contest file.
fn beside(contest: &Path) -> PathBuf {
    let mut folder = contest.with_extension("").into_os_string();
    folder.push("-data");
    folder.into()
}

/// What the teacher needs in order to begin.
struct Banner<'a> {
    contest: &'a Contest,
    listener: &'a Listener,
    data: &'a Path,
    state: State,
    /// The teacher's, if it is new.
    password: Option<String>,
    /// Those that are new.
    accounts: Vec<crate::contest::Slip>,
}

impl Banner<'_> {
    fn json(&self) -> serde_json::Value {
        json!({
            "address": self.listener.urls.first(),
            "addresses": self.listener.urls,
            "join_code": self.contest.join_code,
            "teacher": { "name": TEACHER, "password": self.password },
            "data": self.data.to_string_lossy(), "accounts": self.accounts,
        })
    }

    fn write(&self, page: &mut Page) -> io::Result<()> {
        page.say(BOLD, &self.contest.name())?;
        for ContestProblem { summary, .. } in self.contest.problems() {
            let conditions = units::conditions(summary.limits, &summary.io);
            let name = Line::plain(&summary.name).and(PLAIN, " ").pad(LABEL_WIDTH);
            page.hang(name, page.text(FAINT, &conditions))?;
            page.assumptions(&summary.assumptions)?;
        }
        page.gap()?;
        self.write_facts(page)?;
        page.gap()?;
        write_advice(self.listener.is_private, page)
    }

    fn write_facts(&self, page: &mut Page) -> io::Result<()> {
        let (contest, lang) = (self.contest, page.lang);
        let mut fact =
            |label: Text, value| page.hang(Line::plain(label.get(lang)).pad(LABEL_WIDTH), value);
        for url in &self.listener.urls {
            fact(text!("Address:", "Adresa:"), Line::new(ACCENT, url))?;
        }
        let code = Line::new(ACCENT, &contest.join_code);
        fact(text!("Join code:", "Codul:"), code)?;
        fact(text!("Teacher:", "Profesor:"), Line::new(ACCENT, TEACHER))?;
        let once = text!("  (shown only now)", "  (apare doar acum)");
        let kept = text!(
            "as before; --reset-teacher makes a new one",
            "cea de dinainte; --reset-teacher face una nouă",
        );
        let password = match &self.password {
            Some(password) => Line::new(ACCENT, password).and(FAINT, once.get(lang)),
            None => Line::plain(kept.get(lang)),
        };
        fact(text!("Password:", "Parola:"), password)?;
        if let (Some(url), Some(_)) = (self.listener.urls.first(), &contest.rules.roster) {
            fact(
                text!("Slips:", "Biletele:"),
                Line::new(ACCENT, format!("{url}/teacher/slips")),
            )?;
        }
        let schedule = web::schedule(&contest.rules, &self.state);
        fact(text!("Time:", "Timpul:"), Line::plain(schedule.get(lang)))?;
        let languages = Vec::from_iter(contest.languages().map(|it| &*it.name)).join(", ");
        fact(text!("Languages:", "Limbaje:"), Line::plain(languages))?;
        let data = self.data.to_string_lossy();
        fact(text!("Data:", "Datele:"), Line::plain(data))
    }
}

/// The end of a banner.
pub fn write_advice(is_private: bool, page: &mut Page) -> io::Result<()> {
    let reach = match is_private {
        true => text!(
            "Only this computer can connect. For a class, add --listen 0.0.0.0:8080.",
            "Doar acest calculator se poate conecta. Pentru o clasă, adaugă --listen 0.0.0.0:8080.",
        ),
        false => text!(
            "This is plain HTTP: tell students not to use a password that they use elsewhere.",
            "Conexiunea este HTTP simplu: elevii să nu refolosească o parolă de altundeva.",
        ),
    };
    page.say(PLAIN, &reach)?;
    let stop = text!(
        "Ctrl-C stops it, and the same command carries on from there.",
        "Ctrl-C oprește serverul, iar aceeași comandă continuă de unde a rămas.",
    );
    page.say(PLAIN, &stop)
}
