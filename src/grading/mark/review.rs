//! The review list: every question that the teacher's decisions leave open.

use std::collections::HashSet;

use super::work::{has_points, is_pardoned, lateness};
use crate::class::Lateness;
use crate::grading::adjustments::{Adjustment, Decisions, Pardon};
use crate::grading::policy::Policy;
use crate::grading::{Grading, JudgedWork, MarkedWork, StudentRow, platform, shown};
use crate::model::{
    ChangeKind, Doubt, ListedWork, Question, SubmissionResult, TestResult, Text, Verdict, text,
};

const LONGEST_ERROR: usize = 200;

/// One student's work on one problem, with all that is known of it.
struct Case<'a> {
    row: &'a StudentRow,
    judged: &'a JudgedWork,
    marked: &'a MarkedWork,
    rows: Vec<&'a Adjustment>,
}

pub fn open_questions(grading: &Grading, decisions: &Decisions, policy: &Policy) -> Vec<Question> {
    let mut cases = Vec::new();
    for (student, row) in grading.judged.students.iter().zip(&grading.students) {
        for (judged, marked) in student.works.iter().zip(&row.works) {
            let rows = decisions.on(&row.student, judged.result.problem);
            cases.push(Case {
                row,
                judged,
                marked,
                rows,
            });
        }
    }
    let undecided = Vec::from_iter(cases.iter().filter(|it| !has_points(it.judged, &it.rows)));

    let mut questions = grading.judged.questions.clone();
    questions.extend(undecided.iter().filter_map(|it| slip(it.marked)));
    questions.extend(undecided.iter().filter_map(|case| {
        let problem = &grading.problems()[case.judged.result.problem];
        super::rules::question(case.marked, problem.free_points, &case.rows)
    }));
    questions.extend(unknown_times(&undecided, policy));
    questions.extend(platform::typed_grades(grading));
    questions.retain(|question| !is_settled(question, grading, decisions));
    questions.extend(zeros(&undecided, &questions, grading, decisions));
    for Case { judged, rows, .. } in &cases {
        let problem = &grading.problems()[judged.result.problem].name;
        questions.extend(
            rows.iter()
                .filter_map(|row| decisions.seen.change(row, &judged.result, problem)),
        );
    }
    // First, so that no length of the list can hide what keeps marks open.
    [super::manual::questions(grading), questions].concat()
}

fn is_settled(question: &Question, grading: &Grading, decisions: &Decisions) -> bool {
    let kind = question.doubt.kind();
    let Some(position) = question
        .student
        .as_ref()
        .and_then(|it| grading.position(it))
    else {
        let is_about_it = |row: &&Adjustment| question.problem.is_none_or(|it| row.covers(it));
        return decisions
            .general
            .iter()
            .filter(is_about_it)
            .any(|row| row.closes(kind));
    };
    let student = &grading.judged.students[position];
    let mut works = student
        .works
        .iter()
        .filter(|it| question.problem.is_none_or(|at| at == it.result.problem));
    works.any(|work| {
        let rows = decisions.on(student.student(), work.result.problem);
        let points_settle_it = !matches!(question.doubt, Doubt::Owner(_) | Doubt::TypedGrade);
        rows.iter().any(|row| row.closes(kind)) || (points_settle_it && has_points(work, &rows))
    })
}

fn slip(work: &MarkedWork) -> Option<Question> {
    let forgiven = work.marking.slip.as_ref()?;
    let (score, Text { en, ro }) = (shown(forgiven.score), &forgiven.slip);
    let fact = text!(
        "It would score {score} if {en}.",
        "Ar lua {score:#} p dacă {ro}."
    );
    Some(Question::about(&work.result, Doubt::Slip, fact))
}

