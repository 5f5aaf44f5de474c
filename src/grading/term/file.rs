//! Reads `gradebook.toml`. `docs/reference/term.md` defines the format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;

use super::hand_in::{self, HandInRules};
use super::hand_in_folders;
use crate::base::decimal;
use crate::base::names::squashed;
use crate::class::hand_ins;
use crate::class::moodle::{self, Address};
use crate::class::roster::Roster;
use crate::grading::applied::Applied;
use crate::grading::policy::{Penalty, Policy};
use crate::grading::privacy::Secrecy;
use crate::grading::{Bands, Request, Scale};
use crate::model::{Io, Limits, Text, text};
use crate::problem::{self, Field, Overrides};

/// The one that `cairn open` works on.
pub const GRADEBOOK: &str = "gradebook.toml";
/// The key that takes an assignment out of the term, and keeps it in the file.
pub const SET_ASIDE: &str = "set_aside";
/// The key for work from earlier years. An assignment has the term's as well as its own.
pub const PAST: &str = "past";
/// The folder, beside the file, in which results are kept.
pub const RECORD: &str = ".cairn-judged";
const MOST_ASSIGNMENTS: usize = 500;

/// What an assignment takes from the top of the file unless it has its own.
const SHARED_KEYS: &[&str] = &[
    "missing",
    "late_penalty",
    "forgive_slips",
    "hide_tests",
    "show_tests",
    "code_page",
];
const TERM_KEYS: &[&str] = &[
    "format_version",
    "name",
    "roster",
    "scale",
    "round",
    "bands",
    "joined",
    PAST,
    "assignment",
];
const ASSIGNMENT_KEYS: &[&str] = &[
    "name",
    "problems",
    "downloads",
    "moodle",
    "moodle_bands",
    "deadline",
    "weight",
    "adjustments",
    "worksheet",
    "classes",
    "starter",
    PAST,
    "time_limit",
    "memory_limit",
    "stack_limit",
    "examples",
    "compare",
    "tidy_inputs",
    "files",
    "stdio",
    SET_ASIDE,
];

#[derive(Clone, Debug)]
pub struct Gradebook {
    pub name: String,
    /// The term's folder.
    pub home: PathBuf,
    pub roster: Option<PathBuf>,
    pub scale: Option<Scale>,
    /// Students who came later, each with the position of her first assignment.
    pub joined: Vec<(String, usize)>,
    /// Those of them whom the pages have known.
    pub applied: Applied,
    pub assignments: Vec<Assignment>,
    /// The names of the assignments that do not count.
    pub set_aside: Vec<String>,
    /// The folders with work from the class's site that belong to no assignment now.
    pub stray_hand_ins: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub weight: f64,
    /// It has no key `problems`. An empty list is of problems that are yet to be chosen.
    pub is_by_hand: bool,
    pub missing: Missing,
    pub secrecy: Secrecy,
    /// The classes that it was set for. Empty for all.
    pub classes: Vec<String>,
    pub moodle: Option<MoodleLink>,
    pub hand_in: HandInRules,
    pub request: Request,
}

/// An assignment in Moodle, and where its work is kept.
#[derive(Clone, Debug)]
pub struct MoodleLink {
    pub address: Address,
    /// From the term's folder. It is one of the downloads once it has been fetched.
    pub folder: PathBuf,
}

impl MoodleLink {
    /// A download that was fetched from there stays its folder.
    fn join(address: Address, request: &mut Request) -> Self {
        let usual = address.folder();
        let is_its_own = |path: &&PathBuf| {
            **path == usual
                || moodle::pulled_from(&request.home.join(path)).as_ref() == Some(&address)
        };
        if let Some(folder) = request.submissions.iter().find(is_its_own).cloned() {
            return Self { address, folder };
        }
        if request.home.join(&usual).join(hand_ins::FILE_NAME).exists() {
            request.submissions.insert(0, usual.clone());
        }
        Self {
            address,
            folder: usual,
        }
    }
}

/// What sending nothing is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Mark(f64),
    /// It is left out of the average.
    Skip,
    /// It is left out too, and the teacher is asked.
    NotStated,
}

