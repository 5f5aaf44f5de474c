//! Makes and checks passwords, tokens and codes.

use anyhow::{Result, anyhow};
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use crate::class::fold;

/// Without the letters and digits that look alike on a blackboard.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

/// 256 random bits, in hexadecimal.
pub fn token() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(no_randomness)?;
    Ok(blake3::Hash::from_bytes(bytes).to_string())
}

/// What the database keeps, so that a copy of it logs nobody in.
pub fn token_hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

/// Such as `k7mp-x3qa`. Each group holds almost 20 bits.
pub fn code(groups: usize) -> Result<String> {
    let mut code = String::new();
    for position in 0..4 * groups {
        if position > 0 && position % 4 == 0 {
            code.push('-');
        }
        let random = getrandom::u32().map_err(no_randomness)? as usize;
        code.push(ALPHABET[random % ALPHABET.len()].into());
    }
    Ok(code)
}

/// Only letters and digits count, in any case. Hashes compare in constant time.
pub fn is_same_code(a: &str, b: &str) -> bool {
    let hash = |code| {
        blake3::hash(
            fold(code)
                .replace(|c: char| !c.is_alphanumeric(), "")
                .as_bytes(),
        )
    };
    hash(a) == hash(b)
}

pub fn hash_password(password: &str) -> Result<String> {
    let hash = Argon2::default().hash_password(composed(password).as_bytes());
    Ok(hash.map_err(|error| anyhow!("{error}"))?.to_string())
}

pub fn is_password(password: &str, hash: &str) -> bool {
    let password = composed(password);
    PasswordHash::new(hash)
        .is_ok_and(|hash| (Argon2::default().verify_password(password.as_bytes(), &hash)).is_ok())
}

/// A phone and a laptop may send the same `ă` as different characters.
fn composed(password: &str) -> String {
    password.nfc().collect()
}

fn no_randomness(error: getrandom::Error) -> anyhow::Error {
    anyhow!("the system gives no random numbers: {error}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_salted_and_matches_however_it_was_composed() {
        let hash = hash_password("grămadă").unwrap();
        assert!(hash.starts_with("$argon2id$"), "{hash}");
        assert_ne!(hash, hash_password("grămadă").unwrap());
        assert!(is_password("gra\u{306}mada\u{306}", &hash));
        assert!(!is_password("gramada", &hash));
        assert!(!is_password("", ""));
    }

    #[test]
    fn a_code_survives_being_copied_from_a_blackboard() {
        assert!(is_same_code("k7mp-x3qa", " K7MP X3QA\n"));
        assert!(!is_same_code("k7mp-x3qa", "k7mp-x3q"));
    }
}
