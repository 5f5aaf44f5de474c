//! Turns `data/` into groups that score as the legacy format's default grader does.

use anyhow::{Result, bail, ensure};

use super::data::{Folder, Member};
use super::plan::{Plan, points, scaled};
use super::{custom, flags};
use crate::base::Explain;
use crate::model::Aggregation::{Min, Sum};
use crate::model::{Group, Text, text};
use crate::problem::custom_grading::Combination;
use crate::problem::formats::manifest::groups::parent;

/// Points such as 3.33 for each of 30 tests add up to a little less than was meant.
const ROUNDED_SHARE: f64 = 0.995;

/// See [`reading`](super::reading).
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Legacy,
    Domjudge,
}

struct Grader {
    score: Combination,
    always_accepts: bool,
    /// The group can be accepted though one of its members is not.
    forgives: bool,
    ignores_sample: bool,
    continues: bool,
}

impl Grader {
    fn of(folder: &Folder, dialect: Dialect) -> Result<Self> {
        let setting = |key| folder.settings.get(key);
        if let Some(grading) = setting("grading")
            && flags::is_custom(folder)?
        {
            return Err(grading.fault(text!(
                "only a scoring problem can have a custom grader; add `type: scoring` to problem.yaml",
                "doar o problemă cu punctaj poate avea program propriu de punctare; adăugați `type: scoring` în problem.yaml"
            )));
        }
        if let Some(score) = setting("reject_score")
            && score.number()? != 0.0
        {
            return Err(score.refusal(
                text!(
                    "points for a rejected test",
                    "puncte pentru un test respins"
                ),
                text!("set it to 0", "scrieți 0"),
            ));
        }
        let given = match dialect {
            Dialect::Legacy => setting("grader_flags").cloned(),
            Dialect::Domjudge => folder.stated("grader_flags"),
        };
        let grader = flags::default_grader(given.as_ref())?;
        if let Some(given) = given.filter(|_| grader.combination == Combination::Max) {
            return Err(flags::unsupported(&given, "max"));
        }
        Ok(Self {
            score: grader.combination,
            always_accepts: grader.always_accepts,
            forgives: grader.forgives(),
            ignores_sample: flags::ignores_sample(folder)?,
            continues: flags::continues(folder)?,
        })
    }
}

/// Returns the root. With `scored`, the validator gives the tests' scores.
pub fn groups(data: &Folder, dialect: Dialect, scored: bool, plan: &mut Plan) -> Result<Group> {
    let mut builder = Builder {
        plan,
        dialect,
        scored,
        declares_total: declares_total(data)?,
        keeps_rejected_points: false,
    };
    let root = builder.group(data)?;
    if builder.keeps_rejected_points && dialect == Dialect::Legacy {
        plan.assumptions.push(text!(
            "a group that adds up its tests keeps their points when another of its tests fails",
            "o grupă care însumează testele păstrează punctele lor când un alt test al ei pică",
        ));
    }
    Ok(match root.children.is_empty() {
        true => parent("", Sum, vec![root]),
        false => root,
    })
}

/// Whether `data` or `data/secret` has a range of its own.
pub fn declares_total(data: &Folder) -> Result<bool> {
    let mut folders = data
        .folders()
        .filter(|it| it.name == "secret")
        .chain([data]);
    folders.try_fold(false, |found, it| {
        Ok(found || own_range_end(it)?.is_finite())
    })
}

pub fn falls_short(worth: f64, declared: f64) -> bool {
    worth < declared * ROUNDED_SHARE
}

fn own_range_end(folder: &Folder) -> Result<f64> {
    flags::range_end(folder.stated("range").as_ref())
}

/// Refuses the settings that would let a pass-fail submission pass with a failed test.
pub fn expect_every_test_to_count(folder: &Folder) -> Result<()> {
    let grader = Grader::of(folder, Dialect::Legacy)?;
    if let Some(flags) = folder.settings.get("grader_flags")
        && (grader.forgives || grader.ignores_sample)
    {
        let what = text!(
            "flags that overlook a failed test in a pass-fail problem",
            "opțiuni care trec cu vederea un test picat într-o problemă pass-fail"
        );
        return Err(flags.refusal(what, text!("remove them", "ștergeți-le")));
    }
    folder.folders().try_for_each(expect_every_test_to_count)
}

struct Builder<'a, 'b> {
    plan: &'a mut Plan<'b>,
    dialect: Dialect,
    scored: bool,
    declares_total: bool,
    /// The format drops the score of a rejected group, but problemtools passes it on.
    keeps_rejected_points: bool,
}

impl Builder<'_, '_> {
    fn group(&mut self, folder: &Folder) -> Result<Group> {
        let group = if self.dialect == Dialect::Legacy && custom::takes_over(folder)? {
            custom::group(folder, self.scored, self.plan)?
        } else if folder.folders().next().is_none() {
            self.group_of_tests(folder, &Grader::of(folder, self.dialect)?)?
        } else {
            self.group_of_groups(folder, &Grader::of(folder, self.dialect)?)?
        };
        let (shown, worth) = (folder.shown, group.points);
        let most = flags::range_end(folder.settings.get("range"))?;
        // Where the total is declared, a group's range may be only a bound.
        let has_to_reach = own_range_end(folder)?.is_finite()
            && match folder.name.as_str() {
                "" | "secret" => true,
                name => name.starts_with("secret/") && !self.declares_total,
            };
        ensure!(
            worth <= most + 1e-4 && !(has_to_reach && falls_short(worth, most)),
            text!(
                "{shown}: its tests earn up to {worth}, but its `range` ends at {most}; make \
                 them agree",
                "{shown}: testele aduc până la {worth}, dar `range` se termină la {most}; \
                 puneți-le de acord"
            )
        );
        Ok(group)
    }

