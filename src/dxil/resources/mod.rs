//! The resource analysis: one record for each resource, and the record behind each handle.
//!
//! It reads compiled DXIL and LLVM's own form. [`Shader::resources`](super::Shader::resources)
//! gives the declared records cheaply; [`ResourceMap`] adds heap resources, handles and accesses.

mod annotation;
mod declare;
mod flow;
mod layout;
mod llvm_form;
mod map;
mod names;
mod node;
mod record;
mod summary;
mod variables;

pub use flow::Access;
pub use map::ResourceMap;
pub use record::{
    Binding, FeedbackType, Resource, ResourceClass, ResourceKind, ResourceType, SamplerType,
};
pub use summary::ResourceSummary;
pub use variables::Scalar;
