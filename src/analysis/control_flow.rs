//! The order of a function's blocks, and which of them dominate which.

use std::ops::Range;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::Value;

/// The graph of a function's reachable blocks.
#[derive(Debug)]
pub struct ControlFlow<'ctx> {
    /// In reverse post-order. The other fields number the blocks so.
    blocks: Vec<BasicBlock<'ctx>>,
    numbers: FxHashMap<BasicBlock<'ctx>, usize>,
    pub(super) successors: Vec<Vec<usize>>,
    pub(super) predecessors: Vec<Vec<usize>>,
    /// The immediate dominators. The entry has itself.
    dominators: Vec<usize>,
    /// The places of each block and all that it dominates, in a walk of the dominator tree.
    subtrees: Vec<Range<usize>>,
}

impl<'ctx> ControlFlow<'ctx> {
    /// Analyses a function. A declaration has no blocks.
    pub fn of(function: FunctionValue<'ctx>) -> Self {
        let blocks = reverse_post_order(function);
        let numbers: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let successors: Vec<Vec<usize>> =
            blocks.iter().map(|&block| targets(block).map(|to| numbers[&to]).collect()).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to| predecessors[to].push(from));
        }
        let dominators = immediate_dominators(&predecessors);
        let subtrees = subtrees(&dominators);
        Self { blocks, numbers, successors, predecessors, dominators, subtrees }
    }

    /// The reachable blocks, each before those that it leads to, back edges aside.
    pub fn blocks(&self) -> &[BasicBlock<'ctx>] {
        &self.blocks
    }

    /// The reachable blocks that may run just before `block`, once for each edge.
    pub fn predecessors(&self, block: BasicBlock<'ctx>) -> impl Iterator<Item = BasicBlock<'ctx>> {
        let numbers = self.number(block).into_iter().flat_map(|block| &self.predecessors[block]);
        numbers.map(|&number| self.blocks[number])
    }

    /// The last block that every path to `block` passes through before it.
    pub fn immediate_dominator(&self, block: BasicBlock<'ctx>) -> Option<BasicBlock<'ctx>> {
        Some(self.blocks[self.dominators[self.number(block).filter(|&number| number > 0)?]])
    }

    /// Whether both are reachable, and every path to `second` passes through `first`.
    pub fn dominates(&self, first: BasicBlock<'ctx>, second: BasicBlock<'ctx>) -> bool {
        let numbers = self.number(first).zip(self.number(second));
        numbers.is_some_and(|(first, second)| self.number_dominates(first, second))
    }

    pub(super) fn number(&self, block: BasicBlock<'ctx>) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    pub(super) fn number_dominates(&self, first: usize, second: usize) -> bool {
        self.subtrees[first].contains(&self.subtrees[second].start)
    }
}

/// Each block that `block` may branch to, once.
fn targets(block: BasicBlock<'_>) -> impl Iterator<Item = BasicBlock<'_>> {
    let mut seen = FxHashSet::default();
    let edges = block.get_terminator().into_iter().flat_map(|end| Value::from(end).successors());
    edges.filter(move |&target| seen.insert(target))
}

fn reverse_post_order(function: FunctionValue<'_>) -> Vec<BasicBlock<'_>> {
    let entry = function.get_first_basic_block();
    let mut seen: FxHashSet<_> = entry.into_iter().collect();
    let mut path: Vec<_> = entry.map(|entry| (entry, targets(entry))).into_iter().collect();
    let mut order = Vec::new();
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.find(|&target| seen.insert(target)) {
            Some(target) => path.push((target, targets(target))),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Cooper, Harvey and Kennedy's iteration.
fn immediate_dominators(predecessors: &[Vec<usize>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut dominators: Vec<_> =
        (0..predecessors.len()).map(|block| if block == 0 { 0 } else { UNKNOWN }).collect();
    loop {
        let mut is_settled = true;
        for block in 1..predecessors.len() {
            let common = |mut left: usize, mut right: usize| {
                while left != right {
                    let later = if left > right { &mut left } else { &mut right };
                    *later = dominators[*later];
                }
                left
            };
            // From the last, the walks up the tree continue each other rather than start again.
            let known = predecessors[block].iter().rev().filter(|&&it| dominators[it] != UNKNOWN);
            let dominator = known.copied().reduce(common).unwrap_or(0);
            is_settled &= dominators[block] == dominator;
            dominators[block] = dominator;
        }
        if is_settled {
            return dominators;
        }
    }
}

fn subtrees(dominators: &[usize]) -> Vec<Range<usize>> {
    let mut sizes = vec![1; dominators.len()];
    (1..dominators.len()).rev().for_each(|block| sizes[dominators[block]] += sizes[block]);
    // Each range starts with just its own block, and grows as its children are placed.
    let mut subtrees = vec![0..1; dominators.len()];
    for block in 1..dominators.len() {
        let start = subtrees[dominators[block]].end;
        subtrees[dominators[block]].end += sizes[block];
        subtrees[block] = start..start + 1;
    }
    subtrees
}
