//! `cairn stress` for a class.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::args::StressArgs;
use super::console::Console;
use super::progress::Progress;
use super::{Exit, stress};
use crate::authoring::stress::adding::{self, Addition};
use crate::authoring::stress::class::{self, Catch, Caught, Checked, ClassCheck, Search};
use crate::authoring::stress::has_new_inputs;
use crate::base::tree::slashed;
use crate::grading::{self, JudgedClass, Prepared, Recall, Request};
use crate::judge;
use crate::model::{Labels, Lang, Text, Verdict, text};
use crate::problem::Problem;
use crate::report::page::{Line, Page};
use crate::report::style::{BOLD, FAINT, GOOD, PLAIN, WARNING};

struct Report<'a> {
    problem: &'a Problem,
    check: ClassCheck,
    labels: Labels,
    /// The files that `--add` wrote, from the problem's folder.
    added: Vec<String>,
    is_asked_to_add: bool,
    /// Why `--add` would not work, if it was not asked for.
    obstacle: Option<Text>,
    /// Stands in for the summary, if one program was named and the tests already catch it.
    already_caught: Option<Text>,
}

pub fn run(args: &StressArgs, options: &judge::Options, console: &Console) -> Result<Exit> {
    let request = Request {
        problems: vec![args.problem.clone()],
        overrides: args.conditions.overrides(),
        submissions: args.paths.clone(),
        ..Request::default()
    };
    let plan = grading::plan(&request, options)?;
    for problem in &plan.problems {
        refuse_if_hopeless(problem, args.add)?;
    }
    let progress = Progress::new(console.lang);
    let prepared = Prepared::new(&plan, options, Recall::of(options), &|it| progress.show(it))?;
    let judged = prepared.judge(&|event| progress.show(event))?;
    drop(progress);

    let (suite, programs) = (&prepared.suites[0], judged.accepted(0));
    let search = Search {
        budget: args.budget,
        seed: args.seed,
    };
    let label = text!("Trying new inputs", "Încerc intrări noi");
    let progress = Progress::of_steps(label.get(console.lang), class::STEPS * programs.len());
    let mut check = class::check(suite, &programs, &[], search, &prepared.judge, &|| {
        progress.step()
    })?;
    drop(progress);
    for result in judged
        .results()
        .filter(|it| it.verdict == Verdict::NotJudged)
    {
        check.programs.push(Checked {
            student: result.student.clone(),
            tried: 0,
            failing_input: None,
            not_judged: Some(result.message.clone()),
        });
    }
    let mut report = Report {
        obstacle: obstacle_to_offer(args, &suite.problem, &check),
        already_caught: already_caught(&judged),
        problem: &suite.problem,
        check,
        labels: Labels::among(judged.students.iter().map(|it| it.student())),
        added: Vec::new(),
        is_asked_to_add: args.add,
    };
    // What was found is shown even if it cannot be added.
    let added = report.add(args);
    console.report(&report.document(console.lang), |page| report.write(page))?;
    added?;
    Ok(report.exit())
}

fn obstacle_to_offer(args: &StressArgs, problem: &Problem, check: &ClassCheck) -> Option<Text> {
    if args.add || check.catches.is_empty() || check.is_disputed() {
        return None;
    }
    if let Some(why) = adding::obstacle(problem) {
        return Some(why);
    }
    adding::rehearse(&args.problem, problem.folder.as_ref()?, &check.undisputed())
}

fn already_caught(judged: &JudgedClass) -> Option<Text> {
    let [only] = Vec::from_iter(judged.results())[..] else {
        return None;
    };
    if only.files.is_empty() || matches!(only.verdict, Verdict::Accepted | Verdict::NotJudged) {
        return None;
    }
    let verdict = only.verdict.code();
    Some(text!(
        "This program already fails the problem's tests ({verdict}), so it needs no new one. To see why it fails, run this again without --add.",
        "Acest program pică deja testele problemei ({verdict}), așa că nu este nevoie de unul nou. Ca să vedeți de ce pică, rulați din nou fără --add."
    ))
}

fn refuse_if_hopeless(problem: &Problem, is_adding: bool) -> Result<()> {
    let name = &problem.name;
    ensure!(
        problem.calls.is_none(),
        text!(
            "the tests of {name} are calls, and cairn cannot make new ones; add more calls yourself, and grade again",
            "testele problemei {name} sunt apeluri, iar cairn nu poate face altele noi; adăugați chiar dumneavoastră alte apeluri și evaluați din nou"
        )
    );
    ensure!(
        has_new_inputs(problem),
        text!(
            "{name} has no source of new inputs to try the class on; in its problem.toml, name a `solution` and describe the input, such as input = \"n 1..1000\"",
            "problema {name} nu are de unde lua intrări noi pentru clasă; în problem.toml, dați o soluție la `solution` și descrieți intrarea, de exemplu input = \"n 1..1000\""
        )
    );
    match adding::obstacle(problem) {
        Some(why) if is_adding => Err(why.into()),
        _ => Ok(()),
    }
}

