//! What one visitor may see and do at one moment. Every secret of a contest is asked about here.
//!
//! The answer follows from the rules, the teacher's switches and the student's *own* end, so what is
//! opened for those who have finished stays hidden from one who is still working. No other module
//! reads a switch to decide what a student gets: a term's site has its rules in [`Access::in_term`].

use std::sync::Arc;

use jiff::civil::DateTime;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use super::term::{self, Conditions, Course};
use super::{Account, Contest, Millis, Phase, Rules, State, clock};
use crate::grading::privacy::Secrecy;

/// To whom the teacher has opened a secret. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Closed = 0,
    /// Even to those who are working.
    ToAll = 1,
    /// To each student, once her own time is over.
    AtOwnEnd = 2,
}

/// What becomes of a program that she sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sending {
    Refused,
    Counts,
    /// It is judged, and never counts.
    Upsolving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The problems' names, statements and examples.
    pub sees_problems: bool,
    pub sending: Sending,
    /// Her verdicts past the examples, her points and her appeals, and any points on the scoreboard.
    pub sees_scores: bool,
    /// The data of the tests that are not examples.
    pub sees_tests: bool,
    /// The right answer to an input of her own, the editorials and the games.
    pub sees_solutions: bool,
    /// A failing input that is none of the tests, with its answer. In practice, hidden tests do not hide it.
    pub sees_fresh_inputs: bool,
    /// When her scoreboard stops, or stopped.
    pub freeze: Option<Millis>,
    /// What was sent from then on is pending on her scoreboard.
    pub board_hidden_from: Option<Millis>,
}

impl Access {
    pub const TEACHERS: Self = Self {
        sees_problems: true,
        sending: Sending::Counts,
        sees_scores: true,
        sees_tests: true,
        sees_solutions: true,
        sees_fresh_inputs: true,
        freeze: None,
        board_hidden_from: None,
    };

    const NONE: Self = Self {
        sees_problems: false,
        sending: Sending::Refused,
        sees_scores: false,
        sees_tests: false,
        sees_solutions: false,
        sees_fresh_inputs: false,
        freeze: None,
        board_hidden_from: Some(0),
    };

    /// To one assignment of a term. What the teacher opens after the class's deadline waits for hers.
    pub(super) fn in_term(conditions: &Conditions, now: DateTime) -> Self {
        if !conditions.is_for_her_class || !conditions.has_opened(now) {
            return Self::NONE;
        }
        let (assignment, has_closed) = (conditions.assignment(), conditions.has_closed(now));
        let sees_scores = !assignment.hand_in.only_examples || conditions.shows_mark(now);
        let sees_tests =
            sees_scores && assignment.secrecy == Secrecy::Show && !conditions.is_in_extra_time(now);
        Self {
            sees_problems: true,
            sending: match has_closed {
                true => Sending::Refused,
                false => Sending::Counts,
            },
            sees_scores,
            sees_tests,
            sees_solutions: sees_tests && has_closed,
            sees_fresh_inputs: sees_tests && has_closed,
            ..Self::NONE
        }
    }

    /// For the student whose own end `state` has.
    fn of(rules: &Rules, state: &State) -> Self {
        let phase = state.phase();
        let has_finished = phase == Phase::Over;
        let is_open = |opening| match opening {
            Opening::Closed => false,
            Opening::ToAll => true,
            Opening::AtOwnEnd => has_finished,
        };
        let sees_scores = !rules.only_examples || is_open(state.results);
        let sees_tests = sees_scores && is_open(state.tests);
        let freeze = state.freeze.filter(|_| !is_open(state.true_standings));
        Self {
            sees_problems: phase != Phase::Before,
            sending: match phase {
                Phase::Running => Sending::Counts,
                Phase::Over if state.is_upsolving => Sending::Upsolving,
                Phase::Before | Phase::Over => Sending::Refused,
            },
            sees_scores,
            sees_tests,
            sees_solutions: sees_tests && (rules.practice || has_finished),
            sees_fresh_inputs: rules.practice || (sees_tests && has_finished),
            freeze,
            board_hidden_from: match sees_scores {
                true => freeze.filter(|&moment| moment <= state.now),
                false => Some(state.start),
            },
        }
    }
}

impl Conditions<'_> {
    /// Her mark and the teacher's comments, if she sees the assignment at all.
    pub fn shows_mark(&self, now: DateTime) -> bool {
        self.assignment().hand_in.is_released && !self.is_in_extra_time(now)
    }
}

