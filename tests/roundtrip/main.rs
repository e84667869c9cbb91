//! Shaders come back the same from bitcode and from text, with their debug info.
//!
//! Microsoft's validator and disassembler are the judges.

mod bitstream;
mod debug_info;
mod dialect;
mod encoding;
mod hand_edits;
mod listing;
mod memory_safety;
mod rewrite;
#[path = "../support/mod.rs"]
mod support;
mod text;

use std::path::PathBuf;

use support::{convert, counterpart, hlsl};

/// The containers of this folder's sources.
fn cases() -> Vec<PathBuf> {
    hlsl::compile(&hlsl::sources("roundtrip"))
}
