//! The teacher's reports. No freeze applies to them.

use axum::extract::Path;
use axum::response::Response;

use super::context::RequestContext;
use super::replies::download;
use crate::contest::{Access, Contest, OrRefusal, Refusal, Scoring};
use crate::grading::Scale;
use crate::grading::privacy::Secrecy;
use crate::model::text;
use crate::report::bundle::{self, File};
use crate::report::html::Options;
use crate::report::sheet::{self, Cell};

pub const ARCHIVE: &str = "results.zip";
pub const SOURCES: &str = "sources.zip";
pub const STANDINGS: &str = "standings.csv";

/// The students' pages hide what the site hides from any of them.
pub async fn report(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let contest = context.contest();
    let options = Options {
        lang: context.t.0,
        secrecy: if contest.public_access()?.sees_tests {
            Secrecy::Show
        } else {
            Secrecy::Hide
        },
    };
    let scale = scale(&context)?;
    let grading = || contest.grading(scale, context.query.text("by") == "solved");
    let body = match name.as_str() {
        STANDINGS => standings(contest)?,
        SOURCES => super::sources::zip(&context)?,
        ARCHIVE => {
            let (standings, grading) = (standings(contest)?, grading()?);
            bundle::in_zip(|put| {
                put(STANDINGS, &|out| Ok(out.write_all(&standings)?))?;
                bundle::each(&grading, &options, &|_| {}, put)
            })?
        }
        _ => {
            let file = File::ALL.into_iter().find(|file| file.name() == name);
            let (file, mut body) = (file.ok_or(Refusal::NotFound)?, Vec::new());
            file.write(&mut body, &grading()?, &options)?;
            body
        }
    };
    Ok(download(&name, body))
}

fn scale(context: &RequestContext) -> OrRefusal<Option<Scale>> {
    match context.query.number("scale") {
        None if !context.query.text("scale").is_empty() => Err(Refusal::Malformed(text!(
            "Give the highest mark as a number, such as 10, or leave it empty.",
            "Scrieți nota maximă ca număr, de exemplu 10, sau lăsați câmpul gol.",
        ))),
        scale => Ok(scale),
    }
}

fn standings(contest: &Contest) -> OrRefusal<Vec<u8>> {
    let scoring = contest.rules.scoring;
    let problems = contest
        .problems()
        .iter()
        .map(|problem| problem.summary.name.as_str());
    let header = ["rank", "student", "score", "penalty", "pending"].into_iter();
    let mut table = vec![header.chain(problems).map(Cell::text).collect()];
    for row in &contest.board(Access::TEACHERS)?.rows {
        let pending = row.cells.iter().map(|cell| cell.pending).sum::<u32>();
        let mut line = vec![
            Cell::Number(row.rank as f64),
            Cell::text(&row.name),
            Cell::Number(row.score),
            Cell::number((scoring == Scoring::Icpc).then_some(row.penalty as f64)),
            Cell::Number(pending.into()),
        ];
        line.extend(
            row.cells
                .iter()
                .map(|cell| Cell::number(cell.score(scoring))),
        );
        table.push(line);
    }
    Ok(sheet::to_csv(table)?)
}
