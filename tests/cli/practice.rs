//! A student on her own: `cairn run`, `cairn practice`, and the run box of the contest site.

use serde_json::{Value, json};

use crate::programs::{c, double_in_files, right};
use crate::serve::Server;
use crate::serve::client::Client;
use crate::serve::driver::Browser;
use crate::support::{Desk, Outcome};

const CONTROL_ENTER: &str = "\u{e009}\u{e007}";
/// Prints the smallest winning move of gramada, or with `LARGEST` the right one.
const GRAMADA: &str = "#include <stdio.h>\nint main() { long long n, f[60] = {1, 2}, best = 0, i;\n\
    fscanf(fopen(\"gramada.in\", \"r\"), \"%lld\", &n);\nfor (i = 2; i < 50; i++) f[i] = f[i - 1] + f[i - 2];\n\
    for (i = 49; i >= 0; i--) if (f[i] <= n && (n -= f[i]) && f[i] > 2 * n && !(LARGEST && best)) best = n;\n\
    fprintf(fopen(\"gramada.out\", \"w\"), \"%lld\\n\", best); }";

pub fn gramada(is_right: bool) -> String {
    GRAMADA.replace("LARGEST", if is_right { "1" } else { "0" })
}

fn run(desk: &Desk, problem: &str, source: &str, input: &str) -> Outcome {
    desk.write("mine.c", source).write("input", input);
    let mut command = desk.command(&["run", problem, "mine.c", "--format", "json"]);
    Outcome::of(command.stdin(std::fs::File::open(desk.path("input")).unwrap()))
}

fn fields(outcome: Outcome) -> Value {
    let json = outcome.exits(0).json();
    json!([
        json["verdict"],
        json["output"],
        json["expected"],
        json["stderr"]
    ])
}

#[test]
fn one_input_is_run_and_set_beside_the_right_answer() {
    let desk = Desk::new();
    assert_eq!(
        fields(run(&desk, "gramada", &gramada(true), "\u{feff}17\r\n")),
        json!(["AC", "4\n", "4\n", ""])
    );
    let wrong = run(&desk, "gramada", &gramada(false), "17").json();
    assert_eq!(
        [&wrong["verdict"], &wrong["message"]],
        ["WA", "1 wins, but 4 is a larger winning move"]
    );
    assert!(wrong["cpu_ms"].is_number() && wrong["memory_kib"].as_u64() > Some(0));
    desk.run(&["run", "gramada", "mine.c", "--input", "input"])
        .exits(0)
        .prints("your output    right answer\n1              4\n");
    run(&desk, "gramada", &gramada(true), "1")
        .exits(2)
        .complains("from 2 to 1000000000");
    assert_eq!(
        run(&desk, "gramada", "int main() { broken }", "5").json()["verdict"],
        "CE"
    );
}

#[test]
fn what_goes_to_the_screen_is_shown_apart_from_the_file() {
    let desk = Desk::new();
    let chatty = gramada(true).replace("{ long long", "{ puts(\"thinking\"); long long");
    let json = run(&desk, "gramada", &chatty, "17").json();
    assert_eq!([&json["output"], &json["screen"]], ["4\n", "thinking\n"]);
    desk.run(&["run", "gramada", "mine.c", "--input", "input"])
        .prints("On the screen, which is not judged");
}

#[test]
fn without_a_solution_only_the_tests_have_answers() {
    let desk = double_in_files();
    let source = c(
        "",
        "freopen(\"double.in\", \"r\", stdin); freopen(\"double.out\", \"w\", stdout); scanf(\"%d\", &n); fputs(\"seen\", stderr);",
    );
    assert_eq!(
        fields(run(&desk, "double", &source, "21")),
        json!(["AC", "42\n", "42\n", "seen"])
    );
    assert_eq!(
        fields(run(&desk, "double", &source, "5")),
        json!([null, "10\n", null, "seen"])
    );
}

fn try_input(
    client: &Client,
    problem: &str,
    source: &str,
    fields: &[(&str, &str)],
) -> crate::serve::client::Reply {
    client.form(
        &format!("/problems/{problem}"),
        &[&[("source", source), ("language", "c")], fields].concat(),
    )
}

