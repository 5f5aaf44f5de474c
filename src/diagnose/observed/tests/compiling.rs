use super::program;

#[test]
fn errors_are_explained() {
    for (error, phrase) in [
        (
            "fatal error: conio.h: No such file or directory",
            "`conio.h` exists only on Windows",
        ),
        (
            "fatal error: Windows.h: No such file or directory",
            "only on Windows",
        ),
        (
            "fatal error: stdafx.h: No such file or directory",
            "Visual Studio",
        ),
        (
            "fatal error: iostream.h: No such file or directory",
            "#include <iostream>",
        ),
        (
            "fatal error: iostrem: No such file or directory",
            "no header `iostrem`",
        ),
        ("error: '::main' must return 'int'", "`void main`"),
        (
            "error: 'gets' was not declared in this scope; did you mean 'getw'?",
            "`fgets`",
        ),
        (
            "error: ‘scanf_s’ was not declared in this scope",
            "with `scanf`",
        ),
        (
            "error: 'itoa' was not declared in this scope",
            "`itoa` is not standard",
        ),
        (
            "undefined reference to `strrev'",
            "`strrev` is not standard",
        ),
        ("error: undefined symbol: main", "no `main`"),
        (
            "error: 'class std::set<int>' has no member named 'contains'",
            "C++20",
        ),
        ("error: 'std::ranges' has not been declared", "C++20"),
        ("error: 'span' is not a member of 'std'", "C++20"),
        (
            "error: 'span' was not declared in this scope",
            "`span` is not known",
        ),
        (
            "error: 'int y1' redeclared as different kind of entity",
            "`y1` is already taken",
        ),
        (
            "error: 'int index [5]' redeclared as different kind of entity",
            "`index` is already",
        ),
        (
            "error: reference to 'next' is ambiguous",
            "`next` is already taken",
        ),
        (
            "relocation truncated to fit: R_X86_64_PC32 against symbol `a'",
            "global arrays",
        ),
        (
            "error: 'cout' was not declared in this scope; did you mean 'std::cout'?",
            "Write `std::cout`",
        ),
        (
            "error: 'vector' is not a member of 'std'",
            "`#include <vector>` at",
        ),
        (
            "error: 'cout' was not declared in this scope",
            "<iostream>` and `using",
        ),
        (
            "error: variable 'std::ifstream f' has initializer but incomplete type",
            "<fstream>",
        ),
        (
            "error: 'j' was not declared in this scope",
            "`j` is not known",
        ),
        (
            "error: 'x' undeclared (first use in this function)",
            "`x` is not known",
        ),
        (
            "error: undefined reference to 'f(int)'",
            "`f`, but its body is missing",
        ),
        (
            "error: 'void a(int, int)' redeclared as different kind of entity",
            "`a` is already",
        ),
        ("error: expected ',' or ';' before 'int'", "`;`"),
        (
            "SyntaxError: Missing parentheses in call to 'print'.",
            "Python 2",
        ),
        ("IndentationError: unexpected indent", "indented alike"),
    ] {
        program("cpp", "")
            .refused(&format!("a:2:1: {error}"))
            .hears(&[phrase]);
    }
}

#[test]
fn echoes_quotations_and_a_students_own_members_are_not() {
    for output in [
        "a:1: error: stray '#'\na:2: error: 'n' was not declared in this scope",
        "a:1: error: stray '#'\n    1 | # // error: reference to 'next' is ambiguous",
        "a:1: error: 'struct Heap' has no member named 'contains'",
        "a:1: error: 'class std::vector<int>' has no member named 'contains'",
    ] {
        program("cpp", "").refused(output).hears(&[]);
    }
}

#[test]
fn a_name_from_a_library_gets_what_it_lacks() {
    let cases = "
        cpp | using namespace std; | 'numeric_limits' was not declared | `#include <limits>` at
        cpp | std::cin >> n; | 'cin' in namespace 'std' does not name a type | `cin` needs `#include <iostream>` at
        cpp | std::cuot; | 'cuot' in namespace 'std' does not name a type | `cuot` is not known
        cpp | #include <vector> | 'vector' does not name a type | Write `std::vector`
        cpp | stringstream s; | aggregate 'std::stringstream s' has incomplete type | <sstream>
        cpp | uint64_t n; | 'uint64_t' was not declared; note: 'uint64_t' is defined in header '<cstdint>' | <cstdint>` at
        cpp | std::any a; | 'any' is not a member of 'std'; note: 'std::any' is defined in header '<any>' | <any>` at
        cpp | stack[0] = 1; | 'stack' was not declared | `stack` is not known
        cpp | #include <bits/stdc++.h> using namespace std; | 'list' was not declared | `list` is not known
        c | n = max; | 'max' undeclared | `max` is not known
        pascal | sort(a) | Identifier not found \"sort\" | `sort` is not known";
    for case in cases.trim().lines() {
        let [language, source, error, phrase] = case.trim().split(" | ").collect::<Vec<_>>()[..]
        else {
            panic!("{case}");
        };
        program(language, source)
            .refused(&format!("a:2:1: error: {error}"))
            .hears(&[phrase]);
    }
}

#[test]
fn a_file_with_no_program() {
    let no_main = "crt1.o: error: undefined reference to 'main'";
    program("cpp", " \n").refused(no_main).hears(&["is empty."]);
    program("python", "# print(1)")
        .answers("")
        .hears(&["except for comments"]);
    program("cpp", "i\0n\0t\0")
        .refused(no_main)
        .hears(&["not plain text"]);
}

#[test]
fn cpp_in_a_c_file() {
    let error = "a.c:1:10: fatal error: iostream: No such file or directory";
    program("c", "#include <iostream>")
        .refused(error)
        .hears(&["`.cpp`"]);
    program("c", "int n; // using namespace std;")
        .refused("error: stray")
        .hears(&[]);
}

#[test]
fn habits_from_windows_are_named_even_when_accepted() {
    program("cpp", r#"printf("%I64d", n); system ("PAUSE");"#).hears(&["`%lld`", "pause"]);
    program("pascal", "Uses Math, CRT;").hears(&["uses crt"]);
    let warning = "warning: the `gets' function is dangerous and should not be used.";
    program("c", "gets(s);").warned(warning).hears(&["`gets`"]);
}

#[test]
fn a_mere_mention_is_not_a_habit() {
    for source in [
        r#"// system("pause"); printf("%I64d");"#,
        r#"#define WAIT system("pause")"#,
        r#"char q = '"'; /* system("pause") */ puts("pause");"#,
        "#ifdef _WIN32\n#define LL \"%I64d\"\nsystem(\"pause\");\n#endif",
        "int gets(int n);",
    ] {
        program("cpp", source).hears(&[]);
    }
    program("pascal", "{ uses crt; } uses math; var crt: longint;").hears(&[]);
}
