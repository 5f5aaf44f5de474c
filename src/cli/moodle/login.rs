//! Gets a login for a site: from the environment, from memory, or by asking.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::class::moodle::{self, LoginNeeded, Session, Site, TOKEN_VARIABLE, WayIn, remembered};
use crate::cli::args::LoginArgs;
use crate::cli::console;
use crate::model::{Lang, Text, text};
use crate::report::page::neutralise;

pub struct Logins {
    lang: Lang,
    remember: bool,
    /// It must not hold a remembered login.
    backed_up: PathBuf,
    sessions: HashMap<Site, Session>,
}

impl Logins {
    /// `sites` are all that the command will contact.
    pub fn new(args: &LoginArgs, sites: &[&Site], backed_up: &Path, lang: Lang) -> Result<Self> {
        ensure!(
            !has_variable() || sites.iter().all(|it| *it == sites[0]),
            text!(
                "these assignments are on several sites, and {TOKEN_VARIABLE} must go to only one. Unset it, and log in to each",
                "aceste teme sunt pe mai multe site-uri, iar {TOKEN_VARIABLE} trebuie să ajungă la unul singur. Ștergeți variabila și conectați-vă la fiecare"
            )
        );
        Ok(Self {
            lang,
            remember: args.remember,
            backed_up: backed_up.into(),
            sessions: HashMap::new(),
        })
    }

    /// If a remembered login has expired, she is asked for another.
    pub fn with<T>(&mut self, site: &Site, act: impl Fn(&Session) -> Result<T>) -> Result<T> {
        let known = self.sessions.get(site).cloned();
        if let Some(session) = known.or_else(|| Session::known(site)) {
            match act(&session) {
                Err(error) if error.is::<LoginNeeded>() && !has_variable() => {
                    self.remember |= remembered::has(site);
                    remembered::forget(site)?;
                    console::warning(&crate::base::describe(&error));
                }
                Err(error) => return Err(error),
                Ok(outcome) => {
                    self.keep(session)?;
                    return Ok(outcome);
                }
            }
        }
        let session = self.ask(site)?;
        self.keep(session.clone())?;
        act(&session)
    }

    fn keep(&mut self, session: Session) -> Result<()> {
        if self.remember && remembered::is_possible(&self.backed_up) {
            remembered::save(&session)?;
        } else if self.remember {
            self.remember = false;
            console::warning(&text!(
                "the login is not remembered, since it would lie in this folder or where a student's program could read it",
                "conectarea nu este ținută minte, fiindcă ar sta în acest dosar sau acolo unde o poate citi programul unui elev"
            ));
        }
        self.sessions.insert(session.site().clone(), session);
        Ok(())
    }

    fn ask(&self, site: &Site) -> Result<Session> {
        match moodle::way_in(site)? {
            WayIn::Password => {
                let name = self.required(text!(
                    "Your username on {site}:",
                    "Numele de utilizator pe {site}:"
                ))?;
                let password = self.secret(text!("Password:", "Parola:"))?;
                Session::with_password(site, &name, &password)
            }
            WayIn::Link => {
                let page = moodle::sign_on_address(site);
                console::advice(&text!(
                    "log in at {page} and copy the address of the link that opens the app",
                    "conectați-vă la {page} și copiați adresa legăturii care deschide aplicația"
                ));
                let link = self.secret(text!("Paste the link:", "Lipiți legătura:"))?;
                Session::with_link(site, &link)
            }
        }
    }

    fn required(&self, question: Text) -> Result<String> {
        answer(&question, self.lang).ok_or_else(|| no_login().into())
    }

    /// A terminal does not show it.
    fn secret(&self, question: Text) -> Result<String> {
        if !io::stdin().is_terminal() {
            return self.required(question);
        }
        Ok(rpassword::prompt_password(format!(
            "{} ",
            question.get(self.lang)
        ))?)
    }
}

/// One line of standard input. `None` at its end.
pub fn answer(question: &Text, lang: Lang) -> Option<String> {
    let _ = write!(io::stderr(), "{} ", neutralise(question.get(lang)));
    let line = io::stdin().lines().next().and_then(Result::ok);
    if line.is_none() || !io::stdin().is_terminal() {
        let _ = writeln!(io::stderr());
    }
    line
}

fn has_variable() -> bool {
    std::env::var(TOKEN_VARIABLE).is_ok_and(|it| !it.trim().is_empty())
}

fn no_login() -> Text {
    text!(
        "no login was given. Run this in a terminal, or set {TOKEN_VARIABLE}",
        "nu s-au dat datele de conectare. Rulați comanda într-un terminal sau stabiliți {TOKEN_VARIABLE}"
    )
}
