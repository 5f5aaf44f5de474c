//! Tells what a file is from its name, and reads it only if it may be needed.

use bytes::Bytes;

use super::{names, own_data, pasted};
use crate::base::encoding;
use crate::class::hand_ins;
use crate::judge::{MAX_ANSWER_MIB, is_answer_name};
use crate::language::{Language, Languages, Outline};
use crate::model::{MIB, Text, Verdict, text};

const MAX_SOURCE_MIB: u64 = 1;

const MAX_NOTE_BYTES: u64 = 1 << 16;
const HEADERS: [&str; 5] = ["h", "hpp", "hh", "hxx", "inc"];

/// The table of appeals in a contest's sources.
pub const ADJUSTMENTS: &str = "adjustments.csv";

pub enum Content {
    Source(Source),
    Header(Source),
    /// To a test of an output-only task.
    Answer(Bytes),
    /// A small text, such as a receipt.
    Note(String),
    /// A list of hand-ins or a table of adjustments.
    Record(Bytes),
    /// What a program may read, unless it is a [`Self::Note`].
    Data(Bytes),
    TooMuchData,
    /// A document, a picture, or what a compiler or an editor leaves.
    Other,
    /// Of a kind that cairn does not know, so it may be a program.
    Foreign,
    /// A source whose name starts with a dot. It is only listed.
    Hidden,
    /// Stands for a folder of other people's code.
    Library,
    /// Stands in a folder that holds nothing else.
    Emptiness,
    /// It may be a student's program, but cannot be graded.
    Refused(Verdict, Text),
}

pub struct Source {
    pub language: String,
    pub bytes: Bytes,
    pub is_pasted: bool,
    pub is_header: bool,
    /// A file that a problem gives, sent back as it was.
    pub is_given: bool,
    pub outline: Outline,
    linking: Linking,
}

/// How a language's files use each other when no import says so.
enum Linking {
    Never,
    ByFunction,
    ByClass,
}

impl Source {
    fn new(language: &Language, bytes: Vec<u8>, is_pasted: bool) -> Self {
        let outline = language.outline(&bytes);
        let takes_many = language.compile.iter().any(|word| word == "{sources}");
        let linking = match takes_many && language.syntax.declarations.is_empty() {
            false => Linking::Never,
            true if language.source.contains("{class}") => Linking::ByClass,
            true => Linking::ByFunction,
        };
        Self {
            language: language.id.clone(),
            bytes: bytes.into(),
            is_pasted,
            is_header: false,
            is_given: false,
            outline,
            linking,
        }
    }

    /// Whether it can only be compiled together with a program, which may use it without a word.
    pub fn is_linked(&self) -> bool {
        matches!(self.linking, Linking::ByFunction) && !self.is_header && !self.outline.is_program
    }

    /// Whether its compiler wants it named after a class, and it has none of this name.
    pub fn is_misnamed(&self, stem: &str) -> bool {
        matches!(self.linking, Linking::ByClass) && !self.outline.types.contains(stem)
    }

    /// The names by which another file can call this one, whose own name has this stem.
    pub fn offers(&self, stem: &str) -> impl Iterator<Item = &String> {
        let names = match self.linking {
            Linking::ByClass => Some(&self.outline.types),
            _ => self.is_linked().then_some(&self.outline.functions),
        };
        (names.into_iter().flatten()).filter(move |name| !self.outline.is_program || *name == stem)
    }
}

