//! One row of the adjustments: the teacher's word on one student, or on the class.

use super::Worth;
use crate::base::decimal;
use crate::base::names::{squashed, words};
use crate::base::table::Line;
use crate::grading::policy::Penalty;
use crate::model::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Student,
    Problem,
    Points,
    Penalty,
    File,
    Comment,
    Line,
    Forgive,
    Reviewed,
}

impl Column {
    pub const ALL: [Self; 9] = [
        Self::Student,
        Self::Problem,
        Self::Points,
        Self::Penalty,
        Self::File,
        Self::Comment,
        Self::Line,
        Self::Forgive,
        Self::Reviewed,
    ];

    /// Its own heading, and then the others by which it is known.
    fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Student => &[
                "student",
                "elev",
                "name",
                "nume",
                "fullname",
                "numecomplet",
                "studentid",
            ],
            Self::Problem => &["problem", "problema"],
            Self::Points => &["points", "puncte", "punctaj", "score"],
            Self::Penalty => &["penalty", "penalizare", "depunctare"],
            Self::File => &["file", "fisier"],
            Self::Comment => &[
                "comment",
                "comentariu",
                "comments",
                "observatii",
                "reason",
                "motiv",
            ],
            Self::Line => &["line", "linia", "linie"],
            Self::Forgive => &["forgive", "iertare"],
            Self::Reviewed => &["reviewed", "verificat"],
        }
    }

    pub fn heading(self) -> &'static str {
        self.headings()[0]
    }

    pub fn position(self, header: &Line) -> Option<usize> {
        header.column(self.headings())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adjustment {
    /// As a spreadsheet numbers it.
    pub row: usize,
    /// As it was typed. Empty only in a row that closes questions about the whole class.
    pub student: String,
    /// `None` stands for every problem, which only some columns allow.
    pub problem: Option<usize>,
    pub points: Option<f64>,
    pub penalty: Option<Penalty>,
    pub file: Option<String>,
    pub comment: Option<String>,
    pub line: Option<usize>,
    pub forgive: Vec<Pardon>,
    /// The kinds of question on the review list that the teacher leaves as they are.
    pub reviewed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pardon {
    Slip,
    Late,
    Missing,
}

impl Adjustment {
    pub fn read<'a>(
        row: usize,
        cell: impl Fn(Column) -> &'a str,
        problems: &[Worth],
    ) -> Result<Self, Text> {
        let given = |column| Some(cell(column)).filter(|cell| !matches!(*cell, "" | "-"));
        let penalty: Option<Penalty> = given(Column::Penalty).map(str::parse).transpose()?;
        let needs_problem = given(Column::Points).is_some()
            || given(Column::Line).is_some()
            || matches!(penalty, Some(Penalty::Points(_)));
        let problem = read_problem(given(Column::Problem), needs_problem, problems)?;
        let most = problem.map_or(0.0, |at| problems[at].points);
        let reviewed = given(Column::Reviewed)
            .unwrap_or_default()
            .split([' ', ',', ';']);
        let pardons = words(given(Column::Forgive).unwrap_or_default());
        let adjustment = Self {
            row,
            student: given(Column::Student).unwrap_or_default().into(),
            problem,
            points: given(Column::Points)
                .map(|it| read_points(it, most))
                .transpose()?,
            penalty,
            file: given(Column::File).map(|path| path.replace('\\', "/")),
            comment: given(Column::Comment).map(String::from),
            line: given(Column::Line).map(read_line).transpose()?,
            forgive: pardons
                .iter()
                .map(|it| Pardon::named(it))
                .collect::<Result<_, _>>()?,
            reviewed: reviewed
                .filter(|it| !it.is_empty())
                .map(str::to_lowercase)
                .collect(),
        };
        let only_closes = !adjustment.changes_a_mark()
            && adjustment.file.is_none()
            && !adjustment.reviewed.is_empty();
        if adjustment.student.is_empty() && !only_closes {
            return Err(text!(
                "it names no student. Write the name, or delete the row",
                "nu numește niciun elev. Scrieți numele sau ștergeți rândul"
            ));
        }
        Ok(adjustment)
    }

    pub fn changes_a_mark(&self) -> bool {
        self.points.is_some() || self.penalty.is_some() || !self.forgive.is_empty()
    }

    /// Whether two rows about one student give the same work other points, or another file.
    pub(super) fn contradicts(&self, other: &Self, column: Column) -> bool {
        fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        let differs = match column {
            Column::Points => differ(&self.points, &other.points),
            Column::File => differ(&self.file, &other.file),
            _ => false,
        };
        differs && self.problem.is_some() && self.problem == other.problem
    }

    pub fn covers(&self, problem: usize) -> bool {
        self.problem.is_none_or(|own| own == problem)
    }

    /// Whether it leaves questions of this kind as they are.
    pub fn closes(&self, kind: &str) -> bool {
        self.reviewed.iter().any(|it| it == kind)
    }
}

fn read_problem(
    name: Option<&str>,
    is_needed: bool,
    problems: &[Worth],
) -> Result<Option<usize>, Text> {
    let found = match name {
        Some(name) => problems
            .iter()
            .position(|it| squashed(&it.problem) == squashed(name)),
        None if problems.len() == 1 => Some(0),
        None if !is_needed => return Ok(None),
        None => None,
    };
    found.map(Some).ok_or_else(|| {
        let list = Vec::from_iter(problems.iter().map(|it| &*it.problem)).join(", ");
        text!(
            "name one of the problems: {list}",
            "scrieți una dintre problemele: {list}"
        )
    })
}

fn read_points(typed: &str, most: f64) -> Result<f64, Text> {
    let points = match typed.strip_suffix('%') {
        Some(percent) => decimal::parse_typed(percent).map(|it| it * most / 100.0),
        None => decimal::parse_typed(typed),
    };
    let points = points.filter(|it| (0.0..=most).contains(it) && !typed.starts_with('+'));
    points.ok_or_else(|| text!(
        "{typed:?} is no number of points from 0 to {most}. Write the points that the student gets in all",
        "{typed:?} nu este un punctaj de la 0 la {most}. Scrieți punctajul întreg pe care îl primește elevul"
    ))
}

fn read_line(typed: &str) -> Result<usize, Text> {
    let line = typed.parse().ok().filter(|&line| line > 0);
    line.ok_or_else(|| {
        text!(
            "{typed:?} is no line's number",
            "{typed:?} nu este un număr de linie"
        )
    })
}

impl Pardon {
    /// By a word in lower case, with no diacritics.
    pub fn named(word: &str) -> Result<Self, Text> {
        match word {
            "slip" | "scapare" => Ok(Self::Slip),
            "late" | "intarziere" => Ok(Self::Late),
            "missing" | "lipsa" => Ok(Self::Missing),
            _ => Err(text!(
                "under forgive, write slip, late or missing",
                "la forgive scrieți slip, late sau missing"
            )),
        }
    }
}
