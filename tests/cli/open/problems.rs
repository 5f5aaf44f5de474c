//! A problem that is written on a page.

use super::*;

const TWICE: &str = "/problems/twice";
const MANIFEST: &str = "term/problems/twice/problem.toml";

fn new_problem<'a>(solution: &'a str, more: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let usual = [
        ("title", "Twice"),
        ("statement", "Double it."),
        ("seconds", "0,5"),
        ("mebibytes", "64"),
        ("extension", "c"),
        ("solution", solution),
        ("example0", "1"),
        ("test0", "2\r\n"),
        ("test1", ""),
    ];
    [&usual[..], more].concat()
}

fn tried(teacher: &Teacher) -> Reply {
    eventually(|| Some(teacher.get(TWICE)).filter(|page| !page.text().contains("data-follow")))
}

#[test]
fn a_problem_written_on_the_page_is_an_ordinary_folder() {
    let desk = Desk::new();
    let teacher = Teacher::start(&desk);
    teacher.upload("a", "big.txt", "5000\n").is(204);
    teacher
        .post(
            "/problems",
            &new_problem("int main() { broken }", &[("batch", "a")]),
        )
        .leads_to(TWICE);
    let faults = tried(&teacher)
        .lacks("Use it in an assignment")
        .between("id=\"faults\"", "</div>");
    let folder = desk.path("term").display().to_string();
    assert!(
        faults.contains("broken") && !faults.contains(&folder) && !faults.contains("problem.toml"),
        "{faults}"
    );
    desk.write(MANIFEST, format!("# Mine\n{}", read(&desk, MANIFEST)));
    teacher
        .post(TWICE, &[("solution", &right()), ("seconds", "1")])
        .is(303);
    tried(&teacher)
        .has("Use it in an assignment")
        .has("<pre>10000</pre>");
    assert!(read(&desk, MANIFEST).starts_with("# Mine\n"));

    desk.run(&["verify", "term/problems/twice"]).exits(0);
    desk.submit("half.c", "#include <stdio.h>\nint main() { puts(\"4\"); }");
    desk.grade("term/problems/twice", &[]).of("half").scores(50);
}

#[test]
fn the_page_edits_only_what_she_edited_and_an_error_holds_up_nothing_else() {
    let desk = Desk::new();
    let (teacher, solution) = (Teacher::start(&desk), right());
    for (field, typed) in [
        ("title", " "),
        ("seconds", "soon"),
        ("solution", ""),
        ("test0", ""),
    ] {
        teacher.refusal(
            "/problems",
            &new_problem(&solution, &[(field, typed)]),
            field,
        );
    }
    teacher
        .post("/problems", &new_problem(&solution, &[]))
        .leads_to(TWICE);
    let by_hand = read(&desk, MANIFEST).replace(
        "{ input = \"2\" },",
        "{ input = \"2\" },\n    { input = '3', answer = '6' }, # odd",
    ) + "\n[[group]]\nname = 'large'   # mine\npoints = 50\ntests = [{ input = '900' }]\n";
    let by_hand = by_hand.replace('\n', "\r\n");
    desk.write(MANIFEST, &by_hand);
    teacher.get(TWICE).has("stay as they are: large");

    let edits = [
        ("statement", "Twice n."),
        ("was.statement", "Double it."),
        ("seconds", "soon"),
        ("title", "Twice"),
        ("was.title", "Twice"),
    ];
    teacher.refusal(TWICE, &edits, "seconds");
    assert_eq!(read(&desk, "term/problems/twice/statement.md"), "Twice n.");
    assert_eq!(read(&desk, MANIFEST), by_hand);

    // Another tab, which still shows the first statement.
    let edits = [
        ("statement", "Other."),
        ("was.statement", "Double it."),
        ("test0", "7"),
        ("was.test0", "2"),
    ];
    assert!(
        teacher
            .refusal(TWICE, &edits, "statement")
            .contains("changed meanwhile")
    );
    teacher.post(TWICE, &edits[2..]).is(303);
    assert_eq!(
        read(&desk, MANIFEST),
        by_hand.replace("input = \"2\"", "input = \"7\"")
    );

    teacher
        .post(TWICE, &[("example0", ""), ("was.example0", "1")])
        .is(303);
    assert!(!read(&desk, MANIFEST).contains("examples"));
    teacher.post(TWICE, &[("example0", "4")]).is(303);
    tried(&teacher)
        .has("Use it in an assignment")
        .has("<pre>8</pre>")
        .has("<pre>1800</pre>");
}

#[test]
fn the_language_follows_a_pasted_solution() {
    let desk = Desk::new();
    let teacher = Teacher::start(&desk);
    let python = "print(2 * int(input()))\n";
    teacher
        .post("/problems", &new_problem(python, &[]))
        .leads_to(TWICE);
    assert!(read(&desk, MANIFEST).contains("solution = \"solution.py\""));
    teacher.post(TWICE, &[("solution", &right())]).is(303);
    assert!(read(&desk, MANIFEST).contains("solution = \"solution.c\""));

    // A language that she chooses for the same code stands.
    teacher.post(TWICE, &[("extension", "py")]).is(303);
    assert!(read(&desk, MANIFEST).contains("solution = \"solution.py\""));
}

#[test]
fn a_solution_that_loops_holds_up_no_page_and_a_problem_can_be_deleted() {
    let desk = term();
    let (teacher, solution) = (Teacher::start(&desk), right());
    teacher
        .post("/problems", &new_problem(&solution, &[]))
        .leads_to(TWICE);
    teacher
        .post(SETUP, &[("action", "no-problem"), ("path", "double")])
        .is(303);
    teacher
        .post(SETUP, &[("action", "problem"), ("path", "problems/twice")])
        .is(303);
    teacher.grade();
    teacher.decide("Ana Pop", "points", "40");

    // Each page answers while the trial is still under way.
    teacher
        .post(TWICE, &[("solution", "int main() { for (;;); }")])
        .leads_to(TWICE);
    teacher.get("/").has("its problem is being tried");
    teacher.get(TWICE).has("is being tried").has("for (;;);");
    drop(teacher);
    let teacher = Teacher::start(&desk);
    teacher.get("/").has("its problem is being tried");
    teacher.post(TWICE, &[("solution", &solution)]).is(303);
    tried(&teacher).has("take it out of Week 1");
    assert_eq!(teacher.scores(), ["40", "100"]);

    teacher.post(TWICE, &[("action", "delete")]).is(303);
    teacher.get(TWICE).is(404);
    teacher
        .get(SETUP)
        .has("its problem is not in the assignment now");
    assert_eq!(
        read(&desk, "term/deleted-problems/twice/solution.c"),
        solution
    );
    desk.run(&["gradebook", "term/gradebook.toml"]).exits(0);
    teacher.undo();
    tried(&teacher);
    assert_eq!(teacher.scores(), ["40", "100"]);
}
