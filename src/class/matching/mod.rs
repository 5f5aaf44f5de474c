//! Tells whom a name means. Downloads, rosters, adjustments, a term and a contest's accounts all ask here.
//!
//! A name fits everyone whose name is spelt like it. Further evidence then narrows those down, the
//! surest first. One best match wins, and anything else is for the teacher to say.

mod classmates;
mod person;
pub mod spelling;

use std::collections::{BTreeSet, HashMap};

pub use self::classmates::Classmates;
pub use self::person::{Person, qualify_by_class};
use crate::base::names::words;
use crate::model::{Labels, Student, Text, text};

/// A shorter one could start a file's name by chance.
const SHORTEST_LEADING_CODE: usize = 5;
const MOST_LISTED: usize = 10;

/// Positions in a [`Directory`].
pub type Positions = BTreeSet<usize>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    Nobody,
    One(usize),
    Several(Positions),
}

#[derive(Clone, Debug, Default)]
struct Index(HashMap<String, Positions>);

impl Index {
    fn add(&mut self, key: String, position: usize) {
        self.0.entry(key).or_default().insert(position);
    }

    fn get(&self, keys: impl IntoIterator<Item = String>) -> Positions {
        let found = keys.into_iter().filter_map(|key| self.0.get(&key));
        found.flatten().copied().collect()
    }
}

#[derive(Clone, Debug)]
pub struct Directory {
    people: Vec<Person>,
    labels: Vec<String>,
    by_label: Index,
    /// By the labels that she would have beside a namesake, who may have left since one was written down.
    by_longer_label: Index,
    /// By every label and every name that her account has had.
    by_former_label: Index,
    by_former_name: Index,
    by_name: Index,
    by_id: Index,
    /// By ids and logins, in lower case.
    by_code: Index,
}

