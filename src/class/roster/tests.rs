//! Reading and joining rosters. Filling them in is tested through the binary.

use proptest::prelude::*;

use super::*;
use crate::class::enrol::enrol;
use crate::class::{Class, Origin, Sender, Sent};
use crate::model::{Skipped, Text, Verdict};

fn parse(bytes: impl AsRef<[u8]>) -> Result<Roster> {
    Roster::recognise(Path::new("roster.csv"), Table::parse(bytes.as_ref())?)
}

/// `Ana Pop#7` has the id 7.
fn student(written: &str) -> Student {
    let (name, id) = written.split_once('#').unwrap_or((written, ""));
    Student::new(name, (!id.is_empty()).then(|| id.into()))
}

fn class(written: &[&str]) -> Vec<Student> {
    written.iter().copied().map(student).collect()
}

#[derive(Debug)]
struct Identified {
    /// For each sender, the students who get that work.
    students: Vec<Student>,
    absent: Vec<Student>,
    warnings: Vec<String>,
}

impl Roster {
    fn identify(self, found: &[Student], origin: Origin) -> Identified {
        let sender = |(at, student): (usize, &Student)| {
            let origin = if student.id.is_some() {
                origin
            } else {
                Origin::Typed
            };
            let file = Skipped {
                path: at.to_string(),
                reason: Text::default(),
            };
            Sender::new(
                Person::new(student.clone()),
                origin,
                String::new(),
                vec![Sent::Unusable(Verdict::NotSubmitted, file)],
            )
        };
        let mut class = Class {
            senders: found.iter().enumerate().map(sender).collect(),
            ..Class::default()
        };
        let notes = self.table.notes.clone();
        enrol(self, &mut class, 1, &HashMap::new());
        let facts = class.questions.iter().map(|it| &it.fact);
        let warnings = notes.iter().chain(facts).map(|it| it.en.clone()).collect();
        let (mut sent, absent): (Vec<_>, Vec<_>) =
            class.senders.iter().partition(|it| it.has_sent());
        sent.sort_by_key(|it| it.work[0].without_program(it.student(), 0).source);
        let [students, absent] =
            [sent, absent].map(|all| all.into_iter().map(|it| it.student().clone()).collect());
        Identified {
            students,
            absent,
            warnings,
        }
    }
}

fn listed(bytes: impl AsRef<[u8]>) -> Vec<Student> {
    parse(bytes).unwrap().identify(&[], Origin::Typed).absent
}

fn join(roster: &str, found: &[&str]) -> Identified {
    parse(roster)
        .unwrap()
        .identify(&class(found), Origin::Platform)
}

#[test]
fn a_file_name_that_holds_one_name_of_the_roster_is_that_students() {
    let roster = "Ana Pop\nVlad Albu\nIon Rusu\nAna Maria Pop";
    let joined = join(
        roster,
        &["suma - Vlad Albu", "PopAna9A", "tema2_rusu_ion (1)"],
    );
    assert_eq!(
        joined.students,
        class(&["Vlad Albu", "Ana Pop", "Ion Rusu"])
    );
    for doubtful in ["Ion Rusu si Vlad Albu", "Pop_Ana_Maria_9A"] {
        let joined = join(roster, &[doubtful]);
        assert_eq!(joined.students, class(&[doubtful]));
        assert!(joined.warnings[0].contains("fits rows"));
    }
}

#[test]
fn a_slip_in_a_name_suggests_the_row() {
    let joined = join("Dan Voicu\nAna Pop", &["Ana Popp", "Zed"]);
    assert!(joined.warnings[0].ends_with("It may be \"Ana Pop\" in row 2, who sent nothing."));
    assert!(joined.warnings[1].ends_with("is not on the roster."));
}

#[test]
fn a_moodle_group_is_its_members_whatever_the_column_is_called() {
    let join = |group: &str, found: &[&str]| {
        let rows = format!(
            "Identifier,Full name,Csoport\nParticipant 11,Ana Pop,{group}\nParticipant 12,Ion Rău,Otter\nParticipant 13,Dan Rus,{group}"
        );
        parse(rows).unwrap().identify(&class(found), Origin::Moodle)
    };
    let joined = join("Lynx", &["Lynx#12", "Otter#13"]);
    assert_eq!(
        joined.students,
        class(&["Ana Pop#11", "Dan Rus#13", "Ion Rău#12"])
    );
    assert!(joined.warnings.is_empty());
    let joined = join("", &["Lynx#12", "Otter#13"]);
    assert_eq!(joined.students, class(&["Lynx#12", "Ion Rău#12"]));
}

