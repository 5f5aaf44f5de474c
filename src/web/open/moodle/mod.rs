//! The round trip with Moodle: an address is pasted, the work is fetched, and the marks go back.
//!
//! A form starts an errand and leads to its page, which follows it to its end. No GET contacts Moodle.

mod actions;
mod comparison;
mod errand;
mod link;
mod login;

pub use self::actions::{act, act_on_errand, take_address};
pub use self::errand::show;
pub use self::link::{AddressForm, Link};
pub use self::login::log_in;
