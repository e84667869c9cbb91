//! The passes, reached from outside the command line.
//!
//! Tests that build the package again are `#[ignore]`, so that `cargo test` stays quick;
//! `scripts/test` runs them.

#[path = "../support/mod.rs"]
mod support;

mod c_api;
mod cmake;
mod install;
mod log;
mod permutations;
mod plugin;
mod rust_api;
mod state;

use support::desk::{COUNT, Desk};

/// The pipeline that [`COUNT`] gives.
const PIXEL_HIT: &str = "pixel-hit<rt-width=16;num-pixels=64>";
