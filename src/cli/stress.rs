//! `cairn stress`.

use std::io::{self};
use std::path::Path;
use std::slice;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::args::StressArgs;
use super::console::{self, Console};
use super::{Exit, class_check, setup};
use crate::authoring::stress::{Counterexample, Outcome};
use crate::authoring::{stress, verify};
use crate::base::Data;
use crate::class::{Class, intake};
use crate::judge::prepare;
use crate::language::Languages;
use crate::model::{Io, Lang, SourceFile, Submission, Text, Verdict, text};
use crate::problem::{self, Problem, Suite};
use crate::report::json;
use crate::report::page::{Line, Page};
use crate::report::style::{FAINT, GOOD, PLAIN};

pub fn run(args: &StressArgs, console: &Console) -> Result<Exit> {
    let mut options = setup::options(&args.machine)?;
    refuse_contest(&args.problem)?;
    let mut problem = problem::open(&args.problem)?;
    if problem.io == Io::Interactive {
        bail!(text!(
            "{name} is interactive, so there is no output to compare with a reference \
             solution's; use `cairn grade`, which shows the dialogue of a failed test",
            "problema {name} este interactivă, deci nu are o ieșire de comparat cu a soluției de \
             referință; `cairn grade` arată dialogul unui test picat",
            name = problem.name
        ));
    }
    args.conditions
        .overrides()
        .apply(slice::from_mut(&mut problem))?;
    let source = match &args.paths[..] {
        [source] if !args.add && !is_class(source, &problem, &options.languages) => source,
        _ => return class_check::run(args, &options, console),
    };
    let submission = submission(source, &problem, &options.languages)?;
    options.rejudge = true;
    let judge = setup::judge(options, slice::from_ref(&problem), &args.paths)?;
    for skipped in verify::drop_unusable_validators(&mut problem, &judge) {
        console::warning(&Text::verbatim(skipped.path).then(": ", skipped.reason));
    }
    let suite = prepare::suite(problem, &judge)?;
    let outcome = stress::search(&suite, &submission, args.budget, args.seed, &judge);
    judge.cache().trim();
    let outcome = outcome?;
    let document = document(&outcome, &suite, console.lang);
    console.report(&document, |page| write(page, &outcome, &suite))?;
    Ok(match (&outcome.found, &outcome.halted) {
        (None, None) => Exit::Done,
        (None, Some(result)) if result.verdict == Verdict::NotJudged => Exit::NotJudged,
        _ => Exit::CheckFailed,
    })
}

fn refuse_contest(path: &Path) -> Result<()> {
    let Some(((), problems)) = problem::open_list(path, |_| Ok(()))? else {
        return Ok(());
    };
    let shown = path.display();
    let names = Vec::from_iter(problems.iter().map(|it| &*it.name)).join(", ");
    bail!(text!(
        "{shown} is a contest, and `cairn stress` takes one problem at a time; name one of these as the file does: {names}",
        "{shown} este un concurs, iar `cairn stress` ia câte o singură problemă; numiți una dintre acestea, așa cum apare în fișier: {names}"
    ))
}

/// What cannot be read is left for [`submission`] to report.
fn is_class(path: &Path, problem: &Problem, languages: &Languages) -> bool {
    collect(path, problem, languages, false).is_ok_and(|class| class.senders.len() > 1)
}

/// With what the problem gives and asks for in mind, as `cairn grade` reads it.
fn collect(
    path: &Path,
    problem: &Problem,
    languages: &Languages,
    is_one_students: bool,
) -> Result<Class> {
    let reading = intake::Options {
        tasks: &[problem.task()],
        called: &[problem.called_names()],
        given: slice::from_ref(&problem.given),
        is_one_students,
        ..intake::Options::new(languages)
    };
    intake::collect(&[path.into()], &reading)
}

/// A folder's program with its data, if each of its other sources is a part of that, or is given.
fn project(
    folder: &Path,
    problem: &Problem,
    languages: &Languages,
    sources: &[Submission],
) -> Option<Submission> {
    let whole = collect(folder, problem, languages, true)
        .ok()?
        .likeliest()
        .pop()?;
    let belongs = |file: &SourceFile| {
        problem.given.named(&file.name).is_some()
            || whole.files.iter().any(|it| it.shares_name_with(&file.name))
    };
    let mut mains = sources.iter().filter_map(|it| it.files.first());
    // Several students' folders may each have a `main.cpp`.
    let has_room = sources.len() <= whole.files.len() + problem.given.files.len();
    (has_room && mains.all(belongs)).then_some(whole)
}

pub fn submission(source: &Path, problem: &Problem, languages: &Languages) -> Result<Submission> {
    let class = collect(source, problem, languages, false)?;
    let mut programs = class.likeliest();
    if source.is_dir()
        && let Some(whole) = project(source, problem, languages, &programs)
    {
        return Ok(whole);
    }
    let missing = class
        .senders
        .first()
        .map(|it| it.work[0].without_program(it.student(), 0));
    let shown = source.display();
    match (programs.pop(), missing) {
        (Some(only), _) if programs.is_empty() => Ok(only),
        (Some(_), _) => bail!(text!(
            "{shown} holds several programs; name the source file of one",
            "{shown} conține mai multe programe; numiți fișierul sursă al unuia"
        )),
        (None, Some(missing)) => {
            bail!(Text::verbatim(shown.to_string()).then(": ", missing.message.clone()))
        }
        (None, None) => bail!(text!(
            "{shown} holds no program; name a source file",
            "{shown} nu conține niciun program; numiți un fișier sursă"
        )),
    }
}

