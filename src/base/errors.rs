//! Errors in both languages. A [`Text`] is an error, and so is a [`Notice`]. The system's common
//! errors are translated, and any other reads the same in both.

use std::io::{self, ErrorKind};

use anyhow::{Error, Result};

use super::Cancelled;
use super::archive::ArchiveError;
use crate::model::{Notice, Text, text};

type Cause = dyn std::error::Error + 'static;

/// The error and its causes, as one sentence, with any remedy that takes a terminal.
pub fn describe(error: &Error) -> Text {
    notice(error).message()
}

/// As [`describe`], for a page: it names no flag and no command.
pub fn describe_fact(error: &Error) -> Text {
    notice(error).fact
}

pub fn notice(error: &Error) -> Notice {
    let only_wraps = |cause: &Cause| {
        cause
            .source()
            .is_some_and(|it| it.to_string() == cause.to_string())
    };
    let parts = error.chain().filter(|&cause| !only_wraps(cause)).map(part);
    parts.reduce(Notice::because).unwrap_or_default()
}

fn part(cause: &Cause) -> Notice {
    if let Some(notice) = cause.downcast_ref::<Notice>() {
        notice.clone()
    } else if let Some(text) = cause.downcast_ref::<Text>() {
        text.clone().into()
    } else if let Some(error) = cause.downcast_ref::<ArchiveError>() {
        error.for_teacher().into()
    } else if let Some(error) = cause.downcast_ref() {
        describe_io(error).into()
    } else if cause.is::<Cancelled>() {
        text!("{cause}", "întrerupt").into()
    } else {
        Text::verbatim(cause.to_string()).into()
    }
}

pub fn describe_io(error: &io::Error) -> Text {
    if let Some(inner) = error.get_ref() {
        return part(inner).fact;
    }
    let ro = match error.kind() {
        ErrorKind::NotFound => "nu există un astfel de fișier sau dosar",
        ErrorKind::PermissionDenied => "accesul nu este permis",
        ErrorKind::AlreadyExists => "fișierul există deja",
        ErrorKind::IsADirectory => "este un dosar",
        ErrorKind::NotADirectory => "nu este un dosar",
        ErrorKind::ReadOnlyFilesystem => "pe acest disc nu se poate scrie",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "nu mai este loc pe disc",
        ErrorKind::DirectoryNotEmpty => "dosarul nu este gol",
        ErrorKind::InvalidFilename => "numele este prea lung sau nu este permis",
        ErrorKind::FileTooLarge => "fișierul este prea mare",
        ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => "este folosit de alt program",
        ErrorKind::UnexpectedEof => "fișierul se termină prea devreme",
        ErrorKind::OutOfMemory => "nu mai este memorie",
        ErrorKind::AddrInUse => "adresa este deja folosită",
        ErrorKind::AddrNotAvailable => "adresa nu este disponibilă",
        _ => return Text::verbatim(error.to_string()),
    };
    text!("{error}", "{ro}")
}

pub trait Explain<T> {
    /// As `anyhow`'s `with_context`, which would lose the Romanian.
    fn explain<N: Into<Notice>>(self, context: impl FnOnce() -> N) -> Result<T>;
}

impl<T, E: Into<Error>> Explain<T> for Result<T, E> {
    fn explain<N: Into<Notice>>(self, context: impl FnOnce() -> N) -> Result<T> {
        self.map_err(Into::into)
            .map_err(|error| match error.is::<Cancelled>() {
                true => error,
                false => context().into().because(notice(&error)).into(),
            })
    }
}

impl<T> Explain<T> for Option<T> {
    fn explain<N: Into<Notice>>(self, context: impl FnOnce() -> N) -> Result<T> {
        self.ok_or_else(|| Error::new(context().into()))
    }
}

/// What was typed into a form's field cannot be used. A page shows it beside that field.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct FieldError {
    /// The field's `name`.
    pub field: String,
    #[source]
    pub why: Text,
}

pub trait InField<T> {
    /// Blames a field for the error. It comes after any [`Explain::explain`], which keeps only words.
    fn in_field(self, field: &str) -> Result<T, FieldError>;
}

impl<T, E: Into<Error>> InField<T> for Result<T, E> {
    fn in_field(self, field: &str) -> Result<T, FieldError> {
        self.map_err(|error| FieldError {
            field: field.into(),
            why: describe_fact(&error.into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remedy_outlives_context_and_stays_out_of_the_fact() {
        let cause = Notice::new(text!("full", "plin"), text!("; use --out", "; cu --out"));
        let error = Err::<(), _>(cause)
            .explain(|| text!("disk", "disc"))
            .unwrap_err();
        assert_eq!(describe_fact(&error), text!("disk: full", "disc: plin"));
        assert_eq!(
            describe(&error),
            text!("disk: full; use --out", "disc: plin; cu --out")
        );
    }
}
