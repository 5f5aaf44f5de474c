//! Reads `data/` into folders of test cases, each with the settings that apply to it.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::metadata::{Metadata, Version};
use crate::base::Explain;
use crate::model::text;
use crate::problem::formats::field::Field;
use crate::problem::formats::files::{Files, Node};

const KEYS: &str = "input_validator_args output_validator_args input_validator_flags \
    output_validator_flags args static_validator_args input_visualizer_args \
    output_visualizer_args full_feedback hint description";
pub const LEGACY_SCORING: &str = "on_reject grading grader_flags accept_score reject_score range";
pub const EARLY_SCORING: &str = "on_reject accept_score reject_score range";
pub const SCORING: &str = "max_score score_aggregation require_pass";

/// The nearest value of each key, on the way up from a folder or a test.
#[derive(Clone, Default)]
pub struct Settings(BTreeMap<String, Field>);

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.0.get(key)
    }

    fn with(&self, own: &Field) -> Result<Self> {
        if let Some(arguments) = own.get("args")
            && !arguments.words()?.is_empty()
        {
            return Err(arguments.refusal(
                text!("arguments for submissions", "argumente pentru soluții"),
                text!("put them in the input", "puneți-le în datele de intrare"),
            ));
        }
        let mut settings = self.clone();
        for (key, value) in own.pairs()? {
            let key = key.replace("validator_flags", "validator_args");
            settings.0.insert(key, value);
        }
        Ok(settings)
    }
}

pub struct Folder<'a> {
    /// Its path under `data/`.
    pub name: String,
    pub shown: &'a str,
    /// Its own file of settings.
    pub own: Option<Field>,
    pub settings: Settings,
    pub members: Vec<Member<'a>>,
}

pub enum Member<'a> {
    Case(Case<'a>),
    Folder(Folder<'a>),
}

pub struct Case<'a> {
    /// Its path under `data/`, without the extension.
    pub name: String,
    pub input: &'a Node,
    pub answer: &'a Node,
    pub settings: Settings,
}

impl<'a> Folder<'a> {
    /// The result holds `sample`, if that has any tests, and then `secret`.
    pub fn read(files: &Files, top: &'a Node, metadata: &Metadata) -> Result<Self> {
        let missing = || {
            let secret = files.show("data/secret");
            text!(
                "{secret} has no tests; put files such as 1.in and 1.ans there",
                "{secret} nu are teste; puneți acolo fișiere precum 1.in și 1.ans"
            )
        };
        let data = top.get("data").explain(missing)?;
        let reader = Reader {
            files,
            version: metadata.version,
        };
        // Early packages keep these settings in problem.yaml.
        let early = metadata.yaml.get("grading").unwrap_or_default();
        let root = reader.folder(data, String::new(), &Settings::default().with(&early)?)?;
        for key in EARLY_SCORING.split_whitespace() {
            if let (Some(stated), Some(_)) = (early.get(key), root.find(key)) {
                return Err(stated.fault(text!(
                    "a testdata.yaml sets this too; keep one of them",
                    "și un testdata.yaml stabilește aceasta; păstrați doar una"
                )));
            }
        }
        let has_secret = root.folders().any(|folder| folder.name == "secret");
        ensure!(has_secret, missing());
        Ok(root)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Folder(folder) => Some(folder),
            Member::Case(_) => None,
        })
    }

    /// At any depth, in order.
    pub fn cases(&self) -> Vec<&Case<'a>> {
        (self.members.iter())
            .flat_map(|member| match member {
                Member::Case(case) => vec![case],
                Member::Folder(folder) => folder.cases(),
            })
            .collect()
    }

    /// What its own file says, and not what it inherits.
    pub fn stated(&self, key: &str) -> Option<Field> {
        self.own.as_ref()?.get(key)
    }

    /// The first of these keys that this folder, or one inside it, sets.
    pub fn find(&self, keys: &str) -> Option<Field> {
        (keys.split_whitespace())
            .find_map(|key| self.own.as_ref()?.get(key))
            .or_else(|| self.folders().find_map(|folder| folder.find(keys)))
    }
}

pub fn secret_inputs(top: &Node) -> usize {
    let secret = top.get("data").and_then(|data| data.get("secret"));
    let files = secret.map(Node::files).unwrap_or_default();
    files.iter().filter_map(|file| file.stem("in")).count()
}

