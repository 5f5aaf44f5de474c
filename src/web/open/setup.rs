//! From nothing to an assignment that can be graded: the work, the problem, and what cairn made of them.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use askama::Template;
use axum::response::Response;

use super::assignment::Heading;
use super::decisions::{Changes, Queue};
use super::settings::{self, Settings};
use super::{Context, NotFound, address};
use crate::class::Sent;
use crate::grading::Plan;
use crate::language::Toolchain;
use crate::model::{Labels, Skipped, Text, text};
use crate::problem::{self, Problem};
use crate::report::html::Translator;
use crate::report::units;
use crate::web::replies::go_to;
use crate::workspace::{Stage, Stale};

#[derive(Template)]
#[template(path = "open_setup.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    action: String,
    is_first: bool,
    is_new: bool,
    can_grade: bool,
    stage: &'a Stage,
    downloads: Vec<String>,
    problems: Vec<String>,
    /// The teacher's own problems, and the built-in ones with their titles.
    own: Vec<String>,
    builtins: &'a [(String, Text)],
    /// Each with the key that names it.
    rosters: Vec<(&'static str, String)>,
    missing: Vec<Text>,
    found: Vec<Found>,
    senders: usize,
    skipped: Vec<&'a Skipped>,
    queue: Queue,
    changes: Changes,
    conditions: Settings,
    settings: Settings,
}

struct Found {
    label: String,
    class: String,
    /// For each problem: the file, or why there is none.
    work: Vec<Result<String, Text>>,
}

pub fn show(context: &Context, at: usize) -> Result<Response> {
    static BUILTINS: std::sync::OnceLock<Vec<(String, Text)>> = std::sync::OnceLock::new();
    let (t, book) = (context.t, &context.book);
    ensure!(at <= book.saved.assignments.len(), NotFound);
    let assignment = book.saved.assignments.get(at);
    let stage = &assignment
        .map(|it| context.workspace.stage(it))
        .unwrap_or_default();
    let plan = stage.plan.as_deref();
    let sent = || {
        plan.iter()
            .flat_map(|it| &it.class.senders)
            .flat_map(|it| &it.work)
    };
    let candidates = || sent().flat_map(Sent::candidates);
    let used: BTreeSet<&String> = candidates().flat_map(|it| &it.paths).collect();
    let needed: BTreeSet<&str> = candidates().map(|it| &*it.language).collect();
    let is_first = book.saved.assignments.is_empty();
    let languages = context.workspace.options.languages.all().iter();
    let missing = languages
        .filter(|it| (is_first || needed.contains(&*it.id)) && !Toolchain::is_installed(it));
    let rosters =
        [("worksheet", Some(at)), ("roster", None)].map(|(key, at)| (key, book.get(at, key)));
    let view = View {
        t,
        heading: Heading::new(context, at, stage),
        action: address(at, "/setup"),
        is_first,
        is_new: assignment.is_none(),
        can_grade: assignment.is_some_and(|it| it.is_due()) && stage.refusal.is_none(),
        stage,
        downloads: book.list(Some(at), "downloads"),
        problems: book.list(Some(at), "problems"),
        own: context.workspace.problems(),
        builtins: BUILTINS.get_or_init(|| {
            problem::builtins()
                .into_iter()
                .flatten()
                .map(|it: Problem| (it.name, it.title))
                .collect()
        }),
        rosters: rosters.into_iter().filter(|it| !it.1.is_empty()).collect(),
        missing: missing.filter_map(|it| Toolchain::find(it).err()).collect(),
        found: plan.map(found).unwrap_or_default(),
        senders: plan.map_or(0, |it| {
            it.class
                .senders
                .iter()
                .filter(|it| it.work.iter().any(Sent::is_sent))
                .count()
        }),
        skipped: plan
            .iter()
            .flat_map(|it| &it.class.leftovers)
            .filter(|it| !used.contains(&it.path))
            .collect(),
        queue: Queue::before_grading(t, at, stage),
        changes: Changes::new(context, at, stage, None),
        conditions: Settings::new(context, Some(at), "conditions", settings::CONDITIONS),
        settings: Settings::new(context, Some(at), "assignment", settings::ASSIGNMENT),
    };
    context.page(view.heading.name, &view)
}

fn found(plan: &Plan) -> Vec<Found> {
    let senders = &plan.class.senders;
    let work = |sent: &Sent| match sent {
        Sent::Programs(_) => {
            Ok(Vec::from_iter(sent.to_build().map(|it| &*it.paths[0])).join(" · "))
        }
        Sent::Unusable(
            _,
            Skipped {
                path,
                reason: Text { en, ro },
            },
        ) => Err(text!("{path}: {en}", "{path}: {ro}")),
        Sent::Nothing | Sent::Absent => Err(text!("nothing was sent", "nu a trimis nimic")),
    };
    let labels = Labels::among(plan.class.students());
    let rows = senders.iter().map(|sender| Found {
        label: labels.of(sender.student()),
        class: sender.person.class.clone().unwrap_or_default(),
        work: sender.work.iter().map(work).collect(),
    });
    rows.collect()
}

pub fn change(context: &Context, at: usize) -> Result<Response> {
    let form = &context.form;
    let (action, batch, path) = (form.text("action"), form.text("batch"), form.text("path"));
    if action == "delete" {
        context.change(
            None,
            text!("removing the assignment", "ștergerea temei"),
            |draft| draft.book.remove(at),
        )?;
        return Ok(go_to("/"));
    }
    let about = match action {
        "download" | "no-download" => text!("the students' work", "lucrările elevilor"),
        "tests" | "problem" | "no-problem" => text!("the problem", "problema"),
        "roster" | "no-roster" | "no-worksheet" => text!("the class list", "lista elevilor"),
        _ => text!("the assignment's settings", "setările temei"),
    };
    context.change(
        (!action.ends_with("roster")).then_some(at),
        about,
        |draft| {
            draft.book.reach(at, context.t.0)?;
            match action {
                "download" => draft.add_download(at, batch),
                "tests" => draft.add_tests(at, batch),
                "roster" => draft.add_roster(Some(at), batch),
                "problem" => {
                    let is_builtin = || {
                        problem::builtins().is_ok_and(|all| all.iter().any(|it| it.name == path))
                    };
                    ensure!(
                        context.workspace.problems().iter().any(|it| it == path) || is_builtin(),
                        Stale
                    );
                    draft.book.include(at, "problems", path, true)
                }
                "no-download" => draft.book.include(at, "downloads", path, false),
                "no-problem" => draft.book.include(at, "problems", path, false),
                "no-roster" => draft.book.set(None, "roster", ""),
                "no-worksheet" => draft.book.set(Some(at), "worksheet", ""),
                _ => [settings::CONDITIONS, settings::ASSIGNMENT]
                    .iter()
                    .try_for_each(|it| settings::save(context, draft, Some(at), it)),
            }
        },
    )?;
    Ok(go_to(&address(at, "/setup")))
}
