//! A file that is opened under the wrong name, or in a problem that has no files.
//!
//! The name is changed in the source, so no name of a student's choosing reaches the judge.

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::{Slip, Way};
use crate::diagnose::source::Source;
use crate::model::Io;
use crate::problem::Problem;

const DATA_EXTENSIONS: &[&str] = &["in", "out", "txt", "dat", "inp", "ok"];
/// A program that reads one of these is not looking for its input.
const ANSWER_EXTENSIONS: &[&str] = &["out", "ok", "ans", "sol", "a"];
const READERS: &str = "ifstream|FileReader|FileInputStream|Scanner|newBufferedReader|readAllLines|readString|readFileSync|read_to_string";
const WRITERS: &str = "ofstream|FileWriter|FileOutputStream|PrintWriter|PrintStream|newBufferedWriter|writeString|writeFileSync|create";
const OPENERS: &str = "open|fopen|freopen|File|FileReader|FileWriter|FileInputStream|FileOutputStream|PrintWriter|PrintStream (";
const PRECAUTIONS: &str = "exists|existsSync|isfile|fileexists|access|getenv|environ|getProperty";
/// A program that names more files than this has not just slipped.
const MOST_FILES: usize = 16;

/// A file that the program names.
pub struct Named {
    pub way: Way,
    name: String,
    spelling: Spelling,
}

#[derive(Clone, Copy)]
enum Spelling {
    /// By the literal at this position.
    Whole(usize),
    /// As in `TASK ".in"`, with the position of the literal that is its stem.
    Stem(usize),
    Unknown,
}

/// Of the input and the output. A problem without files is given some.
pub fn right_names(problem: &Problem) -> [String; 2] {
    let own = Io::named(&problem.name).unwrap_or_default();
    let names = problem.io.files().or(own.files());
    names
        .unwrap_or(["problem.in", "problem.out"])
        .map(String::from)
}

pub fn wrong_names(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let io = &evidence.problem.io;
    let is_optional = *io == Io::Standard && (code.has(PRECAUTIONS) || code.has("if ( fopen"));
    if !evidence.may_be_cut_off() || *io == Io::Interactive || is_optional {
        return Vec::new();
    }
    let (named, mut edits) = (named(code), Vec::new());
    if named.len() > MOST_FILES || looks_for_answer(&named) {
        return edits;
    }
    for (way, right) in [Way::In, Way::Out]
        .into_iter()
        .zip(right_names(evidence.problem))
    {
        let files = || named.iter().filter(|file| file.way == way);
        let likeness = |file: &Named| strsim::normalized_levenshtein(&file.name, &right);
        let Some(meant) = files().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else {
            continue;
        };
        let used = meant.name.clone();
        let slip = match io {
            Io::Standard => Slip::File(way, used),
            _ if used == right => continue,
            _ => Slip::WrongName {
                used,
                right: right.clone(),
            },
        };
        let stem = right.rsplit_once('.').map_or(&*right, |(stem, _)| stem);
        for file in files().filter(|file| file.name == meant.name) {
            edits.extend(match file.spelling {
                Spelling::Whole(at) => code.reword(at, &right, slip.clone()),
                Spelling::Stem(at) => code.reword(at, stem, slip.clone()),
                Spelling::Unknown => None,
            });
        }
    }
    edits
}

/// One that also writes to `NAME.in` has only swapped the two names.
fn looks_for_answer(named: &[Named]) -> bool {
    let has = |way, extensions: &[&str]| {
        (named.iter()).any(|it| it.way == way && extensions.contains(&&*extension(&it.name)))
    };
    has(Way::In, ANSWER_EXTENSIONS) && !has(Way::Out, &["in"])
}

fn extension(name: &str) -> String {
    let end = name.trim().rsplit_once('.').map(|(_, end)| end);
    end.unwrap_or_default().to_lowercase()
}

pub fn named(code: &Source) -> Vec<Named> {
    let is_stem = |&(at, text): &(usize, &str)| {
        let is_constant = code.follows(at, "=|:=") || code.follows(at, "define *");
        is_constant && text.len() > 1 && Io::named(text).is_ok() && !text.contains('.')
    };
    let stem = code.literals().find(is_stem);
    let file = |(at, text): (usize, &str)| {
        let is_sentence = text.trim().contains(' ') && !text.contains(['/', '\\']);
        let looks_like_one = !is_sentence && DATA_EXTENSIONS.contains(&&*extension(text));
        let is_opened = code.follows(at, OPENERS)
            || code.follows(at, "ifstream|ofstream * (|{")
            || code.follows(at, "assign|assignfile ( * ,") && code.language() == "pascal";
        if !(looks_like_one || is_opened) || text.is_empty() || text.starts_with("/dev/") {
            return None;
        }
        let text = text.strip_prefix("./").unwrap_or(text);
        let is_built = text.rfind('.') == Some(0) || text.contains(['%', '{']);
        let (name, spelling) = match stem {
            // The literal is the stem, and the next one is the rest.
            _ if !looks_like_one && !code.is(at + 1, ",|)|}") => return None,
            _ if !is_built => (text.replace("\\\\", "\\"), Spelling::Whole(at)),
            Some((at, stem)) => (format!("{stem}.{}", extension(text)), Spelling::Stem(at)),
            None => (text.into(), Spelling::Unknown),
        };
        let way = way_by_use(code, at).or_else(|| way_by_name(&name))?;
        Some(Named {
            way,
            name,
            spelling,
        })
    };
    code.literals()
        .filter_map(file)
        .take(MOST_FILES + 1)
        .collect()
}

fn way_by_use(code: &Source, at: usize) -> Option<Way> {
    let way = |writes| if writes { Way::Out } else { Way::In };
    if code.language() == "pascal" {
        code.follows(at, "( * ,").then_some(())?;
        let opening = format!("reset|rewrite|append ( {}", code.text(at - 2));
        let next = code.find(&opening).find(|&it| it > at)?;
        return Some(way(!code.is(next, "reset")));
    }
    let mode = code.literal(if code.is(at + 1, ", mode =") {
        at + 4
    } else {
        at + 2
    });
    if let Some(mode) = mode.filter(|it| code.is(at + 1, ",") && it.len() <= 3) {
        return Some(way(mode.starts_with(['w', 'a'])));
    }
    let (start, streams) = (code.statement(at).start, format!("{READERS}|{WRITERS}"));
    let declared = || {
        code.follows(at, "* . open (").then_some(())?;
        code.find(&format!("{streams} {}", code.text(at - 4)))
            .next()
    };
    match (start..at)
        .rfind(|&it| code.is(it, &streams))
        .or_else(declared)
    {
        Some(stream) => Some(way(code.is(stream, WRITERS))),
        None => (!code.is_c_or_cpp() && code.follows(at, "open (")).then_some(Way::In),
    }
}

fn way_by_name(path: &str) -> Option<Way> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    match &*extension(&name) {
        "in" | "inp" | "ok" => Some(Way::In),
        _ if name.contains("out") => Some(Way::Out),
        _ => name.contains("in").then_some(Way::In),
    }
}
