//! Makes one text of a C or C++ grader and its private headers, for the compiler's standard input.
//!
//! The compiler has emptied that pipe before it meets the student's first line. So no `#include` or
//! `.incbin` can reach the grader, and an error in it has no line to quote.

use super::headers::Headers;
use super::macros::Fence;
use crate::base::cache::Key;
use crate::base::encoding::program_text;
use crate::language::{Language, Layout, blanking};
use crate::model::SourceFile;
use crate::problem::Problem;

/// `own` has her main file first.
pub fn layout(
    language: &Language,
    grader: &SourceFile,
    headers: Vec<SourceFile>,
    mut own: Vec<SourceFile>,
    problem: &Problem,
) -> Layout {
    let Headers { public, private } = Headers::sort(language, headers, problem);
    let name = format!("grader.{}", language.extensions[0]);
    let mut others = own.split_off(1);
    others.retain(|file| {
        file.name != name && !public.iter().any(|it| it.shares_name_with(&file.name))
    });
    own.extend(others);

    let hers = own
        .iter()
        .filter(|file| problem.given.named(&file.name).is_none());
    let mut cleaned =
        Layout::new(language, &[std::slice::from_ref(grader), &private].concat()).files;
    cleaned[0].name.clone_from(&name);
    let mut joiner = Joiner {
        language,
        private: &cleaned[1..],
        her_file: &own[0].name,
        fence: Fence::around(
            &program_text(&Vec::from_iter(hers.cloned())),
            &program_text(&cleaned),
        ),
        open: Vec::new(),
        includes_her: false,
        text: Vec::new(),
    };
    joiner.add(&cleaned[0]);
    let Joiner {
        text, includes_her, ..
    } = joiner;

    if includes_her {
        // She sees what they declare already, so her own `#include` of one has nothing to add.
        for header in &private {
            own.retain(|file| !header.shares_name_with(&file.name));
            own.push(SourceFile {
                name: header.name.clone(),
                ..SourceFile::default()
            });
        }
    }
    let main = SourceFile {
        name: String::new(),
        bytes: text.into(),
    };
    let named_as_graders = Language {
        source: name,
        ..language.clone()
    };
    Layout {
        is_main_piped: true,
        ..Layout::new(&named_as_graders, &[vec![main], public, own].concat())
    }
}

struct Joiner<'a> {
    language: &'a Language,
    private: &'a [SourceFile],
    her_file: &'a str,
    fence: Fence,
    /// The files that are being added, the outermost first.
    open: Vec<&'a str>,
    includes_her: bool,
    text: Vec<u8>,
}

impl<'a> Joiner<'a> {
    fn add(&mut self, file: &'a SourceFile) {
        let plain = blanking::byte_for_byte(&file.bytes);
        let code = Vec::from_iter(self.language.syntax.code(&plain));
        let (mut done, mut is_guarded) = (0, false);
        self.open.push(&file.name);
        self.go_to_line(1, file);
        for directive in code.windows(3).filter(|it| it[0].text == "#") {
            let span = blanking::span(&plain, directive);
            let inside = blanking::span(&plain, &directive[2..]);
            let named = String::from_utf8_lossy(&file.bytes[inside]);
            let named = named.trim_matches('"');
            let header = self
                .private
                .iter()
                .find(|it| it.name.eq_ignore_ascii_case(named));
            let is_include = directive[1].text == "include";
            let is_once = [directive[1].text, named] == ["pragma", "once"] && !is_guarded;
            if !is_once && !(is_include && (header.is_some() || named == self.her_file)) {
                continue;
            }
            self.text.extend(&file.bytes[done..span.start]);
            done = span.end;
            match header {
                _ if is_once => {
                    let guard = format!("once_{:.16}", Key::of(&file.name).to_string());
                    self.write(&format!("#ifndef {guard}\n#define {guard}\n"));
                    is_guarded = true;
                }
                Some(header) if self.open.contains(&&*header.name) => {}
                Some(header) => self.add(header),
                None => self.add_her_file(directive[0].line, file),
            }
            self.go_to_line(directive[2].line, file);
        }
        self.text.extend(&file.bytes[done..]);
        self.write(if is_guarded { "\n\n#endif\n" } else { "\n\n" });
        self.open.pop();
    }

    fn add_her_file(&mut self, line: usize, includer: &SourceFile) {
        self.includes_her = true;
        self.text.extend(self.fence.before.bytes());
        self.go_to_line(line, includer);
        self.write(&format!("#include \"{}\"\n", self.her_file));
        self.text.extend(self.fence.after.bytes());
    }

    /// Messages then name the teacher's own files and lines.
    fn go_to_line(&mut self, line: usize, file: &SourceFile) {
        self.write(&format!("#line {line} \"{}\"\n", file.name));
    }

    fn write(&mut self, text: &str) {
        self.text.extend(text.bytes());
    }
}
