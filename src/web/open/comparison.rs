//! Shows how a problem's outputs are compared, as lists to choose from.

use anyhow::Result;
use askama::Template;

use super::{Context, address};
use crate::base::InField;
use crate::model::{Decimal, Text, text};
use crate::problem::Problem;
use crate::problem::compare::{Aspect, Rule};
use crate::report::html::Translator;
use crate::workspace::{AssignedProblem, Scope};

const INPUTS: &str = "inputs";
const TIDY: &str = "tidy";

/// Fields for a form.
#[derive(Template)]
#[template(path = "open_comparison.html")]
pub struct Choices {
    t: Translator,
    lists: Vec<List>,
}

struct List {
    name: &'static str,
    label: Text,
    /// Each a value and its words.
    options: Vec<(String, Text)>,
    chosen: String,
}

/// For one problem of one assignment. It is saved as soon as a field changes.
#[derive(Template)]
#[template(path = "open_comparison_form.html")]
pub struct ComparisonForm {
    t: Translator,
    action: String,
    problem: String,
    /// The comparison in a sentence.
    summary: Text,
    choices: Choices,
}

impl Choices {
    /// Those that a problem's own files can hold.
    pub fn new(t: Translator, rules: &[Rule]) -> Self {
        let aspects = [Aspect::Spacing, Aspect::Letters, Aspect::Numbers];
        let lists = aspects.map(|aspect| List::of(aspect, rules)).into();
        Self { t, lists }
    }
}

impl ComparisonForm {
    pub fn new(t: Translator, assignment: &str, problem: &Problem) -> Self {
        let rules = problem.comparison_in_full();
        let mut choices = match &rules {
            Some(rules) => Choices::new(t, rules),
            None => Choices {
                t,
                lists: Vec::new(),
            },
        };
        if problem.has_typed_inputs() {
            let answers = rules.as_ref().map(|it| List::of(Aspect::Answers, it));
            choices.lists.extend(answers);
            choices.lists.push(List::of_inputs(problem.tidies_inputs));
        }
        Self {
            t,
            action: address::assignment(assignment) + "/adjust",
            problem: problem.name.clone(),
            summary: summary(rules.as_deref()),
            choices,
        }
    }
}

impl List {
    fn of(aspect: Aspect, rules: &[Rule]) -> Self {
        let (label, strict, usual): (_, _, &[Rule]) = match aspect {
            Aspect::Spacing => (
                text!("Outputs are compared", "Rezultatele se compară"),
                None,
                &[Rule::Words, Rule::Lines, Rule::Exact],
            ),
            Aspect::Letters => (
                text!("Capital letters", "Majusculele"),
                Some(text!("count", "contează")),
                &[Rule::AnyCase],
            ),
            Aspect::Numbers => (
                text!("Numbers", "Numerele"),
                Some(text!("5.0 differs from 5", "5.0 diferă de 5")),
                &[
                    Rule::EqualNumbers,
                    Rule::Within(1e-6),
                    Rule::Within(1e-4),
                    Rule::Within(1e-2),
                ],
            ),
            Aspect::Answers => (
                text!(
                    "Typed input in the answers",
                    "Datele tastate din răspunsuri"
                ),
                Some(text!("counts", "contează")),
                &[Rule::Transcript],
            ),
        };
        let unusual = aspect.among(rules).filter(|it| !usual.contains(it));
        let offered = usual.iter().copied().chain(unusual);
        let mut options = Vec::from_iter(strict.map(|words| (String::new(), words)));
        options.extend(offered.map(|rule| (rule.to_string(), words(rule))));
        Self {
            name: aspect.name(),
            label,
            options,
            chosen: aspect.typed(rules),
        }
    }

    fn of_inputs(is_tidied: bool) -> Self {
        Self {
            name: INPUTS,
            label: text!("Stray spaces in the inputs", "Spațiile în plus din intrări"),
            options: vec![
                (String::new(), text!("stay", "rămân")),
                (TIDY.into(), text!("are tidied away", "sunt scoase")),
            ],
            chosen: if is_tidied { TIDY } else { "" }.into(),
        }
    }
}

fn summary(rules: Option<&[Rule]>) -> Text {
    let Some(rules) = rules else {
        return text!(
            "This problem has its own way to check the outputs",
            "Această problemă are felul ei de a verifica rezultatele"
        );
    };
    let state = |rule: &Rule| {
        List::of(rule.aspect(), rules)
            .label
            .then(": ", words(*rule))
    };
    Text::join(rules.iter().map(state), " · ").unwrap_or_default()
}

/// Completes the label of the rule's list.
fn words(rule: Rule) -> Text {
    match rule {
        Rule::Words => text!("word by word", "cuvânt cu cuvânt"),
        Rule::Lines => text!("line by line", "linie cu linie"),
        Rule::Exact => text!("exactly", "exact"),
        Rule::AnyCase => text!("do not count", "nu contează"),
        Rule::EqualNumbers => text!("5.0 equals 5", "5.0 este egal cu 5"),
        Rule::Within(tolerance) => text!(
            "within {tolerance}",
            "cu eroare de {tolerance:#}",
            tolerance = Decimal(tolerance)
        ),
        Rule::Transcript => text!("is left out", "sunt lăsate deoparte"),
    }
}

/// Saves the fields of a [`ComparisonForm`] that she has changed.
pub fn save(context: &Context, at: AssignedProblem) -> Result<()> {
    let about = text!(
        "the comparison for {problem}",
        "compararea la {problem}",
        problem = at.problem
    );
    let scope = Scope::Assignment(at.assignment);
    context.workspace.change(scope, about, |draft| {
        for aspect in Aspect::ALL {
            if let Some(edit) = context.edit(aspect.name()) {
                draft
                    .compare(at, aspect, &edit.typed)
                    .in_field(aspect.name())?;
            }
        }
        match context.edit(INPUTS) {
            Some(edit) => draft.tidy_inputs(at, edit.typed == TIDY),
            None => Ok(()),
        }
    })
}
