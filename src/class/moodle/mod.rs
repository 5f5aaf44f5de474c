//! Fetches an assignment's work from Moodle, and sends its marks back, through the service of
//! Moodle's mobile app. This is the only code in cairn that contacts another computer.
//!
//! [`pull`] writes an ordinary folder with a `hand-ins.json`, from which all the rest works offline.
//! [`preview`] compares [`Marks`] with what stands in Moodle, and [`send`] writes those that the
//! teacher has approved. Moodle drops a grade without a word, so only what is read back counts.

mod address;
mod assignment;
mod http;
mod login;
mod parallel;
mod pull;
mod push;
pub mod remembered;
mod replies;
mod session;
mod source;

pub use self::address::{Address, Site};
pub use self::login::{TOKEN_VARIABLE, WayIn, sign_on_address, way_in};
pub use self::parallel::Watch;
pub use self::pull::{ONLINE_TEXT, Pulled, pull, pulled_from};
pub use self::push::{Approval, Line, Mark, Marks, Preview, State, preview, send};
pub use self::session::{LoginNeeded, ServiceOff, Session};
pub use self::source::{Grades, Participation, Source, Version};
