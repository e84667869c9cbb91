//! What instrumented shaders write: each buffer's layout, defined once, and its decoder.
//!
//! | Module | Pass | Decoded as |
//! |---|---|---|
//! | [`log`] | Every check and observer | [`log::Decoded`] |
//! | [`pixel_hits`] | `pixel-hit` | [`pixel_hits::Hits`] |
//! | [`mesh`] | `mesh-output` | [`mesh::Capture`] |
//! | [`nans`] | `check-nan` | [`nans::Findings`] |
//!
//! A buffer is the raw bytes read back from the GPU: little-endian 32-bit words, zero at the start.

pub mod log;
pub mod mesh;
pub mod nans;
pub mod pixel_hits;
mod words;

/// Why a buffer could not be decoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The buffer is short, garbled, or from another shader.
    #[error("at byte {offset:#x}: {cause}")]
    Buffer {
        /// Where the fault is.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// No buffer could satisfy what was asked.
    #[error("{0}")]
    Request(String),
}

impl Error {
    fn at_word(word: usize, cause: impl Into<String>) -> Self {
        Self::Buffer { offset: 4 * word, cause: cause.into() }
    }
}

/// The version of every JSON document written here. Adding a key does not change it.
const JSON_VERSION: u32 = 1;

fn write_json(mut out: impl std::io::Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}
