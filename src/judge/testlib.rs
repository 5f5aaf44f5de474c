//! Supplies testlib.h, which other judges give to a problem's programs, from cairn's config folder.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::{folders, pattern};
use crate::model::{SourceFile, Text, text};

const HEADER: &str = "testlib.h";
const INCLUDE: &[u8] = b"#include \"testlib.h\"\n";

fn shared_copy() -> Option<PathBuf> {
    Some(folders::config()?.join(HEADER))
}

fn is_include(line: &[u8]) -> bool {
    static LINE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^\W*#\s*include\s*[<"](.*[/\\])?testlib\.h[">]"#));
    LINE.is_match(&String::from_utf8_lossy(line))
}

fn lines(file: &SourceFile) -> impl Iterator<Item = &[u8]> {
    file.bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Whether they include the header, and do not bring it.
pub fn is_lacking(files: &[SourceFile]) -> bool {
    !files.iter().any(|file| file.name.ends_with(HEADER))
        && files.iter().flat_map(lines).any(is_include)
}

/// Puts the shared copy, if there is one, beside each file that lacks it.
pub fn supply(files: &mut Vec<SourceFile>) {
    let copy = shared_copy().filter(|_| is_lacking(files));
    let Some(header) = copy.and_then(|path| fs::read(path).ok()) else {
        return;
    };
    let mut names = Vec::new();
    for file in files.iter_mut().filter(|it| lines(it).any(is_include)) {
        let mended = lines(file).map(|line| if is_include(line) { INCLUDE } else { line });
        file.bytes = Vec::from_iter(mended).concat().into();
        let folder = &file.name[..file.name.rfind('/').map_or(0, |slash| slash + 1)];
        names.push(format!("{folder}{HEADER}"));
    }
    names.sort();
    names.dedup();
    files.extend(names.into_iter().map(|name| SourceFile {
        name,
        bytes: header.clone().into(),
    }));
}

/// What to tell the teacher of a program that does not build without it.
pub fn missing(program: &str) -> Text {
    let fact = text!(
        "{program} includes {HEADER}, which the problem does not have; get it from \
         github.com/MikeMirzayanov/testlib, and put it beside that program, included as \"{HEADER}\"",
        "{program} include {HEADER}, care lipsește din problemă; luați-l de la \
         github.com/MikeMirzayanov/testlib și puneți-l lângă acel program, inclus ca \"{HEADER}\""
    );
    match shared_copy() {
        Some(path) => fact.then(
            ", ",
            text!(
                "or once for all problems at {path}",
                "sau, o dată pentru toate problemele, la {path}",
                path = path.display()
            ),
        ),
        None => fact,
    }
}