    fn group_of_tests(&mut self, folder: &Folder, grader: &Grader) -> Result<Group> {
        let (name, count) = (&folder.name, folder.members.len() as f64);
        if self.dialect == Dialect::Domjudge {
            let stated = folder.stated("accept_score");
            if stated.is_some() || !self.scored || name.starts_with("sample") {
                let worth = stated.as_ref().map_or(Ok(0.0), points)?;
                return self.plan.leaf(name, &folder.cases(), (Min, worth), 0.0);
            }
        }
        let each = self.test_points(folder, grader)?;
        if grader.score != Combination::Min && each > 0.0 && count > 1.0 {
            ensure!(grader.continues, stops_early(folder));
            self.keeps_rejected_points |= !grader.forgives;
        }
        let worth = match grader.score {
            Combination::Sum => (Sum, each * count),
            Combination::Average => (Sum, each),
            Combination::Min | Combination::Max => (Min, each),
        };
        self.plan.leaf(name, &folder.cases(), worth, each)
    }

    fn group_of_groups(&mut self, folder: &Folder, grader: &Grader) -> Result<Group> {
        let name = &folder.name;
        let mut children = Vec::new();
        for member in &folder.members {
            children.push(match member {
                Member::Folder(inner) if grader.ignores_sample && inner.name == "sample" => {
                    self.plan.leaf("sample", &inner.cases(), (Sum, 0.0), 0.0)?
                }
                Member::Folder(inner) => self.group(inner)?,
                // DOMjudge gives nothing for a test that lies beside groups.
                Member::Case(case) if self.dialect == Dialect::Domjudge => {
                    self.plan.leaf(&case.name, &[case], (Min, 0.0), 0.0)?
                }
                Member::Case(case) => {
                    let each = self.test_points(folder, grader)?;
                    self.plan.leaf(&case.name, &[case], (Min, each), each)?
                }
            });
        }
        if grader.ignores_sample {
            return Ok(parent(name, Sum, children));
        }
        if grader.score == Combination::Min {
            return self.plan.least(name, children).explain(|| {
                text!(
                    "{shown}: cairn does not support `grader_flags: min` over groups of unequal \
                     worth; give them the same score",
                    "{shown}: cairn nu acceptă `grader_flags: min` peste grupe cu punctaje \
                     diferite; dați-le același punctaj",
                    shown = folder.shown
                )
            });
        }
        if !grader.continues {
            self.stop_at_rejection(folder, &mut children)?;
        }
        let count = children.len() as f64;
        self.keeps_rejected_points |= !grader.forgives
            && (children.iter().rev().skip(1)).any(|it| grader.continues || it.points > 0.0);
        let sum = parent(name, Sum, children);
        Ok(match (grader.score, sum.points) {
            (Combination::Average, points) if grader.continues || count == 1.0 => {
                scaled(sum, points / count)
            }
            (Combination::Average, _) => bail!(stops_early(folder)),
            _ => sum,
        })
    }

    /// Makes each member depend on those before it, where "accepted" means "passed in full".
    fn stop_at_rejection(&self, folder: &Folder, children: &mut [Group]) -> Result<()> {
        let (mut earlier, mut is_exact) = (Vec::new(), true);
        for (member, child) in folder.members.iter().zip(children) {
            if child.points > 0.0 {
                ensure!(is_exact, stops_early(folder));
                child.requires.extend(earlier.iter().cloned());
            }
            if let Member::Folder(inner) = member {
                // A member with a custom grader is the last, or else it would have taken over.
                if custom::is_within(inner)? || Grader::of(inner, self.dialect)?.always_accepts {
                    continue;
                }
                is_exact &= is_strict(inner, self.dialect)?;
            }
            is_exact &= !self.scored || child.points == 0.0;
            earlier.push(child.tests.clone());
        }
        Ok(())
    }

    /// The most that one test right inside the folder earns.
    fn test_points(&self, folder: &Folder, grader: &Grader) -> Result<f64> {
        if !self.scored {
            return folder.settings.get("accept_score").map_or(Ok(1.0), points);
        }
        let most = flags::bounded_range_end(folder)?;
        Ok(match grader.score {
            Combination::Sum => most / folder.members.len() as f64,
            _ => most,
        })
    }
}

/// Whether any failed test rejects the group.
fn is_strict(folder: &Folder, dialect: Dialect) -> Result<bool> {
    let own = !Grader::of(folder, dialect)?.forgives;
    (folder.folders()).try_fold(
        own,
        |strict, inner| Ok(strict && is_strict(inner, dialect)?),
    )
}

fn stops_early(folder: &Folder) -> Text {
    text!(
        "{shown}: cairn does not support `on_reject: break`, the default, where it cuts a sum \
         short; write `on_reject: continue` or `grader_flags: min` in its testdata.yaml",
        "{shown}: cairn nu acceptă `on_reject: break`, valoarea implicită, acolo unde întrerupe \
         o sumă; scrieți `on_reject: continue` sau `grader_flags: min` în testdata.yaml",
        shown = folder.shown
    )
}
