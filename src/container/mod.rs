//! The DXIL container and its parts, as bytes. Nothing here uses LLVM, and no input panics.
//!
//! [`Container`] splits, joins and signs. Each part that the tool understands has a type that
//! parses and writes it; every other part is carried untouched.

mod bytes;
mod checksum;
mod error;
mod file;
mod four_cc;
mod program;
pub mod root_signature;

pub use checksum::Checksum;
pub use error::{Error, Result};
pub use file::{Container, Part, is_container};
pub use four_cc::FourCc;
pub use program::Program;
pub use root_signature::{RootSignature, RootSignatureSite};
