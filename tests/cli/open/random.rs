//! A hurried teacher, played at random against a plain model of the marks.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::programs::c_main;

const ACTIONS: usize = 400;
/// The first three are on the roster, and Eva sends nothing.
const NAMES: [&str; 5] = ["Ana Pop", "Dan Voicu", "Eva Radu", "qqq", "xyz"];
/// Whose work each of the two downloads has.
const SENDERS: [[&str; 2]; 2] = [["Ana Pop", "Dan Voicu"], ["qqq", "xyz"]];

#[derive(Clone, Debug)]
enum Action {
    /// A student, a field, and what is typed into it.
    Decide(&'static str, &'static str, &'static str),
    /// The work of xyz goes to Eva.
    Give,
    /// The last form is sent again.
    Repeat,
    Undo,
    Redo,
    RemoveDownload(usize),
    /// With how many of the two tests each of its programs passes.
    ReplaceDownload(usize, [u8; 2]),
    Restart,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    /// Each with its path.
    downloads: [Option<(String, [u8; 2])>; 2],
    is_given: bool,
    /// By student and field. A field edits the last.
    decided: BTreeMap<(&'static str, &'static str), Vec<&'static str>>,
}

/// By student: her points, and her comments.
type Marks = BTreeMap<String, (Option<f64>, Vec<String>)>;

impl Model {
    /// Everyone who is in the assignment, with her judged score.
    fn judged(&self) -> BTreeMap<&'static str, Option<f64>> {
        if self.downloads == [None, None] {
            return BTreeMap::new();
        }
        let mut judged = BTreeMap::from_iter(NAMES[..3].iter().map(|name| (*name, None)));
        for (download, senders) in self.downloads.iter().zip(SENDERS) {
            for (name, passes) in senders.into_iter().zip(download.iter().flat_map(|it| it.1)) {
                let name = if name == "xyz" && self.is_given {
                    "Eva Radu"
                } else {
                    name
                };
                judged.insert(name, Some(f64::from(passes) * 50.0));
            }
        }
        judged
    }

    fn marks(&self) -> Marks {
        let mark = |(name, judged): (&'static str, Option<f64>)| {
            let all = |field| {
                self.decided
                    .get(&(name, field))
                    .cloned()
                    .unwrap_or_default()
            };
            let points = all("points")
                .last()
                .map(|it| it.parse().unwrap())
                .or(judged);
            let penalty: f64 = all("penalty")
                .iter()
                .map(|it| it.parse::<f64>().unwrap())
                .sum();
            let mut comments = Vec::from_iter(all("comment").into_iter().map(String::from));
            comments.sort();
            (
                name.to_owned(),
                (points.map(|it| (it - penalty).max(0.0)), comments),
            )
        };
        self.judged().into_iter().map(mark).collect()
    }

    fn decide(&mut self, student: &'static str, field: &'static str, typed: &'static str) {
        let values = self.decided.entry((student, field)).or_default();
        values.pop();
        values.extend(Some(typed).filter(|it| !it.is_empty()));
        self.decided.retain(|_, values| !values.is_empty());
    }

    fn give(&mut self) {
        self.is_given = true;
        for field in ["points", "penalty", "comment"] {
            if let Some(values) = self.decided.remove(&("xyz", field)) {
                self.decided
                    .entry(("Eva Radu", field))
                    .or_default()
                    .extend(values);
            }
        }
    }
}

struct Game {
    /// It stops before its desk is cleared.
    teacher: Option<Teacher>,
    desk: Desk,
    model: Model,
    done: Vec<Model>,
    undone: Vec<Model>,
    /// Its address, and its fields.
    last_form: (String, Vec<(String, String)>),
    uploads: usize,
}

impl Game {
    fn new() -> Self {
        let desk = Desk::new();
        let tests = "[[group]]\npoints = 100\nscoring = 'sum'\n\
            tests = [{ input = '1', answer = '2' }, { input = '2', answer = '4' }]\n";
        let limits = crate::support::LIMITS;
        desk.write(
            "term/double/problem.toml",
            format!("format_version = 1\nname = 'double'\n{limits}{tests}"),
        )
        .write("term/roster.csv", NAMES[..3].join("\n"))
        .write(
            "term/gradebook.toml",
            "roster = 'roster.csv'\n[[assignment]]\nname = 'Week 1'\nproblems = 'double'\n",
        );
        Self {
            teacher: Some(Teacher::start(&desk)),
            desk,
            model: Model::default(),
            done: Vec::new(),
            undone: Vec::new(),
            last_form: Default::default(),
            uploads: 0,
        }
    }

    fn teacher(&self) -> &Teacher {
        self.teacher.as_ref().unwrap()
    }

    /// As a page sends it, with the key that tells a repeat.
    fn send(&mut self, address: &str, fields: &[(&str, &str)]) -> Reply {
        let key = self
            .teacher()
            .get("/problems")
            .between("data-once=\"", "\"");
        let fields = [fields, &[("once", &key)]].concat();
        let owned = fields
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        self.last_form = (address.into(), owned.collect());
        self.teacher().post(address, &fields)
    }

    fn change(&mut self, change: impl FnOnce(&mut Model)) {
        let before = self.model.clone();
        change(&mut self.model);
        if self.model != before {
            self.done.push(before);
            self.undone.clear();
        }
    }

