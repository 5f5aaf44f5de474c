//! The classes and problems to grade, and who has to be accepted.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::samples::{File, made_unique, sample_files};

/// Reads `tiny.in`, and writes twice that number to `tiny.out`.
pub const TINY_PROGRAM: &str = r#"#include <stdio.h>
int main(void) {
    int n;
    FILE *in = fopen("tiny.in", "r"), *out = fopen("tiny.out", "w");
    if (!in || !out || fscanf(in, "%d", &n) != 1) return 1;
    fprintf(out, "%d\n", 2 * n);
    return 0;
}
"#;

pub struct Class {
    folder: TempDir,
    accepted: BTreeSet<String>,
}

impl Class {
    pub fn sample() -> Result<Self> {
        Self::of(sample_files()?)
    }

    /// The sample class's accepted programs, which pass any test of gramada.
    pub fn accepted_sample() -> Result<Self> {
        Self::of(sample_files()?.into_iter().filter(|file| file.accepted))
    }

    /// Copies of the sample class, in which every program differs from all made before.
    pub fn unseen(copies: u32) -> Result<Self> {
        let mut files = Vec::new();
        for copy in 0..copies {
            for file in sample_files()? {
                files.push(File {
                    source: made_unique(&file)?,
                    student: format!("{}x{copy}", file.student),
                    ..file
                });
            }
        }
        Self::of(files)
    }

    pub fn tiny() -> Result<Self> {
        Self::of([File {
            student: "tiny".into(),
            extension: "c".into(),
            source: TINY_PROGRAM.into(),
            accepted: true,
        }])
    }

    fn of(files: impl IntoIterator<Item = File>) -> Result<Self> {
        let folder = TempDir::new()?;
        let mut accepted = BTreeSet::new();
        for file in files {
            let name = format!("{}.{}", file.student, file.extension);
            fs::write(folder.path().join(name), file.source)?;
            accepted.extend(file.accepted.then_some(file.student));
        }
        Ok(Self { folder, accepted })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Fails unless exactly the right students were accepted, since a broken run can look fast.
    pub fn check<'a>(&self, grader: &str, accepted: impl Iterator<Item = &'a str>) -> Result<()> {
        let accepted: BTreeSet<_> = accepted.map(String::from).collect();
        let wrong: Vec<_> = accepted.symmetric_difference(&self.accepted).collect();
        ensure!(wrong.is_empty(), "{grader} misjudged {wrong:?}");
        Ok(())
    }
}

/// Classes of 28, and a Moodle download of gramada for each week, in which the sample programs go round.
pub fn term(students: u32, weeks: usize) -> Result<TempDir> {
    let (folder, files) = (
        TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?,
        sample_files()?,
    );
    let letter = |at: u32| char::from(b'A' + at as u8);
    let name = |at: u32| format!("{}ana {}escu", letter(at % 20), letter(at / 20));
    let roster = (0..students).map(|at| format!("{},9{}\n", name(at), letter(at / 28)));
    fs::write(
        folder.path().join("roster.csv"),
        format!("Name,Class\n{}", String::from_iter(roster)),
    )?;
    let mut book = String::from("roster = 'roster.csv'\nscale = '1-10'\n");
    for week in 1..=weeks {
        book += &format!(
            "[[assignment]]\nname = 'Week {week}'\nproblems = 'gramada'\ndownloads = '{week}'\n"
        );
        for (student, file) in (0..students).zip(files.iter().cycle().skip(week)) {
            let own = format!(
                "{week}/{}_{week}{student:03}_assignsubmission_file",
                name(student)
            );
            let own = folder.path().join(own);
            fs::create_dir_all(&own)?;
            fs::write(
                own.join("gramada").with_extension(&file.extension),
                &file.source,
            )?;
        }
    }
    fs::write(folder.path().join("gradebook.toml"), book)?;
    Ok(folder)
}

/// A problem for [`TINY_PROGRAM`], with distinct tests.
pub fn tiny_problem(tests: u32) -> Result<TempDir> {
    let tests = (1..=tests).map(|n| format!("{{ input = '{n}', answer = '{}' }},\n", 2 * n));
    problem("name = 'tiny'\nfiles = 'tiny'", tests.collect())
}

/// gramada, with distinct tests spread over its whole range.
pub fn gramada_with(tests: u32) -> Result<TempDir> {
    let step = 1_000_000_000 / tests;
    let tests = (1..=tests).map(|n| format!("{{ input = '{}' }},\n", n * step));
    let settings = "name = 'gramada'\nfiles = 'gramada'\n\
        solution = 'builtin:gramada/solve'\nchecker = 'builtin:gramada/check'";
    problem(settings, tests.collect())
}

