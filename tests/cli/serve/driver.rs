//! Works Chromium as a person would, through its WebDriver on a loopback port.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::client::Client;
use super::server::eventually;
use crate::pages::browser::flags;
use crate::support::Desk;

pub struct Browser {
    driver: Child,
    /// Kept open, since the driver ends if nothing can read its output.
    _output: BufReader<ChildStdout>,
    client: Client,
    session: String,
}

impl Browser {
    pub fn open(desk: &Desk) -> Self {
        let mut command = Command::new("chromedriver");
        desk.isolate(&mut command);
        let command = command.arg("--port=0").stdin(Stdio::null());
        let mut driver = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(driver.stdout.take().unwrap());
        let port = (&mut output).lines().map(Result::unwrap).find_map(|line| {
            let (_, port) = line.split_once("successfully on port ")?;
            Some(port.trim_end_matches('.').to_owned())
        });
        let mut browser = Self {
            driver,
            _output: output,
            client: Client::new(&format!("http://127.0.0.1:{}", port.unwrap())),
            session: "/session".into(),
        };
        let wishes = json!({
            "goog:chromeOptions": { "args": flags(desk) },
            "goog:loggingPrefs": { "browser": "SEVERE" },
        });
        let session = browser.ask("", json!({ "capabilities": { "alwaysMatch": wishes } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn ask(&self, path: &str, request: Value) -> Value {
        let reply = self
            .client
            .post(&format!("{}{path}", self.session), &request);
        reply.is(200).json()["value"].take()
    }

    pub fn go(&self, url: &str) {
        self.ask("/url", json!({ "url": url }));
    }

    pub fn set_width(&self, width: u32) {
        let screen =
            json!({ "width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false });
        let command = json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": screen });
        self.ask("/goog/cdp/execute", command);
    }

    #[track_caller]
    fn element(&self, selector: &str) -> String {
        let found = self.ask(
            "/element",
            json!({ "using": "css selector", "value": selector }),
        );
        let id = found.as_object().unwrap().values().next().unwrap();
        format!("/element/{}", id.as_str().unwrap())
    }

    /// Into a file field, it types a path.
    #[track_caller]
    pub fn fill(&self, field: &str, text: &str) {
        let element = self.element(&format!("[name={field}]"));
        self.ask(&format!("{element}/value"), json!({ "text": text }));
    }

    /// Clicks, and waits for the next page.
    #[track_caller]
    pub fn follow(&self, selector: &str) {
        self.evaluate("window.isOld = true");
        self.ask(&format!("{}/click", self.element(selector)), json!({}));
        self.wait_until("!window.isOld && document.readyState == 'complete'");
    }

    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!("return {expression}");
        self.ask("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    fn wait_until(&self, condition: &str) {
        let script = json!({ "script": format!("return {condition}"), "args": [] });
        let path = format!("{}/execute/sync", self.session);
        // A page that is being replaced answers with an error.
        eventually(|| (self.client.post(&path, &script).json()["value"] == true).then_some(()));
    }

    /// Waits until the element shows these words, without loading the page again.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        let (selector, words) = (json!(selector), json!(words));
        self.wait_until(&format!(
            "document.querySelector({selector})?.innerText.includes({words})"
        ));
    }

    /// Script errors, failed requests and breaches of the pages' policy.
    pub fn complaints(&self) -> Value {
        self.ask("/se/log", json!({ "type": "browser" }))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.client.send("DELETE", &self.session, "text/plain", b"");
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }
}
