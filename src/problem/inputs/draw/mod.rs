//! Makes an input from a [`Recipe`], item by item. Whatever it makes is valid.
//!
//! An item that is left with no value ends the attempt. Each later attempt strays further from the
//! recipe, until one gets through.

mod cells;
mod dice;
mod graphs;
mod lists;
mod numbers;
mod primes;
mod recipe;
mod survey;
mod texts;

use dashu_int::IBig;

use self::dice::Dice;
pub use self::numbers::exact_root;
pub use self::primes::is_prime;
pub use self::recipe::Recipe;
pub use self::survey::Survey;
pub use self::texts::Class;
use super::expression::Expression;
use super::scope::{Interval, Scope};
use super::shape::{ItemId, Kind, Line, Repeat, Shape};
use super::values::{Cell, Edge, Input, Row};

pub const MOST_BYTES: usize = 64 << 20;
pub const MOST_VALUES: usize = 5_000_000;
const ATTEMPTS: usize = 24;
/// For one of the lines that repeat.
const ROW_ATTEMPTS: usize = 60;
/// No further attempt is made once the failed ones have cost so many values.
const MOST_WASTED: usize = 200_000;

/// Each names a line of the description.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Unmet { line: usize },
    Huge { line: usize },
}

pub struct Drawn {
    pub input: Input,
    /// What each item's last number or length could have been.
    pub intervals: Vec<Option<Interval>>,
    /// See [`Recipe::is_extreme`].
    pub is_extreme: bool,
}

pub fn input(shape: &Shape, recipe: &Recipe) -> Option<Drawn> {
    attempts(shape, recipe, false).ok().map(|(drawn, _)| drawn)
}

/// About how many bytes the input would have. Of each list and of lines that repeat, only one is drawn.
fn sketch(shape: &Shape, recipe: &Recipe) -> Result<usize, Refusal> {
    attempts(shape, recipe, true).map(|(_, cost)| cost.bytes)
}

fn attempts(shape: &Shape, recipe: &Recipe, is_sketch: bool) -> Result<(Drawn, Cost), Refusal> {
    let mut dice = Dice::new(recipe.seed);
    let (mut furthest, mut wasted) = (0, 0);
    for attempt in 0..ATTEMPTS {
        let mut drawing = Drawing {
            scope: Scope::new(shape),
            recipe: *recipe,
            dice: Dice::new(dice.seed()),
            straying: attempt,
            is_sketch,
            copies: 1,
            cost: Cost::default(),
            earlier_numbers: Vec::new(),
            earlier_text: None,
            intervals: vec![None; shape.items.len()],
        };
        match shape.lines.iter().map(|line| drawing.rows(line)).collect() {
            Ok(rows) => {
                let drawn = Drawn {
                    input: Input(rows),
                    intervals: drawing.intervals,
                    is_extreme: recipe.is_extreme(),
                };
                return Ok((drawn, drawing.cost));
            }
            Err(Refusal::Unmet { line }) => furthest = furthest.max(line),
            Err(huge) => return Err(huge),
        }
        if !is_sketch {
            wasted += drawing.cost.made;
        }
        if wasted > MOST_WASTED && attempt > 1 {
            break;
        }
    }
    Err(Refusal::Unmet { line: furthest })
}

#[derive(Clone, Copy, Default)]
struct Cost {
    bytes: usize,
    values: usize,
    /// With those of rows that were drawn again.
    made: usize,
}

/// One attempt. `cells.rs` has its other half.
struct Drawing<'a> {
    scope: Scope<'a>,
    recipe: Recipe,
    dice: Dice,
    /// How many attempts have failed.
    straying: usize,
    is_sketch: bool,
    /// How many lines the one that is drawn stands for.
    copies: usize,
    cost: Cost,
    /// What later values may be related to.
    earlier_numbers: Vec<IBig>,
    earlier_text: Option<String>,
    intervals: Vec<Option<Interval>>,
}

