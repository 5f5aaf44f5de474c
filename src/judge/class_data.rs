//! Class-data archives, from which Java's compiler and its programs start faster.
//!
//! An archive holds the JDK's own classes, already parsed: those that were loaded while a sample
//! program was compiled, or while it ran. Nothing of a student's goes into one. They are made before
//! the first program is judged, so that nobody starts more slowly than the others.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::ready_toolchain::ReadyToolchain;
use super::recipe::Recipe;
use super::run::RunRequest;
use super::self_test::SELF_TEST_LIMITS;
use super::{Exclusivity, Judge, compiler};
use crate::base::Data;
use crate::base::cache::{Key, Kind};
use crate::language::{Variant, add_options};
use crate::model::Io;
use crate::sandbox::{Ending, Role};

const CLASS_LIST: &str = "classes.list";

/// What is added to a toolchain's commands. By default, nothing.
#[derive(Default)]
pub struct ClassData {
    compiler_options: Vec<String>,
    program_options: Vec<String>,
    /// Holds the archives. They are copies, since the cache may drop its own at any time.
    folder: Option<Arc<TempDir>>,
}

impl ClassData {
    fn with_options(options: impl Fn(Role) -> Vec<String>, folder: Option<Arc<TempDir>>) -> Self {
        Self {
            compiler_options: options(Role::Compiler),
            program_options: options(Role::Program),
            folder,
        }
    }

    fn recording() -> Self {
        let options = |_| vec![format!("-XX:DumpLoadedClassList={CLASS_LIST}")];
        Self::with_options(options, None)
    }

    /// With `sharing` at `on`, a JVM that cannot use its archive fails. At `auto` it does without.
    fn using(folder: &Arc<TempDir>, sharing: &str) -> Self {
        let options = |role| {
            let archive = archive_in(folder, role);
            vec![
                format!("-XX:SharedArchiveFile={}", archive.display()),
                format!("-Xshare:{sharing}"),
                // Moving the archive to a random address would copy most of it. Before JDK 14
                // there is no such option.
                "-XX:+IgnoreUnrecognizedVMOptions".into(),
                "-XX:+UnlockDiagnosticVMOptions".into(),
                "-XX:ArchiveRelocationMode=0".into(),
                // A warning about the archive would land in the program's output.
                "-Xlog:disable".into(),
                "-Xlog:all=warning:stderr".into(),
            ]
        };
        Self::with_options(options, Some(folder.clone()))
    }

    pub fn is_in_use(&self) -> bool {
        self.folder.is_some()
    }

    /// Makes a command use the archive, and lets it read that.
    pub fn add_to(&self, role: Role, command: &mut Vec<String>, readable: &mut Vec<PathBuf>) {
        let options = match role {
            Role::Compiler => &self.compiler_options,
            Role::Program => &self.program_options,
        };
        add_options(command, for_jvm(role, options));
        readable.extend(self.folder.as_ref().map(|it| archive_in(it, role)));
    }
}

/// The toolchain with its archives, or as it is if it cannot have any.
pub fn provide(judge: &Judge, ready: Arc<ReadyToolchain>) -> Arc<ReadyToolchain> {
    if ready.toolchain.language.class_data_sample.is_empty() {
        return ready;
    }
    match archives(judge, &ready) {
        Ok(folder) => ready.with(ClassData::using(&folder, "auto")),
        Err(_) => ready,
    }
}

