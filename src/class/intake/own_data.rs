//! Finds the data files that come with a student's program: those that its source names and reads.

use super::content::Content;
use super::names;
use super::owned_file::OwnedFile;
use crate::class::candidate::Candidate;
use crate::language::{Language, Languages};
use crate::model::{MIB, SourceFile, Text, text};

/// Of each file.
pub const MAX_BYTES: u64 = MAX_MIB * MIB;
const MAX_MIB: u64 = 1;
const MOST_FILES: usize = 16;
const EXTENSIONS: &str = "txt csv tsv json xml yaml yml toml ini cfg properties dat db";
/// What a student calls the test that she tries her program on, and its output.
const TRIAL_STEMS: &str = "in input intrare out output iesire";

pub fn is_data(extension: &str) -> bool {
    EXTENSIONS.split(' ').any(|it| it == extension)
}

pub fn too_large() -> Text {
    text!(
        "it is larger than the {MAX_MIB} MB that a program's data file may be",
        "este mai mare decât limita de {MAX_MIB} MB pentru fișierul de date al unui program"
    )
}

/// `files` are all of one student's. Of several with one name, the nearest to the program counts.
pub fn attach(program: &mut Candidate, files: &[&OwnedFile], languages: &Languages) {
    let mut data = Vec::from_iter(files.iter().filter(|it| it.has_data()));
    if data.is_empty() {
        return;
    }
    let is_main = |file: &&&OwnedFile| program.paths.first() == Some(&file.found.shown);
    let (Some(main), Some(language)) =
        (files.iter().find(is_main), languages.get(&program.language))
    else {
        return;
    };
    data.retain(|file| file.attempt == main.attempt);
    for path in read_by(language, &program.files) {
        let name = SourceFile::name_in(&path).to_lowercase();
        let beside_main = [main.folders(), std::slice::from_ref(&path)]
            .concat()
            .join("/");
        let namesakes = data.iter().filter(|it| it.name().to_lowercase() == name);
        let nearest = namesakes.max_by_key(|file| {
            let is_exact = file.own_path.join("/").eq_ignore_ascii_case(&beside_main);
            let shared = (file.folders().iter().zip(main.folders())).take_while(|(a, b)| a == b);
            (is_exact, shared.count(), !file.is_generated())
        });
        if let Some(file) = nearest.filter(|_| program.data.len() < MOST_FILES)
            && let Some(bytes) = file.found.content.data()
        {
            program.paths.push(file.found.shown.clone());
            program.data.push(SourceFile { name: path, bytes });
        }
    }
}

/// The paths of the files that a program may expect to find.
pub fn read_by(language: &Language, sources: &[SourceFile]) -> Vec<String> {
    let named = language.named_paths(sources).into_iter();
    let read = named.filter(|it| !it.is_written && !is_a_trial(&it.path));
    read.map(|it| it.path).collect()
}

fn is_a_trial(path: &str) -> bool {
    let name = SourceFile::name_in(path).to_lowercase();
    let stem = names::stem(&name).trim_end_matches(|c: char| c.is_ascii_digit());
    names::extension(&name) == "txt" && TRIAL_STEMS.split(' ').any(|it| it == stem)
}

impl OwnedFile<'_> {
    fn has_data(&self) -> bool {
        matches!(self.found.content, Content::Data(_) | Content::Note(_)) && !self.is_receipt
    }
}
