//! Recognises the names that learning platforms give to their downloads.
//!
//! The layout is decided once for each folder, from the top down. What lies to the right of the
//! platform's part of a name, or below a student's folder, is the student's and is never read here.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::content::Content;
use super::names;
use super::problems::Problems;
use super::scan::Found;
use crate::base::names::{fold, natural};
use crate::base::{dates, pattern};
use crate::class::Origin;
use crate::class::moodle::ONLINE_TEXT;
use crate::class::{Arrival, Lateness};
use crate::model::{Late, Student};

// Each takes the leftmost match, so that the rest of a file's name cannot change it.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.*?)(?:_(\d*))?_assignsubmission_[a-z]+_?(.*)$"));
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?:LATE_)?(anon_[[:alnum:]]{5})|([^A-Z]+?)(?:_LATE|_late)?_(\d+))",
        r"_(?:\d{3,}_(.+)|((?:text|link)\.html))$",
    ))
});
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$"));
static RECEIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^:\n]+: *(.+) \((.+)\) *(?:\n|$)"));
static VERSION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:vers|verz|wers|верс|attempt|incercare)[^ \d]* ?(\d+)$"));

static MOMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d{4}(?:[-_.: T]\d\d){4,5}$"));

const TEAMS_SUBMITTED: [&str; 4] = [
    "submitted files",
    "fisiere trimise",
    "fisiere remise",
    "fisiere predate",
];
const TEAMS_DRAFTS: [&str; 2] = ["working files", "fisiere de lucru"];

/// What one part of a path says about everything under it.
#[derive(Clone)]
pub struct Label {
    pub student: Student,
    pub origin: Origin,
    /// The part's position in the path.
    pub depth: usize,
    /// The name that the student gave the file, if the part also holds that.
    pub own_name: Option<String>,
    /// Sorts the student's attempts, from the oldest.
    pub attempt: Option<String>,
    pub is_receipt: bool,
    pub arrival: Arrival,
    /// The folders below it may be assignments, as in Teams.
    pub is_by_assignment: bool,
}

impl Label {
    fn new(name: &str, id: &str, own_name: &str) -> Self {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Self {
            student: Student::new(name.trim(), given(id)),
            origin: Origin::Platform,
            depth: 0,
            own_name: given(own_name),
            attempt: None,
            is_receipt: false,
            arrival: Arrival::UNKNOWN,
            is_by_assignment: false,
        }
    }
}

/// The files of one entry of a folder, which is never empty.
type Child<'a> = &'a [Found];

pub struct Labeller<'a> {
    pub problems: &'a Problems,
    /// Whether a name is that of a student on the roster.
    pub is_enrolled: &'a dyn Fn(&str) -> bool,
    /// Folders that were taken for one student's, though they hold what looks like a download.
    pub overruled: Vec<String>,
}

