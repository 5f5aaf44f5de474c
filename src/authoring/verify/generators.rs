//! Checks that a generator's inputs follow from its arguments and its seed, and from nothing else.

use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::weaknesses::{Kind, Warning};
use super::{Part, Verification};
use crate::base::cache::Key;
use crate::base::describe_fact;
use crate::judge::{Judge, Making};
use crate::model::{Notice, Text, text};
use crate::problem::{Code, Input, Problem, Program, TestPlan};

/// With few inputs to pick from, one other seed may give the same by chance.
const OTHER_SEEDS: u32 = 4;

/// How the teacher's own generator is called for one test.
struct Call<'a> {
    plan: &'a TestPlan,
    code: &'a Code,
    arguments: &'a [String],
    seed: Option<u32>,
}

impl<'a> Call<'a> {
    fn of(plan: &'a TestPlan) -> Option<Self> {
        match &plan.input {
            Input::Generated {
                generator: Program::Source(code),
                arguments,
                seed,
            } => Some(Self {
                plan,
                code,
                arguments,
                seed: *seed,
            }),
            _ => None,
        }
    }

    /// Stands for the input that it makes.
    fn make(&self, seed: Option<u32>, making: Making, judge: &Judge) -> Result<Key> {
        let scratch = tempfile::tempdir_in(judge.tests_folder())?;
        let input = judge.generate(self.code, self.arguments, seed, making, scratch.path())?;
        Ok(Key::of_content(input.open()?)?)
    }

    /// What goes wrong in making the `first` input again.
    fn fault(&self, first: Key, judge: &Judge) -> Option<Text> {
        let shown = &self.code.shown;
        let fault = match self.make(self.seed, Making::Second, judge) {
            Ok(second) if second == first => return None,
            Ok(_) if self.seed.is_some() => text!(
                "{shown} gives another input each time, so marks would change from one grading to the next; \
                 seed its random numbers with its last argument",
                "{shown} dă de fiecare dată altă intrare, așa că notele s-ar schimba de la o evaluare la alta; \
                 inițializați numerele aleatoare cu ultimul lui argument (seed)"
            ),
            Ok(_) => text!(
                "{shown} gives another input each time, so marks would change from one grading to the next; \
                 give its random numbers a fixed seed",
                "{shown} dă de fiecare dată altă intrare, așa că notele s-ar schimba de la o evaluare la alta; \
                 inițializați numerele aleatoare cu o valoare fixă (seed)"
            ),
            Err(error) => describe_fact(&error),
        };
        Some(self.plan.label().then(": ", fault))
    }

    fn ignores_seed(&self, first: Key, judge: &Judge) -> bool {
        let gives_first = |seed| {
            let made = self.make(Some(seed), Making::First, judge);
            made.is_ok_and(|other| other == first)
        };
        (self.seed).is_some_and(|seed| (1..=OTHER_SEEDS).all(|bits| gives_first(seed ^ bits)))
    }
}

impl Verification {
    pub(super) fn generators(&mut self, problem: &Problem, judge: &Judge) {
        let calls = Vec::from_iter(problem.tests.iter().filter_map(Call::of));
        let firsts = judge.each(&calls, |it| it.make(it.seed, Making::First, judge));
        let firsts: Vec<Key> = match firsts.into_iter().collect() {
            Ok(firsts) => firsts,
            Err(error) => return self.faults.push(Part::Tests.finding(describe_fact(&error))),
        };
        let made = Vec::from_iter(calls.iter().zip(firsts));
        let Some(any) = calls.first() else {
            return;
        };
        wait_for_next_second();
        let faults = judge.each(&made, |(call, first)| call.fault(*first, judge));
        if let Some(fault) = faults.into_iter().flatten().next() {
            self.faults.push(Part::Tests.finding(fault));
        } else if (made.iter()).all(|(call, first)| call.ignores_seed(*first, judge)) {
            // One line, such as that of the largest test, may rightly have nothing random in it.
            let shown = &any.code.shown;
            self.warnings.push(Warning {
                kind: Kind::SeedIgnored,
                notice: Notice::from(text!(
                    "{shown} gives the same input whatever the seed, so a repeated line adds nothing; \
                     if it uses random numbers, seed them with its last argument",
                    "{shown} dă aceeași intrare oricare ar fi seed-ul, așa că o linie repetată nu aduce nimic nou; \
                     dacă folosește numere aleatoare, inițializați-le cu ultimul lui argument"
                )),
                tests: calls.iter().map(|it| it.plan.name.clone()).collect(),
            });
        }
    }
}

/// A generator that calls `srand(time(0))` repeats itself within one second.
fn wait_for_next_second() {
    // `time` reads a coarse clock, which may be a few milliseconds behind.
    const LAG: Duration = Duration::from_millis(20);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let into_second = Duration::from_nanos(now.subsec_nanos().into());
    std::thread::sleep(Duration::from_secs(1) - into_second + LAG);
}
