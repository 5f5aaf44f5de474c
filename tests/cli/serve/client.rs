//! One visitor, who can use both the API and the pages.

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

use super::server::eventually;

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: String,
    pub token: String,
    pub cookie: String,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(0)
            .proxy(None);
        Self {
            agent: config.build().into(),
            url: url.into(),
            token: String::new(),
            cookie: String::new(),
            headers: Vec::new(),
        }
    }

    /// With the cookie that a browser gets on its first visit.
    pub fn with_cookie(mut self) -> Self {
        self.cookie = self.get("/login").cookie();
        self
    }

    pub fn with_token(self, token: &str) -> Self {
        let mut client = self.with_cookie();
        let (name, _) = client.cookie.split_once('=').unwrap();
        (client.cookie, client.token) = (format!("{name}={token}"), token.into());
        client
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.into()));
        client
    }

    /// The same visitor, at a server that was started again.
    pub fn at(&self, url: &str) -> Self {
        Self {
            url: url.into(),
            ..self.clone()
        }
    }

    pub fn send(&self, method: &str, path: &str, kind: &str, body: &[u8]) -> Reply {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("content-type", kind)
            .header("authorization", format!("Bearer {}", self.token))
            .header("cookie", &self.cookie);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let mut response = self.agent.run(request.body(body).unwrap()).unwrap();
        Reply {
            status: response.status().as_u16(),
            bytes: response.body_mut().read_to_vec().unwrap(),
            headers: response.headers().clone(),
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "text/plain", b"")
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send(
            "POST",
            path,
            "application/json",
            body.to_string().as_bytes(),
        )
    }

    /// The hidden field that every form of this visitor's carries.
    pub fn proof(&self) -> String {
        let page = match self.token.is_empty() {
            true => self.get("/login"),
            false => self.get("/submissions"),
        };
        page.between("name=\"csrf\" value=\"", "\"")
    }

    pub fn form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.bare_form(path, &[fields, &[("csrf", &self.proof())]].concat())
    }

    pub fn bare_form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let mut body = form_urlencoded::Serializer::new(String::new());
        let body = body.extend_pairs(fields).finish();
        let kind = "application/x-www-form-urlencoded";
        self.send("POST", path, kind, body.as_bytes())
    }

    /// Sends a file through the page of `double`.
    pub fn upload(&self, name: &str, content: &[u8]) -> Reply {
        self.upload_to("double", name, content)
    }

    pub fn upload_to(&self, problem: &str, name: &str, content: &[u8]) -> Reply {
        let part = "--edge\r\nContent-Disposition: form-data; name";
        let proof = self.proof();
        let head = format!(
            "{part}=\"csrf\"\r\n\r\n{proof}\r\n{part}=\"file\"; filename=\"{name}\"\r\n\r\n"
        );
        let body = [head.as_bytes(), content, b"\r\n--edge--\r\n"].concat();
        let kind = "multipart/form-data; boundary=edge";
        self.send("POST", &format!("/problems/{problem}"), kind, &body)
    }

    pub fn try_submit(&self, file_name: &str, source: &str) -> Reply {
        let program = json!({ "problem": "double", "filename": file_name, "source": source });
        self.post("/api/submissions", &program)
    }

    /// Sends a C program for `double`.
    #[track_caller]
    pub fn submit(&self, source: &str) -> u64 {
        let reply = self.try_submit("a.c", source).is(200);
        reply.json()["id"].as_u64().unwrap()
    }

    #[track_caller]
    pub fn submission(&self, id: u64) -> Value {
        self.get(&format!("/api/submissions/{id}")).is(200).json()
    }

    /// Waits for it.
    #[track_caller]
    pub fn result(&self, id: u64) -> Value {
        eventually(|| {
            let mut submission = self.submission(id);
            (submission["status"] == "done").then(|| submission["result"].take())
        })
    }

    #[track_caller]
    pub fn judged(&self, source: &str) -> Value {
        self.result(self.submit(source))
    }

    /// These fields of each row of the scoreboard.
    pub fn standings(&self, query: &str, fields: &[&str]) -> Value {
        let board = self.get(&format!("/api/scoreboard{query}")).is(200).json();
        let pick = |row: &Value| -> Value {
            let values = fields.iter().map(|field| row.pointer(field).cloned());
            values.map(Option::unwrap).collect()
        };
        board["rows"].as_array().unwrap().iter().map(pick).collect()
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("{}", self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        (self.headers.get(name)).map_or("", |value| value.to_str().unwrap())
    }

    /// The one that it sets, as a browser would send it back.
    pub fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }

    #[track_caller]
    pub fn between(&self, before: &str, after: &str) -> String {
        let text = self.text();
        let (_, rest) = text.split_once(before).unwrap_or_else(|| panic!("{text}"));
        rest.split_once(after).unwrap().0.into()
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn refuses(self, status: u16, code: &str) -> Self {
        assert_eq!(self.json()["code"], code, "{}", self.text());
        self.is(status)
    }

    #[track_caller]
    pub fn leads_to(self, path: &str) -> Self {
        assert_eq!(self.header("location"), path, "{}", self.text());
        self.is(303)
    }

    #[track_caller]
    pub fn has(self, words: &str) -> Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in {}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn lacks(self, words: &str) -> Self {
        assert!(!self.text().contains(words), "{words:?} in {}", self.text());
        self
    }
}
