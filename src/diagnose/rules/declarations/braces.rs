//! Declarations in C, C++ and Java: a type, and then names.

use std::collections::HashSet;
use std::ops::Range;

use super::{Declaration, Kind};
use crate::diagnose::rules::code::{Code, Family, is_in_capitals};
use crate::language::TokenKind;

const NO_TYPES: &str = "return else do case goto new delete throw sizeof assert import package \
    namespace break continue instanceof yield operator if while for switch not and or";
const CLASSES: &str = "class struct union enum interface record namespace";
const STREAMS: &str = "FILE fstream ifstream ofstream Scanner BufferedReader BufferedWriter \
    PrintWriter StreamTokenizer";
const AFTER_NAME: &str = "= ; , [ ( { : )";
/// In tokens.
const LONGEST_TYPE: usize = 48;

struct Reader<'a> {
    code: &'a Code<'a>,
    holders: &'a [Option<usize>],
    found: Vec<Declaration>,
    /// The round brackets that hold parameters.
    parameter_lists: HashSet<usize>,
    /// The braces of classes, and those of enumerations.
    classes: HashSet<usize>,
    enumerations: HashSet<usize>,
}

pub fn find(code: &Code, holders: &[Option<usize>]) -> Vec<Declaration> {
    let mut reader = Reader {
        code,
        holders,
        found: Vec::new(),
        parameter_lists: HashSet::new(),
        classes: HashSet::new(),
        enumerations: HashSet::new(),
    };
    for at in code.all() {
        if code.directive(at).is_some() {
            continue;
        }
        if code.is(at, CLASSES) && code.before(at) != "." {
            reader.class(at);
        } else if reader.opens_parameters(at) {
            reader.parameter_lists.insert(at);
        }
        if code.is_word(at) {
            reader.word(at);
        }
    }
    reader.found
}

