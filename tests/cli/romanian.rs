//! The help, `doctor` and what a teacher is told about bad input, in Romanian.

use crate::support::{Desk, Outcome};

const MANIFEST: &str = "format_version = 1\nname = 'p'\n";
const GROUP: &str = "[[group]]\npoints = 100\ntests = [{ input = '1', answer = '2' }]\n";
const ENGLISH: &str = "the is it has and of to with cannot give line row file folder such for not \
    error warning usage options arguments commands default possible env tip print invalid files";

/// The arguments, a file to write with its content, and words of the message. In the content, `^`
/// stands for the start of a manifest and `$` for a group of tests.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str, &str)] = &[
    ("grade gramda class", "", "", "ați vrut să scrieți `gramada`"),
    ("grade p.zip class", "", "", "inclusă din `cairn problems`"),
    ("grade p.zip class", "p.zip", "?", "Descărcați-o sau creați-o din nou"),
    ("grade p class", "p/1.in", "1", "1.in nu are răspuns"),
    ("grade q class", "q/punctaj.txt", "7 10", "nu există testul 7"),
    ("grade q class", "q/1.in", "1\0\n\0", "testul 1: nu se poate citi intrarea: pare text UTF-16"),
    ("grade p class", "p/problem.toml", "name = 'p'", "lipsește `format_version`"),
    ("grade p class", "p/problem.toml", "^", "nu există teste"),
    ("grade p class", "p/problem.toml", "^titel = 'P'\n$", "linia 3: `titel`: cheie necunoscută"),
    ("grade p class", "p/problem.toml", "^limits.time = 0\n$", "scrieți secunde"),
    ("grade p class", "p/problem.toml", "^solution = 's.c'\n$", "nu există fișierul p/s.c"),
    ("grade c.toml class", "c.toml", "problems = ['zzz']", "`problems`: nu există problema"),
    ("grade q lipsa", "", "", "nu se găsește lipsa. Verificați calea: nu există"),
    ("grade q gol", "gol/tema.pdf", "%PDF", "nu este nimic de evaluat"),
    ("grade q c.zip", "c.zip", "?", "nu se poate dezarhiva c.zip"),
    ("grade q class --roster r.csv", "", "", "catalogul r.csv: nu există"),
    ("grade q class --roster r.csv", "r.csv", "%PDF", "Salvați-l ca CSV sau XLSX"),
    ("grade q class --roster r.csv", "r.csv", "Nume,ID\n", "nu conține niciun elev"),
    ("grade q class --roster r.csv", "r.csv", "Nume,ID\nAna,101\nDan,101", "au același id"),
    ("grade q class --adjust a.csv", "a.csv", "elev\n\"Ana\nDan\n", "deschide ghilimele"),
    ("grade q class --out o", "o/grades.csv", "?", "alegeți alt dosar cu --out"),
    ("gradebook g.toml", "", "", "nu se poate citi g.toml"),
    ("gradebook g.toml", "g.toml", "[assignment]", "cu paranteze duble"),
    ("gradebook g.toml", "g.toml", "[[assignment]]\ncode_page = 1", "scrieți o pagină de cod"),
    ("verify q", "q/1.ok", "2\0\n\0", "nu se poate citi răspunsul"),
    ("grade q class --out class", "", "", "se află printre soluțiile elevilor"),
    ("grade q class --roster r.xlsx", "r.xlsx", "PK\x03\x04?", "nu este un registru XLSX"),
    ("grade q class --config c.toml", "", "", "fișierul de configurare c.toml: nu există"),
    ("grade q class --config c.toml", "c.toml", "\nlanguage", "linia 2: nu se poate citi `language`"),
    ("grade q class --config c.toml", "c.toml", "[language.c]\ntol = 1", "aici cheile sunt: `name`"),
    ("grade q class --config c.toml", "c.toml", "[language.p]", "în [language.p]: adăugați `tool`"),
    ("grade q class --config c.toml", "c.toml", "language.c.run = ['{x}']", "{x} nu înseamnă nimic"),
    ("grade q class --config c.toml", "c.toml", "language.cpp.dialect = 'z'", "nu există dialectul"),
    ("gradebook g.toml", "g.toml", "name = Ana", "linia 1: nu se poate citi `name = Ana`"),
    ("show q --editorial", "", "", "nu are o descriere a soluției"),
    ("show p", "p/problem.yaml", "name: a\ntype: [", "nu este YAML valid; corectați-l la linia 2"),
    ("show p", "p/problem.yaml", "nam: a", "într-un format pe care cairn nu îl citește"),
    ("show p", "p/problem.yaml", "type: multi-pass", "cairn nu acceptă `multi-pass`; cunoaște"),
    ("show p", "p/problem.yaml", "limits: {memory: 0}", "`limits.memory`: scrieți MiB"),
    ("show p", "p/problem.yaml", "name: a", "secret nu are teste"),
    ("show p", "p/problem.xml", "<a>\n</b>", "nu este XML valid; corectați-l la linia 2"),
    ("similar class", "", "", "există o singură soluție"),
    ("stress gramada-play class", "", "", "este interactivă"),
    ("run q class", "class/Dan.c", "int main() {}", "conține mai multe programe"),
    ("stress q class", "class/Dan.c", "int main() {}", "nu are de unde lua intrări noi"),
    ("play q", "", "", "nu cunoaște jocul"),
    ("play nim 2 normal", "", "", "lipsește mărimea unei grămezi"),
    ("run gramada class/Ana.c --input i", "i", "x", "doar un număr întreg de la 2"),
    ("export p --out e", "p/problem.toml", "^checker = 'lines'\n$", "\"lines\" nu se poate exporta; folosiți"),
    ("serve q --listen 127.0.0.1:0 --data d", "d", "?", "nu poate fi păstrat în d"),
    ("serve q --listen 127.0.0.1:0 --data d", "d/contest.db", "not SQLite", "este deteriorată"),
];

