//! Just enough HTTP/1.1: one request to a connection, with a form, multipart or JSON body.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

use super::assignment::File;

/// Names with their values, in the order sent.
#[derive(Clone, Debug, Default)]
pub struct Fields(pub Vec<(String, String)>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// As in PHP, the last of a repeated name wins.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .rfind(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// Still percent-encoded.
    pub path: String,
    pub query: String,
    /// Names are in lower case.
    pub headers: Fields,
    /// The query's fields, then the body's.
    pub fields: Fields,
    pub uploads: Vec<File>,
    pub body: Vec<u8>,
}

impl Request {
    pub(super) fn read(mut stream: &TcpStream) -> io::Result<Self> {
        stream.set_read_timeout(Some(Duration::from_secs(60)))?;
        let mut reader = BufReader::new(stream);
        let first_line = read_line(&mut reader)?;
        let [method, target, _version] = first_line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = read_headers(&mut reader)?;
        if headers.get("expect") == Some("100-continue") {
            stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut request = Self {
            method: method.into(),
            path: path.into(),
            query: query.into(),
            fields: Fields::parse(query.as_bytes()),
            uploads: Vec::new(),
            body: read_body(&mut reader, &headers)?,
            headers,
        };
        request.parse_body()?;
        Ok(request)
    }

    /// The web service function that is called, or "".
    pub fn function(&self) -> &str {
        self.fields.get("wsfunction").unwrap_or_default()
    }

    pub fn token(&self) -> Option<&str> {
        self.fields.get("wstoken").or(self.fields.get("token"))
    }

    fn parse_body(&mut self) -> io::Result<()> {
        let content_type = self.headers.get("content-type").unwrap_or_default();
        if content_type.starts_with("application/x-www-form-urlencoded") {
            self.fields.0.extend(Fields::parse(&self.body).0);
        }
        let Some((_, boundary)) = content_type.split_once("boundary=") else {
            return Ok(());
        };
        let delimiter = format!("\r\n--{}", boundary.trim_matches('"'));
        // The first delimiter has no line break before it.
        let mut rest = self.body.get(delimiter.len() - 2..).unwrap_or_default();
        while let Some(end) = find(rest, delimiter.as_bytes()) {
            let mut part = &rest[..end];
            rest = &rest[end + delimiter.len()..];
            read_line(&mut part)?;
            let headers = read_headers(&mut part)?;
            let disposition = headers.get("content-disposition").unwrap_or_default();
            if let Some(name) = attribute(disposition, "filename") {
                self.uploads.push(File::new(name, part));
            } else if let Some(name) = attribute(disposition, "name") {
                self.fields
                    .0
                    .push((name.into(), String::from_utf8_lossy(part).into()));
            }
        }
        Ok(())
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<String> {
    let mut line = String::new();
    reader.read_line(&mut line)?;
    Ok(line.trim_end().into())
}

fn read_headers(reader: &mut impl BufRead) -> io::Result<Fields> {
    let mut headers = Fields::default();
    while let Some((name, value)) = read_line(reader)?.split_once(':') {
        headers.0.push((name.to_lowercase(), value.trim().into()));
    }
    Ok(headers)
}

fn read_body(reader: &mut impl BufRead, headers: &Fields) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    if headers.get("transfer-encoding") != Some("chunked") {
        let length = headers.get("content-length").unwrap_or("0");
        body.resize(length.parse().map_err(io::Error::other)?, 0);
        reader.read_exact(&mut body)?;
        return Ok(body);
    }
    loop {
        let length = u64::from_str_radix(&read_line(reader)?, 16).map_err(io::Error::other)?;
        reader.by_ref().take(length).read_to_end(&mut body)?;
        read_line(reader)?;
        if length == 0 {
            return Ok(body);
        }
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes
        .windows(wanted.len())
        .position(|window| window == wanted)
}

fn attribute<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = header.split_once(&format!(" {name}=\""))?;
    rest.split('"').next()
}

pub struct Response {
    pub status: u16,
    pub content_type: &'static str,
    pub location: Option<String>,
    pub body: Vec<u8>,
    /// Filler sent after the body. With any, the response states no length.
    pub unstated_bytes: u64,
}

impl Response {
    pub fn new(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            content_type,
            location: None,
            body: body.into(),
            unstated_bytes: 0,
        }
    }

    pub fn empty(status: u16) -> Self {
        Self {
            status,
            ..Self::new("text/html; charset=utf-8", "")
        }
    }

    pub fn json(value: &Value) -> Self {
        // PHP escapes slashes, so a client cannot find an address in the text without parsing it.
        Self::new(
            "application/json; charset=utf-8",
            value.to_string().replace('/', "\\/"),
        )
    }

    pub fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let mut lines = vec![
            format!("HTTP/1.1 {} Status", self.status),
            format!("Content-Type: {}", self.content_type),
            "Connection: close".to_string(),
        ];
        if let Some(location) = &self.location {
            lines.push(format!("Location: {location}"));
        }
        if self.unstated_bytes == 0 {
            lines.push(format!("Content-Length: {}", self.body.len()));
        }
        let head = lines.join("\r\n") + "\r\n\r\n";
        stream.write_all(&[head.as_bytes(), &self.body].concat())?;
        io::copy(&mut io::repeat(b'#').take(self.unstated_bytes), &mut stream)?;
        Ok(())
    }
}
