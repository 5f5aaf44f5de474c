//! Finds the graders of a problem in which students write only a function.

use std::sync::Arc;

use anyhow::Result;

use crate::base::{Explain, encoding};
use crate::language::built_in;
use crate::model::{SourceFile, text};
use crate::problem::formats::files::Files;
use crate::problem::{Code, Field};

const LANGUAGES: [&str; 5] = ["c", "cpp", "pascal", "python", "java"];
const MAX_FILES: usize = 50;

/// Those that the key `grader` names: one path, or one for each language.
pub fn named(field: &Field, files: &Files, problem: &str) -> Result<Vec<Arc<Code>>> {
    let items = field
        .text()
        .map_or_else(|_| field.items(), |_| Ok(vec![field.clone()]))?;
    let read = |item: &Field| {
        let (path, shown) = (item.path()?, files.show(&item.path()?));
        read(files, &path, problem)?.ok_or_else(|| {
            item.fault(text!(
                "there is no file {shown}; correct the path",
                "nu există fișierul {shown}; corectați calea"
            ))
        })
    };
    items.iter().map(read).collect()
}

/// The files called `grader` in `folder`, which is empty or ends in a slash. Some archives give
/// that name to a checker, which gives itself away by opening the answer.
pub fn found(files: &Files, folder: &str, problem: &str) -> Result<Vec<Arc<Code>>> {
    let is_grader = |name: &String| {
        let is_known = LANGUAGES.iter().any(|id| built_in(id).claims(name));
        is_known
            && name
                .rsplit_once('.')
                .is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("grader"))
    };
    let mut graders = Vec::new();
    for name in files.list(folder).into_iter().filter(is_grader) {
        graders.extend(read(files, &format!("{folder}{name}"), problem)?);
    }
    graders.retain(|it| {
        let source = encoding::decode(&it.files[0].bytes);
        ![".ok\"", ".ok'", "registerTestlibCmd", "argv[3]"]
            .iter()
            .any(|sign| source.contains(sign))
    });
    Ok(graders)
}

/// With the problem's header, and the headers, units and modules that it uses from its own folder.
pub fn read(files: &Files, path: &str, problem: &str) -> Result<Option<Arc<Code>>> {
    let (folder, main) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let language = LANGUAGES
        .map(built_in)
        .into_iter()
        .find(|it| it.claims(main))
        .unwrap_or(built_in("c"));
    let ending = main.rsplit('.').next().unwrap_or_default();
    let (mut waiting, mut found) = (
        vec![format!("{problem}.h"), main.to_owned()],
        Vec::<SourceFile>::new(),
    );
    while let Some(name) = waiting.pop().filter(|_| found.len() < MAX_FILES) {
        let is_new = found.iter().all(|it| it.name != name) && !name.contains(['/', '\\']);
        let Some(data) = is_new
            .then(|| files.find(&format!("{folder}{name}")))
            .flatten()
        else {
            match found.is_empty() {
                true => return Ok(None),
                false => continue,
            }
        };
        let shown = files.show(&format!("{folder}{name}"));
        let bytes = data
            .read()
            .explain(|| text!("cannot read {shown}", "nu se poate citi {shown}"))?;
        let outline = language.outline(&bytes);
        // A source that it includes, or a module named after the problem, is the student's place.
        waiting.extend(
            outline
                .includes
                .into_iter()
                .filter(|it| !language.claims(it)),
        );
        let modules = outline
            .imports
            .into_iter()
            .filter(|it| !it.eq_ignore_ascii_case(problem));
        waiting.extend(modules.map(|it| format!("{it}.{ending}")));
        found.push(SourceFile {
            name,
            bytes: bytes.into(),
        });
    }
    Ok(Some(Code::new(files.show(path), found)))
}

/// What to tell the teacher of graders that no setting named.
pub fn assumption(graders: &[Arc<Code>]) -> Option<crate::model::Text> {
    let names = Vec::from_iter(graders.iter().map(|it| &*it.files[0].name)).join(", ");
    (!graders.is_empty()).then(|| {
        text!(
            "students write only a function, which {names} calls",
            "elevii scriu doar o funcție, pe care o apelează {names}"
        )
    })
}
