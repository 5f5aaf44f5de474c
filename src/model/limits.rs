//! What a program may use, and how it meets its test.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Text, text};

pub const MIB: u64 = 1 << 20;

/// The limits of one test. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Limits {
    /// User plus system CPU time.
    pub time: Duration,
    /// Peak resident size.
    pub memory: u64,
    pub stack: u64,
    /// All that the program writes, to files and to the screen.
    pub output: u64,
}

/// For a problem that states none.
impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(1),
            memory: 256 * MIB,
            stack: 256 * MIB,
            output: 64 * MIB,
        }
    }
}

impl Limits {
    /// The largest time limit that can be asked for.
    pub const MAX_SECONDS: f64 = 3600.0;
    /// The largest memory, stack or output limit that can be asked for.
    pub const MAX_MIB: f64 = 65536.0;

    pub fn with(self, allowance: Allowance) -> Self {
        Self {
            time: self.time + Duration::from_millis(allowance.time_ms.into()),
            memory: self.memory + u64::from(allowance.memory_mib) * MIB,
            stack: self.stack + u64::from(allowance.stack_mib) * MIB,
            output: self.output,
        }
    }

    /// Twice the answer's size, since a right output may have more white space.
    pub fn with_room_for(self, answer: u64) -> Self {
        let output = answer
            .saturating_mul(2)
            .next_multiple_of(MIB)
            .max(self.output);
        Self { output, ..self }
    }

    /// Checks a time limit that a person gave. The error says what is allowed.
    pub fn time_from_seconds(seconds: f64) -> Result<Duration, Text> {
        if (0.001..=Self::MAX_SECONDS).contains(&seconds) {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        } else {
            Err(text!(
                "give seconds, from 0.001 to {most}",
                "scrieți secunde, de la 0.001 la {most}",
                most = Self::MAX_SECONDS
            ))
        }
    }

    /// A size limit as people read it, to three decimals.
    pub fn in_mib(bytes: u64) -> f64 {
        (bytes as f64 * 1e3 / MIB as f64).round() / 1e3
    }

    /// Checks a size limit that a person gave. The error says what is allowed.
    pub fn size_from_mib(mib: f64) -> Result<u64, Text> {
        if (0.125..=Self::MAX_MIB).contains(&mib) {
            Ok((mib * MIB as f64) as u64)
        } else {
            Err(text!(
                "give MiB, from 0.125 to {most}",
                "scrieți MiB, de la 0.125 la {most}",
                most = Self::MAX_MIB
            ))
        }
    }
}

/// What a language's runtime gets on top of the problem's limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    pub time_ms: u32,
    pub memory_mib: u32,
    pub stack_mib: u32,
}

/// How a program gets its input and gives its output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Io {
    #[default]
    Standard,
    /// A dialogue with the problem's interactor, on standard input and output.
    Interactive,
    /// Students hand in the answers themselves, as files.
    OutputOnly,
    /// Two files in the program's folder.
    Files { input: String, output: String },
    /// Both ways work. The input is on standard input and in a file. The output is the other file if
    /// the program wrote something there, and standard output if not.
    Either { input: String, output: String },
    /// Each test is a call of a student's function, and the answer is its value.
    Calls,
}

impl Io {
    /// The names of the input and of the output.
    pub fn files(&self) -> Option<[&str; 2]> {
        match self {
            Self::Files { input, output } | Self::Either { input, output } => Some([input, output]),
            Self::Standard | Self::Interactive | Self::OutputOnly | Self::Calls => None,
        }
    }

    /// Whether a program reads a test as text, and writes its answer.
    pub fn is_reading_and_writing(&self) -> bool {
        !matches!(self, Self::Interactive | Self::OutputOnly | Self::Calls)
    }

    /// `NAME.in` and `NAME.out`. The error says what a name may hold.
    pub fn named(name: &str) -> Result<Self, Text> {
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if name.is_empty() || name.len() > 100 || name.starts_with('.') || !name.chars().all(plain)
        {
            return Err(text!(
                "give a plain name such as `gramada`, of letters, digits, - and _",
                "scrieți un nume simplu precum `gramada`, din litere, cifre, - și _"
            ));
        }
        let name = name.strip_suffix(".in").unwrap_or(name);
        Ok(Self::Files {
            input: format!("{name}.in"),
            output: format!("{name}.out"),
        })
    }
}
