//! Perfect play on the divisors of (pq)^k, which form a square bar of chocolate with N in a corner.
//!
//! Mirroring wins the whole square, but no rule is known for the shapes that other moves leave. So
//! all of them, 2.7 million for k = 11, are sieved once, from the smallest up: a shape loses unless
//! one bite turns it into a shape that loses.
//!
//! A shape is coded as its outline. From the lowest bit up, a 1 is a row, shortest first, and a 0
//! makes the rows that follow one longer. A bite always makes the code smaller.

use std::sync::OnceLock;

use super::factors::factor;

/// 6^11 is the last such power within the limit on N.
const LONGEST_SIDE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    p: u64,
    q: u64,
    side: u32,
}

impl Square {
    pub fn of(n: u64) -> Option<Self> {
        match factor(n)[..] {
            [(p, k), (q, other)] if k == other && (k as usize) < LONGEST_SIDE => {
                Some(Self { p, q, side: k + 1 })
            }
            _ => None,
        }
    }

    /// The first move, which leaves two arms of equal length.
    pub fn opening(self) -> u64 {
        (self.p * self.q).pow(self.side - 2)
    }

    /// Whether the player to move wins, given the divisors left in increasing order.
    pub fn wins(self, left: &[u64]) -> bool {
        static SIEVES: [OnceLock<Vec<u8>>; LONGEST_SIDE] =
            [const { OnceLock::new() }; LONGEST_SIDE];
        let outline = (0..self.side).fold(0_usize, |outline, row| {
            let cells = (0..self.side).map(|column| self.p.pow(row) * self.q.pow(column));
            let length = cells
                .filter(|cell| left.binary_search(cell).is_ok())
                .count();
            outline | 1 << (row as usize + length)
        });
        let winning = SIEVES[self.side as usize - 1].get_or_init(|| sieve(self.side));
        winning[outline / 8] & 1 << (outline % 8) != 0
    }
}

/// A bit for each outline, set if the player to move wins.
fn sieve(side: u32) -> Vec<u8> {
    let end = 1_usize << (2 * side);
    let mut bits = vec![0_u8; end / 8];
    let winning = bits.as_mut_slice();
    // The empty shape is a win: the other player has just named N.
    let mut outline = (1_usize << side) - 1;
    winning[outline / 8] |= 1 << (outline % 8);
    while outline < end {
        if winning[outline / 8] & 1 << (outline % 8) == 0 {
            mark_shapes_before(outline, side, winning);
        }
        outline = next_with_as_many_ones(outline);
    }
    bits
}

/// A bite leaves a run of equal rows. Before it they had any lengths up to that of the next row, so
/// the run's ones were shuffled with the zeros just above them.
fn mark_shapes_before(outline: usize, side: u32, winning: &mut [u8]) {
    let mut rest = outline;
    while rest != 0 {
        let start = rest.trailing_zeros();
        let run = (1_usize << (rest >> start).trailing_ones()) - 1;
        rest ^= run << start;
        let end = 1 << (rest.trailing_zeros().min(2 * side) - start);
        let others = outline ^ run << start;
        let mut shuffled = next_with_as_many_ones(run);
        while shuffled < end {
            let before = others | shuffled << start;
            winning[before / 8] |= 1 << (before % 8);
            shuffled = next_with_as_many_ones(shuffled);
        }
    }
}

/// Gosper's step.
fn next_with_as_many_ones(bits: usize) -> usize {
    let lowest = bits & !(bits - 1);
    let carried = bits + lowest;
    carried | (((bits ^ carried) >> 2) / lowest)
}
