//! The Romanian of the help, by its English in `args.rs`. A test keeps the two in step.

pub fn of(english: &str) -> Option<&'static str> {
    WORDS.iter().find(|it| it.0 == english).map(|it| it.1)
}

#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    // cairn itself
    ("Grades solutions to contest problems in a sandbox",
     "Evaluează soluții la probleme de concurs, într-un mediu izolat"),
    ("A teacher:   cairn open\n\
      A student:   cairn practice\n\
      Or, here:    cairn show gramada, and then cairn grade gramada solution.cpp",
     "Profesorul:  cairn open\n\
      Elevul:      cairn practice\n\
      Sau, aici:   cairn show gramada, apoi cairn grade gramada solutie.cpp"),
    ("Print this message or the help of the given subcommand(s)",
     "Afișează acest mesaj sau ajutorul unei comenzi"),
    ("Print help (see more with '--help')", "Afișează ajutorul (mai aerisit cu '--help')"),
    ("Print help (see a summary with '-h')", "Afișează ajutorul (mai strâns cu '-h')"),
    ("Print version", "Afișează versiunea"),
    ("How to print results", "Cum se afișează rezultatele"),
    ("The language of statements, messages and hints",
     "Limba enunțurilor, a mesajelor și a indiciilor"),
    // Commands
    ("Grade in your browser", "Evaluează în browser"),
    ("Practise in your browser, on the built-in course",
     "Deschide în browser antrenamentul pe cursul inclus"),
    ("Choose between the two in your browser, as a double click does",
     "Alege între cele două în browser, ca la un dublu clic"),
    ("Print a script that lets your shell complete cairn's commands",
     "Afișează un script cu care terminalul completează comenzile cairn"),
    ("Write the manual pages into a folder", "Scrie paginile de manual într-un dosar"),
    ("SHELL", "SHELL"),
    ("Run a program on an input of your own",
     "Rulează un program pe date de intrare proprii"),
    ("Judge source files, folders or zip archives",
     "Evaluează fișiere sursă, dosare sau arhive zip"),
    ("Grade every assignment of a term into one table",
     "Evaluează toate temele unui semestru, într-un singur tabel"),
    ("List the groups of submissions that look copied",
     "Arată grupurile de soluții care par copiate"),
    ("Search for a small input on which a program fails",
     "Caută o intrare mică pe care un program greșește"),
    ("Check a problem's inputs, answers, checker and solutions",
     "Verifică intrările, răspunsurile, verificatorul și soluțiile unei probleme"),
    ("Host a contest, or open practice, for students' browsers",
     "Găzduiește un concurs sau un antrenament liber, pentru browserele elevilor"),
    ("List the built-in problems", "Arată problemele incluse"),
    ("Print a problem's statement and limits", "Afișează enunțul și limitele unei probleme"),
    ("Play a built-in problem's game against the computer",
     "Pornește jocul unei probleme incluse, contra calculatorului"),
    ("Write a problem's tests as NAME.in and NAME.ok",
     "Scrie testele unei probleme ca NUME.in și NUME.ok"),
    ("Start a problem of your own from a small, complete example",
     "Începe o problemă proprie de la un exemplu mic și complet"),
    ("Write a problem as an ICPC package", "Scrie o problemă ca pachet ICPC"),
    ("Show the compilers found, the protections in force and the timing noise",
     "Arată compilatoarele găsite, protecțiile active și variația timpilor"),
    ("Show what the cache holds, or empty it", "Arată ce conține cache-ul sau îl golește"),
    // Problems
    ("A built-in name", "Numele unei probleme incluse"),
    ("A built-in name, or a problem's folder or zip",
     "Numele unei probleme incluse, ori dosarul sau arhiva zip a unei probleme"),
    ("Print how to solve it instead", "Afișează cum se rezolvă, în locul enunțului"),
    ("Where to start, written like the problem's input [default: an example that you can win]",
     "Poziția de pornire, scrisă ca datele de intrare [implicit: un exemplu care se poate câștiga]"),
    ("A new or empty folder, or one that already holds tests",
     "Un dosar nou sau gol, ori unul care conține deja teste"),
    ("The folder to write them in", "Dosarul în care se scriu"),
    ("A new or empty folder", "Un dosar nou sau gol"),
    // grade and gradebook
    ("A built-in name, a problem's folder or zip, or a contest file",
     "Numele unei probleme incluse, dosarul sau arhiva zip a unei probleme, ori un fișier de concurs"),
    ("Source files, folders or zip archives", "Fișiere sursă, dosare sau arhive zip"),
    ("Write the gradebook, the report and a page for each student into this folder",
     "Scrie în acest dosar tabelul cu note, raportul și câte o pagină pentru fiecare elev"),
    ("A class list, Moodle worksheet or Canvas gradebook, as CSV or XLSX",
     "Lista clasei, foaia de notare Moodle sau catalogul Canvas, ca CSV sau XLSX"),
    ("Only this class of the roster; may be repeated",
     "Doar această clasă din catalog; se poate repeta"),
    ("Your own points, penalties, choices of file and comments, as CSV or XLSX",
     "Punctele, penalizările, fișierele alese și comentariile dumneavoastră, ca CSV sau XLSX"),
    ("Show on the students' pages the secret tests that they failed",
     "Arată pe paginile elevilor testele secrete pe care le-au picat"),
    ("Show only the examples there, even of a built-in problem",
     "Arată acolo doar exemplele, chiar și la o problemă inclusă"),
    ("Code that the class was given, which is no sign of copying",
     "Cod dat clasei, care nu este semn de copiere"),
    ("The encoding of names in a zip that is not UTF-8 [default: 852]",
     "Codificarea numelor dintr-o arhivă zip care nu folosește UTF-8 [implicit: 852]"),
    ("Run experiments to find why programs fail [default: for one student, and with --out]",
     "Face experimente ca să afle de ce pică programele [implicit: pentru un singur elev și cu --out]"),
    ("Exit with status 1 unless every submission is accepted",
     "Iese cu codul 1 dacă vreo soluție nu este acceptată"),
    ("Run every test again, keeping compiled programs",
     "Rulează din nou toate testele, păstrând programele compilate"),
    ("Judge again on each save, until Ctrl-C",
     "Evaluează din nou la fiecare salvare, până la Ctrl-C"),
    ("The term's gradebook.toml", "Fișierul gradebook.toml al semestrului"),
    ("Write the term's table, each assignment's results and a page for each student into this folder",
     "Scrie în acest dosar tabelul semestrului, rezultatele fiecărei teme și câte o pagină pentru fiecare elev"),
    ("Judge everything again, and not only what is new or has changed",
     "Evaluează totul din nou, nu doar ce este nou sau schimbat"),
    ("Marks", "Note"),
    ("Also give marks: the one for full points, or the lowest and the highest, as in 1-10",
     "Dă și note: nota pentru punctajul maxim, ori cea mai mică și cea mai mare, ca în 1-10"),
    ("Round marks to a multiple of this", "Rotunjește notele la un multiplu al acestui pas"),
    ("The percentage from which each mark is given, as in 50=2,65=3,80=4,90=5",
     "Procentul de la care se dă fiecare notă, ca în 50=5,65=7,80=9,90=10"),
    ("Work sent after this is late, where the platform gives its time",
     "Ce s-a trimis după acest termen este întârziat, dacă platforma dă ora trimiterii"),
    ("What late work loses, as in 10, 20% or 10%/day",
     "Cât pierde o lucrare întârziată, ca în 10, 20% sau 10%/zi"),
    ("Forgive every slip that cairn can name, at a cost such as 0, 10 or 20%",
     "Iartă orice scăpare pe care cairn o recunoaște, cu o penalizare precum 0, 10 sau 20%"),
    // open, practice and serve
    ("Where your classes and marks are kept [default: cairn, in your documents]",
     "Unde se păstrează clasele și notele [implicit: cairn, în dosarul cu documente]"),
    ("The folder for your progress [default: among your programs' data]",
     "Dosarul în care se păstrează progresul [implicit: printre datele programelor]"),
    ("Only print the address", "Doar afișează adresa"),
    ("Where to listen, on this computer; port 0 is any free one",
     "Adresa paginilor, pe acest calculator; portul 0 înseamnă oricare port liber"),
    ("A contest file, or problems for open practice",
     "Un fișier de concurs sau probleme pentru antrenament liber"),
    ("The folder for the accounts and submissions [default: NAME-data, or NAME-practice]",
     "Dosarul pentru conturi și trimiteri [implicit: NUME-data sau NUME-practice]"),
    ("Where to listen; 0.0.0.0:8080 lets the whole network in",
     "Adresa serverului; 0.0.0.0:8080 dă acces întregii rețele"),
    ("Give the teacher a new password, and print it",
     "Dă profesorului o parolă nouă și o afișează"),
    ("Judge every submission again, even if the contest is over",
     "Reevaluează toate trimiterile, chiar dacă s-a încheiat concursul"),
    // run, stress and similar
    ("The program's source file", "Fișierul sursă al programului"),
    ("The input [default: standard input]",
     "Datele de intrare [implicit: intrarea standard]"),
    ("How long to search", "Cât durează căutarea"),
    ("Another number gives other random inputs", "Alt număr dă alte intrări aleatoare"),
    ("Solutions to one problem: source files, folders or zip archives",
     "Soluții la aceeași problemă: fișiere sursă, dosare sau arhive zip"),
    ("The problem that they solve, so that each student's file is chosen as `grade` would",
     "Problema rezolvată, ca fișierul fiecărui elev să fie ales la fel ca la `grade`"),
    ("Code that everyone was given, and that counts for nothing; may be repeated",
     "Cod primit de toți, care nu se ia în seamă; se poate repeta"),
    ("Work from earlier years, which is not compared with itself; may be repeated",
     "Lucrări din anii trecuți, care nu se compară între ele; se poate repeta"),
    // Flags that many commands share
    ("Changing the problem", "Modificarea problemei"),
    ("CPU time for each test", "Timpul de procesor pentru fiecare test"),
    ("Peak memory for each test", "Memoria maximă pentru fiecare test"),
    ("The size of the stack", "Mărimea stivei"),
    ("Use standard input and output", "Folosește intrarea și ieșirea standard"),
    ("Use the files NAME.in and NAME.out", "Folosește fișierele NUME.in și NUME.out"),
    ("Treat these tests as examples, which students see even while the others are hidden",
     "Socotește aceste teste exemple, pe care elevii le văd și când celelalte sunt ascunse"),
    ("How many programs to build or run at once [default: one per core]",
     "Câte programe se compilează sau rulează deodată [implicit: unul pe nucleu]"),
    ("Changes to the table of languages [default: ~/.config/cairn/config.toml]",
     "Modificări ale tabelului de limbaje [implicit: ~/.config/cairn/config.toml]"),
    ("Run programs even if the kernel cannot contain them; the report records it",
     "Rulează programele chiar dacă sistemul nu le poate izola; raportul consemnează aceasta"),
    ("Compile each C++ source from scratch", "Compilează de la zero fiecare sursă C++"),
    ("The most that the cache may hold; 0 turns it off",
     "Cât poate ocupa cache-ul; 0 îl oprește"),
    // The names of values
    ("ACTION", "ACȚIUNE"),
    ("ADDRESS:PORT", "ADRESĂ:PORT"),
    ("CONTEST", "CONCURS"),
    ("DATE", "DATĂ"),
    ("DIR", "DOSAR"),
    ("FILE", "FIȘIER"),
    ("FOLDER", "DOSAR"),
    ("FORMAT", "FORMAT"),
    ("LANG", "LIMBĂ"),
    ("LIST", "LISTĂ"),
    ("LOW-HIGH", "MIN-MAX"),
    ("MIB", "MIB"),
    ("N", "N"),
    ("NAME", "NUME"),
    ("NAME,...", "NUME,..."),
    ("NUMBER", "NUMĂR"),
    ("PATH", "CALE"),
    ("PENALTY", "PENALIZARE"),
    ("POSITION", "POZIȚIE"),
    ("PROBLEM", "PROBLEMĂ"),
    ("SECONDS", "SECUNDE"),
    ("SOURCE", "SURSĂ"),
    ("STEP", "PAS"),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::{command, help};
    use super::*;
    use crate::model::Lang;

    #[test]
    fn every_command_and_flag_has_its_romanian_and_none_is_left_over() {
        let mut asked = BTreeSet::new();
        help::translate(command(Lang::En), &mut |english| {
            asked.insert(english.to_owned());
            None
        });
        let missing = Vec::from_iter(asked.iter().filter(|it| of(it).is_none()));
        assert!(missing.is_empty(), "add these to WORDS: {missing:#?}");
        let unused = Vec::from_iter(WORDS.iter().filter(|it| !asked.remove(it.0)));
        assert!(unused.is_empty(), "take these out of WORDS: {unused:#?}");
    }
}
