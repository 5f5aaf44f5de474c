//! Works Chromium or Firefox as a person would, by WebDriver's commands on a loopback port.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::client::Client;
use super::marionette::{FIREFOX, Marionette};
use super::server::eventually;
use crate::pages::browser::flags;
use crate::support::{Desk, needs};

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";

pub struct Browser {
    process: Child,
    connection: Connection,
}

enum Connection {
    Chromium {
        /// Kept open, since the driver ends if nothing can read its output.
        _output: BufReader<ChildStdout>,
        session: Client,
    },
    Firefox(RefCell<Marionette>),
}

impl Browser {
    /// Downloads go to the desk's folder `downloads`. `None` if it is not installed.
    pub fn chromium(desk: &Desk) -> Option<Self> {
        (needs("chromium") && needs("chromedriver")).then_some(())?;
        let mut command = Command::new("chromedriver");
        desk.isolate(&mut command);
        let command = command.arg("--port=0").stdin(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let port = (&mut output).lines().map(Result::unwrap).find_map(|line| {
            let (_, port) = line.split_once("successfully on port ")?;
            Some(port.trim_end_matches('.').to_owned())
        });
        let url = format!("http://127.0.0.1:{}/session", port.unwrap());
        let wishes = json!({
            "goog:chromeOptions": { "args": flags(desk), "prefs": { "download.default_directory": desk.path("downloads") } },
            "goog:loggingPrefs": { "browser": "SEVERE" },
        });
        let reply =
            Client::new(&url).post("", &json!({ "capabilities": { "alwaysMatch": wishes } }));
        let session = Client::new(&format!(
            "{url}/{}",
            reply.is(200).json()["value"]["sessionId"].as_str().unwrap()
        ));
        Some(Self {
            process,
            connection: Connection::Chromium {
                _output: output,
                session,
            },
        })
    }

    /// As [`Self::chromium`].
    pub fn firefox(desk: &Desk) -> Option<Self> {
        let (process, connection) = needs(FIREFOX).then(|| Marionette::start(desk))?;
        Some(Self {
            process,
            connection: Connection::Firefox(connection.into()),
        })
    }

    /// Chromium knows a command by its path, and Firefox by its name.
    fn try_to(&self, path: &str, name: &str, request: Value) -> Result<Value, Value> {
        match &self.connection {
            Connection::Firefox(connection) => connection.borrow_mut().ask(name, request),
            Connection::Chromium { session, .. } => {
                let reply = session.post(
                    &path.replace("ID", request["id"].as_str().unwrap_or_default()),
                    &request,
                );
                let value = reply.json()["value"].take();
                if reply.status == 200 {
                    Ok(value)
                } else {
                    Err(value)
                }
            }
        }
    }

    pub fn go(&self, url: &str) {
        self.try_to("/url", "Navigate", json!({ "url": url }))
            .unwrap();
    }

    /// In Chromium.
    pub fn set_width(&self, width: u32) {
        let screen =
            json!({ "width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false });
        let command = json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": screen });
        self.try_to("/goog/cdp/execute", "", command).unwrap();
    }

    /// A finger's tap on the middle of the element, in Chromium.
    pub fn tap(&self, selector: &str) {
        let origin = json!({ "element-6066-11e4-a52e-4f735466cecf": self.element(selector) });
        let steps = json!([
            { "type": "pointerMove", "origin": origin, "x": 0, "y": 0 },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        let touch = json!({ "pointerType": "touch" });
        let finger =
            json!({ "type": "pointer", "id": "finger", "parameters": touch, "actions": steps });
        self.try_to("/actions", "PerformActions", json!({ "actions": [finger] }))
            .unwrap();
    }

    /// In place of all that the field holds.
    pub fn paste(&self, selector: &str, text: &str) {
        self.types(selector, "\u{e009}a");
        let command = json!({ "cmd": "Input.insertText", "params": { "text": text } });
        self.try_to("/goog/cdp/execute", "", command).unwrap();
    }

    /// Waits for it, and for the page to be done with what it was doing.
    #[track_caller]
    fn element(&self, selector: &str) -> Value {
        self.wait_until(&format!(
            "!document.querySelector('.busy, [aria-busy=true], [data-restoring]') && document.querySelector({}) != null",
            json!(selector)
        ));
        let found = self.try_to(
            "/element",
            "FindElement",
            json!({ "using": "css selector", "value": selector }),
        );
        found
            .unwrap()
            .as_object()
            .unwrap()
            .values()
            .next()
            .unwrap()
            .clone()
    }

    /// Into a file field, it types a path.
    #[track_caller]
    pub fn types(&self, selector: &str, text: &str) {
        self.try_to(
            "/element/ID/value",
            "ElementSendKeys",
            json!({ "id": self.element(selector), "text": text }),
        )
        .unwrap();
    }

    #[track_caller]
    pub fn fill(&self, field: &str, text: &str) {
        self.types(&format!("[name={field}]"), text);
    }

    /// Sends keys to whatever has the focus.
    pub fn press(&self, keys: &str) {
        self.strike(
            keys.chars()
                .flat_map(|key| [("keyDown", key), ("keyUp", key)]),
        );
    }

    /// As a bouncing finger does, with time for an answer in between.
    pub fn press_twice(&self, key: &str) {
        let stroke = |kind| json!({ "type": kind, "value": key });
        let pause = json!({ "type": "pause", "duration": 300 });
        let (down, up) = (stroke("keyDown"), stroke("keyUp"));
        self.use_keyboard(json!([down, up, pause, down, up]));
    }

    pub fn press_with_control(&self, key: char) {
        const CONTROL: char = '\u{e009}';
        self.strike([
            ("keyDown", CONTROL),
            ("keyDown", key),
            ("keyUp", key),
            ("keyUp", CONTROL),
        ]);
    }

    fn strike(&self, strokes: impl IntoIterator<Item = (&'static str, char)>) {
        let strokes = strokes
            .into_iter()
            .map(|(kind, key)| json!({ "type": kind, "value": key }));
        self.use_keyboard(strokes.collect());
    }

    fn use_keyboard(&self, actions: Value) {
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": actions });
        self.try_to(
            "/actions",
            "PerformActions",
            json!({ "actions": [keyboard] }),
        )
        .unwrap();
    }

    /// Waits for the end of a click before it, if that was on the same spot.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        let click = || {
            let element = json!({ "id": self.element(selector) });
            self.try_to("/element/ID/click", "ElementClick", element)
        };
        if click().is_err() {
            self.wait_until("!document.querySelector('.shield')");
            click().unwrap();
        }
    }

    /// Two clicks on one spot, with time between them for the page to change.
    #[track_caller]
    pub fn double_click(&self, selector: &str) {
        let origin = json!({ "element-6066-11e4-a52e-4f735466cecf": self.element(selector) });
        let (down, up) = (
            json!({ "type": "pointerDown", "button": 0 }),
            json!({ "type": "pointerUp", "button": 0 }),
        );
        let steps = json!([
            { "type": "pointerMove", "origin": origin, "x": 0, "y": 0 },
            down, up, { "type": "pause", "duration": 200 }, down, up,
        ]);
        let mouse = json!({ "type": "pointer", "id": "mouse", "actions": steps });
        self.evaluate(&format!(
            "document.querySelector({}).scrollIntoView({{ block: 'center' }})",
            json!(selector)
        ));
        self.try_to("/actions", "PerformActions", json!({ "actions": [mouse] }))
            .unwrap();
    }

    /// Opens one more tab, and stays in the present one.
    pub fn new_tab(&self) -> Value {
        let opened = self.try_to("/window/new", "NewWindow", json!({ "type": "tab" }));
        opened.unwrap()["handle"].take()
    }

    pub fn switch_to(&self, tab: &Value) {
        self.try_to("/window", "SwitchToWindow", json!({ "handle": tab }))
            .unwrap();
    }

    pub fn reload(&self) {
        self.try_to("/refresh", "Refresh", json!({})).unwrap();
    }

    pub fn back(&self) {
        self.try_to("/back", "Back", json!({})).unwrap();
    }

    /// Waits until the field holds exactly this, with any kept typing brought back.
    #[track_caller]
    pub fn holds(&self, selector: &str, text: &str) {
        self.element(selector);
        let (selector, text) = (json!(selector), json!(text));
        self.wait_until(&format!(
            "document.querySelector({selector})?.value === {text}"
        ));
    }

    /// Waits until the server has all that was typed.
    pub fn hands_in_typing(&self) {
        self.evaluate("document.activeElement.blur()");
        self.wait_until("localStorage.length == 0");
    }

    /// Clicks, and waits for the next page.
    #[track_caller]
    pub fn follow(&self, selector: &str) {
        self.evaluate("window.isOld = true");
        self.click(selector);
        self.wait_until("!window.isOld && document.readyState == 'complete'");
    }

    fn try_script(&self, expression: &str) -> Result<Value, Value> {
        self.try_to(
            "/execute/sync",
            "ExecuteScript",
            json!({ "script": format!("return {expression}"), "args": [] }),
        )
    }

    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.try_script(expression).unwrap()
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
        // A page that is being replaced answers with an error.
        let is_so = eventually(|| match self.try_script(condition) == Ok(json!(true)) {
            true => Some(true),
            false => (std::time::Instant::now() > deadline).then_some(false),
        });
        assert!(
            is_so,
            "never {condition} in {:?}",
            self.try_script("document.body.innerText")
        );
    }

    /// Waits until the element shows these words, without loading the page again.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        let (selector, words) = (json!(selector), json!(words));
        self.wait_until(&format!("document.readyState == 'complete' && document.querySelector({selector})?.innerText.includes({words})"));
    }

    /// Script errors, failed requests and breaches of the pages' policy, in Chromium.
    pub fn complaints(&self) -> Value {
        self.try_to("/se/log", "", json!({ "type": "browser" }))
            .unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if let Connection::Chromium { session, .. } = &self.connection {
            session.send("DELETE", "", "text/plain", b"");
        }
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
