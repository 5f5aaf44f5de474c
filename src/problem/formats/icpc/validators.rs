//! A package's input and output validators, and how each test calls them.

use std::sync::Arc;

use anyhow::Result;

use super::metadata::{Metadata, Version};
use super::program;
use crate::base::Explain;
use crate::base::encoding::program_text;
use crate::model::{SourceFile, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Node;
use crate::problem::{Checker, CheckerProgram, Code, Interactor, Protocol, Validator};

const OUTPUT_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const VALID: i32 = 42;

pub struct Validators {
    inputs: Vec<(String, Arc<Code>)>,
    output: Option<Arc<Code>>,
    interactive: bool,
    /// For the output validator, before those of a test.
    flags: Option<Field>,
    /// The input validators that cairn cannot run.
    pub unused: Vec<String>,
}

impl Validators {
    pub fn read(top: &Node, metadata: &Metadata) -> Result<Self> {
        let (mut inputs, mut unused) = (Vec::new(), Vec::new());
        let folders = ["input_validators", "input_format_validators"].map(|name| top.get(name));
        for program in folders.iter().flatten().flat_map(|folder| &folder.children) {
            let is_foreign = |file: &SourceFile| {
                [".ctd", ".viva", ".py2"]
                    .iter()
                    .any(|end| file.name.ends_with(end))
            };
            match program::tool(program) {
                Ok(code) if !code.files.iter().any(is_foreign) => {
                    inputs.push((program.name.clone(), code));
                }
                _ => unused.push(program.path.clone()),
            }
        }
        expect_as_declared(top, metadata)?;
        Ok(Self {
            inputs,
            output: output_validator(top)?,
            interactive: metadata.interactive,
            flags: metadata.yaml.get("validator_flags"),
            unused,
        })
    }

    pub fn has_output_validator(&self) -> bool {
        self.output.is_some()
    }

    pub fn writes_scores(&self) -> bool {
        self.output.as_deref().is_some_and(writes_scores)
    }

    /// `arguments` is for all of them, or else a map that gives them by name.
    pub fn for_input(&self, arguments: Option<&Field>) -> Result<Vec<Validator>> {
        let validator = |(name, code): &(String, Arc<Code>)| {
            let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
            let own = match arguments {
                Some(map) if map.is_table() => {
                    match map.get("name").map(|name| name.as_written()) {
                        Some(meant) => {
                            let is_meant = [name, stem].contains(&meant?.as_str());
                            map.get("flags").filter(|_| is_meant)
                        }
                        None => map.get(name).or_else(|| map.get(stem)),
                    }
                }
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
    pub fn for_output(&self, arguments: Option<&Field>, full_points: f64) -> Result<Checker> {
        let own = arguments.and_then(|given| match given.is_table() {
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
        let arguments = lists().map(Field::words).collect::<Result<Vec<_>>>()?;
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

/// Whether its own source can give a score. The library that many validators include always could.
pub fn writes_scores(validator: &Code) -> bool {
    let own = validator
        .files
        .iter()
        .filter(|file| !file.name.ends_with(".h"));
    let text = program_text(&Vec::from_iter(own.cloned()));
    text.contains("score.txt") || text.contains("accept_with_score")
}

pub fn output_validator(top: &Node) -> Result<Option<Arc<Code>>> {
    let Some(folder) = top.any(&OUTPUT_FOLDERS) else {
        return Ok(None);
    };
    let program = match folder.children.as_slice() {
        [only] => only,
        _ if folder.name.eq_ignore_ascii_case("output_validator") => folder,
        _ => program::only_one_in(folder).explain(|| {
            text!(
                "{shown}: cairn does not support several output validators; keep one file or folder there",
                "{shown}: cairn nu acceptă mai multe verificatoare; păstrați acolo un singur fișier sau dosar",
                shown = folder.shown
            )
        })?,
    };
    program::tool(program).map(Some)
}

/// The package has to have an output validator exactly if it asks for one.
fn expect_as_declared(top: &Node, metadata: &Metadata) -> Result<()> {
    match top.any(&OUTPUT_FOLDERS) {
        None if metadata.custom || metadata.interactive => Err(metadata.yaml.fault(text!(
            "the problem needs an output validator, and has none; put it in output_validator/",
            "problema are nevoie de un verificator și nu are niciunul; puneți-l în output_validator/"
        ))),
        Some(folder) if metadata.version == Version::Legacy && !metadata.custom => {
            Err(metadata.yaml.fault(text!(
                "`validation` does not ask for the program in {path}; write `validation: custom`, or remove the folder",
                "`validation` nu cere programul din {path}; scrieți `validation: custom` sau ștergeți dosarul",
                path = folder.path
            )))
        }
        _ => Ok(()),
    }
}

/// Applies flags of the format's default output validator.
fn with_flags(mut rules: TokenRules, flags: &Field) -> Result<TokenRules> {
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
