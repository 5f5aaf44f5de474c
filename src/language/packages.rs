//! Takes a student's Java classes out of the package that her editor put them in, since no class
//! there can use, or be used by, a teacher's class that has none.

use super::blanking::{blank, byte_for_byte, span};
use super::{Language, Token};
use crate::model::SourceFile;

impl Language {
    /// `own` stays as it is if the teacher's sources know of packages.
    pub fn leave_packages(&self, own: &mut [SourceFile], teachers: &[SourceFile]) {
        if self.syntax_name != "java" || teachers.is_empty() {
            return;
        }
        let packages = self.packages_of(own);
        let mut qualified = Vec::new();
        for package in &packages {
            let classes = own.iter().flat_map(|it| self.outline(&it.bytes).types);
            let members = classes.chain(["*".to_owned()]);
            qualified.extend(members.map(|member| format!("{package}.{member}")));
        }
        let is_known = |file: &SourceFile| {
            let text = byte_for_byte(&file.bytes);
            let code = String::from_iter(self.syntax.code(&text).map(|it| it.text));
            qualified.iter().any(|name| code.contains(name))
        };
        if !self.packages_of(teachers).is_empty() || teachers.iter().any(is_known) {
            return;
        }
        let is_needless = |statement: &&[Token]| {
            let imported = named_by("import", statement).unwrap_or_default();
            let (package, _) = imported.rsplit_once('.').unwrap_or_default();
            named_by("package", statement).is_some() || packages.iter().any(|it| it == package)
        };
        for file in own {
            let text = byte_for_byte(&file.bytes);
            let code = Vec::from_iter(self.syntax.code(&text));
            let needless = code
                .split_inclusive(|it| it.text == ";")
                .filter(is_needless);
            file.bytes = blank(&file.bytes, needless.map(|it| span(&text, it))).into();
        }
    }

    fn packages_of(&self, files: &[SourceFile]) -> Vec<String> {
        let package = |file: &SourceFile| {
            let text = byte_for_byte(&file.bytes);
            let code = Vec::from_iter(self.syntax.code(&text));
            named_by("package", code.split_inclusive(|it| it.text == ";").next()?)
        };
        files.iter().filter_map(package).collect()
    }
}

/// The dotted name in a statement that starts with `keyword`.
fn named_by(keyword: &str, statement: &[Token]) -> Option<String> {
    match statement {
        [first, name @ .., _semicolon] if first.text == keyword => {
            Some(name.iter().map(|it| it.text).collect())
        }
        _ => None,
    }
}
