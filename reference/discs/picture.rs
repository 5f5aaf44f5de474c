//! Draws the table to scale. A character is taken to be twice as tall as it is wide.

use super::board::{Board, Point};
use crate::model::{Text, text};

const MOST_COLUMNS: i64 = 64;
const MOST_ROWS: i64 = 20;

pub fn draw(board: &Board) -> Text {
    let Board {
        width,
        height,
        radius,
        ..
    } = *board;
    let across = 1 + ((width - 1) / MOST_COLUMNS).max((height - 1) / (2 * MOST_ROWS));
    let up = 2 * across;
    let cell = |column: i64, row: i64| {
        let (x, y) = (column * across, row * up);
        let has_room = |y| {
            let next = board.free.partition_point(|&free| free < Point { x, y });
            (board.free.get(next)).is_some_and(|free| free.y == y && free.x < x + across)
        };
        let covers = |disc: &Point| disc.is_within(radius, Point { x, y });
        match board.discs.iter().position(covers) {
            _ if (y..y + up).any(has_room) => '.',
            Some(turn) if turn % 2 == 0 => 'O',
            Some(_) => '#',
            None => ' ',
        }
    };
    let columns = width / across + 1;
    let edge = format!("    +{}+\n", "-".repeat(columns as usize));
    let mut lines = edge.clone();
    for row in (0..=height / up).rev() {
        let cells: String = (0..columns).map(|column| cell(column, row)).collect();
        lines += &format!("{:>3} |{cells}|\n", row * up);
    }
    lines += &edge;
    lines += "     ";
    for column in (0..columns).step_by(5) {
        lines += &format!("{:<5}", column * across);
    }
    let lines = lines.trim_end();
    text!(
        "{lines}\nRadius {radius}. O first player, # second player, . room for a centre",
        "{lines}\nRaza {radius}. O primul jucător, # al doilea, . loc pentru un centru",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_of_table_fits_a_terminal() {
        for (width, height) in [
            (10, 10),
            (64, 40),
            (200, 10),
            (10, 200),
            (192, 120),
            (200, 200),
        ] {
            let picture = draw(&Board::empty(width, height, 5)).ro;
            assert!(picture.lines().count() <= 25, "{picture}");
            assert!(picture.lines().all(|line| line.chars().count() <= 76));
        }
    }
}
