//! What a class handed in: who sent what, before anything is judged.

use std::collections::{HashMap, HashSet};

use super::candidate::{Candidate, Choice, Merit};
use super::matching::{Directory, Person};
use crate::base::names::natural;
use crate::model::{Question, Skipped, Student, Submission, SubmissionResult, Text, Verdict, text};

#[derive(Clone, Default)]
pub struct Class {
    pub senders: Vec<Sender>,
    /// Every file, with the reason to give should it be neither graded nor a rival of what is.
    pub leftovers: Vec<Skipped>,
    /// The paths of those that hold code, so that the teacher can have them graded.
    pub sources: HashSet<String>,
    pub questions: Vec<Question>,
}

/// A student or a group, under the name that the download gives until the roster gives another.
#[derive(Clone)]
pub struct Sender {
    pub person: Person,
    /// Moodle gives a student another id in each assignment.
    pub other_ids: Vec<String>,
    pub origin: Origin,
    /// Her work is a list of tries, as a term's site keeps it.
    pub is_from_site: bool,
    /// The folder that holds this sender among the others. Moodle's ids mean nothing outside it.
    pub download: String,
    /// The group with which she handed in.
    pub group: Option<Group>,
    /// Her position among the roster's entries, once it is certain.
    pub entry: Option<usize>,
    /// One for each problem.
    pub work: Vec<Sent>,
    /// Points that she was given before the work came to be graded here, by problem.
    pub awards: HashMap<usize, Award>,
    /// Files that may hold a program, and cannot be tried.
    pub untried: Vec<Skipped>,
    /// The programs whose files an adjustment may be naming.
    pub nameable: Vec<Candidate>,
}

/// Who wrote a sender's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Moodle,
    /// Another platform, or a list of hand-ins.
    Platform,
    /// The teacher, or perhaps the student.
    Typed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub name: String,
    /// Moodle's number for it, which its default group lacks.
    pub id: Option<String>,
}

/// A decision that comes with the work, such as a contest's appeal.
#[derive(Clone, Debug, Default)]
pub struct Award {
    /// They take the place of the judge's.
    pub points: Option<f64>,
    pub reason: Text,
    pub comment: Option<String>,
}

#[derive(Clone)]
pub enum Sent {
    /// Never empty, and the likeliest first.
    Programs(Vec<Candidate>),
    /// [`Verdict::NotSubmitted`], or [`Verdict::NotJudged`] if cairn cannot read the file.
    Unusable(Verdict, Skipped),
    Nothing,
    /// On a list of students, and not in any download.
    Absent,
}

impl Sent {
    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Programs(all) => all,
            _ => &[],
        }
    }

    pub fn candidates_mut(&mut self) -> &mut [Candidate] {
        match self {
            Self::Programs(all) => all,
            _ => &mut [],
        }
    }

    pub fn to_build(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates().iter().filter(|it| it.is_tried())
    }

    pub fn is_sent(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Absent)
    }

    /// The result that says why there is no program to judge.
    pub fn without_program(&self, student: &Student, problem: usize) -> SubmissionResult {
        let unscored =
            |verdict, why| SubmissionResult::unscored(student.clone(), problem, verdict, why);
        match self {
            Self::Unusable(
                verdict,
                Skipped {
                    path,
                    reason: Text { en, ro },
                },
            ) => SubmissionResult {
                source: path.clone(),
                ..unscored(
                    *verdict,
                    text!(
                        "{path} was not graded: {en}",
                        "{path} nu se evaluează: {ro}"
                    ),
                )
            },
            Self::Absent => unscored(
                Verdict::NotSubmitted,
                text!("nothing was sent", "nu a trimis nimic"),
            ),
            Self::Nothing | Self::Programs(_) => unscored(
                Verdict::NotSubmitted,
                text!(
                    "no source was sent for this problem",
                    "nu a fost trimisă nicio sursă pentru această problemă",
                ),
            ),
        }
    }
}

impl Sender {
    pub fn new(person: Person, origin: Origin, download: String, work: Vec<Sent>) -> Self {
        Self {
            person,
            other_ids: Vec::new(),
            origin,
            is_from_site: false,
            download,
            group: None,
            entry: None,
            work,
            awards: HashMap::new(),
            untried: Vec::new(),
            nameable: Vec::new(),
        }
    }

    pub fn student(&self) -> &Student {
        &self.person.student
    }

    pub fn has_sent(&self) -> bool {
        self.work.iter().any(Sent::is_sent)
    }

