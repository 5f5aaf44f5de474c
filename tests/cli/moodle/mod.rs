//! Fetching work from Moodle and sending marks back, against a stand-in on loopback.

mod stand_in;
