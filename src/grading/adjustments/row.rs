//! One row of the adjustments: the teacher's word on one student, or on the class.

use super::Worth;
use super::manual::{self, InGroup};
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
    Group,
}

impl Column {
    pub const ALL: [Self; 10] = [
        Self::Student,
        Self::Problem,
        Self::Points,
        Self::Penalty,
        Self::File,
        Self::Comment,
        Self::Line,
        Self::Forgive,
        Self::Reviewed,
        Self::Group,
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
            Self::Group => &["group", "grup"],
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
    /// As it was typed. Empty only in a row that closes questions about the whole class, or keeps a deduction.
    pub student: String,
    /// `None` stands for every problem, which only some columns allow.
    pub problem: Option<usize>,
    /// In place of the judge's. In an assignment with no problem, it is the mark.
    pub points: Option<f64>,
    pub penalty: Option<Penalty>,
    pub in_group: Option<InGroup>,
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
    Rule,
}

impl Adjustment {
    /// The part of it that can make another try the best. `None` if it has no such part.
    pub fn for_choosing_tries(&self) -> Option<Self> {
        let has_part =
            !self.forgive.is_empty() || self.penalty.is_some() || self.in_group.is_some();
        has_part.then(|| Self {
            student: self.student.clone(),
            problem: self.problem,
            penalty: self.penalty,
            in_group: self.in_group.clone(),
            forgive: self.forgive.clone(),
            ..Self::default()
        })
    }

    pub fn read<'a>(
        row: usize,
        cell: impl Fn(Column) -> &'a str,
        problems: &[Worth],
    ) -> Result<Self, Text> {
        let given = |column| Some(cell(column)).filter(|cell| !matches!(*cell, "" | "-"));
        if problems.iter().any(|it| it.scale.is_some()) {
            manual::check_row_of_marks(given)?;
        }
        let penalty: Option<Penalty> = given(Column::Penalty).map(str::parse).transpose()?;
        let needs_problem = given(Column::Points).is_some()
            || given(Column::Line).is_some()
            || given(Column::Group).is_some()
            || matches!(penalty, Some(Penalty::Points(_)));
        let problem = read_problem(given(Column::Problem), needs_problem, problems)?;
        let worth = problem.map(|at| &problems[at]);
        let in_group = match given(Column::Group).zip(worth) {
            Some((name, worth)) => InGroup::read(name, given, worth)?,
            None => None,
        };
        let points = given(Column::Points).filter(|_| in_group.is_none());
        let is_deduction = in_group.as_ref().is_some_and(|it| it.deduction.is_some());
        let reviewed = given(Column::Reviewed)
            .unwrap_or_default()
            .split([' ', ',', ';']);
        let pardons = words(given(Column::Forgive).unwrap_or_default());
        let adjustment = Self {
            row,
            student: given(Column::Student).unwrap_or_default().into(),
            problem,
            points: (points.zip(worth))
                .map(|(typed, worth)| read_points(typed, worth))
                .transpose()?,
            penalty: penalty.filter(|_| !is_deduction),
            in_group,
            file: given(Column::File).map(|path| path.replace('\\', "/")),
            comment: given(Column::Comment)
                .filter(|_| !is_deduction)
                .map(String::from),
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
        let is_about_one = adjustment.overrules_the_judge()
            || adjustment.file.is_some()
            || adjustment.group_points().is_some();
        let is_about_all = !is_about_one && (is_deduction || !adjustment.reviewed.is_empty());
        if adjustment.student.is_empty() && !is_about_all {
            return Err(text!(
                "it names no student. Write the name, or delete the row",
                "nu numește niciun elev. Scrieți numele sau ștergeți rândul"
            ));
        }
        Ok(adjustment)
    }

    pub fn changes_a_mark(&self) -> bool {
        self.overrules_the_judge() || self.in_group.is_some()
    }

    /// The manual group to which it gives points, and those.
    pub fn group_points(&self) -> Option<(usize, f64)> {
        let in_group = self.in_group.as_ref()?;
        Some((in_group.group, in_group.points?))
    }

    /// Marking a manual group is no such thing: every student's is marked.
    pub fn overrules_the_judge(&self) -> bool {
        self.points.is_some() || self.penalty.is_some() || !self.forgive.is_empty()
    }

    /// Whether two rows about one student give the same work other points, or another file.
    pub(super) fn contradicts(&self, other: &Self, column: Column) -> bool {
        fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        let differs = match column {
            Column::Points => match self.group_points().zip(other.group_points()) {
                Some(((group, points), (other_group, other_points))) => {
                    group == other_group && points != other_points
                }
                None => differ(&self.points, &other.points),
            },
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

/// Points, or a share of `most`.
pub(super) fn points_up_to(typed: &str, most: f64) -> Option<f64> {
    let points = match typed.strip_suffix('%') {
        Some(percent) => decimal::parse_typed(percent).map(|it| it * most / 100.0),
        None => decimal::parse_typed(typed),
    };
    points.filter(|it| (0.0..=most).contains(it) && !typed.starts_with('+'))
}

fn read_points(typed: &str, worth: &Worth) -> Result<f64, Text> {
    if let Some(scale) = &worth.scale {
        return manual::read_mark(typed, scale);
    }
    let (most, points) = (worth.points, points_up_to(typed, worth.points));
    if let (None, [group, ..]) = (points, &worth.manual_groups[..]) {
        let Text { en, ro } = &group.title;
        return Err(text!(
            "{typed:?} is no number of points from 0 to {most}, which is what the tests are worth. Those for {en} are given apart, under its `group`",
            "{typed:?} nu este un punctaj de la 0 la {most}, cât valorează testele. Punctele pentru {ro} se dau separat, la grupul (`group`) respectiv"
        ));
    }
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
            "rule" | "rules" | "regula" | "reguli" => Ok(Self::Rule),
            _ => Err(text!(
                "under forgive, write slip, late, missing or rule",
                "la forgive scrieți slip, late, missing sau rule"
            )),
        }
    }
}
