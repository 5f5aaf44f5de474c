//! Where a Moodle and one of its assignments are. A [`Site`] is always one to which a login may go.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ureq::http::Uri;

use crate::base::names::words;
use crate::model::{Text, text};

const ASSIGNMENT_PAGE: &str = "/mod/assign/view.php";
const FILES: &str = "/webservice/pluginfile.php";

/// On HTTPS, or on this computer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The scheme, the host and any unusual port, in lower case.
    origin: String,
    /// Empty, or the folder in which Moodle is installed, such as `/moodle`.
    folder: String,
    is_loopback: bool,
}

/// An assignment's page.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    pub site: Site,
    /// The `id` in the address, which Moodle calls a course module's.
    pub(super) module: u64,
}

impl Site {
    fn of(uri: &Uri, folder: &str) -> Result<Self, Text> {
        let authority = uri.authority().ok_or_else(not_an_assignment)?;
        if authority.as_str().contains('@') {
            return Err(text!(
                "an address must not hold a name or a password. Copy it from the browser, without those",
                "adresa nu poate cuprinde un nume sau o parolă. Copiați-o din browser, fără ele"
            ));
        }
        let host = authority.host().to_ascii_lowercase();
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = host == "localhost" || number.is_ok_and(|it| it.is_loopback());
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("https") => ("https", 443),
            Some("http") if is_loopback => ("http", 80),
            Some("http") => {
                return Err(text!(
                    "this address starts with http://, so others on the network could read your login. Use the site's https:// address, or else download the work as a zip",
                    "adresa începe cu http://, deci alții din rețea v-ar putea citi parola. Folosiți adresa cu https:// a site-ului sau descărcați lucrările ca arhivă zip"
                ));
            }
            _ => return Err(not_an_assignment()),
        };
        let origin = match authority.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(Self {
            origin,
            folder: folder.trim_end_matches('/').to_owned(),
            is_loopback,
        })
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.is_loopback
    }

    /// The path, within this site, of a file that Moodle lists. `None` if it lies anywhere else.
    pub(super) fn file_path(&self, file_address: &str) -> Option<String> {
        let uri: Uri = file_address.parse().ok()?;
        let path = uri.path_and_query()?.as_str().strip_prefix(&self.folder)?;
        let is_here = Self::of(&uri, &self.folder).ok()? == *self;
        let steps_back =
            |part: &str| percent_encoding::percent_decode_str(part).decode_utf8_lossy() == "..";
        let is_file = path.strip_prefix(FILES)?.starts_with(['/', '?']);
        (is_here && is_file && !path.split('/').any(steps_back)).then(|| path.to_owned())
    }

    /// A name for its files, which any system takes.
    pub(super) fn slug(&self) -> String {
        let whole = self.to_string();
        let name = words(whole.split_once("://").map_or(&*whole, |it| it.1)).join("-");
        name[..name.floor_char_boundary(80)].to_owned()
    }
}

impl Address {
    /// Where a term keeps this assignment's work, from its own folder.
    pub fn folder(&self) -> PathBuf {
        format!("moodle/{}-{}", self.site.slug(), self.module).into()
    }
}

impl FromStr for Address {
    type Err = Text;

    /// A mistake never quotes what was typed, which may be a password in the wrong field.
    fn from_str(typed: &str) -> Result<Self, Text> {
        let typed = typed.trim().trim_matches(['<', '>', '"']);
        let whole = if typed.contains("://") {
            typed.to_owned()
        } else {
            format!("https://{typed}")
        };
        let uri: Uri = whole.parse().map_err(|_| not_an_assignment())?;
        let folder = uri.path().strip_suffix(ASSIGNMENT_PAGE);
        let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let module = query.find(|(key, _)| key == "id");
        let module = module.and_then(|(_, id)| id.parse().ok());
        let (folder, module) = folder.zip(module).ok_or_else(not_an_assignment)?;
        Ok(Self {
            site: Site::of(&uri, folder)?,
            module,
        })
    }
}

fn not_an_assignment() -> Text {
    text!(
        "this is not the address of an assignment in Moodle. Open the assignment, and copy the address from the browser. It looks like https://school.example/mod/assign/view.php?id=123",
        "aceasta nu este adresa unei teme din Moodle. Deschideți tema și copiați adresa din browser. Arată cam așa: https://scoala.example/mod/assign/view.php?id=123"
    )
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.origin, self.folder)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{ASSIGNMENT_PAGE}?id={}", self.site, self.module)
    }
}

impl TryFrom<String> for Address {
    type Error = Text;

    fn try_from(typed: String) -> Result<Self, Text> {
        typed.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "https://school.example/m/mod/assign/view.php?id=17";

    #[test]
    fn every_view_of_an_assignment_is_one_address() {
        for typed in [
            PAGE,
            " HTTPS://School.example:443/m/mod/assign/view.php?id=17&action=grading#top\n",
            "school.example/m/mod/assign/view.php?action=grader&userid=3&id=17",
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), PAGE);
        }
    }

    #[test]
    fn plain_http_goes_only_to_this_computer() {
        for (start, is_taken) in [
            ("http://127.0.0.1:8080", true),
            ("http://[::1]:8080", true),
            ("http://localhost", true),
            ("http://school.example", false),
            ("http://127.0.0.1.school.example", false),
            ("http://localhost.school.example", false),
            ("http://127.0.0.1@school.example", false),
            ("https://name:secret@school.example", false),
            ("ftp://localhost", false),
        ] {
            let address = format!("{start}/mod/assign/view.php?id=1").parse::<Address>();
            assert_eq!(address.is_ok(), is_taken, "{start}");
        }
    }

    #[test]
    fn a_file_is_fetched_only_from_the_sites_own_files() {
        let site = PAGE.parse::<Address>().unwrap().site;
        let path = "/webservice/pluginfile.php/1/a%20b.py";
        let own = format!("https://school.example/m{path}");
        assert_eq!(site.file_path(&own).as_deref(), Some(path));
        for other in [
            "https://other.example/m/webservice/pluginfile.php/1/a.py",
            "https://school.example:444/m/webservice/pluginfile.php/1/a.py",
            "http://school.example/m/webservice/pluginfile.php/1/a.py",
            "https://school.example/~pupil/webservice/pluginfile.php/1/a.py",
            "https://school.example/m/webservice/pluginfile.php/%2e%2e/../../x.php",
            "https://school.example/m/webservice/pluginfile.php.x/a.py",
        ] {
            assert_eq!(site.file_path(other), None, "{other}");
        }
    }
}
