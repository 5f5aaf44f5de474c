//! The keys of `gradebook.toml` that a page offers as fields.

use anyhow::Result;
use askama::Template;

use super::{Context, address};
use crate::base::{FieldError, InField, decimal};
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::workspace::{Edit, Scope};

pub struct Setting {
    key: &'static str,
    label: [&'static str; 2],
    /// An example. For a switch, the words for on and for off.
    hints: &'static [[&'static str; 2]],
}

const fn setting(
    key: &'static str,
    label: [&'static str; 2],
    hints: &'static [[&'static str; 2]],
) -> Setting {
    Setting { key, label, hints }
}

const NAME: Setting = setting("name", ["Name", "Nume"], &[["", ""]]);
const WEIGHT: Setting = setting(
    "weight",
    ["Weight in the average", "Ponderea în medie"],
    &[["1", "1"]],
);
const CLASSES: Setting = setting(
    "classes",
    ["Set only for these classes", "Doar pentru clasele"],
    &[["such as 9A, 9B", "de ex. 9A, 9B"]],
);
const DEADLINE: Setting = setting(
    "deadline",
    ["Deadline", "Termen"],
    &[["such as 2027-03-05 18:00", "de ex. 05.03.2027 18:00"]],
);
const EXAMPLES: Setting = setting(
    "examples",
    [
        "Further tests that count as examples",
        "Alte teste socotite exemple",
    ],
    &[["such as 1, 2", "de ex. 1, 2"]],
);
const FEEDBACK: &str = "feedback";
const LATE: Setting = setting(
    "late_penalty",
    ["Late work loses", "Întârzierea costă"],
    &[["such as 10 or 10%/day", "de ex. 10 sau 10%/zi"]],
);
const SLIPS: Setting = setting(
    "forgive_slips",
    [
        "Forgive every slip, at a cost of",
        "Iartă orice scăpare, cu o penalizare de",
    ],
    &[["such as 0 or 20%", "de ex. 0 sau 20%"]],
);
const HIDDEN: Setting = setting(
    "hide_tests",
    ["Students' pages show", "Paginile elevilor arată"],
    &[
        ["only the examples", "doar exemplele"],
        ["no secret test", "niciun test secret"],
        ["the tests that they failed", "testele picate"],
    ],
);

#[rustfmt::skip]
pub const TERM: &[Setting] = &[
    setting("name", ["Name", "Nume"], &[["such as Informatics, autumn", "de ex. Informatică, modulul 1"]]),
    setting("scale", ["Marks go from", "Notele merg de la"], &[["such as 1-10", "de ex. 1-10"]]),
    setting("round", ["Round them to", "Rotunjite la"], &[["such as 1 or 0.5", "de ex. 1 sau 0,5"]]),
    setting("bands", ["Or give them by percentages", "Sau date după procente"], &[["such as 50=2, 65=3, 80=4", "de ex. 50=5, 65=7, 80=9"]]),
    setting("missing", ["The mark for sending nothing", "Nota pentru o temă netrimisă"], &[["such as 1, or skip", "de ex. 1 sau ignoră"]]),
    LATE, SLIPS, HIDDEN,
];

#[rustfmt::skip]
pub const CONDITIONS: &[Setting] = &[
    setting("time_limit", ["Time, in seconds", "Timp, în secunde"], &[["as above", "ca mai sus"]]),
    setting("memory_limit", ["Memory, in MB", "Memorie, în MB"], &[["as above", "ca mai sus"]]),
    setting("files", ["Files NAME.in and NAME.out", "Fișiere NUME.in și NUME.out"], &[["NAME", "NUME"]]),
    setting("stdio", ["Or no files", "Sau fără fișiere"], &[["keyboard and screen", "tastatură și ecran"], ["as above", "ca mai sus"]]),
];

#[rustfmt::skip]
const MOODLE_BANDS: Setting = setting("moodle_bands", ["Grades in Moodle, by percentages", "Calificative în Moodle, după procente"], &[["for words: 50=2, 70=3, 90=4", "de ex. 50=2, 70=3, 90=4"]]);

#[rustfmt::skip]
pub const ASSIGNMENT: &[Setting] = &[
    NAME, WEIGHT, DEADLINE, CLASSES, LATE, SLIPS, HIDDEN, EXAMPLES,
    MOODLE_BANDS,
];

#[rustfmt::skip]
pub const HAND_IN: &[Setting] = &[
    setting("opens", ["Students see it from", "Elevii o văd de la"], &[["now", "acum"]]),
    DEADLINE,
    setting("closes", ["Late work is taken until", "Lucrările întârziate se primesc până la"], &[["any time", "oricând"]]),
    LATE,
    setting("tries", ["Tries at each problem", "Încercări la fiecare problemă"], &[["no limit", "oricâte"]]),
    setting(FEEDBACK, ["After each try a student sees", "După fiecare încercare, elevul vede"],
        &[["only how the examples went", "doar cum au mers exemplele"], ["the score, and what failed", "punctajul și ce a picat"]]),
];