    /// Grades these for the problem, and lists what it had as passed over.
    pub fn prefer(&mut self, problem: usize, mut programs: Vec<Candidate>) {
        self.untried
            .retain(|file| programs.iter().all(|it| it.paths[0] != file.path));
        if let Sent::Unusable(_, replaced) = &self.work[problem] {
            self.untried.retain(|file| file.path != replaced.path);
        }
        let passed_over = self.work[problem].candidates().iter();
        programs.extend(passed_over.map(|it| Candidate {
            files: Vec::new(),
            faults: vec![Merit::Chosen],
            ..it.clone()
        }));
        self.work[problem] = Sent::Programs(programs);
    }

    /// Whether both sent something for one problem, so that their work cannot be added up.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.work.iter().zip(&other.work)).any(|(a, b)| a.is_sent() && b.is_sent())
    }

    /// Takes her work in a download as one more try at each problem.
    pub fn add_as_try(&mut self, mut download: Self) {
        for (own, sent) in self.work.iter_mut().zip(std::mem::take(&mut download.work)) {
            match (own, sent) {
                (_, Sent::Nothing | Sent::Absent) | (Sent::Unusable(Verdict::NotJudged, _), _) => {}
                (Sent::Programs(tries), Sent::Programs(programs)) => {
                    tries.extend(programs.into_iter().map(|it| Candidate {
                        attempt: Some(Candidate::DOWNLOADED),
                        ..it
                    }));
                }
                (Sent::Programs(_), Sent::Unusable(_, file)) => {
                    if !download.untried.contains(&file) {
                        download.untried.push(file);
                    }
                }
                (own, sent) => *own = sent,
            }
        }
        self.absorb(download);
    }

    pub fn absorb(&mut self, other: Self) {
        self.untried.extend(other.untried);
        self.nameable.extend(other.nameable);
        self.awards.extend(other.awards);
        self.person.moodle.extend(other.person.moodle);
        self.group = self.group.take().or(other.group);
        for (problem, sent) in other.work.into_iter().enumerate() {
            match sent {
                Sent::Programs(programs) => self.prefer(problem, programs),
                Sent::Unusable(..) if self.work[problem].candidates().is_empty() => {
                    self.work[problem] = sent;
                }
                _ => {}
            }
        }
    }
}

impl Class {
    /// Its positions are those of the senders.
    pub fn directory(&self) -> Directory {
        Directory::new(self.senders.iter().map(|it| it.person.clone()).collect())
    }

    /// Whether anybody handed in tries, of which the best counts.
    pub fn has_tries(&self) -> bool {
        let sent = self.senders.iter().flat_map(|it| &it.work);
        sent.flat_map(Sent::candidates)
            .any(|it| it.attempt.is_some())
    }

    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.senders.iter().map(Sender::student)
    }

    /// The files that play no part, given which programs build for which problem.
    pub fn skipped(&self, builds: impl Fn(usize, &Candidate) -> bool) -> Vec<Skipped> {
        let mut graded: HashSet<&String> = HashSet::new();
        let mut reasons: HashMap<String, Text> = HashMap::new();
        for sender in &self.senders {
            for (problem, sent) in sender.work.iter().enumerate() {
                let Some(choice) = Choice::among(sent.candidates(), |it| builds(problem, it))
                else {
                    continue;
                };
                graded.extend(&choice.winner.paths);
                for file in choice.passed_over(sender.origin == Origin::Typed) {
                    reasons.entry(file.path).or_insert(file.reason);
                }
            }
        }
        let unused = self
            .leftovers
            .iter()
            .filter(|it| !graded.contains(&it.path));
        let with_reason = |file: &Skipped| Skipped {
            path: file.path.clone(),
            reason: reasons.get(&file.path).unwrap_or(&file.reason).clone(),
        };
        unused.map(with_reason).collect()
    }

    /// Each sender's likeliest programs, for a command that builds nothing.
    pub fn likeliest(&self) -> Vec<Submission> {
        let programs = self.senders.iter().flat_map(|sender| {
            let first = sender.work.iter().filter_map(|sent| sent.to_build().next());
            first.map(|it| it.submission_of(sender.student()))
        });
        programs.collect()
    }
}

/// A key that lists students as a register does.
pub fn order(student: &Student) -> impl Ord + use<> {
    let id = student.id.as_deref().map(natural);
    (natural(&student.full_name()), id, student.clone())
}
