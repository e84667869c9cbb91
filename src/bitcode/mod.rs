//! The bitcode format.

/// Why bytes could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
