//! Why bytes could not be read.

use super::FourCc;

/// The result of reading a container or one of its parts.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why bytes could not be read as a container or as one of its parts.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start with the container's magic number.
    #[error("not a DXIL container: it does not start with `DXBC`")]
    NotAContainer,
    /// The file ends before the container does.
    #[error("the container is truncated: it needs {needed} bytes, the file has {actual}")]
    Truncated {
        /// The size that the header needs or states.
        needed: usize,
        /// The size of the file.
        actual: usize,
    },
    /// The container is larger than [`Container::MAX_SIZE`](super::Container::MAX_SIZE).
    #[error("the container states {0} bytes, over the limit of 256 MiB")]
    TooLarge(usize),
    /// The container holds the bytecode of shader model 5 or earlier.
    #[error("this is DXBC bytecode (shader model 5 or earlier), not DXIL: compile it with DXC")]
    LegacyBytecode,
    /// A part that is needed is absent.
    #[error("the container has no {0} part")]
    MissingPart(FourCc),
    /// A PDB is damaged, or is something else.
    #[error("not a readable PDB: {0}")]
    Pdb(String),
    /// The container's table of parts, or a part, is damaged.
    #[error("{place} at {offset:#x}: {cause}")]
    Damaged {
        /// The part, or [`FourCc::CONTAINER`].
        place: FourCc,
        /// Bytes from the start of the part's data, or of the container.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
}
