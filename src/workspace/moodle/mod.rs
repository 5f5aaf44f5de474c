//! Fetches an assignment's work from Moodle and sends its marks back, for the pages.
//!
//! Each such errand runs on a thread of its own, and holds no lock while it waits for the network.
//! Only [`Workspace::start_errand`](super::Workspace::start_errand) and logging in contact Moodle.

mod errands;
mod link;
mod logins;
mod tasks;

use std::collections::HashMap;
use std::sync::Mutex;

pub use self::errands::{Errand, ErrandState, errand_key};
pub use self::logins::{Credentials, Login};
pub use self::tasks::{Fetched, Task, Work};
use crate::class::moodle::{Session, Site};

#[derive(Default)]
pub struct Moodle {
    /// `None` once she has logged out or the site has refused her token: no stored one is tried then.
    sessions: Mutex<HashMap<Site, Option<Session>>>,
    /// The latest for each of Moodle's assignments, by [`errand_key`].
    errands: Mutex<HashMap<String, Errand>>,
}
