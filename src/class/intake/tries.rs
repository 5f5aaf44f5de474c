//! Lists a student's tries. Each was handed in by itself, so none is a part or a rival of another.

use std::collections::BTreeMap;

use super::candidates::{self, Listed};
use super::owned_file::OwnedFile;
use super::problems::Problems;
use crate::class::Sent;
use crate::model::Verdict;

/// The latest comes first. One that cannot be read may be her best, so it keeps that problem unjudged.
pub fn list<'a>(
    files: &[&'a OwnedFile<'a>],
    problems: &Problems,
    options: &super::Options,
) -> Listed {
    let mut tries: BTreeMap<_, Vec<&OwnedFile>> = BTreeMap::new();
    for &file in files {
        tries
            .entry((file.listed_try, file.problem))
            .or_default()
            .push(file);
    }
    let mut all = Listed {
        work: vec![Sent::Nothing; problems.count()],
        untried: Vec::new(),
        nameable: Vec::new(),
    };
    for ((attempt, _), files) in tries.into_iter().rev() {
        let one = candidates::list(&files, &[], problems, options);
        all.nameable.extend(one.nameable);
        for (known, mut sent) in all.work.iter_mut().zip(one.work) {
            for program in sent.candidates_mut() {
                program.attempt = attempt;
                program.faults.clear();
            }
            match (&mut *known, sent) {
                (Sent::Unusable(Verdict::NotJudged, _), _) | (_, Sent::Nothing) => {}
                (Sent::Programs(later), Sent::Programs(programs)) => later.extend(programs),
                (Sent::Programs(_), Sent::Unusable(Verdict::NotSubmitted, file)) => {
                    all.untried.push(file)
                }
                (_, sent) => *known = sent,
            }
        }
    }
    all
}
