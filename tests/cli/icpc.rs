//! A class is graded on a package in each version of the ICPC format.

use crate::support::{Desk, needs, repo};

#[test]
fn each_version_gives_its_marks() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.submit("ana.py", "print(2 * int(input()))")
        .submit("dan.py", "print(int(input()) ** 2)")
        .submit("ion.py", "print(14)");
    for (version, square) in [("legacy", 0), ("draft", 0), ("2025-09", 65)] {
        let graded = desk.grade(&repo(&format!("tests/fixtures/icpc/{version}")), &[]);
        graded.of("ana").is("AC").scores(100);
        graded.of("dan").scores(square);
        graded.of("ion").scores(0);
    }
}