/// One visitor's access to every problem, at one moment.
pub enum Viewpoint {
    Contest(Access),
    Term {
        course: Arc<Course>,
        account: i64,
        now: DateTime,
    },
}

impl Viewpoint {
    pub fn to(&self, problem: usize) -> Access {
        match self {
            Self::Contest(access) => *access,
            Self::Term {
                course,
                account,
                now,
            } => match course.conditions_on(*account, problem) {
                Some(conditions) => Access::in_term(&conditions, *now),
                None => Access::NONE,
            },
        }
    }

    /// In a term, the positions of the problems that exist for her.
    pub fn only_problems(&self) -> Option<Vec<usize>> {
        let Self::Term { course, .. } = self else {
            return None;
        };
        Some(
            course
                .problems()
                .filter(|&at| self.to(at).sees_problems)
                .collect(),
        )
    }
}

impl Contest {
    /// To the problem at this position.
    pub fn access_to(&self, account: &Account, problem: usize) -> rusqlite::Result<Access> {
        Ok(self.viewpoint(account)?.to(problem))
    }

    pub(super) fn viewpoint(&self, account: &Account) -> rusqlite::Result<Viewpoint> {
        Ok(match &self.term {
            Some(term) => Viewpoint::Term {
                course: term.course(),
                account: account.id,
                now: term::local(clock::now()),
            },
            None => Viewpoint::Contest(self.access(account)?),
        })
    }

    /// To a contest as a whole. To a term as a whole, nobody has any.
    pub fn access(&self, account: &Account) -> rusqlite::Result<Access> {
        Ok(self.access_at(account, &self.state()?))
    }

    /// `state` has the common end.
    pub(super) fn access_at(&self, account: &Account, state: &State) -> Access {
        match account.is_teacher {
            _ if self.is_term() => Access::NONE,
            true => Access::TEACHERS,
            false => Access::of(&self.rules, &state.with_extra(account.extra)),
        }
    }

    /// What every student may see, which is all that belongs on a projector or in a hand-out.
    pub fn public_access(&self) -> rusqlite::Result<Access> {
        let state = self.state()?;
        Ok(Access::of(&self.rules, &state.with_extra(state.most_extra)))
    }

    /// Whether a student who has finished sees anything that she would not while working.
    pub fn shows_more_after_the_end(&self, state: &State) -> bool {
        let seen_with_end = |end| Access {
            sending: Sending::Refused,
            ..Access::of(&self.rules, &State { end, ..*state })
        };
        seen_with_end(Some(state.now)) != seen_with_end(None)
    }

    /// A student's own, and the public one for the teacher, whose screen the class may be watching.
    pub fn access_as_student(&self, account: &Account) -> rusqlite::Result<Access> {
        match account.is_teacher {
            true => self.public_access(),
            false => self.access(account),
        }
    }
}

impl FromSql for Opening {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let stored = value.as_i64()?;
        let all = [Self::Closed, Self::ToAll, Self::AtOwnEnd];
        let found = all.into_iter().find(|it| *it as i64 == stored);
        found.ok_or(FromSqlError::OutOfRange(stored))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten after the common end of a contest that froze at 80, with every switch set alike.
    fn after_the_end(opening: Opening) -> State {
        State {
            now: 110,
            start: 0,
            end: Some(100),
            most_extra: 30,
            freeze: Some(80),
            true_standings: opening,
            tests: opening,
            results: opening,
            is_upsolving: opening != Opening::Closed,
            joining_closed: false,
        }
    }

    #[test]
    fn nothing_that_opens_at_the_end_reaches_a_student_who_is_working() {
        for only_examples in [false, true] {
            let rules = Rules {
                only_examples,
                ..Rules::default()
            };
            let access =
                |opening, extra| Access::of(&rules, &after_the_end(opening).with_extra(extra));
            assert_eq!(access(Opening::AtOwnEnd, 11), access(Opening::Closed, 11));
            let finished = Access {
                sending: Sending::Upsolving,
                ..Access::TEACHERS
            };
            assert_eq!(access(Opening::AtOwnEnd, 10), finished);
        }
    }

    #[test]
    fn what_all_had_while_they_worked_stays_in_extra_time_but_solutions_wait() {
        let state = after_the_end(Opening::ToAll).with_extra(30);
        let expected = Access {
            sees_solutions: false,
            sees_fresh_inputs: false,
            ..Access::TEACHERS
        };
        assert_eq!(Access::of(&Rules::default(), &state), expected);
    }
}
