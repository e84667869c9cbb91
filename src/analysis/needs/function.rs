//! What one function's own instructions need.

use inkwell::context::ContextRef;
use inkwell::values::{FunctionValue, InstructionOpcode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::barrier::Barrier;
use super::handles::{self, Uavs};
use super::{Needs, Stages, operations};
use crate::analysis::{Inventory, ShaderFlags};
use crate::dxil::memory::is_group_shared;
use crate::dxil::{Call, Op, Operands};
use crate::llvm::{self, Type, Value};

pub struct Scanner<'a, 'ctx> {
    inventory: &'a Inventory<'ctx>,
    uavs: Uavs<'a, 'ctx>,
    /// The scalar types that need a flag. The validator overlooks vectors of them.
    special_types: [(Type<'ctx>, ShaderFlags); 4],
    /// The callers of each function that is no operation.
    pub callers: FxHashMap<FunctionValue<'ctx>, Vec<FunctionValue<'ctx>>>,
    pub atomic_64_uavs: FxHashSet<u32>,
}

impl<'a, 'ctx> Scanner<'a, 'ctx> {
    pub fn new(context: ContextRef<'ctx>, inventory: &'a Inventory<'ctx>) -> Self {
        Self {
            inventory,
            uavs: Uavs::of(inventory),
            special_types: [
                (context.f64_type().into(), ShaderFlags::DOUBLES),
                (context.i64_type().into(), ShaderFlags::INT64),
                (context.f16_type().into(), ShaderFlags::LOW_PRECISION),
                (context.i16_type().into(), ShaderFlags::LOW_PRECISION),
            ],
            callers: FxHashMap::default(),
            atomic_64_uavs: FxHashSet::default(),
        }
    }

    pub fn scan(&mut self, function: FunctionValue<'ctx>) -> Needs {
        let mut needs = Needs { flags: ShaderFlags::empty(), model: 0, stages: Stages::ANY };
        for instruction in llvm::instructions(function) {
            match instruction.callee() {
                None => needs.flags |= self.instruction_flags(instruction),
                Some(callee) if Value::from(callee).name_starts_with("dx.op.") => {
                    self.add_operation(instruction, &mut needs);
                }
                Some(callee) => self.callers.entry(callee).or_default().push(function),
            }
        }
        needs
    }

    /// The flags for the types of an instruction's result and operands.
    fn type_flags(&self, instruction: Value<'ctx>) -> ShaderFlags {
        let is_library = self.inventory.model.is_library();
        // Asking for each operand's type takes several times as long.
        if !is_library && !instruction.involves_16_or_64_bits() {
            return ShaderFlags::empty();
        }
        let of_value = |value: Value<'ctx>| {
            let ty = value.ty();
            match self.special_types.iter().find(|(special, _)| *special == ty) {
                Some(&(_, flag)) => flag,
                None => ShaderFlags::REQUIRES_GROUP.when(is_library && is_group_shared(value)),
            }
        };
        instruction.operands().chain([instruction]).map(of_value).collect()
    }

    fn instruction_flags(&self, instruction: Value<'ctx>) -> ShaderFlags {
        use InstructionOpcode::*;
        let types = self.type_flags(instruction);
        if types.is_empty() {
            return types;
        }
        match instruction.opcode() {
            Some(ExtractElement | InsertElement) => ShaderFlags::empty(),
            Some(FDiv | UIToFP | SIToFP | FPToUI | FPToSI) => {
                types | ShaderFlags::DOUBLE_EXTENSIONS.when(types.contains(ShaderFlags::DOUBLES))
            }
            Some(AtomicCmpXchg | AtomicRMW) => {
                types
                    | ShaderFlags::ATOMIC64_ON_GROUP_SHARED.when(types.contains(ShaderFlags::INT64))
            }
            _ => types,
        }
    }

    fn add_operation(&mut self, instruction: Value<'ctx>, needs: &mut Needs) {
        let types = self.type_flags(instruction);
        needs.flags |= types;
        let Some(opcode) = instruction.operand(0).and_then(Value::as_u32) else { return };
        needs.flags |= operations::flags(opcode);
        let call = Call::of(instruction);
        if self.inventory.model.is_library() {
            needs.merge(operations::in_library(opcode, call, types, self.inventory.validator));
        }
        let Some(call) = call else { return };
        if is_sampling_with_clamp(call.op()) {
            // The validator lets the last such call decide.
            let is_new = matches!(call.op(), Op::SampleCmpGrad | Op::SampleCmpBias);
            needs.flags.set(ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, is_new);
        }
        needs.flags |= self.operand_flags(call, types);
    }

    /// The flags that depend on what an operation is given.
    fn operand_flags(&mut self, call: Call<'ctx>, types: ShaderFlags) -> ShaderFlags {
        use Operands::*;
        let validator = self.inventory.validator;
        let clamp_flags = |clamp: Value<'_>| {
            let clamps = clamp.as_f64().map_or(!clamp.is_undef(), |level| level != 0.0);
            offset_flags(call) | ShaderFlags::TILED_RESOURCES.when(clamps && validator >= (1, 8))
        };
        match call.operands() {
            Fma { .. } => ShaderFlags::DOUBLE_EXTENSIONS.when(types.contains(ShaderFlags::DOUBLES)),
            BufferLoad { srv, .. } => self.load_flags(srv.get()),
            TextureLoad { srv, .. } => self.load_flags(srv.get()) | offset_flags(call),
            SampleLevel { .. } | SampleCmpLevelZero { .. } => offset_flags(call),
            Sample { clamp, .. }
            | SampleBias { clamp, .. }
            | SampleGrad { clamp, .. }
            | SampleCmp { clamp, .. }
            | SampleCmpBias { clamp, .. }
            | SampleCmpGrad { clamp, .. } => clamp_flags(clamp.get()),
            AtomicBinOp { handle, .. } | AtomicCompareExchange { handle, .. }
                if types.contains(ShaderFlags::INT64) =>
            {
                self.atomic_64_flags(handle.get())
            }
            CreateHandleFromHeap { samplerHeap, .. } => match samplerHeap.get().as_u32() {
                Some(0) => ShaderFlags::RESOURCE_HEAP,
                _ => ShaderFlags::SAMPLER_HEAP,
            },
            CreateHandle { .. } | CreateHandleForLib { .. } | AnnotateHandle { .. } => {
                let flags = self.uavs.type_of(call.value()).iter().map(handles::flags).collect();
                let from_declarations = ShaderFlags::WRITABLE_MSAA.when(validator < (1, 8));
                ShaderFlags::difference(flags, from_declarations)
            }
            _ => ShaderFlags::REQUIRES_GROUP.when(needs_group(call)),
        }
    }

    fn load_flags(&self, handle: Value<'ctx>) -> ShaderFlags {
        let Some(uav) = self.uavs.type_of(handle) else { return ShaderFlags::empty() };
        let is_wide = match uav.element_count {
            // With opaque pointers the count is lost, and the flag stays as it is.
            0 => self.inventory.flags().contains(ShaderFlags::TYPED_UAV_LOAD_FORMATS),
            count => count > 1,
        };
        ShaderFlags::TYPED_UAV_LOAD_FORMATS
            .when((uav.kind.is_typed() && is_wide) || self.inventory.validator == (1, 0))
    }

    fn atomic_64_flags(&mut self, handle: Value<'ctx>) -> ShaderFlags {
        let is_typed = self.uavs.type_of(handle).is_some_and(|uav| uav.kind.is_typed());
        let declared = self.uavs.annotated(handle);
        self.atomic_64_uavs.extend(declared.map(|uav| uav.id));
        ShaderFlags::ATOMIC64_ON_TYPED.when(is_typed)
            | ShaderFlags::ATOMIC64_ON_HEAP.when(declared.is_none())
    }
}

fn needs_group(call: Call<'_>) -> bool {
    Barrier::of(call).is_some_and(Barrier::needs_group)
}

fn is_sampling_with_clamp(op: Op) -> bool {
    use Op::*;
    matches!(op, Sample | SampleBias | SampleGrad | SampleCmp | SampleCmpBias | SampleCmpGrad)
}

fn offset_flags(call: Call<'_>) -> ShaderFlags {
    let mut offsets = call.each_operand().filter(|operand| operand.name().starts_with("offset"));
    ShaderFlags::ADVANCED_TEXTURE_OPS.when(offsets.any(|offset| !offset.get().is_constant()))
}
