//! The typed view of a module: stages, entry points, signatures, resources and `dx.op` calls.
//!
//! The module's metadata is the only truth. A [`Shader`] reads it when asked and writes it back
//! when told, so passes see each other's work, and LLVM's, wherever they run.

pub(crate) mod addressing;
mod builder;
mod call;
mod carried_parts;
mod descriptor;
mod entry_point;
pub(crate) mod fields;
pub(crate) mod memory;
mod model;
mod notes;
mod op;
mod operand;
mod packing;
pub(crate) mod pointees;
pub mod resources;
mod root_bindings;
mod root_signatures;
mod shader;
mod signature;
pub(crate) mod stage_state;
pub(crate) mod unused;

pub use builder::{AtomicOp, Builder};
pub use call::{Call, OutputStore};
pub(crate) use descriptor::{DescriptorIndex, beneath_annotations};
pub(crate) use entry_point::unmangled;
pub use entry_point::{EntryPoint, Property};
pub use model::{ShaderModel, Stage, Version};
pub use notes::{Instrumentation, Lookup, Notes};
pub use op::{Op, Operands};
pub use operand::Operand;
pub(crate) use packing::Packing;
pub(crate) use root_bindings::{
    RootBinding, binds_once, range_binding, root_bindings, share_a_stage,
};
pub use root_signatures::Verdict;
pub use shader::Shader;
pub use signature::{ComponentType, Interpolation, SemanticKind, SignatureElement};
