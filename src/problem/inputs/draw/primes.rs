//! Primes of up to 64 bits.

/// As witnesses of the Miller–Rabin test, these decide every number of 64 bits.
const SMALL: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub fn is_prime(number: u64) -> bool {
    if number < 2 || SMALL.iter().any(|it| number.is_multiple_of(*it)) {
        return SMALL.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    SMALL.iter().all(|&witness| {
        let (mut power, mut base, mut exponent) = (1, witness, (number - 1) >> twos);
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = times(power, base);
            }
            (base, exponent) = (times(base, base), exponent / 2);
        }
        let squares = std::iter::successors(Some(power), |it| Some(times(*it, *it)));
        power == 1 || squares.take(twos as usize).any(|it| it == number - 1)
    })
}

/// The greatest that is at most `number`, or else 2.
pub fn prime_up_to(number: u64) -> u64 {
    (2..=number).rev().find(|it| is_prime(*it)).unwrap_or(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_that_trial_division_finds() {
        let by_trial = |n: u64| n > 1 && (2..=n.isqrt()).all(|it| !n.is_multiple_of(it));
        assert!(
            (0..5000)
                .chain([3_215_031_751])
                .all(|n| is_prime(n) == by_trial(n))
        );
        assert_eq!(prime_up_to(2_000_000_000), 1_999_999_973);
        assert_eq!(prime_up_to(u64::MAX), u64::MAX - 58);
    }
}
