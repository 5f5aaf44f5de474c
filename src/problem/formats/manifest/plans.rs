//! Reads the entries of a manifest's `tests` lists, and names the tests.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::base::Data;
use crate::model::{Text, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::{Answer, Checker, Choice, Input, Program, TestPlan, calls};

const MAX_TESTS: usize = 10_000;
/// The first that exists counts. `out` is last, as a program may have left one behind.
const ANSWER_EXTENSIONS: [&str; 3] = ["ok", "ans", "out"];

pub struct Planner<'a> {
    files: &'a Files,
    /// For a test that is given none.
    usual_answer: Option<Answer>,
    generator: Option<Program>,
    seed: u64,
    /// How often each generator line has been seen.
    repeats: HashMap<String, u32>,
    /// Until [`Self::finish`], only stored tests have names.
    plans: Vec<TestPlan>,
    /// The texts of the tests that are calls.
    pub calls: Vec<String>,
}

impl<'a> Planner<'a> {
    pub fn new(
        files: &'a Files,
        usual_answer: Option<Answer>,
        generator: Option<Program>,
        seed: u64,
    ) -> Self {
        Self {
            files,
            usual_answer,
            generator,
            seed,
            repeats: HashMap::new(),
            plans: Vec::new(),
            calls: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.plans.len()
    }

    pub fn add(&mut self, entry: &Field, group: &str, example: bool) -> Result<()> {
        entry.expect_keys(&["input", "call", "answer", "generate", "file"])?;
        let plan = |input, answer| TestPlan {
            name: String::new(),
            group: group.to_owned(),
            example,
            input,
            answer,
            checker: Checker::Compare(Default::default()),
            validators: Vec::new(),
            origin: entry.place(),
        };
        match ["input", "call", "generate", "file", "answer"].map(|key| entry.get(key)) {
            [Some(input), None, None, None, answer] | [None, Some(input), None, None, answer] => {
                if entry.get("call").is_some() {
                    if let Some(mistake) = calls::mistake_in(input.text()?) {
                        return Err(input.fault(mistake));
                    }
                    self.calls.push(input.text()?.to_owned());
                }
                let answer = answer.as_ref().map(inline).transpose()?;
                let answer = self.answer(
                    answer,
                    entry,
                    text!("add answer = \"…\"", "adăugați answer = \"…\""),
                )?;
                self.plans.push(plan(Input::Given(inline(&input)?), answer));
            }
            [None, None, Some(line), None, None] => {
                let input = self.generated(&line)?;
                self.plans.push(plan(
                    input,
                    self.answer(
                        None,
                        entry,
                        text!(
                            "store it as .in and .ok files",
                            "păstrați-l în fișiere .in și .ok"
                        ),
                    )?,
                ));
            }
            [None, None, None, Some(pattern), None] => {
                for stem in self.stored(&pattern)? {
                    let (input, answer) = (format!("{stem}.in"), format!("{stem}.ok"));
                    let origin = self.files.show(&input);
                    let input = self.files.find(&input).ok_or_else(|| {
                        pattern.fault(text!(
                            "there is no file {origin}; correct the path",
                            "nu există fișierul {origin}; corectați calea"
                        ))
                    })?;
                    let remedy = text!(
                        "add the file {shown}",
                        "adăugați fișierul {shown}",
                        shown = self.files.show(&answer)
                    );
                    let stored = (ANSWER_EXTENSIONS.iter())
                        .find_map(|extension| self.files.find(&format!("{stem}.{extension}")));
                    let answer = self.answer(stored, &pattern, remedy)?;
                    let name = stem.rsplit('/').next().unwrap_or_default().to_owned();
                    self.plans.push(TestPlan {
                        name,
                        origin: Text::verbatim(origin),
                        ..plan(Input::Given(input), answer)
                    });
                }
            }
            _ => {
                return Err(entry.fault(
                    text!("give a test just one of `input`, `call`, `generate` and `file`; `answer` goes only with the first two", "dați unui test doar una dintre cheile `input`, `call`, `generate` și `file`; `answer` merge doar cu primele două"),
                ));
            }
        }
        self.check_count(entry)
    }

    /// Those of the tests that `group` has so far.
    pub fn stored_inputs(&self, group: &str) -> Vec<Data> {
        let own = self.plans.iter().filter(|plan| plan.group == group);
        let stored = own.filter_map(|plan| match &plan.input {
            Input::Given(data) => Some(data.clone()),
            _ => None,
        });
        stored.collect()
    }

    /// Leaves room for the tests of `choice`, which `field` calls for.
    pub fn add_chosen(
        &mut self,
        choice: &Arc<Choice>,
        field: &Field,
        group: &str,
        example: bool,
    ) -> Result<()> {
        self.plans
            .extend((0..choice.count).map(|position| TestPlan {
                name: String::new(),
                group: group.to_owned(),
                example,
                input: Input::Chosen {
                    choice: choice.clone(),
                    position,
                },
                answer: Answer::SolvedBy(choice.solution.clone()),
                checker: Checker::Compare(Default::default()),
                validators: Vec::new(),
                origin: field.place(),
            }));
        self.check_count(field)
    }

    /// Adds those of a folder's tests that no entry has named.
    pub fn add_unlisted(&mut self, stored: &[TestPlan], group: &str) {
        let listed: HashSet<PathBuf> = (self.plans.iter().filter_map(input_file))
            .map(Path::to_owned)
            .collect();
        for plan in stored {
            if !input_file(plan).is_some_and(|file| listed.contains(file)) {
                self.plans.push(TestPlan {
                    group: group.to_owned(),
                    ..plan.clone()
                });
            }
        }
    }

    fn check_count(&self, entry: &Field) -> Result<()> {
        if self.count() > MAX_TESTS {
            return Err(entry.fault(text!(
                "over the limit of {MAX_TESTS} tests; remove some",
                "peste limita de {MAX_TESTS} de teste; scoateți câteva"
            )));
        }
        Ok(())
    }

    /// A stored test keeps its file's name and any other is named by its position. If that would
    /// give two tests one name, every name starts with the position.
    pub fn finish(mut self) -> Vec<TestPlan> {
        let width = self.count().to_string().len().max(2);
        let numbers = || (1..).map(|number| format!("{number:0width$}"));
        let mut taken = HashSet::new();
        let distinct = (self.plans.iter().zip(numbers())).all(|(plan, number)| {
            taken.insert(if plan.name.is_empty() {
                number
            } else {
                plan.name.to_lowercase()
            })
        });
        for (plan, number) in self.plans.iter_mut().zip(numbers()) {
            if plan.name.is_empty() {
                plan.name = number;
            } else if !distinct {
                plan.name = format!("{number}-{}", plan.name);
            }
        }
        self.plans
    }

    fn answer(&self, given: Option<Data>, field: &Field, Text { en, ro }: Text) -> Result<Answer> {
        (given.map(Answer::Given))
            .or_else(|| self.usual_answer.clone())
            .ok_or_else(|| {
                field.fault(text!(
                    "a test has no answer; {en}, or name a `solution`",
                    "un test nu are răspuns; {ro} sau dați o soluție la `solution`"
                ))
            })
    }

    fn generated(&mut self, field: &Field) -> Result<Input> {
        let generator = (self.generator.clone()).ok_or_else(|| {
            field.fault(text!(
                "name a `generator` at the top of the file",
                "scrieți cheia `generator` la începutul fișierului"
            ))
        })?;
        let arguments: Vec<String> = field.text()?.split_whitespace().map(String::from).collect();
        let line = arguments.join(" ");
        let repeats = self.repeats.entry(line.clone()).or_default();
        *repeats += 1;
        // The seed ignores the test's position, so that adding a test changes no other. It has 31
        // bits, which an `int` holds in every language. The recipe is part of the format.
        let hash = blake3::hash(format!("{} {repeats} {line}", self.seed).as_bytes());
        let [a, b, c, d, ..] = *hash.as_bytes();
        let seed = u32::from_le_bytes([a, b, c, d]) >> 1;
        Ok(Input::Generated {
            generator,
            arguments,
            seed: Some(seed),
        })
    }

    /// The paths that `file` names, without `.in`, in numeric order.
    fn stored(&self, field: &Field) -> Result<Vec<String>> {
        let path = field.path()?;
        let stem = without_in(&path).ok_or_else(|| {
            field.fault(text!(
                "name the input, such as \"tests/01.in\" or \"tests/*.in\"",
                "scrieți fișierul de intrare, de exemplu \"tests/01.in\" sau \"tests/*.in\""
            ))
        })?;
        let (folder, pattern) = stem.split_at(stem.rfind('/').map_or(0, |slash| slash + 1));
        let pattern = pattern.to_lowercase();
        let Some((start, end)) = pattern.split_once('*') else {
            return Ok(vec![stem.to_owned()]);
        };
        let matches = |name: &&str| {
            let lowercase = name.to_lowercase();
            // macOS leaves a hidden `._NAME` beside each file that it copies.
            !name.starts_with('.')
                && lowercase
                    .strip_prefix(start)
                    .is_some_and(|rest| rest.ends_with(end))
        };
        let names = self.files.list(folder);
        let mut stems: Vec<&str> = names
            .iter()
            .filter_map(|name| without_in(name))
            .filter(matches)
            .collect();
        if stems.is_empty() {
            return Err(field.fault(text!("no file matches {shown}; correct the path, which can have one * in its last part", "niciun fișier nu se potrivește cu {shown}; corectați calea, care poate avea un * în ultima parte", shown = self.files.show(&path))));
        }
        stems.sort_by_cached_key(|stem| (test_order(stem), *stem));
        Ok(stems.iter().map(|stem| format!("{folder}{stem}")).collect())
    }
}

fn input_file(plan: &TestPlan) -> Option<&Path> {
    match &plan.input {
        Input::Given(Data::File(path)) => Some(path),
        _ => None,
    }
}

fn without_in(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("in").then_some(stem)
}

/// A key that sorts `2` before `10`. The order of tests is a part of the fingerprint that a contest
/// stores, so unlike the order of people's names it can never change.
pub fn test_order(name: &str) -> impl Ord + use<> {
    let runs = (name.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    Vec::from_iter(
        runs.map(|run| match String::from_utf8_lossy(run).parse::<u128>() {
            Ok(number) => (Some(number), Vec::new()),
            Err(_) => (None, run.to_ascii_lowercase()),
        }),
    )
}

fn inline(field: &Field) -> Result<Data> {
    let text = field.text()?;
    let line_end = if text.is_empty() || text.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    Ok(format!("{text}{line_end}").into())
}
