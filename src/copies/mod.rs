//! Finds the groups of programs that look copied. Any text is accepted, whether or not it compiles.
//!
//! `views` describes a program as three sets of traits, `index` finds who shares them, `scoring`
//! weighs that, and `evidence` puts it in words. For the view of its structure, a source goes through
//! `lexer`, `dialect` and `program` to become statements that no longer show how it was written;
//! `counting` and `inlining` undo two more kinds of disguise, `pruning` drops the statements that do
//! nothing, and `profile` describes the rest.

mod counting;
mod dialect;
mod effects;
mod evidence;
mod expression;
mod index;
mod inlining;
mod lexer;
mod macros;
mod pair;
mod passages;
mod profile;
mod program;
mod pruning;
mod scoring;
#[cfg(test)]
mod tests;
mod tree;
mod views;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

pub use self::evidence::on_short_problems;
pub use self::pair::{Group, Passage, SimilarPair};
use self::profile::{Profile, hash};
use crate::language::{Language, Languages};
use crate::model::{PastWork, SourceFile, Submission, SubmissionResult};

const MAX_UNFLAGGED: usize = 500;
const MAX_WITH_PASSAGES: usize = 1000;

#[derive(Clone)]
pub struct Source<'a> {
    pub language: &'a Language,
    /// The main file, and then the others.
    pub text: String,
    /// Of each test and the wrong output that it got. They are told as evidence, and not scored.
    pub wrong_outputs: Vec<u64>,
    /// Work from earlier years is not compared with itself.
    is_past: bool,
}

impl<'a> Source<'a> {
    pub fn new(language: &'a Language, text: &str) -> Self {
        Self {
            language,
            text: text.replace("\r\n", "\n"),
            wrong_outputs: Vec::new(),
            is_past: false,
        }
    }

    fn of_files(languages: &'a Languages, language: &str, files: &[SourceFile]) -> Self {
        Self::new(
            languages.get_or_unknown(language),
            &crate::base::encoding::program_text(files),
        )
    }

    pub fn all(languages: &'a Languages, programs: &[Submission]) -> Vec<Self> {
        Vec::from_iter(
            programs
                .iter()
                .map(|it| Self::of_files(languages, &it.language, &it.files)),
        )
    }

    pub fn past(languages: &'a Languages, program: &Submission) -> Self {
        Self {
            is_past: true,
            ..Self::of_files(languages, &program.language, &program.files)
        }
    }

    /// Equal for files that are identical, however they were saved.
    fn identity(&self) -> &str {
        self.text.trim()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    OfClass,
    /// Whoever names two files alone asks how alike they are, however short.
    OfPair,
}

#[derive(Clone, Debug, Default)]
pub struct Copies {
    /// Highest first.
    pub pairs: Vec<SimilarPair>,
    /// The programs that flagged pairs link, in the order of their closest pairs.
    pub groups: Vec<Group>,
}

/// The flagged pairs and the groups among each problem's results. The positions of past work follow
/// those of the results.
pub fn flagged(
    results: &[Arc<SubmissionResult>],
    past: &[PastWork],
    starter: &[Submission],
    languages: &Languages,
) -> Copies {
    let mut by_problem = BTreeMap::<usize, (Vec<usize>, Vec<Source>)>::new();
    let programs = results
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.files.is_empty() && it.language != Submission::ANSWERS);
    for (position, result) in programs {
        let (positions, sources) = by_problem.entry(result.problem).or_default();
        let outputs = result
            .tests
            .iter()
            .enumerate()
            .filter_map(|(test, it)| Some(hash((test, it.failure.as_ref()?.output_hash?))));
        positions.push(position);
        sources.push(Source {
            wrong_outputs: outputs.collect(),
            ..Source::of_files(languages, &result.language, &result.files)
        });
    }
    for (position, PastWork { problem, program }) in (results.len()..).zip(past) {
        if let Some((positions, sources)) = by_problem.get_mut(problem) {
            positions.push(position);
            sources.push(Source::past(languages, program));
        }
    }
    let (starter, mut all) = (Source::all(languages, starter), Copies::default());
    for (positions, sources) in by_problem.values() {
        let (Copies { pairs, groups }, _) = compare(sources, &starter, Asked::OfClass);
        let placed = |pair: SimilarPair| SimilarPair {
            a: positions[pair.a],
            b: positions[pair.b],
            ..pair
        };
        all.pairs
            .extend(pairs.into_iter().filter(|it| it.flagged).map(placed));
        all.groups.extend(groups.into_iter().map(|group| Group {
            members: group.members.iter().map(|&at| positions[at]).collect(),
            closest: placed(group.closest),
            ..group
        }));
    }
    all.pairs.sort_by(SimilarPair::highest_first);
    all.groups
        .sort_by(|x, y| x.closest.highest_first(&y.closest));
    all
}