/// What is left of [`ASSIGNMENT`] on a page that has [`HAND_IN`].
pub const BESIDE_HAND_IN: &[Setting] = &[NAME, WEIGHT, CLASSES, SLIPS, EXAMPLES, MOODLE_BANDS];

#[rustfmt::skip]
pub const BY_HAND: &[Setting] = &[
    NAME, WEIGHT, CLASSES,
    setting("missing", ["A student with no mark gets", "Un elev fără notă primește"], &[["such as 1, or skip", "de ex. 1 sau ignoră"]]),
];

/// A form that is saved as soon as a field changes.
#[derive(Template)]
#[template(path = "open_settings.html")]
pub struct Settings {
    t: Translator,
    id: &'static str,
    action: String,
    /// What its typing is kept under. It stays the same while she renames the assignment.
    name: String,
    fields: Vec<Field>,
}

struct Field {
    key: &'static str,
    label: &'static str,
    hints: Vec<String>,
    value: String,
    /// For a switch, what stands for on, and for its usual position.
    on: &'static str,
    usual: &'static str,
    /// What is wrong with the value that is saved.
    warning: Option<Text>,
}

impl Settings {
    /// `assignment` is `None` for the term's own.
    pub fn new(
        context: &Context,
        assignment: Option<&str>,
        id: &'static str,
        settings: &[Setting],
    ) -> Self {
        let place = assignment.and_then(|it| context.book.place(it));
        Self {
            t: context.t,
            id,
            action: assignment.map_or("/".into(), address::setup),
            name: format!("{id} {}", place.unwrap_or_default()),
            fields: settings
                .iter()
                .map(|it| Field::new(context, assignment, it))
                .collect(),
        }
    }
}

impl Field {
    fn new(context: &Context, assignment: Option<&str>, setting: &Setting) -> Self {
        let (t, book, key) = (context.t, &context.book, setting.key);
        let mut hints = Vec::from_iter(
            setting
                .hints
                .iter()
                .map(|[en, ro]| t.say(en, ro).to_owned()),
        );
        let inherited = book.get(None, key);
        if assignment.is_some() && !matches!(key, "name" | "missing") && !inherited.is_empty() {
            match &mut hints[..] {
                [hint] => *hint = inherited,
                [on, unset, ..] if inherited == "true" => unset.clone_from(on),
                [_, unset, off] => unset.clone_from(off),
                _ => {}
            }
        }
        let value = book.get(assignment, key);
        let is_number = key != "name" && decimal::parse(&value).is_some();
        Self {
            key,
            label: t.say(setting.label[0], setting.label[1]),
            hints,
            on: if key == FEEDBACK { "examples" } else { "true" },
            usual: if key == FEEDBACK && value == "full" {
                "full"
            } else {
                ""
            },
            value: if is_number { t.number(value) } else { value },
            warning: book
                .check_missing_mark()
                .err()
                .filter(|_| key == "missing" && assignment.is_none()),
        }
    }
}

/// Saves each of these settings that she has edited, alone, so that one which is refused does not hold
/// up the others. Gives the assignment's name, which may be new.
pub fn save(
    context: &Context,
    assignment: Option<&str>,
    settings: &[Setting],
) -> Result<Option<String>> {
    let mut name = assignment.map(String::from);
    let mut edits = Vec::from_iter(
        settings
            .iter()
            .filter_map(|it| Some((it, context.edit(it.key)?))),
    );
    // One may be right only once another is saved, as a rounding is with its scale.
    loop {
        let (count, mut refused) = (edits.len(), None);
        for (setting, edit) in std::mem::take(&mut edits) {
            match save_one(context, name.as_deref(), setting, &edit) {
                Ok(()) if setting.key == "name" && name.is_some() => {
                    name = Some(edit.typed.trim().into())
                }
                Ok(()) => {}
                Err(error) => {
                    refused = refused.or(Some(error));
                    edits.push((setting, edit));
                }
            }
        }
        match refused {
            None => return Ok(name),
            Some(error) if edits.len() == count => return Err(error.into()),
            Some(_) => {}
        }
    }
}

fn save_one(
    context: &Context,
    assignment: Option<&str>,
    setting: &Setting,
    edit: &Edit,
) -> Result<(), FieldError> {
    let [en, ro] = setting.label;
    let about = text!("the setting “{en}”", "setarea „{ro}”");
    let scope = assignment.map_or(Scope::Term, Scope::Assignment);
    let saved = context.workspace.change(scope, about, |draft| {
        draft.change_setting(assignment, setting.key, edit)
    });
    saved.in_field(setting.key)
}
