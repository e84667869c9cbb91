//! The validator's rules that optimising can break and lowering cannot always mend.

use inkwell::values::InstructionOpcode::*;
use rustc_hash::FxHashSet;

use super::merges::{is_handle, is_merge};
use crate::dxil::{
    Call, EntryPoint, Op, Operands, OutputStore, SemanticKind, Shader, Stage, memory,
};
use crate::llvm::{TypeKind, Value};
use crate::passes::optimizer::dialect::Dialect;
use crate::passes::optimizer::emit::{not_dxil, width};
use crate::{Error, Result};

/// Operands that must be constants, as must signature ids. Merging two calls makes them vary.
const FIXED: [&str; 7] =
    ["rangeId", "atomicOp", "barrierMode", "channel", "alignment", "bind", "props"];

pub fn all(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    if let Some(illegal) = shader.module().instructions().find(|&it| !is_legal(it, dialect)) {
        return Err(not_dxil(illegal));
    }
    shader.entry_points()?.iter().try_for_each(entry_point)
}

pub fn is_fixed(operand: &str) -> bool {
    operand.ends_with("SigId") || operand.ends_with("SigID") || FIXED.contains(&operand)
}

fn is_legal(instruction: Value<'_>, dialect: Dialect) -> bool {
    if let Some(call) = Call::of(instruction) {
        return call.each_operand().all(|it| it.get().is_constant() || !is_fixed(it.name()))
            && match call.operands() {
                Operands::AnnotateHandle { .. } | Operands::CreateHandleForLib { .. } => true,
                Operands::CheckAccessFullyMapped { status } => {
                    status.get().opcode() == Some(ExtractValue)
                }
                _ => {
                    dialect.is_offline || !call.arguments().any(|it| is_merge(it) && is_handle(it))
                }
            };
    }
    let has_width = |value: Value<'_>| match width(value.ty()) {
        64 => dialect.has_i64 || value.is_constant(),
        width => dialect.has_width(width) || width == 16,
    };
    let has_form = match instruction.opcode() {
        Some(Call) => {
            let is_operation =
                instruction.callee().is_some_and(|it| Value::from(it).name_starts_with("dx.op."));
            return !is_operation || instruction.operand(0).is_some_and(Value::is_constant);
        }
        Some(InsertValue | PtrToInt | IntToPtr | Fence | IndirectBr) => false,
        Some(Phi | Select) => !memory::is_group_shared(instruction),
        Some(BitCast) => is_legal_cast(instruction, dialect),
        _ => true,
    };
    has_form
        && instruction.operands().chain([instruction]).all(has_width)
        && !dialect.forbids_vector(instruction)
}

fn is_legal_cast(cast: Value<'_>, dialect: Dialect) -> bool {
    let size = |ty| memory::size_of(ty, dialect.has_minimum_precision);
    match (cast.operand(0).map(|it| it.ty().kind()), cast.ty().kind()) {
        // Lifetime markers take `i8*`.
        (Some(TypeKind::Pointer(Some(from))), TypeKind::Pointer(Some(to))) => {
            to.integer_width() == Some(8) || size(from) == size(to)
        }
        (_, TypeKind::Integer(16) | TypeKind::Float(16)) => !dialect.has_minimum_precision,
        _ => true,
    }
}

fn entry_point(entry: &EntryPoint<'_>) -> Result<()> {
    let (mut written, mut seen) = (FxHashSet::default(), FxHashSet::default());
    for call in entry.calls() {
        if let Some(store) = OutputStore::of(call)? {
            written.insert((store.is_patch_constant(), store.element, store.column));
        }
        let is_single =
            matches!(call.op(), Op::SetMeshOutputCounts | Op::GetMeshPayload | Op::DispatchMesh);
        if is_single && !seen.insert(call.op()) {
            let (name, call) = (call.op().name(), call.value());
            return Err(Error::Refused(format!(
                "{name} would be called twice, which DXIL forbids: `{call}`"
            )));
        }
    }
    let is_hull = entry.stage == Stage::Hull;
    let elements = if is_hull { &entry.patch_constants } else { &entry.outputs };
    let required = elements.iter().filter(|element| {
        !matches!(element.semantic, SemanticKind::Arbitrary | SemanticKind::Target)
    });
    for element in required {
        if !(0..element.columns.into()).all(|it| written.contains(&(is_hull, element.id, it))) {
            return Err(Error::Refused(format!(
                "no code is left that writes all of {}, which DXIL requires",
                element.name
            )));
        }
    }
    Ok(())
}
