//! Works around lavapipe 26, whose code generator aborts on a store to a `bool` output.
//!
//! `SV_CullPrimitive` is the only such output. The driver is content with an integer there.

use spirv::{Op, StorageClass};

use crate::instruction::{self, HEADER_WORDS, ID_BOUND, append, find};

/// The module with its `bool` output retyped as `uint`; `None` if it stores to no such output.
pub fn widen(module: &[u32]) -> Option<Vec<u32>> {
    let output = StorageClass::Output as u32;
    let boolean = find(module, Op::TypeBool).next()?[0];
    let uint = find(module, Op::TypeInt).find(|operands| operands[1..] == [32, 0])?[0];
    let pointer = find(module, Op::TypePointer).find(|words| words[1..] == [output, boolean])?[0];
    let is_flag = |id| find(module, Op::AccessChain).any(|words| words[..2] == [pointer, id]);

    let mut patched = module[..HEADER_WORDS].to_vec();
    let (zero, one) = (new_id(&mut patched), new_id(&mut patched));
    for (opcode, operands) in instruction::all(module) {
        match (Op::from_u32(opcode), operands) {
            // DXIL keeps no `bool` in memory, so the only such array is the output.
            (Some(Op::TypeArray), &[id, element, length]) if element == boolean => {
                append(&mut patched, opcode, &[id, uint, length]);
            }
            (Some(Op::TypePointer), &[id, ..]) if id == pointer => {
                append(&mut patched, opcode, &[id, output, uint]);
                append(&mut patched, Op::Constant as u32, &[uint, zero, 0]);
                append(&mut patched, Op::Constant as u32, &[uint, one, 1]);
            }
            (Some(Op::Store), &[target, flag]) if is_flag(target) => {
                let word = new_id(&mut patched);
                append(&mut patched, Op::Select as u32, &[uint, word, flag, one, zero]);
                append(&mut patched, opcode, &[target, word]);
            }
            _ => append(&mut patched, opcode, operands),
        }
    }
    Some(patched)
}

fn new_id(module: &mut [u32]) -> u32 {
    module[ID_BOUND] += 1;
    module[ID_BOUND] - 1
}