impl Report<'_> {
    fn add(&mut self, args: &StressArgs) -> Result<()> {
        if !args.add || self.check.catches.is_empty() || self.check.is_disputed() {
            return Ok(());
        }
        let addition = Addition::new(&args.problem, &Vec::from_iter(&self.check.catches))?;
        addition.save()?;
        let folder = self.problem.folder.clone().unwrap_or_default();
        let shown = |path: &PathBuf| slashed(path.strip_prefix(&folder).unwrap_or(path));
        self.added = addition.files.iter().map(|(path, _)| shown(path)).collect();
        Ok(())
    }

    fn exit(&self) -> Exit {
        if !self.check.catches.is_empty() || self.already_caught.is_some() {
            Exit::CheckFailed
        } else if self.check.programs.iter().any(|it| it.not_judged.is_some()) {
            Exit::NotJudged
        } else {
            Exit::Done
        }
    }

    fn document(&self, lang: Lang) -> Value {
        let result = |program: &Checked| {
            json!({
                "student": self.labels.of(&program.student),
                "found": program.failing_input.is_some(),
                "input": program.failing_input.as_deref().map(String::from_utf8_lossy),
                "tried": program.tried,
                "not_judged": program.not_judged.as_ref().map(|why| why.get(lang)),
            })
        };
        let failure = |caught: &Caught| {
            json!({
                "student": self.labels.of(&caught.student),
                "verdict": caught.verdict,
                "message": caught.failure.message.get(lang),
                "output": caught.failure.output.text,
            })
        };
        let catch = |catch: &Catch| {
            json!({
                "expected": String::from_utf8_lossy(&catch.answer),
                "input": String::from_utf8_lossy(&catch.input),
                "failures": Value::from_iter(catch.caught.iter().map(failure)),
                "dispute": catch.dispute().as_ref().map(|why| why.get(lang)),
            })
        };
        let catches = &self.check.catches;
        let note = self.already_caught.clone().or(stress::note(self.problem));
        json!({
            "format_version": 1,
            "found": !catches.is_empty(),
            "results": Value::from_iter(self.check.programs.iter().map(result)),
            "inputs": Value::from_iter(catches.iter().map(|it| String::from_utf8_lossy(&it.input))),
            "catches": Value::from_iter(catches.iter().map(catch)),
            "added": self.added,
            "note": note.as_ref().map(|note| note.get(lang)),
        })
    }

    fn write(&self, page: &mut Page) -> io::Result<()> {
        let (problem, check) = (self.problem, &self.check);
        page.title(&problem.title, problem.limits, &problem.io)?;
        page.assumptions(&problem.assumed())?;
        if let Some(note) = stress::note(problem) {
            page.say(FAINT, &note)?;
        }
        for catch in &check.catches {
            self.write_catch(page, catch)?;
        }
        page.gap()?;
        for program in &check.programs {
            if let Some(words) = program.why_not_checked(&self.labels.of(&program.student)) {
                page.say(WARNING, &words)?;
            }
        }
        if let Some(words) = &self.already_caught {
            return page.say(PLAIN, words);
        }
        let style = if check.catches.is_empty() { GOOD } else { BOLD };
        page.say(style, &check.summary())?;
        match self.next_step() {
            Some(words) => page.say(PLAIN, &words),
            None => Ok(()),
        }
    }

    fn write_catch(&self, page: &mut Page, catch: &Catch) -> io::Result<()> {
        page.heading(&catch.headline())?;
        let [input, answer] = catch.excerpts()?;
        page.failed_input(&input, &answer, None)?;
        let failure = |caught: &Caught| {
            let name = Line::new(BOLD, self.labels.of(&caught.student)).and(PLAIN, ": ");
            name.then(&page.text(PLAIN, &caught.failure.message))
        };
        let failures = catch.caught.iter().map(failure).collect();
        page.field(text!("who", "cine"), failures)?;
        match catch.dispute() {
            Some(dispute) => page.say(WARNING, &dispute),
            None => Ok(()),
        }
    }

    fn next_step(&self) -> Option<Text> {
        if !self.added.is_empty() {
            let files = self.added.join(", ");
            Some(text!(
                "The inputs above are now tests, in {files}. Grade the class again to have them count.",
                "Intrările de mai sus sunt acum teste, în {files}. Evaluați din nou clasa ca să conteze."
            ))
        } else if self.check.catches.is_empty() {
            None
        } else if self.is_asked_to_add {
            Some(text!("No test was added.", "Nu s-a adăugat niciun test."))
        } else if let Some(Text { en, ro }) = &self.obstacle {
            Some(text!(
                "No mark has changed, and --add would not help: {en}.",
                "Nicio notă nu s-a schimbat, iar --add nu ar ajuta: {ro}."
            ))
        } else if self.check.is_disputed() {
            Some(text!("No mark has changed.", "Nicio notă nu s-a schimbat."))
        } else {
            Some(text!(
                "No mark has changed. To keep the inputs above as tests, run this again with --add.",
                "Nicio notă nu s-a schimbat. Ca să păstrați intrările de mai sus ca teste, rulați din nou cu --add."
            ))
        }
    }
}
