//! Shaders come back the same from bitcode and from text, with their debug info.
//!
//! Microsoft's validator and disassembler are the judges.

mod bitstream;
mod debug_info;
mod listing;
mod rewrite;
#[path = "../support/mod.rs"]
mod support;
mod text;

use std::path::{Path, PathBuf};

use support::{Run, dxil_opt, hlsl};

/// The containers of this folder's sources.
fn cases() -> Vec<PathBuf> {
    hlsl::compile(&hlsl::sources("roundtrip"))
}

/// Runs `dxil-opt` over the inputs, and returns their outputs in the same order.
fn convert(inputs: &[PathBuf], flags: &[&str], folder: &Path) -> Vec<PathBuf> {
    std::fs::create_dir_all(folder).unwrap();
    dxil_opt().args(inputs).args(flags).arg("-o").arg(folder).succeeds();
    let extension = if flags.contains(&"-S") { "ll" } else { "dxil" };
    inputs.iter().map(|input| counterpart(input, folder, extension)).collect()
}

/// The file of the same stem in another folder.
fn counterpart(file: &Path, folder: &Path, extension: &str) -> PathBuf {
    folder.join(file.file_name().unwrap()).with_extension(extension)
}
