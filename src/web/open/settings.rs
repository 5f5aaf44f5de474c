//! The keys of `gradebook.toml` that a page offers as fields.

use anyhow::Result;
use askama::Template;

use super::Context;
use crate::report::html::Translator;
use crate::workspace::Draft;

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
pub const ASSIGNMENT: &[Setting] = &[
    setting("name", ["Name", "Nume"], &[["", ""]]),
    setting("weight", ["Weight in the average", "Ponderea în medie"], &[["1", "1"]]),
    setting("deadline", ["Deadline", "Termen"], &[["such as 2027-03-05 18:00", "de ex. 05.03.2027 18:00"]]),
    setting("classes", ["Set only for these classes", "Doar pentru clasele"], &[["such as 9A, 9B", "de ex. 9A, 9B"]]),
    LATE, SLIPS, HIDDEN,
    setting("examples", ["Further tests that count as examples", "Alte teste socotite exemple"], &[["such as 1, 2", "de ex. 1, 2"]]),
];

/// A form that is saved as soon as a field changes.
#[derive(Template)]
#[template(path = "open_settings.html")]
pub struct Settings {
    t: Translator,
    id: &'static str,
    action: String,
    fields: Vec<Field>,
}

struct Field {
    key: &'static str,
    label: &'static str,
    hints: Vec<String>,
    value: String,
}

impl Settings {
    pub fn new(
        context: &Context,
        at: Option<usize>,
        id: &'static str,
        settings: &[Setting],
    ) -> Self {
        let t = context.t;
        let field = |&Setting {
                         key,
                         label: [en, ro],
                         hints,
                     }: &Setting| {
            let mut hints = Vec::from_iter(hints.iter().map(|[en, ro]| t.say(en, ro).to_owned()));
            let inherited = context.book.get(None, key);
            match (at, key, &mut hints[..]) {
                (None, ..) | (_, "name", _) => {}
                _ if inherited.is_empty() => {}
                (_, _, [hint]) => *hint = inherited,
                (_, _, [on, unset, ..]) if inherited == "true" => unset.clone_from(on),
                (_, _, [_, unset, off]) => unset.clone_from(off),
                _ => {}
            }
            Field {
                key,
                label: t.say(en, ro),
                hints,
                value: context.book.get(at, key),
            }
        };
        let action = at.map_or("/".into(), |at| super::address(at, "/setup"));
        Self {
            t,
            id,
            action,
            fields: settings.iter().map(field).collect(),
        }
    }
}

/// Takes those of the settings that the form has.
pub fn save(
    context: &Context,
    draft: &mut Draft,
    at: Option<usize>,
    settings: &[Setting],
) -> Result<()> {
    let sent = settings
        .iter()
        .filter(|it| context.form.get(it.key).is_some());
    sent.map(|it| (it.key, context.form.text(it.key)))
        .filter(|&(key, typed)| typed != context.book.get(at, key))
        .try_for_each(|(key, typed)| draft.book.set(at, key, typed))
}
