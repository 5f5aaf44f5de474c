//! Turns points into marks, as a school gives them.

use std::str::FromStr;

use crate::base::decimal;
use crate::model::{Text, text};

const HIGHEST: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// The marks for no points and for all. Where 1 is the best mark, `low` is the greater.
    low: f64,
    high: f64,
    /// Marks are multiples of this.
    step: f64,
    bands: Bands,
}

/// Percentages in rising order, each with the mark that it earns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bands(Vec<(f64, f64)>);

impl Scale {
    /// From 0, to two decimals, as gradebooks keep marks.
    pub fn up_to(high: f64) -> Self {
        Self {
            low: 0.0,
            high,
            step: 0.01,
            bands: Bands::default(),
        }
    }

    /// Puts together what the teacher has said. Bands with no scale have to say what no points earn.
    pub fn of(
        scale: Option<Self>,
        step: Option<f64>,
        bands: Option<Bands>,
    ) -> Result<Option<Self>, Text> {
        let bands = bands.unwrap_or_default();
        let scale = match (scale, &bands.0[..]) {
            (Some(scale), _) => scale,
            (None, &[(0.0, low), .., (_, high)]) => Self {
                low,
                ..Self::up_to(high)
            },
            (None, []) if step.is_none() => return Ok(None),
            (None, _) => {
                return Err(text!(
                    "rounding and bands need a scale too, such as 1-10",
                    "rotunjirea și pragurile au nevoie și de o scară de note, de exemplu 1-10"
                ));
            }
        };
        let step = step.unwrap_or(scale.step);
        if !(0.01..=(scale.high - scale.low).abs()).contains(&step) {
            return Err(text!(
                "round to a step such as 1 or 0.5",
                "rotunjiți la un pas precum 1 sau 0,5"
            ));
        }
        if let Some((_, mark)) = bands
            .0
            .iter()
            .find(|(_, mark)| scale.within(*mark) != *mark)
        {
            return Err(text!(
                "the mark {mark} of a band is not on the scale",
                "nota {mark} a unui prag nu este pe scara de note"
            ));
        }
        Ok(Some(Self {
            step,
            bands,
            ..scale
        }))
    }

    /// With no rounding to speak of.
    pub fn between(low: f64, high: f64) -> Self {
        Self {
            low,
            ..Self::up_to(high)
        }
    }

    pub fn low(&self) -> f64 {
        self.low
    }

    /// The mark for full points.
    pub fn high(&self) -> f64 {
        self.high
    }

    pub fn mark(&self, score: f64, max_score: f64) -> f64 {
        let share = if max_score > 0.0 {
            score / max_score
        } else {
            0.0
        };
        if self.bands.0.is_empty() {
            return self.round(self.low + share * (self.high - self.low));
        }
        let reached = self
            .bands
            .0
            .iter()
            .rfind(|(from, _)| share * 100.0 + 1e-7 >= *from);
        reached.map_or(self.low, |(_, mark)| *mark)
    }

    /// A half goes to the better mark.
    pub fn round(&self, mark: f64) -> f64 {
        // The nudge does that even where binary fractions have left the half just short.
        let steps = (mark / self.step + 1e-7 * (self.high - self.low).signum()).round();
        self.within((steps * self.step * 1e6).round() / 1e6)
    }

    /// The nearest mark that is on the scale.
    pub fn within(&self, mark: f64) -> f64 {
        mark.clamp(self.low.min(self.high), self.low.max(self.high))
    }

    /// This scale if it ends at `high`, and otherwise a plain one that does.
    pub fn or_up_to(scale: Option<&Self>, high: f64) -> Self {
        (scale.filter(|it| it.high == high).cloned()).unwrap_or_else(|| Self::up_to(high))
    }
}

impl FromStr for Scale {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let (low, high) = typed.split_once(['-', '–']).unwrap_or(("0", typed));
        match [low, high].map(decimal::parse_typed) {
            [Some(low @ 0.0..=HIGHEST), Some(high @ 1.0..=HIGHEST)] if low != high => Ok(Self {
                low,
                ..Self::up_to(high)
            }),
            _ => Err(text!(
                "give the highest mark, from 1 to 1000000, or the lowest and the highest, such as 1-10",
                "scrieți nota maximă, de la 1 la 1000000, sau nota minimă și cea maximă, de exemplu 1-10"
            )),
        }
    }
}

impl Bands {
    /// The one for the highest percentage.
    pub fn last_mark(&self) -> f64 {
        self.0.last().map_or(0.0, |(_, mark)| *mark)
    }
}

impl FromStr for Bands {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let band = |band: &str| {
            let (from, mark) = band.split_once(['=', ':'])?;
            let from = decimal::parse_typed(from.trim().trim_end_matches('%'))?;
            Some((from, decimal::parse_typed(mark)?)).filter(|_| (0.0..=100.0).contains(&from))
        };
        let separator = if typed.contains(';') { ';' } else { ',' };
        let mut bands: Vec<_> = typed
            .split(separator)
            .map(band)
            .collect::<Option<_>>()
            .unwrap_or_default();
        bands.sort_by(|a, b| a.0.total_cmp(&b.0));
        match !bands.is_empty() && bands.windows(2).all(|pair| pair[0].0 < pair[1].0) {
            true => Ok(Self(bands)),
            false => Err(text!(
                "give each percentage once, with the mark that it earns, such as 50=2,65=3,80=4,90=5",
                "scrieți fiecare procent o dată, cu nota pe care o aduce, de exemplu 50=2,65=3,80=4,90=5"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks<const N: usize>(
        scale: &str,
        step: Option<f64>,
        bands: &str,
        scores: [f64; N],
    ) -> [f64; N] {
        let scale = Scale::of(scale.parse().ok(), step, bands.parse().ok())
            .unwrap()
            .unwrap();
        scores.map(|score| scale.mark(score, 100.0))
    }

    #[test]
    fn marks_round_half_up_and_stay_on_the_scale() {
        assert_eq!(Scale::up_to(10.0).mark(1.0, 3.0), 3.33);
        assert_eq!(marks("1", None, "", [14.5]), [0.15]);
        assert_eq!(marks("7.125", None, "", [100.0]), [7.125]);
        assert_eq!(
            marks("1-10", Some(1.0), "", [0.0, 49.0, 50.0, 100.0]),
            [1.0, 5.0, 6.0, 10.0]
        );
        assert_eq!(
            marks("6-1", Some(1.0), "", [0.0, 50.0, 100.0]),
            [6.0, 3.0, 1.0]
        );
    }

    #[test]
    fn a_band_starts_at_its_percentage() {
        assert_eq!(
            marks("1-5", None, "65=3, 50%=2", [49.9, 50.0, 65.0, 100.0]),
            [1.0, 2.0, 3.0, 3.0]
        );
        assert_eq!(marks("", None, "0=4; 50=7,5", [0.0, 50.0]), [4.0, 7.5]);
        assert!(Scale::of(None, None, "50=2".parse().ok()).is_err());
        assert!(Scale::of("5".parse().ok(), None, "50=6".parse().ok()).is_err());
    }
}
