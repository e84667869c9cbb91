//! Running passes.

pub mod bookkeeping;
