//! Tells which of a C or C++ grader's headers a student may include.

use crate::base::encoding;
use crate::language::{Language, Owner, TokenKind};
use crate::model::SourceFile;
use crate::problem::Problem;

pub struct Headers {
    pub public: Vec<SourceFile>,
    pub private: Vec<SourceFile>,
}

impl Headers {
    /// She gets the one named after the problem, those that only declare things, and whatever
    /// those or a given header include.
    pub fn sort(language: &Language, headers: Vec<SourceFile>, problem: &Problem) -> Self {
        let is_hers = |file: &SourceFile| {
            let stem = file.name.rsplit_once('.').map(|(stem, _)| stem);
            stem.is_some_and(|it| it.eq_ignore_ascii_case(&problem.name))
        };
        let (mut public, mut private): (Vec<_>, Vec<_>) = headers.into_iter().partition(is_hers);
        let includes = |file: &SourceFile| language.outline(&file.bytes).includes;
        loop {
            let hers = public.iter().chain(&problem.given.files);
            let is_code =
                |file: &&SourceFile| !language.claims(&file.name) && file.name.contains(".h");
            let needed = Vec::from_iter(hers.filter(is_code).flat_map(includes));
            let is_free = |file: &SourceFile| {
                let takes_in_a_secret =
                    |name: &String| private.iter().any(|it| it.shares_name_with(name));
                needed.iter().any(|name| file.shares_name_with(name))
                    || (only_declares(language, file)
                        && !includes(file).iter().any(takes_in_a_secret))
            };
            match private.iter().position(is_free) {
                Some(position) => public.push(private.remove(position)),
                None => return Self { public, private },
            }
        }
    }
}

/// A type comes with its constructors and methods, and a constant with its number. A function or a
/// table could be the solution or the answers.
fn only_declares(language: &Language, header: &SourceFile) -> bool {
    let text = encoding::decode(&header.bytes);
    let code = Vec::from_iter(language.syntax.code(&text));
    let has_function = language.functions(&code).iter().any(|function| {
        let is_method = matches!(function.owners.last(), Some(Owner::Class(_)));
        !is_method || function.returns.iter().any(|word| word == "static")
    });
    let has_table = code.windows(2).any(|pair| {
        let is_string = pair[1].kind == TokenKind::Literal && !pair[1].text.starts_with('\'');
        match pair[0].text {
            "=" => is_string || ["{", "["].contains(&pair[1].text),
            "]" => pair[1].text == "{",
            _ => false,
        }
    });
    let is_bare_data = code
        .first()
        .is_some_and(|it| it.kind != TokenKind::Word && it.text != "#");
    !has_function && !has_table && !is_bare_data
}
