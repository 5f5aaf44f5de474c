//! The ways to a [`Session`]: a password, the link of a single sign-on, or a token that is known.

use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::Deserialize;
use serde_json::Value;

use super::http::{Http, with_retries};
use super::session::{Refused, understand};
use super::{ServiceOff, Session, Site, remembered};
use crate::model::text;

pub const TOKEN_VARIABLE: &str = "CAIRN_MOODLE_TOKEN";
const SERVICE: &str = "moodle_mobile_app";
/// The `typeoflogin` of a site that takes a password from its app.
const BY_PASSWORD: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayIn {
    Password,
    /// She logs in at [`sign_on_address`], and pastes the link that it shows.
    Link,
}

pub fn way_in(site: &Site) -> Result<WayIn> {
    let http = Http::new(site);
    let request = r#"[{"index":0,"methodname":"tool_mobile_get_public_config","args":{}}]"#;
    let bytes =
        with_retries(|| http.bytes(http.post_json("/lib/ajax/service-nologin.php", request)?))?;
    let replies: Vec<Value> = understand(site, &bytes, "")?;
    let settings = replies.first().map(|it| &it["data"]);
    let number = |key: &str| settings.and_then(|it| it[key].as_u64());
    ensure!(
        number("enablewebservices") != Some(0) && number("enablemobilewebservice") != Some(0),
        ServiceOff::at(site)
    );
    Ok(match number("typeoflogin") {
        None | Some(BY_PASSWORD) => WayIn::Password,
        Some(_) => WayIn::Link,
    })
}

pub fn sign_on_address(site: &Site) -> String {
    format!("{site}/admin/tool/mobile/launch.php?service={SERVICE}&passport=1&confirmed=1")
}

impl Session {
    /// With the token of the environment, or else the one that is remembered. It contacts nobody.
    /// The environment's goes only to the first site that is asked for.
    pub fn known(site: &Site) -> Option<Self> {
        static FIRST: OnceLock<Site> = OnceLock::new();
        let given = std::env::var(TOKEN_VARIABLE).ok();
        let given =
            given.filter(|it| !it.trim().is_empty() && FIRST.get_or_init(|| site.clone()) == site);
        let token = given.or_else(|| remembered::token(site))?;
        Some(Self {
            http: Http::new(site),
            token: token.trim().to_owned(),
        })
    }

    /// It is tried once, since each wrong password counts towards locking the account.
    pub fn with_password(site: &Site, username: &str, password: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Granted {
            token: String,
        }
        let http = Http::new(site);
        let fields = [
            ("username", username.trim()),
            ("password", password),
            ("service", SERVICE),
        ];
        let bytes = http.bytes(http.post("/login/token.php", &fields)?)?;
        let is_wrong = |it: &Refused| it.code == "invalidlogin";
        match understand(site, &bytes, password) {
            Ok(Granted { token }) => Ok(Self { http, token }),
            Err(error) if error.downcast_ref().is_some_and(is_wrong) => bail!(text!(
                "Moodle does not accept this username and password. Check them, and try again",
                "Moodle nu acceptă acest nume de utilizator și această parolă. Verificați-le și încercați din nou"
            )),
            Err(error) => Err(error),
        }
    }

    pub fn with_link(site: &Site, pasted: &str) -> Result<Self> {
        let fields = link_fields(pasted).unwrap_or_default();
        let [_, token, ..] = &fields[..] else {
            bail!(text!(
                "this is not the link that Moodle shows after you log in. Right-click the link that opens the app, copy its address, and paste that. It starts with moodlemobile://token=",
                "aceasta nu este legătura pe care o arată Moodle după conectare. Dați clic dreapta pe legătura care deschide aplicația, copiați-i adresa și lipiți-o. Începe cu moodlemobile://token="
            ));
        };
        Ok(Self {
            http: Http::new(site),
            token: token.clone(),
        })
    }
}

/// A site may have a scheme of its own in place of `moodlemobile`.
fn link_fields(link: &str) -> Option<Vec<String>> {
    let (_, coded) = link.trim().split_once("://token=")?;
    let coded = percent_encoding::percent_decode_str(coded).decode_utf8_lossy();
    let bytes = STANDARD_NO_PAD.decode(coded.trim_end_matches(['=', '/', '#']));
    let text = String::from_utf8(bytes.ok()?).ok()?;
    Some(text.split(":::").map(String::from).collect())
}
