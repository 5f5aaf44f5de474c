//! What the two games on divisors share: factoring N, drawing it at random and reading a move.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use crate::model::{Text, text};
use crate::reference::Rng;
use crate::reference::game::numbers;

pub const NUMBERS: RangeInclusive<u64> = 2..=1_000_000_000;
/// How many numbers the generator draws, to keep the one with the most divisors.
const DRAWS: usize = 60;

/// Each prime and its exponent, smallest prime first.
pub fn factor(mut n: u64) -> Vec<(u64, u32)> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= n {
        let mut exponent = 0;
        while n.is_multiple_of(prime) {
            n /= prime;
            exponent += 1;
        }
        if exponent > 0 {
            factors.push((prime, exponent));
        }
        prime += 1;
    }
    if n > 1 {
        factors.push((n, 1));
    }
    factors
}

pub fn count_divisors(n: u64) -> u32 {
    factor(n).iter().map(|(_, power)| power + 1).product()
}

/// In increasing order.
pub fn divisors(n: u64) -> Vec<u64> {
    let mut found = vec![1];
    for (prime, exponent) in factor(n) {
        let multiples = |divisor| (0..=exponent).map(move |power| divisor * prime.pow(power));
        found = found.into_iter().flat_map(multiples).collect();
    }
    found.sort_unstable();
    found
}

/// `size S` gives the least allowed N above S. `rich MOST LIMIT` gives an N up to LIMIT with many
/// divisors, but no more than MOST.
pub fn generate(arguments: &[String], rng: &mut Rng, allowed: fn(u64) -> bool) -> Result<String> {
    const USAGE: &str = "write `size S` with 1 <= S < 1000000000, or `rich MOST_DIVISORS LIMIT` \
                         with 2 <= LIMIT <= 1000000000";
    let n = match arguments {
        [kind, size] if kind == "size" => {
            let least = size.parse::<u64>().context(USAGE)?.saturating_add(1);
            ensure!(NUMBERS.contains(&least), USAGE);
            (least..=*NUMBERS.end()).find(|&n| allowed(n))
        }
        [kind, most, limit] if kind == "rich" => {
            let most: u32 = most.parse().context(USAGE)?;
            let limit = limit.parse().context(USAGE)?;
            ensure!(NUMBERS.contains(&limit), USAGE);
            (0..DRAWS)
                .map(|_| rng.pick(2..=limit))
                .map(|n| (count_divisors(n), n))
                .filter(|&(count, n)| count <= most && allowed(n))
                .max()
                .map(|(_, n)| n)
        }
        _ => bail!(USAGE),
    };
    let n = n.context("no such N was found; allow more divisors")?;
    Ok(format!("{n}\n"))
}

pub fn read_divisor(n: u64, words: &[&str]) -> Result<u64, Text> {
    let [named] = numbers(words)?;
    let divisor = u64::try_from(named).ok().filter(|&d| n.is_multiple_of(d));
    divisor.ok_or_else(|| {
        text!(
            "{named} is not a positive divisor of {n}",
            "{named} nu este un divizor pozitiv al lui {n}",
        )
    })
}

pub fn how_to_move(n: u64) -> Text {
    text!(
        "Type one of the divisors that are left; whoever names {n} loses.",
        "Scrie unul dintre divizorii rămași; cine spune {n} pierde.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_are_those_that_trial_finds() {
        for n in 1..=500_u64 {
            let tried: Vec<u64> = (1..=n).filter(|&d| n.is_multiple_of(d)).collect();
            assert_eq!(count_divisors(n) as usize, tried.len());
            assert_eq!(divisors(n), tried);
        }
    }

    #[test]
    fn the_generator_refuses_bad_arguments() {
        for line in [
            "",
            "size 0",
            "size 1000000000",
            "rich 1 9",
            "rich 4 1",
            "odd 4",
        ] {
            let arguments: Vec<String> = line.split_whitespace().map(String::from).collect();
            let made = generate(&arguments, &mut Rng::new(1), |_| true);
            assert!(made.is_err(), "{line:?}");
        }
    }
}
