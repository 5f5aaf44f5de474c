//! Tells, by its name and its content, what a file is that nothing has used.
//!
//! No format is known here. A file is what it looks like, so that formats never seen are caught too.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{extension, lowercase_name, settings};
use crate::base::names::words;
use crate::base::pattern;
use crate::base::tree::slashed;
use crate::problem::UnreadKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Harmless,
    /// It may be a test, if there are more like it.
    Data,
    Unread(UnreadKind),
}

/// What the loader made of the rest of the folder.
pub struct Surroundings<'a> {
    pub problem: &'a str,
    /// The input of any test.
    pub a_test: &'a Path,
    pub test_count: usize,
    /// Some file gave the points.
    pub has_points: bool,
    pub has_subtasks: bool,
}

const SOURCES: &str =
    "c cc cpp cxx c++ pas pp dpr lpr py py3 java rs js sh bat ps1 pl rb go kt cs hs php lua";
const BINARIES: &str = "exe dll jar e bin";
const DOCUMENTS: &str = "pdf doc docx odt rtf ppt pptx tex sty cls bib typ html htm \
    css png jpg jpeg gif svg webp bmp eps asy mp4 ipynb url lnk";
/// What editors, compilers and judges leave behind, and headers, which do nothing alone.
const LEFTOVERS: &str = "o obj class pyc ppu pdb ilk d bak tmp swp log aux toc cbp layout depend \
    workspace dev win sln vcxproj filters user iml lpi lps lpk pro cmake mk lock h hpp att_props \
    code-workspace sublime-project sublime-workspace";
const SPREADSHEETS: &str = "xls xlsx xlsm ods csv tsv";
const SCRIPTS: &str = "sh bat ps1 py py3 pl rb";
const TOOL_FILES: &str = "fp.cfg fp.ini fp.dsk mirrors.json makefile makefile.in cmakelists.txt cargo.toml pom.xml build.xml \
    package.json package-lock.json tsconfig.json pyproject.toml requirements.txt \
    compile_commands.json license licence copying";
const BUILD_FOLDERS: &str = "bin obj debug release build target nbproject cmakefiles __pycache__";
const LIBRARY_FOLDERS: &str = "venv node_modules site-packages";
const SETTINGS: &str = "cfg conf config ini properties yaml yml toml json xml";

macro_rules! patterns {
    ($($name:ident = $literal:expr;)+) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| pattern($literal));)+
    };
}

// These three fit the words of a name, with spaces between them.
patterns! {
    CHECKER_NAME = r"\b(check|checker|eval|evaluator|verif|verifier|verificator|corr?ector|correttore|spj)\d*\b|(chk|checker)\b";
    GENERATOR_NAME = r"\b(gen|generate|(gen|generate|make|mk) ?(tests?|teste|data|cases)|(test|data|case)s?gen)\d*\b|generator|[a-z]{3}ingen\b";
    GRADER_NAME = r"\b(grader|stub|implementer)\b";
}