/// Calls that are refused before anything is read, and words of the message.
#[rustfmt::skip]
const BAD_CALLS: &[(&str, &str)] = &[
    ("doctr", "nu există comanda 'doctr'\n\n  sfat: ați vrut să scrieți 'doctor'?"),
    ("help doctr", "nu există comanda 'doctr'"),
    ("grade p", "mai trebuie să dați: <CALE>...\n\nUtilizare: cairn grade [OPȚIUNI] <PROBLEMĂ>"),
    ("grade p c --class 9A", "mai trebuie să dați: --roster <FIȘIER>"),
    ("grade p c --rooster r", "neașteptat: '--rooster'\n\n  sfat: ați vrut să scrieți '--roster'?"),
    ("grade p -x", "dacă este o valoare, scrieți '-- -x'"),
    ("--out o grade", "ați vrut să scrieți 'grade --out'?"),
    ("-- grade", "ștergeți '--'"),
    ("grade p c --out", "lipsește valoarea pentru '--out <DOSAR>'"),
    ("grade p c --check=1", "valoarea '1' este în plus"),
    ("grade p c --check --check", "'--check' se poate da o singură dată"),
    ("grade p c --check --watch", "'--check' nu se poate folosi împreună cu '--watch'"),
    ("grade p c --format jsn", "[valori posibile: text, json]\n\n  sfat: ați vrut să scrieți 'json'?"),
    ("grade p c -j 0", "de la 1 la 256"),
    ("grade p c -j x", "scrieți un număr natural"),
    ("grade p c --time-limit 0", "'--time-limit <SECUNDE>': scrieți secunde"),
    ("grade p c --memory-limit 1GB", "scrieți MiB"),
    ("grade p c --round x", "scrieți un pas"),
    ("grade p c --scale x", "scrieți nota maximă"),
    ("grade p c --deadline x", "scrieți data"),
    ("serve p --listen x", "scrieți o adresă și un port"),
];

/// Flags and quoted names are the same in both languages.
#[track_caller]
fn expect_no_english(call: &str, said: &str) {
    let prose = said.replace("{ file =", "").to_lowercase();
    let words = prose
        .split_whitespace()
        .map(|it| it.trim_matches([':', '[', ']']));
    let english = Vec::from_iter(words.filter(|word| ENGLISH.split(' ').any(|it| it == *word)));
    assert!(english.is_empty(), "{call}: {english:?} in {said}");
}

fn in_romanian(desk: &Desk, call: &str) -> Outcome {
    let mut command = desk.command(&Vec::from_iter(call.split_whitespace()));
    Outcome::of(command.env("CAIRN_LANG", "ro"))
}

