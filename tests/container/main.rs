//! Containers and their parts: as bytes, and as the pipeline keeps them in step with the module.

mod damage;
mod derived;
mod file;
mod identity;
mod layouts;
mod reflection;
mod root_signature_coverage;
mod root_signature_text;
mod root_signatures;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use dxil_opt::container::Container;
use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases in every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// What DXC makes of a source in this folder.
fn compiled(name: &str) -> Vec<u8> {
    fs::read(support::hlsl::container(&format!("container/{name}.hlsl"))).unwrap()
}

fn parsed(name: &str) -> Container {
    Container::parse(&compiled(name)).unwrap()
}
