//! LLVM passes over compiled Direct3D 12 shaders: a DXIL container goes in, and a signed one that
//! Microsoft's validator accepts comes out.
//!
//! ```
//! use dxil_opt::{Pipeline, Settings};
//!
//! let pipeline = Pipeline::parse("pixel-hit<rt-width=1920;num-pixels=2073600>")?;
//! let output = pipeline.run(&std::fs::read("examples/overdraw.ll")?, &Settings::default())?;
//! assert!(output.bytes.starts_with(b"DXBC"));
//! assert_eq!(output.report.instrumentation[0].binding, "u0, space65000");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Run passes | [`Pipeline`]; [`runner`] for input that you do not trust |
//! | Write a pass | [`pass`], then [`dxil`] for the typed view, [`analysis`], and [`llvm`] for what inkwell lacks |
//! | Write a check or an observer | [`probe`] |
//! | Decode what a shader captured | [`capture`] |
//! | Work on bytes, with no LLVM | [`container`], [`bitcode`] |

pub mod analysis;
pub mod bitcode;
pub mod capture;
pub mod container;
mod diagnostic;
pub mod dxil;
mod error;
mod exports;
pub mod llvm;
pub mod pass;
#[path = "../passes/mod.rs"]
mod passes;
pub mod pipeline;
mod printable;
pub mod probe;
mod released;
pub mod runner;
pub mod text;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use error::{Error, Result};
pub use inkwell;
pub use pipeline::{Emit, Output, Pipeline, Report, Settings, Status};
pub use printable::{printable, printable_lines};
