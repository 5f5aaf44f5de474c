//! What a push leaves in Moodle.

use super::stand_in::*;
use super::{School, states};

fn usual() -> Option<School> {
    let school = School::with(Assignment::usual("suma"))?;
    school.pull_and_grade(&[]);
    Some(school)
}

fn writes(school: &School) -> usize {
    school.site.moodle().requests_of(Kind::Write).len()
}

fn appeal(school: &School, rows: &str) {
    school
        .desk
        .write("appeals.csv", format!("student,points,comment\n{rows}\n"));
    school.grade(&["--adjust", "appeals.csv"]);
}

fn file_names(school: &School, user: Id) -> Vec<String> {
    let files = school.there(|it| it.grade_of(user).unwrap().files.clone());
    let mut names = Vec::from_iter(files.into_iter().map(|it| it.name));
    names.sort();
    names
}

#[test]
fn a_grade_a_reason_and_a_page_go_once_and_quietly() {
    let Some(school) = usual() else { return };
    let preview = school.push(&["--dry-run"]).exits(0);
    assert_eq!(states(&preview), ["ready", "ready", "ready", "held"]);
    assert_eq!(writes(&school), 0);
    assert!(school.site.moodle().requests_of(Kind::Upload).is_empty());

    assert_eq!(
        states(&school.push(&[]).exits(0)),
        ["sent", "sent", "sent", "held"]
    );
    let marks = school.marks([ANA, DAN, EVA, ION]);
    assert_eq!(marks, [Some(10.0), Some(5.0), Some(2.5), None]);
    let comment = school.comment(EVA);
    assert!(
        comment.contains("25 out of 100") && comment.contains("same on every test"),
        "{comment}"
    );
    let page = school.there(|it| it.grade_of(DAN).unwrap().files[0].content.clone());
    let given = String::from_utf8(page).unwrap() + &school.comment(DAN);
    assert!(given.contains("Dan Născocit") && !given.contains("Ana Fictiv"));
    assert!(!given.contains("-4 9"), "a secret test");

    assert_eq!(
        states(&school.push(&[]).exits(0)),
        ["same", "same", "same", "held"]
    );
    assert_eq!(writes(&school), 3);
    assert!(school.site.moodle().notifications.is_empty());

    appeal(&school, "Dan Născocit,80,a<b & c");
    assert_eq!(states(&school.push(&["--notify"]).exits(0))[1], "sent");
    assert_eq!(school.marks([DAN]), [Some(8.0)]);
    let comment = school.comment(DAN);
    assert!(
        comment.contains("a&lt;b &amp; c") && !comment.contains("50 out of"),
        "{comment}"
    );
    assert_eq!(school.site.moodle().notifications.len(), 1);
}

#[test]
fn a_persons_grade_is_asked_about_and_her_words_and_files_stay() {
    let Some(school) = usual() else { return };
    let typed = "<p>See <a href=\"https://example.invalid\">a&lt;b</a></p>";
    school.there(|it| {
        it.grade_by_hand(DAN, 4.0, typed).files = vec![File::new("notes.txt", "mine")];
        it.grade_by_hand(ANA, 10.0, "<p>Bravo</p>");
    });
    assert_eq!(
        states(&school.push(&["--yes"]).exits(1)),
        ["sent", "asks", "sent", "held"]
    );
    assert_eq!(
        (school.marks([DAN]), &*school.comment(DAN)),
        ([Some(4.0)], typed)
    );
    assert!(school.comment(ANA).starts_with("<p>Bravo</p>"));

    school
        .push(&["--replace", "Nobody"])
        .exits(2)
        .complains("no student is called");
    school.push(&["--replace", "dan nascocit"]).exits(0);
    assert_eq!(school.marks([DAN]), [Some(5.0)]);
    assert!(school.comment(DAN).starts_with(typed));
    assert_eq!(
        file_names(&school, DAN),
        ["cairn-feedback.html", "notes.txt"]
    );
}

#[test]
fn what_a_person_changes_after_a_push_is_hers() {
    let Some(school) = usual() else { return };
    school.push(&[]).exits(0);
    appeal(&school, "Ana Fictiv,90,");
    school.push(&[]).exits(0);
    school.there(|it| {
        it.grade_row(ANA, 0).mark = Mark::Given(10.0);
        let dans = it.grade_row(DAN, 0);
        dans.comment = dans.comment.replace("Wrong answer.", "Nearly!");
        it.grade_row(EVA, 0).files[0].content = b"my own page".into();
    });
    let before = writes(&school);
    assert_eq!(
        states(&school.push(&[]).exits(1)),
        ["asks", "asks", "asks", "held"]
    );
    assert_eq!(writes(&school), before);
}

