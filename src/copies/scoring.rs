//! Scores each program against its likeliest partners, in time that is linear in the class.
//!
//! In each view a pair's likeness is the part of their traits that they share, with rare ones
//! weighing most. `docs/copies.md` gives the formula.

use std::collections::{HashMap, HashSet};

use super::views::{PLAIN, STRUCTURE, Views, WEIGHTS};
use super::{SimilarPair, Source};

const FLAGGED_FROM: f64 = 0.72;
/// How many later programs one is scored against.
pub const PARTNERS: usize = 32;
/// How many later holders of a trait are looked at in the search for partners.
const REACH: usize = 64;
/// How much the smaller program decides.
const SMALLER_SHARE: f64 = 0.3;
/// A problem is short if, in its usual language, the median program's plain traits weigh less.
const SHORT: f64 = 140.0;
const FEWEST_TO_TELL_SHORT: usize = 5;

type PerView = [f64; WEIGHTS.len()];

/// A trait that several programs have.
struct Shared {
    view: usize,
    weight: f64,
    holders: Vec<u32>,
}

pub struct Class<'a> {
    sources: &'a [Source<'a>],
    shared: Vec<Shared>,
    /// Each program's positions in `shared`, in order.
    held: Vec<Vec<u32>>,
    sizes: Vec<PerView>,
    /// Counted as unshared in every pair, so that a few matching lines are never enough.
    doubt: f64,
    /// Whether honest solutions are so short that they look alike.
    pub is_short: bool,
}

