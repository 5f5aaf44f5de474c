//! Notices when something has changed under the adjustments. A hidden file beside them remembers
//! what each row was first applied to.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Adjustment, Decisions, InGroup, Worth};
use crate::base::tree;
use crate::grading::{JudgedClass, shown};
use crate::model::{Decimal, Doubt, Question, SubmissionResult, Text, Verdict, text};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    format_version: u32,
    /// By a hash of the row: a hash of the work, and its judged score. Rows that are gone are kept,
    /// since another class may be graded with the same file.
    rows: BTreeMap<String, (String, Option<f64>)>,
    /// A hash of the workbook that this table took over from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    workbook: Option<String>,
}

/// A row that the pages have written.
pub struct Rewrite {
    /// The row whose decision it carries on. `None` if the teacher has just decided it, on the work as it is.
    pub old: Option<Adjustment>,
    pub new: Adjustment,
}

impl Seen {
    fn beside(table: &Path) -> Self {
        let bytes = fs::read(path_beside(table)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or(Self {
            format_version: FORMAT_VERSION,
            ..Self::default()
        })
    }

    fn save(&self, table: &Path) {
        if self.format_version <= FORMAT_VERSION {
            // In a folder that cannot be written, the adjustments still apply.
            let _ = tree::replace(
                &path_beside(table),
                &serde_json::to_vec(self).unwrap_or_default(),
            );
        }
    }

    /// Keeps a rewritten row from passing for a new one, and a new one from passing for one that was
    /// removed. The table is read from `from` and saved as `to`.
    pub fn follow(from: &Path, to: &Path, rewrites: &[Rewrite], problems: &[Worth]) {
        let before = Self::beside(from);
        let mut after = before.clone();
        for Rewrite { old, new } in rewrites {
            for (at, Worth { problem, .. }) in problems.iter().enumerate() {
                let seen = old
                    .as_ref()
                    .and_then(|it| before.rows.get(&key(it, problem)));
                match seen {
                    _ if !new.covers(at) => {}
                    Some(seen) => {
                        after.rows.insert(key(new, problem), seen.clone());
                    }
                    None => {
                        after.rows.remove(&key(new, problem));
                    }
                }
            }
        }
        if after != Self::beside(to) {
            after.save(to);
        }
    }

    /// Reads what was seen beside the table, and adds what is new.
    pub(super) fn update(table: &Path, decisions: &Decisions, judged: &JudgedClass) -> Self {
        let old = Self::beside(table);
        let mut new = old.clone();
        new.workbook = workbook_hash(table).map(|now| old.workbook.clone().unwrap_or(now));
        for result in judged.results() {
            let problem = &judged.problems[result.problem].name;
            for row in decisions.on(&result.student, result.problem) {
                new.rows
                    .entry(key(row, problem))
                    .or_insert_with(|| (work_hash(result), result.score));
            }
        }
        for row in decisions
            .general
            .iter()
            .filter(|row| row.closes(Doubt::ZERO))
        {
            let own = hash(&(&row.comment, &row.reviewed, row.problem));
            if new.rows.insert(own, Default::default()).is_none() {
                new.rows.extend(
                    judged
                        .results()
                        .map(|it| (left_key(row, it), Default::default())),
                );
            }
        }
        if new != old {
            new.save(table);
        }
        new
    }

    /// Asks about a row that was written for other work than this.
    pub fn change(
        &self,
        row: &Adjustment,
        result: &SubmissionResult,
        problem: &str,
    ) -> Option<Question> {
        let (work, score) = self.rows.get(&key(row, problem))?;
        if !row.changes_a_mark() && row.reviewed.is_empty() {
            let line = row.line.filter(|_| *work != work_hash(result))?;
            let fact = text!(
                "The program has changed since you commented on its line {line}.",
                "Programul s-a schimbat de când i-ați comentat linia {line}."
            );
            return Some(Question::about(result, Doubt::Changed(row.row), fact));
        }
        // A compiler that is missing today is no change to the work.
        let has_other_score =
            result.verdict != Verdict::NotJudged && score.is_some() && *score != result.score;
        // A manual group is marked on the program, whatever the tests make of it.
        let has_other_score = has_other_score && row.in_group.is_none();
        if !has_other_score && *work == work_hash(result) {
            return None;
        }
        let [before, after] = [*score, result.score]
            .map(|it| Decimal(it.map_or("-".into(), |it| shown(it).to_string())));
        Some(Question::about(
            result,
            Doubt::Changed(row.row),
            text!(
                "The work or its result has changed since you adjusted it: it was judged at {before}, and now at {after}.",
                "Lucrarea sau rezultatul ei s-a schimbat de când ați ajustat-o: era evaluată la {before:#}, iar acum la {after:#}."
            ),
        ))
    }

    /// Whether the row was first applied to another program than this.
    pub fn was_for_other_work(
        &self,
        row: &Adjustment,
        result: &SubmissionResult,
        problem: &str,
    ) -> bool {
        let seen = self.rows.get(&key(row, problem));
        seen.is_some_and(|(work, _)| *work != work_hash(result))
    }

    /// Whether this program was there when a row about the whole class left its zeros as they were.
    pub fn has_left(&self, row: &Adjustment, result: &SubmissionResult) -> bool {
        row.closes(Doubt::ZERO)
            && row.covers(result.problem)
            && self.rows.contains_key(&left_key(row, result))
    }

    pub fn edited_workbook(&self, table: &Path) -> Option<Text> {
        let workbook = workbook_beside(table).filter(|_| workbook_hash(table) != self.workbook)?;
        let (workbook, table) = (
            workbook.file_name()?.display(),
            table.file_name()?.display(),
        );
        Some(text!(
            "{workbook} has been edited, but the adjustments that count are in {table}. Make those changes there, and then delete or rename {workbook}",
            "{workbook} a fost modificat, dar ajustările care contează sunt în {table}. Faceți acolo acele modificări, apoi ștergeți sau redenumiți {workbook}"
        ))
    }
}

/// The pages leave a workbook whole, and go on in `NAME.csv` or `NAME.2.csv` beside it.
pub fn workbook_beside(table: &Path) -> Option<PathBuf> {
    let unnumbered = table.with_extension("");
    let names =
        [table, &unnumbered].map(|it| ["xlsx", "XLSX"].map(|ending| it.with_extension(ending)));
    let is_csv = table
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
    names
        .into_iter()
        .flatten()
        .find(|it| is_csv && it.is_file())
}

fn workbook_hash(table: &Path) -> Option<String> {
    Some(hash(&fs::read(workbook_beside(table)?).ok()?))
}

fn path_beside(table: &Path) -> PathBuf {
    let name = table.file_name().unwrap_or_default().to_string_lossy();
    table.with_file_name(format!(".{name}.seen.json"))
}

fn key(row: &Adjustment, problem: &str) -> String {
    let penalty = row.penalty.map(|it| it.to_string());
    let pardons = Vec::from_iter(row.forgive.iter().map(|it| *it as u8));
    let fields = (
        &row.student,
        problem,
        row.points,
        penalty,
        &row.comment,
        pardons,
        &row.reviewed,
    );
    if let Some(InGroup {
        group,
        points,
        deduction,
    }) = &row.in_group
    {
        let deduction = deduction.as_ref().map(|it| (it.points, &it.words));
        return hash(&(fields, group, points, deduction));
    }
    match row.line {
        Some(line) if !row.changes_a_mark() && row.reviewed.is_empty() => hash(&(fields, line)),
        _ => hash(&fields),
    }
}

fn left_key(row: &Adjustment, result: &SubmissionResult) -> String {
    hash(&(&row.comment, &row.reviewed, work_hash(result)))
}

/// Stands for the files that were graded.
pub fn work_hash(result: &SubmissionResult) -> String {
    hash(&Vec::from_iter(result.files.iter().map(|it| &it.bytes)))
}

fn hash(value: &impl Serialize) -> String {
    let bytes = postcard::to_stdvec(value).unwrap_or_default();
    format!("{:.16}", blake3::hash(&bytes).to_hex())
}
