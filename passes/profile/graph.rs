//! A function as a profile sees it: stretches of its own code, and the ways between them. The
//! branches that other passes added, which all meet again, are left out.

use inkwell::basic_block::BasicBlock;
use inkwell::values::InstructionOpcode::{Alloca, Phi, Switch};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{ControlFlow, Loops, Uniformity};
use crate::dxil::{Call, Op, Operands};
use crate::llvm::{self, Value};
use crate::probe::interrupts;

/// Code that the lanes which start it all run together.
pub struct Stretch<'ctx> {
    /// Its first instruction before which code can go.
    pub start: Value<'ctx>,
    /// The block of that.
    pub block: BasicBlock<'ctx>,
    pub arrival: Arrival,
    /// The shader's own instructions in it.
    pub code: Vec<Value<'ctx>>,
    /// The terminator, unless an [interruption](interrupts) ends the stretch.
    pub end: Option<Value<'ctx>>,
    pub ways: Vec<Way<'ctx>>,
    /// Whether the lanes of a wave may take different ways.
    pub may_split: bool,
    /// Each way that leads here: the index of its stretch, and its index there.
    pub arriving: Vec<(usize, usize)>,
}

/// Which lanes run a stretch.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// Those that take the ways to it.
    ByWays,
    /// Only a counter can tell: it starts the function, or follows an interruption.
    Unknown,
    /// It follows the end of every lane.
    Never,
}

pub struct Way<'ctx> {
    /// The index of the stretch that it leads to.
    pub to: usize,
    pub block: BasicBlock<'ctx>,
    pub leaves_loop: bool,
}

impl<'ctx> Stretch<'ctx> {
    fn new(start: Value<'ctx>, block: BasicBlock<'ctx>, arrival: Arrival) -> Self {
        let (code, ways, arriving) = Default::default();
        Self { start, block, arrival, code, end: None, ways, may_split: false, arriving }
    }

    pub fn is_switch(&self) -> bool {
        self.ways.len() > 1 && self.end.and_then(Value::opcode) == Some(Switch)
    }
}

/// The reachable stretches. The function starts with the first.
pub fn stretches<'ctx>(
    loops: &Loops<'ctx>,
    uniformity: &Uniformity<'ctx>,
    own: &FxHashSet<Value<'ctx>>,
) -> Vec<Stretch<'ctx>> {
    let flow = loops.control_flow();
    let (mut stretches, mut firsts) = (Vec::<Stretch<'ctx>>::new(), FxHashMap::default());
    for Region { blocks, last } in regions(flow) {
        firsts.insert(blocks[0], stretches.len());
        let mut arrival =
            Some(if stretches.is_empty() { Arrival::Unknown } else { Arrival::ByWays });
        let mut code = Vec::new();
        for (block, value) in
            blocks.iter().flat_map(|&it| llvm::instructions_in(it).map(move |value| (it, value)))
        {
            // Another pass may have made some of the code conditional.
            let can_start =
                !matches!(value.opcode(), Some(Phi | Alloca)) && flow.dominates(block, last);
            if let Some(arrival) = arrival.take_if(|_| can_start) {
                stretches.push(Stretch::new(value, block, arrival));
            }
            code.extend(own.get(&value));
            if let Some(stretch) = stretches.last_mut().filter(|_| arrival.is_none()) {
                stretch.code.append(&mut code);
            }
            if interrupts(value) {
                arrival = Some(if always_ends(value) { Arrival::Never } else { Arrival::Unknown });
            }
        }
        let Some(stretch) = stretches.last_mut() else { continue };
        stretch.end = last.get_terminator().map(Value::from);
        let (innermost, mut seen) = (loops.around(last).next(), FxHashSet::default());
        stretch.ways.extend(successors(last).filter(|&to| seen.insert(to)).map(|block| {
            let leaves_loop = innermost.is_some_and(|it| !loops.contains(it, block));
            Way { to: 0, block, leaves_loop }
        }));
        let is_uniform =
            |end: Value<'ctx>| end.operand(0).is_some_and(|it| uniformity.is_uniform_at(it, end));
        stretch.may_split = stretch.ways.len() > 1 && !stretch.end.is_some_and(is_uniform);
    }
    for from in 0..stretches.len() {
        for way in 0..stretches[from].ways.len() {
            let to = firsts[&stretches[from].ways[way].block];
            stretches[from].ways[way].to = to;
            stretches[to].arriving.push((from, way));
        }
    }
    stretches
}

fn always_ends(interruption: Value<'_>) -> bool {
    Call::of(interruption).is_some_and(|call| match call.operands() {
        Operands::Discard { condition } => condition.get().as_u32() == Some(1),
        _ => matches!(call.op(), Op::IgnoreHit | Op::AcceptHitAndEndSearch),
    })
}

/// What other passes made of one block: it is entered at the first, and left from `last`.
struct Region<'ctx> {
    blocks: Vec<BasicBlock<'ctx>>,
    last: BasicBlock<'ctx>,
}

fn regions<'ctx>(flow: &ControlFlow<'ctx>) -> Vec<Region<'ctx>> {
    let is_own = |block: &BasicBlock<'ctx>| {
        block.get_terminator().is_none_or(|end| !Value::from(end).is_added())
            || successors(*block).next().is_none()
    };
    let mut ends = FxHashSet::from_iter(flow.blocks().iter().copied().filter(is_own));
    loop {
        let starts = FxHashSet::from_iter(ends.iter().flat_map(|&end| successors(end)));
        let (mut regions, mut owners) = (Vec::<Vec<_>>::new(), FxHashMap::default());
        for &block in flow.blocks() {
            let inherited = flow.predecessors(block).find_map(|it| owners.get(&it).copied());
            let owner = inherited.filter(|_| !starts.contains(&block)).unwrap_or(regions.len());
            regions.resize(regions.len().max(owner + 1), Vec::new());
            regions[owner].push(block);
            owners.insert(block, owner);
        }
        let only_end = |blocks: &[BasicBlock<'ctx>]| {
            let (own_ends, others): (Vec<_>, Vec<_>) =
                blocks.iter().partition(|it| ends.contains(it));
            let is_inside = |to| to != blocks[0] && owners[&to] == owners[&blocks[0]];
            let is_closed = others.into_iter().flat_map(successors).all(is_inside);
            own_ends.first().copied().filter(|_| is_closed && own_ends.len() == 1)
        };
        let lasts = Vec::from_iter(regions.iter().map(|blocks| only_end(blocks)));
        if let Some(lasts) = lasts.iter().copied().collect::<Option<Vec<_>>>() {
            return regions
                .into_iter()
                .zip(lasts)
                .map(|(blocks, last)| Region { blocks, last })
                .collect();
        }
        // Added branches that lead elsewhere are counted like the shader's own.
        ends.extend(regions.into_iter().zip(lasts).filter(|it| it.1.is_none()).flat_map(|it| it.0));
    }
}

fn successors(block: BasicBlock<'_>) -> impl Iterator<Item = BasicBlock<'_>> {
    block.get_terminator().into_iter().flat_map(|end| Value::from(end).successors())
}
