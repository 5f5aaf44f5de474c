//! Compares one student's mark with what stands in Moodle. It makes no request.

use super::comment::{self, Comment};
use super::ledger::{Content, Entry, Page};
use super::standing::{Feedback, PAGE, Standing};
use super::{Mark, State};
use crate::base::cache::Key;
use crate::class::moodle::Grades;
use crate::class::moodle::assignment::{Assignment, Student};
use crate::model::{Text, text};

/// Moodle keeps five decimals.
const SAME_GRADE: f64 = 1e-4;

#[derive(Clone)]
pub struct Change<'a> {
    pub mark: &'a Mark,
    pub student: &'a Student,
    pub standing: Standing,
    pub content: Content,
    /// cairn's part of the comment, if the assignment takes comments.
    block: Option<String>,
}

impl<'a> Change<'a> {
    pub fn new(
        assignment: &Assignment,
        mark: &'a Mark,
        student: &'a Student,
        standing: Standing,
    ) -> Self {
        let block = assignment
            .takes("comments")
            .then(|| comment::block(&mark.comment));
        let page = assignment.takes("file").then(|| Page {
            hash: Key::of(&mark.page),
            size: mark.page.len() as u64,
        });
        Self {
            content: Content {
                attempt: mark.version.attempt,
                grade: mark.grade,
                comment: block.as_deref().map(words_of),
                page,
            },
            mark,
            student,
            standing,
            block,
        }
    }

    /// What a person wrote, and then cairn's block.
    pub fn comment(&self) -> Option<Comment> {
        let old = self.standing.feedback.as_ref().map(|it| &it.comment);
        Some(Comment {
            typed: old.map(|it| it.typed.clone()).unwrap_or_default(),
            block: Some(self.block.clone()?),
        })
    }

    /// `sent` is what the ledger has for her.
    pub fn state(&self, sent: &[&Entry], grades: &Grades) -> State {
        if self.is_in_place(sent) {
            return State::Same;
        }
        let mut losses = Vec::from_iter(self.typed_grade(sent, grades));
        match &self.standing.feedback {
            Some(feedback) => losses.extend(self.edited_feedback(feedback, sent)),
            None => losses.extend(self.unseen_feedback(sent)),
        }
        Text::join(losses, " ").map_or(State::Ready, State::Asks)
    }

    /// Stands for all that the teacher is shown of this change.
    pub fn seal(&self) -> String {
        let Standing {
            grade,
            saved,
            feedback,
        } = &self.standing;
        let feedback = feedback.as_ref().map(|it| (&it.comment, it.page));
        Key::of(&(&self.mark.id, grade, saved, feedback, self.content)).to_string()
    }

    /// The part of it that a later reading does not show.
    pub fn dropped(&self, now: &Standing) -> Option<Text> {
        if !is_same_grade(self.content.grade, now.grade) {
            return Some(text!(
                "Moodle did not take the grade. It may be locked or overridden in the gradebook, or come from a rubric.",
                "Moodle nu a primit nota. Poate este blocată sau modificată în catalog, ori vine dintr-o grilă de evaluare."
            ));
        }
        match &now.feedback {
            Some(feedback) if !self.has_comment_in(feedback) => Some(text!(
                "Moodle did not take the comment.",
                "Moodle nu a primit comentariul."
            )),
            Some(feedback) if !self.has_page_in(feedback) => Some(text!(
                "Moodle did not take the student's page.",
                "Moodle nu a primit pagina elevului."
            )),
            _ => None,
        }
    }

    pub fn is_only_of_the_page(&self) -> bool {
        let feedback = self.standing.feedback.as_ref();
        is_same_grade(self.content.grade, self.standing.grade)
            && feedback.is_some_and(|it| self.has_comment_in(it))
    }

    /// Where Moodle does not show everything, the last request must have been this very one, and arrived.
    fn is_in_place(&self, sent: &[&Entry]) -> bool {
        let has_arrived = |it: &Entry| it.confirmed.is_some() || it.before != self.standing.saved;
        let last_page = sent
            .iter()
            .rfind(|it| has_arrived(it))
            .map(|it| it.content.page);
        let is_known = match self.standing.feedback {
            Some(_) => last_page.is_none_or(|it| it == self.content.page),
            None => {
                !self.has_feedback()
                    || sent
                        .last()
                        .is_some_and(|it| it.content == self.content && has_arrived(it))
            }
        };
        is_known && self.dropped(&self.standing).is_none()
    }

    fn has_feedback(&self) -> bool {
        self.content.comment.is_some() || self.content.page.is_some()
    }

    fn has_comment_in(&self, feedback: &Feedback) -> bool {
        let old = feedback.comment.block.as_deref().map(words_of);
        self.content.comment.is_none() || old == self.content.comment
    }

    fn has_page_in(&self, feedback: &Feedback) -> bool {
        self.content
            .page
            .is_none_or(|it| Some(it.size) == feedback.page)
    }

    fn typed_grade(&self, sent: &[&Entry], grades: &Grades) -> Option<Text> {
        let old = self.standing.grade?;
        let is_old = |it: &Content| it.grade.is_some() && is_same_grade(it.grade, Some(old));
        if is_same_grade(self.content.grade, Some(old)) || sent.iter().any(|it| is_old(&it.content))
        {
            return None;
        }
        let Text { en, ro } = grades.label(old);
        Some(text!(
            "Moodle has the grade {en}, which cairn did not send from this computer. It would be replaced.",
            "În Moodle este nota {ro}, pe care cairn nu a trimis-o de pe acest calculator. Ar fi înlocuită."
        ))
    }

    fn edited_feedback(&self, feedback: &Feedback, sent: &[&Entry]) -> Vec<Text> {
        let mut losses = Vec::new();
        if let Some(old) = feedback.comment.block.as_deref().map(words_of)
            && !self.has_comment_in(feedback)
            && !sent.iter().any(|it| it.content.comment == Some(old))
        {
            losses.push(text!(
                "cairn's part of the comment was edited in Moodle, or sent from another computer. It would be replaced.",
                "Partea lui cairn din comentariu a fost modificată în Moodle sau trimisă de pe alt calculator. Ar fi înlocuită."
            ));
        }
        let was_sent = |size: u64| {
            sent.iter()
                .any(|it| it.content.page.is_some_and(|it| it.size == size))
        };
        if !self.has_page_in(feedback) && feedback.page.is_some_and(|size| !was_sent(size)) {
            losses.push(text!(
                "The file {PAGE} in Moodle was not sent from this computer. It would be replaced.",
                "Fișierul {PAGE} din Moodle nu a fost trimis de pe acest calculator. Ar fi înlocuit."
            ));
        }
        losses
    }

    fn unseen_feedback(&self, sent: &[&Entry]) -> Option<Text> {
        let saved = self.standing.saved.filter(|_| self.has_feedback())?;
        let is_ours = sent.iter().any(|it| it.confirmed == Some(saved));
        (!is_ours).then(|| text!(
            "Somebody has marked this student in Moodle, which shows no comment or file until it is released. Any that is there would be replaced.",
            "Cineva a notat acest elev în Moodle, care nu arată comentariile și fișierele până la publicare. Cele care există ar fi înlocuite."
        ))
    }
}

fn words_of(block: &str) -> Key {
    Key::of(&comment::plain(block))
}

/// A mark with no grade leaves any that is there.
fn is_same_grade(new: Option<f64>, old: Option<f64>) -> bool {
    new.is_none_or(|new| old.is_some_and(|old| (old - new).abs() < SAME_GRADE))
}