impl Directory {
    pub fn new(people: Vec<Person>) -> Self {
        let labels = Labels::among(people.iter().map(|it| &it.student));
        let mut directory = Self {
            labels: people.iter().map(|it| labels.of(&it.student)).collect(),
            people,
            by_label: Index::default(),
            by_longer_label: Index::default(),
            by_former_label: Index::default(),
            by_former_name: Index::default(),
            by_name: Index::default(),
            by_id: Index::default(),
            by_code: Index::default(),
        };
        for (
            at,
            Person {
                student,
                class,
                logins,
                account,
                ..
            },
        ) in directory.people.iter().enumerate()
        {
            directory.by_label.add(directory.labels[at].clone(), at);
            directory.by_longer_label.add(student.name_with_id(), at);
            if let Some(class) = class {
                directory
                    .by_longer_label
                    .add(format!("{} ({class})", student.name), at);
            }
            for listing in account.iter().flat_map(|it| it.listings()) {
                for label in listing.labels() {
                    directory.by_former_label.add(label, at);
                }
                for key in spelling::roster_keys(&listing.name) {
                    directory.by_former_name.add(key, at);
                }
            }
            for key in spelling::roster_keys(&student.name) {
                directory.by_name.add(key, at);
            }
            if let Some(id) = &student.id {
                directory.by_id.add(id.clone(), at);
            }
            for code in student.id.iter().chain(logins) {
                directory.by_code.add(code.to_lowercase(), at);
            }
        }
        directory
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn label(&self, position: usize) -> &str {
        &self.labels[position]
    }

    /// With her class or her id, so that it still means her once a namesake has come.
    pub fn lasting_label(&self, position: usize) -> String {
        let Person { student, class, .. } = &self.people[position];
        let longer = class.iter().chain(&student.id);
        let mut longer = longer.map(|it| format!("{} ({it})", student.name));
        let sure = longer.find(|it| self.find_typed(it) == Ok(position));
        sure.unwrap_or_else(|| self.label(position).to_owned())
    }

    pub fn label_of(&self, student: &Student) -> Option<&str> {
        let mut fitting = self
            .by_longer_label
            .get([student.name_with_id()])
            .into_iter();
        Some(self.label(fitting.find(|&at| self.people[at].student == *student)?))
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get([id.to_owned()]).first().copied()
    }

    /// Letter case, diacritics, punctuation and the order of words do not count.
    pub fn with_name(&self, name: &str) -> Positions {
        self.by_name.get(spelling::keys(name))
    }

    /// Those whose account has had this name.
    pub fn with_former_name(&self, name: &str) -> Positions {
        self.by_former_name.get(spelling::keys(name))
    }

    /// Those whose id or login this is.
    pub fn with_code(&self, code: &str) -> Positions {
        self.by_code.get([code.to_lowercase()])
    }

    /// Those whose name stands among other words.
    pub fn with_name_within(&self, text: &str) -> Positions {
        let names = spelling::names_within(text);
        self.by_name
            .get(names.iter().flat_map(|name| spelling::keys(name)))
    }

    /// Those whose id or login starts the text, as in `20260001_handin`.
    pub fn with_leading_code(&self, text: &str) -> Positions {
        let first = text.split(['_', ' ', '-', '(']).next();
        let code = first.filter(|code| code.len() >= SHORTEST_LEADING_CODE);
        code.map(|code| self.with_code(code)).unwrap_or_default()
    }

    /// All whom this person may be: by a login, or else by her name.
    pub fn fitting(&self, who: &Person) -> Positions {
        let by_login = self.by_code.get(who.logins.iter().cloned());
        if by_login.len() == 1 {
            by_login
        } else {
            self.with_name(&who.student.name)
        }
    }

    pub fn find(&self, who: &Person) -> Match {
        self.best_of(self.fitting(who), who)
    }

    /// Each kind of evidence keeps those whom it favours most.
    pub fn best_of(&self, mut fitting: Positions, who: &Person) -> Match {
        let evidence: [&dyn Fn(&Person) -> usize; 4] = [
            &|it| usize::from(it.student.id.is_some() && it.student.id == who.student.id),
            &|it| usize::from(it.likely_class().is_some_and(|class| who.mentions(&class))),
            &|it| usize::from(who.is_spelt_exactly && it.student.name == who.student.name),
            &|it| it.shared_classmates(who),
        ];
        for weigh in evidence {
            if fitting.len() > 1 {
                let most = fitting.iter().map(|&at| weigh(&self.people[at])).max();
                fitting.retain(|&at| Some(weigh(&self.people[at])) == most);
            }
        }
        match (fitting.len(), fitting.first()) {
            (_, None) => Match::Nobody,
            (1, Some(&only)) => Match::One(only),
            _ => Match::Several(fitting),
        }
    }

    /// Whether these names have their words in this directory's order, wherever that can be told. A
    /// list that puts surnames first would otherwise give Ion Marin's work to Marin Ion.
    pub fn agrees_in_order<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> bool {
        names.all(|name| {
            let fitting = Vec::from_iter(self.with_name(name));
            match fitting[..] {
                [only] => words(name).first() == words(&self.people[only].student.name).first(),
                _ => true,
            }
        })
    }

    /// Whether another student than the one who is found has this name too, or once had this label.
    pub fn is_contested(&self, typed: &str) -> bool {
        let former = self.by_former_label.get([typed.to_owned()]);
        let present = self.by_label.get([typed.to_owned()]);
        let rivals = if present.is_empty() {
            self.with_name(typed)
        } else {
            present
        };
        !former.is_empty() && (&former | &rivals).len() > 1
    }

    /// The one student whom a teacher means by a label, a name or an id. A label stays hers until it
    /// is another's.
    pub fn find_typed(&self, typed: &str) -> Result<usize, Text> {
        let readings: [&dyn Fn() -> Positions; 5] = [
            &|| self.by_label.get([typed.to_owned()]),
            &|| self.by_former_label.get([typed.to_owned()]),
            &|| &self.with_name(typed) | &self.with_code(typed),
            &|| self.by_longer_label.get([typed.to_owned()]),
            &|| self.with_former_name(typed),
        ];
        let mut found = readings.iter().map(|read| read());
        let fitting = found.find(|it| !it.is_empty()).unwrap_or_default();
        match self.best_of(fitting, &Person::new(Student::named(typed))) {
            Match::One(only) => Ok(only),
            Match::Nobody => {
                let nearest = self.closest(typed, 0..self.people.len(), 0.0);
                let nearest = nearest.map_or("", |at| self.label(at));
                Err(text!(
                    "no student is called {typed:?}. The nearest name is {nearest:?}",
                    "niciun elev nu se numește {typed:?}. Cel mai apropiat nume este {nearest:?}"
                ))
            }
            Match::Several(all) => {
                let labels = all
                    .iter()
                    .take(MOST_LISTED)
                    .map(|&at| format!("{:?}", self.label(at)));
                let list = Vec::from_iter(labels).join(", ");
                Err(text!(
                    "{typed:?} fits several students. Write one of {list}",
                    "{typed:?} se potrivește mai multor elevi. Scrieți unul dintre {list}"
                ))
            }
        }
    }

    /// The one among these whose name this is most likely a slip for, if their likeness is `least` or more.
    pub fn closest(
        &self,
        name: &str,
        among: impl Iterator<Item = usize>,
        least: f64,
    ) -> Option<usize> {
        let each = among.map(|at| (spelling::likeness(name, &self.people[at].student.name), at));
        let likely = each.filter(|(likeness, _)| *likeness >= least);
        likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn person(name: &str, class: &str) -> Person {
        Person {
            class: Some(class.into()),
            ..Person::new(Student::named(name))
        }
    }

    #[test]
    fn evidence_narrows_namesakes_down_and_a_tie_is_no_match() {
        let people = [
            ("Ion Marin", "9A"),
            ("Marin Ion", "9A"),
            ("Ion Marin", "9B"),
        ];
        let directory = Directory::new(people.map(|(name, class)| person(name, class)).into());
        let found = |place: &str, is_spelt_exactly| {
            directory.find(&Person {
                places: vec![place.into()],
                is_spelt_exactly,
                ..Person::new(Student::named("Ion Marin"))
            })
        };
        assert_eq!(found("week 1-9b.zip", false), Match::One(2));
        assert_eq!(found("9A", true), Match::One(0));
        assert_eq!(found("9A", false), Match::Several([0, 1].into()));
        assert_eq!(found("week 1", true), Match::Several([0, 2].into()));
    }

    #[test]
    fn a_label_outlives_the_namesake_that_it_was_made_for() {
        let mut ana = person("Ana Pop", "9A");
        ana.student.id = Some("12".into());
        let directory = Directory::new(vec![person("Dan (Jr) Rus", "9A"), ana]);
        for typed in ["Ana Pop (12)", "Ana Pop (9A)", "pop ana", "12"] {
            assert_eq!(directory.find_typed(typed), Ok(1), "{typed}");
        }
        assert!(directory.find_typed("Ana Pop (13)").is_err());
        assert!(directory.find_typed("Dan").is_err());
    }
}