    fn play(&mut self, action: &Action) {
        match *action {
            Action::Decide(student, field, typed) => {
                let is_there = self.model.judged().contains_key(student);
                self.send(ADJUST, &[("student", student), (field, typed)])
                    .is(if is_there { 303 } else { 409 });
                if is_there {
                    self.change(|it| it.decide(student, field, typed));
                }
            }
            Action::Give if self.model.judged().contains_key("xyz") => {
                self.send(ADJUST, &[("student", "xyz"), ("owner", "Eva Radu")])
                    .is(303);
                self.change(Model::give);
            }
            Action::Give => {}
            Action::Repeat => {
                let (address, fields) = &self.last_form;
                let fields = Vec::from_iter(fields.iter().map(|(name, value)| (&**name, &**value)));
                self.teacher().post(address, &fields);
            }
            Action::Undo => self.retrace("undo"),
            Action::Redo => self.retrace("redo"),
            Action::RemoveDownload(which) => self.remove_download(which),
            Action::ReplaceDownload(which, passes) => {
                self.remove_download(which);
                self.add_download(which, passes);
            }
            Action::Restart => {
                self.teacher = None;
                self.check_the_command();
                self.teacher = Some(Teacher::start(&self.desk));
                (self.done, self.undone) = Default::default();
            }
        }
    }

    fn retrace(&mut self, way: &str) {
        let step = self.teacher().step(way);
        let (next, taken) = match way {
            "undo" => (&mut self.done, &mut self.undone),
            _ => (&mut self.undone, &mut self.done),
        };
        assert_eq!(step.is_some(), !next.is_empty());
        if let Some((step, model)) = step.zip(next.pop()) {
            taken.push(std::mem::replace(&mut self.model, model));
            self.send(&format!("/{way}"), &[("step", &step)]).is(303);
        }
    }

    fn remove_download(&mut self, which: usize) {
        if let Some((path, _)) = self.model.downloads[which].clone() {
            self.send(SETUP, &[("action", "no-download"), ("path", &path)])
                .is(303);
            self.change(|it| it.downloads[which] = None);
        }
    }

    fn add_download(&mut self, which: usize, passes: [u8; 2]) {
        self.uploads += 1;
        let (batch, name) = (
            self.uploads.to_string(),
            format!("download{}", self.uploads),
        );
        for (sender, passes) in SENDERS[which].into_iter().zip(passes) {
            let body =
                format!(r#"int n; scanf("%d", &n); printf("%d\n", n <= {passes} ? 2 * n : 0);"#);
            self.teacher()
                .upload(&batch, &format!("{name}/{sender}.c"), c_main("", &body))
                .is(204);
        }
        self.send(SETUP, &[("action", "download"), ("batch", &batch)])
            .is(303);
        self.change(|it| it.downloads[which] = Some((format!("week-1/{name}"), passes)));
    }

    fn on_the_pages(&self) -> Marks {
        let results = || self.teacher().get(&format!("{WEEK}/files/results.json"));
        if results().status == 404
            && self.teacher().post(&format!("{WEEK}/grade"), &[]).status == 400
        {
            return Marks::new();
        }
        self.teacher().results();
        let json = results().is(200).json();
        let marks = json["results"].as_array().unwrap().iter().map(|result| {
            let comments = result["adjustment"]["comments"]
                .as_array()
                .into_iter()
                .flatten();
            let mut comments =
                Vec::from_iter(comments.map(|it| it["text"].as_str().unwrap().to_owned()));
            comments.sort();
            (
                result["student"].as_str().unwrap().to_owned(),
                (result["score"].as_f64(), comments),
            )
        });
        marks.collect()
    }

    fn check_the_command(&self) {
        let mut expected = BTreeMap::from_iter(
            self.model
                .marks()
                .into_iter()
                .map(|(name, (points, _))| (name, points)),
        );
        expected.retain(|_, points| points.is_some());
        let mut given = marks_by_command(&self.desk);
        given.retain(|_, points| points.is_some());
        assert_eq!(given, expected);
    }
}

fn actions() -> Vec<Action> {
    let typed = select(vec![
        ("points", "35"),
        ("points", "80"),
        ("points", ""),
        ("penalty", "10"),
        ("penalty", "25"),
        ("penalty", ""),
        ("comment", "Neat"),
        ("comment", "=Why, \"this\"?\nAsk me"),
        ("comment", ""),
    ]);
    let decide = (select(NAMES.to_vec()), typed)
        .prop_map(|(name, (field, typed))| Action::Decide(name, field, typed));
    let replace = (0..2_usize, [0..3_u8, 0..3])
        .prop_map(|(which, passes)| Action::ReplaceDownload(which, passes));
    let action = prop_oneof![
        40 => decide,
        1 => Just(Action::Give),
        10 => Just(Action::Repeat),
        22 => Just(Action::Undo),
        12 => Just(Action::Redo),
        3 => (0..2_usize).prop_map(Action::RemoveDownload),
        8 => replace,
        3 => Just(Action::Restart),
    ];
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(22),
        ..Config::default()
    });
    prop::collection::vec(action, ACTIONS)
        .new_tree(&mut runner)
        .unwrap()
        .current()
}

#[test]
fn hundreds_of_hurried_actions_give_the_marks_of_a_plain_model() {
    let mut game = Game::new();
    game.add_download(0, [0, 2]);
    game.add_download(1, [1, 0]);
    let mut has_given = false;
    for (number, action) in actions().iter().enumerate() {
        game.play(action);
        assert_eq!(
            game.on_the_pages(),
            game.model.marks(),
            "after action {number}, {action:?}"
        );
        has_given |= game.model.is_given;
    }
    game.check_the_command();
    assert!(has_given);
}
