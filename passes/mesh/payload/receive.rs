//! The mesh shader's side of an expanded payload.

use inkwell::values::PointerValue;

use super::{Expanded, Words, pointee};
use crate::dxil::{Builder, Call, EntryPoint, Op, Shader};
use crate::llvm::Type;
use crate::passes::mesh::{calls_in, state};
use crate::{Error, Result};

/// The most that a mesh shader's payload and outputs may take together.
const MAX_SIZE_WITH_OUTPUTS: u64 = 47 * 1024;

/// Expands the payload and loads the added words. `builder` must be at the start of the entry
/// point, and is left after the loads.
pub fn receive<'ctx>(
    shader: &mut Shader<'ctx>,
    entry: &EntryPoint<'ctx>,
    builder: &Builder<'ctx>,
) -> Result<Words<'ctx>> {
    let old_calls = calls_in(entry, &[Op::GetMeshPayload])?;
    let original = old_calls.first().and_then(|call| pointee(call.value()));
    let expanded = Expanded::declare(shader, entry, original)?;
    let total = u64::from(expanded.size) + state::output_size(entry)?;
    if total > MAX_SIZE_WITH_OUTPUTS {
        return Err(Error::Refused(format!(
            "the expanded payload and the outputs of `{}` would take {total} bytes, past the limit \
             of {MAX_SIZE_WITH_OUTPUTS}; capture without amplification-id and expand-payload",
            entry.name
        )));
    }

    expanded.check_room(shader, entry, None)?;

    // A shader may ask for its payload only once, so this call takes over from its own.
    let ty = Type::from(expanded.ty);
    let whole: PointerValue<'ctx> =
        builder.call(Op::GetMeshPayload, Some(ty), ty.pointer(0), &[], "ExpandedPayload")?;
    if let Some((new, old)) = whole.as_instruction().zip(old_calls.first()) {
        new.set_debug_location(old.instruction().get_debug_location());
    }
    for old in old_calls.iter().map(|call| call.value()) {
        if old.ty() != Type::from(expanded.original).pointer(0).into() {
            return Err(Error::Malformed(format!("`{old}` does not return the payload")));
        }
        expanded.redirect(builder, old, whole)?;
    }
    let load = |word| -> Result<_> {
        let pointer = expanded.word_pointer(builder, whole, word)?;
        Ok(builder.build_load(builder.context().i32_type(), pointer, "Launcher")?.into_int_value())
    };
    let words @ [.., last] = [load(0)?, load(1)?, load(2)?];

    // The builder may stand before an old call.
    old_calls.into_iter().for_each(Call::erase);
    if let Some(next) = last.as_instruction().and_then(|last| last.get_next_instruction()) {
        builder.position_before(&next);
    }
    Ok(words)
}
