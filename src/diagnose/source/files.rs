//! The files that a program names, and whether it reads or writes each.

use super::Source;
use crate::model::Io;

const DATA_EXTENSIONS: &[&str] = &["in", "out", "txt", "dat", "inp", "ok"];
const LONGEST_PATH: usize = 260;
const READERS: &str = "ifstream|FileReader|FileInputStream|Scanner|newBufferedReader|readAllLines|readString|readFileSync|read_to_string";
const WRITERS: &str = "ofstream|FileWriter|FileOutputStream|PrintWriter|PrintStream|newBufferedWriter|writeString|writeFileSync|create";
const OPENERS: &str = "open|fopen|freopen|File|FileReader|FileWriter|FileInputStream|FileOutputStream|PrintWriter|PrintStream (";
const PRECAUTIONS: &str = "exists|existsSync|isfile|fileexists|access|getenv|environ|getProperty";
/// A program that names more files than this has not just slipped.
pub const MOST_FILES: usize = 16;
/// Each literal may take a search of the source.
const MOST_LITERALS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    In,
    Out,
}

/// A file that the program names.
pub struct Named {
    pub way: Way,
    pub name: String,
    /// The position of the literal.
    pub at: usize,
    pub spelling: Spelling,
}

#[derive(Clone, Copy)]
pub enum Spelling {
    /// By the literal at this position.
    Whole(usize),
    /// As in `TASK ".in"`, with the position of the literal that is its stem.
    Stem(usize),
    Unknown,
}

pub fn extension(name: &str) -> String {
    let end = name.trim().rsplit_once('.').map(|(_, end)| end);
    end.unwrap_or_default().to_lowercase()
}

/// Whether the program asks first, and so opens a file only where there is one.
pub fn takes_precautions(code: &Source) -> bool {
    code.has(PRECAUTIONS) || code.has("if ( fopen")
}

/// Of the files that are opened this way, the one whose name is most like `right`.
pub fn nearest<'a>(named: &'a [Named], way: Way, right: &str) -> Option<&'a Named> {
    let likeness = |file: &Named| strsim::normalized_levenshtein(&file.name, right);
    let files = named.iter().filter(|file| file.way == way);
    files.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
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
        if !(looks_like_one || is_opened)
            || text.is_empty()
            || text.len() > LONGEST_PATH
            || text.starts_with("/dev/")
        {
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
            at,
            spelling,
        })
    };
    code.literals()
        .take(MOST_LITERALS)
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
