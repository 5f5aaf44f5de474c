//! Reads how a legacy group is graded: `grading`, `grader_flags`, `on_reject` and `range`.

use anyhow::Result;

use super::data::Folder;
use crate::model::text;
use crate::problem::custom_grading::{Combination, DefaultGrader};
use crate::problem::formats::field::Field;

pub fn is_custom(folder: &Folder) -> Result<bool> {
    let Some(grading) = folder.settings.get("grading") else {
        return Ok(false);
    };
    match grading.text()? {
        "default" => Ok(false),
        "custom" => Ok(true),
        _ => Err(grading.fault(text!(
            "write default or custom",
            "scrieți default sau custom"
        ))),
    }
}

/// Whether the members after a rejected one still count. Early packages have other words for it.
pub fn continues(folder: &Folder) -> Result<bool> {
    let Some(choice) = folder.settings.get("on_reject") else {
        return Ok(false);
    };
    match choice.text()? {
        "continue" | "grade" => Ok(true),
        "break" | "first_error" => Ok(false),
        _ => Err(choice.fault(text!(
            "write break or continue",
            "scrieți break sau continue"
        ))),
    }
}

pub fn default_grader(flags: Option<&Field>) -> Result<DefaultGrader> {
    let mut grader = DefaultGrader::default();
    let Some(flags) = flags else {
        return Ok(grader);
    };
    for flag in flags.words()? {
        match flag.as_str() {
            "sum" => grader.combination = Combination::Sum,
            "avg" => grader.combination = Combination::Average,
            "min" => grader.combination = Combination::Min,
            "max" => grader.combination = Combination::Max,
            // `no_errors` is the early name of `worst_error`.
            "worst_error" | "no_errors" | "first_error" => {
                grader.always_accepts = false;
                grader.takes_first_error = flag == "first_error";
            }
            "always_accept" => grader.always_accepts = true,
            "accept_if_any_accepted" => grader.accepts_any = true,
            "ignore_sample" => {}
            _ => return Err(unsupported(flags, &flag)),
        }
    }
    Ok(grader)
}

pub fn unsupported(flags: &Field, flag: &str) -> anyhow::Error {
    flags.refusal(
        text!("`{flag}`", "`{flag}`"),
        text!("use sum, avg or min", "folosiți sum, avg sau min"),
    )
}

/// Only the top folder can.
pub fn ignores_sample(folder: &Folder) -> Result<bool> {
    let Some(flags) = folder.settings.get("grader_flags") else {
        return Ok(false);
    };
    Ok(folder.name.is_empty() && flags.words()?.iter().any(|flag| flag == "ignore_sample"))
}

/// Infinite if there is no range.
pub fn range_end(range: Option<&Field>) -> Result<f64> {
    let Some(range) = range else {
        return Ok(f64::INFINITY);
    };
    let ends = Vec::from_iter(range.words()?.iter().map(|end| end.parse::<f64>()));
    match ends[..] {
        [Ok(start), Ok(end)] if start <= end && end >= 0.0 => Ok(end),
        _ => Err(range.fault(text!(
            "give the least and the most points, such as `0 100`",
            "scrieți punctajul minim și pe cel maxim, de exemplu `0 100`"
        ))),
    }
}

/// The end of the range that applies to the folder, which has to have one.
pub fn bounded_range_end(folder: &Folder) -> Result<f64> {
    let most = range_end(folder.settings.get("range"))?;
    anyhow::ensure!(
        most.is_finite(),
        text!(
            "{shown}: cairn does not support unbounded scores; add a line such as `range: 0 \
             100` to its testdata.yaml",
            "{shown}: cairn nu acceptă punctaje nelimitate; adăugați în testdata.yaml o \
             linie precum `range: 0 100`",
            shown = folder.shown
        )
    );
    Ok(most)
}