#[test]
fn a_bad_call_is_explained_in_romanian() {
    let desk = Desk::new();
    for (call, words) in BAD_CALLS {
        let outcome = in_romanian(&desk, call).exits(2);
        expect_no_english(call, &outcome.complains("eroare: ").complains(words).stderr);
    }
}

#[test]
fn every_command_has_its_help_in_romanian() {
    let desk = Desk::new();
    let overview = in_romanian(&desk, "").exits(2).stderr;
    expect_no_english("cairn", &overview);
    let list = overview.lines().skip_while(|it| *it != "Comenzi:").skip(1);
    let rows = list.take_while(|it| !it.starts_with("  help"));
    let names = Vec::from_iter(rows.filter_map(|it| it[2..].split(' ').next()));
    assert!(names.contains(&"grade"), "{overview}");
    for name in names.into_iter().filter(|it| !it.is_empty()) {
        for call in [
            format!("{name} -h"),
            format!("{name} --help"),
            format!("help {name}"),
        ] {
            let help = in_romanian(&desk, &call).exits(0);
            expect_no_english(
                &call,
                &help.prints(&format!("Utilizare: cairn {name} ")).stdout,
            );
        }
    }
    in_romanian(&desk, "grade -h").prints("Argumente:\n  <PROBLEMĂ>");
    in_romanian(&desk, "stress -h").prints("Cât durează căutarea [implicit: 10]");
}

#[test]
fn the_language_may_be_named_anywhere_in_the_call() {
    let desk = Desk::new();
    for call in [
        "--lang ro show -h",
        "show --lang=Ro -h",
        "show -h --lang RO",
        "--lang ro help show",
        "help --lang ro show",
        "help show --lang ro",
    ] {
        let outcome = desk.run(&Vec::from_iter(call.split(' ')));
        outcome.exits(0).prints("Utilizare: cairn show");
    }
    in_romanian(&desk, "help show --lang en")
        .exits(0)
        .prints("Usage: cairn show");
    in_romanian(&desk, "show --lang fr")
        .exits(2)
        .complains("[valori posibile: en, ro]");
    desk.run(&["show", "p", "--", "--lang=ro"])
        .exits(2)
        .complains("error: unexpected");
}

#[test]
#[cfg(unix)]
fn reports_and_warnings_are_in_romanian() {
    let desk = Desk::new();
    desk.write("q/1.in", "1").write("q/1.ok", "2");
    let path = desk.path_with(&[]);
    for (call, words) in [
        ("doctor", "un program nu poate să folosească rețeaua"),
        ("cache", "din cel mult"),
        ("cache clear", "Spațiu eliberat"),
        ("export q --out e", "atenție: Formatul cere"),
    ] {
        let mut command = desk.command(&Vec::from_iter(call.split(' ').chain(["--lang", "ro"])));
        let outcome = Outcome::of(command.env("PATH", &path)).exits(0);
        let said = outcome.stdout + &outcome.stderr;
        assert!(said.contains(words), "{call}: {said}");
        expect_no_english(call, &said);
    }
}

#[test]
fn a_port_in_use_is_explained_in_romanian() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let call = format!("serve gramada --listen {}", taken.local_addr().unwrap());
    let outcome = in_romanian(&Desk::new(), &call).exits(2);
    expect_no_english(
        &call,
        &outcome.complains("deja folosită. Alegeți alt port").stderr,
    );
}

#[test]
fn bad_input_is_explained_in_romanian() {
    for (call, file, content, words) in CASES {
        let desk = Desk::new();
        desk.write("q/1.in", "1").write("q/1.ok", "2");
        desk.submit("Ana.c", "int main() {}");
        if !file.is_empty() {
            desk.write(file, content.replace('^', MANIFEST).replace('$', GROUP));
        }
        let flags = ["--lang", "ro", "--format", "json"];
        let outcome = desk.run(&Vec::from_iter(call.split(' ').chain(flags)));
        let message = match outcome.code {
            Some(1) => outcome.json()["faults"][0]["message"].to_string(),
            _ => outcome.exits(2).stderr,
        };
        assert!(message.contains(words), "{call}: {message}");
        expect_no_english(call, &message);
    }
}
