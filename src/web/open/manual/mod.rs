//! Points by hand. [`panel`] offers a student's manual groups beside her source, [`actions`] carries
//! its forms out, and [`marks`] has the assignments with no problem.

pub mod actions;
pub mod marks;
mod panel;

pub use self::panel::ManualPanel;
