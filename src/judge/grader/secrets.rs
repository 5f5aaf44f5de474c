//! Removes the grader's files from the folder of a program that has just been built.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// What Pascal's compiler leaves beside a source. Unlike the program, they name all that is in it.
const BY_PRODUCTS: [&str; 2] = ["o", "ppu"];

pub fn remove(folder: &Path, secrets: &[String]) -> io::Result<()> {
    for name in secrets {
        let source = folder.join(name);
        if source.extension().is_some_and(|it| it == "py") {
            // Python runs a module with no source only from the source's own place.
            match bytecode_of(&source) {
                Some(bytecode) => fs::rename(bytecode, source.with_extension("pyc"))?,
                // A row of the config file may compile nothing.
                None => continue,
            }
        }
        for extension in BY_PRODUCTS {
            let by_product = source.with_extension(extension);
            if by_product.is_file() {
                fs::remove_file(by_product)?;
            }
        }
        if source.is_file() {
            fs::remove_file(source)?;
        }
    }
    Ok(())
}

/// Such as `__pycache__/grader.cpython-311.pyc`.
fn bytecode_of(source: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(source.with_file_name("__pycache__")).ok()?;
    let mut paths = entries.flatten().map(|entry| entry.path());
    paths.find(|path| path.with_extension("").file_stem() == source.file_stem())
}