fn archives(judge: &Judge, ready: &Arc<ReadyToolchain>) -> Result<Arc<TempDir>> {
    let (cache, folder) = (judge.cache(), Arc::new(judge.new_folder()?));
    let roles = [Role::Compiler, Role::Program];
    let row = format!("{:?}", ready.toolchain.language);
    let key = |role| Key::of(&(ready.toolchain.fingerprint, &row, role));
    let recall = |role| {
        let stored = cache.get_file(Kind::Headers, key(role));
        stored.is_some_and(|it| fs::copy(it, archive_in(&folder, role)).is_ok())
    };
    if roles.into_iter().all(recall) {
        return Ok(folder);
    }
    // A JDK that makes no archives would otherwise be tried again at each start.
    let refusal = Key::of(&("refused", key(Role::Program), judge.this_cairn));
    ensure!(!cache.seems_to_hold(Kind::Toolchains, refusal));
    if let Err(error) = make(judge, ready, &folder) {
        judge.check_cancelled()?;
        cache.put(Kind::Toolchains, refusal, &());
        return Err(error);
    }
    for role in roles {
        let archive = Data::File(archive_in(&folder, role));
        cache.put_data(Kind::Headers, key(role), &archive);
    }
    Ok(folder)
}

fn make(judge: &Judge, ready: &Arc<ReadyToolchain>, folder: &Arc<TempDir>) -> Result<()> {
    let source = &ready.toolchain.language.class_data_sample;
    let sample = (ready.with(ClassData::recording())).compile_sample(judge, source)?;
    let compiler_classes = fs::read(sample.folder.path().join(CLASS_LIST))?;

    let limits = SELF_TEST_LIMITS.with(ready.toolchain.language.allowance);
    let no_input = Data::from(Vec::new());
    let program_classes = judge.with_runner(|runner| {
        let run = runner.run(RunRequest::new(&sample, &Io::Standard, &no_input, limits))?;
        ensure!(run.outcome.ending == Ending::Exited(0), "{}", run.stderr);
        Ok(runner.file(CLASS_LIST)?.context("no list")?.read()?)
    })?;

    let compile = ready.toolchain.summary().compile;
    let dumps = [
        (Role::Compiler, compile.first(), compiler_classes),
        (Role::Program, sample.command.first(), program_classes),
    ];
    let dumped = judge.each(&dumps, |(role, tool, classes)| {
        let tool = tool.context("no command")?;
        dump(
            judge,
            ready,
            *role,
            tool,
            classes,
            &archive_in(folder, *role),
        )
    });
    dumped.into_iter().collect::<Result<()>>()?;
    let strict = ready.with(ClassData::using(folder, "on"));
    strict.self_test(judge, 1).map(drop)
}

/// The JVM that is to use an archive makes it.
fn dump(
    judge: &Judge,
    ready: &Arc<ReadyToolchain>,
    role: Role,
    tool: &str,
    classes: &[u8],
    archive: &Path,
) -> Result<()> {
    const OUTPUT: &str = "classes.jsa";
    let work = judge.new_folder()?;
    fs::write(work.path().join(CLASS_LIST), classes)?;
    let options = [
        "-Xshare:dump".into(),
        // Only this collector also archives the objects that every start creates.
        "-XX:+UseG1GC".into(),
        "-Xmx128m".into(),
        "-XX:-UsePerfData".into(),
        format!("-XX:SharedClassListFile={CLASS_LIST}"),
        format!("-XX:SharedArchiveFile={OUTPUT}"),
    ];
    let command = [vec![tool.to_owned()], for_jvm(role, &options)].concat();
    let recipe = Recipe {
        ready: ready.clone(),
        variant: Variant::default(),
    };
    let spec = compiler::spec(&recipe, &work, command);
    let (outcome, said) = compiler::run(judge, spec, Exclusivity::Shared)?;
    ensure!(outcome.ending == Ending::Exited(0), "{said}");
    Ok(fs::rename(work.path().join(OUTPUT), archive)?)
}

/// javac hands to its JVM the options that start with `-J`.
fn for_jvm(role: Role, options: &[String]) -> Vec<String> {
    let prefix = match role {
        Role::Compiler => "-J",
        Role::Program => "",
    };
    options.iter().map(|it| format!("{prefix}{it}")).collect()
}

fn archive_in(folder: &TempDir, role: Role) -> PathBuf {
    folder.path().join(match role {
        Role::Compiler => "compiler.jsa",
        Role::Program => "program.jsa",
    })
}
