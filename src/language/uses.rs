//! Which other files a program's sources use: the modules that they need, and the data that they open.

use std::collections::HashSet;

use super::{Language, Outline, Token, TokenKind};
use crate::base::encoding;
use crate::model::SourceFile;

/// Bounds the work on a source that is full of strings.
const MOST_PATHS: usize = 256;
const LONGEST_PATH: usize = 200;
/// Shortly before a path, these open it for writing.
const WRITERS: [&str; 6] = [
    "ofstream",
    "FileWriter",
    "PrintWriter",
    "FileOutputStream",
    "writeFileSync",
    "appendFileSync",
];
const WRITER_REACH: usize = 3;

/// A string of a source that could name a file inside the program's folder.
pub struct NamedPath {
    /// With `/` between its parts.
    pub path: String,
    /// Where it is first named, the program writes to it.
    pub is_written: bool,
}

impl Language {
    /// Those of `offered` that `own` includes, imports or calls, directly or through one another.
    /// A source that nothing needs stays out, so that it cannot clash with the program's own names.
    pub fn used_among(&self, own: &[SourceFile], offered: &[SourceFile]) -> Vec<SourceFile> {
        if offered.is_empty() {
            return Vec::new();
        }
        let outline_if_source =
            |file: &SourceFile| self.claims(&file.name).then(|| self.outline(&file.bytes));
        let mut unused = Vec::from_iter(offered.iter().map(|it| (it, outline_if_source(it))));
        let (mut needs, mut used) = (Needs::default(), Vec::new());
        for file in own {
            needs.add(self.outline(&file.bytes));
        }
        while let Some(position) =
            (unused.iter()).position(|(file, outline)| needs.call_for(self, file, outline.as_ref()))
        {
            let (file, outline) = unused.remove(position);
            needs.add(outline.unwrap_or_else(|| self.outline(&file.bytes)));
            used.push(file.clone());
        }
        used
    }

    /// Each once, in the order of the sources. Only a name with an extension counts.
    pub fn named_paths(&self, sources: &[SourceFile]) -> Vec<NamedPath> {
        let mut found: Vec<NamedPath> = Vec::new();
        for source in sources {
            let text = encoding::decode(&source.bytes);
            let code = Vec::from_iter(self.syntax.code(&text));
            for (at, token) in code.iter().enumerate() {
                if token.kind == TokenKind::Literal
                    && found.len() < MOST_PATHS
                    && let Some(path) = as_path(token.inside)
                    && found.iter().all(|known| known.path != path)
                {
                    let is_written = is_written(&code[..at], &code[at + 1..]);
                    found.push(NamedPath { path, is_written });
                }
            }
        }
        found
    }
}

/// What the files of a program so far ask for, and what they have.
#[derive(Default)]
struct Needs {
    includes: Vec<String>,
    /// Each step of each import, in small letters.
    modules: HashSet<String>,
    words: HashSet<String>,
    functions: HashSet<String>,
    types: HashSet<String>,
}

impl Needs {
    fn add(&mut self, outline: Outline) {
        let steps = outline.imports.iter().flat_map(|it| it.split(['.', '/']));
        self.modules.extend(steps.map(str::to_lowercase));
        self.includes.extend(outline.includes);
        self.words.extend(outline.words);
        self.functions.extend(outline.functions);
        self.types.extend(outline.types);
    }

    /// `outline` is `None` for a file that is no source in this language.
    fn call_for(&self, language: &Language, file: &SourceFile, outline: Option<&Outline>) -> bool {
        if self.includes.iter().any(|it| file.shares_name_with(it)) {
            return true;
        }
        let Some(outline) = outline else {
            return false;
        };
        if language.source.contains("{class}") {
            return outline.types.is_disjoint(&self.types)
                && !outline.types.is_disjoint(&self.words);
        }
        if language.syntax_name != "c" {
            return self.modules.contains(&stem(&file.name));
        }
        let has_its_header = self.includes.iter().any(|it| stem(it) == stem(&file.name));
        let is_called = !outline.functions.is_disjoint(&self.words);
        let would_clash = outline.is_program || !outline.functions.is_disjoint(&self.functions);
        (has_its_header || is_called) && !would_clash
    }
}

/// In small letters.
fn stem(path: &str) -> String {
    let name = SourceFile::name_in(path);
    name.rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .to_lowercase()
}

fn as_path(literal: &str) -> Option<String> {
    if literal.len() > LONGEST_PATH || !literal.contains('.') {
        return None;
    }
    let path = literal.strip_prefix("./").unwrap_or(literal);
    let is_plain = |part: &str| {
        let is_odd = |c: char| c.is_control() || "\\:*?\"<>|".contains(c);
        !part.is_empty() && !part.ends_with(['.', ' ']) && !part.contains(is_odd)
    };
    path.split('/').all(is_plain).then(|| path.to_owned())
}

/// Goes by the tokens on either side of a path.
fn is_written(before: &[Token], after: &[Token]) -> bool {
    let mut near = before.iter().rev().take(WRITER_REACH);
    let mode = match after {
        [comma, mode, ..] if comma.text == "," && mode.kind == TokenKind::Literal => mode.inside,
        _ => "",
    };
    near.any(|it| WRITERS.contains(&it.text)) || (mode.len() <= 3 && mode.starts_with(['w', 'a']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::built_in;

    fn file(name: &str, text: &str) -> SourceFile {
        SourceFile {
            name: name.into(),
            bytes: text.to_owned().into(),
        }
    }

    #[test]
    fn a_source_is_linked_only_if_it_is_needed_and_clashes_with_nothing() {
        let offered = [
            file("list.h", "extern int size;"),
            file(
                "list.c",
                "int size; int deep(void); int top(void) { return deep(); }",
            ),
            file("deep.c", "int deep(void) { return 1; }"),
            file("demo.c", "int shown(void) { return 1; } int main() { }"),
        ];
        let used = |source| {
            let used = built_in("c").used_among(&[file("a.c", source)], &offered);
            Vec::from_iter(used.into_iter().map(|it| it.name)).join(" ")
        };
        assert_eq!(used("#include \"List.h\""), "list.h list.c deep.c");
        assert_eq!(used("#include \"list.h\"\nint top(void) { }"), "list.h");
        assert_eq!(used("int f() { shown(); } // deep()"), "");
    }

    #[test]
    fn only_a_path_inside_the_folder_is_named() {
        let source = "open('./d/a.csv'); open('log.txt', 'a'); open('log.txt')\n\
            '../b.csv', '/c.csv', 'C:\\\\d.csv', 'Done.' # 'e.csv'";
        let found = built_in("python").named_paths(&[file("a.py", source)]);
        let found = Vec::from_iter(found.iter().map(|it| (&*it.path, it.is_written)));
        assert_eq!(found, [("d/a.csv", false), ("log.txt", true)]);
    }
}
