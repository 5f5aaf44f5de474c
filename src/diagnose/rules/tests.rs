//! Each case is a demand, a source, and what is found: `7` is a breach on line 7, `7?` a question,
//! and `-` a breach that has no line.

use proptest::prelude::*;

use super::*;
use crate::language::built_in;
use crate::model::{Penalty, Student};
use crate::problem;

fn file(name: &str, source: &str) -> SourceFile {
    SourceFile {
        name: name.into(),
        bytes: source.as_bytes().to_vec().into(),
    }
}

/// A demand that starts with `+` is required, and any other is forbidden.
fn problem(demand: &str) -> Problem {
    let required = demand.strip_prefix('+');
    let rule = SourceRule {
        forbidden: Vec::from_iter(required.is_none().then(|| demand.parse().unwrap())),
        required: Vec::from_iter(required.map(|it| it.parse().unwrap())),
        penalty: Some(Penalty::Points(1.0)),
    };
    Problem {
        rules: vec![rule],
        ..Problem::default()
    }
}

fn lines(breaches: &[Breach]) -> String {
    let line = |breach: &Breach| {
        let place = breach.finding.place.as_ref();
        let doubt = if breach.cost().is_none() { "?" } else { "" };
        place.map_or("-".into(), |it| it.line.to_string()) + doubt
    };
    Vec::from_iter(breaches.iter().map(line)).join(" ")
}