struct Reader<'a> {
    files: &'a Files,
    version: Version,
}

impl Reader<'_> {
    fn folder<'a>(&self, entry: &'a Node, name: String, above: &Settings) -> Result<Folder<'a>> {
        let own = self.settings_file(entry)?;
        let settings = above.with(&own.clone().unwrap_or_default())?;
        let mut members = Vec::new();
        for child in &entry.children {
            let (lowercase, shown) = (child.name.to_lowercase(), &child.shown);
            if name.is_empty() {
                if child.is_folder && ["sample", "secret"].contains(&lowercase.as_str()) {
                    let folder = self.folder(child, lowercase.clone(), &settings)?;
                    members.push((lowercase, Member::Folder(folder)));
                }
            } else if child.is_folder {
                ensure!(
                    !lowercase.ends_with(".files"),
                    text!(
                        "{shown}: cairn does not support a test's own files; put them in the \
                         input",
                        "{shown}: cairn nu acceptă fișiere proprii ale unui test; puneți-le în \
                         datele de intrare"
                    )
                );
                let folder = self.folder(child, format!("{name}/{}", child.name), &settings)?;
                members.push((child.name.clone(), Member::Folder(folder)));
            } else if let Some(stem) = child.stem("in") {
                let answer = (entry.any(&[&format!("{stem}.ans")])).explain(|| {
                    text!(
                        "{shown} has no answer; add {stem}.ans beside it",
                        "{shown} nu are răspuns; adăugați {stem}.ans alături"
                    )
                })?;
                let file = entry.get(&format!("{stem}.yaml"));
                let own =
                    super::read_yaml(self.files, file.filter(|_| self.version != Version::Legacy))?;
                own.expect_keys(&[KEYS])?;
                let case = Case {
                    name: format!("{name}/{stem}"),
                    input: child,
                    answer,
                    settings: settings.with(&own)?,
                };
                members.push((stem.to_owned(), Member::Case(case)));
            } else if let Some(stem) = child.stem("ans")
                && entry.get(&format!("{stem}.in")).is_none()
            {
                bail!(text!(
                    "{shown} has no input; add {stem}.in beside it, or remove it",
                    "{shown} nu are intrare; adăugați {stem}.in alături sau ștergeți-l"
                ));
            }
        }
        members.sort_by(|a, b| a.0.cmp(&b.0));
        let mut members: Vec<_> = members.into_iter().map(|(_, member)| member).collect();
        members.retain(|member| !matches!(member, Member::Folder(it) if it.members.is_empty()));
        ensure!(
            !members.is_empty() || own.is_none() || !name.starts_with("secret/"),
            text!(
                "{shown} is a group with no tests; add some, or remove the folder",
                "{shown} este o grupă fără teste; adăugați câteva sau ștergeți dosarul",
                shown = entry.shown
            )
        );
        Ok(Folder {
            name,
            shown: &entry.shown,
            own,
            settings,
            members,
        })
    }

    fn settings_file(&self, folder: &Node) -> Result<Option<Field>> {
        let (old, new) = (folder.get("testdata.yaml"), folder.get("test_group.yaml"));
        let (keys, stray): (&[&str], _) = match self.version {
            Version::Legacy => (&[KEYS, LEGACY_SCORING], new),
            Version::Draft => (&[KEYS, LEGACY_SCORING, SCORING], new.and(old)),
            Version::Current => (&[KEYS, SCORING], old),
        };
        if let Some(stray) = stray {
            bail!(text!(
                "{shown} belongs to another version of the format; keep only testdata.yaml for \
                 legacy or test_group.yaml for later ones, as `problem_format_version` says",
                "{shown} ține de altă versiune a formatului; păstrați doar testdata.yaml pentru \
                 legacy sau test_group.yaml pentru cele mai noi, după cum spune \
                 `problem_format_version`",
                shown = stray.shown
            ));
        }
        let Some(file) = old.or(new) else {
            return Ok(None);
        };
        let yaml = super::read_yaml(self.files, Some(file))?;
        if let Some(score) = yaml.get("static_validation_score") {
            return Err(score.refusal(
                text!("static validation", "validarea statică"),
                text!("remove the key", "ștergeți cheia"),
            ));
        }
        yaml.expect_keys(keys)?;
        Ok(Some(yaml))
    }
}
