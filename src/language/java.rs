//! Finds the two names that a Java source dictates: its file's, and that of the class to start.

#[derive(Debug, PartialEq, Eq)]
pub struct Classes {
    /// The class that the file has to be named after.
    pub file: String,
    /// The class that declares `main`, as the JVM names it.
    pub main: String,
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source);
    let mut package = String::new();
    let (mut public, mut first, mut mains) = (None, None, Vec::new());
    // For each open brace, the class that it opened, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (at, &token) in tokens.iter().enumerate() {
        let next = |n: usize| tokens.get(at + n).copied().unwrap_or_default();
        match token {
            "package" if scopes.is_empty() => {
                let name = tokens[at + 1..].iter().take_while(|&&part| part != ";");
                package = name.copied().chain(["."]).collect();
            }
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" if is_name(next(1)) => {
                declared = Some(next(1));
                if scopes.is_empty() {
                    first = first.or(declared);
                    public = public.or(declared.filter(|_| is_public));
                }
            }
            "void" if next(1) == "main" && next(2) == "(" => {
                mains.push(
                    scopes
                        .iter()
                        .flatten()
                        .copied()
                        .collect::<Vec<_>>()
                        .join("$"),
                );
            }
            "{" => scopes.push(declared.take()),
            "}" => (_, is_public) = (scopes.pop(), false),
            ";" => (declared, is_public) = (None, false),
            _ => {}
        }
    }
    let file = public.or(first).unwrap_or("Main").to_owned();
    let main = mains.iter().find(|&name| *name == file).or(mains.first());
    let main = main.filter(|name| !name.is_empty()).unwrap_or(&file);
    Classes {
        main: format!("{package}{main}"),
        file,
    }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length limit keeps `NAME.class` a legal file name.
fn is_name(token: &str) -> bool {
    token.starts_with(is_name_part) && token.len() <= 200
}

/// Names and single symbols, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let through = |skip: usize, end: &str| {
            rest[skip..]
                .find(end)
                .map_or(rest.len(), |at| skip + at + end.len())
        };
        let (length, keep) = match first {
            _ if rest.starts_with("//") => (through(2, "\n"), false),
            _ if rest.starts_with("/*") => (through(2, "*/"), false),
            _ if rest.starts_with("\"\"\"") => (through(3, "\"\"\""), false),
            '"' | '\'' => (literal_length(rest, first), false),
            _ if is_name_part(first) => {
                (rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()), true)
            }
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        let (token, after) = rest.split_at(length);
        tokens.extend(keep.then_some(token));
        rest = after;
    }
    tokens
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if !escaped && (c == quote || c == '\n') {
            return at + 1;
        }
        escaped = !escaped && c == '\\';
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(source: &str) -> (String, String) {
        let found = classes(source);
        (found.file, found.main)
    }

    #[test]
    fn the_package_is_part_of_the_main_class() {
        let source =
            "package ro.school; public final class Gramada { static void main(String[] a) {} }";
        assert_eq!(
            names(source),
            ("Gramada".into(), "ro.school.Gramada".into())
        );
    }

    #[test]
    fn comments_and_literals_are_not_code() {
        let source = r#"// public class A {
            /* package b; */ class Util { char c = '{'; String s = "\" class C {"; public int n; }
            class Real { public static void main(String[] a) { Object o = Real.class; } }"#;
        assert_eq!(names(source), ("Util".into(), "Real".into()));
    }

    #[test]
    fn main_may_be_in_a_nested_class() {
        let source =
            "public class A { public static class B { static void main(String... a) {} } }";
        assert_eq!(names(source), ("A".into(), "A$B".into()));
    }

    #[test]
    fn broken_code_still_gets_names() {
        assert_eq!(names("}} \"ă /*"), ("Main".into(), "Main".into()));
    }
}
