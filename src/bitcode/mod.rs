//! LLVM's bitcode as bytes, with no LLVM.
//!
//! DXIL is LLVM 3.7 bitcode, which LLVM 16 reads but cannot write. [`transcode`] turns what
//! LLVM 16 writes into 3.7, record by record, on top of the bitstream codec in `stream`.
//! Nothing here panics, whatever the bytes.

mod codes;
pub(crate) mod data_layout;
pub(crate) mod debug_links;
pub(crate) mod graft;
mod scan;
#[doc(hidden)]
pub mod stream;
mod transcode;

pub(crate) use scan::{is_newer_than_16, uses_opaque_pointers};
pub(crate) use transcode::ANCHOR_METADATA;
pub use transcode::transcode;

type Result<T> = std::result::Result<T, Error>;

/// Why bitcode could not be read or transcoded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start with the bitcode signature.
    #[error("not LLVM bitcode: the signature `BC C0 DE` is missing")]
    NotBitcode,
    /// The bitstream breaks a rule of the format.
    #[error("damaged bitcode at byte {offset:#x}: {cause}")]
    Damaged {
        /// Where reading stopped, from the start of the bitcode.
        offset: usize,
        /// The rule that is broken.
        cause: &'static str,
    },
    /// A record's operands are not what its code calls for.
    #[error("damaged bitcode: a record with code {code} has wrong operands")]
    Operands {
        /// The record's code.
        code: u32,
    },
    /// The module has lost its pointee types.
    #[error(
        "the module has opaque pointers (`ptr`), but DXIL needs typed ones such as `i8*`; \
         give stock LLVM 16 tools `-opaque-pointers=0`"
    )]
    OpaquePointers,
    /// The module holds something that LLVM 3.7 lacks.
    #[error("DXIL's bitcode cannot express {0}")]
    Inexpressible(String),
}

impl Error {
    fn inexpressible(what: impl Into<String>) -> Self {
        Self::Inexpressible(what.into())
    }

    fn unlisted(kind: &str, code: u32) -> Self {
        Self::Inexpressible(format!("{kind} record {code}"))
    }
}
