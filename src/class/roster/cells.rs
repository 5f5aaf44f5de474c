//! Reads the cells that every kind of roster has.

use crate::base::decimal;
use crate::base::table::Line;

/// An id as the platform wrote it, before a spreadsheet took it for a number.
pub fn id(cell: &str) -> Option<String> {
    let id = match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if is_digits(whole) => whole,
        _ => cell.trim_start_matches('\''),
    };
    (!matches!(id, "" | "-")).then(|| id.into())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The top of a column's scale, and how the file writes numbers.
#[derive(Clone, Copy, Debug)]
pub struct Maximum {
    pub top: f64,
    pub decimal_comma: bool,
}

impl Maximum {
    pub fn read(cell: &str) -> Option<Self> {
        Some(Self {
            top: decimal::parse_cell(cell).filter(|&top| top > 0.0)?,
            decimal_comma: decimal::has_comma(cell),
        })
    }

    pub fn write(self, number: f64) -> String {
        let separator = if self.decimal_comma { "," } else { "." };
        number.to_string().replace('.', separator)
    }
}

/// Usernames and e-mail addresses, in lower case.
pub fn logins(row: &Line, columns: &[usize]) -> Vec<String> {
    let cells = columns.iter().map(|&at| row.cell(at).to_lowercase());
    cells
        .filter(|it| !matches!(it.as_str(), "" | "-"))
        .collect()
}
