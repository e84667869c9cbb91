//! `--validate`: each rule, the flags, real shaders with and without mistakes, and reducing.

#[path = "../support/mod.rs"]
mod support;

mod flags;
mod mutants;
mod mutator;
mod reducing;
mod rules;

use dxil_opt::{Emit, Pipeline, Settings};

const PIXEL: &str = include_str!("pixel.ll");
const AMPLIFICATION: &str = include_str!("amplification.ll");

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the shader has no `{old}`");
    text.replace(old, new)
}

/// Converts a shader as `--no-validate` does.
fn unchecked(input: &[u8], emit: Emit) -> dxil_opt::Result<Vec<u8>> {
    let mut settings = Settings::default();
    (settings.emit, settings.validate) = (emit, Some(false));
    Pipeline::default().run(input, &settings).map(|output| output.bytes)
}
