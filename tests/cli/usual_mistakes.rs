//! Tests that are chosen from a description catch the mistakes that a class makes.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use crate::support::{Desk, needs, repo};

#[derive(Deserialize)]
struct Exercise {
    input: String,
    solution: String,
    also_right: String,
    mistakes: BTreeMap<String, [String; 2]>,
}

fn program(body: &str) -> String {
    let headers = ["stdio", "string", "math", "ctype"].map(|it| format!("#include <{it}.h>\n"));
    format!(
        "{}int main(void) {{\n{body}\nreturn 0;\n}}\n",
        headers.concat()
    )
}

/// The mistakes that pass every test.
fn uncaught(exercise: &Exercise) -> Vec<&str> {
    let desk = Desk::new();
    let manifest = format!(
        "format_version = 1\nname = 'p'\nsolution = 'solution.c'\ninput = {:?}\n[limits]\ntime = 0.3\n",
        exercise.input
    );
    desk.write("p/problem.toml", manifest)
        .write("p/solution.c", program(&exercise.solution))
        .submit("right.c", program(&exercise.also_right));
    let mistakes = Vec::from_iter(
        ["a", "b", "c", "d", "e", "f"]
            .iter()
            .zip(&exercise.mistakes),
    );
    for (student, (_, [right, wrong])) in &mistakes {
        let source = program(&exercise.solution.replace(right, wrong));
        desk.submit(&format!("{student}.c"), source);
    }
    let graded = desk.grade("p", &[]);
    graded.of("right").is("AC");
    let mut uncaught = Vec::new();
    for (student, (name, _)) in mistakes {
        if !["WA", "RTE", "TLE"].contains(&graded.of(student).text("verdict")) {
            uncaught.push(name.as_str());
        }
    }
    uncaught
}

#[test]
fn at_least_57_of_60_usual_mistakes_are_caught_and_no_right_program_fails() {
    if !needs("gcc") {
        return;
    }
    let fixture = fs::read_to_string(repo("tests/fixtures/usual-mistakes.toml")).unwrap();
    let exercises: BTreeMap<String, Exercise> = toml::from_str(&fixture).unwrap();
    let missed = Vec::from_iter(exercises.values().flat_map(uncaught));
    assert!(missed.len() <= 3, "{missed:?}");
}
