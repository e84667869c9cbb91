//! Which of LLVM's passes may still find work, once new constants have been folded.
//!
//! The compiler has already run their like, and each costs more than all the folding does. A wrong
//! answer here costs only time or a few instructions.

use std::mem::{self, Discriminant};

use inkwell::basic_block::BasicBlock;
use inkwell::values::InstructionOpcode::{self, *};
use rustc_hash::FxHashSet;

use super::floats::is_arithmetic;
use super::guard::shapes_a_loop;
use super::undefined::is_transparent;
use crate::analysis::{Loop, Loops};
use crate::dxil;
use crate::llvm::optimizer::LlvmPass;
use crate::llvm::{Effects, ModuleRef, Value, instructions_in};

/// An arm of this many instructions may become a `select`.
const SHORT_ARM: usize = 3;

/// An opcode, and a constant operand of it.
type Form<'ctx> = (Discriminant<InstructionOpcode>, Value<'ctx>);

/// The constants that the code had before any became new, where `instcombine` takes an interest.
pub struct Leftovers<'ctx>(FxHashSet<Form<'ctx>>);

impl<'ctx> Leftovers<'ctx> {
    pub fn before(module: &ModuleRef<'ctx>) -> Self {
        Self(module.instructions().filter_map(form).collect())
    }

    /// The passes to run, in order.
    pub fn passes(&self, module: &ModuleRef<'ctx>) -> Vec<LlvmPass> {
        let bodies = module.get_functions().filter(|it| it.get_first_basic_block().is_some());
        let functions = Vec::from_iter(bodies.map(Loops::of));
        let any_loop = |holds: fn(&Loops<'ctx>, usize) -> bool| {
            functions.iter().any(|it| (0..it.all().len()).any(|index| holds(it, index)))
        };
        let is_counted = any_loop(|loops, index| has_constant_bound(&loops.all()[index]));
        let has_idle_loop = any_loop(is_idle);
        let has_short_arm = functions.iter().any(has_short_arm);
        let (mut has_new_form, mut has_plain_local, mut has_known_address) = (false, false, false);
        for instruction in module.instructions() {
            match instruction.opcode() {
                Some(Alloca) => has_plain_local |= is_plain_local(instruction),
                Some(Load) => has_known_address |= reads_a_fixed_place(instruction),
                _ => has_new_form |= form(instruction).is_some_and(|it| !self.0.contains(&it)),
            }
        }
        let has_dead_flow = has_idle_loop || has_short_arm;
        let wanted = [
            (LlvmPass::UnrollChosen, is_counted),
            (LlvmPass::Sroa, has_plain_local),
            (LlvmPass::InstCombine, has_new_form || has_plain_local),
            (LlvmPass::Gvn, has_known_address),
            (LlvmPass::Adce, has_dead_flow),
            (LlvmPass::DeleteLoops, has_idle_loop),
            (LlvmPass::SimplifyCfg, has_dead_flow),
        ];
        wanted.into_iter().filter_map(|(pass, is_wanted)| is_wanted.then_some(pass)).collect()
    }
}

/// Of arithmetic on floats only negations count, since folding takes the other shortcuts.
fn form(instruction: Value<'_>) -> Option<Form<'_>> {
    let opcode = instruction.opcode()?;
    if matches!(opcode, Call | Phi | Store | Br | Switch | GetElementPtr | ExtractValue | FCmp) {
        return None;
    }
    let constant = instruction.operands().filter(|it| it.is_constant()).last()?;
    let negates = || constant.as_f64().is_some_and(|it| it == 0.0 || it == -1.0);
    (!is_arithmetic(instruction) || negates()).then_some((mem::discriminant(&opcode), constant))
}

fn is_phi(instruction: &Value<'_>) -> bool {
    instruction.opcode() == Some(Phi)
}

fn condition(block: BasicBlock<'_>) -> Option<Value<'_>> {
    Value::from(block.get_terminator()?).operand(0)
}

fn has_constant_bound(each: &Loop<'_>) -> bool {
    let mut tests = each.exits.iter().filter_map(|&(from, _)| condition(from));
    tests
        .any(|it| matches!(it.opcode(), Some(ICmp | FCmp)) && it.operands().any(Value::is_constant))
}

/// Whether a loop has no effect, and nothing after it uses what it computes.
fn is_idle(loops: &Loops<'_>, index: usize) -> bool {
    let is_inside = |user: Value<'_>| {
        let block = user.as_instruction().and_then(|it| it.get_parent());
        block.is_some_and(|block| loops.all()[index].blocks.contains(&block))
    };
    let code = || loops.all()[index].blocks.iter().copied().flat_map(instructions_in);
    !code().any(has_effect) && code().all(|it| it.users().into_iter().all(is_inside))
}

fn has_effect(instruction: Value<'_>) -> bool {
    match dxil::Call::of(instruction) {
        Some(call) => !matches!(call.op().effects(), Effects::Pure | Effects::Reads),
        None => matches!(instruction.opcode(), Some(Store | AtomicRMW | AtomicCmpXchg)),
    }
}

/// Whether a block has next to no code, and is not there to give a loop its shape.
fn has_short_arm(loops: &Loops<'_>) -> bool {
    loops.control_flow().blocks().iter().any(|&block| {
        let Some(end) = block.get_terminator().map(Value::from) else { return false };
        let code = instructions_in(block).filter(|it| !is_phi(it) && !is_debug_call(*it));
        let code = Vec::from_iter(code.take(SHORT_ARM + 2));
        let successors = Vec::from_iter(end.successors());
        match successors[..] {
            [_] => {
                code.len() <= SHORT_ARM + 1
                    && !shapes_a_loop(loops, block)
                    && code.into_iter().all(can_move)
            }
            [first, second] => first == second,
            _ => false,
        }
    })
}

fn can_move(instruction: Value<'_>) -> bool {
    instruction.opcode() != Some(Call) && !has_effect(instruction)
}

fn is_debug_call(instruction: Value<'_>) -> bool {
    instruction.callee().is_some_and(|it| Value::from(it).name_starts_with("llvm.dbg."))
}

/// Whether a local variable is never read, or indexed only by constants.
fn is_plain_local(local: Value<'_>) -> bool {
    let users = local.users();
    let addresses = || users.iter().filter(|it| it.opcode() == Some(GetElementPtr));
    let accesses = || addresses().flat_map(|it| it.users()).chain(users.iter().copied());
    let is_volatile =
        |it: Value<'_>| it.as_instruction().is_some_and(|it| it.get_volatile() == Ok(true));
    let is_fixed = addresses().all(|it| it.operands().skip(1).all(Value::is_constant));
    !accesses().any(is_volatile) && (is_fixed || accesses().all(|it| it.opcode() != Some(Load)))
}

/// A store before it may give its value.
fn reads_a_fixed_place(load: Value<'_>) -> bool {
    load.operand(0).is_some_and(|address| {
        let is_table = address.base_pointer().as_global().is_some_and(|it| it.is_constant());
        !is_table
            && (is_transparent(address) || address.is_constant())
            && address.operands().skip(1).all(Value::is_constant)
    })
}
