//! Why a zip is not read, and what to do about it.

use std::{env, io};

use super::Limits;
use crate::base::describe_io;
use crate::model::{MIB, Text, text};

/// Of an entry's name.
const SHOWN_LETTERS: usize = 200;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.text().en)]
pub struct ArchiveError {
    zip: String,
    entry: Option<String>,
    fault: Fault,
}

#[derive(Debug)]
pub(super) enum Fault {
    Io(io::Error),
    /// The temporary folder did not take its files, which is no fault of the archive's.
    NoRoom(io::Error),
    Damaged,
    Encrypted,
    Method,
    Escapes,
    Link,
    Repeated,
    TooLarge(u64),
    TooMany(usize),
    HugeListing,
    /// It is within its own limits, for all we know, but the zip around it has no room left.
    Crowded,
    TooDeep,
}

/// Romanian addresses a student in the singular, and a teacher in the plural.
#[derive(Clone, Copy)]
enum Reader {
    Student,
    Teacher,
}

impl Fault {
    pub(super) fn of(self, zip: &str, entry: Option<&str>) -> ArchiveError {
        ArchiveError {
            zip: zip.to_owned(),
            entry: entry.map(shortened),
            fault: self,
        }
    }

    fn text(&self, reader: Reader) -> Text {
        let verb = |familiar, polite| match reader {
            Reader::Student => familiar,
            Reader::Teacher => polite,
        };
        let (make, make_it) = (verb("Creează", "Creați"), verb("creeaz-o", "creați-o"));
        let remove = verb("Scoate", "Scoateți");
        match self {
            Self::Io(error) => describe_io(error).then(
                ". ",
                text!(
                    "Check the permissions and the free space",
                    "{check} permisiunile și spațiul liber",
                    check = verb("Verifică", "Verificați")
                ),
            ),
            Self::NoRoom(error) => {
                let Text { en, ro } = describe_io(error);
                text!(
                    "the temporary folder {shown} cannot take its files: {en}. Free some space there, and try again",
                    "dosarul temporar {shown} nu poate primi fișierele ei: {ro}. Trebuie eliberat spațiu acolo",
                    shown = env::temp_dir().display(),
                )
            }
            Self::Damaged => text!(
                "it is damaged or cut short, or is not a zip. Download it or make it again",
                "arhiva este deteriorată, incompletă sau nu este zip. {fetch} sau {make_it} din nou",
                fetch = verb("Descarc-o", "Descărcați-o"),
            ),
            Self::Encrypted => text!(
                "it is encrypted. Make the zip again without a password",
                "arhiva este criptată. {make} alta, fără parolă",
            ),
            Self::Method => text!(
                "its compression method is unusual. Make the zip again with Deflate",
                "metoda de comprimare este neobișnuită. {make} arhiva din nou, cu Deflate",
            ),
            Self::Escapes => text!(
                "this path leads outside the folder. Make the zip again from inside the folder",
                "această cale duce în afara dosarului. {make} arhiva din nou, din acel dosar",
            ),
            Self::Link => text!(
                "this is a link, which could lead outside the folder. Zip the file itself",
                "este o legătură, care poate duce în afara dosarului. {zip} chiar fișierul",
                zip = verb("Arhivează", "Arhivați"),
            ),
            Self::Repeated => text!(
                "two files have the same name. Rename one, and make the zip again",
                "două fișiere au același nume. {make} arhiva din nou, cu alt nume pentru unul dintre ele",
            ),
            Self::TooLarge(bytes) => {
                let mib = bytes / MIB;
                text!(
                    "it unpacks to more than the limit of {mib} MB. Leave the large files out",
                    "dezarhivată, depășește limita de {mib} MB. {remove} fișierele mari",
                )
            }
            Self::TooMany(most) => text!(
                "it holds more than the limit of {most} files. Leave out those that are not needed",
                "numărul de fișiere depășește limita de {most}. {remove}-le pe cele inutile",
            ),
            Self::HugeListing => text!(
                "its list of files is too large: they are too many, or their names are too long. Leave out those that are not needed",
                "lista ei de fișiere este prea mare: sunt prea multe sau au nume prea lungi. {remove}-le pe cele inutile",
            ),
            Self::Crowded => text!(
                "with the files beside it, it is more than one zip may hold. Unpack the outer zip first",
                "împreună cu fișierele de lângă ea, depășește limitele unei arhive. {unpack} mai întâi arhiva din afară",
                unpack = verb("Dezarhivează", "Dezarhivați"),
            ),
            Self::TooDeep => text!(
                "its path is too long, or nested too deep in folders or zips. Put the files straight into one zip",
                "calea este prea lungă sau trece prin prea multe dosare ori arhive. {put} fișierele direct într-o singură arhivă",
                put = verb("Pune", "Puneți"),
            ),
        }
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(SHOWN_LETTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

impl ArchiveError {
    /// Does not blame a zip that got less than its `share`.
    pub(super) fn within(self, share: Limits) -> Self {
        match self.fault {
            Fault::TooLarge(most) if most < share.bytes => Fault::Crowded.of(&self.zip, None),
            Fault::TooMany(most) if most < share.entries => Fault::Crowded.of(&self.zip, None),
            _ => self,
        }
    }

    /// For the student who sent it.
    pub fn text(&self) -> Text {
        self.addressed_to(Reader::Student)
    }

    pub fn for_teacher(&self) -> Text {
        self.addressed_to(Reader::Teacher)
    }

    fn addressed_to(&self, reader: Reader) -> Text {
        let (zip, Text { en, ro }) = (&self.zip, self.fault.text(reader));
        match &self.entry {
            Some(entry) => text!(
                "cannot unpack {zip}, at {entry}: {en}",
                "nu se poate dezarhiva {zip}, la {entry}: {ro}",
            ),
            None => text!(
                "cannot unpack {zip}: {en}",
                "nu se poate dezarhiva {zip}: {ro}"
            ),
        }
    }
}
