//! The cells of a class's table: one for each test, or for each few tests when room is short.

use std::ops::Range;

use anstyle::Style;

use crate::model::{SubmissionResult, TestResult, Verdict};
use crate::report::page::Line;
use crate::report::style::{self, FAINT, PLAIN};

pub struct Grid {
    /// Runs of tests, drawn with a space between them.
    blocks: Vec<Range<usize>>,
    pub tests_per_cell: usize,
}

impl Grid {
    /// The finest grid that fits in `room` columns. Groups are set apart if there is room for that.
    pub fn fit(groups: &[Range<usize>], room: usize) -> Self {
        let all = 0..groups.last().map_or(0, |last| last.end);
        let blocks = if 2 * groups.len() <= room + 1 {
            groups.to_vec()
        } else {
            vec![all.clone()]
        };
        let mut grid = Self {
            blocks,
            tests_per_cell: 1,
        };
        while grid.width() > room && grid.tests_per_cell < all.end {
            grid.tests_per_cell += 1;
        }
        grid
    }

    pub fn width(&self) -> usize {
        let with_gaps = self.blocks.iter().map(|block| self.cells_in(block) + 1);
        with_gaps.sum::<usize>().saturating_sub(1)
    }

    pub fn sets_groups_apart(&self) -> bool {
        self.blocks.len() > 1
    }

    /// Each group's number over its first cell, where the number fits.
    pub fn ruler(&self) -> Line {
        let mut ruler = String::new();
        for (block, number) in self.blocks.iter().zip(1..) {
            let cells = self.cells_in(block);
            let number = Some(number.to_string()).filter(|number| number.len() <= cells);
            ruler += &format!("{:─<cells$} ", number.unwrap_or_default());
        }
        Line::new(FAINT, ruler.trim_end())
    }

    /// A cell shows its first failed test, or else a borderline one.
    pub fn row(&self, result: &SubmissionResult) -> Line {
        self.draw(|tests| {
            let runs = result.tests.get(tests).unwrap_or_default().iter();
            let telling = runs.min_by_key(|run| match run.verdict {
                Verdict::Accepted => 2 - u8::from(run.borderline),
                _ => 0,
            });
            telling.map_or((PLAIN, ' '), |run| {
                (style::of_verdict(run.verdict), run.symbol())
            })
        })
    }

    /// Bars as high as the share of the programs that failed each cell, among those that ran.
    pub fn failure_bars(&self, results: &[&SubmissionResult]) -> Line {
        const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let failed =
            |run: &TestResult| !matches!(run.verdict, Verdict::Accepted | Verdict::NotJudged);
        self.draw(|tests| {
            let ran = results.iter().filter_map(|r| r.tests.get(tests.clone()));
            let failures = ran.clone().filter(|runs| runs.iter().any(failed)).count();
            (FAINT, BARS[(8 * failures).div_ceil(ran.count().max(1))])
        })
    }

    fn cells_in(&self, block: &Range<usize>) -> usize {
        block.len().div_ceil(self.tests_per_cell)
    }

    fn draw(&self, cell: impl Fn(Range<usize>) -> (Style, char)) -> Line {
        let mut cells = Vec::new();
        for block in &self.blocks {
            let starts = block.clone().step_by(self.tests_per_cell);
            cells.extend(
                starts.map(|start| cell(start..block.end.min(start + self.tests_per_cell))),
            );
            cells.push((PLAIN, ' '));
        }
        cells.pop();
        cells
            .chunk_by(|a, b| a.0 == b.0)
            .fold(Line::default(), |line, run| {
                line.and(run[0].0, run.iter().map(|cell| cell.1).collect::<String>())
            })
    }
}
