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
//!
//! With `default-features = false` there is no LLVM, and only the last two rows remain.
// Those modules also hold what only the layers above them use.
#![cfg_attr(not(feature = "any-llvm"), allow(dead_code, unused_imports))]

pub mod bitcode;
pub mod capture;
pub mod container;
mod diagnostic;
mod printable;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use printable::{printable, printable_lines};

#[cfg(feature = "any-llvm")]
pub mod analysis;
#[cfg(feature = "any-llvm")]
pub mod dxil;
#[cfg(feature = "any-llvm")]
mod error;
#[cfg(feature = "any-llvm")]
mod exports;
#[cfg(feature = "any-llvm")]
pub mod llvm;
#[cfg(feature = "any-llvm")]
pub mod pass;
#[cfg(feature = "any-llvm")]
#[path = "../passes/mod.rs"]
mod passes;
#[cfg(feature = "any-llvm")]
pub mod pipeline;
#[cfg(feature = "any-llvm")]
pub mod probe;
#[cfg(feature = "any-llvm")]
mod released;
#[cfg(feature = "any-llvm")]
pub mod runner;
#[cfg(feature = "any-llvm")]
pub mod text;

#[cfg(feature = "any-llvm")]
pub use {
    error::{Error, Result},
    inkwell,
    pipeline::{Emit, Output, Permutation, Permuted, Pipeline, Report, Settings, Status, validate},
};
