//! Turns a prepared problem into an ICPC package, in the `2023-07-draft` format.
//!
//! What would be judged differently there is refused by name. What is only left out or replaced
//! gets a notice.

mod data;
mod submissions;
mod validators;

use anyhow::Result;
use serde_json::json;

use crate::base::Data;
use crate::base::tree::Tree;
use crate::model::{Decimal, Io, Lang, MIB, SourceFile, Text, text};
use crate::problem::{Problem, Suite};

#[derive(Default)]
pub struct Package {
    pub files: Tree,
    pub notices: Vec<Text>,
}

impl Package {
    fn add(&mut self, path: impl Into<String>, content: impl Into<Data>) {
        self.files.push((path.into(), content.into()));
    }

    /// Only the main file can safely get a plainer name, as the others are referred to by theirs.
    fn add_program(&mut self, folder: &str, files: &[SourceFile]) {
        for (position, file) in files.iter().enumerate() {
            let name = match file.name.rsplit_once('.') {
                Some((stem, extension))
                    if position == 0 && plain(stem) != stem && !stem.contains('/') =>
                {
                    format!("main_{}.{extension}", plain(stem))
                }
                _ => file.name.clone(),
            };
            self.add(format!("{folder}/{name}"), file.bytes.clone());
        }
    }
}

pub fn icpc(suite: &Suite) -> Result<Package> {
    let problem = &suite.problem;
    anyhow::ensure!(
        problem.task() == crate::model::Task::Program,
        text!(
            "cairn cannot export a problem with a `grader` or with calls, or an output-only one; give its \
             folder as it is",
            "cairn nu poate exporta o problemă cu `grader` sau cu apeluri, nici una la care se trimit doar \
             răspunsurile; dați dosarul ei așa cum este"
        )
    );
    anyhow::ensure!(
        problem.given.files.is_empty(),
        text!(
            "cairn cannot export a problem with `given` files ({names}), as other judges would not \
             put them beside a program; give its folder as it is",
            "cairn nu poate exporta o problemă cu fișiere la `given` ({names}), fiindcă alte \
             evaluatoare nu le-ar pune lângă program; dați dosarul ei așa cum este",
            names = problem.given.names()
        )
    );
    anyhow::ensure!(
        problem.included.sets.is_empty() && problem.custom_grading.is_none(),
        text!(
            "cairn cannot export a package with include/ or a custom grader; give its folder as it is",
            "cairn nu poate exporta un pachet cu include/ sau cu program propriu de punctare; dați dosarul lui așa cum este"
        )
    );
    let mut package = Package::default();
    let subtasks = data::subtasks(suite)?;
    let flags = validators::output(suite, &mut package)?;
    validators::input(suite, &mut package)?;
    data::add(suite, &subtasks, &flags, &mut package);
    submissions::add(problem, &subtasks, &mut package);
    package.add("problem.yaml", metadata(suite, data::is_scored(&subtasks)));
    for lang in [Lang::En, Lang::Ro] {
        let path = format!("statement/problem.{}.md", lang.code());
        package.add(path, statement(problem, lang));
    }
    if data::free_points(problem) > 0.0 {
        let points = Decimal(data::free_points(problem));
        package.notices.push(text!(
            "The free points ({points}) are left out, as the format gives points only for tests.",
            "Punctele din oficiu ({points:#}) sunt omise, deoarece formatul dă puncte doar pentru teste."
        ));
    }
    for group in &problem.manual_groups {
        let (name, points) = (group.name(), Decimal(group.points));
        package.notices.push(text!(
            "The manual group `{name}` ({points} p) is left out, as the format gives points only for tests.",
            "Grupul punctat manual `{name}` ({points:#} p) este omis, deoarece formatul dă puncte doar pentru teste."
        ));
    }
    if problem.stated_defines.is_some() {
        package.notices.push(text!(
            "`defines` is left out, as the format has no such setting.",
            "`defines` este omis, deoarece formatul nu are o asemenea setare."
        ));
    }
    if !problem.demands().is_empty() {
        package.notices.push(text!(
            "The rules on how a program is written and compiled are left out, as the format has none.",
            "Regulile despre cum se scrie și se compilează programul sunt omise, deoarece formatul nu are așa ceva."
        ));
    }
    if problem.limits.stack < problem.limits.memory {
        package.notices.push(text!(
            "The stack limit is left out, as the format has none.",
            "Limita de stivă este omisă, deoarece formatul nu are așa ceva."
        ));
    }
    Ok(package)
}

/// JSON's strings are YAML's too.
fn metadata(suite: &Suite, is_scored: bool) -> String {
    let problem = &suite.problem;
    let scoring = if is_scored { "scoring" } else { "pass-fail" };
    let kind = match problem.io {
        Io::Interactive => format!("[{scoring}, interactive]"),
        _ => scoring.to_owned(),
    };
    let limits = problem.limits;
    let seconds = limits.time.as_secs_f64();
    let lines = [
        "problem_format_version: 2023-07-draft".to_owned(),
        format!("type: {kind}"),
        "name:".to_owned(),
        format!("  en: {}", json!(problem.title.en)),
        format!("  ro: {}", json!(problem.title.ro)),
        format!("uuid: {}", uuid(problem)),
        "limits:".to_owned(),
        format!("  memory: {}", limits.memory.div_ceil(MIB)),
        format!("  output: {}", limits.output.div_ceil(MIB)),
        format!("  time_limit: {seconds}"),
        // The limit has to be a multiple of the resolution.
        format!("  time_resolution: {seconds}"),
    ];
    lines.join("\n") + "\n"
}

/// It stays the same when the tests change, as it has to.
fn uuid(problem: &Problem) -> String {
    let hex = blake3::hash(format!("{} {}", problem.name, problem.title.en).as_bytes()).to_hex();
    let (a, b, c, d, e) = (
        &hex[..8],
        &hex[8..12],
        &hex[12..15],
        &hex[15..18],
        &hex[18..30],
    );
    format!("{a}-{b}-8{c}-8{d}-{e}")
}

/// The format shows the title itself.
fn statement(problem: &Problem, lang: Lang) -> String {
    let whole = problem
        .statement
        .as_ref()
        .unwrap_or(&problem.title)
        .get(lang);
    let body = (whole
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once('\n')))
    .map_or(whole, |(_, body)| body)
    .trim();
    let Io::Files { input, output } = &problem.io else {
        return format!("{body}\n");
    };
    let note = text!(
        "**Here, read standard input in place of `{input}`, and write to standard output in place of `{output}`.**",
        "**Aici, citește de la intrarea standard în loc de `{input}` și scrie la ieșirea standard în loc de `{output}`.**"
    );
    format!("{}\n\n{body}\n", note.get(lang))
}

/// A position, which keeps the order, and what the format allows of a name.
fn numbered(position: usize, count: usize, name: &str) -> String {
    let width = count.to_string().len().max(2);
    let number = format!("{:0width$}", position + 1);
    match plain(name) {
        name if name.is_empty() || name == number => number,
        name => format!("{number}-{name}"),
    }
}

fn plain(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut plain = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    plain.truncate(60);
    plain
}
