//! Safe wrappers over what inkwell lacks. Only these and the exports to C are `unsafe`.
//!
//! Passes build IR with inkwell. They inspect it through [`Value`], [`Type`] and [`Metadata`],
//! which, unlike inkwell's enums, do not panic on target types or crash on null operands.
//!
//! Every wrapper holds a non-null pointer into a context that outlives `'ctx`; the `SAFETY`
//! comments call that "live". What these wrappers erase is only detached, and stays live until the
//! pass ends, so erasing twice is harmless and erasing what is still used fails the pass.
//!
//! Three things do free at once, and nothing stops a stale value from being used after them:
//! inkwell's own `erase_from_basic_block` and `delete`, LLVM's passes, and [`io::strip_debug_info`].
#![allow(unsafe_code)]

mod addresses;
mod attachments;
mod cache;
mod control_flow;
mod edit;
mod erasure;
mod host;
mod instrument;
pub mod io;
mod metadata;
mod module;
pub(crate) mod optimizer;
mod shim;
mod types;
mod value;
mod variables;

pub(crate) use addresses::{Sizes, build_path_pointer};
pub(crate) use cache::{Cache, Cached};
pub(crate) use control_flow::control_dependences;
pub(crate) use edit::place_after;
pub use edit::{Effects, build_element_pointer, build_member_pointer, split_block_before};
#[doc(hidden)]
pub use edit::{copy_attachments, merge_into_element_pointers};
pub(crate) use host::{STACK_BYTES, crash_quietly};
pub(crate) use instrument::{Frame, insertion_point, mark_what_is_built, promote};
pub use metadata::Metadata;
pub(crate) use module::copy_module;
pub use module::{ModuleRef, instructions, instructions_in, returns};
pub use types::{TargetType, Type, TypeKind};
pub use value::Value;
pub(crate) use variables::SourceVariable;