impl Content {
    pub fn of<E>(
        path: &[String],
        size: u64,
        options: &super::Options,
        read: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Self, E> {
        let languages = options.languages;
        let name = real_name(path.last().map_or("", String::as_str), languages);
        let extension = names::extension(name);
        let language = languages.for_file(name);
        if options.tasks.contains(&crate::model::Task::Answers) && is_answer_name(name) {
            if size > MAX_ANSWER_MIB * MIB {
                let reason = text!(
                    "it is larger than the {MAX_ANSWER_MIB} MB that an answer may be",
                    "este mai mare decât limita de {MAX_ANSWER_MIB} MB pentru un răspuns"
                );
                return Ok(Self::Refused(Verdict::NotJudged, reason));
            }
            return Ok(match read()? {
                receipt if receipt.starts_with(b"Name: ") => Self::Note(encoding::decode(&receipt)),
                program if program.starts_with(b"\x7fELF") => Self::Other,
                bytes => Self::Answer(bytes.into()),
            });
        }
        if [hand_ins::FILE_NAME, ADJUSTMENTS].contains(&name) && size <= hand_ins::MAX_MIB * MIB {
            return Ok(Self::Record(read()?.into()));
        }
        let is_header = HEADERS.contains(&&*extension);
        let is_pasted = extension == "html" && super::platforms::is_text_entry(path);
        Ok(
            if (language.is_some() || is_header || is_pasted) && size > MAX_SOURCE_MIB * MIB {
                let reason = text!(
                    "it is larger than the {MAX_SOURCE_MIB} MB that a source may be",
                    "este mai mare decât limita de {MAX_SOURCE_MIB} MB pentru o sursă",
                );
                Self::Refused(Verdict::NotSubmitted, reason)
            } else if let Some(language) = language {
                let bytes = read()?;
                Self::Source(Source {
                    is_given: options.is_given(name, &bytes),
                    ..Source::new(language, bytes, false)
                })
            } else if is_header {
                Self::Header(Source {
                    is_header: true,
                    ..Source::new(languages.get_or_unknown("c"), read()?, false)
                })
            } else if is_pasted {
                Self::pasted(pasted::text(&encoding::decode(&read()?)), languages)
            } else if matches!(&*extension, "txt" | "") && size <= MAX_NOTE_BYTES {
                Self::Note(encoding::decode(&read()?))
            } else if matches!(&*extension, "rar" | "xz" | "bz2" | "zst") {
                let reason = text!(
                    "cairn cannot open a .{extension} archive; send the source file, or a .zip",
                    "cairn nu deschide arhive .{extension}; trimite fișierul sursă sau un .zip",
                );
                Self::Refused(Verdict::NotJudged, reason)
            } else if own_data::is_data(&extension) && size > own_data::MAX_BYTES {
                Self::TooMuchData
            } else if own_data::is_data(&extension) {
                // Most are read by no program, so a damaged one must not spoil its archive.
                read().map_or(Self::Other, |bytes| Self::Data(bytes.into()))
            } else if names::is_no_program(&extension) {
                Self::Other
            } else {
                Self::Foreign
            },
        )
    }

    /// What a student typed into a platform's text box.
    fn pasted(text: String, languages: &Languages) -> Self {
        match Self::unnamed(text, languages) {
            Self::Note(note) if pasted::looks_like_code(&note) => Self::Refused(
                Verdict::NotJudged,
                text!(
                    "it looks like a program, in no language that cairn knows; send a file such as .cpp, .pas or .py",
                    "pare un program, într-un limbaj pe care cairn nu îl cunoaște; trimite un fișier .cpp, .pas sau .py",
                ),
            ),
            content => content,
        }
    }

    /// Text that is code if its language can be told from it.
    pub fn unnamed(code: String, languages: &Languages) -> Self {
        match pasted::language(&code) {
            Some(language) => Self::Source(Source::new(
                languages.get_or_unknown(language),
                code.into_bytes(),
                true,
            )),
            None => Self::Note(code),
        }
    }

    pub fn code(&self) -> Option<&Source> {
        match self {
            Self::Source(code) | Self::Header(code) => Some(code),
            _ => None,
        }
    }

    /// As a program would read it.
    pub fn data(&self) -> Option<Bytes> {
        match self {
            Self::Data(bytes) => Some(encoding::as_plain_text(bytes.clone())),
            Self::Note(text) => Some(text.clone().into()),
            _ => None,
        }
    }

    pub fn is_given(&self) -> bool {
        self.code().is_some_and(|code| code.is_given)
    }

    pub fn unreadable(error: &dyn std::error::Error) -> Self {
        let reason = text!("it cannot be read: {error}", "nu poate fi citit: {error}");
        Self::Refused(Verdict::NotJudged, reason)
    }

    pub fn link() -> Self {
        let reason = text!(
            "it is a link or a device, and only plain files are graded",
            "este o legătură sau un dispozitiv, iar cairn evaluează doar fișiere obișnuite",
        );
        Self::Refused(Verdict::NotJudged, reason)
    }

    pub fn bad_path() -> Self {
        let reason = text!(
            "its path is too long, or leads outside its folder; give the file a plain name",
            "calea lui este prea lungă sau duce în afara dosarului; dă-i fișierului un nume simplu",
        );
        Self::Refused(Verdict::NotJudged, reason)
    }

    /// Whether it is a program, or may hide one.
    pub fn is_work(&self) -> bool {
        matches!(self, Self::Source(_) | Self::Answer(_) | Self::Refused(..))
    }

    /// Whether it is code in a file whose name tells no language.
    pub fn is_unnamed_code(&self) -> bool {
        matches!(self, Self::Note(note) if !note.contains('\0') && pasted::language(note).is_some())
    }

    pub fn is_code(&self) -> bool {
        self.is_work() || self.is_unnamed_code()
    }

    /// Why a file that is no part of any program is not graded.
    pub fn reason(&self, name: &str) -> Text {
        match (self, &*names::extension(name)) {
            (Self::Refused(_, reason), _) => reason.clone(),
            (Self::TooMuchData, _) => own_data::too_large(),
            (content, _) if content.is_given() => text!(
                "it is a file that the problem gives; send your own program, which uses it",
                "este un fișier dat de problemă; trimite programul tău, care îl folosește"
            ),
            (Self::Answer(_), _) => text!(
                "it does not say which problem it answers; put it in a folder of that name",
                "nu arată la ce problemă răspunde; pune-l într-un dosar cu numele ei"
            ),
            (Self::Hidden, _) => text!(
                "it is a hidden file; give it a name that does not start with a dot",
                "este un fișier ascuns; dă-i un nume care nu începe cu punct",
            ),
            (Self::Header(_), _) => text!(
                "it is a header that no graded source includes",
                "este un antet pe care nu îl include nicio sursă evaluată",
            ),
            (Self::Foreign, extension) => text!(
                "cairn knows no language whose files end in .{extension}; send a file such as .cpp, .pas or .py",
                "cairn nu cunoaște niciun limbaj cu fișiere .{extension}; trimite un fișier .cpp, .pas sau .py",
            ),
            (Self::Library, _) => text!(
                "it is a folder of libraries that a tool installed",
                "este un dosar de biblioteci instalate de un program"
            ),
            (content, _) if content.is_unnamed_code() => text!(
                "its name does not tell the language; end the name in .cpp, .pas or .py, for example",
                "numele nu arată limbajul; pune-i la sfârșit, de exemplu, .cpp, .pas sau .py",
            ),
            (_, "exe" | "o" | "class" | "jar" | "pyc") => text!(
                "it is a compiled program; send its source, a file such as .cpp, .pas or .py",
                "este un program compilat; trimite sursa lui, un fișier .cpp, .pas sau .py",
            ),
            (_, "cbp" | "layout" | "depend" | "sln" | "vcxproj") => text!(
                "it holds a project's settings; the code is in a file such as main.cpp",
                "conține setările unui proiect; codul se află într-un fișier precum main.cpp",
            ),
            _ => text!(
                "it is not source code in a known language; send a file such as .cpp, .pas or .py",
                "nu este cod sursă într-un limbaj cunoscut; trimite un fișier .cpp, .pas sau .py",
            ),
        }
    }
}

/// Without the `.txt` that Notepad adds to `gramada.cpp`.
pub fn real_name<'a>(name: &'a str, languages: &Languages) -> &'a str {
    let stem = names::stem(name);
    let is_code = languages.for_file(stem).is_some() || HEADERS.contains(&&*names::extension(stem));
    let is_added = names::extension(name) == "txt" && languages.for_file(name).is_none();
    if is_code && is_added { stem } else { name }
}