#[test]
fn typing_another_groups_name_does_not_join_it() {
    let rows = "Identifier,Full name,Group,Online text\nParticipant 1,Ana Pop,Lynx,\n\
        Participant 2,Ion Rău,Otter,Lynx\nParticipant 3,Dan Rus,Puma,Lynx";
    let joined = (parse(rows).unwrap()).identify(&class(&["Lynx#7", "Otter#8"]), Origin::Moodle);
    assert_eq!(joined.students, class(&["Ana Pop#1", "Ion Rău#2"]));
    assert_eq!(joined.absent, class(&["Dan Rus#3"]));
}

#[test]
fn a_long_id_may_start_a_files_name() {
    let roster = "Name,ID\nAna Pop,apop@example.org\nIon Rău,101\nDan Rus,20260001";
    let doubtful = ["101_tema", "20260001 Ana Pop"];
    assert_eq!(join(roster, &doubtful).students, class(&doubtful));
    let joined = join(roster, &["apop@example.org_1_handin"]);
    assert_eq!(joined.students, class(&["Ana Pop#apop@example.org"]));
}

#[test]
fn a_row_that_is_repeated_with_its_id_is_one_student() {
    assert_eq!(
        listed("Name,ID\nAna,1\nIon,2\nAna,1"),
        class(&["Ana#1", "Ion#2"])
    );
}

#[test]
fn a_name_that_lost_letters_gets_them_back() {
    assert_eq!(
        join("?erban Ion", &["Ion Șerban"]).students,
        class(&["Șerban Ion"])
    );
}

#[test]
fn a_list_of_names_reads_the_same_in_every_form() {
    for text in [
        "Ana Pop\nIon Rău",
        "\u{feff}Name\r\n\r\n Ana\u{a0} Pop \r\nIon Ra\u{306}u\r\n",
        "Clasa a IX-a B\n\n1. Ana Pop\n2) Ion Rău\n",
        "Ana,Pop\nIon,Rău\n",
        "```\nAna Pop\n---\nIon Rău\n```\n",
        "Name\nAna Pop\nIon, Rău\n",
        "1;Ana Pop;9,50;prezent\n2;Ion Rău;10;absent\n",
        "Catalog, 2026\n;;\nNr. crt.;NUME;Prenume\n1;Pop;Ana\n2;Rău;Ion\n3;;\n",
        "sep=|\nSurname|Name\nPop|Ana\nRău|Ion\n",
        "\tNumele și prenumele\tEmail\n\tAna Pop\ta@example.org\n\tIon Rău\n",
    ] {
        assert_eq!(listed(text), class(&["Ana Pop", "Ion Rău"]), "{text:?}");
    }
    assert_eq!(listed(b"Ion R\xE3u"), class(&["Ion Rău"]));
    assert_eq!(listed("s01\ns02"), class(&["s01", "s02"]));
}

#[test]
fn ids_are_read_from_every_kind_of_roster() {
    for (platform, text) in [
        ("List", "101,Ana Pop\n102,Ion Rău"),
        ("List", "Student ID,Name\n101.0,Ana Pop\n102.0,Ion Rău"),
        (
            "Canvas",
            "Student,ID,Section,a\n,,,Manual Posting\n  Points Possible,,,10\n\
             Ana Pop,101\nIon Rău,102\n\"Student, Test\",9",
        ),
        (
            "Moodle",
            "Identifier,Full name,Grade\nParticipant 101,Ana Pop\nParticipant 102,Ion Rău",
        ),
        (
            "Moodle",
            "Titel\nID;Person;Status;Bewertung;Bestwertung;Offen;Abgabe;Datum\n\
             Teilnehmer/in101;Ana Pop;-;;10,00;Ja;-;-\nTeilnehmer/in102;Ion Rău;-;7;10,00;Ja;-;-",
        ),
    ] {
        let form = format!("{:?}", parse(text).unwrap().form);
        assert!(form.starts_with(platform), "{text}");
        assert_eq!(listed(text), class(&["Ana Pop#101", "Ion Rău#102"]));
    }
}

#[test]
fn a_workbook_gives_its_first_sheet_with_whole_numbers_as_ids() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet();
    let sheet = workbook.add_worksheet().set_name("9B").unwrap();
    sheet.write(0, 0, "Pupils of 2026").unwrap();
    sheet.write_row(2, 1, ["ID", "Name"]).unwrap();
    sheet.write(900_000, 1, 20_260_001).unwrap();
    sheet.write(900_000, 2, "Ana Pop").unwrap();
    workbook.add_worksheet().write(0, 0, "Ion Rău").unwrap();
    let joined = (parse(workbook.save_to_buffer().unwrap()).unwrap()).identify(&[], Origin::Typed);
    assert_eq!(joined.absent, class(&["Ana Pop#20260001"]));
    assert!(joined.warnings[0].contains("\"9B\""));
}

