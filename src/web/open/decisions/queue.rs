//! The review list as a queue, in which each question has the buttons that settle it.

use std::collections::HashSet;

use askama::Template;

use super::wording::{describe, file_name, told_apart};
use super::work_ids;
use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::{Doubt, Question, Student, SubmissionResult, Text, text};
use crate::report::html::Translator;
use crate::report::named::NamedResult;
use crate::web::open::address;
use crate::workspace::Stage;

/// The queue shows the next ones as these are settled.
const QUEUE_LENGTH: usize = 20;

#[derive(Template)]
#[template(path = "open_queue.html")]
pub struct Queue {
    t: Translator,
    base: String,
    count: usize,
    items: Vec<Item>,
    /// Those on the roster, to whom work can be given, under a heading for each kind.
    owners: [(&'static str, Vec<String>); 2],
}

#[derive(Default)]
struct Item {
    subject: String,
    student: String,
    /// The address of the work.
    work: Option<String>,
    fact: Text,
    /// What it lists, each with its address.
    programs: Vec<(Text, String)>,
    /// Where else it can be settled.
    link: Option<(String, Text)>,
    buttons: Vec<Button>,
    can_give: bool,
    can_rejudge: bool,
}

/// With a form of its own.
struct Button {
    problem: String,
    /// The programs that it is about, if they are several.
    works: String,
    field: &'static str,
    value: String,
    words: Text,
    is_quiet: bool,
}

/// Turns questions into items.
struct Asker<'a> {
    assignment: &'a Assignment,
    stage: &'a Stage,
    grading: Option<&'a Grading>,
}

impl Queue {
    /// The questions that need no program to run.
    pub fn before_grading(t: Translator, assignment: &Assignment, stage: &Stage) -> Self {
        let plan = stage.plan.iter().filter(|_| stage.grading.is_none());
        let mut queue = Self::new(
            t,
            assignment,
            stage,
            plan.flat_map(|it| &it.class.questions).collect(),
        );
        for item in &mut queue.items {
            item.buttons
                .retain(|it| it.field != "leave" && !stage.problems.is_empty());
            item.link = None;
        }
        queue
    }

    /// All of them, or those about one result.
    pub fn after_grading(
        t: Translator,
        assignment: &Assignment,
        stage: &Stage,
        only: Option<&SubmissionResult>,
    ) -> Self {
        let is_about = |question: &Question, result: &SubmissionResult| {
            question.student.as_ref() == Some(&result.student)
                && question.problem.is_none_or(|at| at == result.problem)
        };
        let questions = stage.grading.iter().flat_map(|it| &it.review);
        let questions = questions.filter(|it| only.is_none_or(|result| is_about(it, result)));
        Self::new(t, assignment, stage, questions.collect())
    }

    fn new(
        t: Translator,
        assignment: &Assignment,
        stage: &Stage,
        questions: Vec<&Question>,
    ) -> Self {
        let asker = Asker {
            assignment,
            stage,
            grading: stage.grading.as_deref(),
        };
        let items = Vec::from_iter(
            questions
                .iter()
                .take(QUEUE_LENGTH)
                .flat_map(|it| asker.items(it)),
        );
        let mut owners = [
            (t.say("Sent nothing", "Nu au trimis nimic"), Vec::new()),
            (
                t.say("In place of their own work", "În locul lucrării proprii"),
                Vec::new(),
            ),
        ];
        if items.iter().any(|it| it.can_give) {
            for (label, has_sent) in asker.enrolled() {
                owners[usize::from(has_sent)].1.push(label);
            }
        }
        Self {
            t,
            base: address::assignment(&assignment.name),
            count: items.len() + questions.len().saturating_sub(QUEUE_LENGTH),
            items,
            owners,
        }
    }
}

impl Asker<'_> {
    /// One, but for a row of several decisions whose work has changed. Each of those is asked about alone.
    fn items(&self, question: &Question) -> Vec<Item> {
        let Doubt::Changed(row) = question.doubt else {
            return vec![self.with_remedies(question)];
        };
        let decisions = self
            .stage
            .counting_in(row)
            .filter(|it| it.depends_on_the_work());
        let items = decisions.map(|decision| {
            let Text { en, ro } = describe(decision);
            let keep = text!("Keep my change", "Păstrează ajustarea");
            let drop = text!("Drop my change", "Renunță la ajustare");
            Item {
                fact: question
                    .fact
                    .clone()
                    .then(" ", text!("Your change: {en}.", "Ajustarea: {ro}.")),
                buttons: vec![
                    self.button(question, "confirm", &decision.id(), keep),
                    self.button(question, "remove", &decision.id(), drop)
                        .quiet(),
                ],
                ..self.item(question)
            }
        });
        items.collect()
    }

