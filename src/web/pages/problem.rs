//! A problem's page: its statement, beside a place to write, run and send a program.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::assignments::Terms;
use super::history::History;
use super::result::ResultPanel;
use super::run::{self, Outcome};
use super::{Life, again, page, typed};
use crate::base::{InField, encoding};
use crate::contest::{
    Account, Filter, OrRefusal, Refusal, Sending, SubmissionInfo, Upload, appeals,
};
use crate::language::Language;
use crate::model::{Io, ProblemSummary, text};
use crate::report::html::{self, Translator};
use crate::report::{bundle, units};
use crate::web::context::RequestContext;
use crate::web::redacted::Redacted;
use crate::web::replies::{download, go_to, json};

const MAX_LISTED: u32 = 10;
const MAX_EXAMPLES: usize = 6;

#[derive(Template)]
#[template(path = "problem.html")]
struct View<'a> {
    context: &'a RequestContext,
    t: Translator,
    problem: &'a ProblemSummary,
    key: &'a str,
    statement: &'a str,
    /// On a term's site.
    terms: Option<Terms<'a>>,
    is_over: bool,
    is_upsolving: bool,
    /// The teacher's word on her points.
    appeal: Option<String>,
    /// The id of her last submission. The same program, sent twice after that one, is one submission.
    last_try: i64,
    /// Right answers may be shown.
    is_open: bool,
    has_game: bool,
    has_editorial: bool,
    languages: Vec<&'a Language>,
    error: Option<String>,
    /// What was just typed, or else her last program.
    source: String,
    language: &'a str,
    /// Under which earlier releases had the browser keep her draft.
    draft_key: String,
    /// Positions among the tests.
    examples: Vec<usize>,
    outcome: Outcome,
    latest: Option<ResultPanel<'a>>,
    history: History<'a>,
    has_more_tries: bool,
}

pub fn position(context: &RequestContext, name: &str) -> OrRefusal<usize> {
    context
        .contest()
        .find_problem(context.member()?, name)
        .map_err(|refusal| match refusal {
            Refusal::UnknownProblem { .. } => Refusal::NotFound,
            refusal => refusal,
        })
}

pub async fn show(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let outcome = Outcome::before(&context, position(&context, &name)?)?;
    form(&context, &name, outcome, None)
}

/// The newest first.
pub fn tries(
    context: &RequestContext,
    account: i64,
    problem: usize,
    most: u32,
) -> OrRefusal<Vec<SubmissionInfo>> {
    let own = Filter {
        account: Some(account),
        problem: Some(problem),
        ..Filter::default()
    };
    context.contest().submissions(context.member()?, own, most)
}

fn last_source(context: &RequestContext, account: &Account, problem: usize) -> OrRefusal<String> {
    let last = tries(context, account.id, problem, 1)?.pop();
    Ok(encoding::decode(
        &last
            .map(|it| context.contest().source(&it))
            .transpose()?
            .unwrap_or_default(),
    ))
}

fn form(
    context: &RequestContext,
    name: &str,
    outcome: Outcome,
    error: Option<String>,
) -> OrRefusal<Response> {
    let (contest, account, t) = (context.contest(), context.member()?, context.t);
    let position = position(context, name)?;
    let task = contest.problem(position)?;
    let (whole, problem) = (&task.suite.problem, &task.summary);
    let mut tries = tries(context, account.id, position, MAX_LISTED + 1)?;
    let has_more_tries = tries.drain(tries.len().min(MAX_LISTED as usize)..).count() > 0;
    let latest = tries
        .first()
        .map(|it| Redacted::find(context, it.id))
        .transpose()?;
    let access = contest.access_to(account, position)?;
    let assignment = contest.own_assignment(account, position)?;
    let is_open = access.sees_solutions;
    let is_example =
        |&at: &usize| problem.tests[at].example && (is_open || problem.io != Io::Interactive);
    let appeal = contest
        .appeals()?
        .remove(&(account.id, position))
        .filter(|_| access.sees_scores)
        .map(|it| t.read(&appeals::summary(&it.adjustment)));
    let view = View {
        context,
        t,
        problem,
        statement: super::statement::html(task)?.get(t.0),
        key: &task.key,
        terms: assignment
            .as_ref()
            .and_then(|it| Terms::new(t, it, position)),
        is_over: access.sending == Sending::Refused && !contest.is_term(),
        is_upsolving: access.sending == Sending::Upsolving,
        appeal,
        last_try: tries.first().map_or(0, |it| it.id),
        is_open,
        has_game: is_open && whole.game().is_some(),
        has_editorial: is_open && whole.editorial.is_some(),
        languages: contest.languages().collect(),
        error,
        source: match context.is_reading {
            true => last_source(context, account, position)?,
            false => typed(context, "source"),
        },
        language: context.form.text("language"),
        draft_key: format!("cairn {} {} {}", contest.instance, account.id, task.key),
        examples: (0..problem.tests.len())
            .filter(is_example)
            .take(MAX_EXAMPLES)
            .collect(),
        outcome,
        latest: latest
            .as_ref()
            .map(|it| ResultPanel::new(context, it, true))
            .transpose()?,
        history: History::narrow(context, tries),
        has_more_tries,
    };
    page(context, view.problem.title.get(t.0), Life::Live, &view)
}