#[test]
fn a_scale_takes_the_position_of_its_item() {
    let scale = |items: &[&str]| Assignment {
        grading: Grading::scale(items),
        ..Assignment::usual("suma")
    };
    let Some(school) = School::with(scale(&["4", "5", "6", "7", "8", "9", "10"])) else {
        return;
    };
    school.pull_and_grade(&[]);
    let pushed = school.push(&[]).exits(0).json();
    assert_eq!(pushed["assignments"][0]["students"][1]["grade"], "7");
    assert_eq!(school.marks([ANA, DAN]), [Some(7.0), Some(4.0)]);

    let school = School::with(scale(&["Not yet", "Fair", "Good"])).unwrap();
    school.pull_and_grade(&[]);
    school.push(&[]).exits(1).prints("scale of 1-3");
    school.grade(&["--scale", "1-3"]);
    school.push(&[]).exits(0);
    assert_eq!(school.marks([ANA, DAN]), [Some(3.0), Some(2.0)]);
}

#[test]
fn each_member_of_a_group_gets_her_own_mark() {
    let Some(school) = School::with(Assignment::for_groups("suma")) else {
        return;
    };
    school.pull().exits(0);
    appeal(&school, "Dan Născocit,60,Did less\nIon Lipsă,30,Oral");
    school.push(&[]).exits(0);
    let marks = school.marks([ANA, DAN, EVA, ION]);
    assert_eq!(marks, [Some(10.0), Some(6.0), Some(2.5), Some(3.0)]);
    assert!(!school.comment(ANA).contains("Did less"));
}

#[test]
fn a_workflow_keeps_its_states_and_its_unseen_comments() {
    let Some(school) = usual() else { return };
    school.there(|it| {
        it.workflow = true;
        it.flags_of(ANA).workflow_state = "released".into();
        it.flags_of(DAN).workflow_state = "inmarking".into();
        it.grade_by_hand(DAN, 5.0, "<p>Unseen</p>");
    });
    assert_eq!(
        states(&school.push(&["--notify"]).exits(1)),
        ["sent", "asks", "sent", "held"]
    );
    assert_eq!(school.comment(DAN), "<p>Unseen</p>");
    let seen = school.there(|it| [ANA, EVA].map(|user| it.gradebook_mark(user)));
    assert_eq!(seen, [Some(10.0), None]);
    assert_eq!(school.site.moodle().notifications.len(), 1);

    assert_eq!(states(&school.push(&[])), ["same", "asks", "same", "held"]);
    appeal(&school, "Éva Példa,40,");
    assert_eq!(states(&school.push(&[]))[2], "sent");
    assert_eq!(school.marks([EVA]), [Some(4.0)]);
}

#[test]
fn a_grade_that_moodle_would_drop_or_has_dropped_is_not_sent() {
    let Some(mut school) = usual() else { return };
    school.there(|it| {
        it.locked.insert(ANA);
        it.overridden.insert(DAN, 7.0);
    });
    assert_eq!(
        states(&school.push(&["--dry-run"])),
        ["held", "held", "ready", "held"]
    );

    school.there(|it| it.grading = Grading::Points(5));
    school.push(&[]).exits(2).complains("maximum grade");
    school.there(|it| (it.grading, it.rubric) = (Grading::Points(10), true));
    school.push(&[]).exits(2).complains("rubric");
    assert_eq!(writes(&school), 0);

    // Moodle does not tell her of the rubric.
    school.token = school.site.moodle().user(ASIST).token.clone();
    let pushed = school.push(&[]).exits(1).prints("did not take the grade");
    assert_eq!(states(&pushed), ["held", "held", "failed", "held"]);
}

#[test]
fn a_mark_for_older_work_or_an_older_date_is_held() {
    let Some(school) = usual() else { return };
    school.there(|it| {
        it.attempt(Owner::User(ANA)).time += 60;
        it.flags_of(DAN).extension = DUE + 9 * DAY;
        it.attempts.push(solution(Owner::User(ION), DUE, RIGHT));
    });
    let pushed = school.push(&[]).exits(1).prints("Fetch again");
    assert_eq!(states(&pushed), ["held", "held", "sent", "held"]);
}

#[test]
fn a_reopened_students_mark_goes_to_the_attempt_that_was_graded() {
    let Some(school) = usual() else { return };
    school.there(|it| it.reopen(Owner::User(ANA)));
    school.push(&[]).exits(0).prints("earlier attempt");
    let grade = school.there(|it| it.grade_of(ANA).unwrap().clone());
    assert_eq!((grade.attempt, grade.mark), (0, Mark::Given(10.0)));
}

