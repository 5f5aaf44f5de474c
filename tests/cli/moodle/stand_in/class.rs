//! The usual class, all invented, and its work on "read two integers, print their sum".
//!
//! Ana is right and on time, Dan is half right and two days late, Éva prints 3, and Ion sends
//! nothing. Ana and Dan are the group Lynx, Ion is Urși, and Éva is in no group.

use std::collections::BTreeMap;

use super::assignment::{Assignment, Attempt, File, Grade, Grading, Mark, Owner, Status};
use super::faults::Faults;
use super::site::{Group, Id, Moodle, Role, Time, User};

pub const COURSE: Id = 2;
pub const ANA: Id = 3;
pub const DAN: Id = 4;
pub const EVA: Id = 5;
pub const ION: Id = 6;
/// The editing teacher, "prof".
pub const PROF: Id = 7;
/// The non-editing teacher, "asist", who is in Lynx.
pub const ASIST: Id = 8;
pub const LYNX: Id = 21;
pub const URSI: Id = 22;

/// Everyone's. It has characters that a form must escape.
pub const PASSWORD: &str = "pâine & sare+1";

pub const HOUR: Time = 3600;
pub const DAY: Time = 24 * HOUR;
/// 1 December 2026, 18:00 UTC.
pub const DUE: Time = 1_796_148_000;

pub const RIGHT: &str = "a,b=map(int,input().split())\nprint(a+b)\n";
/// Wrong when the first number is negative.
pub const HALF_RIGHT: &str = "a,b=map(int,input().split())\nprint(abs(a)+b)\n";
pub const PRINTS_THREE: &str = "print(3)\n";

pub(super) fn usual_site(origin: String, prefix: &str) -> Moodle {
    Moodle {
        origin,
        prefix: prefix.into(),
        services_on: true,
        single_sign_on: false,
        max_input_vars: 1000,
        max_upload_bytes: 2 << 20,
        now: DUE + 30 * DAY,
        users: vec![
            User::new(ANA, "ana", "Ana", "Fictiv", Role::Student),
            User::new(DAN, "dan", "Dan", "Născocit", Role::Student),
            User::new(EVA, "eva", "Éva", "Példa", Role::Student),
            User::new(ION, "ion", "Ion", "Lipsă", Role::Student),
            User::new(PROF, "prof", "Maria", "Inventată", Role::EditingTeacher),
            User::new(ASIST, "asist", "Radu", "Închipuit", Role::NonEditingTeacher),
        ],
        groups: vec![
            Group {
                id: LYNX,
                name: "Lynx".into(),
                members: vec![ANA, DAN, ASIST],
            },
            Group {
                id: URSI,
                name: "Urși".into(),
                members: vec![ION],
            },
        ],
        assignments: Vec::new(),
        draft_areas: BTreeMap::new(),
        notifications: Vec::new(),
        requests: Vec::new(),
        faults: Faults::default(),
    }
}

impl User {
    pub fn new(id: Id, username: &str, first_name: &str, last_name: &str, role: Role) -> Self {
        Self {
            id,
            username: username.into(),
            password: PASSWORD.into(),
            token: format!("5ec2e75ec2e75ec2e75ec2e7{id:08x}"),
            first_name: first_name.into(),
            last_name: last_name.into(),
            email: format!("{username}@example.invalid"),
            role,
        }
    }
}

impl Assignment {
    /// Out of 10, with comments and feedback files on, and no work.
    pub fn empty(name: &str) -> Self {
        Self {
            name: name.into(),
            grading: Grading::Points(10),
            due: DUE,
            file_submissions: true,
            feedback_comments: true,
            feedback_files: true,
            ..Self::default()
        }
    }

    /// With the class's work, each as `suma.py`.
    pub fn usual(name: &str) -> Self {
        let attempts = vec![
            solution(Owner::User(EVA), DUE - 2 * HOUR, PRINTS_THREE),
            solution(Owner::User(ANA), DUE - HOUR, RIGHT),
            solution(Owner::User(DAN), DUE + 2 * DAY + 3 * HOUR, HALF_RIGHT),
        ];
        Self {
            attempts,
            ..Self::empty(name)
        }
    }

    /// Lynx is right, the default group prints 3, and Urși sends nothing.
    pub fn for_groups(name: &str) -> Self {
        let mut attempts = vec![
            solution(Owner::Group(LYNX), DUE - HOUR, RIGHT),
            solution(Owner::Group(0), DUE - HOUR, PRINTS_THREE),
        ];
        // Each member of a group that handed in also has a row of her own, with no files.
        for member in [ANA, DAN, EVA] {
            attempts.push(Attempt::submitted(
                Owner::User(member),
                DUE - HOUR,
                Vec::new(),
            ));
        }
        Self {
            teams: true,
            attempts,
            ..Self::empty(name)
        }
    }

    /// With the class's work typed in, a paragraph to a line.
    pub fn typed_online(name: &str) -> Self {
        let mut assignment = Self {
            file_submissions: false,
            online_text: true,
            ..Self::usual(name)
        };
        for attempt in &mut assignment.attempts {
            let source = String::from_utf8(attempt.files.remove(0).content).unwrap();
            attempt.text = format!("<p>{}</p>", source.trim_end().replace('\n', "</p><p>"));
        }
        assignment
    }

    /// Gives the owner a further attempt, which is empty.
    pub fn reopen(&mut self, owner: Owner) {
        let number = self.latest_number(owner).unwrap() + 1;
        let attempt = Attempt::empty(owner, Status::Reopened, DUE + 7 * DAY);
        self.attempts.push(Attempt { number, ..attempt });
    }

    /// Grades the latest attempt as the teacher would on Moodle's own page.
    pub fn grade_by_hand(&mut self, user: Id, mark: f64, comment: &str) -> &mut Grade {
        let owner = Owner::User(user);
        let number = self.latest_number(owner).unwrap_or(0);
        self.touch_attempt(owner, number, DUE);
        let grade = self.grade_row(user, number);
        grade.mark = Mark::Given(mark);
        grade.grader = Some(PROF);
        grade.comment = comment.into();
        grade.time += 5 * DAY;
        grade
    }
}

pub fn solution(owner: Owner, time: Time, source: &str) -> Attempt {
    Attempt::submitted(owner, time, vec![File::new("suma.py", source)])
}
