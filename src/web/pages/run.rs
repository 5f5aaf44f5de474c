//! The run box of a problem's page: an input, and what the program made of it.

use askama::Template;

use super::typed;
use crate::authoring::own_input::OwnRun;
use crate::base::{Data, encoding};
use crate::contest::{OrRefusal, Refusal, Upload};
use crate::judge::MAX_SHOWN_BYTES;
use crate::model::{Text, Verdict, text};
use crate::report::html::{Findings, Translator};
use crate::report::invisible::Outputs;
use crate::report::units;
use crate::web::context::RequestContext;

#[derive(Template)]
#[template(path = "outcome.html")]
pub struct Outcome {
    t: Translator,
    /// For the box. Empty if the input is too long for it.
    pub input: String,
    note: Option<Text>,
    run: Option<OwnRun>,
    /// Those of the run, as markup.
    findings: String,
}

pub fn is_asked(context: &RequestContext) -> bool {
    ["run", "search", "test"]
        .iter()
        .any(|it| context.form.get(it).is_some())
}

/// The input of the test that the visitor names, if she may see it.
fn named_test(context: &RequestContext, problem: usize) -> OrRefusal<Option<Data>> {
    let Some(at) = context
        .form
        .number::<usize>("test")
        .or(context.query.number("test"))
    else {
        return Ok(None);
    };
    let (suite, is_open) = (
        &context.contest().problem(problem)?.suite,
        context
            .contest()
            .access_to(context.member()?, problem)?
            .sees_solutions,
    );
    let is_shown = |test: &&crate::problem::Test| {
        is_open || (test.example && suite.problem.io != crate::model::Io::Interactive)
    };
    Ok(Some(
        suite
            .tests
            .get(at)
            .filter(is_shown)
            .ok_or(Refusal::NotFound)?
            .input
            .clone(),
    ))
}

impl Outcome {
    /// Nothing has been run.
    pub fn before(context: &RequestContext, problem: usize) -> OrRefusal<Self> {
        Self::of(
            context,
            &named_test(context, problem)?.unwrap_or_else(|| typed(context, "input").into()),
        )
    }

    fn of(context: &RequestContext, input: &Data) -> OrRefusal<Self> {
        let (size, t) = (input.size()?, context.t);
        let shown = units::size(size);
        Ok(match size <= MAX_SHOWN_BYTES {
            true => Self {
                t,
                input: encoding::decode(&input.read()?),
                note: None,
                run: None,
                findings: String::new(),
            },
            false => Self {
                t,
                input: String::new(),
                run: None,
                findings: String::new(),
                note: Some(text!(
                    "This input has {shown}, which is too long for the box.",
                    "Această intrare are {shown}, prea mult ca să încapă în căsuță."
                )),
            },
        })
    }
}

pub fn carry_out(context: &RequestContext, problem: usize, upload: Upload) -> OrRefusal<Outcome> {
    let (contest, account) = (context.contest(), context.member()?);
    let mut input = named_test(context, problem)?.unwrap_or_else(|| typed(context, "input").into());
    let mut note = None;
    if context.form.get("search").is_some() {
        let searched = contest.search(account, upload)?;
        let tried = searched.tried;
        match (searched.found, searched.halted) {
            (Some(found), _) => {
                input = found.input.into();
                note = Some(text!(
                    "The smallest failing input, of {tried} that were tried:",
                    "Cea mai mică intrare pe care pică, dintre cele încercate ({tried}):"
                ));
            }
            (None, Some(_)) => input = contest.problem(problem)?.suite.tests[0].input.clone(),
            (None, None) => {
                let note = text!(
                    "No failing input was found among {tried}. It may still fail on others.",
                    "Nu pică pe nicio intrare încercată ({tried}). Poate totuși să pice pe altele."
                );
                return Ok(Outcome {
                    note: Some(note),
                    ..Outcome::of(context, &input)?
                });
            }
        }
    }
    let (run, outcome) = (
        contest.run_input(account, upload, &input)?,
        Outcome::of(context, &input)?,
    );
    if run.verdict == Some(Verdict::NotJudged) && !account.is_teacher && !context.is_alone() {
        return Err(anyhow::Error::from(run.reason).into());
    }
    let findings = Findings::new(context.t, contest.all_languages(), &run.trial.result);
    Ok(Outcome {
        findings: findings.render().map_err(anyhow::Error::from)?,
        run: Some(run),
        note: outcome.note.clone().or(note),
        ..outcome
    })
}
