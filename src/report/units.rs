//! Numbers and limits as people read them.
//!
//! What was used is rounded up, so a run that broke a limit never seems to be within it.

use std::time::Duration;

use crate::model::{Allowance, Decimal, Excerpt, Io, Limits, MIB, Text, text};

/// Milliseconds, rounded up to a tenth.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos().div_ceil(100_000) as f64 / 10.0
}

/// A measured time, such as `0.6 ms`, `101 ms` or `1.25 s`.
pub fn duration(time: Duration) -> String {
    match milliseconds(time) {
        ms @ ..10.0 => format!("{ms:.1} ms"),
        ms @ ..=999.0 => format!("{} ms", ms.ceil()),
        ms => format!("{:.2} s", (ms / 10.0).ceil() / 100.0),
    }
}

/// A measured size, such as `12 B`, `640 KB` or `16.1 MB`. As in statements, MB means MiB.
pub fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..MIB => format!("{} KB", bytes.div_ceil(1024)),
        _ => format!("{:.1} MB", (bytes as f64 * 10.0 / MIB as f64).ceil() / 10.0),
    }
}

/// Points to two decimals at most, such as `30` or `33.33`.
pub fn points(points: f64) -> String {
    // Adding zero turns the -0 of an empty sum into 0.
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Stands for what is not shown of data of this size.
pub fn in_all(bytes: u64) -> Text {
    let size = Decimal(size(bytes));
    text!("… ({size} in all)", "… ({size:#} în total)")
}

/// Stands where one of two outputs has a line and this one has none.
pub fn ends_here() -> Text {
    text!("(it ends here)", "(se termină aici)")
}

/// What to say after the `shown` of an excerpt's `lines`, if that is not all of it or is nothing.
pub fn left_out(excerpt: &Excerpt, lines: usize, shown: usize) -> Option<Text> {
    if excerpt.is_cut() || lines > shown {
        return Some(in_all(excerpt.size));
    }
    (lines == 0).then(|| text!("(nothing)", "(nimic)"))
}

/// The limits and the input and output of a problem, on one line.
pub fn conditions(limits: Limits, io: &Io) -> Text {
    let seconds = Decimal(limits.time.as_micros() as f64 / 1e6);
    conditions_with(text!("{seconds} s", "{seconds:#} s"), limits, io)
}

/// As [`conditions`], with these words in place of the time limit.
pub fn conditions_with(time: Text, limits: Limits, io: &Io) -> Text {
    let [memory, stack] = [limits.memory, limits.stack].map(Limits::in_mib);
    let Text { en, ro } = match io {
        Io::OutputOnly => {
            return text!(
                "hand in a file with each test's answer",
                "se trimite câte un fișier cu răspunsul fiecărui test"
            );
        }
        Io::Calls => text!("the tests call a function", "testele apelează o funcție"),
        Io::Interactive => text!("interactive", "interactivă"),
        Io::Standard => text!("standard input and output", "intrare și ieșire standard"),
        Io::Files { input, output } => text!(
            "reads {input}, writes {output}",
            "citește {input}, scrie {output}"
        ),
        Io::Either { input, output } => text!(
            "standard input and output, or {input} and {output}",
            "intrare și ieșire standard, sau {input} și {output}"
        ),
    };
    time.then(
        ", ",
        text!(
            "{memory} MB, stack {stack} MB; {en}",
            "{memory} MB, stivă {stack} MB; {ro}"
        ),
    )
}

/// What a runtime gets on top of the limits, or `None` if it gets nothing.
pub fn allowance(allowance: Allowance) -> Option<Text> {
    let Allowance {
        time_ms,
        memory_mib,
        stack_mib,
    } = allowance;
    let parts = [
        (time_ms, text!("+{time_ms} ms", "+{time_ms} ms")),
        (memory_mib, text!("+{memory_mib} MB", "+{memory_mib} MB")),
        (
            stack_mib,
            text!("stack +{stack_mib} MB", "stivă +{stack_mib} MB"),
        ),
    ];
    let given = parts.into_iter().filter(|(amount, _)| *amount > 0);
    Text::join(given.map(|(_, part)| part), ", ")
}
