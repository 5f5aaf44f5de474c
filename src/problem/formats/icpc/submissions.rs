//! Reads `submissions/`: each solution, and what its folder and `submissions.yaml` expect of it.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use regex_lite::Regex;

use super::metadata::{Metadata, Version};
use super::plan::Plan;
use super::program::code;
use super::tags::Tags;
use super::time_bounds;
use crate::model::Verdict::{self, *};
use crate::model::{Group, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::{Files, Node};
use crate::problem::formats::named_scores;
use crate::problem::{Code, Expectation, Sample, score};

/// The format has four verdicts. It calls a test with a part of the points accepted.
pub const AC: &[Verdict] = &[Accepted, Partial];
pub const WA: &[Verdict] = &[WrongAnswer, NoOutput];
pub const TLE: &[Verdict] = &[TimeLimit];
pub const RTE: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];
/// Scores are compared to two decimals.
const SMALLEST_LOSS: f64 = 0.01;
const PARTIAL: &str = "partially_accepted";

/// A rule of `submissions.yaml`.
struct Rule {
    glob: String,
    pattern: Regex,
    yaml: Field,
}

struct Reader<'a> {
    metadata: &'a Metadata,
    root: &'a Group,
    /// Of the tests.
    paths: &'a [String],
    rules: Vec<Rule>,
    has_bare_scores: bool,
}

/// A rule that applies to no solution, and a solution that no rule applies to, become assumptions of `plan`.
pub fn read(
    files: &Files,
    top: &Node,
    metadata: &Metadata,
    root: &Group,
    plan: &mut Plan,
) -> Result<Vec<Sample>> {
    let Some(submissions) = top.get("submissions") else {
        return Ok(Vec::new());
    };
    let yaml = super::read_yaml(files, submissions.get("submissions.yaml"))?;
    let partial = submissions
        .get(PARTIAL)
        .into_iter()
        .flat_map(|it| &it.children);
    let partial = Vec::from_iter(partial.map(|program| &*program.name));
    let reader = Reader {
        metadata,
        root,
        paths: &plan.paths,
        rules: rules(&yaml)?,
        has_bare_scores: named_scores::are_bare_scores(&partial, root),
    };
    let (mut samples, mut unruled) = (Vec::new(), Vec::new());
    let mut idle = Vec::from_iter(reader.rules.iter());
    for (folder, program) in programs(submissions) {
        let path = format!("{folder}/{}", program.name);
        idle.retain(|rule| !rule.pattern.is_match(&path));
        match reader.sample(folder, program, &path)? {
            Some(sample) => samples.push(sample),
            None if folder.is_empty() => {}
            None => unruled.push(path),
        }
    }
    let idle = Vec::from_iter(idle.iter().map(|rule| rule.glob.as_str())).join(", ");
    if !idle.is_empty() {
        plan.assumptions.push(text!(
            "these rules of submissions.yaml match no solution, and are not checked: {idle}",
            "aceste reguli din submissions.yaml nu se potrivesc cu nicio soluție și nu se verifică: {idle}",
        ));
    }
    if !unruled.is_empty() {
        let unruled = unruled.join(", ");
        plan.assumptions.push(text!(
            "no verdict is expected of these solutions, so they are not checked: {unruled}",
            "pentru aceste soluții nu se așteaptă niciun verdict, deci nu se verifică: {unruled}",
        ));
    }
    Ok(samples)
}

/// For a package that states its total nowhere else.
pub fn expect_reachable(samples: &[Sample], most: f64) -> Result<()> {
    for sample in samples {
        let least = sample.score.as_ref().map_or(0.0, |score| *score.start());
        ensure!(
            least < most + SMALLEST_LOSS,
            text!(
                "{shown} is expected to score {least}, but the tests earn only up to {most}; make them agree",
                "{shown} ar trebui să aibă punctajul {least}, dar testele aduc cel mult {most}; puneți-le de acord",
                shown = sample.code.shown
            )
        );
    }
    Ok(())
}

pub fn highest_tagged_score(top: &Node) -> Option<f64> {
    let programs = programs(top.get("submissions")?).into_iter();
    let scores = programs.filter_map(|(_, program)| Tags::of(&*code(program).ok()?).score);
    scores.reduce(f64::max)
}

/// Each with the name of its folder, which is empty for a file right in `submissions/`.
fn programs(submissions: &Node) -> Vec<(&str, &Node)> {
    let mut programs = Vec::new();
    for child in &submissions.children {
        programs.extend(child.children.iter().map(|program| (&*child.name, program)));
        if !child.is_folder {
            programs.push(("", child));
        }
    }
    programs
}

