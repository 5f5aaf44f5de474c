//! Polygon packages whose points come from the checker, or whose tests come from a script.

use crate::support::{Desk, needs};

const DOUBLE: &str = "print(2 * int(input()))";
const NEAR: &str = "n = int(input())\nprint(2 * n + (n > 99))";
/// A right output gets half of the test's input, and one that is off by one a tenth.
const CHECKER: &str = "import sys
n, got, want = (int(open(path).read()) for path in sys.argv[1:4])
print('points', n / 2 if got == want else n / 10, file=sys.stderr)
sys.exit(7)";
/// It writes each of its arguments' words to a file, numbered from 1.
const GENERATOR: &str = "import sys
for number, word in enumerate(sys.argv[1].split(), 1):
    print(word, file=open(str(number), 'w'))";

/// The tests are 40 and 200, with these attributes.
fn package(first: &str, second: &str, solution: &str) -> Desk {
    let xml = format!(
        r#"<problem><judging><testset name="tests"><time-limit>2000</time-limit>
<memory-limit>134217728</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test cmd='gen "40 200"' from-file="1" {first}/><test cmd='gen "40 200"' from-file="2" {second}/></tests>
</testset></judging><files><executables><executable><source path="gen.py"/></executable></executables></files>
<assets><checker type="testlib"><source path="check.py"/></checker>
<solutions><solution tag="main"><source path="main.py"/></solution>{solution}</solutions></assets></problem>"#
    );
    let desk = Desk::new();
    desk.write("p/problem.xml", xml)
        .write("p/gen.py", GENERATOR)
        .write("p/check.py", CHECKER)
        .write("p/main.py", DOUBLE)
        .submit("ana.py", DOUBLE)
        .submit("dan.py", NEAR);
    desk
}

#[test]
fn tests_without_points_are_worth_what_the_checker_gives_their_answers() {
    if !needs("python3") {
        return;
    }
    let graded = package("points='0.0'", "points='0.0'", "").grade("p", &[]);
    graded.of("ana").is("AC").scores(120);
    graded.of("dan").is("PA").scores(40);
}

#[test]
fn points_that_the_checker_never_gives_are_refused() {
    if !needs("python3") {
        return;
    }
    let desk = package("points='40'", "points='200'", "");
    let graded = desk.run(&["grade", "p", "class"]).exits(2);
    graded.complains("worth 240 points").complains("only 120");
}

#[test]
fn a_tag_for_one_group_is_checked() {
    if !needs("python3") {
        return;
    }
    for (group, status) in [("a", 0), ("b", 1)] {
        let solution = format!(
            "<solution tag='rejected'><source path='near_40pts.py'/>
             <extra-tags><extra-tag group='{group}' tag='accepted'/></extra-tags></solution>"
        );
        let desk = package("group='a' points='20'", "group='b' points='100'", &solution);
        desk.write("p/near_40pts.py", NEAR);
        desk.run(&["verify", "p"]).exits(status);
    }
}
