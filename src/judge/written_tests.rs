//! Runs a generator that writes several tests at once, each to a file of its own.

use std::path::Path;

use anyhow::Result;

use super::Judge;
use crate::base::cache::{Key, Kind};
use crate::base::{Data, Explain, test_data};
use crate::model::text;
use crate::problem::Code;

/// The file called `name`. The cache gets the others too, so that one run serves them all.
pub fn make(
    generator: &Code,
    arguments: &[String],
    name: &str,
    judge: &Judge,
    scratch: &Path,
) -> Result<Data> {
    let (tool, cache) = (judge.tool(generator)?, judge.cache());
    let key = |name: &str| Key::of(&("written test", tool.key, arguments, name));
    let kept = cache.get_file(Kind::Tests, key(name));
    let made = match kept.and_then(|path| Data::File(path).keep_in(scratch).ok()) {
        Some(kept) => kept,
        None => {
            let nothing = Data::from(Vec::new());
            judge.run_tool(tool.request(&nothing, arguments, &[])?, |run, runner| {
                tool.expect_success(run)?;
                for written in runner.file_names()? {
                    if let Some(file) = runner.file(&written)? {
                        cache.put_data(Kind::Tests, key(&written), &file);
                    }
                }
                let file = runner.file(name)?.explain(|| {
                    text!(
                        "{shown} wrote no file called `{name}`; get the full package, with all its tests",
                        "{shown} nu a scris niciun fișier numit `{name}`; luați pachetul complet, cu toate testele",
                        shown = tool.shown
                    )
                })?;
                Ok(file.keep_in(scratch)?)
            })?
        }
    };
    Ok(test_data::clean(&made, scratch)?)
}
