//! Draws what one item has on one line, so that it meets the item's conditions.

use std::collections::HashSet;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::numbers::Source;
use super::recipe::{Fill, Numbers, Order, Size};
use super::texts::Alphabet;
use super::{Drawing, Refusal, lists};
use crate::problem::inputs::scope::Interval;
use crate::problem::inputs::shape::{Item, ItemId, Kind};
use crate::problem::inputs::values::{Cell, Value};

/// A value that fails a condition gives way to one at most so far off, or else to one of so many others.
const NEIGHBOURS: usize = 50;
const REDRAWS: usize = 30;
/// The first attempts stay next to the recipe's numbers.
const NUDGES: usize = 6;
/// A sketch draws only so much of a text.
const SKETCHED_LENGTH: usize = 1 << 16;

/// At most so many bytes for a number and its space.
pub fn width(interval: &Interval) -> usize {
    interval.low.bit_len().max(interval.high.bit_len()) * 3 / 10 + 3
}

impl<'a> Drawing<'a> {
    fn item(&self, id: ItemId) -> &'a Item {
        &self.scope.shape.items[id]
    }

    fn line_of(&self, id: ItemId) -> usize {
        self.scope.shape.lines[self.item(id).line].number
    }

    /// It blames the item's last condition, or else its own line.
    fn unmet(&self, id: ItemId) -> Refusal {
        let line = self.item(id).conditions.last().map(|it| it.line);
        Refusal::Unmet {
            line: line.unwrap_or(self.line_of(id)),
        }
    }

    pub(super) fn cell(&mut self, id: ItemId, wanted: Option<IBig>) -> Result<Cell, Refusal> {
        let (item, line) = (self.item(id), self.line_of(id));
        let count = item
            .count
            .as_ref()
            .map(|it| self.count(it, line))
            .transpose()?;
        if count == Some(0) {
            self.charge(1, 1, line)?;
            return Ok(Cell::List(Vec::new()));
        }
        let interval = match &item.kind {
            Kind::Choice(words) => Interval::of_positions(words.len()),
            _ => self.scope.allowed(id).ok_or_else(|| self.unmet(id))?,
        };
        let bytes_each = match &item.kind {
            Kind::Number { .. } => width(&interval),
            Kind::Choice(words) => words.iter().map(String::len).max().unwrap_or(0) + 1,
            // Their characters are counted once their lengths are known.
            Kind::Word(_) | Kind::Text(_) => 1,
        };
        let values = count.unwrap_or(1);
        self.charge(values, values.saturating_mul(bytes_each), line)?;
        let cell = match (&item.kind, count) {
            (Kind::Number { .. }, None) => self.number(id, &interval, wanted).map(Cell::One),
            (Kind::Number { .. }, Some(count)) => {
                self.numbers(id, &interval, count).map(Cell::List)
            }
            (_, None) => self
                .words(id, &interval, 1)?
                .and_then(|mut it| it.pop())
                .map(Cell::One),
            (_, Some(count)) => self.words(id, &interval, count)?.map(Cell::List),
        };
        self.intervals[id] = Some(interval);
        cell.ok_or_else(|| self.unmet(id))
    }

    fn is_wayward(&mut self) -> bool {
        (!self.recipe.is_pure || self.straying > NUDGES) && self.dice.one_in(2)
    }

    fn sort_of_number(&mut self) -> Numbers {
        match self.is_wayward() {
            true => Numbers::any(&mut self.dice),
            false => self.recipe.numbers,
        }
    }

    /// A count or a length.
    fn size(&mut self, id: ItemId, interval: &Interval) -> IBig {
        let span = interval.span();
        let items = &self.scope.shape.items;
        let is_first_of_several = || {
            !items[..id].iter().any(|it| it.is_size) && items[id + 1..].iter().any(|it| it.is_size)
        };
        let is_far = self.straying > NUDGES && self.dice.one_in(2);
        let offset = match self.recipe.size {
            Size::Within(reach) => {
                let reach = if is_far {
                    reach + self.straying.pow(2)
                } else {
                    reach
                };
                self.dice.number_up_to(&span.min(reach.into()))
            }
            _ if is_far => span >> self.dice.up_to(self.straying - NUDGES),
            Size::Tenth => span / 10,
            Size::Lopsided if is_first_of_several() => self.dice.of_any_length(&span),
            Size::Lopsided | Size::Greatest => span,
        };
        self.nudged(offset + &interval.low, interval)
    }

    /// After a failed attempt, maybe a little further from the bound that it is nearest to.
    fn nudged(&mut self, number: IBig, interval: &Interval) -> IBig {
        if self.straying == 0 || self.dice.one_in(2) {
            return number;
        }
        let step = 1 + self.dice.up_to((self.straying - 1).min(NUDGES));
        let is_low = &number - &interval.low <= &interval.high - &number;
        interval.nearest(if is_low { number + step } else { number - step })
    }

    fn number(&mut self, id: ItemId, interval: &Interval, wanted: Option<IBig>) -> Option<Value> {
        let wanted = match wanted {
            Some(wanted) => interval.nearest(wanted),
            None if self.item(id).is_size => self.size(id, interval),
            None => {
                let (sort, places) = (self.sort_of_number(), self.item(id).kind.places());
                let source = Source {
                    interval,
                    places,
                    earlier: &self.earlier_numbers,
                };
                let may_be_side = matches!(sort, Numbers::Within(_) | Numbers::Related)
                    && self.scope.shape.is_single(id);
                let side = may_be_side.then(|| source.third_side()).flatten();
                let number = side.unwrap_or_else(|| source.draw(sort, &mut self.dice));
                self.nudged(number, interval)
            }
        };
        let number = self.settled(id, interval, wanted)?;
        self.earlier_numbers.push(number.clone());
        Some(Value::Number(number))
    }

    fn allows(&mut self, id: ItemId, number: &IBig) -> bool {
        self.scope.set(id, Value::Number(number.clone())).is_none()
    }

    /// `wanted`, or another number if that fails a condition.
    fn settled(&mut self, id: ItemId, interval: &Interval, wanted: IBig) -> Option<IBig> {
        if self.allows(id, &wanted) {
            return Some(wanted);
        }
        let neighbours = (1..=NEIGHBOURS).flat_map(|step| [&wanted + step, &wanted - step]);
        if let Some(near) = neighbours
            .filter(|it| interval.contains(it))
            .find(|it| self.allows(id, it))
        {
            return Some(near);
        }
        let source = Source {
            interval,
            places: self.item(id).kind.places(),
            earlier: &[],
        };
        for _ in 0..REDRAWS {
            let other = source.draw(Numbers::any(&mut self.dice), &mut self.dice);
            if self.allows(id, &other) {
                return Some(other);
            }
        }
        None
    }

    pub(super) fn list_of_numbers(
        &mut self,
        id: ItemId,
        interval: &Interval,
        count: usize,
    ) -> Vec<IBig> {
        let (sort, places) = (self.sort_of_number(), self.item(id).kind.places());
        let fill = if self.is_wayward() {
            Fill::any(&mut self.dice)
        } else {
            self.recipe.fill
        };
        let source = Source {
            interval,
            places,
            earlier: &self.earlier_numbers,
        };
        let numbers = lists::numbers(&source, count, sort, fill, &mut self.dice);
        // A later number may be sought in the list, or be the sum of two of it.
        if let (Some(first), Some(last)) = (numbers.first(), numbers.last()) {
            let ends = [numbers.iter().min(), numbers.iter().max()]
                .into_iter()
                .flatten();
            let some = [first, last, self.dice.among(&numbers)]
                .into_iter()
                .chain(ends);
            self.earlier_numbers.extend(some.cloned());
        }
        numbers
    }

    fn numbers(&mut self, id: ItemId, interval: &Interval, count: usize) -> Option<Vec<Value>> {
        let item = self.item(id);
        if item.is_distinct && interval.span() < IBig::from(count - 1) {
            return None;
        }
        let mut numbers = self.list_of_numbers(id, interval, self.sketched(count));
        if !item.conditions.is_empty() {
            numbers = numbers
                .into_iter()
                .map(|it| self.settled(id, interval, it))
                .collect::<Option<_>>()?;
        }
        if item.is_distinct {
            lists::spread(&mut numbers, interval, &mut |it| self.allows(id, it))?;
            self.dice.shuffle(&mut numbers);
        }
        lists::arrange(
            &mut numbers,
            self.order_of(item),
            lists::sort_numbers,
            &mut self.dice,
        );
        Some(numbers.into_iter().map(Value::Number).collect())
    }

    fn sketched(&self, count: usize) -> usize {
        if self.is_sketch { 1 } else { count }
    }

    fn order_of(&self, list: &Item) -> Order {
        match self.recipe.order {
            _ if list.is_sorted => Order::Rising,
            Order::Mirrored | Order::AlmostMirrored if list.is_distinct => Order::AsDrawn,
            order => order,
        }
    }

    /// Words, texts or choices. `lengths` are positions among the words of a choice.
    fn words(
        &mut self,
        id: ItemId,
        lengths: &Interval,
        count: usize,
    ) -> Result<Option<Vec<Value>>, Refusal> {
        let item = self.item(id);
        let alphabet = match &item.kind {
            Kind::Word(it) | Kind::Text(it) => Some(Alphabet::new(&it.alphabet)),
            _ => None,
        };
        let (mut words, mut taken) = (Vec::new(), HashSet::new());
        let (drawn, mut failures) = (self.sketched(count), 0);
        while words.len() < drawn {
            let word = match (&alphabet, &item.kind) {
                (Some(alphabet), _) => self.text(id, alphabet, lengths, count / drawn, failures)?,
                (None, Kind::Choice(choices)) => match (self.recipe.fill, failures) {
                    (Fill::First, 0) => choices[0].clone(),
                    (Fill::Last, 0) => choices[choices.len() - 1].clone(),
                    _ => self.dice.among(choices).clone(),
                },
                (None, _) => return Ok(None),
            };
            let value = Value::Text(word);
            if self.scope.set(id, value.clone()).is_none()
                && (!item.is_distinct || taken.insert(value.clone()))
            {
                words.push(value);
                failures = 0;
            } else if failures > REDRAWS * (1 + usize::from(item.is_distinct) * 10) {
                return Ok(None);
            } else {
                failures += 1;
            }
        }
        lists::arrange(
            &mut words,
            self.order_of(item),
            |it| it.sort_unstable(),
            &mut self.dice,
        );
        Ok(Some(words))
    }

    /// It stands for `copies` texts, and is drawn after so many `failures` in a row.
    fn text(
        &mut self,
        id: ItemId,
        alphabet: &Alphabet,
        lengths: &Interval,
        copies: usize,
        failures: usize,
    ) -> Result<String, Refusal> {
        let length = match failures {
            0 => self.size(id, lengths),
            _ => lengths.nearest(self.size(id, lengths) + self.dice.up_to(failures)),
        };
        let mut length = usize::try_from(length).unwrap_or(usize::MAX);
        if failures == 0 {
            self.charge(0, length.saturating_mul(copies), self.line_of(id))?;
        }
        if self.is_sketch && !self.item(id).is_size {
            length = length.min(SKETCHED_LENGTH);
        }
        if failures > 0 {
            return Ok(alphabet.draw(length, Fill::Uniform, Order::AsDrawn, &mut self.dice));
        }
        let is_related = self.recipe.numbers == Numbers::Related
            || (!self.recipe.is_pure && self.dice.one_in(3));
        let model = self
            .earlier_text
            .as_ref()
            .filter(|_| is_related && !self.item(id).is_size);
        let related = model.map(|it| alphabet.like(it, &mut self.dice));
        let text = match related.filter(|it| lengths.contains(&it.chars().count().into())) {
            Some(related) if related.len() <= 2 * length + 30 => related,
            _ => alphabet.draw(length, self.recipe.fill, self.recipe.order, &mut self.dice),
        };
        if self.earlier_text.is_none() || self.dice.one_in(2) {
            self.earlier_text = Some(text.clone());
        }
        Ok(text)
    }
}
