//! Holds the tests against wrong programs.
