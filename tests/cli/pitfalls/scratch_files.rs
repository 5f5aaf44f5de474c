//! A program may keep scratch files in the ways that its language offers.

use crate::programs::{c, double_with};
use crate::support::needs;

/// A tool, a file's name, and a source that passes the number through scratch files.
const PROGRAMS: &[(&str, &str, &str)] = &[
    (
        "python3",
        "python.py",
        "import os, tempfile
with tempfile.TemporaryFile('w+') as nameless, tempfile.TemporaryDirectory() as folder:
    with tempfile.NamedTemporaryFile('w', delete=False) as named: named.write(input())
    os.replace(named.name, folder + '/moved')
    nameless.write(open(folder + '/moved').read())
    nameless.seek(0)
    print(2 * int(nameless.read()))",
    ),
    (
        "javac",
        "java.java",
        r#"import java.nio.file.*;
        public class Main { public static void main(String[] args) throws Exception {
            java.io.File.createTempFile("old", null).deleteOnExit();
            Path file = Files.createTempFile(Files.createTempDirectory("new"), "n", null);
            Files.write(file, System.in.readAllBytes());
            System.out.println(2 * Integer.parseInt(Files.readString(file).trim()));
            Files.delete(file);
        } }"#,
    ),
    (
        "node",
        "node.js",
        "const fs = require('fs'), folder = fs.mkdtempSync(require('os').tmpdir() + '/n');
        fs.writeFileSync(folder + '/n', fs.readFileSync(0));
        console.log(2 * Number(fs.readFileSync(folder + '/n', 'utf8')));
        fs.rmSync(folder, { recursive: true });",
    ),
    (
        "fpc",
        "pascal.pas",
        "uses sysutils; var f: text; n: longint;
        begin
            readln(n); assign(f, GetTempFileName); rewrite(f); writeln(f, n); close(f);
            reset(f); readln(f, n); close(f); erase(f); writeln(2 * n)
        end.",
    ),
];

#[test]
fn each_language_has_its_temporary_files() {
    let desk = double_with("[limits]\ntime = 5");
    let through = |opening: &str| {
        let work = r#"fprintf(f, "%d", n); n = 0; rewind(f); fscanf(f, "%d", &n); fclose(f);"#;
        c(
            "",
            &format!("for (int i = 0; i < 100; i++) {{ {opening} {work} }}"),
        )
    };
    let mkstemp = r#"char name[999]; sprintf(name, "%s/XXXXXX", getenv("TMPDIR"));
        FILE *f = fdopen(mkstemp(name), "w+"); assert(remove(name) == 0);"#;
    desk.submit("tmpfile.c", through("FILE *f = tmpfile();"));
    desk.submit("mkstemp.c", through(mkstemp));
    let mut count = 2;
    for (tool, name, source) in PROGRAMS {
        if needs(tool) {
            desk.submit(name, source);
            count += 1;
        }
    }
    let graded = desk.grade("double", &[]);
    assert_eq!(graded.results().count(), count);
    for mark in graded.results() {
        mark.is("AC");
    }
}
