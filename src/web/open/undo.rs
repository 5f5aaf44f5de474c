//! Undoes or redoes the change that a page names, and says what that was.

use anyhow::Result;
use axum::response::Response;

use super::{Context, address};
use crate::model::text;
use crate::workspace::Direction;

pub fn retrace(context: &Context, direction: Direction) -> Result<Response> {
    let about = context
        .workspace
        .retrace(direction, context.form.text("step"))?;
    let done = match direction {
        Direction::Undo => text!("Undone", "S-a anulat"),
        Direction::Redo => text!("Redone", "S-a refăcut"),
    };
    let page = context.sending_page();
    let is_of_a_problem = page.starts_with(&address::problem(""));
    let mut problems = context.workspace.problem_names().into_iter();
    let is_gone = is_of_a_problem && !problems.any(|it| address::problem(&it) == page);
    let page = if is_gone { address::PROBLEMS } else { page };
    Ok(context.go_and_tell(page, &[done.then(": ", about)]))
}
