//! The digest in a container's header, which Direct3D checks before it accepts a shader.

use std::ops::Range;

use super::Result;
use super::header::stated_bytes;

const DIGEST: Range<usize> = 4..20;

/// What the validator gives a preview model. Direct3D runs such a shader only in developer mode.
const PREVIEW_DIGEST: [u8; 16] = [2; 16];
const PREVIEW_MODELS: Range<(u8, u8)> = (6, 10)..(7, 0);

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
        Ok(if [[0; 16], [1; 16], PREVIEW_DIGEST].iter().any(|pattern| pattern == stored) {
            Self::Unsigned
        } else if stored == digest(bytes) {
            Self::Signed
        } else {
            Self::Wrong
        })
    }
}

/// Writes the digest that the validator gives a container of this shader model, if it has one.
pub(super) fn seal(container: &mut [u8], model: Option<(u8, u8)>) {
    if model.is_some_and(|model| PREVIEW_MODELS.contains(&model)) {
        container[DIGEST].copy_from_slice(&PREVIEW_DIGEST);
    } else {
        sign(container);
    }
}

/// Signs a container that has the preview digest, for a model that has since been released.
pub(crate) fn sign_preview(container: &mut [u8]) {
    if container.get(DIGEST) == Some(&PREVIEW_DIGEST) {
        sign(container);
    }
}

fn sign(container: &mut [u8]) {
    let digest = digest(container);
    container[DIGEST].copy_from_slice(&digest);
}

/// MD5 of what follows the digest, but for the padding: the count of bits comes before the last
/// bytes, or in a block of its own after them, and the last word is derived from it.
fn digest(container: &[u8]) -> [u8; 16] {
    let hashed = &container[DIGEST.end..];
    let (blocks, rest) = hashed.as_chunks::<64>();
    let bits = (hashed.len() as u32).wrapping_mul(8);
    let mut padded = [rest, &[0x80]].concat();
    let last_block = if rest.len() < 56 { 0 } else { 64 };
    padded.resize(last_block + 56, 0);
    padded.splice(last_block..last_block, bits.to_le_bytes());
    padded.extend((bits >> 2 | 1).to_le_bytes());

    let mut state = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
    md5::block_api::compress(&mut state, blocks);
    md5::block_api::compress(&mut state, padded.as_chunks().0);
    zerocopy::transmute!(state.map(u32::to_le_bytes))
}
