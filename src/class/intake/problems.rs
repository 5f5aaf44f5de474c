//! Finds the problems' names in the names of files and in sources.

use std::ops::Range;

use super::names;
use crate::base::names::{fold, squashed as key};
use crate::model::Task;

pub struct Problems {
    names: Vec<String>,
    /// Each name's letters and digits, folded.
    keys: Vec<String>,
    tasks: Vec<Task>,
    called: Vec<Vec<String>>,
}

impl Problems {
    pub fn new(names: &[String]) -> Self {
        Self {
            names: names.to_vec(),
            tasks: Vec::new(),
            called: Vec::new(),
            keys: names.iter().map(|name| key(name)).collect(),
        }
    }

    pub fn asking_for(self, tasks: &[Task], called: &[Vec<String>]) -> Self {
        Self {
            called: called.to_vec(),
            tasks: tasks.to_vec(),
            ..self
        }
    }

    pub fn task(&self, problem: usize) -> Task {
        self.tasks.get(problem).copied().unwrap_or(Task::Program)
    }

    /// The functions that the problem's tests call.
    pub fn called(&self, problem: usize) -> &[String] {
        self.called.get(problem).map_or(&[], Vec::as_slice)
    }

    /// The problem that takes answer files, if there is just one.
    pub fn answered(&self) -> Option<usize> {
        only((0..self.tasks.len()).filter(|&at| self.tasks[at] == Task::Answers))
    }

    pub fn count(&self) -> usize {
        self.names.len().max(1)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let name = key(name);
        self.keys.iter().position(|it| *it == name)
    }

    pub fn is_name(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// Whether a folder is named as a class is, and not after a problem such as `9A`.
    pub fn is_class(&self, folder: &str) -> bool {
        names::is_class(folder) && !self.is_name(names::folder(folder))
    }

    pub fn is_in(&self, name: &str) -> bool {
        !self.mentions(name).is_empty()
    }

    /// The problem that a name mentions, if there is just one.
    pub fn named_in(&self, name: &str) -> Option<usize> {
        only(self.mentions(name).into_iter().map(|(problem, _)| problem))
    }

    /// The problem whose input file a source mentions, if there is just one.
    pub fn read_by(&self, source: &[u8]) -> Option<usize> {
        let source = String::from_utf8_lossy(source).to_lowercase();
        let words = source.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
        let inputs = words.filter_map(|word| word.strip_suffix(".in")).map(key);
        only(inputs.filter_map(|input| self.keys.iter().position(|key| *key == input)))
    }

    /// With several problems, `ana_gramada` and `ana_joc` are both Ana's.
    pub fn taken_from(&self, name: &str) -> String {
        let trim = |part| str::trim_matches(part, [' ', '_', '-', '.']);
        match &self.mentions(name)[..] {
            [(_, place)] if self.count() > 1 && !self.is_name(name) => {
                let rest = [trim(&name[..place.start]), trim(&name[place.end..])].join(" ");
                Some(rest.trim())
                    .filter(|rest| !rest.is_empty())
                    .unwrap_or(name)
                    .to_owned()
            }
            _ => name.to_owned(),
        }
    }

    /// The folded words of a name, without its numbers and the problems that it mentions.
    pub fn other_words(&self, name: &str) -> Vec<String> {
        let mut rest = name.to_owned();
        for (_, place) in self.mentions(name).into_iter().rev() {
            rest.replace_range(place, " ");
        }
        let rest = fold(&rest);
        let words = rest.split(|c: char| !c.is_alphabetic());
        words
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// Whole words only, though a number may follow. Where two names overlap the longer counts.
    fn mentions(&self, name: &str) -> Vec<(usize, Range<usize>)> {
        let mut words = Vec::new();
        let mut start = 0;
        for piece in name.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            if !word.is_empty() {
                words.push((key(word), start..start + word.len()));
            }
            start += piece.len();
        }
        let longest = self.keys.iter().map(String::len).max().unwrap_or_default();
        let mut found: Vec<(usize, Range<usize>)> = Vec::new();
        for (first, (_, start)) in words.iter().enumerate() {
            if found.last().is_some_and(|(_, last)| last.end > start.start) {
                continue;
            }
            let mut joined = String::new();
            let mut best = None;
            for (word, end) in words[first..].iter().take(longest) {
                joined += word;
                // A hyphen and a word make another problem's name, such as `gramada-any`.
                let after = name[end.end..].strip_prefix('-');
                if !after.is_some_and(|after| after.starts_with(char::is_alphabetic)) {
                    let find = |word: &str| self.keys.iter().position(|key| key == word);
                    let bare = joined.trim_end_matches(|c: char| c.is_ascii_digit());
                    let problem = find(&joined).or_else(|| find(bare).filter(|_| best.is_none()));
                    best = problem
                        .map(|problem| (problem, start.start..end.end))
                        .or(best);
                }
            }
            found.extend(best);
        }
        found
    }
}

fn only(mut problems: impl Iterator<Item = usize>) -> Option<usize> {
    let first = problems.next()?;
    problems.all(|other| other == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems(names: &str) -> Problems {
        Problems::new(&names.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn a_name_is_matched_as_a_whole() {
        let known = problems("gramada gramada-any joc joc2");
        for (name, expected) in [
            ("GRĂMADĂ (1).cpp", Some(0)),
            ("ana-gramada-1.cpp", Some(0)),
            ("gramada2.cpp", Some(0)),
            ("gramada_any.cpp", Some(1)),
            ("GramadaAny.java", Some(1)),
            ("joc2.c", Some(3)),
            ("joc-mare.c", None),
            ("jocuri.c", None),
            ("gramada si joc", None),
        ] {
            assert_eq!(known.named_in(name), expected, "{name}");
        }
        assert_eq!(known.read_by(b"fin(\"gramada-any.in\")"), Some(1));
        assert_eq!(known.read_by(b"joc.in gramada.in"), None);
        assert_eq!(known.taken_from("Ana Pop - Grămadă"), "Ana Pop");
    }
}
