//! Why a program fails: a cause, its line, the test that shows it, and what it costs.
//!
//! A finding is born with a wording that quotes nothing which a run could carry out of a test: no
//! value, output, index or exception's text. What stands in the student's source is fine. A second
//! wording may quote those, and can be given only together with its test.

use serde::{Deserialize, Serialize};

use super::{Excerpt, Text, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub role: Role,
    pub place: Option<Place>,
    /// A position among the problem's tests. Every finding that rests on a run has one.
    pub test: Option<usize>,
    /// The score of a copy of the program in which this and the findings before it are mended.
    pub would_score: Option<f64>,
    pub fresh_input: Option<Box<FreshInput>>,
    plain: Text,
    quoting: Option<Text>,
}

/// A small input on which a program fails. It is none of the problem's tests, so it is no secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FreshInput {
    pub input: Excerpt,
    pub answer: Excerpt,
    pub output: Excerpt,
}

/// A line of one of a student's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// As she named it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

/// How much of a failure a finding accounts for. Findings are shown in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// Without it the test passes, or the program compiles.
    Proved,
    /// A fault that the compiler or a run points to.
    Cause,
    /// How the run went wrong. It is shown only if nothing says why.
    Symptom,
    /// Worth knowing, but not why the program failed.
    Aside,
}

impl Finding {
    /// `plain` is whole sentences, without the line's number.
    pub fn new(kind: FindingKind, role: Role, plain: Text) -> Self {
        Self {
            kind,
            role,
            place: None,
            test: None,
            would_score: None,
            fresh_input: None,
            plain,
            quoting: None,
        }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub fn on_test(self, test: usize) -> Self {
        Self {
            test: Some(test),
            ..self
        }
    }

    /// Adds the wording for those who may see the data of `test`.
    pub fn quoting(self, test: usize, wording: Text) -> Self {
        Self {
            quoting: Some(wording),
            ..self.on_test(test)
        }
    }

    /// For those who may not see its test's data.
    pub fn without_values(self) -> Self {
        Self {
            quoting: None,
            ..self
        }
    }

    pub fn message(&self) -> &Text {
        self.quoting.as_ref().unwrap_or(&self.plain)
    }

    /// The plain wording, and the one that quotes the test.
    pub fn wordings(&self) -> (&Text, Option<&Text>) {
        (&self.plain, self.quoting.as_ref())
    }

    /// The message after its line's number.
    pub fn with_line(&self, names_file: bool) -> Text {
        let Text { en, ro } = self.message();
        match &self.place {
            Some(Place { file, line }) if names_file => {
                text!("{file}, line {line}: {en}", "{file}, linia {line}: {ro}")
            }
            Some(Place { line, .. }) => text!("Line {line}: {en}", "Linia {line}: {ro}"),
            None => self.message().clone(),
        }
    }
}

/// Declares each kind with its code, and its title in English and Romanian.
macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident $code:literal $en:literal $ro:literal;)*) => {
        /// What a teacher groups a class by.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum FindingKind { $($(#[$doc])* $name,)* }

        impl FindingKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The codes are part of the JSON contract, and are stored.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            /// A few words, as a heading.
            pub fn title(self) -> Text {
                match self { $(Self::$name => text!($en, $ro),)* }
            }
        }
    };
}

