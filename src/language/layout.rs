//! Lays a program's files out for its compiler: clean text under safe names.

use std::collections::HashSet;
use std::path::{Component, Path};

use super::{Language, cleaning, includes, java};
use crate::model::SourceFile;

#[derive(Clone, Debug)]
pub struct Layout {
    /// The main file comes first.
    pub files: Vec<SourceFile>,
    /// The names of the files that are in the program's language, fit to be a command's arguments.
    pub sources: Vec<String>,
    pub main_class: String,
    /// The main file goes to the compiler's standard input, and is never written.
    pub is_main_piped: bool,
    /// The names of the files that are removed once the program is built.
    pub secrets: Vec<String>,
}

impl Layout {
    pub fn new(language: &Language, files: &[SourceFile]) -> Self {
        let mut files: Vec<SourceFile> = (files.iter().enumerate())
            .filter(|(position, file)| *position == 0 || stays_inside(&file.name))
            .map(|(_, file)| SourceFile {
                name: file.name.clone(),
                bytes: cleaning::clean(&language.syntax, &file.bytes).into(),
            })
            .collect();
        let mut main_class = String::new();
        if let Some((main, others)) = files.split_first_mut() {
            let mut name = language.source.clone();
            if name.contains("{class}") {
                let classes =
                    java::classes(&language.syntax, &String::from_utf8_lossy(&main.bytes));
                name = name.replace("{class}", &classes.file);
                main_class = classes.main;
            }
            while others
                .iter()
                .any(|other| other.name.eq_ignore_ascii_case(&name))
            {
                name.insert(0, '_');
            }
            main.name = name;
        }
        // Compiling such a file on its own too would define everything in it twice.
        let base = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
        let included: HashSet<String> = (files.iter().filter(|_| files.len() > 1))
            .flat_map(|file| language.outline(&file.bytes).includes)
            .map(|path| base(&path))
            .collect();
        let sources = (files.iter().enumerate())
            .filter(|(position, file)| {
                *position == 0
                    || (language.claims(&file.name) && !included.contains(&base(&file.name)))
            })
            .map(|(_, file)| as_argument(&file.name))
            .collect();
        Self {
            files,
            sources,
            main_class,
            is_main_piped: false,
            secrets: Vec::new(),
        }
    }

    /// Empty for a program of several sources, which would not all begin alike.
    pub fn leading_includes(&self, language: &Language) -> Vec<String> {
        match (&self.sources[..], self.files.first()) {
            ([_], Some(main)) => {
                let text = String::from_utf8_lossy(&main.bytes);
                // A piped source first says what it is called.
                let after_name = text.split_once('\n').filter(|_| self.is_main_piped);
                includes::leading(&language.syntax, after_name.map_or(&text, |(_, rest)| rest))
            }
            _ => Vec::new(),
        }
    }

    /// Those that go in the compiler's folder.
    pub fn written_files(&self) -> &[SourceFile] {
        &self.files[usize::from(self.is_main_piped)..]
    }

    pub fn piped(&self) -> Option<&SourceFile> {
        self.files.first().filter(|_| self.is_main_piped)
    }

    pub fn main(&self) -> &str {
        self.sources.first().map_or("", String::as_str)
    }
}

fn stays_inside(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    !name.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)))
}

/// Compilers read a leading `-` as an option, and a leading `@` as a file of options.
fn as_argument(name: &str) -> String {
    if name.starts_with(char::is_alphanumeric) {
        name.to_owned()
    } else {
        format!("./{name}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    fn layout(language: &str, files: &[(&str, &[u8])]) -> Layout {
        let file = |&(name, bytes): &(&str, &[u8])| SourceFile {
            name: name.into(),
            bytes: Vec::from(bytes).into(),
        };
        let files: Vec<_> = files.iter().map(file).collect();
        Layout::new(
            Languages::load(None).unwrap().get(language).unwrap(),
            &files,
        )
    }

    #[test]
    fn no_name_becomes_an_option_or_leaves_the_folder() {
        let names = [
            "-x.cpp",
            "@args.cpp",
            "../up.cpp",
            "/abs.cpp",
            "main.cpp",
            "a.h",
        ];
        let layout = layout("cpp", &names.map(|name| (name, &b""[..])));
        assert_eq!(layout.sources, ["./_main.cpp", "./@args.cpp", "main.cpp"]);
        assert_eq!(layout.files.len(), 4);
    }

    #[test]
    fn an_included_source_is_not_compiled_again() {
        let files: [(&str, &[u8]); _] = [
            ("a.cpp", b"# include \"util.cpp\""),
            ("util.cpp", b""),
            ("b.cpp", b""),
        ];
        assert_eq!(layout("cpp", &files).sources, ["main.cpp", "b.cpp"]);
    }
}
