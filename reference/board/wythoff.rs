//! Wythoff's pairs (⌊nφ⌋, ⌊nφ⌋ + n), in whole numbers: a double misplaces some below 10^9.

/// ⌊nφ⌋, for n up to 1.9·10^9.
pub fn lower(n: u64) -> u64 {
    (n + (5 * n * n).isqrt()) / 2
}

/// The other number of the one pair that holds `number`.
pub fn partner(number: u64) -> u64 {
    // ⌊(number + 1) / φ⌋ counts the lower numbers from 1 to `number`.
    let lowers = lower(number + 1) - (number + 1);
    if lower(lowers) == number {
        number + lowers
    } else {
        lowers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::Rng;

    #[test]
    fn the_pairs_are_oeis_a000201_and_a001950() {
        let a000201 = [
            1, 3, 4, 6, 8, 9, 11, 12, 14, 16, 17, 19, 21, 22, 24, 25, 27, 29, 30, 32,
        ];
        let a001950 = [
            2, 5, 7, 10, 13, 15, 18, 20, 23, 26, 28, 31, 34, 36, 39, 41, 44, 47, 49, 52,
        ];
        for (n, (low, high)) in (1..).zip(a000201.into_iter().zip(a001950)) {
            assert_eq!((lower(n), partner(low), partner(high)), (low, high, low));
        }
    }

    /// A lower number's Zeckendorf form ends in an even number of zeros, and its partner's has one
    /// more. This needs no square root.
    fn partner_by_zeckendorf(number: u64, fibonacci: &[u64]) -> u64 {
        let (mut rest, mut up, mut down, mut last) = (number, 0, 0, 0);
        for place in (1..fibonacci.len() - 1).rev() {
            if fibonacci[place] <= rest {
                rest -= fibonacci[place];
                up += fibonacci[place + 1];
                down += fibonacci[place - 1];
                last = place;
            }
        }
        if last % 2 == 1 { up } else { down }
    }

    #[test]
    fn partners_are_exact_up_to_a_billion() {
        let pairs = std::iter::successors(Some((1, 1)), |&(a, b)| Some((b, a + b)));
        let fibonacci: Vec<u64> = pairs.map(|(a, _)| a).take(46).collect();
        let close_calls = fibonacci
            .iter()
            .flat_map(|&f| [f - 1, f, f + 1, 2 * f - 1, 2 * f]);
        let mut rng = Rng::new(1);
        let random = (0..10_000).map(|_| rng.pick(0..=1_000_000_000));
        for number in close_calls.chain(random).filter(|&n| n <= 1_000_000_000) {
            assert_eq!(
                partner(number),
                partner_by_zeckendorf(number, &fibonacci),
                "{number}"
            );
        }
    }
}
