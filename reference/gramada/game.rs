//! Fibonacci Nim. A heap is lost for the mover exactly when the smallest term of its Zeckendorf
//! form is more than the mover may take.

/// The one way to write `n` as a sum of Fibonacci numbers of which no two are neighbours, the
/// largest first.
pub fn zeckendorf(mut n: u64) -> Vec<u64> {
    let (mut term, mut next) = (1, 2);
    while next <= n {
        (term, next) = (next, term + next);
    }
    let mut terms = Vec::new();
    while n > 0 {
        if term <= n {
            terms.push(term);
            n -= term;
        }
        (term, next) = (next - term, term);
    }
    terms
}

/// Every winning first move, the largest first.
pub fn winning_moves(heap: u64) -> Vec<u64> {
    let mut rest = heap;
    let wins = |term| {
        rest -= term;
        (rest > 0 && term > 2 * rest).then_some(rest)
    };
    zeckendorf(heap).into_iter().filter_map(wins).collect()
}

/// The largest winning first move, or 0.
pub fn answer(heap: u64) -> u64 {
    winning_moves(heap).first().copied().unwrap_or(0)
}

/// A move that beats the legal first move `taken`, if there is one. It ends the game when it can.
pub fn refutation(heap: u64, taken: u64) -> Option<u64> {
    let left = heap - taken;
    if left <= 2 * taken {
        return Some(left);
    }
    zeckendorf(left).pop().filter(|&term| term <= 2 * taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_agrees_with_a_search_of_the_game() {
        const LARGEST: usize = 3000;
        // wins[heap][most]: the mover, who may take up to `most` pieces, can force a win.
        let mut wins = vec![vec![false]];
        let leaves_a_loss = |wins: &[Vec<bool>], heap: usize, taken: usize| {
            !wins[heap - taken][(2 * taken).min(heap - taken)]
        };
        for heap in 1..=LARGEST {
            let mut row = vec![false];
            for most in 1..=heap {
                row.push(row[most - 1] || leaves_a_loss(&wins, heap, most));
            }
            wins.push(row);
        }

        for heap in 2..=LARGEST {
            let searched: Vec<u64> = ((1..heap).rev())
                .filter(|&taken| leaves_a_loss(&wins, heap, taken))
                .map(|taken| taken as u64)
                .collect();
            assert_eq!(winning_moves(heap as u64), searched, "N = {heap}");
        }
        for heap in 2..=400 {
            for taken in 1..heap {
                match refutation(heap as u64, taken as u64).map(|reply| reply as usize) {
                    None => assert!(leaves_a_loss(&wins, heap, taken)),
                    Some(reply) => {
                        assert!(reply <= 2 * taken && leaves_a_loss(&wins, heap - taken, reply));
                    }
                }
            }
        }
    }

    #[test]
    fn known_answers() {
        let small = [(10, 2), (5, 0), (1000, 13), (2, 0), (3, 0), (4, 1), (12, 1)];
        let trap = [(17, 4), (19, 6), (25, 4)];
        let large = [
            (701_408_732, 2),
            (701_408_733, 0),
            (1_000_000_000, 298_591_267),
        ];
        for (heap, expected) in small.into_iter().chain(trap).chain(large) {
            assert_eq!(answer(heap), expected, "N = {heap}");
        }
    }
}
