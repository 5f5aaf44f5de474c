//! The switch that opens the term to the class. The students' site listens only while it is on, on a
//! port of its own, and has none of the teacher's pages.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};

use crate::base::locks::lock;
use crate::base::{describe, describe_fact};
use crate::classroom::{Classroom, Switch};
use crate::contest::CLASS_DATA;
use crate::model::{Lang, Text, text};
use crate::web::{self, Listener};
use crate::workspace::{NoConsent, Workspace};

const USUAL_PORT: u16 = 8080;

pub struct ClassSite {
    workspace: Arc<Workspace>,
    /// The only place to listen, if the command line names one.
    listen: Option<SocketAddr>,
    terminal: Terminal,
    /// It owns the port. The lock is held while the switch is being turned, which may take a while.
    server: Mutex<Option<JoinHandle<()>>>,
    open: Mutex<Option<Arc<OpenSite>>>,
    /// Why it did not open by itself when cairn started.
    trouble: Mutex<Option<Text>>,
}

#[derive(Clone, Copy)]
pub struct Terminal {
    /// Also that of a student who has not chosen one.
    pub lang: Lang,
    pub tell: fn(&Text),
    pub warn: fn(&Text),
}

pub struct OpenSite {
    pub classroom: Classroom,
    /// What to type into a browser, the likeliest first.
    pub urls: Vec<String>,
    bound: SocketAddr,
}

impl OpenSite {
    pub fn address(&self) -> &str {
        self.urls.first().map_or("", String::as_str)
    }

    /// Whether only this computer can connect, by choice.
    pub fn is_private(&self) -> bool {
        self.bound.ip().is_loopback()
    }

    /// Whether this computer had no address but its own when the site opened.
    pub(super) fn lacks_a_network(&self) -> bool {
        self.bound.ip().is_unspecified() && self.address().starts_with("http://127.")
    }
}

impl ClassSite {
    pub fn new(workspace: Arc<Workspace>, listen: Option<SocketAddr>, terminal: Terminal) -> Self {
        Self {
            workspace,
            listen,
            terminal,
            server: Mutex::default(),
            open: Mutex::default(),
            trouble: Mutex::default(),
        }
    }

    pub(super) fn get(&self) -> Option<Arc<OpenSite>> {
        lock(&self.open).clone()
    }

    pub(super) fn trouble(&self) -> Option<Text> {
        lock(&self.trouble).clone()
    }

    /// Opens it if it was left open, to no more of the network than then.
    pub fn restore(&self) {
        let Some(switch) = Switch::of(&self.workspace.file).filter(|it| it.is_on) else {
            return;
        };
        if let Err(error) = self.open_near(switch.address) {
            let fact = text!(
                "the students' site was left open, and did not open again",
                "site-ul elevilor rămăsese deschis, dar nu s-a putut redeschide"
            );
            let why = if error.is::<NoConsent>() {
                text!(
                    "this computer gives only some protection",
                    "acest calculator oferă doar o parte din protecție"
                )
            } else {
                self.workspace.plain(&describe_fact(&error))
            };
            let trouble = fact.then(": ", why);
            (self.terminal.warn)(&trouble);
            *lock(&self.trouble) = Some(trouble);
        }
    }

    /// For this run of cairn alone: the switch is not remembered.
    pub fn serve_on(&self, listener: Listener) -> Result<Arc<OpenSite>> {
        self.start(&mut lock(&self.server), listener)
    }

    pub(super) fn turn_on(&self) -> Result<()> {
        let last = Switch::of(&self.workspace.file).map(|it| it.address.port());
        self.open_near((Ipv4Addr::UNSPECIFIED, last.unwrap_or(USUAL_PORT)).into())
    }

    pub(super) fn turn_off(&self) -> Result<()> {
        let mut server = lock(&self.server);
        if self.stop(&mut server) {
            (self.terminal.tell)(&text!(
                "The students' site is closed.",
                "Site-ul elevilor este închis."
            ));
        }
        *lock(&self.trouble) = None;
        match Switch::of(&self.workspace.file) {
            Some(switch) => Switch::new(false, switch.address).remember(&self.workspace.file),
            None => Ok(()),
        }
    }

    fn open_near(&self, wish: SocketAddr) -> Result<()> {
        let mut server = lock(&self.server);
        if server.is_some() {
            return Ok(());
        }
        ensure!(
            self.workspace.book()?.saved.roster.is_some(),
            text!(
                "add the class list first: each student on it gets an account",
                "adăugați întâi lista elevilor: fiecare elev din ea primește un cont"
            )
        );
        ensure!(self.workspace.may_grade(), NoConsent);
        let site = self.start(&mut server, self.bind(wish)?)?;
        *lock(&self.trouble) = None;
        (self.terminal.tell)(&text!(
            "The students' site is open, at {address}",
            "Site-ul elevilor este deschis, la {address}",
            address = site.address()
        ));
        if let Err(error) = Switch::new(true, site.bound).remember(&self.workspace.file) {
            (self.terminal.warn)(&describe(&error));
        }
        Ok(())
    }

    fn bind(&self, wish: SocketAddr) -> Result<Listener, Text> {
        let places = match self.listen {
            Some(only) => vec![only],
            None => [wish.port(), USUAL_PORT, 0]
                .map(|port| SocketAddr::new(wish.ip(), port))
                .into(),
        };
        let listener = places.iter().find_map(|&it| Listener::bind(it).ok());
        listener.ok_or_else(|| {
            text!(
                "the site cannot open at {address}. Another program may be using that address, or this computer no longer has it",
                "site-ul nu se poate deschide la {address}. Poate că alt program folosește adresa sau calculatorul nu o mai are",
                address = self.listen.unwrap_or(wish)
            )
        })
    }

    fn start(
        &self,
        server: &mut Option<JoinHandle<()>>,
        listener: Listener,
    ) -> Result<Arc<OpenSite>> {
        let Terminal { lang, warn, .. } = self.terminal;
        let site = Arc::new(OpenSite {
            classroom: Classroom::open(&self.workspace, warn)?,
            urls: listener.urls.clone(),
            bound: listener.bound,
        });
        let options = web::Options {
            lang,
            data: self.workspace.folder.join(CLASS_DATA),
            cancel: site.classroom.cancel(),
            warn,
            owner: None,
        };
        let contest = site.classroom.contest.clone();
        let thread = thread::Builder::new().spawn(move || {
            if let Err(error) = web::run(contest, &listener, options, None) {
                warn(&describe(&error));
            }
        });
        *server = Some(thread.inspect_err(|_| site.classroom.close())?);
        *lock(&self.open) = Some(site.clone());
        Ok(site)
    }

    /// Returns once the port is closed, and says whether it was open.
    fn stop(&self, server: &mut Option<JoinHandle<()>>) -> bool {
        let site = lock(&self.open).take();
        if let Some(site) = &site {
            site.classroom.close();
        }
        if let Some(thread) = server.take() {
            let _ = thread.join();
        }
        site.is_some()
    }

    /// As cairn ends. The switch keeps its position.
    pub(super) fn shut_down(&self) {
        self.stop(&mut lock(&self.server));
    }
}
