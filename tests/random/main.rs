//! Random compute shaders, sent through passes, validated and run. See `docs/execution.md`.
//!
//! [`program`] writes a shader from a seed, [`variant`] transforms and runs it, and [`trial`] compares
//! the results. Every other module lists the variants for the passes that it is named after.

#[path = "../support/mod.rs"]
mod support;

mod program;
mod stock_llvm;
mod trial;
mod variant;

mod optimizer;
mod sanitize;
