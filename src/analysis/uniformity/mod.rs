//! Which values are the same in all the threads that compute them together.
//!
//! It errs towards "may differ". Differences start at the [`sources`], and spread through operands,
//! through the phis where the paths of a divergent branch meet, and out of loops that threads leave
//! in different iterations.

mod joins;
mod sources;

use std::rc::Rc;

use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode};
use rustc_hash::{FxHashMap, FxHashSet};
pub use sources::Scope;
use sources::Variation;

use super::Loops;
use crate::llvm::{self, Value};

/// The uniform values and blocks of one function.
#[derive(Debug)]
pub struct Uniformity<'ctx> {
    loops: Rc<Loops<'ctx>>,
    divergent_values: FxHashSet<Value<'ctx>>,
    /// The loops that threads may leave in different iterations.
    divergent_loops: FxHashSet<usize>,
    divergent_blocks: FxHashSet<BasicBlock<'ctx>>,
}

impl<'ctx> Uniformity<'ctx> {
    /// Analyses a function, given its loops. Its parameters may differ.
    pub fn of(function: FunctionValue<'ctx>, loops: Rc<Loops<'ctx>>, scope: Scope) -> Self {
        let is_reducible = loops.is_reducible();
        let mut uniformity = Self {
            loops,
            divergent_values: FxHashSet::default(),
            divergent_loops: FxHashSet::default(),
            divergent_blocks: FxHashSet::default(),
        };
        let parameters = (0..).map_while(|index| Value::from(function).parameter(index));
        let varies =
            |&value: &Value<'_>| !is_reducible || scope.variation(value) == Variation::Always;
        let mut pending: Vec<_> =
            parameters.chain(llvm::instructions(function).filter(varies)).collect();
        while let Some(value) = pending.pop() {
            if scope.variation(value) != Variation::Never
                && uniformity.divergent_values.insert(value)
            {
                pending.extend(value.users());
                uniformity.follow_branch(value, &mut pending);
            }
        }
        uniformity.find_divergent_blocks(function);
        uniformity
    }

    /// Whether `value` is the same in all threads at the instruction `user`. One that is uniform in
    /// each iteration of a loop need not be so after it.
    pub fn is_uniform_at(&self, value: Value<'ctx>, user: Value<'ctx>) -> bool {
        let has_left = |(defined, used)| {
            let mut left = self.loops.around(defined).filter(|&it| !self.loops.contains(it, used));
            left.any(|index| self.divergent_loops.contains(&index))
        };
        !self.divergent_values.contains(&value)
            && !value.block().zip(user.block()).is_some_and(has_left)
    }

    /// Whether the threads that enter the function all run `block` equally often.
    pub fn runs_uniformly(&self, block: BasicBlock<'ctx>) -> bool {
        !self.divergent_blocks.contains(&block)
    }

    /// Adds to `pending` what differs because threads part at `branch`.
    fn follow_branch(&mut self, branch: Value<'ctx>, pending: &mut Vec<Value<'ctx>>) {
        let Some(block) = branch.block().filter(|_| branch.successors().nth(1).is_some()) else {
            return;
        };
        let mut paths = joins::of_branch(&self.loops, block);
        loop {
            let at_start = |&block| llvm::instructions_in(block).take_while(|&it| is_phi(it));
            pending.extend(paths.joins.iter().flat_map(at_start).filter(|&phi| has_choice(phi)));
            let Some(left) = paths.left_loop.filter(|&left| self.divergent_loops.insert(left))
            else {
                return;
            };
            let inside = self.loops.all()[left].blocks.iter().copied();
            let users = inside.flat_map(llvm::instructions_in).flat_map(Value::users);
            let is_outside =
                |user: &Value<'ctx>| user.block().is_some_and(|it| !self.loops.contains(left, it));
            pending.extend(users.filter(is_outside));
            paths = joins::of_exits(&self.loops, left);
        }
    }

    fn find_divergent_blocks(&mut self, function: FunctionValue<'ctx>) {
        let mut decided = FxHashMap::<_, Vec<_>>::default();
        for (block, branch) in llvm::control_dependences(function) {
            decided.entry(branch).or_default().push(block);
        }
        let branches = decided.keys().copied();
        let mut pending: Vec<_> =
            branches.filter(|it| self.divergent_values.contains(it)).collect();
        while let Some(branch) = pending.pop() {
            for block in decided.remove(&branch).unwrap_or_default() {
                self.divergent_blocks.insert(block);
                pending.extend(block.get_terminator().map(Value::from));
            }
        }
    }
}

fn is_phi(value: Value<'_>) -> bool {
    value.opcode() == Some(InstructionOpcode::Phi)
}

fn has_choice(phi: Value<'_>) -> bool {
    phi.operands().any(|choice| Some(choice) != phi.operand(0))
}
