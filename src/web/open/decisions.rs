//! The teacher's decisions: the review list as a queue of buttons, and the adjustments that they make.

use anyhow::{Context as _, Result, bail, ensure};
use askama::Template;
use axum::response::Response;

use super::assignment::is_ready;
use super::{Context, address};
use crate::class::{Sender, Sent};

use crate::grading::Grading;
use crate::grading::adjustments::Column;
use crate::model::{Doubt, Labels, Question, Student, SubmissionResult, Text, Zero, text};
use crate::report::html::Translator;
use crate::workspace::{Sheet, Stage, Stale};

/// The queue shows the next ones as these are settled.
const QUEUE_LENGTH: usize = 20;

#[derive(Template)]
#[template(path = "open_queue.html")]
pub struct Queue {
    t: Translator,
    base: String,
    count: usize,
    items: Vec<Item>,
    /// Those on the roster who sent nothing.
    absent: Vec<String>,
}

struct Item {
    subject: String,
    student: String,
    problem: String,
    /// The number of a result to look at.
    result: Option<usize>,
    fact: Text,
    /// What it lists, each with the number of its result.
    programs: Vec<(Text, usize)>,
    /// Each button's field, its value and its words.
    buttons: Vec<(&'static str, String, Text)>,
    is_about_owner: bool,
    is_about_setup: bool,
    can_rejudge: bool,
}

impl Queue {
    /// The questions that need no program to run.
    pub fn before_grading(t: Translator, at: usize, stage: &Stage) -> Self {
        let questions = stage
            .plan
            .iter()
            .filter(|_| stage.grading.is_none())
            .flat_map(|it| &it.class.questions);
        let mut queue = Self::new(t, at, stage, None, questions.collect());
        for item in &mut queue.items {
            item.buttons
                .retain(|(field, ..)| *field != "leave" && !stage.problems.is_empty());
            item.is_about_setup = false;
        }
        queue
    }

    /// All of them, or those about one result.
    pub fn after_grading(
        t: Translator,
        at: usize,
        stage: &Stage,
        grading: &Grading,
        only: Option<&SubmissionResult>,
    ) -> Self {
        let is_about = |it: &Question, result: &SubmissionResult| {
            it.student.as_ref() == Some(&result.student)
                && it.problem.is_none_or(|at| at == result.problem)
        };
        let questions = grading
            .review
            .iter()
            .filter(|it| only.is_none_or(|result| is_about(it, result)));
        Self::new(t, at, stage, Some(grading), questions.collect())
    }

