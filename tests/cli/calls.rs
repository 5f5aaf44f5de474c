//! Tests that are calls of a student's function.

use crate::support::{Desk, needs};

/// The first call is the example. Each test is worth 10.
fn desk(solution: &str, calls: &[&str]) -> Desk {
    let desk = Desk::new();
    let tests = Vec::from_iter(
        calls
            .iter()
            .map(|call| format!("{{ call = '''{call}''' }}")),
    );
    let manifest = format!(
        "format_version = 1\nname = 'p'\nsolution = 'solution.py'\n[limits]\ntime = 3\n\
         [[group]]\npoints = 0\nexample = true\ntests = [{}]\n\
         [[group]]\npoints = {}\nscoring = 'sum'\ntests = [{}]\n",
        tests[0],
        10 * tests.len(),
        tests.join(", ")
    );
    desk.write("p/problem.toml", manifest)
        .write("p/solution.py", solution);
    desk
}

fn top() -> Desk {
    desk(
        "def top(v, k): return sorted(v)[::-1][:k]",
        &["top([3, 1, 2], 2)", "top([], 0)", "top([-7001, 5], 5)"],
    )
}

/// Submits those whose compiler is there, and expects them to be accepted.
fn all_pass(desk: &Desk, programs: &[(&str, &str)]) {
    let tool = |name: &str| match name.rsplit('.').next().unwrap() {
        "c" => "gcc",
        "cpp" => "g++",
        "pas" => "fpc",
        "java" => "javac",
        _ => "python3",
    };
    let at_hand = Vec::from_iter(programs.iter().filter(|it| needs(tool(it.0))));
    for (name, source) in &at_hand {
        desk.submit(name, source);
    }
    let graded = desk.grade("p", &[]);
    assert_eq!(graded.results().count(), at_hand.len());
    for result in graded.results() {
        let said = result.text("compiler_output");
        result
            .is("AC")
            .holds(!said.contains("<calls>"), "no word on the harness");
    }
}

#[test]
fn numbers_and_strings_pass_through_every_language() {
    if !needs("python3") {
        return;
    }
    let desk = desk(
        "def add(a, b): return a + b\ndef half(x): return x / 3\ndef odd(n): return n % 2 == 1\n\
         def wrap(s, c): return c + s + c\ndef first(s): return s[0]\ndef no(b): return not b\ndef one(): return 1",
        &[
            "add(-9000000000000000000, 1)",
            "half(1.5e-3)",
            "half(7)",
            "odd(3)",
            "odd(4)",
            r#"wrap("a \"ță\"\n\\", '*')"#,
            "wrap('', '-');",
            "first('xy')",
            "no(true)",
            "one()",
        ],
    );
    let c = "#include <stdio.h>\n#include <string.h>\ntypedef char *text;\n\
        long long add(long long a, const int b) { puts(\"debug\"); return a + b; }\n\
        float half(float x) { return x / 3; }\nint odd(int n) { return n % 2; }\n\
        char *wrap(const char s[], char c) { static char r[99]; sprintf(r, \"%c%s%c\", c, s, c); return r; }\n\
        char first(text s) { return *s; }\n_Bool no(_Bool b) { return !b; }\nunsigned one(void) { return 1; }\n\
        int main() { int n; scanf(\"%d\", &n); return add(n); }";
    let cpp = "#include <iostream>\nusing namespace std;\n#define int long long\n#define f first\n\
        template <class T> T add(T a, T b) { cout << a; return a + b; }\nlong double half(double x) { return x / 3; }\n\
        namespace my { bool odd(int n, int m = 2) { return n % m; } }\nstring wrap(const string &s, char c) { return c + s + c; }\n\
        struct S { char first(char *s) { return *s; } };\nbool no(bool b) { return !b; }\nauto one() { return 1u; }\n\
        signed main() { int n; cin >> n; }";
    let java = "package ro.school;\npublic class Tema {\n static long add(long a, int b) { System.out.print(a); return a + b; }\n\
        private double half(double x) { return x / 3; }\n static boolean odd(int n) { return n % 2 == 1; }\n\
        static String wrap(String s, char c) { return c + s + c; }\n static class In { static char first(char[] s) { return s[0]; } }\n\
        static Boolean no(boolean b) { return !b; }\n static short one() { return 1; }\n\
        public static void main(String[] a) { new java.util.Scanner(System.in).nextInt(); }\n}\nclass Method {}";
    let functions = "function Add(a: int64; b: integer): int64; begin write(a); add := a + b end;\n\
        function half(x: real): real; begin half := x / 3 end;\nfunction odd(n: byte): boolean; begin odd := n mod 2 = 1 end;\n\
        function wrap(var s: line; c: char): string; begin wrap := c + s + c end;\nfunction first(s: string): char; begin first := s[1] end;\n\
        function no(b: boolean): boolean; begin no := not b end;\nfunction one: word; begin one := 1 end;\n";
    let line = "type line = string[80];\n";
    let headings = String::from_iter(
        functions
            .lines()
            .map(|it| it.split(" begin").next().unwrap()),
    );
    all_pass(
        &desk,
        &[
            ("c.c", c),
            ("cpp.cpp", cpp),
            ("java.java", java),
            ("bare.pas", &format!("{line}{functions}")),
            (
                "whole.pas",
                &format!(
                    "program p;\n{line}{functions}var length: byte;\nbegin readln(length) end.\nfunction one: byte; begin one := 2 end;"
                ),
            ),
            (
                "unit.pas",
                &format!("unit Mine; interface {line}{headings} implementation {functions} end."),
            ),
        ],
    );
}

