//! Tells, without compiling, that another dialect would reject a source as the last one did.
//!
//! Most compile errors are slips, and each further dialect would spend seconds on its headers to
//! find the same slip. Preprocessing takes a tenth of that, and shows whether a dialect's library
//! has anything new to say of a name that was unknown. In any doubt the dialect is tried.

use std::fs;

use anyhow::{Result, ensure};

use super::build::Builder;
use super::{Exclusivity, compile_errors, compiler};
use crate::base::cache::{Key, Kind};
use crate::language::is_name_char;
use crate::sandbox::Ending;

/// `output` is what the compiler said to `failed`. Both builders are of one language.
pub fn would_recur(output: &str, failed: &Builder, next: &Builder) -> bool {
    let patterns = &failed.recipe.language().plain_errors;
    let errors = compile_errors::lines(output).map(|error| patterns.name_in(error));
    let Some(names) = errors
        .collect::<Option<Vec<_>>>()
        .filter(|it| !it.is_empty())
    else {
        return false;
    };
    let names = Vec::from_iter(names.into_iter().flatten());
    let mut keywords = next.recipe.variant.dialect.keywords.split_whitespace();
    if output.contains(compile_errors::WANTS_NEWER) || keywords.any(|it| names.contains(&it)) {
        return false;
    }
    names.is_empty()
        || matches!((uses(failed, &names), uses(next, &names)), (Ok(old), Ok(new)) if old == new)
}

/// How often each name stands in the source, with all that it includes.
fn uses(builder: &Builder, names: &[&str]) -> Result<Vec<usize>> {
    let (judge, recipe) = (builder.judge, &builder.recipe);
    let flags = &recipe.language().preprocess;
    ensure!(!flags.is_empty(), "the language cannot preprocess");
    let key = Key::of(&("uses", builder.key(), flags, names));
    if let Some(counts) = judge.cache().get(Kind::Programs, key) {
        return Ok(counts);
    }
    let folder = builder.folder_with(builder.layout.written_files())?;
    let command = (recipe.toolchain()).preprocess_command(builder.layout, &recipe.variant);
    let spec = compiler::spec(recipe, &folder, command);
    let (outcome, said) =
        compiler::run_on(judge, spec, builder.layout.piped(), Exclusivity::Shared)?;
    ensure!(outcome.ending == Ending::Exited(0), "{said}");
    let text = fs::read(folder.path().join(crate::sandbox::PROGRAM))?;
    let text = String::from_utf8_lossy(&text);
    let count = |name: &&str| {
        let is_whole = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(is_name_char)
                && !text[at + name.len()..].starts_with(is_name_char)
        };
        text.match_indices(name).filter(is_whole).count()
    };
    let counts: Vec<usize> = names.iter().map(count).collect();
    judge.cache().put(Kind::Programs, key, &counts);
    Ok(counts)
}
