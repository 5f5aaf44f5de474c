//! An entry of the review list: something that cairn had to guess and that changes a mark.

use super::{ProblemFault, Skipped, Student, SubmissionResult, Text, text};

#[derive(Clone, Debug)]
pub struct Question {
    pub doubt: Doubt,
    pub student: Option<Student>,
    /// A position among the problems that were graded.
    pub problem: Option<usize>,
    /// What happened, in sentences that name no flag.
    pub fact: Text,
}

#[derive(Clone, Debug)]
pub enum Doubt {
    /// The roster is not of this download.
    Roster,
    WholeClass,
    /// The problem's solution may give a chosen test a wrong answer.
    Solution,
    /// A program that always prints the same passes every test.
    SameAnswers,
    /// The end of a Python file was taken for trial code, and kept from the grader.
    TrialCode,
    /// The problem's folder holds files that may change the marks, and were not followed.
    UnreadFile,
    /// Whose work it is, and the students on the roster to whom it may belong.
    Owner(Vec<Student>),
    /// A folder was taken for one student's, and may hold several students.
    Layout,
    /// Which program counts: each one's file and score, the graded one first.
    Choice(Vec<(String, Option<f64>)>),
    /// A file that may be the student's program, or a part of it, was not graded.
    UnusedFile(String),
    AssumedTime,
    AssumedMemory,
    NearLimit,
    Slip,
    /// A rule may be broken, and nothing was taken off. It has the penalty that the rule states.
    Rule(Option<super::Penalty>),
    /// Whether the work was late, or by how much, is not known.
    Late,
    /// The work is no longer the one that this row of the adjustments was written for.
    Changed(usize),
    /// The judge's points have changed since the teacher set her own in a contest.
    OutdatedAppeal,
    /// A person has typed this grade into the platform's file.
    TypedGrade,
    /// Programs that scored nothing without once giving a wrong answer.
    Zero(Vec<ListedWork>),
    /// The problem of this name may be at fault, and the scores of these programs depend on that.
    Problem {
        fault: ProblemFault,
        name: String,
        programs: Vec<ListedWork>,
    },
    /// The work was uploaded, and never handed in.
    Draft,
    /// Students of a term sent nothing, and the term does not say what that is worth.
    Missing,
    /// Work waits for the points of a manual group.
    UnmarkedGroup,
    /// Students have no mark yet in an assignment that is marked by hand.
    UnmarkedAssignment,
}

#[derive(Clone, Debug)]
pub struct ListedWork {
    pub student: Student,
    pub problem: usize,
    /// Whose it is, and what there is to say of it.
    pub line: Text,
}

impl Doubt {
    /// The kind of [`Self::Zero`].
    pub const ZERO: &str = "zero";
    /// The kind of [`Self::Changed`].
    pub const CHANGED: &str = "changed";