fn rules(yaml: &Field) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (glob, yaml) in yaml.pairs()? {
        let pattern = pattern(&glob).ok_or_else(|| {
            yaml.fault(text!(
                "close every `{{` in the pattern",
                "închideți fiecare `{{` din șablon"
            ))
        })?;
        rules.push(Rule {
            glob,
            pattern,
            yaml,
        });
    }
    Ok(rules)
}

impl Reader<'_> {
    /// `None` if nothing is expected of the program.
    fn sample(&self, folder: &str, program: &Node, path: &str) -> Result<Option<Sample>> {
        let (kind, metadata, most) = (folder.to_lowercase(), self.metadata, self.root.points);
        let applies = |rule: &&Rule| !folder.is_empty() && rule.pattern.is_match(path);
        let mut own = Vec::from_iter(self.rules.iter().filter(applies));
        // The folder's own rule replaces the usual one, so it goes before those that add to it.
        own.sort_by_key(|rule| rule.glob != kind);
        let usual = usual(&kind);
        let tags = code(program)
            .map(|code| Tags::of(&code))
            .unwrap_or_default();
        if usual.is_none() && own.is_empty() && tags.is_empty() {
            return Ok(None);
        }
        let (permitted, required) = usual.unwrap_or_default();
        let own_rules = own.iter().map(|rule| (rule.glob == kind, &rule.yaml));
        let usual = match metadata.version {
            Version::Legacy if kind != "accepted" => time_bounds::Demand::default(),
            _ => time_bounds::Demand::of(&permitted, &required),
        };
        let label = if folder.is_empty() {
            "@EXPECTED"
        } else {
            folder
        };
        let mut sample = Sample {
            time_bounds: time_bounds::read(usual, own_rules, self.paths)?,
            permitted,
            required,
            score: (kind == PARTIAL).then_some(0.0..=score::round(most - SMALLEST_LOSS)),
            ..Sample::new(code(program)?, label, kind == "accepted")
        };
        let is_by_test = metadata.version == Version::Current || !self.rules.is_empty();
        if !is_by_test && !sample.accepted && kind != "brute_force" {
            // problemtools looks only at the first failure of such a submission.
            sample.permitted.clear();
            if !metadata.scoring {
                sample.overall = std::mem::take(&mut sample.required);
            }
        }
        tags.set_verdicts(&mut sample);
        tags.set_grades(&mut sample, self.root);
        let named = named_scores::stated(path, self.root)
            .or(named_scores::bare(path).filter(|_| self.has_bare_scores))
            .filter(|points| kind == PARTIAL && *points < most);
        // A full score there is left over from before the solution was moved.
        let tagged = tags
            .score
            .filter(|points| kind != PARTIAL || *points != most);
        if let Some(points) = tagged.or(named).filter(|_| metadata.scoring) {
            sample.expect_score(points..=points, most);
        }
        for rule in own {
            self.apply(&rule.yaml, rule.glob == kind, &mut sample)?;
        }
        Ok(Some(sample))
    }

    /// What a rule expects on the tests that `glob` names. `None` if that cannot all be checked.
    fn part(&self, glob: &str, rule: &Field) -> Result<Option<Expectation>> {
        let Some(pattern) = pattern(glob) else {
            return Ok(None);
        };
        let tests = (0..self.paths.len()).filter(|&at| pattern.is_match(&self.paths[at]));
        let list = |key| rule.get(key).map_or(Ok(Vec::new()), |list| verdicts(&list));
        let part = Expectation {
            name: glob.to_owned(),
            tests: tests.collect(),
            permitted: list("permitted")?,
            required: list("required")?,
            score: rule.get("score").as_ref().map(score_range).transpose()?,
        };
        let is_it = |group: &Group| group.tests.clone().eq(part.tests.iter().copied());
        let is_a_group = score::leaves(self.root).into_iter().any(is_it);
        let is_checked = !part.tests.is_empty() && (part.score.is_none() || is_a_group);
        Ok(is_checked.then_some(part))
    }

    /// What a [`Sample`] cannot express is named in its label as not checked.
    fn apply(&self, rule: &Field, replaces: bool, sample: &mut Sample) -> Result<()> {
        for (key, value) in rule.pairs()? {
            let mut is_checked = true;
            match key.as_str() {
                "permitted" => {
                    let mut permitted = verdicts(&value)?;
                    if !replaces && !sample.permitted.is_empty() {
                        permitted.retain(|verdict| sample.permitted.contains(verdict));
                    }
                    if permitted.is_empty() {
                        return Err(value.fault(text!(
                            "with the other rules, this permits nothing; widen it",
                            "împreună cu celelalte reguli, nu permite nimic; lărgiți-o"
                        )));
                    }
                    sample.accepted &= permitted.iter().all(|verdict| AC.contains(verdict));
                    sample.permitted = permitted;
                }
                "required" => {
                    let (new, old) = (verdicts(&value)?, &sample.required);
                    if replaces || old.is_empty() || new.iter().all(|verdict| old.contains(verdict))
                    {
                        sample.required = new;
                    } else {
                        is_checked = old.iter().all(|verdict| new.contains(verdict));
                    }
                }
                "score" => sample.expect_score(score_range(&value)?, self.root.points),
                // A contest's stored time limit is filed under its accepted solutions, without these.
                "use_for_time_limit" => sample.accepted &= value.text()? != "false",
                "language" if value.text()? == "python2" => {
                    let mut files = sample.code.files.clone();
                    for file in files.iter_mut().filter(|file| file.name.ends_with(".py")) {
                        file.name.push('2');
                    }
                    sample.code = Code::new(sample.code.shown.clone(), files);
                }
                "entrypoint" => sample.code = sample.code.starting_at(value.text()?),
                "language" | "authors" | "model_solution" => {}
                "message" => is_checked = false,
                _ if value.is_table() => {
                    let part = self.part(&key, &value)?;
                    is_checked = part.is_some() && !value.has("message");
                    sample.parts.extend(part);
                }
                _ => {
                    return Err(value.fault(text!(
                        "this key is unknown; correct or remove it",
                        "cheie necunoscută; corectați-o sau ștergeți-o"
                    )));
                }
            }
            if !is_checked {
                sample.label += &format!(" (`{key}` not checked)");
            }
        }
        Ok(())
    }
}

