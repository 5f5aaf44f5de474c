//! Where a program uses the keyboard or the screen.

use std::collections::HashSet;

use super::Source;
use super::files::Way;

const KEYBOARD: &[&str] = &[
    "cin >>",
    "getline ( cin",
    "cin . getline",
    "scanf|getchar|gets|input (",
    "stdin",
    "System . in",
    "open|readFileSync ( 0",
];
const SCREEN: &[&str] = &[
    "cout <<",
    "printf|puts|putchar|print (",
    "stdout",
    "System . out",
    "console . log",
    "println|print !",
];
/// These make a standard stream, or its name, stand for a file.
const KEYBOARD_IS_FILE: &[&str] = &[
    "freopen|rdbuf|setIn",
    "ifstream|define cin",
    "stdin|input =",
    "( input ,",
];
const SCREEN_IS_FILE: &[&str] = &[
    "freopen|rdbuf|setOut",
    "ofstream|define cout",
    "stdout|file =",
    "( output ,",
];

/// The position of the first read from standard input, or write to standard output.
pub fn first_use(code: &Source, way: Way) -> Option<usize> {
    let (uses, procedures) = match way {
        Way::In => (KEYBOARD, "read|readln ("),
        Way::Out => (SCREEN, "write|writeln ("),
    };
    match code.language() {
        "pascal" => call_without_file(code, procedures),
        _ => uses.iter().filter_map(|it| code.find(it).next()).min(),
    }
}

pub fn is_redirected(code: &Source, way: Way) -> bool {
    let redirections = match way {
        Way::In => KEYBOARD_IS_FILE,
        Way::Out => SCREEN_IS_FILE,
    };
    redirections.iter().any(|pattern| code.has(pattern))
}

fn call_without_file(code: &Source, procedures: &str) -> Option<usize> {
    let first_argument = |call: usize| code.text(call + 2).to_lowercase();
    let files: HashSet<String> = code
        .find("assign|assignfile (")
        .map(first_argument)
        .collect();
    code.find(procedures)
        .find(|call| !files.contains(&first_argument(*call)))
}
