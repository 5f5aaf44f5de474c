//! Java that reads well from a keyboard, and not from a file.

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::Source;
use crate::model::Io;

/// `System.in`, of which one read takes one line at most.
const LINE_BY_LINE: &str = "new java.io.InputStream() { \
    public int read() throws java.io.IOException { return java.lang.System.in.read(); } \
    public int read(byte[] to, int start, int most) throws java.io.IOException { \
        int count = 0, next = 0; \
        while (count < most && next != 10 && (next = read()) >= 0) to[start + count++] = (byte) next; \
        return count == 0 && most > 0 ? -1 : count; } }";
const CONSOLE: &str = "} class Console_ { \
    static java.io.BufferedReader lines = \
        new java.io.BufferedReader(new java.io.InputStreamReader(java.lang.System.in)); \
    java.io.Reader reader() { return lines; } \
    String readLine(Object... prompt) { \
        try { return lines.readLine(); } catch (java.io.IOException e) { return null; } } \
    void printf(String format, Object... values) { System.out.printf(format, values); } \
    void flush() {} }";
/// What a reader that finds nothing left leads to.
const STARVED: [&str; 4] = [
    "NoSuchElementException",
    "NullPointerException",
    "null string",
    "Stream closed",
];

pub fn system_console(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let last = code.tokens().len().saturating_sub(1);
    let is_used = code.language() == "java" && code.has("System . console ( )");
    if !is_used || !evidence.always_fails() || !code.is(last, "}") {
        return Vec::new();
    }
    let replace = |tokens, with| code.replace(tokens, with, Slip::SystemConsole);
    let calls = code.find("System . console ( )");
    let mut edits = Vec::from_iter(calls.filter_map(|at| replace(at..at + 5, "new Console_()")));
    for at in code.find("Console").filter(|&at| !code.is(at + 1, ";")) {
        let start = if code.follows(at, "java . io .") {
            at - 4
        } else {
            at
        };
        edits.extend(replace(start..at + 1, "Console_"));
    }
    edits.extend(replace(last..last + 1, CONSOLE));
    edits
}

pub fn several_readers(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let has_input = matches!(evidence.problem.io, Io::Standard | Io::Either { .. });
    if code.language() != "java" || !has_input || !STARVED.iter().any(|it| evidence.stderr_has(it))
    {
        return Vec::new();
    }
    let edit = |at| code.replace(at + 2..at + 5, LINE_BY_LINE, Slip::SeveralReaders);
    let readers = code.find("Scanner|InputStreamReader ( System . in");
    readers.filter_map(edit).collect()
}
