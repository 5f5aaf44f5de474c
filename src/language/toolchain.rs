//! Finds a language's tools on this machine, and builds the commands that use them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::probe::{all_on_path, first_line_of, on_path, tool_of};
use super::template::{self, Values};
use super::{Interpreter, Language, Layout, Variant, script};
use crate::base::cache::Key;
use crate::base::{Explain, describe_fact};
use crate::model::{Limits, MIB, Text, ToolchainSummary, text};
use crate::sandbox::{PROGRAM, SYSTEM_LIBRARIES, plain_path};

/// Makes glibc's heap grow in huge pages, which takes a fifth off a link and a tenth off a compile.
const FEW_PAGE_FAULTS: &str = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216:\
                               glibc.malloc.mmap_threshold=33554432";

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub language: Language,
    pub version: String,
    /// The entry of [`Language::link`] that works here.
    pub link: Vec<String>,
    /// Changes when the tools are upgraded or replaced.
    pub fingerprint: Key,
    tool: String,
    home: String,
    /// The commands that the compiler starts by name.
    helpers: Vec<PathBuf>,
    /// What the tool needs in order to start, if it is a script.
    script_needs: Vec<PathBuf>,
    /// What the tool says that it consists of.
    parts: Vec<PathBuf>,
}

impl Toolchain {
    /// A quick look, which does not prove that the tool works.
    pub fn is_installed(language: &Language) -> bool {
        tool_of(language).is_some()
    }

    /// The error says what to install or repair.
    pub fn find(language: &Language) -> Result<Self, Text> {
        let (name, wanted) = (&language.name, language.tool.join(" / "));
        let advice = match language.install.as_str() {
            "" => String::new(),
            source => format!(" ({source})"),
        };
        let missing = || {
            text!(
                "{name} needs {wanted}, which is not on this machine: install it{advice}",
                "{name} are nevoie de {wanted}, care lipsește de pe acest calculator: instalați-l{advice}",
            )
        };
        if language.id == Interpreter::Python2.id() {
            // A version manager leaves a `python2` on the PATH that only says it has none.
            let on_path = language.tool.iter().flat_map(|name| all_on_path(name));
            let mut candidates = tool_of(language).into_iter().chain(on_path);
            let working = candidates.find_map(|it| Self::examine(language, &it).ok());
            return working.ok_or_else(missing);
        }
        let Some(found) = tool_of(language) else {
            return Err(missing());
        };
        Self::examine(language, &found).map_err(|error| {
            let Text { en, ro } = describe_fact(&error);
            text!(
                "{wanted} does not work ({en}): install it again{advice}",
                "{wanted} nu funcționează ({ro}): instalați-l din nou{advice}",
            )
        })
    }

    fn examine(language: &Language, found: &Path) -> Result<Self> {
        let tool = plain_path(behind_shim(found, &language.locate)?);
        let mut script_needs = Vec::new();
        let real = dunce::canonicalize(script::unwrap(&tool, &mut script_needs))?;
        let mut helpers = Vec::from_iter(language.helpers.iter().filter_map(|it| on_path(it)));
        for helper in helpers.clone() {
            script::unwrap(&helper, &mut helpers);
        }
        let home = real.ancestors().nth(2).unwrap_or(Path::new("/"));
        let mut toolchain = Self {
            language: language.clone(),
            version: String::new(),
            link: Vec::new(),
            fingerprint: Key::of(&()),
            tool: tool.to_string_lossy().into_owned(),
            home: home.to_string_lossy().into_owned(),
            helpers,
            script_needs,
            parts: (language.parts.iter())
                .filter_map(|question| part(&tool, question, home))
                .collect(),
        };
        if let Some((program, arguments)) = toolchain.fill(&language.version).split_first() {
            toolchain.version = first_line_of(Path::new(program), arguments)?;
        }
        toolchain.fingerprint = toolchain.current_fingerprint();
        Ok(toolchain)
    }

