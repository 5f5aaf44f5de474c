//! `cairn start`, the page behind a double click.

use crate::serve::Server;
use crate::serve::client::Client;
use crate::serve::server::eventually;
use crate::support::Desk;

fn start(desk: &Desk) -> (Server, Client) {
    let call = [
        "start",
        "--no-browser",
        "--listen=127.0.0.1:0",
        "--format=json",
    ];
    let server = Server::of(desk, desk.command(&call).env("HOME", desk.path("home")));
    let (site, key) = server.url().split_once("/?").unwrap();
    let mut client = Client::new(site);
    client.bare_form("/practice", &[]).is(403);
    client.cookie = client
        .get(&format!("/?{key}"))
        .has("Grade a class")
        .cookie();
    (server, client)
}

/// The first page that is not the wait for a site.
fn choose(client: &Client, choice: &str) -> String {
    let reply = client.bare_form(choice, &[]);
    assert!(reply.is(200).header("refresh").ends_with("url=/"));
    // As a browser waits. A request that comes sooner may meet the site that is closing.
    std::thread::sleep(std::time::Duration::from_secs(1));
    eventually(|| Some(client.get("/").text()).filter(|page| !page.is_empty()))
}

#[test]
fn practice_takes_over_the_address_and_a_second_one_leads_there_and_ends() {
    let desk = Desk::new();
    let (first, client) = start(&desk);
    assert!(choose(&client, "/practice").contains("gramada"));
    let (second, client) = start(&desk);
    let page = choose(&client, "/practice");
    assert!(
        page.contains("role=\"alert\"") && page.contains(first.url()),
        "{page}"
    );
    assert_eq!(second.ends(), Some(0));
}

/// Windows takes the folder of documents from no variable, so a test could not keep out of it.
#[test]
#[cfg(unix)]
fn grading_opens_the_teachers_folder() {
    let desk = Desk::new();
    let (_server, client) = start(&desk);
    assert!(choose(&client, "/grading").contains("Grade your first class"));
    assert!(desk.path("home/Documents/cairn").is_dir());
}
