//! The folder that a pull writes, and what grading makes of it.

use super::School;
use super::stand_in::*;
use crate::support::Graded;

const DAILY: [&str; 2] = ["--late-penalty", "10%/day"];

fn questions(graded: &Graded) -> Vec<String> {
    let review = graded.json["review"].as_array().unwrap().iter();
    let line =
        |it: &serde_json::Value| format!("{} {}", it["kind"], it["student"]).replace('"', "");
    review.map(line).collect()
}

#[test]
fn work_is_late_by_each_students_own_date() {
    let site = StandIn::start_under("/moodle");
    let Some(school) = School::on(site, Assignment::usual("suma")) else {
        return;
    };
    let graded = school.pull_and_grade(&DAILY);
    graded.of("Ana Fictiv").scores(100);
    graded.of("Dan Născocit").scores(35);
    graded.of("Ion Lipsă").is("NS");

    school.there(|it| {
        it.overrides.insert(Owner::Group(LYNX), DUE + DAY);
        it.overrides.insert(Owner::User(ANA), DUE - DAY);
    });
    let graded = school.pull_and_grade(&DAILY);
    graded.of("Ana Fictiv").scores(90);
    graded.of("Dan Născocit").scores(40);

    school.there(|it| {
        it.flags_of(DAN).extension = DUE + 5 * DAY;
        it.overrides.insert(Owner::User(ANA), 0);
        it.attempt(Owner::User(ANA)).time = DUE + 9 * DAY;
    });
    let graded = school.pull_and_grade(&DAILY);
    graded.of("Ana Fictiv").scores(100);
    graded.of("Dan Născocit").scores(50);
    assert_eq!(questions(&graded), [""; 0]);
}

#[test]
fn a_second_pull_brings_only_what_changed_and_deletes_nothing() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.pull().exits(0).prints("3 of 4");
    school
        .desk
        .write("work/Ana Fictiv_3/suma.py", format!("# mended\n{RIGHT}"));
    let before = school.files("work");
    school.pull().exits(0).prints("Nothing is new");
    assert_eq!(school.files("work"), before);

    school.there(|it| {
        it.attempts.push(solution(Owner::User(ION), DUE, RIGHT));
        let again = it.attempt(Owner::User(EVA));
        (again.files, again.time) = (vec![File::new("new.py", RIGHT)], DUE);
    });
    school.site.moodle().user(DAN).last_name = "Altfel".into();
    school.pull().exits(0).prints("Éva Példa, Ion Lipsă");
    assert_eq!(school.site.moodle().requests_of(Kind::Download).len(), 5);
    let earlier = [("1/Éva Példa_5/suma.py".to_owned(), PRINTS_THREE.to_owned())];
    assert_eq!(school.files("work/.earlier"), earlier);

    school
        .desk
        .write("appeals.csv", "student,points\nDan Născocit,77\n");
    let graded = school.grade(&["--adjust", "appeals.csv"]);
    assert_eq!(graded.results().count(), 4);
    graded.of("Dan Altfel").scores(77);
    graded.of("Éva Példa").scores(100);
    graded.of("Ion Lipsă").scores(100);
}

#[test]
fn typed_work_is_graded() {
    let Some(school) = School::with(Assignment::typed_online("suma")) else {
        return;
    };
    let graded = school.pull_and_grade(&[]);
    graded.of("Ana Fictiv").scores(100);
    graded.of("Dan Născocit").scores(50);
}

#[test]
fn a_draft_and_a_reopened_attempt_are_graded_and_asked_about() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.there(|it| {
        it.attempt(Owner::User(EVA)).status = Status::Draft;
        it.reopen(Owner::User(ANA));
    });
    let pulled = school.pull().exits(0);
    pulled
        .prints("never handed in: Éva Példa")
        .prints("nothing new yet: Ana Fictiv");
    let graded = school.grade(&DAILY);
    graded.of("Ana Fictiv").scores(100);
    assert_eq!(questions(&graded), ["draft Ana Fictiv", "draft Éva Példa"]);
}

#[test]
fn a_group_has_one_work_that_is_no_copy_of_itself() {
    let Some(school) = School::with(Assignment::for_groups("suma")) else {
        return;
    };
    let graded = school.pull_and_grade(&[]).did(2, 8);
    graded.of("Dan Născocit").scores(100);
    graded.of("Éva Példa").scores(25);
    graded.of("Ion Lipsă").is("NS");
    assert_eq!(school.site.moodle().requests_of(Kind::Download).len(), 2);
}