/// With a `grader`, only functions are asked for.
fn expect_with(language: &str, grader: Option<&str>, cases: &[(&str, &str, &str)]) {
    let language = built_in(language);
    let name = format!("a.{}", language.extensions[0]);
    let mut wrong = Vec::new();
    for (demand, source, expected) in cases {
        let mut problem = problem(demand);
        let grader = grader.map(|it| problem::Code::new(name.clone(), vec![file(&name, it)]));
        problem.graders.extend(grader);
        let found = lines(&breaches(&[file(&name, source)], language, &problem, &[]));
        if found != *expected {
            wrong.push(format!(
                "{demand}: {found:?}, not {expected:?}, in\n{source}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn expect(language: &str, cases: &[(&str, &str, &str)]) {
    expect_with(language, None, cases);
}

#[test]
#[rustfmt::skip]
fn names_in_python() {
    expect("python", &[
        ("max", "# max(a)\nprint('max(a)', f'max {{max(a)}}')", ""),
        ("max", "print(f'''a\n{max(a):>{9}} b''')", "2"),
        ("max", "max = 0\nfor x in a:\n  if x > max: max = x\nprint(max)", ""),
        ("max", "def f(max=3): return max\nprint(f(max=2))", ""),
        ("max", "def max(a, b): return a\nprint(max(1, 2))", ""),
        ("max", "def f():\n  max = 1\nprint(max(f()))", "3"),
        ("max", "print(sorted(a, key=max))", "1"),
        ("max", "print([max for min, max in a], lambda max: max)", ""),
        ("sum", "sum = sum(a)\nprint(sum)", "1"),
        ("sum", "class A:\n  def f(self): self.sum = 0\nprint(A().sum)", ""),
        ("sort", "def sort(a):\n  a.sort()\nsort(b)", "2"),
        ("sort", "class A:\n  def sort(self): pass\nA().sort()", ""),
        ("gcd", "from math import gcd as g\ng(1, 2)", "1"),
        ("gcd", "import math\ndef gcd(a, b):\n  return math.gcd(a, b)\ngcd(1, 2)", "3"),
        ("math.pow", "import math as m\npow(1, 2)\nm.pow(1, 2)", "3"),
        ("math.pow", "from math import *\npow(1, 2)", "2"),
        ("list", "def f(a: list) -> list:\n  b: list = a\nf(1)", ""),
        ("sorted", "def unused(a):\n  return sorted(a)", "2?"),
        ("while", "for x in a: pass\nwhile a: pass", "2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_in_c_java_and_pascal() {
    expect("cpp", &[
        ("max", "int main() { int a, max = 0; if (a > max) max = a; }", ""),
        ("max", "int f(int, int max);\nint main() { vector<int> max(9); max[0] = 1; }", ""),
        ("max", "int max(int a, int b) { return a; }\nint main() { max(1, 2);\nstd::max(1, 2); }", "3"),
        ("max", "#define max(a, b) a\nint main() { max(1, 2); }", ""),
        ("max", "struct P { int min, max; } p;\nint main() { p.max = 1;\nreturn 2 * max(1, 2); }", "3"),
        ("max", "int f() { int max = 1; return max; }\nint main() { if (a < b && c > max(1, f())) {} }", "2"),
        ("max", "int main() { auto max = [](int a) { return a; }; max(1); }", ""),
        ("max", "int main() { auto [min, max] = f(); cout << max; }", "1?"),
        ("max", "int main() { return numeric_limits<int>::max(); }", "1?"),
        ("sort", "void sort(int v[]) {\nsort(v, v + 9); }\nint main() { sort(v); }", "2?"),
        ("sort", "#define S(v) sort(v)\n#if 0\nsort(v);\n#endif\nint main() { puts(“sort”); }", ""),
        ("vector", "#include <vector>\nint main() { }", ""),
        ("vector", "#include <vector>\nint main() { vector<int> v; }", "2"),
    ]);
    expect("java", &[
        ("max", "class A { public static void main(String[] a) { int max = 0;\nmax = Math.max(max, 1); } }", "2"),
        ("max", "class A { static int max(int[] v) { return 1; } public static void main(String[] a) { max(v); A.max(v); } }", ""),
        ("Arrays.sort", "class A { public static void main(String[] a) { Collections.sort(b);\nArrays.sort(a); } }", "2"),
        ("reverse", "class A { static void reverse() { } public static void main(String[] a) {\nb.reverse(); } }", "2"),
    ]);
    expect("pascal", &[
        ("max", "var a, Max: integer; begin MAX := a; { max(1, 2) } end.", ""),
        ("Max", "uses math;\nbegin writeln(MAX(1, 2)) end.", "2"),
        ("max", "function max(a, b: integer): integer; begin max := a end; begin max(1, 2) end.", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn imports() {
    expect("python", &[
        ("import math", "import os, math as m\nfrom math import (a,\nb)\nimport mathematics\nmath = 1", "1 2"),
        ("import os.path", "import os\nfrom os import path\nx = __import__('os.path')", "2 3"),
        ("imports", "def f(): yield from a\nimport sys", "2"),
        ("numpy", "import numpy as np", "1"),
    ]);
    expect("cpp", &[
        ("<cmath>", "#include <math.h>\n// #include <cmath>", "1"),
        ("<string>", "#include <string.h>", ""),
        ("algorithm", "#include <algorithm>", "1"),
        ("<algorithm>", "#include <bits/stdc++.h>\nint main() { }", ""),
        ("<algorithm>", "#include <bits/stdc++.h>\nint main() { sort(a, b); }", "2"),
        ("<thread>", "#include <bits/stdc++.h>", "1?"),
        ("<bits/stdc++.h>", "#include<bits/stdc++.h>", "1"),
    ]);
    expect("java", &[
        ("import java.util.Arrays", "import java.util.*;\nclass A { }", ""),
        ("import java.util.Arrays", "import java.util.*;\nclass A { void run() { Arrays.sort(a); } }", "2"),
        ("import java.math", "class A {\njava.math.BigInteger b; }", "2"),
    ]);
    expect("pascal", &[("uses math", "uses crt,\nMath; begin end.", "1")]);
}

#[test]
#[rustfmt::skip]
fn loops() {
    expect("python", &[("loops", "print('for')\nprint([x for x in a])", "2"), ("+loop", "print(1)", "-")]);
    expect("c", &[
        ("loops", "#define F(i) for (;;)\n#define S do { } while (0)\nint main() { S; }", ""),
        ("loops", "#define F(i) for (;;)\n#define G F(i)\nint main() { G { } }", "1"),
        ("loops", "int main() { goto end; again: f();\ngoto again; end: ; }", "2"),
        ("loops", "int main() {\n#ifdef LOCAL\nwhile (1);\n#endif\n}", ""),
    ]);
    expect("pascal", &[("loops", "begin\nREPEAT until a; end.", "2")]);
}

#[test]
#[rustfmt::skip]
fn globals() {
    expect("cpp", &[
        ("globals", "using namespace std; const int N = 9; int MOD = 7; typedef long long ll; int f(int n);\n\
            ifstream fin(\"a\"); struct P { int x; }; enum { A, B };\nint main() { int n; P p; fin >> n >> p.x; f(N + MOD + A); }", ""),
        ("globals", "int a,\n*b;\nvector<int> v(9);\nint main() { a = *b + v[0]; }", "1 2 3"),
        ("globals", "struct P { int x; }\nv[9];\nint main() { v[0].x = 1; }", "2"),
        ("globals", "int n = 0;\nint base = 10;\nint main() { n += base; }", "1"),
        ("globals", "int base = 10;\nint main() { return base; }", "1?"),
    ]);
    expect("java", &[
        ("globals", "class A { static final int N = 9; int x; static Scanner in = new Scanner(System.in);\n\
            static int[] v;\npublic static void main(String[] a) { v[N] = x + in.nextInt(); } }", "2"),
    ]);
    expect("pascal", &[
        ("globals", "const m = 9; var i, n: integer;\nprocedure p(n: integer); var i: byte; begin i := n + m end;\nbegin p(n) end.", ""),
        ("globals", "var n: integer;\nprocedure p; begin\nn := 1 end;\nbegin p end.", "3"),
    ]);
    expect("python", &[
        ("globals", "limit = 10\nn = int(input())\ndef f(n): return n + limit\nprint(f(n))", ""),
        ("globals", "n = int(input())\ndef f():\n  return n\nf()", "3"),
        ("globals", "c = 0\ndef f():\n  global c\n  c += 1\nf()", "4"),
        ("globals", "seen = []\ndef f(x):\n  seen.append(x)\nf(1)", "3"),
        ("globals", "root = sqrt(2)\ndef f():\n  return root\nf()", "3?"),
    ]);
}

#[test]
#[rustfmt::skip]
fn recursion() {
    expect("python", &[
        ("+recursion", "def a(n): return b(n)\ndef b(n): return a(n)\na(1)", ""),
        ("+recursion", "f = lambda n: f(n - 1)\nf(1)", ""),
        ("+recursion", "def f(a):\n  def g(): g()\n  g()\nf(1)", ""),
        ("+recursion", "def f(a): return list(map(f, a))\nf(1)", ""),
        ("+recursion", "class A:\n  def f(self): self.f()\nA().f()", ""),
        ("+recursion", "print(1)\ndef f(): f()", "2"),
        ("+recursion", "def f(n): return f'{n}'\nf(1)", "1"),
        ("+recursion", "import math\ndef gcd(a): return math.gcd(a)\ngcd(1)", "2"),
        ("+recursion", "def f(): f()\ndef f(): pass\nf()", "2"),
        ("+recursion", "def f(a, remove): a.remove(remove)\nf(1, 2)", "1"),
        ("recursion", "def f():\n  f()\nf()", "2"),
    ]);
    expect("cpp", &[
        ("+recursion", "int b(int);\nint a(int n) { return b(n); }\nint b(int n) { return a(n); }\nint main() { a(1); }", ""),
        ("+recursion", "int f(int);\nint main() { }\nint f(int n) { return f(n); }", "3"),
        ("+recursion", "int f(int a, int b) { return a; }\nint f(int a) { return f(a, 0); }\nint main() { f(1); }", "1"),
        ("+recursion", "int main() { function<int(int)> f = [&](int n) { return f(n); }; f(1); }", ""),
        ("+recursion", "int main() { auto f = [](auto g, int n) { return g(g, n); }; f(f, 1); }", "1?"),
        ("+recursion", "int f(int n) { return f(n); } struct S { int x; S(int a) : x(a) { f(1); } }; int main() { S s(1); }", ""),
        ("+recursion", "template <class T> T f(T n) { return f<T>(n); } int main() { f(1); }", ""),
    ]);
    expect("java", &[
        ("+recursion", "class A { static int f(int n) { return f(n); } public static void main(String[] a) { f(1); } }", ""),
        ("+recursion", "class A { static int f(int n) { int f = f(n); return f; } public static void main(String[] a) { int f = f(1); } }", ""),
        ("+recursion", "class A { int size() { return next.size(); } public static void main(String[] a) { b.size(); } }", "1?"),
    ]);
    expect("pascal", &[
        ("+recursion", "function F(n: integer): integer; begin F := n * f(n - 1) end; begin f(1) end.", ""),
        ("+recursion", "procedure p; begin p end; begin p end.", ""),
        ("+recursion", "function f(n: integer): integer; begin f := 1; f := f * n end; begin f(1) end.", "1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn functions_of_her_own() {
    expect("c", &[
        ("+function", "int main() { }", "-"),
        ("+function", "int f() { }\nint main() { }", "1"),
        ("+function", "int f() { }\nint main() { f(); }", ""),
        ("+function", "int main() { void f(); f(1); }\nvoid f(int n) { }", ""),
        ("+prime", "int f() { }\nint main() { f(); }", "-"),
        ("+prime", "int prime() { }\nint main() { prime(); }", ""),
    ]);
    expect("python", &[("+function", "def main(): pass\nmain()", "1?"), ("+sorted", "sorted(a)", "1?")]);
}

#[test]
#[rustfmt::skip]
fn her_trials_of_a_function_do_not_count() {
    expect_with("python", Some("import a\nprint(a.f(1))"), &[
        ("loops", "def f(a): return a\na = [x for x in b]\nfor x in a: print(f(x))\ndef main():\n  while 1: f(1)\nif __name__ == '__main__': main()", ""),
        ("loops", "t = [x for x in b]\ndef f(n): return t[n]", "1"),
        ("loops", "t = []\nfor x in b: t.append(x)\ndef f(n): return t[n]", "2?"),
        ("+recursion", "def g(): g()\ndef f(n): pass\ng()", "1"),
        ("+recursion", "def g(): g()\ndef f(n): g()", ""),
    ]);
    expect_with("cpp", Some("int main() { f(1); }"), &[
        ("loops", "int f(int n) { return n; }\nvoid show() { for (;;); }\nint main() { while (1) show(); }", ""),
        ("globals", "int n;\nint f(int n) { return n; }\nint main() { f(n); }", ""),
    ]);
    expect_with("pascal", Some("begin F(1) end."), &[
        ("loops", "function f(n: byte): byte; begin f := n end;\nbegin while a do f(1) end.", ""),
    ]);
}

#[test]
fn the_starters_lines_are_not_hers() {
    let main = "int main() {\nfor (int i = 0; i < n; i++)\nf();\n}";
    let starter = [Submission {
        data: Vec::new(),
        student: Student::named("starter"),
        source: String::new(),
        language: "c".into(),
        files: vec![file("a.c", &format!("void f() {{\n}}\n{main}"))],
        choice: None,
    }];
    let found = |body: &str| {
        let files = [file("a.c", &format!("void f() {{\n{body}\n}}\n{main}"))];
        lines(&breaches(
            &files,
            built_in("c"),
            &problem("loops"),
            &starter,
        ))
    };
    assert_eq!(found("g();"), "");
    assert_eq!(found("for (int i = 0; i < n; i++)\ng();"), "2");
}

#[test]
fn another_language_is_left_to_the_teacher() {
    expect("rust", &[("loops", "fn main() { loop { } }", "-?")]);
}

proptest! {
    #![proptest_config(crate::base::seeded::config(25))]

    #[test]
    fn any_text_gives_lines_that_it_has(
        source in "((def|class|f|int|for|lambda|import|from|as|var|function|begin|end|struct|#define|\
            f'\\{|'|->|::|[(){}:;,=#<.*]|\\[|\\])[ \n]{1,2}){0,40}"
    ) {
        for language in ["cpp", "java", "python", "pascal"].map(built_in) {
            for demand in ["f", "loops", "globals", "import f", "+recursion", "+function"] {
                let mut problem = problem(demand);
                if source.len() % 2 == 0 {
                    problem.graders.push(problem::Code::new(String::new(), Vec::new()));
                }
                for breach in breaches(&[file("a", &source)], language, &problem, &[]) {
                    let line = breach.finding.place.map_or(0, |it| it.line);
                    prop_assert!(line <= source.lines().count());
                }
            }
        }
    }
}

#[test]
fn what_only_looks_like_a_breach_costs_nothing() {
    let with = "type t = record b: byte end; var b: byte;\nprocedure f(p: t); begin with p do write(b) end;\nvar q: t; begin f(q) end.";
    expect(
        "pascal",
        &[
            ("loops", "begin end.\nwhile did not work", ""),
            ("globals", with, "2?"),
        ],
    );
    let old_style =
        "int f(a, b) int a, b; { return b ? f(b, a % b) : a; }\nint main() { return f(1, 2); }";
    expect(
        "c",
        &[
            ("+recursion", old_style, ""),
            ("globals", old_style, ""),
            ("+function", old_style, ""),
        ],
    );
    expect("python", &[("Sort", "v = [1]\nv.sort()", "2?")]);
}
