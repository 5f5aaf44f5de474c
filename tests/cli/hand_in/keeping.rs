//! What is on the disk when the server is gone, and what it makes of the disk when it is back.

use super::*;

const TRY: &str = "week-1/hand-ins/Ana Pop/double-1/double.c";

fn database(desk: &Desk) -> rusqlite::Connection {
    rusqlite::Connection::open(desk.path(".cairn-class/contest.db")).unwrap()
}

fn count(desk: &Desk, query: &str) -> u32 {
    database(desk)
        .query_row(query, [], |row| row.get(0))
        .unwrap()
}

#[test]
fn an_acknowledged_try_is_graded_though_the_server_is_killed_at_once() {
    let desk = term(&[assignment("Week 1", "")]);
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    let id = send(&ana, FIRST, &partly_right());
    drop(server);
    assert_eq!(fs::read_to_string(desk.path(TRY)).unwrap(), partly_right());
    assert_eq!(first_mark(&gradebook(&desk), ANA), 40);
    let server = open(&desk);
    assert_eq!(ana.at(server.url()).result(id)["score"], 40);
}

#[test]
fn nothing_is_judged_twice_even_with_starter_files() {
    let rules = "starter = ['twice.h']\nfeedback = 'examples'";
    let desk = term(&[assignment("Week 1", rules)]);
    desk.write("twice.h", "static int twice(int n) { return 2 * n; }\n");
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    let body = r#"int n; scanf("%d", &n); printf("%d\n", twice(n));"#;
    let with_starter = crate::programs::c_main("#include \"twice.h\"\n", body);
    send(&ana, FIRST, "int main( {");
    send(&ana, FIRST, &with_starter);
    let pasted = right().replace('\n', "\r\n");
    let fields = [("source", &*pasted), ("language", "c")];
    dan.form(&format!("/problems/{FIRST}"), &fields).is(303);
    until(|| count(&desk, "SELECT sum(is_recorded) FROM hand_ins") == 3);
    drop(server);
    // Only the term's record can spare the runs now.
    fs::remove_dir_all(desk.path("cache")).unwrap();
    let book = gradebook(&desk);
    assert_eq!([ANA, DAN].map(|it| first_mark(&book, it)), [100, 100]);
    let work = &book["assignments"][0]["work"];
    assert!(work["compiled"] == 0 && work["tests_run"] == 0, "{work}");
}

#[test]
fn the_folder_and_the_database_each_restore_the_other() {
    let desk = term(&[assignment("Week 1", "tries = 3")]);
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    ana.result(send(&ana, FIRST, &right()));
    dan.result(send(&dan, FIRST, &partly_right()));
    drop(server);
    fs::remove_dir_all(desk.path("week-1")).unwrap();
    drop(open(&desk));
    assert_eq!(listed(&desk), json!([[ANA, [1]], [DAN, [1]]]));

    desk.write("week-1/hand-ins/hand-ins.json", "{ \"format");
    drop(open(&desk));
    assert_eq!(listed(&desk), json!([[ANA, [1]], [DAN, [1]]]));

    fs::remove_dir_all(desk.path(".cairn-class")).unwrap();
    desk.write("class.csv", ROSTER.replace("8,Dan Rusu,9A\n", ""));
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    until(|| standing(&ana)["best"] == 100);
    assert_eq!(standing(&ana)["tries_left"], 2);
    send(&ana, FIRST, &partly_right());
    assert_eq!(listed(&desk), json!([[ANA, [1, 2]], [DAN, [1]]]));
    assert_eq!(fs::read_to_string(desk.path(TRY)).unwrap(), right());
}

#[test]
fn a_try_that_cannot_reach_the_folder_is_not_acknowledged_and_follows_later() {
    let desk = term(&[assignment("Week 1", "")]);
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    let in_the_way = "week-1/hand-ins/Ana Pop";
    desk.write(in_the_way, "");
    try_send(&ana, FIRST, &right()).refuses(503, "not_delivered");
    fs::remove_file(desk.path(in_the_way)).unwrap();
    until(|| listed(&desk) == json!([[ANA, [1]]]));
}

#[test]
fn a_start_makes_no_tests_of_old_assignments_unless_they_have_changed() {
    let old = format!("deadline = {}", at(-30 * DAY));
    let desk = term(&[
        assignment("Week 1", &old),
        assignment("Week 2", &old),
        assignment("Week 3", ""),
    ]);
    let server = open(&desk);
    let prepared = "SELECT count(stamp) FROM problems";
    until(|| count(&desk, prepared) > 0);
    let ana = log_in(&server, ANA);
    assert_eq!(assignments(&ana).as_array().unwrap().len(), 3);
    assert_eq!(count(&desk, prepared), 1);
    ana.result(send(&ana, FIRST, &right()));
    drop(server);

    desk.write("double/small-test.ok", "0\n");
    let server = open(&desk);
    let ana = ana.at(server.url());
    until(|| standing(&ana)["best"] == 60);
}

#[test]
fn namesakes_and_a_zip_of_answers_reach_the_gradebook() {
    let desk = term(&[assignment("Week 1", "").replace("double", "sums")]);
    desk.problem("sums", "kind = 'output-only'", &[("1 2", "3")]);
    desk.write("class.csv", "Name,Class\nAna Pop,9A\nAna Pop,9B\n");
    let server = open(&desk);
    for (name, answer) in [("Ana Pop (9A)", "3"), ("Ana Pop (9B)", "4")] {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file("1.out", zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, answer.as_bytes()).unwrap();
        let bytes = zip.finish().unwrap().into_inner();
        let student = log_in(&server, name);
        student.upload_to("week-1.sums", "mine.zip", &bytes).is(303);
    }
    drop(server);
    assert!(
        desk.path("week-1/hand-ins/Ana Pop (9A)/sums-1/sums.zip")
            .exists()
    );
    let book = gradebook(&desk);
    let marks = [0, 1].map(|at| book["students"][at]["assignments"][0]["mark"].clone());
    assert_eq!(marks, [100, 0], "{book}");
}
