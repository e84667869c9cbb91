//! Numbers the states of memory, so that a read is a pure function of its operands and a number.
//!
//! Left to itself, `gvn` searches back from each repeated read to the last write. In a shader that
//! writes little, that takes quadratic time.

use inkwell::values::{FunctionValue, InstructionOpcode as Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Loops;
use crate::dxil::Call;
use crate::llvm::{Effects, Value, instructions_in};

pub struct MemoryVersions<'ctx>(FxHashMap<Call<'ctx>, u32>);

impl<'ctx> MemoryVersions<'ctx> {
    pub fn of(function: FunctionValue<'ctx>) -> Self {
        let loops = Loops::of(function);
        let flow = loops.control_flow();
        let writers = flow.blocks().iter().filter(|&&it| instructions_in(it).any(may_write));
        let writing_loops = writers.flat_map(|&block| loops.around(block));
        let changing = FxHashSet::from_iter(writing_loops.map(|index| loops.all()[index].header));

        let (mut reads, mut at_end, mut newest) = (FxHashMap::default(), FxHashMap::default(), 0);
        let mut fresh = || {
            newest += 1;
            newest
        };
        for &block in flow.blocks() {
            // Back edges have no version yet, and matter only if their loop writes.
            let mut before = flow.predecessors(block).filter_map(|it| at_end.get(&it).copied());
            let is_settled = loops.is_reducible() && !changing.contains(&block);
            let common = before.next().filter(|&first| is_settled && before.all(|it| it == first));
            let mut version = common.unwrap_or_else(&mut fresh);
            for instruction in instructions_in(block) {
                if may_write(instruction) {
                    version = fresh();
                } else if let Some(call) = Call::of(instruction).filter(|&it| is_read(it)) {
                    reads.insert(call, version);
                }
            }
            at_end.insert(block, version);
        }
        Self(reads)
    }

    pub fn read_by(&self, call: Call<'ctx>) -> Option<u32> {
        self.0.get(&call).copied()
    }
}

/// Those that take a pointer may read local variables, which have no versions.
fn is_read(call: Call<'_>) -> bool {
    call.op().effects() == Effects::Reads && call.arguments().all(|it| it.address_space().is_none())
}

fn may_write(instruction: Value<'_>) -> bool {
    match (instruction.opcode(), Call::of(instruction)) {
        (_, Some(call)) => !matches!(call.op().effects(), Effects::Pure | Effects::Reads),
        (Some(Opcode::Call), _) => {
            !instruction.callee().is_some_and(|it| Value::from(it).name_starts_with("llvm."))
        }
        (Some(Opcode::Store), _) => instruction
            .operand(1)
            .is_none_or(|address| address.base_pointer().opcode() != Some(Opcode::Alloca)),
        (opcode, _) => matches!(opcode, Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg)),
    }
}
