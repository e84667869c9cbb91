//! Keeps the branches that the author gave a hint, and the places where lanes meet again.

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use super::veils::{Veil, Veils};
use crate::Result;
use crate::llvm::Value;
use crate::llvm::optimizer::LlvmPass::{self, *};

pub fn cover<'ctx>(
    veils: &mut Veils<'ctx>,
    function: FunctionValue<'ctx>,
    pass: LlvmPass,
) -> Result<()> {
    let choices = || function.get_basic_block_iter().filter_map(|it| Some((it, choice(it)?)));
    match pass {
        SimplifyCfg => cover_against_merging(veils, function, choices().collect()),
        // These merge a loop's exits if nothing stands between them.
        LoopUnroll | UnrollChosen | DeleteLoops | ShapeLoops => {
            choices().try_for_each(|(_, end)| match veils.hint(end) {
                Some(_) => veils.pin_before(end, Veil::Held),
                None => Ok(()),
            })
        }
        // This turns a `switch` of one case into a branch.
        MakeReducible => choices().try_for_each(|(_, end)| match veils.hint(end) {
            Some(_) => veils.cover_operand(end, 0, Veil::Fixed),
            None => Ok(()),
        }),
        _ => Ok(()),
    }
}

/// The block's terminator, if it chooses at run time.
pub fn choice(block: BasicBlock<'_>) -> Option<Value<'_>> {
    let end = Value::from(block.get_terminator()?);
    (end.successors().nth(1).is_some() && !end.operand(0)?.is_constant()).then_some(end)
}

fn cover_against_merging<'ctx>(
    veils: &mut Veils<'ctx>,
    function: FunctionValue<'ctx>,
    choices: Vec<(BasicBlock<'ctx>, Value<'ctx>)>,
) -> Result<()> {
    // For each block, one that leads to it, and whether another does too.
    let mut entrances = FxHashMap::default();
    for block in function.get_basic_block_iter() {
        for successor in
            block.get_terminator().into_iter().flat_map(|it| Value::from(it).successors())
        {
            let (first, has_other) = entrances.entry(successor).or_insert((block, false));
            *has_other |= *first != block;
        }
    }
    let is_join = |block| entrances.get(&block).is_some_and(|&(_, has_other)| has_other);
    for (block, end) in choices {
        let has_hint = veils.hint(end).is_some();
        // `simplifycfg` would route some lanes around a join that only branches on, and they
        // would reach the code after it apart.
        if has_hint || is_join(block) {
            veils.cover_operand(end, 0, Veil::Fixed)?;
        }
        // An arm with a side effect is neither flattened nor merged with the branch before it.
        let arms = end.successors().filter(|&arm| has_hint && !is_join(arm));
        for last in arms.filter_map(BasicBlock::get_terminator) {
            veils.pin_before(last.into(), Veil::Fixed)?;
        }
    }
    Ok(())
}
