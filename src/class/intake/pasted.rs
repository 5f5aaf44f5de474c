//! Recovers code that a student pasted into a web page's editor.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;

/// Only the tags that editors write, so that an unescaped `<iostream>` survives.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        // What is left open runs to the end, and no tag holds a `<`: each search stays short.
        r"(?is)<!--.*?(?:-->|$)|<[!?][a-z][^<>]*>|<head>.*?(?:</head>|$)|<style\b.*?(?:</style>|$)|",
        // Canvas puts the student's name above the text.
        r"<body>\s*<h1>[^<]*</h1>|",
        r"</?(p|div|pre|br|li|tr|h[1-6]|blockquote|html|body|meta|span|font|code|tt|a|b|i|u|em|",
        r"strong|sub|sup|ul|ol|table|tbody|td|img|hr|o:p)",
        r#"(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*\s*/?>"#,
    ))
});

/// Keys of the language table, each with what gives it away. The first match counts.
static SIGNS: LazyLock<[(&str, Regex); 7]> = LazyLock::new(|| {
    [
        ("java", r"\bstatic\s+(?:public\s+)?void\s+main\b"),
        ("rust", r"\bfn\s+main\s*\("),
        (
            "cpp",
            r"#\s*include\s*<(?:\w+|bits/.*)>|\busing\s+namespace\b|\bstd::",
        ),
        (
            "c",
            r"(?m)^\s*#\s*include\s*<\w+\.h>|\b(?:int|void)\s+main\s*\(",
        ),
        (
            "pascal",
            r"(?ims)\bbegin\b.*(?:^|;)\s*end\s*\.|^[^#\n]*\bbegin\b.*\bend\s*\.\s*\z",
        ),
        ("javascript", r"\bconsole\.log\(|\brequire\(."),
        ("python", r"\b(?:print|input|open)\s?\(|\bsys\.std"),
    ]
    .map(|(language, sign)| (language, pattern(sign)))
});

/// As [`SIGNS`], for code that is only a function. One with braces is taken for C++, which takes C's too.
static FUNCTION_SIGNS: LazyLock<[(&str, Regex); 4]> = LazyLock::new(|| {
    [
        ("python", r"(?m)^def\s+\w+\s*\(|^class\s+\w+[\w(), ]*:\s*$"),
        (
            "pascal",
            r"(?ims)^\s*(?:function|procedure)\s+\w+\s*[(:;].*\bbegin\b.*\bend\s*;",
        ),
        (
            "java",
            r"\b(?:public|private)\s+(?:static|class|final)\b|\bimport\s+java\.",
        ),
        (
            "cpp",
            r"(?m)^[\w:<>,]+[ *&]+(?:[\w:<>,]+[ *&]+)*\w+\([^()]*\)\s*\{",
        ),
    ]
    .map(|(language, sign)| (language, pattern(sign)))
});

/// Many write C++ with only C's headers.
static BEYOND_C: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:bool|true|false|template|nullptr)\b|=\s*new\s|\b(?:int|long|char|double)\s*&")
});

pub fn language(code: &str) -> Option<&'static str> {
    match first_sign(&*SIGNS, code) {
        Some("c") if BEYOND_C.is_match(code) && !code.contains("stdbool") => Some("cpp"),
        Some(language) => Some(language),
        None => first_sign(&*FUNCTION_SIGNS, code),
    }
}

/// The code's language, if it is plainly not the `chosen` one.
pub fn other_language(chosen: &str, code: &str) -> Option<&'static str> {
    let can_tell = SIGNS.iter().any(|(known, _)| *known == chosen);
    let fits = match first_sign(&*SIGNS, code) {
        // What looks like C is also C++.
        Some(found) => found == chosen || (chosen, found) == ("cpp", "c"),
        None => match first_sign(&*FUNCTION_SIGNS, code)? {
            "cpp" => !["python", "pascal"].contains(&chosen),
            found => found == chosen,
        },
    };
    language(code).filter(|_| can_tell && !fits)
}

