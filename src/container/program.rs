//! The `DXIL`, `ILDB` and `STAT` parts: a header, then LLVM 3.7 bitcode.

use super::bytes::{Reader, Writer};
use super::{FourCc, Result};

const MAGIC: u32 = u32::from_le_bytes(FourCc::DXIL.0);
/// The bitcode's offset counts from the magic number, which is this far in.
const MAGIC_OFFSET: u32 = 8;
const HEADER_SIZE: u32 = 24;

/// A module as a container holds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Program<'a> {
    /// The stage, by its number in DXIL: 0 is a pixel shader, 6 a library.
    pub shader_kind: u16,
    /// The shader model: major, minor.
    pub shader_model: (u8, u8),
    /// The version of DXIL: major, minor.
    pub dxil_version: (u8, u8),
    /// The module.
    pub bitcode: &'a [u8],
}

impl<'a> Program<'a> {
    /// Reads the contents of a part. Errors call it `name`.
    pub fn parse(name: FourCc, data: &'a [u8]) -> Result<Self> {
        let part = Reader::new(name, data);
        let [version, _, magic, dxil_version, offset, size] = { part }.words("the header")?;
        if magic != MAGIC {
            return Err(part.at(MAGIC_OFFSET).error("the program is not marked `DXIL`"));
        }
        let bitcode_start = offset.saturating_add(MAGIC_OFFSET);
        Ok(Self {
            shader_kind: (version >> 16) as u16,
            shader_model: (version as u8 >> 4, version as u8 & 0xf),
            dxil_version: ((dxil_version >> 8) as u8, dxil_version as u8),
            bitcode: part.at(bitcode_start).bytes(size as usize, "the bitcode")?,
        })
    }

    /// The contents of the part.
    pub fn to_bytes(&self) -> Vec<u8> {
        let model = (self.shader_model.0 << 4) | (self.shader_model.1 & 0xf);
        let size = self.bitcode.len() as u32;
        let mut bytes = Vec::with_capacity(self.bitcode.len() + HEADER_SIZE as usize + 3);
        bytes.put(&[
            (u32::from(self.shader_kind) << 16) | u32::from(model),
            (HEADER_SIZE + size).div_ceil(4),
            MAGIC,
            (u32::from(self.dxil_version.0) << 8) | u32::from(self.dxil_version.1),
            HEADER_SIZE - MAGIC_OFFSET,
            size,
        ]);
        bytes.extend(self.bitcode);
        bytes.align();
        bytes
    }
}