kinds! {
    NoProgram "no-program" "No program in the file" "Fișier fără program";
    WrongLanguage "wrong-language" "Written in another language" "Scris în alt limbaj";
    Syntax "syntax" "A mistake of syntax" "Greșeală de sintaxă";
    Warning "warning" "A warning that counts as an error" "Avertisment care contează ca eroare";
    UnknownName "unknown-name" "An unknown name" "Nume necunoscut";
    TakenName "taken-name" "A name that is taken" "Nume deja folosit";
    MissingLibrary "missing-library" "A missing library" "Bibliotecă lipsă";
    NotPortable "not-portable" "Works only on some computers" "Merge doar pe unele calculatoare";
    VoidMain "void-main" "void main" "void main";
    NotTheFunction "not-the-function" "Not the function asked for" "Nu este funcția cerută";
    PrintsResult "prints-result" "Prints instead of returning" "Afișează în loc să returneze";
    Leftover "leftover" "A trial call or print left in" "Apel de probă sau afișare uitată";
    WrongFile "wrong-file" "Reads or writes in the wrong place" "Citește sau scrie în alt loc";
    UnclosedOutput "unclosed-output" "The output is not closed" "Ieșirea nu este închisă";
    Prompt "prompt" "A prompt or a label" "Mesaj în plus";
    Console "console" "Clears the window, or waits for a key" "Șterge ecranul sau așteaptă o tastă";
    Reading "reading" "Reads the input wrongly" "Citește greșit datele";
    MissingReturn "missing-return" "A missing return" "Lipsește return";
    ExitCode "exit-code" "An exit code other than 0" "Cod de ieșire diferit de 0";
    IndexOutOfRange "index-out-of-range" "An index out of range" "Indice în afara tabloului";
    DivisionByZero "division-by-zero" "A division by zero" "Împărțire la zero";
    Overflow "overflow" "A number too large for its type" "Număr prea mare pentru tipul lui";
    BadAccess "bad-access" "A bad memory access" "Acces nepermis la memorie";
    StackOverflow "stack-overflow" "A stack overflow" "Depășire de stivă";
    WrongType "wrong-type" "A value of the wrong type" "Valoare de alt tip";
    MissingValue "missing-value" "A value that does not exist" "Valoare care nu există";
    Exception "exception" "Another exception" "Altă excepție";
    TooSlow "too-slow" "Out of time" "Timp depășit";
    Waiting "waiting" "Waits instead of computing" "Așteaptă în loc să calculeze";
    TooMuchMemory "too-much-memory" "Too much memory" "Prea multă memorie";
    TooMuchOutput "too-much-output" "Too much output" "Afișează prea mult";
    TooManyThreads "too-many-threads" "Too many threads" "Prea multe fire de execuție";
    ExtraValues "extra-values" "Prints more than the answer" "Afișează mai mult decât răspunsul";
    MissingText "missing-text" "Prints less than the answer" "Afișează mai puțin decât răspunsul";
    Spacing "spacing" "Spaces or line breaks" "Spații sau treceri la linie nouă";
    LetterCase "letter-case" "Capital and small letters" "Litere mari și mici";
    Wording "wording" "Other words than the answer's" "Alte cuvinte decât în răspuns";
    Punctuation "punctuation" "Punctuation" "Punctuație";
    Padding "padding" "Zeros in front of a number" "Zerouri în fața unui număr";
    Decimals "decimals" "Decimals" "Zecimale";
    Order "order" "The right values in another order" "Valorile corecte în altă ordine";
    Unprintable "unprintable" "Bytes that are not text" "Octeți care nu sunt text";
    NoValue "no-value" "A result that is no value" "Un rezultat care nu este o valoare";
    OffByOne "off-by-one" "Off by one" "Cu 1 pe lângă";
    Opposite "opposite" "The opposite answer" "Răspunsul opus";
    SameOutput "same-output" "The same output on every test" "Aceeași ieșire la toate testele";
    /// An earlier release stored it as a bare sentence, which may quote any test.
    Hint "hint" "Other causes" "Alte cauze";
    ProblemAtFault "problem-at-fault" "The tests may be at fault" "Poate că testele sunt de vină";
    OtherProblem "other-problem" "Solves another problem" "Rezolvă altă problemă";
    NoFirstValue "no-first-value" "A variable with no first value" "Variabilă fără valoare inițială";
    BadScanf "scanf-without-address" "scanf without &" "scanf fără &";
    BadFormat "bad-format" "A format that does not fit its value" "Format nepotrivit cu valoarea";
    MistypedCondition "mistyped-condition" "A mistyped condition" "Condiție scrisă greșit";
    EndlessLoop "endless-loop" "An endless loop" "Buclă infinită";
    LongLoop "long-loop" "A loop that takes too long" "Buclă care durează prea mult";
    FreshInput "fresh-input" "An input to try" "O intrare de încercat";
    SpecialCase "special-case" "Fails only in special cases" "Pică doar în cazuri speciale";
    BrokenRule "broken-rule" "Breaks a rule" "Încalcă o regulă";
    RuleInDoubt "rule-in-doubt" "May break a rule" "Poate încalcă o regulă";
}

impl FindingKind {
    pub fn of_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.code() == code)
    }
}
