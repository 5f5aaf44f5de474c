//! Checks a program or a zip of answers as it is handed in, and finds its language.

use super::limits::{MAX_ANSWERS_MIB, MAX_FILE_NAME_CHARS, MAX_SOURCE_KIB};
use super::{Contest, OrRefusal, Oversized, Refusal};
use crate::base::encoding;
use crate::class::intake;
use crate::judge;
use crate::language::Language;
use crate::model::{Io, SourceFile, Submission, Text, text};
use crate::problem::Suite;

#[derive(Clone, Copy)]
pub struct Upload<'a> {
    pub problem: &'a str,
    /// `None` for code that was pasted.
    pub file_name: Option<&'a str>,
    /// A key of the language table. Without it, the file's name or else the code decides.
    pub language: Option<&'a str>,
    pub source: &'a [u8],
    /// The same key from the same student is the same submission.
    pub key: Option<&'a str>,
}

/// A program as the editor shows it.
#[derive(serde::Serialize)]
pub struct Editable {
    pub source: String,
    /// A key of the language table, or empty if the code is left to tell.
    pub language: String,
}

impl Contest {
    /// A file is read as it would be judged, and has the language of its name. Pasted code keeps
    /// the chosen language, unless it is plainly in another.
    pub fn for_editor(&self, upload: Upload) -> OrRefusal<Editable> {
        let (source, languages) = (code_of(upload)?, self.judge.languages());
        let chosen = upload.language.unwrap_or_default();
        let language = match upload.file_name {
            Some(name) => languages.for_file(intake::real_name(own_name(name)?, languages)),
            None => languages.get(intake::other_language(chosen, &source).unwrap_or(chosen)),
        };
        let usable = language.filter(|wanted| self.languages().any(|it| it.id == wanted.id));
        Ok(Editable {
            source,
            language: usable.map(|it| it.id.clone()).unwrap_or_default(),
        })
    }

    /// The file's name, without its folders, and its language's id.
    pub(super) fn examine(&self, upload: Upload, suite: &Suite) -> OrRefusal<(String, &str)> {
        let problem = &suite.problem.name;
        let (name, language) = if suite.problem.io == Io::OutputOnly {
            (self.examine_answers(upload, suite)?, Submission::ANSWERS)
        } else {
            let (name, language) = self.examine_program(upload, problem)?;
            (name, language.id.as_str())
        };
        if self.is_term() {
            return Ok((self.name_in_term(problem, language, &name), language));
        }
        Ok((name, language))
    }

    fn examine_answers(&self, upload: Upload, suite: &Suite) -> OrRefusal<String> {
        if upload.source.len() > MAX_ANSWERS_MIB << 20 {
            return Err(Refusal::TooLarge(Oversized::Upload));
        }
        let name = upload.file_name.map(own_name).transpose()?;
        let Some(name) = name.filter(|name| self.judge.languages().for_file(name).is_none()) else {
            return Err(Refusal::Malformed(text!(
                "This problem takes no program. Send a zip of your answers, such as 1.out and 2.out.",
                "La această problemă nu se trimite programul. Trimite o arhivă zip cu răspunsurile, de exemplu 1.out și 2.out.",
            )));
        };
        let file = SourceFile {
            name: name.to_owned(),
            bytes: upload.source.to_vec().into(),
        };
        match judge::examine_answers(suite, &file) {
            Ok(()) => Ok(file.name),
            Err(Text { en, ro }) => Err(Refusal::Malformed(text!(
                "Nothing was sent: {en}.",
                "Nu s-a trimis nimic: {ro}."
            ))),
        }
    }

    fn examine_program(&self, upload: Upload, problem: &str) -> OrRefusal<(String, &Language)> {
        let code = code_of(upload)?;
        let languages = self.judge.languages();
        let usable = |language: &&Language| self.languages().any(|it| it.id == language.id);
        let chosen = upload.language.and_then(|id| languages.get(id));
        let unknown = || {
            let endings = self
                .languages()
                .filter_map(|known| known.extensions.first());
            let endings: Vec<_> = endings.map(|ending| format!(".{ending}")).collect();
            Refusal::UnknownLanguage {
                endings: endings.join(", "),
            }
        };
        let Some(path) = upload.file_name else {
            let guessed = || languages.get(intake::language_of_pasted(&code)?);
            let language = chosen.or_else(guessed).filter(usable).ok_or_else(unknown)?;
            let ending = language.extensions.first().map_or("txt", String::as_str);
            return Ok((format!("{problem}.{ending}"), language));
        };
        let name = intake::real_name(own_name(path)?, languages);
        let language = chosen
            .or(languages.for_file(name))
            .filter(usable)
            .ok_or_else(unknown)?;
        Ok((name.to_owned(), language))
    }
}

fn code_of(upload: Upload) -> OrRefusal<String> {
    if upload.source.len() > MAX_SOURCE_KIB << 10 {
        return Err(Refusal::TooLarge(Oversized::Upload));
    }
    let code = encoding::decode(upload.source);
    if code.contains('\0') {
        return Err(Refusal::NotSource);
    } else if code.trim().is_empty() {
        return Err(Refusal::EmptySource);
    }
    Ok(code)
}

/// Without the folders that a browser or a script may put before it.
fn own_name(path: &str) -> OrRefusal<&str> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).trim();
    if name.chars().count() > MAX_FILE_NAME_CHARS {
        return Err(Refusal::Malformed(text!(
            "The file's name is too long. Rename it, with at most {MAX_FILE_NAME_CHARS} characters.",
            "Numele fișierului este prea lung. Redenumește-l, cu cel mult {MAX_FILE_NAME_CHARS} de caractere.",
        )));
    }
    Ok(name)
}
