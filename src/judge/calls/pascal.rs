//! In Pascal the harness takes the place of her main block, or is a program that uses her unit.

use super::{HARNESS, Target, add_source, scannable, start_of};
use crate::language::{Function, Language, Layout, Parameter, Token};
use crate::problem::calls::{Calls, Kind, Shape};

const LIBRARY: &str = include_str!("harness/calls.pas");
const REAL_TYPES: [&str; 4] = ["real", "single", "double", "extended"];
const TEXT_TYPES: [&str; 3] = ["string", "ansistring", "shortstring"];
const WHOLE_TYPES: [&str; 10] = [
    "byte", "shortint", "word", "smallint", "integer", "longint", "longword", "cardinal", "int64",
    "qword",
];

pub fn layout(language: &Language, calls: &Calls, mut own: Layout) -> Layout {
    let Some(main) = own.files.first_mut() else {
        return own;
    };
    let text = scannable(main);
    let code = language.code(&text);
    let functions = language.functions(&code);
    let harness = harness(language, calls, &functions);
    match &code[..] {
        [first, name, ..] if first.text.eq_ignore_ascii_case("unit") => {
            // A unit has to be in a file of its own name.
            main.name = format!("{}.pas", name.text.to_lowercase());
            let program = format!("uses {};\n{harness}", name.text);
            add_source(&mut own, format!("{HARNESS}_calls.pas"), program);
        }
        _ => {
            let end = start_of(&text, &code[main_block(&code, &functions)..]);
            let gap = "\n".repeat(text[end..].lines().count() + 1);
            main.bytes = [&main.bytes[..end], gap.as_bytes(), harness.as_bytes()]
                .concat()
                .into();
        }
    }
    own
}

/// The position of its `begin`, or else the end of the code.
fn main_block(code: &[Token], functions: &[Function]) -> usize {
    let after_functions = functions.iter().map(|it| it.whole.end).max().unwrap_or(0);
    let mut rest = after_functions..code.len();
    let begin = rest.find(|&at| code[at].text.eq_ignore_ascii_case("begin"));
    begin.unwrap_or(code.len())
}

fn harness(language: &Language, calls: &Calls, functions: &[Function]) -> String {
    let (mut procedures, mut cases) = (String::new(), String::new());
    for (number, shape) in calls.shapes.iter().enumerate() {
        let body = match Target::find(language, functions, shape) {
            Target::Function(function) => calling(function, shape),
            Target::Missing => "begin cairn_end('missing') end;".into(),
            Target::OtherArguments => "begin cairn_end('arguments') end;".into(),
        };
        procedures += &format!("procedure cairn_shape{number}; {body}\n");
        cases += &format!("    {number}: cairn_shape{number};\n");
    }
    format!("{LIBRARY}\n{procedures}begin\n  case cairn_read_shape of\n{cases}  end\nend.\n")
}

fn calling(function: &Function, shape: &Shape) -> String {
    let (mut variables, mut fills, mut names) = (String::new(), String::new(), Vec::new());
    let arguments = function.parameters.iter().zip(&shape.arguments);
    for (position, (parameter, &kind)) in arguments.enumerate() {
        let name = format!("cairn_argument{position}");
        variables += &format!("var {name}: {}; ", parameter.declared.join(" "));
        fills += &filling(parameter, kind, &name);
        names.push(name);
    }
    let call = format!("{}({})", function.name, names.join(", "));
    let give = match function.returns.is_empty() {
        true => format!("{call}; cairn_end('value None')"),
        false => format!("cairn_give({call})"),
    };
    format!("{variables}begin {fills}cairn_begin; {give} end;")
}

/// A type of her own is taken to be what the tests give it.
fn filling(parameter: &Parameter, kind: Kind, name: &str) -> String {
    let declared = parameter.declared.concat().to_lowercase();
    let kind = match declared.as_str() {
        "char" => return format!("{name} := cairn_letter; "),
        "boolean" => Kind::Boolean,
        word if REAL_TYPES.contains(&word) => Kind::Real,
        word if TEXT_TYPES.contains(&word) => Kind::Text,
        word if WHOLE_TYPES.contains(&word) => Kind::Whole,
        _ => kind,
    };
    match kind {
        Kind::Boolean => format!("{name} := cairn_whole <> 0; "),
        Kind::Real => format!("{name} := cairn_real; "),
        Kind::Whole => format!("{name} := cairn_whole; cairn_require({name} = cairn_number); "),
        Kind::Text => format!("{name} := cairn_text; cairn_require({name} = cairn_string); "),
    }
}
