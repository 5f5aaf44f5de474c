//! The games, on their pages.

use serde_json::json;

use super::CODE;
use super::driver::{Browser, ENTER};
use super::server::Server;
use crate::support::Desk;

const GAMES: &str = "rook discs duel take-away signs divisor-counts nim poset divisors gramada-any \
                     gramada-play gramada queen coins";

fn serve(desk: &Desk, games: &str) -> Server {
    let games = Vec::from_iter(games.split(' '));
    desk.write(
        "contest.toml",
        format!("problems = {games:?}\njoin_code = '{CODE}'\nduration = '2h'"),
    );
    Server::start(desk)
}

#[test]
fn every_game_is_won_by_clicking_what_the_hints_mark() {
    let desk = Desk::new();
    let server = serve(&desk, GAMES);
    let teacher = server.teacher();
    for game in GAMES.split(' ') {
        let path = format!("/problems/{game}/play");
        let mut address = teacher.get(&path).is(303).header("location").to_owned();
        loop {
            let page = teacher
                .get(&format!("{address}&hint=1"))
                .is(200)
                .lacks("Not a legal move");
            if !page.text().contains(" hinted\"") {
                assert!(page.text().contains("You win!"), "{address}");
                break;
            }
            let link = page.between(" hinted\"", " aria-label");
            let query = link.split('"').nth(3).unwrap();
            address = format!(
                "{path}{}",
                query.replace("&amp;", "&").replace("&#38;", "&")
            );
        }
    }
}

#[test]
fn a_game_explains_bad_input_and_is_closed_during_a_contest() {
    let desk = Desk::new();
    let server = serve(&desk, "gramada");
    server
        .student("Ana")
        .get("/problems/gramada/play?start=10&hint=1")
        .is(404);
    let teacher = server.teacher();
    let get = |query: &str| {
        teacher
            .get(&format!("/problems/gramada/play?{query}"))
            .is(200)
    };
    get("start=10&move=10").has("Not a legal move: the heap has 10");
    get("start=10&move=%3Cb%3Ex").lacks("<b>x");
    get("start=ten").has("That is not a position of this game");
    get("start=4&moves=2,1,1&lang=ro").has("În runda 1 ai jucat 2 și ai dat victoria");
    get("start=1000000000&move=1")
        .has("Type how many pieces")
        .lacks("<svg");
}

#[test]
fn the_heap_is_played_by_click_and_by_key() {
    let desk = Desk::new();
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let server = serve(&desk, "gramada");
    let (name, password) = ("teacher", server.teachers_password());
    browser.go(&format!("{}/login", server.url()));
    browser.fill("name", name);
    browser.fill("password", &password);
    browser.follow("main button");
    browser.go(&format!("{}/problems/gramada/play?start=4", server.url()));
    browser.evaluate("window.isSamePage = true");
    browser.press("\u{e014}\u{e014}");
    browser.wait_until("document.querySelectorAll('.chosen').length == 2");
    browser.press(ENTER);
    browser.sees("#said", "In round 1 you played 2, which gave the win away");
    browser.click("#slip");
    browser.sees(".caption", "heap: 4");
    browser.press("h");
    browser.click(".hinted");
    browser.sees("#said", "The computer played 1");
    browser.click(".piece[aria-label='2']");
    browser.sees("#said", "You win!");
    assert_eq!(browser.evaluate("window.isSamePage"), json!(true));
    assert_eq!(browser.complaints(), json!([]));
}
