//! The `mirrorpool` command.

fn main() {}
