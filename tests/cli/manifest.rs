//! Problems with programs of their own, and the one that `cairn new` writes.

use std::fs;

use crate::support::{Desk, needs};

#[test]
fn a_new_problem_grades_its_own_solutions() {
    let desk = Desk::new();
    desk.run(&["new", "Suma mare"])
        .exits(0)
        .prints("cairn verify");
    let shown = desk.run(&["show", "Suma mare", "--format", "json"]).json();
    assert_eq!(shown["name"], "Suma-mare");
    if !needs("g++") {
        return;
    }
    for name in ["accepted.cpp", "int_sum.cpp"] {
        desk.submit(
            name,
            fs::read(desk.path("Suma mare/solutions").join(name)).unwrap(),
        );
    }
    let graded = desk.grade("Suma mare", &[]);
    let mut scores: Vec<_> = graded
        .results()
        .map(|mark| mark.0["score"].as_u64())
        .collect();
    scores.sort();
    assert_eq!(scores, [Some(40), Some(100)]);
}

#[test]
fn new_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("mine/problem.toml", "mine");
    desk.run(&["new", "mine"])
        .exits(2)
        .complains("is not empty");
    desk.run(&["new", "mine/problem.toml"])
        .exits(2)
        .complains("as a folder");
    assert_eq!(fs::read(desk.path("mine/problem.toml")).unwrap(), b"mine");
    assert_eq!(desk.path("mine").read_dir().unwrap().count(), 1);
}

#[test]
fn a_group_earns_nothing_without_the_one_it_requires() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    let manifest = "format_version = 1\nname = 'twice'\nsolution = 'solve.py'\ngenerator = 'make.py'\n\
        [[group]]\nname = 'small'\npoints = 30\ntests = [{ input = '1' }]\n\
        [[group]]\npoints = 70\nrequires = ['small']\ntests = [{ generate = '50' }]\n";
    desk.write("twice/problem.toml", manifest)
        .write("twice/solve.py", "print(2 * int(input()))")
        .write("twice/make.py", "import sys\nprint(sys.argv[1])")
        .submit("ana.py", "print(2)")
        .submit("dan.py", "print(100)")
        .submit("eva.py", "print(int(input()) << 1)");
    let graded = desk.grade("twice", &[]);
    graded.of("ana").scores(30);
    graded.of("dan").scores(0);
    graded.of("eva").scores(100);
}
