//! LLVM passes over compiled Direct3D 12 shaders.

pub mod bitcode;
pub mod capture;
pub mod container;
pub mod dxil;
mod error;
pub mod llvm;
pub mod pipeline;
pub mod runner;
pub mod text;

pub use error::{Error, Result};
pub use inkwell;
