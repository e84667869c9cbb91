//! `HASH` and `ILDN`: how debuggers and profilers find a shader's PDB.

use std::fmt;

use md5::{Digest, Md5};

use super::bytes::{Reader, Writer};
use super::{Container, FourCc, Result};

const INCLUDES_SOURCE: u32 = 1;

/// The `HASH` part. It prints as hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShaderHash {
    /// Whether the digest is of the module with its debug info (DXC's `-Zss`).
    pub includes_source: bool,
    /// The MD5 digest of the bitcode.
    pub digest: [u8; 16],
}

impl ShaderHash {
    /// Hashes a module's bitcode.
    pub fn of(bitcode: &[u8], includes_source: bool) -> Self {
        Self { includes_source, digest: Md5::digest(bitcode).into() }
    }

    /// The contents of the part.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.put(&[if self.includes_source { INCLUDES_SOURCE } else { 0 }]);
        bytes.extend(self.digest);
        bytes
    }
}

impl fmt::Display for ShaderHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.digest))
    }
}

impl Container {
    /// The shader hash, if there is a `HASH` part.
    pub fn shader_hash(&self) -> Result<Option<ShaderHash>> {
        let Some(data) = self.part(FourCc::HASH) else { return Ok(None) };
        let [flags, digest @ ..] = Reader::new(FourCc::HASH, data).words::<5>("the hash")?;
        let digest = zerocopy::transmute!(digest.map(u32::to_le_bytes));
        Ok(Some(ShaderHash { includes_source: flags & INCLUDES_SOURCE != 0, digest }))
    }

    /// The name of the shader's PDB, if there is an `ILDN` part.
    pub fn pdb_name(&self) -> Result<Option<String>> {
        let Some(data) = self.part(FourCc::ILDN) else { return Ok(None) };
        let mut part = Reader::new(FourCc::ILDN, data);
        let length = part.word("the header")? >> 16;
        Ok(Some(String::from_utf8_lossy(part.bytes(length as usize, "the name")?).into_owned()))
    }
}
