//! The files that a problem of her own hands out, which are its manifest's `given`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use toml_edit::{Array, Item};
use walkdir::WalkDir;

use super::{DELETED, OwnProblem};
use crate::base::tree::is_litter;
use crate::model::{MIB, SourceFile};
use crate::problem::given;
use crate::workspace::Draft;
use crate::workspace::toml_file::put;

const KEY: &str = "given";
/// Where the page keeps those that are dropped on it.
const FOLDER: &str = "given";

#[derive(Default)]
pub struct GivenEdits {
    /// Their paths, as the manifest has them.
    pub removed: Vec<String>,
    /// The upload that holds new ones, or else empty.
    pub batch: String,
}

impl GivenEdits {
    /// The form's field for the upload.
    pub const BATCH: &str = "given-batch";
    /// A ticked box of this name, followed by a file's path, takes that file out.
    pub const REMOVE: &str = "not-given:";
}

impl OwnProblem {
    /// Their paths in the problem's folder.
    pub fn given(&self) -> Vec<String> {
        let value = self.manifest.document.get(KEY);
        let items = value.and_then(Item::as_array).into_iter().flatten();
        let only = value.and_then(Item::as_str);
        let paths = items.filter_map(|it| it.as_str()).chain(only);
        paths.map(String::from).collect()
    }
}

impl Draft<'_> {
    /// A new file takes the place of one that has its name.
    pub(super) fn edit_given(
        &mut self,
        name: &str,
        problem: &mut OwnProblem,
        edits: &GivenEdits,
    ) -> Result<()> {
        if edits.removed.is_empty() && edits.batch.is_empty() {
            return Ok(());
        }
        let folder = self.workspace.problem_folder(name)?;
        let dropped = self.dropped_files(&edits.batch)?;
        let is_replaced = |path: &str| dropped.iter().any(|it| it.shares_name_with(path));
        let (gone, mut paths): (Vec<String>, Vec<String>) = (problem.given().into_iter())
            .partition(|path| edits.removed.contains(path) || is_replaced(path));

        let mut all = dropped.clone();
        for path in &paths {
            // One that cannot be read is reported when the problem is tried.
            let bytes = fs::read(self.workspace.inside(&folder.join(path))?).unwrap_or_default();
            all.push(SourceFile {
                name: path.clone(),
                bytes: bytes.into(),
            });
        }
        given::check(&all)?;

        for file in dropped {
            let path = format!("{FOLDER}/{}", file.name);
            self.files.push((folder.join(&path), file.bytes.into()));
            paths.push(path);
        }
        for path in gone {
            let is_pages_own = Path::new(&path).parent() == Some(Path::new(FOLDER));
            let is_written_over = paths.iter().any(|it| it.eq_ignore_ascii_case(&path));
            // Left there, it could be taken for a test or a solution.
            if is_pages_own && !is_written_over && folder.join(&path).is_file() {
                let kept = self
                    .workspace
                    .free_path(DELETED, SourceFile::name_in(&path));
                self.moves.push((folder.join(&path), kept.into()));
            }
        }
        let list = (!paths.is_empty()).then(|| Array::from_iter(&paths).into());
        put(problem.manifest.document.as_table_mut(), KEY, list);
        Ok(())
    }

    fn dropped_files(&self, batch: &str) -> Result<Vec<SourceFile>> {
        let (mut files, mut size) = (Vec::new(), 0);
        if batch.is_empty() {
            return Ok(files);
        }
        for entry in self.entries(batch)?.iter().flat_map(WalkDir::new) {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.file_type().is_file() || is_litter(&name) {
                continue;
            }
            size += entry.metadata()?.len();
            ensure!(size <= given::MAX_MIB * MIB, given::too_much());
            let bytes = fs::read(entry.path())?.into();
            files.push(SourceFile { name, bytes });
        }
        Ok(files)
    }
}
