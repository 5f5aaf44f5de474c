//! What a student is told of a slip.

use super::slip::{Slip, shortened};
use crate::diagnose::source::files::Way;
use crate::model::{Finding, FindingKind, Role, Text, text};

impl Slip {
    /// `language` is a key of the language table.
    pub fn finding(&self, role: Role, language: &str) -> Finding {
        Finding::new(self.kind(), role, self.advice(language))
    }

    pub fn kind(&self) -> FindingKind {
        match self {
            Self::WrongName { .. } | Self::Stream(..) | Self::File(..) => FindingKind::WrongFile,
            Self::WrongHeader { .. } | Self::Stray(_) | Self::Foreign { .. } => {
                FindingKind::NotPortable
            }
            Self::Prompt(_) => FindingKind::Prompt,
            Self::Pause(_) | Self::Escape => FindingKind::Console,
            Self::VoidMain => FindingKind::VoidMain,
            Self::SystemConsole | Self::SeveralReaders => FindingKind::Reading,
            Self::TrialCall | Self::LeftoverPrint => FindingKind::Leftover,
            Self::Missing(_) => FindingKind::MissingLibrary,
        }
    }

    fn advice(&self, language: &str) -> Text {
        match self {
            Self::WrongName { used, right } => wrong_name(used, right),
            Self::WrongHeader { used, right } => text!(
                "There is no header `{used}` here. Write `{right}`.",
                "Aici nu există fișierul `{used}`. Scrie `{right}`."
            ),
            Self::Stream(way, file) => use_file(*way, file, language),
            Self::File(_, name) => no_files(Some(name)),
            Self::Prompt(words) => text!(
                "The output contains `{words}`. It is checked by a program, so write only what the \
                 statement asks for, with no prompts or labels.",
                "Ieșirea conține `{words}`. Ea este verificată de un program, așa că scrie doar ce cere \
                 enunțul, fără mesaje în plus.",
                words = shortened(words)
            ),
            Self::Stray(what) => text!(
                "`{what}` does not work on the judge. Remove it, and the calls that need it.",
                "`{what}` nu funcționează pe evaluator. Scoate-l, împreună cu apelurile care au nevoie de el."
            ),
            Self::Pause(what) => text!(
                "Remove `{what}`. The judge has no window, and nobody presses a key.",
                "Scoate `{what}`. Evaluatorul nu are fereastră și nimeni nu apasă vreo tastă."
            ),
            Self::Escape => text!(
                "The code that clears or colours the window becomes part of your answer, though you \
                 cannot see it. Remove it.",
                "Codul care șterge sau colorează ecranul ajunge în răspunsul tău, deși nu se vede. Scoate-l."
            ),
            Self::VoidMain => text!(
                "`void main` is not standard. Write `int main()` and end it with `return 0;`.",
                "`void main` nu este standard. Scrie `int main()` și încheie cu `return 0;`."
            ),
            Self::Foreign { name, standard } => text!(
                "`{name}` is not standard, and does not exist on Linux. Do its work with `{standard}`.",
                "`{name}` nu este standard și nu există pe Linux. Obține același lucru cu `{standard}`."
            ),
            Self::SystemConsole => text!(
                "`System.console()` exists only at a real keyboard. Read with `new Scanner(System.in)`.",
                "`System.console()` există doar la o tastatură adevărată. Citește cu `new Scanner(System.in)`."
            ),
            Self::SeveralReaders => text!(
                "The first reader of `System.in` takes all of the input, and leaves nothing for the \
                 next. Create one reader, and use it everywhere.",
                "Primul cititor al lui `System.in` ia toate datele și nu îi lasă nimic următorului. \
                 Creează unul singur și folosește-l peste tot."
            ),
            Self::TrialCall => text!(
                "This trial call also runs when the judge loads your function. Remove it.",
                "Acest apel de probă rulează și când evaluatorul îți încarcă funcția. Scoate-l."
            ),
            Self::LeftoverPrint => text!(
                "What the function prints gets mixed into its answer. Remove the printing.",
                "Ce afișează funcția se amestecă în răspunsul ei. Scoate afișarea."
            ),
            Self::Missing(line) => text!(
                "The program needs `{line}` at the top.",
                "Programul are nevoie de `{line}` la început."
            ),
        }
    }
}

pub fn no_files(name: Option<&str>) -> Text {
    let Text { en, ro } = match name {
        Some(name) => Text::verbatim(format!("`{name}`")),
        None => text!("a file", "un fișier"),
    };
    text!(
        "The program opens {en}, but this problem uses no files. Read from standard input (the \
         keyboard) and write to standard output (the screen).",
        "Programul deschide {ro}, dar această problemă nu folosește fișiere. Citește de la tastatură \
         și afișează pe ecran."
    )
}

fn use_file(way: Way, file: &str, language: &str) -> Text {
    let how = match (way, language) {
        (Way::In, "cpp") => format!(": `ifstream fin(\"{file}\");`"),
        (Way::In, "c") => format!(": `freopen(\"{file}\", \"r\", stdin);`"),
        (Way::In, "pascal") => format!(": `assign(input, '{file}'); reset(input);`"),
        (Way::In, "python") => format!(": `fin = open(\"{file}\")`"),
        (Way::Out, "cpp") => format!(": `ofstream fout(\"{file}\");`"),
        (Way::Out, "c") => format!(": `freopen(\"{file}\", \"w\", stdout);`"),
        (Way::Out, "pascal") => format!(": `assign(output, '{file}'); rewrite(output);`"),
        (Way::Out, "python") => format!(": `fout = open(\"{file}\", \"w\")`"),
        _ => ".".into(),
    };
    match way {
        Way::In => text!(
            "The program reads from the keyboard, where nothing is typed. Read from the file \
             {file} instead{how}",
            "Programul citește de la tastatură, unde nu scrie nimeni. Citește din fișierul {file}{how}"
        ),
        Way::Out => text!(
            "The program prints its answer on the screen. Write it to the file {file} instead{how}",
            "Programul afișează răspunsul pe ecran. Scrie-l în fișierul {file}{how}"
        ),
    }
}

fn wrong_name(name: &str, right: &str) -> Text {
    if name.eq_ignore_ascii_case(right) {
        text!(
            "The program opens `{name}`, but the name must be `{right}`. On Linux, capital and \
             small letters differ in file names.",
            "Programul deschide `{name}`, dar numele trebuie să fie `{right}`. Pe Linux, literele \
             mari și mici din numele fișierelor sunt diferite."
        )
    } else if name.contains(['/', '\\']) {
        text!(
            "The program opens `{name}`, a path on your own computer. Write only `{right}`, with \
             no folder.",
            "Programul deschide `{name}`, o cale de pe calculatorul tău. Scrie doar `{right}`, \
             fără folder."
        )
    } else {
        text!(
            "The program opens `{name}`, but the name must be exactly `{right}`.",
            "Programul deschide `{name}`, dar numele trebuie să fie exact `{right}`."
        )
    }
}