impl Assignment {
    /// Whether there is something to grade yet.
    pub fn is_due(&self) -> bool {
        !self.request.submissions.is_empty() && !self.request.problems.is_empty()
    }

    /// Whether any work has come for it through the class's site.
    pub fn has_hand_ins(&self) -> bool {
        self.request.submissions.contains(&self.hand_in.folder)
    }
}

impl Gradebook {
    pub fn load(path: &Path) -> Result<Self> {
        problem::read_toml(path, |root| Self::read(root, &path.with_file_name("")))
    }

    pub fn load_roster(&self) -> Result<Option<Roster>> {
        let load = |path| Roster::load_for_term(path, &self.home);
        self.roster.as_deref().map(load).transpose()
    }

    /// Whether this is a term file, and not a contest's or a problem's.
    pub fn is_at(path: &Path) -> bool {
        let is_toml = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let has_any = |keys: &[&str]| {
            let has = |root: &Field| Ok(keys.iter().any(|key| root.get(key).is_some()));
            is_toml && problem::read_toml(path, has).unwrap_or(false)
        };
        let is_likely = || path.ends_with(GRADEBOOK) || has_any(&["roster", "scale", "joined"]);
        path.is_file() && (has_any(&["assignment"]) || (is_likely() && !problem::is_list(path)))
    }

    /// Letter case, diacritics and punctuation do not count.
    pub fn position(&self, name: &str) -> Option<usize> {
        let name = squashed(name);
        self.assignments
            .iter()
            .position(|it| squashed(&it.name) == name)
    }

    pub fn named(&self, name: &str) -> Option<&Assignment> {
        self.assignments.get(self.position(name)?)
    }

    pub fn read(root: &Field, home: &Path) -> Result<Self> {
        root.optional("format_version", problem::check_version)?;
        root.expect_keys(&[TERM_KEYS, SHARED_KEYS].concat())?;
        let scale = Scale::of(
            root.optional("scale", typed)?,
            root.optional("round", number)?,
            root.optional("bands", typed)?,
        );
        let mut book = Self {
            name: root
                .optional("name", Field::as_written)?
                .unwrap_or_default(),
            home: home.into(),
            roster: root.optional("roster", |it| Ok(home.join(path(it)?)))?,
            scale: scale.map_err(|why| {
                root.get("bands")
                    .or(root.get("round"))
                    .unwrap_or(root.clone())
                    .fault(why)
            })?,
            joined: Vec::new(),
            applied: Applied::beside(&home.join(GRADEBOOK)),
            assignments: Vec::new(),
            set_aside: Vec::new(),
            stray_hand_ins: Vec::new(),
        };
        // By its name, each one's position among those that count, or else that of the next which does.
        let mut positions = HashMap::new();
        let mut set_aside: Vec<Assignment> = Vec::new();
        for table in root
            .optional("assignment", Field::items)?
            .unwrap_or_default()
        {
            let assignment = book.assignment(root, &table, home)?;
            let name = squashed(&assignment.name);
            let earlier = book.assignments.iter().chain(&set_aside);
            if let Some(twin) = earlier.map(|it| &it.name).find(|it| squashed(it) == name) {
                return Err(table.fault(text!(
"{twin:?} and {own:?} count as one name, since letter case, diacritics and punctuation do not matter; give each assignment a name of its own",
"{twin:?} și {own:?} sunt socotite același nume, fiindcă majusculele, diacriticele și punctuația nu contează; dați fiecărei teme un nume al ei",
own = assignment.name
)));
            }
            positions.insert(name.clone(), book.assignments.len());
            if name.is_empty() || positions.len() > MOST_ASSIGNMENTS {
                return Err(table.fault(text!(
                    "give each assignment a name of its own, and have at most {MOST_ASSIGNMENTS}",
                    "dați fiecărei teme un nume al ei și nu treceți de {MOST_ASSIGNMENTS} de teme"
                )));
            }
            if table.optional(SET_ASIDE, Field::flag)? == Some(true) {
                book.set_aside.push(assignment.name.clone());
                set_aside.push(assignment);
            } else {
                book.assignments.push(assignment);
            }
        }
        let mut all = Vec::from_iter(book.assignments.iter_mut().chain(&mut set_aside));
        book.stray_hand_ins = hand_in_folders::assign(home, &mut all);
        let sets = book.assignments.iter().map(|it| it.request.problem_set());
        let sets = Arc::from_iter(sets);
        for assignment in &mut book.assignments {
            assignment.request.term_problems = sets.clone();
        }
        for (student, first) in root.optional("joined", Field::pairs)?.unwrap_or_default() {
            let position = positions.get(&squashed(&first.as_written()?)).copied();
            let unknown = || {
                first.fault(text!(
                    "name the student's first assignment",
                    "scrieți numele primei teme a elevului"
                ))
            };
            book.joined.push((student, position.ok_or_else(unknown)?));
        }
        Ok(book)
    }