    fn item(&self, question: &Question) -> Item {
        Item {
            subject: match (self.grading, &question.doubt, &question.student) {
                (Some(grading), ..) => grading.subject(question),
                // The other questions about a class say whose work they mean.
                (None, Doubt::Draft, Some(student)) => self.stage.label(student),
                (None, ..) => String::new(),
            },
            student: question
                .student
                .as_ref()
                .map(|it| self.stage.label(it))
                .unwrap_or_default(),
            work: self
                .work(question)
                .map(|it| address::work(&self.assignment.name, &it)),
            fact: question.fact.clone(),
            ..Item::default()
        }
    }

    fn with_remedies(&self, question: &Question) -> Item {
        let mut item = self.item(question);
        let button = |field, value: &str, words| self.button(question, field, value, words);
        let score = self.work(question).and_then(|it| it.work.score);
        match (&question.doubt, score) {
            (Doubt::Zero(_), _) => return self.zeros(question),
            (Doubt::UnmarkedGroup, _) => return self.unmarked(question),
            (Doubt::Problem { fault, .. }, _) => {
                self.list(question, &mut item);
                item.buttons
                    .push(button("mend", fault.kind(), fault.action()));
            }
            (Doubt::Owner(likely), _) => self.offer_owners(question, likely, &mut item),
            (Doubt::Choice(programs), _) => item.buttons = self.choices(question, programs),
            (Doubt::UnusedFile(path), _) => self.offer_file(question, path, &mut item),
            (Doubt::Slip, _) => {
                item.buttons.push(button(
                    "forgive",
                    "slip",
                    text!("Forgive the slip", "Iartă scăparea"),
                ));
            }
            (Doubt::Rule(Some(penalty)), _) => {
                let words = text!("Take off {penalty}", "Scade {penalty:#}");
                item.buttons
                    .push(button("penalty", &penalty.to_string(), words));
            }
            (Doubt::Rule(None), _) => {
                let words = text!(
                    "See the program, and set a penalty",
                    "Vezi programul și pune o penalizare"
                );
                item.link = item.work.clone().map(|address| (address, words));
            }
            (Doubt::Late, Some(_)) => {
                item.buttons.push(button(
                    "forgive",
                    "late",
                    text!("Forgive the lateness", "Iartă întârzierea"),
                ));
            }
            (Doubt::TypedGrade, Some(score)) => {
                let words = text!("Use cairn's grade", "Pune nota dată de cairn");
                // Points would stand for the tests alone, and the manual groups would count twice.
                let has_manual = self
                    .stage
                    .problems
                    .iter()
                    .any(|it| !it.manual_groups.is_empty());
                item.buttons.push(if has_manual {
                    button("penalty", "0", words)
                } else {
                    button("points", &score.to_string(), words)
                });
            }
            (
                Doubt::Roster
                | Doubt::WholeClass
                | Doubt::Solution
                | Doubt::SameAnswers
                | Doubt::UnreadFile
                | Doubt::Layout
                | Doubt::AssumedTime
                | Doubt::AssumedMemory,
                _,
            ) => {
                item.link = Some((
                    address::setup(&self.assignment.name),
                    text!("Correct it", "Corectează"),
                ));
            }
            (Doubt::NearLimit, _) => item.can_rejudge = true,
            _ => {}
        }
        let leave = button(
            "leave",
            question.doubt.kind(),
            text!("Leave it", "Lasă așa"),
        );
        item.buttons.push(leave.quiet());
        item
    }

