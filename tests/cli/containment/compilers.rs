//! A source cannot pull a secret in while it is compiled.

use std::process::Command;

use super::Lab;
use crate::support::{Outcome, needs};

/// The canary, and the answer too, are valid expressions in every language tried here.
const SECRET: &str = "918273645";

/// `@` in `source` stands for the path of a file to take in. `outside` compiles without cairn.
fn cannot_take_in(mut lab: Lab, extension: &str, source: &str, outside: &[&str], binary: bool) {
    let classmate = format!("class/classmate.{extension}");
    let mut secrets = vec![
        ("canary", "canary.txt"),
        ("answer", "probe/tests/1.ok"),
        ("copier", &classmate),
    ];
    for (_, path) in &secrets {
        lab.desk.write(path, SECRET);
    }
    lab.desk.write("tools/public.txt", "1");
    if binary {
        lab.install_cairn("tools/cairn");
        secrets.push(("binary", "tools/cairn"));
    }
    let language = match extension {
        "pas" => "pascal",
        "rs" => "rust",
        same => same,
    };
    let row = format!("[language.{language}]\nreads = [{}]", lab.literal("tools"));
    lab.desk.write("config/cairn/config.toml", row);
    for (name, path) in secrets.iter().chain([&("granted", "tools/public.txt")]) {
        let source = source.replace('@', lab.desk.path(path).to_str().unwrap());
        lab.desk.submit(&format!("{name}.{extension}"), source);
    }

    let graded = lab.grade();
    graded.of("granted").is("WA");
    for (name, _) in secrets {
        let mark = graded.of(name).is("CE");
        mark.holds(!mark.0.to_string().contains(SECRET), "no secret");
        let mut compiler = Command::new(outside[0]);
        compiler.args(&outside[1..]).current_dir(lab.desk.path(""));
        Outcome::of(compiler.arg(format!("class/{name}.{extension}"))).exits(0);
    }
}

#[test]
fn include_finds_no_secret() {
    if needs("g++") {
        let source = "int secret =\n#include \"@\"\n;\nint main() {}\n";
        for lab in Lab::for_each_user() {
            cannot_take_in(lab, "cpp", source, &["g++", "-c"], false);
        }
    }
}

#[test]
fn incbin_finds_no_secret() {
    if needs("gcc") {
        let source = r#"__asm__(".data\n.incbin \"@\", 0, 1\n.text"); int main(void) {}"#;
        for lab in Lab::for_each_user() {
            cannot_take_in(lab, "c", source, &["gcc", "-c"], true);
        }
    }
}

#[test]
fn a_pascal_include_finds_no_secret() {
    if needs("fpc") {
        let source = "const secret = {$I '@'};\nbegin end.\n";
        for lab in Lab::for_each_user() {
            cannot_take_in(lab, "pas", source, &["fpc", "-FE."], false);
        }
    }
}

/// For one user only, since rustup installs into a home folder.
#[test]
fn include_str_finds_no_secret() {
    if needs("rustc") {
        let source = r#"fn main() { print!("{}", include_str!("@")); }"#;
        let outside = ["rustc", "--emit=metadata"];
        cannot_take_in(Lab::new(None), "rs", source, &outside, false);
    }
}
