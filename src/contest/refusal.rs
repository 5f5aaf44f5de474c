//! Every way in which a request is turned down, with its code for scripts and its words for people.

use super::limits::*;
use crate::base::FieldError;
use crate::model::{Text, text};

pub type OrRefusal<T> = Result<T, Refusal>;

#[derive(Debug)]
pub enum Refusal {
    /// The request makes no sense, for the reason given.
    Malformed(Text),
    /// What was typed into one field is wrong.
    Field(FieldError),
    NotFound,
    NotLoggedIn,
    TeacherOnly,
    /// A form that did not come from this site's own page.
    ForeignForm,
    /// A form from a page that is older than the server, with the words for that.
    Outdated(Text),

    WrongJoinCode,
    TooManyJoinCodes,
    JoiningClosed,
    Full,
    BadName,
    NameTaken,
    BadPassword,
    WrongLogin,
    TooManyLogins {
        seconds: u64,
    },
    Suspended,

    NotStarted,
    Over,
    /// An assignment takes no more work.
    Closed,
    NoTriesLeft {
        /// One of them has yet to be compiled.
        may_get_one_back: bool,
    },
    /// The problem's tests cannot be made. The teacher has a notice of that.
    NotReady,
    /// A try is in the database, and not yet in its assignment's folder.
    NotDelivered,
    UnknownProblem {
        known: String,
    },
    UnknownLanguage {
        endings: String,
    },
    EmptySource,
    TooLarge(Oversized),
    TooManyWaiting,
    TooFast {
        seconds: u64,
    },
    QuotaUsed,
    TooManyRuns {
        seconds: u64,
    },
    NotSource,
    /// Our own failure. Its cause is for the teacher's terminal.
    Failure(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        match error.into().downcast() {
            Ok(error) => Self::Field(error),
            Err(error) => Self::Failure(error),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Oversized {
    /// A program, with any input for it, or a zip of answers.
    Upload,
    /// Any other request.
    Form,
}

impl Refusal {
    /// The codes are part of the API's contract.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Malformed(_) | Self::Field(_) => "malformed",
            Self::NotFound => "not_found",
            Self::NotLoggedIn => "not_logged_in",
            Self::TeacherOnly => "teacher_only",
            Self::ForeignForm | Self::Outdated(_) => "foreign_form",
            Self::WrongJoinCode => "wrong_join_code",
            Self::TooManyJoinCodes | Self::TooManyLogins { .. } => "too_many_attempts",
            Self::JoiningClosed | Self::Full => "joining_closed",
            Self::BadName => "bad_name",
            Self::NameTaken => "name_taken",
            Self::BadPassword => "bad_password",
            Self::WrongLogin => "wrong_login",
            Self::Suspended => "suspended",
            Self::NotStarted => "not_started",
            Self::Over | Self::Closed => "over",
            Self::NoTriesLeft { .. } => "no_tries_left",
            Self::NotReady => "not_ready",
            Self::NotDelivered => "not_delivered",
            Self::UnknownProblem { .. } => "unknown_problem",
            Self::UnknownLanguage { .. } => "unknown_language",
            Self::EmptySource => "empty_source",
            Self::TooLarge(_) => "too_large",
            Self::TooManyWaiting | Self::TooFast { .. } | Self::QuotaUsed => "too_many_submissions",
            Self::TooManyRuns { .. } => "too_many_runs",
            Self::NotSource => "not_source",
            Self::Failure(_) => "failure",
        }
    }

    /// Blames a field for what was wrong with the request.
    pub fn beside(self, field: &str) -> Self {
        match self {
            Self::Malformed(_) | Self::BadPassword | Self::WrongLogin => Self::Field(FieldError {
                field: field.into(),
                why: self.text(),
            }),
            other => other,
        }
    }

    /// The name of the field that is to blame, in the pages' forms.
    pub fn field(&self) -> Option<&str> {
        match self {
            Self::Field(error) => Some(&error.field),
            Self::WrongJoinCode | Self::TooManyJoinCodes => Some("join_code"),
            Self::BadName | Self::NameTaken => Some("name"),
            Self::BadPassword => Some("password"),
            Self::UnknownLanguage { .. } => Some("language"),
            Self::EmptySource => Some("source"),
            _ => None,
        }
    }

    pub fn text(&self) -> Text {
        let (shortest, longest) = PASSWORD_CHARS.into_inner();
        match self {
            Self::Malformed(why) | Self::Outdated(why) => why.clone(),
            Self::Field(error) => error.why.clone(),
            Self::NotFound => text!(
                "There is nothing for you at this address. Check it, or go back to the first page.",
                "Nu este nimic pentru tine la această adresă. Verific-o sau mergi la prima pagină.",
            ),
            Self::NotLoggedIn => text!(
                "You are not logged in. Log in and try again.",
                "Nu ești autentificat. Intră în cont și încearcă din nou.",
            ),
            Self::TeacherOnly => text!(
                "Only the teacher can open this.",
                "Doar profesorul are acces aici.",
            ),
            Self::ForeignForm => text!(
                "This form is too old, or came from another site, so nothing was done. Go back, \
                 reload the page and try again. Cookies have to be allowed.",
                "Formularul este prea vechi sau vine de pe alt site, așa că nu s-a întâmplat nimic. \
                 Întoarce-te, reîncarcă pagina și încearcă din nou. Cookie-urile trebuie permise.",
            ),
            Self::WrongJoinCode => text!(
                "That is not the join code. Ask your teacher for it.",
                "Acesta nu este codul de înscriere. Cere-l profesorului.",
            ),
            Self::TooManyJoinCodes => text!(
                "That is not the join code, and many wrong ones were tried from this address. Ask \
                 your teacher: the right one still works.",
                "Acesta nu este codul de înscriere, iar de la această adresă s-au încercat multe \
                 coduri greșite. Întreabă profesorul: codul corect funcționează în continuare.",
            ),
            Self::JoiningClosed => text!(
                "The teacher is not letting anyone else join. If you have an account, log in.",
                "Profesorul a închis înscrierile. Dacă ai deja cont, intră în el.",
            ),
            Self::Full => text!(
                "The contest already has {MAX_ACCOUNTS} accounts, which is the limit. Tell your teacher.",
                "Concursul are deja {MAX_ACCOUNTS} de conturi, adică limita. Spune-i profesorului.",
            ),
            Self::BadName => text!(
                "Give a name of 1 to {MAX_NAME_CHARS} characters, with a letter or a digit in it and \
                 no invisible ones.",
                "Scrie un nume de 1 până la {MAX_NAME_CHARS} de caractere, cu cel puțin o literă sau \
                 o cifră și fără caractere invizibile.",
            ),
            Self::NameTaken => text!(
                "Someone already has this name. If that is you, log in; if not, add an initial.",
                "Numele este deja folosit. Dacă este al tău, intră în cont; dacă nu, adaugă o inițială.",
            ),
            Self::BadPassword => text!(
                "Choose a password of {shortest} to {longest} characters.",
                "Alege o parolă de {shortest} până la {longest} de caractere.",
            ),
            Self::WrongLogin => text!(
                "The name or the password is wrong. Your teacher can give you a new password.",
                "Numele sau parola nu se potrivește. Profesorul îți poate da o parolă nouă.",
            ),
            Self::TooManyLogins { seconds } => text!(
                "Too many wrong passwords were tried for this name. Wait {seconds} s, or ask your \
                 teacher for a new password.",
                "S-au încercat prea multe parole greșite pentru acest nume. Așteaptă {seconds} s sau \
                 cere profesorului o parolă nouă.",
            ),
            Self::Suspended => text!(
                "The teacher has suspended this account. Ask them why.",
                "Profesorul a suspendat acest cont. Întreabă-l de ce.",
            ),
            Self::NotStarted => text!(
                "The contest has not started. The problems appear when it does.",
                "Concursul nu a început. Problemele apar la ora de start.",
            ),
            Self::Over => text!(
                "The contest is over, so this program was not taken.",
                "Concursul s-a încheiat, așa că programul nu a fost primit.",
            ),
            Self::Closed => text!(
                "This assignment takes no more work. If you need more time, ask your teacher.",
                "Această temă nu mai primește lucrări. Dacă ai nevoie de mai mult timp, vorbește cu profesorul.",
            ),
            Self::NoTriesLeft {
                may_get_one_back: true,
            } => text!(
                "Your last try is being judged. If it does not compile, you get it back.",
                "Ultima ta încercare se evaluează. Dacă nu se compilează, o primești înapoi.",
            ),
            Self::NoTriesLeft { .. } => text!(
                "You have used all your tries at this problem. Your teacher can give you another.",
                "Ai folosit toate încercările la această problemă. Profesorul îți poate da încă una.",
            ),
            Self::NotReady => text!(
                "This problem cannot be opened right now. That is not your fault: tell your teacher.",
                "Problema nu poate fi deschisă acum. Nu este vina ta: spune-i profesorului.",
            ),
            Self::NotDelivered => text!(
                "Your program is saved with its time, but has not reached your teacher's folder yet. \
                 Do not send it again: tell your teacher.",
                "Programul tău este salvat, cu ora lui, dar nu a ajuns încă în dosarul profesorului. \
                 Nu îl trimite din nou: spune-i profesorului.",
            ),
            Self::UnknownProblem { known } => text!(
                "The contest has no such problem. Its problems are: {known}.",
                "Concursul nu are o astfel de problemă. Problemele lui sunt: {known}.",
            ),
            Self::UnknownLanguage { endings } => text!(
                "The program's language is not clear, or is not taken here. Choose it, or send a source file whose name \
                 ends in one of: {endings}.",
                "Limbajul programului nu este clar sau nu este acceptat aici. Alege limbajul sau trimite un fișier \
                 sursă al cărui nume se termină cu: {endings}.",
            ),
            Self::EmptySource => text!(
                "The program is empty. Paste its code, or save the file and choose it again.",
                "Programul este gol. Lipește codul sau salvează fișierul și alege-l din nou.",
            ),
            Self::TooLarge(Oversized::Upload) => text!(
                "That is too large. A program may have {MAX_SOURCE_KIB} KB: send its source, not a \
                 compiled program or an archive. An input or a zip of answers may have \
                 {MAX_ANSWERS_MIB} MB.",
                "Este prea mare. Un program poate avea {MAX_SOURCE_KIB} KB: trimite sursa, nu un \
                 program compilat sau o arhivă. O intrare sau o arhivă cu răspunsuri poate avea \
                 {MAX_ANSWERS_MIB} MB.",
            ),
            Self::TooLarge(Oversized::Form) => text!(
                "That text is too long. Go back and shorten it to {MAX_ANNOUNCEMENT_CHARS} characters.",
                "Textul este prea lung. Întoarce-te și scurtează-l la {MAX_ANNOUNCEMENT_CHARS} de caractere.",
            ),
            Self::TooManyWaiting => text!(
                "{MAX_WAITING} of your programs are still waiting to be judged. Send this one when \
                 a result arrives.",
                "{MAX_WAITING} programe ale tale așteaptă încă evaluarea. Trimite-l pe acesta după ce \
                 primești un rezultat.",
            ),
            Self::TooFast { seconds } => text!(
                "You can send {MAX_PER_MINUTE} programs in a minute. Wait {seconds} s.",
                "Poți trimite {MAX_PER_MINUTE} de programe pe minut. Așteaptă {seconds} s.",
            ),
            Self::QuotaUsed => text!(
                "You have sent {MAX_SUBMISSIONS} programs, which is the limit. Tell your teacher.",
                "Ai trimis {MAX_SUBMISSIONS} de programe, adică limita. Spune-i profesorului.",
            ),
            Self::TooManyRuns { seconds } => text!(
                "Nothing was run: submissions come first, and runs are limited. Try again in {seconds} s.",
                "Nu s-a rulat nimic: trimiterile au prioritate, iar rulările sunt limitate. Încearcă din nou peste {seconds} s.",
            ),
            Self::NotSource => text!(
                "That is not source code, but perhaps a compiled program. Send the file that you wrote, such as main.cpp.",
                "Acesta nu este cod sursă, ci poate un program compilat. Trimite fișierul pe care l-ai scris, de exemplu main.cpp.",
            ),
            Self::Failure(_) => text!(
                "The server failed, and nothing was saved. That is not your fault: try again, and \
                 tell your teacher.",
                "Serverul a avut o problemă și nu s-a salvat nimic. Nu este vina ta: încearcă din nou \
                 și spune-i profesorului.",
            ),
        }
    }
}