/// The groups, their flagged pairs and the 500 next, and whether the problem is too short to tell.
/// A large group has only the pairs that hold it together. Past sources have to come last.
///
/// Only sources in one language are paired, and C and C++ count as one.
pub fn compare(sources: &[Source], starter: &[Source], asked: Asked) -> (Copies, bool) {
    let scoring::Scores {
        mut pairs,
        is_short,
    } = scoring::score(sources, starter, asked);
    let count = pairs.partition_point(|it| it.flagged);
    let unflagged = Vec::from_iter(pairs.drain(count..).take(MAX_UNFLAGGED));

    let (group_of, mut members) = link(&mut pairs, sources.len());

    let given: HashSet<u64> = starter
        .iter()
        .flat_map(|it| Profile::of(it).marks)
        .map(|it| it.context)
        .collect();
    let (mut marks, mut groups) = (HashMap::new(), Vec::new());
    let witness = std::cell::LazyCell::new(|| evidence::Witness::new(sources, starter));
    for (rank, pair) in pairs.iter_mut().enumerate() {
        let mut members = std::mem::take(&mut members[group_of[pair.a]]);
        if rank < MAX_WITH_PASSAGES || !members.is_empty() {
            for at in [pair.a, pair.b] {
                marks
                    .entry(at)
                    .or_insert_with(|| Profile::of(&sources[at]).marks);
            }
            pair.passages = passages::between(&marks[&pair.a], &marks[&pair.b], &given);
        }
        if !members.is_empty() {
            members.sort_unstable();
            let mut texts = Vec::from_iter(members.iter().map(|&at| sources[at].identity()));
            texts.sort_unstable();
            let identical = texts
                .chunk_by(|a, b| a == b)
                .map(<[_]>::len)
                .max()
                .unwrap_or(1);
            let is_identical = identical == members.len();
            let mut evidence = witness.sentences(&members, pair, identical);
            if is_short && is_identical {
                evidence.push(on_short_problems());
            }
            groups.push(Group {
                is_identical,
                members,
                closest: pair.clone(),
                evidence,
            });
        }
    }
    pairs.extend(unflagged);
    (Copies { pairs, groups }, is_short)
}

/// Gives each program's group and each group's members, and drops the pairs that a large group can
/// do without.
fn link(pairs: &mut Vec<SimilarPair>, programs: usize) -> (Vec<usize>, Vec<Vec<usize>>) {
    let mut group_of = Vec::from_iter(0..programs);
    let mut members = Vec::from_iter(group_of.iter().map(|&at| vec![at]));
    let joins = Vec::from_iter(pairs.iter().map(|pair| {
        let mut ends = [group_of[pair.a], group_of[pair.b]];
        ends.sort_by_key(|&it| members[it].len());
        let [from, to] = ends;
        if from != to {
            let moved = std::mem::take(&mut members[from]);
            moved.iter().for_each(|&at| group_of[at] = to);
            members[to].extend(moved);
        }
        from != to
    }));
    let mut joins = joins.into_iter();
    pairs.retain(|pair| {
        joins.next() == Some(true) || members[group_of[pair.a]].len() <= index::PARTNERS
    });
    (group_of, members)
}
