//! Where a function uses descriptors, and where it notes that.

use std::collections::BTreeSet;

use inkwell::basic_block::BasicBlock;
use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::FxHashMap;

use super::slots::{Descriptor, Slots};
use crate::analysis::{Access, ControlFlow};
use crate::capture::log::layout::{READ_BIT, WRITTEN_BIT};
use crate::dxil::{Call, Op};
use crate::llvm::{self, Value};
use crate::probe::is_last_chance;

/// How many dynamic indices may wait in registers, to share the code that notes them.
const MOST_WAITING: usize = 8;
/// Looking further would make a function with many branches quadratic.
const HORIZON: usize = 16;

/// A descriptor that has been used, in the ways that `bits` say, once `end` is reached.
#[derive(Clone, Copy)]
pub struct Use<'ctx> {
    pub descriptor: Descriptor<'ctx>,
    pub bits: u32,
    pub end: Value<'ctx>,
}

/// Uses, and the instruction before which they are noted. Every lane gets there from their ends.
pub type Batch<'ctx> = (Value<'ctx>, Vec<Use<'ctx>>);

/// The uses in a function, but for those that an earlier one implies.
pub fn batches<'ctx>(flow: &ControlFlow<'ctx>, slots: &Slots<'ctx>) -> Vec<Batch<'ctx>> {
    let joins = Joins::of(flow);
    let mut earlier = FxHashMap::<_, Vec<BasicBlock<'ctx>>>::default();
    let (mut batches, mut waiting) =
        (Vec::new(), vec![Vec::<Use<'ctx>>::new(); flow.blocks().len()]);
    for (number, &block) in flow.blocks().iter().enumerate() {
        let (terminator, mut new) = (block.get_terminator().map(Value::from), Vec::new());
        for end in llvm::instructions_in(block) {
            for used in used_by(end, slots) {
                let places = earlier.entry(used).or_default();
                if !places.iter().rev().take(HORIZON).any(|&it| flow.dominates(it, block)) {
                    places.push(block);
                    new.push(used);
                }
            }
            if Some(end) != terminator && !is_last_chance(end) {
                continue;
            }
            let own = new.drain(..).map(|(descriptor, bits)| Use { descriptor, bits, end });
            let (fixed, own): (Vec<_>, Vec<_>) =
                own.partition(|it| matches!(it.descriptor, Descriptor::Fixed(_)));
            let mut varying = [std::mem::take(&mut waiting[number]), own].concat();
            let may_wait = Some(end) == terminator && (1..MOST_WAITING).contains(&varying.len());
            if let Some(join) = may_wait.then(|| joins.after(number)).flatten() {
                waiting[join].append(&mut varying);
            }
            // What has met nothing on its way need not have waited.
            let origin = varying
                .first()
                .map(|it| it.end)
                .filter(|&first| varying.iter().all(|it| it.end == first));
            batches.extend(
                [(end, fixed), (origin.unwrap_or(end), varying)]
                    .into_iter()
                    .filter(|it| !it.1.is_empty()),
            );
        }
    }
    batches
}

/// A resource that is handed to a function counts as used in every way that it may be there.
fn used_by<'ctx>(instruction: Value<'ctx>, slots: &Slots<'ctx>) -> Vec<(Descriptor<'ctx>, u32)> {
    let call = Call::of(instruction);
    let may_use = match call.map(Call::op) {
        Some(op) => !matches!(op, Op::AnnotateHandle | Op::CreateHandleForLib),
        None => matches!(
            instruction.opcode(),
            Some(Opcode::Call | Opcode::Store | Opcode::Return | Opcode::InsertValue)
        ),
    };
    if !may_use || instruction.is_added() {
        return Vec::new();
    }
    let used = instruction.operands().filter_map(|handle| {
        let descriptor = slots.descriptor(handle)?;
        let access =
            call.map_or_else(|| Access::after(instruction, handle), |it| Access::by(it, handle));
        let bit = |wanted, bit| if access.contains(wanted) { bit } else { 0 };
        Some((descriptor, bit(Access::READ, READ_BIT) | bit(Access::WRITE, WRITTEN_BIT)))
    });
    used.filter(|&(_, bits)| bits != 0).collect()
}

/// The successors of each block, by their numbers in [`ControlFlow::blocks`]. A block in which lanes
/// may end has none.
struct Joins(Vec<Vec<usize>>);

impl Joins {
    fn of(flow: &ControlFlow<'_>) -> Self {
        let numbers = FxHashMap::from_iter(flow.blocks().iter().copied().zip(0..));
        let successors = flow.blocks().iter().map(|&block| {
            let end = block
                .get_terminator()
                .filter(|_| !llvm::instructions_in(block).any(is_last_chance));
            end.into_iter()
                .flat_map(|end| Value::from(end).successors())
                .map(|to| numbers[&to])
                .collect()
        });
        Self(successors.collect())
    }

    /// The next block that every lane reaches from `block` without going round a loop.
    fn after(&self, mut block: usize) -> Option<usize> {
        let mut frontier = BTreeSet::new();
        for _ in 0..HORIZON {
            if self.0[block].iter().min().is_none_or(|&earliest| earliest <= block) {
                return None;
            }
            frontier.extend(&self.0[block]);
            block = frontier.pop_first()?;
            if frontier.is_empty() {
                return Some(block);
            }
        }
        None
    }
}
