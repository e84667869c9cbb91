//! Gives addresses the form that DXC writes: one `getelementptr` from a variable to an element.
//!
//! LLVM's passes count in bytes, chain steps, cast pointers and drop indices that are zero.

mod address;
mod path;

pub(crate) use address::{Address, Term};
use inkwell::values::InstructionOpcode::*;
use rustc_hash::FxHashMap;

use super::memory::is_group_shared;
use super::{Shader, unused};
use crate::Result;
use crate::llvm::{Sizes, Value};

/// Rebuilds the addresses of accesses and calls. One that leads to no member of its type stays.
pub(crate) fn mend(shader: &Shader<'_>) -> Result<()> {
    let (builder, sizes) = (shader.builder(), Sizes::of(shader.module()));
    let (mut rebuilt, mut replaced) = (FxHashMap::default(), Vec::new());
    for user in Vec::from_iter(shader.module().instructions().filter(|&it| takes_address(it))) {
        for (position, old) in (0..).zip(user.operands()) {
            let Some(wanted) = old.ty().pointee().filter(|_| !is_plain(old)) else { continue };
            let address = Address::of(old, sizes);
            // Accesses share an address that is built where its last step was.
            let step = Some(without_casts(old)).filter(|it| it.opcode() == Some(GetElementPtr));
            let place = step.filter(|it| !it.is_constant()).unwrap_or(user);
            let key = (place, without_casts(old), old.ty());
            let new = match (rebuilt.get(&key), place.as_instruction()) {
                (Some(&new), _) => new,
                (None, Some(place)) => {
                    builder.position_before(&place);
                    let Some(new) = address.build(&builder, wanted)? else { continue };
                    let new = builder.cast_pointer(new, old.ty())?;
                    *rebuilt.entry(key).or_insert(new)
                }
                (None, None) => continue,
            };
            user.set_operand(position, new);
            replaced.push(old);
        }
    }
    unused::erase(replaced);
    Ok(())
}

fn takes_address(instruction: Value<'_>) -> bool {
    matches!(instruction.opcode(), Some(Load | Store | AtomicRMW | AtomicCmpXchg | Call))
}

fn without_casts(mut pointer: Value<'_>) -> Value<'_> {
    for _ in 0..address::MAX_STEPS {
        match pointer.operand(0) {
            Some(source) if pointer.opcode() == Some(BitCast) => pointer = source,
            _ => break,
        }
    }
    pointer
}

/// Whether DXC might have written this pointer.
pub(crate) fn is_plain(mut pointer: Value<'_>) -> bool {
    for _ in 0..address::MAX_STEPS {
        let Some((opcode, source)) = pointer.opcode().zip(pointer.operand(0)) else { return true };
        let is_usual = match opcode {
            GetElementPtr => {
                let is_word =
                    |it: Value<'_>| it.is_constant() || it.ty().integer_width() == Some(32);
                pointer.operand(1).and_then(Value::as_u64) == Some(0)
                    && pointer.operands().skip(2).all(is_word)
                    && !(is_group_shared(pointer) && source.opcode() == Some(GetElementPtr))
            }
            BitCast => source.opcode() != Some(BitCast) && is_usual_cast(source, pointer),
            AddrSpaceCast => source.ty().pointee() == pointer.ty().pointee(),
            _ => return true,
        };
        if !is_usual {
            return false;
        }
        pointer = source;
    }
    false
}

/// Numbers are read as others of their size, and lifetime markers take `i8*`.
fn is_usual_cast(source: Value<'_>, cast: Value<'_>) -> bool {
    let bits = |pointer: Value<'_>| pointer.ty().pointee()?.number_width();
    bits(cast) == Some(8) || bits(cast).is_some() && bits(cast) == bits(source)
}
