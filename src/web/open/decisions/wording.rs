//! Decisions, and the files that they choose, in the teacher's words.

use crate::base::names::squashed;
use crate::grading::adjustments::{Column, Decision, Pardon};
use crate::model::{Decimal, Doubt, Text, text};

/// Of a comment, where it only has to be recognised.
const LONGEST_EXCERPT: usize = 40;

/// A phrase, such as "80 points".
pub fn describe(decision: &Decision) -> Text {
    let (value, line) = (&decision.value, &decision.line);
    let number = Decimal(value.replace(',', "."));
    let (group, words) = (&decision.group, &decision.words);
    match decision.column {
        Column::Points if !group.is_empty() => text!("{group}: {number}", "{group}: {number:#}"),
        Column::Penalty if !group.is_empty() => {
            let cost = Decimal(number.0.trim_start_matches(['-', '−', '–']));
            let words = if words.is_empty() {
                String::new()
            } else {
                format!("{words}, ")
            };
            text!("{group}: {words}−{cost}", "{group}: {words}−{cost:#}")
        }
        Column::Points => text!("points set to {number}", "punctaj stabilit la {number:#}"),
        Column::Penalty => text!("a penalty of {number}", "o penalizare de {number:#}"),
        Column::File => text!(
            "{name} is graded",
            "contează {name}",
            name = file_name(value)
        ),
        Column::Comment if line.is_empty() => {
            text!("the comment “{value}”", "comentariul „{value}”")
        }
        Column::Comment => text!("on line {line}, “{value}”", "la linia {line}, „{value}”"),
        Column::Forgive => match Pardon::named(&squashed(value)) {
            Ok(Pardon::Slip) => text!("the slip is forgiven", "scăparea este iertată"),
            Ok(Pardon::Late) => text!("the lateness is forgiven", "întârzierea este iertată"),
            Ok(Pardon::Missing) => text!("excused from this assignment", "scutire de această temă"),
            Ok(Pardon::Rule) => text!(
                "the broken rule is forgiven",
                "încălcarea regulii este iertată"
            ),
            Err(_) => Text::verbatim(value),
        },
        Column::Reviewed => text!("left as it is", "lăsat așa").then(": ", question(value)),
        Column::Student | Column::Problem | Column::Line | Column::Group => Text::verbatim(value),
    }
}

/// With its student, and short enough for a button.
pub fn summary(decision: &Decision) -> Text {
    let mut short = decision.clone();
    if decision.column == Column::Comment && decision.value.chars().count() > LONGEST_EXCERPT {
        short.value = decision
            .value
            .chars()
            .take(LONGEST_EXCERPT)
            .chain(['…'])
            .collect();
    }
    match &*decision.student {
        "" => describe(&short),
        student => Text::verbatim(student).then(", ", describe(&short)),
    }
}

pub fn removal(decision: &Decision) -> Text {
    text!("removing a decision", "ștergerea unei hotărâri")
        .then(" (", summary(decision))
        .then("", Text::verbatim(")"))
}

/// What a kind of question on the review list is about.
fn question(kind: &str) -> Text {
    match &*kind.to_lowercase() {
        Doubt::ZERO => text!("the score of zero", "punctajul zero"),
        "roster" => text!("the worksheet", "foaia de notare"),
        "whole_class" => text!("what the whole class fails", "ce pică toată clasa"),
        "trial_code" => text!(
            "the trial code that was left out",
            "codul de probă lăsat deoparte"
        ),
        "same_answers" => text!("the one answer of all tests", "răspunsul unic al testelor"),
        "unread_file" => text!(
            "the problem's unread files",
            "fișierele necitite ale problemei"
        ),
        "solution" => text!("the solution's answer", "răspunsul soluției"),
        "owner" => text!("whose work it is", "a cui este lucrarea"),
        "layout" => text!("how the download was read", "cum a fost citită arhiva"),
        "choice" => text!("which program counts", "ce program contează"),
        "unused_file" => text!("a file that was not graded", "un fișier neevaluat"),
        "assumed_limit" => text!("an assumed limit", "o limită presupusă"),
        "near_limit" => text!("a time close to the limit", "un timp aproape de limită"),
        "draft" => text!("work that was not handed in", "o lucrare nepredată"),
        "slip" => text!("the slip", "scăparea"),
        "rule" => text!(
            "a rule that may be broken",
            "o regulă care poate fi încălcată"
        ),
        "late" => text!("the lateness", "întârzierea"),
        "typed_grade" => text!("the grade in the worksheet", "nota din foaia de notare"),
        "untidy_input" => text!("the untidy inputs", "intrările necurățate"),
        "typed_input" => text!(
            "the typed input in the answers",
            "datele tastate din răspunsuri"
        ),
        "number_rounding" => text!("the rounding of numbers", "rotunjirea numerelor"),
        "number_spelling" => text!("the spelling of numbers", "scrierea numerelor"),
        "letter_case" => text!("capital and small letters", "literele mari și mici"),
        "output_shape" => text!("the shape of the outputs", "forma rezultatelor"),
        other => Text::verbatim(other),
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's name, and if one of `rivals` has that name too, the folders that tell the two apart.
pub fn told_apart(path: &str, rivals: &[&str]) -> String {
    let name = file_name(path);
    let namesakes = Vec::from_iter(
        rivals
            .iter()
            .filter(|it| **it != path && file_name(it) == name),
    );
    if namesakes.is_empty() {
        return name.into();
    }
    let is_shared = |folder: &str| {
        namesakes
            .iter()
            .all(|it| it.split('/').any(|part| part == folder))
    };
    let own = Vec::from_iter(path.split('/').filter(|it| !is_shared(it)));
    if own.is_empty() {
        return path.into();
    }
    format!("{name} ({})", own.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_of_one_name_are_told_apart_by_what_differs() {
        let all = [
            "w/a.zip/Ana/g.c",
            "w/b.zip/Ana/g.c",
            "w/Ana/g.c",
            "w/b.zip/Ana/h.c",
        ];
        assert_eq!(
            all.map(|it| told_apart(it, &all)),
            ["g.c (a.zip)", "g.c (b.zip)", "w/Ana/g.c", "h.c"]
        );
    }
}
