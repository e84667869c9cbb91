//! The DXIL container and its parts, as bytes. Nothing here uses LLVM, and no input panics.
//!
//! [`Container`] splits, joins, signs and strips. The parts that say more than the module does
//! are read here: programs, root signatures, subobjects, the hash and the PDB's name. Those that
//! only repeat the module are written here, from what the pipeline finds in it.

mod bytes;
mod checksum;
mod error;
mod file;
mod four_cc;
mod header;
mod identity;
mod pdb;
pub(crate) mod pipeline_state;
pub(crate) mod pipeline_state_sections;
mod program;
pub mod root_signature;
pub(crate) mod runtime_data;
pub(crate) mod signature;
mod signature_rows;
mod strip;

pub use checksum::Checksum;
pub(crate) use checksum::sign_preview;
pub use error::{Error, Result};
pub use file::{Container, Part};
pub use four_cc::FourCc;
pub use header::is_container;
pub use identity::ShaderHash;
pub use pdb::Pdb;
pub use program::Program;
pub use root_signature::{RootSignature, RootSignatureSite};
pub use runtime_data::{Subobject, SubobjectKind};
pub use signature_rows::SignatureRow;
pub use strip::{Strip, UnknownStrip};
