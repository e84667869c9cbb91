//! What can be known of a module without changing it.
//!
//! Each analysis is a pure function. A pass asks the [`Shader`](crate::dxil::Shader) for one, as in
//! `shader.loops(function)`, and gets the same answer until the module changes.

mod cached;
mod control_flow;
pub(crate) mod counters;
pub(crate) mod dependence;
mod flags;
mod inventory;
pub(crate) mod linkage;
mod loops;
pub(crate) mod memory;
pub(crate) mod needs;
mod reflection;
mod resources;
mod root_needs;
pub(crate) mod signature_use;
mod uniformity;
pub(crate) mod validation;

pub use control_flow::ControlFlow;
pub(crate) use flags::ShaderFlags;
pub(crate) use inventory::{Inventory, part_signatures};
pub(crate) use loops::counted;
pub use loops::{Loop, Loops};
pub use reflection::{
    BufferLayout, EntryPointSummary, Export, Reflection, SignatureEntry, WaveSizes,
};
pub use resources::{Access, ResourceMap, ResourceSummary};
pub use uniformity::{Scope, Uniformity};