    /// The names are part of the JSON contract.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Roster => "roster",
            Self::WholeClass => "whole_class",
            Self::Solution => "solution",
            Self::SameAnswers => "same_answers",
            Self::TrialCode => "trial_code",
            Self::UnreadFile => "unread_file",
            Self::Owner(_) => "owner",
            Self::Layout => "layout",
            Self::Choice(_) => "choice",
            Self::UnusedFile(_) => "unused_file",
            Self::AssumedTime | Self::AssumedMemory => "assumed_limit",
            Self::Zero(_) => Self::ZERO,
            Self::Problem { fault, .. } => fault.kind(),
            Self::Draft => "draft",
            Self::Missing => "missing",
            Self::UnmarkedGroup | Self::UnmarkedAssignment => "unmarked",
            Self::NearLimit => "near_limit",
            Self::Slip => "slip",
            Self::Rule(_) => "rule",
            Self::Late => "late",
            Self::Changed(_) | Self::OutdatedAppeal => Self::CHANGED,
            Self::TypedGrade => "typed_grade",
        }
    }

    /// What to do about it on the command line.
    fn remedy(&self) -> Text {
        match self {
            Self::Problem { fault, name, .. } => fault.remedy(name),
            Self::Roster => text!(
                "Download this assignment's own worksheet, and grade again.",
                "Descărcați foaia de notare a acestei teme și evaluați din nou."
            ),
            Self::WholeClass => text!(
                "Check that this is the right problem, and check its answers, limits and file names.",
                "Verificați că este problema potrivită, apoi răspunsurile, limitele și numele fișierelor ei."
            ),
            Self::Solution => text!(
                "Work that input out. If the solution is wrong, correct it and grade again; if not, write `solution` under `reviewed` in the adjustments (--adjust).",
                "Rezolvați pe hârtie acea intrare. Dacă soluția greșește, corectați-o și evaluați din nou; dacă nu, scrieți `solution` la `reviewed` în ajustări (--adjust)."
            ),
            Self::SameAnswers => text!(
                "Add a test with another answer, or have the grader print the function's result. If it is meant so, write `same_answers` under `reviewed` in the adjustments (--adjust).",
                "Adăugați un test cu alt răspuns sau puneți graderul să afișeze rezultatul funcției. Dacă așa trebuie să fie, scrieți `same_answers` la `reviewed` în ajustări (--adjust)."
            ),
            Self::TrialCode => text!(
                "If those lines were part of the exercise, set the `points` in the adjustments (--adjust). If not, write `trial_code` under `reviewed`.",
                "Dacă acele linii făceau parte din exercițiu, dați punctajul la `points` în ajustări (--adjust). Dacă nu, scrieți `trial_code` la `reviewed`."
            ),
            Self::UnreadFile => text!(
                "If that matters, describe the tests, groups and programs in a problem.toml, and grade again. If not, write `unread_file` under `reviewed` in the adjustments (--adjust).",
                "Dacă are importanță, descrieți testele, grupurile și programele într-un problem.toml și evaluați din nou. Dacă nu, scrieți `unread_file` la `reviewed` în ajustări (--adjust)."
            ),
            Self::Owner(_) => text!(
                "To give it to a student, write her name and this `file` in the adjustments (--adjust), or correct the name.",
                "Ca să o dați unui elev, scrieți numele lui și acest fișier (`file`) în ajustări (--adjust) sau corectați numele."
            ),
            Self::Layout => text!(
                "If it is a download, give it as a path of its own.",
                "Dacă este o arhivă de pe platformă, dați-o ca pe o cale separată."
            ),
            Self::Choice(_) => text!(
                "To grade another, name it under `file` in the adjustments (--adjust).",
                "Ca să conteze altul, scrieți-l la `file` în ajustări (--adjust)."
            ),
            Self::UnusedFile(_) => text!(
                "If it counts, rename, move or unpack it, and grade again.",
                "Dacă trebuie să conteze, redenumiți-l, mutați-l sau dezarhivați-l și evaluați din nou."
            ),
            Self::AssumedMemory => text!(
                "Give the real one with --memory-limit.",
                "Dați limita adevărată cu --memory-limit."
            ),
            Self::AssumedTime => text!(
                "Give the real one with --time-limit.",
                "Dați limita adevărată cu --time-limit."
            ),
            Self::Slip => text!(
                "To accept that, write `slip` under `forgive` in the adjustments (--adjust), or use --forgive-slips.",
                "Ca să acceptați, scrieți `slip` la `forgive` în ajustări (--adjust) sau folosiți --forgive-slips."
            ),
            Self::Rule(_) => text!(
                "In the adjustments (--adjust), add a `penalty`, or write `rule` under `forgive`.",
                "În ajustări (--adjust), adăugați o penalizare (`penalty`) sau scrieți `rule` la `forgive`."
            ),
            Self::Late => text!(
                "To take points off, add a `penalty` in the adjustments (--adjust). The times come from a Moodle worksheet (--roster) or the download, and are compared with --deadline.",
                "Ca să scădeți puncte, adăugați o penalizare (`penalty`) în ajustări (--adjust). Orele trimiterii vin din foaia de notare Moodle (--roster) sau din arhivă și se compară cu --deadline."
            ),
            Self::Zero(_) => text!(
                "Give `points` to any that is right in the adjustments (--adjust), or write `zero` under `reviewed` to leave them.",
                "Dați puncte (`points`) celor corecte în ajustări (--adjust) sau scrieți `zero` la `reviewed` ca să le lăsați așa."
            ),
            Self::Draft => text!(
                "If it should not count, set its `points` in the adjustments (--adjust).",
                "Dacă nu trebuie să conteze, stabiliți-i punctajul (`points`) în ajustări (--adjust)."
            ),
            Self::Missing => text!(
                "At the top of the term's file, give the mark for that, such as `missing = 1`, or write `missing = \"skip\"`.",
                "La începutul fișierului semestrului, dați nota pentru acest caz, de exemplu `missing = 1`, sau scrieți `missing = \"skip\"`."
            ),
            Self::UnmarkedGroup => text!(
                "Mark it in `cairn open`, or write each student's `group` and `points` in the adjustments (--adjust).",
                "Dați punctele în `cairn open` sau scrieți pentru fiecare elev `group` și `points` în ajustări (--adjust)."
            ),
            Self::UnmarkedAssignment => text!(
                "Write their marks under `points` in its adjustments, or give this assignment a `missing` of its own, such as \"skip\".",
                "Scrieți-le notele la `points` în ajustările temei sau dați acestei teme propriul `missing`, de exemplu \"skip\"."
            ),
            Self::Changed(row) => text!(
                "Row {row} of the adjustments still applies. Delete it, or change its comment to confirm it.",
                "Rândul {row} din ajustări se aplică în continuare. Ștergeți-l sau schimbați-i comentariul ca să îl confirmați."
            ),
            Self::OutdatedAppeal => text!(
                "Say which points count on the student's page, under Students on the contest's site.",
                "Spuneți ce punctaj contează pe pagina elevului, la Elevi, pe site-ul concursului."
            ),
            Self::TypedGrade => text!(
                "Write the points that count in the adjustments (--adjust), or empty that cell.",
                "Scrieți punctajul care contează în ajustări (--adjust) sau goliți acea celulă."
            ),
            Self::NearLimit => text!(
                "Close other programs and grade again with --rejudge, or raise --time-limit.",
                "Închideți alte programe și evaluați din nou cu --rejudge sau măriți --time-limit."
            ),
        }
    }
}

