//! The programs that a student may mean, and which of them counts. Whether one builds plays a part,
//! and its results on the tests never do. Only among tries that were handed in one by one is the best taken.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Arrival;
use crate::model::{Skipped, SourceFile, Student, Submission, Text, text};

/// A reason to prefer a program. The first in which two differ decides between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Chosen,
    Latest,
    Function,
    Whole,
    NoTest,
    Unused,
    Builds,
    Attached,
    Named,
    InNamedFolder,
    MentionsProblem,
    ReadsInput,
    Main,
    NoExcerpt,
}

/// The merits that a program lacks, in order. See [`Candidate::rank`].
pub type Faults = Vec<Merit>;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub language: String,
    /// The main file first. Empty if it ranks too low to be worth building.
    pub files: Vec<SourceFile>,
    /// See [`Submission::data`].
    pub data: Vec<SourceFile>,
    /// What reports call all those files, or else the main one alone.
    pub paths: Vec<String>,
    pub faults: Faults,
    pub arrival: Arrival,
    /// Only the input file that it opens says which problem it solves.
    pub is_inferred: bool,
    /// Its number among her tries, of which the best counts.
    pub attempt: Option<u32>,
}

/// The program that counts, and those that it came before.
pub struct Choice<'a> {
    pub winner: &'a Candidate,
    /// The best first.
    pub rivals: Vec<Rival<'a>>,
}

pub struct Rival<'a> {
    pub candidate: &'a Candidate,
    /// What it lacks and the winner has. `None` if only their order told them apart.
    pub deciding: Option<Merit>,
}

impl Candidate {
    /// The number of the try that stands for her work in a download.
    pub const DOWNLOADED: u32 = 0;

    /// The greater is the better.
    pub fn rank(faults: &Faults) -> u32 {
        !faults
            .iter()
            .map(|&merit| 1 << (31 - merit as u32))
            .sum::<u32>()
    }

    /// Whether a source with these faults is a whole program of the last attempt, and no test.
    pub fn is_whole(faults: &Faults) -> bool {
        faults.first().is_none_or(|&worst| worst > Merit::NoTest)
    }

    /// Whether it ranks high enough to be built.
    pub fn is_tried(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn submission_of(&self, student: &Student) -> Submission {
        Submission {
            student: student.clone(),
            source: self.paths[0].clone(),
            language: self.language.clone(),
            files: self.files.clone(),
            data: self.data.clone(),
            choice: None,
        }
    }
}

impl<'a> Choice<'a> {
    /// `builds` is asked only of those that are tried. `None` if there is no such one.
    pub fn among(candidates: &'a [Candidate], builds: impl Fn(&Candidate) -> bool) -> Option<Self> {
        let faults_of = |candidate: &Candidate| {
            let mut faults = candidate.faults.clone();
            if candidate.is_tried() && !builds(candidate) {
                faults.push(Merit::Builds);
                faults.sort();
            }
            faults
        };
        let mut ranked: Vec<(&Candidate, Faults)> =
            candidates.iter().map(|it| (it, faults_of(it))).collect();
        ranked.sort_by_key(|(candidate, faults)| {
            Reverse((candidate.is_tried(), Candidate::rank(faults)))
        });

        let ((winner, best), others) = ranked
            .split_first()
            .filter(|((first, _), _)| first.is_tried())?;
        let mut seen: HashSet<&String> = winner.paths.iter().collect();
        let rivals = others
            .iter()
            .filter(|(candidate, _)| seen.insert(&candidate.paths[0]))
            .map(|(candidate, faults)| Rival {
                candidate,
                deciding: faults.iter().copied().find(|it| !best.contains(it)),
            });
        Some(Self {
            winner,
            rivals: rivals.collect(),
        })
    }

    /// Why the winner was graded, unless that goes without saying.
    pub fn reason(&self) -> Option<Text> {
        let (graded, count) = (&self.winner.paths[0], self.rivals.len() + 1);
        match self.rivals.first().map(|rival| because(rival.deciding)) {
            Some(Text { en, ro }) => Some(text!(
                "of {count} programs, {graded} was graded, because {en}",
                "dintre cele {count} surse se evaluează {graded}, pentru că {ro}",
            )),
            None if self.winner.is_inferred => Some(text!(
                "{graded} was graded for this problem because it opens the problem's input file",
                "{graded} se evaluează la această problemă pentru că îi deschide fișierul de intrare",
            )),
            None => None,
        }
    }

    /// The rivals' files. `may_be_class` says that no platform vouches for their being one student's.
    pub fn passed_over(&self, may_be_class: bool) -> Vec<Skipped> {
        let mut files = Vec::new();
        for rival in &self.rivals {
            let reason = passed_over_for(&self.winner.paths[0], rival.deciding, may_be_class);
            files.extend(rival.candidate.paths.iter().map(|path| Skipped {
                path: path.clone(),
                reason: reason.clone(),
            }));
        }
        files
    }
}

fn passed_over_for(graded: &str, merit: Option<Merit>, may_be_class: bool) -> Text {
    let Text { en, ro } = because(merit);
    match merit {
        None if may_be_class => text!(
            "{graded} was graded instead, because {en}; if they are two students', give their \
             class's folder as a path of its own",
            "în locul lui se evaluează {graded}, pentru că {ro}; dacă sunt ale unor elevi \
             diferiți, dă dosarul clasei lor ca o cale separată",
        ),
        _ => text!(
            "{graded} was graded instead, because {en}",
            "în locul lui se evaluează {graded}, pentru că {ro}"
        ),
    }
}

fn because(merit: Option<Merit>) -> Text {
    use Merit::{Chosen, *};
    match merit {
        Some(Chosen) => text!("the teacher chose it", "l-a ales profesorul"),
        Some(Latest) => text!("it is the latest attempt", "este ultima încercare"),
        Some(Function) => text!(
            "the other does not seem to have the function that was asked for",
            "celălalt nu pare să aibă funcția cerută"
        ),
        Some(Whole) => text!("it is a whole program", "este un program întreg"),
        Some(NoTest) => text!("the other is test code", "celălalt este cod de testare"),
        Some(Unused) => text!(
            "the other is a part of another program",
            "celălalt face parte din alt program"
        ),
        Some(Builds) => text!("the other does not compile", "celălalt nu se compilează"),
        Some(Attached) => text!(
            "a file comes before pasted text",
            "un fișier are întâietate față de textul lipit"
        ),
        Some(Named) => text!("it is named after the problem", "poartă numele problemei"),
        Some(InNamedFolder) => text!(
            "its folder is named after the problem",
            "dosarul lui poartă numele problemei"
        ),
        Some(MentionsProblem) => text!(
            "its path mentions the problem",
            "calea lui conține numele problemei"
        ),
        Some(ReadsInput) => text!(
            "it opens the problem's input file",
            "deschide fișierul de intrare al problemei"
        ),
        Some(Main) => text!("it is named main", "se numește main"),
        Some(NoExcerpt) => text!(
            "the other is a piece of it",
            "celălalt este o bucată din el"
        ),
        None => text!(
            "its name comes last in order",
            "numele lui este ultimul în ordine"
        ),
    }
}