impl Reader<'_> {
    fn word(&mut self, at: usize) {
        let code = self.code;
        let starts_item_of = |lists: &HashSet<usize>| {
            code.follows(at, "( { ,") && code.opener(at).is_some_and(|it| lists.contains(&it))
        };
        let is_short_lambda = code.family == Family::Java && code.text(at + 1) == "->";
        if starts_item_of(&self.enumerations) {
            self.found.push(Declaration::new(at, Kind::Constant));
        } else if starts_item_of(&self.parameter_lists) {
            self.parameter(at);
        } else if is_short_lambda {
            self.found.push(Declaration::new(at, Kind::Parameter));
        } else if self.starts_statement(at)
            && let Some(name) = self.name_after_type(at)
        {
            self.names(at..name, name);
        }
    }

    fn starts_statement(&self, at: usize) -> bool {
        let code = self.code;
        at == 0
            || code.follows(at, "; { }")
            || code.directive(at - 1).is_some()
            || (code.before(at) == ":" && ["public", "private"].contains(&code.back(at, 2)))
            || (code.before(at) == "(" && ["for", "try"].contains(&code.back(at, 2)))
    }

    fn opens_parameters(&self, at: usize) -> bool {
        let code = self.code;
        let after = code.text(code.after(at));
        let is_statement = code.follows(at, "if while for switch try");
        let has_body = after == "{" || (after == "->" && code.family == Family::Java);
        code.text(at) == "(" && (code.before(at) == "]" || (has_body && !is_statement))
    }

    fn parameter(&mut self, start: usize) {
        let code = self.code;
        let is_pointer_to_function = code.is(start + 1, "(") && code.is(start + 2, "*");
        let name = match self.name_after_type(start) {
            _ if is_pointer_to_function => Some(start + 3),
            name => name.filter(|&it| !code.is_called(it)),
        };
        self.found
            .extend(name.map(|at| Declaration::new(at, Kind::Parameter)));
    }

    /// `struct name { … } variables;` and its like.
    fn class(&mut self, keyword: usize) {
        let code = self.code;
        let mut heading = code.outermost(keyword..usize::MAX).take(LONGEST_TYPE);
        let end = heading.find(|&at| code.is(at, "{ ; = )"));
        let Some(brace) = end.filter(|&at| code.text(at) == "{") else {
            return;
        };
        // `struct point middle(…) {` is a function.
        if code.before(brace) == ")" && code.text(keyword) != "record" {
            return;
        }
        if code.is_word(keyword + 1) {
            self.found.push(Declaration::new(keyword + 1, Kind::Type));
        }
        match code.text(keyword) {
            "namespace" => return,
            "enum" => self.enumerations.insert(brace),
            _ => self.classes.insert(brace),
        };
        let name = code.after(brace);
        if code.family == Family::C && code.is_word(name) && code.is(name + 1, AFTER_NAME) {
            self.names(keyword.saturating_sub(1)..keyword, name);
        }
    }

    /// The first name that is declared, if a declaration starts at `start`.
    fn name_after_type(&self, start: usize) -> Option<usize> {
        let code = self.code;
        let (mut words, mut angles) = (0, 0);
        for at in start..start + LONGEST_TYPE {
            match code.text(at) {
                "<" => angles += 1,
                ">" if angles > 0 => angles -= 1,
                ">>" if angles > 1 => angles -= 2,
                ";" | "{" | "}" | "" => return None,
                _ if angles > 0 => {}
                "::" | "." | "*" | "&" | "&&" | "]" | ".." | "@" => {}
                "[" if code.text(at + 1) == "]" => {}
                _ if !code.is_word(at) || code.is(at, NO_TYPES) => return None,
                _ if code.follows(at, ":: .") && code.back(at, 2) != ".." => {}
                _ => {
                    let ends_array_type = code.family == Family::Java
                        && code.is(at + 1, "[")
                        && !code.is(at + 3, "= ; , )");
                    if words > 0 && code.is(at + 1, AFTER_NAME) && !ends_array_type {
                        return Some(at);
                    }
                    words += 1;
                }
            }
        }
        None
    }

    /// Each name of `type first = 1, *second, third[9];`.
    fn names(&mut self, declared: Range<usize>, first: usize) {
        let code = self.code;
        let mut name = first;
        loop {
            let mut rest = code.outermost(name + 1..usize::MAX);
            let is_end =
                |&at: &usize| code.is(at, ", ; ) }") || (code.before(at) == "}" && at > name + 1);
            let end = rest.find(is_end).unwrap_or(code.tokens.len());
            if code.is_word(name) && code.is(name + 1, AFTER_NAME) {
                self.declare(&declared, name..end);
            }
            if code.text(end) != "," {
                return;
            }
            name = end + 1;
            while code.is(name, "* ** &") {
                name += 1;
            }
        }
    }

    /// `own` is a name, with its sizes and its value.
    fn declare(&mut self, declared: &Range<usize>, own: Range<usize>) {
        let (code, at) = (self.code, own.start);
        let says = |words| declared.clone().any(|it| code.is(it, words));
        let is_in_class = code.opener(at).is_some_and(|it| self.classes.contains(&it));
        let is_static_field = code.family == Family::Java && says("static");
        let kind =
            if says("typedef using class struct enum interface") && self.is_type(declared, at) {
                Kind::Type
            } else if self.is_heading(at) {
                self.parameter_lists.insert(at + 1);
                Kind::Heading
            } else if says("const constexpr final extern") {
                Kind::Constant
            } else if is_in_class && !is_static_field {
                Kind::Field
            } else {
                Kind::Variable
            };
        let equals = code.outermost(own.clone()).find(|&it| code.text(it) == "=");
        self.found.push(Declaration {
            at,
            kind,
            value: equals.map_or(0..0, |it| it + 1..own.end),
            is_stream: says(STREAMS),
        });
    }

    /// `struct point origin;` declares a variable, and `struct point {` a type.
    fn is_type(&self, declared: &Range<usize>, name: usize) -> bool {
        let code = self.code;
        let is_alias = declared.clone().any(|it| code.is(it, "typedef using"));
        is_alias || code.follows(name, CLASSES) || code.follows(name, "extends implements")
    }

    /// `int f(int);` is one, and `vector<int> v(9);` is not.
    fn is_heading(&self, name: usize) -> bool {
        let code = self.code;
        if !code.is_called(name) {
            return false;
        }
        let has_body = !code.is(code.after(name + 1), "; ,");
        let first = name + 2;
        let is_value = matches!(
            code.kind(first),
            Some(TokenKind::Number | TokenKind::Literal)
        ) || (is_in_capitals(code.text(first)) && code.is(first + 1, ") + ,"));
        has_body || (self.holders[name].is_none() && !is_value)
    }
}