fn problem(settings: &str, tests: String) -> Result<TempDir> {
    let folder = TempDir::new()?;
    let manifest = format!(
        "format_version = 1\n{settings}\n\
         [limits]\ntime = 0.1\nmemory = 16\nstack = 1\noutput = 1\n\
         [[group]]\npoints = 100\ntests = [\n{tests}]\n"
    );
    fs::write(folder.path().join("problem.toml"), manifest)?;
    Ok(folder)
}

/// A `problem` that asks for the greatest of some numbers, and a `class` of C programs that pass its
/// one test. Every fifth is wrong when all the numbers are negative.
pub fn class_to_check(students: usize) -> Result<TempDir> {
    const MANIFEST: &str = r#"format_version = 1
name = "greatest"
solution = "solution.c"
input = """
n 1..10^5
a[n] -10^9..10^9
"""

[[group]]
points = 100
tests = [{ input = "3\n1 5 2" }]
"#;
    let program = |least: &str, name: &str| {
        format!(
            r#"#include <stdio.h>
int main(void) {{
    int n, x, {name} = {least};
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d", &x) == 1) if (x > {name}) {name} = x;
    printf("%d\n", {name});
    return 0;
}}
"#
        )
    };
    let folder = TempDir::new()?;
    let (problem, class) = (folder.path().join("problem"), folder.path().join("class"));
    fs::create_dir(&problem)?;
    fs::create_dir(&class)?;
    fs::write(problem.join("problem.toml"), MANIFEST)?;
    fs::write(problem.join("solution.c"), program("-2000000000", "best"))?;
    for student in 0..students {
        let least = if student % 5 == 0 { "0" } else { "-2000000000" };
        let source = program(least, &format!("best{student}"));
        fs::write(class.join(format!("s{student}.c")), source)?;
    }
    Ok(folder)
}

/// Two problems with one solution, which reads only the count: `small`, and `large` with up to a million numbers.
pub fn million_numbers() -> Result<TempDir> {
    const SOLUTION: &str = r#"#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) == 1) printf("n is %d\n", n); }
"#;
    let folder = TempDir::new()?;
    for (name, count) in [("small", "2"), ("large", "10^6")] {
        let problem = folder.path().join(name);
        fs::create_dir(&problem)?;
        fs::write(problem.join("solution.c"), SOLUTION)?;
        let manifest = format!(
            "format_version = 1\nname = 'count'\nsolution = 'solution.c'\n\
             input = \"n 1..{count}\\na[n] -10^9..10^9\"\n"
        );
        fs::write(problem.join("problem.toml"), manifest)?;
    }
    Ok(folder)
}

/// One exercise in two forms, `calls` and `inputs`, each with a `problem` and a `class` in C, C++ and Python.
/// `name` goes into every source, so that no two classes share a program.
pub fn functions(students: usize, name: &str) -> Result<TempDir> {
    const IN_C: &str = "int twice(int N) { return N ? twice(N - 1) + 2 : 0; }\n\
        #include <stdio.h>\nint main() { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\", twice(n)); }\n";
    const IN_PYTHON: &str =
        "def twice(N): return twice(N - 1) + 2 if N else 0\nprint(twice(int(input())))\n";
    const RULES: &str = "[[rule]]\nrequire = ['recursion']\nforbid = ['loops']\npenalty = 10\n";
    let folder = TempDir::new()?;
    for (form, rules) in [("calls", RULES), ("inputs", "")] {
        let test = |n: usize| match form {
            "calls" => format!("{{ call = 'twice({n})', answer = '{}' }},", 2 * n),
            _ => format!("{{ input = '{n}', answer = '{}' }},", 2 * n),
        };
        let tests = String::from_iter((0..20).map(test));
        let (problem, class) = (
            folder.path().join(form).join("problem"),
            folder.path().join(form).join("class"),
        );
        fs::create_dir_all(&problem)?;
        fs::create_dir_all(&class)?;
        let manifest = format!(
            "format_version = 1\nname = 'twice'\n[[group]]\npoints = 100\ntests = [{tests}]\n{rules}"
        );
        fs::write(problem.join("problem.toml"), manifest)?;
        for student in 0..students {
            let (extension, source) = [("c", IN_C), ("cpp", IN_C), ("py", IN_PYTHON)][student % 3];
            let source = source.replace('N', &format!("{name}{student}"));
            fs::write(class.join(format!("s{student}.{extension}")), source)?;
        }
    }
    Ok(folder)
}
