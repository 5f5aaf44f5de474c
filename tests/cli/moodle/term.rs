//! `moodle =` in a term's file.

use super::School;
use super::stand_in::*;

fn write_term(school: &School, addresses: &[&str]) {
    let mut term =
        "format_version = 1\nroster = 'list.txt'\nscale = '1-10'\nmissing = 1\n".to_owned();
    for (week, address) in (1..).zip(addresses) {
        term += &format!(
            "[[assignment]]\nname = 'Week {week}'\nproblems = ['suma']\nmoodle = '{address}'\n"
        );
    }
    school.desk.write("gradebook.toml", term);
    school.desk.write(
        "list.txt",
        "Fictiv Ana\nNăscocit Dan\nPélda Éva\nLipsă Ion\n",
    );
}

#[test]
fn a_term_is_fetched_only_when_asked_and_sent_whole() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let blind = school.site.add_assignment(Assignment {
        blind: true,
        ..Assignment::usual("blind")
    });
    write_term(&school, &[&school.address, &blind]);
    let gradebook = || {
        let arguments = [
            "gradebook",
            "gradebook.toml",
            "--out",
            "results",
            "--format",
            "json",
        ];
        school.desk.run(&arguments).exits(0)
    };
    gradebook().complains("cairn moodle pull gradebook.toml");
    assert!(school.site.moodle().requests.is_empty());

    school.moodle(&["pull", "gradebook.toml"]).exits(0);
    let requests = school.site.moodle().requests.len();
    let term = gradebook().complains("is marked blind").json();
    assert_eq!(school.site.moodle().requests.len(), requests);
    assert_eq!(term["students"].as_array().unwrap().len(), 4);
    let dans = &term["students"][1]["assignments"];
    assert_eq!(
        (&dans[0]["mark"], &dans[1]["state"]),
        (&5.5.into(), &"open".into())
    );

    school.push(&[]).exits(0);
    assert_eq!(school.marks([ANA, DAN, ION]), [Some(10.0), Some(5.5), None]);
    assert_eq!(
        school.site.moodle().assignment("blind").mark_of(DAN),
        Some(5.5)
    );
}

#[test]
fn one_token_never_goes_to_two_sites() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let other = StandIn::start();
    let elsewhere = other.add_assignment(Assignment::usual("suma"));
    write_term(&school, &[&school.address, &elsewhere]);
    school
        .moodle(&["pull", "gradebook.toml"])
        .exits(2)
        .complains("several sites");
    assert!(other.moodle().requests.is_empty());
}

#[test]
fn a_scale_of_words_has_bands_of_its_own() {
    let Some(school) = School::with(Assignment {
        grading: Grading::scale(&["Not yet", "Fair", "Good", "Very good"]),
        ..Assignment::usual("suma")
    }) else {
        return;
    };
    write_term(&school, &[&school.address]);
    let term = std::fs::read_to_string(school.desk.path("gradebook.toml")).unwrap();
    school
        .desk
        .write("gradebook.toml", term + "moodle_bands = '40=2, 70=3, 90=4'");
    school.moodle(&["pull", "gradebook.toml"]).exits(0);
    school
        .desk
        .run(&["gradebook", "gradebook.toml", "--out", "results"])
        .exits(0);
    school.push(&[]).exits(0);
    assert_eq!(
        school.marks([ANA, DAN, EVA]),
        [Some(4.0), Some(2.0), Some(1.0)]
    );
}
