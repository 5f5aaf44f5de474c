//! Adds the problem's given sources to a program, in place of the student's copies of them.

use crate::language::{Language, Layout};
use crate::model::SourceFile;
use crate::problem::Problem;

/// The main file stays first. A given source is added only if the program or its grader uses it.
pub fn layout(language: &Language, own: &Layout, problem: &Problem) -> Layout {
    let given = &problem.given;
    let mut files = Vec::from_iter(own.files.first().cloned());
    let others = own.files.iter().skip(1);
    files.extend(others.filter(|it| given.named(&it.name).is_none()).cloned());

    let graders = problem.graders.iter().filter_map(|it| it.files.first());
    let graders = graders.filter(|it| language.claims(&it.name));
    let users = Vec::from_iter(files.iter().chain(graders).cloned());
    let used = language.used_among(&users, &given.files);
    language.leave_packages(&mut files, &used);

    let mut other_paths = Vec::from_iter(own.files.iter().skip(1).map(|it| it.name.clone()));
    other_paths.extend(
        files
            .iter()
            .flat_map(|it| language.outline(&it.bytes).includes),
    );
    files.extend(used);
    for path in other_paths {
        // She may keep it in a folder, or spell it as only Windows allows.
        if let Some(file) = given.named(&path)
            && files.iter().all(|it| it.name != path)
            && !is_compiled_alone(language, file)
        {
            files.push(SourceFile {
                name: path,
                bytes: file.bytes.clone(),
            });
        }
    }
    Layout::new(language, &files)
}

/// A second copy of such a source would define everything twice.
fn is_compiled_alone(language: &Language, file: &SourceFile) -> bool {
    language.claims(&file.name) && ["c", "java"].contains(&&*language.syntax_name)
}