/// A penalty that rests on a time that is not known. When no time is, the class is asked about once.
fn unknown_times(cases: &[&Case], policy: &Policy) -> Vec<Question> {
    let Some(rule) = policy.late_penalty.filter(|it| !it.amount.is_free()) else {
        return Vec::new();
    };
    let has_earned = |case: &Case| {
        let forgiven = case.marked.marking.changes.iter().map(|it| it.after);
        case.judged
            .result
            .score
            .into_iter()
            .chain(forgiven)
            .any(|score| score > 0.0)
    };
    let at_stake = Vec::from_iter(
        cases
            .iter()
            .filter(|it| has_earned(it) && !is_pardoned(&it.rows, Pardon::Late)),
    );
    let is_unknown = |case: &&&&Case| lateness(case.judged, policy) == Lateness::Unknown(None);
    let unknown = at_stake.iter().filter(is_unknown).count();
    let is_whole_class = unknown > 1 && 2 * unknown > at_stake.len();

    let mut questions = Vec::from_iter(is_whole_class.then(|| Question::about_class(Doubt::Late, text!(
        "Late work is to lose points, but for {unknown} programs cairn cannot tell whether they came on time. Nothing was taken off those.",
        "Întârzierea se depunctează, dar la unele programe ({unknown}) cairn nu poate afla dacă au sosit la timp. Acestea nu au fost depunctate."
    ))));
    for case in at_stake {
        let fact = match lateness(case.judged, policy) {
            Lateness::Unknown(None) if !is_whole_class => text!(
                "cairn cannot tell whether it came on time. Nothing was taken off.",
                "cairn nu poate afla dacă a sosit la timp. Nu a fost depunctată."
            ),
            Lateness::Late(late) | Lateness::Unknown(Some(late))
                if rule.is_daily && late.days.is_none() =>
            {
                text!(
                    "The platform says that it was late, but not by how much. One day was counted.",
                    "Platforma spune că a întârziat, dar nu și cât. S-a socotit o zi."
                )
            }
            Lateness::Unknown(Some(_)) => text!(
                "cairn cannot tell how late it was by your deadline, so the platform's own due date was used.",
                "cairn nu poate afla cât a întârziat față de termenul dumneavoastră, așa că s-a folosit termenul platformei."
            ),
            _ => continue,
        };
        questions.push(Question::about(&case.judged.result, Doubt::Late, fact));
    }
    questions
}

/// No list of causes is ever whole, so this is the rule for all the rest: a program that scores
/// nothing without once giving a wrong answer may be right, and the fault cairn's or the machine's.
fn zeros(
    cases: &[&Case],
    asked: &[Question],
    grading: &Grading,
    decisions: &Decisions,
) -> Option<Question> {
    let listed = asked.iter().flat_map(Question::programs);
    let listed: HashSet<_> = listed.map(|it| (&it.student, it.problem)).collect();
    let is_open = |case: &&&Case| {
        let result = &case.judged.result;
        let free_points = grading.problems()[result.problem].free_points;
        let has_nothing = |score: Option<f64>| score.is_some_and(|it| it <= free_points);
        result.verdict != Verdict::Accepted
            && has_nothing(result.score)
            && !listed.contains(&(&result.student, result.problem))
            && !result.tests.iter().any(is_wrong_answer)
            && case
                .marked
                .marking
                .changes
                .iter()
                .filter(|it| it.kind == ChangeKind::Slip)
                .all(|it| has_nothing(Some(it.after)))
            && !case.rows.iter().any(|row| row.closes(Doubt::ZERO))
            && !decisions
                .general
                .iter()
                .any(|row| decisions.seen.has_left(row, result))
    };
    let zero = |case: &&Case| {
        let result = &case.judged.result;
        let subject = match grading.problems() {
            [_] => case.row.label.clone(),
            several => format!("{}, {}", case.row.label, several[result.problem].name),
        };
        ListedWork {
            student: result.student.clone(),
            problem: result.problem,
            line: Text::verbatim(subject).then(": ", first_error(result)),
        }
    };
    let programs = Vec::from_iter(cases.iter().filter(is_open).map(zero));
    let count = programs.len();
    let fact = text!(
        "Programs that scored nothing without once giving a wrong answer: {count}. One may be right, and need a library, a compiler or a setting that is not here.",
        "Programe care nu au luat niciun punct fără să fi dat vreun răspuns greșit: {count}. Vreunul poate fi corect și să aibă nevoie de o bibliotecă, un compilator sau o setare care lipsește aici."
    );
    (count > 0).then(|| Question::about_class(Doubt::Zero(programs), fact))
}

/// Writing nothing is no answer.
fn is_wrong_answer(run: &TestResult) -> bool {
    let has_written = run
        .failure
        .as_ref()
        .is_some_and(|it| it.output.is_cut() || !it.output.text.trim().is_empty());
    matches!(run.verdict, Verdict::WrongAnswer | Verdict::Partial) && has_written
}

/// The result's own sentence, and the line in which a runtime names the fault.
fn first_error(result: &SubmissionResult) -> Text {
    let failure = result.tests.iter().find_map(|run| run.failure.as_ref());
    let mut lines = failure.iter().flat_map(|it| it.stderr.lines());
    let said = lines.rfind(|line| !line.is_empty() && !line.starts_with(char::is_whitespace));
    match said.filter(|line| !result.message.en.contains(line)) {
        Some(line) => {
            let line = Text::verbatim(&line[..line.floor_char_boundary(LONGEST_ERROR)]);
            result.message.clone().then("; ", line)
        }
        None => result.message.clone(),
    }
}
