//! Reads `problem.yaml`: the version of the format, the kind of problem and its limits.

use std::time::Duration;

use anyhow::Result;

use super::data::{EARLY_SCORING, SCORING};
use super::domjudge::Ini;
use super::validators;
use crate::model::{Limits, MIB, Text, text};
use crate::problem::TimeRule;
use crate::problem::formats::field::Field;
use crate::problem::formats::files::{Files, Node};

const KEYS: &str = "problem_format_version type name uuid version author credits source \
    source_url license rights_owner embargo_until limits keywords languages allow_file_writing \
    constants";
const LEGACY_KEYS: &str = "validation validator_flags grading scoring";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_multipliers time_safety_margin \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// `2023-07-draft`, whose packages mix the keys and folders of the other two.
    Draft,
    Current,
}

pub struct Metadata {
    pub yaml: Field,
    pub version: Version,
    pub scoring: bool,
    pub interactive: bool,
    /// `validation` asks for the package's own output validator.
    pub custom: bool,
    /// `validation` says that the validator scores every test.
    pub scored: bool,
}

impl Metadata {
    pub fn read(yaml: Field) -> Result<Self> {
        let version = version(&yaml)?;
        match version {
            Version::Current => yaml.expect_keys(&[KEYS])?,
            _ => yaml.expect_keys(&[KEYS, LEGACY_KEYS])?,
        }
        refuse_unsupported(&yaml)?;
        let kind = choices(&yaml, "type", &["pass-fail", "scoring", "interactive"])?;
        let ways = ["default", "custom", "score", "interactive"];
        let validation = choices(&yaml, "validation", &ways)?;
        let has = |words: &[String], word: &str| words.iter().any(|given| given == word);
        let scoring = has(&kind, "scoring");
        if scoring && has(&kind, "pass-fail") {
            return Err(yaml.fault(text!(
                "`type` is both pass-fail and scoring; keep one",
                "`type` este și pass-fail, și scoring; păstrați doar unul"
            )));
        }
        if !scoring && has(&validation, "score") {
            return Err(yaml.fault(text!(
                "`validation` has `score`; add `type: scoring`",
                "`validation` conține `score`; adăugați `type: scoring`"
            )));
        }
        Ok(Self {
            version,
            scoring,
            interactive: has(&kind, "interactive") || has(&validation, "interactive"),
            custom: validation.iter().any(|word| word != "default"),
            scored: has(&validation, "score"),
            yaml,
        })
    }

    /// For a package with no `problem.yaml`, from what its other files show. `yaml` is empty.
    pub fn infer(files: &Files, top: &Node, yaml: Field) -> Result<Self> {
        let data = top.get("data").map(Node::files).unwrap_or_default();
        let (mut version, mut scoring) = (Version::Legacy, false);
        for file in &data {
            if file.name == "test_group.yaml" {
                version = Version::Draft;
            } else if file.name != "testdata.yaml" {
                continue;
            }
            let settings = super::read_yaml(files, Some(file))?;
            let mut keys = SCORING
                .split_whitespace()
                .chain(["accept_score", "range", "grading"]);
            scoring |= keys.any(|key| settings.has(key));
        }
        let validator = validators::output_validator(top)?;
        let is_domjudges = files.find(super::domjudge::FILE_NAME).is_some();
        Ok(Self {
            yaml,
            version,
            scoring,
            interactive: data.iter().any(|file| file.stem("interaction").is_some()),
            custom: validator.is_some(),
            scored: scoring
                && !is_domjudges
                && validator.is_some_and(|it| validators::writes_scores(&it)),
        })
    }

    /// What [`Self::infer`] took for granted.
    pub fn as_inferred(&self) -> Text {
        let kind = if self.scoring { "scoring" } else { "pass-fail" };
        let mut validation = String::from(if self.custom { "custom" } else { "default" });
        for (applies, word) in [(self.scored, " score"), (self.interactive, " interactive")] {
            if applies {
                validation += word;
            }
        }
        text!(
            "an ICPC package whose missing problem.yaml would say `type: {kind}` and `validation: {validation}`, with no tolerance for numbers",
            "un pachet ICPC al cărui problem.yaml, care lipsește, ar conține `type: {kind}` și `validation: {validation}`, fără toleranță la numere"
        )
    }

