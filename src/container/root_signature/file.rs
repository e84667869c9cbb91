//! A root signature as a file of its own.

use super::RootSignature;
use super::tokens::SyntaxError;
use crate::container::{self, Checksum, Container, FourCc, Part, is_container};

/// Why a file gives no root signature.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is a damaged container.
    #[error(transparent)]
    Container(#[from] container::Error),
    /// It is a container that changed after it was signed.
    #[error("the container is damaged: its checksum is wrong")]
    Checksum,
    /// It is a container with no root signature.
    #[error("the container has no root signature")]
    Absent,
    /// It is a library with these root signatures.
    #[error("the library has several root signatures: {}", .0.join(", "))]
    Several(Vec<String>),
    /// It is text with a mistake.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

impl RootSignature {
    /// Reads a container that holds one root signature, or text in HLSL's syntax. The text is
    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn from_file(bytes: &[u8]) -> Result<Self, FileError> {
        if !is_container(bytes) {
            return Ok(encoding_rs::UTF_8.decode(bytes).0.parse()?);
        }
        let container = Container::parse(bytes)?;
        if Checksum::of(bytes)? == Checksum::Wrong {
            return Err(FileError::Checksum);
        }
        Self::from_container(&container)
    }

    /// The container's `RTS0`, or the only root signature among a library's subobjects.
    pub fn from_container(container: &Container) -> Result<Self, FileError> {
        let (mut names, mut found) = (Vec::new(), Vec::new());
        container.visit_root_signatures(|site, signature| {
            names.extend(site.name().map(String::from));
            found.push(signature.clone());
        })?;
        match found.len() {
            0 => Err(FileError::Absent),
            1 => Ok(found.remove(0)),
            _ => Err(FileError::Several(names)),
        }
    }

    /// A signed container that holds only this root signature, as `CreateRootSignature` takes it.
    pub fn to_container(&self) -> Vec<u8> {
        Container::from_iter([Part { name: FourCc::RTS0, data: self.to_bytes() }]).to_bytes()
    }
}
