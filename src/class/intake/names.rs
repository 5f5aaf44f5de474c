//! Compares the names that people give to files, folders and themselves.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::names::fold;
use crate::base::pattern;
use crate::base::tree::is_litter;

/// `9A`, `10-b` and `a IX-a B`. Roman numerals count only in capitals, since `Xia` is a name.
static FORM: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:a[ _-])?(?:0?[5-9]|1[0-3]|VI{0,3}|IX|XI{0,3})(?:[ _-]?a)?",
        r"(?:[ ._-]*[A-I]\d?|[ ._-]+[a-i]\d?)$|^(?:0?[5-9]|1[0-3])[a-i]$",
    ))
});
static CLASS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:clasa|class|cls?|grade|grupa|group|period|section|seria)",
        r"(?:[ ._-]*(?:\d+|[ivx]+)[a-z]?\d?|[ ._-]+[a-z]\d?)(?:[ ._-]+(?:\d+|[ivx]+)?[a-z]?\d?)*$",
    ))
});

/// What students send in place of a source.
const MISTAKES: &str = "docx doc odt rtf pdf pages pptx exe jar class cbp jpg jpeg png heic lnk";
/// Data, and what compilers and editors leave behind.
const BY_PRODUCTS: &str = "txt md csv tsv xlsx xls ods json toml yaml yml xml ini cfg log in out ok ans dat \
    html htm css gif bmp svg webp ico mp4 db o obj a so dll pyc pdb ilk ppu bak tmp layout depend sln \
    vcxproj filters user iml lpi lps dev win lock cmake properties gradle mf";

pub fn is_mistake(extension: &str) -> bool {
    MISTAKES.split(' ').any(|it| it == extension)
}

/// Whether files with this extension are known not to be sources.
pub fn is_no_program(extension: &str) -> bool {
    extension.is_empty()
        || is_mistake(extension)
        || BY_PRODUCTS.split(' ').any(|it| it == extension)
}

/// In lower case, and empty if there is none.
pub fn extension(name: &str) -> String {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extension.trim().to_lowercase()
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_zip(name: &str) -> bool {
    matches!(&*extension(name), "zip" | "7z" | "tar" | "tgz" | "gz")
}

/// Without its ending, which is both parts of `.tar.gz`.
pub fn bare(name: &str) -> &str {
    let inner = stem(name);
    if extension(inner) == "tar" {
        stem(inner)
    } else {
        inner
    }
}

/// A zip counts as a folder of the same name.
pub fn folder(name: &str) -> &str {
    if is_zip(name) { bare(name) } else { name }
}

/// Whether a folder is named as a class is, such as `9A` or `Grupa 2`.
pub fn is_class(name: &str) -> bool {
    let name = folder(name);
    FORM.is_match(name) || CLASS.is_match(&fold(name))
}

/// What systems and editors leave behind without showing it.
pub fn is_hidden(name: &str) -> bool {
    is_litter(name) || name.starts_with("~$")
}

/// Folders that tools fill.
pub fn is_generated(folder: &str) -> bool {
    let known = ["bin", "obj", "CMakeFiles"];
    known.contains(&folder) || folder.starts_with("cmake-build-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_told_from_a_student() {
        let classes = "9A,10-b,9b,12 C.zip,IX B,XIA,a IX-a B,Clasa a 9-a B,clasa9,Grupa 2,Period_3";
        for name in classes.split(',') {
            assert!(is_class(name), "{name}");
        }
        for name in "Xia,Vic,s10,12,1A,9A Ana,Clara,Class Ana,Clasa 9 Ana Pop,V".split(',') {
            assert!(!is_class(name), "{name}");
        }
    }
}