#[test]
fn faults_are_named_with_their_row() {
    for (text, fault) in [
        ("Name\n", "names no students"),
        ("Name,ID\nAna,1\n\n\nIon,1\n", "rows 2 and 5 both have"),
        ("Name,ID\n,1\n", "row 2 has an id but no name"),
        ("Ana\n\"Ion\nDan\n", "row 2 opens a quotation mark"),
        ("Student,ID,Section\nPop, Ana,1,B\n", "row 2 has more cells"),
        (
            "Identifier,Grade\nParticipant 1\nAna\n",
            "row 3 has \"Ana\"",
        ),
        (
            "Identifier,Grade\n-,points\nParticipant 1",
            "row 2 has \"-\"",
        ),
        ("PK\x03\x04", "not an XLSX workbook"),
        (&"Ana\n".repeat(10_001), "more than 10000 rows"),
        (&"a,".repeat(1_001), "more than 1000 columns"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_name_matches_however_it_is_spelled() {
    for name in ["Ștefan-Ion Țuț", "Țuț V. Ștefan Ion", "?tefan Ion ?u?"] {
        for spelling in [
            "ŞTEFAN ION ŢUŢ",
            "tut_stefan_ion",
            "ion.stefan.tut",
            "tutstefanion",
        ] {
            let joined = join(&format!("{name}\nIon Țuț"), &[spelling]);
            assert_eq!(joined.students, class(&[name]), "{spelling}");
            assert_eq!(joined.absent, class(&["Ion Țuț"]));
            assert!(joined.warnings.is_empty());
        }
    }
}

#[test]
fn ids_come_before_names() {
    let roster = "Student,ID,Section\nAna Pop,1\nAna Pop,2\nIon Rău,3";
    let joined = join(roster, &["popana#2", "Ion Rău#4"]);
    let expected = class(&["Ana Pop#2", "Ion Rău#4"]);
    assert_eq!(joined.students, expected);
    assert_eq!(joined.absent, class(&["Ana Pop#1", "Ion Rău#3"]));
    assert!(joined.warnings[0].contains("row 4 has that name with another id"));

    let joined = join("Name,ID\nAna Pop,A17", &["popana#2"]);
    assert_eq!(joined.students, class(&["Ana Pop#A17"]));

    let joined = join("Name,ID\nAna Pop,2", &["Anca#2"]);
    assert_eq!(joined.students, class(&["Anca#2"]));
    assert!(joined.warnings[0].contains("gives another name"));
}

#[test]
fn late_work_is_told_whose_mark_the_row_gets() {
    let joined = join("Name,ID\nAna Pop,2", &["popana#2", "ana_pop"]);
    assert_eq!(joined.students, class(&["Ana Pop#2", "ana_pop"]));
    assert!(joined.warnings[0].contains("that row gets the mark of \"popana\" (id 2)"));
}

#[test]
fn doubt_is_a_warning_and_no_match() {
    for (roster, found, warning) in [
        ("Ana Pop\nPop Ana", &["ana_pop"][..], "fits rows 1, 2"),
        ("Ana Pop", &["ana_pop", "popana"], "so does \"popana\""),
        ("Ana Pop", &["Ana"], "not on the roster"),
        ("Elev 1 12", &["Elev 11 2"], "not on the roster"),
        ("Name,ID\nAna,1\nIon,2", &["Ion#1"], "the name of row 3"),
    ] {
        let joined = join(roster, found);
        assert_eq!(joined.students, class(found));
        assert!(joined.warnings[0].contains(warning), "{joined:?}");
    }
    let namesakes = Vec::from_iter(listed("Ana Pop\nAna Pop").iter().map(Student::full_name));
    assert_eq!(namesakes, ["Ana Pop", "Ana Pop (row 2)"]);
}

proptest! {
    #![proptest_config(crate::base::seeded::config(1))]

    #[test]
    fn distinct_students_stay_distinct(
        header in "Name,ID|Student,ID,Section",
        listed in prop::collection::vec("(Ana|Ană|Pop) (Ana|Pop)", 1..4),
        found in prop::collection::hash_set("(Ana|ana|Pop)[ _](Ana|Pop)(#[0-4])?", 0..6),
    ) {
        let rows = listed.iter().enumerate().map(|(id, name)| format!("\n{name},{id}"));
        let found: Vec<_> = found.iter().map(String::as_str).collect();
        let joined = join(&(header + &rows.collect::<String>()), &found);
        let all: std::collections::HashSet<_> = joined.students.iter().chain(&joined.absent).collect();
        prop_assert_eq!(all.len(), found.len() + joined.absent.len());
    }

    #[test]
    fn any_text_is_refused_or_gives_named_students(
        text in "(Student|ID|Section|Name|Participant 1|Points Possible|10|ș|[,;\"\n ?]){0,30}",
    ) {
        if let Ok(roster) = parse(text) {
            let absent = roster.identify(&[], Origin::Typed).absent;
            prop_assert!(absent.iter().all(|student| !student.name.is_empty()));
        }
    }
}
