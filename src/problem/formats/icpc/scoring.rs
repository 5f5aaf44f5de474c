//! Turns `data/` into groups: pass-fail, or by `max_score`, `score_aggregation` and `require_pass`.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::data::{Folder, LEGACY_SCORING, SCORING};
use super::grader;
use super::metadata::{Metadata, Version};
use super::plan::{Plan, points, scaled};
use super::reading::{self, Evidence};
use crate::base::Explain;
use crate::model::Aggregation::{Min, Sum};
use crate::model::{Group, Text, text};
use crate::problem::formats::manifest::groups::{distinct, parent};

const USUAL_POINTS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    PassFail,
    Sum,
    Min,
}

/// Returns the root. The tests go to `plan`.
pub fn groups(
    data: &Folder,
    metadata: &Metadata,
    evidence: Evidence,
    plan: &mut Plan,
) -> Result<Group> {
    if !metadata.scoring {
        return pass_fail(data, plan);
    }
    let root = if metadata.version == Version::Legacy || data.find(LEGACY_SCORING).is_some() {
        if let Some(key) = data.find(SCORING) {
            return Err(key.fault(text!(
                "the package also has legacy scoring keys; keep one kind",
                "pachetul are și chei de punctare legacy; păstrați un singur fel"
            )));
        }
        reading::groups(data, evidence, plan)?
    } else {
        let mut scorer = Scorer {
            plan,
            passable: HashMap::new(),
        };
        let children = data.folders().map(|folder| scorer.top(folder));
        parent("", Sum, children.collect::<Result<_>>()?)
    };
    let shown = data.shown;
    ensure!(
        root.points > 0.0,
        text!(
            "{shown}: no test is worth anything; give a group a score above 0",
            "{shown}: niciun test nu aduce puncte; dați unei grupe un punctaj peste 0"
        )
    );
    Ok(root)
}

fn pass_fail(data: &Folder, plan: &mut Plan) -> Result<Group> {
    if let Some(key) = data
        .find(SCORING)
        .or(data.find("accept_score reject_score"))
    {
        return Err(key.fault(text!(
            "the problem is pass-fail; add `type: scoring` to problem.yaml",
            "problema este pass-fail; adăugați `type: scoring` în problem.yaml"
        )));
    }
    grader::expect_every_test_to_count(data)?;
    let children = data.folders().map(|folder| {
        let points = match folder.name.as_str() {
            "secret" => USUAL_POINTS,
            _ => 0.0,
        };
        plan.leaf(&folder.name, &folder.cases(), (Min, points), 0.0)
    });
    Ok(parent("", Min, children.collect::<Result<_>>()?))
}

struct Scorer<'a, 'b> {
    plan: &'a mut Plan<'b>,
    /// The groups so far that `require_pass` may name, each with all the tests that passing it takes:
    /// the format counts a group as failed when one that it requires has failed.
    passable: HashMap<String, Vec<Range<usize>>>,
}

impl Scorer<'_, '_> {
    fn top(&mut self, folder: &Folder) -> Result<Group> {
        if folder.name == "secret" {
            self.passable.entry("sample".into()).or_default();
            return self.secret(folder);
        }
        if let Some(key) = folder.find(SCORING) {
            return Err(key.fault(text!(
                "samples earn no points; remove the key",
                "exemplele nu aduc puncte; ștergeți cheia"
            )));
        }
        self.leaf(folder, Rule::PassFail, 0.0)
    }

