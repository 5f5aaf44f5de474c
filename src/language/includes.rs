//! Reads the standard headers with which a C++ source begins.
//!
//! A header that was precompiled from just these lines leaves the compiler in the state that it
//! would have reached by itself. So the reading stops at the first thing that is in any doubt.

/// More than this many are seldom shared by two sources.
const MOST: usize = 8;

pub fn leading(source: &str) -> Vec<String> {
    let mut headers = Vec::new();
    let mut rest = source;
    while headers.len() < MOST
        && let Some((header, after)) = skip_blank(rest).and_then(include)
    {
        headers.push(header.to_owned());
        rest = after;
    }
    headers
}

/// Passes over white space and comments. A backslash may join two lines, and ends the reading.
fn skip_blank(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_ascii_start();
        let (comment, after) = match text.get(..2) {
            Some("//") => text.split_once('\n')?,
            Some("/*") => text[2..].split_once("*/")?,
            _ => return Some(text),
        };
        if comment.contains('\\') {
            return None;
        }
        text = after;
    }
}

fn include(text: &str) -> Option<(&str, &str)> {
    let (line, after) = text.split_once('\n')?;
    let directive = line
        .strip_prefix('#')?
        .trim_ascii_start()
        .strip_prefix("include")?;
    let (header, tail) = directive
        .trim_ascii_start()
        .strip_prefix('<')?
        .split_once('>')?;
    let tail = tail.trim_ascii();
    let ends_here = tail.is_empty() || (tail.starts_with("//") && !tail.contains('\\'));
    (ends_here && is_repeatable(header)).then_some((header, after))
}

/// The source includes each header again after the precompiled one, which must change nothing.
/// That holds for the standard ones, whose names are plain words.
fn is_repeatable(header: &str) -> bool {
    let word = header.strip_suffix(".h").unwrap_or(header);
    let plain = word
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    header == "bits/stdc++.h" || (plain && (1..=30).contains(&word.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_spacing_are_passed_over() {
        let source = "// Ana\n/* 9 B\n#include <map> */\n#include<iostream> // cin\n # include <bits/stdc++.h>\nint x;\n#include <set>\n";
        assert_eq!(leading(source), ["iostream", "bits/stdc++.h"]);
    }

    #[test]
    fn the_reading_stops_at_anything_that_could_change_a_header() {
        for doubt in [
            "#define int long long\n",
            "#pragma GCC optimize(\"O3\")\n",
            "// a \\\n",
            "/*/ \n",
            "#include \"mine.h\"\n",
            "#include <../etc/passwd>\n",
            "#include <map> /*\n",
            "#include <map> // \\\n",
        ] {
            let source = format!("#include <fstream>\n{doubt}#include <set>\n");
            assert_eq!(leading(&source), ["fstream"], "{doubt}");
        }
    }
}
