//! In Java the harness is a class of its own, which finds her method by reflection.

use super::{Target, add_source, scannable, start_of};
use crate::language::{Function, Language, Layout, Owner, Token};
use crate::model::SourceFile;
use crate::problem::calls::{Calls, Shape};

const CLASS: &str = "CairnCalls";
const SOURCE: &str = include_str!("harness/CairnCalls.java");
/// For methods that she wrote with no class around them.
const WRAPPER: &str = "Main";

pub fn layout(language: &Language, calls: &Calls, mut own: Layout) -> Layout {
    if let Some(main) = own.files.first_mut() {
        wrap_bare_methods(language, main);
    }
    let sources = own.files.iter().filter(|it| language.claims(&it.name));
    let methods = Vec::from_iter(sources.flat_map(|file| methods(language, file)));
    let row = |shape: &Shape| {
        let class = match Target::find(language, &methods, shape) {
            Target::Function(method) => binary_name(method),
            Target::Missing => "missing".into(),
            Target::OtherArguments => "arguments".into(),
        };
        format!("{{\"{class}\", \"{}\"}}", shape.name)
    };
    let rows = Vec::from_iter(calls.shapes.iter().map(row)).join(", ");
    add_source(
        &mut own,
        format!("{CLASS}.java"),
        SOURCE.replace("/* shapes */", &rows),
    );
    own.main_class = CLASS.into();
    own
}

/// Each has its package as its first owner.
fn methods(language: &Language, file: &SourceFile) -> Vec<Function> {
    let text = scannable(file);
    let code = Vec::from_iter(language.syntax.code(&text));
    let mut methods = language.functions(&code);
    if let Some((first, rest)) = code.split_first()
        && first.text == "package"
    {
        let package = String::from_iter(rest.iter().map(|it| it.text).take_while(|it| *it != ";"));
        for method in &mut methods {
            method.owners.insert(0, Owner::Namespace(package.clone()));
        }
    }
    methods
}

fn binary_name(method: &Function) -> String {
    let mut name = String::new();
    for owner in &method.owners {
        match owner {
            Owner::Namespace(package) => name += &format!("{package}."),
            Owner::Class(class) | Owner::Function(class) => name += &format!("{class}$"),
        }
    }
    name.pop();
    name
}

fn wrap_bare_methods(language: &Language, file: &mut SourceFile) {
    let text = scannable(file);
    let code = Vec::from_iter(language.syntax.code(&text));
    let methods = language.functions(&code);
    if !methods.iter().any(|method| method.owners.is_empty()) {
        return;
    }
    let is_heading = |statement: &&[Token]| ["package", "import"].contains(&statement[0].text);
    let statements = code.split_inclusive(|token| token.text == ";");
    let headings: usize = statements.take_while(is_heading).map(<[Token]>::len).sum();
    let (before, after) = file.bytes.split_at(start_of(&text, &code[headings..]));
    let opening = format!("class {WRAPPER} {{ ");
    file.bytes = [before, opening.as_bytes(), after, b"\n}\n"]
        .concat()
        .into();
}
