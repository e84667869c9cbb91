//! The `dxil-decode` command.

fn main() {}
