//! A contest's `sources.zip`: a folder for each student, with the program that counts for each problem.
//!
//! Her other tries are in a hidden folder, which `cairn grade` passes over. `hand-ins.json` says whose
//! each program is and carries the appeals, so grading the zip gives the contest's scores.

use std::collections::HashMap;

use super::context::RequestContext;
use crate::class::hand_ins::{self, HandIn, HandIns};
use crate::contest::{Contest, OrRefusal};
use crate::grading::{Grading, JudgedWork, MarkedWork, StudentRow};
use crate::model::{Lang, SourceFile, Text};
use crate::report::bundle;
use crate::report::html::FileNames;
use crate::report::sheet::{self, Cell};

pub fn zip(context: &RequestContext) -> OrRefusal<Vec<u8>> {
    let (contest, grading) = (context.contest(), context.contest().grading(None, false)?);
    let (mut names, mut owners) = (FileNames::default(), contest.owners()?);
    let (mut folders, mut students, mut files) = (HashMap::new(), Vec::new(), Vec::new());
    for account in contest.students()? {
        let folder = names.claim_folder(&account.as_student());
        if let Some(at) = grading.position(&account.as_student()) {
            let row = &grading.students[at];
            let programs = Vec::from_iter(
                grading.judged.students[at]
                    .works
                    .iter()
                    .flat_map(|it| programs(contest, &folder, it)),
            );
            let owner = owners.remove(&account.id).unwrap_or(account.as_student());
            students.push(HandIn {
                id: owner.id,
                name: owner.name,
                class: account.class,
                files: programs.iter().map(|(listed, _)| listed.clone()).collect(),
                changes: changes(&grading, row),
                ..HandIn::default()
            });
            files.extend(programs);
        }
        folders.insert(account.id, folder);
    }
    let table = sheet::to_csv(adjustments(&grading, context.t.0))?;
    let list = HandIns::new(None, students);
    let tries = contest.submissions(context.teacher()?, Default::default(), u32::MAX)?;
    Ok(bundle::in_zip(|put| {
        put(hand_ins::FILE_NAME, &|out| {
            Ok(serde_json::to_writer_pretty(out, &list)?)
        })?;
        put("adjustments.csv", &|out| Ok(out.write_all(&table)?))?;
        for (listed, file) in &files {
            put(&listed.path, &|out| Ok(out.write_all(&file.bytes)?))?;
        }
        for (sent, folder) in tries
            .iter()
            .filter_map(|it| Some((it, folders.get(&it.account)?)))
        {
            let name = file_name(contest, sent.problem, &sent.language, &sent.file_name);
            put(&format!("{folder}/.tries/{}-{name}", sent.id), &|out| {
                Ok(out.write_all(&contest.source(sent)?)?)
            })?;
        }
        Ok(Ok(()))
    })?)
}

fn programs<'a>(
    contest: &Contest,
    folder: &str,
    work: &'a JudgedWork,
) -> Vec<(hand_ins::File, &'a SourceFile)> {
    let result = &work.result;
    let listed = |file: &SourceFile| hand_ins::File {
        path: format!(
            "{folder}/{}",
            file_name(contest, result.problem, &result.language, &file.name)
        ),
        problem: Some(contest.problems()[result.problem].summary.name.clone()),
        sent: work.arrival.timestamp(),
        ..hand_ins::File::default()
    };
    result
        .files
        .iter()
        .map(|file| (listed(file), file))
        .collect()
}

/// After the problem. Answers have no language, and keep their own name in a folder.
fn file_name(contest: &Contest, problem: usize, language: &str, sent: &str) -> String {
    let name = &contest.problems()[problem].summary.name;
    match contest
        .all_languages()
        .get(language)
        .and_then(|it| it.extensions.first())
    {
        Some(ending) => format!("{name}.{ending}"),
        None => {
            let plain = sent.replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
            format!("{name}/{}", plain.trim_start_matches('.'))
        }
    }
}

fn changes(grading: &Grading, row: &StudentRow) -> Vec<hand_ins::Change> {
    let change = |work: &MarkedWork| hand_ins::Change {
        problem: grading.problems()[work.result.problem].name.clone(),
        points: work.marking.changes.last().map(|it| it.after),
        reason: Text::join(
            work.marking.changes.iter().map(|it| it.reason.clone()),
            "; ",
        ),
        comment: work.marking.comments.first().map(|it| it.text.clone()),
    };
    let changes = row.works.iter().map(change);
    changes
        .filter(|it| it.points.is_some() || it.comment.is_some())
        .collect()
}

/// The same points as a table that a teacher can read, edit and give to `--adjust`.
fn adjustments(grading: &Grading, lang: Lang) -> Vec<Vec<Cell>> {
    let mut table = vec![
        ["student", "problem", "points", "comment"]
            .map(Cell::text)
            .into(),
    ];
    for row in &grading.students {
        for work in &row.works {
            let score = work.score.or(work.marking.so_far);
            if score == work.result.score {
                continue;
            }
            table.push(vec![
                Cell::text(&row.label),
                Cell::text(&grading.problems()[work.result.problem].name),
                Cell::number(score),
                Cell::text(work.marking.reason().unwrap_or_default().get(lang)),
            ]);
        }
    }
    table
}
