//! The shape of control flow, which needs no guard to be checked, or to lose an empty block.

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::Br;

use crate::analysis::{Loop, Loops};
use crate::llvm::optimizer::{self, LlvmPass};
use crate::llvm::{ModuleRef, Value};

/// Whether a pass that only shapes control flow would find it in shape.
pub fn has_no_work(pass: LlvmPass, module: &ModuleRef<'_>) -> bool {
    let mut bodies = module.get_functions().filter(|it| it.get_first_basic_block().is_some());
    match pass {
        LlvmPass::MakeReducible => bodies.all(is_live_and_reducible),
        LlvmPass::ShapeLoops => bodies.all(has_shaped_loops),
        _ => false,
    }
}

/// Whether a block is the preheader, the latch or an exit block of a loop.
pub fn shapes_a_loop<'ctx>(loops: &Loops<'ctx>, block: BasicBlock<'ctx>) -> bool {
    let next = successors(block);
    let shapes =
        |it: &Loop<'ctx>| next.contains(&it.header) || it.exits.iter().any(|it| it.1 == block);
    loops.all().iter().any(shapes)
}

/// Removes the arms that have become empty, of branches that have no hint.
pub fn remove_empty_arms(function: FunctionValue<'_>) {
    let loops = Loops::of(function);
    let flow = loops.control_flow();
    let is_plain_branch = |from: BasicBlock<'_>| {
        let end = from.get_terminator().map(Value::from);
        end.is_some_and(|it| it.opcode() == Some(Br) && it.attachments().is_empty())
            && successors(from).len() == 2
    };
    let only_jumps = |&&block: &&BasicBlock<'_>| {
        let first = block.get_first_instruction().map(Value::from);
        first.is_some_and(|it| it.opcode() == Some(Br) && it.operand_count() == 1)
    };
    let arms = flow.blocks().iter().filter(only_jumps).copied().filter(|&block| {
        matches!(Vec::from_iter(flow.predecessors(block))[..], [from] if is_plain_branch(from))
            && !shapes_a_loop(&loops, block)
    });
    Vec::from_iter(arms).into_iter().for_each(optimizer::bypass);
}

fn successors(block: BasicBlock<'_>) -> Vec<BasicBlock<'_>> {
    block.get_terminator().into_iter().flat_map(|end| Value::from(end).successors()).collect()
}

fn is_live_and_reducible(function: FunctionValue<'_>) -> bool {
    let loops = Loops::of(function);
    let blocks = loops.control_flow().blocks();
    let chooses_at_run_time = |block: BasicBlock<'_>| {
        let (end, next) = (block.get_terminator().map(Value::from), successors(block));
        let is_known = end.and_then(|end| end.operand(0)).is_some_and(Value::is_constant);
        next.len() < 2 || !is_known && next.iter().any(|&it| it != next[0])
    };
    loops.is_reducible()
        && blocks.len() == function.count_basic_blocks() as usize
        && blocks.iter().copied().all(chooses_at_run_time)
}

fn has_shaped_loops(function: FunctionValue<'_>) -> bool {
    let loops = Loops::of(function);
    let flow = loops.control_flow();
    let is_shaped = |index: usize| {
        let each = &loops.all()[index];
        let outside = |block| flow.predecessors(block).filter(|&it| !loops.contains(index, it));
        let repeats = |latch| successors(latch).into_iter().filter(|&it| it == each.header).count();
        matches!(each.latches[..], [latch] if repeats(latch) == 1)
            && matches!(Vec::from_iter(outside(each.header))[..], [it] if successors(it).len() == 1)
            && each.exits.iter().all(|&(_, to)| outside(to).next().is_none())
    };
    (0..loops.all().len()).all(is_shaped)
}
