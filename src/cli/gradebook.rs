//! `cairn gradebook`.

use std::cell::RefCell;
use std::collections::HashSet;

use anyhow::Result;

use super::args::GradebookArgs;
use super::console::{self, Console};
use super::progress::Progress;
use super::{Exit, setup};
use crate::grading::MarkedWork;
use crate::grading::term::{self, Gradebook};
use crate::model::Text;
use crate::{judge, report};

pub fn run(args: &GradebookArgs, console: &Console) -> Result<Exit> {
    let mut book = Gradebook::load(&args.file)?;
    for assignment in &mut book.assignments {
        assignment.request.out = args.out.clone();
    }
    if let Some(out) = &args.out {
        report::term::check_folder(out, &book)?;
    }
    let options = judge::Options {
        rejudge: args.rejudge,
        ..setup::options(&args.machine)?
    };
    let progress = Progress::new(console.lang);
    let term = term::run(book, &options, &|event| progress.show(event))?;
    drop(progress);

    let document = report::term::json(&term, console.lang);
    let printed = console.report(&document, |page| report::term::terminal(page, &term));
    let gradings = || term.gradings.iter().flatten();
    let mut warnings = Vec::from_iter(gradings().flat_map(|it| &it.warnings));
    warnings.sort_by_key(|it| it.get(console.lang));
    warnings.dedup();
    let terms_own = term.warnings();
    warnings
        .into_iter()
        .chain(&terms_own)
        .for_each(console::warning);
    super::moodle::warn_of_unfetched(&term.book, &args.file);
    console.advise_on_machine(gradings().flat_map(|it| it.judged.results()));
    if let Some(out) = &args.out {
        report::bundle::in_folder(out, |put| {
            let said = RefCell::new(HashSet::new());
            let warn_once = |warning: &Text| {
                if said.borrow_mut().insert(warning.en.clone()) {
                    console::warning(warning);
                }
            };
            report::term::each(&term, console.lang, &warn_once, put)
        })?;
        super::moodle::offer_push(out);
    }
    printed?;
    let is_unjudged = gradings()
        .flat_map(|it| it.works())
        .any(MarkedWork::is_unjudged);
    Ok(if is_unjudged {
        Exit::NotJudged
    } else {
        Exit::Done
    })
}
