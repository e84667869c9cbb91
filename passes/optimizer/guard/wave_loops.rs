//! Keeps inside their loops wave operations, and accesses whose descriptor is the same for all
//! lanes only within one iteration.
//!
//! A block belongs to a loop only while a path leads from it to the next iteration. If the last
//! such path is folded away, lanes that left in different iterations may run the block together.

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashSet;

use super::branches::choice;
use crate::Result;
use crate::analysis::{Loop, Loops};
use crate::dxil::{Call, Op, Operands, Shader};
use crate::llvm::{Value, instructions_in};
use crate::passes::optimizer::break_condition;

type Blocks<'ctx> = FxHashSet<BasicBlock<'ctx>>;

/// Whether the result depends on which lanes take part.
pub fn is_wave_operation(op: Op) -> bool {
    let name = op.name();
    (name.starts_with("Wave") || name.starts_with("Quad")) && !name.starts_with("WaveGetLane")
}

/// Whether this may have to stay in a loop.
pub fn is_sensitive(instruction: Value<'_>) -> bool {
    is_sensitive_if(instruction, |_| true)
}

fn is_sensitive_if<'ctx>(instruction: Value<'ctx>, varies: impl Fn(Value<'ctx>) -> bool) -> bool {
    instruction.callee().is_some_and(|callee| match Call::of(instruction) {
        Some(call) => {
            // A texture and its sampler come first.
            let mut indices = call.arguments().take(2).filter_map(uniform_index);
            is_wave_operation(call.op()) || indices.any(varies)
        }
        // It may have a wave operation.
        None => callee.get_first_basic_block().is_some(),
    })
}

/// What selects a handle's descriptor, if that is computed and is promised to be uniform.
fn uniform_index(handle: Value<'_>) -> Option<Value<'_>> {
    use Operands::*;
    let index = match Call::of(handle)?.operands() {
        AnnotateHandle { res, .. } => return uniform_index(res.get()),
        CreateHandle { index, nonUniformIndex, .. }
        | CreateHandleFromBinding { index, nonUniformIndex, .. }
        | CreateHandleFromHeap { index, nonUniformIndex, .. } => {
            Some(index.get()).filter(|_| nonUniformIndex.get().as_u64() == Some(0))?
        }
        // The address from which the resource is loaded.
        CreateHandleForLib { Resource } => Resource.get().operand(0)?,
        _ => return None,
    };
    Some(index).filter(|it| !it.is_constant())
}

/// Makes it safe to fold the branches on constants, as DXC does, with an edge that is never taken.
/// Returns the other branches that it would not be safe to fold.
pub fn hold<'ctx>(
    shader: &Shader<'ctx>,
    function: FunctionValue<'ctx>,
) -> Result<Vec<Value<'ctx>>> {
    loop {
        let loops = Loops::of(function);
        let blocks = loops.control_flow().blocks();
        let varies = |index: Value<'ctx>| {
            let block = index.as_instruction().and_then(|it| it.get_parent());
            block.is_some_and(|block| loops.around(block).next().is_some())
        };
        let sensitive = (blocks.iter().copied())
            .filter(|&block| instructions_in(block).any(|it| is_sensitive_if(it, varies)));
        let live = closure(blocks.first().copied(), possible_successors);
        let sensitive = Blocks::from_iter(sensitive.filter(|it| live.contains(it)));
        let graph = Graph { loops: &loops, sensitive, live };

        let count = loops.all().len();
        let mut escapes = (0..count).rev().filter_map(|it| Some((graph.escape_from(it)?, it)));
        let Some((block, index)) = escapes.next() else {
            return Ok((0..count).flat_map(|index| graph.holding_branches(index)).collect());
        };
        break_condition::add_edge(shader, block, loops.all()[index].header)?;
    }
}

struct Graph<'a, 'ctx> {
    loops: &'a Loops<'ctx>,
    /// The blocks that are still reached once constants are folded.
    live: Blocks<'ctx>,
    /// Those of them that must stay in their loops.
    sensitive: Blocks<'ctx>,
}

impl<'ctx> Graph<'_, 'ctx> {
    /// A block after a sensitive one that is certain to leave a loop which others go on with.
    fn escape_from(&self, index: usize) -> Option<BasicBlock<'ctx>> {
        let Loop { header, latches, blocks, .. } = &self.loops.all()[index];
        let leads_to =
            |from, to| self.live.contains(&from) && possible_successors(from).any(|it| it == to);
        let staying =
            closure(latches.iter().copied().filter(|&it| leads_to(it, *header)), |block| {
                let before = self.loops.control_flow().predecessors(block);
                before.filter(move |&it| block != *header && leads_to(it, block))
            });
        if staying.is_empty() {
            return None;
        }
        let is_inside = |block: &BasicBlock<'ctx>| self.loops.contains(index, *block);
        let leaving = blocks
            .iter()
            .copied()
            .filter(|it| self.sensitive.contains(it) && !staying.contains(it));
        let after = closure(leaving, |block| possible_successors(block).filter(is_inside));
        let is_last = |block| !possible_successors(block).any(|it| is_inside(&it));
        blocks.iter().copied().find(|&block| after.contains(&block) && is_last(block))
    }

    /// The branches between a sensitive block and the end of an iteration that can do without it.
    fn holding_branches(&self, index: usize) -> Vec<Value<'ctx>> {
        let Loop { header, latches, blocks, .. } = &self.loops.all()[index];
        let flow = self.loops.control_flow();
        let is_optional = |&block: &BasicBlock<'ctx>| {
            self.sensitive.contains(&block) && !latches.iter().all(|&it| flow.dominates(block, it))
        };
        let after = closure(blocks.iter().copied().filter(is_optional), |block| {
            possible_successors(block).filter(|&it| it != *header && self.loops.contains(index, it))
        });
        // Without its only latch a loop is gone, and unrolling needs to see that condition.
        let ends_a_loop = |&block: &BasicBlock<'ctx>| {
            self.loops
                .around(block)
                .next()
                .is_some_and(|it| self.loops.all()[it].latches == [block])
        };
        let holding = blocks.iter().copied().filter(|it| after.contains(it) && !ends_a_loop(it));
        holding.filter_map(choice).collect()
    }
}

fn possible_successors(block: BasicBlock<'_>) -> impl Iterator<Item = BasicBlock<'_>> {
    block.get_terminator().into_iter().flat_map(|end| Value::from(end).possible_successors())
}

/// The blocks that any number of steps lead to.
fn closure<'ctx, Next: Iterator<Item = BasicBlock<'ctx>>>(
    start: impl IntoIterator<Item = BasicBlock<'ctx>>,
    step: impl Fn(BasicBlock<'ctx>) -> Next,
) -> Blocks<'ctx> {
    let (mut reached, mut pending) = (Blocks::default(), Vec::from_iter(start));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(step(block));
        }
    }
    reached
}
