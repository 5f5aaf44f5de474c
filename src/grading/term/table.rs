//! Works out a term's table from the marks of its assignments.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::by_hand;
use super::register::{Kind, Member, Register, directory};
use super::{Assignment, Entry, Gradebook, Missing, Standing, Term, TermQuestion, TermRow};
use crate::base::Explain;
use crate::class::order;
use crate::class::roster::Roster;
use crate::grading::policy::{Deadline, has_passed};
use crate::grading::{Grading, MarkedWork, Scale, StudentRow};
use crate::model::{Doubt, Labels, Question, Student, Verdict, text};

/// One assignment that has been graded, by the places of the term's students.
struct Column<'a> {
    grading: &'a Grading,
    rows: HashMap<usize, &'a StudentRow>,
    /// Those to whom some unmatched work may belong.
    awaited: HashSet<usize>,
}

impl Term {
    pub fn new(book: Gradebook, gradings: Vec<Option<Arc<Grading>>>) -> Result<Self> {
        let roster = book.load_roster()?;
        let scale = book.scale.clone().unwrap_or(Scale::up_to(100.0));
        let (mut register, mut columns, mut review) = (
            Register::new(roster.as_ref(), gradings.iter().flatten().map(|it| &**it)),
            Vec::new(),
            Vec::new(),
        );
        for (at, (assignment, grading)) in book.assignments.iter().zip(&gradings).enumerate() {
            let column = grading
                .as_deref()
                .filter(|it| !it.judged.is_blind())
                .map(|it| Column::new(it, assignment, &mut register));
            if let Some(column) = &column {
                let asked = |question, is_terms_own| TermQuestion {
                    assignment: Some(at),
                    question,
                    is_terms_own,
                };
                let has_own_roster = roster.is_some() && assignment.request.roster != book.roster;
                review.extend(
                    column
                        .grading
                        .review
                        .iter()
                        .map(|it| asked(it.clone(), false)),
                );
                review.extend(
                    column
                        .strangers(&register.members, has_own_roster)
                        .map(|it| asked(it, true)),
                );
            }
            columns.push(column);
        }

        let hand_marks =
            by_hand::read_all(&book.assignments, &mut register.members, roster.is_some())?;
        let members = &register.members;
        let Joined { firsts, set_aside } = joined(&book, members)?;
        let labels = Labels::among(members.iter().map(|it| &it.student));
        let now = Timestamp::now()
            .to_zoned_datetime(TimeZone::system())
            .datetime();
        let working = Vec::from_iter(
            book.assignments
                .iter()
                .map(|it| still_working(it, members, now)),
        );
        let row = |(place, member): (usize, &Member)| {
            let each = book.assignments.iter().zip(&columns).enumerate();
            let entries = Vec::from_iter(each.map(|(at, (assignment, column))| {
                let has_joined = at >= firsts.get(&place).copied().unwrap_or(0);
                let is_due = has_joined
                    && !working[at][place]
                    && is_set_for(assignment, place, member, roster.as_ref());
                match &hand_marks[at] {
                    Some(marks) => marks.entry(&member.student, is_due, assignment.missing, &scale),
                    None => entry(place, is_due, assignment, column.as_ref(), &scale),
                }
            }));
            let average = average(&entries, &book.assignments);
            TermRow {
                student: member.student.clone(),
                label: labels.of(&member.student),
                class: member.class.clone(),
                account: member.account.clone(),
                entries,
                average,
                mark: average.map(|it| scale.round(it)),
            }
        };
        let mut students = Vec::from_iter(members.iter().enumerate().map(row));
        let enrolled = roster.as_ref().map_or(0, |it| it.entries.len());
        students[enrolled..].sort_by_cached_key(|row| order(&row.student));
        review.extend(unstated_missing(&students, &book.assignments));
        review.extend(book.stray_hand_ins.iter().map(|it| stray_work(it)));
        review.extend(by_hand::questions(&students, &book.assignments));
        Ok(Self {
            hand_marks,
            book,
            scale,
            gradings,
            students,
            review,
            set_aside,
        })
    }
}

