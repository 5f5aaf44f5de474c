//! Sentences on a page, in which backticks set code apart.

use askama::Template;

use super::Translator;
use crate::model::{Marking, Question, Text};
use crate::report::remarks;

/// It escapes its words itself, so a template shows it with `|safe`.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% if self.starts_with_a_name() %}<span class=\"cased\"></span>{% endif %}{% for (words, is_code) in self.parts() %}{% if is_code %}<code>{{ words }}</code>{% else %}{{ words }}{% endif %}{% endfor %}"
)]
pub struct Prose(pub(super) String);

impl Prose {
    /// A message's first letter is shown as a capital, unless it belongs to code or to a file's name.
    fn starts_with_a_name(&self) -> bool {
        let first = self.0.split(' ').next().unwrap_or_default();
        let first = first.trim_end_matches('.');
        let is_path = first.contains(['/', '\\', '.', '_', '`']);
        // Such as `ana pop/suma.c: …`.
        let is_path_with_space = self.0.split_once(": ").is_some_and(|(subject, _)| {
            subject.split(' ').count() == 2 && subject.contains(['/', '.'])
        });
        (is_path || is_path_with_space)
            && first
                .chars()
                .find(|it| it.is_alphabetic())
                .is_some_and(char::is_lowercase)
    }

    /// A backtick with no partner is only a character.
    fn parts(&self) -> Vec<(&str, bool)> {
        let (mut parts, mut rest) = (Vec::new(), self.0.as_str());
        while let Some((words, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
            && !code.is_empty()
        {
            parts.extend([(words, false), (code, true)]);
            rest = after;
        }
        parts.push((rest, false));
        parts
    }
}

/// Lateness, a slip, the changes to the score and the teacher's comments.
#[derive(Template)]
#[template(path = "remarks.html")]
pub struct Remarks {
    t: Translator,
    lines: Vec<(Text, Text)>,
}

/// What a question lists under its message.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% if !lines.is_empty() %}<ul>{% for line in lines %}<li>{{ line|safe }}</li>{% endfor %}</ul>{% endif %}"
)]
pub struct Lines {
    lines: Vec<Prose>,
}

impl Translator {
    pub fn lines(self, question: &Question) -> Lines {
        Lines {
            lines: question
                .lines()
                .into_iter()
                .map(|it| self.prose(it))
                .collect(),
        }
    }
    pub fn prose(self, text: &Text) -> Prose {
        Prose(self.read(text))
    }

    pub fn remarks(self, marking: &Marking) -> Remarks {
        let lines = remarks::labelled(marking);
        Remarks { t: self, lines }
    }
}
