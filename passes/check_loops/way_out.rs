//! Which of a loop's branches must go which way, for an iteration to be the last.

use std::collections::VecDeque;
use std::iter;

use inkwell::basic_block::BasicBlock;
use inkwell::values::InstructionOpcode::Store;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::needs::Barrier;
use crate::analysis::{Loop, Loops};
use crate::dxil::Call;
use crate::llvm::{Value, instructions_in};
use crate::passes::optimizer::break_condition;

type Edge<'ctx> = (BasicBlock<'ctx>, BasicBlock<'ctx>);

pub struct WayOut<'ctx> {
    /// The first instruction of each iteration.
    pub first: Value<'ctx>,
    /// The branches into the loop.
    pub entries: Vec<Value<'ctx>>,
    /// Each branch to steer, and where to.
    pub turns: Vec<(Value<'ctx>, BasicBlock<'ctx>)>,
    /// Whether the only turn comes after all the work of an iteration.
    pub ends_iteration: bool,
    /// The instruction whose source line stands for the loop.
    pub statement: Value<'ctx>,
    pub is_nested: bool,
}

impl<'ctx> WayOut<'ctx> {
    /// `None` for a loop that a pass added, or that has no exit and so is not valid.
    pub fn of(loops: &Loops<'ctx>, index: usize) -> Option<Self> {
        let own = &loops.all()[index];
        if own.latches.iter().copied().filter_map(end).all(Value::is_added) {
            return None;
        }
        let exit = best_exit(own)?;
        let avoiders = avoiders(loops, own, exit.0);
        let mut edges = path(own.header, exit.0, |block| loops.contains(index, block));
        edges.retain(|(from, _)| avoiders.contains(from));
        // The branches that a pass added meet again, and may guard an access.
        let turns = edges.into_iter().chain([exit]).filter_map(|(from, to)| Some((end(from)?, to)));
        let turns = Vec::from_iter(turns.filter(|&(it, to)| !it.is_added() && may_stray(it, to)));

        let outside = loops.control_flow().predecessors(own.header);
        let entries =
            Vec::from_iter(outside.filter(|&it| !loops.contains(index, it)).filter_map(end));
        let test = end(exit.0)?;
        Some(Self {
            first: own.header.get_first_instruction()?.into(),
            ends_iteration: own.latches == [exit.0],
            // A `break` that the compiler kept inside its loop has a line of its own.
            statement: if may_stray(test, exit.1) { test } else { *entries.first()? },
            is_nested: own.parent.is_some(),
            entries,
            turns,
        })
    }
}

fn end(block: BasicBlock<'_>) -> Option<Value<'_>> {
    block.get_terminator().map(Value::from)
}

fn targets(block: BasicBlock<'_>) -> impl Iterator<Item = BasicBlock<'_>> {
    end(block).into_iter().flat_map(Value::successors)
}

fn may_stray<'ctx>(branch: Value<'ctx>, target: BasicBlock<'ctx>) -> bool {
    let is_break = branch.operand(0).is_some_and(break_condition::is_test);
    let possible = branch.possible_successors().take(if is_break { 1 } else { usize::MAX });
    Vec::from_iter(possible).iter().any(|&to| to != target)
}

/// The exit that skips the fewest barriers, then one that is no bare `return`, then the loop's own
/// test.
fn best_exit<'ctx>(own: &Loop<'ctx>) -> Option<Edge<'ctx>> {
    if let [only] = own.exits[..] {
        return Some(only);
    }
    own.exits.iter().copied().rev().max_by_key(|&(from, to)| {
        let ahead = reach([to], targets);
        let code = || ahead.iter().copied().flat_map(instructions_in).filter(|it| !it.is_added());
        let barriers = code().filter_map(Barrier::syncing).count();
        let has_work = code().any(|it| Call::of(it).is_some() || it.opcode() == Some(Store));
        (barriers, has_work, own.latches.contains(&from), from == own.header, ahead.len())
    })
}

/// The blocks from which the next iteration can begin without passing `exiting`.
fn avoiders<'ctx>(
    loops: &Loops<'ctx>,
    own: &Loop<'ctx>,
    exiting: BasicBlock<'ctx>,
) -> FxHashSet<BasicBlock<'ctx>> {
    reach(own.latches.iter().copied().filter(|&it| it != exiting), |block| {
        let earlier = loops.control_flow().predecessors(block);
        earlier.filter(move |&it| block != own.header && it != exiting)
    })
}

fn reach<'ctx, Next: Iterator<Item = BasicBlock<'ctx>>>(
    starts: impl IntoIterator<Item = BasicBlock<'ctx>>,
    next: impl Fn(BasicBlock<'ctx>) -> Next,
) -> FxHashSet<BasicBlock<'ctx>> {
    let (mut reached, mut pending) = (FxHashSet::default(), Vec::from_iter(starts));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(next(block));
        }
    }
    reached
}

/// The edges of a shortest path, which so runs the least code that was not meant to run.
fn path<'ctx>(
    start: BasicBlock<'ctx>,
    goal: BasicBlock<'ctx>,
    is_inside: impl Fn(BasicBlock<'ctx>) -> bool,
) -> Vec<Edge<'ctx>> {
    let (mut sources, mut pending) = (FxHashMap::default(), VecDeque::from([start]));
    while let Some(from) = pending.pop_front().filter(|&block| block != goal) {
        for to in targets(from).filter(|&to| to != start && is_inside(to)) {
            sources.entry(to).or_insert_with(|| {
                pending.push_back(to);
                from
            });
        }
    }
    let edge_to = |to| Some((*sources.get(&to)?, to));
    iter::successors(edge_to(goal), |&(from, _)| edge_to(from)).collect()
}
