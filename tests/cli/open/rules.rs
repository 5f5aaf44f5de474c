//! Rules are written on a problem's page, and their penalties lifted or given with one click.

use super::*;

const TWICE: &str = "/problems/twice";
const MANIFEST: &str = "term/problems/twice/problem.toml";

#[test]
fn rules_are_written_changed_and_taken_out_on_the_page() {
    let desk = Desk::new();
    let teacher = Teacher::start(&desk);
    let solution = right();
    let fields = [
        ("title", "Twice"),
        ("extension", "c"),
        ("solution", &solution),
        ("test0", "2"),
        ("forbid0", "loops, import math"),
        ("require0", ""),
        ("penalty0", "50 %"),
        ("warnings", "show"),
        ("dialect", "c99"),
    ];
    teacher.post("/problems", &fields).leads_to(TWICE);
    teacher
        .get(TWICE)
        .has("value=\"loops, import math\"")
        .has("value=\"C99\"");
    desk.run(&["show", "term/problems/twice"])
        .prints("costs 50%");

    let first = ("forbid0", "loops, import math");
    teacher.refusal(TWICE, &[first, ("require1", "good names")], "require1");
    teacher.refusal(TWICE, &[("forbid0", "")], "penalty0");
    teacher
        .post(TWICE, &[first, ("require1", "recursion")])
        .is(303);
    teacher
        .post(TWICE, &[("forbid0", ""), ("penalty0", "")])
        .is(303);
    let manifest = read(&desk, MANIFEST);
    assert!(
        manifest.contains("[[rule]]\nrequire = [\"recursion\"]"),
        "{manifest}"
    );
    assert!(!manifest.contains("loops"), "{manifest}");
    let told = "would be told";
    eventually(|| teacher.get(TWICE).text().contains(told).then_some(()));
}

#[test]
fn a_changed_rule_changes_the_marks_and_one_click_lifts_it() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    assert_eq!(teacher.scores(), ["0", "100"]);

    let set =
        |rule: &str| desk.problem("term/double", &format!("[[rule]]\n{rule}"), &[("21", "42")]);
    set("require = 'function'\npenalty = 30");
    assert_eq!(marks_by_command(&desk)["Dan Voicu"], Some(7.0));
    teacher.grade();
    assert_eq!(teacher.scores(), ["0", "70"]);
    teacher.decide("Dan Voicu", "forgive", "rule");
    assert_eq!(teacher.scores(), ["0", "100"]);
    teacher.undo();

    set("require = 'printf'\npenalty = '20%'");
    teacher.grade().has("Take off 20%");
    assert_eq!(teacher.scores(), ["0", "100"]);
    teacher.decide("Dan Voicu", "penalty", "20%");
    teacher.results().has("Nothing is left to decide");
    assert_eq!(teacher.scores(), ["0", "80"]);
}
