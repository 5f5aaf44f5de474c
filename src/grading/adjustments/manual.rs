//! What a row says of points by hand: those of a manual group, or the mark of an assignment that
//! has no problem.

use super::{Column, Worth};
use crate::base::decimal;
use crate::base::names::squashed;
use crate::grading::Scale;
use crate::grading::policy::Penalty;
use crate::model::{Decimal, Deduction, ManualGroup, Text, text};
use crate::problem::score::round;

/// In a row that names a group, the points and the penalty are that group's.
#[derive(Clone, Debug, PartialEq)]
pub struct InGroup {
    /// A position among the problem's manual groups.
    pub group: usize,
    pub points: Option<f64>,
    /// The row's penalty, with its comment. In a row with no student, it is only kept for use.
    pub deduction: Option<Deduction>,
}

impl InGroup {
    /// `None` if the row has yet to give the group anything.
    pub(super) fn read<'a>(
        name: &str,
        given: impl Fn(Column) -> Option<&'a str>,
        problem: &Worth,
    ) -> Result<Option<Self>, Text> {
        let group = problem
            .find_group(name)
            .ok_or_else(|| no_group(name, problem))?;
        let worth = &problem.manual_groups[group];
        let points = given(Column::Points)
            .map(|typed| group_points(typed, worth))
            .transpose()?;
        let words = given(Column::Comment).unwrap_or_default();
        let deduction = given(Column::Penalty)
            .map(|typed| deduction(typed, words, worth))
            .transpose()?;
        if deduction.is_some() && given(Column::Line).is_some() {
            return Err(text!(
                "a deduction is on the whole program. Put the comment on a line in a row of its own",
                "o depunctare privește tot programul. Puneți comentariul la o linie pe un rând separat"
            ));
        }
        if points.is_none() && deduction.is_none() {
            return Ok(None);
        }
        Ok(Some(Self {
            group,
            points,
            deduction,
        }))
    }
}

impl Worth {
    /// By its name in either language.
    pub fn find_group(&self, name: &str) -> Option<usize> {
        let name = squashed(name);
        let is_named =
            |it: &ManualGroup| squashed(&it.title.en) == name || squashed(&it.title.ro) == name;
        self.manual_groups.iter().position(is_named)
    }
}

fn no_group(
    name: &str,
    Worth {
        problem,
        manual_groups,
        ..
    }: &Worth,
) -> Text {
    if manual_groups.is_empty() {
        return text!(
            "there is no manual group {name:?}. Add a [[group]] with `manual = true` to the problem or, if the column `group` is your own, give it another heading",
            "nu există un grup punctat manual {name:?}. Adăugați problemei un [[group]] cu `manual = true` sau, dacă coloana `group` este a dumneavoastră, dați-i alt antet"
        );
    }
    let list = Vec::from_iter(manual_groups.iter().map(ManualGroup::name)).join(", ");
    text!(
        "{problem} has no manual group {name:?}. Name one of these: {list}",
        "{problem} nu are un grup punctat manual {name:?}. Scrieți unul dintre acestea: {list}"
    )
}

fn group_points(typed: &str, group: &ManualGroup) -> Result<f64, Text> {
    let (Text { en, ro }, most) = (&group.title, Decimal(group.points));
    super::row::points_up_to(typed, group.points).ok_or_else(|| {
        text!(
            "{typed:?} is no number of points from 0 to {most}, which is what {en} is worth",
            "{typed:?} nu este un punctaj de la 0 la {most:#}, cât valorează {ro}"
        )
    })
}

/// A share is of all the group's points, so that it costs every student the same.
fn deduction(typed: &str, words: &str, group: &ManualGroup) -> Result<Deduction, Text> {
    let points = match typed.parse()? {
        Penalty::Points(points) => points,
        Penalty::Percent(percent) => round(group.points * percent / 100.0),
    };
    Ok(Deduction {
        points,
        words: words.to_owned(),
    })
}

/// A mark on the scale, which stays as it is, or a share such as `90%` or `17/20`.
pub(super) fn read_mark(typed: &str, scale: &Scale) -> Result<f64, Text> {
    let of_share = |part: &str, whole: f64| {
        let part = decimal::parse_typed(part.trim())?;
        (whole > 0.0 && (0.0..=whole).contains(&part)).then(|| scale.mark(part, whole))
    };
    let mark = if let Some(percent) = typed.strip_suffix('%') {
        of_share(percent, 100.0)
    } else if let Some((part, whole)) = typed.split_once('/') {
        decimal::parse_typed(whole.trim()).and_then(|whole| of_share(part, whole))
    } else {
        decimal::parse_typed(typed).filter(|mark| scale.within(*mark) == *mark)
    };
    let [low, high] = [scale.low(), scale.high()].map(Decimal);
    mark.ok_or_else(|| text!(
        "{typed:?} is no mark from {low} to {high}. Write one, or a share such as 85% or 17/20",
        "{typed:?} nu este o notă de la {low:#} la {high:#}. Scrieți o notă sau o parte din punctaj, precum 85% sau 17/20"
    ))
}

/// Refuses what needs a problem, in an assignment that has none.
pub(super) fn check_row_of_marks<'a>(
    given: impl Fn(Column) -> Option<&'a str>,
) -> Result<(), Text> {
    let of_problems = [
        Column::Problem,
        Column::Group,
        Column::Penalty,
        Column::File,
        Column::Line,
    ];
    match of_problems.into_iter().find(|it| given(*it).is_some()) {
        Some(column) => Err(text!(
            "this assignment has no problem, so `{heading}` means nothing in it. Empty that cell, and write the mark under `points`",
            "această temă nu are nicio problemă, așa că `{heading}` nu are rost în ea. Goliți acea celulă și scrieți nota la `points`",
            heading = column.heading()
        )),
        None => Ok(()),
    }
}