impl Labeller<'_> {
    /// One for each file. Their paths are sorted, and agree before `depth`.
    pub fn labels(&mut self, files: &[Found], depth: usize) -> Vec<Option<Label>> {
        let children: Vec<Child> = files
            .chunk_by(|a, b| a.path[depth] == b.path[depth])
            .collect();
        let own =
            folder_of_students(&children, depth).unwrap_or_else(|| self.vote(&children, depth));
        let mut labels: Vec<Vec<Option<Label>>> = (children.iter().zip(own))
            .map(|(child, label)| match label {
                Some(label) => vec![Some(Label { depth, ..label }); child.len()],
                None if is_folder(child, depth) => self.labels(child, depth + 1),
                None => vec![None; child.len()],
            })
            .collect();

        let is_plain = |(child, labels): &(&Child, &Vec<Option<Label>>)| {
            labels.iter().all(Option::is_none) && child.iter().any(|file| file.content.is_work())
        };
        let plain: Vec<Child> = children
            .iter()
            .zip(&labels)
            .filter(is_plain)
            .map(|it| *it.0)
            .collect();
        let plain_folders = plain.iter().filter(|child| is_folder(child, depth)).count();
        for (child, labels) in children.iter().zip(&mut labels) {
            let (name, inner) = (names::folder(&child[0].path[depth]), || {
                labels.iter().flatten()
            });
            // Teams and GitHub, which give no id, also name the folder above the student's.
            let is_platforms =
                |it: &Label| it.depth <= depth + usize::from(it.student.id.is_none());
            if inner().all(is_platforms)
                || self.problems.is_class(name)
                || self.problems.is_name(name)
            {
                continue;
            }
            let students = inner().map(|it| &it.student).collect::<BTreeSet<_>>().len();
            let is_students_own =
                depth > 0 && (self.is_enrolled)(name) && !inner().all(|it| it.student.name == name);
            if is_students_own || plain_folders > 1 || students <= plain.len() {
                self.overruled
                    .extend((students > 1).then(|| name.to_owned()));
                labels.fill(None);
            } else if !plain.is_empty() {
                labels
                    .iter_mut()
                    .flatten()
                    .for_each(|it| it.origin = Origin::Typed);
            }
        }
        labels.concat()
    }

    /// The true platform has named every entry that any other seems to have, and its part of each
    /// name ends first.
    fn vote(&self, children: &[Child], depth: usize) -> Vec<Option<Label>> {
        let names = || children.iter().map(|child| child[0].path[depth].as_str());
        let blackboard = Blackboard::new(children, depth);
        let mut canvas: Vec<_> = names().map(|name| canvas(name, self.problems)).collect();
        // A camera or a backup can name a file as Canvas does, but not most of those beside it.
        let alike = canvas.iter().flatten().count();
        if 2 * alike < children.len() + usize::from(alike == 1) {
            canvas.fill(None);
        }
        let support = |labels: &Vec<Option<Label>>| {
            let rest = labels.iter().flatten().flat_map(|it| &it.own_name);
            (
                labels.iter().flatten().count(),
                rest.map(String::len).sum::<usize>(),
            )
        };
        let readings = [
            canvas,
            names().map(|name| blackboard.label(name)).collect(),
            names().map(moodle).collect(),
        ];
        readings.into_iter().max_by_key(support).unwrap_or_default()
    }
}

fn is_folder(child: Child, depth: usize) -> bool {
    child.iter().all(|file| file.path.len() > depth + 1)
}

/// The number of a folder such as Teams's `Version 2`.
pub fn version(folder: &str) -> Option<String> {
    fields::<1>(&VERSION, &fold(folder)).map(|[number]| natural(number))
}

/// What sorts a folder among a student's attempts: a version, or a moment such as `2026-10-09-11-00-00`.
/// That is no time of sending, since she may have typed it.
pub fn attempt(folder: &str) -> Option<String> {
    let is_moment = MOMENT.is_match(folder);
    version(folder).or_else(|| is_moment.then(|| folder.replace(|c: char| !c.is_ascii_digit(), "")))
}

/// Whether a page at this path holds what a student typed into a platform's text box.
pub fn is_text_entry(path: &[String]) -> bool {
    let is_canvas =
        |name: &String| fields(&CANVAS, name).is_some_and(|[_, _, _, _, page]| page == "text.html");
    path.iter()
        .any(|part| part.contains("_assignsubmission_onlinetext"))
        || path
            .last()
            .is_some_and(|name| name == ONLINE_TEXT || is_canvas(name))
}

fn fields<'a, const N: usize>(regex: &Regex, text: &'a str) -> Option<[&'a str; N]> {
    let found = regex.captures(text)?;
    let field = |place: usize| found.get(place + 1).map_or("", |field| field.as_str());
    Some(std::array::from_fn(field))
}

/// In a group assignment the name and the number are the group's, and the default group has no number.
fn moodle(part: &str) -> Option<Label> {
    let [name, id, own_name] = fields(&MOODLE, part)?;
    let name = match name {
        "Participant" | "" => &format!("Participant {id}"),
        _ => name,
    };
    Some(Label {
        origin: Origin::Moodle,
        ..Label::new(name, id, own_name)
    })
}

