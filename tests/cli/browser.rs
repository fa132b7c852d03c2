//! Headless Chromium or Firefox, driven by as much of the WebDriver protocol as the tests need.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};

use crate::support::{Scratch, eventually, has, leave_out, repository};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Make {
    Chromium,
    Firefox,
}

impl Make {
    /// The program that drives it. If that or the browser is missing, the test is left out.
    fn driver(self) -> Option<PathBuf> {
        if self == Make::Chromium {
            return has(&["chromium", "chromedriver"]).then(|| "chromedriver".into());
        }
        let from_conda = repository("target/tools/geckodriver/bin/geckodriver");
        let driver = which::which("geckodriver").or(which::which(from_conda));
        let driver = firefox().and(driver.ok());
        if driver.is_none() {
            leave_out("Firefox or geckodriver is not installed");
        }
        driver
    }
}

fn firefox() -> Option<PathBuf> {
    which::which("firefox-esr").or(which::which("firefox")).ok()
}

pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';
pub const ESCAPE: char = '\u{e00c}';
pub const DOWN: char = '\u{e015}';

pub struct Browser {
    make: Make,
    driver: Child,
    port: u16,
    /// The start of the path of each request.
    session: String,
    home: Scratch,
}

impl Browser {
    pub fn start(make: Make) -> Option<Self> {
        let home = Scratch::new();
        let driver = Command::new(make.driver()?)
            .arg("--port=0")
            .env("HOME", home.path(""))
            .env("TMPDIR", home.path(""))
            .stdout(File::create(home.path("log")).unwrap())
            .process_group(0)
            .spawn()
            .unwrap();
        let mut browser = Self {
            make,
            driver,
            port: 0,
            session: "/session".to_owned(),
            home,
        };
        eventually("the driver listens", || browser.announced().is_some());
        browser.port = browser.announced().unwrap();
        let session = browser.post("", json!({ "capabilities": browser.capabilities() }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn announced(&self) -> Option<u16> {
        let log = self.home.read("log");
        let (before, after) = match self.make {
            Make::Chromium => ("successfully on port ", '.'),
            Make::Firefox => ("Listening on 127.0.0.1:", '\n'),
        };
        let (_, rest) = log.split_once(before)?;
        rest.split_once(after)?.0.parse().ok()
    }

    fn capabilities(&self) -> Value {
        let mut wanted = match self.make {
            Make::Chromium => self.chromium_options(),
            Make::Firefox => json!({ "moz:firefoxOptions": {
                "binary": firefox(),
                "args": ["--headless", "--width=1400", "--height=1000"],
                // With no name to look up, it calls nobody's servers.
                "prefs": {
                    "network.dns.disabled": true,
                    "browser.download.folderList": 2,
                    "browser.download.dir": self.home.path(""),
                },
            } }),
        };
        wanted["timeouts"] = json!({ "implicit": 60_000 });
        json!({ "alwaysMatch": wanted })
    }

    fn chromium_options(&self) -> Value {
        let profile = format!("--user-data-dir={}", self.home.path("profile").display());
        let mut arguments = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1400,1000",
            &profile,
        ];
        // Chromium does not start as root without it.
        arguments.extend(geteuid().is_root().then_some("--no-sandbox"));
        json!({
            "goog:chromeOptions": {
                "binary": which::which("chromium").ok(),
                "args": arguments,
                "prefs": { "download.default_directory": self.home.path("") },
            },
            "goog:loggingPrefs": { "browser": "WARNING" },
        })
    }

    pub fn open(&self, page: &Path) {
        self.post(
            "/url",
            json!({ "url": format!("file://{}", page.display()) }),
        );
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    pub fn back(&self) {
        self.post("/back", json!({}));
    }

    /// What follows the file's name in the address.
    pub fn address(&self) -> String {
        let address = self.evaluate("html", "location.search + location.hash");
        address[0].as_str().unwrap().to_owned()
    }

    /// From now on, looks at the page in the first frame.
    pub fn enter_frame(&self) {
        self.post("/frame", json!({ "id": 0 }));
    }

    /// Waits for an element, and gives the path of requests about it.
    pub fn find(&self, selector: &str) -> String {
        let query = json!({ "using": "css selector", "value": selector });
        let found = self.post("/element", query);
        let id = found.as_object().unwrap().values().next().unwrap();
        format!("/element/{}", id.as_str().unwrap())
    }

    /// Clicks with the mouse, which fails if something lies over the element.
    pub fn click(&self, selector: &str) {
        let element = self.find(selector);
        self.evaluate(selector, "it.scrollIntoView({ block: 'center' })");
        self.post(&(element + "/click"), json!({}));
    }

    pub fn type_in(&self, selector: &str, text: &str) {
        self.post(&(self.find(selector) + "/value"), json!({ "text": text }));
    }

    /// What the browser has saved under this name, once it has.
    pub fn download(&self, name: &str) -> String {
        let is_whole = || self.home.path(name).metadata().is_ok_and(|it| it.len() > 0);
        eventually("the file is saved", is_whole);
        self.home.read(name)
    }

    pub fn press(&self, key: char) {
        let strokes = ["keyDown", "keyUp"].map(|stroke| json!({ "type": stroke, "value": key }));
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", json!({ "actions": [keyboard] }));
    }

    /// The value of an expression for each element, which it knows as `it`.
    pub fn evaluate(&self, selector: &str, expression: &str) -> Value {
        let all = "[...document.querySelectorAll(arguments[0])]";
        let script = format!("return Promise.all({all}.map(it => {expression}))");
        self.post(
            "/execute/sync",
            json!({ "script": script, "args": [selector] }),
        )
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.evaluate(selector, "it.textContent")).unwrap()
    }

    /// Errors and warnings on the console, which include each request that the page was refused.
    pub fn complaints(&self) -> Value {
        match self.make {
            Make::Chromium => self.post("/se/log", json!({ "type": "browser" })),
            // Its driver keeps no such log.
            Make::Firefox => json!([]),
        }
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (target, content) = (format!("{}{path}", self.session), body.to_string());
        let request = format!(
            "POST {target} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nContent-Length: {}\r\n\r\n{content}",
            self.port,
            content.len()
        );
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = BufReader::new(stream);
        let lines = response.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let mut values = serde_json::Deserializer::from_reader(response).into_iter::<Value>();
        let value = values.next().unwrap().unwrap()["value"].take();
        assert!(
            head[0].contains(" 200 "),
            "{path} {body}: {}",
            value["message"]
        );
        value
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.driver), Signal::KILL);
        let _ = self.driver.wait();
    }
}
