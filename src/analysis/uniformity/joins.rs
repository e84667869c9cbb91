//! Where paths that parted meet again.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use inkwell::basic_block::BasicBlock;

use crate::analysis::Loops;

pub struct Paths<'ctx> {
    /// The blocks that two of the paths reach by different edges.
    pub joins: Vec<BasicBlock<'ctx>>,
    /// The loop that they parted in, if one of them leaves it before all have met.
    pub left_loop: Option<usize>,
}

pub fn of_branch<'ctx>(loops: &Loops<'ctx>, block: BasicBlock<'ctx>) -> Paths<'ctx> {
    let flow = loops.control_flow();
    let starts = flow.number(block).into_iter().flat_map(|block| &flow.successors[block]);
    follow(loops, starts.copied(), loops.around(block).next())
}

pub fn of_exits<'ctx>(loops: &Loops<'ctx>, index: usize) -> Paths<'ctx> {
    let left = &loops.all()[index];
    let starts = left.exits.iter().filter_map(|&(_, to)| loops.control_flow().number(to));
    follow(loops, starts, left.parent)
}

/// Follows paths from the numbered blocks, through the rest of one iteration of the loop `within`.
fn follow<'ctx>(
    loops: &Loops<'ctx>,
    starts: impl Iterator<Item = usize>,
    within: Option<usize>,
) -> Paths<'ctx> {
    let paths = Paths { joins: Vec::new(), left_loop: None };
    let mut walk = Walk { loops, within, paths, ahead: BTreeMap::new(), repeating: None };
    starts.enumerate().for_each(|(number, block)| walk.reach(block, Path::Start(number)));
    while let Some((block, path)) = walk.ahead.pop_first() {
        if walk.ahead.is_empty() && walk.repeating.is_none() && walk.paths.left_loop.is_none() {
            break;
        }
        let is_followed = |to: usize| to > block || walk.is_header(to);
        let successors = loops.control_flow().successors[block].iter().copied();
        for to in successors.filter(|&to| is_followed(to)).collect::<Vec<_>>() {
            walk.reach(to, path);
        }
    }
    walk.paths
}

#[derive(Clone, Copy, PartialEq)]
enum Path {
    Start(usize),
    JoinedAt(usize),
}

struct Walk<'a, 'ctx> {
    loops: &'a Loops<'ctx>,
    within: Option<usize>,
    paths: Paths<'ctx>,
    /// The blocks still to be left, each with the path that reached it.
    ahead: BTreeMap<usize, Path>,
    /// The path that went back to the loop's header.
    repeating: Option<Path>,
}

impl Walk<'_, '_> {
    fn is_header(&self, number: usize) -> bool {
        let block = self.loops.control_flow().blocks()[number];
        self.within.is_some_and(|index| self.loops.all()[index].header == block)
    }

    fn reach(&mut self, number: usize, path: Path) {
        let block = self.loops.control_flow().blocks()[number];
        if self.is_header(number) {
            if self.repeating.replace(path).is_some_and(|other| other != path) {
                self.paths.joins.push(block);
            }
        } else if self.within.is_some_and(|index| !self.loops.contains(index, block)) {
            self.paths.left_loop = self.within;
        } else {
            match self.ahead.entry(number) {
                Entry::Vacant(entry) => _ = entry.insert(path),
                Entry::Occupied(entry) if [path, Path::JoinedAt(number)].contains(entry.get()) => {}
                Entry::Occupied(mut entry) => {
                    entry.insert(Path::JoinedAt(number));
                    self.paths.joins.push(block);
                }
            }
        }
    }
}
