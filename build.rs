//! Makes cargo embed `problems/` again when a file in it changes.

fn main() {
    println!("cargo::rerun-if-changed=problems");
}
