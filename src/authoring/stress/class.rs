//! The class checks the tests: its accepted programs are tried on new inputs.
//!
//! Each program is searched for a failing input of its own. Then every program runs on all of those,
//! which shows the fewest inputs that catch them all, and whether most disagree with the solution.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use super::cover;
use crate::base::Data;
use crate::base::cache::Key;
use crate::judge::{Built, Failed, FreshTests, Job, Judge};
use crate::model::{Excerpt, Failure, Student, Submission, TestResult, Text, Verdict, text};
use crate::problem::{Suite, Test};

pub const STEPS: usize = 2;
pub const USUAL_BUDGET: Duration = Duration::from_secs(10);
/// Every program gets so many small inputs and the large ones, unless its budget runs out.
const FIRST_INPUTS: usize = 120;
/// A program gets up to so many in all, for as long as it has used under a tenth of its budget.
const MOST_INPUTS: usize = 240;

#[derive(Clone, Copy)]
pub struct Search {
    /// For each program.
    pub budget: Duration,
    pub seed: u64,
}

#[derive(Default)]
pub struct ClassCheck {
    /// In the order in which they were given.
    pub programs: Vec<Checked>,
    /// The fewest inputs that catch all that were caught. A disputed one comes first.
    pub catches: Vec<Catch>,
}

pub struct Checked {
    pub student: Student,
    /// How many inputs it was searched on.
    pub tried: usize,
    /// The shortest that it is known to fail.
    pub failing_input: Option<Vec<u8>>,
    /// Why cairn could not finish with it.
    pub not_judged: Option<Text>,
}

/// An input on which some accepted programs fail.
pub struct Catch {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub caught: Vec<Caught>,
    /// How many programs were judged on it.
    pub among: usize,
}

pub struct Caught {
    pub student: Student,
    pub verdict: Verdict,
    pub failure: Failure,
}

/// What the search for one program's failing input gave.
#[derive(Default)]
struct Searched {
    tried: usize,
    failed: Option<Failed>,
    not_judged: Option<Text>,
}

/// `on_step` is called [`STEPS`] times for each program. A program that one of the `earlier` catches
/// holds stays caught, so they have to be of the same programs and the same solution.
pub fn check(
    suite: &Suite,
    programs: &[Submission],
    earlier: &[Catch],
    search: Search,
    judge: &Judge,
    on_step: &(dyn Fn() + Sync),
) -> Result<ClassCheck> {
    let checker = Checker {
        suite,
        programs,
        search,
        judge,
        on_step,
    };
    // It holds the tests' large answers, so it has to outlive them.
    let fresh = FreshTests::new(suite, judge)?;
    let mut searched = match &fresh {
        Some(fresh) => checker.search_described(fresh)?,
        None => checker.search_generated()?,
    };
    checker.keep_failures(earlier, &mut searched)?;
    let check = checker.compare(&searched)?;
    judge.cache().trim();
    Ok(check)
}

struct Checker<'a> {
    suite: &'a Suite,
    programs: &'a [Submission],
    search: Search,
    judge: &'a Judge,
    on_step: &'a (dyn Fn() + Sync),
}

