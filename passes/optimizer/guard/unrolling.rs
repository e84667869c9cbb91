//! Which loops to unroll: those marked `[unroll]`, and those that it leaves no larger.

use inkwell::values::InstructionOpcode::{Alloca, Call, Load, Phi, Store};
use rustc_hash::FxHashSet;

use super::veils::is_veil;
use crate::llvm::optimizer::CountedLoop;
use crate::llvm::{Value, instructions_in};

/// DXC's limit on the instructions of an unrolled loop.
const BUDGET: u64 = 16 * 1024;
/// The branch into the loop.
const OVERHEAD: u64 = 1;

pub fn is_wanted(counted: &CountedLoop<'_>) -> bool {
    let instructions = counted.blocks.iter().copied().flat_map(instructions_in);
    let rolled = OVERHEAD + instructions.filter(|&it| is_code(it)).count() as u64;
    let trips = u64::from(counted.trip_count);
    !counted.is_forbidden
        && trips * rolled <= BUDGET
        && (counted.is_requested || trips * size_of_one_iteration(counted) <= rolled)
}

/// Veils are lifted afterwards, and intrinsics only carry debug info or lifetimes.
fn is_code(instruction: Value<'_>) -> bool {
    let is_intrinsic = |callee| Value::from(callee).name_starts_with("llvm.");
    !is_veil(instruction) && !instruction.callee().is_some_and(is_intrinsic)
}

/// How many instructions each unrolled iteration would keep.
fn size_of_one_iteration<'ctx>(counted: &CountedLoop<'ctx>) -> u64 {
    let mut known = FxHashSet::from_iter(counted.counters.iter().copied());
    let mut size = 0;
    for (position, &block) in counted.blocks.iter().enumerate() {
        for instruction in instructions_in(block) {
            let is_known = |value: Value<'ctx>| {
                value.is_constant()
                    || value.is_block()
                    || value.opcode() == Some(Alloca)
                    || known.contains(&value)
            };
            // A local array with known indices turns into values.
            let is_free = |address: Option<Value<'ctx>>| {
                address.is_some_and(|it| is_known(it) && it.address_space() == Some(0))
            };
            let stays = match instruction.opcode() {
                Some(Phi) if position == 0 => false,
                Some(Load) => !is_free(instruction.operand(0)),
                Some(Store) => !is_free(instruction.operand(1)),
                Some(Call) if !is_veil(instruction) => is_code(instruction),
                _ if instruction.operands().all(is_known) => {
                    known.insert(instruction);
                    false
                }
                _ => is_code(instruction),
            };
            size += u64::from(stays);
        }
    }
    size
}
