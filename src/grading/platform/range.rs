//! The grades that a platform takes for an assignment: points up to a maximum, or the items of a scale.

use anyhow::{Result, bail};

use crate::base::decimal;
use crate::class::moodle::Grades;
use crate::class::roster::{Maximum, moodle};
use crate::grading::Scale;
use crate::model::text;

/// A grade is a number here: the points, or the position of an item. A greater one is better.
pub struct Range {
    scale: Scale,
    kind: Kind,
}

enum Kind {
    Points(Maximum),
    /// From the worst, each with the mark that it stands for.
    Items(Vec<(String, f64)>),
}

impl Range {
    /// The teacher's scale and its rounding apply if they end at the maximum.
    pub fn points(maximum: Maximum, scale: Option<&Scale>) -> Self {
        Self {
            scale: Scale::or_up_to(scale, maximum.top),
            kind: Kind::Points(maximum),
        }
    }

    /// From the cell in a worksheet's `row` that has the maximum or the scale.
    pub fn read(top: &str, scale: Option<&Scale>, row: usize) -> Result<Self> {
        if let Some(items) = moodle::scale_items(top) {
            return Self::items(&items, scale);
        }
        let Some(maximum) = Maximum::read(top) else {
            bail!(text!(
                "the maximum grade in row {row} is {top:?}, not a number above zero. Download the worksheet again",
                "nota maximă de pe rândul {row} este {top:?}, nu un număr mai mare ca zero. Descărcați din nou foaia de notare"
            ));
        };
        Ok(Self::points(maximum, scale))
    }

    /// Of an assignment that was fetched from Moodle. `None` if it takes no grades.
    pub fn of(grades: &Grades, scale: Option<&Scale>) -> Result<Option<Self>> {
        match grades {
            &Grades::Points(top) => {
                let maximum = Maximum {
                    top,
                    decimal_comma: false,
                };
                Ok(Some(Self::points(maximum, scale)))
            }
            Grades::Scale(items) if items.is_empty() => bail!(text!(
                "Moodle does not show you the items of this assignment's scale. A teacher who may edit the course has to fetch it",
                "Moodle nu vă arată calificativele acestei teme. Trebuie să o aducă un profesor care poate modifica acel curs"
            )),
            Grades::Scale(items) => {
                Self::items(&Vec::from_iter(items.iter().map(|it| &**it)), scale).map(Some)
            }
            Grades::None => Ok(None),
        }
    }

    /// As Moodle's service takes it, which counts a scale's items from 1.
    pub fn number(&self, grade: f64) -> f64 {
        match self.kind {
            Kind::Points(_) => grade,
            Kind::Items(_) => grade + 1.0,
        }
    }

    /// Items that are words count from 1, and only the teacher can say which points earn which.
    fn items(labels: &[&str], scale: Option<&Scale>) -> Result<Self> {
        let numbers: Option<Vec<f64>> = labels.iter().map(|it| decimal::parse(it)).collect();
        let marks = numbers
            .clone()
            .unwrap_or_else(|| (1..).take(labels.len()).map(f64::from).collect());
        let (worst, best) = (marks[0], marks[marks.len() - 1]);
        let scale = match scale {
            Some(own) if own.high() == best => own.clone(),
            _ if numbers.is_some() => Scale::between(worst, best),
            _ => bail!(text!(
                "the assignment is graded in words: {list}. Say which points earn which, counting them from 1 to {best}: give the assignment its grades in Moodle by percentages, such as 50=2, 90={best}, among its settings (`moodle_bands`), or grade on a scale of 1-{best}",
                "tema se notează cu calificative: {list}. Arătați ce punctaj aduce fiecare, numărându-le de la 1 la {best}: scrieți în setările temei calificativele din Moodle după procente, de exemplu 50=2, 90={best} (`moodle_bands`), sau notați pe scara 1-{best}",
                list = labels.join(", ")
            )),
        };
        Ok(Self {
            scale,
            kind: Kind::Items(labels.iter().map(|it| it.to_string()).zip(marks).collect()),
        })
    }

    pub fn grade(&self, score: f64, max_score: f64) -> f64 {
        let mark = self.scale.mark(score, max_score);
        let Kind::Items(items) = &self.kind else {
            return mark;
        };
        // From the best, so that a half goes to the better item.
        let distances = items
            .iter()
            .enumerate()
            .rev()
            .map(|(at, (_, it))| (at, (it - mark).abs()));
        distances
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0.0, |(at, _)| at as f64)
    }

    /// By how much Moodle may have rounded a grade, which it shows with as many decimals as the maximum.
    pub fn rounding(&self, top: &str) -> f64 {
        let decimals = top
            .rsplit_once(['.', ','])
            .map_or(0, |(_, digits)| digits.len());
        match self.kind {
            Kind::Points(_) => 0.5 / 10_f64.powi(decimals as i32),
            Kind::Items(_) => 0.0,
        }
    }

    /// Of a grade that stands in a cell.
    pub fn value(&self, cell: &str) -> Option<f64> {
        match &self.kind {
            Kind::Points(_) => decimal::parse_cell(cell),
            Kind::Items(items) => items
                .iter()
                .position(|(label, _)| label == cell)
                .map(|at| at as f64),
        }
    }

    pub fn write(&self, grade: f64) -> String {
        match &self.kind {
            Kind::Points(maximum) => maximum.write(grade),
            Kind::Items(items) => items[grade as usize].0.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grades(top: &str, scale: &str) -> Result<[String; 3]> {
        let range = Range::read(top, scale.parse().ok().as_ref(), 2)?;
        Ok([0.0, 50.0, 100.0].map(|score| range.write(range.grade(score, 100.0))))
    }

    #[test]
    fn a_scale_takes_back_the_label_of_its_nearest_item() {
        assert_eq!(
            grades("4   5    6   7   8   9   10", "").unwrap(),
            ["4", "7", "10"]
        );
        assert_eq!(
            grades("4   5   6   7   8   9   10", "1-10").unwrap(),
            ["4", "6", "10"]
        );
        assert_eq!(
            grades("6   5   4   3   2   1", "").unwrap(),
            ["6", "3", "1"]
        );
        assert_eq!(
            grades("Not yet   Fair   Very good", "1-3").unwrap(),
            ["Not yet", "Fair", "Very good"]
        );
        assert!(grades("Not yet   Fair   Very good", "10").is_err());
    }
}
