//! The resource behind each handle, and what is done with it, in compiled DXIL and in LLVM's form.

mod flow;
mod map;
mod summary;

pub use flow::Access;
pub use map::ResourceMap;
pub use summary::ResourceSummary;
