//! Reading or writing in the wrong place.

use super::Evidence;
use super::source::{Source, is_name_char};
use crate::model::{Cause, Io, Text, text};

const DATA_EXTENSIONS: &[&str] = &["in", "out", "txt", "ok", "dat", "inp"];
const OPENERS: &str = "open fopen freopen ifstream ofstream fstream assign assignfile File Files Path \
    FileReader FileWriter FileInputStream PrintWriter read_to_string readFileSync writeFileSync";
const PRECAUTIONS: &str =
    "exists existsSync isfile fileexists access except getenv environ getProperty";

pub fn commented_out(evidence: &Evidence, source: &Source) -> Option<Text> {
    let (input, output) = wanted(evidence)?;
    let lines = || source.comments.iter().flat_map(|comment| comment.lines());
    let opens = |line: &str, name: &str| {
        let quoted = [format!("\"{name}\""), format!("'{name}'")];
        line.contains('(') && quoted.iter().any(|quoted| line.contains(quoted))
    };
    let name = [input, output]
        .into_iter()
        .find(|name| !may_name(source, name) && lines().any(|line| opens(line, name)))?;
    Some(text!(
        "The line that opens {name} is commented out. Remove the comment marks, so that the \
         program reads {input} and writes {output}.",
        "Linia care deschide {name} este comentată. Scoate semnele de comentariu, ca programul \
         să citească din {input} și să scrie în {output}."
    ))
}

pub fn wrong_input_name(evidence: &Evidence, source: &Source) -> Option<Text> {
    let (input, _) = wanted(evidence)?;
    Some(wrong_name(other_input(evidence, source)?, input))
}

pub fn wrong_output_name(evidence: &Evidence, source: &Source) -> Option<Text> {
    let (_, output) = wanted(evidence)?;
    let created =
        created(evidence).max_by(|a, b| likeness(a, output).total_cmp(&likeness(b, output)));
    // A file in a folder that does not exist is never created.
    let typed = || file_names(source).find(|name| is_output_name(name));
    let may_be_right = evidence.passed_any() || may_name(source, output);
    let name = created.or_else(|| typed().filter(|_| !may_be_right))?;
    Some(wrong_name(name, output))
}

pub fn answer_on_screen(evidence: &Evidence, source: &Source) -> Option<Text> {
    let (_, output) = wanted(evidence)?;
    let printed =
        (evidence.failures()).any(|f| matches!(f.cause, Cause::NoFile { printed: true, .. }));
    let explained = commented_out(evidence, source).or_else(|| wrong_output_name(evidence, source));
    (printed && explained.is_none()).then_some(())?;
    let how = match evidence.language {
        "cpp" => format!(": `ofstream fout(\"{output}\");`"),
        "c" => format!(": `freopen(\"{output}\", \"w\", stdout);`"),
        "pascal" => format!(": `assign(output, '{output}'); rewrite(output);`"),
        "python" => format!(": `fout = open(\"{output}\", \"w\")`"),
        _ => ".".into(),
    };
    Some(text!(
        "The program prints its answer on the screen. Write it to the file {output} instead{how}",
        "Programul afișează răspunsul pe ecran. Scrie-l în fișierul {output}{how}"
    ))
}

pub fn reads_keyboard(evidence: &Evidence, source: &Source) -> Option<Text> {
    let (input, output) = wanted(evidence)?;
    let (readers, how): (&[&str], _) = match evidence.language {
        "cpp" => (&["cin", "scanf"], format!(": `ifstream fin(\"{input}\");`")),
        "c" => (
            &["scanf", "getchar"],
            format!(": `freopen(\"{input}\", \"r\", stdin);`"),
        ),
        "pascal" => (
            &["read", "readln"],
            format!(": `assign(input, '{input}'); reset(input);`"),
        ),
        "python" => (&["input", "stdin"], format!(": `fin = open(\"{input}\")`")),
        _ => (&["System.in", "stdin", "readFileSync(0"], ".".into()),
    };
    let explained = commented_out(evidence, source).is_some()
        || file_names(source).any(|name| name != output && !is_output_name(name));
    (source.has_any_word(readers) && !may_name(source, input) && !explained).then(|| {
        text!(
            "The program reads from the keyboard, where nothing is typed. Read from the file \
             {input} instead{how}",
            "Programul citește de la tastatură, unde nu scrie nimeni. Citește din fișierul \
             {input}{how}"
        )
    })
}

pub fn unwanted_files(evidence: &Evidence, source: &Source) -> Option<Text> {
    let uses = |words: &str| words.split(' ').any(|word| source.has_word(word));
    // One that passes tests, or asks first, opens the file only where there is one.
    let is_optional = evidence.passed_any() || uses(PRECAUTIONS);
    (evidence.io.files().is_none() && uses(OPENERS) && !is_optional).then_some(())?;
    let name = source.sure_literals().find(|it| is_file_name(it.text))?;
    let is_guarded = source.line_before(name).split(|c| !is_name_char(c)).next() == Some("if");
    (!is_guarded).then(|| no_files(Some(name.text)))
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

fn wanted<'a>(evidence: &Evidence<'a>) -> Option<(&'a str, &'a str)> {
    match evidence.io {
        Io::Standard | Io::Interactive | Io::OutputOnly | Io::Either { .. } => None,
        Io::Files { input, output } => Some((input, output)),
    }
}

fn other_input<'a>(evidence: &Evidence, source: &'a Source) -> Option<&'a str> {
    let (input, output) = wanted(evidence)?;
    (!may_name(source, input)).then_some(())?;
    file_names(source).find(|&name| {
        name != output && !is_output_name(name) && created(evidence).all(|made| made != name)
    })
}

fn created<'a>(evidence: &'a Evidence) -> impl Iterator<Item = &'a str> {
    let lists = evidence
        .failures()
        .filter_map(|failure| match &failure.cause {
            Cause::NoFile { created, .. } => Some(created),
            _ => None,
        });
    lists.take(1).flatten().map(String::as_str)
}

/// Whether the program spells `name`, or could be building it, as in `TASK ".in"` or `f"{task}.in"`.
fn may_name(source: &Source, name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or(name);
    source.literals.iter().any(|literal| {
        let built = (literal.text.strip_suffix(extension))
            .is_some_and(|stem| matches!(stem, "" | ".") || stem.contains(['%', '{']));
        built || literal.text.trim_start_matches("./") == name
    })
}

fn file_names<'a>(source: &'a Source) -> impl Iterator<Item = &'a str> {
    let texts = source.sure_literals().map(|literal| literal.text);
    texts.filter(|text| is_file_name(text))
}

fn is_file_name(text: &str) -> bool {
    let is_sentence = text.trim().contains(' ') && !text.contains(['/', '\\']);
    let has_extension = text
        .trim()
        .rsplit_once('.')
        .is_some_and(|(stem, extension)| {
            !stem.is_empty() && DATA_EXTENSIONS.contains(&extension.to_lowercase().as_str())
        });
    has_extension && !is_sentence && !text.contains(['%', '{']) && text.len() <= 200
}

fn is_output_name(path: &str) -> bool {
    let name = path
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(path)
        .trim()
        .to_lowercase();
    name.ends_with(".out") || name.contains("out.") || name.starts_with("output.")
}

fn likeness(name: &str, right: &str) -> f64 {
    strsim::normalized_levenshtein(&name.to_lowercase(), right)
}