impl<'a> Class<'a> {
    pub fn new(sources: &'a [Source<'a>], starter: &[Source]) -> Self {
        let mut views = Vec::from_iter(sources.iter().map(Views::of));
        let starter = Vec::from_iter(starter.iter().map(Views::of));
        // Copies of a program are no sign that its traits are usual.
        let mut origins = HashSet::new();
        let counts = Vec::from_iter(views.iter().map(|it| origins.insert(it.origin)));
        let (mut shared, mut held) = (Vec::new(), vec![Vec::new(); sources.len()]);
        let mut sizes = vec![PerView::default(); sources.len()];
        for (view, _) in WEIGHTS.iter().enumerate() {
            let given: HashSet<_> = starter.iter().flat_map(|it| &it.traits[view]).collect();
            let mut all = Vec::new();
            for (at, program) in (0_u32..).zip(&mut views) {
                let own = std::mem::take(&mut program.traits[view]).into_iter();
                all.extend(own.filter(|it| !given.contains(it)).map(|it| (it, at)));
            }
            all.sort_unstable();
            for same in all.chunk_by(|a, b| a.0 == b.0) {
                let holders = Vec::from_iter(same.iter().map(|it| it.1));
                let weight = rarity(
                    holders.iter().filter(|&&at| counts[at as usize]).count(),
                    origins.len(),
                );
                for &at in &holders {
                    sizes[at as usize][view] += weight;
                    held[at as usize].extend((holders.len() > 1).then_some(shared.len() as u32));
                }
                shared.extend((holders.len() > 1).then_some(Shared {
                    view,
                    weight,
                    holders,
                }));
            }
        }
        let mut lengths = HashMap::<&str, Vec<f64>>::new();
        for at in (0..sources.len()).filter(|&at| counts[at]) {
            lengths
                .entry(&sources[at].language.syntax_name)
                .or_default()
                .push(sizes[at][PLAIN]);
        }
        let usual = lengths
            .into_iter()
            .max_by_key(|(language, all)| (all.len(), *language));
        let mut lengths = usual.unwrap_or_default().1;
        lengths.sort_by(f64::total_cmp);
        let is_short = lengths.len() >= FEWEST_TO_TELL_SHORT && lengths[lengths.len() / 2] < SHORT;
        // A larger class has more pairs, and so more that match by chance.
        let doubt = (origins.len().max(2) as f64).log2() * if is_short { 6.0 } else { 2.0 };
        Self {
            sources,
            shared,
            held,
            sizes,
            doubt,
            is_short,
        }
    }

    /// Highest first. Work from earlier years has to come last among the sources.
    pub fn pairs(&self) -> Vec<SimilarPair> {
        let (mut pairs, mut twins) = (Vec::new(), HashMap::new());
        let mut likeness = vec![0.0; self.sources.len()];
        for (a, source) in self.sources.iter().enumerate().rev() {
            let twin = twins.insert(source.identity(), a);
            if !source.is_past {
                let mut partners = self.partners(a, &mut likeness);
                partners.extend(twin.filter(|it| !partners.contains(it)));
                pairs.extend(partners.into_iter().filter_map(|b| self.pair(a, b)));
            }
        }
        pairs.sort_by(SimilarPair::highest_first);
        pairs
    }

    /// `likeness` is all zeros before and after.
    fn partners(&self, a: usize, likeness: &mut [f64]) -> Vec<usize> {
        let mut partners = Vec::new();
        for &id in &self.held[a] {
            let Shared {
                weight, holders, ..
            } = &self.shared[id as usize];
            let later = &holders[holders.partition_point(|&it| it as usize <= a)..];
            for b in later.iter().take(REACH).map(|&it| it as usize) {
                if likeness[b] == 0.0 {
                    partners.push(b);
                }
                likeness[b] += weight;
            }
        }
        let family = |at: usize| &self.sources[at].language.syntax_name;
        let share = |b: usize| {
            (
                std::mem::take(&mut likeness[b])
                    / (self.sizes[a][PLAIN] + self.sizes[b][PLAIN] + 1.0),
                b,
            )
        };
        let mut ranked = Vec::from_iter(
            partners
                .into_iter()
                .map(share)
                .filter(|it| family(it.1) == family(a)),
        );
        ranked.sort_by(|x, y| y.0.total_cmp(&x.0).then(x.1.cmp(&y.1)));
        ranked.into_iter().take(PARTNERS).map(|it| it.1).collect()
    }

    /// `None` if they share nothing of their own.
    fn pair(&self, a: usize, b: usize) -> Option<SimilarPair> {
        let (mut common, mut others) = (PerView::default(), self.held[b].iter().peekable());
        for id in &self.held[a] {
            while others.next_if(|&other| other < id).is_some() {}
            if others.peek() == Some(&id) {
                let Shared { view, weight, .. } = self.shared[*id as usize];
                common[view] += weight;
            }
        }
        // Untouched starter code gives the same wrong outputs.
        common[..WEIGHTS.len() - 1].iter().find(|&&it| it > 0.0)?;
        let unlike = WEIGHTS.iter().enumerate().map(|(view, weight)| {
            let (x, y) = (self.sizes[a][view], self.sizes[b][view]);
            let size = SMALLER_SHARE * x.min(y) + (1.0 - SMALLER_SHARE) * x.max(y);
            1.0 - weight * common[view] / (size + self.doubt)
        });
        // A thorough disguise leaves only the structure, and may pad it with code that runs.
        let (x, y) = (self.sizes[a][STRUCTURE], self.sizes[b][STRUCTURE]);
        let size = SMALLER_SHARE * x.max(y) + (1.0 - SMALLER_SHARE) * x.min(y);
        let disguised = common[STRUCTURE] / (size + self.doubt / 2.0);
        let identical = self.sources[a].identity() == self.sources[b].identity();
        let score = match identical {
            true => 1.0,
            false => (disguised.max(1.0 - unlike.product::<f64>()) * 1000.0).round() / 1000.0,
        };
        Some(SimilarPair {
            a,
            b,
            score,
            flagged: score >= FLAGGED_FROM,
            passages: Vec::new(),
        })
    }
}

/// 1 for a trait that at most two programs have, falling towards 0 for one that all have.
fn rarity(holders: usize, class: usize) -> f64 {
    // A handful of files says little about what is usual, so some unlike ones are imagined.
    let class = class as f64 + 4.0;
    (class / holders.max(2) as f64).ln() / (class / 2.0).ln()
}
