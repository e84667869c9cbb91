//! The log: one buffer for every check and observer, in every shader of a frame.
//!
//! Shaders write only numbers. The [`Manifest`] says what they mean, and [`Decoded`] joins the two.
//!
//! ```
//! use dxil_opt::capture::log::{Decoded, Manifest};
//! use dxil_opt::{Pipeline, Settings};
//!
//! let shader = std::fs::read("examples/overdraw.ll")?;
//! let output = Pipeline::parse("check-outputs")?.run(&shader, &Settings::default())?;
//! let manifest = Manifest::from_iter(output.report.manifest);
//! // The application zeroes the buffer, draws a frame and reads the buffer back.
//! let buffer = vec![0; output.report.instrumentation[0].buffer_size as usize];
//! assert!(Decoded::new(&buffer, &manifest)?.findings.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accesses;
mod counts;
mod decode;
mod entries;
pub(crate) mod format;
mod html;
pub(crate) mod layout;
mod lcov;
mod manifest;
mod number;
mod observations;
mod observed;
pub(crate) mod printf;
mod profile;
mod records;
mod results;
mod sarif;
mod site;
mod terminal;
pub(crate) mod vertices;

pub use layout::Layout;
pub use manifest::{Manifest, ShaderEntry};
pub use number::{Number, NumberType};
pub use observed::{Access, Block, Branch, Line, Runs, Step, Untouched};
pub use results::{Count, Decoded, Finding, Origin, Print};
pub use site::{Caller, Harm, Location, Message, Place, Site, SiteKind, Sum, Tally, Tracked};
pub use vertices::{Emission, InStream, Vertex};
