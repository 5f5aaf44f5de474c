//! The parts of a program that run only when something names them.

use std::ops::Range;

use super::code::{Code, Family};
use crate::language::{Function, Owner};

/// Of the tokens between a lambda's captures and its body.
const LONGEST_HEADING: usize = 16;

pub struct Routine<'a> {
    pub name: &'a str,
    pub name_at: usize,
    pub kind: Kind,
    pub tokens: Range<usize>,
    pub body: Range<usize>,
    /// The position of the routine that it is defined in.
    pub parent: Option<usize>,
    /// Of a function or a method.
    pub function: Option<Function>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    Method,
    /// One that is given a name.
    Lambda,
    Macro,
    /// What a Python module gives to a variable, where only the module's functions are asked for.
    Value,
}

impl<'a> Routine<'a> {
    fn new(code: &Code<'a>, name_at: usize, kind: Kind, body: Range<usize>) -> Self {
        Self {
            name: code.text(name_at),
            name_at,
            kind,
            tokens: body.clone(),
            body,
            parent: None,
            function: None,
        }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function | Kind::Method)
    }

    /// Whether a call with so many arguments may be of this one, in a language that has overloads.
    pub fn takes(&self, count: Option<usize>) -> bool {
        let call = self.function.as_ref().zip(count);
        call.is_none_or(|(function, count)| function.takes(count))
    }
}

/// In the order in which they start.
pub fn find<'a>(code: &Code<'a>, has_values: bool) -> Vec<Routine<'a>> {
    let mut routines = Vec::new();
    for file in &code.files {
        routines.extend(functions(code, file.tokens.clone()));
    }
    if matches!(code.family, Family::C | Family::Java) {
        let bodies = routines.iter().map(|it| it.body.start + 1..it.body.end);
        let local = Vec::from_iter(bodies.flat_map(|body| functions(code, body)));
        // Without a type before it, it is a macro that stands for a loop.
        let has_type = |it: &Routine| !code.follows(it.name_at, "; { } ) : else do");
        routines.extend(local.into_iter().filter(has_type));
    }
    for at in code.all().filter(|&at| code.is_word(at)) {
        routines.extend(macro_at(code, at).or_else(|| assigned_at(code, at, has_values)));
    }
    routines.sort_by_key(|routine| routine.tokens.start);
    routines
}

fn functions<'a>(code: &Code<'a>, range: Range<usize>) -> Vec<Routine<'a>> {
    let shifted = |it: &Range<usize>| range.start + it.start..range.start + it.end;
    let routine = |function: Function| {
        let tokens = shifted(&function.whole);
        let name_at = match code.family {
            Family::C | Family::Java => tokens.start + function.returns.len(),
            Family::Pascal | Family::Python => tokens.start + 1,
        };
        let is_in_class = matches!(function.owners.last(), Some(Owner::Class(_)));
        let is_method = is_in_class || code.before(name_at) == "::";
        Routine {
            name: code.text(name_at),
            name_at,
            kind: if is_method {
                Kind::Method
            } else {
                Kind::Function
            },
            tokens,
            body: shifted(&function.body),
            parent: None,
            function: Some(function),
        }
    };
    let found = code.language.functions(&code.tokens[range.clone()]);
    found.into_iter().map(routine).collect()
}

fn macro_at<'a>(code: &Code<'a>, name: usize) -> Option<Routine<'a>> {
    let hash = code.directive(name)?;
    if name != hash + 2 || code.before(name) != "define" {
        return None;
    }
    let length = (name..).take_while(|&at| code.directive(at) == Some(hash));
    let body = name + 1..name + length.count();
    Some(Routine::new(code, name, Kind::Macro, body))
}

/// What `name = …` defines.
fn assigned_at<'a>(code: &Code<'a>, name: usize, has_values: bool) -> Option<Routine<'a>> {
    let start = name + 2;
    if code.text(name + 1) != "=" {
        return None;
    }
    let (kind, end) = match code.family {
        Family::C if code.text(start) == "[" => {
            let mut heading = code.outermost(start..usize::MAX).take(LONGEST_HEADING);
            let brace = heading.find(|&at| code.text(at) == "{")?;
            (Kind::Lambda, code.after(brace))
        }
        Family::Java if code.text(code.after(start)) == "->" => {
            let mut rest = code.outermost(start..usize::MAX);
            (Kind::Lambda, rest.find(|&at| code.is(at, "; , ) } ="))?)
        }
        Family::Python if code.starts_line(name) && code.opener(name).is_none() => {
            let is_outermost = code.tokens[name].gap.ends_with('\n');
            let kind = match code.text(start) {
                "lambda" => Kind::Lambda,
                _ if has_values && is_outermost => Kind::Value,
                _ => return None,
            };
            let mut rest = code.outermost(start..usize::MAX);
            let end = rest.find(|&at| code.starts_line(at) || code.text(at) == ";");
            (kind, end.unwrap_or(code.tokens.len()))
        }
        _ => return None,
    };
    Some(Routine::new(code, name, kind, start..end))
}

/// Gives each routine its parent. Returns, for each token, the innermost routine that holds it.
pub fn nest(code: &Code, routines: &mut [Routine]) -> Vec<Option<usize>> {
    let (mut holders, mut open, mut next) = (Vec::new(), Vec::<usize>::new(), 0);
    for at in code.all() {
        while open.last().is_some_and(|&it| routines[it].tokens.end <= at) {
            open.pop();
        }
        while let Some(routine) = routines.get_mut(next).filter(|it| it.tokens.start <= at) {
            routine.parent = open.last().copied();
            if routine.tokens.contains(&at) {
                open.push(next);
            }
            next += 1;
        }
        holders.push(open.last().copied());
    }
    holders
}
