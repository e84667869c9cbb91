//! The records of instructions, in what has changed since 3.7.

use crate::bitcode::codes::function::*;
use crate::bitcode::stream::Record;
use crate::bitcode::{Error, Result};

#[inline]
pub fn convert(record: &mut Record<'_>) -> Result<()> {
    match record.code {
        CALL => convert_call(record)?,
        BINOP | CMP => {
            // The second value and the operator come before the flags.
            let flags = after_typed_value(record, 0)? + 2;
            match record.operands.get(flags).copied().map(convert_flags) {
                None | Some(0) => record.operands.truncate(flags),
                Some(kept) => record.operands[flags] = kept,
            }
        }
        // Fast-math flags on these two are newer than 3.7.
        SELECT => {
            let condition = after_typed_value(record, 0)? + 1;
            record.operands.truncate(after_typed_value(record, condition)?);
        }
        PHI => {
            if record.operands.len().is_multiple_of(2) {
                record.operands.pop();
            }
        }
        DEBUG_LOC => record.operands.truncate(4),
        // The last operand is the alignment.
        CMPXCHG => drop(record.operands.pop()),
        ATOMIC_RMW => convert_atomic_rmw(record)?,
        ALLOCA if record.operands.len() > 4 => {
            return Err(Error::inexpressible("an `alloca` in another address space"));
        }
        DECLARE_BLOCKS | DEBUG_LOC_AGAIN | RET | BR | SWITCH | UNREACHABLE => {}
        CAST | GEP | EXTRACT_VALUE | INSERT_VALUE => {}
        EXTRACT_ELEMENT | INSERT_ELEMENT | SHUFFLE_VECTOR => {}
        ALLOCA | LOAD | STORE | LOAD_ATOMIC | STORE_ATOMIC | FENCE => {}
        UNOP => return Err(Error::inexpressible("`fneg`; -passes=legalize lowers it")),
        FREEZE => return Err(Error::inexpressible("`freeze`; -passes=legalize lowers it")),
        OPERAND_BUNDLE => return Err(Error::inexpressible("an operand bundle")),
        _ => return Err(record.unlisted("instruction")),
    }
    Ok(())
}

/// The index after the value at `index`, which is followed by its type if it is defined later.
pub fn after_typed_value(record: &Record<'_>, index: usize) -> Result<usize> {
    let distance_back = *record.operands.get(index).ok_or_else(|| record.malformed())? as i32;
    Ok(index + if distance_back > 0 { 1 } else { 2 })
}

/// `nuw`, `nsw`, `exact` and the first four fast-math flags have kept their bits. `fast` was a
/// bit of its own, and is now all the flags together.
fn convert_flags(flags: u64) -> u64 {
    const FAST_IN_16: u64 = 0b1111_1110;
    const ALL_OF_3_7: u64 = 0b1_1111;
    if flags == FAST_IN_16 { ALL_OF_3_7 } else { flags & ALL_OF_3_7 }
}

fn convert_call(record: &mut Record<'_>) -> Result<()> {
    const NO_TAIL: u64 = 1 << 16;
    const HAS_FAST_MATH: u64 = 1 << 17;
    let [_attributes, convention, _] = record.fields()?;
    record.operands[1] = convention & !(NO_TAIL | HAS_FAST_MATH);
    if convention & HAS_FAST_MATH != 0 {
        record.operands.remove(2);
    }
    Ok(())
}

/// Drops the alignment, and the type of a value that is defined later.
fn convert_atomic_rmw(record: &mut Record<'_>) -> Result<()> {
    const UMIN: u64 = 10;
    let value = after_typed_value(record, 0)?;
    let operation = after_typed_value(record, value)?;
    if *record.operands.get(operation).ok_or_else(|| record.malformed())? > UMIN {
        return Err(Error::inexpressible("a floating-point or wrapping `atomicrmw`"));
    }
    record.code = ATOMIC_RMW_OLD;
    record.operands.pop();
    record.operands.drain(value + 1..operation);
    Ok(())
}
