//! The digest in a container's header, which Direct3D checks before it accepts a shader.

use std::ops::Range;

use super::Result;
use super::header::stated_bytes;

const DIGEST: Range<usize> = 4..20;

/// The state of a container's checksum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Checksum {
    /// The digest matches the contents.
    Signed,
    /// The digest is zero, or one of the patterns that ask the runtime to bypass the check.
    Unsigned,
    /// The contents changed after they were signed.
    Wrong,
}

impl Checksum {
    /// Checks the container that `bytes` start with.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let bytes = stated_bytes(bytes)?;
        let stored = &bytes[DIGEST];
        Ok(if [[0; 16], [1; 16], [2; 16]].iter().any(|pattern| pattern == stored) {
            Self::Unsigned
        } else if stored == digest(bytes) {
            Self::Signed
        } else {
            Self::Wrong
        })
    }
}

pub(super) fn sign(container: &mut [u8]) {
    let digest = digest(container);
    container[DIGEST].copy_from_slice(&digest);
}

fn digest(container: &[u8]) -> [u8; 16] {
    let mut words = [0; 4];
    mach_siegbert_vogt_dxcsa::sign(container, &mut words);
    zerocopy::transmute!(words.map(u32::to_le_bytes))
}
