//! A function's natural loops, and how they nest.

use std::iter;
use std::ops::Range;

use inkwell::IntPredicate::{EQ, NE, SLT, ULT};
use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode as Opcode};

use super::ControlFlow;
use crate::llvm::{self, Value};

/// One loop. Its index in [`Loops::all`] identifies it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loop<'ctx> {
    /// The block that starts each iteration.
    pub header: BasicBlock<'ctx>,
    /// The blocks that branch back to the header.
    pub latches: Vec<BasicBlock<'ctx>>,
    /// All its blocks, those of inner loops included, in the order of [`ControlFlow::blocks`].
    pub blocks: Vec<BasicBlock<'ctx>>,
    /// Each edge that leaves it: a block inside, and one outside.
    pub exits: Vec<(BasicBlock<'ctx>, BasicBlock<'ctx>)>,
    /// The index of the loop around it.
    pub parent: Option<usize>,
}

impl Loop<'_> {
    /// How often it runs at most, if it counts between constants.
    pub(crate) fn most_iterations(&self) -> Option<u64> {
        let phis =
            llvm::instructions_in(self.header).take_while(|it| it.opcode() == Some(Opcode::Phi));
        phis.filter_map(counted).map(|range| range.end - range.start).min()
    }
}

/// The loops of one function.
#[derive(Debug)]
pub struct Loops<'ctx> {
    flow: ControlFlow<'ctx>,
    loops: Vec<Loop<'ctx>>,
    /// By the number of the block.
    innermost: Vec<Option<usize>>,
    is_reducible: bool,
}

impl<'ctx> Loops<'ctx> {
    /// Analyses a function.
    pub fn of(function: FunctionValue<'ctx>) -> Self {
        let flow = ControlFlow::of(function);
        let innermost = vec![None; flow.blocks().len()];
        let mut loops = Self { flow, loops: Vec::new(), innermost, is_reducible: true };
        (0..loops.innermost.len()).for_each(|header| loops.add(header));
        loops
    }

    /// The graph that the loops were found in.
    pub fn control_flow(&self) -> &ControlFlow<'ctx> {
        &self.flow
    }

    /// Every loop, each before those inside it.
    pub fn all(&self) -> &[Loop<'ctx>] {
        &self.loops
    }

    /// The indices of the loops that hold `block`, from the innermost outwards.
    pub fn around(&self, block: BasicBlock<'ctx>) -> impl Iterator<Item = usize> {
        let innermost = self.flow.number(block).and_then(|number| self.innermost[number]);
        iter::successors(innermost, |&index| self.loops[index].parent)
    }

    /// Whether the loop with this index holds `block`.
    pub fn contains(&self, index: usize, block: BasicBlock<'ctx>) -> bool {
        self.around(block).any(|around| around == index)
    }

    /// Whether every cycle has a single entry, as DXIL requires. Other cycles are not listed.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// Adds the loop of `header`, if it has one. Those around it have been added.
    fn add(&mut self, header: usize) {
        let flow = &self.flow;
        let retreating = flow.predecessors[header].iter().copied().filter(|&from| from >= header);
        let (latches, others): (Vec<_>, Vec<_>) =
            retreating.partition(|&from| flow.number_dominates(header, from));
        self.is_reducible &= others.is_empty();
        if latches.is_empty() {
            return;
        }
        let index = Some(self.loops.len());
        let parent = std::mem::replace(&mut self.innermost[header], index);
        let (mut members, mut pending) = (vec![header], latches.clone());
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut self.innermost[block], index) != index {
                members.push(block);
                pending.extend(&flow.predecessors[block]);
            }
        }
        members.sort_unstable();

        let block = |number: usize| flow.blocks()[number];
        let edges = members.iter().flat_map(|&from| iter::repeat(from).zip(&flow.successors[from]));
        let exits = edges.filter(|&(_, &to)| self.innermost[to] != index);
        let exits = exits.map(|(from, &to)| (block(from), block(to))).collect();
        self.loops.push(Loop {
            header: block(header),
            latches: latches.into_iter().map(block).collect(),
            blocks: members.into_iter().map(block).collect(),
            exits,
            parent,
        });
    }
}

/// The values of a phi that counts up by one from a constant, in a loop that ends at another.
pub(crate) fn counted(phi: Value<'_>) -> Option<Range<u64>> {
    let back = (0..2).find(|&index| phi.operand(index).is_some_and(|it| !it.is_constant()))?;
    let (start, next) = (phi.operand(1 - back)?.as_u64()?, phi.operand(back)?);
    let is_step = phi.operand_count() == 2
        && next.opcode() == Some(Opcode::Add)
        && next.operand(0) == Some(phi)
        && next.operand(1)?.as_u64() == Some(1);
    let branch = Value::from(phi.incoming_block(back)?.get_terminator()?);
    let test = branch.operand(0).filter(|test| is_step && test.operand(0) == Some(next))?;
    let end = test.operand(1)?.as_u64().filter(|&end| start < end && end <= i16::MAX as u64)?;
    let header = phi.block();
    let repeats: Vec<_> = branch.successors().map(|target| Some(target) == header).collect();
    let is_counted = branch.opcode() == Some(Opcode::Br)
        && matches!(
            (test.as_instruction()?.get_icmp_predicate()?, &repeats[..]),
            (EQ, [false, true]) | (NE | ULT | SLT, [true, false])
        );
    is_counted.then_some(start..end)
}
