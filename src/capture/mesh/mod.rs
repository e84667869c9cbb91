//! The buffer of the `mesh-output` pass: every vertex and primitive that each group wrote.
//!
//! [`Layout`] divides the buffer and [`Record`] is what fills it. [`Capture::decode`] gathers the
//! records into groups, given the shader's [`Interface`]. A capture is written as JSON, or through
//! its [`Geometry`] as glTF or OBJ.

mod decode;
mod geometry;
mod gltf;
mod group;
mod interface;
mod json;
mod layout;
mod obj;
mod record;
mod summary;

pub use decode::Capture;
pub(crate) use geometry::Name;
pub use geometry::{Geometry, GeometryOptions};
pub use group::{Counts, Group, GroupId, Outputs, Primitive, Value};
pub(crate) use interface::every_field;
pub use interface::{Interface, Output, Scalar, Topology};
pub(crate) use json::Named;
pub use layout::{Layout, PayloadExtension};
pub use record::{Event, Origin, Rate, Record, Records, ValueTag};
pub use summary::Summary;