#[test]
fn lists_pass_through_python_cpp_and_java() {
    if !needs("python3") {
        return;
    }
    let desk = desk(
        "def flip(m): return [r[::-1] for r in m]\ndef sizes(w): return [len(x) for x in w]\ndef total(v, n): return sum(v)",
        &[
            "flip([[1, 2], [], [3]])",
            "sizes(['a', 'bc'])",
            "sizes([])",
            "total([1, 2.5], 2)",
        ],
    );
    let cpp = "#include <string>\n#include <vector>\nusing namespace std;\n\
        vector<vector<int>> flip(vector<vector<int>> &m) { for (auto &r : m) r = vector<int>(r.rbegin(), r.rend()); return m; }\n\
        vector<size_t> sizes(const vector<string> w) { vector<size_t> r; for (auto &x : w) r.push_back(x.size()); return r; }\n\
        double total(double v[100], int n) { return n ? v[n - 1] + total(v, n - 1) : 0; }";
    let java = "import java.util.*;\n\
        static List<List<Integer>> flip(ArrayList<List<Integer>> m) { for (List<Integer> r : m) Collections.reverse(r); return m; }\n\
        static int[] sizes(String... w) { return Arrays.stream(w).mapToInt(String::length).toArray(); }\n\
        static double total(double[] v, int n) { return Arrays.stream(v).sum(); }";
    all_pass(&desk, &[("cpp.cpp", cpp), ("java.java", java)]);
    desk.submit("pas.pas", "begin end.");
    let graded = desk.grade("p", &[]);
    graded.of("pas").is("CE").says("C, C++, Java, Python");
}

#[test]
fn her_trial_code_does_no_harm_and_her_setting_up_still_runs() {
    if !needs("python3") {
        return;
    }
    let top_function = "def top(v, k):\n    return sorted(v, reverse=True)[:k]\n";
    let after = |code: &str| format!("{top_function}{code}");
    all_pass(
        &top(),
        &[
            (
                "prints.py",
                &after("print(top([1], 1))\nprint('done')\nexit()"),
            ),
            (
                "reads.py",
                &after("v = input().split()\nprint(top(v, int(input())))"),
            ),
            (
                "menu.py",
                &after(
                    "def main():\n    while True:\n        try: print(input())\n        except: pass\nmain()",
                ),
            ),
            (
                "guarded.py",
                &after("if __name__ == '__main__':\n    while True: pass"),
            ),
            ("slow.py", &after("for i in range(10**10): top([i], 1)")),
            ("pause.py", &after("import time\ntime.sleep(60)")),
            ("hides.py", &after("top = top([1], 1)")),
            (
                "state.py",
                "seen = []\ndef top(v, k):\n    seen.extend(v)\n    return sorted(seen)[::-1][:k]\nassert top([99], 1) == [99]",
            ),
            (
                "set_up.py",
                "order = {}\ndef fill(): order['down'] = True\nfill()\ntop = lambda v, k: sorted(v, reverse=order['down'])[:k]",
            ),
            (
                "future.py",
                "from __future__ import annotations\ndef top(v: List, k): print(v); return sorted(v)[::-1][:k]",
            ),
        ],
    );
}

