//! A small Moodle on loopback, with one course. It answers in the shapes of Moodle 4.5 and keeps
//! its traps, so a client that trusts a reply too much fails here as it would there.
//!
//! ```ignore
//! let site = StandIn::start();
//! let address = site.add_assignment(Assignment { blind: true, ..Assignment::usual("suma") });
//! site.moodle().faults.unavailable_reads = 2;
//! // Run cairn on `address`, as "prof" with `PASSWORD`.
//! assert_eq!(site.moodle().assignment("suma").mark_of(ANA), Some(10.0));
//! ```
#![allow(dead_code, reason = "the model is whole, whichever parts tests read")]

mod assignment;
mod class;
mod course;
mod faults;
mod files;
mod grading;
mod http;
mod login;
mod participants;
mod rest;
mod routes;
mod site;
mod submissions;

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

#[allow(unused_imports, reason = "each test takes the names that it needs")]
pub use self::{assignment::*, class::*, faults::*, http::Request, site::*};

/// A running site. It stops listening when dropped.
pub struct StandIn {
    moodle: Arc<Mutex<Moodle>>,
    socket: SocketAddr,
    stopped: Arc<AtomicBool>,
}

impl StandIn {
    /// Starts a site with the usual class and no assignment.
    pub fn start() -> Self {
        Self::start_under("")
    }

    /// Starts a site whose addresses all begin with a path such as `/moodle`.
    pub fn start_under(prefix: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = listener.local_addr().unwrap();
        let moodle = class::usual_site(format!("http://{socket}"), prefix);
        let site = Self {
            moodle: Arc::new(Mutex::new(moodle)),
            socket,
            stopped: Arc::default(),
        };
        let moodle = Arc::clone(&site.moodle);
        let stopped = Arc::clone(&site.stopped);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if stopped.load(Ordering::SeqCst) {
                    break;
                }
                let moodle = Arc::clone(&moodle);
                thread::spawn(move || serve(&stream, &moodle));
            }
        });
        site
    }

    /// The site's root, with no final slash.
    pub fn address(&self) -> String {
        self.moodle().address()
    }

    /// The site's state. No request is answered while the guard lives.
    pub fn moodle(&self) -> MutexGuard<'_, Moodle> {
        lock(&self.moodle)
    }

    /// Gives the assignment its ids, and returns the address of its page.
    pub fn add_assignment(&self, mut assignment: Assignment) -> String {
        let mut moodle = self.moodle();
        // The three ids differ, so that a client cannot take one for another.
        assignment.id = 11 + moodle.assignments.len() as Id;
        assignment.cmid = assignment.id + 100;
        assignment.context = assignment.id + 200;
        let page = format!(
            "{}/mod/assign/view.php?id={}",
            moodle.address(),
            assignment.cmid
        );
        moodle.assignments.push(assignment);
        page
    }

    /// The link that a teacher copies after a single sign-on.
    pub fn sign_on_link(&self, user: Id) -> String {
        login::sign_on_link(self.moodle().user(user))
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // The listening thread sees the flag only when a connection wakes it.
        TcpStream::connect(self.socket).ok();
    }
}

fn lock(moodle: &Mutex<Moodle>) -> MutexGuard<'_, Moodle> {
    moodle.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(stream: &TcpStream, moodle: &Mutex<Moodle>) -> std::io::Result<()> {
    let request = Request::read(stream)?;
    let mut moodle = lock(moodle);
    let is_upload = Kind::of(&request) == Kind::Upload;
    if let Some(colleague) = moodle.faults.meanwhile.take_if(|_| is_upload) {
        colleague(&mut moodle);
    }
    let response = routes::answer(&mut moodle, request);
    drop(moodle);
    match response {
        Some(response) => response.write(stream),
        None => Ok(()),
    }
}
