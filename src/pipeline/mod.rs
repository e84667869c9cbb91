//! Running passes.

mod bookkeeping;