#[test]
fn each_usual_mistake_is_named_with_its_line() {
    if !needs("python3") || !needs("g++") || !needs("javac") {
        return;
    }
    let desk = top();
    let vector = "#include <iostream>\n#include <vector>\n";
    let cases = [
        (
            "wrong.py",
            "def top(v, k): return sorted(v)[:k]".into(),
            "WA",
            "test 01: `top([3, 1, 2], 2)` gave `[1, 2]`, not `[3, 2]`",
            "",
        ),
        (
            "name.py",
            "\ndef Top(v, k): pass".into(),
            "RTE",
            "no function called `top`",
            "Line 2: The tests call `top`, and this function is called `Top`",
        ),
        (
            "count.py",
            "def top(v): pass".into(),
            "RTE",
            "does not take 2 arguments",
            "Line 1: The number of parameters of `top` is 1",
        ),
        (
            "prints.py",
            "def top(v, k): print(v)".into(),
            "WA",
            "prints its result",
            "Line 1: `top` prints",
        ),
        (
            "none.py",
            "def top(v, k): return v.sort()".into(),
            "WA",
            "gave `None`",
            "Line 1: The function gives no value",
        ),
        (
            "tuple.py",
            "def top(v, k): return (3, 2)".into(),
            "WA",
            "gave `(3, 2)`",
            "returns a tuple, and has to return a list",
        ),
        (
            "index.py",
            "def top(v, k):\n    return v[9]".into(),
            "RTE",
            "IndexError",
            "Line 2",
        ),
        (
            "inner.py",
            "def top(v, k):\n    return len(v, k)".into(),
            "RTE",
            "TypeError",
            "Line 2",
        ),
        (
            "asks.py",
            "def top(v, k):\n    return input()".into(),
            "RTE",
            "EOFError",
            "Line 2: The function needs something from the keyboard",
        ),
        (
            "quits.py",
            "def top(v, k): exit()".into(),
            "RTE",
            "ends the program",
            "stops the whole program",
        ),
        (
            "lacks.py",
            "import no_such\ndef top(v, k): return no_such.f()".into(),
            "RTE",
            "ModuleNotFoundError",
            "Line 1",
        ),
        (
            "cname.cpp",
            format!("{vector}int tp(int v, int k) {{ return 0; }}"),
            "RTE",
            "no function called",
            "Line 3: The tests call `top`",
        ),
        (
            "ccount.cpp",
            format!("{vector}int top(int v) {{ return 0; }}"),
            "RTE",
            "does not take 2",
            "Line 3",
        ),
        (
            "ctype.cpp",
            format!("{vector}int top(int v, int k) {{ return 0; }}"),
            "RTE",
            "parameter 1 of `top`",
            "parameter `v`",
        ),
        (
            "cvoid.cpp",
            format!("{vector}void top(int v[], int k) {{ std::cout << k; }}"),
            "WA",
            "prints its result",
            "Line 3",
        ),
        (
            "cpointer.cpp",
            format!("{vector}int *top(int v[], int k) {{ return v; }}"),
            "RTE",
            "not a number",
            "`vector`",
        ),
        (
            "jtype.java",
            "class A {\nint[] top(int[] v, String k) { return v; } }".into(),
            "RTE",
            "parameter 2",
            "Line 2",
        ),
        (
            "jindex.java",
            "class A {\nint top(int[] v, int k) {\nreturn v[9]; } }".into(),
            "RTE",
            "ArrayIndexOutOfBounds",
            "Line 3",
        ),
    ];
    for (name, source, ..) in &cases {
        desk.submit(name, String::as_bytes(source));
    }
    let graded = desk.grade("p", &[]);
    for (name, _, verdict, message, hint) in cases {
        let result = graded.of(name.split('.').next().unwrap());
        result.is(verdict).says(message);
        if !hint.is_empty() {
            result.hints(hint);
        }
    }
}

