use super::program;
use crate::model::{Cause, MIB};

#[test]
fn each_way_of_ending_has_its_hint() {
    for (cause, phrase) in [
        (Cause::StackOverflow, "stack overflowed"),
        (Cause::BadAccess, "index outside"),
        (Cause::BadArithmetic, "divided by zero"),
        (Cause::Aborted, "stopped itself"),
        (Cause::Trapped, "returns a value"),
        (Cause::ExitCode(200), "exit code 200"),
        (Cause::Waited, "waits"),
        (Cause::OutOfMemory, "4.1 million"),
        (Cause::TooMuchOutput, "loop that prints"),
        (Cause::TooManyThreads, "threads"),
    ] {
        program("cpp", "")
            .fails(cause.clone())
            .fails(cause)
            .hears(&[phrase]);
    }
}

#[test]
fn only_the_failure_that_is_shown_is_explained() {
    let causes = [
        Cause::Waited,
        Cause::BadAccess,
        Cause::OutOfMemory,
        Cause::Aborted,
    ];
    let failing = causes
        .into_iter()
        .fold(program("c", ""), |program, cause| program.fails(cause));
    failing.hears(&["waits"]);
}

#[test]
fn exceptions_by_name() {
    for (stderr, phrase) in [
        ("ValueError: max() arg is an empty sequence", "empty list"),
        (
            "    except KeyError: a[9]\nIndexError: list index out of range",
            "An index",
        ),
        (
            "RecursionError: maximum recursion depth exceeded",
            "setrecursionlimit",
        ),
        ("NameError: name 'raw_input' is not defined", "Python 2"),
        (
            "NameError: name 'm' is not defined",
            "before it has a value",
        ),
        (
            "ValueError: invalid literal for int() with base 10: '1 2'",
            "several numbers",
        ),
        (
            "ValueError: invalid literal for int() with base 10: 'x'",
            "not a number",
        ),
        ("ValueError: not enough values to unpack", "more or fewer"),
        (
            "ModuleNotFoundError: No module named 'numpy'",
            "standard library",
        ),
        ("KeyError: 3", "dictionary"),
        (
            "TypeError: write() argument must be str, not int",
            "Convert",
        ),
        (
            "java.util.NoSuchElementException\n\tat Main.main(Main.java:4)",
            "nothing was left",
        ),
        (
            "java.lang.ArithmeticException: / by zero",
            "divided by zero",
        ),
        ("java.io.FileNotFoundException: a", "does not exist"),
        (
            "TypeError: Cannot read properties of undefined",
            "value that does not exist",
        ),
        (
            "RangeError: Maximum call stack size exceeded",
            "stack overflowed",
        ),
        ("attempt to add with overflow", "does not fit"),
        (
            "a: a.cpp:3: int main(): Assertion `0' failed.",
            "`assert` failed:",
        ),
        (
            "terminate called after throwing an instance of 'std::length_error'",
            "enormous",
        ),
        (
            "terminate called after throwing an instance of 'int'",
            "type `int`",
        ),
    ] {
        program("python", "")
            .fails_with(Cause::ExitCode(1), "", stderr)
            .hears(&[phrase]);
    }
    program("python", "")
        .fails_with(Cause::Rejected, "1", "KeyError")
        .hears(&[]);
    program("python", "")
        .fails_with(Cause::ExitCode(1), "", "OwnError")
        .hears(&[]);
}

#[test]
fn an_exception_stands_at_her_own_line_and_quotes_only_her_names() {
    let source = "def f(seq):\n    for i in len(seq):\n        print(totl)\nf([])";
    let raises = |line, fault| {
        let stderr = format!(
            "Traceback (most recent call last):\n  File \"main.py\", line 4, in <module>\n  \
             File \"main.py\", line {line}, in f\n  File \"/usr/lib/re.py\", line 1, in g\n{fault}\n"
        );
        program("python", source)
            .with_standard_io()
            .fails_with(Cause::ExitCode(1), "", &stderr)
    };
    let not_iterable = "TypeError: 'int' object is not iterable";
    raises(2, not_iterable).hears(&["Line 2: `len` gives one number"]);
    raises(3, not_iterable).hears(&["Line 3: A single number"]);
    raises(3, "NameError: name 'totl' is not defined").hears(&["Line 3: `totl` is not known"]);
    raises(3, "NameError: name 'x4711' is not defined").hears(&["Line 3: A name is used"]);
    raises(3, "OwnError: 4711").hears(&["Line 3: The program stopped here"]);
}

