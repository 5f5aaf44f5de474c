//! The tokens that a compiler sees in a program's files, in one list. A token is known by its position.

use std::collections::HashSet;
use std::ops::Range;
use std::slice;

use super::f_strings;
use crate::diagnose::source::Source;
use crate::language::{Language, Layout, Token, TokenKind};
use crate::model::{Place, SourceFile};

/// Files that are code only by being included.
const INCLUDED: [&str; 4] = [".h", ".hpp", ".hh", ".inc"];
const ASSIGNMENTS: &str = "= := += -= *= /= //= %= &= |= ^= <<= >>= ++ --";
const CHANGING_METHODS: &str = "add append clear discard emplace emplace_back erase extend insert \
    pop pop_back push push_back put remove resize reverse set setdefault sort update";
/// Of the indices and fields after a variable's name.
const MOST_PARTS: usize = 16;

/// The languages that can be read. C++ is of C's family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    C,
    Java,
    Pascal,
    Python,
}

impl Family {
    pub fn of(language: &Language) -> Option<Self> {
        match language.syntax_name.as_str() {
            _ if language.syntax.is_guess => None,
            // A row of the config file may borrow C's comments and quotes for another language.
            "c" if language.claims("a.c") || language.claims("a.cpp") => Some(Self::C),
            "java" if language.claims("a.java") => Some(Self::Java),
            "pascal" => Some(Self::Pascal),
            "python" => Some(Self::Python),
            _ => None,
        }
    }

    /// A name as it stands among the tokens.
    pub fn spelling(self, name: &str) -> String {
        match self {
            Self::Pascal => name.to_ascii_lowercase(),
            _ => name.to_owned(),
        }
    }
}

/// The texts that a [`Code`] borrows from.
pub struct Sources<'a> {
    language: &'a Language,
    family: Family,
    files: Vec<CleanFile>,
}

struct CleanFile {
    name: String,
    text: String,
    /// Where the tokens start that no `#ifdef` hides.
    compiled: HashSet<usize>,
}

impl<'a> Sources<'a> {
    /// Files of data are left out.
    pub fn read(
        language: &'a Language,
        family: Family,
        files: &[SourceFile],
        defines: &[String],
    ) -> Self {
        let mut clean = Vec::new();
        for (position, file) in files.iter().enumerate() {
            let is_included = INCLUDED.iter().any(|it| file.name.ends_with(it));
            if position > 0 && !is_included && !language.claims(&file.name) {
                continue;
            }
            let layout = Layout::new(language, slice::from_ref(file));
            let source = Source::scan(language, &layout.files, defines);
            clean.push(CleanFile {
                name: file.name.clone(),
                compiled: source.tokens().iter().map(|it| it.bytes.start).collect(),
                text: family.spelling(&source.texts.concat()),
            });
        }
        Self {
            language,
            family,
            files: clean,
        }
    }
}

pub struct Code<'a> {
    pub language: &'a Language,
    pub family: Family,
    pub tokens: Vec<Token<'a>>,
    pub files: Vec<File<'a>>,
    /// For each opening bracket, its closing one.
    closers: Vec<Option<usize>>,
    /// For each token, the innermost bracket that is open before it.
    openers: Vec<Option<usize>>,
    /// For each token of a preprocessor's line, its `#`.
    directives: Vec<Option<usize>>,
}

pub struct File<'a> {
    pub name: &'a str,
    pub tokens: Range<usize>,
}