impl Drawing<'_> {
    /// Counts values before they are made, so that no huge input ever is.
    fn charge(&mut self, values: usize, bytes: usize, line: usize) -> Result<(), Refusal> {
        let values = values.saturating_mul(self.copies);
        let cost = &mut self.cost;
        cost.values = cost.values.saturating_add(values);
        cost.made = cost.made.saturating_add(values);
        cost.bytes = cost.bytes.saturating_add(bytes.saturating_mul(self.copies));
        match cost.values > MOST_VALUES || cost.bytes > MOST_BYTES {
            true => Err(Refusal::Huge { line }),
            false => Ok(()),
        }
    }

    fn count(&self, count: &Expression, line: usize) -> Result<usize, Refusal> {
        self.scope.count(count).ok_or(Refusal::Unmet { line })
    }

    fn rows(&mut self, line: &Line) -> Result<Vec<Row>, Refusal> {
        let Some(count) = line.repeat.count() else {
            let cells = line
                .items
                .clone()
                .map(|item| self.cell(item, None))
                .collect::<Result<_, _>>()?;
            return Ok(vec![Row { edge: None, cells }]);
        };
        let mut count = self.count(count, line.number)?;
        if count > MOST_VALUES {
            return Err(Refusal::Huge { line: line.number });
        }
        let mut edges = self.edges(line, count)?.into_iter();
        if self.is_sketch && count > 0 {
            (self.copies, count) = (count, 1);
        }
        let mut columns = Vec::from_iter(
            line.items
                .clone()
                .map(|item| self.column(item, count).into_iter()),
        );
        let (recipe, mut rows) = (self.recipe, Vec::with_capacity(count));
        if count > lists::MOST_SPECIAL {
            self.recipe = recipe.quick();
        }
        for _ in 0..count {
            let cells = self.repeated_cells(line, &mut columns)?;
            rows.push(Row {
                edge: edges.next(),
                cells,
            });
        }
        (self.recipe, self.copies) = (recipe, 1);
        Ok(rows)
    }

    fn edges(&mut self, line: &Line, count: usize) -> Result<Vec<Edge>, Refusal> {
        let Repeat::Edges {
            vertices,
            is_connected,
            ..
        } = &line.repeat
        else {
            return Ok(Vec::new());
        };
        let vertices = self.count(vertices, line.number)?;
        if !graphs::exists(vertices, count, *is_connected) {
            return Err(Refusal::Unmet { line: line.number });
        }
        self.charge(
            2 * count,
            2 * count * (vertices.to_string().len() + 1),
            line.number,
        )?;
        Ok(match self.is_sketch {
            true => Vec::new(),
            false => graphs::edges(
                vertices,
                count,
                *is_connected,
                self.recipe.graph,
                &mut self.dice,
            ),
        })
    }

    /// The numbers of an item down its lines, drawn as a list. Empty if it depends on its own line.
    fn column(&mut self, id: ItemId, count: usize) -> Vec<IBig> {
        let shape = self.scope.shape;
        let item = &shape.items[id];
        let Kind::Number { bounds, .. } = &item.kind else {
            return Vec::new();
        };
        let in_conditions = item.conditions.iter().flat_map(|it| it.condition.items());
        let mut named = in_conditions
            .chain(bounds.low.items())
            .chain(bounds.high.items());
        if item.count.is_some() || item.is_size || named.any(|it| it != id && !shape.is_single(it))
        {
            return Vec::new();
        }
        match self.scope.allowed(id) {
            Some(interval) if count.saturating_mul(cells::width(&interval)) <= MOST_BYTES => {
                let mut numbers = self.list_of_numbers(id, &interval, count);
                lists::arrange(
                    &mut numbers,
                    self.recipe.order,
                    lists::sort_numbers,
                    &mut self.dice,
                );
                numbers
            }
            _ => Vec::new(),
        }
    }

    fn repeated_cells(
        &mut self,
        line: &Line,
        columns: &mut [std::vec::IntoIter<IBig>],
    ) -> Result<Vec<Cell>, Refusal> {
        let (straying, known, cost) = (self.straying, self.earlier_numbers.len(), self.cost);
        let mut outcome = Err(Refusal::Unmet { line: line.number });
        for attempt in 0..ROW_ATTEMPTS {
            self.straying = attempt;
            let items = line.items.clone().zip(columns.iter_mut());
            let wanted = |column: &mut std::vec::IntoIter<IBig>| {
                (attempt == 0).then(|| column.next()).flatten()
            };
            outcome = items
                .map(|(item, column)| self.cell(item, wanted(column)))
                .collect();
            self.earlier_numbers.truncate(known);
            if !matches!(outcome, Err(Refusal::Unmet { .. })) {
                break;
            }
            self.cost = Cost {
                made: self.cost.made,
                ..cost
            };
        }
        self.straying = straying;
        outcome
    }
}
