//! Reads a compiler's errors, and the names that they say are unknown.

use super::tables::{LIBRARIES, SIGNATURES};

/// Later errors are echoes, or can wait until these are mended.
const MOST_ERRORS: usize = 40;
const SIGNS: [&str; 6] = [
    "error:",
    "error[",
    "Error:",
    "Fatal:",
    "undefined reference",
    "relocation ",
];

/// All that a compiler said, with one kind of quotation mark.
pub struct Errors(String);

impl Errors {
    pub fn new(compiler_output: &str) -> Self {
        Self(compiler_output.replace(['‘', '’', '`'], "'"))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        // Indented lines quote the source.
        let is_error =
            |line: &&str| !line.starts_with(' ') && SIGNS.iter().any(|sign| line.contains(sign));
        self.0.lines().filter(is_error).take(MOST_ERRORS)
    }

    pub fn unknown_names(&self) -> impl Iterator<Item = &str> {
        // javac gives the name on a line of its own.
        let symbols = self.0.lines().filter(|it| it.trim().starts_with("symbol:"));
        let in_java = symbols.filter_map(|line| line.rsplit(' ').next());
        let elsewhere = self.lines().filter_map(unknown_name);
        elsewhere.chain(in_java.take(MOST_ERRORS))
    }

    /// The standard header of C or C++ that has `name`.
    pub fn header_of(&self, name: &str) -> Option<&str> {
        let by_compiler = ["'", "'std::"].iter().find_map(|prefix| {
            let note = format!("{prefix}{name}' is defined in header '<");
            Some(self.0.split_once(&note)?.1.split_once('>')?.0)
        });
        by_compiler.or_else(|| LIBRARIES.home_of("cpp", name))
    }
}

/// The name that an error says is not declared or not defined.
pub fn unknown_name(error: &str) -> Option<&str> {
    let mut patterns = SIGNATURES.unknown_name.iter();
    let name = patterns.find_map(|pattern| pattern.captures(error)?.get(1))?;
    Some(name.as_str().trim_start_matches("std::"))
}