impl<'a> Column<'a> {
    fn new(grading: &'a Grading, assignment: &Assignment, register: &mut Register) -> Self {
        let places: HashMap<Student, usize> = register.place(grading, assignment);
        let mut awaited = HashSet::new();
        for question in &grading.review {
            if let Doubt::Owner(likely) = &question.doubt {
                awaited.extend(likely.iter().flat_map(|it| register.places_of(it, &places)));
            }
        }
        let rows: HashMap<usize, &StudentRow> = grading
            .students
            .iter()
            .map(|row| (places[&row.student], row))
            .collect();
        for (&place, row) in &rows {
            if let (Kind::Doubtful(likely), true) = (&register.members[place].kind, has_sent(row)) {
                awaited.extend(likely);
            }
        }
        Self {
            grading,
            rows,
            awaited,
        }
    }

    /// Asks about the work that has a mark here, and no certain owner in the term.
    fn strangers(
        &self,
        members: &[Member],
        has_own_roster: bool,
    ) -> impl Iterator<Item = Question> {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|(_, row)| has_sent(row)));
        rows.sort_by_key(|(place, _)| **place);
        rows.into_iter().filter_map(move |(&place, row)| {
            let name = &row.label;
            let fact = match &members[place].kind {
                Kind::Doubtful(_) => text!(
                    "{name:?} may be any of several students of the term. Give the term a roster that has their classes or e-mail addresses.",
                    "{name:?} poate fi oricare dintre mai mulți elevi ai semestrului. Dați semestrului un catalog cu clasele sau adresele lor de e-mail."
                ),
                Kind::Unlisted if has_own_roster => text!(
                    "{name:?} is not on the term's roster.",
                    "{name:?} nu este în catalogul semestrului."
                ),
                Kind::Unlisted if members[place].may_have_moved => text!(
                    "{name:?} has other classmates than in another assignment, and was taken for two students. If it is one, give the term a class list (a roster).",
                    "{name:?} are alți colegi decât la altă temă și a fost socotit ca doi elevi. Dacă este unul singur, dați semestrului o listă a elevilor."
                ),
                Kind::Unlisted | Kind::Enrolled => return None,
            };
            Some(Question::about_student(&row.student, Doubt::Owner(Vec::new()), fact))
        })
    }
}

fn has_sent(row: &StudentRow) -> bool {
    row.total.is_some() || row.works.iter().any(MarkedWork::is_open)
}

/// The students who came later.
#[derive(Default)]
struct Joined {
    /// The position of each one's first assignment, by her place.
    firsts: HashMap<usize, usize>,
    set_aside: Vec<String>,
}

fn joined(book: &Gradebook, members: &[Member]) -> Result<Joined> {
    let mut joined = Joined::default();
    if book.joined.is_empty() {
        return Ok(joined);
    }
    let directory = directory(members);
    for (name, first) in &book.joined {
        match directory.find_typed(name) {
            Err(_) if book.applied.has(name) => joined.set_aside.push(name.clone()),
            found => {
                let place = found.explain(|| text!("under [joined]", "la [joined]"))?;
                joined.firsts.insert(place, *first);
            }
        }
    }
    Ok(joined)
}

/// By place: whether a student's time to hand in on the site has yet to run out, so that having sent
/// nothing is not held against her. With no date, it runs until the marks are released.
fn still_working(assignment: &Assignment, members: &[Member], now: DateTime) -> Vec<bool> {
    let (rules, request) = (&assignment.hand_in, &assignment.request);
    let has_time = |Deadline(last_minute): Deadline| !has_passed(last_minute, now);
    let has_class_time = match request.policy.deadline.or(rules.closes) {
        Some(end) => has_time(end),
        None => !rules.is_released,
    };
    let mut working = vec![rules.is_on && has_class_time; members.len()];
    let mut extended = request
        .extensions
        .iter()
        .filter(|(_, until)| has_time(*until))
        .peekable();
    if extended.peek().is_some() {
        let directory = directory(members);
        for place in extended.filter_map(|(name, _)| directory.find_typed(name).ok()) {
            working[place] = true;
        }
    }
    working
}

