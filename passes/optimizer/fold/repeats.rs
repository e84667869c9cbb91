//! Finds the instructions that compute what an earlier one has.

use std::hash::{Hash, Hasher};
use std::mem::{self, Discriminant};

use inkwell::basic_block::BasicBlock;
use inkwell::values::InstructionOpcode::{self, *};
use rustc_hash::{FxHashMap, FxHasher};

use crate::analysis::Loops;
use crate::dxil::{self, Op};
use crate::llvm::{Effects, Value};
use crate::passes::optimizer::guard::{MemoryVersions, Version, looks_at_other_lanes};

/// Keeps the time linear where many arms have the same instruction.
const MAX_TRIED: usize = 32;

/// What two instructions must share beside their operation and their operands.
#[derive(Clone, Copy, Default, PartialEq)]
struct Circumstances<'ctx> {
    block: Option<BasicBlock<'ctx>>,
    memory: Option<Version>,
}

/// An opcode, and a hash of the operands.
type Key = (Discriminant<InstructionOpcode>, u64);

fn key(instruction: Value<'_>) -> Option<Key> {
    let hash = |operands: &mut dyn Iterator<Item = Value<'_>>| {
        let mut hasher = FxHasher::default();
        operands.for_each(|operand| operand.hash(&mut hasher));
        hasher.finish()
    };
    let opcode = instruction.opcode()?;
    let mut operands = hash(&mut instruction.operands());
    if matches!(opcode, Add | Mul | And | Or | Xor | FAdd | FMul) {
        operands =
            operands.min(hash(&mut [instruction.operand(1)?, instruction.operand(0)?].into_iter()));
    }
    Some((mem::discriminant(&opcode), operands))
}

struct Earlier<'ctx> {
    instruction: Value<'ctx>,
    block: BasicBlock<'ctx>,
    circumstances: Circumstances<'ctx>,
    /// The one before it with the same key.
    previous: Option<usize>,
}

/// The instructions of one function so far, in a walk that meets dominators first.
pub struct Repeats<'a, 'ctx> {
    loops: &'a Loops<'ctx>,
    versions: MemoryVersions<'ctx>,
    earlier: Vec<Earlier<'ctx>>,
    last_alike: FxHashMap<Key, usize>,
}

impl<'a, 'ctx> Repeats<'a, 'ctx> {
    pub fn new(loops: &'a Loops<'ctx>) -> Self {
        let versions = MemoryVersions::of(loops);
        Self { loops, versions, earlier: Vec::new(), last_alike: FxHashMap::default() }
    }

    /// An equal that dominates `instruction`. If there is none, it must stay until the walk ends.
    pub fn original(
        &mut self,
        instruction: Value<'ctx>,
        block: BasicBlock<'ctx>,
    ) -> Option<Value<'ctx>> {
        let circumstances = self.circumstances(instruction, block)?;
        let key = key(instruction)?;
        let previous = self.last_alike.get(&key).copied();
        let alike = std::iter::successors(previous, |&index| self.earlier[index].previous);
        let found = alike.map(|index| &self.earlier[index]).take(MAX_TRIED).find(|it| {
            it.circumstances == circumstances
                && it.instruction.is_same_operation(instruction)
                && it.instruction.attachments() == instruction.attachments()
                && self.loops.control_flow().dominates(it.block, block)
        });
        if let Some(found) = found {
            return Some(found.instruction);
        }
        self.last_alike.insert(key, self.earlier.len());
        self.earlier.push(Earlier { instruction, block, circumstances, previous });
        None
    }

    /// `None` for an instruction that may give another result each time.
    fn circumstances(
        &self,
        instruction: Value<'ctx>,
        block: BasicBlock<'ctx>,
    ) -> Option<Circumstances<'ctx>> {
        let Some(call) = dxil::Call::of(instruction) else {
            return match instruction.opcode()? {
                Phi => Some(Circumstances { block: Some(block), memory: None }),
                Call | Alloca | Load | Store | AtomicRMW | AtomicCmpXchg | Fence => None,
                Br | Switch | Return | Unreachable | IndirectBr | Freeze => None,
                _ => Some(Circumstances::default()),
            };
        };
        let memory = match (call.op(), call.op().effects()) {
            // No shader can write what these read.
            (Op::CreateHandle | Op::CBufferLoad | Op::CBufferLoadLegacy, _) => None,
            (_, Effects::Pure) => None,
            (_, Effects::Reads) => Some(self.versions.read_by(call)?),
            _ => return None,
        };
        Some(Circumstances { block: looks_at_other_lanes(call.op()).then_some(block), memory })
    }
}
