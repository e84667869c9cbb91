//! Mends operands that the validator rejects, and that folding can bring about.

use inkwell::values::InstructionOpcode::*;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::resources::{ResourceKind, ResourceMap};
use crate::dxil::{Call, EntryPoint, Op, Shader};
use crate::llvm::{self, TypeKind, Value};
use crate::passes::optimizer::emit::{Emitter, defined, operand};

pub fn mend(shader: &Shader<'_>) -> Result<()> {
    let emitter = Emitter::new(shader);
    let resources = ResourceMap::of(shader)?;
    let entries = shader.entry_points()?;
    let entry_of: FxHashMap<_, _> = entries
        .iter()
        .flat_map(|entry| entry.functions().into_iter().map(move |it| (it, entry)))
        .collect();
    for function in shader.module().get_functions() {
        for instruction in Vec::from_iter(llvm::instructions(function)) {
            define_operands(instruction);
            let rejected = match Call::of(instruction) {
                Some(call) => rejected_argument(call, &resources, entry_of.get(&function).copied())
                    .and_then(|name| (1..).zip(call.op().operand_names()).find(|it| *it.1 == name))
                    .map(|(index, _)| index),
                None => rejected_operand(instruction),
            };
            if let Some(index) = rejected {
                disguise(emitter.before(instruction), instruction, index)?;
            }
        }
    }
    Ok(())
}

/// DXIL has no `poison`, and `undef` only where nothing is computed from it.
fn define_operands(instruction: Value<'_>) {
    for (index, old) in (0..).zip(instruction.operands()).filter(|(_, it)| it.is_constant()) {
        let new = match (instruction.opcode(), index) {
            (Some(Phi | Call), _) | (Some(Store | InsertElement), 0) | (Some(ShuffleVector), 1) => {
                old
            }
            _ => defined(old),
        };
        if new.without_poison() != old {
            instruction.set_operand(index, new.without_poison());
        }
    }
}

/// Computes a constant at run time, so that the shader does just what it did before folding.
/// Such code is often dead: a guarded iteration of an unrolled loop, say.
fn disguise<'ctx>(emitter: &Emitter<'ctx>, instruction: Value<'ctx>, index: u32) -> Result<()> {
    let constant = operand(instruction, index)?;
    let (ty, addition) = (constant.ty(), if constant.as_f64().is_some() { FAdd } else { Add });
    let sum = emitter.unfolded(ty, |any| emitter.binary(addition, any, ty.zero()))?;
    sum.set_operand(0, constant);
    instruction.set_operand(index, sum);
    Ok(())
}

fn rejected_operand(instruction: Value<'_>) -> Option<u32> {
    match instruction.opcode()? {
        UDiv | SDiv => (instruction.operand(1)?.as_u64()? == 0).then_some(1),
        GetElementPtr => index_out_of_bounds(instruction),
        _ => None,
    }
}

fn index_out_of_bounds(address: Value<'_>) -> Option<u32> {
    let indices = address.operands().skip(1).map(Value::as_u64).collect::<Option<Vec<_>>>()?;
    let mut ty = address.indexed_type()?;
    if *indices.first()? != 0 {
        return Some(1);
    }
    for (position, &index) in (2..).zip(&indices[1..]) {
        ty = match ty.kind() {
            TypeKind::Struct(fields) => *fields.get(index as usize)?,
            // An unbounded array of resources has the length 0.
            TypeKind::Array(element, length) | TypeKind::Vector(element, length)
                if index < length.into() =>
            {
                element
            }
            _ => return Some(position),
        };
    }
    None
}

fn rejected_argument<'ctx>(
    call: Call<'ctx>,
    resources: &ResourceMap<'ctx>,
    entry: Option<&EntryPoint<'ctx>>,
) -> Option<&'static str> {
    use Op::*;
    let names = call.op().operand_names();
    let number = |position: usize| call.get(names[position]).as_u64();
    let row_beyond = |elements: &[crate::dxil::SignatureElement]| {
        (number(1)? >= elements.get(number(0)? as usize)?.rows.into()).then_some(names[1])
    };
    match call.op() {
        Asin | Acos | Log | DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY => {
            call.get("value").as_f64()?.is_infinite().then_some("value")
        }
        CreateHandle | CreateHandleFromBinding => {
            let binding = resources.resources_of(call.value()).next()?.binding?;
            let registers = binding.lower_bound..=binding.upper_bound();
            (!registers.contains(&call.get("index").as_u32()?)).then_some("index")
        }
        CBufferLoad | CBufferLoadLegacy => {
            let ty = resources
                .type_of(call.get("handle"))
                .filter(|it| it.kind == ResourceKind::CBuffer)?;
            let offset = number(1)? * if call.op() == CBufferLoad { 1 } else { 16 };
            (ty.cbuffer_size != 0 && offset >= ty.cbuffer_size.into()).then_some(names[1])
        }
        LoadInput => row_beyond(&entry?.inputs)
            .or_else(|| (number(3)? >= entry?.input_vertex_count()?.into()).then_some(names[3])),
        EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => {
            row_beyond(&entry?.inputs)
        }
        StoreOutput | StoreVertexOutput | LoadOutputControlPoint => row_beyond(&entry?.outputs),
        StorePatchConstant | LoadPatchConstant | StorePrimitiveOutput => {
            row_beyond(&entry?.patch_constants)
        }
        _ => None,
    }
}
