//! What students see of an assignment on the class's site, and what one of them may have beyond the rest.

use anyhow::{Result, ensure};
use askama::Template;
use axum::response::Response;

use super::{Context, address};
use crate::class::roster::Roster;
use crate::classroom::{is_open_to_all, still_takes_work};
use crate::grading::privacy::Secrecy;
use crate::grading::term::Assignment;
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::workspace::{Allowance, Draft, Scope, Stale};

#[derive(Template)]
#[template(path = "open_release.html")]
pub struct Release {
    t: Translator,
    action: String,
    is_released: bool,
    /// `None` for an assignment that students do not solve on the site.
    are_tests_shown: Option<bool>,
    still_takes_work: bool,
    is_open_to_all: bool,
}

impl Release {
    /// `None` for an assignment that has nothing to do with the site.
    pub fn of(context: &Context, assignment: &Assignment) -> Option<Self> {
        let rules = &assignment.hand_in;
        let is_on_site = rules.is_on || assignment.has_hand_ins();
        let is_shown = matches!(assignment.secrecy, Secrecy::Show);
        (is_on_site || rules.is_released || context.site.class.get().is_some()).then(|| Self {
            t: context.t,
            action: address::hand_in(&assignment.name),
            is_released: rules.is_released,
            are_tests_shown: is_on_site.then_some(is_shown),
            still_takes_work: still_takes_work(assignment),
            is_open_to_all: is_open_to_all(assignment),
        })
    }
}

#[derive(Template)]
#[template(path = "open_allowances.html")]
pub struct Allowances {
    t: Translator,
    action: String,
    /// Those to choose from, by their labels.
    students: Vec<String>,
    limits_tries: bool,
    given: Vec<Given>,
}

struct Given {
    student: String,
    key: &'static str,
    words: Text,
}

impl Allowances {
    /// For one `student`, or else for any to whom the assignment was set.
    pub fn new(context: &Context, assignment: &Assignment, student: Option<&str>) -> Self {
        let mut given = Vec::new();
        for allowance in Allowance::ALL {
            let key = allowance.key();
            for (student, value) in context.book.by_student(&assignment.name, key) {
                let words = match allowance {
                    Allowance::Time => text!("has until {value}", "are termen până la {value}"),
                    Allowance::Tries => {
                        text!(
                            "has further tries: {value}",
                            "are încercări în plus: {value}"
                        )
                    }
                };
                given.push(Given {
                    student,
                    key,
                    words,
                });
            }
        }
        Self {
            t: context.t,
            action: address::hand_in(&assignment.name),
            students: student
                .map_or_else(|| set_for(context, assignment), |it| vec![it.to_owned()]),
            limits_tries: assignment.hand_in.tries.is_some(),
            given,
        }
    }
}

fn set_for(context: &Context, assignment: &Assignment) -> Vec<String> {
    let Some(Ok(roster)) = context.book.saved.roster.as_deref().map(Roster::load) else {
        return Vec::new();
    };
    let places = (0..roster.entries.len()).filter(|&at| roster.is_in(at, &assignment.classes));
    places
        .map(|at| roster.directory.label(at).to_owned())
        .collect()
}

pub fn change(context: &Context, assignment: &Assignment) -> Result<Response> {
    let (form, name) = (&context.form, &*assignment.name);
    let student = form.text("student");
    let save = |about, edit: &dyn Fn(&mut Draft) -> Result<()>| {
        context
            .workspace
            .change(Scope::Assignment(name), about, edit)
    };
    match form.text("action") {
        "release" => {
            ensure!(
                form.text("sure") == "yes" || !is_open_to_all(assignment),
                unasked_release()
            );
            save(
                text!(
                    "releasing the marks of “{name}”",
                    "publicarea notelor la „{name}”"
                ),
                &|draft| draft.release(name, true),
            )
        }
        "close-and-release" => save(
            text!(
                "closing “{name}” and releasing its marks",
                "închiderea temei „{name}” și publicarea notelor"
            ),
            &|draft| {
                if is_open_to_all(assignment) {
                    draft.close(name)?;
                }
                draft.release(name, true)
            },
        ),
        "withhold" => save(
            text!(
                "hiding the marks of “{name}”",
                "ascunderea notelor la „{name}”"
            ),
            &|draft| draft.release(name, false),
        ),
        "show-tests" => {
            ensure!(
                form.text("sure") == "yes" || !still_takes_work(assignment),
                unasked()
            );
            save(
                text!(
                    "showing the tests of “{name}”",
                    "arătarea testelor la „{name}”"
                ),
                &|draft| draft.show_tests(name, true),
            )
        }
        "hide-tests" => save(
            text!(
                "hiding the tests of “{name}”",
                "ascunderea testelor la „{name}”"
            ),
            &|draft| draft.show_tests(name, false),
        ),
        "more-time" => save(
            text!("{student}, more time", "{student}, timp în plus"),
            &|draft| draft.give_time(name, student, form.text("until")),
        ),
        "another-try" => save(
            text!("{student}, another try", "{student}, încă o încercare"),
            &|draft| draft.give_try(name, student),
        ),
        "take-back" => {
            let allowance = Allowance::ALL
                .into_iter()
                .find(|it| it.key() == form.text("what"));
            let allowance = allowance.ok_or_else(Stale::default)?;
            save(
                text!("{student}, as for the others", "{student}, ca la ceilalți"),
                &|draft| draft.take_back(name, allowance, student),
            )
        }
        _ => Err(Stale::default().into()),
    }?;
    context.tell_the_class();
    Ok(context.back())
}

/// The page did not know that it had to ask.
fn unasked() -> Stale {
    Stale(text!(
        "the tests were not shown, because students can still hand in. To show them all the same, press the button again",
        "testele nu au fost arătate, fiindcă elevii mai pot preda. Ca să le arătați totuși, apăsați din nou butonul"
    ))
}

fn unasked_release() -> Stale {
    Stale(text!(
        "the marks were not released, because students can still hand in. To release them all the same, press the button again",
        "notele nu au fost publicate, fiindcă elevii mai pot preda. Ca să le publicați totuși, apăsați din nou butonul"
    ))
}
