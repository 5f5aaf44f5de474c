//! Finds the lines that all the inputs have in common, and the numbers that count other things.
//!
//! The search goes through all the inputs at once. At each point it tries the most telling reading
//! first, such as "n lines", and takes it back if the rest of some input then does not fit.

use super::values::is_number;

/// More lines or items than this are written as a repetition.
const MOST_LISTED: usize = 6;
const MOST_LINES: usize = 12;
/// How many items may stand before an array, on its line.
const MOST_BEFORE_ARRAY: usize = 2;
/// How many readings are tried before the search gives up.
const MOST_TRIES: usize = 300;

/// A line of one input that is not blank.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Which of the inputs it is in.
    pub input: usize,
    pub text: &'a str,
    pub width: usize,
}

/// A single item of the description.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Fixed(usize),
    Value(Place),
    /// As the edges of a tree are.
    OneLess(Place),
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// This many single items, and perhaps an array after them.
    Items {
        singles: usize,
        array: Option<Count>,
    },
    Text,
}

/// A line of the description, with the rows that it stands for.
pub struct Line<'a> {
    /// `None` if it comes once.
    pub repeats: Option<Count>,
    pub shape: Shape,
    pub rows: Vec<Row<'a>>,
}

/// A count that an earlier line gives.
struct KnownCount {
    count: Count,
    by_input: Vec<usize>,
}

struct Search<'a> {
    lines: Vec<Line<'a>>,
    tries: usize,
}

/// For each input, the rows that no line stands for yet.
type Unread<'r, 'a> = Vec<&'r [Row<'a>]>;

pub fn find<'a>(inputs: &[&'a str]) -> Option<Vec<Line<'a>>> {
    let rows = inputs.iter().enumerate();
    let rows = Vec::from_iter(rows.map(|(input, text)| rows_of(input, text)));
    let mut search = Search {
        lines: Vec::new(),
        tries: 0,
    };
    let is_found = search.complete(&rows.iter().map(Vec::as_slice).collect());
    (is_found && !search.lines.is_empty()).then_some(search.lines)
}

fn rows_of(input: usize, text: &str) -> Vec<Row<'_>> {
    let rows = text.lines().map(|line| Row {
        input,
        text: line.trim_ascii(),
        width: line.split_ascii_whitespace().count(),
    });
    rows.filter(|row| row.width > 0).collect()
}

impl<'a> Row<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split_ascii_whitespace()
    }

    pub fn count_at(&self, column: usize) -> Option<usize> {
        self.words().nth(column)?.parse().ok()
    }
}

impl Count {
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Fixed(_) => None,
            Self::Value(place) | Self::OneLess(place) => Some(place),
        }
    }
}

impl Line<'_> {
    pub fn singles(&self) -> usize {
        match self.shape {
            Shape::Items { singles, .. } => singles,
            Shape::Text => 0,
        }
    }

    pub fn array(&self) -> Option<Count> {
        match self.shape {
            Shape::Items { array, .. } => array,
            Shape::Text => None,
        }
    }
}

impl<'a> Search<'a> {
    /// Adds lines for all that is unread. If it cannot, it leaves the lines as they were.
    fn complete(&mut self, unread: &Unread<'_, 'a>) -> bool {
        if unread.iter().all(|rows| rows.is_empty()) {
            return true;
        }
        if self.lines.len() == MOST_LINES {
            return false;
        }
        let counts = self.known_counts();
        let once = vec![1; unread.len()];
        for known in counts.iter().filter(|it| it.is_telling()) {
            if self.try_line(unread, Some(known.count), &known.by_input, &counts) {
                return true;
            }
        }
        let left = unread[0].len();
        if left > MOST_LISTED && unread.iter().all(|rows| rows.len() == left) {
            let all = vec![left; unread.len()];
            if is_alike(unread) && self.try_line(unread, Some(Count::Fixed(left)), &all, &counts) {
                return true;
            }
        }
        // An array of no values leaves no row.
        for known in counts.iter().filter(|it| it.by_input.contains(&0)) {
            if self.try_array_or_nothing(unread, known) {
                return true;
            }
        }
        self.try_line(unread, None, &once, &counts)
    }

    /// `taken` says how many rows of each input the line stands for.
    fn try_line(
        &mut self,
        unread: &Unread<'_, 'a>,
        repeats: Option<Count>,
        taken: &[usize],
        counts: &[KnownCount],
    ) -> bool {
        let Some(rows) = self.take(unread, taken) else {
            return false;
        };
        let Some(shape) = shape_of(&rows, self.lines.len(), counts) else {
            return false;
        };
        let line = Line {
            repeats,
            shape,
            rows,
        };
        self.go_on(line, unread, taken)
    }