patterns! {
    CHECKER_TEXT = r#"(?i)registerTestlibCmd|argv\[(2|3|1:)|\(args\[2\]\)\)|paramstr\([23]\)|\.(ok|ans)["']|(diff|cmp)\s.*\$\{?[23]"#;
    WRITES_INPUTS = r#"ofstream[^;]*\.in"|\.in["'][^,\n]*,\s*["']w|>\s*\S*\$\S*\.in\b"#;
    SCRIPT_ARGUMENTS = r"(?i)\bargv\b|argparse|\$\{?[1-9@]|%~?[1-9](\s|$)";
    SETS_JUDGING = r"(?im)^(export\s+)?\w*(time_?limit|mem\w*limit|points|scores|weights|subtasks)\s*[:?]?=[\s\[({]*\d";
    SETTINGS_NAME = r"conf|setting|limit";
    POINTS_WORD = r"(?i)point|punct|score|weight|sub-?task";
    RUN_FILE = r"^(in|out|input|output|date)\.|\.(in|out|ok|ans)$";
    TAKES_ARGUMENTS = r"(?i)argv\[|args\[\d|paramstr\(";
    STATEMENT_NAME = r"^(problem|task|cerin|testo)";
    SOLUTIONS_FOLDER = r"(^|/)(surs|sol|src|submissions)[a-z]*/";
    KEY_AND_VALUE = r#"^\s*(\[[\w .-]+\]\s*$|[-{\s]*"?[\w.-]+"?\s*[:=]|[a-z_]+\s+\S+\s*$|<\w)"#;
    NUMBER_VALUE = r#"(?m)[:=\[>]\s*"?\d[\d.]*\s*[a-zA-Z]{0,3}"?\s*([,;}\]<#]|$)|="\d[\d.]*"|^\w+\s+\d"#;
    XML_DECLARATION = r"<\?xml.*?\?>";
    JUDGING_WORD = r"(?i)(time|mem\w*)[ _-]?limit|timeout|sub-?task|points|score|weight|checker|interact|grader|generator|test_?case|toleran";
    POINTS_ROW = r"^\s*[\w.-]+[\s,;:]+\d+([.,]\d+)?\s*$";
    POINTS_NAME = r"punct|punkt|point|scor|barem|subtask|weight";
    SUBTASKS_TEXT = concat!(
        r"(?i)(sub-?task|podzada|teilaufgabe|részfeladat)\w*(\W{0,20}\d|\s*\|)",
        r"|\b(grup|group|batch)\w*\W{0,3}\d+.*(test|point|punct|\d\s*p\b|\d\s*-\s*\d)",
        r"|(grupare|gruparea|grupe de|groups of) test|group ?m(in|ul)|score (type|param)",
    );
    POINTS_LINE = r"(?i)\d\s*(de )?(puncte|points?|pts|pct|p)\b";
    ABOUT_A_SOLUTION = r"(?i)\.(c|cpp|pas|py|java)\b|\bsol|surs|brut|oficiu|total";
    NUMBERED_TEST = r"(?i)\btest\w*\W{0,3}\d";
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn is_under(file: &Path, folders: &str) -> bool {
    let path = slashed(file.parent().unwrap_or(file)).to_lowercase();
    path.split('/').any(|folder| is_among(folder, folders))
}

/// `text` gives the file's start, and is called only if its name does not settle the matter.
pub fn of(file: &Path, text: impl FnOnce() -> String, around: &Surroundings) -> Kind {
    let (name, end) = (lowercase_name(file), extension(file));
    let is_built = is_under(file, BUILD_FOLDERS) || slashed(file).contains("cmake-build");
    let is_from_a_tool =
        is_among(&name, TOOL_FILES) || is_among(&end, LEFTOVERS) || name.ends_with('~');
    if is_under(file, LIBRARY_FOLDERS) {
        return Kind::Harmless;
    } else if is_among(&end, BINARIES) {
        return program(file, None, around);
    } else if name == "makefile" && !is_built {
        return settings_if(SETS_JUDGING.is_match(&text()));
    } else if is_built || is_from_a_tool || is_among(&end, DOCUMENTS) {
        return Kind::Harmless;
    }
    let text = text();
    if is_among(&end, SPREADSHEETS) {
        let heading = text.trim_start_matches(['\u{feff}', '"']).to_lowercase();
        let is_of_a_class = heading.starts_with("student") || heading.starts_with("elev");
        settings_if(!is_of_a_class && !settings::is_prose(file))
    } else if is_among(&end, SOURCES) || text.starts_with("#!") {
        program(file, Some(&text), around)
    } else if text.contains('\0') && end.is_empty() {
        program(file, None, around)
    } else if text.trim().is_empty() || text.contains("format_version") {
        // The second is one of cairn's own files.
        Kind::Harmless
    } else if let Some(kind) = front_matter(&text) {
        Kind::Unread(kind)
    } else if is_numbers_alone(&text) && !may_be_a_test(file, around) {
        Kind::Unread(UnreadKind::Settings)
    } else if matches!(&*end, "md" | "markdown" | "rst" | "txt") || name.starts_with("readme") {
        note(file, &text, around)
    } else if is_settings(file, &text, around) {
        Kind::Unread(UnreadKind::Settings)
    } else if is_among(&end, SETTINGS) {
        settings_if(!settings::is_prose(file))
    } else {
        Kind::Data
    }
}

fn settings_if(is_so: bool) -> Kind {
    match is_so {
        true => Kind::Unread(UnreadKind::Settings),
        false => Kind::Harmless,
    }
}

/// Editors and git hide many files, so a hidden one has to speak of judging.
pub fn is_hidden_settings(file: &Path, text: impl FnOnce() -> String) -> bool {
    let name = lowercase_name(file);
    let is_of_a_tool = ["._", ".git", ".cairn"]
        .iter()
        .any(|it| name.starts_with(it));
    let end = extension(file);
    !is_of_a_tool
        && (end.is_empty() || is_among(&end, SETTINGS))
        && speaks_of_judging(file, &text())
}

pub fn speaks_of_judging(file: &Path, text: &str) -> bool {
    let name = lowercase_name(file);
    let has_telling_name = JUDGING_WORD.is_match(&name) || POINTS_NAME.is_match(&name);
    !text.is_empty() && (has_telling_name || JUDGING_WORD.is_match(text))
}

pub fn is_source(file: &Path) -> bool {
    is_among(&extension(file), SOURCES)
}

/// What the settings between two lines of `---`, at the top of a text, are about.
fn front_matter(text: &str) -> Option<UnreadKind> {
    let (block, _) = text.strip_prefix("---")?.split_once("\n---")?;
    let keys = Vec::from_iter(block.lines().filter_map(|it| Some(it.split_once(':')?.0)));
    let has = |word: &Regex| keys.iter().any(|key| word.is_match(key));
    match has(&POINTS_WORD) {
        true => Some(UnreadKind::Points),
        false => has(&JUDGING_WORD).then_some(UnreadKind::Limits),
    }
}

fn is_numbers_alone(text: &str) -> bool {
    let fits = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,;:|-[]%".contains(c);
    text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(fits)
}

/// Its name is that of a numbered test, of an example or of what a trial run leaves.
fn may_be_a_test(file: &Path, around: &Surroundings) -> bool {
    let name = lowercase_name(file);
    let is_trial = (file.file_stem()).is_some_and(|it| it.eq_ignore_ascii_case(around.problem));
    !POINTS_NAME.is_match(&name)
        && (is_trial
            || name.contains(|c: char| c.is_ascii_digit())
            || RUN_FILE.is_match(&name)
            || super::strays::is_example(file)
            || SOLUTIONS_FOLDER.is_match(&slashed(file).to_lowercase()))
}

/// A program that has no other job is a solution. `source` is `None` for a compiled one.
fn program(file: &Path, source: Option<&str>, around: &Surroundings) -> Kind {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut own = words(&stem);
    // A solution to a problem called `evaluator` is no checker.
    own.retain(|word| !word.eq_ignore_ascii_case(around.problem));
    let (name, text) = (own.join(" "), source.unwrap_or_default());
    let talks = text.contains("registerInteraction") || text.contains("registerManager");
    let is_manager = name == "manager" && (source.is_none() || TAKES_ARGUMENTS.is_match(text));
    let is_in_generators = source.is_some() && is_under(file, "gen generator generators");
    let is_with_solutions = SOLUTIONS_FOLDER.is_match(&slashed(file).to_lowercase());
    let is_script = is_among(&extension(file), SCRIPTS) || text.starts_with("#!");
    let only_assigns = (text.lines())
        .all(|it| it.trim().is_empty() || it.starts_with('#') || KEY_AND_VALUE.is_match(it));

    Kind::Unread(if talks || is_manager || name.contains("interactor") {
        UnreadKind::Interactor
    } else if CHECKER_NAME.is_match(&name) {
        UnreadKind::Checker
    } else if GENERATOR_NAME.is_match(&name) || text.contains("registerGen") || is_in_generators {
        UnreadKind::Generator
    } else if CHECKER_TEXT.is_match(text) && !is_with_solutions {
        UnreadKind::Checker
    } else if GRADER_NAME.is_match(&name) {
        UnreadKind::Grader
    } else if WRITES_INPUTS.is_match(text) && !is_with_solutions {
        UnreadKind::Generator
    } else if SETS_JUDGING.is_match(text) && (SETTINGS_NAME.is_match(&name) || only_assigns) {
        UnreadKind::Settings
    } else if is_script && SCRIPT_ARGUMENTS.is_match(text) && !is_with_solutions {
        UnreadKind::Script
    } else {
        return Kind::Harmless;
    })
}

/// A text for people, unless it turns out to be a table or a test.
fn note(file: &Path, text: &str, around: &Surroundings) -> Kind {
    let name = lowercase_name(file);
    let stem = name.split('.').next().unwrap_or_default();
    let is_readme = stem == "readme";
    let is_statement = STATEMENT_NAME.is_match(stem) || stem.eq_ignore_ascii_case(around.problem);
    if settings::is_prose(file) || SOLUTIONS_FOLDER.is_match(&slashed(file).to_lowercase()) {
        return match is_readme && super::cms::has_limits(text) {
            true => Kind::Unread(UnreadKind::Limits),
            false => Kind::Harmless,
        };
    }
    let is_grouped = around.has_points && around.has_subtasks;
    let gives_points = (!is_grouped && SUBTASKS_TEXT.is_match(text))
        || (!around.has_points && shares_out_points(text));
    if gives_points && !is_statement {
        Kind::Unread(UnreadKind::Points)
    } else if is_readme || extension(file) != "txt" {
        Kind::Harmless
    } else if is_settings(file, text, around) {
        Kind::Unread(UnreadKind::Settings)
    } else if name.contains(|c: char| c.is_ascii_digit())
        || (around.test_count == 1 && !is_statement)
    {
        Kind::Data
    } else {
        Kind::Harmless
    }
}

/// Several lines give points, or one gives them to numbered tests.
fn shares_out_points(text: &str) -> bool {
    let gives_points = |line: &&str| POINTS_LINE.is_match(line) && !ABOUT_A_SOLUTION.is_match(line);
    let lines = Vec::from_iter(text.lines().filter(gives_points));
    lines.len() > 1 || lines.iter().any(|line| NUMBERED_TEST.is_match(line))
}

/// Keys and values that speak of judging, or that lie around the tests and hold numbers, in any
/// language. Or else a table with a number for each test.
fn is_settings(file: &Path, text: &str, around: &Surroundings) -> bool {
    let (name, end) = (lowercase_name(file), extension(file));
    let is_remark = |line: &&str| line.trim().is_empty() || line.starts_with(['#', ';']);
    let lines = Vec::from_iter(text.lines().filter(|line| !is_remark(line)));
    let fitting = |pattern: &Regex| lines.iter().filter(|it| pattern.is_match(it)).count();
    let is_around = file
        .parent()
        .is_some_and(|it| around.a_test.starts_with(it));

    let rows = fitting(&POINTS_ROW);
    let is_table = rows > 0 && rows + 1 >= lines.len();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let has_row_for_each_test = rows == around.test_count && rows > 2 && !is_numbered;
    let is_of_points = POINTS_NAME.is_match(&name) || (has_row_for_each_test && end == "txt");
    if is_around && is_table && is_of_points {
        return true;
    }
    let has_keys = is_among(&end, SETTINGS) || 2 * fitting(&KEY_AND_VALUE) > lines.len();
    let has_numbers = NUMBER_VALUE.is_match(&XML_DECLARATION.replace(text, ""));
    let is_for_a_program = is_among(&end, SETTINGS) || (end != "txt" && !is_numbered);
    let is_only_for_settings = is_among(&end, SETTINGS) && !matches!(&*end, "json" | "xml");
    has_keys
        && (JUDGING_WORD.is_match(text)
            || (is_around && (is_only_for_settings || (is_for_a_program && has_numbers))))
}

#[cfg(test)]
mod tests {
    use super::UnreadKind::*;
    use super::*;

    fn kind(file: &str, text: &str) -> Kind {
        let around = Surroundings {
            problem: "eval",
            a_test: Path::new("tests/1.in"),
            test_count: 3,
            has_points: false,
            has_subtasks: false,
        };
        of(Path::new(file), || text.to_owned(), &around)
    }

    #[test]
    fn a_file_is_known_by_what_it_looks_like() {
        for (file, text, expected) in [
            ("aufgabe", "zeit = 2\npunkte = 30, 70", Settings),
            ("meta.json", r#"{"zeit": 2}"#, Settings),
            ("task.xml", r#"<task tl="2" ml="64"/>"#, Settings),
            ("conf/x.info", "timelimit=2", Settings),
            ("bodovi.txt", "1 20\n2 30\n3 50", Settings),
            ("tests/readme.md", "Subtask 1: 2-7", Points),
            ("README", "Tests 1-2 are worth 15 points", Points),
            ("enunt/readme.md", "Limită de timp: 200 ms", Limits),
            ("make_tests.sh", "", Generator),
            ("prog/abcingen.cpp", "", Generator),
            ("bin/Debug/verif.exe", "", Checker),
            ("compare.py", "open(sys.argv[2])", Checker),
            ("tests/grader.cpp", "int main() {}", Grader),
            ("talk.cpp", "registerInteraction(n, v);", Interactor),
        ] {
            assert_eq!(kind(file, text), Kind::Unread(expected), "{file}");
        }
    }

    #[test]
    fn a_teachers_own_files_are_harmless() {
        for (file, text) in [
            ("eval.cpp", "int main(int argc, char *argv[]) {}"),
            ("eval.exe", ""),
            ("Eugen.py", "print(1)"),
            ("eval.cbp", "<Option output=\"2\"/>"),
            ("cmake-build-debug/CMakeCache.txt", "TIMEOUT=5"),
            ("mirrors.json", r#"{"site": "https://a.example/503"}"#),
            ("statement.md", "Subtask 1: 30 points"),
            ("readme.txt", "Clasa: 9\nAre 100 de puncte.\nb.cpp ia 40p"),
            ("notes.txt", "Autor: Ana\nClasa: 9"),
        ] {
            assert_eq!(kind(file, text), Kind::Harmless, "{file}");
        }
    }
}
