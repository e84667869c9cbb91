//! `mesh-output`, which records what a mesh shader emits, and `amplification-id`, which tells it
//! who launched it. [`crate::capture::mesh`] defines the buffer.

mod amplification_id;
mod numbering;
mod output;
mod payload;
mod state;

pub use amplification_id::AmplificationId;
pub use output::MeshOutput;
pub(crate) use state::interface;
pub(super) use state::outputs;

use crate::dxil::{Call, EntryPoint, Op};
use crate::{Result, llvm};

/// The entry point's calls to any of `ops`. DXIL allows the mesh operations in no other function.
fn calls_in<'ctx>(entry: &EntryPoint<'ctx>, ops: &[Op]) -> Result<Vec<Call<'ctx>>> {
    let calls = llvm::instructions(entry.body()?).filter_map(Call::of);
    Ok(calls.filter(|call| ops.contains(&call.op())).collect())
}
