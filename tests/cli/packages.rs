//! Polygon, CMS and DOMjudge packages.

use crate::support::{Desk, needs};

const CHECKER: &str = "import sys
got, want = (open(path).read().split() for path in sys.argv[2:4])
sys.exit(0 if got == want else 1)";
/// It fails if it is given a seed as well.
const GENERATOR: &str = "import sys\n_, n = sys.argv\nprint(n)";
const DOUBLE: &str = "print(2 * int(input()))";

fn wrong_on(number: u32) -> String {
    format!("n = int(input())\nprint(0 if n == {number} else 2 * n)")
}

const POLYGON: &str = r#"<problem short-name="twice"><judging input-file="" output-file="">
<testset name="tests"><time-limit>2500</time-limit><memory-limit>134217728</memory-limit>
<test-count>5</test-count><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="a" points="10" sample="true"/><test group="b" cmd="gen 2"/>
<test group="a" points="20" cmd="gen 3"/><test group="b" points="30" cmd="gen 4"/>
<test group="c" points="40" cmd="gen 5"/></tests>
<groups><group name="a" points-policy="each-test"/>
<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
<group name="c" points-policy="complete-group"><dependencies><dependency group="b"/></dependencies></group>
</groups></testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.py"/></checker>
<solutions><solution tag="main"><source path="solutions/main.py"/></solution></solutions></assets>
</problem>"#;

fn polygon() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.xml", POLYGON)
        .write("p/tests/01", "1\r\n")
        .write("p/files/gen.py", GENERATOR)
        .write("p/files/check.py", CHECKER)
        .write("p/solutions/main.py", DOUBLE);
    desk
}

#[test]
fn polygon_makes_its_tests_and_follows_points_and_dependencies() {
    if !needs("python3") {
        return;
    }
    let desk = polygon();
    desk.submit("ana.py", DOUBLE)
        .submit("dan.py", wrong_on(1))
        .submit("eva.py", wrong_on(2))
        .submit("ion.py", wrong_on(5));
    let graded = desk.grade("p", &[]);
    graded.of("ana").is("AC").scores(100);
    graded.of("dan").scores(20);
    graded.of("eva").scores(30);
    graded.of("ion").scores(60);
}

#[test]
fn polygon_refuses_by_name() {
    let desk = polygon();
    for (old, new, words) in [
        ("<judging", "<judging run-count='2'", "`run-count`"),
        ("\"testlib\"", "'ejudge'", "the type `ejudge`"),
        ("each-test", "best-test", "`best-test`"),
        ("cmd=\"gen 2\"", "cmd='gen 2 | sort'", "02 is missing"),
        ("files/check.py", "../check.py", "copy the file into"),
        ("tests/%02d<", "/tests/%02d<", "copy the file into"),
        ("input-file=\"\"", "input-file='../in'", "`input-file`"),
        (">5<", ">6<", "5 tests are listed"),
        ("2500", "soon", "`time-limit`: give a number"),
        (
            "dependency group=\"a\"",
            "dependency group='z'",
            "`z` has no tests",
        ),
        ("</problem>", "", "not valid XML"),
    ] {
        desk.write("p/problem.xml", POLYGON.replace(old, new));
        desk.run(&["show", "p"]).exits(2).complains(words);
    }
}

const TASK: &str = "name: twice\ntime_limit: 2\nmemory_limit: 128\ninfile: ''\noutfile: ''\n";

fn cms() -> Desk {
    let desk = Desk::new();
    desk.write("t/task.yaml", TASK)
        .write(
            "t/gen/GEN",
            "# ST: 30\r\n#COPY: gen/one\r\n\r\n#ST: 70\r\n2 # small\r\n3\r\n",
        )
        .write("t/gen/one", "1")
        .write("t/gen/generator.py", GENERATOR)
        .write("t/sol/solution.py", DOUBLE);
    desk
}

