//! One record for each resource, and the calls that declare and annotate them.
//!
//! [`Shader::resources`](super::Shader::resources) gives the declared records cheaply;
//! [`Shader::resource_map`](super::Shader::resource_map) adds heap resources, handles and accesses.

mod annotation;
mod declare;
mod layout;
pub(crate) mod llvm_form;
mod names;
mod node;
mod record;
mod scalars;
mod symbols;
mod variables;

pub(crate) use names::ReflectedConstants;
pub use record::{
    Binding, FeedbackType, Resource, ResourceClass, ResourceKind, ResourceType, SamplerType,
};
pub(crate) use scalars::BitField;
pub use scalars::Scalar;
pub(crate) use variables::REGISTER_BYTES;
pub use variables::Variable;

// A released path.
#[doc(hidden)]
pub use crate::analysis::{Access, ResourceMap, ResourceSummary};
