use super::*;
use crate::language::Languages;

/// Each file is given as `path` or `path=content`.
fn table(problems: &[&str], paths: &[&str], files: &[&str]) -> Vec<String> {
    let desk = tempfile::tempdir().unwrap();
    for file in files {
        let (name, content) = file.split_once('=').unwrap_or((file, "int main() {}"));
        let path = desk.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let languages = Languages::load(None).unwrap();
    let options = Options {
        problems: &Vec::from_iter(problems.iter().map(|name| name.to_string())),
        ..Options::new(&languages)
    };
    let paths = Vec::from_iter(paths.iter().map(|path| desk.path().join(path)));
    let class = collect(&paths, &options).unwrap();
    let mut rows = Vec::new();
    for sender in &class.senders {
        for (problem, sent) in sender.work.iter().enumerate() {
            let what = match sent.to_build().next() {
                Some(program) => {
                    Vec::from_iter(program.files.iter().map(|file| &*file.name)).join("+")
                }
                None => sent
                    .without_program(sender.student(), problem)
                    .verdict
                    .code()
                    .into(),
            };
            rows.push(format!("{} {problem} {what}", sender.student().full_name()));
        }
    }
    rows.sort();
    rows
}

#[test]
fn a_student_without_a_program_has_a_row() {
    let files = [
        "c/ana/a.c",
        "c/bob.docx",
        "c/dan/a.exe",
        "c/eva/.DS_Store",
        "c/ion.zip",
        "c/list.csv",
    ];
    let expected = ["ana 0 a.c", "bob 0 NS", "dan 0 NS", "eva 0 NS", "ion 0 JE"];
    assert_eq!(table(&[], &["c"], &files), expected);
}

#[test]
fn files_go_to_the_problem_that_they_name_or_read() {
    let files = [
        "c/ana/GRĂMADĂ/main.c",
        "c/ana/p2.py=open('joc.in')",
        "c/ion/gramada-any.c",
        "c/ion/joc.c",
    ];
    let expected = ["ana 0 main.c", "ana 1 p2.py", "ion 0 NS", "ion 1 joc.c"];
    assert_eq!(table(&["gramada", "joc"], &["c"], &files), expected);
}

#[test]
fn among_whole_programs_the_last_name_wins() {
    let files = [
        "c/ana/sol.c",
        "c/ana/sol2.c",
        "c/dan/a.py=print(0)",
        "c/dan/b.py=include = int()",
        "c/ion/a.pas=begin end.",
        "c/ion/b.pas={$include x} begin include(s, 1) end.",
    ];
    let expected = ["ana 0 sol2.c", "dan 0 b.py", "ion 0 b.pas"];
    assert_eq!(table(&["p"], &["c"], &files), expected);
}

#[test]
fn a_student_is_joined_across_problems() {
    let problems = ["gramada", "joc"];
    let files = ["c/gramada/ana.c", "c/gramada/ion.c", "c/joc/ana.c"];
    let expected = ["ana 0 ana.c", "ana 1 ana.c", "ion 0 ion.c", "ion 1 NS"];
    assert_eq!(table(&problems, &["c"], &files), expected);
    assert_eq!(table(&problems, &["c/gramada", "c/joc"], &files), expected);
    let flat = table(&problems, &["c"], &["c/ana_gramada.c", "c/joc_ana.c"]);
    assert_eq!(flat, ["ana 0 ana_gramada.c", "ana 1 joc_ana.c"]);
}

#[test]
fn one_nameless_file_does_not_swallow_a_class() {
    let files = ["c/w/p.c", "c/w/p_a.c", "c/w/p_b.c", "c/w/p_c.c"];
    assert_eq!(table(&["p"], &["c"], &files).len(), 4);
}

#[test]
fn a_program_keeps_the_files_that_it_uses() {
    let files = [
        "c/a/run.py=from util import f",
        "c/a/util.py=def f(): pass",
        "c/b/Main.java=class Main { void main() { new Z(); } }",
        "c/b/Z.java=class Z {}",
        "c/c/a.pas=uses crt,\n Zu; begin end.",
        "c/c/zu.pas=unit zu;",
        "c/d.c=#include \"common.h\"\n#include \"../a/util.py\"",
        "c/common.h=",
    ];
    let expected = [
        "a 0 run.py+util.py",
        "b 0 Main.java+Z.java",
        "c 0 a.pas+zu.pas",
        "d 0 d.c+common.h",
    ];
    assert_eq!(table(&[], &["c"], &files), expected);
}

#[test]
fn folders_of_classes_hold_the_students() {
    let flat = ["c/9A/ana.c", "c/9A/dan.c", "c/9B/ion.c", "c/eva.c"];
    let expected = ["ana 0 ana.c", "dan 0 dan.c", "eva 0 eva.c", "ion 0 ion.c"];
    assert_eq!(table(&["p"], &["c"], &flat), expected);
    let nested = [
        "c/Clasa 9/Grupa 1/ana/p.c",
        "c/Clasa 9/Grupa 2/dan/p/main.c",
        "c/X B/ion/a.c",
        "c/X B/eva.docx",
    ];
    let expected = ["ana 0 p.c", "dan 0 main.c", "eva 0 NS", "ion 0 a.c"];
    assert_eq!(table(&["p"], &["c"], &nested), expected);
    let late = [
        "c/Ana_1_assignsubmission_file/p.c",
        "c/9B/dan.c",
        "c/9B/ion.c",
    ];
    let expected = ["Ana 0 p.c", "dan 0 dan.c", "ion 0 ion.c"];
    assert_eq!(table(&["p"], &["c"], &late), expected);
}

#[test]
fn namesakes_in_two_classes_stay_apart() {
    let files = ["c/p/9A/ana.c", "c/q/9a/ana.c", "c/q/9B/ana.c"];
    let expected = [
        "ana (9A) 0 ana.c",
        "ana (9A) 1 ana.c",
        "ana (9B) 0 NS",
        "ana (9B) 1 ana.c",
    ];
    assert_eq!(table(&["p", "q"], &["c"], &files), expected);
}

#[test]
fn a_desk_or_a_team_may_be_named_like_a_class() {
    let files = ["c/5A/p.c", "c/5A/p_old.c", "c/group 2/p/main.c"];
    assert_eq!(
        table(&["p"], &["c"], &files),
        ["5A 0 p.c", "group 2 0 main.c"]
    );
}

#[test]
fn a_stray_main_or_project_does_not_swallow_a_small_class() {
    let graded = |files: &[&str]| {
        let rows = table(&["p"], &["c"], files).into_iter();
        let rows = rows.filter(|row| !row.ends_with("NS"));
        Vec::from_iter(rows.map(|row| row.split(' ').next().unwrap().to_owned()))
    };
    let project = ["c/main.c", "c/x.cbp", "c/ana.c", "c/dan.c"];
    assert_eq!(graded(&project), ["ana", "dan", "main"]);
    let signed = ["c/w/main.py", "c/w/ana_p.c", "c/w/dan_p.c"];
    assert_eq!(graded(&signed), ["ana_p", "dan_p", "main"]);
    let broken = [
        "c/w/main.py",
        "c/w/ana.c=#include <a>",
        "c/w/dan.c=#include <a>",
    ];
    assert_eq!(graded(&broken), ["ana", "dan", "main"]);
}

#[test]
fn one_students_files_stay_together() {
    for (files, expected) in [
        (
            &["c/ana/p/main.c", "c/ana/p/p.cbp", "c/ana/p/gen.c"][..],
            "ana 0 main.c",
        ),
        (
            &["c/ana/p.c", "c/ana/p_old.c", "c/ana/main (2).c"],
            "ana 0 p.c",
        ),
        (
            &["c/ana/main.py=import util", "c/ana/util.py="],
            "ana 0 main.py+util.py",
        ),
        (
            &[
                "c/ana/Main.java=class Main { void main() { new Z(); } }",
                "c/ana/Z.java=class Z {}",
            ],
            "ana 0 Main.java+Z.java",
        ),
    ] {
        assert_eq!(table(&["p"], &["c"], files), [expected]);
    }
}

#[test]
fn a_students_own_folders_do_not_rename_them() {
    for own in [
        "c/ana/Submitted files/dan/a.c",
        "c/ana/hw-submissions/hw-dan/a.c",
        "c/ana/tema_1_2024_final/a.c",
    ] {
        let rows = table(&["p"], &["c"], &[own, "c/dan/b.c", "c/eva/b.docx"]);
        assert_eq!(rows, ["ana 0 a.c", "dan 0 b.c", "eva 0 NS"], "{own}");
    }
    let photo = ["c/ana/a.c", "c/ana/x/img_1_2024_a.jpg", "c/dan/b.c"];
    assert_eq!(table(&["p"], &["c"], &photo), ["ana 0 a.c", "dan 0 b.c"]);
}

#[test]
fn a_download_keeps_its_names_beside_late_work() {
    let one = ["c/Submitted files/Ana/T/a.c", "c/ion.c"];
    assert_eq!(table(&["p"], &["c"], &one), ["Ana 0 a.c", "ion 0 ion.c"]);
    let wrapped = [
        "c/w/Submitted files/Ana/T/a.c",
        "c/w/Submitted files/Dan/T/a.c",
        "c/ion.c",
    ];
    let expected = ["Ana 0 a.c", "Dan 0 a.c", "ion 0 ion.c"];
    assert_eq!(table(&["p"], &["c"], &wrapped), expected);
}

#[test]
fn the_teachers_material_is_no_student() {
    let files = [
        "c/ana.c",
        "c/dan.c",
        "c/notes.docx",
        "c/Enunț p (2).pdf",
        "c/p.cbp",
        "c/teste/1.in",
        "c/ion notes.docx",
        "c/17.docx",
    ];
    let expected = ["17 0 NS", "ana 0 ana.c", "dan 0 dan.c", "ion notes 0 NS"];
    assert_eq!(table(&["p"], &["c"], &files), expected);
}

#[test]
fn nothing_that_a_student_types_names_an_owner() {
    let typed = [
        "x_7_assignsubmission_file_p.c",
        "popana_7_207797_p.c",
        "T_apop_attempt_2026-03-01-10-15-00_p.c",
        "Ana_7_assignsubmission_file/p.c",
        "Submitted files/Ana/p.c",
        "hw-submissions/hw-ana/p.c",
    ];
    let layouts = [
        [
            "Ana_7_assignsubmission_file_",
            "Eve_8_assignsubmission_file_",
        ],
        [
            "Ana_7_assignsubmission_file/",
            "Eve_8_assignsubmission_file/",
        ],
        ["ana_7_1001_", "eve_8_1002_"],
        [
            "T_ana_attempt_2026-03-01-10-15-00_",
            "T_eve_attempt_2026-03-01-10-15-00_",
        ],
        ["Submitted files/Ana/", "Submitted files/Eve/"],
        ["Ana/", "Eve/"],
    ];
    for [ana, eve] in layouts {
        for name in typed
            .iter()
            .filter(|name| eve.ends_with('/') || !name.contains('/'))
        {
            let rows = table(
                &["p"],
                &["c"],
                &[&format!("c/{ana}a.c"), &format!("c/{eve}{name}")],
            );
            let rows = Vec::from_iter(rows.iter().map(|row| row.to_lowercase()));
            assert!(
                rows.len() == 2 && rows[0] == "ana 0 a.c" && rows[1].starts_with("eve 0"),
                "{eve}{name}: {rows:?}"
            );
        }
    }
}

#[test]
fn canvas_has_anonymous_names_and_text_entries() {
    let files = [
        "c/LATE_anon_m4Kd9_207801_p.c",
        "c/anon_Qx7Tb_207797_p-1.c=#include \"a.h\"\nint main() {}",
        "c/anon_Qx7Tb_207798_a.h=",
        "c/anon_Zr21p_text.html=<body>\n<h1>T: Z</h1><p>print(1)</p>",
    ];
    let expected = [
        "anon_Qx7Tb 0 p.c+a.h",
        "anon_Zr21p 0 text.html",
        "anon_m4Kd9 0 p.c",
    ];
    assert_eq!(table(&["p"], &["c"], &files), expected);
}

#[test]
fn moodle_downloads_are_joined_by_name_and_never_by_id() {
    let files = [
        "p/Ana_1_assignsubmission_file/a.c",
        "p/Dan_2_assignsubmission_file/a.c",
        "q/Ana_2_assignsubmission_file/b.c",
    ];
    let expected = ["Ana 0 a.c", "Ana 1 b.c", "Dan 0 a.c", "Dan 1 NS"];
    assert_eq!(table(&["p", "q"], &["p", "q"], &files), expected);
}

#[test]
fn tests_scraps_and_libraries_are_not_the_program() {
    const SOLUTION: &str =
        "def add(a, b): return a + b\nif __name__ == '__main__':\n print(add(1, int(input())))";
    for (other, content) in [
        (
            "test_a.py",
            "from a import add\ndef test_add(): assert add(1, 2) == 3",
        ),
        (
            "z.py",
            "import unittest, a\nclass T(unittest.TestCase): pass\nunittest.main()",
        ),
        ("try_it.py", "from a import add\nassert add(1, 2) == 3"),
        ("zTest.py", "import a\nprint(a.add(1, 2))"),
        ("tempCodeRunnerFile.py", "print(add(1, int(input())))"),
        (
            "z.py",
            "import sys\nMOD = 7\n@cache(\n)\ndef f(n): print(n)",
        ),
        ("env/Scripts/main.py", "print(1)"),
        ("node_modules/main.js", "console.log(1)"),
    ] {
        let files = [
            &format!("c/ana/a.py={SOLUTION}"),
            &format!("c/ana/{other}={content}"),
            "c/ana/env/pyvenv.cfg=",
            "c/dan/a.c",
        ];
        assert_eq!(
            table(&["p"], &["c"], &files),
            ["ana 0 a.py", "dan 0 a.c"],
            "{other}"
        );
    }
}

#[test]
fn a_project_keeps_its_folders() {
    let files = [
        "c/a/src/main.cpp=#include \"../include/add.h\"\nint main() {}",
        "c/a/include/add.h=int add(int a);",
        "c/a/lib/sum.cpp=int add(int a) { return a; }",
        "c/b/main.py=from lib.io import read\nread()",
        "c/b/lib/__init__.py=",
        "c/b/lib/io.py=def read(): pass",
        "c/b/old/sys.py=",
        "c/c/app/App.java=class App { void main() { Calc.add(); } }",
        "c/c/util/Calc.java=class Calc { void main() {} }",
    ];
    let expected = [
        "a 0 main.cpp+add.h+lib/sum.cpp",
        "b 0 main.py+lib/__init__.py+lib/io.py",
        "c 0 App.java+util/Calc.java",
    ];
    assert_eq!(table(&["p"], &["c"], &files), expected);
}

#[test]
fn a_name_in_a_platforms_form_never_joins_a_typed_one() {
    for imitation in ["Ana_assignsubmission_file_p.c", "Submitted files/Ana/p.c"] {
        let files = ["c/Ana.c", "c/dan.c", &format!("c/{imitation}")];
        let rows = table(&["p"], &["c"], &files);
        let other = format!("Ana ({imitation}) 0 p.c");
        assert_eq!(rows.len(), 3);
        assert!(
            rows.contains(&"Ana (Ana.c) 0 Ana.c".into()) && rows.contains(&other),
            "{rows:?}"
        );
    }
}

#[test]
fn a_part_gets_the_name_and_the_place_that_its_compiler_expects() {
    let files = [
        "c/a/main.JAVA=class Main { void main() { new Adder(); } }",
        "c/a/adder (1).JAVA=public class Adder {}",
        "c/b/main.py=import util\nutil.f()",
        "c/b/util.PY=",
        "c/c/src/bin/p.rs=mod a; fn main() {}",
        "c/c/src/bin/a.rs=mod b;",
        "c/c/src/bin/a/b.rs=",
        "c/d/main.cpp=#include \"big.h\"\nint main() {}",
        "c/d/big.h=struct Big { Big(); };",
        "c/d/big.cpp=Big::Big() : n(0) {}",
    ];
    let expected = [
        "a 0 main.JAVA+Adder.java",
        "b 0 main.py+util.py",
        "c 0 p.rs+a.rs+a/b.rs",
        "d 0 main.cpp+big.h+big.cpp",
    ];
    assert_eq!(table(&["p"], &["c"], &files), expected);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 48, ..crate::base::seeded::config(2) })]

    /// Each file is graded or listed, and none is both.
    #[test]
    fn any_folder_is_accounted_for(
        names in proptest::collection::btree_set(
            "((ana|9A|p|Version 2|Submitted files|A_1_assignsubmission_file)/){0,3}(p|main|a_1_100_b|x)\\.(c|py|h|pdf)", 1..8),
        content in "(int main\\(\\) \\{\\}|import x\n|#include \"x.h\"\n|f\\(\\)\n){0,3}",
    ) {
        let desk = tempfile::tempdir().unwrap();
        for name in &names {
            let path = desk.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, &content).unwrap();
        }
        let languages = Languages::load(None).unwrap();
let options = Options {
            problems: &["p".into()],
            ..Options::new(&languages)
        };
        if let Ok(class) = collect(&[desk.path().into()], &options) {
            let graded: HashSet<String> = class.senders.iter().flat_map(|it| it.work[0].to_build().next()).flat_map(|it| it.paths.clone()).collect();
            let skipped: HashSet<String> = class.skipped(|_, _| true).into_iter().map(|it| it.path).collect();
            proptest::prop_assert!(names.iter().all(|name| graded.contains(name) != skipped.contains(name)));
        }
    }
}