#[test]
fn feedback_that_is_turned_off_is_not_sent() {
    let Some(school) = usual() else { return };
    school.there(|it| (it.feedback_files, it.feedback_comments) = (false, false));
    school.push(&[]).exits(0).prints("turn on “Feedback files”");
    assert!(school.site.moodle().requests_of(Kind::Upload).is_empty());
    appeal(&school, "Dan Născocit,80,");
    school.push(&[]).exits(0);
    assert_eq!(school.marks([DAN]), [Some(8.0)]);
}

#[test]
fn a_push_that_is_cut_off_can_be_repeated() {
    for (kind, applied) in [
        (Kind::Write, true),
        (Kind::Write, false),
        (Kind::Upload, true),
    ] {
        let Some(school) = usual() else { return };
        let after = 1;
        school.site.moodle().faults.cut = Some(Cut {
            kind,
            after,
            applied,
        });
        let first = states(&school.push(&["--notify"]));
        for (state, mark) in first.iter().zip(school.marks([ANA, DAN, EVA])) {
            assert_eq!(state == "sent", mark.is_some(), "{first:?}");
        }
        school.push(&["--notify"]).exits(0);
        assert_eq!(
            school.marks([ANA, DAN, EVA]),
            [Some(10.0), Some(5.0), Some(2.5)]
        );
        assert_eq!(school.comment(DAN).matches("out of").count(), 1);
        assert_eq!(school.site.moodle().notifications.len(), 3);
    }
}

#[test]
fn a_mark_that_waits_for_points_by_hand_is_never_sent() {
    let Some(school) = usual() else { return };
    let manifest = "format_version = 1\nname = 'suma'\n[[group]]\npoints = 80\ntests = [{ file = '*.in' }]\n\
                    [[group]]\nname = 'style'\npoints = 20\nmanual = true\n";
    school.desk.write("suma/problem.toml", manifest);
    school
        .desk
        .write("style.csv", "student,group,points\nAna Fictiv,style,10\n");
    school.grade(&["--adjust", "style.csv"]);
    assert_eq!(
        states(&school.push(&[]).exits(1)),
        ["sent", "held", "held", "held"]
    );
    assert_eq!(school.marks([ANA, DAN]), [Some(9.0), None]);
}

#[test]
fn what_a_colleague_does_during_a_push_stays() {
    let Some(school) = usual() else { return };
    school.there(|it| {
        it.workflow = true;
        it.flags_of(ANA).workflow_state = "readyforrelease".into();
    });
    school.site.moodle().faults.meanwhile = Some(|moodle| {
        let assignment = moodle.assignment("suma");
        assignment.flags_of(ANA).workflow_state = "released".into();
        assignment.grade_by_hand(DAN, 3.0, "<p>Mine</p>");
    });
    school.push(&[]).exits(1).prints("has just changed");
    assert_eq!(
        school.there(|it| it.flags_of(ANA).workflow_state.clone()),
        "released"
    );
    assert_eq!(school.marks([DAN, EVA]), [Some(3.0), Some(2.5)]);
    assert_eq!(school.comment(DAN), "<p>Mine</p>");
}

#[test]
fn a_comment_without_markup_and_a_large_file_are_kept_whole() {
    let Some(school) = usual() else { return };
    let large = File::new("big.pdf", vec![b'x'; 3 << 20]);
    school.there(|it| it.grade_by_hand(EVA, 2.5, "if a<b\nthen").files = vec![large]);
    school.push(&[]).exits(0).prints("big.pdf");
    let comment = school.comment(EVA);
    assert!(
        comment.starts_with("<p>if a&lt;b<br>then</p>") && comment.contains("25 out of"),
        "{comment}"
    );
    assert_eq!(file_names(&school, EVA), ["big.pdf"]);
}

#[test]
fn points_that_were_set_for_earlier_work_are_held() {
    let Some(school) = usual() else { return };
    appeal(&school, "Ion Lipsă,10,Nothing sent");
    school.there(|it| {
        it.attempts.push(solution(Owner::User(ION), DUE, RIGHT));
        it.attempt(Owner::User(EVA)).files = vec![File::new("tema.pdf", "%PDF")];
    });
    school.pull_and_grade(&["--adjust", "appeals.csv"]);
    let pushed = school
        .push(&[])
        .exits(1)
        .prints("since you decided")
        .prints("tema.pdf");
    assert_eq!(states(&pushed), ["sent", "sent", "held", "held"]);
}
