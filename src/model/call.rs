//! Why a call of a student's function gave no value.

use serde::{Deserialize, Serialize};

use super::{Text, text};

/// It holds nothing of a test but the function's name and its number of arguments. The names are stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallFault {
    pub function: String,
    pub misfit: Misfit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Misfit {
    Missing,
    /// It does not take so many.
    Arguments(usize),
    /// The parameter at this position, from 1, cannot hold its argument.
    Parameter(usize),
    /// It returns something that is no number, string or list.
    Result,
    /// It prints its result in place of returning it.
    Printed,
    /// It ends the whole program.
    Exited,
}

impl CallFault {
    /// A clause with no capital and no full stop.
    pub fn message(&self) -> Text {
        let name = &self.function;
        match self.misfit {
            Misfit::Missing => text!(
                "there is no function called `{name}`",
                "nu există nicio funcție numită `{name}`"
            ),
            Misfit::Arguments(1) => text!(
                "`{name}` does not take 1 argument",
                "`{name}` nu poate fi apelată cu 1 argument"
            ),
            Misfit::Arguments(count) => text!(
                "`{name}` does not take {count} arguments",
                "`{name}` nu poate fi apelată cu {count} argumente"
            ),
            Misfit::Parameter(position) => text!(
                "parameter {position} of `{name}` has a type that cannot hold its value",
                "parametrul {position} al funcției `{name}` are un tip în care nu încape valoarea lui"
            ),
            Misfit::Result => text!(
                "`{name}` returns something that is not a number, a string or a list",
                "`{name}` returnează ceva ce nu este număr, șir de caractere sau listă"
            ),
            Misfit::Printed => text!(
                "`{name}` prints its result instead of returning it",
                "`{name}` își afișează rezultatul în loc să îl returneze"
            ),
            Misfit::Exited => text!(
                "`{name}` ends the program instead of returning a value",
                "`{name}` oprește programul în loc să returneze o valoare"
            ),
        }
    }
}