    fn try_array_or_nothing(&mut self, unread: &Unread<'_, 'a>, length: &KnownCount) -> bool {
        let taken = Vec::from_iter(length.by_input.iter().map(|&it| it.min(1)));
        let Some(rows) = self.take(unread, &taken) else {
            return false;
        };
        if !length.is_telling() || !length.fits(&rows, 0) {
            return false;
        }
        let line = Line {
            repeats: None,
            shape: Shape::Items {
                singles: 0,
                array: Some(length.count),
            },
            rows,
        };
        self.go_on(line, unread, &taken)
    }

    /// `None` if an input has too few rows, or the search has gone on for long enough.
    fn take(&mut self, unread: &Unread<'_, 'a>, taken: &[usize]) -> Option<Vec<Row<'a>>> {
        let parts = unread.iter().zip(taken);
        let parts = parts.map(|(rows, &count)| rows.get(..count));
        let parts: Vec<&[Row]> = parts.collect::<Option<_>>()?;
        self.tries += 1;
        (self.tries <= MOST_TRIES).then(|| parts.concat())
    }

    fn go_on(&mut self, line: Line<'a>, unread: &Unread<'_, 'a>, taken: &[usize]) -> bool {
        let rest = unread.iter().zip(taken);
        self.lines.push(line);
        let is_complete = self.complete(&rest.map(|(rows, &count)| &rows[count..]).collect());
        if !is_complete {
            self.lines.pop();
        }
        is_complete
    }

    /// The likeliest first: those that count nothing yet, and exact ones before the others.
    fn known_counts(&self) -> Vec<KnownCount> {
        let (mut exact, mut one_less) = (Vec::new(), Vec::new());
        let lines = self.lines.iter().enumerate();
        for (number, line) in lines.filter(|(_, line)| line.repeats.is_none()) {
            for column in 0..line.singles() {
                let place = Place {
                    line: number,
                    column,
                };
                let values = line.rows.iter().map(|row| row.count_at(column));
                let Some(by_input) = values.collect::<Option<Vec<usize>>>() else {
                    continue;
                };
                if !by_input.contains(&0) {
                    one_less.push(KnownCount {
                        count: Count::OneLess(place),
                        by_input: by_input.iter().map(|it| it - 1).collect(),
                    });
                }
                exact.push(KnownCount {
                    count: Count::Value(place),
                    by_input,
                });
            }
        }
        exact.sort_by_key(|it| is_counting(&self.lines, it.count.place()));
        exact.extend(one_less);
        exact
    }
}

fn is_alike(unread: &Unread) -> bool {
    let mut widths = unread.iter().copied().flatten().map(|row| row.width);
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}

/// Whether the item at this place says how many lines or values there are.
pub fn is_counting(lines: &[Line], place: Option<Place>) -> bool {
    let counts = lines.iter().flat_map(|line| [line.repeats, line.array()]);
    counts.flatten().any(|count| count.place() == place)
}

impl KnownCount {
    /// A count that is never above 1 fits by chance too easily, and so does one that is one less.
    fn is_telling(&self) -> bool {
        let varies = self.by_input.iter().any(|&it| it != self.by_input[0]);
        let least = match self.count {
            Count::OneLess(_) if !varies => 4,
            _ => 2,
        };
        self.by_input.iter().any(|&it| it >= least)
    }

    fn fits(&self, rows: &[Row], singles: usize) -> bool {
        let fits = |row: &Row| row.width.checked_sub(singles) == Some(self.by_input[row.input]);
        rows.iter().all(fits)
    }
}

/// `line` is the number that these rows' line would have.
fn shape_of(rows: &[Row], line: usize, counts: &[KnownCount]) -> Option<Shape> {
    let items = |singles, array| Some(Shape::Items { singles, array });
    let width = rows.first()?.width;
    let is_even = rows.iter().all(|row| row.width == width);
    let telling = || counts.iter().filter(|it| it.is_telling());
    if let Some(length) = telling().find(|it| it.fits(rows, 0)) {
        return items(0, Some(length.count));
    }
    if is_even && width <= MOST_LISTED {
        return items(width, None);
    }
    for singles in 1..=MOST_BEFORE_ARRAY {
        let counts_the_rest = |&column: &usize| {
            let fits = |row: &Row| {
                let length = row.width.checked_sub(singles);
                length.is_some() && length == row.count_at(column)
            };
            rows.iter().all(fits)
        };
        if let Some(column) = (0..singles).find(counts_the_rest) {
            return items(singles, Some(Count::Value(Place { line, column })));
        }
        if let Some(length) = telling().find(|it| !is_even && it.fits(rows, singles)) {
            return items(singles, Some(length.count));
        }
    }
    // Numbers described as text would give tests that no solution can read.
    let has_text = |row: &Row| !row.words().all(is_number);
    if rows.iter().filter(|row| has_text(row)).count() * 2 > rows.len() {
        return Some(Shape::Text);
    }
    is_even.then_some(Shape::Items {
        singles: 0,
        array: Some(Count::Fixed(width)),
    })
}