impl Checker<'_> {
    fn build<'a>(&'a self, submission: &'a Submission) -> Result<Built<'a>, Text> {
        let built = self.judge.build(Job::new(submission, self.suite, 0));
        built.map_err(|result| result.message)
    }

    fn search_described(&self, fresh: &FreshTests) -> Result<Vec<Searched>> {
        let Search { budget, seed } = self.search;
        let mut small = fresh.inputs(seed).take(MOST_INPUTS);
        let first = small.by_ref().take(FIRST_INPUTS);
        let first = self.solve(fresh, first.chain(fresh.large_inputs(seed)))?;
        let further = self.solve(fresh, small)?;

        let search_one = |submission: &Submission| {
            let mut searched = Searched::default();
            let program = match self.build(submission) {
                Ok(program) => program,
                Err(why) => {
                    searched.not_judged = Some(why);
                    return Ok(searched);
                }
            };
            let stopwatch = program.stopwatch();
            let first = first.iter().take_while(|_| stopwatch.is_within(budget));
            let further = further
                .iter()
                .take_while(|_| stopwatch.is_within(budget / 10));
            for test in first.chain(further) {
                searched.tried += 1;
                if let Some(failed) = Failed::of(&program, test) {
                    let failed = fresh.shrink(&program, failed, budget / 2, &|_| true)?;
                    searched.not_judged = why_not_judged(&failed.run);
                    searched.failed = searched.not_judged.is_none().then_some(failed);
                    break;
                }
            }
            Ok(searched)
        };
        let searched = self.judge.each(self.programs, |submission| {
            let searched = search_one(submission);
            (self.on_step)();
            searched
        });
        self.judge.check_cancelled()?;
        searched.into_iter().collect()
    }

    /// In batches, since a solution that hangs on one input is likely to hang on many.
    fn solve(
        &self,
        fresh: &FreshTests,
        inputs: impl Iterator<Item = Vec<u8>>,
    ) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for batch in Vec::from_iter(inputs).chunks(4 * self.judge.jobs()) {
            for test in self.judge.each(batch, |input| fresh.test(input)) {
                tests.extend(test?);
            }
        }
        Ok(tests)
    }

    /// One program at a time, since each search keeps all the workers busy.
    fn search_generated(&self) -> Result<Vec<Searched>> {
        let (Search { budget, seed }, suite) = (self.search, self.suite);
        let mut all = Vec::new();
        for submission in self.programs {
            let outcome = super::search(suite, submission, budget / 10, seed, self.judge)?;
            let mut searched = Searched {
                tried: outcome.tried,
                failed: None,
                not_judged: outcome.halted.map(|result| result.message),
            };
            if let Some(found) = outcome.found {
                let test = self.new_test(found.input, found.answer)?;
                searched.failed = Some(failed(test, found.verdict, found.failure));
            }
            all.push(searched);
            (self.on_step)();
        }
        Ok(all)
    }

    fn keep_failures(&self, earlier: &[Catch], searched: &mut [Searched]) -> Result<()> {
        for (submission, searched) in self.programs.iter().zip(searched) {
            let own_failure = earlier.iter().find_map(|catch| {
                let caught = catch
                    .caught
                    .iter()
                    .find(|it| it.student == submission.student)?;
                Some((catch, caught))
            });
            if let Some((catch, caught)) = own_failure {
                let test = self.new_test(catch.input.clone(), catch.answer.clone())?;
                searched.failed = Some(failed(test, caught.verdict, caught.failure.clone()));
            }
        }
        Ok(())
    }

    fn new_test(&self, input: Vec<u8>, answer: Vec<u8>) -> Result<Test> {
        let model = self.suite.tests.last();
        let model = model.ok_or(text!("the problem has no tests", "problema nu are teste"))?;
        model.with_data(input.into(), answer.into(), self.judge)
    }

    /// Runs every program on every failing input.
    fn compare(&self, searched: &[Searched]) -> Result<ClassCheck> {
        let tests = failing_tests(searched)?;
        let mut catches = Vec::new();
        for test in &tests {
            catches.push(Catch {
                input: test.input.read()?,
                answer: test.answer.read()?,
                caught: Vec::new(),
                among: 0,
            });
        }
        let pairs = Vec::from_iter(self.programs.iter().zip(searched));
        let all_runs = self.judge.each(&pairs, |&(submission, searched)| {
            let runs = self.run_on(&tests, submission, searched);
            (self.on_step)();
            runs
        });
        self.judge.check_cancelled()?;

        let (mut programs, mut sets) = (Vec::new(), vec![BTreeSet::new(); tests.len()]);
        for ((submission, searched), runs) in pairs.into_iter().zip(all_runs) {
            let mut checked = Checked {
                student: submission.student.clone(),
                tried: searched.tried,
                failing_input: None,
                not_judged: searched.not_judged.clone().or(runs.as_ref().err().cloned()),
            };
            for (at, run) in runs.unwrap_or_default().into_iter().enumerate() {
                if let Some(why) = why_not_judged(&run) {
                    checked.not_judged.get_or_insert(why);
                    continue;
                }
                let catch = &mut catches[at];
                catch.among += 1;
                if let Some(failure) = run.failure {
                    checked
                        .failing_input
                        .get_or_insert_with(|| catch.input.clone());
                    sets[at].insert(programs.len());
                    catch.caught.push(Caught {
                        student: submission.student.clone(),
                        verdict: run.verdict,
                        failure: *failure,
                    });
                }
            }
            programs.push(checked);
        }
        Ok(ClassCheck {
            programs,
            catches: fewest(catches, &sets),
        })
    }

    /// The failure that its own search found stands, since a program with a fault may pass by luck.
    fn run_on(
        &self,
        tests: &[&Test],
        submission: &Submission,
        searched: &Searched,
    ) -> Result<Vec<TestResult>, Text> {
        if tests.is_empty() {
            return Ok(Vec::new());
        }
        let program = self.build(submission)?;
        let run = |test: &&Test| match &searched.failed {
            Some(own) if own.test.fingerprint == test.fingerprint => own.run.clone(),
            _ => program.run(test),
        };
        Ok(tests.iter().map(run).collect())
    }
}

