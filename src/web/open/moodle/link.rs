//! What the other pages show of Moodle: the field for an address, or the buttons that follow from one.

use askama::Template;

use crate::grading::term::Assignment;
use crate::model::Text;
use crate::report::html::Translator;
use crate::web::open::{Context, address};
use crate::workspace::{ErrandState, Login, errand_key};

#[derive(Template)]
#[template(path = "open_moodle_address.html")]
pub struct AddressForm {
    t: Translator,
    action: String,
    typed: String,
    has_focus: bool,
}

impl AddressForm {
    /// `assignment` is `None` for one that is yet to be made.
    pub fn new(t: Translator, assignment: Option<&Assignment>) -> Self {
        Self {
            t,
            action: assignment.map_or(address::MOODLE.into(), |it| address::moodle(&it.name)),
            typed: String::new(),
            has_focus: false,
        }
    }

    /// It shows her that she can paste at once.
    pub fn focused_if(self, has_focus: bool) -> Self {
        Self { has_focus, ..self }
    }

    pub fn holding(self, typed: String) -> Self {
        Self { typed, ..self }
    }
}

/// For the macros of `open_moodle_parts.html`.
pub struct Link {
    pub action: String,
    /// Of the assignment's page in Moodle.
    pub address: String,
    pub login: Login,
    /// The page of an errand that is under way.
    pub running: Option<String>,
    /// Of the latest fetch.
    pub notes: Vec<Text>,
}

impl Link {
    pub fn of(context: &Context, assignment: &Assignment) -> Option<Self> {
        let linked = &assignment.moodle.as_ref()?.address;
        let mut link = Self {
            action: address::moodle(&assignment.name),
            address: linked.to_string(),
            login: context.workspace.login(&linked.site),
            running: None,
            notes: Vec::new(),
        };
        let errand = context.workspace.errand(&errand_key(linked));
        match errand.map(|it| it.state) {
            Some(ErrandState::Running { .. }) => link.running = Some(address::errand(linked)),
            Some(ErrandState::Fetched(fetched)) => link.notes = fetched.notes,
            _ => {}
        }
        Some(link)
    }

    pub fn is_logged_in(&self) -> bool {
        self.login != Login::None
    }

    pub fn is_remembered(&self) -> bool {
        self.login == Login::Remembered
    }
}
