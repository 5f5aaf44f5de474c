//! Draws the characters of a word or a text.

use super::dice::Dice;
use super::lists::arrange;
use super::recipe::{Fill, Order};

const BRACKETS: [[char; 2]; 3] = [['(', ')'], ['[', ']'], ['{', '}']];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Small,
    Capital,
    Digit,
    Space,
    Sign,
}

impl Class {
    pub const ALL: [Self; 5] = [
        Self::Small,
        Self::Capital,
        Self::Digit,
        Self::Space,
        Self::Sign,
    ];

    /// By ASCII alone, which no release changes. Any other character counts as a small letter.
    pub fn of(character: char) -> Self {
        match character {
            'A'..='Z' => Self::Capital,
            '0'..='9' => Self::Digit,
            ' ' => Self::Space,
            _ if character.is_ascii_punctuation() => Self::Sign,
            _ => Self::Small,
        }
    }
}

pub struct Alphabet<'a> {
    all: &'a [char],
    visible: Vec<char>,
    /// None is empty.
    classes: Vec<Vec<char>>,
}

impl<'a> Alphabet<'a> {
    pub fn new(all: &'a [char]) -> Self {
        let members =
            |class| Vec::from_iter(all.iter().copied().filter(|it| Class::of(*it) == class));
        Self {
            all,
            visible: all.iter().copied().filter(|it| *it != ' ').collect(),
            classes: Class::ALL
                .into_iter()
                .map(members)
                .filter(|it| !it.is_empty())
                .collect(),
        }
    }

    fn has(&self, character: char) -> bool {
        self.all.binary_search(&character).is_ok()
    }

    pub fn draw(&self, length: usize, fill: Fill, order: Order, dice: &mut Dice) -> String {
        let mut characters = self.filled(length, fill, dice);
        arrange(&mut characters, order, |it| it.sort_unstable(), dice);
        if order != Order::AsDrawn && dice.one_in(3) {
            self.change_case(&mut characters, dice);
        }
        self.finished(characters, dice)
    }

    /// The same as `model`, or reversed, shuffled, a part of it, or with one change.
    pub fn like(&self, model: &str, dice: &mut Dice) -> String {
        let mut characters = Vec::from_iter(model.chars().filter(|it| self.has(*it)));
        let last = characters.len().saturating_sub(1);
        match dice.up_to(7) {
            _ if characters.is_empty() => {}
            0 => characters.reverse(),
            1 => dice.shuffle(&mut characters),
            2 => characters[dice.up_to(last)] = *dice.among(self.all),
            3 => self.change_case(&mut characters, dice),
            4 => characters = characters.split_off(dice.up_to(last)),
            5 => characters.truncate(1 + dice.up_to(last)),
            6 => characters = vec![*dice.among(&characters)],
            _ => {}
        }
        self.finished(characters, dice)
    }

    fn filled(&self, length: usize, fill: Fill, dice: &mut Dice) -> Vec<char> {
        let from =
            |some: &[char], dice: &mut Dice| Vec::from_iter((0..length).map(|_| *dice.among(some)));
        let any = |dice: &mut Dice| {
            let class = dice.among(&self.classes);
            *dice.among(class)
        };
        match fill {
            Fill::Uniform => from(self.all, dice),
            Fill::Each => (0..length).map(|_| any(dice)).collect(),
            Fill::Equal => vec![*dice.among(&self.visible); length],
            Fill::First => vec![self.visible[0]; length],
            Fill::Last => vec![self.visible[self.visible.len() - 1]; length],
            Fill::Few => from(&[any(dice), any(dice), any(dice)], dice),
            Fill::Low => from(dice.among(&self.classes).as_slice(), dice),
            // The ends of `a-z` and its like, which a `<` in place of `<=` leaves out.
            Fill::High => {
                let ends = self.classes.iter().flat_map(|it| [it[0], it[it.len() - 1]]);
                from(&Vec::from_iter(ends), dice)
            }
            Fill::Consecutive => {
                let start = dice.up_to(self.all.len() - 1);
                self.all
                    .iter()
                    .copied()
                    .cycle()
                    .skip(start)
                    .take(length)
                    .collect()
            }
            Fill::Negative => self
                .balanced(length, dice)
                .unwrap_or_else(|| self.sentence(length, dice)),
        }
    }

    fn sentence(&self, length: usize, dice: &mut Dice) -> Vec<char> {
        let words = Vec::from_iter((0..6).map(|_| {
            let class = &self.classes[0];
            Vec::from_iter((0..=dice.up_to(4)).map(|_| *dice.among(class)))
        }));
        let mut characters = Vec::new();
        while characters.len() < length {
            characters.extend(dice.among(&words));
            if self.has(' ') {
                characters.push(' ');
            }
        }
        characters.truncate(length);
        characters
    }

    /// Brackets that match, as far as the length allows. `None` unless the alphabet is mostly brackets.
    fn balanced(&self, length: usize, dice: &mut Dice) -> Option<Vec<char>> {
        let pairs = Vec::from_iter(
            BRACKETS
                .into_iter()
                .filter(|it| self.has(it[0]) && self.has(it[1])),
        );
        (4 * pairs.len() >= self.all.len()).then_some(())?;
        let (mut characters, mut open) = (Vec::new(), Vec::new());
        for left in (1..=length).rev() {
            if open.is_empty() || (open.len() + 1 < left && dice.one_in(2)) {
                let [opening, closing] = *dice.among(&pairs);
                characters.push(opening);
                open.push(closing);
            } else {
                characters.extend(open.pop());
            }
        }
        Some(characters)
    }

    fn change_case(&self, characters: &mut [char], dice: &mut Dice) {
        for character in characters {
            let other = match Class::of(*character) {
                Class::Capital => character.to_ascii_lowercase(),
                _ => character.to_ascii_uppercase(),
            };
            if self.has(other) && dice.one_in(2) {
                *character = other;
            }
        }
    }

    /// With no space at either end.
    fn finished(&self, mut characters: Vec<char>, dice: &mut Dice) -> String {
        let stopper = *dice.among(&self.visible);
        for end in [0, characters.len().saturating_sub(1)] {
            if characters.get(end) == Some(&' ') {
                characters[end] = stopper;
            }
        }
        characters.into_iter().collect()
    }
}
