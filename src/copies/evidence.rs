//! Says in words what a group of programs has in common.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::{SimilarPair, Source, program, views};
use crate::language::TokenKind;
use crate::model::{Text, text};

const QUOTED: usize = 3;
const LONGEST_QUOTE: usize = 40;
/// With fewer programs outside a group, nothing can be called rare.
const FEWEST_OTHERS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Clue<'a> {
    Name(&'a str),
    String(&'a str),
    Comment(&'a str),
    Spacing(&'a str),
    WrongOutput(u64),
}

fn clues<'a>(source: &'a Source) -> BTreeSet<Clue<'a>> {
    let mut clues =
        BTreeSet::from_iter(source.wrong_outputs.iter().copied().map(Clue::WrongOutput));
    let syntax = &source.language.syntax;
    let keywords = Vec::from_iter(syntax.keywords.split_whitespace());
    let is_keyword = |name: &str| keywords.iter().any(|it| syntax.equates(it, name));
    for token in views::tokens(source) {
        clues.insert(Clue::Spacing(token.gap));
        clues.extend(match (token.kind, token.inside.trim()) {
            (_, inside) if inside.len() < 3 => None,
            (TokenKind::Word, name) => (!is_keyword(name)).then_some(Clue::Name(name)),
            // Formats such as "%lld\n" say nothing.
            (_, inside) if inside.matches(char::is_alphabetic).count() < 6 => None,
            (TokenKind::Literal, inside) => Some(Clue::String(inside)),
            (TokenKind::Comment, inside) => Some(Clue::Comment(inside)),
            _ => None,
        });
    }
    clues
}

/// In lower case. A library's name, such as `endl`, is no sign of copying even if it is rare.
fn chosen_names(source: &Source) -> HashSet<String> {
    let text = program::text_of(source);
    let names = program::own_names(&program::parse(&text, source.language));
    names.into_iter().map(str::to_lowercase).collect()
}

pub fn on_short_problems() -> Text {
    text!(
        "Most of these programs are so short that likeness proves nothing. Short ones are named only if they are identical.",
        "Cele mai multe programe sunt atât de scurte încât asemănarea nu dovedește nimic. Cele scurte sunt numite doar dacă sunt identice.",
    )
}

pub struct Witness<'a> {
    sources: &'a [Source<'a>],
    /// How many programs have each.
    counts: HashMap<Clue<'a>, usize>,
}

impl<'a> Witness<'a> {
    pub fn new(sources: &'a [Source<'a>], starter: &'a [Source<'a>]) -> Self {
        let mut counts = HashMap::new();
        for clue in sources.iter().flat_map(clues) {
            *counts.entry(clue).or_default() += 1;
        }
        counts.extend(starter.iter().flat_map(clues).map(|it| (it, usize::MAX)));
        Self { sources, counts }
    }

    /// `identical` is the size of the largest set of members whose files are identical.
    pub fn sentences(
        &self,
        members: &[usize],
        closest: &SimilarPair,
        identical: usize,
    ) -> Vec<Text> {
        let mut sentences = vec![match identical {
            _ if identical == members.len() => {
                return vec![text!(
                    "The files are identical.",
                    "Fișierele sunt identice."
                )];
            }
            2.. => text!(
                "{identical} of the files are identical, and the others are alike.",
                "{identical} dintre fișiere sunt identice, iar celelalte seamănă."
            ),
            _ => text!(
                "Much of the code does the same things in the same way.",
                "O mare parte din cod face aceleași lucruri în același fel."
            ),
        }];
        if self.sources.len() < members.len() + FEWEST_OTHERS {
            return sentences;
        }
        let mut inside = HashMap::<Clue, usize>::new();
        for clue in members.iter().flat_map(|&at| clues(&self.sources[at])) {
            *inside.entry(clue).or_default() += 1;
        }
        let [a, b] = [closest.a, closest.b].map(|at| clues(&self.sources[at]));
        let mut rare = Vec::from_iter(
            a.intersection(&b)
                .filter(|it| inside.get(it) == self.counts.get(it)),
        );
        let chosen = chosen_names(&self.sources[closest.a]);
        rare.retain(|clue| match clue {
            Clue::Name(name) => chosen.contains(&name.to_lowercase()),
            _ => true,
        });
        let quotes = |pick: fn(&Clue<'a>) -> Option<&'a str>| {
            let mut found = Vec::from_iter(rare.iter().filter_map(|it| pick(it)));
            found.sort_by_key(|it| Reverse(it.len()));
            let first = found
                .iter()
                .take(QUOTED)
                .map(|it| it.lines().next().unwrap_or_default());
            let quoted = Vec::from_iter(first.map(|it| format!("“{it:.LONGEST_QUOTE$}”")));
            (!quoted.is_empty()).then(|| quoted.join(", "))
        };
        sentences.extend(
            quotes(|it| {
                if let Clue::Name(name) = it {
                    Some(name)
                } else {
                    None
                }
            })
            .map(|names| {
                text!(
                    "Names that nobody else has: {names}.",
                    "Nume pe care nu le mai are nimeni: {names}."
                )
            }),
        );
        sentences.extend(
            quotes(|it| {
                if let Clue::String(inside) | Clue::Comment(inside) = it {
                    Some(inside)
                } else {
                    None
                }
            })
            .map(|texts| {
                text!(
                    "Comments or strings that nobody else has: {texts}.",
                    "Comentarii sau șiruri pe care nu le mai are nimeni: {texts}."
                )
            }),
        );
        if rare.iter().any(|it| matches!(it, Clue::Spacing(_))) {
            sentences.push(text!(
                "They have spacing that nobody else has.",
                "Au o spațiere pe care nu o mai are nimeni."
            ));
        }
        if rare.iter().any(|it| matches!(it, Clue::WrongOutput(_))) {
            sentences.push(text!(
                "They give a wrong output that nobody else gives.",
                "Dau un răspuns greșit pe care nu îl mai dă nimeni."
            ));
        }
        sentences
    }
}
