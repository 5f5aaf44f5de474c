//! A package's programs, and how each test calls its input and output validators.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::metadata::{Metadata, Version};
use super::tree::Node;
use super::yaml::Yaml;
use crate::base::Explain;
use crate::model::{MIB, SourceFile, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::{Checker, CheckerProgram, Code, Interactor, Protocol, Validator};

const MAX_PROGRAM_MIB: u64 = 16;
const VALID: i32 = 42;

pub struct Validators {
    inputs: Vec<(String, Arc<Code>)>,
    output: Option<Arc<Code>>,
    interactive: bool,
    /// For the output validator, before those of a test.
    flags: Option<Yaml>,
    /// The input validators that cairn cannot run.
    pub unused: Vec<String>,
}

impl Validators {
    pub fn read(top: &Node, metadata: &Metadata) -> Result<Self> {
        let (mut inputs, mut unused) = (Vec::new(), Vec::new());
        let folders = ["input_validators", "input_format_validators"].map(|name| top.get(name));
        for program in folders.iter().flatten().flat_map(|folder| &folder.children) {
            let code = code(program)?;
            let is_foreign = |file: &SourceFile| {
                [".ctd", ".viva", ".py2"]
                    .iter()
                    .any(|end| file.name.ends_with(end))
            };
            if script(program).is_some() || code.files.iter().any(is_foreign) {
                unused.push(program.path.clone());
            } else {
                inputs.push((program.name.clone(), code));
            }
        }
        Ok(Self {
            inputs,
            output: output_validator(top, metadata)?,
            interactive: metadata.interactive,
            flags: metadata.yaml.get("validator_flags"),
            unused,
        })
    }

    pub fn has_output_validator(&self) -> bool {
        self.output.is_some()
    }

    /// `arguments` is for all of them, or else a map that gives them by name.
    pub fn for_input(&self, arguments: Option<&Yaml>) -> Result<Vec<Validator>> {
        let validator = |(name, code): &(String, Arc<Code>)| {
            let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
            let own = match arguments {
                Some(map) if map.is_map() => match map.get("name").map(|name| name.text()) {
                    Some(meant) => {
                        let is_meant = [name, stem].contains(&meant?.as_str());
                        map.get("flags").filter(|_| is_meant)
                    }
                    None => map.get(name).or_else(|| map.get(stem)),
                },
                all => all.cloned(),
            };
            Ok(Validator::Source {
                code: code.clone(),
                arguments: own.map_or(Ok(Vec::new()), |own| own.words())?,
                valid: VALID,
            })
        };
        self.inputs.iter().map(validator).collect()
    }

    /// With `full_points` at 0, the exit code alone decides, whatever score the validator writes.
    pub fn for_output(&self, arguments: Option<&Yaml>, full_points: f64) -> Result<Checker> {
        let own = arguments.and_then(|given| match given.is_map() {
            true => given.get("flags"),
            false => Some(given.clone()),
        });
        let lists = || self.flags.iter().chain(&own);
        let Some(code) = self.output.clone() else {
            let default = TokenRules {
                ignore_case: true,
                ..TokenRules::default()
            };
            let rules = lists().try_fold(default, with_flags)?;
            return Ok(Checker::Compare(Mode::Tokens(rules)));
        };
        let arguments = lists().map(Yaml::words).collect::<Result<Vec<_>>>()?;
        let program = CheckerProgram {
            code,
            protocol: Protocol::Icpc,
            arguments: arguments.concat(),
            default_arguments: None,
            full_points,
        };
        Ok(if self.interactive {
            Checker::Interactor(Interactor::Program {
                program,
                checker: None,
            })
        } else {
            Checker::Program(program)
        })
    }
}

/// Reads a program, which is a file or a folder. Python 2 gets the extension `.py2`.
pub fn code(program: &Node) -> Result<Arc<Code>> {
    let mut size = 0;
    let mut sources = Vec::new();
    for file in program.files() {
        let unreadable = || {
            text!(
                "cannot read {shown}",
                "nu se poate citi {shown}",
                shown = file.shown
            )
        };
        size += file.absolute.metadata().explain(unreadable)?.len();
        ensure!(
            size <= MAX_PROGRAM_MIB * MIB,
            text!(
                "{shown} is over the limit of {MAX_PROGRAM_MIB} MiB for a program; keep only its \
                 sources",
                "{shown} trece de limita de {MAX_PROGRAM_MIB} MiB pentru un program; păstrați \
                 doar sursele",
                shown = program.shown
            )
        );
        let bytes = std::fs::read(&file.absolute).explain(unreadable)?;
        let inside = file.path.strip_prefix(&format!("{}/", program.path));
        let mut name = inside.unwrap_or(&file.name).to_owned();
        let first_line = bytes.split(|&byte| byte == b'\n').next();
        let first_line = String::from_utf8_lossy(first_line.unwrap_or_default());
        if name.ends_with(".py") && first_line.starts_with("#!") && first_line.contains("python2") {
            name.push('2');
        }
        sources.push(SourceFile {
            name,
            bytes: bytes.into(),
        });
    }
    sources.sort_by_key(|file| {
        let name = file.name.to_lowercase();
        !(name.starts_with("main.") || name == "__main__.py")
    });
    Ok(Code::new(program.shown.clone(), sources))
}

fn script(program: &Node) -> Option<&Node> {
    (program.any(&["build", "run"])).filter(|script| !script.is_folder)
}

fn output_validator(top: &Node, metadata: &Metadata) -> Result<Option<Arc<Code>>> {
    let Some(folder) = top.any(&["output_validator", "output_validators"]) else {
        if metadata.custom || metadata.interactive {
            return Err(metadata.yaml.fault(text!(
                "the problem needs an output validator, and has none; put it in output_validator/",
                "problema are nevoie de un verificator și nu are niciunul; puneți-l în \
                 output_validator/"
            )));
        }
        return Ok(None);
    };
    if metadata.version == Version::Legacy && !metadata.custom {
        return Err(metadata.yaml.fault(text!(
            "`validation` does not ask for the program in {path}; write `validation: custom`, or \
             remove the folder",
            "`validation` nu cere programul din {path}; scrieți `validation: custom` sau \
             ștergeți dosarul",
            path = folder.path
        )));
    }
    let program = match folder.children.as_slice() {
        [only] => only,
        _ if folder.name.eq_ignore_ascii_case("output_validator") => folder,
        _ => bail!(text!(
            "{shown}: cairn does not support several output validators; keep one file or folder \
             there",
            "{shown}: cairn nu acceptă mai multe verificatoare; păstrați acolo un singur fișier \
             sau dosar",
            shown = folder.shown
        )),
    };
    if let Some(script) = script(folder).or_else(|| script(program)) {
        bail!(text!(
            "{shown}: cairn does not support build and run scripts; leave only the validator's \
             sources",
            "{shown}: cairn nu acceptă scripturile build și run; lăsați doar sursele \
             verificatorului",
            shown = script.shown
        ));
    }
    code(program).map(Some)
}

/// Applies flags of the format's default output validator.
fn with_flags(mut rules: TokenRules, flags: &Yaml) -> Result<TokenRules> {
    let mut words = flags.words()?.into_iter();
    while let Some(flag) = words.next() {
        let mut tolerance = || {
            let number = words.next().and_then(|word| word.parse::<f64>().ok());
            (number.filter(|number| number.is_finite() && *number >= 0.0)).ok_or_else(|| {
                flags.fault(text!(
                    "put a number such as 1e-6 after `{flag}`",
                    "puneți un număr precum 1e-6 după `{flag}`"
                ))
            })
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_spaces = true,
            "float_absolute_tolerance" => rules.absolute_tolerance = Some(tolerance()?),
            "float_relative_tolerance" => rules.relative_tolerance = Some(tolerance()?),
            "float_tolerance" => {
                rules.absolute_tolerance = Some(tolerance()?);
                rules.relative_tolerance = rules.absolute_tolerance;
            }
            _ => {
                return Err(flags.fault(text!(
                    "the default validator has no flag `{flag}`; it knows case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance and \
                     float_relative_tolerance",
                    "verificatorul implicit nu are opțiunea `{flag}`; cunoaște case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance și \
                     float_relative_tolerance"
                )));
            }
        }
    }
    Ok(rules)
}