    /// Adds the programs that the question lists, and gives them.
    fn list(&self, question: &Question, item: &mut Item) -> Vec<NamedResult<'_>> {
        let mut works = Vec::new();
        for listed in question.programs() {
            if let Some(work) = self
                .grading
                .and_then(|it| it.named(&listed.student, listed.problem))
            {
                let address = address::work(&self.assignment.name, &work);
                item.programs.push((listed.line.clone(), address));
                works.push(work);
            }
        }
        works
    }

    fn unmarked(&self, question: &Question) -> Item {
        let works = self
            .grading
            .zip(question.problem)
            .map(|(it, at)| it.named_on(at));
        let first = works.into_iter().flatten().find(|it| it.work.is_unmarked());
        let words = text!("Mark them", "Punctează-i");
        Item {
            link: first.map(|it| (address::work(&self.assignment.name, &it), words)),
            ..self.item(question)
        }
    }

    fn zeros(&self, question: &Question) -> Item {
        let mut item = self.item(question);
        let works = self.list(question, &mut item);
        let words = text!("Leave them all", "Lasă-le pe toate așa");
        item.buttons.push(Button {
            works: work_ids(&works),
            ..self.button(question, "leave", Doubt::ZERO, words).quiet()
        });
        item
    }

    fn offer_owners(&self, question: &Question, likely: &[Student], item: &mut Item) {
        let has_program = |student| !self.stage.programs_of(student).is_empty();
        item.can_give = question.student.as_ref().is_some_and(has_program);
        for student in likely.iter().filter(|_| item.can_give) {
            let name = self.stage.label(student);
            let words = text!("It is {name}'s", "Este a elevului {name}");
            item.buttons
                .push(self.button(question, "owner", &name, words));
        }
    }

    /// The first of `programs` is the one that was graded.
    fn choices(&self, question: &Question, programs: &[(String, Option<f64>)]) -> Vec<Button> {
        let paths = Vec::from_iter(programs.iter().map(|(path, _)| &**path));
        let button = |path: &&str| {
            let name = told_apart(path, &paths);
            self.button(
                question,
                "file",
                path,
                text!("Grade {name}", "Contează {name}"),
            )
        };
        paths.iter().skip(1).map(button).collect()
    }

    /// Only code can be graded. For a notebook or a document, it takes another file, or points.
    fn offer_file(&self, question: &Question, path: &str, item: &mut Item) {
        let is_code = self
            .stage
            .plan
            .as_ref()
            .is_some_and(|it| it.class.sources.contains(path));
        let (name, problems) = (file_name(path), &self.stage.problems);
        if !is_code {
            let words = text!(
                "Replace the file, or give points",
                "Înlocuiește fișierul sau dă puncte"
            );
            item.link = item.work.take().map(|address| (address, words));
        } else if question.problem.is_some() || problems.len() == 1 {
            item.buttons.push(self.button(
                question,
                "file",
                path,
                text!("Grade {name}", "Contează {name}"),
            ));
        } else {
            for problem in problems.iter().map(|it| &it.name) {
                let words = text!("Grade {name} for {problem}", "Contează {name} la {problem}");
                item.buttons.push(Button {
                    problem: problem.clone(),
                    ..self.button(question, "file", path, words)
                });
            }
        }
    }

    fn button(&self, question: &Question, field: &'static str, value: &str, words: Text) -> Button {
        let problem = question.problem.and_then(|at| self.stage.problems.get(at));
        Button {
            problem: problem.map(|it| it.name.clone()).unwrap_or_default(),
            works: String::new(),
            field,
            value: value.into(),
            words,
            is_quiet: false,
        }
    }

    /// For a question about no problem in particular, her first that has no score.
    fn work(&self, question: &Question) -> Option<NamedResult<'_>> {
        let (grading, student) = self.grading.zip(question.student.as_ref())?;
        let unscored = || {
            grading
                .row(student)?
                .works
                .iter()
                .position(|it| it.score.is_none())
        };
        grading.named(student, question.problem.or_else(unscored).unwrap_or(0))
    }

    /// Each label on the roster, and whether she has sent something.
    fn enrolled(&self) -> Vec<(String, bool)> {
        let Some((plan, enrolment)) = self
            .stage
            .plan
            .as_ref()
            .and_then(|it| Some((it, it.enrolment.as_ref()?)))
        else {
            return Vec::new();
        };
        let (mut enrolled, mut entries) = (Vec::new(), HashSet::new());
        for sender in plan.class.senders.iter().filter(|it| it.entry.is_some()) {
            enrolled.push((self.stage.label(sender.student()), sender.has_sent()));
            entries.extend(sender.entry);
        }
        // A row that two pieces of work fit has no sender yet.
        let (roster, classes) = (&enrolment.roster, &self.assignment.request.classes);
        let contested = (0..roster.entries.len())
            .filter(|at| !entries.contains(at) && roster.is_in(*at, classes));
        enrolled.extend(contested.map(|at| (roster.directory.label(at).to_owned(), false)));
        enrolled
    }
}

impl Button {
    fn quiet(self) -> Self {
        Self {
            is_quiet: true,
            ..self
        }
    }
}
