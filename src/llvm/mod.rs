//! Safe wrappers over what inkwell lacks. All of the crate's `unsafe` is here.
//!
//! Passes build IR with inkwell. They inspect it through [`Value`], [`Type`] and [`Metadata`],
//! which, unlike inkwell's enums, do not panic on target types or crash on null operands.
//!
//! Every wrapper holds a non-null pointer into a context that outlives `'ctx`; the `SAFETY`
//! comments call that "live". As with inkwell, a value must not be used after it is erased.
#![allow(unsafe_code)]

mod control_flow;
mod edit;
mod exports;
pub mod io;
mod metadata;
mod module;
pub(crate) mod optimizer;
mod shim;
mod types;
mod value;

pub(crate) use control_flow::control_dependences;
pub use edit::{
    Effects, build_element_pointer, build_member_pointer, copy_attachments,
    merge_into_element_pointers, split_block_before,
};
pub use metadata::Metadata;
pub use module::{ModuleRef, instructions, instructions_in, returns};
pub use types::{TargetType, Type, TypeKind};
pub use value::Value;
