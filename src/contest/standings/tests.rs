use Verdict::{Accepted, CompileError, WrongAnswer};

use super::*;

fn sent(minute: i64, verdict: Verdict, parts: &[f64]) -> Try {
    let mark = Mark {
        verdict,
        score: score::round(parts.iter().sum()),
        parts: parts.to_vec(),
    };
    Try {
        mark: Some(mark),
        ..unmarked(minute)
    }
}

fn unmarked(minute: i64) -> Try {
    Try {
        id: minute,
        sent: minute,
        minute,
        mark: None,
    }
}

fn ranks(scoring: Scoring, students: &[(&str, &[&[Try]])]) -> Vec<(usize, String)> {
    let students = students.iter().map(|(name, problems)| {
        let cells = problems.iter().map(|tries| cell(scoring, 100.0, tries));
        (0, name.to_string(), cells.collect())
    });
    let rows = rank(scoring, students).into_iter();
    rows.map(|row| (row.rank, row.name)).collect()
}

#[test]
fn ioi_adds_up_the_best_score_on_each_part() {
    let tries = [
        sent(1, WrongAnswer, &[10.0, 30.0, 0.0]),
        sent(2, CompileError, &[]),
        sent(3, WrongAnswer, &[10.0, 0.0, 25.0]),
        unmarked(4),
        sent(5, WrongAnswer, &[0.0, 0.0, 0.0]),
    ];
    let ioi = cell(Scoring::Ioi, 100.0, &tries);
    assert_eq!((ioi.points, ioi.pending), (Some(65.0), 1));
    assert_eq!(cell(Scoring::Icpc, 100.0, &tries).points, Some(40.0));
}

#[test]
fn thirds_from_three_programs_make_the_full_score() {
    let third = score::round(100.0 / 3.0);
    let tries = [
        unmarked(1),
        sent(2, WrongAnswer, &[third, 0.0, 0.0]),
        sent(3, WrongAnswer, &[0.0, third, 0.0]),
        sent(4, WrongAnswer, &[0.0, 0.0, third]),
    ];
    let cell = cell(Scoring::Ioi, 100.0, &tries);
    assert_eq!(
        (cell.points, cell.solved_at, cell.pending),
        (Some(100.0), Some(4), 0)
    );
}

#[test]
fn what_has_no_mark_is_neither_a_zero_nor_a_rejection() {
    for scoring in [Scoring::Ioi, Scoring::Icpc] {
        let pending = Cell {
            pending: 1,
            ..Cell::default()
        };
        assert_eq!(cell(scoring, 100.0, &[unmarked(1)]), pending);
    }
}

#[test]
fn icpc_charges_for_earlier_rejections_of_solved_problems_only() {
    let solved = [
        sent(3, WrongAnswer, &[99.0]),
        sent(4, CompileError, &[]),
        sent(7, Accepted, &[100.0]),
        sent(8, WrongAnswer, &[0.0]),
        sent(9, Accepted, &[100.0]),
        unmarked(10),
    ];
    let failed = [sent(1, WrongAnswer, &[0.0])];
    let cells = [&solved[..], &failed].map(|tries| cell(Scoring::Icpc, 100.0, tries));
    assert_eq!(cells[0].pending, 0);
    let row = row(Scoring::Icpc, (0, String::new(), cells.to_vec()));
    assert_eq!((row.score, row.solved, row.penalty), (1.0, 1, 27));
}

#[test]
fn icpc_ranks_by_problems_then_time_then_the_last_solve() {
    let at = |minute| [sent(minute, Accepted, &[100.0])];
    let students: [(&str, &[&[Try]]); 6] = [
        ("idle", &[&[], &[]]),
        ("one", &[&at(1), &[]]),
        ("slow", &[&at(20), &at(21)]),
        ("late", &[&at(5), &at(35)]),
        ("early", &[&at(15), &at(25)]),
        ("twin", &[&at(25), &at(15)]),
    ];
    let order = ["early", "twin", "late", "slow", "one", "idle"].map(String::from);
    let expected: Vec<_> = [1, 1, 3, 4, 5, 6].into_iter().zip(order).collect();
    assert_eq!(ranks(Scoring::Icpc, &students), expected);

    let by_points = ranks(Scoring::Ioi, &students).into_iter();
    let by_points: Vec<_> = by_points.map(|(rank, _)| rank).collect();
    assert_eq!(by_points, [1, 1, 1, 1, 5, 6]);
}

#[test]
fn full_points_accept_the_last_try_that_the_teacher_could_see() {
    let tries = [
        sent(3, WrongAnswer, &[0.0]),
        sent(9, CompileError, &[]),
        sent(20, WrongAnswer, &[0.0]),
        sent(50, Accepted, &[100.0]),
        unmarked(55),
    ];
    let outcome = |points, minute| {
        let adjustment = &Adjustment {
            points: Some(points),
            ..Adjustment::default()
        };
        let decision = Decision {
            adjustment,
            at: minute,
            minute,
        };
        let cell = decided_cell(Scoring::Icpc, 100.0, &tries, &decision);
        (cell.solved_at, cell.rejected, cell.pending)
    };
    assert_eq!(outcome(100.0, 2), (Some(2), 0, 0));
    assert_eq!(outcome(100.0, 10), (Some(9), 1, 0));
    assert_eq!(outcome(100.0, 30), (Some(20), 1, 0));
    assert_eq!(outcome(100.0, 60), (Some(50), 2, 0));
    assert_eq!(outcome(0.0, 52), (None, 3, 1));
    assert_eq!(outcome(0.0, 60), (None, 3, 0));
}

#[test]
fn tests_that_stand_alone_are_one_part() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text| std::fs::write(folder.path().join(name), text).unwrap();
    for test in 1..=4 {
        write(&format!("{test}.in"), "1\n");
        write(&format!("{test}.ok"), "2\n");
    }
    write("tests.txt", "1 10\n2 20\n3 35\n4 35\n");
    let problem = crate::problem::open(folder.path()).unwrap();
    let suite = crate::judge::fixtures::suite(problem, folder.path()).unwrap();
    let scores = score::by_group(&suite.problem.groups, &[1.0, 1.0, 1.0, 0.0]);
    assert_eq!(parts(&suite, &scores), [30.0, 0.0, 0.0, 35.0]);
}
