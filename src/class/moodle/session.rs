//! A teacher's login to one site, and the calls that it allows. The token leaves this file only in
//! a request's body, or for [`super::remembered`].

use std::io::{self, Read, Seek, Write};

use anyhow::{Error, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::unversioned::multipart::{Form, Part};

use super::Site;
use super::http::{Http, with_retries};
use super::replies::{RemoteFile, Uploaded};
use crate::model::{Text, text};

/// More than any of Moodle's errors takes.
const MAX_ERROR_BYTES: u64 = 1 << 16;
const LONGEST_QUOTED: usize = 300;
/// Moodle's filters would turn the `(y)` of a program into a picture.
const AS_STORED: [(&str, &str); 4] = [
    ("moodlewsrestformat", "json"),
    ("moodlewssettingraw", "1"),
    ("moodlewssettingfilter", "0"),
    ("moodlewssettingfileurl", "0"),
];

#[derive(Clone)]
pub struct Session {
    pub(super) http: Http,
    pub(super) token: String,
}

/// Moodle no longer takes the token.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoginNeeded(#[source] pub Text);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ServiceOff(#[source] Text);

/// Moodle has understood a request, and refuses it.
#[derive(Debug, thiserror::Error)]
#[error("{said}")]
pub struct Refused {
    pub code: String,
    #[source]
    said: Text,
}

impl ServiceOff {
    pub(super) fn at(site: &Site) -> Self {
        Self(text!(
            "{site} has the service for Moodle's mobile app turned off, and cairn needs it. The site's administrator can turn it on. Until then, use files: in the assignment's settings, under Feedback types, turn on “Offline grading worksheet” and “Feedback files”. Then choose “Download all submissions” and “Download grading worksheet”, and give cairn both",
            "{site} are oprit serviciul pentru aplicația Moodle de pe telefon, de care cairn are nevoie. Administratorul site-ului îl poate porni. Până atunci, folosiți fișiere: în setările temei, la tipurile de feedback, porniți foaia de notare offline și fișierele de feedback. Apoi descărcați toate lucrările și foaia de notare și dați-le pe amândouă lui cairn"
        ))
    }
}

impl Session {
    pub fn site(&self) -> &Site {
        &self.http.site
    }

    pub(super) fn read<T: DeserializeOwned>(
        &self,
        function: &str,
        fields: &[(&str, &str)],
    ) -> Result<T> {
        with_retries(|| self.call(function, fields))
    }

    /// It is tried once, since a lost reply does not mean that nothing was done.
    pub(super) fn call<T: DeserializeOwned>(
        &self,
        function: &str,
        fields: &[(&str, &str)],
    ) -> Result<T> {
        let own = [("wstoken", &*self.token), ("wsfunction", function)];
        let fields = [&own[..], &AS_STORED, fields].concat();
        let body = self.http.post("/webservice/rest/server.php", &fields)?;
        understand(self.site(), &self.http.bytes(body)?, &self.token)
    }

    /// Fills `out` with just the file that Moodle lists.
    pub(super) fn download(&self, file: &RemoteFile, out: &mut (impl Write + Seek)) -> Result<()> {
        let Some(path) = self.site().file_path(&file.fileurl) else {
            bail!(text!(
                "it is kept outside {site}, and cairn takes your login nowhere else",
                "este păstrat în afara site-ului {site}, iar cairn nu vă duce datele de conectare în altă parte",
                site = self.site()
            ));
        };
        with_retries(|| {
            let body = self.http.post(&path, &[("token", &self.token)])?;
            let is_json = body.mime_type() == Some("application/json");
            let mut reader = body.into_reader();
            let mut start = Vec::new();
            let lost = |error: io::Error| self.http.failure(error.into());
            let mut first_part = reader.by_ref().take(MAX_ERROR_BYTES);
            first_part.read_to_end(&mut start).map_err(lost)?;
            let is_listed_json =
                file.filename.ends_with(".json") && start.len() as u64 == file.filesize;
            if is_json
                && !is_listed_json
                && let Ok(reply) = serde_json::from_slice(&start)
                && let Some(error) = refusal(self.site(), &reply, &self.token)
            {
                return Err(error);
            }
            out.rewind()?;
            let mut whole = start.chain(reader).take(file.filesize + 1);
            let size = io::copy(&mut whole, out).map_err(lost)?;
            ensure!(
                size == file.filesize,
                text!(
                    "it does not have the size that Moodle states",
                    "nu are mărimea pe care o arată Moodle"
                )
            );
            Ok(())
        })
    }

    /// Puts a file among the teacher's drafts, which no student sees. `draft` is 0 for a new set of
    /// them. Gives the set's number.
    pub(super) fn upload(&self, draft: u64, folder: &str, name: &str, bytes: &[u8]) -> Result<u64> {
        let draft = draft.to_string();
        let form = Form::new()
            .text("token", &self.token)
            .text("itemid", &draft)
            .text("filepath", folder)
            .part("file_1", Part::bytes(bytes).file_name(name));
        let body = self.http.post_files("/webservice/upload.php", form)?;
        let files: Vec<Value> = understand(self.site(), &self.http.bytes(body)?, &self.token)?;
        let file = files.into_iter().next().unwrap_or_default();
        if let Some(error) = refusal(self.site(), &file, &self.token) {
            return Err(error);
        }
        let uploaded: Uploaded = serde_json::from_value(file).map_err(|_| strange(self.site()))?;
        Ok(uploaded.itemid)
    }
}

/// Reads a reply, or the error that it stands for. No message repeats `secret`.
pub fn understand<T: DeserializeOwned>(site: &Site, bytes: &[u8], secret: &str) -> Result<T> {
    let reply: Value = serde_json::from_slice(bytes).map_err(|_| strange(site))?;
    if let Some(error) = refusal(site, &reply, secret) {
        return Err(error);
    }
    Ok(serde_json::from_value(reply).map_err(|_| strange(site))?)
}

/// Errors come with the status 200, and their words are under `message` or `error`.
fn refusal(site: &Site, reply: &Value, secret: &str) -> Option<Error> {
    let text_under = |keys: [&str; 2]| keys.into_iter().find_map(|it| reply.get(it)?.as_str());
    let code = text_under(["errorcode", "errortype"])?;
    let mut said = text_under(["message", "error"]).unwrap_or(code).to_owned();
    if !secret.is_empty() {
        said = said.replace(secret, "…");
    }
    said.truncate(said.floor_char_boundary(LONGEST_QUOTED));
    Some(match code {
        "enablewsdescription" | "servicenotavailable" => ServiceOff::at(site).into(),
        "invalidtoken" | "invalidtimedtoken" | "accessexception" => LoginNeeded(text!(
            "{site} does not accept this login, or no longer does. Log in again",
            "{site} nu acceptă sau nu mai acceptă această conectare. Conectați-vă din nou"
        ))
        .into(),
        _ => Refused {
            code: code.to_owned(),
            said: text!("Moodle says “{said}”", "Moodle spune „{said}”"),
        }
        .into(),
    })
}

/// `None` if Moodle refuses to tell, as it does for what a teacher's role does not allow.
pub fn unless_refused<T>(reply: Result<T>) -> Result<Option<T>> {
    match reply {
        Err(error) if error.is::<Refused>() => Ok(None),
        reply => reply.map(Some),
    }
}

fn strange(site: &Site) -> Text {
    text!(
        "{site} does not answer as a Moodle does. Check the address, and that the site opens in your browser",
        "{site} nu răspunde ca un Moodle. Verificați adresa și că site-ul se deschide în browser"
    )
}