#[test]
fn blind_marking_leaves_no_name_on_the_disk() {
    for usual in [Assignment::usual("suma"), Assignment::for_groups("suma")] {
        let Some(school) = School::with(Assignment {
            blind: true,
            ..usual
        }) else {
            return;
        };
        school.desk.write("list.txt", "Ana Fictiv\nDan Născocit\n");
        let graded = school.pull_and_grade(&["--roster", "list.txt"]);
        let ana = school.there(|it| it.participant_number(ANA));
        graded.of(&format!("Participant {ana}")).scores(100);
        assert_eq!((graded.results().count(), questions(&graded).len()), (4, 0));
        school.push(&[]).exits(0);
        assert_eq!(school.marks([ANA, EVA]), [Some(10.0), Some(2.5)]);

        let stored = format!(
            "{:?}",
            ["work", "results", "data"].map(|it| school.files(it))
        );
        for secret in [
            "Fictiv",
            "Născocit",
            "example.invalid",
            "Lynx",
            "\\\"id\\\": \\\"3\\\"",
        ] {
            assert!(!stored.contains(secret), "{secret}");
        }
    }
}

#[test]
fn a_class_list_takes_moodles_e_mail_and_never_its_ids() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let list = "ID,Name,Email\n4,Fictiv Ana,\n3,Daniel N.,DAN@example.invalid\n9,Példa Éva,\n5,Ion Lipsă,\n";
    school.desk.write("list.csv", list);
    let graded = school.pull_and_grade(&["--roster", "list.csv"]);
    graded.of("Daniel N.").scores(50);
    assert_eq!((graded.results().count(), questions(&graded).len()), (4, 0));
    school.push(&[]).exits(0);
    assert_eq!(
        school.marks([ANA, DAN, EVA]),
        [Some(10.0), Some(5.0), Some(2.5)]
    );
}

#[test]
fn a_file_that_cannot_be_had_keeps_one_mark_open() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.there(|it| {
        it.attempt(Owner::User(DAN)).files = vec![File::oversized("suma.py", 8 << 20)];
        it.attempt(Owner::User(EVA)).files = File::with_hostile_names();
    });
    school.pull().exits(3).prints("size that Moodle states");
    let paths = Vec::from_iter(school.files("").into_iter().map(|(path, _)| path));
    let escaped = Vec::from_iter(paths.iter().filter(|it| it.contains("escaped")));
    assert_eq!(escaped.len(), 3);
    assert!(
        escaped.iter().all(|it| it.starts_with("work/Éva Példa_5/")),
        "{escaped:?}"
    );
    assert_eq!(school.files("work/Éva Példa_5").len(), 6);

    let graded = school.grade(&[]);
    graded.of("Ana Fictiv").scores(100);
    graded.of("Dan Născocit").is("JE").says("not fetched");
    school.push(&[]).exits(1);
    assert_eq!(school.marks([ANA, DAN]), [Some(10.0), None]);

    school.there(|it| it.attempt(Owner::User(DAN)).files = vec![File::new("suma.py", RIGHT)]);
    school.pull_and_grade(&[]).of("Dan Născocit").scores(100);
}

#[test]
fn reads_are_tried_again() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.site.moodle().faults = Faults {
        unavailable_reads: 2,
        cut: Some(Cut {
            kind: Kind::Download,
            after: 1,
            applied: false,
        }),
        ..Faults::default()
    };
    school.pull().exits(0);
    assert_eq!(school.site.moodle().requests_of(Kind::Download).len(), 4);
    assert_eq!(school.files("work/Ana Fictiv_3")[0].1, RIGHT);
}

#[test]
fn a_folder_with_other_things_in_it_is_refused() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let into = |address: &str, folder: &str| school.moodle(&["pull", address, "--out", folder]);
    into(&school.address, "suma")
        .exits(2)
        .complains("is not empty");
    school.pull().exits(0);
    let other = school.site.add_assignment(Assignment::usual("other"));
    into(&other, "work")
        .exits(2)
        .complains("another assignment");
    into(&format!("{other}9"), "new")
        .exits(2)
        .complains("none of your courses");
    assert!(!school.desk.path("new").exists());
}

#[test]
fn a_teacher_who_may_not_edit_gets_the_scale_and_only_her_group() {
    let Some(mut school) = School::with(Assignment {
        separate_groups: true,
        grading: Grading::scale(&["4", "5", "6", "7", "8", "9", "10"]),
        ..Assignment::usual("suma")
    }) else {
        return;
    };
    school.token = school.site.moodle().user(ASIST).token.clone();
    assert_eq!(school.pull_and_grade(&[]).results().count(), 2);
    school.push(&[]).exits(0);
    assert_eq!(school.marks([ANA, DAN, EVA]), [Some(7.0), Some(4.0), None]);
}
