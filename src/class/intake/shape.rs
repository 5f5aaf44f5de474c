//! Finds the students in folders that no platform has labelled.

use super::owned_file::OwnedFile;
use super::problems::Problems;
use super::scan::Found;
use super::{names, platforms, program};
use crate::base::names::{fold, squashed};

const PROJECTS: [&str; 4] = ["cbp", "sln", "vcxproj", "lpi"];
const MAX_VARIANTS: usize = 2;
const DRAFT_WORDS: &str = "main v old new final copy backup draft test brute slow fast fixed \
    vechi nou copie bun brut lent rapid corect varianta";
const ANSWER_WORDS: &str = "out output answer test grader raspuns iesire";
const MATERIAL_WORDS: &str = "notes readme statement instructions rubric grades marks results list \
    roster homework assignment problem problems tests examples docs materials main \
    note notite enunt enunturi cerinta cerinte instructiuni barem catalog rezultate lista elevi \
    tema problema probleme teste exemple materiale";

pub struct Shape<'a> {
    pub problems: &'a Problems,
    /// Whether a name is that of a student on the roster.
    pub is_enrolled: &'a dyn Fn(&str) -> bool,
    /// Whether the root itself may be one student's.
    pub may_be_student: bool,
}

/// The folder whose entries are the students, or else the problems.
struct Level<'a> {
    folder: &'a [String],
    is_by_problem: bool,
    /// The files are one student's, and no name in their paths says whose.
    is_nameless: bool,
}