    fn secret(&mut self, secret: &Folder) -> Result<Group> {
        let rule = rule(secret, Rule::Sum)?;
        let most = max_score(secret, Some(USUAL_POINTS))?;
        let groups: Vec<_> = secret.folders().filter(|it| it.own.is_some()).collect();
        if groups.is_empty() {
            return self.leaf(secret, rule, most.explain(|| unbounded(secret))?);
        }
        let shown = secret.shown;
        ensure!(
            groups.len() == secret.members.len(),
            text!(
                "{shown} has both groups and other tests; put every test in a folder that has a \
                 test_group.yaml",
                "{shown} are și grupe, și alte teste; puneți fiecare test într-un dosar cu \
                 test_group.yaml"
            )
        );
        let requires = self.requires(secret)?;
        let mut children = Vec::new();
        for group in groups {
            let own_rule = self::rule(group, Rule::PassFail)?;
            ensure!(
                rule != Rule::PassFail || own_rule == Rule::PassFail,
                text!(
                    "{inner}: `score_aggregation` has to be pass-fail, like that of {shown}",
                    "{inner}: `score_aggregation` trebuie să fie pass-fail, ca la {shown}",
                    inner = group.shown
                )
            );
            let points = max_score(group, (rule == Rule::PassFail).then_some(1.0))?;
            children.push(self.leaf(group, own_rule, points.explain(|| unbounded(group))?)?);
        }
        let group = match rule {
            Rule::Sum => parent("secret", Sum, children),
            Rule::PassFail => scaled(
                parent("secret", Min, children),
                most.explain(|| unbounded(secret))?,
            ),
            Rule::Min => self.plan.least("secret", children).explain(|| {
                text!(
                    "{shown}: cairn does not support `score_aggregation: min` over groups of \
                     unequal worth; give them the same `max_score`",
                    "{shown}: cairn nu acceptă `score_aggregation: min` peste grupe cu punctaje \
                     diferite; dați-le același `max_score`"
                )
            })?,
        };
        let (worth, most) = (group.points, most.unwrap_or(f64::INFINITY));
        let is_declared = most.is_finite() && secret.stated("max_score").is_some();
        ensure!(
            worth <= most && !(is_declared && grader::falls_short(worth, most)),
            text!(
                "{shown}: its groups earn up to {worth}, but its `max_score` is {most}; make \
                 them agree",
                "{shown}: grupele aduc până la {worth}, dar `max_score` este {most}; puneți-le \
                 de acord"
            )
        );
        Ok(Group { requires, ..group })
    }

    fn leaf(&mut self, folder: &Folder, rule: Rule, points: f64) -> Result<Group> {
        if let Some(key) = folder.folders().find_map(|inner| inner.find(SCORING)) {
            return Err(key.fault(text!(
                "only the folders right inside data/secret are groups; move it",
                "doar dosarele aflate chiar în data/secret sunt grupe; mutați-l"
            )));
        }
        let cases = folder.cases();
        let (aggregation, full_points) = match rule {
            Rule::PassFail => (Min, 0.0),
            Rule::Min => (Min, points),
            Rule::Sum => (Sum, points / cases.len() as f64),
        };
        let requires = self.requires(folder)?;
        let group = (self.plan).leaf(&folder.name, &cases, (aggregation, points), full_points)?;
        if rule == Rule::PassFail {
            let needed = requires.iter().chain([&group.tests]).cloned();
            self.passable.insert(folder.name.clone(), needed.collect());
        }
        Ok(Group { requires, ..group })
    }

    fn requires(&self, folder: &Folder) -> Result<Vec<Range<usize>>> {
        let Some(list) = folder.stated("require_pass") else {
            return Ok(Vec::new());
        };
        let tests = |name: &String| {
            self.passable.get(name).cloned().ok_or_else(|| {
                list.fault(text!(
                    "`{name}` is not an earlier pass-fail group; name one such as `sample` or \
                     `secret/group1`",
                    "`{name}` nu este o grupă pass-fail anterioară; numiți una precum `sample` \
                     sau `secret/group1`"
                ))
            })
        };
        let needed: Result<Vec<_>> = list.words()?.iter().map(tests).collect();
        Ok(distinct(needed?.concat()))
    }
}

fn rule(folder: &Folder, usual: Rule) -> Result<Rule> {
    let Some(value) = folder.stated("score_aggregation") else {
        return Ok(usual);
    };
    match value.text()? {
        "pass-fail" => Ok(Rule::PassFail),
        "sum" => Ok(Rule::Sum),
        "min" => Ok(Rule::Min),
        other => Err(value.refusal(
            text!("`{other}`", "`{other}`"),
            text!(
                "write pass-fail, sum or min",
                "scrieți pass-fail, sum sau min"
            ),
        )),
    }
}

/// `None` stands for unbounded.
fn max_score(folder: &Folder, usual: Option<f64>) -> Result<Option<f64>> {
    match folder.stated("max_score") {
        None => Ok(usual),
        Some(value) if value.text()? == "unbounded" => Ok(None),
        Some(value) => points(&value).map(Some),
    }
}

fn unbounded(folder: &Folder) -> Text {
    text!(
        "{shown}: cairn does not support unbounded scores; give `max_score` a number in its \
         test_group.yaml",
        "{shown}: cairn nu acceptă punctaje nelimitate; scrieți un număr la `max_score` în \
         test_group.yaml",
        shown = folder.shown
    )
}
