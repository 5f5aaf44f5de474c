//! The problem `double`, which asks for twice a number, and programs that solve it.

use crate::support::{Desk, LIMITS};

/// With gramada's limits, standard I/O and one test.
pub fn double() -> Desk {
    double_with(LIMITS)
}

pub fn double_with(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.problem("double", settings, &[("21", "42")]);
    desk
}

/// Read from `double.in` and written to `double.out`.
pub fn double_in_files() -> Desk {
    double_with(&format!("files = 'double'\n{LIMITS}"))
}

pub fn right() -> String {
    c("", "")
}

/// A C program that reads `n`, does `work`, and prints the right answer.
pub fn c(globals: &str, work: &str) -> String {
    c_main(
        globals,
        &format!("int n = 0; scanf(\"%d\", &n);\n{work}\nprintf(\"%d\\n\", 2 * n);"),
    )
}

/// A C program with only this body. `touch` and `spin` use memory and time in ways that the
/// optimiser cannot remove.
pub fn c_main(globals: &str, body: &str) -> String {
    format!("{C_PRELUDE}{globals}\nint main(void) {{\n{body}\nreturn 0;\n}}\n")
}

const C_PRELUDE: &str = "#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#define MB (1L << 20)
static void touch(volatile char *bytes, long size) {
    for (long i = 0; i < size; i += 1024) bytes[i] = 1;
}
static void spin(long ms) {
    struct timespec used;
    do clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < ms);
}
";

/// Globals for [`c`]: `dive(depth)` takes a little over 1 KiB of stack for each level.
pub const DIVE: &str = "int dive(int depth) {
    volatile char frame[1024];
    frame[0] = frame[1023] = 1;
    if (depth) dive(depth - 1);
    return frame[0];
}";

/// A C++ program that fills a vector of `length` ints, and prints the right answer.
pub fn vector_of(length: &str) -> String {
    format!(
        "#include <cstdio>
        #include <vector>
        int main() {{
            int n; scanf(\"%d\", &n);
            std::vector<int> v({length});
            scanf(\"%d\", &v[n]);
            printf(\"%d\\n\", 2 * n + v[n]);
        }}"
    )
}