/// An output-only task is solved from its inputs. No other gives them away.
pub async fn inputs(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let suite = &context.contest().problem(position(&context, &name)?)?.suite;
    if suite.problem.io != Io::OutputOnly {
        return Err(Refusal::NotFound);
    }
    let zip = bundle::in_zip(|put| {
        for test in &suite.tests {
            put(&format!("{}.in", test.name), &|out| {
                Ok(std::io::copy(&mut test.input.open()?, out).map(drop)?)
            })?;
        }
        Ok(Ok(()))
    });
    Ok(download(&format!("{name}-inputs.zip"), zip?))
}

#[derive(Template)]
#[template(path = "editorial.html")]
struct Editorial<'a> {
    t: Translator,
    problem: &'a ProblemSummary,
    key: &'a str,
    /// HTML. `None` until she has solved the problem, or asks for it.
    text: Option<String>,
}

pub async fn editorial(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let (contest, account, t) = (context.contest(), context.member()?, context.t);
    let position = position(&context, &name)?;
    let (problem, is_open) = (
        contest.problem(position)?,
        contest.access_to(account, position)?.sees_solutions,
    );
    let markdown = problem
        .suite
        .problem
        .editorial
        .as_ref()
        .filter(|_| is_open)
        .ok_or(Refusal::NotFound)?;
    let is_solved = account.is_teacher || contest.has_solved(account, position)?;
    let text = (is_solved || context.query.get("show").is_some())
        .then(|| html::statement(markdown.get(t.0), |_| None));
    page(
        &context,
        t.say("How to solve it", "Cum se rezolvă"),
        Life::Still,
        &Editorial {
            t,
            problem: &problem.summary,
            key: &problem.key,
            text,
        },
    )
}

/// Sends the program, or with another button runs it.
pub async fn submit(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let answer = || {
        let position = position(&context, &name)?;
        let upload = upload(&context, &name, position)?;
        let key = context.form.number::<i64>("after").map(|id| {
            format!(
                "page {id} {}",
                crate::base::cache::Key::of(&(&name, upload.language, upload.source))
            )
        });
        let upload = Upload {
            key: key.as_deref(),
            ..upload
        };
        match run::is_asked(&context) {
            true => form(
                &context,
                &name,
                run::carry_out(&context, position, upload)?,
                None,
            ),
            false => {
                let receipt = context.contest().submit(context.member()?, upload)?;
                let query = if receipt.is_earlier { "?earlier=1" } else { "" };
                Ok(go_to(&format!("/submissions/{}{query}", receipt.id)))
            }
        }
    };
    answer().or_else(|refusal| {
        again(&context, refusal, |error| {
            form(
                &context,
                &name,
                Outcome::before(&context, position(&context, &name)?)?,
                Some(error),
            )
        })
    })
}

/// Tells the editor what a file holds, or what language its code is in.
pub async fn read(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let upload = upload(&context, &name, position(&context, &name)?)?;
    let editable = context.contest().for_editor(upload);
    json(
        &context,
        &editable.map_err(|it| it.text()).in_field("file")?,
    )
}

fn upload<'a>(
    context: &'a RequestContext,
    problem: &'a str,
    position: usize,
) -> OrRefusal<Upload<'a>> {
    let file = (context.form.get("file")).filter(|file| file.file_name.is_some());
    let is_hers = |typed: String| {
        Ok::<_, Refusal>(
            !typed.trim().is_empty() && typed != last_source(context, context.member()?, position)?,
        )
    };
    if file.is_some() && is_hers(typed(context, "source"))? {
        Err(text!(
            "You chose a file and also pasted code. Send this code, or delete it and choose the file again.",
            "Ai ales un fișier și ai lipit și cod. Trimite acest cod sau șterge-l și alege din nou fișierul.",
        )).in_field("file")?;
    }
    Ok(Upload {
        key: None,
        problem,
        file_name: file.and_then(|file| file.file_name.as_deref()),
        language: Some(context.form.text("language")),
        source: file.map_or(context.form.text("source").as_bytes(), |file| &file.bytes),
    })
}
