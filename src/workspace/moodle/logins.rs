//! Who is logged in to which site. A token is written down only if she asks to be remembered.

use anyhow::Result;

use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::class::moodle::{Session, Site, remembered};
use crate::model::{Text, text};
use crate::workspace::Workspace;

pub enum Credentials<'a> {
    Password {
        username: &'a str,
        password: &'a str,
    },
    /// What a single sign-on gave her to copy.
    Link(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Login {
    None,
    UntilClosed,
    Remembered,
}

impl Workspace {
    /// Gives a warning if she is logged in, but what is remembered is not as she wished.
    pub fn log_in(
        &self,
        site: &Site,
        credentials: &Credentials,
        is_remembered: bool,
    ) -> Result<Option<Text>> {
        let session = match credentials {
            Credentials::Password { username, password } => {
                Session::with_password(site, username, password)?
            }
            Credentials::Link(pasted) => Session::with_link(site, pasted)?,
        };
        let stored = if is_remembered && self.can_remember_login() {
            remembered::save(&session)
        } else {
            forget(site)
        };
        lock(&self.moodle.sessions).insert(site.clone(), Some(session));
        let warning = text!(
            "You are logged in until cairn is closed",
            "Sunteți conectat până la închiderea cairn"
        );
        Ok(stored
            .err()
            .map(|it| warning.then(": ", describe_fact(&it))))
    }

    pub fn log_out(&self, site: &Site) -> Result<()> {
        self.drop_session(site);
        forget(site)
    }

    pub fn can_remember_login(&self) -> bool {
        remembered::is_possible(&self.folder)
    }

    pub fn login(&self, site: &Site) -> Login {
        if remembered::has(site) {
            Login::Remembered
        } else if self.session(site).is_some() {
            Login::UntilClosed
        } else {
            Login::None
        }
    }

    pub(super) fn session(&self, site: &Site) -> Option<Session> {
        let held = lock(&self.moodle.sessions).get(site).cloned();
        held.unwrap_or_else(|| Session::known(site))
    }

    pub(super) fn drop_session(&self, site: &Site) {
        lock(&self.moodle.sessions).insert(site.clone(), None);
    }
}

fn forget(site: &Site) -> Result<()> {
    if remembered::has(site) {
        remembered::forget(site)?;
    }
    Ok(())
}