impl Shape<'_> {
    /// The files are sorted, and their paths agree before `top`.
    pub fn assign(&self, files: &mut [&mut OwnedFile], top: usize) {
        let Some(level) = self.level(files, top) else {
            return;
        };
        let depth = level.folder.len();
        let (entries, is_by_problem) = (entries(files, level.folder), level.is_by_problem);
        for entry in entries {
            if !is_by_problem {
                self.give(entry, depth);
            } else if entry.iter().all(|file| self.is_problem(file.found, depth)) {
                self.assign(entry, depth + 1);
            }
        }
    }

    /// Takes each entry of a folder for a student, or for a class of them.
    pub fn assign_entries(&self, files: &mut [&mut OwnedFile], folder: &[String]) {
        entries(files, folder).for_each(|entry| self.give(entry, folder.len()));
    }

    fn give(&self, entry: &mut [&mut OwnedFile], depth: usize) {
        let is_in_class = |file: &&mut OwnedFile| match file.found.path.get(depth..) {
            Some([folder, _, ..]) => depth > 0 && self.problems.is_class(folder),
            _ => false,
        };
        if entry.iter().all(is_in_class)
            && (self.level(entry, depth + 1)).is_some_and(|level| !level.is_nameless)
        {
            return self.assign(entry, depth + 1);
        }
        if !entry.iter().all(|file| self.is_material(file.found, depth)) {
            (entry.iter_mut()).for_each(|file| file.give_by_name(depth, self.problems));
        }
    }

    /// Whether it holds no code, and the name at this depth tells of the lesson and not of a person.
    fn is_material(&self, file: &Found, depth: usize) -> bool {
        let name = match file.path.get(depth..) {
            Some([name]) => names::stem(name),
            Some([folder, ..]) if depth > 0 => names::folder(folder),
            _ => return false,
        };
        let words = self.problems.other_words(name);
        !file.content.is_code()
            && (!words.is_empty() || self.problems.is_name(name))
            && words.iter().all(|word| is_among(word, MATERIAL_WORDS))
    }

    fn level<'a>(&self, files: &[&mut OwnedFile<'a>], top: usize) -> Option<Level<'a>> {
        let is_work = |file: &&Found| file.content.is_work();
        let mut guides: Vec<&Found> = files.iter().map(|f| f.found).filter(is_work).collect();
        let is_answer = |file: &&Found| matches!(file.content, super::content::Content::Answer(_));
        if self.problems.count() == 1 && guides.iter().any(is_answer) {
            guides.retain(is_answer);
        } else if guides.is_empty() {
            guides = files.iter().map(|file| file.found).collect();
        }
        let first = &guides.first()?.path;
        let is_wrapper = |&depth: &usize| {
            let inside = |f: &&Found| f.path.len() > depth + 1 && f.path[depth] == first[depth];
            guides.iter().all(inside)
        };
        let fork = top + (top..).take_while(is_wrapper).count();
        let projects: Vec<&String> = (files.iter())
            .filter_map(|file| file.found.path.strip_prefix(&first[..fork])?.first())
            .filter(|name| PROJECTS.contains(&&*names::extension(name)))
            .collect();
        let is_project = !projects.is_empty()
            || guides
                .iter()
                .all(|it| is_answer(it) && self.is_impersonal(&it.path[fork]));
        // An editor names the folder after the project. Any other may have strayed into a class.
        let home = squashed(names::folder(&first[fork - 1]));
        let is_home = (projects.iter()).any(|name| squashed(names::stem(name)) == home);

        let (mut depth, mut is_nameless) = (fork, false);
        if self.is_one_students(&guides, fork, is_home) {
            let highest = match top {
                1 if self.may_be_student || is_project => 0,
                _ => top,
            };
            // Folders that hold no work are still evidence: the class may be where they are.
            let is_parting = |&depth: &usize| {
                let others = files.iter().map(|file| &file.found.path);
                let mut others = others.filter(|path| path.len() > depth + 1);
                others.any(|path| path[..depth] == first[..depth] && path[depth] != first[depth])
            };
            let end = (top..fork).find(is_parting).map_or(fork, |depth| depth + 1);
            let mut named = (highest..end).filter(|&depth| !self.is_impersonal(&first[depth]));
            let is_named = self.is_impersonal(&first[fork]) || is_project;
            depth = match named.next_back() {
                Some(0) if !is_named => fork,
                found => found.unwrap_or(fork),
            };
            is_nameless = depth == fork && (guides.len() > 1 || is_named);
        }
        Some(Level {
            folder: &first[..depth],
            is_by_problem: depth == fork && guides.iter().all(|f| self.is_problem(f, depth)),
            is_nameless,
        })
    }

    /// Whether the file is in a problem's folder at this depth.
    fn is_problem(&self, file: &Found, depth: usize) -> bool {
        file.path.len() > depth + 1 && self.problems.is_name(names::folder(&file.path[depth]))
    }

    /// Whether the sources, whose paths part at `fork`, are one person's and not a class's. In
    /// doubt they are a class's: a row too many costs nobody a mark.
    fn is_one_students(&self, sources: &[&Found], fork: usize, is_project_home: bool) -> bool {
        let are_versions = (sources.iter()).all(|f| platforms::version(&f.path[fork]).is_some());
        if sources.len() == 1 || are_versions {
            return true;
        }
        let is_leader = |file: &&Found| file.path[fork..].iter().all(|p| self.is_impersonal(p));
        let leaders = sources.iter().copied().filter(is_leader);
        let leaders: Vec<&Found> = leaders.take(program::MOST_NAMESAKES).collect();
        let is_personal = |name: &str| !self.is_impersonal(name) && !names::is_generated(name);
        let others = Vec::from_iter(sources.iter().filter(|file| is_personal(&file.path[fork])));
        // No `main` and no project file can make a classmate's work a part of its own.
        let is_enrolled = |name: &String| (self.is_enrolled)(names::stem(name));
        if others.len() > program::MOST_PARTS
            || others.iter().any(|file| {
                is_enrolled(&file.path[fork]) && !file.path[..fork].iter().any(is_enrolled)
            })
        {
            return false;
        }
        let is_extra = |file: &&&Found| !leaders.iter().any(|it| program::may_use(it, file));
        let extras: Vec<&str> = (others.into_iter().filter(is_extra).take(MAX_VARIANTS + 1))
            .map(|file| &*file.path[fork])
            .collect();
        // `gramada_ana.cpp` and `gramada_dan.cpp` are a class, beside one who forgot the name.
        let signed = extras.iter().filter(|name| !self.is_draft(name));
        let are_variants = signed.count() <= 1
            && (extras.iter()).all(|name| self.problems.is_in(name) || self.is_draft(name));
        !leaders.is_empty() && extras.len() <= MAX_VARIANTS && (is_project_home || are_variants)
    }

    /// Whether the name is one such as `gramada_old.cpp` or `main (2).cpp`.
    fn is_draft(&self, name: &str) -> bool {
        let rest = self.problems.other_words(names::stem(name));
        let is_about_it = self.problems.is_in(name) || rest.iter().any(|word| word == "main");
        is_about_it && rest.iter().all(|word| is_among(word, DRAFT_WORDS))
    }

    /// Whether the name is one that anybody's file or folder could have.
    fn is_impersonal(&self, name: &str) -> bool {
        let stem = names::stem(name);
        self.problems.is_name(stem)
            || ["main", "src"].contains(&&*fold(stem))
            || platforms::version(name).is_some()
            || (is_among(&names::extension(name), "out ans ok txt")
                && self
                    .problems
                    .other_words(stem)
                    .iter()
                    .all(|it| is_among(it, ANSWER_WORDS)))
    }
}

/// Whether anybody might call a program so, as `main`, `old` or `v2`.
pub fn is_stock_name(words: &[String]) -> bool {
    words
        .iter()
        .all(|word| word.len() < 2 || word == "src" || is_among(word, DRAFT_WORDS))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The files of each entry of a folder.
fn entries<'a, 'b, 'c>(
    files: &'a mut [&'b mut OwnedFile<'c>],
    folder: &'a [String],
) -> impl Iterator<Item = &'a mut [&'b mut OwnedFile<'c>]> {
    let depth = folder.len();
    (files.chunk_by_mut(move |a, b| a.found.path.get(..=depth) == b.found.path.get(..=depth)))
        .filter(move |entry| entry.iter().all(|file| file.found.path.starts_with(folder)))
}