#[test]
fn cms_scores_by_gen_unless_the_task_states_its_scoring() {
    if !needs("python3") {
        return;
    }
    let desk = cms();
    desk.submit("dan.py", wrong_on(2));
    for (scoring, points) in [
        ("", 30),
        ("score_type: Sum\nscore_type_parameters: 5", 10),
        (
            "score_type: GroupMin\nscore_type_parameters: [[60, 2], [40, 1]]",
            40,
        ),
        (
            "score_type: GroupMin\nscore_type_parameters: [[25, '000|002'], [75, '.*']]",
            25,
        ),
    ] {
        desk.write("t/task.yaml", format!("{TASK}{scoring}"));
        desk.grade("t", &[]).of("dan").scores(points);
    }
}

#[test]
fn cms_uses_input_txt_by_default_and_its_checker() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.write("t/task.yaml", "n_input: 1\ntimeout: 2\nmemlimit: 128")
        .write("t/input/input0.txt", "1")
        .write("t/output/output0.txt", "2")
        .write(
            "t/cor/correttore.py",
            "import sys\nprint(open(sys.argv[3]).read())",
        )
        .submit(
            "ana.py",
            "open('output.txt', 'w').write(str(int(open('input.txt').read()) / 4))",
        );
    desk.grade("t", &[]).of("ana").scores(25);
}

#[test]
fn cms_tasks_may_ask_for_a_function_or_for_answers() {
    if !needs("python3") {
        return;
    }
    let desk = cms();
    desk.write("t/task.yaml", format!("{TASK}output_only: true"))
        .submit("ana/output_000.txt", "2");
    desk.grade("t", &[]).of("ana").scores(30);

    let desk = cms();
    let twice = "def twice(n):\n    return 2 * n";
    desk.write(
        "t/sol/grader.py",
        "from twice import twice\nprint(twice(int(input())))",
    )
    .write("t/sol/solution.py", twice)
    .submit("ana.py", twice);
    desk.grade("t", &[]).of("ana").scores(100);
}

#[test]
fn cms_refuses_by_name() {
    for (path, content, words) in [
        ("check/manager.cpp", "", "communication tasks"),
        ("check/checker", "", "from its source"),
        (
            "gen/GEN",
            "#ST: 100\n#STDEP: a\n1",
            "no subtask is called `a`",
        ),
        ("gen/GEN", "1\n#ST: 100\n2", "above the first test"),
        ("gen/GEN", "#ST: 50\n#ST: 50\n2", "a subtask has no tests"),
        ("task.yaml", "n_input: 4", "has 3 tests"),
        (
            "task.yaml",
            "score_type: GroupThreshold\nscore_type_parameters: []",
            "`GroupThreshold`",
        ),
    ] {
        let desk = cms();
        desk.write(&format!("t/{path}"), content);
        desk.run(&["show", "t"]).exits(2).complains(words);
    }
}

#[test]
fn domjudge_needs_no_problem_yaml_in_either_layout() {
    for tests in ["d/data/secret", "d"] {
        let desk = Desk::new();
        for (name, content) in [("1.in", "1"), ("1.ans", "2"), ("2.in", "2"), ("2.ans", "4")] {
            desk.write(&format!("{tests}/{name}"), content);
        }
        desk.write("d/domjudge-problem.ini", "special_compare = float");
        desk.run(&["show", "d"])
            .exits(2)
            .complains("`special_compare`");
        desk.write(
            "d/domjudge-problem.ini",
            "name = 'Twice; again'\r\ntimelimit = 2.5 ; seconds",
        );
        desk.run(&["show", "d"])
            .exits(0)
            .prints("Twice; again")
            .prints("2.5");
        if needs("python3") {
            desk.submit("ana.py", DOUBLE).submit("dan.py", wrong_on(2));
            let graded = desk.grade("d", &[]);
            graded.of("ana").scores(100);
            graded.of("dan").scores(0);
        }
    }
}

#[test]
fn a_kpp_is_a_zipped_package() {
    use std::io::Write;

    let desk = Desk::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("p.KPP")).unwrap());
    for (name, content) in [
        ("problem.yaml", "name: Zipped\nlimits: {time_limit: 1}"),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "2"),
    ] {
        zip.start_file(
            format!("p/{name}"),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    desk.run(&["show", "p.KPP"]).exits(0).prints("Zipped");
}