/// What the search had to make do with.
pub fn note(problem: &Problem) -> Option<Text> {
    if problem.stress.is_some() || stress::is_described(problem) {
        None
    } else if problem.calls.is_some() {
        Some(text!(
            "The problem's tests are calls, so cairn tries only those.",
            "Testele problemei sunt apeluri, așa că cairn le încearcă doar pe acestea."
        ))
    } else if stress::has_new_inputs(problem) {
        Some(text!(
            "The problem has no [stress] table, so cairn tries its tests, and then its generator \
             with new seeds.",
            "Problema nu are tabelul [stress], așa că cairn încearcă testele ei, apoi generatorul \
             cu semințe noi."
        ))
    } else {
        Some(text!(
            "The problem has no [stress] table and no generated tests, so cairn tries only its \
             own tests. For new inputs, give it an `input` and a `solution` in problem.toml.",
            "Problema nu are tabelul [stress] și nici teste generate, așa că cairn încearcă doar \
             testele ei. Pentru intrări noi, scrieți `input` și `solution` în problem.toml."
        ))
    }
}

fn document(outcome: &Outcome, suite: &Suite, lang: Lang) -> Value {
    let mut document = match (&outcome.found, &outcome.halted) {
        (Some(found), _) => json!({
            "input": String::from_utf8_lossy(&found.input),
            "expected": String::from_utf8_lossy(&found.answer),
            "output": found.failure.output.text,
            "output_bytes": found.failure.output.size,
            "verdict": found.verdict,
            "message": found.failure.message.get(lang),
            "hints": json::texts(&found.hints, lang),
        }),
        (None, Some(result)) => json!({
            "verdict": result.verdict,
            "message": result.message.get(lang),
            "compiler_output": result.compiler_output,
        }),
        (None, None) => json!({}),
    };
    document["format_version"] = 1.into();
    document["found"] = outcome.found.is_some().into();
    document["tried"] = outcome.tried.into();
    document["note"] = note(&suite.problem)
        .as_ref()
        .map(|note| note.get(lang))
        .into();
    document
}

fn write(page: &mut Page, outcome: &Outcome, suite: &Suite) -> io::Result<()> {
    let (problem, tried) = (&suite.problem, outcome.tried);
    page.title(&problem.title, problem.limits, &problem.io)?;
    page.assumptions(&problem.assumed())?;
    if let Some(note) = note(&suite.problem) {
        page.say(FAINT, &note)?;
    }
    page.gap()?;
    let hints = match (&outcome.found, &outcome.halted) {
        (Some(found), _) => {
            page.heading(&text!(
                "The smallest failing input found ({tried} tried)",
                "Cea mai mică intrare găsită pe care pică (încercate: {tried})"
            ))?;
            counterexample(page, found)?;
            found.hints.clone()
        }
        (None, Some(result)) => {
            let verdict = page.verdict(result.verdict).and(PLAIN, ": ");
            page.line(verdict.then(&page.text(PLAIN, &result.message)))?;
            let mut failures = result.tests.iter().filter_map(|test| test.failure.as_ref());
            let details = failures.find_map(|failure| failure.teacher_message.as_ref());
            let details = details.unwrap_or(&result.compiler_output);
            page.block(&Line::plain("  "), PLAIN, details)?;
            result.hints()
        }
        (None, None) => {
            let passed = text!(
                "No failing input found ({tried} tried). The program may still fail on others.",
                "Nu am găsit nicio intrare pe care să pice (încercate: {tried}). Programul poate \
                 totuși să pice pe altele."
            );
            return page.say(GOOD, &passed);
        }
    };
    for hint in &hints {
        page.gap()?;
        page.hint(0, hint)?;
    }
    Ok(())
}

fn counterexample(page: &mut Page, found: &Counterexample) -> io::Result<()> {
    let start = |bytes: &[u8]| Data::from(bytes.to_vec()).excerpt();
    let (input, failure) = (start(&found.input)?, &found.failure);
    page.failed_input(&input, &start(&found.answer)?, Some(&failure.output))?;
    page.field(Text::verbatim("verdict"), vec![page.verdict(found.verdict)])?;
    let reason = page.text(PLAIN, &failure.message);
    page.field(text!("reason", "motiv"), vec![reason])?;
    let stderr = failure
        .stderr
        .lines()
        .take(Page::INPUT_LINES)
        .map(Line::plain);
    page.field(Text::verbatim("stderr"), stderr.collect())?;
    if input.is_cut() || input.text.lines().count() > Page::INPUT_LINES {
        let remedy = text!(
            "--format json gives the whole input.",
            "--format json dă întreaga intrare."
        );
        page.say(FAINT, &remedy)?;
    }
    Ok(())
}
