//! `cairn open`, through its forms and in browsers.

#[cfg(unix)]
mod browsers;
mod consent;
mod editing;
mod guard;
mod marks;

use std::fs;

use crate::programs::right;
use crate::serve::Server;
use crate::serve::client::{Client, Reply};
use crate::serve::server::eventually;
use crate::support::Desk;

const WRONG: &str = "#include <stdio.h>\nint main() {\nputs(\"0\");\n}";
const ADJUST: &str = "/assignments/1/adjust";
const SETUP: &str = "/assignments/1/setup";

/// `cairn open` on the desk's folder `term`, and a visitor who has its key.
pub struct Teacher {
    pub server: Server,
    pub client: Client,
}

impl Teacher {
    pub fn start(desk: &Desk) -> Self {
        Self::of(
            desk,
            &mut desk.command(&["open", "term", "--no-browser", "--format", "json"]),
        )
    }

    fn of(desk: &Desk, command: &mut std::process::Command) -> Self {
        let server = Server::of(desk, command);
        let (site, key) = server.url().split_once("/?").unwrap();
        let mut client = Client::new(site);
        client.cookie = client.get(&format!("/icon.svg?{key}")).is(200).cookie();
        Self { server, client }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.client.get(path)
    }

    pub fn version(&self) -> String {
        self.get("/").between("data-version=\"", "\"")
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.client
            .bare_form(path, &[&[("version", &*self.version())], fields].concat())
    }

    fn upload(&self, batch: &str, path: &str, content: &str) -> Reply {
        self.client.send(
            "POST",
            &format!("/upload?batch={batch}&path={path}"),
            "text/plain",
            content.as_bytes(),
        )
    }

    /// Waits for the grading that is under way.
    fn results(&self) -> Reply {
        eventually(|| {
            Some(self.get("/assignments/1")).filter(|page| !page.text().contains("data-follow"))
        })
    }

    pub fn grade(&self) -> Reply {
        self.post("/assignments/1/grade", &[]).is(303);
        self.results().is(200)
    }

    /// The third column of `grades.csv`.
    fn scores(&self) -> Vec<String> {
        let table = self.get("/assignments/1/files/grades.csv").is(200).bytes;
        csv::Reader::from_reader(&table[..])
            .records()
            .map(|row| row.unwrap()[2].to_owned())
            .collect()
    }
}

/// A folder as a teacher would write it by hand, in which Ana is wrong and Dan is right.
pub fn term() -> Desk {
    let desk = Desk::new();
    desk.problem("term/double", "", &[("21", "42")]);
    desk.write("term/week/Ana Pop.c", WRONG)
        .write("term/week/Dan Voicu.c", right());
    let book = "# Autumn\nscale = 10 # as at school\n\n[[assignment]]\nname = 'Week 1'\n\
        # It was hard.\nweight = 2\nproblems = 'double'\ndownloads = 'week'\n";
    desk.write("term/gradebook.toml", book);
    desk
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