impl Question {
    pub fn about_class(doubt: Doubt, fact: Text) -> Self {
        Self {
            doubt,
            student: None,
            problem: None,
            fact,
        }
    }

    pub fn about_student(student: &Student, doubt: Doubt, fact: Text) -> Self {
        Self {
            student: Some(student.clone()),
            ..Self::about_class(doubt, fact)
        }
    }
    pub fn about(result: &SubmissionResult, doubt: Doubt, fact: Text) -> Self {
        Self {
            doubt,
            student: Some(result.student.clone()),
            problem: Some(result.problem),
            fact,
        }
    }

    /// For a student who has lost points, or has none.
    pub fn untried(student: &Student, Skipped { path, reason }: Skipped) -> Self {
        let Text { en, ro } = reason;
        Self {
            fact: text!(
                "{path} was not graded: {en}.",
                "{path} nu se evaluează: {ro}."
            ),
            doubt: Doubt::UnusedFile(path),
            student: Some(student.clone()),
            problem: None,
        }
    }

    /// The fact, and then the remedy.
    pub fn message(&self) -> Text {
        self.fact.clone().then(" ", self.doubt.remedy())
    }

    /// The programs that it lists under its message.
    pub fn programs(&self) -> &[ListedWork] {
        match &self.doubt {
            Doubt::Zero(programs) | Doubt::Problem { programs, .. } => programs,
            _ => &[],
        }
    }

    pub fn lines(&self) -> Vec<&Text> {
        self.programs().iter().map(|it| &it.line).collect()
    }

    /// All of it in one paragraph.
    pub fn in_full(&self) -> Text {
        let lines = self.lines().into_iter().cloned();
        lines.fold(self.message(), |all, line| all.then("\n", line))
    }
}