    pub fn limits(&self, files: &Files, top: &Node) -> Result<(Limits, Option<TimeRule>)> {
        let table = self.yaml.get("limits").unwrap_or_default();
        table.expect_keys(&[LIMIT_KEYS])?;
        let size = |key, mib: u64| match table.get(key) {
            Some(size) => size.number_as(Limits::size_from_mib),
            None => Ok(mib * MIB),
        };
        let seconds = |time: Field| time.number_as(Limits::time_from_seconds);
        let stated = match table.get("time_limit") {
            Some(time) => Some(seconds(time)?),
            None => domjudge_time(files, top)?,
        };
        let multipliers = table.get("time_multipliers").unwrap_or_default();
        let factor = |given: Option<Field>, usual: f64| match given {
            Some(factor) if (1.0..=1000.0).contains(&factor.number()?) => factor.number(),
            Some(factor) => Err(factor.fault(text!(
                "give a factor from 1 to 1000",
                "scrieți un factor de la 1 la 1000"
            ))),
            None => Ok(usual),
        };
        let usual = if self.version == Version::Legacy {
            5.0
        } else {
            2.0
        };
        let second = Duration::from_secs(1);
        let rule = TimeRule {
            factor: factor(
                table
                    .get("time_multiplier")
                    .or(multipliers.get("ac_to_time_limit")),
                usual,
            )?,
            margin: factor(multipliers.get("time_limit_to_tle"), 1.5)?,
            step: table.get("time_resolution").map_or(Ok(second), seconds)?,
        };
        let memory = size("memory", 2048)?;
        let limits = Limits {
            time: stated.unwrap_or(second),
            memory,
            stack: memory,
            output: size("output", 8)?,
        };
        Ok((limits, stated.is_none().then_some(rule)))
    }
}

pub fn has_only_known_keys(yaml: &Field) -> bool {
    yaml.expect_keys(&[KEYS, LEGACY_KEYS]).is_ok()
}

fn version(yaml: &Field) -> Result<Version> {
    let Some(version) = yaml.get("problem_format_version") else {
        return Ok(Version::Legacy);
    };
    match version.text()? {
        "legacy" | "legacy-icpc" => Ok(Version::Legacy),
        "2023-07-draft" | "2023-07" => Ok(Version::Draft),
        "2025-09" | "2025-09-draft" => Ok(Version::Current),
        other => Err(version.refusal(
            text!("version `{other}`", "versiunea `{other}`"),
            text!(
                "it reads legacy, 2023-07-draft and 2025-09",
                "citește legacy, 2023-07-draft și 2025-09"
            ),
        )),
    }
}

fn choices(yaml: &Field, key: &str, known: &[&str]) -> Result<Vec<String>> {
    let Some(value) = yaml.get(key) else {
        return Ok(Vec::new());
    };
    let words = value.words()?;
    match words.iter().find(|word| !known.contains(&word.as_str())) {
        None => Ok(words),
        Some(word) => Err(value.refusal(
            text!("`{word}`", "`{word}`"),
            text!(
                "it knows {known}",
                "cunoaște {known}",
                known = known.join(", ")
            ),
        )),
    }
}

fn refuse_unsupported(yaml: &Field) -> Result<()> {
    if let Some(constants) = yaml.get("constants")
        && !constants.pairs()?.is_empty()
    {
        return Err(constants.refusal(
            text!("constants", "constante"),
            text!(
                "write their values where they are used",
                "scrieți valorile lor acolo unde sunt folosite"
            ),
        ));
    }
    if let Some(languages) = yaml.get("languages")
        && languages.words()? != ["all"]
    {
        return Err(languages.refusal(
            text!("a choice of languages", "alegerea limbajelor"),
            text!(
                "remove the key to allow all",
                "ștergeți cheia, ca să le permiteți pe toate"
            ),
        ));
    }
    for table in ["grading", "scoring"].map(|key| yaml.get(key).unwrap_or_default()) {
        table.expect_keys(&["objective show_test_data_groups", EARLY_SCORING])?;
        if let Some(objective) = table.get("objective")
            && objective.text()? != "max"
        {
            let what = text!(
                "the objective `{name}`",
                "obiectivul `{name}`",
                name = objective.text()?
            );
            return Err(objective.refusal(
                what,
                text!(
                    "a higher score has to be better",
                    "un punctaj mai mare trebuie să fie mai bun"
                ),
            ));
        }
    }
    Ok(())
}

/// The time limit that DOMjudge keeps beside `problem.yaml`, in either of its two places.
fn domjudge_time(files: &Files, top: &Node) -> Result<Option<Duration>> {
    let Some(file) = top.get(".timelimit") else {
        return Ini::read(files)?.time();
    };
    let text = files.text(&file.path)?.unwrap_or_default();
    (Limits::time_from_seconds(text.trim().parse().unwrap_or(f64::NAN)).map(Some)).map_err(
        |Text { en, ro }| {
            text!(
                "{shown}: the time limit is not valid; {en}",
                "{shown}: limita de timp nu este validă; {ro}",
                shown = file.shown
            )
            .into()
        },
    )
}
