//! What a class handed in: who sent what, before anything is judged.

use std::collections::{HashMap, HashSet};

use crate::base::names::natural;
use crate::grading::choice::Candidate;
use crate::grading::review::Question;
use crate::model::{Skipped, Student, Submission, SubmissionResult, Text, Verdict, text};

#[derive(Default)]
pub struct Class {
    pub senders: Vec<Sender>,
    /// Every file, with the reason to give should it be neither graded nor a rival of what is.
    pub leftovers: Vec<Skipped>,
    pub review: Vec<Question>,
}

/// A student or a group, under the name that the download gives.
#[derive(Clone)]
pub struct Sender {
    pub student: Student,
    /// Hers in the other downloads.
    pub other_ids: Vec<String>,
    pub origin: Origin,
    /// The folder that holds this sender among the others. Moodle's ids mean nothing outside it.
    pub download: String,
    /// One for each problem.
    pub work: Vec<Sent>,
    /// Files that may hold a program, and cannot be tried.
    pub untried: Vec<Skipped>,
    /// The programs that an adjustment may mean.
    pub spares: Vec<Candidate>,
    /// The position on the roster that an adjustment gives.
    pub said_to_be: Option<usize>,
}

/// Who wrote a sender's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Moodle,
    Platform,
    /// The teacher, or perhaps the student.
    Typed,
}

#[derive(Clone)]
pub enum Sent {
    /// Never empty, and the likeliest first.
    Programs(Vec<Candidate>),
    /// [`Verdict::NotSubmitted`], or [`Verdict::NotJudged`] if the file could not be read.
    Unusable(Verdict, Skipped),
    Nothing,
    /// On the roster, and not in any download.
    Absent,
}

impl Sent {
    pub fn candidates(&self) -> &[Candidate] {
        if let Self::Programs(all) = self {
            all
        } else {
            &[]
        }
    }

    pub fn to_build(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates().iter().filter(|it| !it.files.is_empty())
    }
    pub fn is_sent(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Absent)
    }
}

impl Sender {
    pub fn new(student: Student, origin: Origin, download: String, work: Vec<Sent>) -> Self {
        Self {
            student,
            other_ids: Vec::new(),
            origin,
            download,
            work,
            untried: Vec::new(),
            spares: Vec::new(),
            said_to_be: None,
        }
    }

    /// Grades these for the problem, and lists what it had as passed over.
    pub fn prefer(&mut self, problem: usize, mut programs: Vec<Candidate>) {
        self.untried
            .retain(|file| programs.iter().all(|it| it.paths[0] != file.path));
        let passed_over = self.work[problem].candidates().iter();
        programs.extend(passed_over.map(|it| Candidate {
            files: Vec::new(),
            faults: vec![crate::grading::choice::Merit::Chosen],
            ..it.clone()
        }));
        self.work[problem] = Sent::Programs(programs);
    }
    /// Whether both sent something for one problem, so that their work cannot be added up.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.work.iter().zip(&other.work)).any(|(a, b)| a.is_sent() && b.is_sent())
    }

    pub fn absorb(&mut self, other: Self) {
        self.untried.extend(other.untried);
        self.spares.extend(other.spares);
        for (problem, sent) in other.work.into_iter().enumerate() {
            match sent {
                Sent::Programs(programs) => self.prefer(problem, programs),
                Sent::Unusable(..) if self.work[problem].candidates().is_empty() => {
                    self.work[problem] = sent
                }
                _ => {}
            }
        }
    }
}

impl Class {
    /// All that are worth building, each with its problem.
    pub fn programs(&self) -> Vec<(usize, Submission)> {
        let mut programs = Vec::new();
        for sender in &self.senders {
            for (problem, sent) in sender.work.iter().enumerate() {
                programs.extend(
                    sent.to_build()
                        .map(|it| (problem, it.submission_of(&sender.student))),
                );
            }
        }
        programs
    }

    /// `judged` has a result for each of [`Self::programs`]. Returns one result for each student and
    /// problem, the files that played no part, and the review list.
    pub fn settle(
        self,
        judged: Vec<SubmissionResult>,
    ) -> (Vec<SubmissionResult>, Vec<Skipped>, Vec<Question>) {
        let (mut results, mut review, mut judged) = (Vec::new(), self.review, judged.into_iter());
        let (mut graded, mut reasons) = (HashSet::new(), HashMap::new());
        for Sender {
            student,
            work,
            origin,
            untried,
            ..
        } in self.senders
        {
            let first = results.len();
            for (problem, sent) in work.into_iter().enumerate() {
                let unscored = |verdict, why| {
                    SubmissionResult::unscored(student.clone(), problem, verdict, why)
                };
                match sent {
                    Sent::Programs(all) => {
                        let own = all
                            .iter()
                            .map(|it| (!it.files.is_empty()).then(|| judged.next())?);
                        let Some(chosen) = crate::grading::choice::choose(
                            &all,
                            own.collect(),
                            origin == Origin::Typed,
                        ) else {
                            continue;
                        };
                        graded.extend(chosen.graded);
                        reasons.extend(
                            chosen
                                .passed_over
                                .into_iter()
                                .rev()
                                .map(|it| (it.path, it.reason)),
                        );
                        review.extend(chosen.question);
                        results.push(chosen.result);
                    }
                    Sent::Unusable(
                        verdict,
                        Skipped {
                            path,
                            reason: Text { en, ro },
                        },
                    ) => {
                        let why = text!(
                            "{path} was not graded: {en}",
                            "{path} nu se evaluează: {ro}"
                        );
                        results.push(SubmissionResult {
                            source: path,
                            ..unscored(verdict, why)
                        });
                    }
                    Sent::Nothing => results.push(unscored(
                        Verdict::NotSubmitted,
                        text!(
                            "no source was sent for this problem",
                            "nu a fost trimisă nicio sursă pentru această problemă",
                        ),
                    )),
                    Sent::Absent => results.push(unscored(
                        Verdict::NotSubmitted,
                        text!("nothing was sent", "nu a trimis nimic"),
                    )),
                }
            }
            let failed = results[first..]
                .iter()
                .filter(|it| it.verdict != Verdict::Accepted);
            let untried = untried.into_iter().take(failed.count());
            review.extend(untried.map(|file| Question::untried(&student, file)));
        }
        let skipped = self
            .leftovers
            .into_iter()
            .filter(|it| !graded.contains(&it.path));
        let skipped = skipped.map(|it| Skipped {
            reason: reasons.remove(&it.path).unwrap_or(it.reason),
            path: it.path,
        });
        (results, skipped.collect(), review)
    }

    /// As [`Self::settle`], as if every program built.
    pub fn settle_unbuilt(self) -> (Vec<SubmissionResult>, Vec<Skipped>) {
        let unbuilt = |(problem, it): (usize, Submission)| SubmissionResult {
            files: it.files,
            ..SubmissionResult::unscored(it.student, problem, Verdict::NotJudged, Text::default())
        };
        let judged = self.programs().into_iter().map(unbuilt).collect();
        let (results, skipped, _) = self.settle(judged);
        (results, skipped)
    }

    /// Each sender's likeliest programs, for a command that builds nothing.
    pub fn likeliest(&self) -> Vec<Submission> {
        let programs = self.senders.iter().flat_map(|sender| {
            let first = sender.work.iter().filter_map(|sent| sent.to_build().next());
            first.map(|it| it.submission_of(&sender.student))
        });
        programs.collect()
    }
}

/// A key that lists students as a register does.
pub fn order(student: &Student) -> impl Ord + use<> {
    let id = student.id.as_deref().map(natural);
    (natural(&student.name), id, student.clone())
}
