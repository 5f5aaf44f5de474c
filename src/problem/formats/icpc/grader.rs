//! Turns `data/` into groups that score as the legacy format's default grader does.

use anyhow::{Result, bail, ensure};

use super::data::{Folder, Member};
use super::plan::{Plan, points, scaled};
use crate::base::Explain;
use crate::model::Aggregation::{Min, Sum};
use crate::model::{Group, Text, text};
use crate::problem::formats::manifest::groups::parent;

#[derive(Clone, Copy, Default, PartialEq)]
enum Score {
    #[default]
    Sum,
    Average,
    Min,
}

#[derive(Default)]
struct Grader {
    score: Score,
    always_accepts: bool,
    accepts_any: bool,
    ignores_sample: bool,
    continues: bool,
}

impl Grader {
    fn of(folder: &Folder) -> Result<Self> {
        let setting = |key| folder.settings.get(key);
        if let Some(grading) = setting("grading")
            && grading.text()? != "default"
        {
            return Err(grading.refusal(
                text!("custom graders", "programe proprii de punctare"),
                text!("use `grader_flags` instead", "folosiți `grader_flags`"),
            ));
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
        let mut grader = Self::default();
        if let Some(choice) = setting("on_reject") {
            grader.continues = match choice.text()?.as_str() {
                "continue" => true,
                "break" => false,
                _ => {
                    return Err(choice.fault(text!(
                        "write break or continue",
                        "scrieți break sau continue"
                    )));
                }
            };
        }
        let Some(flags) = setting("grader_flags") else {
            return Ok(grader);
        };
        for flag in flags.words()? {
            match flag.as_str() {
                "sum" => grader.score = Score::Sum,
                "avg" => grader.score = Score::Average,
                "min" => grader.score = Score::Min,
                "worst_error" | "first_error" => grader.always_accepts = false,
                "always_accept" => grader.always_accepts = true,
                "accept_if_any_accepted" => grader.accepts_any = true,
                "ignore_sample" => grader.ignores_sample = folder.name.is_empty(),
                _ => {
                    return Err(flags.refusal(
                        text!("`{flag}`", "`{flag}`"),
                        text!("use sum, avg or min", "folosiți sum, avg sau min"),
                    ));
                }
            }
        }
        Ok(grader)
    }

    /// Whether the group can be accepted though one of its members is not.
    fn forgives(&self) -> bool {
        self.always_accepts || self.accepts_any
    }
}

/// Returns the root. With `scored`, the validator gives every test's score.
pub fn groups(data: &Folder, scored: bool, plan: &mut Plan) -> Result<Group> {
    let mut builder = Builder {
        plan,
        scored,
        keeps_rejected_points: false,
    };
    let root = builder.group(data)?;
    if builder.keeps_rejected_points {
        plan.assumptions.push(text!(
            "a group that adds up its tests keeps their points when another of its tests fails",
            "o grupă care însumează testele păstrează punctele lor când un alt test al ei pică",
        ));
    }
    Ok(root)
}

/// Refuses the settings that would let a pass-fail submission pass with a failed test.
pub fn expect_every_test_to_count(folder: &Folder) -> Result<()> {
    let grader = Grader::of(folder)?;
    if let Some(flags) = folder.settings.get("grader_flags")
        && (grader.forgives() || grader.ignores_sample)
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
    scored: bool,
    /// The format drops the score of a rejected group, but problemtools passes it on.
    keeps_rejected_points: bool,
}

impl Builder<'_, '_> {
    fn group(&mut self, folder: &Folder) -> Result<Group> {
        let grader = Grader::of(folder)?;
        let (name, count) = (&folder.name, folder.members.len() as f64);
        let most = range_end(folder)?;
        let group = if folder.folders().next().is_none() {
            let each = self.test_points(folder, &grader)?;
            if grader.score != Score::Min && each > 0.0 && count > 1.0 {
                ensure!(grader.continues, stops_early(folder));
                self.keeps_rejected_points |= !grader.forgives();
            }
            let worth = match grader.score {
                Score::Sum => (Sum, each * count),
                Score::Average => (Sum, each),
                Score::Min => (Min, each),
            };
            self.plan.leaf(name, &folder.cases(), worth, each)?
        } else {
            self.group_of_groups(folder, &grader)?
        };
        let (shown, worth) = (folder.shown, group.points);
        ensure!(
            worth <= most + 1e-4,
            text!(
                "{shown}: its tests earn up to {worth}, but its `range` ends at {most}; make \
                 them agree",
                "{shown}: testele aduc până la {worth}, dar `range` se termină la {most}; \
                 puneți-le de acord"
            )
        );
        Ok(group)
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
                Member::Case(case) => {
                    let each = self.test_points(folder, grader)?;
                    self.plan.leaf(&case.name, &[case], (Min, each), each)?
                }
            });
        }
        if grader.ignores_sample {
            return Ok(parent(name, Sum, children));
        }
        if grader.score == Score::Min {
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
        self.keeps_rejected_points |= !grader.forgives()
            && (children.iter().rev().skip(1)).any(|it| grader.continues || it.points > 0.0);
        let sum = parent(name, Sum, children);
        Ok(match (grader.score, sum.points) {
            (Score::Average, points) if grader.continues || count == 1.0 => {
                scaled(sum, points / count)
            }
            (Score::Average, _) => bail!(stops_early(folder)),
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
                if Grader::of(inner)?.always_accepts {
                    continue;
                }
                is_exact &= is_strict(inner)?;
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
        let most = range_end(folder)?;
        ensure!(
            most.is_finite(),
            text!(
                "{shown}: cairn does not support unbounded scores; add a line such as `range: 0 \
                 100` to its testdata.yaml",
                "{shown}: cairn nu acceptă punctaje nelimitate; adăugați în testdata.yaml o \
                 linie precum `range: 0 100`",
                shown = folder.shown
            )
        );
        Ok(match grader.score {
            Score::Sum => most / folder.members.len() as f64,
            Score::Average | Score::Min => most,
        })
    }
}

/// Whether any failed test rejects the group.
fn is_strict(folder: &Folder) -> Result<bool> {
    let own = !Grader::of(folder)?.forgives();
    (folder.folders()).try_fold(own, |strict, inner| Ok(strict && is_strict(inner)?))
}

fn range_end(folder: &Folder) -> Result<f64> {
    let Some(range) = folder.settings.get("range") else {
        return Ok(f64::INFINITY);
    };
    let ends: Vec<_> = range
        .words()?
        .iter()
        .map(|end| end.parse::<f64>())
        .collect();
    match ends[..] {
        [Ok(start), Ok(end)] if start <= end && end >= 0.0 => Ok(end),
        _ => Err(range.fault(text!(
            "give the least and the most points, such as `0 100`",
            "scrieți punctajul minim și pe cel maxim, de exemplu `0 100`"
        ))),
    }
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