    fn assignment(&self, root: &Field, table: &Field, home: &Path) -> Result<Assignment> {
        table.expect_keys(&[ASSIGNMENT_KEYS, SHARED_KEYS, hand_in::KEYS].concat())?;
        let keys = Keys { root, table, home };
        let classes = keys.list("classes", Field::as_written)?;
        let mut request = self.request(&keys, &classes)?;
        let moodle = table.optional("moodle", typed)?;
        let moodle = moodle.map(|address| MoodleLink::join(address, &mut request));
        let hand_in = HandInRules::read(table, request.policy.deadline)?;
        if !request.submissions.is_empty() || moodle.is_some() || hand_in.is_on {
            table.require("problems", "[\"gramada\"]")?;
        }
        let is_by_hand = table.get("problems").is_none();
        // The term's mark for sending nothing must not go to a student who is yet to be heard.
        let missing = if is_by_hand {
            table.optional("missing", missing)?
        } else {
            keys.shared("missing", missing)?
        };
        Ok(Assignment {
            is_by_hand,
            name: table
                .require("name", "\"Week 1\"")?
                .as_written()?
                .trim()
                .to_owned(),
            weight: table.optional("weight", number)?.unwrap_or(1.0),
            missing: missing.unwrap_or(Missing::NotStated),
            secrecy: secrecy(table)?.or(secrecy(root)?).unwrap_or_default(),
            classes,
            moodle,
            hand_in,
            request,
        })
    }

    fn request(&self, keys: &Keys, classes: &[String]) -> Result<Request> {
        let worksheet = keys.file("worksheet")?;
        let code_page = |it: &Field| it.as_written()?.parse().map_err(|why| it.fault(why));
        Ok(Request {
            home: keys.home.into(),
            problems: keys.list("problems", path)?,
            overrides: overrides(keys.table)?,
            term_problems: Arc::default(),
            submissions: keys.list("downloads", path)?,
            code_page: keys.shared("code_page", code_page)?.unwrap_or_default(),
            // A worksheet lists just the students who were set the assignment.
            classes: if worksheet.is_some() {
                Vec::new()
            } else {
                classes.to_vec()
            },
            roster: worksheet.or(self.roster.clone()),
            starter: keys.list("starter", |it| Ok(keys.home.join(path(it)?)))?,
            past: keys.past()?,
            past_named_by: crate::class::intake::NamedBy::Term,
            adjustments: keys.file("adjustments")?,
            policy: Policy {
                scale: self.scale.clone(),
                moodle_scale: keys.table.optional("moodle_bands", banded_scale)?.flatten(),
                deadline: keys.table.optional("deadline", typed)?,
                late_penalty: keys.shared("late_penalty", typed)?,
                forgive_slips: keys.shared("forgive_slips", cost_of_slips)?.flatten(),
                only_solved: false,
            },
            extensions: hand_in::extensions(keys.table)?,
            record: Some(keys.home.join(RECORD)),
            out: None,
            explain: false,
        })
    }
}

/// An assignment's table, and the top of the file behind it.
struct Keys<'a> {
    root: &'a Field,
    table: &'a Field,
    home: &'a Path,
}

impl<'a> Keys<'a> {
    fn shared<T>(&self, key: &str, read: impl Fn(&Field) -> Result<T>) -> Result<Option<T>> {
        self.table
            .get(key)
            .or(self.root.get(key))
            .as_ref()
            .map(read)
            .transpose()
    }

    fn list<T>(&self, key: &str, read: impl Fn(&Field) -> Result<T>) -> Result<Vec<T>> {
        self.table
            .optional(key, Field::one_or_more)?
            .iter()
            .flatten()
            .map(read)
            .collect()
    }

