//! In C and C++ the harness follows her code in the same file, and takes the place of her `main`.
//!
//! Each argument goes into a variable of the type that she gave its parameter.

use super::{Target, scannable};
use crate::language::blanking::span;
use crate::language::{Function, Language, Layout, Owner, Parameter};
use crate::model::SourceFile;
use crate::problem::calls::{Calls, Kind, Shape};

const LIBRARY: &str = include_str!("harness/calls.h");
/// What a parameter's type may have, and a variable that is to be filled may not.
const QUALIFIERS: [&str; 6] = ["const", "register", "restrict", "__restrict", "&", "&&"];

pub fn layout(language: &Language, calls: &Calls, mut own: Layout) -> Layout {
    let found = Vec::from_iter(
        own.files
            .iter_mut()
            .map(|file| without_main(language, file)),
    );
    let defines_asked = |at: &usize| found[*at].iter().any(|it| calls.names.contains(&it.name));
    let is_compiled = |at: &usize| {
        let mut names = own.sources.iter().map(|it| it.trim_start_matches("./"));
        names.any(|name| name == own.files[*at].name)
    };
    let mut compiled = (0..own.files.len()).filter(is_compiled);
    let host = compiled.find(defines_asked).unwrap_or(0);
    // The host can call what it includes, too.
    let seen = (0..own.files.len()).filter(|at| *at == host || !is_compiled(at));
    let functions = Vec::from_iter(seen.flat_map(|at| found[at].clone()));
    let case = |(number, shape): (usize, &Shape)| {
        let body = match Target::find(language, &functions, shape) {
            Target::Function(function) => calling(function, shape),
            Target::Missing => "cairn_end(\"missing\");".into(),
            Target::OtherArguments => "cairn_end(\"arguments\");".into(),
        };
        format!("    if (cairn_shape == {number}) {{ {body} }}\n")
    };
    let cases = String::from_iter(calls.shapes.iter().enumerate().map(case));
    let main = format!(
        "signed main(void) {{\n    cairn_whole cairn_shape = cairn_read_call();\n{cases}    return 0;\n}}\n"
    );
    if let Some(file) = own.files.get_mut(host) {
        let harness = format!("\n\n#line 1 \"<calls>\"\n{LIBRARY}\n{main}");
        file.bytes = [&file.bytes[..], harness.as_bytes()].concat().into();
    }
    own
}

/// Blanks out the file's `main`, and gives its other functions.
fn without_main(language: &Language, file: &mut SourceFile) -> Vec<Function> {
    let is_header = [".h", ".hpp"].iter().any(|it| file.name.ends_with(it));
    if !is_header && !language.claims(&file.name) {
        return Vec::new();
    }
    let text = scannable(file);
    let code = Vec::from_iter(language.syntax.code(&text));
    let (mains, others): (Vec<_>, Vec<_>) =
        (language.functions(&code).into_iter()).partition(|it| it.is_main());
    let mut bytes = file.bytes.to_vec();
    for main in mains {
        let lines = bytes[span(&text, &code[main.whole])].split_mut(|&byte| byte == b'\n');
        // An `#if` in it may end after it.
        for line in lines.filter(|line| !line.trim_ascii_start().starts_with(b"#")) {
            line.fill(b' ');
        }
    }
    file.bytes = bytes.into();
    others
}

fn calling(function: &Function, shape: &Shape) -> String {
    let (mut code, mut names) = (String::new(), Vec::new());
    let arguments = function.parameters.iter().zip(&shape.arguments);
    for (position, (parameter, &kind)) in arguments.enumerate() {
        let name = format!("cairn_argument{position}");
        let declaration = declaration(function, parameter, kind, &name);
        let stars = parameter.declared.iter().flat_map(|it| it.matches('*'));
        let fill = match stars.count() + parameter.extents.len() {
            0 => "CAIRN_FILL",
            1 => "CAIRN_FILL_ARRAY",
            _ => "CAIRN_FILL_MATRIX",
        };
        code += &format!("static {declaration}; {fill}({name}, {position}); ");
        names.push(name);
    }
    let call = format!("{}({})", path(function), names.join(", "));
    let returns = |word: &str| function.returns.iter().any(|it| it == word);
    match returns("void") && !returns("*") {
        true => format!("{code}cairn_begin(); {call}; cairn_end(\"value None\");"),
        false => format!("{code}cairn_begin(); CAIRN_GIVE({call});"),
    }
}

/// An array becomes a pointer, as it does in a parameter.
fn declaration(function: &Function, parameter: &Parameter, kind: Kind, name: &str) -> String {
    let is_generic = |word: &str| {
        let mut pairs = function.returns.windows(2);
        word == "auto" || pairs.any(|it| ["class", "typename"].contains(&&*it[0]) && it[1] == word)
    };
    let mut words = Vec::new();
    for word in &parameter.declared {
        match kind {
            _ if QUALIFIERS.contains(&word.as_str()) => {}
            _ if !is_generic(word) => words.push(word.as_str()),
            Kind::Boolean | Kind::Whole => words.push("cairn_whole"),
            Kind::Real => words.push("cairn_real"),
            Kind::Text => words.push("std::string"),
        }
    }
    let base = words.join(" ");
    match parameter.extents.split_first() {
        None => format!("{base} {name}"),
        Some((_, [])) => format!("{base} *{name}"),
        Some((_, inner)) => {
            let extents = String::from_iter(inner.iter().map(|size| format!("[{size}]")));
            format!("{base} (*{name}){extents}")
        }
    }
}

/// A method is called on a new object of its class.
fn path(function: &Function) -> String {
    let mut path = String::new();
    for (position, owner) in function.owners.iter().enumerate() {
        match owner {
            Owner::Class(name) if position + 1 == function.owners.len() => {
                path += &format!("{name}().");
            }
            Owner::Class(name) | Owner::Namespace(name) | Owner::Function(name) => {
                path += &format!("{name}::");
            }
        }
    }
    path + &function.name
}