fn first_sign(signs: &[(&'static str, Regex)], code: &str) -> Option<&'static str> {
    let (language, _) = signs.iter().find(|(_, sign)| sign.is_match(code))?;
    Some(language)
}

/// Prose has no braces, and a space before each bracket.
pub fn looks_like_code(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w[(\[]|[{}=]"));
    SIGN.is_match(text)
}

pub fn text(html: &str) -> String {
    let mut code = String::new();
    let mut is_preformatted = false;
    let mut done = 0;
    for markup in MARKUP.captures_iter(html) {
        let Some(whole) = markup.get(0) else { continue };
        push(&mut code, &html[done..whole.start()], is_preformatted);
        done = whole.end();
        let tag = markup.get(1).map_or("", |tag| tag.as_str()).to_lowercase();
        match tag.as_bytes() {
            b"br" => code.push('\n'),
            b"p" | b"div" | b"pre" | b"li" | b"tr" | b"blockquote" | [b'h', b'1'..=b'6'] => {
                code.truncate(code.trim_end_matches([' ', '\t']).len());
                if !is_at_line_start(&code) {
                    code.push('\n');
                }
            }
            _ => {}
        }
        if tag == "pre" {
            is_preformatted = !whole.as_str().starts_with("</");
        }
    }
    push(&mut code, &html[done..], is_preformatted);
    let code = code.replace(['\u{a0}', '\u{2002}', '\u{2003}', '\u{202f}'], " ");
    let code = code.replace(['\u{200b}', '\u{feff}'], "");
    format!("{}\n", code.trim_start_matches('\n').trim_end())
}

fn is_at_line_start(code: &str) -> bool {
    code.is_empty() || code.ends_with('\n')
}

/// A browser would join lines and squeeze spaces, but code needs them. Only the line end that
/// follows a tag's own is dropped.
fn push(code: &mut String, mut text: &str, is_preformatted: bool) {
    if !is_preformatted && is_at_line_start(code) {
        // White space between two tags only lays the page out.
        let is_layout = text.contains('\n') && text.trim_ascii().is_empty();
        text = if is_layout {
            ""
        } else {
            text.trim_start_matches('\n')
        };
    }
    // As in an attribute, so that an unescaped `&not_found` or `&para[1]=` is left alone.
    *code += &htmlize::unescape_attribute(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editor_gives_the_same_code() {
        for html in [
            "<p dir=\"ltr\">if a &lt; b:</p>\n<p>&nbsp; print(&quot;&amp;lt;&#34;)<br></p>",
            "<!DOCTYPE html><html><head><title>x</title></head><body>if a &#x3c; b:<br />\n  print(\"&amp;lt;\")</body></html>",
            "<pre class='py'><code><span>if</span> a &lt; b:\n  print(\"&amp;lt;\")</code></pre>",
        ] {
            assert_eq!(text(html), "if a < b:\n  print(\"&lt;\")\n", "{html}");
        }
        assert_eq!(text("<p>#include <iostream></p>"), "#include <iostream>\n");
    }

    #[test]
    fn a_lone_function_tells_its_language() {
        for (chosen, code, other) in [
            ("cpp", "def f(n):\n    return n", Some("python")),
            (
                "cpp",
                "function f(n: byte): byte;\nbegin f := n end;",
                Some("pascal"),
            ),
            (
                "python",
                "public static int f(int n) { return n; }",
                Some("java"),
            ),
            ("python", "long long f(int n)\n{ return n; }", Some("cpp")),
            ("java", "static int f(int n) { return n; }", None),
            ("c", "char *f(char *s) { return s; }", None),
            ("javascript", "function f(n) { return n; }", None),
            ("python", "the function f (n) { is below }", None),
        ] {
            assert_eq!(other_language(chosen, code), other, "{code}");
        }
    }

    #[test]
    fn a_choice_gives_way_only_to_code_that_is_plainly_in_another_language() {
        for (chosen, code, other) in [
            ("python", "#include <iostream>", Some("cpp")),
            ("c", "using namespace std;", Some("cpp")),
            ("cpp", "print(input())", Some("python")),
            ("cpp", "#include <stdio.h>", None),
            ("c", "#include <stdio.h> // true", None),
            ("python", "x = 1", None),
            ("kotlin", "fun main() { print(1) }", None),
        ] {
            assert_eq!(other_language(chosen, code), other, "{code}");
        }
    }

    #[test]
    fn the_language_is_guessed_and_prose_has_none() {
        for (code, expected) in [
            ("#include <bits/stdc++.h>", Some("cpp")),
            ("#include <stdio.h>\nint main() { fopen(); }", Some("c")),
            ("#include <stdio.h>\nbool win[9];", Some("cpp")),
            ("#include <stdio.h>\nvoid f(int &n);", Some("cpp")),
            ("#include <stdbool.h>\nbool win[9];", Some("c")),
            ("BEGIN writeln(1) END.", Some("pascal")),
            ("print(int(input()))", Some("python")),
            (
                "public static void main(String[] a) { print(1); }",
                Some("java"),
            ),
            ("Am atașat sursa.", None),
        ] {
            assert_eq!(language(code), expected, "{code}");
        }
    }
}
