//! One student's browser. It asks as often as the pages' script does, but always for the whole page.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::server::JOIN_CODE;

const PAGE_PAUSE: Duration = Duration::from_secs(3);
const VERDICT_PAUSE: Duration = Duration::from_millis(700);
/// A submission with no verdict by then counts as lost.
const PATIENCE: Duration = Duration::from_mins(20);

#[derive(Clone, Copy)]
pub enum Page {
    Scoreboard,
    Statement,
    Send,
    Submission,
    Home,
    EarlierProblem,
    EarlierTry,
}

impl Page {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scoreboard => "the scoreboard",
            Self::Statement => "a statement",
            Self::Send => "sending a program",
            Self::Submission => "a submission's page",
            Self::Home => "the home page",
            Self::EarlierProblem => "an earlier problem",
            Self::EarlierTry => "an earlier try",
        }
    }
}

pub struct Student {
    pub name: String,
    /// The key of the problem that she is to solve.
    problem: String,
    agent: Agent,
    url: String,
    token: String,
    cookie: String,
    timings: Mutex<Vec<(Page, Duration)>>,
}

impl Student {
    pub fn join(url: &str, problem: &str, number: u32) -> Result<Self> {
        let name = format!("Student {number}");
        let request = json!({ "name": name, "password": "pebbles", "join_code": JOIN_CODE });
        Self::enter(url, "/api/register", problem, &request)
    }

    /// `slip` has her `name` and `password`.
    pub fn log_in(url: &str, problem: &str, slip: &Value) -> Result<Self> {
        let request = json!({ "name": slip["name"], "password": slip["password"] });
        Self::enter(url, "/api/login", problem, &request)
    }

    fn enter(url: &str, path: &str, problem: &str, request: &Value) -> Result<Self> {
        let agent = browser();
        let mut reply = agent.post(format!("{url}{path}")).send_json(request)?;
        let reply: Value = reply.body_mut().read_json()?;
        let token = reply["token"].as_str().context("no token")?;
        let door = agent.get(format!("{url}/login")).call()?;
        let (cookie, _) = header(&door, "set-cookie")?
            .split_once('=')
            .context("no cookie")?;
        Ok(Self {
            name: request["name"].as_str().context("no name")?.into(),
            problem: problem.into(),
            url: url.into(),
            cookie: format!("{cookie}={token}"),
            token: token.into(),
            agent,
            timings: Mutex::default(),
        })
    }

    /// `phase`, from 0 to 1, keeps the class from asking all in the same instant.
    pub fn follow_scoreboard(&self, phase: f64, is_over: &AtomicBool) -> Result<()> {
        sleep(PAGE_PAUSE.mul_f64(phase));
        while !is_over.load(Ordering::Relaxed) {
            let page = self.read(Page::Scoreboard, "/scoreboard")?;
            ensure!(page.contains("class=\"own\""), "{} has no row", self.name);
            sleep(PAGE_PAUSE);
        }
        Ok(())
    }

    /// Goes from a term's home page to one of its problems and one of her tries, over and over.
    /// `phase` is as in [`Self::follow_scoreboard`], and also picks the week that she starts with.
    pub fn browse(&self, phase: f64, is_over: &AtomicBool) -> Result<()> {
        sleep(PAGE_PAUSE.mul_f64(phase));
        let home = self.read(Page::Home, "/")?;
        let mut problems = links(&home, "/problems/");
        problems.retain(|it| !it.ends_with(&self.problem));
        let tries = links(&home, "/submissions/");
        ensure!(!tries.is_empty(), "{} has no earlier try", self.name);
        let first_week = (phase * problems.len() as f64) as usize;
        let weeks = problems.iter().cycle().zip(tries.iter().cycle());
        let pages = weeks.skip(first_week).flat_map(|(problem, one_try)| {
            [
                (Page::EarlierProblem, *problem),
                (Page::EarlierTry, *one_try),
                (Page::Home, "/"),
            ]
        });
        for (page, path) in pages {
            sleep(PAGE_PAUSE);
            if is_over.load(Ordering::Relaxed) {
                break;
            }
            self.read(page, path)?;
        }
        Ok(())
    }

    /// Returns the submission's id once its page shows a score, and how long that took.
    pub fn submit(&self, extension: &str, source: &str) -> Result<(u64, Duration)> {
        let problem = &self.problem;
        let form = self.read(Page::Statement, &format!("/problems/{problem}"))?;
        let (_, rest) = form
            .split_once("name=\"csrf\" value=\"")
            .context("no form")?;
        let (proof, _) = rest.split_once('"').context("no proof")?;
        let part = "--edge\r\nContent-Disposition: form-data; name";
        let body = format!(
            "{part}=\"csrf\"\r\n\r\n{proof}\r\n\
             {part}=\"file\"; filename=\"{problem}.{extension}\"\r\n\r\n{source}\r\n--edge--\r\n"
        );
        let start = Instant::now();
        let reply = (self.agent.post(format!("{}/problems/{problem}", self.url)))
            .header("cookie", &self.cookie)
            .content_type("multipart/form-data; boundary=edge")
            .send(body)?;
        self.note(Page::Send, start);
        let path = header(&reply, "location")?;
        let is_scored =
            |page: String| !page.contains("badge waiting") || page.contains("/ 100</small></b>");
        while !is_scored(self.read(Page::Submission, path)?) {
            ensure!(start.elapsed() < PATIENCE, "{path} was never judged");
            sleep(VERDICT_PAUSE);
        }
        let id = path.rsplit('/').next().unwrap_or_default().parse()?;
        Ok((id, start.elapsed()))
    }

    /// Waits until every test has run.
    pub fn result(&self, id: u64) -> Result<Value> {
        let start = Instant::now();
        loop {
            let mut submission = self.api(&format!("/api/submissions/{id}"))?;
            if submission["status"] == "done" {
                return Ok(submission["result"].take());
            }
            ensure!(
                start.elapsed() < PATIENCE,
                "submission {id} was never finished"
            );
            sleep(VERDICT_PAUSE);
        }
    }

    pub fn api(&self, path: &str) -> Result<Value> {
        let request = self.agent.get(format!("{}{path}", self.url));
        let request = request.header("authorization", format!("Bearer {}", self.token));
        Ok(request.call()?.body_mut().read_json()?)
    }

    pub fn timings(&self) -> Vec<(Page, Duration)> {
        self.timings.lock().map_or(Vec::new(), |all| all.clone())
    }

    fn read(&self, page: Page, path: &str) -> Result<String> {
        let start = Instant::now();
        let request = self.agent.get(format!("{}{path}", self.url));
        let mut reply = request.header("cookie", &self.cookie).call()?;
        ensure!(reply.status() == 200, "{path} gave {}", reply.status());
        let text = reply.body_mut().read_to_string()?;
        self.note(page, start);
        Ok(text)
    }

    fn note(&self, page: Page, start: Instant) {
        let time = start.elapsed();
        if let Ok(mut timings) = self.timings.lock() {
            timings.push((page, time));
        }
    }
}

pub fn browser() -> Agent {
    let config = Agent::config_builder().max_redirects(0).proxy(None);
    config.build().into()
}

fn links<'a>(page: &'a str, start: &str) -> Vec<&'a str> {
    let after_each = page.split("href=\"").skip(1);
    let paths = after_each.filter_map(|rest| rest.split('"').next());
    paths.filter(|path| path.starts_with(start)).collect()
}

pub fn header<'a>(reply: &'a Response<Body>, name: &str) -> Result<&'a str> {
    let value = reply.headers().get(name);
    Ok(value.with_context(|| format!("no {name}"))?.to_str()?)
}