fn failed(test: Test, verdict: Verdict, failure: Failure) -> Failed {
    let run = TestResult {
        verdict,
        failure: Some(failure.into()),
        ..TestResult::not_run()
    };
    Failed { test, run }
}

/// Each once, the shortest first.
fn failing_tests(searched: &[Searched]) -> Result<Vec<&Test>> {
    let mut by_input = BTreeMap::new();
    for Failed { test, .. } in searched.iter().flat_map(|it| &it.failed) {
        by_input.insert((test.input.size()?, test.input.read()?), test);
    }
    Ok(by_input.into_values().collect())
}

fn why_not_judged(run: &TestResult) -> Option<Text> {
    let failure = run.failure.as_ref()?;
    (run.verdict == Verdict::NotJudged).then(|| failure.message.clone())
}

/// `sets` has the programs that each catches.
fn fewest(catches: Vec<Catch>, sets: &[BTreeSet<usize>]) -> Vec<Catch> {
    let disputed = (0..catches.len()).filter(|&at| catches[at].is_disputed());
    let most_disputed = disputed.min_by_key(|&at| Reverse(catches[at].caught.len()));
    let chosen = cover::fewest(sets, most_disputed);
    let numbered = catches.into_iter().enumerate();
    let mut kept = Vec::from_iter(
        numbered
            .filter(|(at, _)| chosen.contains(at))
            .map(|it| it.1),
    );
    kept.sort_by_key(|catch| (!catch.is_disputed(), Reverse(catch.caught.len())));
    kept
}

impl ClassCheck {
    pub fn is_disputed(&self) -> bool {
        self.catches.iter().any(Catch::is_disputed)
    }

    /// Those that may become tests.
    pub fn undisputed(&self) -> Vec<&Catch> {
        self.catches.iter().filter(|it| !it.is_disputed()).collect()
    }

    /// One sentence on the whole.
    pub fn summary(&self) -> Text {
        let all = self.programs.iter().filter(|it| it.tried > 0).count();
        let failing = self.programs.iter().filter(|it| it.failing_input.is_some());
        let least_tried = self.programs.iter().map(|it| it.tried).min().unwrap_or(0);
        match failing.count() {
            _ if self.programs.is_empty() => text!(
                "No program is accepted, so there is none to try on new inputs.",
                "Niciun program nu este acceptat, așa că nu este niciunul de încercat pe intrări noi."
            ),
            0 if self.programs.iter().any(|it| it.not_judged.is_some()) => text!(
                "No failing input was found, but not every program could be tried.",
                "Nu s-a găsit nicio intrare picată, dar nu toate programele au putut fi încercate."
            ),
            0 => text!(
                "No accepted program was found to fail (programs: {all}; inputs for each: at least {least_tried}). They may still fail on others.",
                "Niciun program acceptat nu a picat (programe: {all}; intrări pentru fiecare: cel puțin {least_tried}). Pot totuși să pice pe altele."
            ),
            count => so_many_fail(count, all).then(
                " ",
                text!(
                    "on inputs that the tests lack.",
                    "pe intrări care lipsesc din teste."
                ),
            ),
        }
    }
}

