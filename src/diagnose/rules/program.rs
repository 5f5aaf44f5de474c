//! A program's code, with what each name in it stands for.

use std::collections::{HashMap, HashSet};

use super::code::{Code, Family};
use super::declarations::{self, Declaration, Kind};
use super::handed_out;
use super::imports::{self, Import};
use super::routines::{self, Routine};
use crate::model::Task;
use crate::problem::Problem;

/// Routines that lie deeper, and further ones of one name, are not looked at. That keeps the time linear.
const MOST_FOLLOWED: usize = 16;

/// The routine that a name belongs to, if any.
type Scope = Option<usize>;

pub struct Program<'a> {
    pub code: Code<'a>,
    pub routines: Vec<Routine<'a>>,
    pub imports: Vec<Import<'a>>,
    holders: Vec<Scope>,
    routines_by_name: HashMap<&'a str, Vec<usize>>,
    declarations: HashMap<(Scope, &'a str), Vec<Declaration>>,
    /// The tokens at which a name is brought in, and so not used.
    declaring: HashSet<usize>,
    fields: HashSet<&'a str>,
    /// Her classes, namespaces and files, and the files that she was given.
    owners: HashSet<&'a str>,
}

impl<'a> Program<'a> {
    pub fn new(code: Code<'a>, problem: &'a Problem) -> Self {
        let mut routines = routines::find(&code, problem.task() != Task::Program);
        // The main file is renamed, so nothing imports it.
        let own_files = code.files.iter().skip(1).map(|file| file.name);
        let given_files = handed_out::files(problem).map(|file| file.name.as_str());
        let stems = own_files.chain(given_files).filter_map(|path| {
            let (stem, _) = path.rsplit('/').next()?.rsplit_once('.')?;
            Some(stem)
        });
        let mut program = Self {
            holders: routines::nest(&code, &mut routines),
            imports: imports::find(&code),
            routines_by_name: HashMap::new(),
            declarations: HashMap::new(),
            declaring: HashSet::new(),
            fields: HashSet::new(),
            owners: stems.collect(),
            routines,
            code,
        };
        program.index_routines();
        program.index_declarations();
        program
    }

    fn index_routines(&mut self) {
        for (position, routine) in self.routines.iter().enumerate() {
            let namesakes = self.routines_by_name.entry(routine.name).or_default();
            let is_outermost = |it: &Routine| {
                let owners = it.function.as_ref().map(|function| &function.owners);
                owners.is_some_and(Vec::is_empty)
            };
            // Python keeps only the last definition.
            if self.code.family == Family::Python && is_outermost(routine) {
                namesakes.retain(|&earlier| !is_outermost(&self.routines[earlier]));
            }
            if namesakes.len() < MOST_FOLLOWED {
                namesakes.push(position);
            }
            if routine.kind != routines::Kind::Value {
                self.declaring.insert(routine.name_at);
            }
        }
    }

    fn index_declarations(&mut self) {
        let mut shared = HashSet::new();
        for declaration in declarations::find(&self.code, &self.holders) {
            if !self.declaring.insert(declaration.at) {
                continue;
            }
            let (name, mut scope) = (self.code.text(declaration.at), self.holder(declaration.at));
            match declaration.kind {
                Kind::Global => {
                    shared.insert((scope, name));
                    continue;
                }
                Kind::Field => {
                    self.fields.insert(name);
                    if self.code.family != Family::C && self.code.family != Family::Java {
                        continue;
                    }
                }
                Kind::Type if self.code.before(declaration.at) != "as" => {
                    self.owners.insert(name);
                }
                _ => {}
            }
            if shared.contains(&(scope, name)) {
                scope = None;
            }
            let namesakes = self.declarations.entry((scope, name)).or_default();
            if namesakes.len() < MOST_FOLLOWED {
                namesakes.push(declaration);
            }
        }
    }

    /// The innermost routine that holds a token.
    pub fn holder(&self, at: usize) -> Scope {
        *self.holders.get(at)?
    }

    pub fn routines_named(&self, name: &str) -> impl Iterator<Item = (usize, &Routine<'a>)> {
        let positions = self.routines_by_name.get(name).into_iter().flatten();
        positions.map(|&position| (position, &self.routines[position]))
    }

    /// Whether a word is there to be used, and is not being declared or naming an argument.
    pub fn is_use(&self, at: usize) -> bool {
        let code = &self.code;
        let names_argument =
            code.family == Family::Python && code.text(at + 1) == "=" && code.opener(at).is_some();
        let is_in_include = (code.directive(at)).is_some_and(|it| code.text(it + 1) != "define");
        code.is_word(at) && !self.declaring.contains(&at) && !names_argument && !is_in_include
    }

    /// The declaration of the name at `at` in a routine around it.
    pub fn local(&self, at: usize) -> Option<&Declaration> {
        let outer = |&inner: &usize| self.routines[inner].parent;
        let scopes = std::iter::successors(self.holder(at), outer).take(MOST_FOLLOWED);
        let name = self.code.text(at);
        let mut found = scopes.filter_map(|scope| self.declarations.get(&(Some(scope), name)));
        found.next()?.first()
    }

    /// Whether a variable keeps the name at `at` from meaning a routine.
    pub fn is_hidden(&self, at: usize) -> bool {
        let code = &self.code;
        let local = self.local(at).filter(|_| !code.is_member(at));
        local.is_some_and(|it| match code.family {
            // What looks like `int f(n);` in a function may be a heading.
            Family::C => !code.is_called(at) || it.kind == Kind::Parameter,
            Family::Java => !code.is_called(at),
            Family::Pascal | Family::Python => true,
        })
    }

    /// Those outside every routine, in their order.
    pub fn outermost(&self, name: &'a str) -> &[Declaration] {
        self.declarations
            .get(&(None, name))
            .map_or(&[], Vec::as_slice)
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields.contains(name)
    }

    /// Whether what follows `name.` or `name::` is the student's own.
    pub fn is_own_owner(&self, name: &str) -> bool {
        ["self", "this", "cls"].contains(&name) || self.owners.contains(name)
    }

    /// Whether what follows `name.` or `name::` is surely a library's.
    pub fn is_library(&self, name: &'a str) -> bool {
        let is_class = self.code.family == Family::Java
            && name.starts_with(char::is_uppercase)
            && name.contains(char::is_lowercase)
            && self.outermost(name).is_empty();
        let is_known = ["std", "ranges", "java", "system"].contains(&name);
        !self.is_own_owner(name) && (is_known || is_class || self.module_called(name).is_some())
    }

    /// The module that is imported under this name.
    pub fn module_called(&self, name: &str) -> Option<&str> {
        let mut imports = self.imports.iter().take(imports::MOST_COMPARED);
        let import = imports.find(|it| it.member.is_none() && it.known_as == name)?;
        Some(&import.module)
    }
}
