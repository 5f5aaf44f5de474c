//! Reads `submissions/`: each solution, and what its folder and `submissions.yaml` expect of it.

use anyhow::Result;
use regex_lite::Regex;

use super::metadata::{Metadata, Version};
use super::plan::Plan;
use super::time_bounds;
use super::tree::Node;
use super::validators::code;
use super::yaml::Yaml;
use crate::model::Verdict::{self, *};
use crate::model::text;
use crate::problem::files::Files;
use crate::problem::{Code, Sample};

/// The format has four verdicts. It calls a test with a part of the points accepted.
const AC: &[Verdict] = &[Accepted, Partial];
const WA: &[Verdict] = &[WrongAnswer, NoOutput];
const TLE: &[Verdict] = &[TimeLimit];
const RTE: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];
const ROUNDING: f64 = 1e-5;

/// A rule that applies to no solution, and a solution that no rule applies to, become assumptions of `plan`.
pub fn read(
    files: &Files,
    top: &Node,
    metadata: &Metadata,
    most: f64,
    plan: &mut Plan,
) -> Result<Vec<Sample>> {
    let Some(submissions) = top.get("submissions") else {
        return Ok(Vec::new());
    };
    let yaml = Yaml::read(files, submissions.get("submissions.yaml"))?;
    let mut rules = Vec::new();
    for (glob, rule) in yaml.entries()? {
        let pattern = pattern(glob).ok_or_else(|| {
            rule.fault(text!(
                "close every `{{` in the pattern",
                "închideți fiecare `{{` din șablon"
            ))
        })?;
        rules.push((glob, pattern, rule));
    }
    let (mut samples, mut unruled) = (Vec::new(), Vec::new());
    let mut idle: Vec<&str> = rules.iter().map(|(glob, ..)| *glob).collect();
    for folder in &submissions.children {
        let kind = folder.name.to_lowercase();
        for program in &folder.children {
            let path = format!("{}/{}", folder.name, program.name);
            let mut own: Vec<_> = rules.iter().filter(|it| it.1.is_match(&path)).collect();
            idle.retain(|glob| own.iter().all(|rule| rule.0 != *glob));
            // The folder's own rule replaces the usual one, so it goes before those that add to it.
            own.sort_by_key(|(glob, ..)| *glob != kind);
            let usual = usual(&kind);
            if usual.is_none() && own.is_empty() {
                unruled.push(path);
                continue;
            }
            let (permitted, required) = usual.unwrap_or_default();
            let own_rules = own.iter().map(|(glob, _, rule)| (**glob == kind, rule));
            let usual = match metadata.version {
                Version::Legacy if kind != "accepted" => time_bounds::Demand::default(),
                _ => time_bounds::Demand::of(&permitted, &required),
            };
            let mut sample = Sample {
                time_bounds: time_bounds::read(usual, own_rules, &plan.paths)?,
                permitted,
                required,
                score: (kind == "partially_accepted").then_some(0.0..=most - ROUNDING),
                ..Sample::new(code(program)?, &folder.name, kind == "accepted")
            };
            let is_by_test = metadata.version == Version::Current || !rules.is_empty();
            if !is_by_test && !sample.accepted && kind != "brute_force" {
                // problemtools looks only at the first failure of such a submission.
                sample.permitted.clear();
                if !metadata.scoring {
                    sample.overall = std::mem::take(&mut sample.required);
                }
            }
            for (glob, _, rule) in own {
                apply(rule, *glob == kind, &mut sample)?;
            }
            samples.push(sample);
        }
    }
    if !idle.is_empty() {
        let idle = idle.join(", ");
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

/// What a [`Sample`] cannot express is named in its label as not checked.
fn apply(rule: &Yaml, replaces: bool, sample: &mut Sample) -> Result<()> {
    for (key, value) in rule.entries()? {
        let mut is_checked = true;
        match key {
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
                if replaces || old.is_empty() || new.iter().all(|verdict| old.contains(verdict)) {
                    sample.required = new;
                } else {
                    is_checked = old.iter().all(|verdict| new.contains(verdict));
                }
            }
            "score" => {
                let ends: Vec<_> = value.words()?.iter().map(|it| it.parse::<f64>()).collect();
                let ([Ok(least), Ok(most)] | [Ok(least @ most)]) = ends[..] else {
                    return Err(value.fault(text!(
                        "give a number, or two such as [20, 40]",
                        "scrieți un număr sau două, de exemplu [20, 40]"
                    )));
                };
                sample.score = Some(least - ROUNDING..=most + ROUNDING);
            }
            // A contest's stored time limit is filed under its accepted solutions, without these.
            "use_for_time_limit" => sample.accepted &= value.text()? != "false",
            "language" if value.text()? == "python2" => {
                let mut files = sample.code.files.clone();
                for file in files.iter_mut().filter(|file| file.name.ends_with(".py")) {
                    file.name.push('2');
                }
                sample.code = Code::new(sample.code.shown.clone(), files);
            }
            "entrypoint" => sample.code = sample.code.starting_at(&value.text()?),
            "language" | "authors" | "model_solution" => {}
            _ if key == "message" || value.is_map() => is_checked = false,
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

pub fn verdicts(list: &Yaml) -> Result<Vec<Verdict>> {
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