    /// Whether the tools were upgraded or replaced since they were found.
    pub fn has_changed(&self) -> bool {
        self.current_fingerprint() != self.fingerprint
    }

    fn current_fingerprint(&self) -> Key {
        let mut files = self.compiler_paths();
        // These change whenever any library is installed.
        files.retain(|path| {
            !SYSTEM_LIBRARIES
                .iter()
                .any(|system| path == Path::new(system))
        });
        Key::of(&(&self.version, &files, Key::of_stamps(&files)))
    }

    /// Paths in it are relative to the folder of the sources. Empty if nothing is compiled.
    pub fn compile_command(&self, layout: &Layout, variant: &Variant) -> Vec<String> {
        let mut command = self.compiler(PROGRAM, &self.sources(layout), variant);
        command.extend_from_slice(&self.link);
        command
    }

    /// A source on standard input has no extension to tell its language by.
    fn sources(&self, layout: &Layout) -> Vec<String> {
        let Some((_, others)) = layout
            .sources
            .split_first()
            .filter(|_| layout.is_main_piped)
        else {
            return layout.sources.clone();
        };
        let kind = if self.language.claims("a.cpp") {
            "c++"
        } else {
            "c"
        };
        let mut words = Vec::from(["-x", kind, "-"].map(String::from));
        if !others.is_empty() {
            words.extend(["-x", "none"].map(String::from));
            words.extend_from_slice(others);
        }
        words
    }

    fn compiler(&self, output: &str, sources: &[String], variant: &Variant) -> Vec<String> {
        let language = &self.language;
        if language.compile.is_empty() {
            return Vec::new();
        }
        let main = sources.first().map_or("", String::as_str);
        let words = [("folder", "."), ("program", output), ("main", main)];
        let command = [language.compile.as_slice(), &language.define].concat();
        self.fill_with(&command, &words, sources, variant)
    }

    /// It leaves the source's whole text where the program would be.
    pub fn preprocess_command(&self, layout: &Layout, variant: &Variant) -> Vec<String> {
        let mut command = self.compiler(PROGRAM, &self.sources(layout), variant);
        command.extend_from_slice(&self.language.preprocess);
        command
    }

    /// The compile command with other files, since a header serves only the flags that built it.
    pub fn precompile_command(&self, header: &str, output: &str, variant: &Variant) -> Vec<String> {
        let mut command = self.compiler(output, &[header.to_owned()], variant);
        add_options(&mut command, self.language.precompile.clone());
        command
    }

    /// `limits` are the problem's own. A runtime's heap and stack get a part of the allowance on
    /// top, and the rest is left for the runtime itself.
    pub fn run_command(
        &self,
        folder: &Path,
        layout: &Layout,
        limits: Limits,
        variant: &Variant,
    ) -> Vec<String> {
        let allowance = self.language.allowance;
        let heap = limits.memory.div_ceil(MIB) + u64::from(allowance.memory_mib) / 4;
        let stack = limits.stack.min(512 * MIB) + u64::from(allowance.stack_mib) * MIB / 2;
        let folder = folder.to_string_lossy();
        let values: [(&str, &str); _] = [
            ("folder", &folder),
            ("program", &format!("{folder}/{}", PROGRAM)),
            ("main", &format!("{folder}/{}", layout.main())),
            ("main_class", &layout.main_class),
            ("heap_mib", &heap.to_string()),
            ("stack_kib", &(stack / 1024).to_string()),
        ];
        self.fill_with(&self.language.run, &values, &[], variant)
    }

    /// It takes addresses in a checked program, and prints `file:line` for each. Empty if the
    /// program names its lines itself, and `None` if the machine lacks the command.
    pub fn symbolizer_command(&self, folder: &Path) -> Option<Vec<String>> {
        let program = format!("{}/{PROGRAM}", folder.display());
        let (words, variant) = ([("program", program.as_str())], Variant::default());
        let mut command = self.fill_with(&self.language.checked.symbolizer, &words, &[], &variant);
        if let Some(name) = command.first_mut() {
            *name = on_path(name)?.to_string_lossy().into_owned();
        }
        Some(command)
    }

