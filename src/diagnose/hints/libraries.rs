//! Names from the standard library of C or C++ that lack their header or their namespace.

use super::source::Source;
use super::{Evidence, between, names};
use crate::model::{Text, text};

/// A header, and then its names. gcc says where many others are.
const HEADERS: &str = "
iostream cin cout cerr clog endl ios ios_base
fstream ifstream ofstream fstream
sstream stringstream istringstream ostringstream
iomanip setprecision setw setfill
algorithm sort stable_sort reverse lower_bound upper_bound binary_search max_element min_element
algorithm next_permutation prev_permutation nth_element unique count count_if find find_if fill
algorithm rotate shuffle all_of any_of none_of transform clamp min max __gcd
numeric accumulate iota gcd lcm partial_sum inner_product
limits numeric_limits
utility pair make_pair swap
tuple tuple make_tuple tie
functional function greater less
random mt19937 mt19937_64 random_device uniform_int_distribution
chrono chrono
string string to_string getline stoi stol stoll stod
vector vector
array array
deque deque
list list
stack stack
queue queue priority_queue
bitset bitset
map map multimap
set set multiset
unordered_map unordered_map
unordered_set unordered_set
stdio.h printf scanf fprintf fscanf sprintf puts getchar putchar fopen freopen FILE stdin stdout
stdlib.h malloc calloc qsort atoi rand exit
string.h strlen strcpy strcat strcmp strchr strstr strtok memset memcpy
ctype.h isalpha isdigit isspace isupper islower tolower toupper
math.h sqrt sqrtl pow floor ceil round fabs log log2 log10 sin cos atan2 hypot M_PI
limits.h INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN
assert.h assert";

/// `error` is the first one, and `output` all that the compiler said.
pub fn missing(evidence: &Evidence, source: &Source, error: &str, output: &str) -> Option<Text> {
    let name = incomplete_type(error).or_else(|| names::unknown_name(error))?;
    let is_qualified = error.contains("'std") && !error.contains("did you mean");
    let changes = ["[", "=", "++", "--", "+=", "-="];
    let is_variable =
        (source.after_word(name)).any(|rest| changes.iter().any(|it| rest.starts_with(it)));
    (evidence.is_c_or_cpp() && (is_qualified || !is_variable)).then_some(())?;
    if error.contains(&format!("did you mean 'std::{name}'")) {
        return Some(namespace(name));
    }
    let header = named_by_compiler(output, name).or_else(|| listed(name))?;
    let is_from_c =
        header.ends_with(".h") || output.contains(&format!("note: '{name}' is defined"));
    (is_from_c || evidence.language == "cpp").then_some(())?;
    let includes = |header: &str| source.code.contains(&format!("<{header}>"));
    let lacks_header = !includes(header) && !includes("bits/stdc++.h");
    let lacks_namespace = !is_from_c && !is_qualified && !source.code.contains("namespace std");
    let Text { en, ro } = match (lacks_header, lacks_namespace) {
        (false, false) => return None,
        (false, true) => return Some(namespace(name)),
        (true, false) => Text::default(),
        (true, true) => text!(" and `using namespace std;`", " și `using namespace std;`"),
    };
    Some(text!(
        "`{name}` needs `#include <{header}>`{en} at the top of the program.",
        "`{name}` are nevoie de `#include <{header}>`{ro} la începutul programului."
    ))
}

/// A name that a compiler's error says is not declared or not defined.
pub struct UnknownName {
    pub name: String,
    /// The standard header of C or C++ that has such a name.
    pub header: Option<String>,
}

pub fn unknown_names(compiler_output: &str) -> Vec<UnknownName> {
    let output = compiler_output.replace(['‘', '’', '`'], "'");
    let errors = output.lines().filter(|line| super::compile::is_error(line));
    let unknown = |error: &str| {
        let name = incomplete_type(error).or_else(|| names::unknown_name(error))?;
        let header = named_by_compiler(&output, name).or_else(|| listed(name));
        Some(UnknownName {
            name: name.into(),
            header: header.map(String::from),
        })
    };
    errors.filter_map(unknown).collect()
}

fn namespace(name: &str) -> Text {
    text!(
        "Write `std::{name}`, or add `using namespace std;` after the `#include` lines.",
        "Scrie `std::{name}` sau adaugă `using namespace std;` după liniile cu `#include`."
    )
}

/// A type that another header has only announced.
fn incomplete_type(error: &str) -> Option<&str> {
    let (_, rest) = error
        .split_once("'std::")
        .filter(|_| error.contains("incomplete type"))?;
    rest.split([' ', '<', '\'']).next()
}

fn named_by_compiler<'a>(output: &'a str, name: &str) -> Option<&'a str> {
    let mut prefixes = ["'", "'std::"].iter();
    prefixes.find_map(|prefix| {
        between(
            output,
            &format!("{prefix}{name}' is defined in header '<"),
            ">",
        )
    })
}

fn listed(name: &str) -> Option<&'static str> {
    let mut rows = HEADERS.lines().filter_map(|row| row.split_once(' '));
    Some(
        rows.find(|(_, names)| names.split(' ').any(|it| it == name))?
            .0,
    )
}