/// Whether `word` is among those that spaces part in `list`.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// As constants are written.
pub fn is_in_capitals(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

impl<'a> Code<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (syntax, mut tokens, mut files) = (&sources.language.syntax, Vec::new(), Vec::new());
        for file in &sources.files {
            let offset = |token: &Token| token.text.as_ptr().addr() - file.text.as_ptr().addr();
            let mut own = sources.language.code(&file.text);
            own.retain(|token| file.compiled.contains(&offset(token)));
            if sources.family == Family::Python {
                own = f_strings::opened(syntax, own);
            }
            if let Some(first) = own.first_mut() {
                first.gap = "\n";
            }
            files.push(File {
                name: &file.name,
                tokens: tokens.len()..tokens.len() + own.len(),
            });
            tokens.extend(own);
        }
        let mut code = Self {
            language: sources.language,
            family: sources.family,
            closers: vec![None; tokens.len()],
            openers: Vec::new(),
            directives: Vec::new(),
            tokens,
            files,
        };
        code.pair_brackets();
        code.find_directives();
        code
    }

    fn pair_brackets(&mut self) {
        let mut open = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            self.openers.push(open.last().copied());
            match token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => {
                    if let Some(opener) = open.pop() {
                        self.closers[opener] = Some(at);
                    }
                }
                _ => {}
            }
        }
    }

    fn find_directives(&mut self) {
        let mut hash = None;
        for at in self.all() {
            if self.starts_line(at) {
                hash = (self.family == Family::C && self.text(at) == "#").then_some(at);
            }
            self.directives.push(hash);
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// Empty past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The token so many places before `at`.
    pub fn back(&self, at: usize, places: usize) -> &'a str {
        at.checked_sub(places).map_or("", |it| self.text(it))
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.back(at, 1)
    }

    pub fn is(&self, at: usize, choices: &str) -> bool {
        is_among(choices, self.text(at))
    }

    pub fn follows(&self, at: usize, choices: &str) -> bool {
        is_among(choices, self.before(at))
    }

    pub fn kind(&self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Word)
    }

    pub fn find(&self, text: &str) -> impl Iterator<Item = usize> {
        self.all().filter(move |&at| self.text(at) == text)
    }

    pub fn closer(&self, at: usize) -> Option<usize> {
        *self.closers.get(at)?
    }

    pub fn opener(&self, at: usize) -> Option<usize> {
        *self.openers.get(at)?
    }

    pub fn directive(&self, at: usize) -> Option<usize> {
        *self.directives.get(at)?
    }

    /// The position after a token or, if it is a bracket, after its closing one.
    pub fn after(&self, at: usize) -> usize {
        self.closer(at).unwrap_or(at) + 1
    }

    /// The tokens of a range that are in none of its brackets, with the brackets that open.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end.min(self.tokens.len()))
    }

    /// A line that a backslash joins to the one before is none.
    pub fn starts_line(&self, at: usize) -> bool {
        (self.tokens.get(at)).is_some_and(|it| it.gap.contains('\n') && !it.gap.contains('\\'))
    }

    pub fn is_called(&self, at: usize) -> bool {
        self.text(at + 1) == "("
    }

    /// Whether a name is that of a part of what stands before it, as in `a.name` and `std::name`.
    pub fn is_member(&self, at: usize) -> bool {
        match self.before(at) {
            "." => true,
            "->" => self.family == Family::C,
            "::" => self.back(at, 2) == ">" || (at >= 2 && self.is_name(at - 2)),
            _ => false,
        }
    }

    fn is_name(&self, at: usize) -> bool {
        self.is_word(at) && !self.is(at, "return else")
    }

    /// Of a call whose name is at `at`.
    pub fn argument_count(&self, at: usize) -> Option<usize> {
        let inside = at + 2..self.closer(at + 1).filter(|_| self.is_called(at))?;
        let commas = (self.outermost(inside.clone())).filter(|&it| self.text(it) == ",");
        Some(commas.count() + usize::from(!inside.is_empty()))
    }

    /// Whether the variable at `at`, or a part of it, is plainly given a new value there.
    pub fn is_changed(&self, at: usize) -> bool {
        let mut end = at + 1;
        for _ in 0..MOST_PARTS {
            match self.text(end) {
                "[" => end = self.after(end),
                "." if self.is(end + 1, CHANGING_METHODS) && self.is_called(end + 1) => {
                    return true;
                }
                "." => end += 2,
                _ => break,
            }
        }
        let is_read_into = self.family == Family::C && self.follows(at, ">> &");
        self.is(end, ASSIGNMENTS) || self.follows(at, "++ -- del") || is_read_into
    }

    /// Whether it has none of the things that can hide a function, or a call, from these checks.
    pub fn is_plain(&self) -> bool {
        let hiding = match self.family {
            Family::C if self.language.claims("a.cpp") => "operator",
            Family::C | Family::Java => "",
            Family::Pascal => "class object operator",
            Family::Python => "exec getattr globals",
        };
        let hides = |at: usize| self.is(at, hiding) || (self.is(at, "#") && self.follows(at, "#"));
        let is_unpaired = |at: usize| self.is(at, "( [ {") && self.closer(at).is_none();
        !self.all().any(|at| hides(at) || is_unpaired(at))
    }

    pub fn place(&self, at: usize) -> Option<Place> {
        let file = self.files.partition_point(|file| file.tokens.end <= at);
        Some(Place {
            file: self.files.get(file)?.name.to_owned(),
            line: self.tokens.get(at)?.line,
        })
    }
}