    /// Temporary files go to the work folder, since no other can be written.
    pub fn run_env(&self, variant: &Variant) -> Vec<String> {
        let mut env = self.fill_with(&self.language.env, &[], &[], variant);
        env.push("TMPDIR=.".into());
        env
    }

    pub fn compile_env(&self, variant: &Variant) -> Vec<String> {
        let commands = self.helpers.iter().chain(&self.script_needs);
        let mut folders = Vec::new();
        for folder in commands.filter_map(|command| command.parent()?.to_str()) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        let path = format!("PATH={}", folders.join(":"));
        [self.run_env(variant), vec![path, FEW_PAGE_FAULTS.into()]].concat()
    }

    /// What a program that is not self-contained has to read.
    pub fn runtime_paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(SYSTEM_LIBRARIES.iter().map(PathBuf::from));
        let own = self.fill(&self.language.reads).into_iter();
        paths.extend(own.chain([self.tool.clone()]).map(PathBuf::from));
        if self.language.run.iter().any(|word| word == "{tool}") {
            paths.extend_from_slice(&self.script_needs);
        }
        paths
    }

    pub fn compiler_paths(&self) -> Vec<PathBuf> {
        let own = self.fill(&self.language.compiler_reads);
        let mut paths = self.runtime_paths();
        paths.extend([&self.helpers[..], &self.script_needs, &self.parts].concat());
        paths.extend(own.into_iter().map(PathBuf::from));
        paths
    }

    /// Its command is that of the first dialect.
    pub fn summary(&self) -> ToolchainSummary {
        let layout = Layout::new(&self.language, &[Default::default()]);
        let variant = Variant {
            dialect: self.language.own_dialects().remove(0),
            defines: Vec::new(),
        };
        ToolchainSummary {
            language: self.language.id.clone(),
            name: self.language.name.clone(),
            version: self.version.clone(),
            compile: self.compile_command(&layout, &variant),
            allowance: self.language.allowance,
        }
    }

    fn fill(&self, command: &[String]) -> Vec<String> {
        self.fill_with(command, &[], &[], &Variant::default())
    }

    fn fill_with(
        &self,
        command: &[String],
        words: &[(&str, &str)],
        sources: &[String],
        variant: &Variant,
    ) -> Vec<String> {
        let own = [("tool", self.tool.as_str()), ("home", self.home.as_str())];
        let values = Values {
            words: &[&own, words].concat(),
            sources,
            variant,
        };
        template::fill(command, values)
    }
}

/// Puts them first, where they cannot be taken for a file's or a program's own.
pub fn add_options(command: &mut Vec<String>, options: Vec<String>) {
    let after_tool = command.len().min(1);
    command.splice(after_tool..after_tool, options);
}

/// The file or folder that the tool names when asked. An answer that would open up the whole of its
/// `home`, as an empty one does, names no part.
fn part(tool: &Path, question: &String, home: &Path) -> Option<PathBuf> {
    let answer = first_line_of(tool, std::slice::from_ref(question)).ok()?;
    let part = dunce::canonicalize(home.join(answer)).ok()?;
    (!home.starts_with(&part)).then_some(part)
}

/// Version managers put a script on the PATH that is slow and reads the user's files. Asked once,
/// the tool behind it names its executable, or the folder that it is installed in.
fn behind_shim(found: &Path, locate: &[String]) -> Result<PathBuf> {
    if locate.is_empty() {
        return Ok(found.to_owned());
    }
    let mut real = PathBuf::from(first_line_of(found, locate)?);
    if real.is_dir() {
        real = real.join("bin").join(found.file_name().unwrap_or_default());
    }
    dunce::canonicalize(&real).explain(|| {
        text!(
            "it names {shown}",
            "trimite la {shown}",
            shown = real.display()
        )
    })
}
