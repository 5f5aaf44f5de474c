//! What the loaders of other judges' packages share: faults that name the file, and checked values.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result};

use super::manifest::groups::checked_points;
use super::manifest::sources;
use crate::base::Data;
use crate::model::{Io, Limits, Text, text};
use crate::problem::files::Files;
use crate::problem::{Code, Problem};

pub const MAX_TESTS: usize = 10_000;

/// The file that describes a package.
#[derive(Clone, Copy)]
pub struct Descriptor<'a> {
    pub files: &'a Files,
    pub name: &'a str,
}

impl Descriptor<'_> {
    pub fn origin(self) -> Text {
        Text::verbatim(self.files.show(self.name))
    }

    pub fn fault(self, key: &str, what: Text) -> Error {
        let place = self.origin().then(": ", Text::verbatim(format!("`{key}`")));
        place.then(": ", what).into()
    }

    pub fn refusal(self, key: &str, Text { en, ro }: Text) -> Error {
        let what = text!(
            "cairn does not support {en}; describe the problem in a problem.toml instead",
            "cairn nu acceptă {ro}; descrieți problema într-un problem.toml"
        );
        self.fault(key, what)
    }

    pub fn number(self, key: &str, written: &str) -> Result<f64> {
        (written.trim().parse().ok())
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| self.fault(key, text!("give a number", "scrieți un număr")))
    }

    pub fn points(self, key: &str, written: &str) -> Result<f64> {
        checked_points(self.number(key, written)?).map_err(|why| self.fault(key, why))
    }

    pub fn test_count(self, key: &str, written: &str) -> Result<usize> {
        let count = written.trim().parse().ok();
        let remedy = text!(
            "there have to be from 1 to {MAX_TESTS} tests",
            "trebuie să fie de la 1 la {MAX_TESTS} de teste"
        );
        (count.filter(|count| (1..=MAX_TESTS).contains(count)))
            .ok_or_else(|| self.fault(key, remedy))
    }

    pub fn time(self, key: &str, seconds: f64) -> Result<Duration> {
        Limits::time_from_seconds(seconds).map_err(|why| self.fault(key, why))
    }

    pub fn memory(self, key: &str, mib: f64) -> Result<u64> {
        Limits::size_from_mib(mib).map_err(|why| self.fault(key, why))
    }

    /// An empty name is a standard stream. Where only one is, both ways work.
    pub fn io(self, input: (&str, &str), output: (&str, &str)) -> Result<Io> {
        let name = |(key, name): (&str, &str), usual: &str| match name {
            "" => Ok(usual.to_owned()),
            name => (Io::named(name).map(|_| name.to_owned())).map_err(|why| self.fault(key, why)),
        };
        let (key, are_streams) = (output.0, [input.1.is_empty(), output.1.is_empty()]);
        let (input, output) = (name(input, "input.txt")?, name(output, "output.txt")?);
        if input.eq_ignore_ascii_case(&output) {
            let remedy = text!(
                "give the two files different names",
                "dați nume diferite celor două fișiere"
            );
            return Err(self.fault(key, remedy));
        }
        Ok(match are_streams {
            [true, true] => Io::Standard,
            [false, false] => Io::Files { input, output },
            _ => Io::Either { input, output },
        })
    }

    pub fn find(self, key: &str, path: &str) -> Result<Option<Data>> {
        let path = sources::inside(path).map_err(|why| self.fault(key, why))?;
        Ok(self.files.find(&path))
    }

    pub fn code(self, key: &str, path: &str) -> Result<Arc<Code>> {
        let fault = |why| self.fault(key, why);
        sources::code_at(&sources::inside(path).map_err(fault)?, self.files, &fault)
    }

    /// The fault of a test's file that is not there and cannot be made.
    pub fn missing(self, path: &str) -> Error {
        text!(
            "{shown} is missing, and cairn cannot make it; get the full package, with all its tests",
            "{shown} lipsește, iar cairn nu îl poate crea; luați pachetul complet, cu toate testele",
            shown = self.files.show(path)
        )
        .into()
    }

    /// A problem with its statement, and no tests yet. Its name is the folder's, unless a plain one is stated.
    pub fn problem(
        self,
        name: Option<&str>,
        title: Option<Text>,
        limits: Limits,
    ) -> Result<Problem> {
        let folder = match self.files {
            Files::Folder { absolute, .. } => Some(absolute.clone()),
            Files::Embedded(_) => None,
        };
        let own = folder.as_ref().and_then(|folder| folder.file_name());
        let name = (name.filter(|name| Io::named(name).is_ok())).map_or_else(
            || own.unwrap_or_default().to_string_lossy().into(),
            String::from,
        );
        let stated = crate::problem::statement::find(self.files, &name)?;
        Ok(Problem {
            title: title.unwrap_or_else(|| Text::verbatim(&name)),
            name,
            limits: Limits {
                stack: limits.memory,
                ..limits
            },
            default_output: Some(limits.output),
            folder,
            ..stated
        })
    }
}