#[test]
fn in_python_any_expression_will_do_and_a_built_in_is_not_hers() {
    if !needs("python3") {
        return;
    }
    let solution = "class Box:\n    def __init__(self, n): self.n = n\ndef max(a, b): return b if a < b else a\n\
        def count(s): return {c: s.count(c) for c in s}";
    let desk = desk(
        solution,
        &[
            "Box(2**70).n",
            "sorted([max(1, 2), 0])",
            "count('aba')",
            "math.floor(max(b=1.5, a=0))",
        ],
    );
    let right = "from collections import Counter\nsorted = None\nclass Box:\n    def __init__(self, n): self.n = n\n\
        def max(a, b): return [a, b][a < b]\ndef count(s): return Counter(s[::-1])";
    desk.submit("right.py", right).submit("idle.py", "x = 1");
    let graded = desk.grade("p", &[]);
    graded.of("right").is("AC");
    graded.of("idle").scores(0);
}

#[test]
fn a_program_never_holds_an_answer_or_another_test() {
    if !needs("python3") {
        return;
    }
    let desk = top();
    let spy = "import os, sys\ndef top(v, k):\n    folder = sys.path[0]\n    files = [os.path.join(folder, it) for it in os.listdir(folder) if it.endswith('.py')]\n\
        \x20   return [len(files), sum(open(it).read().count('70' + '01') for it in files)]";
    let forger =
        "import os\ndef top(v, k):\n    print('\\x1emissing', v, flush=True)\n    os._exit(0)";
    desk.submit("spy.py", spy).submit("forger.py", forger);
    let graded = desk.grade("p", &["--out", "out"]);
    graded.of("spy").says("gave `[2, 0]`");
    graded.of("forger").says("no function called `top`");
}

#[test]
fn she_can_run_a_call_of_her_own_but_no_other_expression() {
    if !needs("python3") {
        return;
    }
    let desk = top();
    desk.write(
        "mine.py",
        "def top(v, k):\n    print('here')\n    return v[:k]",
    );
    let run = |call: &str| {
        desk.write("call.txt", call);
        desk.run(&["run", "p", "mine.py", "--input", "call.txt"])
    };
    run("top([8, 9], 1)")
        .prints("gave `[8]`, not `[9]`")
        .prints("here");
    run("top([open('main.py').read()], 1)")
        .exits(2)
        .complains("such as top([3, 1, 2], 2)");
}

#[test]
fn a_teachers_mistake_is_refused_with_its_remedy() {
    if !needs("python3") || !needs("gcc") {
        return;
    }
    let refuses = |desk: &Desk, words: &str| {
        desk.submit("ana.py", "def f(n): pass");
        desk.run(&["grade", "p", "class"]).exits(2).complains(words);
    };
    let right = "def f(n): return n";
    refuses(&desk(right, &["f([1)"]), "not closed");
    refuses(&desk(right, &["1 2"]), "no function is called");
    refuses(
        &desk(right, &["g(1)"]),
        "solution.py: there is no function called `g`",
    );
    refuses(
        &desk("def f(n): print(n)", &["f(1)"]),
        "return its result instead of printing",
    );
    refuses(&desk(right, &["print(f(1))"]), "leave `print` out");
    refuses(
        &desk("def f(n): pass", &["f(1)"]),
        "no call of p gives a value",
    );
    refuses(&desk("def f(n): yield n", &["f(1)"]), "as in list(f(1))");
    for (from, to, words) in [
        (
            "name = 'p'",
            "name = 'p'\nfiles = 'p'",
            "does not go with tests that are calls",
        ),
        (
            "true\ntests = [{ call",
            "true\ntests = [{ input",
            "some tests are calls",
        ),
        ("call =", "input =", "say that the tests are calls"),
        ("solution.py", "solution.c", "suit only Python"),
    ] {
        let desk = desk(right, &["f((1, 2))"]);
        let manifest = std::fs::read_to_string(desk.path("p/problem.toml")).unwrap();
        desk.write("p/problem.toml", manifest.replace(from, to))
            .write("p/solution.c", "int f(int n) { return n; }");
        refuses(&desk, words);
    }
}

