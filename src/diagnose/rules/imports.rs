//! Reads what a program imports, includes or uses, and finds a forbidden library among that.

use super::code::{Code, Family};
use super::program::Program;
use super::{Sign, headers, names};
use crate::model::{Text, text};

/// A name is looked for among no more imports than these, which keeps the time linear.
pub const MOST_COMPARED: usize = 64;

pub struct Import<'a> {
    pub at: usize,
    /// Such as `os.path`, `java.util`, `math.h` or `crt`.
    pub module: String,
    /// What is taken from it, or `*`. `None` if the module itself is.
    pub member: Option<&'a str>,
    /// The name under which the program knows the module or the member.
    pub known_as: &'a str,
}

impl Import<'_> {
    pub fn last_part(&self) -> &str {
        self.module.rsplit('.').next().unwrap_or_default()
    }

    fn path(&self) -> String {
        match self.member {
            Some(member) => format!("{}.{member}", self.module),
            None => self.module.clone(),
        }
    }

    pub fn sign(&self, is_sure: bool) -> Sign {
        Sign::at(self.at, is_sure, brought_in(&self.module))
    }
}

fn brought_in(module: &str) -> Text {
    text!(
        "This line brings in `{module}`.",
        "Această linie aduce `{module}`."
    )
}

pub fn find<'a>(code: &Code<'a>) -> Vec<Import<'a>> {
    let (mut imports, mut at) = (Vec::new(), 0);
    while at < code.tokens.len() {
        let starts_import = match code.family {
            Family::C => code.text(at) == "include" && code.before(at) == "#",
            Family::Java => code.text(at) == "import",
            Family::Pascal => code.text(at) == "uses",
            Family::Python => code.is(at, "import from") && !code.follows(at, "yield"),
        };
        if !starts_import {
            at += 1;
            continue;
        }
        let ends_at_line = matches!(code.family, Family::C | Family::Python);
        let is_end = |&it: &usize| {
            let is_in_brackets = code.opener(it) != code.opener(at);
            code.text(it) == ";" || (ends_at_line && code.starts_line(it) && !is_in_brackets)
        };
        let end = (at + 1..code.tokens.len()).find(is_end);
        let end = end.unwrap_or(code.tokens.len());
        let words = Vec::from_iter((at + 1..end).map(|it| code.tokens[it].inside));
        imports.extend(statement(code, at, &words));
        at = end;
    }
    imports
}

/// `words` follow the keyword at `at`.
fn statement<'a>(code: &Code<'a>, at: usize, words: &[&'a str]) -> Vec<Import<'a>> {
    let import = |module: String, member, known_as| Import {
        at,
        module,
        member,
        known_as,
    };
    let items = |words: &[&'a str]| {
        let mut words = words.to_vec();
        words.retain(|it| !["(", ")"].contains(it));
        Vec::from_iter(words.split(|it| *it == ",").filter_map(renamed))
    };
    match (code.family, code.text(at)) {
        (Family::C, _) => {
            let header = words.concat().trim_matches(['<', '>']).to_owned();
            vec![import(header, None, "")]
        }
        (Family::Java, _) => match words.strip_prefix(&["static"]).unwrap_or(words) {
            [package @ .., ".", member] => vec![import(package.concat(), Some(*member), *member)],
            _ => Vec::new(),
        },
        (_, "from") => {
            let Some(keyword) = words.iter().position(|it| *it == "import") else {
                return Vec::new();
            };
            let module = words[..keyword].concat();
            let members = items(&words[keyword + 1..]).into_iter().take(MOST_COMPARED);
            Vec::from_iter(members.map(|it| import(module.clone(), Some(it.first), it.known_as)))
        }
        _ => {
            Vec::from_iter((items(words).into_iter()).map(|it| import(it.path, None, it.known_as)))
        }
    }
}

/// `a.b`, or `a.b as c`.
struct Item<'a> {
    path: String,
    first: &'a str,
    known_as: &'a str,
}

fn renamed<'a>(words: &[&'a str]) -> Option<Item<'a>> {
    let first = *words.first()?;
    let (path, known_as) = match words {
        [path @ .., "as", name] => (path, *name),
        _ => (words, first),
    };
    Some(Item {
        path: path.concat(),
        first,
        known_as,
    })
}

/// C cannot read or write without a header, so there the teacher is asked about the other headers.
pub fn any(program: &Program) -> Vec<Sign> {
    let is_c = program.code.family == Family::C;
    let mut signs = Vec::new();
    for import in &program.imports {
        let stem = import.module.split('.').next().unwrap_or_default();
        let is_needed = match program.code.family {
            Family::C => ["stdio", "cstdio", "iostream", "fstream"].contains(&stem),
            Family::Java => import.module == "java.io" || import.member == Some("Scanner"),
            _ => stem == "__future__",
        };
        if !is_needed && !program.is_own_owner(stem) {
            let is_whole_package = program.code.family == Family::Java && import.known_as == "*";
            signs.push(import.sign(!is_c && !is_whole_package));
        }
    }
    signs
}

pub fn of_module(program: &Program, module: &str) -> Vec<Sign> {
    let code = &program.code;
    if code.family == Family::C {
        return headers::find(program, module);
    }
    let wanted = code.family.spelling(module);
    let is_wanted = |path: &str| {
        let rest = path.strip_prefix(&wanted);
        rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    let imports = program.imports.iter().filter(|it| is_wanted(&it.path()));
    let mut signs = Vec::from_iter(imports.map(|it| it.sign(true)));
    if code.family == Family::Java {
        // A class can be used by its full name, or come with the rest of its package.
        signs.extend(names::uses(program, module));
    }
    for at in code
        .all()
        .filter(|&at| code.is(at, "__import__ import_module"))
    {
        if code
            .tokens
            .get(at + 2)
            .is_some_and(|it| is_wanted(it.inside))
        {
            signs.push(Sign::at(at, true, brought_in(module)));
        }
    }
    signs
}
