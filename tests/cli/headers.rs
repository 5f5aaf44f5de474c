//! Precompiled headers are built where they pay, and change nothing that a student is told.

use std::fs;

use crate::cache::entries;
use crate::programs::double_with;
use crate::support::{Desk, Graded, needs};

const ROOMY: &str = "[limits]\ntime = 5";
const SOLVE: &str = "int main() { int n; std::cin >> n; std::cout << 2 * n; }\n";

/// A source's name, its verdict, and what comes before [`SOLVE`].
type Case = (&'static str, &'static str, &'static str);

/// Grades with and without headers, of which `built` are made and `served` sources have to get one.
fn same_either_way(cases: &[Case], built: u64, served: usize) {
    if !needs("g++") {
        return;
    }
    let desk = double_with(ROOMY).with_empty_cache();
    for (name, _, start) in cases {
        desk.submit(&format!("{name}.cpp"), format!("{start}\n{SOLVE}"));
    }
    let plain = desk.grade(
        "double",
        &["--no-precompiled-headers", "--cache-limit", "0"],
    );
    assert_eq!(headers(&plain), (0, 0));
    let fast = desk.grade("double", &[]);
    assert_eq!(headers(&fast), (built, served as u64));
    for (name, verdict, _) in cases {
        let [plain, fast] = [&plain, &fast].map(|graded| graded.of(name).is(verdict).0);
        for field in [
            "score",
            "message",
            "hints",
            "dialect",
            "compiler_output",
            "smallest_failure",
        ] {
            assert_eq!(fast[field], plain[field], "{field} of {name}");
        }
    }
}

/// How many were built, and how many sources were compiled with one.
fn headers(graded: &Graded) -> (u64, u64) {
    (
        graded.work("headers_built"),
        graded.work("compiled_with_header"),
    )
}

#[rustfmt::skip]
const AFTER_IOSTREAM: &[Case] = &[
    ("plain", "AC", "#include <iostream>"),
    ("repeated", "AC", "#include <iostream>\n#include <iostream>\nint x;\n#include <iostream>"),
    ("then_everything", "AC", "#include <iostream>\n#include <bits/stdc++.h>\nstd::set<int> s;"),
    ("missing_include", "CE", "#include <iostream>\nstd::map<int, int> m;"),
    ("y1_alone", "AC", "#include <iostream>\nint y1;"),
    ("y1_with_cmath", "CE", "#include <iostream>\n#include <cmath>\nint y1;"),
    ("next", "CE", "#include <iostream>\nusing namespace std;\nint next;\nint f() { return next; }"),
    ("error_in_header", "CE", "#include <iostream>\nstruct P {} p;\nvoid f() { std::cout << p; }"),
    ("late_pragma", "AC", "#include <iostream>\n#pragma GCC optimize(\"O3\")\n#include <vector>\nstd::vector<int> v(9);"),
    ("late_debug", "AC", "#include <iostream>\n#define _GLIBCXX_DEBUG\nstatic_assert(__COUNTER__ == 0 && __LINE__ == 3);"),
    ("windows", "AC", "\u{feff}// Ana\r\n#include <iostream>\r"),
    ("link_error", "CE", "#include <iostream>\nint f();\nint x = f();"),
];

#[test]
fn sources_that_share_a_first_include_compile_as_without_a_header() {
    // Enough of them fail for C++20 and C++23 to earn a header too.
    same_either_way(AFTER_IOSTREAM, 3, AFTER_IOSTREAM.len());
}

#[rustfmt::skip]
const BEFORE_IOSTREAM: &[Case] = &[
    ("define", "CE", "#define cin 1\n#include <iostream>"),
    ("pragma", "AC", "#pragma GCC optimize(\"O3\")\n#include <iostream>"),
    ("debug", "RTE", "#define _GLIBCXX_DEBUG\n#include <iostream>\n#include <vector>\nint x = std::vector<int>(1)[1];"),
    ("commented_out", "CE", "// #include <iostream>"),
    ("in_a_block_comment", "CE", "/*\n#include <iostream>\n*/"),
    ("continued_comment", "CE", "// C:\\\n#include <iostream>"),
    ("continued_include", "AC", "#include \\\n<iostream>"),
    ("disabled", "CE", "#if 0\n#include <iostream>\n#endif"),
];

#[test]
fn a_source_with_anything_before_its_includes_gets_no_header() {
    let ordinary = [
        ("a", "AC", "#include <iostream>\nint a;"),
        ("b", "AC", "#include <iostream>\nint b;"),
        ("c", "AC", "#include <iostream>\nint c;"),
        ("d", "AC", "#include <iostream>\nint d;"),
    ];
    // Three are judged again as slips, with the `#include` that they lack on their first line.
    let served = ordinary.len() + 3;
    same_either_way(&[BEFORE_IOSTREAM, &ordinary].concat(), 1, served);
}

#[rustfmt::skip]
const ASSERTIONS: &[Case] = &[
    ("on", "RTE", "#include <cassert>\n#include <iostream>\nint x = (assert(false), 0);"),
    ("too_late", "RTE", "#include <cassert>\n#include <iostream>\n#define NDEBUG\nint x = (assert(false), 0);"),
    ("turned_off", "AC", "#include <cassert>\n#include <iostream>\n#define NDEBUG\n#include <cassert>\nint x = (assert(false), 0);"),
    ("on_again", "RTE", "#include <cassert>\n#include <iostream>\n#define NDEBUG\n#include <cassert>\n#undef NDEBUG\n#include <cassert>\nint x = (assert(false), 0);"),
    ("off", "AC", "#define NDEBUG\n#include <cassert>\n#include <iostream>\nint x = (assert(false), 0);"),
];

#[test]
fn ndebug_has_its_usual_effect() {
    same_either_way(ASSERTIONS, 1, ASSERTIONS.len() - 1);
}

#[rustfmt::skip]
const EVERYTHING: &[Case] = &[
    ("repeated", "AC", "#include <bits/stdc++.h>\n#include <bits/stdc++.h>"),
    ("y1", "CE", "#include <bits/stdc++.h>\nint y1;"),
    ("then_iostream", "AC", "#include <bits/stdc++.h>\n#include <iostream>"),
    ("warning_in_header", "AC", "#include <bits/stdc++.h>\nstd::auto_ptr<int> old;\nchar small[2];\nvoid f() { std::fill_n(small, 64, 1); }"),
];

#[test]
fn the_header_of_everything_changes_nothing() {
    same_either_way(EVERYTHING, 1, EVERYTHING.len());
}

#[test]
fn a_header_that_does_not_exist_is_each_students_own_error() {
    let cases = [
        ("a", "CE", "#include <conio.h>\nint a;\n#include <iostream>"),
        ("b", "CE", "#include <conio.h>\nint b;\n#include <iostream>"),
        ("c", "CE", "#include <conio.h>\nint c;\n#include <iostream>"),
        ("d", "CE", "#include <conio.h>\nint d;\n#include <iostream>"),
    ];
    same_either_way(&cases, 0, 0);
}

/// A desk with the header `<witness>`, which knows whether it was compiled as part of the source.
/// A source from [`submit_witnesses`] is right only if it was not.
fn witness_desk() -> Desk {
    let desk = double_with(ROOMY).with_empty_cache();
    let folder = desk.path("include");
    let row = format!(
        "[language.cpp]\nreads = [{folder:?}]\n\
         compile = ['{{tool}}', '-isystem', {folder:?}, '-o', '{{program}}', '{{sources}}']"
    );
    let header = "#ifndef WITNESS\n#define WITNESS\nconst char *origin = __BASE_FILE__;\n#endif\n";
    desk.write("config/cairn/config.toml", row)
        .write("include/witness", header);
    desk
}

fn submit_witnesses(desk: &Desk, students: &[&str]) -> Graded {
    for student in students {
        let source = format!(
            "#include <witness>\nint {student};\n\
             int main() {{ __builtin_puts(__builtin_strcmp(origin, __BASE_FILE__) ? \"42\" : \"0\"); }}"
        );
        desk.submit(&format!("{student}.cpp"), source);
    }
    desk.grade("double", &[])
}

#[test]
fn a_header_is_built_for_the_third_source_and_then_kept() {
    if !needs("g++") {
        return;
    }
    let desk = witness_desk();
    let few = submit_witnesses(&desk, &["a", "b"]);
    assert_eq!(headers(&few), (0, 0));
    few.of("b").is("WA");
    assert_eq!(headers(&submit_witnesses(&desk, &[])), (0, 0));
    for (student, built) in [("d", 1), ("e", 0)] {
        let graded = submit_witnesses(&desk, &[student]);
        assert_eq!(headers(&graded), (built, 1));
        graded.of(student).is("AC");
    }
}

#[test]
fn a_header_serves_only_the_flags_that_built_it() {
    if !needs("g++") {
        return;
    }
    let desk = witness_desk();
    submit_witnesses(&desk, &["a", "b", "c", "d"]);
    let row = fs::read_to_string(desk.path("config/cairn/config.toml")).unwrap();
    desk.write(
        "config/cairn/config.toml",
        row.replace("'-o'", "'-O1', '-o'"),
    );
    let graded = submit_witnesses(&desk, &[]);
    assert_eq!(headers(&graded), (1, 4));
    graded.of("a").is("AC");
}

#[test]
fn a_damaged_header_is_built_again() {
    if !needs("g++") {
        return;
    }
    let desk = witness_desk();
    submit_witnesses(&desk, &["a", "b", "c", "d"]);
    let flip: fn(&mut Vec<u8>, usize) = |bytes, at| bytes[at] ^= 1;
    for (student, damage) in [("e", flip), ("f", Vec::truncate)] {
        for path in entries(&desk) {
            let mut bytes = fs::read(&path).unwrap();
            if bytes.starts_with(b"gpch") {
                let middle = bytes.len() / 2;
                damage(&mut bytes, middle);
                fs::write(path, bytes).unwrap();
            }
        }
        let graded = submit_witnesses(&desk, &[student]);
        assert_eq!(headers(&graded), (1, 1));
        graded.of(student).is("AC");
    }
}
