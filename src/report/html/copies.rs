//! Groups of sources that look alike, with the closest two side by side. It is evidence for the teacher to weigh.

use askama::Template;

use super::Translator;
use super::listing::Listing;
use crate::base::encoding::program_text;
use crate::copies::SimilarPair;
use crate::grading::Grading;
use crate::language::Languages;
use crate::report::named::NamedResult;
use crate::report::own_names::OwnNames;

/// The problems share these, and further groups are only named.
const MAX_SHOWN: usize = 50;

#[derive(Template)]
#[template(path = "copies.html")]
pub struct Copies<'a> {
    t: Translator,
    groups: Vec<Entry<'a>>,
}

struct Entry<'a> {
    problem: &'a str,
    members: Vec<NamedResult<'a>>,
    percent: f64,
    evidence: String,
    sources: Vec<Listing>,
}

impl<'a> Copies<'a> {
    /// `entries` holds every result of the grading.
    pub fn new(t: Translator, grading: &'a Grading, entries: &[NamedResult<'a>]) -> Self {
        let mut room =
            vec![MAX_SHOWN.div_ceil(grading.problems.len().max(1)); grading.problems.len()];
        let groups = grading.copies.groups.iter().map(|group| {
            let (pair, mut sources) = (&group.closest, Vec::new());
            let problem = grading.results[pair.a].problem;
            if room[problem] > 0 {
                room[problem] -= 1;
                let two = [pair.a, pair.b].map(|at| entries[at].clone());
                sources = side_by_side(t, &grading.setup.languages, pair, &two).into();
            }
            Entry {
                problem: &grading.problems[problem].name,
                members: group
                    .members
                    .iter()
                    .map(|&at| entries[at].clone())
                    .collect(),
                percent: pair.percent(),
                evidence: group.words(t.0),
                sources,
            }
        });
        Self {
            t,
            groups: groups.collect(),
        }
    }
}

pub fn side_by_side(
    t: Translator,
    languages: &Languages,
    pair: &SimilarPair,
    entries: &[NamedResult; 2],
) -> [Listing; 2] {
    let [mut left, mut right] = entries.each_ref().map(|NamedResult { result, name, .. }| {
        let language = languages.get_or_unknown(&result.language);
        Listing::source(
            t,
            &format!("{name}: {}", OwnNames::new(languages, result).main()),
            language,
            program_text(&result.files).as_bytes(),
        )
    });
    for (number, passage) in (1_u32..).zip(&pair.passages) {
        left.mark(passage.a.clone(), &number.to_string());
        right.mark(passage.b.clone(), &number.to_string());
    }
    [left, right]
}
