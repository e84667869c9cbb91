//! Numbers the states of memory, so that a read is a pure function of its operands and a number.
//!
//! Left to itself, `gvn` searches back from each repeated read to the last write. In a shader that
//! writes little, that takes quadratic time.

use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Loops;
use crate::dxil::Call;
use crate::llvm::{Effects, Value, instructions_in};

/// `gvn` also compares each call with all its equals, even those in other arms. So a function is
/// cut into stretches of this many blocks, and only calls within one are equal.
const STRETCH: usize = 512;

/// The stretch of a call, and the state of memory that it reads.
pub type Version = (usize, u32);

pub struct MemoryVersions<'ctx>(FxHashMap<Call<'ctx>, Version>);

impl<'ctx> MemoryVersions<'ctx> {
    pub fn of(loops: &Loops<'ctx>) -> Self {
        let flow = loops.control_flow();
        let writers = flow.blocks().iter().filter(|&&it| instructions_in(it).any(may_write));
        let writing_loops = writers.flat_map(|&block| loops.around(block));
        let changing = FxHashSet::from_iter(writing_loops.map(|index| loops.all()[index].header));

        let (mut reads, mut at_end, mut newest) = (FxHashMap::default(), FxHashMap::default(), 0);
        let mut fresh = || {
            newest += 1;
            newest
        };
        for (position, &block) in flow.blocks().iter().enumerate() {
            // Back edges have no version yet, and matter only if their loop writes.
            let mut before = flow.predecessors(block).filter_map(|it| at_end.get(&it).copied());
            let is_settled = loops.is_reducible() && !changing.contains(&block);
            let common = before.next().filter(|&first| is_settled && before.all(|it| it == first));
            let mut version = common.unwrap_or_else(&mut fresh);
            for instruction in instructions_in(block) {
                if may_write(instruction) {
                    version = fresh();
                } else if let Some(call) = Call::of(instruction) {
                    match (call.op().effects(), position / STRETCH) {
                        (Effects::Pure, 0) => {}
                        (Effects::Pure, stretch) => _ = reads.insert(call, (stretch, 0)),
                        // A pointer may lead to a local variable, and those have no versions.
                        _ if call.arguments().any(|it| it.address_space().is_some()) => {}
                        (_, stretch) => _ = reads.insert(call, (stretch, version)),
                    }
                }
            }
            at_end.insert(block, version);
        }
        Self(reads)
    }

    pub fn read_by(&self, call: Call<'ctx>) -> Option<Version> {
        self.0.get(&call).copied()
    }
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