#[test]
fn in_a_contest_a_run_tells_nothing_of_the_answer_and_is_limited() {
    let desk = Desk::new();
    desk.write(
        "contest.toml",
        "problems = ['gramada', 'gramada-play']\njoin_code = 'stones'",
    );
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    let shown = try_input(
        &ana,
        "gramada",
        &gramada(false),
        &[("run", ""), ("input", "17")],
    )
    .is(200);
    let outcome = shown.between("id=\"outcome\"", "<details");
    assert!(
        outcome.contains("<pre>1\n</pre>")
            && !outcome.contains("badge")
            && !outcome.contains("Right answer"),
        "{outcome}"
    );
    try_input(&ana, "gramada", &gramada(false), &[("test", "30")]).is(404);
    try_input(&ana, "gramada", &gramada(false), &[("search", "")]).is(404);
    try_input(
        &ana,
        "gramada-play",
        &right(),
        &[("run", ""), ("input", "17")],
    )
    .is(400);
    for path in [
        "/problems/gramada?test=30",
        "/problems/gramada/editorial?show",
    ] {
        ana.get(path).is(404);
    }
    let statuses =
        (0..11).map(|_| try_input(&ana, "gramada", &gramada(false), &[("test", "0")]).status);
    assert_eq!(statuses.filter(|&it| it == 429).count(), 1);
    try_input(&ana, "gramada", &gramada(true), &[]).leads_to("/submissions/1");
}

#[test]
fn a_club_practises_several_problems_and_a_link_survives_the_login() {
    let desk = crate::programs::double();
    let server = Server::of(&desk, &mut Server::command(&desk, &["nim", "double"]));
    let code = server.banner["join_code"].as_str().unwrap();
    server
        .stranger()
        .post(
            "/api/register",
            &json!({ "name": "Ana", "password": "pebbles", "join_code": code }),
        )
        .is(200);
    let mut visitor = server.stranger().with_cookie();
    visitor.cookie += &format!(
        "; {}",
        visitor.get("/problems/nim").leads_to("/login").cookie()
    );
    visitor
        .form("/login", &[("name", "Ana"), ("password", "pebbles")])
        .leads_to("/problems/nim");

    let ana = server.log_in("Ana", "pebbles");
    ana.upload("a.cpp", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0")
        .is(400)
        .has("not source code");
    ana.get("/problems/nim/editorial").has("Show it to me now");
    ana.get("/problems/nim/editorial?show")
        .lacks("Show it to me now");
    try_input(&ana, "nim", "int main() {}", &[]).is(303);
    ana.result(1);
    ana.get("/submissions/1?lang=ro")
        .has("mărimi ≤ 20")
        .lacks("sizes")
        .has(" ms</span>");
    ana.judged(&right());
    ana.get("/").has("1/2 solved").has("Try next");
}

fn alone(desk: &Desk, browser: &Browser) {
    let start = || {
        Server::of(
            desk,
            &mut desk.command(&[
                "practice",
                "--no-browser",
                "--listen",
                "127.0.0.1:0",
                "--format",
                "json",
            ]),
        )
    };
    let write = |program: &str| {
        browser.evaluate("document.querySelector('[name=source]').value = ''");
        browser.fill(
            "source",
            &program.replace('\n', crate::serve::driver::ENTER),
        );
    };
    let server = start();
    Client::new(server.url().split_once("/?").unwrap().0)
        .get("/")
        .is(403);
    browser.go(server.url());
    browser.sees("h1", "0/14 solved");
    browser.follow("a.task[href='/problems/gramada']");

    write("int main() {\nbroken;\n}");
    assert_eq!(
        browser.evaluate("document.querySelector('[name=source]').value"),
        "int main() {\n    broken;\n}"
    );
    browser.types("[name=language]", "C");
    browser.click("[name=test]");
    browser.sees(".editor mark", "2");

    write(&gramada(false));
    browser.click("#submit");
    browser.sees("#result", "1 wins, but 4 is a larger winning move");
    browser.click("#result [name=search]");
    browser.sees("#outcome", "The smallest failing input");
    browser.wait_until("document.getElementById('input').value == '17\\n'");

    write(&gramada(true));
    browser.evaluate("document.getElementById('input').value = ''");
    browser.fill("input", &format!("20{CONTROL_ENTER}"));
    browser.sees("#outcome", "the answer is right");
    browser.follow("a[lang=ro]");
    browser.wait_until("document.querySelector('[name=source]').value.includes('!(1 &&')");
    browser.click("#submit");
    browser.sees("#result", "100 / 100");
    browser.follow("#result a.note");
    browser.follow("#compare a");
    browser.sees("li[data-sign='+']", "!(1 &&");
    browser.follow("nav a");
    browser.follow("a.task[href='/problems/gramada']");

    drop(server);
    browser.click("#submit");
    browser.sees("#refusal", "Codul tău rămâne aici");
    let server = start();
    browser.go(server.url());
    browser.sees("h1", "1/14");
    browser.sees("a.task[href='/problems/gramada']", "100 / 100");
    browser.follow("a.task[href='/problems/gramada']");
    browser.follow("a[href$=editorial]");
    browser.sees("main", "Zeckendorf");
}

#[test]
fn from_an_empty_start_to_progress_in_chromium() {
    let desk = Desk::new();
    Browser::chromium(&desk).inspect(|browser| alone(&desk, browser));
}

#[test]
fn from_an_empty_start_to_progress_in_firefox() {
    let desk = Desk::new();
    Browser::firefox(&desk).inspect(|browser| alone(&desk, browser));
}
