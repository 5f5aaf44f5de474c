//! When a piece of work came, as far as its source says, and whether that was late.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::model::Late;

const MINUTES_IN_DAY: u64 = 24 * 60;

/// Times are on the platform's own clock. The default is a file in a folder, which has no due date.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arrival {
    /// `None` if it is not stated, or could not be read.
    pub sent: Option<DateTime>,
    pub due: Due,
    /// The platform's own word, by its own due date.
    pub stated: Lateness,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Due {
    #[default]
    NotStated,
    ForClass(DateTime),
    /// She was given more time: until then, or until a time that could not be read.
    Extended(Option<DateTime>),
    /// Most have her date, and some an earlier one. Either may be the class's.
    MaybeExtended {
        own: DateTime,
        earliest: DateTime,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lateness {
    #[default]
    OnTime,
    Late(Late),
    /// With the platform's word, if it calls the work late by a due date of its own.
    Unknown(Option<Late>),
}

impl Arrival {
    /// From a platform that has a due date, and tells nothing of it.
    pub const UNKNOWN: Self = Self {
        sent: None,
        due: Due::NotStated,
        stated: Lateness::Unknown(None),
    };

    /// With no due date.
    pub fn at(sent: Option<Timestamp>) -> Self {
        Self {
            sent: sent.map(local),
            ..Self::default()
        }
    }

    /// The moment of sending, for a source whose clock is this computer's.
    pub fn timestamp(self) -> Option<Timestamp> {
        TimeZone::system().to_timestamp(self.sent?).ok()
    }

    /// The teacher's `deadline` comes before the platform's, but takes no extension away.
    pub fn lateness(self, deadline: Option<DateTime>) -> Lateness {
        let due = match (self.due, self.sent) {
            (Due::MaybeExtended { own, earliest }, _) => {
                let readings = [Due::Extended(Some(own)), Due::ForClass(own)];
                let [extended, plain] = readings.map(|due| Self { due, ..self }.lateness(deadline));
                let is_extension = deadline.is_some_and(|it| it.date() == earliest.date());
                return if is_extension || extended == plain {
                    extended
                } else {
                    Lateness::Unknown(extended.late())
                };
            }
            (Due::NotStated, _) => deadline,
            (Due::ForClass(due), _) => deadline.or(Some(due)),
            (Due::Extended(Some(own)), Some(_)) => deadline.max(Some(own)),
            (Due::Extended(_), _) => None,
        };
        match (due, self.sent) {
            (None, _) => self.stated,
            (Some(due), Some(sent)) => Lateness::between(due, sent),
            (Some(_), None) => Lateness::Unknown(self.stated.late()),
        }
    }
}

/// On the teacher's clock, by which she gives a deadline.
pub(super) fn local(time: Timestamp) -> DateTime {
    TimeZone::system().to_datetime(time)
}

impl Lateness {
    /// The whole of the due minute is on time.
    fn between(due: DateTime, sent: DateTime) -> Self {
        match u64::try_from(sent.duration_since(due).as_mins()) {
            Ok(minutes) if minutes > 0 => Self::Late(Late {
                days: minutes.div_ceil(MINUTES_IN_DAY).try_into().ok(),
            }),
            _ => Self::OnTime,
        }
    }

    pub fn late(self) -> Option<Late> {
        match self {
            Self::OnTime => None,
            Self::Late(late) => Some(late),
            Self::Unknown(stated) => stated,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(day: i8) -> DateTime {
        jiff::civil::date(2027, 3, day).at(18, 0, 0, 0)
    }

    fn late(days: u32) -> Lateness {
        Lateness::Late(Late { days: Some(days) })
    }

    #[test]
    fn a_deadline_replaces_the_due_date_and_leaves_an_extension() {
        for (due, deadline, expected) in [
            (Due::NotStated, None, late(9)),
            (Due::NotStated, Some(5), Lateness::OnTime),
            (Due::ForClass(day(3)), None, late(2)),
            (Due::ForClass(day(6)), Some(4), late(1)),
            (Due::Extended(Some(day(5))), Some(1), Lateness::OnTime),
            (Due::Extended(Some(day(2))), Some(4), late(1)),
            (Due::Extended(None), Some(1), late(9)),
            (
                Due::MaybeExtended {
                    own: day(8),
                    earliest: day(1),
                },
                Some(1),
                Lateness::OnTime,
            ),
            (
                Due::MaybeExtended {
                    own: day(8),
                    earliest: day(1),
                },
                Some(3),
                Lateness::Unknown(None),
            ),
        ] {
            let arrival = Arrival {
                sent: Some(day(5)),
                due,
                stated: late(9),
            };
            assert_eq!(arrival.lateness(deadline.map(day)), expected, "{due:?}");
        }
    }

    #[test]
    fn a_deadline_with_no_time_of_sending_is_unknown() {
        assert_eq!(Arrival::default().lateness(None), Lateness::OnTime);
        assert_eq!(
            Arrival::default().lateness(Some(day(1))),
            Lateness::Unknown(None)
        );
    }
}
