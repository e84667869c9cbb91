//! Follows branches on constants, so that one sweep sees through any number of them.

use inkwell::basic_block::BasicBlock;
use rustc_hash::FxHashSet;

use crate::llvm::Value;

/// What is known of the edges of a reducible function, from a walk in reverse post-order.
#[derive(Default)]
pub struct Paths<'ctx> {
    passed: FxHashSet<BasicBlock<'ctx>>,
    reached: FxHashSet<BasicBlock<'ctx>>,
    taken: FxHashSet<(BasicBlock<'ctx>, BasicBlock<'ctx>)>,
}

impl<'ctx> Paths<'ctx> {
    /// Whether any path leads to the next block of the walk.
    pub fn reaches(&self, block: BasicBlock<'ctx>) -> bool {
        self.passed.is_empty() || self.reached.contains(&block)
    }

    /// Notes where a block may go on to, once its condition has been folded.
    pub fn pass(&mut self, block: BasicBlock<'ctx>) {
        if self.reaches(block) {
            let end = block.get_terminator().map(Value::from);
            for successor in end.into_iter().flat_map(Value::possible_successors) {
                self.reached.insert(successor);
                self.taken.insert((block, successor));
            }
        }
        self.passed.insert(block);
    }

    /// The one constant that a phi of `block` gets on all the edges that may be taken.
    pub fn constant(&self, phi: Value<'ctx>, block: BasicBlock<'ctx>) -> Option<Value<'ctx>> {
        let may_come = |&(index, _): &(u32, Value<'ctx>)| {
            phi.incoming_block(index).is_some_and(|from| {
                !self.passed.contains(&from) || self.taken.contains(&(from, block))
            })
        };
        let mut values = (0..).zip(phi.operands()).filter(may_come).map(|(_, value)| value);
        values.next().filter(|&first| first.is_constant() && values.all(|it| it == first))
    }
}