    fn past(&self) -> Result<Vec<PathBuf>> {
        let of_term = self.root.optional(PAST, Field::one_or_more)?;
        let mut paths = Result::<Vec<_>>::from_iter(of_term.iter().flatten().map(path))?;
        paths.extend(self.list(PAST, path)?);
        Ok(paths)
    }

    fn file(&self, key: &str) -> Result<Option<PathBuf>> {
        self.table.optional(key, |it| Ok(self.home.join(path(it)?)))
    }
}

fn overrides(table: &Field) -> Result<Overrides> {
    let size = |it: &Field| Limits::size_from_mib(number(it)?).map_err(|why| it.fault(why));
    let time = |it: &Field| Limits::time_from_seconds(number(it)?).map_err(|why| it.fault(why));
    let files = table.optional("files", |it| {
        Io::named(it.text()?).map_err(|why| it.fault(why))
    })?;
    let is_standard = table.optional("stdio", Field::flag)? == Some(true);
    let examples = table.optional("examples", Field::list)?.unwrap_or_default();
    let compare = table.texts_under("compare")?;
    Ok(Overrides {
        compare: compare.iter().map(typed).collect::<Result<_>>()?,
        tidy_inputs: table.optional("tidy_inputs", tidied)?.unwrap_or_default(),
        time: table.optional("time_limit", time)?,
        memory: table.optional("memory_limit", size)?,
        stack: table.optional("stack_limit", size)?,
        io: files.or(is_standard.then_some(Io::Standard)),
        examples: examples
            .iter()
            .map(Field::as_written)
            .collect::<Result<_>>()?,
    })
}

/// `true`, or the names of problems.
fn tidied(field: &Field) -> Result<Vec<String>> {
    match field.flag() {
        Ok(true) => Ok(vec![String::new()]),
        Ok(false) => Ok(Vec::new()),
        Err(_) => field.one_or_more()?.iter().map(Field::as_written).collect(),
    }
}

/// Where the two keys disagree, the tests stay hidden.
fn secrecy(table: &Field) -> Result<Option<Secrecy>> {
    let hides = table.optional("hide_tests", Field::flag)?;
    Ok(match (hides, table.optional("show_tests", Field::flag)?) {
        (Some(true), _) | (_, Some(false)) => Some(Secrecy::Hide),
        (Some(false), _) | (_, Some(true)) => Some(Secrecy::Show),
        (None, None) => None,
    })
}

/// Its marks start from 1, as the items of a scale in Moodle do.
fn banded_scale(field: &Field) -> Result<Option<Scale>> {
    let bands: Bands = typed(field)?;
    let scale = Scale::between(1.0, bands.last_mark());
    Scale::of(Some(scale), None, Some(bands)).map_err(|why| field.fault(why))
}

fn missing(field: &Field) -> Result<Missing> {
    if matches!(&*squashed(&field.as_written()?), "skip" | "ignora") {
        return Ok(Missing::Skip);
    }
    number(field).map(Missing::Mark).map_err(|_| {
        field.fault(text!(
            "give a mark such as 1, or \"skip\" to leave it out of the average",
            "scrieți o notă precum 1 sau \"skip\", ca să nu intre în medie"
        ))
    })
}

fn cost_of_slips(field: &Field) -> Result<Option<Penalty>> {
    match field.flag() {
        Ok(is_on) => Ok(is_on.then_some(Penalty::Points(0.0))),
        Err(_) => typed(field).map(Some),
    }
}

fn typed<T: FromStr<Err = Text>>(field: &Field) -> Result<T> {
    field.as_written()?.parse().map_err(|why| field.fault(why))
}

fn number(field: &Field) -> Result<f64> {
    let number = decimal::parse_typed(&field.as_written()?).filter(|it| (0.0..=1e6).contains(it));
    number.ok_or_else(|| {
        field.fault(text!(
            "give a number such as 2 or 0.5",
            "scrieți un număr precum 2 sau 0.5"
        ))
    })
}

fn path(field: &Field) -> Result<PathBuf> {
    Ok(field.text()?.trim().replace('\\', "/").into())
}
