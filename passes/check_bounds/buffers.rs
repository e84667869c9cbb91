//! Typed, raw, structured and constant buffers.

use inkwell::IntPredicate::UGE;
use inkwell::values::{InstructionOpcode, IntValue};

use super::checker::{Checker, DEFINED, UNDEFINED, verb};
use crate::Result;
use crate::dxil::resources::{Resource, ResourceKind};
use crate::dxil::{Call, Op, Operand, Operands, beneath_annotations, memory};
use crate::llvm::{TypeKind, Value};

const ROW_BYTES: u32 = 16;

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, call: Call<'ctx>) -> Result<()> {
    use Operands::*;
    let (handle, index, offset) = match call.operands() {
        BufferLoad { srv: handle, index, wot: offset }
        | BufferStore { uav: handle, coord0: index, coord1: offset, .. }
        | RawBufferLoad { srv: handle, index, elementOffset: offset, .. }
        | RawBufferStore { uav: handle, index, elementOffset: offset, .. }
        | RawBufferVectorLoad { buf: handle, index, elementOffset: offset, .. }
        | RawBufferVectorStore { uav: handle, index, elementOffset: offset, .. }
        | AtomicBinOp { handle, offset0: index, offset1: offset, .. }
        | AtomicCompareExchange { handle, offset0: index, offset1: offset, .. } => {
            (handle.get(), index, offset)
        }
        CBufferLoadLegacy { handle, regIndex } => {
            return check_row(checker, handle.get(), regIndex);
        }
        _ => return Ok(()),
    };
    let Some(ty) = checker.resources.type_of(handle) else { return Ok(()) };
    if checker.resources.resources_of(handle).any(Resource::carries_intrinsics) {
        return Ok(());
    }
    let has_size = !is_root(checker, handle);
    let (verb, bytes) = (verb(call.value()), width(call, checker.has_minimum_precision));
    match ty.kind {
        ResourceKind::TypedBuffer => check_element(checker, verb, handle, index),
        ResourceKind::RawBuffer if has_size => check_bytes(checker, verb, handle, index, bytes),
        ResourceKind::StructuredBuffer => {
            if has_size {
                check_element(checker, verb, handle, index)?;
            }
            // The compiler has checked a constant offset.
            if offset.get().is_constant() {
                return Ok(());
            }
            let (name, stride) = (checker.name(handle), ty.stride);
            let limit = stride.saturating_sub(bytes.saturating_sub(1));
            let is_wrong = checker.check_index(UNDEFINED, offset.int()?, limit, || {
                format!("{verb} of {bytes} bytes at byte %d of a structure in {name}, which has {stride}")
            })?;
            checker.skip_if(is_wrong)
        }
        _ => Ok(()),
    }
}

fn is_root<'ctx>(checker: &Checker<'_, '_, 'ctx>, handle: Value<'ctx>) -> bool {
    checker.resources.resources_of(handle).any(|resource| checker.bindings.is_root(resource))
}

fn check_element<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    verb: &str,
    handle: Value<'ctx>,
    index: Operand<'ctx>,
) -> Result<()> {
    let message = format!("{verb} of element %d of {}, which has %u", checker.name(handle));
    check_size(checker, handle, index, 1, &message)
}

fn check_bytes<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    verb: &str,
    handle: Value<'ctx>,
    offset: Operand<'ctx>,
    bytes: u32,
) -> Result<()> {
    let name = checker.name(handle);
    let message = format!("{verb} of {bytes} bytes at byte %d of {name}, which has %u");
    // Sizes are whole words, and no access of a word or less straddles two.
    check_size(checker, handle, offset, if bytes > 4 { bytes } else { 1 }, &message)
}

/// Reports if any of `length` units from `start` is past the size. `message` takes both.
fn check_size<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    handle: Value<'ctx>,
    start: Operand<'ctx>,
    length: u32,
    message: &str,
) -> Result<()> {
    if !checker.reports_defined || start.get().is_undef() {
        return Ok(());
    }
    let (start, builder) = (start.int()?, checker.log.builder());
    let key = ("size", vec![beneath_annotations(handle), start.into(), builder.u32(length).into()]);
    let report = |checker: &mut Checker<'_, '_, 'ctx>| {
        let size = checker.dimensions(handle, None, &[0])?[0];
        let mut last: IntValue<'ctx> = builder.offset(start, length - 1)?;
        if checker.most(start) + u64::from(length - 1) > u32::MAX.into() {
            last = builder.call_i32(Op::UMax, &[start.into(), last.into()], "")?;
        }
        let is_wrong = builder.build_int_compare(UGE, last, size, "")?;
        checker.log.report(DEFINED, is_wrong, message, &[start.into(), size.into()])?;
        Ok(Vec::new())
    };
    checker.once(key, report).map(drop)
}

/// A view may be larger than the shader declares, so only the root's constants are skipped.
fn check_row<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    handle: Value<'ctx>,
    row: Operand<'ctx>,
) -> Result<()> {
    let size = checker.resources.type_of(handle).map_or(0, |ty| ty.cbuffer_size);
    let is_root = is_root(checker, handle);
    if row.get().is_constant() || size == 0 || !(is_root || checker.reports_defined) {
        return Ok(());
    }
    let (name, rows) = (checker.name(handle), size.div_ceil(ROW_BYTES));
    let check = if is_root { UNDEFINED } else { DEFINED };
    let is_wrong = checker.check_index(check, row.int()?, rows, || {
        format!("read of row %d of {name}, which has {rows} rows of {ROW_BYTES} bytes")
    })?;
    if is_root { checker.skip_if(is_wrong) } else { Ok(()) }
}

/// The bytes that an access to a raw or structured buffer touches.
fn width(call: Call<'_>, has_minimum_precision: bool) -> u32 {
    let operand = |name: &str| call.each_operand().find(|it| it.name() == name).map(Operand::get);
    let result = call.value().ty();
    let component = match (operand("value0"), result.kind()) {
        (Some(stored), _) => stored.ty(),
        (None, TypeKind::Struct(fields)) => fields.first().copied().unwrap_or(result),
        (None, _) => result,
    };
    let count = match operand("mask").and_then(Value::as_u32) {
        Some(mask) => u32::BITS - mask.leading_zeros(),
        // It has no mask, and reads what is used.
        None if call.op() == Op::BufferLoad => {
            let users = call.value().users().into_iter().filter_map(Value::as_instruction);
            let extracts = users.filter(|it| it.get_opcode() == InstructionOpcode::ExtractValue);
            extracts.flat_map(|it| it.get_indices()).filter(|&it| it < 4).max().unwrap_or(0) + 1
        }
        None => 1,
    };
    memory::size_of(component, has_minimum_precision).saturating_mul(count)
}