    fn new(
        t: Translator,
        at: usize,
        stage: &Stage,
        grading: Option<&Grading>,
        questions: Vec<&Question>,
    ) -> Self {
        let senders = stage.plan.iter().flat_map(|it| &it.class.senders);
        let labels = Labels::among(senders.clone().map(Sender::student));
        let label = |student: &Student| labels.of(student);
        let item = |question: &&Question| {
            let about = grading.zip(question.student.as_ref());
            let named =
                about.and_then(|(it, student)| it.named(student, question.problem.unwrap_or(0)));
            let zero = |it: &Zero| {
                Some((
                    it.line.clone(),
                    grading?.named(&it.student, it.problem)?.number,
                ))
            };
            Item {
                subject: grading.map(|it| it.subject(question)).unwrap_or_default(),
                student: question.student.as_ref().map(label).unwrap_or_default(),
                problem: question
                    .problem
                    .map(|at| at.to_string())
                    .unwrap_or_default(),
                result: named.map(|it| it.number),
                fact: question.fact.clone(),
                programs: match &question.doubt {
                    Doubt::Zero(programs) => programs.iter().filter_map(zero).collect(),
                    _ => Vec::new(),
                },
                buttons: buttons(&question.doubt, named.and_then(|it| it.work.score), &label),
                is_about_owner: matches!(question.doubt, Doubt::Owner(_))
                    && !stage.problems.is_empty(),
                is_about_setup: matches!(
                    question.doubt,
                    Doubt::Roster
                        | Doubt::WholeClass
                        | Doubt::Layout
                        | Doubt::AssumedTime
                        | Doubt::AssumedMemory
                ),
                can_rejudge: matches!(question.doubt, Doubt::NearLimit),
            }
        };
        let absent = senders.filter(|it| it.work.iter().all(|sent| matches!(sent, Sent::Absent)));
        Self {
            t,
            base: address(at, ""),
            count: questions.len(),
            items: questions.iter().take(QUEUE_LENGTH).map(item).collect(),
            absent: absent.map(|it| label(it.student())).collect(),
        }
    }
}

fn buttons(
    doubt: &Doubt,
    score: Option<f64>,
    label: &dyn Fn(&Student) -> String,
) -> Vec<(&'static str, String, Text)> {
    let file = |path: &String| {
        let name = path.rsplit('/').next().unwrap_or(path);
        (
            "file",
            path.clone(),
            text!("Grade {name}", "Contează {name}"),
        )
    };
    let mut buttons = match doubt {
        Doubt::Owner(likely) => Vec::from_iter(likely.iter().map(label).map(|name| {
            (
                "owner",
                name.clone(),
                text!("It is {name}'s", "Este a elevului {name}"),
            )
        })),
        Doubt::Choice(programs) => programs[1..].iter().map(|it| file(&it.0)).collect(),
        Doubt::UnusedFile(path) => vec![file(path)],
        Doubt::Slip => vec![(
            "forgive",
            "slip".into(),
            text!("Forgive the slip", "Iartă scăparea"),
        )],
        Doubt::Zero(_) => {
            return vec![(
                "leave",
                doubt.kind().into(),
                text!("Leave them all", "Lasă-le pe toate așa"),
            )];
        }
        Doubt::Late if score.is_some() => vec![(
            "forgive",
            "late".into(),
            text!("Forgive the lateness", "Iartă întârzierea"),
        )],
        Doubt::TypedGrade => Vec::from_iter(score.map(|it| {
            (
                "points",
                it.to_string(),
                text!("Use cairn's grade", "Pune nota dată de cairn"),
            )
        })),
        Doubt::Changed(row) => {
            let keep = (
                "confirm",
                row.to_string(),
                text!("Keep my change", "Păstrează ajustarea"),
            );
            return vec![
                keep,
                (
                    "remove",
                    row.to_string(),
                    text!("Drop my change", "Renunță la ajustare"),
                ),
            ];
        }
        _ => Vec::new(),
    };
    buttons.push(("leave", doubt.kind().into(), text!("Leave it", "Lasă așa")));
    buttons
}

/// Rows of the adjustments, each with a button that removes it.
#[derive(Template)]
#[template(path = "open_changes.html")]
pub struct Changes {
    t: Translator,
    base: String,
    pub rows: Vec<(usize, String)>,
}

impl Changes {
    /// All of them, or those of one student's work on one problem.
    pub fn new(context: &Context, at: usize, stage: &Stage, only: Option<(&str, usize)>) -> Self {
        let t = context.t;
        let sheet = context
            .book
            .saved
            .assignments
            .get(at)
            .and_then(|it| Sheet::load(it, stage.clone()).ok());
        let labels = [
            t.say("points", "puncte"),
            t.say("penalty", "penalizare"),
            t.say("file", "fișier"),
            t.say("comment", "comentariu"),
            t.say("line", "linia"),
            t.say("forgiven", "iertat"),
            t.say("left as it is", "lăsat așa"),
        ];
        let mut rows = Vec::new();
        for sheet in sheet.iter() {
            let own = only.map(|(student, problem)| {
                Vec::from_iter(sheet.rows_of(student, problem).iter().map(|it| it.row))
            });
            for (number, cells) in sheet
                .lines()
                .into_iter()
                .filter(|it| own.as_ref().is_none_or(|own| own.contains(&it.0)))
            {
                let names = cells[..2]
                    .iter()
                    .filter(|it| only.is_none() && !it.is_empty())
                    .cloned();
                let said = labels
                    .iter()
                    .zip(&cells[2..])
                    .filter(|it| !it.1.is_empty())
                    .map(|(label, cell)| format!("{label}: {cell}"));
                rows.push((number, Vec::from_iter(names.chain(said)).join(" · ")));
            }
        }
        Self {
            t,
            base: address(at, ""),
            rows,
        }
    }
}

pub fn adjust(context: &Context, at: usize) -> Result<Response> {
    let (form, (assignment, stage)) = (&context.form, context.assignment(at)?);
    let (student, problem) = (form.text("student"), form.number::<usize>("problem"));
    let about = match student {
        "" => text!("the last adjustment", "ultima ajustare"),
        _ => text!("the change for {student}", "ajustarea pentru {student}"),
    };
    context.change(Some(at), about, |draft| {
        match (form.text("batch"), problem) {
            ("", _) | (_, None) => draft.adjust(at, |sheet| edit(context, &stage, sheet)),
            (batch, Some(problem)) => draft.replace_file(at, student, problem, batch),
        }
    })?;
    // A file that has never been run has to be.
    let book = context.workspace.book()?.saved;
    if let Some(now) = book
        .assignments
        .get(at)
        .filter(|it| it.name == assignment.name)
        && stage.grading.is_some()
        && is_ready(now, &context.workspace.stage(now))
    {
        context.workspace.grade(vec![now.clone()], false)?;
    }
    Ok(context.back())
}

fn edit(context: &Context, stage: &Stage, sheet: &mut Sheet) -> Result<()> {
    let form = &context.form;
    let given = |field| Some(form.text(field).trim()).filter(|it| !it.is_empty());
    let (student, problem) = (
        form.text("student"),
        form.number("problem")
            .or((stage.problems.len() == 1).then_some(0)),
    );
    if let Some(row) = form.number("remove") {
        sheet.remove(row);
    } else if let Some(row) = form.number("confirm") {
        sheet.confirm(row)?;
    } else if given("leave") == Some(Doubt::ZERO) {
        leave_zeros(stage, sheet)?;
    } else if let Some(kind) = given("leave") {
        sheet.add(student, problem, &[(Column::Reviewed, kind)])?;
    } else if let Some(pardon) = given("forgive") {
        sheet.add(student, problem, &[(Column::Forgive, pardon)])?;
    } else if let Some(owner) = given("owner") {
        let class = &stage.plan.as_ref().context(Stale)?.class;
        let labels = Labels::among(class.students());
        let sender = class
            .senders
            .iter()
            .find(|it| labels.of(it.student()) == student)
            .context(Stale)?;
        let programs = sender
            .work
            .iter()
            .enumerate()
            .filter_map(|(problem, sent)| Some((problem, sent.to_build().next()?)));
        ensure!(
            programs.clone().count() > 0,
            text!(
                "{student} sent no program",
                "{student} nu a trimis niciun program"
            )
        );
        for (problem, program) in programs {
            let graded = stage
                .grading
                .as_ref()
                .and_then(|it| it.named(sender.student(), problem));
            sheet.set(
                owner,
                problem,
                Column::File,
                graded.map_or(&program.paths[0], |it| &it.result.source),
            )?;
        }
    } else if let Some(path) = given("file") {
        let is_climbing = path.starts_with(['/', '\\'])
            || path
                .split(['/', '\\'])
                .any(|it| it == ".." || it.ends_with(':'));
        ensure!(!is_climbing, Stale);
        match problem {
            Some(problem) => sheet.set(student, problem, Column::File, path)?,
            None => _ = sheet.add(student, None, &[(Column::File, path)])?,
        }
    } else if let Some(mistake) = form.number::<usize>("mistake") {
        let grading = stage.grading.as_deref().context(Stale)?;
        let mistake = grading.judged.mistakes.get(mistake).context(Stale)?;
        for named in grading.named_in(mistake) {
            sheet.add(
                named.name,
                Some(mistake.problem),
                &[(Column::Comment, form.text("comment"))],
            )?;
        }
    } else if form.get("line").is_some() {
        let (Some(line), Some(comment)) = (given("line"), given("comment")) else {
            bail!(text!(
                "click a line of the program, and write the comment",
                "apăsați pe o linie a programului și scrieți comentariul"
            ));
        };
        sheet.add(
            student,
            problem,
            &[(Column::Line, line), (Column::Comment, comment)],
        )?;
    } else {
        let problem = problem.context(Stale)?;
        let old = typed(sheet, student, problem);
        let columns = [
            ("points", Column::Points),
            ("penalty", Column::Penalty),
            ("comment", Column::Comment),
        ];
        for ((field, column), old) in columns.into_iter().zip(old) {
            if form.get(field).is_some() && form.text(field).trim().replace("\r\n", "\n") != old {
                sheet.set(student, problem, column, form.text(field))?;
            }
        }
    }
    Ok(())
}

/// A row for each, so that a program which comes later is asked about afresh.
fn leave_zeros(stage: &Stage, sheet: &mut Sheet) -> Result<()> {
    let grading = stage.grading.as_deref().context(Stale)?;
    for question in &grading.review {
        let Doubt::Zero(programs) = &question.doubt else {
            continue;
        };
        for named in programs
            .iter()
            .filter_map(|it| grading.named(&it.student, it.problem))
        {
            sheet.add(
                named.name,
                Some(named.result.problem),
                &[(Column::Reviewed, Doubt::ZERO)],
            )?;
        }
    }
    Ok(())
}

/// The points, the penalty and the comment that a student's form shows.
pub fn typed(sheet: &Sheet, student: &str, problem: usize) -> [String; 3] {
    let mut rows = sheet.rows_of(student, problem);
    rows.retain(|it| it.problem.is_some() && it.line.is_none());
    [
        rows.iter()
            .find_map(|it| it.points)
            .map(|it| it.to_string())
            .unwrap_or_default(),
        rows.iter()
            .find_map(|it| it.penalty)
            .map(|it| it.to_string())
            .unwrap_or_default(),
        Vec::from_iter(rows.iter().filter_map(|it| it.comment.as_deref())).join("\n"),
    ]
}