#[test]
fn pascal_errors_by_number() {
    for (code, phrase) in [
        (2, "opens a file"),
        (103, "not open"),
        (106, "not a number"),
        (200, "divided by zero"),
        (201, "An index"),
        (202, "stack"),
        (215, "does not fit"),
        (216, "not its own"),
        (1, "exit code 1"),
    ] {
        program("pascal", "")
            .fails(Cause::ExitCode(code))
            .hears(&[phrase]);
    }
}

#[test]
fn functions_that_return_nothing() {
    let warned = |words| {
        program("cpp", &"int f();\n".repeat(9)).warned(&format!("main.cpp:7:1: warning: {words}"))
    };
    warned("no return statement in function returning non-void")
        .fails(Cause::TooSlow)
        .hears(&["Line 7: The function"]);
    let may_return = warned("control reaches end of non-void function");
    may_return
        .clone()
        .fails(Cause::Trapped)
        .hears(&["Line 7: The function"]);
    may_return.answers("1").hears(&[]);
    program("c", "void main() {}")
        .fails(Cause::ExitCode(3))
        .hears(&["`void main`"]);
    program("c", "void mainly() {}")
        .fails(Cause::ExitCode(3))
        .hears(&["exit code 3"]);
}

#[test]
fn the_order_of_slow_tests_proves_no_endless_loop() {
    let timed = |pattern: &str| {
        pattern
            .chars()
            .fold(program("c", ""), |program, test| match test {
                'T' => program.fails(Cause::TooSlow),
                _ => program.passes(1),
            })
    };
    timed(".....TTT").hears(&["too slow on large"]);
    timed(".TTTTTTT").hears(&["too slow on large"]);
    timed("TT.T....").hears(&["too slow on large"]);
    timed("T").hears(&["on this input"]);
    timed("TTTTTTTT").hears(&["no test"]);
}

#[test]
fn waiting_for_an_interactor() {
    let waits = |language, source| program(language, source).interactive().fails(Cause::Waited);
    waits("c", "").hears(&["`fflush(stdout);`"]);
    waits("python", "").hears(&["flush=True"]);
    waits("c", "sleep(9);").hears(&["Remove any sleep"]);
}

#[test]
fn numbers_that_outgrow_their_type() {
    let large = |language, source, output| program(language, source).passes(6).answers(output);
    large("cpp", "", "-1294967296").hears(&["`long long`"]);
    large("cpp", "", "-1").hears(&[]);
    large("cpp", "", "-9000000000000000000").hears(&[]);
    large("cpp", "long long n; int main() {}", "-5000").hears(&[]);
    large("cpp", "#define int long long\nint n;", "-5000").hears(&[]);
    large("c", r#"int i; long long n; printf("%I64d", n);"#, "-5000").hears(&["`%I64d`"]);
    large("c", r#"int i; long long n; printf("%d", n);"#, "-5000").hears(&["use `%lld`"]);
    large("python", "", "-1294967296").hears(&[]);
    program("cpp", "").answers("-1294967296").hears(&[]);
    large("pascal", "var n: Integer;", "7").hears(&["32767"]);
    large("pascal", "var i: integer; n: longint;", "7").hears(&[]);
    large("pascal", "{$MODE objfpc} var n: integer;", "7").hears(&[]);
}

#[test]
fn memory_that_is_reserved_and_barely_touched() {
    let mut accepted = program("cpp", "").passes(1);
    accepted.tests[0].usage.reserved = 16 * MIB;
    accepted.hears(&[]);
    accepted.tests[0].usage.reserved = 400 * MIB;
    accepted.hears(&["400 MB"]);
}
