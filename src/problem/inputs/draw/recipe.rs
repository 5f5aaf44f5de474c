//! What sort of input to draw.

use super::dice::Dice;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub size: Size,
    /// Of single numbers.
    pub numbers: Numbers,
    /// Of lists, and of the characters of a text.
    pub fill: Fill,
    pub order: Order,
    pub graph: Graph,
    /// Each item keeps to the recipe. Otherwise some go their own way.
    pub is_pure: bool,
}

/// How long lists and texts are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// At most so much more than the least.
    Within(usize),
    /// A tenth of the greatest.
    Tenth,
    /// Of several sizes the first may be anything, which leaves most room for the others.
    Lopsided,
    Greatest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers {
    Lowest,
    Highest,
    /// At most so far from 0, or from the bound that is nearest to it.
    Within(u32),
    /// A bound, 0, or a neighbour of one.
    Edge,
    /// A prime, a power, a round number and the like.
    Special,
    /// Equal to an earlier one, or its multiple, or the sum of two, and the like.
    Related,
    AnyLength,
    Uniform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// Each value is drawn as a single one would be.
    Each,
    Uniform,
    Equal,
    /// Two or three values, over and over.
    Few,
    /// In the lowest or the highest tenth.
    Low,
    High,
    /// Small and below 0. In a text, words with single spaces.
    Negative,
    Consecutive,
    /// Only the first character or word that is allowed, or only the last. Numbers are as in `Each`.
    First,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    AsDrawn,
    Rising,
    Falling,
    Mirrored,
    /// Rising or mirrored, but for one place.
    AlmostRising,
    AlmostMirrored,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graph {
    Random,
    Path,
    Star,
    Binary,
    /// A path with short branches.
    Caterpillar,
}

impl Numbers {
    pub fn any(dice: &mut Dice) -> Self {
        use Numbers::*;
        *dice.among(&[
            Lowest,
            Highest,
            Within(3),
            Within(15),
            Within(15),
            Within(120),
            Edge,
            Edge,
            Special,
            Special,
            Special,
            Special,
            Related,
            Related,
            Related,
            AnyLength,
            Uniform,
            Uniform,
        ])
    }
}

impl Fill {
    pub fn any(dice: &mut Dice) -> Self {
        use Fill::*;
        *dice.among(&[
            Each,
            Each,
            Each,
            Each,
            Uniform,
            Equal,
            Few,
            Few,
            Low,
            High,
            Negative,
            Consecutive,
        ])
    }
}

impl Recipe {
    pub fn plain(seed: u64, size: Size, numbers: Numbers) -> Self {
        Self {
            seed,
            size,
            numbers,
            fill: Fill::Each,
            order: Order::AsDrawn,
            graph: Graph::Random,
            is_pure: true,
        }
    }

    /// For many lines, where there is no time to look for special numbers.
    pub fn quick(self) -> Self {
        let numbers = match self.numbers {
            Numbers::Special => Numbers::AnyLength,
            other => other,
        };
        Self {
            numbers,
            is_pure: true,
            ..self
        }
    }

    /// The least input, and the greatest with the lowest and with the highest values.
    pub fn extremes() -> impl Iterator<Item = Self> {
        [
            Self {
                fill: Fill::First,
                ..Self::plain(0, Size::Within(0), Numbers::Lowest)
            },
            Self {
                fill: Fill::Last,
                ..Self::plain(0, Size::Greatest, Numbers::Highest)
            },
            Self::plain(0, Size::Greatest, Numbers::Lowest),
        ]
        .into_iter()
    }

    /// Whether it puts every item at its least, or every item at its greatest.
    pub fn is_extreme(&self) -> bool {
        matches!(self.fill, Fill::First | Fill::Last)
    }

    /// Such as a teacher would type.
    pub fn ordinary() -> impl Iterator<Item = Self> {
        let numbers = [Numbers::Within(20), Numbers::AnyLength, Numbers::Uniform];
        (1..)
            .zip(numbers.into_iter().cycle())
            .map(|(seed, numbers)| Self {
                fill: if numbers == Numbers::Uniform {
                    Fill::Uniform
                } else {
                    Fill::Each
                },
                ..Self::plain(seed, Size::Within(3 + 2 * seed as usize), numbers)
            })
    }

    /// Endless. The greatest size is among them only if `reaches_greatest`.
    pub fn varied(seed: u64, reaches_greatest: bool) -> impl Iterator<Item = Self> {
        use Order::*;
        let mut dice = Dice::new(seed);
        let extremes = Self::extremes().take(if reaches_greatest { 3 } else { 1 });
        extremes.chain(std::iter::repeat_with(move || Self {
            seed: dice.seed(),
            size: match reaches_greatest && dice.one_in(8) {
                true => Size::Greatest,
                false => Size::Within(*dice.among(&[0, 2, 4, 4, 7, 7, 12, 12, 30])),
            },
            numbers: Numbers::any(&mut dice),
            fill: Fill::any(&mut dice),
            order: *dice.among(&[
                AsDrawn,
                AsDrawn,
                AsDrawn,
                AsDrawn,
                Rising,
                Falling,
                Mirrored,
                AlmostRising,
                AlmostMirrored,
            ]),
            graph: *dice.among(&[
                Graph::Random,
                Graph::Random,
                Graph::Path,
                Graph::Star,
                Graph::Binary,
                Graph::Caterpillar,
            ]),
            is_pure: dice.one_in(3),
        }))
    }

    /// The most needed first.
    pub fn large(seed: u64) -> impl Iterator<Item = Self> {
        let mut dice = Dice::new(seed);
        let table = [
            (
                Size::Greatest,
                Numbers::Uniform,
                Fill::Uniform,
                Order::AsDrawn,
                Graph::Random,
            ),
            (
                Size::Greatest,
                Numbers::Highest,
                Fill::Last,
                Order::AsDrawn,
                Graph::Path,
            ),
            (
                Size::Greatest,
                Numbers::Lowest,
                Fill::Low,
                Order::Falling,
                Graph::Star,
            ),
            (
                Size::Greatest,
                Numbers::Related,
                Fill::High,
                Order::Rising,
                Graph::Caterpillar,
            ),
            (
                Size::Tenth,
                Numbers::AnyLength,
                Fill::Each,
                Order::AsDrawn,
                Graph::Random,
            ),
            (
                Size::Lopsided,
                Numbers::Related,
                Fill::Few,
                Order::Mirrored,
                Graph::Binary,
            ),
            (
                Size::Within(1000),
                Numbers::Uniform,
                Fill::Uniform,
                Order::AsDrawn,
                Graph::Path,
            ),
            (
                Size::Lopsided,
                Numbers::AnyLength,
                Fill::Negative,
                Order::AlmostMirrored,
                Graph::Random,
            ),
        ];
        table
            .into_iter()
            .map(move |(size, numbers, fill, order, graph)| Self {
                fill,
                order,
                graph,
                ..Self::plain(dice.seed(), size, numbers)
            })
    }
}