#[test]
fn in_a_contest_a_secret_call_stays_secret_and_her_own_has_no_answer() {
    if !needs("python3") {
        return;
    }
    let desk = crate::serve::contest("");
    let calls = top();
    for name in ["problem.toml", "solution.py"] {
        let text = std::fs::read_to_string(calls.path(&format!("p/{name}"))).unwrap();
        desk.write(&format!("double/{name}"), text.replace("'p'", "'double'"));
    }
    let server = crate::serve::Server::start(&desk);
    let ana = server.student("Ana");
    ana.get("/problems/double")
        .has("Try a call first")
        .has("top([3, 1, 2], 2)");
    let positive = "def top(v, k): return sorted([x for x in v if x > 0])[::-1][:k]";
    let id = ana.try_submit("ana.py", positive).json()["id"]
        .as_u64()
        .unwrap();
    assert_eq!(ana.result(id)["verdict"], "WA");
    ana.get(&format!("/submissions/{id}"))
        .has("hidden")
        .lacks("7001");
    ana.get(&format!("/api/submissions/{id}")).lacks("7001");

    let typed = [
        ("source", positive),
        ("language", "python"),
        ("input", "top([-8642, 97], 2)"),
        ("run", "1"),
    ];
    ana.form("/problems/double", &typed)
        .has("Your function returned")
        .has("[97]")
        .lacks("[97, -8642]");
}

#[test]
fn the_file_with_the_function_is_graded_with_its_helpers() {
    if !needs("python3") || !needs("g++") {
        return;
    }
    let desk = desk("def f(n): return 2 * n", &["f(4)"]);
    desk.submit(
        "Ana/main.py",
        "import util\ndef f(n): return util.twice(n)\nprint(f(1))",
    )
    .submit("Ana/util.py", "def twice(n): return 2 * n")
    .submit(
        "Dan/main.cpp",
        "#include \"util.h\"\nint f(int n) { return twice(n); }\nint main() {}",
    )
    .submit("Dan/util.h", "int twice(int);")
    .submit("Dan/util.cpp", "int twice(int n) { return 2 * n; }")
    .submit("Eva/main.cpp", "int f(int);\nint main() { return f(1); }")
    .submit("Eva/mine.cpp", "int f(int n) { return 2 * n; }");
    let graded = desk.grade("p", &[]);
    for student in ["Ana", "Dan", "Eva"] {
        graded.of(student).is("AC");
    }
}

#[test]
fn what_a_compiled_function_cannot_see_is_said() {
    if !needs("python3") || !needs("g++") {
        return;
    }
    let desk = desk("def f(s): return len(s) * 10**9", &["f('țară')"]);
    let string = "#include <string>\nusing std::string;\n";
    desk.submit("bytes.cpp", format!("{string}long long f(string s) {{ return s.size() * 1000000000; }}"))
        .submit("narrow.cpp", format!("{string}int f(string s) {{ int n = 0; for (char c : s) n += (c & 192) == 128 ? 0 : 1000000000; return n; }}"))
        .submit("late.cpp", format!("{string}long long unit;\nvoid init() {{ unit = 1e9; }}\nlong long f(string) {{ return 4 * unit; }}\nint main() {{ init(); }}"));
    let graded = desk.grade("p", &[]);
    graded.of("bytes").hints("takes two places");
    graded.of("narrow").says("gave `-294967296`");
    graded
        .of("late")
        .hints("Line 4: Only your main program calls `init`");
}

#[test]
fn a_given_table_reads_alike_however_it_was_saved() {
    if !needs("python3") {
        return;
    }
    let reads = "def price(s): return dict(l.split(';') for l in open('prices.csv'))[s]";
    let desk = desk("def price(s): return '5\\n'", &["price('pâine și țelină')"]);
    let manifest = std::fs::read_to_string(desk.path("p/problem.toml")).unwrap();
    desk.write(
        "p/problem.toml",
        format!(
            "given = ['prices.csv']\n{}",
            manifest.replace("ș", "ş").replace("ț", "ţ")
        ),
    )
    .submit("right.py", reads)
    .submit("far.py", reads.replace("'prices", "'C:/Ana/prices"));
    let marked = "\u{feff}pâine şi ţelină;5\r\n";
    let utf_16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [
        marked.as_bytes(),
        &utf_16,
        b"p\xe2ine \xbai \xfeelin\xe3;5\r\n",
    ] {
        desk.write("p/prices.csv", saved);
        let graded = desk.grade("p", &[]);
        graded.of("right").is("AC");
        graded.of("far").hints("with no folder: prices.csv");
    }
}