fn canvas(part: &str, problems: &Problems) -> Option<Label> {
    let [anonymous, name, id, own_name, page] = fields(&CANVAS, part)?;
    // Canvas adds `-1` to a name that the student has used before, in any assignment.
    let stem = names::stem(own_name);
    let own_name = match stem.rsplit_once('-') {
        Some((first, number)) if number.parse::<u8>().is_ok() && !problems.is_name(stem) => {
            own_name.replacen(stem, first, 1)
        }
        _ => [own_name, page].concat(),
    };
    let is_late = part[name.len()..]
        .to_ascii_uppercase()
        .trim_start_matches('_')
        .starts_with("LATE_");
    let stated = if is_late {
        Lateness::Late(Late { days: None })
    } else {
        Lateness::OnTime
    };
    Some(Label {
        arrival: Arrival {
            stated,
            ..Arrival::default()
        },
        ..Label::new(&[anonymous, name].concat(), id, &own_name)
    })
}

/// Teams and GitHub Classroom are known by the folder above the students'.
fn folder_of_students(children: &[Child], depth: usize) -> Option<Vec<Option<Label>>> {
    let parent = names::folder(&children.first()?[0].path[depth.checked_sub(1)?]);
    let is_submitted = TEAMS_SUBMITTED.contains(&&*fold(parent));
    let slug = parent.strip_suffix("-submissions");
    (slug.is_some() || is_submitted || TEAMS_DRAFTS.contains(&&*fold(parent))).then_some(())?;
    let label = |child: &Child| {
        let name =
            Some(names::folder(&child[0].path[depth])).filter(|_| is_folder(child, depth))?;
        Some(match slug {
            Some(slug) => Label::new(name.strip_prefix(slug)?.strip_prefix('-')?, "", ""),
            None => Label {
                attempt: Some(u8::from(is_submitted).to_string()),
                is_by_assignment: true,
                ..Label::new(name, "", "")
            },
        })
    };
    Some(Vec::from_iter(children.iter().map(label)))
        .filter(|labels| labels.iter().any(Option::is_some))
}

/// Both halves of `Assignment_username` may hold underscores, so it takes every file to split it.
struct Blackboard<'a> {
    /// The full name and the username, by `Assignment_username`.
    receipts: HashMap<&'a str, [&'a str; 2]>,
    /// With its last underscore.
    assignment: &'a str,
}

impl<'a> Blackboard<'a> {
    fn new(children: &[Child<'a>], depth: usize) -> Self {
        let (mut receipts, mut heads, mut assignment) = (HashMap::new(), BTreeSet::new(), None);
        for file in children.iter().map(|child| &child[0]) {
            let Some([head, _, own_name]) = fields(&BLACKBOARD, &file.path[depth]) else {
                continue;
            };
            heads.insert(head);
            if let (Content::Note(note), "") = (&file.content, own_name)
                && let Some([name, user]) = fields(&RECEIPT, note)
            {
                receipts.insert(head, [name, user]);
                assignment = head.strip_suffix(user).or(assignment);
            }
        }
        let common = || {
            let first = heads.first()?;
            let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
            prefixes.find(|prefix| heads.iter().all(|head| head.starts_with(prefix)))
        };
        Self {
            receipts,
            assignment: assignment.or_else(common).unwrap_or_default(),
        }
    }

    fn label(&self, part: &str) -> Option<Label> {
        let [head, time, own_name] = fields(&BLACKBOARD, part)?;
        let user = (head.strip_prefix(self.assignment))
            .filter(|_| !self.assignment.is_empty())
            .or_else(|| head.rsplit('_').next())?;
        let [name, user] = self.receipts.get(head).copied().unwrap_or([user, user]);
        Some(Label {
            attempt: Some(time.to_owned()),
            arrival: Arrival {
                sent: dates::parse(time),
                ..Arrival::UNKNOWN
            },
            is_receipt: own_name.is_empty(),
            ..Label::new(name, user, own_name)
        })
    }
}
