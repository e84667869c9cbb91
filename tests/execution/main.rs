//! Proves passes by running their output, through `scripts/execute`. See `docs/execution.md`.
//!
//! [`shader`], [`job`], [`scene`] and [`probe`] are helpers; every other module tests the pass or
//! passes it is named after. Expected values are computed here, never by the product.

#[path = "../support/mod.rs"]
mod support;

mod job;
mod probe;
mod scene;
mod shader;

mod harness;