fn stray_work(folder: &Path) -> TermQuestion {
    let fact = text!(
        "{shown} holds work that was handed in for an assignment which is not in the term now. If it was renamed, give it its old name back, or add that folder to its downloads.",
        "{shown} cuprinde lucrări predate la o temă care nu mai este în semestru. Dacă a fost redenumită, dați-i înapoi vechiul nume sau adăugați acel dosar la arhivele ei.",
        shown = folder.display()
    );
    TermQuestion {
        assignment: None,
        question: Question::about_class(Doubt::Layout, fact),
        is_terms_own: true,
    }
}

fn is_set_for(
    assignment: &Assignment,
    place: usize,
    member: &Member,
    roster: Option<&Roster>,
) -> bool {
    match (&member.kind, roster) {
        (Kind::Enrolled, Some(roster)) => roster.is_in(place, &assignment.classes),
        (Kind::Unlisted, None) => true,
        _ => false,
    }
}

/// `is_due` says that she had to do the assignment. Work that she sent counts even if not.
fn entry(
    place: usize,
    is_due: bool,
    assignment: &Assignment,
    column: Option<&Column>,
    scale: &Scale,
) -> Entry {
    let row = column.and_then(|it| it.rows.get(&place).copied());
    let works = || row.iter().flat_map(|it| &it.works);
    let lacks_work = works().any(|it| {
        it.result.verdict == Verdict::NotSubmitted && it.score.is_none() && !it.is_open()
    });
    let total = row.and_then(|it| it.total);
    let standing = match column {
        None if is_due && assignment.is_due() => Standing::Open,
        None => Standing::NotDue,
        Some(_) if lacks_work && works().any(|it| it.marking.is_excused) => Standing::NotDue,
        Some(_) if total.is_some() => Standing::Graded,
        Some(_) if works().any(MarkedWork::is_open) => Standing::Open,
        Some(_) if !is_due => Standing::NotDue,
        Some(column) if column.awaited.contains(&place) => Standing::Open,
        Some(_) => Standing::Missing,
    };
    let mark = match (standing, assignment.missing) {
        (Standing::Graded, _) => total
            .zip(column)
            .map(|(total, it)| scale.mark(total, it.grading.max_score())),
        (Standing::Missing, Missing::Mark(mark)) => Some(scale.within(mark)),
        _ => None,
    };
    Entry {
        standing,
        mark,
        student: row.map(|it| it.student.clone()),
    }
}

/// An average that left out work which has no mark yet would be a wrong one.
fn average(entries: &[Entry], assignments: &[Assignment]) -> Option<f64> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for (entry, Assignment { weight, .. }) in entries.iter().zip(assignments) {
        if entry.standing == Standing::Open && *weight > 0.0 {
            return None;
        } else if let Some(mark) = entry.mark {
            (sum, weights) = (sum + weight * mark, weights + weight);
        }
    }
    (weights > 0.0).then(|| sum / weights)
}

/// Leaving missing work out raises an average, so that must be the teacher's choice.
fn unstated_missing(students: &[TermRow], assignments: &[Assignment]) -> Option<TermQuestion> {
    let is_unstated = |(entry, assignment): (&Entry, &Assignment)| {
        entry.standing == Standing::Missing
            && assignment.missing == Missing::NotStated
            && assignment.weight > 0.0
    };
    let count = students
        .iter()
        .filter(|row| row.entries.iter().zip(assignments).any(is_unstated))
        .count();
    let fact = text!(
        "Students who sent nothing for some assignment: {count}. No mark is set for that, so their averages are of the rest.",
        "Elevi care nu au trimis nimic la vreo temă: {count}. Nu este stabilită o notă pentru asta, așa că mediile lor cuprind doar celelalte teme."
    );
    let question = Question::about_class(Doubt::Missing, fact);
    (count > 0).then_some(TermQuestion {
        assignment: None,
        question,
        is_terms_own: true,
    })
}
