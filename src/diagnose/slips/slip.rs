//! The slips that cairn can name, and their words.

use crate::diagnose::source::files::Way;
use crate::model::{Place, Text, text};

/// Of a student's own words, so many letters are quoted.
const LONGEST_QUOTE: usize = 60;
const MOST_LISTED: usize = 4;

/// A slip, and where it stands in the student's own program.
#[derive(Clone)]
pub struct Mend {
    pub slip: Slip,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    WrongName {
        used: String,
        right: String,
    },
    WrongHeader {
        used: String,
        right: String,
    },
    /// The keyboard or the screen, in place of this file.
    Stream(Way, String),
    /// This file, in place of the keyboard or the screen.
    File(Way, String),
    Prompt(String),
    /// A library that has no place on a judge.
    Stray(String),
    /// A call that clears a window, or keeps it open.
    Pause(String),
    /// A code that clears or colours a window.
    Escape,
    VoidMain,
    /// A name that only compilers for Windows have, and the standard one.
    Foreign {
        name: String,
        standard: String,
    },
    /// Java's `System.console()`, which exists only at a keyboard.
    SystemConsole,
    /// Each takes more of the input than it uses, unless that is typed line by line.
    SeveralReaders,
    /// Beside a function, which the judge itself calls.
    TrialCall,
    /// In a function that should only return its answer.
    LeftoverPrint,
    /// The line that would bring in a library.
    Missing(String),
}

impl Slip {
    /// A file is found again under the name that it was given when it was forgiven.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self == earlier || matches!((self, earlier), (Self::File(a, _), Self::File(b, _)) if a == b)
    }

    /// Whether it is forgiven by letting both files and standard streams work.
    pub fn needs_both_ways(&self) -> bool {
        matches!(self, Self::Stream(..) | Self::File(..))
    }
}

/// One clause that can follow "if".
pub fn describe<'a>(slips: impl IntoIterator<Item = &'a Slip>) -> Text {
    let (mut clauses, mut prompts, mut strays, mut missing) = (vec![], vec![], vec![], vec![]);
    for slip in slips {
        match slip {
            Slip::WrongName { used, right }
            | Slip::WrongHeader { used, right }
            | Slip::Foreign {
                name: used,
                standard: right,
            } => {
                let used = shortened(used);
                clauses.push(text!(
                    "{used} is read as {right}",
                    "{used} este citit ca {right}"
                ));
            }
            Slip::Stream(Way::In, file) => clauses.push(text!(
                "the keyboard counts as {file}",
                "tastatura ține loc de {file}"
            )),
            Slip::Stream(Way::Out, file) => clauses.push(text!(
                "the screen counts as {file}",
                "ecranul ține loc de {file}"
            )),
            Slip::File(way, file) => {
                let file = shortened(file);
                clauses.push(match way {
                    Way::In => text!(
                        "{file} counts as the keyboard",
                        "{file} ține loc de tastatură"
                    ),
                    Way::Out => text!("{file} counts as the screen", "{file} ține loc de ecran"),
                });
            }
            Slip::Prompt(words) => {
                let words = shortened(words);
                prompts.push(text!("\"{words}\"", "„{words}”"));
            }
            Slip::Stray(what) | Slip::Pause(what) => strays.push(Text::verbatim(shortened(what))),
            Slip::Escape => strays.push(text!("the escape code", "codul pentru ecran")),
            Slip::TrialCall => strays.push(text!("the trial call", "apelul de probă")),
            Slip::LeftoverPrint => {
                strays.push(text!("the function's printing", "afișările din funcție"))
            }
            Slip::VoidMain => clauses.push(text!(
                "void main is read as int main",
                "void main este citit ca int main"
            )),
            Slip::SystemConsole => clauses.push(text!(
                "System.console() reads the input",
                "System.console() citește datele de intrare"
            )),
            Slip::SeveralReaders => clauses.push(text!(
                "the input comes line by line, as from a keyboard",
                "datele vin linie cu linie, ca de la tastatură"
            )),
            Slip::Missing(line) => missing.push(Text::verbatim(line)),
        }
    }
    let verb = |items: &[Text]| if items.len() > 1 { "are" } else { "is" };
    let is = verb(&missing);
    clauses.extend(few(missing).map(|Text { en, ro }| text!("{en} {is} added", "se adaugă {ro}")));
    let is = verb(&strays);
    clauses.extend(
        few(strays).map(|Text { en, ro }| text!("{en} {is} left out", "se renunță la {ro}")),
    );
    let is = verb(&prompts);
    clauses.extend(
        few(prompts).map(|Text { en, ro }| text!("{en} {is} not printed", "nu se afișează {ro}")),
    );
    list(clauses).unwrap_or_default()
}

fn few(mut items: Vec<Text>) -> Option<Text> {
    if items.len() > MOST_LISTED {
        items.truncate(MOST_LISTED - 1);
        items.push(text!("others like them", "altele asemenea"));
    }
    list(items)
}

fn list(mut items: Vec<Text>) -> Option<Text> {
    let last = items.pop()?;
    let Some(Text { en, ro }) = Text::join(items, ", ") else {
        return Some(last);
    };
    let Text {
        en: last,
        ro: ultimul,
    } = last;
    Some(text!("{en} and {last}", "{ro} și {ultimul}"))
}

pub fn shortened(words: &str) -> String {
    match words.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_of_one_kind_share_a_clause() {
        let slips = [
            Slip::Stray("conio.h".into()),
            Slip::Prompt("n=".into()),
            Slip::Stray("getch()".into()),
            Slip::Stream(Way::Out, "suma.out".into()),
        ];
        let expected = text!(
            "the screen counts as suma.out, conio.h and getch() are left out and \"n=\" is not printed",
            "ecranul ține loc de suma.out, se renunță la conio.h și getch() și nu se afișează „n=”"
        );
        assert_eq!(describe(&slips), expected);
    }
}
