//! Finds the numbers and arrays of numbers that the main file of a C, C++ or Java program declares.

use super::brackets::{is_in_directive, main_end, next, skip};
use crate::diagnose::source::Source;
use crate::language::TokenKind;

const NUMBER_TYPES: &str = "int|long|short|char|float|double|unsigned|signed|bool|size_t|int32_t|int64_t|uint32_t|uint64_t";

pub struct Variable {
    /// The token of its name.
    pub name: usize,
    /// The last token before its first value, or before the next variable.
    pub last: usize,
    pub is_array: bool,
    pub holds_characters: bool,
    /// It is a function's own, and its declaration gives it no value.
    pub is_unset: bool,
}

pub fn find(source: &Source) -> Vec<Variable> {
    if !matches!(source.language(), "c" | "cpp" | "java") {
        return Vec::new();
    }
    let types = number_types(source);
    let mut variables = Vec::new();
    // For each open brace, whether it holds statements and not members or values.
    let mut blocks = Vec::new();
    for at in 0..main_end(source) {
        let is_in_function = blocks.last() == Some(&true);
        if source.is(at, "{") {
            let is_body = source.follows(at, ")|const");
            blocks.push(is_body || (is_in_function && source.follows(at, ";|{|}|:|else|do|try")));
        } else if source.is(at, "}") {
            blocks.pop();
        } else if source.is(at, &types)
            && !source.follows(at, &types)
            && !is_in_directive(source, at)
        {
            let starts_statement = source.starts_statement(at) || source.follows(at, "for (");
            variables.extend(declared(
                source,
                at,
                &types,
                is_in_function && starts_statement,
            ));
        }
    }
    variables
}

/// A pattern, with the program's own names for those types, such as `ll`.
fn number_types(source: &Source) -> String {
    let after_type = |at| {
        (at..)
            .find(|&it| !source.is(it, NUMBER_TYPES))
            .unwrap_or(at)
    };
    let typedefs = source.find("typedef").filter_map(|at| {
        let name = after_type(at + 1);
        (name > at + 1 && source.is(name + 1, ";")).then_some(name)
    });
    let macros = source.find("# define").filter_map(|at| {
        let mut body =
            at + 3..(at + 3..source.tokens().len()).find(|&it| source.starts_line(it))?;
        (!body.is_empty() && body.all(|it| source.is(it, NUMBER_TYPES))).then_some(at + 2)
    });
    let aliases = source
        .find("using * =")
        .filter_map(|at| source.is(after_type(at + 3), ";").then_some(at + 1));
    let names = typedefs.chain(macros).chain(aliases);
    let names = names.map(|at| source.text(at)).chain([NUMBER_TYPES]);
    Vec::from_iter(names).join("|")
}

/// The variables of the declaration whose type starts at `start`.
fn declared(source: &Source, start: usize, types: &str, is_local: bool) -> Vec<Variable> {
    let is_name = |at: usize| {
        let token = source.tokens().get(at);
        token.is_some_and(|it| it.kind == TokenKind::Word) && !source.is(at, types)
    };
    let first = (start..source.tokens().len()).find(|&at| !source.is(at, types));
    let mut name = first.unwrap_or(start);
    let holds_characters = source.follows(name, "char");
    let mut variables = Vec::new();
    // A comma before another type parts the parameters of a function.
    while !source.is(name, types) {
        let mut end = name + 1;
        while source.is(end, "[") {
            end = skip(source, end);
        }
        if is_name(name) && source.is(end, ",|;|=|)") {
            variables.push(Variable {
                name,
                last: end - 1,
                is_array: end > name + 1,
                holds_characters,
                is_unset: is_local && source.is(end, ",|;"),
            });
        }
        let stop = next(source, name, ",|;|)|{|}");
        let stop = match source.follows(stop, "=") {
            true => skip(source, stop),
            false => stop,
        };
        if !source.is(stop, ",") {
            break;
        }
        name = stop + 1;
    }
    variables
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::built_in;
    use crate::model::SourceFile;

    fn unset(text: &str) -> String {
        let files = [SourceFile {
            name: "a.cpp".into(),
            bytes: text.as_bytes().to_vec().into(),
        }];
        let language = built_in("cpp");
        let source = Source::scan(language, &files, &[]);
        let unset = find(&source).into_iter().filter(|it| it.is_unset);
        Vec::from_iter(unset.map(|it| source.text(it.name))).join(" ")
    }

    #[test]
    fn only_a_functions_own_variables_start_unset() {
        let text = "typedef long long ll;\n#define real double\nint global;\nstruct P { int member; };\n\
            int f(int a, int b) { static int kept; struct Q { int inner; }; ll sum; real mean; }\n\
            int main() { int n = f(1, 2), v[9][9], w[2] = {1, 2}, *p, k; for (int i; ;) { char c; } }";
        assert_eq!(unset(text), "sum mean v k i c");
    }
}
