//! The `dxil-opt` command.

fn main() {}
