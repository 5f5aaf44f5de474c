//! In Python the harness is a script of its own, which loads her file.

use super::{HARNESS, add_source};
use crate::language::Layout;
use crate::problem::calls::{Calls, Value};

const SCRIPT: &str = include_str!("harness/calls.py");

pub fn layout(calls: &Calls, mut own: Layout) -> Layout {
    let file = Value::Text(own.main().to_owned());
    let names = Value::List(calls.names.iter().cloned().map(Value::Text).collect());
    let script = format!("{SCRIPT}\n\nmain({file}, {names})\n");
    add_source(&mut own, format!("{HARNESS}_calls.py"), script);
    own
}
