//! `!dx.counters`: the instruction counts that reflection reports.

use std::collections::BTreeMap;
use std::ptr;

use inkwell::context::ContextRef;
use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode;

use super::{Inventory, memory};
use crate::dxil::memory::is_group_shared;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::{Metadata, Type, TypeKind, Value};

pub const NAME: &str = "dx.counters";
/// The counter of all instructions.
pub const INSTRUCTIONS: &str = "insts";

/// Counts by name, in the order in which the metadata lists them.
#[derive(Default)]
pub struct Counters(BTreeMap<&'static str, u32>);

impl Counters {
    /// The counts that are not zero.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.0.iter().map(|(&name, &count)| (name, count)).filter(|&(_, count)| count != 0)
    }

    pub fn to_metadata<'ctx>(&self, context: ContextRef<'ctx>) -> Metadata<'ctx> {
        let pairs = self
            .iter()
            .map(|(name, count)| [Metadata::string(context, name), Metadata::u32(context, count)]);
        Metadata::tuple(context, pairs.flatten())
    }

    fn add(&mut self, name: &'static str, amount: u32) {
        let count = self.0.entry(name).or_default();
        *count = count.saturating_add(amount);
    }
}

pub fn count(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Counters {
    let mut counters = Counters::default();
    let mut instruction_count = 0;
    let add_array = |counters: &mut Counters, variable| {
        if let Some(array) = Array::of(variable) {
            counters.add(array.bytes, memory::size_of(array.ty, inventory));
        }
    };
    shader.module().get_globals().for_each(|global| add_array(&mut counters, global.into()));
    // By the names' addresses, since comparing their letters would be half of the work.
    let mut tallies: Vec<(&'static str, u32)> = Vec::new();
    let mut tally = |name: &'static str| match tallies.iter_mut().find(|(it, _)| ptr::eq(*it, name))
    {
        Some((_, count)) => *count += 1,
        None => tallies.push((name, 1)),
    };
    for instruction in shader.module().instructions() {
        instruction_count += 1;
        let accesses =
            |index| Some(Array::of(instruction.operand(index)?.base_pointer())?.accesses);
        match instruction.opcode() {
            Some(InstructionOpcode::Alloca) => add_array(&mut counters, instruction),
            Some(InstructionOpcode::Call) => {
                let names = Call::of(instruction).map_or(&[][..], |call| of_operation(call.op()));
                names.iter().copied().for_each(&mut tally);
            }
            opcode => {
                let name = match opcode {
                    Some(InstructionOpcode::Load) => accesses(0),
                    Some(InstructionOpcode::Store) => accesses(1),
                    Some(InstructionOpcode::Br) => {
                        (instruction.operand_count() > 1).then_some("branches")
                    }
                    _ => opcode.and_then(of_instruction),
                };
                name.into_iter().for_each(&mut tally);
            }
        }
    }
    tallies.into_iter().for_each(|(name, count)| counters.add(name, count));
    counters.add(INSTRUCTIONS, instruction_count);
    counters
}

impl Shader<'_> {
    /// How many instructions there are, those that carry debug info aside.
    pub(crate) fn instruction_count(&self) -> u32 {
        let is_debug = |it: &Value<'_>| {
            it.callee().is_some_and(|f| Value::from(f).name_starts_with("llvm.dbg."))
        };
        self.module().instructions().filter(|it| !is_debug(it)).count() as u32
    }
}

/// A writable array, with the counters of its kind.
struct Array<'ctx> {
    ty: Type<'ctx>,
    bytes: &'static str,
    accesses: &'static str,
}

impl<'ctx> Array<'ctx> {
    fn of(variable: Value<'ctx>) -> Option<Self> {
        let TypeKind::Pointer(Some(ty)) = variable.ty().kind() else { return None };
        let (bytes, accesses) = match variable.as_global() {
            Some(_) if is_group_shared(variable) => ("array_tgsm_bytes", "array_tgsm_ldst"),
            Some(global) if !global.is_constant() && global.get_linkage() == Linkage::Internal => {
                ("array_static_bytes", "array_static_ldst")
            }
            None if variable.opcode()? == InstructionOpcode::Alloca => {
                ("array_local_bytes", "array_local_ldst")
            }
            _ => return None,
        };
        matches!(ty.kind(), TypeKind::Array(..)).then_some(Self { ty, bytes, accesses })
    }
}

fn of_instruction(opcode: InstructionOpcode) -> Option<&'static str> {
    use InstructionOpcode::*;
    Some(match opcode {
        AtomicCmpXchg | AtomicRMW => "atomic",
        Fence => "fence",
        FAdd | FSub | FMul | FDiv | FRem | FCmp => "floats",
        FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt => "floats",
        Add | Sub | Mul | SDiv | SRem | AShr | Trunc | SExt | ICmp => "ints",
        UDiv | URem | Shl | LShr | And | Or | Xor | ZExt => "uints",
        _ => return None,
    })
}

/// The operations of shader model 6.8 and later only count as instructions, as in DXC 1.9.
fn of_operation(op: Op) -> &'static [&'static str] {
    use Op::*;
    match op {
        _ if (FAbs..=Round_z).contains(&op) => &["floats"],
        FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf => &["floats"],
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => &["ints"],
        Bfrev | Countbits | FirstbitLo | FirstbitHi | FirstbitSHi | Ubfe | Bfi => &["uints"],
        UMax | UMin | UMul | UDiv | UAddc | USubb | UMad | Msad | Dot4AddU8Packed => &["uints"],
        BufferUpdateCounter | AtomicBinOp | AtomicCompareExchange => &["atomic"],
        Barrier => &["barrier"],
        EmitStream => &["gs_emit"],
        CutStream => &["gs_cut"],
        EmitThenCutStream => &["gs_emit", "gs_cut"],
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => &["sig_ld"],
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => &["sig_st"],
        Sample | SampleLevel | TextureGather | TextureGatherRaw => &["tex_norm"],
        SampleBias => &["tex_bias"],
        SampleGrad => &["tex_grad"],
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel => &["tex_cmp"],
        TextureGatherCmp => &["tex_cmp"],
        TextureLoad | BufferLoad | RawBufferLoad => &["tex_load"],
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore => &["tex_store"],
        _ if (WriteSamplerFeedback..=WriteSamplerFeedbackGrad).contains(&op) => &["tex_store"],
        _ => &[],
    }
}
