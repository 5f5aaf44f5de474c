//! Carries out the forms of a student's manual groups. Each names its student, its problem and its
//! group, and says under `action` what it does. One with no action edits the points.

use anyhow::{Result, ensure};
use axum::response::Response;

use crate::base::InField;
use crate::grading::shown;
use crate::grading::term::Assignment;
use crate::model::{Text, text};
use crate::web::open::Context;
use crate::web::open::decisions::work_id;
use crate::workspace::{
    GroupPlace, ListedDeduction, Scope, Sheet, Stage, Stale, Subject, TypedDeduction,
};

struct Request<'a> {
    context: &'a Context,
    assignment: &'a str,
    stage: Stage,
    subject: Subject,
    place: GroupPlace,
}

pub fn act(context: &Context, assignment: &Assignment) -> Result<Response> {
    let (form, stage) = (&context.form, context.workspace.stage(assignment));
    let subject = stage.subject(form.text("student"), form.text("problem"))?;
    let request = Request {
        context,
        assignment: &assignment.name,
        place: stage.group_place(&subject, form.text("group"))?,
        stage,
        subject,
    };
    match form.text("action") {
        "full" => request.give_full_points()?,
        "new" => request.add_deduction()?,
        "toggle" => request.toggle_deduction()?,
        "change" => request.change_deduction()?,
        "remove" => request.remove_deduction()?,
        _ => request.edit_points()?,
    }
    Ok(context.back())
}

impl Request<'_> {
    fn edit_points(&self) -> Result<()> {
        const FIELD: &str = "group_points";
        let Some(edit) = self.context.edit(FIELD) else {
            return Ok(());
        };
        let about = match edit.typed.trim() {
            "" => text!("no points yet", "încă fără puncte"),
            typed => Text::verbatim(typed),
        };
        self.check_work()?;
        let saved = self.mark(about, |sheet| {
            sheet.edit_group_points(&self.subject, self.place, &edit)
        });
        Ok(saved.in_field(FIELD)?)
    }

    fn give_full_points(&self) -> Result<()> {
        self.check_work()?;
        let about = text!("full points", "punctaj maxim");
        self.mark(about, |sheet| {
            sheet.give_full_points(&self.subject, self.place)
        })
    }

    fn add_deduction(&self) -> Result<()> {
        self.check_work()?;
        let typed = self.typed();
        self.mark(Text::verbatim(typed.words), |sheet| {
            sheet.add_deduction(&self.subject, self.place, &typed)
        })
    }

    /// The form says which way, so that one from a stale page does not do the opposite.
    fn toggle_deduction(&self) -> Result<()> {
        self.check_work()?;
        let listed = self.listed()?;
        let (words, cost) = (&listed.deduction.words, shown(listed.deduction.points));
        if self.context.form.text("on") == "true" {
            let about = text!("{words}, −{cost}", "{words}, −{cost:#}");
            self.mark(about, |sheet| sheet.deduct(&self.subject, &listed))
        } else {
            let about = text!("lifting “{words}”", "ridicarea depunctării „{words}”");
            self.mark(about, |sheet| sheet.lift_deduction(&self.subject, &listed))
        }
    }

    fn change_deduction(&self) -> Result<()> {
        let listed = self.listed()?;
        let words = &listed.deduction.words;
        let about = text!(
            "changing “{words}” for everyone",
            "schimbarea depunctării „{words}” pentru toți"
        );
        self.change_for_all(about, |sheet| {
            sheet.change_deduction(&listed, &self.typed())
        })
    }

    fn remove_deduction(&self) -> Result<()> {
        let listed = self.listed()?;
        let words = &listed.deduction.words;
        let about = text!(
            "removing “{words}” for everyone",
            "ștergerea depunctării „{words}” pentru toți"
        );
        self.change_for_all(about, |sheet| sheet.remove_deduction(&listed))
    }

    fn typed(&self) -> TypedDeduction<'_> {
        let form = &self.context.form;
        TypedDeduction {
            words: form.text("words").trim(),
            cost: form.text("cost").trim(),
        }
    }

    fn listed(&self) -> Result<ListedDeduction, Stale> {
        let id = self.context.form.text("deduction");
        let mut list = self.stage.deductions(self.place.problem).into_iter();
        list.find(|it| it.place == self.place && it.id() == id)
            .ok_or_else(Stale::default)
    }

    /// Points must not go to a program that she has not seen.
    fn check_work(&self) -> Result<()> {
        let shown = self.context.form.text("work");
        let marked = self
            .stage
            .grading
            .as_ref()
            .zip(self.subject.student.as_ref());
        let work = marked.and_then(|(grading, student)| grading.named(student, self.place.problem));
        let work = work.ok_or_else(Stale::default)?;
        ensure!(
            shown.is_empty() || shown == work_id(&work),
            Stale(text!(
                "nothing was saved, because the program was replaced meanwhile. Read the new one, and mark it",
                "nu s-a salvat nimic, fiindcă programul a fost înlocuit între timp. Citiți-l pe cel nou și punctați-l"
            ))
        );
        Ok(())
    }

    fn mark(&self, what: Text, edit: impl FnOnce(&mut Sheet) -> Result<()>) -> Result<()> {
        let group = &self.stage.problems[self.place.problem].manual_groups[self.place.group];
        let about = Text::verbatim(&self.subject.label)
            .then(", ", group.title.clone())
            .then(": ", what);
        let scope = Scope::Assignment(self.assignment);
        self.context
            .workspace
            .change(scope, about, |draft| draft.adjust(self.assignment, edit))
    }

    fn change_for_all(
        &self,
        about: Text,
        edit: impl FnOnce(&mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let scope = Scope::Assignment(self.assignment);
        self.context.workspace.change(scope, about, |draft| {
            draft.adjust(self.assignment, edit)?;
            draft.carries_on_decisions();
            Ok(())
        })
    }
}