impl Checked {
    /// `name` is her label.
    pub fn why_not_checked(&self, name: &str) -> Option<Text> {
        let Text { en, ro } = self.not_judged.as_ref()?;
        Some(text!(
            "{name} was not checked: {en}",
            "Lucrarea de la {name} nu a fost verificată: {ro}"
        ))
    }
}

impl Catch {
    /// Names it in a form.
    pub fn id(&self, problem: &str) -> String {
        Key::of(&(problem, &self.input, &self.answer)).to_string()
    }

    /// Of the input, and of the answer.
    pub fn excerpts(&self) -> std::io::Result<[Excerpt; 2]> {
        let excerpt = |bytes: &Vec<u8>| {
            let start = &bytes[..bytes.len().min(2 * Excerpt::MAX_BYTES as usize)];
            let size = bytes.len() as u64;
            Data::from(start.to_vec())
                .excerpt()
                .map(|it| Excerpt { size, ..it })
        };
        Ok([excerpt(&self.input)?, excerpt(&self.answer)?])
    }

    /// Such as "3 of 14 accepted programs fail on `1`".
    pub fn headline(&self) -> Text {
        let excerpts = self.excerpts().unwrap_or_default();
        let place = match excerpts[0].quotable() {
            Some(input) => text!("on `{input}`", "pe `{input}`"),
            None => text!("on this input", "pe această intrare"),
        };
        so_many_fail(self.caught.len(), self.among).then(" ", place)
    }

    /// Whether most programs disagree with the solution. One alone is no evidence against it.
    pub fn is_disputed(&self) -> bool {
        self.caught.len() > 1 && 2 * self.caught.len() > self.among
    }

    /// Why the solution may be the wrong one.
    pub fn dispute(&self) -> Option<Text> {
        if !self.is_disputed() {
            return None;
        }
        let doubt = text!(
            "Most programs disagree with your solution here, so the solution may be the wrong one, or the statement may not allow this input.",
            "Aici, cele mai multe programe nu sunt de acord cu soluția dumneavoastră, așa că poate soluția este cea greșită sau enunțul nu permite această intrare."
        );
        let agreement = self
            .commonest_output()
            .map(|(count, output)| match output.quotable() {
                Some(output) => text!(
                    "{count} of them agree on `{output}`.",
                    "{count} dintre ele răspund la fel: `{output}`."
                ),
                None => text!(
                    "{count} of them agree with each other.",
                    "{count} dintre ele răspund la fel."
                ),
            });
        let remedy = text!(
            "Work out the answer by hand. If yours is right, write this test into the problem yourself.",
            "Calculați răspunsul de mână. Dacă al dumneavoastră este corect, scrieți testul direct în problemă."
        );
        Text::join(
            [Some(doubt), agreement, Some(remedy)].into_iter().flatten(),
            " ",
        )
    }

    /// With how many wrote it, if several did.
    fn commonest_output(&self) -> Option<(usize, &Excerpt)> {
        let failures = self.caught.iter().map(|it| &it.failure);
        let answers = failures.filter(|it| it.output_hash.is_some());
        let counted = answers.clone().map(|one| {
            let alike = answers
                .clone()
                .filter(|it| it.output_hash == one.output_hash);
            (alike.count(), &one.output)
        });
        counted
            .filter(|&(count, _)| count > 1)
            .max_by_key(|&(count, _)| count)
    }
}

fn so_many_fail(count: usize, all: usize) -> Text {
    let programs = Text::programs(all).ro;
    match (count, all) {
        (1, 1) => text!(
            "The one accepted program fails",
            "Singurul program acceptat pică"
        ),
        (1, _) => text!(
            "1 of {all} accepted programs fails",
            "1 din {programs} acceptate pică"
        ),
        _ => text!(
            "{count} of {all} accepted programs fail",
            "{count} din {programs} acceptate pică"
        ),
    }
}