fn score_range(value: &Field) -> Result<RangeInclusive<f64>> {
    let ends = Vec::from_iter(value.words()?.iter().map(|it| it.parse::<f64>()));
    match ends[..] {
        [Ok(least), Ok(most)] | [Ok(least @ most)] => Ok(least..=most),
        _ => Err(value.fault(text!(
            "give a number, or two such as [20, 40]",
            "scrieți un număr sau două, de exemplu [20, 40]"
        ))),
    }
}

/// The verdicts that a folder permits, and those of which it requires one.
fn usual(folder: &str) -> Option<(Vec<Verdict>, Vec<Verdict>)> {
    Some(match folder {
        "accepted" => (AC.into(), Vec::new()),
        "partially_accepted" => (Vec::new(), AC.into()),
        "wrong_answer" => ([AC, WA].concat(), WA.into()),
        "time_limit_exceeded" => ([AC, TLE].concat(), TLE.into()),
        "run_time_error" => ([AC, RTE].concat(), RTE.into()),
        "rejected" => (Vec::new(), [WA, TLE, RTE].concat()),
        "brute_force" => ([AC, TLE, RTE].concat(), [TLE, RTE].concat()),
        _ => return None,
    })
}

pub fn verdicts(list: &Field) -> Result<Vec<Verdict>> {
    let meaning = |word: &String| match word.as_str() {
        "AC" => Ok(AC),
        "WA" => Ok(WA),
        "TLE" => Ok(TLE),
        "RTE" => Ok(RTE),
        _ => Err(list.fault(text!(
            "`{word}` is no verdict; use AC, WA, TLE or RTE",
            "`{word}` nu este un verdict; folosiți AC, WA, TLE sau RTE"
        ))),
    };
    let meanings: Result<Vec<_>> = list.words()?.iter().map(meaning).collect();
    Ok(meanings?.concat())
}

/// Matches the paths that a glob names, and all that is inside them.
pub fn pattern(glob: &str) -> Option<Regex> {
    let part = |c: char| match c {
        '*' => "[^/]*".to_owned(),
        '{' => "(?:".to_owned(),
        ',' if glob.contains('{') => "|".to_owned(),
        '}' => ")".to_owned(),
        _ => regex_lite::escape(&c.to_string()),
    };
    let body: String = glob.trim_end_matches('/').chars().map(part).collect();
    Regex::new(&format!("^(?:{body})(?:/|$)")).ok()
}
